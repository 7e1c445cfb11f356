"""Middle-earth, as the rest of Muster sees it."""

from collections.abc import Iterator

from muster.core.model.advice import Topic
from muster.core.model.document import Document
from muster.core.model.game import Game
from muster.core.text.language import Words
from muster.middle_earth.rules.army import Army, assess
from muster.middle_earth.rules.catalog import GAME, MiddleEarthCatalog, shipped_catalog
from muster.middle_earth.rules.explanation import explain
from muster.middle_earth.rules.files import MiddleEarthClub, MiddleEarthList, MiddleEarthUnit
from muster.middle_earth.rules.lines import id_stem
from muster.middle_earth.rules.terms import MiddleEarthContext


class MiddleEarth(Game[MiddleEarthList, MiddleEarthContext, Army]):
    id = GAME
    list_model = MiddleEarthList
    club_model = MiddleEarthClub
    main_tables = ("profiles",)

    def catalog(self) -> MiddleEarthCatalog:
        return shipped_catalog()

    def id_stem(self, unit: MiddleEarthUnit, context: MiddleEarthContext) -> str:
        return id_stem(unit, context.catalog)

    def assess(self, choices: MiddleEarthList, context: MiddleEarthContext) -> Army:
        return assess(choices, context)

    def explain(
        self, choices: MiddleEarthList, context: MiddleEarthContext, units: str
    ) -> Iterator[tuple[Words, list[str]]]:
        return explain(choices, context, units)

    def advise(
        self, choices: MiddleEarthList, context: MiddleEarthContext, unit: str | None = None
    ) -> list[Topic]:
        from muster.middle_earth.advice import advise

        return advise(choices, context)


MiddleEarthDocument = Document[MiddleEarthList, MiddleEarthContext, Army]
PLUGIN = MiddleEarth()
