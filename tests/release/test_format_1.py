"""Files as the first release saved them. They are frozen: never edit them to make a test pass."""

import shutil

import pytest

from tests.support import DATA, opened

FROZEN = DATA / "format-1"


def test_a_middle_earth_list_and_its_club():
    army = opened(FROZEN / "earth-list.toml").assess()
    # Théoden 70 × 5/3, 24 warriors at 5.25, 4 militia at 3.75, and one hero's fee.
    assert (str(army.total), army.legal, army.warnings) == ("803/3", True, [])
    assert (army.limit, army.club, army.formations[0].size) == (600, "Club", 25)


def test_a_sandstorm_list_and_its_club():
    force = opened(FROZEN / "storm-list.toml").assess()
    assert (force.units[0].each, force.legal, force.catalog.weapons["railgun"].dice) == (475, True, 9)
    assert [machine.kind for machine in force.machines] == ["mech", "mech", "infantry"]


@pytest.mark.parametrize("name", ["earth", "storm"])
def test_a_campaign_opens_prints_and_goes_on(muster, name):
    shutil.copy(FROZEN / f"{name}-campaign.toml", "c.toml")
    army = muster.ok("campaign", "show", "c.toml", "--json").json["armies"][0]
    first = army["units"][0]
    if name == "earth":  # Survivors worth 70 + 14 × 7 + 4 × 5, doubled; then 1,458 with ten ents.
        assert (army["experience"], army["limit"], first["advances"]) == ("917/5", "10917/5", ["courage"])
    else:
        assert (first["armour"], first["criticals"], first["spent"], first["kills"]) == (
            {"ct": 3},
            {"gatling-2": 1},
            {},
            1,
        )
    muster.ok("campaign", "print", "c.toml", "--army", army["id"], "--report")
    muster.ok("campaign", "undo", "c.toml")
