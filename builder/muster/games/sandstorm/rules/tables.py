"""Defines the rows of the tables that a battle is played from, and its scenarios."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import model_validator

from muster.catalog.entries import Entry, Named, Rule
from muster.catalog.scenarios import MARKED, Goal, Scenario
from muster.files.fields import (
    Bilingual,
    ByKey,
    Count,
    FieldError,
    Flag,
    Key,
    Keys,
    Several,
    Signed,
    Whole,
    one_of,
    whole,
)
from muster.games.sandstorm.rules.codes import SandstormCode
from muster.games.sandstorm.rules.design import Location
from muster.text.language import Message, Words

DIE_FACES = 6
# What a goal may count, besides what the players mark. Each adds up prices: of the units that they tick, of
# the ground units that they tick as having left the map, and of the enemy's ground units that have not.
_COUNTED = (MARKED, "unit-prices", "units-through", "units-stopped")
_HIGHEST_PRICE = 999_999


class Dice(Named):
    colour: Bilingual
    shape: Annotated[str, one_of("square", "triangle", "diamond")]
    faces: Annotated[tuple[Annotated[int, whole(0, 99)], ...], Several]
    critical_every: Count
    jammed_by_emp: Flag = False

    @model_validator(mode="after")
    def _six_faces(self) -> Self:
        if len(self.faces) != DIE_FACES:
            raise FieldError(SandstormCode.BAD_FACES)
        return self


class Threshold(Named):
    """The fewest impacts that harm a kind of target."""

    impacts: Count


class Modifier(Named):
    """A change to a weapon's dice.

    A step is a share of the weapon's dice. `dice`, a plain number of them, replaces `steps`.
    """

    steps: Signed = 0
    dice: Signed | None = None
    moved: Whole = 0  # It applies to a target that moved this many hexes; only the highest counts.


class Movement(Rule):
    heat: Whole


class Terrain(Named):
    cost: Count


class HeatLevel(Entry):
    move: Signed = 0
    steps: Signed = 0
    dice: Signed | None = None  # As for a modifier.
    shutdown: Whole = 0  # The 2d6 roll that avoids it; above 12 it is certain.
    explosion: Whole = 0


class LocationRoll(Entry):
    left: Location
    front: Location
    right: Location
    critical: Flag = False


class FixedPart(Rule):
    """What each critical on a part does."""

    fatal_hits: Whole = 0
    heat: Whole = 0  # Made every turn.
    move: Signed = 0
    steps: Signed = 0  # On the weapons of its arm, or on all if it is not in an arm.
    test: Signed = 0  # Added to the target of Pilotage tests.
    stops_punch: Flag = False
    shakes: Flag = False  # Calls for a Pilotage test at the end of the turn.


class Weather(Rule):
    world: Bilingual
    test: Whole = 0
    roll: Annotated[int, whole(0, DIE_FACES)] = 0  # The d6 that brings it; 0 for none.


class PlayRule(Rule):
    cites: Keys = ()  # The figures that its text spells out: paper adds those that a club has changed.


class Ruling(PlayRule):
    """A rule that tempers one of the text's. It applies only where a club has switched it on."""

    on: Flag = False


class SandstormGoal(Goal):
    counts: Annotated[str, one_of(*_COUNTED)] = MARKED

    @property
    def highest_count(self) -> int:
        return self.most if self.counts == MARKED else _HIGHEST_PRICE

    @property
    def worth(self) -> Words:
        return super().worth if self.counts == MARKED else Message("scenario.their-price")


class SandstormScenario(Scenario):
    goals: Annotated[Mapping[Key, SandstormGoal], ByKey]
