"""The boxes and figures of a unit's printed sheet. Each expected figure is worked from the printed rules."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from muster.games.sandstorm.drawing import WIDTH, drawing_of
from muster.games.sandstorm.rules.design import Damage
from muster.games.sandstorm.sheets.counters import counter_pages
from muster.games.sandstorm.sheets.mech_sheet import mech_pages
from muster.games.sandstorm.sheets.other_units import unit_block
from muster.games.sandstorm.sheets.result_slip import result_slip
from muster.games.sandstorm.sheets.rule_tables import TABLES
from muster.games.sandstorm.sheets.silhouette import silhouette
from muster.games.sandstorm.sheets.turn_strip import heat_scale
from muster.games.sandstorm.sheets.units import printed_units
from muster.games.sandstorm.sheets.weapons import ammunition_rows, dice_mark, weapon_reminders, weapon_rows
from muster.paper.marks import Pip, placed
from muster.paper.style import Paper
from tests.paper.geometry import pips_in, text_in
from tests.sandstorm.fighters import aim, fighter, strike
from tests.support import force, part

A4 = Paper()


def damaged(design, **damage):
    counted = {key: Counter(value) if isinstance(value, dict) else value for key, value in damage.items()}
    return replace(force({"design": design, "id": "u"}), careers={"u": Damage(**counted)})


def sheet(design, **damage):
    (unit,) = printed_units(damaged(design, **damage))
    return [unit_block(unit, A4)] if unit.machine.chassis else mech_pages(unit, A4)


def ticked(strips):
    return Counter(pip.shape for pip in pips_in(strips) if pip.marked)


def newly_ticked(design, **damage):
    return dict(ticked(sheet(design, **damage)) - ticked(sheet(design)))


@pytest.mark.parametrize(
    ("design", "damage", "circles", "squares"),
    [
        ("varan", dict(armour={"ct": 5, "ltr": 2}, structure={"ct": 3}), 7, 3),
        ("varan", dict(criticals={"ct-engine": 1}), 0, 1),
        # The torso and its arm: their armour and structure, their 9 slots, the harpoon and its 6 rounds.
        ("varan", dict(structure={"lt": 15}), 23 + 7 + 22, 15 + 11 + 9 + 1 + 6),
        ("tortoise", dict(armour={"hull": 7}, structure={"hull": 2}), 7, 2),
        ("dune-riflemen", dict(soldiers=13), 0, 13),
        ("scarabs", dict(soldiers=3), 3 * 5, 3),
    ],
)
def test_earlier_damage_is_ticked(design, damage, circles, squares):
    assert Counter(newly_ticked(design, **damage)) == Counter(circle=circles, square=squares)


def test_troops_have_a_row_for_each_third_with_its_steps():
    text = text_in(sheet("dune-riflemen"))
    assert "30–21 20–11 shots −1 10–01 shots −3" in text


def test_a_squad_has_the_boxes_of_every_suit():
    assert sum(pip.shape == "circle" for pip in pips_in(sheet("scarabs"))) == 6 * 5


def test_a_vehicle_has_a_box_for_each_turn_of_cooling():
    block = sheet("tortoise")
    assert sum(pip.shape == "diamond" and not pip.marked for pip in pips_in(block)) == 2


def test_a_box_of_ammunition_is_one_shot():
    mech = fighter("gerboise")  # 100 rounds, fired by 10.
    for _ in range(3):
        mech.clear_turn()
        aim(mech, "gatling", fighter("varan"))
    rows = ammunition_rows(mech, A4.column)
    assert [pip.marked for pip in pips_in(rows)] == [True] * 3 + [False] * 7
    assert "70 left" in text_in(rows)


def test_a_bins_last_box_is_not_left_alone_on_a_row():
    rows = ammunition_rows(fighter("haboob"), A4.column)
    counts = [len(list(pips_in([row]))) for row in rows]
    assert 16 in counts and 1 not in counts


def test_a_weapons_row_says_what_its_arm_and_its_type_do():
    mech = fighter("haboob")
    strike(mech, "ra", "shoulder")
    text = text_in([*weapon_rows(mech, A4.width), *weapon_reminders(mech, A4.width)])
    assert "Railgun (damaged: −2)" in text and "Can take 24 dice off enemy missiles" in text
    assert "CAP One more critical for every 8 impacts" in text


def test_weapons_that_make_one_volley_share_a_letter():
    text = text_in(weapon_rows(fighter("dorcas"), A4.width))
    assert (text.count("MCP 4 [A]"), text.count("Light railgun [B]")) == (2, 3)
    assert "[" not in text_in(weapon_rows(fighter("sirocco"), A4.width))


def test_a_rear_weapon_makes_no_volley_with_a_forward_one():
    assert text_in(weapon_rows(fighter("harmattan"), A4.width)).count("[A]") == 2


def test_neither_long_names_nor_the_weapons_reminders_cost_a_second_page():
    guns = ["medium-laser"] * 6 + ["gatling", "harpoon", "emp", "rockets-15", "rockets-15"]
    kit = [
        part(item, ("la", "ra", "lt", "rt")[n % 4])
        for n, item in enumerate([*guns, "gatling-ammo", "harpoon-ammo"])
    ]
    pilot = {"name": "Marie-Antoinette de la Dune"}
    army = force(
        {"name": "Le Grand Porc-épic des sables", "tons": 100, "walk": 3, "equipment": kit, "pilot": pilot}
    )
    (page,) = mech_pages(printed_units(army)[0], A4)
    assert "Marie-Antoinette de la Dune, Pilotage 2 rookie" in text_in([page])
    assert "Harpoon (LA no." in text_in([page])


def test_a_shot_needs_nothing_but_the_two_sheets():
    text = text_in(sheet("ibex"))
    firer = [
        "medium −1, long −2, minimum or closer −1",
        "ran −1, failed its jump test −1",
        "light cover −1, heavy cover −2",
        "B Ballistic (black) 0 2 2 2 2 4 5 of structure W Missile (white) 0 0 1 1 2 2 3 of structure",
    ]
    target = [
        "and for a jump, add: −1",
        *("HD 12", "CT 2*, 7", "LT 8", "RT 6", "LA 10, 11", "RA 3, 4", "LL 9", "RL 5"),
        "its left 2* LT 3 LL 4 LA 5 LA 6 LL 7 LT 8 CT 9 RT 10 RA 11 RL 12 HD",
        "its right 2* RT 3 RL 4 RA 5 RA 6 RL 7 RT 8 CT 9 LT 10 LA 11 LL 12 HD",
        "Engine: heat +5 every turn, 3 destroy the mech",
        f"Turn {' '.join(map(str, range(1, 16)))} Move",
    ]
    assert [words for words in (*firer, *target) if words not in text] == []


def test_the_three_colours_differ_in_shape_grey_and_letter():
    ground, letter = zip(
        *(dice_mark(dice).marks for dice in fighter("varan").rules.catalog.dice.values()), strict=True
    )
    assert len({each.points for each in ground}) == len({each.fill for each in ground}) == 3
    assert [each.text for each in letter] == ["B", "W", "R"]


@pytest.mark.parametrize("tons", [35, 55, 75, 100])
def test_each_silhouette_holds_the_most_armour_of_its_class_in_rows_of_five(tons):
    structure = fighter({"kind": "mech", "tons": tons, "walk": 3}).profile.structure
    for rear in range(1, 6):  # Each way in which a torso's two sides can leave rows unfilled.
        armour = {at: 2 * points for at, points in structure.items()} | {"hd": 9}
        for at in ("ct", "lt", "rt"):
            armour |= {at: armour[at] - rear, f"{at}r": rear}
        marks, left_over = silhouette(fighter({"kind": "mech", "tons": tons, "walk": 3, "armour": armour}))
        rows = Counter((x // 18, round(y, 1)) for x, y, mark in placed(marks) if isinstance(mark, Pip))
        assert left_over == [] and max(rows.values()) == 5
        assert rows.total() == sum(armour.values()) + sum(structure.values()) + 2  # With the legend's.


def test_each_weight_class_has_its_own_body():
    machines = [fighter(design).profile.machine for design in ("fennec", "ibex", "varan", "haboob")]
    assert len({drawing_of(each).parts["lt"].outline for each in machines}) == 4


def test_a_mech_is_drawn_with_its_own_weapons_on_their_side_until_they_are_destroyed():
    def drawn(*equipment, destroyed=frozenset()):
        mech = fighter({"kind": "mech", "tons": 70, "walk": 3, "equipment": list(equipment)})
        unarmed = drawing_of(fighter({"kind": "mech", "tons": 70, "walk": 3}).profile.machine)
        return drawing_of(mech.profile.machine, destroyed).trim[len(unarmed.trim) :]

    left, right = drawn(part("cap", "la")), drawn(part("cap", "ra"))
    assert max(x for piece in left for x, _ in piece.outline) < WIDTH / 5
    assert min(x for piece in right for x, _ in piece.outline) > WIDTH * 4 / 5
    assert drawn(part("railgun", "la")) != left
    assert drawn() == drawn(part("cap", "la"), destroyed={"cap"}) == []


def test_a_mechs_sheet_has_its_speeds_its_tests_and_its_blows_as_damage_leaves_them():
    text = text_in(sheet("varan", criticals={"ct-gyro": 1, "ll-foot": 1, "la-hand": 1}))
    assert "3 MP heat +1 was 4 5 MP heat +2 was 6 4 MP heat +1 a hex 13 3" in text
    assert "must reach 5, or 7 for a jump" in text
    # 70 tons punch for 5 and kick for 10, less a fifth for each step and never more.
    assert (
        "Punches (1): impacts of each, with no dice B 5 5 4 3 2 1 Kick: impacts, to the sounder leg B 10 10 8 6 4 2"
        in text
    )


def test_a_mech_with_one_leg_has_no_run_and_no_kick():
    text = text_in(sheet("varan", structure={"ll": 15}))
    assert "1 MP heat +1 was 4 – was 6 – was 4" in text and "Kick:" not in text


def test_a_sheet_gives_the_steps_for_the_speeds_that_the_unit_can_reach():
    slow, fast = (text_in(sheet(design)) for design in ("haboob", "fennec"))
    assert "0 to 1 hex: +2 2 hexes: 0 3 to 4 hexes: −1 5 hexes or more: −2 Heat" in slow
    assert "5 to 6 hexes: −2 7 hexes or more: −3" in fast


def test_the_heat_scale_repeats_each_effect_under_the_levels_that_it_covers():
    text = text_in(heat_scale(fighter("varan").rules, A4.width))
    assert " ".join(["4+"] * 4 + ["6+"] * 4 + ["8+"] * 4 + ["10+"] * 4 + ["×"]) in text


def test_the_table_of_locations_has_a_row_for_each_arc():
    text = text_in(TABLES["one-location"][0](fighter("varan").rules, A4.column))
    assert "2* 3 4" in text and "Left LT LL LA LA LL LT CT RT RA RL HD" in text


def test_each_unit_has_a_counter_and_one_for_each_total_of_steps_that_it_can_give():
    text = text_in(counter_pages(force({"design": "haboob"}, {"design": "haboob"}, {"design": "ibex"}), A4))
    assert all(words in text for words in ("1 Haboob 1", "2 Haboob 2", "3 Ibex"))
    steps = Counter(re.findall(r"(\S+) to fire at it", text))
    assert steps == {"+2": 3, "+1": 1, "0": 3, "−1": 3, "−2": 3}  # Only the Ibex jumps.
    assert (text.count("Light cover 2 MP shots −1"), text.count("Heavy cover 3 MP shots −2")) == (18, 6)


def test_a_slip_has_no_row_for_a_wreck():
    assert [
        "Varan" in text_in(result_slip(damaged("varan", wrecked=wrecked), A4.width))
        for wrecked in (False, True)
    ] == [True, False]
