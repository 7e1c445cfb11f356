import json
import re
from collections import Counter
from fractions import Fraction as F
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from muster.games.sandstorm.rules.catalog import shipped_catalog
from muster.games.sandstorm.rules.construction import armour_at, most_armour, spread_armour
from muster.games.sandstorm.rules.design import KINDS, LOCATIONS
from muster.games.sandstorm.rules.force import distinct_names, initiative_order
from muster.games.sandstorm.rules.heat import heat_balance, most_dice_within_heat
from muster.games.sandstorm.rules.slots import layout_of
from muster.lists.saving import save
from tests.support import DATA, JACKAL, club_file, errors, force, force_file, opened, part, warnings, write

CATALOG = shipped_catalog()
PUBLISHED = json.loads((DATA / "published-designs.json").read_text(encoding="utf-8"))["designs"]


def mech(*equipment, **keys):
    return {"kind": "mech", "tons": 100, "walk": 2, "equipment": list(equipment), **keys}


def test_all_80_published_designs_match_their_weight_and_value(muster):
    units = [{key: value for key, value in design.items() if key != "value"} for design in PUBLISHED]
    result = muster.ok("check", force_file(*units, packs=["classic"]), "--json").json
    assert len(PUBLISHED) == 80
    assert [(u["value"], u["tons_used"]) for u in result["units"]] == [
        (str(d["value"]), str(d["tons"])) for d in PUBLISHED
    ]


LASER = part("small-laser", "hd")
RULES = [
    ("overweight", JACKAL, JACKAL | {"heat_sinks": 11}),
    ("bad-tonnage", mech(tons=95), mech(tons=97)),
    ("engine-too-large", mech(walk=4), mech(walk=5)),
    ("no-walk", mech(walk=1), mech(walk=0)),
    ("too-few-sinks", mech(heat_sinks=10), mech(heat_sinks=9)),
    ("too-many-jets", mech(jump=2), mech(jump=3)),
    ("too-much-armour", mech(armour={"hd": 9}), mech(armour={"hd": 10})),
    ("too-much-armour", mech(armour={"ct": 50, "ctr": 12}), mech(armour={"ct": 50, "ctr": 13})),
    ("location-full", mech(LASER), mech(LASER, LASER)),
    ("location-full", mech(*[part("small-laser", "la")] * 10), mech(*[part("small-laser", "la")] * 11)),
    ("no-room-for-sinks", mech(heat_sinks=59), mech(heat_sinks=60)),
    ("no-location", mech(LASER), mech(part("small-laser"))),
    (
        "no-ammunition",
        mech(part("gatling", "la"), part("gatling-ammo-half", "ra")),
        mech(part("gatling", "la")),
    ),
    ("rack-size", mech(part("mcp-10", "lt"), part("mcp-10-ammo", "lt")), mech(part("mcp-11", "lt"))),
    (
        "rack-size",
        mech(part("MLP smart 6", "lt"), part("Mun. MLP smart 6", "lt")),
        mech(part("mlp-smart-7", "lt")),
    ),
    ("no-pulse-lasers", mech(part("Laser moyen", "lt")), mech(part("medium-pulse-laser", "lt"))),
    ("unknown-item", mech(part("PPC", "lt")), mech(part("plasma-rifle", "lt"))),
    ("needs-pack", mech(LASER), mech(part("flamer", "lt"))),
    (
        "wrong-carrier",
        {"kind": "infantry", "equipment": [part("portable-emp")]},
        mech(part("portable-emp", "lt")),
    ),
    ("piloting-range", mech(pilot={"piloting": 6}), mech(pilot={"piloting": 7})),
    ("piloting-range", mech(pilot={"piloting": 1}), mech(pilot={"piloting": 0})),
    ("no-naval-units", {"kind": "vehicle", "type": "heavy"}, {"kind": "naval"}),
    ("unknown-type", {"kind": "flyer", "type": "blindé"}, {"kind": "flyer", "type": "heavy"}),
    ("unknown-kind", {"kind": "Armures de combat"}, {"kind": "dragon"}),
    ("unknown-design", {"design": "Fennec"}, {"design": "fenec"}),
    ("incomplete-mech", mech(), {"kind": "mech", "tons": 50}),
    ("wrong-strength", {"kind": "infantry", "strength": 30}, {"kind": "infantry", "strength": 28}),
    ("wrong-strength", {"kind": "battle-armour", "strength": 6}, {"kind": "battle-armour", "strength": 5}),
    ("over-payload", {"design": "meerkat"}, {"design": "meerkat", "equipment": [part("large-laser")]}),
    ("over-slots", {"design": "dromedary"}, {"design": "dromedary", "equipment": [part("small-laser")] * 5}),
]


@pytest.mark.parametrize(("code", "kept", "broken"), RULES, ids=[rule[0] for rule in RULES])
def test_a_rule_kept_and_broken(code, kept, broken):
    assert errors(force(kept)) == []
    assert errors(force(broken)) == [code]


def test_jets_go_only_in_torsos_and_legs():
    full = [
        part("small-laser", at)
        for at, room in {"ct": 2, "lt": 12, "rt": 12, "ll": 2, "rl": 1}.items()
        for _ in range(room)
    ]
    assert (errors(force(mech(*full, jump=1))), errors(force(mech(*full, jump=2)))) == (
        [],
        ["no-room-for-jets"],
    )


@pytest.mark.parametrize(
    ("code", "design"),
    [
        ("underweight", JACKAL | {"armour": {}}),
        ("idle-ammunition", mech(part("mcp-4-ammo", "lt"))),
        ("odd-rack", mech(part("mcp-5", "lt"), part("mcp-5-ammo", "lt"))),
        ("light-for-cap", mech(part("cap", "lt"), tons=55)),
        ("can-overheat", mech(part("cap", "lt"))),
    ],
)
def test_warnings(code, design):
    assert force(design).legal and code in warnings(force(design))
    assert warnings(force(JACKAL)) == []


def test_findings_say_by_how_much_and_where_and_propose_the_refit():
    design = mech(part("lrm-20", "ll"), part("lrm-20-ammo", "lt"), armour={"ra": 37})
    text = " ".join(map(str, force(design).errors))
    assert (
        "2 × MLP 10" in text
        and "Left leg: 3 slots too many" in text
        and "Right arm: at most 34" in text
        and "Remove 3" in text
    )


def test_an_impossible_design_is_still_checked_and_can_be_saved():
    document = opened(force_file(mech(part("plasma", "ct"), walk=6, armour={"hd": 12})))
    save(document, Path("again.toml"), overwrite=False)
    assert errors(opened("again.toml").assess()) == ["unknown-item", "engine-too-large", "too-much-armour"]


@pytest.mark.parametrize(("lasers", "kept"), [(8, ["lower-arm", "hand"]), (9, ["lower-arm"]), (10, [])])
def test_the_hand_goes_first_then_the_lower_arm(lasers, kept):
    arm = layout_of(force(mech(*[part("small-laser", "la")] * lasers)).machines[0]).slots["la"]
    assert [slot for slot in arm if isinstance(slot, str)] == ["shoulder", "upper-arm", *kept]


@given(st.sampled_from(range(20, 101, 5)), st.integers(0, 44))
def test_spread_armour_is_legal_even_and_uses_the_tonnage(tons, halves):
    bare = force(mech(tons=tons)).machines[0]
    armour = spread_armour(bare, F(halves, 2))
    machine = force(mech(tons=tons, armour=armour)).machines[0]
    assert all(armour_at(machine, at) <= most_armour(machine, at) for at in LOCATIONS)
    assert sum(armour.values()) == min(8 * halves, sum(most_armour(machine, at) for at in LOCATIONS))
    assert (armour["la"], armour["lt"], armour["ll"]) == (armour["ra"], armour["rt"], armour["rl"])


@pytest.mark.parametrize(
    ("pilot", "price"),
    [
        ({}, 432),
        ({"piloting": 1}, 410),
        ({"piloting": 3, "rank": "veteran"}, 475),
        ({"piloting": 6, "rank": "legend"}, 562),
    ],
)
def test_the_pilots_price(pilot, price):
    assert force(JACKAL | {"pilot": pilot}).total == price


def test_limits_in_points_and_tons():
    assert errors(force(JACKAL, JACKAL, limit=864, tons_limit=40)) == []
    assert errors(force(JACKAL, JACKAL, limit=863, tons_limit=39)) == ["over-limit", "over-tons-limit"]


def test_initiative_goes_by_pilotage_then_rank():
    pilots = {
        "a": {"piloting": 2, "rank": "legend"},
        "b": {"piloting": 3},
        "c": {"piloting": 3, "rank": "veteran"},
        "d": {"piloting": 3},
    }
    order = initiative_order(
        force(*(JACKAL | {"id": key, "pilot": pilot} for key, pilot in pilots.items())).machines
    )
    assert [(place, machine.id) for place, machine in order] == [(1, "c"), (2, "b"), (2, "d"), (4, "a")]


def test_heat_and_its_explanation(muster):
    design = mech(part("cap", "lt"), part("medium-laser", "rt"), walk=3, jump=3, heat_sinks=12)
    assert heat_balance(force(design).machines[0]) == {"still": 1, "walk": 2, "run": 3, "jump": 4}
    text = muster.ok("check", force_file(JACKAL), "--explain").out
    for line in (
        "Engine 160: 6",
        "Armour, 64 points: 4",
        "Total: 20",
        "Armour, 64 × 2.5: 160",
        "Total: 432",
        "Run: 3 + 2 − 10 = −5",
    ):
        assert line in text


def test_value_of_racks_that_no_published_design_has():
    """Worked by hand from the method: a 20-ton walker of 2 has factors 1.1 and 0.77."""
    kit = [
        part("mcp-anti-2", "lt"),
        part("mcp-anti-2-ammo", "lt"),
        part("light-railgun", "rt"),
        part("light-railgun-ammo", "rt"),
    ]
    defence = (F(3, 2) * 33 + 10 + 12 + 2 - 2 * 15) * F(11, 10)
    offence = (24 + 2 + 20) * F(77, 100)
    assert force(mech(*kit, tons=20)).total == round(defence + offence) == 83


def test_the_stock_is_legal_and_covers_every_class_family_and_kind():
    result = force(*({"design": key} for key in CATALOG.designs))
    mechs = [machine for machine in result.machines if machine.kind == "mech"]
    assert result.legal and "underweight" not in warnings(result)
    assert list(Counter(machine.weight_class.name.en for machine in mechs).values()) == [4, 4, 4, 4]
    families = "autocannon cap emp gatling harpoon laser railgun rockets mcp mcp-anti mcp-smart mlp mlp-smart"
    assert {each.weapon.type for machine in mechs for each in machine.weapons} == set(families.split())
    assert {machine.kind for machine in result.machines} == set(KINDS)


@pytest.mark.parametrize(
    ("family", "most"), [("mcp", 10), ("mcp-anti", 10), ("mlp", 10), ("mcp-smart", 6), ("mlp-smart", 6)]
)
def test_every_rack_size_exists(family, most):
    assert [w.salvo for w in CATALOG.weapons.values() if w.type == family and not w.pack] == list(
        range(2, most + 1)
    )


def test_a_stock_design_takes_changes():
    machine = force({"design": "fennec", "armour": {"hd": 1}, "walk": 6}).machines[0]
    assert (machine.walk, machine.tons, machine.armour["hd"], machine.armour["ct"]) == (
        6,
        30,
        1,
        CATALOG.designs["fennec"].armour["ct"],
    )


def test_a_club_replaces_weapon_figures_and_play_tables(muster):
    muster.ok("new", "club.toml", "--from", "club-sandstorm")
    write("club.toml", re.sub(r"(?m)^#(?=\S)", "", Path("club.toml").read_text(encoding="utf-8")))
    result = force(mech(part("flamer", "lt")), club="club.toml")
    catalog = result.catalog
    assert result.legal and (
        result.machines[0].threshold,
        catalog.weapons["railgun"].dice,
        catalog.heat["12"].move,
    ) == (5, 11, -2)
    assert [catalog.weapons["railgun"].origin_of(figure) for figure in ("dice", "heat")] == [
        "club",
        "classic",
    ]


def test_a_club_cannot_divide_by_zero(muster):
    club_file("[figures.armour-per-ton]\nvalue = 0", "sandstorm")
    assert "must be above 0" in muster("check", force_file(JACKAL, club="club.toml")).err


def test_twins_are_numbered_past_a_name_that_is_taken():
    machines = force(
        {"design": "khamsin"}, {"design": "khamsin"}, {"design": "oryx", "name": "Khamsin 2"}
    ).machines
    assert list(distinct_names(machines).values()) == ["Khamsin 1", "Khamsin 3", "Khamsin 2"]


def test_a_finding_tells_twins_apart():
    twins = force(JACKAL | {"id": "a"}, JACKAL | {"id": "b", "heat_sinks": 11})
    assert [str(each).split()[:2] for each in twins.errors] == [["Chacal", "2"]]


def test_the_most_dice_within_heat_are_those_that_a_light_hull_really_rolls():
    kit = part("cap", "ra"), part("large-laser", "la"), part("small-laser", "hd")
    (machine,) = force(mech(*kit, tons=50)).machines
    best = most_dice_within_heat(machine, machine.weapons, 10)  # 11 dice for the CAP, against 10 and 2.
    assert [each.item.key for each in best] == ["large-laser", "small-laser"]


def test_advice_fills_free_tons_legally_and_finds_the_cool_volley(muster):
    design = mech(
        part("cap", "lt"),
        part("medium-laser", "rt"),
        part("medium-laser", "rt"),
        tons=60,
        walk=5,
        heat_sinks=14,
    )
    document = opened(force_file(design))
    _, fits, volleys = document.game.advise(document.choices, document.context)
    assert len(fits.tips) == 6 and all(document.with_choices(tip.result).assess().legal for tip in fits.tips)
    assert [(tip.data["modes"], tip.data["dice"]) for tip in volleys.tips] == [
        (["still", "walk"], 13 + 5),
        (["run"], 13),
    ]
    assert muster.ok("advise", force_file(JACKAL), "--json").json["fits"] == []
