"""Sandstorm, as the rest of Muster sees it."""

from collections.abc import Iterator

from muster.core.model.advice import Topic
from muster.core.model.document import Document
from muster.core.model.game import Game
from muster.core.text.language import Words
from muster.sandstorm.rules.catalog import GAME, SandstormCatalog, shipped_catalog
from muster.sandstorm.rules.explanation import explain
from muster.sandstorm.rules.files import SandstormClub, SandstormContext, SandstormList, SandstormUnit
from muster.sandstorm.rules.force import Force, assess
from muster.sandstorm.rules.machines import id_stem


class Sandstorm(Game[SandstormList, SandstormContext, Force]):
    id = GAME
    list_model = SandstormList
    club_model = SandstormClub
    main_tables = ("weapons", "designs", "chassis")
    advice_keys = ("kings",)  # Always empty, but release 1.0 gave it to scripts.

    def catalog(self) -> SandstormCatalog:
        return shipped_catalog()

    def id_stem(self, unit: SandstormUnit, context: SandstormContext) -> str:
        return id_stem(unit, context.catalog)

    def assess(self, choices: SandstormList, context: SandstormContext) -> Force:
        return assess(choices, context)

    def explain(
        self, choices: SandstormList, context: SandstormContext, units: str
    ) -> Iterator[tuple[Words, list[str]]]:
        return explain(assess(choices, context))

    def advise(
        self, choices: SandstormList, context: SandstormContext, unit: str | None = None
    ) -> list[Topic]:
        from muster.sandstorm.advice import advise

        return advise(choices, context, unit)


SandstormDocument = Document[SandstormList, SandstormContext, Force]
PLUGIN = Sandstorm()
