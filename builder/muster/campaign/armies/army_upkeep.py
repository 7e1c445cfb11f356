"""The part of a campaign army that keeps Muster's optional rules of upkeep: their rates, words and rolls."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple, cast

from muster.campaign.armies.army_list import ArmyWithList
from muster.campaign.armies.army_state import ArmyState, DueRoll
from muster.campaign.prices.held import CampaignPrices
from muster.campaign.storage.events import Entrant, LedgerPosition
from muster.catalog.entries import Rate
from muster.files.validation import dotted, validate
from muster.game import ArmyT, ContextT, ListT
from muster.lists.assessment import Line
from muster.lists.document import Document
from muster.resources import Table
from muster.text.amounts import weighted_sum
from muster.text.language import Message, Words


class CampaignTerms(NamedTuple):
    """What a campaign imposes on an army that joins it."""

    id: str  # Seeds the army's rolls.
    prices: CampaignPrices
    upkeep: Sequence[str]  # The rules of upkeep that are in force.
    tournament: bool  # If so, no battle leaves a mark on the army.


class ArmyUpkeep(ArmyWithList[ListT, ContextT, ArmyT]):
    """A game that has upkeep names its switches in `upkeep_rules`, and has a table "upkeep" in its catalog.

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
    def scale(self) -> Fraction:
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
        """0 if no rule in force calls for rolls."""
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
