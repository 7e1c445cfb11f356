"""The account of an import: what each line of the source became, and which lines are in doubt."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, cast

from muster import limits
from muster.game import ArmyT, ContextT, Game, ListT
from muster.lists.choices import AnyContext, ListFile, UnsettledLine
from muster.lists.document import Club, context_for
from muster.text.language import Message, Words, joined, t
from muster.text.names import one_line

Answers = Mapping[int, str]  # By line number, the text that takes the line's place.
DROP = ""  # The answer that leaves a line out.
DROP_THE_REST = "…"  # And the one that leaves out all that follows too.
_SHOWN_LENGTH = 120


class Role(StrEnum):
    """What a line of the source turned out to be."""

    UNIT = "unit"
    GEAR = "gear"
    HEADING = "heading"
    NOISE = "noise"
    UNREAD = "unread"

    @property
    def label(self) -> Message:
        return Message(f"exchange.role-{self.value}")


class Reading(NamedTuple):
    """One thing that a line may mean. Given as an answer, `key` means that and nothing else."""

    key: str
    label: Words


@dataclass(eq=False)
class SourceLine:
    """A line of text, a row of a sheet, or an entry of a program's file."""

    number: int
    text: str
    role: Role = Role.UNREAD
    meaning: Words = ""
    notes: list[Message] = field(default_factory=list)
    doubts: list[Message] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)  # The best first.
    units: tuple[str, ...] = ()  # The ids of the list's units that rest on it.
    passage: str = ""  # All that was typed about those units, where it took several lines.

    def note(self, key: str, /, **params: object) -> None:
        self.notes.append(Message(key, **params))

    def doubt(self, key: str, /, **params: object) -> None:
        self.doubts.append(Message(key, **params))

    @property
    def is_guessed(self) -> bool:
        """Whether the list holds its first reading, for want of a sure one."""
        return bool(self.doubts and self.readings) and self.role in (Role.UNIT, Role.GEAR)

    @property
    def shown(self) -> str:
        text = one_line(" ".join(self.text.split()))
        return text if len(text) <= _SHOWN_LENGTH else text[:_SHOWN_LENGTH] + "…"


@dataclass(frozen=True)
class TextLine:
    """A typed line without its markup."""

    source: SourceLine
    text: str
    marker: str = ""  # Its bullet.
    depth: int = 0
    follows_blank: bool = False
    follows_signature_rule: bool = False  # A forum's row of underscores, or an e-mail's two dashes.

    def is_under(self, other: "TextLine") -> bool:
        """Say whether it is laid out as a part of the other line."""
        return self.depth > other.depth or (
            self.depth == other.depth and self.marker not in ("", other.marker)
        )


@dataclass
class ImportReport:
    """What one source is read under, and what came of each of its lines."""

    club: Club | None = None
    answers: Answers = field(default_factory=dict)
    host: ListFile | None = None  # The list that the units will join, whose limit and discounts they take.
    source: str = ""
    refit: bool = False  # Whether gear that the game lacks gives way to the nearest that it has.
    lines: list[SourceLine] = field(default_factory=list)
    parts: list[SourceLine] = field(default_factory=list)  # The lines that stand for a file or a link.
    may_refit: bool = False  # Whether `refit` would have changed anything.
    sent_context: AnyContext | None = None  # With the club that came in a link, which prices its list.

    def context(self, game: Game[ListT, ContextT, ArmyT]) -> ContextT:
        return cast(ContextT, context_for(game, self.club))

    def likely_context(self, game: Game[ListT, ContextT, ArmyT]) -> ContextT:
        """Return the context by which to tell a text's game, even if the club is another game's."""
        return self.context(game) if self.club and self.club.game is game else game.context()

    def add(self, number: int, text: str, role: Role = Role.UNREAD) -> SourceLine:
        self.lines.append(SourceLine(number, text, role))
        return self.lines[-1]

    def add_part(self, number: int, label: str) -> SourceLine:
        self.parts.append(self.add(number, label))
        return self.parts[-1]

    @property
    def doubtful(self) -> list[SourceLine]:
        return [line for line in self.lines if line.doubts]

    def unsettled(self) -> tuple[UnsettledLine, ...]:
        """Return the doubtful lines as a list keeps them. Those of one passage are kept once."""
        kept: dict[object, UnsettledLine] = {}
        for line in self.doubtful:
            text = " ".join((line.passage or line.text).split())[: limits.LINE_LENGTH]
            stored = UnsettledLine(line=line.number, text=text, units=line.units)
            kept.setdefault(line.units or line, stored)
        return tuple(kept.values())[: limits.TEXT_LINES]

    def summary(self) -> Iterator[str]:
        return summary([self])


def summary(reports: list[ImportReport]) -> Iterator[str]:
    """Yield the lines that were matched, noted and doubted. The doubtful come last, to be seen."""
    lines = [(report, line) for report in reports for line in report.lines]
    matched = [_arrow(line, line.meaning) for _, line in lines if line.meaning and not line.doubts]
    noted = list(dict.fromkeys(_arrow(line, note) for _, line in lines for note in line.notes))
    doubtful = [
        "\n    ".join(_doubt_lines(line, report.source if len(reports) > 1 else ""))
        for report, line in lines
        if line.doubts
    ]
    for title, entries in (("matched", matched), ("noted", noted), ("doubtful", doubtful)):
        if entries:
            yield t(f"exchange.summary-{title}", n=len(entries))
            for entry in entries:
                yield from f"  {entry}".split("\n")


def _arrow(line: SourceLine, what: Words) -> str:
    return one_line(t("exchange.arrow", source=line.shown, what=what))


def _doubt_lines(line: SourceLine, source: str) -> Iterator[str]:
    place = t("file.line", file=source, line=line.number) if source else t("exchange.line", n=line.number)
    yield one_line(t("common.pair", label=place, value=line.shown))
    yield from (one_line(doubt) for doubt in dict.fromkeys(map(str, line.doubts)))
    others = [reading.label for reading in line.readings]
    if line.is_guessed:
        yield one_line(t("exchange.taken-for-now", reading=others.pop(0)))
    if others:
        yield one_line(t("exchange.could-be", readings=joined(others, " | ")))
