import random
from collections import Counter
from itertools import combinations

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muster.campaign.matching import cheapest_pairs
from muster.campaign.pairing import Contender, draw


def random_costs(dice, size):
    """Few values make ties, and clusters of odd size make blossoms within blossoms."""
    most, cluster = dice.choice([1, 3, 20, 10**12]), dice.choice([1, 3, 5])
    costs = [[0] * size for _ in range(size)]
    for a, b in combinations(range(size), 2):
        apart = dice.randint(0, 2 * most) * (a // cluster != b // cluster)
        costs[a][b] = costs[b][a] = dice.randint(0, most) + apart
    return costs


@pytest.mark.parametrize("seed", range(4))
def test_the_matching_costs_what_networkx_finds(seed):
    dice = random.Random(seed)
    for _ in range(40):
        size = 2 * dice.randint(0, 11)
        costs = random_costs(dice, size)
        graph = networkx.Graph()
        graph.add_weighted_edges_from((a, b, costs[a][b]) for a, b in combinations(range(size), 2))
        pairs = cheapest_pairs(costs)
        assert sorted(vertex for pair in pairs for vertex in pair) == list(range(size))
        assert sum(costs[a][b] for a, b in pairs) == sum(
            costs[a][b] for a, b in networkx.min_weight_matching(graph)
        )


def every_seating(armies):
    if not armies:
        yield []
    for other in armies[1:]:
        for rest in every_seating([each for each in armies[1:] if each != other]):
            yield [(armies[0], other), *rest]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["good", "evil", None]), min_size=2, max_size=7),
    st.randoms(use_true_random=True),
)
def test_no_other_draw_keeps_the_rules_better(sides, dice):
    """A season with a late joiner, where each round is held against every round that could have been drawn."""
    side = {f"a{number}": each for number, each in enumerate(sides)}
    wins, byes, met = Counter(), Counter(), Counter()
    for number in range(7):
        if number == 2:
            side["late"] = "evil"
        order = sorted(side, key=lambda key: -wins[key])

        def faults(tables, bye, order=order):
            return (
                sum(met[frozenset(pair)] for pair in tables),
                sum(side[a] is not None and side[a] == side[b] for a, b in tables),
                -order.index(bye) if bye else 0,
                sum((wins[a] - wins[b]) ** 2 for a, b in tables),
            )

        tables, bye = draw([Contender(key, side[key], wins[key], byes[key]) for key in order], met)
        due = (
            [key for key in order if byes[key] == min(byes[each] for each in order)]
            if len(order) % 2
            else [None]
        )
        assert bye in due and sorted(filter(None, [bye, *sum(tables, ())])) == sorted(order)
        others = (faults(each, out) for out in due for each in every_seating([k for k in order if k != out]))
        assert faults(tables, bye) == min(others)
        met.update(map(frozenset, tables))
        byes[bye] += 1
        wins.update([bye, *(dice.choice(pair) for pair in tables)])


def test_the_leaders_meet_on_the_first_table():
    field = [Contender(key, None, wins, 0) for key, wins in zip("abcde", (2, 2, 1, 1, 0), strict=True)]
    assert draw(field, Counter()) == ([("a", "b"), ("c", "d")], "e")
