"""Sandstorm, as the rest of Muster sees it."""

from collections.abc import Iterator

from muster.core.model.advice import Topic
from muster.core.model.game import Game
from muster.core.text.language import Words, amount, joined, t
from muster.sandstorm.rules.catalog import GAME, SandstormCatalog, Weapon, shipped_catalog
from muster.sandstorm.rules.explanation import explain
from muster.sandstorm.rules.files import SandstormClub, SandstormContext, SandstormList, SandstormUnit
from muster.sandstorm.rules.force import Force, armament, assess, type_words
from muster.sandstorm.rules.machines import id_stem, machine_of


class Sandstorm(Game[SandstormList, SandstormCatalog, SandstormClub]):
    id = GAME
    list_model = SandstormList
    club_model = SandstormClub
    main_tables = ("weapons", "designs", "chassis")

    def catalog(self) -> SandstormCatalog:
        return shipped_catalog()

    def id_stem(self, unit: SandstormUnit, catalog: SandstormCatalog) -> str:
        return id_stem(unit, catalog)

    def assess(self, choices: SandstormList, context: SandstormContext) -> Force:
        return assess(choices, context)

    def explain(self, choices: SandstormList, context: SandstormContext) -> Iterator[tuple[Words, list[str]]]:
        return explain(assess(choices, context))

    def advise(self, choices: SandstormList, context: SandstormContext) -> list[Topic]:
        from muster.sandstorm.advice import advise

        return advise(choices, context)

    def summary(self, catalog: SandstormCatalog, table: str, key: str) -> str:
        if table == "weapons":
            return weapon_summary(catalog.weapons[key])
        if table == "designs" and (machine := machine_of(SandstormUnit(design=key), catalog)):
            return joined([type_words(machine), *armament(machine)])
        if table == "chassis":
            return t(
                "sandstorm.payload-summary",
                tons=catalog.chassis[key].payload,
                slots=catalog.chassis[key].slots,
            )
        return amount(catalog.figure(key)) if table == "figures" else ""


def weapon_summary(weapon: Weapon) -> str:
    figures = {"tons": weapon.tons, "slots": weapon.slots, "heat": weapon.heat, "dice": weapon.dice}
    return t("sandstorm.weapon-summary", ranges=joined(weapon.ranges, "/"), **figures)


PLUGIN = Sandstorm()
