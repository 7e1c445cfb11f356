"""A question as plain data, and the ways of leaving one without an answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

from muster.core.text.names import fold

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
        return "|".join(fold(str(name)) for name in (self.label, *self.names))

    @cached_property
    def aside_text(self) -> str:
        return str(self.aside() if callable(self.aside) else self.aside)

    @cached_property
    def help_text(self) -> str:
        return str(self.help() if callable(self.help) else self.help)


@dataclass
class Question:
    message: str
    choices: Sequence[Choice[Any]] = ()
    cursor: int = 0
    read: Callable[[str], Any] | None = None  # For a typed answer; raises ValueError with the reason.
    default: str = ""
    lines: Sequence[str] = ()  # Text to read before answering.
    multiline: bool = False
    in_menu: bool = False
    panel: Panel | None = None
    notice: str = ""
    kept_place: bool = field(default=False, init=False)  # Answered with Space, to tick another nearby.


class Terminal(Protocol):
    def put(self, question: Question) -> Any:
        """The chosen Choice, or what `read` made of the text."""


def matching(choices: Sequence[Choice[Any]], typed: str) -> list[Choice[Any]]:
    """Best first, whatever the accents and case. No match gives nothing: Enter must never guess."""
    query = fold(typed)
    if not query:
        return [choice for choice in choices if not choice.hidden]
    stems = [word[:-1] if len(word) > 3 and word[-1] in "sx" else word for word in query.split()]
    ranked = []
    for position, choice in enumerate(choices):
        if not all(stem in choice.haystack for stem in stems):
            continue
        # The label and the first name are the ones in view, so they outrank an alias that fits as well.
        rank = min(
            (_rank(name, query, stems), number > 1) for number, name in enumerate(choice.haystack.split("|"))
        )
        if rank[0] < _NO_MATCH:
            ranked.append((rank, position, choice))
    return [choice for *_, choice in sorted(ranked, key=lambda entry: entry[:2])]


_NO_MATCH = 4


def _rank(name: str, query: str, stems: list[str]) -> int:
    if name in (query, " ".join(stems)):
        return 0
    if name.startswith(query):
        return 1
    if _begin_words(stems, name.split()):
        return 2
    return 3 if len(query) > 3 and query in name else _NO_MATCH


def _begin_words(stems: list[str], words: list[str]) -> bool:
    """Each stem begins a word of its own: "armour arm" needs more than "armour"."""
    for stem in sorted(stems, key=len, reverse=True):
        if (word := next((each for each in words if each.startswith(stem)), None)) is None:
            return False
        words.remove(word)
    return True
