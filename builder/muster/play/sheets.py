"""The boxes of a live sheet, the marks in them, and the `PlayRules` that each game provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from muster.campaign.battles.losses import Loss
from muster.files.fields import Record
from muster.game import find_game
from muster.lists.document import AnyDocument
from muster.resources import Table
from muster.text.findings import refusal
from muster.text.language import Message, Words

SIDES = ("own", "foe")  # The key of each of an army's boxes starts with its side, and a slash.


@dataclass(frozen=True)
class Box:
    """A place on a sheet that holds a number, from 0 to `most`."""

    key: str
    label: Words
    most: int = 1
    owner: Words = ""  # Whose it is, for where the label stands alone.
    start: int = 0
    counts_down: bool = False  # Its number is what is left.

    @property
    def full_label(self) -> Words:
        return Message("play.owned", owner=self.owner, label=self.label) if self.owner else self.label

    def ticks(self, value: int) -> int:
        """Return how many squares a value fills; or, given the squares, the value."""
        return self.most - value if self.counts_down else value

    def after_ticking(self, value: int, ticked: Collection[int]) -> int:
        """Return the value once these squares are ticked.

        Squares fill from the first: ticking the third fills three, and clearing it leaves two.
        """
        filled = self.ticks(value)
        cleared = [square for square in range(1, filled + 1) if square not in ticked]
        highest = max(ticked, default=0)
        return self.ticks(highest if highest > filled or not cleared else cleared[0] - 1)


TURN = Box("turn", Message("play.turn"), 999, start=1)


TurnStep = tuple["Action", Mapping[str, tuple[int, int]]]  # With each mark before and after it.


class Marks:
    """The number in every box. `written` has only those that differ from the start of the game.

    `this_turn` has the actions that were taken since the turn began, the latest first.
    """

    def __init__(self, written: Mapping[str, int], this_turn: Sequence[TurnStep] = ()) -> None:
        self.written, self.this_turn = dict(written), this_turn

    def copy(self) -> "Marks":
        return Marks(self.written, self.this_turn)

    def take_back(self, is_taken: Callable[["Action"], bool], boxes: Iterable[Box]) -> None:
        """Remove from these boxes what some actions of this turn did to them. Later marks stay."""
        steps = [changes for action, changes in self.this_turn if is_taken(action)]
        for box in boxes if steps else ():
            self[box] += sum(old - new for old, new in (each.get(box.key, (0, 0)) for each in steps))

    def __getitem__(self, box: Box) -> int:
        return min(self.written.get(box.key, box.start), box.most)

    def __setitem__(self, box: Box, value: int) -> None:
        value = max(0, min(int(value), box.most))
        if value == box.start:
            self.written.pop(box.key, None)
        else:
            self.written[box.key] = value


class Action(Record):
    """A request that the rules work something out, with the values that its form posts."""


class NextTurn(Action):
    pass


@dataclass(frozen=True)
class Rolls:
    """The totals that the players have entered for an action. `seed` rolls any others that it needs."""

    entered: tuple[int, ...]
    seed: int
    rest_on_screen: bool = False


@dataclass
class RollWanted(Exception):
    """Raised by an action that needs a roll of the players' own dice. It is run again with the total."""

    question: Words
    totals: Sequence[int]  # All that such dice can give, in order.
    so_far: Sequence[Words]


@dataclass(frozen=True)
class Alert:
    """A notice that the marks have changed how the game is played, such as an army down to half."""

    key: str
    title: Words
    text: Words = ""
    boxes: Sequence[Box] = ()  # What the players may now have to mark.
    action: tuple[Words, Mapping[str, str]] | None = None  # A button's label, and what it posts.
    link: Mapping[str, str] | None = None  # The query of the pane that it is about.
    is_passing: bool = False  # It is told when it arises, and then asks nothing of the players.
    replaces: Words = ""  # The line of an action's account that says the same.


class Tally(NamedTuple):
    """How often a side has met a scenario's goal, and any boxes that the players mark to say so."""

    times: int
    boxes: Sequence[Box] = ()


class PlayRules(ABC):
    """A game's rules of play, for one army or two. It keeps no mark, so it serves from tap to tap.

    Each of `panes`, with "sheet" and "turn", has its `play_<pane>.html` in the game's `templates/`.
    """

    actions: ClassVar[Mapping[str, type[Action]]] = {"next-turn": NextTurn}
    panes: ClassVar[Mapping[str, Message]] = {}
    boxes: Mapping[str, Box]
    left_out: Sequence[Words] = ()  # Units that the catalog does not know, and that have no sheet.
    last_turn: int | None = None  # Of a game that has no scenario.

    @abstractmethod
    def __init__(self, armies: Sequence[AnyDocument]) -> None: ...

    @classmethod
    @abstractmethod
    def stored_career(cls, career: object) -> Table:
        """Return what a campaign has made of a unit, as a table for a game's file."""

    @classmethod
    @abstractmethod
    def read_career(cls, table: Table) -> object:
        """Return the career that `stored_career` wrote."""

    @abstractmethod
    def act(self, marks: Marks, action: Action, rolls: Rolls) -> list[Words]:
        """Change the marks, and tell what happened, starting with a title. May raise `RollWanted`."""

    @abstractmethod
    def alerts(self, marks: Marks) -> list[Alert]:
        """Return every alert that the marks call for."""

    @abstractmethod
    def status_words(self, marks: Marks, side: int) -> Words:
        """Say how an army is doing, in a few words."""

    @abstractmethod
    def losses(self, marks: Marks, side: int) -> list[tuple[Words, Loss]]:
        """Return the losses of this game alone, each with its words. One with a count of 0 is only shown."""

    @abstractmethod
    def view(self, marks: Marks, pane: str, side: int, query: Mapping[str, str], units: str) -> object:
        """Return what the pane's template is given as `view`. `query` has what the player picked on it."""

    @abstractmethod
    def is_wiped_out(self, marks: Marks, side: int) -> bool:
        """Whether an army that took the field has lost everything."""

    def tally(self, marks: Marks, side: int, counts: str) -> Tally | None:
        """Work out what a goal `counts`, or return None if the sheets on this device cannot tell."""
        return None

    def is_settled(self, marks: Marks, side: int, counts: str) -> bool:
        """Whether a side that leads by such a goal can no longer be caught."""
        return False

    def closing_boxes(self, side: int) -> Sequence[Box]:
        """Return the boxes that are asked for at the end of the battle."""
        return ()


def picked_value(
    query: Mapping[str, str], key: str, allowed: Collection[str], usual: Iterable[str] = ()
) -> str:
    """Return the query's value if it is allowed, or else the first `usual` that is, or else the first."""
    return next(each for each in (query.get(key), *usual, *allowed) if each is not None and each in allowed)


def is_playable(game: str) -> bool:
    return find_game(game).play_rules is not None


def play_rules_of(game: str) -> type[PlayRules]:
    found = find_game(game)
    if found.play_rules is None:
        raise refusal("play.not-playable", game=found.name)
    return found.play_rules
