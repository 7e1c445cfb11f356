"""Files as release 1.1 saved them. They are frozen: never edit them to make a test pass.

Its games, list links and backups are opened beside their own tests.
"""

import shutil
from pathlib import Path
from urllib.parse import urlencode

import pytest

from muster.campaign.rounds.description import round_sheet
from muster.campaign.standings import standings
from muster.campaign.storage.ledger import open_campaign
from tests.support import DATA, opened
from tests.web.client import Client


@pytest.fixture(autouse=True)
def _copies(muster):
    shutil.copytree(DATA / "format-1.1", ".", dirs_exist_ok=True)


def test_a_list_with_its_player_a_named_hero_and_a_line_to_settle():
    document = opened("list.toml")
    army = document.assess()
    assert (army.total, document.choices.player, army.units[0].own_name) == (45 + 10 * 6, "Ana", "Aldric")
    assert [warning.code for warning in army.warnings] == ["unsettled-line"]


def test_a_club_that_rounds_each_line_up(muster):
    # Ten warriors at 6.25 make 62.5.
    assert muster.ok("check", "list.toml", "--club", "club.toml", "--json").json["total"] == str(45 + 63)


def test_a_season_with_players_rounds_a_swap_and_allies():
    season = open_campaign(Path("season.toml"))
    assert [(row.army.player, row.won, row.drawn, row.lost) for row in standings(season)] == [
        ("Ana", 2, 0, 0),
        ("Cy", 1, 1, 0),
        ("Dee", 0, 1, 1),
        ("Ben", 0, 0, 2),
    ]
    assert [table.played is not None for table in round_sheet(season, 1).tables] == [True, True]
    doubles = list(season.battles.values())[-1].battle
    assert (doubles.date, tuple(doubles.score)) == ("2027-01-09", (12, 5))


def test_a_tournament_whose_armies_do_not_change():
    tournament = open_campaign(Path("tournament.toml"))
    assert tournament.tournament
    assert [(row.army.id, row.army.status()) for row in standings(tournament)] == [("blue", []), ("red", [])]


def test_a_results_link_is_known_to_the_campaign_that_recorded_it():
    link = Path("result-link.txt").read_text().strip()
    page = Client(Path.cwd(), "en").get("/links?" + urlencode({"link": link})).text
    assert "Ford" in page
    assert "This result is already recorded" in page


def test_a_list_that_was_typed_with_curly_quotes_and_then_saved():
    army = opened(DATA / "release-1.1" / "saved-from-curly-quotes.toml").assess()
    assert (army.name, str(army.limit), army.total * 3) == ("Garde", "1001/2", 60 * 4)
