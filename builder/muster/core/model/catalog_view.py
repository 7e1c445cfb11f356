"""How a game's catalog reads to a player who searches it."""

from typing import Generic, TypeVar

from muster.core.model.catalog import Catalog
from muster.core.resources import game_part, has_part
from muster.core.text.language import Words

CatalogT = TypeVar("CatalogT", bound=Catalog)


class CatalogView(Generic[CatalogT]):
    """The `PLUGIN` of a game's `catalog_view.py`, which it may do without."""

    def summary(self, catalog: CatalogT, table: str, key: str, units: str) -> str:
        """One line of figures for a row of `muster catalog`."""
        return ""

    def search_words(self, catalog: CatalogT, table: str, key: str) -> list[Words]:
        """What finds an entry, besides its own names."""
        return []

    def inner_tables(self, catalog: CatalogT, table: str, key: str) -> dict[str, str]:
        """What no cell of a spreadsheet holds, written as a cell would be."""
        return {}

    def particulars(self, catalog: CatalogT, table: str, key: str, units: str) -> list[str]:
        """Whole lines that follow the entry's figures."""
        return []

    def cell_words(self, column: str, cell: str, units: str) -> Words | None:
        """A cell as players say it, where that differs from how it is stored."""
        return None


def catalog_view(game: str) -> CatalogView[Catalog]:
    return game_part(game, CatalogView, "catalog_view") if has_part(game, "catalog_view") else CatalogView()
