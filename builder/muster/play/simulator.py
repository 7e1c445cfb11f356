"""The `Simulator` that a game may provide, and the odds that it gives."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, sqrt
from typing import Generic, NamedTuple

from muster.game import ArmyT
from muster.text.language import Words


class UnitIdentity(NamedTuple):
    id: str
    name: Words


class Kill(NamedTuple):
    """The fall of a unit to one enemy and one cause."""

    side: int  # The victim's.
    victim: UnitIdentity
    killer: UnitIdentity | None  # None when it was its own doing.
    cause: str  # An id,
    cause_name: Words  # and its words.


@dataclass(frozen=True)
class Odds:
    games: int
    wins: tuple[int, int]
    turns: Fraction  # On average.
    throws: Fraction  # Of dice in an average turn, for both sides.
    kills: Counter[Kill]  # With the number of games in which each happened.
    conditions: Words  # What was played, in a sentence.
    tactics: int  # The points of percentage by which other tactics have been seen to move a share of wins.

    @property
    def draws(self) -> int:
        return self.games - sum(self.wins)

    @property
    def chance(self) -> int:
        """The sampling error of an even match, in points of percentage, 19 times in 20."""
        return ceil(98 / sqrt(self.games))

    @property
    def margin(self) -> int:
        """How far a share of wins may be from the one that players would get: chance and tactics together."""
        return min(100, self.chance + self.tactics)


class GameCounts(NamedTuple):
    quick: int  # For a screen that waits.
    usual: int
    most: int


class Simulator(ABC, Generic[ArmyT]):
    """Fights a game's battles."""

    @abstractmethod
    def games_for(self, first: ArmyT, second: ArmyT) -> GameCounts:
        """Return how many games make a reasonable wait. Refuse armies that cannot be played."""

    @abstractmethod
    def simulate(
        self,
        first: ArmyT,
        second: ArmyT,
        games: int,
        seed: int,
        step: Callable[[int, int], None] | None = None,
    ) -> Odds:
        """Fight the games. The same armies, number and seed always give the same odds."""
