from functools import cache

from muster.game import Game
from muster.lists.assessment import Assessment, Line, PricedUnit, check_total
from muster.text.codes import Code
from muster.text.findings import error
from muster.text.names import slug
from tests.third_game.campaign import SkirmishCampaignArmy
from tests.third_game.files import Band, SkirmishCatalog, SkirmishClub
from tests.third_game.offers import SkirmishOffers
from tests.third_game.printer import PRINTER


class SkirmishCode(Code):
    UNKNOWN_FIGHTER = "unknown-fighter", "skirmish.unknown-fighter"


class Skirmish(Game):
    id = "skirmish"
    list_model = Band
    club_model = SkirmishClub
    main_tables = ("fighters",)
    catalog = staticmethod(cache(SkirmishCatalog.shipped))
    printer = PRINTER
    offers = SkirmishOffers
    campaign_army = SkirmishCampaignArmy

    def id_stem(self, unit, context):
        return slug(unit.fighter)

    def assess(self, choices, context):
        fighters = context.catalog.fighters
        units = tuple(_priced(unit, fighters.get(unit.fighter)) for unit in choices.units)

        def judge():
            yield from check_total(units, (), choices.limit)
            for unit in choices.units:
                if unit.fighter not in fighters:
                    yield error(SkirmishCode.UNKNOWN_FIGHTER, unit.key, name=unit.fighter)

        return Assessment(
            game=self.id,
            name=choices.name,
            limit=choices.limit,
            units=units,
            judge=judge,
            club=context.club_name,
            catalog_version=context.catalog.version,
            terms=(),
            figures=dict,
        )


def _priced(unit, fighter):
    receipt = (Line(fighter.name, fighter.points, fighter.origin_of("points")),) if fighter else ()
    return PricedUnit(unit.key, unit.fighter, fighter.name if fighter else unit.fighter, (), 1, receipt)


GAME = Skirmish()
