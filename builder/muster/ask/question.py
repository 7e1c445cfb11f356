"""A question as plain data, and the ways of leaving one without an answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

from muster.core.text.names import fold
from muster.core.text.search import best_matches, haystack_of

T_co = TypeVar("T_co", covariant=True)
Lazy = object | Callable[[], object]  # Worked out only for the rows in view.
Row = tuple[str, str]  # A style, and its text.
Panel = Callable[[int, int], list[Row]]  # From a width and a height.


class Back(Exception):
    pass


class Undo(Back):
    """Outside a menu, undo means no more than Back."""


class Redo(Exception):
    pass


class Leave(Exception):
    """Ctrl-C, Ctrl-D, or a terminal that has gone."""


@dataclass(frozen=True, eq=False, repr=False)  # asyncio takes the repr of every answer.
class Choice(Generic[T_co]):
    value: T_co
    label: object
    aside: Lazy = ""
    help: Lazy = ""
    names: Sequence[object] = ()  # Other words that find it.
    hidden: bool = False  # Shown only when a search finds it.
    ticked: bool | None = None

    @cached_property
    def haystack(self) -> str:
        return haystack_of([self.label, *self.names])

    @cached_property
    def aside_text(self) -> str:
        return str(self.aside() if callable(self.aside) else self.aside)

    @cached_property
    def help_text(self) -> str:
        return str(self.help() if callable(self.help) else self.help)


AnyChoice = Choice[Any]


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
    kept_place: bool = field(default=False, init=False)  # Answered with Space, to tick another nearby.


class Terminal(Protocol):
    def put(self, question: Question) -> object:
        """The chosen Choice, or what `read` made of the text."""


def matching(choices: Sequence[AnyChoice], typed: str) -> list[AnyChoice]:
    if not fold(typed):
        return [choice for choice in choices if not choice.hidden]
    return best_matches(choices, typed, lambda choice: choice.haystack)
