"""The boxes, tracks and tables that players tick and read. Each expected figure comes from a profile."""

import re

import pytest

from muster.games.middle_earth.rules.duels import duellists
from muster.games.middle_earth.sheets.cards import army_cards
from muster.games.middle_earth.sheets.deployment import deployment
from muster.games.middle_earth.sheets.match_up import match_up
from muster.games.middle_earth.sheets.record_sheet import record_sheet, result_slip
from muster.games.middle_earth.sheets.reference import army_reference
from muster.paper.style import Paper
from tests.paper.geometry import pips_in, text_in
from tests.support import army, club_file, unit, warriors

A4 = Paper()


def sheet(*units):
    return deployment(army(*units), A4)


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize(
    ("profile", "boxes"),
    [
        ("dwarf-ballista", 3 + 2),  # Its wounds, and its crew.
        ("isengard-assault-ballista", 4 + 3),
        ("mordor-siege-bow", 3 + (1 + 1 + 1 + 1) + 2),  # With a veteran, who is a hero.
        ("great-beast-of-gorgoroth", 5 + 4 + (2 + 2 + 1 + 1) + 9),  # With howdah, commander and archers.
        ("rider-of-rohan", 1 + 1),  # With his horse.
    ],
)
def test_every_member_of_a_crew_has_his_boxes(profile, boxes, count):
    assert len(pips_in(sheet(unit(profile, count=count)))) == count * boxes


def test_a_crew_has_its_boxes_on_its_card_and_a_plain_riders_box_does_for_his_horse():
    cards = army_cards(army(unit("dwarf-ballista", count=2), unit("rider-of-rohan", count=4)), A4)
    assert [len(pips_in(card.body)) for card in cards][:2] == [2 * (3 + 2), 4]


def test_heroes_in_a_crew_have_a_numbered_line_each():
    text = text_in(sheet(unit("kings-champion")))
    assert "2 × Herald" in text and " 1. " in text and " 2. " in text


def test_a_crews_row_counts_the_whole_line():
    assert "› 6 × " in text_in(sheet(unit("isengard-assault-ballista", count=2)))


def test_each_store_has_its_own_shape():
    shapes = [pip.shape for pip in pips_in(sheet(unit("captain-of-rohan")))]
    assert shapes == ["square"] * 2 + ["circle"] * (2 + 1) + ["diamond"]  # Wounds; Might and Will; Fate.


def test_a_starred_store_is_starred_on_its_boxes():
    assert "* 6" in text_in(sheet(unit("gandalf-the-grey")))


def test_heroes_come_first():
    text = text_in(sheet(warriors(3), unit("hama")))
    assert text.index("Háma") < text.index("Warrior")


def test_a_line_that_is_shared_has_its_boxes_where_its_models_stand():
    square = {"kind": "square", "officer": "theoden", "members": {"wall": 16}}
    host = army(
        unit("theoden", id="theoden", officer=True), warriors(20, "shield", id="wall"), formations=[square]
    )
    strips = deployment(host, A4)
    assert re.search("Square of 16.*Théoden.*16 × Warrior.*Other troops.*4 × Warrior", text_in(strips))
    assert [len(boxes) for strip in strips if (boxes := pips_in([strip]))][1:] == [16, 4]


def test_a_mount_lends_its_rider_a_better_strength_but_a_warg_does_not():
    riders = army(unit("rohan-royal-guard", "mearas"), unit("warg-rider"))
    assert [each.strength for each in duellists(riders)] == [4, 3]


def test_the_track_of_losses_counts_wargs_and_marks_the_half():
    (sheet,) = record_sheet(army(unit("warg-rider", count=2), unit("rider-of-rohan", count=3)), A4)
    text = text_in(sheet.strips)
    assert " 1 2 3 4 broken 5 6 7 Turn" in text


def test_a_slip_has_a_box_for_each_model_and_three_for_banners():
    assert len(pips_in(result_slip(army(warriors(7), unit("hama")), A4.width))) == 7 + 1 + 3


def test_a_match_up_gives_my_roll_to_wound_and_then_his():
    # Strength 3 against Defence 7, and Strength 7 against Defence 5.
    assert " 6 · 3+" in text_in(match_up(army(warriors(1, "shield")), army(unit("mordor-troll")), A4))


def test_the_wound_chart_reaches_the_highest_defence_of_any_row():
    club_file("[mounts.horse.stats]\ndefence = 12")
    usual, tough = (army(unit("rider-of-rohan"), **keys) for keys in ({}, {"club": "club.toml"}))
    turns = [army_reference(each, None, A4)[0].columns for each in (usual, tough)]
    assert ["Defence 12 – " in text_in(turn) for turn in turns] == [False, True]
