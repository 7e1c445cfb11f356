"""Edits that bring typed text into an open list: a pasted passage, or a line that an import left in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from muster.files.fields import to_passage
from muster.importing.importer import NeedsRefit
from muster.importing.messages import merge_lists, read_any
from muster.importing.report import DROP, Answers, ImportReport, Role, SourceLine
from muster.importing.typed import read_passage
from muster.lists.choices import ListFile, ListUnit
from muster.lists.document import Club, Document
from muster.lists.offers import EditOffer
from muster.offers import TextField
from muster.text.findings import refusal
from muster.text.language import Message


@dataclass(frozen=True)
class PastedText:
    units: tuple[ListUnit, ...]
    merged: ListFile  # The list with those units added.
    report: ImportReport


def read_added_file(document: Document, data: bytes, name: str, answers: Answers | None = None) -> PastedText:
    """Read a file's units to add to a list. A mech that can only be had with standard parts is given them."""
    report = _report_within(document, answers or {})
    try:
        added = read_any(data, name, report)
    except NeedsRefit:
        report = replace(_report_within(document, answers or {}), refit=True)
        added = read_any(data, name, report)
    return PastedText(added.units, merge_lists(document.choices, added), report)


def _report_within(document: Document, answers: Answers) -> ImportReport:
    return ImportReport(Club(Path(), document.game, document.context), answers, document.choices)


def unsettled_lines(document: Document) -> list[SourceLine]:
    """Return the lines that an import left in the list, read afresh. The number of each is its position."""
    lines = []
    for position, stored in enumerate(document.choices.unsettled):
        report = _report_within(document, {})
        read_passage(stored.text, document.game.id, report)
        line = report.lines[0]
        line.number, line.units = position, document.choices.units_guessed_for(stored)
        line.role = Role.UNIT if line.units else Role.UNREAD
        line.notes.clear()
        line.doubts = line.doubts or [stored.warning(document.choices).words]
        lines.append(line)
    return lines


def settling_offers(document: Document, position: int) -> tuple[EditOffer, EditOffer]:
    """Return the two ways to settle a line that an import left: say what it meant, or keep the guess."""
    choices, lines = document.choices, document.choices.unsettled
    dismissed = choices.changed(unsettled=lines[:position] + lines[position + 1 :])

    def settled(answer: str) -> ListFile:
        report = _report_within(document, {})
        meant = read_passage(answer, document.game.id, report)
        if report.doubtful and not meant.units:
            raise refusal("common.pair", label=answer, value=report.doubtful[0].doubts)
        held = [unit for unit in choices.units if unit.key in lines[position].units]
        return _exchanged(dismissed, held, _first_guess(document, position, held), meant)

    answer = TextField("answer", Message("web.retype"), default=DROP, check=to_passage)
    return (
        EditOffer(f"settle-{position}", Message("web.read-again"), settled, [answer]),
        EditOffer(f"dismiss-{position}", Message("web.dismiss-line"), dismissed.changed),
    )


def _first_guess(document: Document, position: int, held: Sequence[ListUnit]) -> Sequence[ListUnit]:
    """Return the units that a line was first read as: those of its reading nearest to what the list holds."""
    readings = unsettled_lines(document)[position].readings if held else []
    guesses = [read_passage(key, document.game.id, _report_within(document, {})).units for key, _ in readings]
    alike = [units for units in guesses if len(units) == len(held)]
    return min(
        alike, key=lambda units: sum(map(len, map(_changes, units, held))), default=[*guesses, held][0]
    )


def _changes(old: ListUnit, new: ListUnit) -> dict[str, object]:
    return {key: value for key, value in new if key != "id" and value != getattr(old, key)}


def _exchanged(
    choices: ListFile, held: Sequence[ListUnit], guessed: Sequence[ListUnit], meant: ListFile
) -> ListFile:
    """Return the list with the units that were meant in place of those held: the guess, as edited since.

    Only what the answer changes from the guess is changed, so edits stay, and so do places in formations.
    """
    if len(guessed) == len(meant.units) and not meant.unsettled:
        changes = list(map(_changes, guessed, meant.units))
        if len(held) == len(changes) or (held and not any(changes)):
            for unit, changed in zip(held, changes, strict=False):
                choices = choices.replacing(unit.changed(**changed))
            return choices
    merged = choices.merged_with(meant)
    position = choices.position(held[0].key) if held else len(choices.units)
    for offset, unit in enumerate(merged.units[len(choices.units) :]):
        merged = merged.moving(unit.key, position + offset)
    for unit in held:
        merged = merged.removing(unit.key)
    return merged
