"""An army is shown as it stands on the table, and its subtotals add up."""

import pytest

from tests.support import STARTERS, army, force, king, opened, unit, warriors


def standing(assessed):
    return [(str(group.title), [(part.id, part.count) for part in group.units]) for group in assessed.groups]


def square(count, officer="hama", **others):
    return {"kind": "square", "officer": officer, "members": {"wall": count, **others}}


HAMA = unit("hama", officer=True)


def test_leaders_come_first_then_each_formation_with_its_officer_then_the_rest():
    lines = warriors(20, "shield", id="wall"), unit("eowyn"), HAMA, king()
    assert standing(army(*lines, formations=[square(16)])) == [
        ("Leaders", [("theoden", 1), ("eowyn", 1)]),
        ("Square of 16", [("hama", 1), ("wall", 16)]),
        ("Other troops", [("wall", 4)]),
    ]


@pytest.mark.parametrize(
    ("count", "hint"), [(14, "14 models of 16: add 2"), (16, ""), (17, "17 models instead of 16: take 1 out")]
)
def test_a_formation_says_what_it_lacks(count, hint):
    assessed = army(HAMA, warriors(count, "shield", id="wall"), formations=[square(count)])
    assert str(assessed.groups[0].hint) == hint


@pytest.mark.parametrize(
    "formations",
    [[], [square(15, hama=1)], [square(16), square(16)], [square(30)], [square(3, "nobody", ghost=2)]],
)
def test_every_model_stands_once_and_the_subtotals_add_up(formations):
    lines = king(), HAMA, warriors(21, "shield", id="wall"), unit("no-such-profile")
    assessed = army(*lines, formations=formations, rulings={"rounding": "up"})
    assert sum(part.count for group in assessed.groups for part in group.units) == 24
    assert sum(group.total for group in assessed.groups) == assessed.total


def test_a_force_is_grouped_by_kind_unless_it_has_only_one():
    assert [str(group.title) for group in opened(STARTERS["lance"]).assess().groups] == [""]
    mixed = force({"kind": "infantry"}, {"design": "khamsin"})
    assert [str(group.title) for group in mixed.groups] == ["Mechs", "Infantry"]
