"""A club file's text, with its forms and the new text that a change gives. Nothing here touches a disk."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self, TypeVar

from muster.catalog.corrections import as_correction, corrected_id
from muster.catalog.entries import BOOKKEEPING, Catalog, Entry, Named
from muster.catalog.view import SETTINGS, FieldPath
from muster.clubs.catalog_items import CatalogItem
from muster.clubs.changes import LONGEST_ID, ClubChange, changed_values, typed_name
from muster.clubs.field_text import differences
from muster.clubs.field_types import FieldType
from muster.clubs.form_fields import FormField
from muster.files.fields import FORMAT, Record
from muster.files.toml_editor import apply_changes
from muster.files.toml_reader import parse_toml
from muster.files.toml_writer import write_table
from muster.files.validation import KeyPath, validate
from muster.game import AnyGame
from muster.lists.choices import ClubFile
from muster.lists.document import Club
from muster.lists.loading import read_club
from muster.resources import Table
from muster.text.codes import FileCode
from muster.text.findings import Finding, MusterError, reason, refusal
from muster.text.language import Message, Words, joined
from muster.text.names import numbered, slug

RecordT = TypeVar("RecordT", bound=Record)


@dataclass(frozen=True)
class ClubOutcome:
    """What a change gives."""

    editor: "ClubEditor"
    entry: str  # The one to show next: a copy has a new id.
    words: Words  # What has changed. Empty if nothing has.


@dataclass(frozen=True)
class ClubEditor:
    """One state of a club file. A change gives a new editor."""

    text: str
    club: Club
    units: str

    @classmethod
    def read(cls, text: str, path: Path, units: str) -> Self:
        """Read a club's text. `path` only names the file in messages."""
        return cls(text, read_club(parse_toml(text, str(path)), path), units)

    @classmethod
    def new(cls, game: AnyGame, name: str, path: Path, units: str) -> Self:
        head = {"format": FORMAT, "game": game.id, "name": typed_name(name)}
        return cls.read(write_table(head), path, units)

    @property
    def game(self) -> AnyGame:
        return self.club.game

    @property
    def catalog(self) -> Catalog:
        return self.club.context.catalog

    @property
    def name(self) -> str:
        return self.club.context.club_name or ""

    def has(self, table: str, key: str) -> bool:
        return table in self.catalog.entry_models() and key in self.catalog.table(table)

    def item(self, table: str, key: str) -> CatalogItem:
        if not self.has(table, key):
            raise refusal("clubs.no-such-entry")
        return CatalogItem(self.game, self.catalog, table, key)

    def form(self, table: str = SETTINGS, key: str = "") -> FormField:
        """Return the form of an entry, or else of the club's settings."""
        if table != SETTINGS:
            return self.item(table, key).form(self.units, to_edit=True)
        model, tables = self.game.club_model, set(self.catalog.entry_models())
        blank = model.model_validate({"format": FORMAT, "game": self.game.id, "name": self._file.name})
        now, was = (each.model_dump(mode="json", exclude=tables) for each in (self._file, blank))
        view, record = self.game.catalog_view(self.catalog), FieldType("record", model=model)
        return FormField(view, self.units, FieldPath(SETTINGS, ""), record, now, was, title=self.name)

    def corrected(self) -> list[CatalogItem]:
        """Return the entries that the club has corrected or made."""
        return [self.item(table, key) for table, key in self._spellings]

    def lost_in(self, other: "ClubEditor") -> list[CatalogItem]:
        """Return the club's own entries that another state of it does not have."""
        return [item for item in self.corrected() if not other.has(item.table, item.key)]

    def changes_to(self, item: CatalogItem) -> Words:
        """Say how an entry differs from the one that Muster ships."""
        if item.shipped is None:
            return Message("clubs.own-entry")
        form = self.form(item.table, item.key)
        return joined(differences(replace(form, now=form.was), form))

    def apply(self, change: ClubChange) -> ClubOutcome:
        """Make a change, unless it would leave a file that Muster could not read."""
        table, key = change.table, change.entry
        if change.action == "copy":
            return self._copy(self.item(table, key), typed_name("".join(change.values)))
        if change.action == "reset" and not change.field:
            return self._forget(self.item(table, key))
        form = self.form(table, key)
        wanted = changed_values(form, change)
        if wanted == form.now:
            return ClubOutcome(self, key, "")
        if table == SETTINGS:
            editor = self._with_settings(wanted)
        else:
            model = self.catalog.entry_models()[table]
            editor = self.with_entries({(table, key): self._valid(model, wanted, table, key)})
        moved = list(differences(form, editor.form(table, key)))
        return ClubOutcome(
            editor, key, Message("common.pair", label=form.label, value=moved) if moved else ""
        )

    def with_entries(self, entries: Mapping[tuple[str, str], Entry]) -> Self:
        """Return the club with these entries, by table and id. Its file says only how they differ."""
        was: Table = {table: {} for table, _ in entries}
        now: Table = {table: {} for table, _ in entries}
        for (table, key), entry in entries.items():
            item = CatalogItem(self.game, self.catalog, table, key)
            typed = self._spellings.get((table, key), key)
            if self.has(table, key):
                was[table][typed] = _correction(item, item.entry)
            if correction := _correction(item, entry):
                now[table][typed] = correction
        editor = self._rewritten(was, now)
        for (table, key), entry in entries.items():
            if not editor.has(table, key) or _figures(editor.item(table, key).entry) != _figures(entry):
                raise refusal("clubs.cannot-write", self.club.path)
        return editor

    def _copy(self, item: CatalogItem, name: str) -> ClubOutcome:
        catalog, tables = self.catalog, item.tables
        key, names = slug(name)[:LONGEST_ID], catalog.index(tables[0])
        is_named = isinstance(catalog.table(tables[0])[item.key], Named)
        if names.owners(name) if is_named else key in catalog.table(item.table):
            raise refusal("clubs.name-taken", name=name)
        if is_named:
            ids = (each for table in tables for each in catalog.table(table))
            key = numbered(key or "club", {*map(slug, names.spellings), *ids})
        copies: Table = {}
        for table in tables:
            entry = catalog.table(table)[item.key]
            copy = {k: v for k, v in entry.stored().items() if k not in (*BOOKKEEPING, *entry.unique)}
            copies[table] = {key: copy | {"name": name} if isinstance(entry, Named) else copy}
            if not catalog.may_add(table, key, copies[table][key]):
                raise refusal("clubs.cannot-copy")
        return ClubOutcome(self._rewritten({}, copies), key, Message("clubs.made", name=name))

    def _forget(self, item: CatalogItem) -> ClubOutcome:
        """Drop the club's corrections to an entry, or delete one of its own."""
        is_own = item.shipped is None
        gone: Table = {
            table: {self._spellings[table, item.key]: {}}
            for table in (item.tables if is_own else [item.table])
            if (table, item.key) in self._spellings
        }
        if not gone:
            return ClubOutcome(self, item.key, "")
        editor = self._rewritten(gone, {table: {} for table in gone}, deleted=item)
        return ClubOutcome(
            editor, item.key, Message("clubs.deleted" if is_own else "clubs.restored", name=item.name)
        )

    def _with_settings(self, wanted: Table) -> Self:
        given = {key: value for key, value in wanted.items() if value is not None}
        states = self._file, self._valid(self.game.club_model, given, SETTINGS, "")
        tables = self.catalog.entry_models()
        was, now = ({k: v for k, v in each.stored().items() if k not in tables} for each in states)
        return self._rewritten(was, now)

    def _rewritten(self, was: Table, now: Table, deleted: CatalogItem | None = None) -> Self:
        """Carry a difference into the text, and read the club again."""
        headers = {key: 2 if key in self.catalog.entry_models() else 1 for key in now}
        text, path = apply_changes(self.text, was, now, headers=headers), self.club.path
        try:
            file = parse_toml(text, str(path)).read(self.game.club_model)
            context = self.game.context(file, path.stem, self._place)
        except MusterError as problem:
            raise MusterError(_without_ids(each, deleted) for each in problem.findings) from None
        return replace(self, text=text, club=replace(self.club, context=context))

    def _valid(self, model: type[RecordT], data: Table, table: str, key: str) -> RecordT:
        def in_labels(finding: Finding) -> Finding:
            if finding.code != FileCode.MISSING_KEY:
                return finding
            return reason(
                "clubs.needs-first", label=self._place((table, key, str(finding.words.params["key"])))
            )

        try:
            return validate(model, data, self._place, (table, key))
        except MusterError as problem:
            raise MusterError(map(in_labels, problem.findings)) from None

    def _place(self, path: KeyPath) -> Words:
        """Name a place in the file as the player knows it: by a field's label, or else the entry's name."""
        table, key, *within = map(str, path)
        if table != SETTINGS and not self.has(table, key):
            return self.game.catalog_view(self.catalog).table_name(table)
        form = self.form(table, key)
        fields = (form.find(".".join(within[:length])) for length in range(len(within), 0, -1))
        return next(filter(None, fields), form).label

    @property
    def _file(self) -> ClubFile:
        assert self.club.context.club
        return self.club.context.club

    @cached_property
    def _spellings(self) -> dict[tuple[str, str], str]:
        """How the file spells each entry that it touches, which may be by a name."""
        shipped = self.game.catalog()
        return {
            (table, corrected_id(shipped, table, typed, patch)): typed
            for table in shipped.entry_models()
            for typed, patch in self._file.corrections(table).items()
        }


def _correction(item: CatalogItem, wanted: Entry) -> Table:
    """Return the least that a club file must say for an entry to be `wanted`."""
    brief = {name: value for name, value in wanted.stored().items() if name not in ("origin", "origins")}
    if wanted.origin == "club" or item.shipped is None:
        return brief
    patch = _patch(_figures(item.shipped), _figures(wanted), brief)
    return as_correction(item.game.catalog(), item.table, item.key, patch) if patch else {}


def _patch(shipped: Table, wanted: Table, brief: Table) -> Table:
    """Return what differs, with `false` for a figure that goes. `brief` is `wanted` without its defaults."""
    patch: Table = {}
    for key in shipped | wanted:
        was, now = shipped.get(key), wanted.get(key)
        if now == was:
            continue
        if isinstance(was, dict) and isinstance(now, dict):
            patch[key] = _patch(was, now, brief.get(key, {}))
        else:
            patch[key] = False if now is None else brief.get(key, now)
    return patch


def _figures(entry: Entry) -> Table:
    return entry.model_dump(mode="json", exclude={"origin", "origins"})


def _without_ids(finding: Finding, deleted: CatalogItem | None) -> Finding:
    """Reword an unknown id, which would mean nothing to the player."""
    if finding.code != FileCode.UNKNOWN_ID:
        return finding
    told = reason("clubs.still-used", name=deleted.name) if deleted else reason("clubs.copy-one-instead")
    return told.at(finding.place) if finding.place else told
