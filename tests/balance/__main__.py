"""Sandstorm's balance, as the tables of docs/sandstorm.md: `python -m tests.balance [TABLE...]`.

`--tuning` uses the lances that the figures were tuned on, and `--club FILE` a club's figures.
"""

import argparse
import sys
from itertools import combinations
from math import sqrt
from pathlib import Path
from statistics import median

from muster.games.sandstorm.simulation.battle import SimulatedBattle
from muster.games.sandstorm.simulation.simulator import TACTICS_MARGIN
from muster.lists.document import context_for
from muster.lists.loading import imposed_club
from tests.balance import spam, weapons
from tests.balance.forces import GAME, HELD_OUT, TUNING, Arena, weight_classes

FIRST_LOOK, EXTREMES = 30, 4
SURE = 1.28  # Standard errors: nine chances in ten.
MATCHES, OTHER_CAUTIONS = 20, (0.1, 1.2)
FINALISTS = 3
MECHS_OF_1_1 = 12  # The first of the stock.


def row(*cells, met=True):
    print(f"| {' | '.join(map(str, cells))}{'' if met else ' (missed)'} |", flush=True)
    return not met


def head(*titles):
    print(f"\n| {' | '.join(titles)} |\n|{'---|' * len(titles)}")


def fairness_row(*cells, wins):
    if wins is None:
        return row(*cells, "no lance of its points", met=False)
    return row(*cells, f"{wins:.0%}", met=0.3 <= round(wins, 2) <= 0.7)


def name(units):
    return " + ".join(dict.fromkeys(str(each.identity.name) for each in units))


def throws(arena, games):
    """Between lances drawn as release 1.1 drew them: four of its mechs, of three weight classes or more."""
    mechs = list(arena.stock.values())[:MECHS_OF_1_1]
    lances = [lance for lance in combinations(mechs, 4) if weight_classes(lance) >= 3]
    battles = [SimulatedBattle(arena.random.sample(lances, 2), arena.dice) for _ in range(games)]
    for battle in battles:
        battle.fight()
    turns, total = sum(each.turns for each in battles), sum(each.combat.throws for each in battles)
    head("Throws a turn", "Turns", "Throws a battle")
    return row(f"{total / turns:.1f}", f"{turns / games:.1f}", f"{total / games:.0f}")


def stock(arena, games):
    head("Stock unit", "Points", "Wins when massed (30% to 70%)")
    return sum(
        fairness_row(name([unit]), int(unit.points), wins=arena.against_lances(games, unit))
        for unit in arena.stock.values()
    )


def _until_clear(arena, pairings, most):
    """A share of wins and its games. They double until it is clear of the bounds, or they reach `most`."""
    games, wins = FIRST_LOOK, arena.wins(pairings, FIRST_LOOK)
    while games < most and abs(wins / games - 0.5) + SURE * sqrt(0.3 * 0.7 / games) > 0.2:
        games, wins = 2 * games, wins + arena.wins(pairings, games)
    return wins / games, games


def mixes(arena, games):
    """Every pair of stock designs. The table has the worst, the best, and any other that misses."""
    pairs = list(combinations(arena.stock.values(), 2))
    found = sorted(
        (*_until_clear(arena, pairings, games), name(pair))
        for pair in pairs
        if (pairings := arena.pairings(*pair))
    )
    title = f"{len(found)} of {len(pairs)} mixes (median {median(each[0] for each in found):.0%})"
    head(title, f"Games, of {sum(each[1] for each in found)}", "Wins (30% to 70%)")
    return sum(
        fairness_row(pair, played, wins=wins)
        for place, (wins, played, pair) in enumerate(found)
        if not (EXTREMES <= place < len(found) - EXTREMES and 0.3 <= wins <= 0.7)
    )


def tactics(arena, games):
    """Matches of a mix against a lance, in which one side, drawn at random, turns reckless and then wary."""
    shifts, games = [], games // 3
    while len(shifts) < MATCHES * len(OTHER_CAUTIONS):
        if pairings := arena.pairings(*arena.random.sample(list(arena.stock.values()), 2)):
            match = [arena.random.sample(arena.random.choice(pairings), 2)]
            usual = arena.wins(match, games)
            shifts += [
                round(100 * abs(arena.wins(match, games, each) - usual) / games) for each in OTHER_CAUTIONS
            ]
    shifts.sort()
    usual_most = shifts[len(shifts) * 19 // 20 - 1]
    head("Median shift", "Largest", f"19 times in 20 (at most {TACTICS_MARGIN})")
    return row(median(shifts), shifts[-1], usual_most, met=usual_most <= TACTICS_MARGIN)


def impacts(arena, games):
    head("Impacts per 100 points, at medium range", "Least", "Most", "Factor (at most 2)")
    figures = weapons.impacts_per_100_points(arena.catalog)
    ends = (pick(figures, key=figures.get) for pick in (min, max))
    cells = [f"{figures[key]:.1f}, {arena.catalog.weapons[key].name}" for key in ends]
    return row("", *cells, f"{weapons.spread(figures):.2f}", met=weapons.spread(figures) <= 2)


def _custom_rows(arena, games, title, units):
    head(title, "Points", "Wins when massed (at most 80%)")
    missed = 0
    for unit in units:
        simulated = arena.simulated(unit)
        wins = arena.against_lances(games, simulated)
        missed += row(spam.name_of(unit), int(simulated.points), f"{wins:.0%}", met=wins <= 0.8)
    return missed


def custom(arena, games):
    return _custom_rows(arena, games // 2, "A mech full of one weapon", spam.shortlist(arena))


def search(arena, games):
    """The finalists fight again, so that the luck that picked them does not count."""
    missed = 0
    for title, candidates in (("mechs", spam.mechs), ("other units", spam.others)):
        tried, finalists = spam.search(arena, candidates(arena))
        missed += _custom_rows(arena, games, f"The best of {tried} {title}", finalists[:FINALISTS])
    return missed


TABLES = {table.__name__: table for table in (throws, stock, mixes, tactics, impacts, custom, search)}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.balance", description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--club", type=Path)
    options = parser.parse_args()
    if unknown := set(options.tables) - TABLES.keys():
        parser.error(f"no such table: {', '.join(unknown)}")
    context = context_for(GAME, imposed_club(options.club))
    opponents = TUNING if options.tuning else HELD_OUT
    missed = [
        TABLES[key](Arena(context, opponents=opponents), options.games) for key in options.tables or TABLES
    ]
    return int(any(missed))


if __name__ == "__main__":
    sys.exit(main())
