"""Changing a club's figures by spreadsheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from muster.catalog.corrections import with_corrections
from muster.catalog.entries import Catalog
from muster.clubs.catalog_items import CatalogItem
from muster.clubs.editor import ClubEditor
from muster.clubs.field_text import differences
from muster.clubs.spreadsheet_cells import EntryChange, cells_of
from muster.clubs.spreadsheet_rows import are_titles, sheet_changes, table_rows
from muster.files.preferences import preference
from muster.files.spreadsheets import read_sheets
from muster.files.storing import ChangedMeanwhile
from muster.files.validation import dotted
from muster.game import AnyGame
from muster.lists.document import Club, context_for
from muster.lists.saving import save_club
from muster.resources import Table
from muster.text.codes import FileCode, ImportCode
from muster.text.findings import MusterError
from muster.text.language import Message, Words, joined

_WRONG_GAME = (FileCode.UNKNOWN_VALUE, FileCode.UNKNOWN_ENTRY, ImportCode.WHICH_TABLE)


@dataclass(frozen=True)
class SheetChanges:
    """The changes that some spreadsheets would make to a club's catalog."""

    game: AnyGame
    catalog: Catalog  # As it stands before them.
    changes: Sequence[EntryChange]
    skipped: Sequence[Message] = ()  # Sums, remarks and sheets of notes.

    @property
    def lines(self) -> list[str]:
        """What each change does, for the player to confirm."""
        return [str(self._words(change)) for change in self.changes]

    def write(self, path: Path) -> None:
        """Save them in a club's file, or a new one, unless someone has changed the same cells meanwhile."""
        patches: dict[str, dict[str, Table]] = {}
        for change in self.changes:
            patches.setdefault(change.table, {})[change.key] = change.patch

        def rewrite(text: str | None) -> str:
            units = preference("units")
            club = (
                ClubEditor.read(text, path, units)
                if text
                else ClubEditor.new(self.game, path.stem, path, units)
            )
            if self._clashes_with(club.club):
                raise ChangedMeanwhile(path)
            wanted = with_corrections(club.catalog, patches, dotted)
            entries = {(each.table, each.key): wanted.table(each.table)[each.key] for each in self.changes}
            return club.with_entries(entries).text

        save_club(path, rewrite)

    def _words(self, change: EntryChange) -> Words:
        item, units = CatalogItem(self.game, change.catalog, change.table, change.key), preference("units")
        if not change.before:
            return Message("clubs.made", name=item.name)
        old, new = replace(item, catalog=self.catalog).form(units), item.form(units)
        return Message("common.pair", label=old.label, value=list(differences(old, new)))

    def _clashes_with(self, club: Club) -> bool:
        """Whether the club now has a third value in a cell that these change. Another game's is refused."""
        catalog = context_for(self.game, club).catalog
        for change in self.changes:
            entry = catalog.table(change.table).get(change.key)
            now = cells_of(entry) if entry else {}
            for column in {*change.before, *change.after}:
                before, after = change.before.get(column), change.after.get(column)
                if before != after and now.get(column) not in (before, after):
                    return True
        return False


def changes_in_sheets(
    files: Mapping[str, bytes], games: Sequence[AnyGame], club: Club | None, table: str | None
) -> SheetChanges:
    """Read the changes that sheets make. A new club does not tell their game, so each game is tried."""
    sheets, skipped = [], []
    for file, data in files.items():
        filled = {title: rows for title, rows in read_sheets(data, file, are_titles).items() if rows}
        tables = [title for title, rows in filled.items() if any(are_titles(cells) for _, cells in rows)]
        for title, rows in filled.items():
            place = joined(filter(None, [file, title]))
            if tables and title not in tables:
                skipped.append(Message("exchange.sheet-ignored", place=place))
            else:
                kept, notes = table_rows(rows, place)
                sheets.append((place, kept))
                skipped += notes
    attempts: list[MusterError] = []
    for game in games:
        catalog = context_for(game, club).catalog
        try:
            changes = sheet_changes(sheets, catalog, table)
        except MusterError as problem:
            attempts.append(problem)
        else:
            return SheetChanges(game, catalog, changes, skipped)
    raise min(attempts, key=lambda problem: sum(each.code in _WRONG_GAME for each in problem.findings))
