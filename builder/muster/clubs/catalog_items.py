"""The entries of a catalog as a player meets them: listed, searched by name, and read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from muster.catalog.distances import with_distances
from muster.catalog.entries import Catalog, Entry, Named
from muster.catalog.view import CatalogView, FieldPath
from muster.clubs.field_text import figure_lines
from muster.clubs.field_types import FieldType
from muster.clubs.form_fields import FormField
from muster.game import AnyGame, find_game, game_names
from muster.lists.document import Club, context_for
from muster.text.codes import FileCode
from muster.text.findings import refusal
from muster.text.language import Words, joined, t
from muster.text.names import best_matches, searchable_text, slug, suggest_among


@dataclass(frozen=True)
class CatalogItem:
    """An entry, with the game, the catalog and the table that it belongs to."""

    game: AnyGame
    catalog: Catalog
    table: str
    key: str

    @property
    def view(self) -> CatalogView[Catalog]:
        return self.game.catalog_view(self.catalog)

    @property
    def entry(self) -> Entry:
        return self.catalog.table(self.table)[self.key]

    @property
    def shipped(self) -> Entry | None:
        """The entry as Muster ships it, or None if a club has made it."""
        return None if self.entry.origin == "club" else self.game.catalog().table(self.table)[self.key]

    @property
    def tables(self) -> list[str]:
        """The tables that have figures of this thing, such as a horse. The one that names it comes first."""
        families = ((main, *others) for main, others in self.catalog.extensions.items())
        family = next((each for each in families if self.table in each), (self.table,))
        return [each for each in family if self.key in self.catalog.table(each)]

    @property
    def related(self) -> list["CatalogItem"]:
        """The same thing in its other tables."""
        return [replace(self, table=table) for table in self.tables if table != self.table]

    @property
    def name(self) -> Words:
        return self.view.entry_name(self.table, self.key)

    @property
    def origins(self) -> str:
        origins = [self.entry.origin, "club"] if self.entry.corrected else [self.entry.origin]
        return joined(t(f"common.origin-{origin}") for origin in dict.fromkeys(origins))

    @property
    def search_words(self) -> list[Words]:
        spellings = self.entry.spellings if isinstance(self.entry, Named) else ()
        others = self.view.search_words(self.table, self.key)
        return [self.name, self.key, *spellings, *others]

    def summary(self, units: str) -> str:
        return self.view.summary(self.table, self.key, units)

    @property
    def kind(self) -> Words:
        return self.view.entry_kind(self.table, self.key)

    @property
    def can_copy(self) -> bool:
        """Whether a club may make an entry of its own from this one."""
        return self.catalog.may_add(self.table, self.key, self.entry.stored())

    @property
    def table_name(self) -> Words:
        return self.view.table_name(self.table)

    def figures(self, units: str) -> Iterator[str]:
        """Yield a line for every figure, with any origin that is not the entry's own."""
        entry = self.entry
        yield t("common.pair", label=t("cli.origin"), value=t(f"common.origin-{entry.origin}"))
        yield from figure_lines(self.form(units))
        for extension in self.related if self.table in self.catalog.extensions else ():
            yield t("common.pair", label=extension.table_name, value=f"[{extension.origins}]")
            yield from (f"  {line}" for line in figure_lines(extension.form(units)))
        if entry.note:
            yield with_distances(entry.note, units)

    def form(self, units: str, *, to_edit: bool = False) -> FormField:
        """Return its figures as fields. Those `to_edit` are compared with what Muster ships."""
        entry, shipped = self.entry, self.shipped if to_edit else self.entry
        now = entry.model_dump(mode="json")
        was = now if shipped is None or shipped is entry else shipped.model_dump(mode="json")
        place, record = FieldPath(self.table, self.key), FieldType("record", model=type(entry))
        return FormField(self.view, units, place, record, now, was, entry=entry, is_own=shipped is None)


def games_for(typed: str | None, club: Club | None) -> list[AnyGame]:
    """Return the game that was typed, or else the club's, or else all."""
    if typed:
        return [find_game(typed, "--game")]
    return [club.game] if club else [find_game(key) for key in game_names()]


def catalog_items(
    games: Sequence[AnyGame], club: Club | None, table: str | None = None, *, everything: bool = False
) -> list[CatalogItem]:
    """Return the entries of one table, of the games' main tables, or of all."""
    found, known = [], list[str]()
    for game in games:
        catalog = context_for(game, club).catalog
        tables = dict.fromkeys([*game.main_tables, *(catalog.entry_models() if everything or table else ())])
        known += [name for name in tables if name not in known]
        found += [
            CatalogItem(game, catalog, name, key)
            for name in tables
            if table is None or table in (name, slug(str(game.catalog_view(catalog).table_name(name))))
            for key in catalog.table(name)
        ]
    if table and not found:
        raise refusal(FileCode.UNKNOWN_VALUE, "--table", value=table, hint=suggest_among(table, known))
    return found


def search(words: str, among: Sequence[CatalogItem]) -> list[CatalogItem]:
    if found := matching_items(words, among):
        return found
    raise refusal(FileCode.UNKNOWN_ID, id=words, hint=among[0].catalog.suggest(among[0].table, words))


def matching_items(words: str, among: Sequence[CatalogItem]) -> list[CatalogItem]:
    return best_matches(among, words, lambda item: searchable_text([item.name, *item.search_words]))


def meant_by(words: str, among: Sequence[CatalogItem]) -> list[CatalogItem]:
    """Return the entry that has exactly this name, or else all that match."""
    found = search(words, among)
    return [item for item in found if item.catalog.find(item.table, words) == item.key] or found
