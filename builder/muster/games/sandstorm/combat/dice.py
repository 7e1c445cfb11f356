"""The dice of a battle, from a seeded generator or typed by the players, and its log."""

from bisect import bisect
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Protocol

from muster.text.language import Message

Faces = tuple[int, ...]
D6: Faces = (1, 2, 3, 4, 5, 6)
_MOST_AT_ONCE = 30  # More dice than this are rolled in several goes, which keeps the tables of odds small.


class Purpose(StrEnum):
    """What a roll is for, so that the players can be asked for it."""

    INITIATIVE = "initiative"
    IMPACTS = "impacts"
    LOCATION = "location"
    CRITICAL_LOCATION = "critical-location"
    SLOT = "slot"  # The third die of a critical, which is thrown with the two of its location.
    HULL_CRITICAL = "hull-critical"
    PILOTAGE = "pilotage"
    SHUTDOWN = "shutdown"
    EXPLOSION = "explosion"


class Roller(Protocol):
    def roll(self, purpose: Purpose, count: int = 1, faces: Faces = D6) -> int:
        """Return the total of `count` dice."""


@lru_cache(maxsize=1024)
def chances(faces: Faces, count: int) -> tuple[float, ...]:
    """Return the chance of each total of `count` dice, from 0 up."""
    if count == 0:
        return (1.0,)
    fewer = chances(faces, count - 1)
    totals = [0.0] * (len(fewer) + max(faces))
    for total, chance in enumerate(fewer):
        for face in faces:
            totals[total + face] += chance / len(faces)
    return tuple(totals)


@lru_cache(maxsize=1024)
def _cumulative_chances(faces: Faces, count: int) -> tuple[float, ...]:
    return tuple(accumulate(chances(faces, count)))[:-1]


class SeededDice:
    """Dice that give the same rolls for a seed on every system, since only `Random.random` is used."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed).random

    def roll(self, purpose: Purpose, count: int = 1, faces: Faces = D6) -> int:
        total = 0
        while count > _MOST_AT_ONCE:
            total += bisect(_cumulative_chances(faces, _MOST_AT_ONCE), self.random())
            count -= _MOST_AT_ONCE
        return total + bisect(_cumulative_chances(faces, count), self.random())


@dataclass
class RollNeeded(Exception):
    """Raised when the next total has not been typed, or is one that such dice cannot give."""

    purpose: Purpose
    count: int
    faces: Faces

    @property
    def totals(self) -> list[int]:
        """All that such dice can add up to, in order."""
        totals = {0}
        for _ in range(self.count):
            totals = {total + face for total in totals for face in self.faces}
        return sorted(totals)


class TypedDice:
    """Dice that give the totals which the players rolled, in order, and `then` other dice.

    To ask for totals one by one, play the step on copies of the fighters, catch `RollNeeded`, and play it
    again with one more total.
    """

    def __init__(self, totals: Iterable[int], then: Roller | None = None) -> None:
        self.waiting = deque(totals)
        self._then = then

    def roll(self, purpose: Purpose, count: int = 1, faces: Faces = D6) -> int:
        if not self.waiting and self._then:
            return self._then.roll(purpose, count, faces)
        needed = RollNeeded(purpose, count, faces)
        if not self.waiting or self.waiting[0] not in needed.totals:
            raise needed
        return self.waiting.popleft()


class CombatContext:
    """What each step of a battle is given: dice to roll, and a log of what happened."""

    def __init__(self, dice: Roller, *, quiet: bool = False) -> None:
        self.log: list[Message] = []
        self.throws = 0  # How many times a player has had to pick up dice.
        self._dice = dice
        self.quiet = quiet  # A simulated battle keeps no log.

    def roll(self, purpose: Purpose, count: int = 1, faces: Faces = D6) -> int:
        """Throw `count` dice, and return their total."""
        self.throws += purpose is not Purpose.SLOT
        return self._dice.roll(purpose, count, faces)

    def report(self, key: str, /, **params: object) -> None:
        if not self.quiet:
            self.log.append(Message(key, **params))
