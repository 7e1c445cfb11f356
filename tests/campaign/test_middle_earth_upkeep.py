"""Middle-earth's three switches. Ten warriors of Rohan are worth 60, and so earn 6 with a victory."""

from fractions import Fraction
from pathlib import Path

import pytest

from muster.campaign.storage.ledger import open_campaign
from tests.campaign.organiser import Organiser, evil, good
from tests.support import army, club_file, pdf_text, unit, warriors

CAPTAIN = "captain-of-rohan"
RATES = '[upkeep.underdog-share]\nvalue = "1/2"\n[upkeep.advance-share]\nvalue = "1/25"\n'


def start(muster, *flags, units=(), club=""):
    club_file(club + RATES)
    good("rohan", warriors(10), *units or [unit(CAPTAIN, id="captain")])
    evil("mordor")
    run = Organiser(muster)
    run.ok("start", "rohan.toml", "mordor.toml", "--limit", "500", "--club", "club.toml", *flags)
    return run


def stats(key="captain"):
    return open_campaign(Path("c.toml")).army("rohan").assessed().model(key).stats


def fall(run, hero="captain", count=1):
    run.beat("mordor", "rohan", "--lost", f"rohan:{hero}={count}")


def test_each_switch_stands_alone(muster):
    run = start(muster, "--upkeep-rule", "underdog")
    fall(run)
    run.refused("roll", "rohan")
    assert (run.army("rohan")["limit"], run.army("rohan")["purse"]) == (
        "502",
        None,
    )  # Half of 5, rounded down.
    assert "injuries" in muster("campaign", "start", "d.toml", "rohan.toml", "--upkeep-rule", "scars").err


def test_the_underdog_closes_half_the_gap_and_never_passes_the_winner(muster):
    run = start(muster, "--upkeep", units=[warriors(40, id="more")])
    run.beat("rohan", "mordor")
    assert [each["limit"] for each in run.state()["armies"]] == ["530", "515"]
    run.beat("rohan", "mordor")  # 60 against 15.
    assert [each["limit"] for each in run.state()["armies"]] == ["560", "537"]
    assert run.army("mordor")["experience"] == "0"


def test_experience_adds_up_toward_an_advance_and_the_rest_carries_over(muster):
    captain = army(unit(CAPTAIN)).total
    run, due = start(muster, "--upkeep"), []
    for _ in range(4):
        run.beat("rohan", "mordor")
        due.append(run.army("rohan")["advances_due"])
    assert due == [(60 + captain) * wins // 10 // 20 for wins in (1, 2, 3, 4)] and due[-1] == 2


def test_a_mark_passed_with_no_hero_standing_waits_for_one(muster):
    run = start(muster, "--upkeep", units=[unit(CAPTAIN, id="captain"), warriors(25, id="more")])
    run.beat("rohan", "mordor", "--lost", "rohan:captain=1")  # 21 points.
    assert run.army("rohan")["advances_due"] == 0 and "at the next victory" in run.ok("after", "rohan").out
    run.beat("rohan", "mordor", "--lost", "rohan:more=25")
    assert run.army("rohan")["advances_due"] == 1


def test_a_scar_lasts_and_never_doubles_and_weariness_passes(muster):
    run, fresh = start(muster, "--upkeep"), army(unit(CAPTAIN)).models[0].stats
    for dice in ("3", "2", "6"):
        fall(run)
        run.ok("roll", "rohan:captain", "--dice", dice)
    assert (stats().strength, stats().might) == (fresh.strength - 1, fresh.might - 1)
    run.ok("print", "--army", "rohan", "-o", "a.pdf")
    assert "Maimed: Strength −1" in pdf_text("a.pdf") and pdf_text("a.pdf").count("Rules of upkeep") == 1
    run.beat("rohan", "mordor")
    assert (stats().strength, stats().might) == (fresh.strength - 1, fresh.might)


def test_a_correction_that_spares_a_hero_his_scar_says_so(muster):
    run = start(muster, "--upkeep")
    run.beat("mordor", "rohan", "--lost", "rohan:captain=1", name="Ford")
    run.ok("roll", "rohan:captain", "--dice", "3")
    told = run.ok("correct", "--name", "Ford", "--winner", "mordor", "--loser", "rohan").out
    assert "Before: Maimed: Strength −1. Now: none." in " ".join(told.split())


def test_a_scarred_captain_leaves_his_line(muster):
    run = start(muster, "--upkeep", units=[unit(CAPTAIN, id="captain", count=3)])
    fall(run, count=2)
    run.ok("roll", "rohan:captain", "--dice", "4")
    run.ok("roll", "rohan:captain", "--dice", "9")
    run.refused("roll", "rohan")
    lines = {each["id"]: (each["count"], each["injuries"]) for each in run.army("rohan")["units"][1:]}
    assert lines == {"captain": (2, []), "captain-2": (1, ["old-wound"])}


def test_a_named_hero_does_not_lose_a_scar_by_leaving_and_coming_back(muster):
    run = start(muster, "--upkeep", units=[unit("eomer")])
    fall(run, "eomer")
    run.ok("roll", "rohan", "--dice", "2")
    for units in ([], [unit("eomer")]):
        run.ok("edit", "rohan", "--from", good("again", warriors(10), *units))
    assert run.army("rohan")["units"][1]["injuries"] == ["maimed"]


def test_nor_by_coming_back_in_the_next_season(muster):
    run = start(muster, "--upkeep", units=[unit("eomer")])
    fall(run, "eomer")
    run.ok("roll", "rohan", "--dice", "2")
    run.ok("edit", "rohan", "--from", good("again", warriors(10)))
    Path("c.toml").rename("last.toml")
    run.ok("start", "--after", "last.toml")
    run.ok("edit", "rohan", "--from", good("again", warriors(10), unit("eomer"), unit("gamling")))
    assert [each["injuries"] for each in run.army("rohan")["units"]] == [[], ["maimed"], []]


@pytest.mark.parametrize("is_drawn", [True, False])
@pytest.mark.parametrize("order", [1, -1])
def test_reinforcements_do_not_depend_on_the_order_of_an_evenings_results(muster, order, is_drawn):
    run = start(muster, "--upkeep", units=[warriors(40, id="more")])
    run.ok("join", good("gondor"), evil("moria"))
    if is_drawn:
        assert run.pair()["tables"] == [["rohan", "mordor"], ["gondor", "moria"]]
    for winner, loser in [("rohan", "mordor"), ("gondor", "moria")][::order]:
        run.beat(winner, loser)
    # Each loser has half of his own winner's 30 or 6: nobody led before the evening.
    assert [each["limit"] for each in run.state()["armies"]] == ["530", "515", "506", "503"]
    if is_drawn:
        assert sorted(map(sorted, run.pair()["tables"])) == [["gondor", "mordor"], ["moria", "rohan"]]
    for winner, loser in [("rohan", "moria"), ("gondor", "mordor")][::order]:
        run.beat(winner, loser)
    # Moria is measured against Rohan's 60, and the other table against the 30 that he had before.
    assert [each["limit"] for each in run.state()["armies"]] == ["560", "522", "521", "531"]


def test_the_dead_roll_for_nothing(muster):
    run = start(muster, "--upkeep", club='[rulings]\ncasualties = "permanent"\n')
    fall(run)
    run.refused("roll", "rohan")


def test_a_club_rewrites_the_injuries(muster):
    run = start(muster, "--upkeep", club='[injuries.lame]\nname = "Lame"\nup_to = 2\nadd = { fight = -1 }\n')
    fall(run)
    assert "Lame: Fight −1 for one battle" in run.ok("roll", "rohan", "--dice", "2").out


def test_the_gap_is_to_the_campaigns_leader_whoever_the_opponent_is(muster):
    run = start(muster, "--upkeep", units=[warriors(40, id="more")])
    run.ok("join", good("gondor"))
    run.beat("rohan", "mordor")
    run.ok("battle", "--name", "Ford", "--draw", "gondor", "mordor")
    assert [each["limit"] for each in run.state()["armies"]] == ["530", "522", "515"]


def test_a_captain_whose_injury_is_voided_still_fought_the_later_battles(muster):
    run = start(muster, "--upkeep-rule", "injuries", units=[unit(CAPTAIN, id="captain", count=3)])
    fall(run)
    run.ok("roll", "rohan:captain", "--dice", "4")
    run.beat("rohan", "mordor")
    run.ok("void", "--name", "B1")
    rohan = run.army("rohan")
    assert Fraction(rohan["experience"]) == (60 + army(unit(CAPTAIN, count=3)).total) / 10
    assert [each["injuries"] for each in rohan["units"]] == [[], [], []]
