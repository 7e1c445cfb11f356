"""A round's scenario: picked, drawn or a chapter of a season, and what prints it."""

from pathlib import Path

import pytest

from muster.campaign.storage.ledger import open_campaign
from muster.catalog.scenarios import scenarios_in, seasons_in
from muster.game import find_game
from muster.lists.briefing import every_briefing
from muster.paper.pages import set_text
from muster.paper.scenario import scenario_section
from muster.paper.style import Paper
from muster.text.language import speaking
from tests.campaign.organiser import Organiser, evil, good
from tests.paper.geometry import faults
from tests.support import ROOT, club_file, pdf_text
from tests.test_docs import blocks
from tests.web.client import Client

OWN = """
[scenarios.bridge]
name = "The bridge"
deployment = "Each on his bank."
turns = 6
zones.north = { name = "North", x = 0, y = 0, width = 48, height = 10 }
goals.bridge = { name = "The bridge is held", points = 5 }
"""


@pytest.fixture
def club(muster):
    organiser = Organiser(muster)
    organiser.ok("start", good("rohan"), evil("mordor"))
    return organiser


def printed(organiser, *flags):
    organiser.ok("print", *flags, "-o", "out.pdf", "--units", "cm")
    return pdf_text("out.pdf")


@pytest.mark.parametrize(("game", "count"), [("middle-earth", 6), ("sandstorm", 3)])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_scenario_is_whole_and_fits_half_a_page(game, count, language):
    catalog, paper = find_game(game).catalog(), Paper("letter")
    assert len(scenarios_in(catalog)) == count and len(seasons_in(catalog)) == 1
    for table in ("scenarios", "seasons"):
        for key in catalog.table(table):
            assert not list(catalog.faults(table, key))
            assert all(wanted in catalog.table(other) for _, other, wanted in catalog.references(table, key))
    for briefing in every_briefing(catalog):
        assert sum(zone.kind == "deployment" for zone in briefing.scenario.zones.values()) >= 2
        with speaking(language):
            (page,) = set_text([scenario_section(briefing, paper)], paper)
            assert page.room > paper.height / 2


def test_a_picked_scenario_is_on_the_slip_and_in_the_kit_until_it_is_played(club):
    assert "The three crossings" in club.ok("pair", "--scenario", "les trois passages").out
    for text in (printed(club, "--pairings"), printed(club, "--army", "rohan")):
        assert "A river 9 cm wide" in text and "ends after turn 10" in text
        assert "Crossings held at the end 3 points each" in text
    club.beat("rohan", "mordor")
    assert club.state()["battles"][0]["scenario"] == "The three crossings"
    assert "A river" not in printed(club, "--army", "rohan")


def test_any_other_name_is_kept_as_a_name(club):
    assert "only its name is printed" in club.ok("pair", "--scenario", "Fords of Isen").out
    assert "Fords of Isen" in printed(club, "--pairings")


def test_a_draw_repeats_nothing_and_cannot_be_drawn_again(club):
    first = club.ok("pair", "--random-scenario").out
    club.ok("undo")
    assert club.ok("pair", "--random-scenario").out == first
    for _ in range(5):
        club.ok("pair", "--random-scenario")
    assert len({each.plays.id for each in open_campaign(Path("c.toml")).rounds}) == 6


def test_a_season_goes_on_by_itself_to_its_finale(club):
    assert "1 of 4: The alarm" in club.ok("pair", "--scenario", "War in the marches").out
    for chapter in ("2 of 4: The river", "3 of 4: Winter stores", "the finale: The last hill"):
        club.beat("rohan", "mordor")
        assert chapter in club.ok("pair").out
    assert "it may reroll its die for priority" in printed(club, "--pairings")
    club.beat("mordor", "rohan")
    assert "Mordor wins the season" in printed(club, "--pairings")
    assert "War in the marches" not in club.ok("pair").out


def test_a_club_adds_its_own(muster):
    club = Organiser(muster)
    club.ok("start", good("rohan"), evil("mordor"), "--club", club_file(OWN))
    club.ok("pair", "--scenario", "The bridge")
    text = printed(club, "--pairings")
    assert "The club's scenario" in text and "after turn 6" in text and "The bridge is held 5 points" in text


@pytest.mark.parametrize(
    ("body", "told"),
    [
        (OWN.replace("width = 48", "width = 50"), "lies outside the map"),
        (OWN + 'markers.m = { name = "Mill", x = 4, y = 24, reach = 6 }', "“Mill” lies outside"),
        (OWN.replace("points = 5", 'counts = "luck"'), "luck"),
        (
            '[seasons.s]\nname = "S"\nchapters.a = { name = "A", scenario = "the-messenger" }',
            "the-messengers",
        ),
        ('[seasons.s]\nname = "S"\nchapters = {}', "at least one chapter"),
    ],
)
def test_a_faulty_one_is_refused_with_its_place(muster, body, told):
    result = muster("check", good("rohan"), "--club", club_file(body))
    assert result.code == 2 and told in result.err and "club.toml" in result.err


@pytest.mark.parametrize("game", ["middle-earth", "sandstorm"])
def test_the_whole_reference_has_them_all(muster, game):
    muster.ok("print", "--reference", game, "-o", "out.pdf", "--lang", "fr")
    assert pdf_text("out.pdf").count("Points de victoire") == len(scenarios_in(find_game(game).catalog()))
    assert not faults("out.pdf")


def test_a_list_prints_with_a_scenario(muster):
    muster.ok("print", good("rohan"), "--scenario", "night raid", "-o", "out.pdf")
    assert "barns burnt" in pdf_text("out.pdf")
    assert "night-raid" in muster("print", "rohan.toml", "--scenario", "nihgt riad x").err


def test_the_browser_draws_a_round_with_its_scenario(club):
    client = Client(Path.cwd())
    page = client.post("/campaigns/c.toml/pair", round=1, scenario="war-in-the-marches")
    assert "Your messengers who got through" in page.text and "scenario-map" in page.html
    assert '<option value="war-in-the-marches" selected>War in the marches, 2 of 4' in page.html


def test_the_documented_club_works(muster):
    (text,) = blocks(ROOT / "docs" / "scenarios.md", "toml")
    club = Organiser(muster)
    club.ok("start", good("rohan"), evil("mordor"), "--club", club_file(text))
    club.ok("pair", "--scenario", "the river war")
    assert "the finale: The bridge" in club.ok("pair").out
