"""A table has one result. Rohan and Gondor are worth 60, Mordor and Harad 50; a win earns a tenth of that."""

from pathlib import Path

import pytest

from muster.campaign.storage.ledger import open_campaign
from tests.campaign.organiser import Organiser, evil, good
from tests.support import warriors

WIN = ["--winner", "rohan", "--loser", "mordor"]
MEN = "rohan:warrior-of-rohan"


def start(muster, *flags):
    """Draws Rohan against Mordor, and Gondor against Harad."""
    club = Organiser(muster)
    club.ok("start", good("rohan"), good("gondor"), evil("mordor"), evil("harad"), "--limit", 100, *flags)
    club.pair("--date", "2026-03-07")
    return club


@pytest.fixture
def club(muster):
    return start(muster)


def record_of(club, key="rohan"):
    army = club.army(key)
    return army["won"], army["lost"], army["experience"]


def test_the_same_result_under_another_name_and_date_changes_nothing(club):
    club.beat("rohan", "mordor", "--date", "2026-03-07", name="Ford")
    before = Path("c.toml").read_bytes()
    assert "already has that result" in club.beat("rohan", "mordor", "--date", "2026-04-20", name="River")
    assert Path("c.toml").read_bytes() == before


def test_a_second_result_that_agrees_completes_the_first_even_a_round_later(club):
    club.beat("rohan", "mordor", "--lost", "mordor:orc-warrior=4", name="Ford")
    club.beat("gondor", "harad")
    club.pair()
    assert 'completes "Ford"' in club.beat("rohan", "mordor", "--score", "9-2", "--lost", f"{MEN}=5")
    first, _ = club.state()["battles"]
    assert (first["name"], first["score"], record_of(club)) == ("Ford", [9, 2], (1, 0, "3"))
    assert open_campaign(Path("c.toml")).fought("Ford").battle.reports["mordor"].lost == {"orc-warrior": 4}


@pytest.mark.parametrize(
    ("flags", "difference"),
    [
        ("--winner mordor --loser rohan", "the outcome"),
        ("--draw rohan mordor", "the outcome"),
        ("--winner rohan --loser mordor --score 9-3", "the score"),
        (f"--winner rohan --loser mordor --lost {MEN}=3", "the losses of Rohan"),
        (f"--winner rohan --loser mordor --left-behind {MEN}=3", "what Rohan fielded"),
        ("--winner rohan+gondor --loser mordor+harad", "the armies"),
    ],
)
def test_a_second_result_that_differs_is_refused(club, flags, difference):
    club.beat(
        "rohan", "mordor", "--score", "9-2", "--lost", f"{MEN}=2", "--left-behind", f"{MEN}=1", name="Ford"
    )
    refusal = club.refused("battle", "--name", "Again", *flags.split())
    assert '"Ford"' in refusal and difference in refusal


def test_a_rematch_has_its_own_result_and_a_late_one_for_the_first_game_is_known_by_its_day(muster):
    club = Organiser(muster)
    club.ok("start", good("rohan"), evil("mordor"))
    club.pair("--date", "2026-03-07")
    club.beat("rohan", "mordor", "--date", "2026-03-07")
    club.pair("--date", "2026-03-14")
    club.beat("rohan", "mordor", "--date", "2026-03-07", "--score", "3-1")
    club.beat("rohan", "mordor", "--date", "2026-03-14")
    assert [(each["round"], each["score"]) for each in club.state()["battles"]] == [(1, [3, 1]), (2, None)]


def test_an_extra_battle_counts_and_settles_no_table(club):
    club.beat("mordor", "rohan", "--extra")
    assert "Rohan against Mordor\n" in club.ok("show").out
    club.beat("rohan", "mordor")
    club.beat("rohan", "mordor", "--extra")
    assert record_of(club) == (2, 1, "12")
    assert [each["extra"] for each in club.state()["battles"]] == [True, False, True]


def test_armies_of_different_tables_are_remarked_on_in_a_campaign(club):
    assert "were not drawn against each other in round 1" in club.beat("rohan", "harad")


def test_a_tournament_takes_no_result_off_its_tables_unless_it_is_extra(muster):
    club = start(muster, "--tournament")
    assert "--extra" in club.refused("battle", "--name", "x", "--winner", "rohan", "--loser", "harad")
    club.beat("rohan", "mordor", name="Ford")
    assert "--extra" in club.refused("correct", "--name", "Ford", "--winner", "rohan", "--loser", "harad")
    assert "!" not in club.beat("rohan", "harad", "--extra")


def test_a_correction_cannot_give_a_table_a_second_result(club):
    club.beat("gondor", "harad", name="First")
    club.beat("rohan", "mordor", name="Ford")
    assert '"Ford"' in club.refused("correct", "--name", "First", *WIN)


@pytest.mark.parametrize("step", ["battle --name Other", "correct --name Ford"])
def test_a_draw_has_an_equal_score(club, step):
    club.ok("battle", "--name", "Ford", "--draw", "gondor", "harad", "--score", "4-4")
    assert "equal score" in club.refused(*step.split(), "--draw", "gondor", "harad", "--score", "7-2")


def test_an_old_battle_is_voided_and_all_that_followed_stays(club):
    club.beat("rohan", "mordor", name="Ford")
    club.ok("edit", "rohan", "--from", good("more", warriors(17)))  # 102 of 106.
    club.beat("gondor", "harad")
    club.pair()
    club.beat("rohan", "harad", name="Later")
    assert "Later stands as played over the limit, at 102 of 100" in club.ok("void", "--name", "ford").out
    assert record_of(club) == (1, 0, "51/5") and club.army("rohan")["strength"] == "102"
    assert "Round 1, table 1 has no result" in club.ok("show").out
    assert "No battle is called" in club.refused("void", "--name", "Ford")
    club.beat("mordor", "rohan", name="Ford")
    assert club.state()["battles"][-1]["round"] == 1
    club.ok("undo")
    club.ok("undo")
    assert record_of(club) == (2, 0, "81/5")


def test_with_no_table_the_same_outcome_twice_in_a_day_is_remarked_on(muster):
    club = Organiser(muster)
    club.ok("start", good("red"), evil("blue"))
    club.beat("red", "blue", name="Ford")
    assert '! "Ford" has the same outcome' in club.beat("red", "blue")
    assert "same outcome" not in club.beat("blue", "red") + club.beat("red", "blue", "--extra")
    assert "same outcome" not in club.beat("red", "blue", "--date", "2020-01-01")
