"""Dice, modifiers and each weapon's own rule. Every expected figure is worked from the printed rules."""

from collections import Counter

import pytest

from muster.games.sandstorm.combat.attacks import (
    intercept,
    resolve_volley,
    volleys,
)
from muster.games.sandstorm.combat.dice import CombatContext, Purpose, RollNeeded, SeededDice, TypedDice
from muster.games.sandstorm.combat.hits import strike_slot
from muster.games.sandstorm.combat.profile import TargetDefence
from muster.games.sandstorm.combat.rulebook import NO_ADJUSTMENT, Adjustment, Arc, Move, rulebook_of
from muster.games.sandstorm.combat.turn import end_turn, make_move
from muster.games.sandstorm.combat.worked_turn import worked_turn
from muster.games.sandstorm.rules.catalog import shipped_catalog
from muster.games.sandstorm.simulation.firepower import WeaponSet
from tests.sandstorm.fighters import (
    CENTRE,
    LEFT_ARM,
    LEFT_TORSO,
    aim,
    fighter,
    gun_of,
    lost,
    play,
    shoot,
)
from tests.support import club_file, force_file, part, pdf_text

CATALOG = shipped_catalog()
RULES = rulebook_of(CATALOG)


def full_fire(unit, hexes, threshold):
    """The average impacts of a unit's forward weapons, modified by range and damage alone."""
    weapons, limit = WeaponSet(unit.profile, tuple(unit.condition.ready.items())), unit.profile.heat_limit
    target = TargetDefence(threshold, is_troops=False)
    return weapons.choose(
        hexes, NO_ADJUSTMENT, target, weapons.heat if limit is None else limit, behind=False
    ).impacts


def test_the_worked_turn_as_it_is_printed(muster):
    rolls = [2]  # The jump test.
    rolls += [4, 2, 12, 5]  # The Chergui's CAP, whose 2 for the location brings a critical.
    rolls += [6, 5]  # Its two MCP, in one throw.
    rolls += [1]  # Its MLP, which glances off.
    rolls += [6, 8, 2]  # The Ibex's autocannon, then one MCP, which glances off.
    rolls += [3]  # The test for being kicked.
    dice = TypedDice(rolls)
    phases, ibex, chergui = worked_turn(CATALOG, dice)
    assert not dice.waiting
    assert (lost(ibex), ibex.damage().criticals) == (({"ct": 4, "rl": 6}, {}), {"hd-sensors": 1})
    # The kick is 50 / 7 rounded up, less a fifth for a target that moved 4 hexes.
    assert lost(chergui) == ({"lt": 6, "ll": 6}, {})
    # The Chergui ran at a target that jumped into light cover. The Ibex landed badly, and its target is fast.
    steps = [line.params["steps"] for line in phases[2].lines if "steps" in line.params]
    assert steps == [-4, -3, -3, -4, -2, -2]
    muster.ok("print", "--reference", "sandstorm", "-o", "rules.pdf")
    printed = pdf_text("rules.pdf")
    lines = [str(line) for phase in worked_turn(CATALOG)[0] for line in phase.lines]
    assert [line for line in lines if line not in printed] == []
    assert all(words in printed for words in ("against 5, failed", "No effect: it takes", "Critical, "))


def test_a_step_is_a_fifth_of_the_dice_rounded_down():
    assert [RULES.scaled(10, Adjustment(step)) for step in (3, 1, 0, -1, -4, -9)] == [12, 12, 10, 8, 2, 2]
    assert [RULES.scaled(3, Adjustment(step)) for step in (1, 0, -1, -2, -4)] == [3, 3, 2, 1, 1]


def test_every_weapon_rolls_a_die_at_every_range_that_it_lists():
    for key, weapon in CATALOG.weapons.items():
        for hexes in range(1, weapon.ranges[-1] + 1) if not weapon.defensive else ():
            assert RULES.scaled(weapon.dice, RULES.total(RULES.range_keys(weapon, hexes))) >= 1, (key, hexes)


def test_the_three_colours_differ_in_power():
    assert len({sum(dice.faces) for dice in CATALOG.dice.values()}) == 3


@pytest.mark.parametrize(("hexes", "dice"), [(3, 6), (4, 10), (6, 10), (7, 8), (13, 6), (18, 6), (19, None)])
def test_range(hexes, dice):
    shot = aim(fighter("simoun"), "cap", fighter("varan"), hexes)
    assert (shot and shot.dice) == dice


def test_a_smart_rack_ignores_range():
    assert [aim(fighter("addax"), "mlp-smart-6", fighter("varan"), n).dice for n in (1, 7, 21)] == [8, 8, 8]


@pytest.mark.parametrize(
    ("move", "hexes", "rolls", "dice"),
    [
        (Move.STILL, 0, [], 12),
        (Move.WALK, 1, [], 12),
        (Move.WALK, 2, [], 10),
        (Move.WALK, 3, [], 8),
        (Move.WALK, 5, [], 6),
        (Move.RUN, 7, [], 4),
        (Move.JUMP, 4, [6], 6),
    ],
)
def test_a_target_is_sheltered_by_its_move(move, hexes, rolls, dice):
    target = fighter("gerboise")
    play(make_move, target, move, hexes, rolls=rolls)
    assert aim(fighter("simoun"), "cap", target, 5).dice == dice


def test_a_still_target_makes_up_for_long_range():
    target = fighter("varan")
    play(make_move, target, Move.STILL)
    assert aim(fighter("simoun"), "cap", target, 18).dice == 10


@pytest.mark.parametrize(("tons", "dice"), [(55, 8), (60, 10)])
def test_a_cap_is_weaker_on_a_light_hull(tons, dice):
    firer = fighter({"kind": "mech", "tons": tons, "walk": 3, "equipment": [part("cap", "ra")]})
    assert aim(firer, "cap", fighter("varan"), 5).dice == dice


def test_running_cover_heat_and_criticals_add_up():
    firer = fighter("simoun")
    play(make_move, firer, Move.RUN, 2)
    firer.heat = 8
    play(strike_slot, firer, "ra", 1)  # The upper arm.
    cover = RULES.modifiers["light-cover"]
    assert [aim(firer, cap, fighter("varan"), 5, ground=cover).dice for cap in ("cap", "cap-2")] == [2, 4]


def test_a_club_s_plain_dice_keep_their_meaning():
    club = "[modifiers.long-range]\ndice = -3\n[heat.8]\ndice = -1\n[modifiers.medium-range]\ndice = 0"
    target = fighter("varan")
    assert [aim(fighter("simoun", club), "cap", target, hexes).dice for hexes in (7, 13)] == [10, 7]
    assert aim(fighter("simoun", club), "gatling", target, 3).dice == 0
    hot = fighter("simoun", club)
    hot.heat = 9
    assert aim(hot, "cap", target, 5).dice == 9


def test_a_weapon_fires_once_a_turn_and_spends_a_round():
    firer, target = fighter("hamada"), fighter("varan")
    assert aim(firer, "autocannon-20", target) and aim(firer, "autocannon-20", target) is None
    assert (firer.damage().spent, firer.heat_made) == ({"autocannon-20-ammo": 1}, 1 + 7)
    assert aim(firer, "rockets-20", target)
    play(end_turn, firer)
    assert aim(firer, "rockets-20", target) is None


def test_a_weapon_under_the_threshold_does_nothing():
    target = fighter("haboob")
    shoot(fighter("varan"), "medium-laser", target, 3)
    assert lost(target) == ({}, {})
    shoot(fighter("varan"), "medium-laser", target, 4, CENTRE)
    assert lost(target) == ({"ct": 4}, {})


@pytest.mark.parametrize(("impacts", "criticals"), [(7, 0), (8, 1), (16, 2)])
def test_a_cap_brings_a_critical_for_every_eight_impacts(impacts, criticals):
    target = fighter("haboob")
    slots = [LEFT_ARM, 2, LEFT_ARM, 3][: 2 * criticals]
    shoot(fighter("simoun"), "cap", target, impacts, CENTRE, *slots, hexes=5)
    assert len(target.struck) == criticals


def test_rockets_are_located_by_threes():
    target = fighter("varan")
    shoot(fighter("sirocco"), "rockets-15", target, 8, CENTRE, LEFT_TORSO)
    assert lost(target) == ({"ct": 3, "lt": 3}, {})


@pytest.mark.parametrize(("rolls", "armour"), [([3], {}), ([4, CENTRE], {"ct": 3})])
def test_rockets_harm_an_assault_mech_when_their_total_reaches_its_threshold(rolls, armour):
    target = fighter("haboob")
    shoot(fighter("sirocco"), "rockets-15", target, *rolls)
    assert lost(target) == (armour, {})


def test_rockets_hit_the_units_on_the_ground_next_to_their_target():
    beside = mech, troops, thick, flyer = [fighter(key) for key in ("fennec", "sappers", "haboob", "buzzard")]
    shoot(fighter("sirocco"), "rockets-15", fighter("tortoise"), 9, LEFT_ARM, neighbours=beside)
    assert (lost(mech), troops.strength, lost(thick), lost(flyer)) == (
        ({"la": 3}, {}),
        27,
        ({}, {}),
        ({}, {}),
    )
    shoot(fighter("sirocco"), "rockets-15", flyer, 9, neighbours=[troops])
    shoot(fighter("sirocco"), "rockets-15", fighter("tortoise"), 2, neighbours=[troops])
    assert troops.strength == 27


def test_like_weapons_at_one_target_make_one_volley():
    firer, near, far = fighter("gerboise"), fighter("varan"), fighter("varan")
    shots = [aim(firer, weapon, near) for weapon in ("medium-laser", "gatling", "small-laser")]
    assert [volley.dice for volley in volleys(shots)] == [6 + 2, 2]
    firer, friend = fighter("varan"), fighter("varan")
    shots = [aim(firer, "medium-laser", near), aim(firer, "medium-laser-2", far, 4)]
    shots += [aim(friend, "medium-laser", near), aim(firer, "medium-laser-3", near)]
    assert [volley.dice for volley in volleys(shots)] == [12, 4, 6]


@pytest.mark.parametrize(
    ("weapon", "sizes"), [("medium-laser", [3, 1]), ("cap", [1, 1, 1, 1]), ("rockets-10", [3, 1])]
)
def test_a_volley_has_three_weapons_at_most_and_a_cap_fires_alone(weapon, sizes):
    firer = fighter({"kind": "mech", "tons": 100, "walk": 3, "equipment": [part(weapon, "rt")] * 4})
    target = fighter("varan")
    assert [
        len(each.guns) for each in volleys(aim(firer, gun.id, target) for gun in firer.profile.guns)
    ] == sizes


def test_the_stand_ins_agree_with_the_text_on_the_cap_and_lasers():
    def impacts(key):
        weapon = CATALOG.weapons[key]
        return weapon.dice * sum(CATALOG.dice[weapon.family].faces) / 6

    def for_its_heat(key):
        return impacts(key) / CATALOG.weapons[key].heat

    assert impacts("autocannon-5") < impacts("railgun") < impacts("cap")
    assert CATALOG.weapons["railgun"].ranges[-1] <= CATALOG.weapons["cap"].ranges[-1]
    lasers, others = ("medium-laser", "large-laser"), ("autocannon-20", "railgun", "mcp-6", "mlp-5")
    assert max(map(for_its_heat, lasers)) < min(map(for_its_heat, others))


def test_a_volley_is_one_throw_with_one_threshold_and_one_location():
    firer, target, combat = fighter("varan"), fighter("haboob"), CombatContext(TypedDice([6, CENTRE]))
    (volley,) = volleys(aim(firer, laser, target) for laser in ("medium-laser", "medium-laser-2"))
    resolve_volley(combat, volley)
    assert (lost(target), combat.throws, str(volley.label)) == (({"ct": 6}, {}), 2, "2 × Medium laser")


@pytest.mark.parametrize(
    ("lasers", "needed"), [("", 4), (" medium-laser-2", 6), (" medium-laser-2 medium-laser-3", 8)]
)
def test_each_further_weapon_of_a_volley_adds_two_to_a_machines_threshold(lasers, needed):
    target = fighter("haboob")
    shoot(fighter("varan"), f"medium-laser{lasers}", target, needed - 1)
    shoot(fighter("varan"), f"medium-laser{lasers}", target, needed, CENTRE)
    assert lost(target) == ({"ct": needed}, {})


def test_a_volley_adds_nothing_to_the_threshold_of_troops():
    troops = fighter("dune-riflemen")
    shoot(fighter("varan"), "medium-laser medium-laser-2 medium-laser-3", troops, 1)
    assert troops.strength == 29


def test_a_gatling_is_hungry_and_kills_more_soldiers_than_a_laser():
    firer, troops = fighter("gerboise"), fighter("dune-riflemen")
    shoot(firer, "gatling", troops, 4)
    assert (troops.strength, firer.rounds["gatling-ammo-half"]) == (30 - 12, 90)
    assert 3 * 2 * sum(CATALOG.dice["ballistic"].faces) > 6 * sum(CATALOG.dice["energy"].faces)


def test_a_gatling_needs_one_more_impact_against_a_machine():
    target = fighter("oryx")  # Its threshold is 2.
    shoot(fighter("gerboise"), "gatling", target, 2)
    shoot(fighter("gerboise"), "gatling", target, 4, CENTRE)
    assert lost(target) == ({"ct": 4}, {})


def test_a_club_s_shots_a_ton_are_whole_shots():
    firer = fighter("gerboise", "[weapons.gatling]\nshots_per_ton = 20")
    aim(firer, "gatling", fighter("varan"))
    assert firer.rounds["gatling-ammo-half"] == 9


@pytest.mark.parametrize(
    ("design", "rack", "guard", "left"),
    [
        ("hamada", "mcp-10", "mcp-anti-4", 20 - 16),
        ("simoun", "mcp-smart-6", "mcp-anti-4", 12 - 8),
        ("caracal", "mcp-4", "mcp-anti-4", 0),
        ("hamada", "mcp-10", "gatling", 20 - 4),
    ],
)
def test_anti_missile_fire(design, rack, guard, left):
    target = fighter("simoun" if guard == "gatling" else "addax")
    shot = aim(fighter(design), rack, target)
    assert play(intercept, shot, target, gun_of(target, guard)) and shot.dice == left
    assert not play(intercept, shot, target, gun_of(target, guard))


def test_nothing_intercepts_a_shell():
    target = fighter("addax")
    assert not play(
        intercept, aim(fighter("varan"), "autocannon-10", target), target, gun_of(target, "mcp-anti-4")
    )


def test_an_emp_silences_missiles_and_energy_then_halves_the_move():
    firer, target = fighter("khamsin"), fighter("hamada")
    shoot(firer, "emp", target, 4)
    assert lost(target) == ({}, {})
    assert [gun.id for gun in target.profile.guns if target.can_fire(gun)] == ["autocannon-20"]
    for each in (firer, target):
        play(end_turn, each)
    assert target.speeds() == (2, 3, 2) and target.can_fire(gun_of(target, "mcp-10"))
    shoot(firer, "emp", target, 4)
    assert target.jammed
    for _ in range(2):
        play(end_turn, target)
    assert target.speeds() == (3, 5, 3)


def test_a_club_may_make_an_emp_rest_and_spare_a_slowed_unit():
    firer, other, target = (
        fighter(key, "[rulings.emp-rest]\non = true") for key in ("khamsin", "khamsin", "hamada")
    )
    shoot(firer, "emp", target, 4)
    for each in (firer, target):
        play(end_turn, each)
    shoot(other, "emp", target, 8)
    assert aim(firer, "emp", target) is None and not target.jammed
    play(end_turn, firer)
    assert aim(firer, "emp", target)


def test_a_forces_kit_prints_a_ruling_only_where_it_is_in_force(muster):
    kit = force_file({"kind": "mech", "tons": 70, "walk": 3, "equipment": [{"item": "emp", "at": "ra"}]})
    club = club_file("[rulings.emp-rest]\non = true", "sandstorm")
    for flags in ((), ("--club", club)):
        muster("print", kit, "--only", "reference", "-o", f"{len(flags)}.pdf", *flags)
    assert ["two turns running, and does nothing" in pdf_text(f"{n}.pdf") for n in (0, 2)] == [False, True]


@pytest.mark.parametrize(
    ("design", "impacts", "jammed"), [("caracal", 2, True), ("caracal", 1, False), ("oryx", 6, False)]
)
def test_a_portable_emp_needs_its_roll_and_a_light_target(design, impacts, jammed):
    target = fighter(design)
    shoot(fighter("dune-riflemen"), "portable-emp", target, impacts)
    assert target.jammed is jammed


def test_a_star_of_harpoons_pins_an_assault_mech():
    target = fighter("hamada")
    shoot(fighter("woodcutter"), "harpoon harpoon-2", target, 6, CENTRE)
    shoot(fighter("woodcutter"), "harpoon", target, 4, CENTRE)
    play(end_turn, target)
    assert target.speeds() == (0, 0, 0)


def test_a_harpoon_drags_for_one_turn_and_holds_no_flyer():
    mech, flyer = fighter("hamada"), fighter("buzzard")
    shoot(fighter("woodcutter"), "harpoon", mech, 4, CENTRE)
    shoot(fighter("woodcutter"), "harpoon", flyer, 4)
    speeds = []
    for unit in (mech, mech, flyer):
        play(end_turn, unit)
        speeds.append(unit.speeds())
    assert speeds == [(2, 3, 0), (3, 5, 3), (8, 8, 0)]


def test_a_harpoon_takes_as_much_from_a_charge_as_from_a_cruise():
    car = fighter("sand-runner")
    shoot(fighter("woodcutter"), "harpoon", car, 4)
    play(end_turn, car)
    assert car.speeds() == (7 - 1, 11 - 1, 0)


def test_a_shot_and_its_weapons_own_critical_are_located_in_its_arc():
    target = fighter("haboob")
    shoot(fighter("simoun"), "cap", target, 8, 7, 6, 1, hexes=5, arc=Arc.LEFT)
    assert (lost(target), target.damage().criticals) == (({"lt": 8}, {}), {"ll-hip": 1})


def test_the_log_gives_the_threshold_that_stopped_a_shot():
    combat = CombatContext(TypedDice([2]))
    resolve_volley(combat, *volleys([aim(fighter("gerboise"), "gatling", fighter("varan"))]))
    assert (combat.log[-1].key, combat.log[-1].params["n"]) == ("sandstorm-combat.glances", 3 + 1)


def test_a_flamer_counts_three_times_against_troops():
    tank, troops = (
        fighter({"kind": "vehicle", "type": "light", "equipment": [part("flamer")]}),
        fighter("dune-riflemen"),
    )
    shoot(tank, "flamer", troops, 2)
    assert troops.strength == 30 - 6


def test_a_gatling_does_not_raise_the_threshold_of_troops():
    troops = fighter("dune-riflemen", "[bite.troops]\nimpacts = 6")
    shoot(fighter("gerboise"), "gatling", troops, 2)
    assert troops.strength == 30 - 6


def test_a_portable_emp_jams_a_vehicle():
    tank = fighter("tortoise")
    shoot(fighter("dune-riflemen"), "portable-emp", tank, 2)
    assert tank.jammed


def test_a_clubs_emp_without_dice_needs_no_roll():
    target = fighter("hamada")
    shoot(fighter("khamsin", "[weapons.emp]\ndice = 0"), "emp", target)
    assert target.jammed


def test_only_a_mech_has_weapons_that_fire_behind():
    rear = [part("medium-laser", "ct", rear=True)]
    mech, tank = ({"design": design, "equipment": rear} for design in ("varan", "tortoise"))
    assert [full_fire(fighter(unit), 1, threshold=1) for unit in (mech, tank)] == [
        0,
        pytest.approx(6 * 10 / 6),
    ]


def test_a_unit_may_fire_right_up_to_its_heat_limit():
    assert aim(fighter("dune-riflemen"), "medium-laser", fighter("varan"))  # 3 heat, of 3.


def test_a_tank_fires_only_within_its_heat_limit():
    tank = fighter({"kind": "vehicle", "type": "heavy", "equipment": [part("cap")] * 3})
    assert [bool(aim(tank, gun.id, fighter("varan"), 5)) for gun in tank.profile.guns] == [True, False, False]
    assert full_fire(tank, 5, threshold=1) == pytest.approx(10 * 10 / 6)


def test_average_impacts_leave_out_what_does_not_bite():
    gatling = fighter(
        {"kind": "vehicle", "type": "light", "equipment": [part("gatling"), part("gatling-ammo")]}
    )
    # The threshold is 3 for a Gatling. Two dice of 0 2 2 2 2 4: a total of 2 comes 8 times in 36.
    assert full_fire(gatling, 1, threshold=2) == pytest.approx(2 * 12 / 6 - 2 * 8 / 36)
    assert full_fire(gatling, 4, threshold=1) == 0


def test_seeded_dice_repeat_and_follow_the_faces():
    def rolls(seed):
        dice = SeededDice(seed)
        return [dice.roll(Purpose.LOCATION, 2) for _ in range(7200)]

    counts = Counter(rolls(1))
    assert rolls(1) == rolls(1) != rolls(2)
    assert all(counts[total] == pytest.approx(200 * (6 - abs(7 - total)), rel=0.2) for total in range(2, 13))
    assert counts.keys() == set(range(2, 13))
    assert SeededDice(1).roll(Purpose.IMPACTS, 95, (2,) * 6) == 190


def test_typed_dice_ask_for_the_next_roll_and_refuse_an_impossible_one():
    for rolls, wanted in (([], (Purpose.IMPACTS, 0, 18)), ([5, 13], (Purpose.LOCATION, 2, 12))):
        with pytest.raises(RollNeeded) as asked:
            shoot(fighter("varan"), "medium-laser", fighter("varan"), *rolls)
        assert (asked.value.purpose, asked.value.totals[0], asked.value.totals[-1]) == wanted
