"""Ranks the moves that a unit could make against one enemy, before looking at the board.

The same questions come back battle after battle, so a `Duel` keeps its answers.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise
from operator import itemgetter
from typing import NamedTuple

from muster.games.sandstorm.combat.allowed import Moves
from muster.games.sandstorm.combat.profile import UnitProfile
from muster.games.sandstorm.combat.rulebook import NO_ADJUSTMENT, Move
from muster.games.sandstorm.rules.heat import move_heat
from muster.games.sandstorm.rules.tables import DIE_FACES
from muster.games.sandstorm.simulation.board import OPEN, TERRAINS, WIDEST
from muster.games.sandstorm.simulation.firepower import WeaponSet, weapon_set

USUAL_CAUTION = 0.5  # The weight of the fire that a unit takes, against the fire that it gives.
_NEAR_ENOUGH = 0.7  # The share of its best fire that it would like to give.
_IMPATIENCE = 0.04  # The cost of each hex by which it is farther than it would like.
# From behind a mech, fire meets thin armour, and only the mech's friends can answer.
_GIVEN_FROM_BEHIND, _TAKEN_FROM_BEHIND = 1.4, 0.5
_TO_GET_BEHIND = 3  # MP that a mech spends on turning, to end behind its enemy and facing it.
_DISTANCES_TRIED = 3  # For each way and speed of moving.


class Spot(NamedTuple):
    """A kind of hex in which to end a move."""

    terrain: str
    behind: bool  # In the enemy's rear arc.


_IN_THE_OPEN = Spot(OPEN, behind=False)
# A move's worth, its kind, its spot, its distance from the enemy, and the least and most hexes moved.
RankedMove = tuple[float, Move, Spot, int, int, int]


class Duel:
    """A unit's weapons against one enemy. Each side's fire counts as a share of its own best."""

    def __init__(self, mine: WeaponSet, enemy: UnitProfile, caution: float) -> None:
        self.mine, self.me, self.rules = mine, mine.profile, mine.rules
        self.enemy, self.theirs = enemy, weapon_set(enemy, tuple((gun, 0) for gun in enemy.guns))
        self._usual = self.rules.for_target(Move.WALK, enemy.walk)
        at_rest = mine.impacts_by_range(self._usual, enemy.defence)
        my_best = max(at_rest) or 1.0
        their_best = max(self.theirs.impacts_by_range(NO_ADJUSTMENT, self.me.defence)) or 1.0
        self._giving, self._taking = 1 / my_best, caution / their_best
        near_enough = (hexes for hexes, impacts in enumerate(at_rest) if impacts >= my_best * _NEAR_ENOUGH)
        wanted = max(near_enough, default=WIDEST)
        self._impatience = [_IMPATIENCE * max(0, hexes - wanted) for hexes in range(WIDEST)]
        self._worths: dict[tuple[Move, int, Spot], list[float]] = {}
        self._ranked: dict[tuple[Moves, int, int], list[RankedMove]] = {}
        terrains = [OPEN] if self.me.flies else TERRAINS
        self._spots = [  # Each with the MP that it costs beyond open ground.
            (Spot(each, behind), self.rules.catalog.terrain[each].cost - 1)
            for each in terrains
            for behind in {False, enemy.is_mech}
        ]

    def worths(self, move: Move, moved: int, spot: Spot) -> list[float]:
        """Return, for each distance from the enemy, the worth of a move of so many hexes to such a spot."""
        key = (move, moved, spot)
        if key not in self._worths:
            rules, me = self.rules, self.me
            aim, heat = self._usual.plus(rules.for_firer(move)), move_heat(me.machine, move, moved)
            given = self.mine.impacts_by_range(aim, self.enemy.defence, heat)
            protection = rules.for_target(move, moved).plus(rules.modifiers.get(spot.terrain, NO_ADJUSTMENT))
            taken = self.theirs.impacts_by_range(protection, me.defence)
            giving = self._giving * (_GIVEN_FROM_BEHIND if spot.behind else 1)
            taking = self._taking * (_TAKEN_FROM_BEHIND if spot.behind else 1)
            fall = self._taking * me.fall / DIE_FACES if move is Move.JUMP else 0.0  # On a 1 for its test.
            self._worths[key] = [
                giving * gives - taking * takes - fall - too_far
                for gives, takes, too_far in zip(given, taken, self._impatience, strict=True)
            ]
        return self._worths[key]

    def ranked_moves(self, allowed: Moves, hexes: int, nearest: int) -> list[RankedMove]:
        """Rank the moves against an enemy so many `hexes` away that end no nearer than `nearest`."""
        key = (allowed, hexes, nearest)
        if key not in self._ranked:
            kinds = (self._moves(move, reach, hexes, nearest) for move, reach in allowed if reach[-1])
            self._ranked[key] = sorted(chain(*kinds), key=itemgetter(0), reverse=True)
        return self._ranked[key]

    def _moves(self, move: Move, reach: range, hexes: int, nearest: int) -> Iterator[RankedMove]:
        """Yield the moves of one kind that are worth looking for, at each speed that hinders fire."""
        points, airborne = reach[-1], move is Move.JUMP or self.me.leaps
        turns = self.me.is_mech and not airborne
        bands = [1, *(moved for moved in self.rules.speed_bands if 1 < moved <= points), points + 1]
        for least, beyond in pairwise(bands):
            if move is Move.RUN and beyond <= self.me.walk and beyond <= points:
                continue
            distances = range(max(nearest, hexes - beyond + 1, least - hexes), min(WIDEST, hexes + beyond))
            in_the_open = self.worths(move, least, _IN_THE_OPEN)
            tried = sorted(distances, key=in_the_open.__getitem__, reverse=True)[:_DISTANCES_TRIED]
            for spot, cost in self._spots:
                worths = self.worths(move, least, spot)
                left = points if airborne else points - cost
                for after in tried:
                    # A mech that does not go straight toward its enemy, or straight back, has to turn.
                    straight = abs(after - hexes)
                    turning = (_TO_GET_BEHIND if spot.behind else straight < left) if turns else 0
                    most = min(beyond - 1, max(1, left - turning))
                    if most >= least and most >= straight:
                        yield worths[after], move, spot, after, least, most


duel = lru_cache(maxsize=1024)(Duel)
