from fractions import Fraction

from muster.campaign.armies.army import CampaignArmy, GameOrder, OrderOffer
from muster.campaign.battles.losses import CASUALTIES, LossKind, PossibleLoss
from muster.campaign.storage.events import PriceSnapshot, Report, Roster
from muster.files.fields import Whole
from muster.offers import WholeField
from muster.text.amounts import weighted_sum
from muster.text.language import Message


class SkirmishReport(Report):
    loot: Whole = 0


def possible_loot(army, foes):
    purse = 10 * sum(len(foe.choices.units) for foe in foes)
    yield PossibleLoss("Loot", purse, Message("skirmish-campaign.too-much-loot", purse=purse))


class Feast(GameOrder):
    """The band drinks some of its loot."""

    arguments = ("--coins",)
    for_whole_army = True

    coins: Whole

    @classmethod
    def offer(cls, army, today, unit):
        label = Message("skirmish-campaign.do-feast")
        coins = WholeField("coins", "Coins", default=army.loot, low=1, high=army.loot)
        refused = "" if army.loot and not unit else Message("skirmish-campaign.no-feast")
        return OrderOffer(unit, label, dict, [coins], verb=label, refused=refused)

    def apply(self, army, moment):
        army.loot -= self.coins


class SkirmishCampaignArmy(CampaignArmy):
    report_model = SkirmishReport
    loss_kinds = (CASUALTIES, LossKind("loot", "A", possible_loot, for_winners=True))
    orders = {"feast": Feast}
    loot = 0

    @classmethod
    def roster(cls, document, previous=None, *, typed=False):
        worth = PriceSnapshot(each={unit.id: unit.each for unit in document.assess().units})
        return Roster(choices=document.choices.stored(), worth=worth)

    def strength(self, worth):
        return weighted_sum(worth.each, self.counts())

    @staticmethod
    def fight(side, *, won, battle, moment):
        for army, _, report in side:
            army.loot += report.loot
            for unit in report.lost:
                army.choices = army.choices.removing(unit)

    def ranking_figures(self):
        return {"loot": Fraction(self.loot)}
