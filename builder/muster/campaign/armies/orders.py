"""The orders that an army may give now, and the command that gives one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from muster.campaign.armies.army import AnyCampaignArmy, GameOrder, OrderOffer
from muster.campaign.armies.refits import require_no_less_legal
from muster.campaign.commands import Command, new_event
from muster.campaign.state import Campaign
from muster.campaign.storage.events import Event
from muster.lists.assessment import Assessment
from muster.offers import Values
from muster.text.findings import refusal


@dataclass(frozen=True)
class GiveOrder(Command):
    """One of a game's orders, as plain data. `values` fill the fields of its offer."""

    kind: str
    army: str
    unit: str = ""
    values: Values = field(default_factory=dict)

    def event(self, campaign: Campaign) -> Event:
        order, army = order_of_kind(campaign, self.kind), campaign.changeable(self.army)
        if not order.is_in_force(army):
            raise refusal("upkeep.not-in-force", what=self.kind)
        if self.unit and not order.for_units:
            raise refusal("upkeep.for-whole-army", what=self.kind, army=army.id)
        unit = "" if order.for_whole_army and not self.unit else army.find_unit(self.unit)
        today = army.assessed()
        offer = order.offer(army, today, unit)
        event = new_event(order, self.kind, army=army.id, **offer.make(**offer.read(self.values)))
        event.require_allowed(army)
        if after := event.assessed_after(army):
            require_no_less_legal(army, today, after)
        return event


def order_of_kind(campaign: Campaign, kind: str) -> type[GameOrder]:
    """Return the game's order of this name, or refuse another game's."""
    if (order := campaign.game.campaign_army.orders.get(kind)) is None:
        raise refusal("campaign.not-for-game", what=kind, game=campaign.game.name)
    return order


def order_offers(army: AnyCampaignArmy, kind: str | None = None) -> Iterator[OrderOffer[GiveOrder]]:
    """Yield the orders of one kind, or of all, for each unit. Those that are not allowed say why."""
    today = army.assessed()
    for name, order in army.orders.items():
        if kind in (None, name) and order.is_in_force(army):
            whole = [""] if order.for_whole_army else []
            for unit in [*whole, *army.counts()] if order.for_units else whole:
                yield _command_offer(army, today, name, unit)


def _command_offer(army: AnyCampaignArmy, today: Assessment, kind: str, unit: str) -> OrderOffer[GiveOrder]:
    """Return the game's offer, changed to make the command, which is checked again when it is recorded."""
    offer: OrderOffer[Any] = army.orders[kind].offer(army, today, unit)
    key = f"{kind}-{unit}" if unit else kind
    return offer.changed(key=key, make=lambda **values: GiveOrder(kind, army.id, unit, values))
