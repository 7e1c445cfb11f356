"""A question and its choices as plain data, and the signals that leave one without an answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

from muster.files.fields import FieldError
from muster.text.names import best_matches, fold, searchable_text

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Lazy = object | Callable[[], object]  # Worked out only for the rows in view.
StyledText = tuple[str, str]  # A style, and its text.
Panel = Callable[[int, int], list[StyledText]]  # From a width and a height.


class Back(Exception):
    """Escape, the left arrow, or the Back row."""


class UndoKey(Back):
    """Ctrl-Z. Outside a menu, it means no more than Back."""


class RedoKey(Exception):
    """Ctrl-Y, in a menu."""


class SaveKey(Exception):
    """Ctrl-S. The question is then asked again."""


class Leave(Exception):
    """Ctrl-C, Ctrl-D, or a terminal that has gone."""


@dataclass(frozen=True, eq=False, repr=False)  # asyncio takes the repr of every answer.
class Choice(Generic[T_co]):
    """A row that the player may pick. It is a box to tick if `ticked` is not None."""

    value: T_co
    label: object
    aside: Lazy = ""
    help: Lazy = ""
    names: Sequence[object] = ()  # Other words that find it.
    hidden: bool = False  # Shown only when a search finds it.
    ticked: bool | None = None

    def giving(self, value: T, **changes: Any) -> "Choice[T]":
        """Return the same row with another value."""
        row: Choice[Any] = self
        return replace(row, value=value, **changes)

    @cached_property
    def search_text(self) -> str:
        return searchable_text([self.label, *self.names])

    @property
    def box(self) -> str:
        return {None: "", True: "[x] ", False: "[ ] "}[self.ticked]

    def is_called(self, typed: str) -> bool:
        return fold(typed) in self.search_text.split("|")

    @cached_property
    def aside_text(self) -> str:
        return str(self.aside() if callable(self.aside) else self.aside)

    @cached_property
    def help_text(self) -> str:
        return str(self.help() if callable(self.help) else self.help)


AnyChoice = Choice[Any]


@dataclass(frozen=True)
class SearchGoesOn:
    """The answer that takes back a tick: its Space was only the gap between two words of a name."""

    typed: str


@dataclass
class Question:
    message: str
    choices: Sequence[AnyChoice] = ()
    cursor: int = 0
    read: Callable[[str], object] | None = None  # For a typed answer; raises ValueError with the reason.
    default: str = ""
    lines: Sequence[str] = ()  # Text to read before answering.
    hints: Sequence[str] = ()  # How to type the answer.
    multiline: bool = False  # Pasted, so that Enter does not end it.
    long: bool = False  # A paragraph, which starts from its default.
    in_menu: bool = False
    panel: Panel | None = None
    notice: str = ""
    spaced_search: str = ""  # The search that Space has just ended, by ticking.
    # The terminal keeps these up to date, so that the question can be taken up where it was left.
    typed: str = ""
    by_space: bool = False


class Terminal(Protocol):
    def put(self, question: Question) -> object:
        """Ask, and return a Choice or SearchGoesOn, or else what `read` made of the typed text."""


def complaint_about(problem: ValueError) -> str:
    return str(problem.words if isinstance(problem, FieldError) else problem)


def matching(choices: Sequence[AnyChoice], typed: str) -> list[AnyChoice]:
    """Return the choices that a search finds, best first; or, with no search, those that are not hidden."""
    if not fold(typed):
        return [choice for choice in choices if not choice.hidden]
    return best_matches(choices, typed, lambda choice: choice.search_text)
