"""A fighter's state, besides its damage. Each field of `FighterState` is declared here and nowhere else.

From its declaration follow its first value, its reset at the end of a turn, its box on the live sheet,
and its mark in a saved game. Its label is the translation `sandstorm-play.state-<name>` with hyphens,
or `gun-<name>` for a set of weapons. Saved games keep a mark under the field's name, so it never changes.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from muster.games.sandstorm.combat.profile import Gun, UnitProfile
from muster.games.sandstorm.combat.rulebook import Move

MOST_HEXES = 99
_MOST_HEAT = 999


@dataclass(frozen=True)
class StateRules:
    """How a state is kept. Its first value gives its kind: a flag, a number, a choice or a set of weapons."""

    most: int = 1  # The highest value of a number.
    one_turn: bool = False  # It returns to its first value at the end of each turn.
    hinders: bool = False  # The live sheet names it among the unit's effects.
    # Whether players may set it by hand, given the unit's `UnitProfile`; or the `Gun`, for a set of weapons.
    by_hand: Callable[[Any], bool] = field(default=lambda subject: True)


def _is_mech(profile: UnitProfile) -> bool:
    return profile.is_mech


@dataclass(eq=False)
class FighterState:
    heat: Annotated[int, StateRules(_MOST_HEAT, by_hand=_is_mech)] = 0
    # The turns before a vehicle may charge again.
    cooling: Annotated[int, StateRules(MOST_HEXES, hinders=True, by_hand=lambda unit: not unit.is_mech)] = 0
    # The members of its crew that criticals have killed. They are replaced between battles.
    crew_lost: Annotated[int, StateRules(MOST_HEXES, hinders=True, by_hand=lambda unit: unit.crew > 1)] = 0
    heat_made: Annotated[int, StateRules(_MOST_HEAT, one_turn=True)] = 0
    move: Annotated[Move, StateRules(one_turn=True, by_hand=lambda unit: False)] = Move.STILL
    # How far it is from where it began the turn.
    hexes: Annotated[int, StateRules(MOST_HEXES, one_turn=True)] = 0
    # The harpoons that hit it this turn, and the MP that those of last turn take.
    harpoons: Annotated[int, StateRules(MOST_HEXES, one_turn=True)] = 0
    dragged: Annotated[int, StateRules(MOST_HEXES, hinders=True)] = 0
    shut_down: Annotated[bool, StateRules(hinders=True, by_hand=_is_mech)] = False
    # It owes a Pilotage test at the end of the turn.
    shaken: Annotated[bool, StateRules(one_turn=True, hinders=True, by_hand=_is_mech)] = False
    bad_landing: Annotated[bool, StateRules(one_turn=True, by_hand=_is_mech)] = False
    # An EMP has silenced its missiles and energy weapons.
    jammed: Annotated[bool, StateRules(one_turn=True, hinders=True)] = False
    # Its MP are halved this turn, or the next.
    slowed: Annotated[bool, StateRules(hinders=True)] = False
    slowed_next: Annotated[bool, StateRules(one_turn=True)] = False
    has_struck: Annotated[bool, StateRules(one_turn=True, by_hand=lambda unit: unit.kick > 0)] = False
    fired: Annotated[frozenset[Gun], StateRules(one_turn=True)] = frozenset()
    # The EMPs that it fired last turn, under the ruling that makes them rest.
    recharging: Annotated[frozenset[Gun], StateRules(by_hand=lambda gun: gun.is_emp)] = frozenset()

    def clear_turn(self) -> None:
        """Forget all that lasts one turn."""
        for name, first in _ONE_TURN.items():
            setattr(self, name, first)


STATES: dict[str, StateRules] = {
    name: kind.__metadata__[0] for name, kind in FighterState.__annotations__.items()
}
_ONE_TURN = {name: getattr(FighterState, name) for name, rules in STATES.items() if rules.one_turn}
