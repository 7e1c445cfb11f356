from functools import partial

from muster.lists.offers import EditOffer, ListOffers, OfferGroup, cost_in
from muster.offers import Alternative, OneOfField
from muster.text.language import Message
from tests.third_game.files import Member


class SkirmishOffers(ListOffers):
    usual_limit = 20

    def additions(self):
        document = self.document

        def offers():
            for key, fighter in document.context.catalog.fighters.items():
                hired = partial(document.choices.adding, Member(fighter=key), key)
                yield EditOffer(f"hire-{key}", fighter.name, hired, cost_of=cost_in(document))

        return [OfferGroup("hire", Message("skirmish.hire"), offers, adds=True)]

    def line_offers(self, unit):
        document = self.document
        member, label = document.choices.unit(unit), Message("skirmish.retrain")
        fighters = [Alternative(key, each.name) for key, each in document.context.catalog.fighters.items()]
        field = OneOfField("fighter", label, alternatives=fighters, default=member.fighter)

        def retrained(fighter):
            return document.choices.replacing(member.changed(fighter=fighter))

        return [EditOffer("retrain", label, retrained, [field])]
