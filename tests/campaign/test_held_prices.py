"""Neither a new catalog nor a changed club moves a campaign's figures until its organiser accepts."""

import hashlib
import re
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from muster.campaign.storage.ledger import open_campaign
from muster.catalog.price_list import differences, price_list, priced_by, released_price_lists
from muster.game import find_game
from tests.campaign.organiser import Organiser, evil, good
from tests.support import DATA, club_file, force_file, pdf_text, warriors, write
from tests.web.client import Client


@pytest.fixture
def club(muster):
    return Organiser(muster)


@pytest.fixture
def new_catalog(monkeypatch):
    def install(game, **prices):
        game = find_game(game)
        catalog = priced_by(game.catalog(), prices, str)
        monkeypatch.setattr(type(game), "catalog", lambda self: catalog)

    return install


def column(club, name):
    return [army[name] for army in club.state()["armies"]]


def test_a_new_catalog_moves_no_army_refit_newcomer_or_gain_until_it_is_accepted(club, new_catalog):
    club.ok("start", good("rohan"), evil("mordor"), "--limit", 75)
    assert "already has" in club.ok("reprice", "--yes").out
    new_catalog(
        "middle-earth", **{"profiles.warrior-of-rohan.points": 8, "figures.experience-share.value": "1/2"}
    )
    assert "The catalog has changed" in club.ok("show").out
    club.ok("edit", "rohan", "--from", good("more", warriors(12)))
    club.ok("join", good("gondor"))
    club.beat("rohan", "mordor")
    assert (column(club, "strength"), club.army("rohan")["experience"]) == (["72", "50", "60"], "36/5")

    before = Path("c.toml").read_bytes()
    shown = club.ok("reprice").out
    assert Path("c.toml").read_bytes() == before and "--yes" in shown and "Mordor" not in shown
    for words in ("Strength: 72 → 96", "Warrior of Rohan, Points: 6 → 8", "13.8 over its limit of 82.2"):
        assert words in shown
    club.ok("reprice", "--yes")
    assert (column(club, "strength"), club.army("rohan")["experience"]) == (["96", "50", "80"], "36/5")
    assert "catalog" not in club.ok("show").out
    club.ok("undo")
    assert column(club, "strength") == ["72", "50", "60"]


def test_a_campaign_holds_the_prices_of_a_catalog_that_no_release_had(club, new_catalog, monkeypatch):
    new_catalog("middle-earth", **{"profiles.warrior-of-rohan.points": "13/2"})
    club.ok("start", good("rohan"))
    assert club.state()["notices"] == []
    new_catalog("middle-earth", **{"profiles.warrior-of-rohan.points": 6})
    assert column(club, "strength") == ["65"]


def test_a_campaign_of_release_1_0_has_the_strengths_that_it_had_then(club):
    shutil.copy(DATA / "campaign-1.0.toml", "c.toml")
    assert column(club, "strength") == ["5486", "3578"]
    assert "over its limit" not in club.ok("show").out and "The catalog has changed" in club.ok("show").out
    club.ok("print", "--army", "militia", "--only", "roster", "-o", "a.pdf")
    assert "3578" in pdf_text("a.pdf")
    club.beat("militia", "lance")
    club.ok("join", force_file({"design": "dune-riflemen", "equipment": []}, file="late.toml"))
    assert column(club, "strength")[:2] == ["5486", "3578"]
    shown, today = club.ok("reprice", "--yes").out, column(club, "strength")
    assert f"Strength: 3578 → {today[1]}" in shown and today[0] != "5486" and today[1] != "3578"


def test_a_campaign_that_release_1_1_wrote_in_format_1_has_its_prices(club):
    text = (DATA / "format-1.1" / "tournament.toml").read_text(encoding="utf-8")
    write("c.toml", text.replace("format = 2", "format = 1").replace("tournament = true\n", ""))
    assert open_campaign(Path("c.toml")).prices.held.release == "1.1"


@pytest.mark.parametrize(
    ("game", "release", "digest"),
    [
        ("middle-earth", "1.1", "e344c6a32a33"),
        ("sandstorm", "1.1", "1394751c7576"),
        ("sandstorm", "1.0", "fbd83b7ccd27"),
    ],
)
def test_a_released_price_list_never_changes(game, release, digest):
    known = released_price_lists(game)[release].items()
    added_since = ("upkeep.", "figures.battle-turns.")
    figures = repr(sorted(each for each in known if not each[0].startswith(added_since)))
    assert hashlib.sha256(figures.encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize("game", ["middle-earth", "sandstorm"])
def test_the_latest_price_list_is_the_catalogs(game):
    """When a price changes, the next release needs a list of its own in `released-prices`. A new one does not."""
    latest = next(iter(released_price_lists(game).values()))
    assert differences(latest, price_list(find_game(game).catalog())) == []


def club_with(limit, points=7, file="clubs/club.toml"):
    return club_file(f"limit = {limit}\n[profiles.warrior-of-rohan]\npoints = {points}", file=file)


def test_a_new_club_moves_every_armys_limit_alike_and_says_so(club):
    club.ok("start", good("rohan"), evil("mordor"), "--club", club_with(600))
    club.beat("rohan", "mordor")
    club.ok("grant", "mordor", 20, "--reason", "Underdog")
    shown = club.ok("club", club_with(400, 5, "other.toml")).out
    assert all(words in shown for words in ("Limit: 607 → 407", "Limit: 620 → 420", "Strength: 70 → 50"))
    club.ok("join", good("gondor"))
    assert (column(club, "limit"), column(club, "strength")) == (["407", "420", "400"], ["50", "50", "50"])


def test_the_campaigns_own_limit_outlasts_a_new_club(club):
    club.ok("start", good("rohan"), "--limit", 300, "--club", club_with(600))
    assert "its own limit of 300" in club.ok("club", club_with(400)).out
    club.ok("join", good("gondor"))
    assert column(club, "limit") == ["300", "300"]


@pytest.mark.parametrize("flags", [[], ["--club", "clubs/club.toml"]])
def test_a_changed_club_is_noticed_and_moves_nothing_even_for_a_newcomer(club, flags):
    club.ok("start", good("rohan", club=str(club_with(600))), *flags)
    assert club.state()["notices"] == []
    club_with(400, 9)
    club.ok("join", good("gondor", club="clubs/club.toml"), *flags)
    assert (column(club, "limit"), column(club, "strength")) == (["600", "600"], ["70", "70"])
    assert 'The club "Club" has changed' in club.ok("show").out
    club.ok("club", "clubs/club.toml")
    assert (club.state()["notices"], column(club, "strength")) == ([], ["90", "90"])


def test_a_stored_campaign_finds_its_club_beside_it(club):
    shutil.copytree(DATA / "format-1", ".", dirs_exist_ok=True)
    Path("earth-campaign.toml").rename("c.toml")
    assert "has changed" not in club.ok("show").out
    limit = Fraction(club.state()["armies"][0]["limit"])
    write("earth-club.toml", Path("earth-club.toml").read_text(encoding="utf-8").replace("600", "700"))
    assert "has changed" in club.ok("show").out and Fraction(club.state()["armies"][0]["limit"]) == limit


def test_a_refit_that_is_left_open_draws_its_catalog_again_at_accepted_prices(club, new_catalog):
    club.ok("start", good("rohan"))
    new_catalog("middle-earth", **{"profiles.hama.points": 77})
    client = Client(Path.cwd())
    page = client.get("/campaigns/c.toml/armies/rohan/refit?pane=add")
    shown = {"Muster-Shown": " ".join(["panes-1", *re.findall(r'data-drawn="(\w+)"', page.html)])}
    assert "+77" not in page.text and "add-hama" not in client.get(page.path, headers=shown).html
    club.ok("reprice", "--yes")
    assert "+77" in client.get(page.path, headers=shown).text
