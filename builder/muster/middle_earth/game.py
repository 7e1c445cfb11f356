"""Middle-earth, as the rest of Muster sees it."""

from collections.abc import Iterator

from muster.core.model.advice import Topic
from muster.core.model.game import Game
from muster.core.preferences import preference
from muster.core.text.language import Words, amount, t
from muster.middle_earth.rules.army import Army, assess
from muster.middle_earth.rules.catalog import GAME, MiddleEarthCatalog, shipped_catalog
from muster.middle_earth.rules.edits import id_stem
from muster.middle_earth.rules.explanation import explain
from muster.middle_earth.rules.files import MiddleEarthClub, MiddleEarthList, MiddleEarthUnit
from muster.middle_earth.rules.terms import MiddleEarthContext


class MiddleEarth(Game[MiddleEarthList, MiddleEarthCatalog, MiddleEarthClub]):
    id = GAME
    list_model = MiddleEarthList
    club_model = MiddleEarthClub
    main_tables = ("profiles",)

    def catalog(self) -> MiddleEarthCatalog:
        return shipped_catalog()

    def id_stem(self, unit: MiddleEarthUnit, catalog: MiddleEarthCatalog) -> str:
        return id_stem(unit, catalog)

    def assess(self, choices: MiddleEarthList, context: MiddleEarthContext) -> Army:
        return assess(choices, context)

    def explain(
        self, choices: MiddleEarthList, context: MiddleEarthContext
    ) -> Iterator[tuple[Words, list[str]]]:
        return explain(choices, context, preference("units"))

    def advise(self, choices: MiddleEarthList, context: MiddleEarthContext) -> list[Topic]:
        from muster.middle_earth.advice import advise

        return advise(choices, context)

    def summary(self, catalog: MiddleEarthCatalog, table: str, key: str) -> str:
        entry = catalog.table(table)[key]
        if (points := getattr(entry, "points", None)) is not None:
            return t("common.pts", n=points)
        if table == "mounts":
            return catalog.mounts[key].stats.line(preference("units"))
        return amount(catalog.figure(key)) if table == "figures" else ""


PLUGIN = MiddleEarth()
