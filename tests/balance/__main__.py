"""Sandstorm's balance, as the tables of docs/sandstorm.md: `python -m tests.balance` (about ten minutes).

`--tuning` uses the lances that the figures were tuned on, and `--club FILE` a club's figures.
"""

import argparse
import sys
from pathlib import Path

from muster.app.lists import imposed_club
from muster.core.model.document import context_for
from tests.balance import spam, weapons
from tests.balance.forces import GAME, Arena

GAMES, DUELS = 400, 200
FINALISTS = 5


def row(*cells, met=True):
    print(f"| {' | '.join(map(str, cells))}{'' if met else ' (missed)'} |", flush=True)
    return not met


def head(*titles):
    print(f"\n| {' | '.join(titles)} |\n|{'---|' * len(titles)}")


def stock_units(arena):
    head("Stock unit", "Points", "Mirror duel, turns (4 to 12)", "Wins when massed (30% to 70%)")
    missed = 0
    for key, entrant in arena.stock.items():
        wins, turns = arena.massed(entrant, GAMES), arena.duel_length(entrant, DUELS)
        brisk = 4 <= round(turns, 1) <= 12
        duel = f"{turns:.1f}{'' if brisk else ' (missed)'}"
        share = "no lance of its points" if wins is None else f"{wins:.0%}"
        fair = wins is not None and 0.3 <= round(wins, 2) <= 0.7
        missed += row(arena.catalog.designs[key].name, int(entrant.points), duel, share, met=fair) + (
            not brisk
        )
    return missed


def weapon_spreads(catalog):
    head("Impacts per 100 points", "Least", "Most", "Factor (at most 2)")
    far, near = weapons.by_reach(catalog)
    groups = {
        "Medium range, weapons that reach beyond 3 hexes": far,
        "Medium range, weapons that reach 3 hexes": near,
        "Medium range, both together": far | near,
        "Short range, beyond 3 hexes": weapons.by_reach(catalog, 0)[0],
        "Long range, beyond 3 hexes": weapons.by_reach(catalog, 2)[0],
    }
    missed = 0
    for title, figures in groups.items():
        ends = (pick(figures, key=figures.get) for pick in (min, max))
        cells = [f"{figures[key]:.1f}, {catalog.weapons[key].name}" for key in ends]
        missed += row(title, *cells, f"{weapons.spread(figures):.1f}", met=weapons.spread(figures) <= 2)
    return missed


def best_spam(arena):
    """The finalists fight again, so that the luck that picked them does not count."""
    tried, finalists = spam.search(arena)
    head(f"The best of {tried} one-weapon units", "Points", "Wins when massed (at most 80%)")
    entrants = [(unit, arena.entrant(unit)) for unit, _ in finalists[:FINALISTS]]
    results = [
        (arena.massed(entrant, GAMES), spam.name_of(unit), int(entrant.points)) for unit, entrant in entrants
    ]
    return sum(
        row(name, points, f"{wins:.0%}", met=wins <= 0.8)
        for wins, name, points in sorted(results, reverse=True)
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.balance", description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--club", type=Path)
    options = parser.parse_args()
    context = context_for(GAME, imposed_club(options.club))
    missed = stock_units(Arena(context, tuning=options.tuning))
    missed += weapon_spreads(context.catalog)
    missed += best_spam(Arena(context, tuning=options.tuning))
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
