"""Catalogs: tables of entries with their origins, and a club's corrections laid over them."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

from muster.core.codes import FileCode
from muster.core.model.fields import (
    Bilingual,
    FieldError,
    Key,
    Keys,
    Label,
    Labels,
    Record,
    Wording,
    key_spelling,
    one_of,
)
from muster.core.model.findings import Finding, MusterError, error, refusal
from muster.core.model.validation import KeyPath, Locate, models_in, validate
from muster.core.resources import Table, game_homes, read_shipped
from muster.core.text.language import Message, Words, has_message
from muster.core.text.names import NameIndex, slug, suggestion

ORIGINS = ("text", "base-2012", "base-2018", "classic", "house", "club")
Origin = Annotated[Literal["text", "base-2012", "base-2018", "classic", "house", "club"], one_of(*ORIGINS)]
Patches = Mapping[str, Mapping[str, Table]]
_NOT_FIGURES = ("name", "aliases", "former_ids", "origin", "origins", "note")


class Entry(Record):
    """A row of a catalog. `origins` lists the figures that do not come from `origin`."""

    # Fields that no single cell of a spreadsheet could hold. They are edited in the club file itself.
    inner_tables: ClassVar[tuple[str, ...]] = ()
    unique: ClassVar[tuple[str, ...]] = ("aliases",)  # What a copy of the entry does not take.
    price_list: ClassVar[str | None] = None  # A field of offers by id, where a bare price stands for one.

    origin: Origin
    origins: dict[Label, Origin] = {}
    note: Wording | None = None

    def origin_of(self, figure: str) -> str:
        while figure and figure not in self.origins:
            figure = figure.rpartition(".")[0]
        return self.origins.get(figure, self.origin)

    def figures(self) -> Table:
        stored = self.model_dump(mode="json", exclude_defaults=True, exclude=set(_NOT_FIGURES))
        return flatten(stored)

    @property
    def corrected(self) -> bool:
        return "club" in (self.origin, *self.origins.values())


class Named(Entry):
    name: Bilingual
    aliases: Labels = ()
    former_ids: Keys = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name.en, self.name.fr, *self.aliases, *self.former_ids)


class Rule(Named):
    """A rule in our own words. It concerns a list that has one of the topics in `when`."""

    inner_tables: ClassVar[tuple[str, ...]] = ("when",)

    text: Wording | None = None
    group: Key | None = None
    when: Labels = ()


class Catalog(Record):
    """Every field but `version` is a table of entries by id."""

    game: ClassVar[str]

    version: Label

    def __hash__(self) -> int:
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other

    @classmethod
    def shipped(cls) -> Self:
        game, data = cls.game, Table()
        for path in sorted(game_homes()[game].catalog.rglob("*.toml")):
            for key, value in read_shipped(path).items():
                if key == "title":  # The game's own name, read by the registry.
                    continue
                data[key] = data.get(key, {}) | value if isinstance(value, dict) else value
        return validate(cls, data, lambda path: f"catalogs/{game}, {'.'.join(map(str, path))}")

    @classmethod
    def entry_models(cls) -> dict[str, type[Entry]]:
        found = {name: next(models_in(field.annotation), None) for name, field in cls.model_fields.items()}
        return {name: model for name, model in found.items() if model and issubclass(model, Entry)}

    def table(self, name: str) -> Mapping[str, Entry]:
        entries: Mapping[str, Entry] = getattr(self, name)
        return entries

    @cached_property
    def _indexes(self) -> dict[str, NameIndex]:
        return {}

    def index(self, table: str) -> NameIndex:
        if table not in self._indexes:
            entries = self.table(table).items()
            self._indexes[table] = NameIndex(
                {k: e.spellings if isinstance(e, Named) else () for k, e in entries}
            )
        return self._indexes[table]

    def find(self, table: str, typed: str) -> str | None:
        return typed if typed in self.table(table) else self.index(table).find(typed)

    def name_of(self, table: str, key: str) -> Words:
        entry = self.table(table).get(key)
        return entry.name if isinstance(entry, Named) else key

    def suggest(self, table: str, typed: str) -> Message:
        nearest = self.index(table).nearest(typed)
        return suggestion(Message("common.name-and-id", name=self.name_of(table, k), id=k) for k in nearest)

    def column_label(self, column: str) -> Words:
        for file in (f"{self.game}-figure", "figure"):
            if has_message(key := f"{file}.{slug(column)}"):
                return Message(key)
        return column

    def require(self, table: str, typed: str) -> str:
        """The id of an entry, by any of its names."""
        if (key := self.find(table, typed)) is None:
            raise refusal(FileCode.UNKNOWN_ID, id=typed, hint=self.suggest(table, typed))
        return key

    def may_add(self, table: str, key: str, patch: Table) -> bool:
        """Whether an unknown id is a club's own entry, and not a slip of the keyboard."""
        return issubclass(self.entry_models()[table], Named) and "name" in patch

    def faults(self, table: str, key: str) -> Iterator[FieldError]:
        """What is wrong with an entry that its own model cannot know."""
        return iter(())

    def references(self, table: str, key: str) -> Iterator[tuple[KeyPath, str, str]]:
        """The ids that an entry names: where, the table that they belong to, and the id."""
        return iter(())

    def corrected_by(self, patches: Patches, locate: Locate) -> Self:
        """This catalog with a club's entries laid over it, or every reason why that cannot be."""
        tables = {name: dict(self.table(name)) for name in self.entry_models()}
        findings: list[Finding] = []
        touched: list[tuple[str, str, str]] = []
        for table, entries in patches.items():
            for typed, patch in entries.items():
                key = self._corrected_id(table, typed, patch)
                try:
                    tables[table][key] = self._patched(table, key, patch, locate, (table, typed))
                    touched.append((table, key, typed))
                except MusterError as problem:
                    findings += problem.findings
        catalog = self.model_construct(version=self.version, **tables)  # type: ignore[arg-type]
        for table, key, typed in touched:
            findings += [fault.finding.at(locate((table, typed))) for fault in catalog.faults(table, key)]
            for path, target, wanted in catalog.references(table, key):
                if wanted not in catalog.table(target) and wanted not in patches.get(target, {}):
                    unknown = error(FileCode.UNKNOWN_ID, id=wanted, hint=catalog.suggest(target, wanted))
                    findings.append(unknown.at(locate((table, typed, *path))))
        if findings:
            raise MusterError(findings)
        return catalog

    def _corrected_id(self, table: str, typed: str, patch: Table) -> str:
        """An entry that brings its own name is new, even if its id is spelled like another's alias."""
        found = self.find(table, typed)
        entry = self.table(table).get(found or "")
        if isinstance(entry, Named) and "name" in map(key_spelling, patch) and typed not in entry.former_ids:
            return typed
        return found or typed

    def _patched(self, table: str, key: str, patch: Table, locate: Locate, at: KeyPath) -> Entry:
        model = self.entry_models()[table]
        base = self.table(table).get(key)
        patch = {key_spelling(name): value for name, value in patch.items()}
        if base is None:
            if not self.may_add(table, key, patch):
                unknown = error(FileCode.UNKNOWN_ENTRY, id=key, hint=self.suggest(table, key))
                raise MusterError([unknown.at(locate(at))])
            return validate(model, patch | {"origin": "club"}, locate, at)
        entry = validate(model, _merged_tables(base.stored(), patch) | {"origin": base.origin}, locate, at)
        before, after = base.figures(), entry.figures()
        moved = {name for name in before | after if before.get(name) != after.get(name)}
        if (
            "points" in patch
        ):  # A price that the club restates is the club's too: so it agrees to a free item.
            moved.add("points")
        return entry.changed(origins=base.origins | dict.fromkeys(sorted(moved), "club"))


def _merged(base: object, patch: object) -> object:
    if not isinstance(base, dict):
        return patch
    if not isinstance(patch, dict):  # A bare figure changes an offer's price and keeps its effect.
        return base | {"points": patch} if "points" in base else patch
    return _merged_tables(base, patch)


def _merged_tables(base: Table, patch: Table) -> Table:
    known = {slug(key): key for key in base}
    changes = {known.get(slug(key), key): value for key, value in patch.items()}
    withdrawn = {key for key, value in changes.items() if value is False and isinstance(base.get(key), dict)}
    merged = base | {key: _merged(base.get(key), value) for key, value in changes.items()}
    return {key: value for key, value in merged.items() if key not in withdrawn}


def flatten(table: Table, prefix: str = "") -> Table:
    flat: Table = {}
    for key, value in table.items():
        flat |= flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {f"{prefix}{key}": value}
    return flat


def nest(flat: Table) -> Table:
    nested: Table = {}
    for path, value in flat.items():
        *parents, last = path.split(".")
        table = nested
        for parent in parents:
            if not isinstance(table.get(parent), dict):
                table[parent] = {}
            table = table[parent]
        table[last] = value
    return nested
