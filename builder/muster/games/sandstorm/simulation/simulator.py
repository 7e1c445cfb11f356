"""Sandstorm's battles, as the rest of Muster asks for them, and the limits on their work."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from muster.games.sandstorm.combat.dice import SeededDice
from muster.games.sandstorm.rules.codes import SandstormCode
from muster.games.sandstorm.rules.force import Force
from muster.games.sandstorm.simulation.battle import SimulatedBattle
from muster.games.sandstorm.simulation.units import simulated_units
from muster.play.simulator import GameCounts, Kill, Odds, Simulator
from muster.text.findings import MusterError, refusal
from muster.text.language import Message

MOST_UNITS = 150  # A side.
MOST_WEAPONS = 1500  # A side.
MOST_DICE = 200  # Of one weapon.
TACTICS_MARGIN = 30  # In points of wins. `python -m tests.balance tactics` measures it.
_WEAPONS_PER_UNIT = 5
# Work is units times games. A thousand of it takes about a second.
_PRINTING_WORK, _USUAL_WORK, _MOST_WORK = 1_200, 12_000, 16_000
_USUAL_GAMES = 1000
_FEWEST_PRINTED, _MOST_PRINTED = 20, 200


def _work_per_game(force: Force) -> int:
    """Return the work that a force makes in one game, in ordinary units. Refuse one that cannot be played."""
    weapons = [each.weapon for machine in force.machines for each in machine.weapons]
    units = len(force.machines)
    if units > MOST_UNITS or len(weapons) > MOST_WEAPONS or any(each.dice > MOST_DICE for each in weapons):
        raise refusal(
            SandstormCode.TOO_LARGE_TO_SIMULATE,
            name=force.name,
            units=MOST_UNITS,
            weapons=MOST_WEAPONS,
            dice=MOST_DICE,
        )
    if not simulated_units(force):
        raise refusal(SandstormCode.NOTHING_TO_SIMULATE, name=force.name)
    return max(units, len(weapons) // _WEAPONS_PER_UNIT)


class SandstormSimulator(Simulator[Force]):
    def games_for(self, first: Force, second: Force) -> GameCounts:
        work = _work_per_game(first) + _work_per_game(second)
        quick = min(_MOST_PRINTED, _PRINTING_WORK // work)
        quick = quick - quick % _FEWEST_PRINTED or max(1, quick)
        return GameCounts(quick, min(_USUAL_GAMES, _USUAL_WORK // work), _MOST_WORK // work)

    def simulate(
        self,
        first: Force,
        second: Force,
        games: int,
        seed: int,
        step: Callable[[int, int], None] | None = None,
    ) -> Odds:
        dice, forces = SeededDice(seed), [simulated_units(first), simulated_units(second)]
        winners: Counter[int | None] = Counter()
        kills: Counter[Kill] = Counter()
        turns = throws = 0
        for game in range(games):
            battle = SimulatedBattle(forces, dice)
            winners[battle.fight()] += 1
            kills.update(battle.kills)
            turns += battle.turns
            throws += battle.combat.throws
            if step:
                step(game + 1, games)
        averages = Fraction(turns, games), Fraction(throws, max(1, turns))
        conditions = Message("sandstorm-combat.conditions")
        return Odds(games, (winners[0], winners[1]), *averages, kills, conditions, TACTICS_MARGIN)


def printed_odds(first: Force, second: Force) -> Odds | None:
    """Return the odds of a match-up page, or None if too few games fit in a second.

    They are always the same, and the same on both players' pages.
    """
    simulator = SandstormSimulator()
    try:
        games = simulator.games_for(first, second).quick
    except MusterError:
        return None
    if games < _FEWEST_PRINTED:
        return None
    if (first.name, first.total) <= (second.name, second.total):
        return simulator.simulate(first, second, games, seed=0)
    turned = simulator.simulate(second, first, games, seed=0)
    return replace(turned, wins=(turned.wins[1], turned.wins[0]), kills=Counter())
