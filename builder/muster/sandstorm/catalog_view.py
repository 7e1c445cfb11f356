"""The Sandstorm catalog, as a player reads it."""

from muster.core.model.catalog_view import CatalogView
from muster.core.text.language import amount, joined, t
from muster.sandstorm.rules.catalog import SandstormCatalog, Weapon
from muster.sandstorm.rules.files import SandstormUnit
from muster.sandstorm.rules.force import armament, type_words
from muster.sandstorm.rules.machines import machine_of


class SandstormView(CatalogView[SandstormCatalog]):
    def summary(self, catalog: SandstormCatalog, table: str, key: str, units: str) -> str:
        if table == "weapons":
            return weapon_summary(catalog.weapons[key])
        if table == "designs" and (machine := machine_of(SandstormUnit(design=key), catalog)):
            return joined([type_words(machine), *armament(machine)])
        if table == "chassis":
            chassis = catalog.chassis[key]
            return t("sandstorm.payload-summary", tons=chassis.payload, slots=chassis.slots)
        return amount(catalog.figure(key)) if table == "figures" else ""

    def inner_tables(self, catalog: SandstormCatalog, table: str, key: str) -> dict[str, str]:
        parts = catalog.designs[key].equipment if table == "designs" else None
        mounted = (f"{catalog.name_of('items', part.item)} {part.at or ''}".strip() for part in parts or ())
        return {"equipment": " | ".join(mounted)}


def weapon_summary(weapon: Weapon) -> str:
    figures = {"tons": weapon.tons, "slots": weapon.slots, "heat": weapon.heat, "dice": weapon.dice}
    return t("sandstorm.weapon-summary", ranges=joined(weapon.ranges, "/"), **figures)


PLUGIN = SandstormView()
