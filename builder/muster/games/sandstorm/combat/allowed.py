"""What the rules allow a unit to do. Each function returns why not, or None if it may.

The simulator and the live sheets both ask here. The simulator plays a turn's phases in their order; the live
sheets are held to that order by `play/situation.py`.
"""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.profile import Gun
from muster.games.sandstorm.combat.rulebook import Move
from muster.text.language import Message


class Blow(StrEnum):
    PUNCH = "punch"  # One with each arm that can.
    KICK = "kick"


class Position(NamedTuple):
    """Where a target stands, as its attacker sees it."""

    hexes: int = 1
    behind: bool = False  # In the attacker's rear arc, which only a mech has.
    harpooned: bool = False  # One has harpooned the other this turn.


ADJACENT = Position()
# Each way in which a unit may move, in the order of `Move`, with the distances at which it may end.
Moves = tuple[tuple[Move, range], ...]


def reason(key: str, /, **params: object) -> Message:
    return Message(f"sandstorm-combat.why-{key}", **params)


def moves_of(unit: Fighter) -> Moves:
    """Return all the moves that a unit's MP allow this turn."""
    return _moves(*unit.speeds())


@lru_cache(maxsize=256)
def _moves(walk: int, run: int, jump: int) -> Moves:
    reaches = {
        Move.STILL: range(1),
        Move.WALK: range(walk + 1 if walk else 0),
        Move.RUN: range(run + 1 if run > walk else 0),
        Move.JUMP: range(1, jump + 1),
    }
    return tuple((move, reach) for move, reach in reaches.items() if reach)


def reach_of(unit: Fighter, move: Move) -> range:
    """Return the distances at which a move may end. There are none if the unit cannot move so."""
    return dict(moves_of(unit)).get(move, range(0))


def why_no_move(unit: Fighter, move: Move, hexes: int) -> Message | None:
    if unit.is_wrecked:
        return reason("wrecked")
    if unit.has_struck or any(gun.attacks for gun in unit.fired):
        return reason("has-attacked")
    return None if hexes in reach_of(unit, move) else reason("too-far")


def why_no_shot(firer: Fighter, gun: Gun, position: Position) -> Message | None:
    """Judge one weapon. A rack that only intercepts has no range and no arc."""
    if firer.is_wrecked:
        return reason("wrecked")
    if firer.has_struck:
        return reason("melee-begun")
    if silent := firer.why_silent(gun):
        return reason(silent)
    if gun.attacks and gun.at_range(position.hexes, firer.rules) is None:
        return reason("out-of-range", n=gun.reach)
    if gun.attacks and firer.profile.is_mech and gun.fires_behind != position.behind:
        return reason("target-behind" if position.behind else "rear-weapon")
    return None


def why_out_of_reach(target: Fighter, position: Position) -> Message | None:
    """Judge whether a blow could land on the target at all."""
    if target.profile.flies:
        return reason("target-flies")
    if position.harpooned:
        return None
    if position.hexes > 1:
        return reason("not-adjacent")
    return reason("target-behind") if position.behind else None


def why_no_blow(striker: Fighter, blow: Blow, target: Fighter, position: Position) -> Message | None:
    """Judge a blow. They all land together, so `striker` is the unit as it was before any of them."""
    if striker.is_wrecked:
        return reason("wrecked")
    if striker.shut_down:
        return reason("shut-down")
    if striker.has_struck:
        return reason("has-struck")
    if not (striker.condition.kicks if blow is Blow.KICK else striker.condition.punches):
        return reason(f"no-{blow}")
    return _why_fire_forbids_melee(striker) or why_out_of_reach(target, position)


def _why_fire_forbids_melee(unit: Fighter) -> Message | None:
    """Judge what a mech has fired: it must leave one weapon silent or, under a ruling, its best."""
    if not (unit.profile.is_mech and unit.fired):
        return None
    if not unit.rules.melee_needs_best_weapon:
        return reason("fired-all") if len(unit.fired) == len(unit.profile.guns) else None
    held = [gun.dice for gun in unit.condition.ready if gun.attacks and gun not in unit.fired]
    return reason("fired-best") if max(held, default=-1) < max(gun.dice for gun in unit.fired) else None
