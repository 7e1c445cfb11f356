"""Bringing in lists from other tools, and from text that was typed or pasted.

Reading is pure. A front end reads a source, shows its doubtful lines, and reads it again with the answers.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from muster.core.model.document import Club, Document, context_for
from muster.core.model.edits import Edit
from muster.core.model.fields import Passage, Whole
from muster.core.model.findings import MusterError, refusal
from muster.core.model.game import find_game
from muster.core.model.lists import ListFile, UnsettledLine
from muster.core.text.language import Message, Words, t
from muster.exchange.formats import NeedsRefit, RefitOffer
from muster.exchange.import_report import DROP, Answers, ImportReport, Reading, Role, SourceLine, summary
from muster.exchange.importing import merge_lists, merged, read_any
from muster.exchange.typed import read_passage

__all__ = [
    "DROP",
    "AddPasted",
    "Answers",
    "DismissLine",
    "ImportReport",
    "ListImport",
    "NeedsRefit",
    "Reading",
    "Role",
    "SettleLine",
    "SourceLine",
    "read_pasted",
    "unsettled_lines",
]


class _Source(NamedTuple):
    data: bytes
    name: str
    answers: Answers


class ListImport:
    """Several files make one list. With `refit`, gear that the game lacks gives way to the nearest it has."""

    def __init__(self, club: Club | None = None, *, refit: bool = False) -> None:
        self.club, self.refit = club, refit
        self.reports: list[ImportReport] = []
        self._lists: list[ListFile] = []
        self._sources: list[_Source] = []  # With those that only a refit would bring in.
        self._may_refit = False

    def read(self, data: bytes, name: str, answers: Answers | None = None) -> ImportReport:
        source = _Source(data, name, answers or {})
        report = ImportReport(self.club, source.answers, source=name, refit=self.refit)
        try:
            self._lists.append(read_any(data, name, report))
        except MusterError as problem:
            if isinstance(problem, NeedsRefit):
                self._sources.append(source)
                self._may_refit = True
            raise type(problem)(each if each.place else each.at(name) for each in problem.findings) from None
        self._sources.append(source)
        self.reports.append(report)
        self._may_refit |= report.may_refit
        return report

    @property
    def is_empty(self) -> bool:
        return not self._lists

    @property
    def is_sure(self) -> bool:
        """Nothing is unread, and nothing rests on a weak guess."""
        return not any(report.doubtful for report in self.reports)

    def summary(self) -> Iterator[str]:
        return summary(self.reports)

    @property
    def refit_offer(self) -> RefitOffer | None:
        """If a refit would change the list, or bring in a file that was refused."""
        return RefitOffer("exchange.ask-refit") if self._may_refit else None

    def document(self, name: str, *, refit: bool = False) -> Document:
        """The new list, not yet saved. It is called `name` unless its one source names it."""
        if refit:
            self.take_refit()
        choices, club = merged(self._lists, name), self.club
        game = find_game(choices.game)
        choices = choices.changed(name=choices.name or name, club=club.path.as_posix() if club else None)
        return Document(game, choices, context_for(game, club))

    def take_refit(self) -> None:
        """Read every source again, with the refit that was on offer."""
        if self.refit or not self._may_refit:
            return
        sources, self.refit = self._sources, True
        self._sources, self._lists, self.reports = [], [], []
        for source in sources:
            self.read(*source)


@dataclass(frozen=True)
class AddPasted(Edit):
    pasted: ListFile
    report: ImportReport

    def apply(self, document: Document) -> ListFile:
        return merge_lists(document.choices, self.pasted)

    def label(self, document: Document) -> Words:
        return Message("menu.pasted-text")


def read_pasted(document: Document, text: str, answers: Answers | None = None) -> AddPasted:
    """Units to add to a list, read under its own club."""
    report = _report_within(document, answers or {})
    return AddPasted(read_any(text.encode(errors="replace"), t("menu.pasted-text"), report), report)


def _report_within(document: Document, answers: Answers) -> ImportReport:
    return ImportReport(Club(Path(), document.game, document.context), answers, document.choices)


def unsettled_lines(document: Document) -> list[SourceLine]:
    """The lines that an import left in the list, read afresh. The number of each is its position."""
    lines = []
    for position, stored in enumerate(document.choices.unsettled):
        report = _report_within(document, {})
        read_passage(stored.text, document.game.id, report)
        line = report.lines[0]
        line.number, line.units = position, document.choices.resting_on(stored)
        line.role = Role.UNIT if line.units else Role.UNREAD
        line.notes.clear()
        line.doubts = line.doubts or [stored.warning(document.choices).words]
        lines.append(line)
    return lines


def _unsettled_at(choices: ListFile, position: int) -> UnsettledLine:
    if not 0 <= position < len(choices.unsettled):
        raise refusal("exchange.no-such-unsettled")
    return choices.unsettled[position]


@dataclass(frozen=True)
class DismissLine(Edit):
    """The warning goes, and the units stay as they are."""

    position: Whole

    def apply(self, document: Document) -> ListFile:
        _unsettled_at(document.choices, self.position)
        lines = document.choices.unsettled
        return document.choices.changed(unsettled=lines[: self.position] + lines[self.position + 1 :])

    def label(self, document: Document) -> Words:
        return Message("exchange.dismiss-line", text=_unsettled_at(document.choices, self.position).text)


@dataclass(frozen=True)
class SettleLine(Edit):
    """What the answer says takes the place of the units that were guessed for the line."""

    position: Whole
    answer: Passage = DROP

    def apply(self, document: Document) -> ListFile:
        guessed = document.choices.resting_on(_unsettled_at(document.choices, self.position))
        report = _report_within(document, {})
        meant = read_passage(self.answer, document.game.id, report)
        if report.doubtful and not meant.units:
            raise refusal("common.pair", label=self.answer, value=report.doubtful[0].doubts)
        return DismissLine(self.position).apply(document).exchanging(guessed, meant)

    def label(self, document: Document) -> Words:
        return Message("exchange.settle-line", text=_unsettled_at(document.choices, self.position).text)
