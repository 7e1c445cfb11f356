"""Sandstorm's purse. The club pins the rates, so that the sums here do not follow their tuning."""

from math import ceil
from pathlib import Path

import pytest

from muster.campaign.armies.after_battle import AfterBattle
from muster.campaign.storage.ledger import open_campaign
from tests.campaign.organiser import Organiser
from tests.support import club_file, force, force_file, part, pdf_text

RATES = {
    "pay-played": "1/5",
    "pay-won": "1/20",
    "pay-drawn": "1/40",
    "pay-underdog": "1/4",
    "repair-armour": "1/10",
    "repair-structure": "1/5",
    "repair-critical": "1/50",
    "repair-soldiers": "1/2",
    "repair-wreck": "1/2",
    "wreck-armour": 1,
    "ammunition-ton": 20,
    "sale": "1/2",
    "salvage-buy": "3/5",
    "salvage-strip": "1/10",
    "wound-head": 2,
    "wound-wreck": 3,
    "veteran-battles": 2,
    "legend-battles": 4,
    "legend-kills": 6,
    "piloting-kills": 3,
}
LIMIT = 4000
PLAYED, WON, DRAWN = 800, 200, 100


def stock(design, **keys):
    return {"id": design, "design": design, **keys}


def price(design):
    return int(force(stock(design)).total)


UNITS = [stock("varan"), stock("fennec"), stock("dune-riflemen")]


def start(muster, *flags, units=UNITS, limit=LIMIT, **rates):
    """Two like forces, a and b."""
    figures = RATES | {key.replace("_", "-"): value for key, value in rates.items()}
    club_file("".join(f'[upkeep.{key}]\nvalue = "{value}"\n' for key, value in figures.items()), "sandstorm")
    for key in "ab":
        force_file(*units, file=f"{key}.toml", name=key.upper(), limit=limit)
    run = Organiser(muster)
    run.ok("start", "a.toml", "b.toml", "--club", "club.toml", *flags)
    return run


@pytest.fixture
def run(muster):
    return start(muster, "--upkeep")


@pytest.fixture
def total():
    return price("varan") + price("fennec") + price("dune-riflemen")


def purse(run, army="a"):
    return int(run.army(army)["purse"])


def spent(run, *step):
    before = purse(run)
    run.ok(*step)
    return before - purse(run)


def unit_of(run, key, army="a"):
    return next(unit for unit in run.army(army)["units"] if unit["id"] == key)


def fielded(army="a"):
    return open_campaign(Path("c.toml")).army(army).fielded_document().assess()


def test_without_upkeep_there_is_no_purse_and_its_orders_are_refused(muster):
    run = start(muster)
    assert run.army("a")["purse"] is None
    assert "without" in run.refused("salvage", "a")
    run.beat("b", "a", "--lost", "a:varan=1", "--ammo", "a:varan:harpoon-ammo=1")
    run.ok("overhaul", "a")
    assert not unit_of(run, "varan")["wrecked"] and not unit_of(run, "varan")["spent"]


def test_a_tournament_has_no_upkeep(muster):
    force_file(*UNITS, file="a.toml")
    assert muster("campaign", "start", "c.toml", "a.toml", "--tournament", "--upkeep").code == 2


def test_the_purse_opens_with_what_is_unspent_and_each_battle_pays(run, total):
    assert purse(run) == LIMIT - total
    out = run.beat("a", "b", "--lost", "b:varan=1")
    assert purse(run) == LIMIT - total + PLAYED + WON
    assert purse(run, "b") == LIMIT - total + PLAYED + price("varan") // 4
    assert "+800  For taking the field: 20% of 4000" in out.replace(" %", "%")
    assert spent(run, "battle", "--name", "X", "--draw", "a", "b") == -PLAYED - DRAWN


def test_holding_units_back_or_a_forfeit_earns_nothing_more(run):
    assert (
        spent(run, "battle", "--name", "X", "--winner", "b", "--loser", "a", "--left-behind", "a:varan=1")
        == -PLAYED
    )
    run.pair()
    assert spent(run, "forfeit", "b") == 0


def test_each_repair_has_its_price(run):
    varan, machine = price("varan"), force(stock("varan")).machines[0]
    armour, rounds = sum(machine.armour.values()), machine.ammunition[0].item.rounds
    structure = sum(map(machine.structure.at, ("hd", "ct", "lt", "rt", "la", "ra", "ll", "rl")))
    troops, bin_id = force(stock("dune-riflemen")).machines[0], machine.ammunition[0].id
    harm = ["--armour", "a:varan:la=10", "--structure", "a:varan:la=2", "--critical", "a:varan:la-hand"]
    run.beat(
        "a",
        "b",
        *harm,
        "--ammo",
        f"a:varan:{bin_id}=2",
        "--lost",
        "a:dune-riflemen=6",
        "--lost",
        "a:fennec=1",
    )
    assert spent(run, "repair", "a:varan", "--part", "la") == ceil(varan * (1 / armour + 0.4 / structure))
    assert spent(run, "repair", "a:varan") == ceil(varan / 50)
    assert spent(run, "rearm", "a") == ceil(20 * 2 / rounds)
    head = price("dune-riflemen") / 2 / troops.strength
    assert spent(run, "replace-soldiers", "a:dune-riflemen", "--soldiers", "2") == ceil(6 * head) - ceil(
        4 * head
    )
    assert unit_of(run, "dune-riflemen")["soldiers_lost"] == 4
    assert spent(run, "repair", "a:fennec") == ceil(price("fennec") / 2)


def test_troops_that_were_wiped_out_come_back_by_the_head(run):
    men, whole = force(stock("dune-riflemen")).machines[0].strength, price("dune-riflemen") / 2
    run.beat("a", "b", "--lost", f"a:dune-riflemen={men}")
    cost = spent(run, "replace-soldiers", "a:dune-riflemen", "--soldiers", "7")
    assert (
        cost == ceil(whole) - ceil(whole * (men - 7) / men) and not unit_of(run, "dune-riflemen")["wrecked"]
    )


def test_a_short_purse_refuses_and_the_overhaul_does_what_it_can(muster, total):
    run = start(
        muster, "--upkeep", limit=total, pay_underdog=0, pay_played=f"{ceil(price('varan') / 2)}/{total}"
    )
    run.beat("b", "a", "--lost", "a:varan=1", "--lost", "a:fennec=1", "--structure", "a:varan:ct=1")
    assert f"{ceil(price('fennec') / 2)} short" in run.refused("repair", "a")
    assert "whole" in run.refused("repair", "a:varan", "--part", "ct")
    run.ok("overhaul", "a")
    assert [unit["wrecked"] for unit in run.army("a")["units"]] == [False, True, False]
    assert purse(run) == 0
    run.refused("overhaul", "a")


def test_a_wreck_comes_back_with_half_its_armour_and_the_rest_is_extra(muster):
    mech = {"id": "m", "tons": 50, "walk": 4, "armour": {"ct": 20, "la": 10}}
    value = int(force(mech).total)
    rebuilding, rest = ceil(value / 2), ceil(value / 20)
    run = start(
        muster,
        "--upkeep",
        units=[mech],
        limit=value,
        wreck_armour="1/2",
        pay_underdog=0,
        pay_played=f"{rebuilding}/{value}",
    )
    run.beat("b", "a", "--lost", "a:m=1")
    assert f"{rest} short" in run.refused("repair", "a")
    assert spent(run, "overhaul", "a") == rebuilding
    assert unit_of(run, "m")["armour"] == {"ct": 10, "la": 5}


def test_pay_that_a_correction_takes_back_is_kept_from_the_next(muster, total):
    run = start(muster, "--upkeep", limit=total, pay_played=0, pay_underdog=0, pay_won="1/2", pay_drawn="1/2")
    run.beat("a", "b", "--lost", "a:fennec=1", name="First")
    run.ok("repair", "a")
    run.ok("correct", "--name", "First", "--winner", "b", "--loser", "a", "--lost", "a:fennec=1")
    assert purse(run) == 0 and "short" in run.ok("show").out
    run.ok("battle", "--name", "Second", "--draw", "a", "b")
    assert purse(run) == total // 2 - ceil(price("fennec") / 2)
    run.ok("void", "--name", "First")  # Nothing was wrecked, so nothing was paid for.
    assert purse(run) == total // 2


def refit(*units):
    force_file(*units, file="new.toml", name="A")
    return "edit", "a", "--from", "new.toml"


def test_buying_and_selling(run):
    run.beat("a", "b", "--critical", "a:fennec:la-hand")
    sale = price("fennec") // 2 - ceil(price("fennec") / 50)
    assert spent(run, *refit(UNITS[0], UNITS[2], stock("tortoise"))) == price("tortoise") - sale
    assert "short" in run.refused(*refit(UNITS[0], UNITS[2], stock("tortoise"), *[{"design": "haboob"}] * 3))


def test_a_refit_pays_the_difference_and_for_the_damage_that_it_removes(muster):
    def mech(*items):
        return {
            "id": "m",
            "tons": 50,
            "walk": 4,
            "armour": {"ct": 10},
            "equipment": [part(each, "la") for each in items],
        }

    one, two = (int(force(mech(*["medium-laser"] * n)).total) for n in (1, 2))
    run = start(muster, "--upkeep", units=[mech("medium-laser")])
    assert spent(run, *refit(mech("medium-laser", "medium-laser"))) == two - one
    run.beat("a", "b", "--critical", "a:m:medium-laser-2")
    assert spent(run, *refit(mech("medium-laser"))) == ceil(two / 50) - (two - one) // 2
    run.beat("a", "b", "--lost", "a:m=1")
    assert "wreck" in run.refused(*refit(mech()))


def test_a_roster_may_pass_the_limit_and_what_is_fielded_may_not(muster, total):
    run = start(muster, "--upkeep", limit=total, pay_won=1)
    run.beat("a", "b")
    run.ok(*refit(*UNITS, {"id": "spare", "design": "fennec"}))
    assert unit_of(run, "spare")["in_reserve"] and (fielded().total, fielded().legal) == (total, True)
    assert "limit" in run.refused("battle", "--name", "X", "--draw", "a", "b", "--left-behind", "a:spare=0")
    assert "limit" in run.refused(
        "line-up", "a", *(f"--with={unit['id']}" for unit in run.army("a")["units"])
    )
    run.ok("line-up", "a", "--with", "varan", "--with", "spare")
    assert [unit.id for unit in fielded().units] == ["varan", "spare"]
    run.refused("battle", "--name", "X", "--draw", "a", "b", "--lost", "a:fennec=1")
    run.beat("a", "b", "--lost", "a:spare=1")
    assert [unit.id for unit in fielded().units] == ["varan", "fennec", "dune-riflemen"]


def test_the_winner_salvages_one_wreck_and_the_loser_keeps_it(run):
    wrecks = ["--lost", "b:varan=1", "--lost", "b:fennec=1"]
    run.beat("a", "b", *wrecks, "--lost", "a:fennec=1")
    run.refused("salvage", "b")
    assert spent(run, "salvage", "a") == -(price("varan") // 10)
    run.refused("salvage", "a")
    run.ok("undo")
    assert spent(run, "salvage", "a", "--wreck", "fennec", "--take", "buy") == ceil(price("fennec") * 3 / 5)
    assert not unit_of(run, "fennec-2")["wrecked"] and unit_of(run, "fennec", "b")["wrecked"]
    run.beat("a", "b", "--armour", "a:fennec-2:la=1")
    run.refused("salvage", "a")  # The wrecks of an earlier battle are not on this field.
    run.ok("correct", "--name", "B1", "--winner", "b", "--loser", "a", *wrecks)
    assert len(run.army("a")["units"]) == 3 and len(run.state()["battles"]) == 2


def test_a_wounded_pilot_has_a_stand_in_for_one_battle(run):
    run.beat("a", "b", "--armour", "a:varan:hd=1", "--armour", "a:fennec:hd=1", "--lost", "a:dune-riflemen=1")
    run.refused("roll", "a:dune-riflemen")
    run.refused("roll", "a:varan", "--dice", "7")
    run.ok("roll", "a:varan", "--dice", "2")
    run.ok("roll", "a:fennec", "--dice", "3")
    rolls, pay = run.ok("after", "a").out.partition("Rolls\n")[2].split("\nPay\n")
    assert "The pilot is wounded" in rolls and "pilot" not in pay.partition("Spending")[0]
    assert [machine.piloting for machine in fielded().machines[:2]] == [1, 2]
    run.beat("a", "b", "--kills", "a:varan=3")
    assert fielded().machines[0].piloting == 2
    assert "1 battle and 0 kills" in run.refused("promote", "a:varan")


def test_musters_roll_cannot_be_made_again_or_dodged(run):
    run.beat("a", "b", "--lost", "a:varan=1", name="First")
    first = run.ok("roll", "a").out
    run.ok("undo")
    run.ok("void", "--name", "First")
    run.beat("a", "b", "--lost", "a:varan=1", name="Other")
    assert run.ok("roll", "a").out == first
    run.ok("undo")
    assert first.splitlines()[-1] in run.beat("a", "b")


def test_ranks_are_earned_and_raise_the_limit_by_their_price(run):
    run.refused("promote", "a:varan")
    assert "earned" in run.refused(*refit(stock("varan", pilot={"rank": "legend"}), *UNITS[1:]))
    run.beat("a", "b", "--kills", "a:varan=3")
    run.beat("a", "b")
    run.refused("promote", "a:varan", "--rank", "legend")
    run.refused("promote", "a:varan", "--piloting", "4")
    assert spent(run, "promote", "a:varan", "--rank", "veteran", "--piloting", "3") == 0
    rise = force(stock("varan", pilot={"rank": "veteran", "piloting": 3})).total - price("varan")
    assert run.army("a")["limit"] == str(LIMIT + rise)
    run.refused("promote", "a:varan")
    run.beat("a", "b", "--kills", "a:varan=3")
    run.beat("a", "b")
    run.ok("promote-earned", "a")
    pilots = [machine.unit.pilot for machine in fielded().machines[:2]]
    assert [(each.rank, each.piloting) for each in pilots] == [("legend", 4), ("veteran", 2)]
    run.refused("promote-earned", "a")


def test_a_first_list_over_the_limit_pays_for_its_reserves(muster, total):
    run = start(muster, "--upkeep", limit=total - 100, pay_played=0, pay_won=1)
    assert purse(run) == 0 and "100 short" in run.ok("show").out
    run.beat("a", "b")
    assert purse(run) == total - 200


def test_a_grant_and_a_new_season_keep_the_purse(run, muster):
    assert spent(run, "grant", "a", "150", "--reason", "Late") == -150
    run.beat("a", "b", "--lost", "b:varan=1", "--lost", "a:fennec=1")
    muster.ok("campaign", "start", "next.toml", "--after", "c.toml")
    assert muster.ok("campaign", "show", "next.toml", "--json").json["armies"][0]["purse"] == str(purse(run))
    muster.ok("campaign", "salvage", "next.toml", "a")
    muster.ok("campaign", "roll", "next.toml", "a")


def test_the_sequence_resumes_where_it_was_left(run):
    def current():
        return AfterBattle(open_campaign(Path("c.toml")), "a").current

    run.pair()
    assert current() == "losses"
    run.beat("a", "b", "--lost", "a:fennec=1")
    assert current() == "rolls"
    run.ok("roll", "a")
    assert current() == "income"
    run.ok("overhaul", "a")
    assert current() == "spending"


@pytest.mark.parametrize(("language", "title"), [("en", "Rules of upkeep"), ("fr", "Règles d’intendance")])
def test_the_roster_prints_the_purse_each_repair_and_the_rules_which_else_are_one_card(run, language, title):
    run.beat("a", "b", "--lost", "a:fennec=1")
    run.ok("print", "--army", "a", "--only", "roster,cards", "-o", "a.pdf", "--lang", language)
    text = pdf_text("a.pdf")
    assert str(purse(run)) in text and str(ceil(price("fennec") / 2)) in text
    assert text.count(title) == 1
    run.ok("print", "--army", "a", "--only", "cards", "-o", "cards.pdf", "--lang", language)
    text = pdf_text("cards.pdf")
    assert text.count(title) == 1 and f"{title} (1/" not in text


def test_a_promotion_that_a_correction_unearns_lapses_aloud(run):
    run.beat("a", "b")
    run.beat("a", "b")
    run.ok("promote-earned", "a")
    out = run.ok("correct", "--name", "B1", "--winner", "a", "--loser", "b", "--left-behind", "a:varan=1").out
    assert "Varan: no promotion is earned, with 1 battle" in out
    assert [machine.unit.pilot.rank for machine in fielded().machines[:2]] == ["rookie", "veteran"]
    rise = sum(
        force(stock(key, pilot={"rank": "veteran"})).total - price(key) for key in ("fennec", "dune-riflemen")
    )
    assert run.army("a")["limit"] == str(LIMIT + rise)


def test_allies_wrecks_with_the_same_id_are_both_on_offer(run):
    force_file({"id": "fennec", "design": "varan"}, file="ally.toml", name="Ally", limit=LIMIT)
    run.ok("join", "ally.toml")
    run.beat("a", "b+ally", "--lost", "b:fennec=1", "--lost", "ally:fennec=1")
    assert spent(run, "salvage", "a", "--wreck", "fennec") == -(price("fennec") // 10)
    run.ok("undo")
    assert spent(run, "salvage", "a") == -(price("varan") // 10)
