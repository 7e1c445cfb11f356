"""Sandstorm, as the rest of Muster sees it."""

from collections.abc import Iterator

from muster.core.advice import Topic
from muster.core.game import Game
from muster.core.language import Words, amount, joined, t
from muster.sandstorm.rules.catalog import GAME, StormCatalog, Weapon, shipped_catalog
from muster.sandstorm.rules.explanation import explain
from muster.sandstorm.rules.files import StormClub, StormList, StormSetting, StormUnit
from muster.sandstorm.rules.force import Force, armament, assess, type_words
from muster.sandstorm.rules.machines import id_stem, machine_of


class Sandstorm(Game[StormList, StormCatalog, StormClub]):
    id = GAME
    list_model = StormList
    club_model = StormClub
    main_tables = ("weapons", "designs", "chassis")

    def catalog(self) -> StormCatalog:
        return shipped_catalog()

    def id_stem(self, unit: StormUnit, catalog: StormCatalog) -> str:
        return id_stem(unit, catalog)

    def assess(self, choices: StormList, setting: StormSetting) -> Force:
        return assess(choices, setting)

    def explain(self, choices: StormList, setting: StormSetting) -> Iterator[tuple[Words, list[str]]]:
        return explain(assess(choices, setting))

    def advise(self, choices: StormList, setting: StormSetting) -> list[Topic]:
        from muster.sandstorm.advice import advise

        return advise(choices, setting)

    def summary(self, catalog: StormCatalog, table: str, key: str) -> str:
        if table == "weapons":
            return weapon_summary(catalog.weapons[key])
        if table == "designs" and (machine := machine_of(StormUnit(design=key), catalog)):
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
