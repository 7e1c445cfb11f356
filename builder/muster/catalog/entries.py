"""Defines catalogs, whose entries carry their origins."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self, TypeVar, get_args

from muster.catalog.tables import EntryTable, read_tables
from muster.files.fields import (
    Amount,
    Bilingual,
    FieldError,
    Key,
    Keys,
    Label,
    Labels,
    Record,
    Wording,
    one_of,
)
from muster.files.validation import KeyPath, models_in, validate
from muster.resources import Table, game_homes, read_shipped
from muster.text.codes import FileCode
from muster.text.findings import refusal
from muster.text.language import Message, Words, has_message
from muster.text.names import NameIndex, slug, suggestion

_OriginName = Literal["text", "base-2012", "base-2018", "base-2024", "recalled", "classic", "house", "club"]
Origin = Annotated[_OriginName, one_of(*get_args(_OriginName))]
_ABOUT_THE_GAME = "game.toml"
_FIRST_RELEASE = "release-1.0.toml"
BOOKKEEPING = ("origin", "origins", "note", "former_ids")  # Neither a copy nor a spreadsheet takes these.
_NOT_FIGURES = ("name", "aliases", *BOOKKEEPING)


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
    """An entry that a player can find by its name."""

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


class Rate(Named):
    """A figure of the rules that belongs to no other table, such as a surcharge."""

    value: Amount


class Catalog(Record):
    """A game's figures. Every field but `version` is a table of entries by id."""

    game: ClassVar[str]

    version: Label
    # Tables whose entries extend, under the same id, those of the table that is the key.
    extensions: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # The paths of the figures that enter a price, which a campaign holds still. A "*" stands for every id.
    price_figures: ClassVar[tuple[str, ...]] = ()

    def __hash__(self) -> int:
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other

    @classmethod
    def shipped(cls) -> Self:
        """Read the game's catalog. A large table has a folder of its name, parsed when it is first used."""
        folder, models = game_homes()[cls.game].catalog, cls.entry_models()
        paths = (
            path
            for path in sorted(folder.glob("*.toml"))
            if path.name not in (_ABOUT_THE_GAME, _FIRST_RELEASE)
        )
        small = read_tables(paths)
        assert small.keys() <= models.keys(), f"{folder} has a table that its game does not know"

        def parse(table: str) -> Table:
            large = read_tables(sorted((folder / table).glob("*.toml")))
            assert not large or (list(large) == [table] and not small[table]), (
                f"{table}/ must hold that table, whole and alone"
            )
            return small[table] or large[table]

        tables: Table = {
            name: EntryTable(partial(parse, name), partial(_shipped_entry, model, cls.game, name))
            for name, model in models.items()
        }
        return cls.model_construct(version=read_shipped(folder / _ABOUT_THE_GAME)["version"], **tables)

    @classmethod
    @cache
    def entry_models(cls) -> Mapping[str, type[Entry]]:
        found = {name: next(models_in(field.annotation), None) for name, field in cls.model_fields.items()}
        return {name: model for name, model in found.items() if model and issubclass(model, Entry)}

    def table(self, name: str) -> EntryTable[Entry]:
        entries: EntryTable[Entry] = getattr(self, name)
        return entries

    @cached_property
    def _indexes(self) -> dict[str, NameIndex]:
        return {}

    @cached_property
    def _club_names(self) -> dict[str, NameIndex]:
        """Return the names that a club has given, by table."""
        return {}

    def index(self, table: str) -> NameIndex:
        if table not in self._indexes:
            entries = self.table(table)
            unread = entries.unvalidated()
            self._indexes[table] = NameIndex(
                {
                    key: _spellings_in(unread[key]) if key in unread else _spellings(entries[key])
                    for key in entries
                }
            )
        return self._indexes[table]

    def find(self, table: str, typed: str) -> str | None:
        """Return the id of the entry that has this id or name, if one does.

        A name that a club has given keeps its meaning when the catalog gains an entry of that name.
        """
        found = typed if typed in self.table(table) else self.index(table).find(typed)
        if table in self._club_names and (found is None or self.is_added_since_first_release(table, found)):
            return self._club_names[table].find(typed) or found
        return found

    def is_added_since_first_release(self, table: str, key: str) -> bool:
        """Tell whether Muster has added this entry since clubs were first free to use its id."""
        entry = self.table(table).get(key)
        return entry is not None and entry.origin != "club" and not self.is_first_id(table, key)

    def is_first_id(self, table: str, key: str) -> bool:
        """Tell whether catalog 1.0 had this id. In a game that had no such catalog, every id counts."""
        first = self.first_release()
        return first is None or key in first.get(table, ())

    def first_release(self) -> Table | None:
        """Return what is on record of this game's catalog 1.0, if it had one."""
        return _read_if_present(game_homes()[self.game].catalog / _FIRST_RELEASE)

    def name_of(self, table: str, key: str) -> Words:
        entry = self.table(table).get(key)
        return entry.name if isinstance(entry, Named) else key

    def suggest(self, table: str, typed: str) -> Message:
        nearest = self.index(table).nearest(typed)
        return suggestion(Message("common.name-and-id", name=self.name_of(table, k), id=k) for k in nearest)

    def column_label(self, column: str) -> Words:
        return figure_words(self, column) or column

    def require(self, table: str, typed: str) -> str:
        """Return the id of an entry, by any of its names."""
        if (key := self.find(table, typed)) is None:
            raise refusal(FileCode.UNKNOWN_ID, id=typed, hint=self.suggest(table, typed))
        return key

    def may_add(self, table: str, key: str, patch: Table) -> bool:
        """Tell whether an unknown id is a club's own entry, and not a slip of the keyboard."""
        return issubclass(self.entry_models()[table], Named) and "name" in patch

    def faults(self, table: str, key: str) -> Iterator[FieldError]:
        """Yield what is wrong with an entry that its own model cannot know."""
        return iter(())

    def references(self, table: str, key: str) -> Iterator[tuple[KeyPath, str, str]]:
        """Yield the ids that an entry names: where, the table that they belong to, and the id."""
        return iter(())

    def overlaid(self, changes: Mapping[str, Mapping[str, Entry]]) -> Self:
        """Return a copy with these entries, by table and id, in place of its own."""
        # A club's own entry does not inherit the rows that Muster has since added under its id.
        orphans = {
            extension: [
                key
                for key, entry in changes.get(table, {}).items()
                if entry.origin == "club" and self.is_added_since_first_release(extension, key)
            ]
            for table, extensions in self.extensions.items()
            for extension in extensions
        }
        tables: Table = {
            name: self.table(name).overlaid(changes.get(name, {}), without=orphans.get(name, ()))
            for name in self.entry_models()
        }
        catalog = self.model_construct(version=self.version, **tables)
        for table, entries in changes.items():
            given = {key: self._names_given(table, key, entry) for key, entry in entries.items()}
            if any(given.values()):
                catalog._club_names[table] = NameIndex({key: names for key, names in given.items() if names})
        return catalog

    def _names_given(self, table: str, key: str, entry: Entry) -> list[str]:
        before = () if entry.origin == "club" else _spellings(self.table(table)[key])
        return [name for name in _spellings(entry) if name not in before]


CatalogT = TypeVar("CatalogT", bound=Catalog)


def figure_words(catalog: Catalog, name: str, /, **params: object) -> Message | None:
    """Return a message of the game's figure labels, or else of the common ones, if either has it."""
    keys = (f"{file}.{slug(name)}" for file in (f"{catalog.game}-figure", "figure"))
    return next((Message(key, **params) for key in keys if has_message(key)), None)


def _shipped_entry(model: type[Entry], game: str, table: str, key: str, data: Table) -> Entry:
    return validate(model, data, lambda path: f"catalogs/{game}, {'.'.join(map(str, path))}", (table, key))


@cache
def _read_if_present(path: Path) -> Table | None:
    return read_shipped(path) if path.exists() else None


def _spellings(entry: Entry) -> tuple[str, ...]:
    return entry.spellings if isinstance(entry, Named) else ()


def _spellings_in(keys: Table) -> tuple[str, ...]:
    name = keys.get("name", {})
    names = [name] if isinstance(name, str) else name.values()
    return (*names, *keys.get("aliases", ()), *keys.get("former_ids", ()))


def flatten(table: Table, prefix: str = "") -> Table:
    """Return nested tables as one, with dotted keys."""
    flat: Table = {}
    for key, value in table.items():
        flat |= flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {f"{prefix}{key}": value}
    return flat


def nest(flat: Table) -> Table:
    """Undo `flatten`."""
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
