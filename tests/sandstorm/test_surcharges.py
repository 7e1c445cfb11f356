"""Muster's own price lines, for designs that Battle Value makes too cheap."""

from fractions import Fraction as F

import pytest

from muster.catalog.price_list import priced_by, released_price_lists
from muster.games.sandstorm.game import GAME
from muster.games.sandstorm.rules.catalog import shipped_catalog
from muster.games.sandstorm.rules.value import excesses, value_lines
from tests.support import club_file, force, force_file, opened, part, write

GUNS = [part("gatling", "lt")] * 3 + [part("light-railgun", "rt")] * 2
GUNBOAT = {"kind": "mech", "tons": 20, "walk": 2, "equipment": GUNS}
PLODDER = {"kind": "mech", "tons": 20, "walk": 3, "equipment": []}
BATTERY = {"kind": "infantry", "type": "foot", "equipment": [part("mlp-2"), part("mlp-smart-2")]}
GUNSHIP = {
    "kind": "flyer",
    "type": "assault",
    "equipment": [*map(part, ("medium-laser", "mcp-4", "autocannon-2"))],
}
# Worked by hand: each design's value before its surcharge, and the surcharge.
CASES = [
    (GUNBOAT, F("59.5") * F("1.1") + (15 + 32 + 20) * F("0.77"), 2 * 25),
    (PLODDER, F("91.4"), (11 - 2 - 5) * F("91.4") / 20),
    (BATTERY, F("46.5") * F("1.45") + 45 * F("0.54") * F("1.2"), (45 - 25) * F(9, 4)),
    (
        GUNSHIP,
        F("183.5") * F("1.3") * F("2.65") + (46 + 39 + 37) * F("1.24") * F("0.9"),
        (46 + 39 - 54) * F(9, 4),
    ),
]


@pytest.mark.parametrize(("design", "value", "surcharge"), CASES)
def test_a_surcharge_is_a_line_of_musters_own(design, value, surcharge):
    result = force(design)
    (line,) = (each for each in value_lines(result.machines[0]) if "surcharge" in str(each.label))
    assert (line.amount, line.origin, result.total) == (surcharge, "house", round(value + surcharge))
    assert result.units[0].receipt[0].origin == "house"


def test_no_stock_design_pays_one():
    machines = force(*({"design": key} for key in shipped_catalog().designs)).machines
    assert [machine.id for machine in machines if excesses(machine)] == []


def test_they_are_explained_in_both_languages(muster):
    buggy = {"kind": "vehicle", "type": "light", "equipment": [part("medium-laser")] * 3}
    path = force_file(GUNBOAT, PLODDER, BATTERY, GUNSHIP, buggy)
    english, french = (muster("check", path, "--explain", "--lang", each).out for each in ("en", "fr"))
    for words in (
        "past the first 3, 2 × 25: 50",
        "4 MP × 5% of 91.4: 18.28",
        "20 × 2.25: 45",
        "46 × 2.25: 103.5",
    ):
        assert words in english
    assert french.count("Supplément de Muster") == 5


@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_a_campaign_that_holds_older_prices_pays_none(release):
    catalog = priced_by(shipped_catalog(), released_price_lists("sandstorm")[release], str)
    choices = opened(force_file(GUNBOAT, PLODDER, BATTERY)).choices
    held = GAME.assess(choices, GAME.context(catalog=catalog))
    assert [excesses(machine) for machine in held.machines] == [{}] * 3 and held.units[1].each == 91


def test_a_list_saved_before_them_is_told_of_the_one_that_it_pays():
    path = force_file(PLODDER)
    priced = '[last_priced]\ntotal = "91"\ncatalog = "2.0"'
    (notice,) = (
        w for w in opened(write(path, path.read_text() + priced)).assess().warnings if "moved" in w.code
    )
    assert "lacks for its tonnage 0 → 0.05" in str(notice) and "Gatling" not in str(notice)


def test_a_club_can_waive_one():
    club_file("[figures.slow-mech-surcharge]\nvalue = 0", "sandstorm")
    assert force(PLODDER, club="club.toml").total == 91
