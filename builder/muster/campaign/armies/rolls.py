"""The order that settles an army's rolls between battles, with real dice or with Muster's."""

from typing import Any

from muster.campaign.armies.army import AnyCampaignArmy, GameOrder, OrderOffer
from muster.campaign.storage.events import LedgerPosition
from muster.files.fields import Key, Record, Whole
from muster.offers import Alternative, OneOfField
from muster.resources import Table
from muster.text.findings import refusal
from muster.text.language import Message
from muster.text.names import numbered


class Throw(Record):
    unit: Key
    total: Whole


class Roll(GameOrder):
    """Settles all the rolls that are due, or the first of one unit's. A roll left blank is Muster's."""

    arguments = ("--dice",)
    for_whole_army = True
    offered_at = "rolls"

    throws: tuple[Throw, ...]

    @classmethod
    def is_in_force(cls, army: AnyCampaignArmy) -> bool:
        return army.dice_per_roll > 0

    @classmethod
    def offer(cls, army: AnyCampaignArmy, today: Any, unit: str) -> OrderOffer[Table]:
        due = army.state.rolls_due
        if unit:
            due = [each for each in due if each.unit == unit][:1]
        names: list[str] = []  # By unit, since the organiser's file may have more rolls due than a member's.
        for each in due:
            names.append(numbered(f"dice-{each.unit}", names) if len(due) > 1 else "dice")
        totals = [Alternative(n, str(n)) for n in range(army.dice_per_roll, 6 * army.dice_per_roll + 1)]
        alternatives = [Alternative("", Message("upkeep.muster-rolls")), *totals]
        fields = [
            OneOfField(name, army.roll_words(each), alternatives=alternatives, default="")
            for name, each in zip(names, due, strict=True)
        ]

        def make(**typed: int | str) -> Table:
            pairs = zip(names, due, strict=True)
            return {"throws": [{"unit": each.unit, "total": typed[n] or each.total} for n, each in pairs]}

        name = army.lazy_name(unit) if unit else army.label
        return OrderOffer(
            unit,
            army.name_of(unit) if unit else Message("campaign.whole-army"),
            make,
            fields,
            verb=Message("upkeep.verb-roll"),
            refused="" if due else Message("upkeep.no-roll-due", name=name),
        )

    @property
    def sole_unit(self) -> str:
        return self.throws[0].unit if len(self.throws) == 1 else ""

    def apply(self, army: AnyCampaignArmy, moment: LedgerPosition) -> None:
        for throw in self.throws:
            if due := next((each for each in army.state.rolls_due if each.unit == throw.unit), None):
                army.state.rolls_due.remove(due)
                army.settle_roll(due.changed(total=throw.total), moment)
            elif not moment.lenient:
                raise refusal("upkeep.no-roll-due", name=army.lazy_name(throw.unit))
