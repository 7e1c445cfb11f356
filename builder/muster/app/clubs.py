"""Changing a club's figures: one entry at a time, or by spreadsheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from muster.app.catalog import CatalogItem
from muster.core.codes import FileCode, ImportCode
from muster.core.files.loader import open_club, read_club
from muster.core.files.saving import save_club
from muster.core.files.storing import ChangedMeanwhile
from muster.core.files.toml_reader import parse_toml
from muster.core.files.toml_writer import update_nested, write_table
from muster.core.model.catalog import Catalog
from muster.core.model.cells import Change, cells_of, changes_for, columns_of
from muster.core.model.document import Club, context_for
from muster.core.model.fields import FORMAT
from muster.core.model.findings import MusterError, refusal
from muster.core.model.game import AnyGame
from muster.core.model.validation import dotted
from muster.core.resources import Table
from muster.core.text.language import joined, language
from muster.core.text.names import numbered, slug
from muster.exchange.catalog_sheet import sheet_changes, table_csv
from muster.exchange.sheets import read_sheets

_WRONG_GAME = (FileCode.UNKNOWN_VALUE, FileCode.UNKNOWN_ENTRY, ImportCode.WHICH_TABLE)


@dataclass(frozen=True)
class ClubChanges:
    game: AnyGame
    catalog: Catalog  # As it stands before them.
    changes: Sequence[Change]

    @property
    def lines(self) -> list[str]:
        return [str(change.words(self.catalog)) for change in self.changes]

    def applied_to(self, text: str | None, path: Path) -> str:
        """A club file's text with these changes, and its comments. Without a text, a new club's."""
        text = text or write_table({"format": FORMAT, "game": self.game.id, "name": path.stem})
        patches: dict[str, dict[str, Table]] = {}
        for change in self.changes:
            patches.setdefault(change.table, {})[change.key] = change.patch
        text = update_nested(parse_toml(text, str(path)).text, patches)
        if read_club(parse_toml(text, str(path)), path).game is not self.game:
            raise refusal("campaign.other-game", path, game=self.game.name)
        return text

    def write(self, path: Path) -> None:
        """On top of what others have changed meanwhile, unless they changed the same cells."""

        def rewrite(text: str | None) -> str:
            if text and self._overtaken_in(read_club(parse_toml(text, str(path)), path)):
                raise ChangedMeanwhile(path)
            return self.applied_to(text, path)

        save_club(path, rewrite)

    def _overtaken_in(self, club: Club) -> bool:
        catalog = context_for(self.game, club).catalog
        for change in self.changes:
            entry = catalog.table(change.table).get(change.key)
            now = cells_of(entry) if entry else {}
            for column in {*change.before, *change.after}:
                before, after = change.before.get(column), change.after.get(column)
                if before != after and now.get(column) not in (before, after):
                    return True
        return False


@dataclass(frozen=True)
class EntryForm:
    """An entry of a club's catalog, as cells of text that are being edited."""

    item: CatalogItem  # What it started from.
    key: str
    cells: Mapping[str, str]
    copied: Table = field(default_factory=dict)

    @classmethod
    def correcting(cls, item: CatalogItem, club: Path) -> Self:
        catalog = context_for(item.game, club_if_any(club)).catalog
        current = replace(item, catalog=catalog)
        return cls(current, item.key, cells_of(current.entry))

    def as_new(self, name: str) -> Self:
        """A copy under another name, as an entry of the club's own."""
        catalog, table, entry = self.item.catalog, self.item.table, self.item.entry
        key = numbered(
            slug(name) or "club", catalog.index(table).spellings.keys() | catalog.table(table).keys()
        )
        cells = {column: text for column, text in self.cells.items() if column not in entry.unique}
        copied = {
            key: value
            for key, value in entry.stored().items()
            if key in (*entry.inner_tables, entry.price_list)
        }
        return replace(self, key=key, cells=cells | {"name.en": name, "name.fr": name}, copied=copied)

    @property
    def columns(self) -> list[str]:
        """In the player's language. Prices and figures come first, and empty cells last."""
        other = ".en" if language() == "fr" else ".fr"
        columns = [
            each for each in columns_of(self.item.catalog, self.item.table) if not each.endswith(other)
        ]
        return sorted(
            columns, key=lambda each: (not each.startswith(("points", "stats")), each not in self.cells)
        )

    def with_cell(self, column: str, text: str) -> Self:
        """Refuses a text that the catalog could not take."""
        form = replace(self, cells={**self.cells, column: text})
        form.changes()
        return form

    def changes(self) -> ClubChanges:
        item = self.item
        changes = changes_for(
            item.catalog, item.table, self.key, self.cells, lambda at: dotted(at[2:]) or self.key, self.copied
        )
        return ClubChanges(item.game, item.catalog, changes)


def club_if_any(path: Path | None) -> Club | None:
    """None for a club file that is still to be written."""
    return open_club(path) if path and path.exists() else None


def table_sheet(catalog: Catalog, table: str) -> str:
    return table_csv(catalog, table)


def changes_in_sheets(
    files: Mapping[str, bytes], games: Sequence[AnyGame], club: Club | None, table: str | None
) -> ClubChanges:
    """A new club does not say which game the sheets are for, so each is tried."""
    sheets = [
        (joined(filter(None, [name, title])), rows)
        for name, data in files.items()
        for title, rows in read_sheets(data, name).items()
        if rows
    ]
    attempts: list[MusterError] = []
    for game in games:
        catalog = context_for(game, club).catalog
        try:
            changes = [
                change for name, rows in sheets for change in sheet_changes(rows, name, catalog, table)
            ]
        except MusterError as problem:
            attempts.append(problem)
        else:
            return ClubChanges(game, catalog, changes)
    raise min(attempts, key=lambda problem: sum(each.code in _WRONG_GAME for each in problem.findings))
