"""The actions that a player posts from a live sheet. Each names its unit by the key of its sheet."""

from enum import IntEnum
from typing import Annotated, ClassVar

from muster.files.fields import Count, Flag, Keys, Label, Labels, one_of, whole
from muster.games.sandstorm.combat.allowed import Blow
from muster.games.sandstorm.combat.rulebook import Arc, Move
from muster.games.sandstorm.combat.state import MOST_HEXES
from muster.games.sandstorm.rules.design import Location
from muster.play.sheets import Action

Hexes = Annotated[int, whole(0, MOST_HEXES)]
ArcName = Annotated[str, one_of(*map(str, Arc))]
AS_MARKED, STILL, MOVED = "marked", "target-still", "moved"


class TurnPhase(IntEnum):
    MOVEMENT = 1
    FIRE = 2
    MELEE = 3


class UnitAction(Action):
    unit: Label


class MakeMove(UnitAction):
    move: Annotated[str, one_of(*map(str, Move))]
    hexes: Hexes = 0


class TakeHit(UnitAction):
    """A hit from a weapon that has no sheet here. Without `at`, it is located by a roll."""

    impacts: Count
    colour: Label  # One of `hit_names`.
    arc: ArcName = "front"
    at: Location | None = None
    weapons: Count = 1  # Of the volley, or the number of punches.


class TakeCritical(UnitAction):
    arc: ArcName = "front"


class Fall(UnitAction):
    pass


class Aim(UnitAction):
    """An attack's target, range and modifiers. `target` is empty for a unit that has no sheet here."""

    target: Label = ""
    hexes: Annotated[int, whole(1, MOST_HEXES)] = 1
    arc: ArcName = "front"  # The target's, in which the attacker stands.
    behind: Flag = False  # The target stands in the attacker's rear arc.
    pace: Label = AS_MARKED  # Or `MOVED`, or the key of a modifier for the target's speed.
    jumped: Flag = False
    ground: Keys = ()  # Modifiers for cover and weather.
    guns: Labels = ()


class Declare(Aim):
    """Declare shots, and keep their dice for `Resolve`."""


class Fire(Aim):
    """Declare shots, and resolve them at once unless the target may intercept one."""


class Strike(Aim):
    blow: ClassVar[Blow]


class Punch(Strike):
    blow = Blow.PUNCH


class Kick(Strike):
    blow = Blow.KICK


class Resolve(UnitAction):
    """Roll the unit's declared shots."""


class Intercept(UnitAction):
    """Have the target of the unit's declared `gun` answer it with the weapon `answer`."""

    gun: Label
    answer: Label


def phase_of(action: Action) -> TurnPhase:
    """Return the phase of the turn in which an action does its damage."""
    if isinstance(action, MakeMove | Fall):
        return TurnPhase.MOVEMENT
    is_blow = isinstance(action, Strike) or (isinstance(action, TakeHit) and action.colour in list(Blow))
    return TurnPhase.MELEE if is_blow else TurnPhase.FIRE
