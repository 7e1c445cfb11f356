"""The part of a campaign army that its battles build up: its state, and Muster's optional rules of upkeep."""

import hashlib
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple, cast

from pydantic import ConfigDict

from muster.campaign.armies.army_list import ArmyWithList
from muster.campaign.prices.held import CampaignPrices
from muster.campaign.storage.events import Entrant, LedgerPosition, Tallies
from muster.catalog.entries import Rate
from muster.files.fields import Key, Price, Record, Whole
from muster.files.validation import dotted, validate
from muster.game import ArmyT, ContextT, ListT
from muster.lists.assessment import Line
from muster.lists.document import Document
from muster.resources import Table
from muster.text.amounts import weighted_sum
from muster.text.language import Message, Words


class DueRoll(Record):
    """A roll that a battle has called for. `total` is Muster's, which real dice may replace."""

    unit: Key
    total: Whole
    cause: Key | None = None


class ArmyState(Record):
    """What an army has gained or suffered, apart from its list. A game adds its keys.

    The replay changes it in place, and a bulletin or a next season carries it.
    """

    model_config = ConfigDict(frozen=False)
    by_unit: ClassVar[tuple[str, ...]] = ("service",)  # Its tables and lists of units' ids.

    service: dict[Key, Tallies] = {}  # Battles, victories and the like.
    rolls_due: list[DueRoll] = []
    first_price: Price | None = None  # Only for an army that has upkeep and no limit.

    def carried(self, serving: Container[str]) -> Table:
        """Return it as a file holds it, without what it says of the units that have gone."""
        table = self.stored()
        for key in self.by_unit:
            if isinstance(held := table.get(key), dict):
                table[key] = {unit: value for unit, value in held.items() if value and unit in serving}
            elif held:
                table[key] = [unit for unit in held if unit in serving]
        return {key: value for key, value in table.items() if value not in ({}, [])}


class CampaignTerms(NamedTuple):
    """What a campaign imposes on an army that joins it."""

    id: str  # Seeds the army's rolls.
    prices: CampaignPrices
    upkeep: Sequence[str]  # The rules of upkeep that are in force.
    tournament: bool  # If so, no battle leaves a mark on the army.


class ArmyUpkeep(ArmyWithList[ListT, ContextT, ArmyT]):
    """The part of a campaign's army that applies the rules of upkeep.

    A game that has upkeep names its switches in `upkeep_rules`, and has a table "upkeep" in its catalog.
    Its translations are in `<game>-upkeep`: `switch-<rule>`, `rule-<topic>`, and a `title-` for both.
    """

    upkeep_rules: ClassVar[tuple[str, ...]] = ()
    state_model: ClassVar[type[ArmyState]] = ArmyState

    def __init__(self, entrant: Entrant, terms: CampaignTerms) -> None:
        super().__init__(entrant, terms.prices)
        self.upkeep, self.tournament, self._campaign_id = terms.upkeep, terms.tournament, terms.id
        self.results: Counter[str] = Counter()
        self.state = validate(self.state_model, entrant.carried or {}, dotted)
        if self.upkeep and self.base_limit is None and self.state.first_price is None:
            self.state.first_price = weighted_sum(self.worth.each, self.counts())
        if not self.dice_per_roll:
            self.state.rolls_due = []

    def carried_over(self) -> Table:
        """Return what the army takes into a bulletin or a new season, besides its list."""
        return self.state.carried(self.counts())

    # The rules.

    @property
    def _rates(self) -> Mapping[str, Rate]:
        return cast(Mapping[str, Rate], self._context.catalog.table("upkeep"))

    def rate(self, key: str) -> Fraction:
        """Return a figure of upkeep, as the campaign holds it and its club corrects it."""
        return self._rates[key].value

    def origin_of_rates(self, *keys: str) -> str:
        return "club" if any(self._rates[key].corrected for key in keys) else "house"

    @property
    def rate_base(self) -> Fraction:
        """What a rate that is a share of the limit applies to. With no limit, that is its first price."""
        return (self.state.first_price or Fraction()) if self.base_limit is None else self.base_limit

    def upkeep_topics(self) -> Sequence[str]:
        """Return the paragraphs of its card of rules."""
        return self.upkeep

    def upkeep_figures(self) -> Table:
        """Return what the words of its rules need, besides the rates."""
        return {}

    def upkeep_words(self, topic: str) -> Message:
        rates = {key.replace("-", "_"): rate.value for key, rate in self._rates.items()}
        return Message(f"{self.game.id}-upkeep.rule-{topic}", **rates, **self.upkeep_figures())

    def upkeep_card(self) -> list[tuple[Words, Words]]:
        """Return the rules in force, each with its title."""
        return [
            (Message(f"{self.game.id}-upkeep.title-{topic}"), self.upkeep_words(topic))
            for topic in self.upkeep_topics()
        ]

    # Rolls.

    @property
    def dice_per_roll(self) -> int:
        """How many dice a roll takes; 0 if no rule in force calls for rolls."""
        return 0

    def call_for_roll(self, unit: str, cause: str | None = None) -> None:
        """Add a roll for the battle just counted. Its seed is the same on every copy of the campaign."""
        earlier = sum(roll.unit == unit for roll in self.state.rolls_due)
        seed = f"{self._campaign_id}/{self.id}/{self.results.total()}/{unit}/{earlier}"
        number = int.from_bytes(hashlib.sha256(seed.encode()).digest())
        total = sum(number // 6**die % 6 + 1 for die in range(self.dice_per_roll))
        self.state.rolls_due.append(DueRoll(unit=unit, total=total, cause=cause))

    def roll_words(self, roll: DueRoll) -> Words:
        """Say who a roll is for, and what is at stake."""
        return self.name_of(roll.unit)

    def settle_roll(self, roll: DueRoll, moment: LedgerPosition) -> None:
        """Apply a roll's total."""

    # What it has, and what it fields.

    @property
    def purse(self) -> Fraction | None:
        return None

    def last_pay(self) -> list[Line]:
        """Return the receipt of its last battle's pay, which it still has when its history is gone."""
        return []

    def require_funds(self, receipt: Sequence[Line]) -> None:
        """Refuse a receipt that would take the purse below zero."""

    def resources(self) -> list[tuple[Words, Words]]:
        """Return what it has between battles, such as its purse or its experience, each with its label."""
        return []

    def repair_bills(self) -> dict[str, list[Line]]:
        """Return what it would cost to mend each damaged unit, by id."""
        return {}

    def refit_receipt(self, refitted: Document[ListT, ContextT, ArmyT]) -> list[Line]:
        """Return what a refit would take from the purse, or give back."""
        return []

    def line_up(self) -> dict[str, int]:
        """Return the models that fight its next battle unless it is told otherwise, by unit."""
        return self.ready_counts()

    def fielded_document(self) -> Document[ListT, ContextT, ArmyT]:
        """Return the army as it would take the field, to print or to play."""
        return self.document()

    def require_fieldable(self) -> None:
        """Refuse a new battle in which all of these units took the field, if the rules forbid it."""
