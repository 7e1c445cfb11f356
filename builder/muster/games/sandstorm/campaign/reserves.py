"""Reserves: with a purse, a roster may pass the limit, and what is fielded may not."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from muster.campaign.armies.army import GameOrder, OrderOffer, PricedAlternative
from muster.campaign.storage.events import LedgerPosition
from muster.files.fields import Keys
from muster.games.sandstorm.rules.force import Force, distinct_names
from muster.offers import SeveralOfField
from muster.resources import Table
from muster.text.amounts import add_up
from muster.text.findings import refusal
from muster.text.language import Message

if TYPE_CHECKING:
    from muster.games.sandstorm.campaign.army import SandstormCampaignArmy


def why_over_limits(army: "SandstormCampaignArmy", units: Collection[str]) -> Message | None:
    """Return why these units cannot take the field together, if they cannot."""
    total = add_up(map(army.price_of, units))
    if army.limit is not None and total > army.limit:
        return Message("sandstorm-upkeep.too-many-points", army=army.label, total=total, limit=army.limit)
    if army.tons_limit is not None:
        tons = add_up(machine.tons for machine in map(army.machine_alone, units) if machine)
        if tons > army.tons_limit:
            return Message(
                "sandstorm-upkeep.too-many-tons", army=army.label, total=tons, limit=army.tons_limit
            )
    return None


def fitting(army: "SandstormCampaignArmy", units: Sequence[str]) -> list[str]:
    """Return those of these units that fit within the limits, taking the dearest first."""
    if not why_over_limits(army, units):
        return list(units)
    kept: list[str] = []
    for unit in sorted(units, key=army.price_of, reverse=True):
        if not why_over_limits(army, [*kept, unit]):
            kept.append(unit)
    return kept


class LineUp(GameOrder):
    """Chooses the units that fight the next battle. The others stay in reserve."""

    arguments = ("--with",)
    for_whole_army = True
    for_units = False
    needs_upkeep = True

    reserves: Keys = ()

    @classmethod
    def offer(cls, army: "SandstormCampaignArmy", today: Force, unit: str) -> OrderOffer[Table]:
        ready, names = army.ready_counts(), distinct_names(today.machines)
        field = SeveralOfField(
            "with",
            Message("sandstorm-upkeep.who-fights"),
            alternatives=[
                PricedAlternative.of(key, names.get(key, key), army.price_of(key)) for key in ready
            ],
            default=list(army.line_up()),
        )

        def make(**values: Sequence[str]) -> Table:
            if not values["with"]:
                raise refusal("campaign.nothing-fielded", army=army.title)
            if why := why_over_limits(army, values["with"]):
                raise refusal("common.words", words=why)
            return {"reserves": [key for key in ready if key not in values["with"]]}

        return OrderOffer(
            "",
            Message("sandstorm-upkeep.line-up"),
            make,
            [field],
            verb=Message("sandstorm-upkeep.verb-field"),
            refused="" if len(ready) > 1 else Message("sandstorm-upkeep.no-choice-of-units", army=army.label),
            is_pressing=bool(army.reserves()),
            budget=army.limit,
        )

    def apply(self, army: "SandstormCampaignArmy", moment: LedgerPosition) -> None:
        army.state.held_back = self.reserves
        names = [*map(army.lazy_name, self.reserves)]
        army.note(moment, "sandstorm-upkeep.in-reserve", names=names or Message("common.none"))
