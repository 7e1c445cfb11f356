"""The organiser's steps in the questionnaire."""

import shutil

import pytest

from tests.campaign.organiser import Organiser, evil, good
from tests.support import DATA, STARTERS, club_file, warriors


@pytest.fixture
def club(muster):
    club = Organiser(muster)
    club.ok(
        "start",
        good("rohan"),
        good("gondor"),
        evil("mordor"),
        evil("harad"),
        "--club",
        club_file("limit = 600"),
    )
    return club


def winners(club):
    return [each["winner"] for each in club.state()["battles"]]


def test_an_absence_a_forfeit_a_void_a_return_a_grant_and_a_next_season(play, club, muster):
    club.ok("retire", "harad")
    steps = [
        *("bring back", "harad", ""),
        *("draw", "", "absent", "gondor", "done", "yes", ""),
        *("forfeit", "rohan", "yes", ""),
        *("void", "", "yes", ""),
        *("grant", "rohan", "25", "Painted", ""),
    ]
    seen = play("campaign", "c.toml", *steps).seen
    assert "Absent: Gondor" in seen and "beat Rohan by forfeit" in seen and winners(club) == []
    play("campaign", "next season", "c.toml", "Spring", "", "done", "")
    armies = muster.ok("campaign", "show", "spring.toml", "--json").json["armies"]
    assert [army["limit"] for army in armies] == ["625", "600", "600", "600"]


def test_a_file_name_that_is_taken_is_asked_again(play, club, muster):
    play("campaign", "next season", "c.toml", "Spring", "", "done", "c.toml", "spring.toml")
    assert muster.ok("campaign", "show", "spring.toml", "--json").json["name"] == "Spring"


@pytest.mark.parametrize(
    ("answer", "standing"),
    [("drop", ["rohan"]), ("correct it", ["mordor"]), ("count both", ["rohan", "mordor"])],
)
def test_a_result_that_differs_is_shown_beside_the_first(play, club, answer, standing):
    club.pair()
    club.beat("rohan", "mordor", name="Ford")
    seen = play("campaign battle c.toml", "another", "Again", "mordor", "rohan", "no", "", "", answer).seen
    assert "Ford: Rohan beat Mordor" in seen and "Ford: Mordor beat Rohan" in seen
    assert winners(club) == standing


@pytest.mark.parametrize(("answer", "limit"), [("no", "600"), ("yes", "400")])
def test_a_club_moves_the_limits_only_once_that_is_accepted(play, club, answer, limit):
    assert "Limit: 600 → 400" in play(f"campaign club c.toml {club_file('limit = 400')}", answer).seen
    assert club.army("rohan")["limit"] == limit


@pytest.mark.parametrize("answer", ["no", "yes"])
def test_new_prices_apply_only_once_they_are_accepted(play, muster, answer):
    shutil.copy(DATA / "campaign-1.0.toml", "c.toml")
    assert "Strength: 5486 → " in play("campaign", "c.toml", "new prices", answer).seen
    assert (Organiser(muster).army("lance")["strength"] == "5486") is (answer == "no")


def test_a_battle_leads_on_to_each_armys_sequence_which_can_be_left_and_resumed(play, muster):
    club = Organiser(muster)
    club.ok("start", STARTERS["lance"], STARTERS["militia"], "--upkeep")
    losses = ["wreck", "la 3", "", "", *["wreck", *[""] * 6]]
    seen = play(
        "campaign battle c.toml", "", "lance", "", *losses, "yes", "lance", "roll", "1", "leave", "later"
    ).seen
    assert "2/5 Rolls" in seen and "The pilot is wounded" in seen and "For the victory" in seen
    spending = ["repairs", "done", "done", "next"]
    seen = play("campaign after c.toml lance", "salvage", "", "strip", "next", *spending, "finish").seen
    assert "3/5 Pay" in seen and "a rookie stands in" in seen
    assert [unit["repairs"] for unit in club.army("lance")["units"]] == ["0"] * 4


def test_a_round_takes_a_scenario_of_the_catalog_or_any_name(play, club):
    steps = [*("draw", "night raid", "yes", ""), *("draw", "another", "Fords", "yes", "")]
    seen = play("campaign", "c.toml", *steps).seen
    assert "· Night raid" in seen and "“Fords” is not a scenario of the catalog" in seen


def test_the_sequence_enters_its_own_table_corrects_it_and_shows_the_rules(play, muster):
    club = Organiser(muster)
    club.ok("start", STARTERS["rohan"], STARTERS["mordor"], "--upkeep-rule", "underdog")
    club.pair()
    entered = ["enter", "rohan", "", "done", "done", "yes", ""]
    corrected = ["correct", "mordor", "", "done", "0", "done", "yes", ""]
    seen = play(
        "campaign after c.toml rohan", *entered, *corrected, "next", "next", "rules", "", "leave"
    ).seen
    assert [battle["winner"] for battle in club.state()["battles"]] == ["mordor"]
    assert "Muster's own" in seen


def test_a_round_is_dated_an_earlier_one_printed_and_an_army_refitted_from_a_file(play, muster):
    club = Organiser(muster)
    club.ok("start", good("a", limit=100), evil("b"))
    club.pair()
    good("more", warriors(12))
    dated = ["draw", "", "another day", "14/03/2030", "yes", ""]
    seen = play("campaign", "c.toml", *dated, "list file", "a", "more.toml", "", "print", "round 1").seen
    assert "Round 2 · " in seen and "2030" in seen and "round-1" in seen
    assert club.army("a")["strength"] == "72"
