"""What Sandstorm's sheets put under the players' eyes and thumbs."""

import html
import re

import pytest

from tests.play.seat import Seat
from tests.support import JACKAL, force_file


@pytest.fixture
def seat():
    """Two mechs against their twins."""
    seat = Seat(force_file(JACKAL | {"id": "a", "name": "Ash"}, JACKAL | {"id": "b", "name": "Bay"}))
    seat.post("/foe", foe="list.toml")
    return seat


def leads_to(page, link):
    address = re.search(rf'<a id="{link}"[^>]*href="[^?]*\?([^"]*)"', page.html)[1]
    return set(html.unescape(address).split("&"))


def test_a_mirror_game_has_both_sides_in_its_initiative(seat):
    listed = re.findall(r'tab=move">(.*?) <small>', seat.look(pane="turn").html)
    assert listed == ["Ash", "Bay", "Ash (opponent)", "Bay (opponent)"]


def test_the_other_side_opens_on_its_next_unit_to_move_or_on_the_target(seat):
    assert "✓" not in seat.look(pane="foe", tab="move").text
    assert "Ash ✓ Bay Ash" in seat.do("move", unit="foe/a", move="walk", hexes=1).text
    assert leads_to(seat.look(tab="move"), "to-foe") == {"pane=foe", "tab=move", "unit=b"}
    page = seat.look(pane="foe", tab="fire", target="own/b")
    assert leads_to(page, "to-own") == {"pane=own", "tab=fire", "unit=b"} and "✓" not in page.text


def test_a_wreck_is_told_first_and_then_leaves_the_strip(seat):
    page = seat.do("hit", unit="foe/b", colour="ballistic", impacts=40, at="ct")
    assert "Bay (opponent) takes damage Opponent: Bay is destroyed" in page.text
    assert leads_to(page, "latest") == {"pane=foe", "tab=fire", "unit=b"}  # It may still fire.
    assert "destroyed" not in seat.do("next-turn").text + seat.look(pane="foe").text


@pytest.mark.parametrize("unit", ["own/b", "foe/b"])
def test_a_kill_is_told_once_and_stays_in_the_history(seat, unit):
    page = seat.do("hit", unit=unit, colour="ballistic", impacts=40, at="ct")
    assert page.text.count("is destroyed") == 1
    assert seat.look(pane="turn").text.count("is destroyed") == 1


def test_the_end_of_a_turn_tells_only_the_heat_that_matters(seat):
    seat.mark("foe/a/heat", 3)
    seat.do("next-turn")
    first, told = (each.lines for each in seat.game.done)
    assert first == ["Opponent: Ash, Heat: 0 → 3"]
    assert len(told) == 2 and told[1].startswith("Ash (opponent): heat 3")


def test_the_first_blow_of_a_turn_warns_that_it_ends_all_fire(seat):
    warning = "After the first blow, no unit may fire in this turn."
    assert warning in seat.look(tab="fire").text
    assert warning not in seat.look(tab="fire", hexes=2).text  # No blow reaches so far.
    seat.do("punch", unit="own/a", target="foe/a")
    assert warning not in seat.look(pane="foe", tab="fire").text
    seat.do("next-turn")
    assert warning in seat.look(pane="foe", unit="b", tab="fire").text


def test_once_the_melee_has_begun_the_blows_take_the_place_of_the_weapons(seat):
    seat.do("punch", unit="own/a", target="foe/a")
    page = seat.look(unit="b", tab="fire")
    assert "Weapons: melee has begun" in page.text and 'id="kick"' in page.html
    assert 'class="guns"' not in page.html


def test_a_roll_says_whose_it_is(seat):
    seat.mark("own-dice", 1)
    assert (
        "Bay (opponent) Location: 2d6" in seat.post(do="hit", unit="foe/b", colour="energy", impacts=5).text
    )


def test_the_home_page_says_who_won_without_being_unfolded(seat):
    seat.finish("lost")
    assert re.search(r"won</small></summary>", seat.client.get("/").html)
