"""How a game's catalog and club settings read to a player, who knows names and no ids."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Generic

from muster.catalog.entries import Catalog, CatalogT, Rule, figure_words
from muster.text.language import Message, Words, has_message

SETTINGS = ""  # In the place of a table: the keys of a club file that correct no entry.
EACH_LIST_CHOOSES = Message("clubs.each-list-chooses")


@dataclass(frozen=True)
class FieldPath:
    """A field of an entry or of a club's settings, with the fields that it lies within."""

    table: str
    entry: str
    fields: tuple[str, ...] = ()

    @property
    def field(self) -> str:
        return self.fields[-1]

    def within(self, field: str) -> "FieldPath":
        return replace(self, fields=(*self.fields, field))


@dataclass(frozen=True)
class Vocabulary:
    """The values that a field can take (for a table, the names of its rows)."""

    values: Callable[[], Iterable[str]]  # Worked out only when they are offered.
    name: Callable[[str], Words]
    table: str | None = None  # If they are the ids of entries.


@dataclass(frozen=True)
class CatalogView(Generic[CatalogT]):
    """Names the ids and the settings of a game's catalog.

    Labels come from `<game>-figure.toml`: `<field>`, `value-<word>`, `table-<name>` and `entry-<table>`.
    """

    catalog: CatalogT
    hidden_fields: ClassVar[frozenset[str]] = frozenset()  # Muster's own bookkeeping, which no form shows.

    def summary(self, table: str, key: str, units: str) -> str:
        """Return one line of figures for a row of `muster catalog`."""
        return ""

    def search_words(self, table: str, key: str) -> list[Words]:
        """Return what finds an entry, besides its own names."""
        return []

    def entry_name(self, table: str, key: str) -> Words:
        """Name an entry, even a row that has no name of its own."""
        return figure_words(self.catalog, f"entry-{table}", key=key) or self.catalog.name_of(table, key)

    def entry_kind(self, table: str, key: str) -> Words:
        """Return what tells an entry from one of the same name elsewhere."""
        return self.table_name(table)

    def table_name(self, table: str) -> Words:
        return figure_words(self.catalog, f"table-{table}") or table

    def entry_ids(self, table: str, keep: Callable[[str], bool] = bool) -> Vocabulary:
        """Return the ids of a table that `keep` accepts, each under its name."""
        entries = self.catalog.table(table)
        return Vocabulary(lambda: filter(keep, entries), partial(self.entry_name, table), table)

    def words(self, field: str, words: Callable[[], Iterable[str]]) -> Vocabulary:
        """Return the words that a field can hold, each under its label."""
        return Vocabulary(words, partial(word_name, self.catalog, field))

    def chapters(self) -> Vocabulary:
        """Return the groups that a table's rules print in, under their headings on paper."""

        def name(group: str) -> Words:
            key = f"{self.catalog.game}-sheet.group-{group}"
            return Message(key) if has_message(key) else word_name(self.catalog, "group", group)

        def groups() -> Iterable[str]:
            rules = self.catalog.table("reference").values()
            return dict.fromkeys(rule.group for rule in rules if isinstance(rule, Rule) and rule.group)

        return Vocabulary(groups, name)

    def vocabulary(self, place: FieldPath) -> Vocabulary | None:
        """Return the values of a field that holds ids, or words that have their names elsewhere."""
        return None

    def label(self, place: FieldPath) -> Words:
        """Return a field's most precise label: for this table, within this field, or anywhere."""
        names = ["-".join([place.table, *place.fields]), "-".join(place.fields[-2:]), place.field]
        found = (figure_words(self.catalog, name) for name in names)
        return next(filter(None, found), place.field.replace("_", " "))

    def unset(self, place: FieldPath) -> Words | None:
        """Say what it means to leave out a setting, if a club may."""
        is_agreed = place.table == SETTINGS and place.fields == ("limit",)
        return EACH_LIST_CHOOSES if is_agreed else None

    def field_lines(self, place: FieldPath, units: str) -> list[str] | None:
        """Return a field's lines for `muster catalog show`, if it reads better in the game's own way."""
        return None

    def figure_text(self, field: str, figure: str) -> str:
        """Write a number, or a game's own kind of figure, as players say it, in a form that reads back."""
        return figure


def word_name(catalog: Catalog, field: str, word: str) -> Words:
    """Name a word that a field holds. A club's own word stays as it was typed."""
    return figure_words(catalog, f"value-{field}-{word}") or figure_words(catalog, f"value-{word}") or word
