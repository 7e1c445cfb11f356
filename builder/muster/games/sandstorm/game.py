"""Sandstorm, as the rest of Muster sees it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from muster.game import Game
from muster.games.sandstorm import legacy
from muster.games.sandstorm.rules.catalog import GAME_ID, SandstormCatalog, shipped_catalog
from muster.games.sandstorm.rules.explanation import explain
from muster.games.sandstorm.rules.files import SandstormClub, SandstormContext, SandstormList, SandstormUnit
from muster.games.sandstorm.rules.force import Force, assess
from muster.games.sandstorm.rules.machines import id_stem
from muster.lists.advice import Topic
from muster.text.language import Words

if TYPE_CHECKING:
    from muster.exporting.post import Exporter
    from muster.games.sandstorm.campaign.army import SandstormCampaignArmy
    from muster.games.sandstorm.catalog_view import SandstormView
    from muster.games.sandstorm.importing.importer import SandstormImporter
    from muster.games.sandstorm.offers.builder import SandstormOffers
    from muster.games.sandstorm.play.play_rules import SandstormPlayRules
    from muster.games.sandstorm.simulation.simulator import SandstormSimulator
    from muster.paper.printer import Printer


class Sandstorm(Game[SandstormList, SandstormContext, Force]):
    id = GAME_ID
    list_model = SandstormList
    club_model = SandstormClub
    main_tables = ("weapons", "designs", "chassis")

    def catalog(self) -> SandstormCatalog:
        return shipped_catalog()

    def id_stem(self, unit: SandstormUnit, context: SandstormContext) -> str:
        return id_stem(unit, context.catalog)

    def migrated(self, choices: SandstormList, context: SandstormContext) -> SandstormList:
        return legacy.migrated_list(choices, context.catalog)

    def assess(self, choices: SandstormList, context: SandstormContext) -> Force:
        return assess(choices, context)

    def explain(
        self, choices: SandstormList, context: SandstormContext, units: str
    ) -> Iterator[tuple[Words, list[str]]]:
        return explain(assess(choices, context))

    def advise(
        self, choices: SandstormList, context: SandstormContext, unit: str | None = None
    ) -> list[Topic]:
        from muster.games.sandstorm.advice import advise

        return advise(choices, context, unit)

    @property
    def printer(self) -> "Printer[SandstormCatalog, Force]":
        from muster.games.sandstorm.sheets.printer import PRINTER

        return PRINTER

    @property
    def offers(self) -> "type[SandstormOffers]":
        from muster.games.sandstorm.offers.builder import SandstormOffers

        return SandstormOffers

    @property
    def campaign_army(self) -> "type[SandstormCampaignArmy]":
        from muster.games.sandstorm.campaign.army import SandstormCampaignArmy

        return SandstormCampaignArmy

    @property
    def play_rules(self) -> "type[SandstormPlayRules]":
        from muster.games.sandstorm.play.play_rules import SandstormPlayRules

        return SandstormPlayRules

    @property
    def simulator(self) -> "SandstormSimulator":
        from muster.games.sandstorm.simulation.simulator import SandstormSimulator

        return SandstormSimulator()

    @property
    def importer(self) -> "SandstormImporter":
        from muster.games.sandstorm.importing.importer import SandstormImporter

        return SandstormImporter()

    @property
    def exporter(self) -> "Exporter":
        from muster.games.sandstorm.exporting import complete_post

        return complete_post

    def catalog_view(self, catalog: SandstormCatalog) -> "SandstormView":
        from muster.games.sandstorm.catalog_view import SandstormView

        return SandstormView(catalog)


GAME = Sandstorm()
