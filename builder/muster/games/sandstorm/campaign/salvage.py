"""Salvage: what the winner of a battle makes of an enemy wreck, where forces have a purse."""

from fractions import Fraction
from math import ceil, floor
from typing import TYPE_CHECKING

from muster.campaign.armies.army import GameOrder, OrderOffer
from muster.campaign.storage.events import LedgerPosition, Tallies
from muster.files.fields import Key, Price
from muster.games.sandstorm.rules.design import Pilot
from muster.games.sandstorm.rules.files import SandstormUnit
from muster.games.sandstorm.rules.force import Force, assess
from muster.lists.assessment import Line
from muster.offers import Alternative, OneOfField
from muster.resources import Table
from muster.text.findings import refusal
from muster.text.language import Message

if TYPE_CHECKING:
    from muster.games.sandstorm.campaign.army import SandstormCampaignArmy

_WAYS = {"strip": "dépouiller", "buy": "acheter"}  # Of salvaging, each with what else may be typed.


def design_of(unit: SandstormUnit) -> SandstormUnit:
    """Return an enemy unit as salvage offers it: its stock design if it has one, and no pilot of note."""
    if unit.design:
        return SandstormUnit(id=unit.key, design=unit.design)
    return unit.changed(pilot=Pilot())


class Salvage(GameOrder):
    """The winner strips one enemy wreck, or buys its design cheaply. The loser keeps his wreck."""

    arguments = ("--wreck", "--take")
    for_whole_army = True
    for_units = False
    needs_upkeep = True
    offered_at = "income"

    wreck: Key
    price: Price  # Of the design, new.
    bought: SandstormUnit | None = None  # As it joins the force, with its `endurance`.
    endurance: Tallies = {}

    @classmethod
    def offer(cls, army: "SandstormCampaignArmy", today: Force, unit: str) -> OrderOffer[Table]:
        designs = {each.key: each for each in army.state.salvage}
        prices = {key: army.assessed_apart(each).total for key, each in designs.items()}
        wrecks = [
            Alternative(
                key,
                army.name_alone(designs[key]),
                Message(
                    "sandstorm-upkeep.strip-or-buy",
                    strip=_stripping_gain(army, price),
                    buy=_buying_price(army, price),
                ),
            )
            for key, price in sorted(prices.items(), key=lambda each: -each[1])
        ]
        ways = [
            Alternative(way, Message(f"sandstorm-upkeep.take-{way}"), names=[name])
            for way, name in _WAYS.items()
        ]
        fields = [
            OneOfField(
                "wreck",
                Message("sandstorm-upkeep.which-wreck"),
                alternatives=wrecks,
                default=wrecks[0].value if wrecks else None,
            ),
            OneOfField("take", Message("sandstorm-upkeep.which-way"), alternatives=ways, default="strip"),
        ]

        def make(wreck: str, take: str) -> Table:
            keys: Table = {"wreck": wreck, "price": prices[wreck]}
            if take == "strip":
                return keys
            document, design = army.document(), designs[wreck]
            choices = document.choices.adding(design, army.game.id_stem(design, document.context))
            roster, key = army.roster(document.with_choices(choices), army), choices.units[-1].key
            return keys | {"bought": roster.choices["units"][-1], "endurance": roster.endurance.get(key, {})}

        return OrderOffer(
            "",
            Message("sandstorm-upkeep.salvage"),
            make,
            fields,
            verb=Message("sandstorm-upkeep.verb-salvage"),
            aside=Message("sandstorm-upkeep.salvage-lapses"),
            refused="" if wrecks else Message("sandstorm-upkeep.no-salvage", army=army.label),
        )

    def _line(self, army: "SandstormCampaignArmy") -> Line:
        rate = "salvage-buy" if self.bought else "salvage-strip"
        label = Message("sandstorm-upkeep.share-of", share=army.rate(rate), price=self.price)
        gain = -_buying_price(army, self.price) if self.bought else _stripping_gain(army, self.price)
        return Line(label, gain, army.origin_of_rates(rate))

    def require_allowed(self, army: "SandstormCampaignArmy") -> None:
        army.require_funds([self._line(army)])

    def assessed_after(self, army: "SandstormCampaignArmy") -> Force | None:
        document = army.document()
        units = (*document.choices.units, self.bought)
        return assess(document.choices.changed(units=units), document.context) if self.bought else None

    def apply(self, army: "SandstormCampaignArmy", moment: LedgerPosition) -> None:
        if unit := self.bought:  # Even if a correction has undone the victory, since later battles name it.
            army.every_unit[unit.key], army.endurance[unit.key] = unit, self.endurance
            army.reprice(army.worth.changed(each={unit.key: self.price}))
        if not (wreck := next((each for each in army.state.salvage if each.key == self.wreck), None)):
            raise refusal("sandstorm-upkeep.no-salvage", army=army.label)
        name, army.state.salvage = army.name_alone(wreck), ()
        if unit:
            army.choices = army.choices.changed(units=(*army.choices.units, unit))
        words = Message("sandstorm-upkeep.did-buy" if unit else "sandstorm-upkeep.did-strip", name=name)
        army.book(moment, words, [self._line(army)], unit.key if unit else None)


def _buying_price(army: "SandstormCampaignArmy", price: Fraction) -> Fraction:
    return Fraction(ceil(price * army.rate("salvage-buy")))


def _stripping_gain(army: "SandstormCampaignArmy", price: Fraction) -> Fraction:
    return Fraction(floor(price * army.rate("salvage-strip")))
