"""The forces that balance is measured on, and a quick way to fight many of them."""

from itertools import combinations_with_replacement
from random import Random

from muster.games.sandstorm.combat.dice import SeededDice
from muster.games.sandstorm.game import GAME
from muster.games.sandstorm.simulation.battle import SimulatedBattle
from muster.games.sandstorm.simulation.planner import USUAL_CAUTION
from muster.games.sandstorm.simulation.simulator import MOST_UNITS
from muster.games.sandstorm.simulation.units import simulated_units

EQUAL = 0.02  # Two totals this close count as equal points.
DEAL = 1202  # The seed that deals the lances into sets.
TUNING, SEEN_ONCE, HELD_OUT = SETS = range(3)  # A few figures were adjusted after a reading of the second.


def points(units):
    return sum(each.points for each in units)


def machine(simulated):
    return simulated.fighter_at_start.profile.machine


def weight_classes(lance):
    return len({machine(each).weight_class.up_to for each in lance})


def lances(mechs, chosen):
    """One set of lances: three or four stock mechs, of two weight classes or more.

    Those of different mechs and three classes or more are for tuning. The others are shuffled, and dealt in
    turn to each of `SETS`.
    """
    varied, others = [], []
    for size in (3, 4):
        for lance in combinations_with_replacement(sorted(mechs, key=lambda each: each.identity.id), size):
            classes = weight_classes(lance)
            if classes >= 2:
                (varied if classes >= 3 and len(set(lance)) == size else others).append(lance)
    Random(DEAL).shuffle(others)
    return others[chosen :: len(SETS)] + (varied if chosen == TUNING else [])


class Arena:
    def __init__(self, context=None, *, opponents=TUNING, seed=1):
        self.context = context or GAME.context()
        self.catalog, self.random, self.dice = self.context.catalog, Random(seed), SeededDice(seed)
        self.stock = {key: self.simulated({"id": key, "design": key}) for key in self.catalog.designs}
        self.lances = lances([each for each in self.stock.values() if not machine(each).chassis], opponents)
        self._totals = [points(lance) for lance in self.lances]

    def force(self, unit):
        choices = GAME.list_model.model_validate(
            {"format": 1, "game": GAME.id, "units": [{"id": "unit", **unit}]}
        )
        return GAME.assess(choices, self.context)

    def simulated(self, unit):
        return simulated_units(self.force(unit))[0]

    def pairings(self, *kinds):
        """Each lance that a force of these units matches, with that force. The kinds share its points
        as evenly as whole numbers allow, and each is there at least once."""
        found, kinds = [], sorted(kinds, key=lambda each: -each.points)
        for lance, total in zip(self.lances, self._totals, strict=True):
            force, left = [], total
            for number, kind in enumerate(kinds):
                count = max(1, round(left / (len(kinds) - number) / kind.points))
                force, left = force + [kind] * count, left - count * kind.points
            if len(force) <= MOST_UNITS and abs(left) <= EQUAL * total:
                found.append((force, lance))
        return found

    def wins(self, pairings, games, caution=USUAL_CAUTION):
        """The first side's wins in so many games, each of a pairing drawn afresh. A draw counts half.

        `caution` gives the second side other tactics.
        """
        drawn = self.random.choices(pairings, k=games)
        winners = [SimulatedBattle(pair, self.dice, (USUAL_CAUTION, caution)).fight() for pair in drawn]
        return winners.count(0) + winners.count(None) / 2

    def against_lances(self, games, *kinds):
        """The share of wins of a force of these units, or None if no lance has its points."""
        pairings = self.pairings(*kinds)
        return self.wins(pairings, games) / games if pairings else None
