"""The quick part of `python -m tests.balance`. Its battles are seeded, and too few to be a measurement."""

from itertools import islice

import pytest

from muster.games.sandstorm.rules.catalog import shipped_catalog
from muster.games.sandstorm.simulation.simulator import printed_odds
from tests.balance import spam, weapons
from tests.balance.forces import EQUAL, SETS, Arena, points
from tests.support import STARTERS, opened


def test_impacts_per_point_are_within_a_factor_of_two():
    assert weapons.spread(weapons.impacts_per_100_points(shipped_catalog())) <= 2


def test_no_lance_is_in_two_sets():
    sets = [[tuple(each.identity.id for each in lance) for lance in Arena(opponents=n).lances] for n in SETS]
    assert min(map(len, sets)) > 900 and len(set().union(*sets)) == sum(map(len, sets))


def test_a_mixed_force_has_both_kinds_and_the_points_of_its_lance():
    arena = Arena()
    kinds = {arena.stock["sappers"], arena.stock["tortoise"]}
    pairings = arena.pairings(*kinds)
    assert len(pairings) > 100
    for force, lance in pairings:
        assert set(force) == kinds and abs(points(force) - points(lance)) <= EQUAL * points(lance)


def test_the_first_game_is_within_sixty_to_forty_on_its_own_page():
    wardens, raiders = (opened(STARTERS[key]).assess() for key in ("wardens", "raiders"))
    assert wardens.legal and raiders.legal and wardens.limit == raiders.limit
    odds = printed_odds(wardens, raiders)
    assert odds.games == 200 and max(odds.wins) <= 0.6 * odds.games


def test_platoons_full_of_rockets_are_not_overpowered():
    arena = Arena()
    platoon = arena.simulated({"kind": "infantry", "type": "foot", "equipment": [{"item": "rockets-10"}] * 4})
    assert arena.against_lances(30, platoon) <= 0.7


@pytest.mark.parametrize(("weapon", "count"), [("gatling", 7), ("light-railgun", 10), ("small-laser", 11)])
def test_a_swarm_of_small_guns_is_not_overpowered(weapon, count):
    arena = Arena()
    swarm = spam.full_of(arena, 20, 4, 0, weapon)
    assert (
        spam.name_of(swarm).endswith(f"{count} × {weapon}")
        and arena.against_lances(25, arena.simulated(swarm)) <= 0.8
    )


def test_the_search_builds_legal_units():
    arena = Arena()
    units = list(islice(spam.mechs(arena), 10))
    assert len(units) == 10 and all(arena.force(unit).legal for unit in units)
