import re

import pytest

from muster.games.middle_earth.play.sheet import ArmySheet
from muster.games.middle_earth.rules.catalog import shipped_catalog
from muster.play.sheets import Marks
from tests.play.seat import Seat
from tests.support import STARTERS, army, king, list_file, unit, warriors, write


def test_half_counts_wargs_but_not_horses():
    seat = Seat(list_file(unit("warg-rider", count=2, id="w"), unit("rider-of-rohan", count=3, id="r")))
    seat.mark("own/r/mount/lost", 3)
    seat.mark("own/w/mount/lost", 2)
    assert "3 of 7 lost · 50% at 4" in seat.mark("own/r/first/lost", 1).text
    assert seat.alerts == []
    assert "The army is down to 50%" in seat.mark("own/r/first/lost", 2).text
    assert seat.facts() == {"lost:r": 2}


def test_a_hero_is_lost_to_his_wounds_or_to_flight_but_not_with_his_horse():
    seat = Seat(list_file(unit("captain-of-rohan", "horse", count=3, id="c"), warriors(9)))
    seat.mark("own/c/first/1/wounds", 1)
    seat.mark("own/c/mount/1/wounds", 0)
    assert seat.facts() == {}
    seat.mark("own/c/first/2/wounds", 0)
    seat.post(box="own/c/first/3/removed", was=0, square="1")
    assert seat.facts() == {"lost:c": 2}


@pytest.fixture
def square():
    formation = {"kind": "square", "officer": "t", "members": {"men": 16}}
    return Seat(
        list_file(king(id="t", officer=True), warriors(40, "shield", id="men"), formations=[formation])
    )


def test_a_formation_holds_for_the_turn_of_its_loss_unless_it_is_refilled(square):
    square.mark("own/men/first/lost", 5)
    assert square.alerts == []
    square.mark("own/men/first/lost-in-1", 2)
    assert square.alerts == ["Square of 16 breaks at the end of the turn"]
    square.do("next-turn")
    assert square.alerts == ["Square of 16 is broken"]
    square.mark("own/formation-1/refilled", 2)
    assert (square.alerts, square.facts()) == ([], {"lost:men": 7})
    square.mark("own/t/first/1/wounds", 0)
    assert square.alerts == ["Square of 16 has lost its officer"]


def test_only_half_lost_in_one_turn_breaks_it_at_once(square):
    square.mark("own/men/first/lost-in-1", 7)
    assert square.alerts == ["Square of 16 breaks at the end of the turn"]
    square.mark("own/men/first/lost-in-1", 8)
    assert square.alerts == ["Square of 16 breaks at once"]
    square.post("/history", step="undo")
    square.do("next-turn")
    square.mark("own/men/first/lost-in-1", 8)
    assert square.alerts == ["Square of 16 is broken"]


def test_sauron_takes_the_nazgul_with_him_but_leaves_the_witch_king_to_the_players():
    seat = Seat(write("mordor.toml", STARTERS["mordor"].read_bytes()))
    seat.mark("own/sauron/first/1/will", 0)
    seat.do("next-turn")
    assert seat["own/sauron/first/1/will"] == 3
    seat.mark("own/sauron/first/1/wounds", 0)
    assert seat.alerts[:2] == ["The army counts as down to 50%", "Sauron is destroyed"]
    assert "Remove 2 Nazgûl" in seat.look(pane="turn").text
    seat.do("doom", side="own")
    assert seat.facts() == {"lost:sauron": 1, "lost:ringwraiths": 2}


def test_one_bearer_ends_his_ring_and_the_power_of_the_three():
    bearers = unit("elrond", "vilya", id="e"), unit("galadriel", "nenya"), unit("gandalf-the-grey", "narya")
    seat = Seat(list_file(*bearers, warriors(9)))
    seat.mark("own/e/first/1/removed", 1)
    assert seat.alerts == ["Vilya has no more effect: Elrond is lost", "Power of the Three ends"]


def test_the_arkenstone_is_dropped_then_passed_on_or_lost():
    seat = Seat(list_file(king("dain", "arkenstone", id="d"), unit("dwarf-warrior", count=9)))
    seat.post("/foe", foe="list.toml")
    duel = dict(pane="duel", own="1", foe="1")
    assert "50% to win" in seat.look(**duel).text
    seat.mark("own/d/first/1/wounds", 0)
    assert seat.alerts == ["The Arkenstone’s king has fallen"]
    seat.mark("own/stone-held", 1)
    assert seat.alerts == ["The Arkenstone has a new lord"]
    seat.mark("own/stone-lost", 1)
    assert seat.alerts == ["The army counts as down to 50%", "The Arkenstone is lost: Fight −1"]
    # One point of Fight behind, he must roll 2 more: 10 throws in 36.
    assert "28% to win" in seat.look(**duel).text
    assert "50% to win" in seat.look(**duel, **{"own-fight": "1"}).text


def test_a_dwarf_ring_weighs_on_even_turns():
    seat = Seat(list_file(unit("gimli", "dwarf-ring")))
    assert seat.alerts == []
    seat.do("next-turn")
    assert seat.alerts == ["Courage test this turn: Gimli son of Glóin"]


def test_a_duel_gives_each_sides_roll_to_wound():
    seat = Seat(list_file(warriors(1, "shield")))
    assert "No opponent is loaded" in seat.look(pane="duel").text
    seat.post("/foe", foe=list_file(unit("mordor-troll"), file="troll.toml").name)
    # Strength 3 against Defence 7, and Strength 7 against Defence 5.
    assert "6 to wound 3+ for him to wound" in seat.look(pane="duel", own="0", foe="0").text
    assert "Tap a model" in seat.look(pane="duel", own="7", foe="x").text


def test_a_pair_is_lost_with_its_last_member():
    seat = Seat(list_file(unit("murin-and-drar", id="pair"), warriors(9)))
    first, second = (key for key in seat.game.rules.boxes if key.endswith("/wounds"))
    seat.mark(first, 0)
    assert seat.facts() == {}
    seat.mark(second, 0)
    assert seat.facts() == {"lost:pair": 1}


def test_every_profile_has_boxes_for_all_its_bodies():
    sheet = ArmySheet(army(*(unit(key, count=2) for key in shipped_catalog().profiles)), "own")
    boxes = list(sheet.boxes())
    marks = Marks({box.key: 0 if box.counts_down else box.most for box in boxes})
    assert len(marks.written) == len(boxes)
    assert sheet.bodies_lost(marks) == sheet.army.counts.bodies
    assert {line.lost(marks) for line in sheet.lines} == {2}


def test_spells_open_on_the_sheet():
    page = Seat(list_file(unit("gandalf-the-grey"))).page
    assert "<strong>Sorcerous Blast</strong>" in page.html


def test_a_duel_gives_the_shots_of_both_models():
    seat = Seat(list_file(warriors(1, "bow")))
    seat.post("/foe", foe=list_file(unit("uruk-hai-warrior", "shield"), file="foe.toml").name)
    page = seat.look(pane="duel", own="0", foe="0")  # Strength 3 against Defence 6.
    assert "hits on 4+, wounds on 6" in page.text and "Opponent:" not in page.text


def test_the_log_tells_apart_two_lines_of_one_profile():
    captains = [
        unit("captain-of-rohan", *gear, id=key) for key, gear in (("a", []), ("b", []), ("c", ["bow"]))
    ]
    seat = Seat(list_file(*captains))
    for key in "abc":
        seat.mark(f"own/{key}/first/1/might", 0)
    assert len({step.lines[0] for step in seat.game.done}) == 3


def test_a_tap_redraws_only_its_own_line():
    seat = Seat(list_file(unit("eomer", id="eomer"), warriors(10, id="men")))
    shown = " ".join(re.findall(r'data-drawn="(\w+)"', seat.page.html))
    page = seat.post(set="own/men/first/lost=1", headers={"Muster-Shown": shown})
    assert re.findall(r'id="line:own:(\w+)" data-(\w+)', page.html) == [("eomer", "kept"), ("men", "drawn")]
