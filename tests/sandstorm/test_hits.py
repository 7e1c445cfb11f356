"""What hits and criticals do. Every expected figure is worked from the printed rules."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from muster.games.sandstorm.combat.dice import CombatContext, SeededDice, TypedDice
from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.hits import apply_hit, mark_impacts, roll_critical
from muster.games.sandstorm.combat.rulebook import Arc
from muster.games.sandstorm.combat.wrecks import WreckCause, endurance, is_destroyed
from muster.games.sandstorm.rules.catalog import shipped_catalog
from muster.games.sandstorm.rules.design import Damage
from muster.games.sandstorm.rules.files import SandstormUnit
from muster.games.sandstorm.rules.machines import machine_of
from tests.sandstorm.fighters import (
    CENTRE,
    HEAD,
    LEFT_ARM,
    LEFT_LEG,
    RIGHT_TORSO,
    aim,
    fighter,
    gun_of,
    lost,
    play,
    strike,
)
from tests.support import JACKAL

CATALOG = shipped_catalog()
BALLISTIC, MISSILE, ENERGY = (CATALOG.dice[key] for key in ("ballistic", "missile", "energy"))
EMPTY_SLOT = [HEAD, 4]


@pytest.mark.parametrize(
    ("arc", "facing"), [(Arc.FRONT, "ct"), (Arc.REAR, "ctr"), (Arc.LEFT, "lt"), (Arc.RIGHT, "rt")]
)
def test_a_seven_by_arc(arc, facing):
    target = fighter("varan")
    play(apply_hit, target, 5, BALLISTIC, arc, rolls=[7])
    assert lost(target) == ({facing: 5}, {})


@pytest.mark.parametrize(("colour", "criticals"), [(BALLISTIC, 1), (MISSILE, 2), (ENERGY, 3)])
def test_structure_brings_criticals_by_colour(colour, criticals):
    target = fighter("varan")
    play(apply_hit, target, 33 + 7, colour, rolls=[CENTRE, *EMPTY_SLOT * criticals])
    assert lost(target) == ({"ct": 33}, {"ct": 7}) and not target.struck


def test_the_excess_passes_inward_armour_first():
    target = fighter(JACKAL)  # Arm 4/3, side torso 8/5, centre 10/6.
    assert play(mark_impacts, target, "la", 4 + 3 + 8 + 5 + 2) == 8
    assert lost(target) == ({"la": 4, "lt": 8, "ct": 2}, {"la": 3, "lt": 5})
    play(mark_impacts, target, "la", 3)
    assert target.armour["ct"] == 5 and target.wreck_cause is None
    play(roll_critical, target, rolls=[LEFT_ARM, 1])
    assert target.damage().criticals == {"ct-engine": 1}


def test_a_side_torso_takes_its_arm_and_all_that_both_hold():
    target = fighter("hamada")
    play(mark_impacts, target, "lt", 28 + 19)
    now = target.condition
    assert (now.lost, now.punches, target.wreck_cause) == ({"lt", "la"}, 1, None)
    assert [gun.id for gun in now.ready] == ["autocannon-20", "medium-laser-2"]
    assert target.rounds_in("mcp-10-ammo") == 0


@pytest.mark.parametrize(
    ("limb", "points", "torso"), [("la", 7, "lt"), ("ra", 7, "rt"), ("ll", 12, "lt"), ("rl", 12, "rt")]
)
def test_each_limb_passes_its_excess_to_its_own_side_and_from_behind_to_the_rear_armour(limb, points, torso):
    for rear, facing in ((False, torso), (True, f"{torso}r")):
        target = fighter(JACKAL)
        play(mark_impacts, target, limb, points + 1, rear=rear)
        assert lost(target)[0].keys() == {limb, facing}


def test_a_hit_from_behind_is_located_as_from_the_front():
    target = fighter("varan")
    play(apply_hit, target, 5, BALLISTIC, Arc.REAR, rolls=[RIGHT_TORSO])
    assert lost(target) == ({"rtr": 5}, {})


def test_a_critical_is_located_in_the_arc_of_its_hit():
    target = fighter("varan")
    play(apply_hit, target, 5, BALLISTIC, Arc.LEFT, rolls=[2, 6, 1])  # From the left, a 6 is the left leg.
    assert target.damage().criticals == {"ll-hip": 1}


def test_a_lost_location_takes_its_sinks_once_and_leaves_no_armour():
    target = fighter("varan")  # Two of its 13 sinks are in the left torso.
    strike(target, "lt", "heat-sink")
    play(mark_impacts, target, "lt", 23 + 15)
    assert target.condition.sinks == 11
    assert [target.armour_at(facing) for facing in ("la", "ltr", "ra")] == [0, 0, 22]


def test_criticals_leave_a_mech_one_mp():
    target = fighter("varan")
    for leg, part in product(("ll", "rl"), ("hip", "foot")):
        strike(target, leg, part)
    assert target.speeds()[:2] == (1, 2)


def test_a_hull_loses_no_structure_while_its_armour_holds():
    tank = fighter("tortoise")
    play(apply_hit, tank, 60, ENERGY)
    assert lost(tank) == ({"hull": 60}, {})


def test_one_leg_cripples_and_two_destroy():
    target = fighter("gerboise")
    play(mark_impacts, target, "ll", 6 + 4)
    assert (target.speeds(), target.condition.kicks, target.shaken) == ((1, 1, 0), False, True)
    play(mark_impacts, target, "rl", 6 + 4)
    assert target.wreck_cause is WreckCause.LEGS


@pytest.mark.parametrize(
    ("at", "points", "fate"), [("hd", 9 + 3, WreckCause.HEAD), ("ct", 33 + 22, WreckCause.CENTRE)]
)
def test_the_head_or_the_centre_ends_it(at, points, fate):
    target = fighter("varan")
    play(mark_impacts, target, at, points - 1)
    assert target.wreck_cause is None
    play(mark_impacts, target, at, 1)
    assert target.wreck_cause is fate


def test_a_critical_is_one_throw_and_goes_six_slots_on_from_one_that_is_out():
    target, combat = fighter("varan"), CombatContext(TypedDice([CENTRE, 4] * 3 + [LEFT_LEG, 1]))
    for _ in range(4):
        roll_critical(combat, target)  # In the centre: slot 4, then slot 10, then nothing.
    assert (target.damage().criticals, combat.throws) == ({"ct-gyro": 1, "ct-engine": 1, "ll-hip": 1}, 4)
    for die in (1, 2):  # The autocannon fills slots 1 to 7, and its ammunition is in 8.
        play(roll_critical, target, rolls=[RIGHT_TORSO, die])
    assert target.condition.destroyed_parts == {"autocannon-10", "autocannon-10-ammo"}
    play(roll_critical, target, rolls=[HEAD, 3])
    assert target.wreck_cause is WreckCause.CRITICAL


@pytest.mark.parametrize("design", [key for key, each in CATALOG.designs.items() if each.kind == "mech"])
def test_a_critical_on_a_whole_mech_breaks_something_two_times_in_three(design):
    whole, breaks = fighter(design), 0
    for first, second, third in product(range(1, 7), repeat=3):
        target = whole.copy()
        play(roll_critical, target, rolls=[first + second, third])
        breaks += bool(target.struck)
    assert breaks >= 6**3 * 2 / 3


@pytest.mark.parametrize(("part", "hits"), [("engine", 3), ("gyro", 2)])
def test_fatal_criticals(part, hits):
    target = fighter("varan")
    for _ in range(hits):
        assert target.wreck_cause is None
        strike(target, "ct", part)
    assert target.wreck_cause is WreckCause.CRITICAL


def test_every_part_does_something():
    target = fighter("varan")
    for at, name in (
        *[("ct", "engine"), ("ct", "gyro"), ("hd", "sensors"), ("hd", "life-support")],
        *[("ra", "shoulder"), ("ll", "hip"), ("rl", "foot"), ("ll", "jump-jet")],
    ):
        strike(target, at, name)
    now = target.condition
    assert (now.engine_heat, now.test, now.walk, now.run, now.jump, now.punches) == (5, 3, 1, 2, 3, 1)
    assert (now.ready[gun_of(target, "medium-laser")], now.ready[gun_of(target, "autocannon-10")]) == (-3, -1)
    cooler = fighter("haboob")
    strike(cooler, "ll", "heat-sink")
    assert cooler.condition.sinks == 20


def test_ammunition_explodes_for_the_rounds_left():
    target = fighter("varan")
    aim(target, "autocannon-10", fighter("varan"))
    strike(target, "rt", "autocannon-10-ammo")
    assert lost(target) == ({}, {"rt": 9}) and gun_of(target, "autocannon-10") in target.condition.ready
    strike(target, "rt", "autocannon-10-ammo-2")
    assert lost(target) == ({"ct": 4}, {"rt": 15})
    doomed = fighter("gerboise")
    strike(doomed, "lt", "gatling-ammo-half")
    assert doomed.wreck_cause is WreckCause.AMMUNITION


@pytest.mark.parametrize(
    ("design", "at", "part", "impacts"),
    [
        ("harmattan", "rt", "railgun-ammo", 16),
        ("varan", "la", "harpoon-ammo", 6),
    ],
)
def test_all_ammunition_explodes(design, at, part, impacts):
    target = fighter(design)
    strike(target, at, part)
    assert lost(target) == ({}, {at: impacts})


def test_a_club_may_make_a_weapon_explode_once():
    target = fighter("harmattan", "[weapons.railgun]\ndice = 7\nweapon_explodes = true")
    strike(target, "ra", "railgun")
    strike(target, "ra", "railgun")
    assert lost(target) == ({}, {"ra": 7})


def test_a_club_may_make_ammunition_inert():
    target = fighter("varan", "[weapons.harpoon]\nammo_inert = true")
    strike(target, "la", "harpoon-ammo")
    assert lost(target) == ({}, {}) and not target.can_fire(gun_of(target, "harpoon"))


def test_a_hull_loses_armour_structure_crew_and_its_best_weapon():
    tank = fighter("tortoise", "[weapons.autocannon-5]\ndice = 7")
    play(apply_hit, tank, 60 + 4, ENERGY, rolls=[3, 4])
    assert lost(tank) == ({"hull": 60}, {"hull": 4}) and tank.condition.destroyed_parts == {"autocannon-5"}
    assert (tank.crew_lost, tank.aim().steps, tank.speeds()) == (1, -1, (4 - 1, 6 - 1, 0))
    play(apply_hit, tank, 12, ENERGY)
    assert tank.wreck_cause is WreckCause.HULL


def test_the_last_of_a_crew_is_never_killed_and_needs_no_roll():
    car, unarmed = fighter("dromedary"), fighter({"kind": "vehicle", "type": "medium"})  # Crews of 2 and 3.
    play(roll_critical, car, rolls=[1])
    play(roll_critical, car)
    assert (car.crew_lost, car.broken) == (1, {"medium-laser"})
    for _ in range(3):
        play(roll_critical, unarmed)
    assert (unarmed.crew_lost, unarmed.wreck_cause) == (2, None)


def test_troops_fall_one_by_one_and_their_fire_with_them():
    suits, seen = fighter("scarabs"), []
    for impacts in (11, 1, 12, 12):
        play(apply_hit, suits, impacts, ENERGY)
        seen.append((suits.strength, suits.aim().steps))
    assert seen[:3] == [(5, 0), (4, -1), (2, -3)] and suits.wreck_cause is WreckCause.HULL


@pytest.mark.parametrize(
    ("design", "damage", "wrecked"),
    [
        (JACKAL, Damage(structure=Counter(ct=5, hd=2, ll=4, rl=3)), False),
        (JACKAL, Damage(structure=Counter(ct=6)), True),
        (JACKAL, Damage(structure=Counter(hd=3)), True),
        (JACKAL, Damage(structure=Counter(ll=4, rl=4)), True),
        (JACKAL, Damage(structure=Counter(ll=21)), False),  # One leg, lost before a refit to 20 tons.
        (JACKAL, Damage(criticals=Counter({"ct-engine": 2, "ct-gyro": 1})), False),
        (JACKAL, Damage(criticals=Counter({"ct-engine": 3})), True),
        (JACKAL, Damage(criticals=Counter({"hd-cockpit": 1})), True),
        (JACKAL, Damage(criticals=Counter({"laser-cockpit": 1})), False),  # A weapon with an odd id.
        ("scarabs", Damage(soldiers=5), False),
        ("scarabs", Damage(soldiers=6), True),
        ("buzzard", Damage(structure=Counter(hull=9)), False),
        ("buzzard", Damage(structure=Counter(hull=10)), True),
    ],
)
def test_a_battle_and_a_campaign_agree_on_what_is_a_wreck(design, damage, wrecked):
    machine = fighter(design).profile.machine
    assert is_destroyed(damage, endurance(machine)) is wrecked
    assert (Fighter.of(machine, damage).wreck_cause is not None) is wrecked


def test_a_campaign_s_damage_is_carried_in():
    damage = Damage(
        structure=Counter({"la": 11}),
        criticals=Counter({"autocannon-10-ammo": 1, "ll-jump-jet": 1}),
        spent=Counter({"autocannon-10-ammo-2": 4}),
    )
    mech = Fighter.of(fighter("varan").profile.machine, damage)
    assert (mech.condition.destroyed_parts, mech.condition.jump) == (
        {"harpoon", "harpoon-ammo", "autocannon-10-ammo"},
        3,
    )
    assert [mech.rounds_in(f"autocannon-10-ammo{n}") for n in ("", "-2")] == [0, 6]
    assert Fighter.of(mech.profile.machine, Damage(written_off=True)).wreck_cause is WreckCause.WRITTEN_OFF


@given(st.sampled_from(list(CATALOG.designs)), st.integers(0, 999), st.lists(st.integers(1, 25), max_size=12))
def test_any_beating_survives_the_trip_through_a_campaign(design, seed, hits):
    machine = machine_of(SandstormUnit(design=design), CATALOG)
    target, combat = Fighter.of(machine), CombatContext(SeededDice(seed))
    spare = target.copy()
    for impacts in hits:
        apply_hit(combat, target, impacts, ENERGY)
    again = Fighter.of(machine, target.damage())
    target.crew_lost = 0  # A crew is made up between battles.
    assert (
        again.condition.destroyed_parts == target.condition.destroyed_parts
        and again.speeds() == target.speeds()
    )
    assert (again.wreck_cause is None, again.strength) == (target.wreck_cause is None, target.strength)
    assert min(*target.armour.values(), *target.structure.values()) >= 0
    assert spare.damage() == Damage()
    assert all(str(line) for line in combat.log)
