"""A formation's officer, members and shape are changed without disbanding it."""

import pytest

from muster.lists.offers import find_edit
from muster.text.findings import MusterError
from tests.offers.editing import editing
from tests.support import errors, take, unit, warriors


def square(standing, men=16, *others, officer="theoden"):
    formation = {"kind": "square", "members": {"wall": standing}} | ({"officer": officer} if officer else {})
    lines = unit("theoden", officer=bool(officer)), warriors(men, "shield", id="wall"), *others
    return editing(*lines, formations=[formation])


def state(editor):
    choices = editor.document.choices
    return choices.unit("wall").count, choices.formations[0].members


def test_an_officer_is_named_later_and_the_one_he_relieves_stops_paying():
    editor = square(16, 16, unit("hama"), officer=None)
    assert take(editor, "formation-1-officer", officer="theoden").total == 60 * 1.25 + 50 + 16 * 7
    army = take(editor, "formation-1-officer", officer="hama")
    assert (army.total, army.legal) == (60 + 50 * 1.25 + 16 * 7, True)


def test_disbanding_ends_the_officers_surcharge_and_says_so():
    editor = square(16)
    assert "Théoden" in str(find_edit(editor.document, "formation-1-disband").aside)
    assert take(editor, "formation-1-disband").total == 60 + 16 * 7


def test_one_captain_of_a_line_is_promoted_alone():
    editor = square(16, 16, unit("captain-of-rohan", count=3), officer=None)
    army = take(editor, "formation-1-officer", officer="captain-of-rohan")
    assert army.legal and (army.formations[0].officer.count, len(army.units)) == (1, 4)


def test_a_shortened_line_leaves_its_formation_short_and_never_overdrawn():
    editor = square(16, 18)
    assert take(editor, "count", "wall", count=16).legal
    assert errors(take(editor, "count", "wall", count=15)) == ["formation-too-small"]
    assert take(editor, "count-formation-1", "wall", count=16).legal
    assert state(editor) == (16, {"wall": 16})


def test_counting_in_a_formation_leaves_the_models_outside_it_alone():
    editor = square(16, 20)
    take(editor, "count-formation-1", "wall", count=14)
    assert state(editor) == (18, {"wall": 14})


@pytest.mark.parametrize("standing", [14, 18])
def test_one_tap_brings_it_to_size_with_the_models_at_hand(standing):
    editor = square(standing, 18, warriors(30, "shield"))
    assert take(editor, "formation-1-complete").legal and state(editor) == (18, {"wall": 16})


def test_nothing_is_offered_to_complete_it_with_models_who_lack_shields():
    with pytest.raises(MusterError, match="no longer possible"):
        take(square(14, 14, warriors(8)), "formation-1-complete")


def test_a_larger_shape_keeps_its_men_and_calls_up_others():
    editor = square(16, 16, warriors(30, "shield", id="more"))
    assert take(editor, "formation-1-shape", shape="square-25").legal
    assert state(editor)[1] == {"wall": 16, "more": 9}


def test_members_are_set_line_by_line_and_it_is_never_emptied():
    editor = square(16, 16, warriors(4, "shield", id="more"))
    assert take(editor, "formation-1-members", members={"wall": 12, "more": 4}).legal
    with pytest.raises(MusterError, match="No model"):
        take(editor, "formation-1-members", members={"wall": 0, "more": 0})


def shapes_offered(*units):
    return [
        each.value
        for each in find_edit(editing(*units).document, "formation-new").form_fields()[0].alternatives
    ]


def test_a_new_formation_is_offered_only_in_the_shapes_that_the_free_models_can_take():
    shapes = shapes_offered(unit("hama"), warriors(21, "shield"))
    assert [shape for shape in shapes if shape.startswith("square")] == ["square-16", "square-25"]
    assert {shape.partition("-")[0] for shape in shapes} == {
        "square",
        "triangle",
        "rectangle",
    }  # No bow, no horse.


@pytest.mark.parametrize(
    "units", [[warriors(3)], [warriors(30, "bow")], [unit("rider-of-rohan", count=7)], [unit("hama")]]
)
def test_every_shape_that_is_offered_can_be_formed(units):
    shapes = shapes_offered(*units)
    assert shapes
    for shape in shapes:
        (formation,) = take(editing(*units), "formation-new", shape=shape).formations
        assert f"{formation.key}-{formation.legal_size}" == shape


def test_with_no_free_model_a_new_formation_says_so():
    editor = editing(warriors(10), formations=[{"kind": "triangle", "members": {"warrior-of-rohan": 10}}])
    with pytest.raises(MusterError, match="No model is free"):
        take(editor, "formation-new")
