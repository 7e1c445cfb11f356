"""Searching the catalogs, and reading an entry."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from muster.core.codes import FileCode
from muster.core.model.catalog import Catalog, Entry, Named
from muster.core.model.catalog_view import catalog_view
from muster.core.model.cells import cells_of
from muster.core.model.distances import with_distances
from muster.core.model.document import Club, context_for
from muster.core.model.findings import refusal
from muster.core.model.game import AnyGame, find_game, game_names
from muster.core.text.language import Words, joined, language, t
from muster.core.text.names import suggest_among
from muster.core.text.search import best_matches, haystack_of


@dataclass(frozen=True)
class CatalogItem:
    game: AnyGame
    catalog: Catalog
    table: str
    key: str

    @property
    def entry(self) -> Entry:
        return self.catalog.table(self.table)[self.key]

    @property
    def name(self) -> Words:
        return self.catalog.name_of(self.table, self.key)

    @property
    def origins(self) -> str:
        origins = [self.entry.origin, "club"] if self.entry.corrected else [self.entry.origin]
        return joined(t(f"common.origin-{origin}") for origin in dict.fromkeys(origins))

    @property
    def search_words(self) -> list[Words]:
        spellings = self.entry.spellings if isinstance(self.entry, Named) else ()
        others = catalog_view(self.game.id).search_words(self.catalog, self.table, self.key)
        return [self.name, self.key, *spellings, *others]

    def summary(self, units: str) -> str:
        return catalog_view(self.game.id).summary(self.catalog, self.table, self.key, units)

    @property
    def title(self) -> str:
        return f"{self.name} [{self.table}.{self.key}]"

    def figures(self, units: str) -> Iterator[str]:
        """Every figure, and beside it any origin that is not the entry's own."""
        entry, other = self.entry, "en" if language() == "fr" else "fr"
        yield "  " + t("common.pair", label=t("cli.origin"), value=t(f"common.origin-{entry.origin}"))
        inner = catalog_view(self.game.id).inner_tables(self.catalog, self.table, self.key)
        for column, text in (cells_of(entry) | inner).items():
            if text and not column.startswith("name.") and not column.endswith(f".{other}"):
                label = self.catalog.column_label(column.removesuffix(f".{language()}"))
                yield "  " + t("common.pair", label=label, value=self.worded(column, text, units))
        view = catalog_view(self.game.id)
        yield from (f"  {line}" for line in view.particulars(self.catalog, self.table, self.key, units))
        if entry.note:
            yield f"  {entry.note}"

    def worded(self, column: str, cell: str, units: str) -> str:
        """A cell with names in the place of ids, and distances in the reader's units."""
        names = {
            key: self.catalog.name_of(table, key)
            for _, table, key in self.catalog.references(self.table, self.key)
        }
        if words := catalog_view(self.game.id).cell_words(column, cell, units):
            names[cell] = words
        return with_distances(joined(self._part(column, part, names) for part in cell.split(" | ")), units)

    def _part(self, column: str, part: str, names: Mapping[str, Words]) -> str:
        key, equals, price = part.partition(" = ")
        origin = self.entry.origin_of(f"{column}.{key}.points" if equals else f"{column}.{key}")
        text = part if column == "aliases" else f"{names.get(key, key)} {price}".strip()
        return text if origin == self.entry.origin else f"{text} [{t(f'common.origin-{origin}')}]"


def games_for(typed: str | None, club: Club | None) -> list[AnyGame]:
    if typed:
        return [find_game(typed, "--game")]
    return [club.game] if club else [find_game(key) for key in game_names()]


def catalog_items(
    games: Sequence[AnyGame], club: Club | None, table: str | None = None, *, everything: bool = False
) -> list[CatalogItem]:
    """Those of one table, of the games' main tables, or of all."""
    found = []
    for game in games:
        catalog = context_for(game, club).catalog
        tables = dict.fromkeys([*game.main_tables, *(catalog.entry_models() if everything or table else ())])
        found += [
            CatalogItem(game, catalog, name, key)
            for name in tables
            if table in (None, name)
            for key in catalog.table(name)
        ]
    if table and not found:
        known = [name for game in games for name in game.catalog().entry_models()]
        raise refusal(FileCode.UNKNOWN_VALUE, "--table", value=table, hint=suggest_among(table, known))
    return found


def search(words: str, among: Sequence[CatalogItem]) -> list[CatalogItem]:
    if found := best_matches(among, words, lambda item: haystack_of([item.name, *item.search_words])):
        return found
    raise refusal(FileCode.UNKNOWN_ID, id=words, hint=among[0].catalog.suggest(among[0].table, words))


def meant_by(words: str, among: Sequence[CatalogItem]) -> list[CatalogItem]:
    """The entry that has exactly this name, or else all that match."""
    found = search(words, among)
    return [item for item in found if item.catalog.find(item.table, words) == item.key] or found
