"""A post's own sums and prices are checked against ours. Another edition explains a small gap, and no more."""

import pytest

from tests.importing.posts import read

ARMY = "Théoden\n20 Warriors of Rohan\n"  # 60 + 20 × 6 = 180 points, and 21 models.


def messages(text):
    """The doubts, and then the notes, on the last line."""
    line = read(text)[1].lines[-1]
    return [" ".join(map(str, each)) for each in (line.doubts, line.notes)]


@pytest.mark.parametrize("total", [235, 500, 112, 60])
def test_a_total_far_from_ours_is_a_doubt(total):
    assert f"{total} points there and 180 here" in messages(f"{ARMY}Total: {total} pts")[0]


@pytest.mark.parametrize("total", [234, 113])
def test_a_total_that_another_edition_could_give_is_only_noted(total):
    assert messages(f"{ARMY}Total: {total} pts") == ["", f"{total} there, 180 by our rules"]


def test_a_total_that_adds_up_the_posts_own_prices_is_no_doubt():
    assert messages("Théoden 100 pts\n20 Warriors of Rohan 160 pts\nTotal: 260 pts")[0] == ""


def test_an_unread_line_explains_a_gap():
    doubts, notes = messages(f"{ARMY}3 zzzzzz\nTotal: 500 pts, 24 models")
    assert doubts == "" and "500 there" in notes and "24 models there" in notes


def test_the_totals_of_warbands_add_up():
    warband = "{}\n10 Warriors of Rohan\nTotal: {} pts\n"
    assert not read(warband.format("Théoden", 120) + warband.format("Éomer", 135))[1].doubtful


def test_two_whole_lists_under_one_total_are_a_doubt():
    army = "60 Warriors of Rohan\n10 Riders of Rohan\nTotal: 490 pts\n"  # 360 + 130
    assert "490 points there and 980 here" in str(read(army * 2)[1].doubtful[0].doubts[0])


@pytest.mark.parametrize(("count", "is_doubted"), [(21, False), (20, False), (22, True), (19, True)])
def test_a_count_of_models_must_be_ours_with_or_without_the_heroes(count, is_doubted):
    assert bool(messages(f"{ARMY}Total: 180 pts, {count} models")[0]) == is_doubted


@pytest.mark.parametrize(("price", "is_doubted"), [(120, False), (160, False), (240, True), (50, True)])
def test_a_units_price_far_from_ours_is_a_doubt(price, is_doubted):
    assert bool(messages(f"Théoden\n20 Warriors of Rohan: {price} pts")[0]) == is_doubted


@pytest.mark.parametrize(
    ("title", "limit"), [("Rohan 1 250 pts", 1250), ("Rohan V1 500 pts", 500), ("Liste 2 500 pts", 500)]
)
def test_a_space_in_a_games_size_parts_thousands_but_not_a_version(title, limit):
    assert read(f"{title}\nThéoden\n6 cavaliers")[0].limit == limit
