"""Middle-earth, as the rest of Muster sees it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from muster.catalog.corrections import Patches
from muster.catalog.entries import Catalog
from muster.files.validation import Locate
from muster.game import Game
from muster.games.middle_earth import legacy
from muster.games.middle_earth.rules.army import Army, assess
from muster.games.middle_earth.rules.catalog import GAME_ID, MiddleEarthCatalog, shipped_catalog
from muster.games.middle_earth.rules.explanation import explain
from muster.games.middle_earth.rules.files import (
    MiddleEarthClub,
    MiddleEarthContext,
    MiddleEarthList,
    MiddleEarthUnit,
)
from muster.games.middle_earth.rules.lines import id_stem
from muster.lists.advice import Topic
from muster.text.language import Words

if TYPE_CHECKING:
    from muster.exporting.post import Exporter
    from muster.games.middle_earth.campaign.army import MiddleEarthCampaignArmy
    from muster.games.middle_earth.catalog_view import MiddleEarthView
    from muster.games.middle_earth.importing.importer import MiddleEarthImporter
    from muster.games.middle_earth.offers.builder import MiddleEarthOffers
    from muster.games.middle_earth.play.play_rules import MiddleEarthPlayRules
    from muster.paper.printer import Printer


class MiddleEarth(Game[MiddleEarthList, MiddleEarthContext, Army]):
    id = GAME_ID
    list_model = MiddleEarthList
    club_model = MiddleEarthClub
    main_tables = ("profiles",)

    def catalog(self) -> MiddleEarthCatalog:
        return shipped_catalog()

    def corrected_catalog(self, catalog: Catalog, patches: Patches, locate: Locate) -> MiddleEarthCatalog:
        assert isinstance(catalog, MiddleEarthCatalog)
        return legacy.corrected_catalog(catalog, patches, locate)

    def id_stem(self, unit: MiddleEarthUnit, context: MiddleEarthContext) -> str:
        return id_stem(unit, context.catalog)

    def assess(self, choices: MiddleEarthList, context: MiddleEarthContext) -> Army:
        return assess(choices, context)

    def explain(
        self, choices: MiddleEarthList, context: MiddleEarthContext, units: str
    ) -> Iterator[tuple[Words, list[str]]]:
        return explain(assess(choices, context), units)

    def advise(
        self, choices: MiddleEarthList, context: MiddleEarthContext, unit: str | None = None
    ) -> list[Topic]:
        from muster.games.middle_earth.advice import advise

        return advise(assess(choices, context))

    @property
    def printer(self) -> "Printer[MiddleEarthCatalog, Army]":
        from muster.games.middle_earth.sheets.printer import PRINTER

        return PRINTER

    @property
    def offers(self) -> "type[MiddleEarthOffers]":
        from muster.games.middle_earth.offers.builder import MiddleEarthOffers

        return MiddleEarthOffers

    @property
    def campaign_army(self) -> "type[MiddleEarthCampaignArmy]":
        from muster.games.middle_earth.campaign.army import MiddleEarthCampaignArmy

        return MiddleEarthCampaignArmy

    @property
    def play_rules(self) -> "type[MiddleEarthPlayRules]":
        from muster.games.middle_earth.play.play_rules import MiddleEarthPlayRules

        return MiddleEarthPlayRules

    @property
    def importer(self) -> "MiddleEarthImporter":
        from muster.games.middle_earth.importing.importer import MiddleEarthImporter

        return MiddleEarthImporter()

    @property
    def exporter(self) -> "Exporter":
        from muster.games.middle_earth.exporting import complete_post

        return complete_post

    def catalog_view(self, catalog: MiddleEarthCatalog) -> "MiddleEarthView":
        from muster.games.middle_earth.catalog_view import MiddleEarthView

        return MiddleEarthView(catalog)


GAME = MiddleEarth()
