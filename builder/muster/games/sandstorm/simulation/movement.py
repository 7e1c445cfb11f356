"""The movement phase: who moves when, and to which hex."""

from collections.abc import Callable, Sequence
from math import inf

from muster.games.sandstorm.combat.allowed import Moves, moves_of
from muster.games.sandstorm.combat.dice import CombatContext
from muster.games.sandstorm.combat.rulebook import NO_ADJUSTMENT, Move
from muster.games.sandstorm.combat.turn import make_move
from muster.games.sandstorm.rules.heat import move_heat
from muster.games.sandstorm.simulation.board import OPEN, WIDEST, pick_hex, scatter_cover, shared_board
from muster.games.sandstorm.simulation.planner import Spot, duel
from muster.games.sandstorm.simulation.units import BoardUnit

_REMOTE = [(hexes + 3) ** 1.5 for hexes in range(WIDEST)]  # What a distance divides an enemy's threat by.
_SLOW = 3  # MP at the most, of a unit that its faster friends wait for,
_LEAD = 1  # by coming at most so many hexes nearer to the enemy than the foremost,
_ENGAGED = 6  # until that one is so near.


def order_of_moves(first: Sequence[BoardUnit], second: Sequence[BoardUnit]) -> list[BoardUnit]:
    """Return the units in their order of moving.

    The sides alternate. One with twice as many units still to move moves two, and so on.
    """
    waiting = [list(reversed(first)), list(reversed(second))]
    order: list[BoardUnit] = []
    while waiting[0] or waiting[1]:
        counts = [len(waiting[0]), len(waiting[1])]
        for side, mine in enumerate(waiting):
            for _ in range(min(counts[side], max(1, counts[side] // max(1, counts[1 - side])))):
                order.append(mine.pop())
    return order


class Battlefield:
    """The terrain and the free hexes of one battle, and the choice of where each unit moves."""

    def __init__(self, zone: int, random: Callable[[], float]) -> None:
        self.board, self.random = shared_board(), random
        self.zone = zone  # The hexes around the well that count.
        self.free = self.board.everywhere
        self.terrain = scatter_cover(self.board, random)

    def put(self, unit: BoardUnit, place: int) -> None:
        self.free = (self.free | 1 << unit.place) & ~(1 << place)
        unit.place = place
        if not unit.profile.flies:
            for key, hexes in self.terrain.items():
                if hexes >> place & 1:
                    unit.terrain, unit.cover = key, unit.profile.rules.modifiers.get(key, NO_ADJUSTMENT)

    def remove(self, unit: BoardUnit) -> None:
        self.free |= 1 << unit.place

    def move(self, combat: CombatContext, unit: BoardUnit, turns_left: int) -> None:
        """Choose one of the moves that the engine allows a unit, against its main threat, and make it."""
        start, enemy, allowed = unit.place, _main_threat(unit), moves_of(unit.fighter)
        move, places = self._choose(unit, enemy, _cool_enough(unit, allowed), turns_left)
        if places:
            self.put(unit, pick_hex(places, self.random))
        if len(allowed) > 1:
            unit.facing = self.board.facing[enemy.place - unit.place]
        unit.has_moved = True
        make_move(combat, unit.fighter, move, self.board.distance[unit.place - start])

    def _choose(self, unit: BoardUnit, enemy: BoardUnit, allowed: Moves, turns_left: int) -> tuple[Move, int]:
        """Return the best move, and its hexes. A unit stays near enough to walk to the well in time."""
        board, start, hexes = self.board, unit.place, unit.hexes_to(enemy)
        on_foot = [(move, reach[-1]) for move, reach in allowed if move is not Move.JUMP]
        _, pace = on_foot[1] if len(on_foot) > 1 else on_foot[0]  # The first is to stand still.
        farthest_from_well = self.zone + max(1, pace - 1) * turns_left
        free = self.free & board.within(board.centre, farthest_from_well)
        can_turn = not (enemy.profile.is_mech and enemy.has_moved)
        rear = 0 if can_turn else board.behind(enemy.place, enemy.facing)
        against = duel(unit.planning_weapons, enemy.profile, unit.caution)
        astray = board.distance[start - board.centre] > farthest_from_well
        here = Spot(unit.terrain, bool(rear >> start & 1))
        staying = -inf if astray else against.worths(Move.STILL, 0, here)[hexes]
        nearest = _nearest_approach(unit, enemy)
        ranked = against.ranked_moves(allowed, hexes, nearest)
        for worth, move, (terrain, behind), after, least, most in ranked:
            if worth <= staying:
                break
            if behind and can_turn:
                continue
            places = board.ring(enemy.place, after) & free
            if places and not unit.profile.flies:
                places &= self.terrain[terrain]
            if behind:
                places &= rear
            if places and (places := places & board.between(start, least, most)):
                return move, places
        return self._toward_the_well(start, *on_foot[-1]) if astray else (Move.STILL, 0)

    def _toward_the_well(self, start: int, move: Move, points: int) -> tuple[Move, int]:
        board = self.board
        reach, now = self.free & board.within(start, points), board.distance[start - board.centre]
        for hexes in range(max(0, now - points), now):
            if found := reach & board.ring(board.centre, hexes):
                return move, found & self.terrain[OPEN] or found
        return Move.STILL, 0


def _main_threat(unit: BoardUnit) -> BoardUnit:
    """Return the enemy with the most fire for its distance, so that a cheap screen holds nobody up."""
    distance, place = unit.board.distance, unit.place
    return max(
        unit.enemies, key=lambda each: (each.weapons.impacts + 1) / _REMOTE[distance[each.place - place]]
    )


def _cool_enough(unit: BoardUnit, allowed: Moves) -> Moves:
    """Return these moves, less the jumps that would make more heat than the unit can spare."""
    move, reach = allowed[-1]
    if move is not Move.JUMP:
        return allowed
    spare = max(0, unit.heat_to_spare)
    while reach and move_heat(unit.profile.machine, move, reach[-1]) > spare:
        reach = reach[:-1]
    return (*allowed[:-1], (move, reach)) if reach else allowed[:-1]


def _nearest_approach(unit: BoardUnit, enemy: BoardUnit) -> int:
    """Return how near to its enemy a unit may come. It waits for its slow friends until it can fire."""
    if unit.profile.run <= _SLOW or unit.hexes_to(enemy) <= unit.planning_weapons.reach:
        return 1
    foremost = min([enemy.hexes_to(each) for each in unit.friends if each.profile.run <= _SLOW], default=0)
    return min(foremost - _LEAD, unit.hexes_to(enemy)) if foremost > _ENGAGED else 1
