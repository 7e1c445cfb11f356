"""The Middle-earth catalog, as a player reads it."""

from collections.abc import Iterator

from muster.core.model.catalog_view import CatalogView
from muster.core.model.distances import distance, with_distances
from muster.core.text.language import Message, Words, amount, has_message, t
from muster.middle_earth.rules.catalog import MiddleEarthCatalog, Option, Profile, TableRule
from muster.middle_earth.rules.explanation import part_lines


class MiddleEarthView(CatalogView[MiddleEarthCatalog]):
    def summary(self, catalog: MiddleEarthCatalog, table: str, key: str, units: str) -> str:
        entry = catalog.table(table)[key]
        if isinstance(entry, Profile | Option) and entry.points is not None:
            return t("common.pts", n=entry.points)
        if table == "mounts":
            return catalog.mounts[key].stats.line(units)
        return amount(catalog.figure(key)) if table == "figures" else ""

    def search_words(self, catalog: MiddleEarthCatalog, table: str, key: str) -> list[Words]:
        factions = catalog.profiles[key].factions if table == "profiles" else ()
        return [catalog.name_of("factions", faction) for faction in factions]

    def inner_tables(self, catalog: MiddleEarthCatalog, table: str, key: str) -> dict[str, str]:
        spells = catalog.profiles[key].spells if table == "profiles" else {}
        return {"spells": " | ".join(f"{spell} = {each.cast}+" for spell, each in spells.items())}

    def particulars(self, catalog: MiddleEarthCatalog, table: str, key: str, units: str) -> list[str]:
        if isinstance(rule := catalog.table(table)[key], TableRule):
            return list(_other_wordings(rule, catalog, units))
        return list(part_lines(key, catalog, units)) if table == "profiles" else []

    def cell_words(self, column: str, cell: str, units: str) -> Words | None:
        if column in ("side", "kind", "role", "scope") and has_message(
            key := f"middle-earth-figure.value-{cell}"
        ):
            return Message(key)
        if cell and column.endswith(("move", "range")) and not cell.isdigit():
            return distance(cell, units)
        if cell.isdigit() and column.endswith(("shoot", "cast")):
            return f"{cell}+"
        return None


def _other_wordings(rule: TableRule, catalog: MiddleEarthCatalog, units: str) -> Iterator[str]:
    if rule.same_as and not rule.text and (text := catalog.reference[rule.same_as].text):
        yield with_distances(text, units)
    for variant in rule.variants.values():
        yield t(
            "middle-earth-figure.variant",
            profiles=[catalog.name_of("profiles", key) for key in variant.profiles],
            text=with_distances(variant.text, units),
            origin=t(f"common.origin-{variant.origin}"),
        )


PLUGIN = MiddleEarthView()
