"""The house rules, on profiles that their author never saw."""

from fractions import Fraction as F

import pytest

from tests.support import army, errors, king, unit


@pytest.mark.parametrize(
    ("lines", "rules", "each"),
    [
        ([king("thorin-oakenshield", "arkenstone")], [], F(4, 3) * (100 + 50)),
        ([king("thror"), unit("grim-hammer")], [], F(3, 4) * 11),
        ([king("brand"), unit("lake-town-guard")], [], 5),
        ([king("mahud-king"), unit("mahud-raider")], [], F(3, 4) * 17),
        ([king("sauron"), unit("war-bat")], [], F(3, 4) * 25),
        ([king("sauron"), unit("bolg")], [], 165),
        ([king("sauron", "one-ring"), unit("bolg")], [], F(3, 4) * 165),
        ([king("sauron"), unit("corsair-of-umbar")], [], 7),
        ([unit("rivendell-knight")], ["archery", "continuous-charge", "elf-riders"], 21 + 3 + 10 + 1),
        ([unit("warrior-of-dale", "esgaroth-bow")], ["archery"], 7 + 2 + 1),
        ([unit("corsair-arbalester")], ["archery"], 10 + 2),
        ([unit("warg-marauder")], ["continuous-charge"], 35 + 10),
        ([unit("crebain")], ["flying"], 20 + 50),
        ([unit("the-betrayer", "horned-fell-beast")], ["flying", "continuous-charge"], 120 + 75 + 50 + 10),
        ([unit("dragon")], ["flying", "magic"], 250),
        (
            [unit("dragon", "fly", "wyrmtongue", "boost-fight")],
            ["flying", "magic"],
            F(6, 5) * (350 + 25 + 50),
        ),
        ([unit("barrow-wight")], ["magic"], F(6, 5) * 50),
        ([unit("necromancer", "necromancy", "growth")], [], 250 + 100 + 70),
        ([unit("eorl-the-young", "mearas", "light-barding")], [], 90 + 5 + 5),
        ([unit("galadhrim-knight", "elven-horse")], [], 18 + 10),
    ],
)
def test_prices(lines, rules, each):
    result = army(*lines, rules=rules)
    assert (errors(result), result.units[-1].each) == ([], each)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([unit("dragon", "fly", "tough-hide", "breathe-fire")], ["too-many-options"]),
        ([unit("dragon", "boost-fight")], ["option-not-allowed"]),
        ([unit("iron-hills-dwarf", "crossbow", "mattock")], ["one-swap"]),
        ([unit("mahud-raider", "light-barding")], ["barding-needs-horse"]),
        ([unit("sauron"), unit("necromancer")], ["character-repeated"]),
        ([king("necromancer")], ["not-a-king"]),
        ([unit("ringwraith", count=9), unit("the-undying")], ["too-many-nazgul"]),
        ([unit("thror", "arkenstone"), unit("bilbo-of-thorins-company")], ["option-needs-one-people"]),
        ([unit("elrond-of-the-hobbit"), unit("tauriel", "vilya")], ["too-many-of-option"]),
    ],
)
def test_legality(lines, expected):
    assert errors(army(*lines)) == expected


def test_an_option_takes_the_place_of_what_it_replaces():
    plain, armed = army(unit("iron-hills-dwarf"), unit("iron-hills-dwarf", "crossbow")).models
    assert "shield" not in armed.held and armed.stats.defence == plain.stats.defence - 1


def test_a_ruffians_whip_is_the_weaker():
    whips = army(unit("ruffian", "whip"), unit("orc-taskmaster"), rules=["archery"]).models
    assert [(model.shots[0].range, model.shots[0].strength) for model in whips] == [
        ("2in/4cm", 1),
        ("2in/4cm", 2),
    ]
