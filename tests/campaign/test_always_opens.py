"""Campaigns that release 1.0 wrote and then could not open. The files are frozen, as it left them."""

import shutil
from fractions import Fraction

import pytest

from tests.support import DATA, club_file, list_file, unit

BATTLE = ["campaign", "battle", "c.toml", "--winner", "a", "--loser", "b", "--name"]


def shown(muster):
    return muster.ok("campaign", "show", "c.toml", "--json").json


def stranded(name):
    shutil.copy(DATA / "unreadable-1.0" / f"{name}.toml", "c.toml")


@pytest.mark.parametrize(
    ("name", "battles"),
    [
        ("rates", ["Ford"]),
        ("limit", []),
        ("twins", ["Oasis", "Oasis (2)"]),
        ("long-name", ["\u0915\u093c" * 150]),
    ],
)
def test_it_opens_goes_on_and_can_be_undone(muster, name, battles):
    stranded(name)
    assert [each["name"] for each in shown(muster)["battles"]] == battles
    muster.ok(*BATTLE, "Next")
    muster.ok("campaign", "print", "c.toml")
    for _ in range(2):
        muster.ok("campaign", "undo", "c.toml")
    assert [each["name"] for each in shown(muster)["battles"]] == battles[:-1]


def test_its_long_numbers_stay_exact(muster):
    stranded("limit")
    limits = {army["id"]: Fraction(army["limit"]) for army in shown(muster)["armies"]}
    assert limits["c"] == Fraction("583.333333333333333")


def test_a_name_is_judged_as_it_will_be_read(muster):
    stranded("limit")
    muster.ok(*BATTLE, "Oasis")
    result = muster(*BATTLE, "Oa\ufeffsis")
    assert result.code == 2 and "already entered" in result.err


def test_a_model_may_cost_more_than_any_number_that_can_be_typed(muster):
    club_file("[profiles.theoden]\npoints = 900000")
    muster.ok("campaign", "start", "c.toml", list_file(unit("theoden", king=True), club="club.toml"))
    assert shown(muster)["armies"][0]["strength"] == "1200000"  # A king pays a third more.
