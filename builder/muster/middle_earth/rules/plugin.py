"""Middle-earth, as the rest of Muster sees it."""

from collections.abc import Iterator

from muster.core.advice import Topic
from muster.core.game import Game
from muster.core.language import Words, amount, t
from muster.core.preferences import preference
from muster.middle_earth.rules.army import Army, assess
from muster.middle_earth.rules.catalog import GAME, EarthCatalog, shipped_catalog
from muster.middle_earth.rules.edits import id_stem
from muster.middle_earth.rules.explanation import explain
from muster.middle_earth.rules.files import EarthClub, EarthList, EarthUnit
from muster.middle_earth.rules.terms import EarthSetting


class MiddleEarth(Game[EarthList, EarthCatalog, EarthClub]):
    id = GAME
    list_model = EarthList
    club_model = EarthClub
    main_tables = ("profiles",)

    def catalog(self) -> EarthCatalog:
        return shipped_catalog()

    def id_stem(self, unit: EarthUnit, catalog: EarthCatalog) -> str:
        return id_stem(unit, catalog)

    def assess(self, choices: EarthList, setting: EarthSetting) -> Army:
        return assess(choices, setting)

    def explain(self, choices: EarthList, setting: EarthSetting) -> Iterator[tuple[Words, list[str]]]:
        return explain(choices, setting, preference("units"))

    def advise(self, choices: EarthList, setting: EarthSetting) -> list[Topic]:
        from muster.middle_earth.advice import advise

        return advise(choices, setting)

    def summary(self, catalog: EarthCatalog, table: str, key: str) -> str:
        entry = catalog.table(table)[key]
        if (points := getattr(entry, "points", None)) is not None:
            return t("common.pts", n=points)
        if table == "mounts":
            return catalog.mounts[key].stats.line(preference("units"))
        return amount(catalog.figure(key)) if table == "figures" else ""


PLUGIN = MiddleEarth()
