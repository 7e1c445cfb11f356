from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest

from muster.games.middle_earth.rules.catalog import shipped_catalog
from muster.games.middle_earth.rules.duels import chance_to_win, roll_to_wound
from muster.games.middle_earth.rules.stats import CHARACTERISTICS
from tests.support import army, club_file, unit, warriors

CATALOG = shipped_catalog()


def model(*line, **keys):
    return army(*line, **keys).models[0]


def figures(stats):
    return "/".join(stats.shown(name) for name in CHARACTERISTICS)


def test_the_catalog_is_whole():
    assert Counter(profile.origin for profile in CATALOG.profiles.values()).keys() == {
        "text",
        "base-2012",
        "base-2018",
    }
    assert len(CATALOG.profiles) == 408
    named = [
        ref
        for table in CATALOG.entry_models()
        for key in CATALOG.table(table)
        for ref in CATALOG.references(table, key)
    ]
    assert [
        f
        for table in CATALOG.entry_models()
        for key in CATALOG.table(table)
        for f in CATALOG.faults(table, key)
    ] == []
    assert named and [key for _, table, key in named if key not in CATALOG.table(table)] == []


def test_every_name_and_alias_finds_its_own_profile():
    wrong = [
        name
        for key, p in CATALOG.profiles.items()
        for name in p.spellings
        if CATALOG.find("profiles", name.upper()) != key
    ]
    assert wrong == []
    assert [CATALOG.find("profiles", name) for name in ("Ourouk", "Nazgul", "Oliphant")] == [
        "uruk-hai-warrior",
        "ringwraith",
        "mumak",
    ]


def test_a_stand_in_is_never_passed_off_as_the_text():
    assert CATALOG.profiles["sauron"].origin_of("stats.fight") == "text"
    assert CATALOG.profiles["sauron"].origin_of("stats.move") == "base-2018"
    assert [line.origin for line in army(unit("haldir", "elven-horse", "narya")).units[0].receipt] == [
        "base-2012",
        "house",
        "house",
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (unit("theoden", "heavy-armour", "shield"), "5/4+/4/7/2/2/5/2/0/2"),
        (warriors(1, "shield", "bow"), "3/4+/3/4/1/1/3/–/–/–"),
        (unit("dwarf-king", "dwarf-ring"), "7/3+/5/9/3/3/7/3/3/2"),
        (unit("witch-king", "crown-of-morgul", "4x extra-will", "extra-fate"), "5/4+/4/8/3/1/6/0/14/1"),
        (unit("sauron"), "9/–/8/10/3/5/7/3/3 per turn/Special"),
        (unit("gothmog"), "13/–/10/13/5/13/8/3/Special/3"),
        (unit("smaug"), "11/3+/10/12/5/15/7/3/Special/Special"),
    ],
)
def test_final_profiles(line, expected):
    assert figures(model(line).stats) == expected


def test_a_bow_takes_away_only_the_defence_that_the_shield_gave():
    club = club_file("""
        [profiles.levy]
        name = "Levy"
        side = "good"
        people = "rohan"
        kind = "warrior"
        points = 5
        stats = { move = "6in", fight = 3, strength = 3, defence = 4, attacks = 1, wounds = 1, courage = 3 }
        options = { bow = 1, shield = { points = 1, add = {} } }
    """)
    levies = army(unit("levy", "shield"), unit("levy", "shield", "bow"), club=str(club)).models
    assert [levy.stats.defence for levy in levies] == [4, 4]


def test_barding_raises_the_mounts_defence_and_not_the_riders():
    rider = model(unit("theoden", "mearas", "heavy-barding"))
    assert (rider.stats.defence, figures(rider.mount_stats)) == (4, "0/–/4/6/0/1/4/0/0/1")
    assert model(unit("morgul-knight")).mount_stats.defence == 5
    assert (
        figures(model(unit("ringwraith", "black-steed")).mount_stats)
        == "Special/–/4/4/Special/Special/Special/0/0/0"
    )


def test_conditional_bonuses_stay_notes():
    assert army(warriors(1), unit("gandalf-the-grey")).models[0].stats.courage == 3
    assert model(unit("ringwraith", "nazgul-ring", count=9)).stats.courage == 6
    assert army(unit("khazad-guard"), unit("dain", "arkenstone")).models[0].stats.fight == 4


@pytest.mark.parametrize(
    ("line", "base", "archery"),
    [
        (unit("legolas"), ("24in/56cm", 3), ("26in/60cm", 5)),
        (unit("lurtz"), ("18in/42cm", 3), ("24in/56cm", 4)),
        (warriors(1, "throwing-spears"), ("8in/20cm", 3), ("6in/14cm", 3)),
    ],
)
def test_the_archery_table_replaces_the_base_one(line, base, archery):
    assert [
        (shot.range, shot.strength) for rules in ([], ["archery"]) for shot in model(line, rules=rules).shots
    ] == [base, archery]


@pytest.mark.parametrize(
    ("caster", "number"), [("sauron", 4), ("witch-king", 5), ("khamul", 6), ("ringwraith", 6)]
)
def test_each_caster_has_his_own_number(caster, number):
    assert [spell.cast for spell in model(unit(caster, "necromancy", "life-drain")).spells[-2:]] == [
        number,
        number,
    ]


def test_rings_grant_their_spells_and_elves_ride_well():
    assert "blaze-of-narya" in [spell.key for spell in model(unit("radagast", "narya")).spells]
    assert model(unit("haldir", "narya")).spells == ()
    assert [
        "expert-rider" in model(unit("haldir"), rules=rules).special_rules for rules in ([], ["elf-riders"])
    ] == [False, True]


def test_totals_count_a_warg_as_a_body():
    tally = army(unit("lurtz"), unit("warg-rider", "orc-bow", count=3), unit("orc-captain", count=2)).counts
    assert (tally.bodies, tally.half, tally.bows, tally.might) == (9, 5, 4, 7)


@pytest.mark.parametrize(
    ("fight", "dice", "other", "their_dice"),
    [(6, 1, 4, 1), (3, 1, 3, 1), (4, 2, 5, 1), (3, 3, 9, 2), (5, 2, 5, 3)],
)
def test_duel_odds_match_a_count_of_every_roll(fight, dice, other, their_dice):
    rolls = list(product(range(1, 7), repeat=dice + their_dice))
    scores = [((max(roll[:dice]) + fight, fight), (max(roll[dice:]) + other, other)) for roll in rolls]
    wins = sum(1 if mine > theirs else F(1, 2) if mine == theirs else 0 for mine, theirs in scores)
    assert chance_to_win(fight, dice, other, their_dice) == F(wins) / len(rolls)


def test_the_wound_chart():
    expected = ["3+", "3+", "4+", "4+", "5+", "5+", "6", "6", "6/4+", "6/5+", "6/6", None]
    assert [roll_to_wound(4, defence, CATALOG) for defence in range(1, 13)] == expected
