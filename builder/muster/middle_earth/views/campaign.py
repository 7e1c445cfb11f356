"""A Middle-earth army on a campaign's pages."""

from muster.campaign.company import BattleFact
from muster.campaign.views import CampaignViews, FactBox, OrderChoice, OrderOffer
from muster.core import limits
from muster.core.text.language import Message
from muster.middle_earth.campaign.company import AdvanceHero, MiddleEarthCompany, MiddleEarthReport
from muster.middle_earth.rules.stats import CHARACTERISTICS, stat_name


class MiddleEarthCampaignViews(CampaignViews[MiddleEarthCompany, MiddleEarthReport]):
    def fact_boxes(self, army: MiddleEarthCompany, earlier: MiddleEarthReport) -> list[FactBox]:
        banners = FactBox(
            Message("middle-earth-web.banners"), BattleFact(army.id, "banners", earlier.banners), limits.COUNT
        )
        return [*super().fact_boxes(army, earlier), *([] if army.tournament else [banners])]

    def orders(self, army: MiddleEarthCompany) -> list[OrderOffer]:
        offers = []
        for hero in army.heroes_due():
            stats = [
                (name, Message("common.bracketed", main=stat_name(name), aside=hero.stats.shown(name)))
                for name in CHARACTERISTICS
                if hero.stats.can_improve(name)
            ]
            choice = OrderChoice("stat", Message("middle-earth-web.characteristic"), stats)
            offers.append(
                OrderOffer(
                    AdvanceHero.kind, hero.id, hero.label, Message("middle-earth-web.advance"), [choice]
                )
            )
        return offers


PLUGIN = MiddleEarthCampaignViews()
