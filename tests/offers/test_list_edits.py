"""The offers that edit a list, with no front end."""

from fractions import Fraction as F
from pathlib import Path

import pytest

from muster.lists import starting as lists
from muster.lists.editor import ListEditor
from muster.lists.offers import find_edit, offers_in, offers_of
from muster.paper import printing
from muster.text.findings import MusterError
from tests.offers.editing import addable, editing, on_line
from tests.support import STARTERS, force_file, king, list_file, opened, take, unit, warriors


def test_an_offer_has_its_true_cost_in_this_army():
    editor = editing(unit("theoden"), warriors(24))
    # His own 60 points rise by a third, and 24 warriors of 6 points fall by a quarter.
    assert on_line(editor.document, "theoden")["king"].cost == 20 - 36
    take(editor, "king", "theoden")
    shield = on_line(editor.document, "warrior-of-rohan")["option-shield"]
    assert (shield.cost, shield.held) == (24 * F(3, 4), False)


@pytest.mark.parametrize("starter", ["rohan", "lance"])
def test_every_priced_offer_moves_the_total_by_its_cost_and_can_be_undone(starter):
    editor = ListEditor(opened(STARTERS[starter]))
    document = editor.document
    start, total = document.choices, document.assess().total
    offers = [*list(addable(document).values())[:10], *offers_in(offers_of(document).list_offers())]
    offers += on_line(document, start.units[0].key).values()
    priced = [offer for offer in offers if offer.cost is not None]
    assert len(priced) > 20
    for offer in priced:
        assert str(offer.label) and editor.apply(offer.result()).total == total + offer.cost
        assert editor.undo() and editor.document.choices == start
    assert not editor.undo() and editor.redo()


@pytest.mark.parametrize("starter", STARTERS)
def test_no_two_offers_of_a_line_or_of_the_list_share_a_key(starter):
    document = opened(STARTERS[starter])
    game = offers_of(document)
    lines = [game.line_offers(line.key) for line in document.choices.units]
    for entries in (game.list_offers(), *lines):
        keys = [offer.key for offer in offers_in(entries)]
        assert keys and len(keys) == len(set(keys))


@pytest.mark.parametrize(("given", "bearers"), [({}, 1), ({"bearers": 3}, 3)])
def test_a_banner_goes_to_its_bearers_alone(given, bearers):
    editor = editing(warriors(10, "shield"))
    take(editor, "option-banner", "warrior-of-rohan", **given)
    assert [(each.count, each.options) for each in editor.document.choices.units] == [
        (10 - bearers, ("shield",)),
        (bearers, ("shield", "banner")),
    ]


def test_a_formation_promotes_its_leader_and_lets_go_of_a_removed_line():
    editor = editing(unit("theoden"), warriors(16, "shield"))
    take(editor, "formation-new", shape="square-16")
    assert editor.document.choices.unit("theoden").officer
    assert editor.document.choices.formations[0].members == {"warrior-of-rohan": 16}
    take(editor, "remove", "theoden")
    assert editor.document.choices.formations[0].officer is None


def test_a_changed_formation_starts_from_its_own_members():
    square = {"kind": "square", "officer": "theoden", "members": {"warrior-of-rohan": 16}}
    editor = editing(king(officer=True), warriors(16, "shield"), formations=[square])
    take(editor, "formation-1-shape", shape="staggered-16")
    (formation,) = editor.document.choices.formations
    assert formation.stored() == square | {"kind": "staggered"}


def test_a_stock_design_keeps_only_what_differs():
    editor = ListEditor(lists.new_list("sandstorm", "Lance", None))
    take(editor, "add-fennec")
    take(editor, "pilot", "fennec", piloting=3)
    assert editor.document.choices.units[0].stored() == {
        "id": "fennec",
        "design": "fennec",
        "pilot": {"piloting": 3},
    }


def test_armour_on_one_facing_leaves_the_others_even_where_they_are_illegal():
    editor = ListEditor(opened(force_file({"design": "fennec", "armour": {"hd": 99, "lt": 50, "ltr": 50}})))
    before = editor.document.assess().machines[0].armour
    assert take(editor, "armour", "fennec", la=2).machines[0].armour == before | {"la": 2}


def test_ammunition_is_offered_until_the_weapon_has_some():
    editor = ListEditor(lists.new_list("sandstorm", "Lance", None))
    line = take(editor, "add-mech").units[0].id
    take(editor, "mount-gatling", line, at="ct-rear", load="")
    (mech,) = take(editor, "load-gatling", line, load="2", stowed="lt").machines
    assert [(part.item, part.at, part.rear) for part in mech.parts] == [
        ("gatling", "ct", True),
        *[("gatling-ammo", "lt", False)] * 2,
    ]
    with pytest.raises(MusterError, match="no longer possible"):
        find_edit(editor.document, "load-gatling", line)


@pytest.mark.parametrize(
    ("starter", "key", "line", "values", "said"),
    [
        ("rohan", "add-nobody", None, {}, "no longer possible"),
        ("rohan", "add-theoden", None, {}, "in the army"),
        ("rohan", "add-warrior-of-rohan", None, {"count": 0}, "from 1 to"),
        ("rohan", "split", "theoden", {}, "no longer possible"),
        ("rohan", "option-one-ring", "theoden", {}, "no longer possible"),
        ("rohan", "king", "nobody", {}, "no line"),
        ("rohan", "formation-new", None, {"members": {"nobody": 9}}, "does not apply"),
        ("rohan", "formation-9-disband", None, {}, "no longer possible"),
        ("rohan", "move", "theoden", {"position": 99}, "99"),
        ("rohan", "take-kings-99", None, {}, "no longer possible"),
        ("lance", "mount-medium-laser", "fennec", {"at": "tail"}, "Location: .*tail"),
        ("lance", "mount-medium-laser", "fennec", {"at": "la-rear"}, "Location: .*la-rear"),
        ("lance", "unmount-99", "fennec", {}, "no longer possible"),
        ("lance", "jets", "fennec", {"jump": 99}, "from 0 to"),
    ],
)
def test_what_is_not_offered_is_refused_and_changes_nothing(starter, key, line, values, said):
    editor = ListEditor(opened(STARTERS[starter]), saved=True)
    with pytest.raises(MusterError, match=said):
        take(editor, key, line, **values)
    assert not editor.unsaved and not editor.undo()


def test_a_weapon_comes_with_a_ton_of_ammunition_which_goes_with_the_last_of_its_kind():
    editor = ListEditor(lists.new_list("sandstorm", "Lance", None))
    line = take(editor, "add-mech").units[0].id
    steps = [("mount-gatling", {"at": "la"}), ("mount-gatling", {}), ("unmount-0", {}), ("unmount-1", {})]
    carried = [[part.item for part in take(editor, key, line, **at).machines[0].parts] for key, at in steps]
    gun, ammo = "gatling", "gatling-ammo"
    assert carried == [[gun, ammo], [gun, ammo, gun], [ammo, gun], []]


def test_troops_are_added_with_their_number_and_gear_at_the_price_shown():
    editor = editing(king())
    offer = find_edit(editor.document, "add-warrior-of-rohan--shield")
    army = take(editor, offer.key, count=12)
    assert (offer.aside, army.units[1].description) == ("5.25", "12 × Warrior of Rohan (Shield)")


def test_a_character_who_is_there_under_another_profile_is_named():
    document = editing(unit("gandalf-the-grey")).document
    refusals = [str(find_edit(document, f"add-gandalf-the-{each}").refused) for each in ("grey", "white")]
    assert refusals == ["in the army", "Gandalf the Grey is in the army"]


def test_a_list_is_edited_and_printed_to_bytes_without_a_file():
    editor = ListEditor(lists.new_list("middle-earth", "Éored", F(100)))
    take(editor, "add-warrior-of-rohan", count=10)
    take(editor, "list-limit", limit=60)
    army = editor.document.assess()
    assert (army.name, army.total, army.limit) == ("Éored", 60, 60)
    assert printing.list_job("", editor.document, printing.paper_for()).pdf().startswith(b"%PDF")
    assert list(Path().iterdir()) == []


def test_a_change_with_an_unknown_key_or_type_fails():
    line = opened(list_file(king())).choices.units[0]
    for change in ({"offcer": True}, {"count": "abc"}, {"options": ["shield"]}):
        with pytest.raises(TypeError):
            line.changed(**change)


def test_rulings_read_as_what_they_say():
    usual = opened(list_file(king())).assess().agreed.rulings
    other = opened(list_file(king(), rulings={"dark_lord_pays": False})).assess().agreed.rulings
    assert (usual.dark_lord_pays, other.dark_lord_pays, other.discount_on) == (True, False, "equipped")
