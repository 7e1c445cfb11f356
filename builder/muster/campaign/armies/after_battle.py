"""The sequence that guides a player from one battle to the next, for the browser and the questionnaire.

Each answer is recorded at once, so the sequence keeps no state: where it resumes follows from the ledger.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from muster.campaign.armies.army import AnyCampaignArmy, OrderOffer
from muster.campaign.armies.orders import GiveOrder, order_offers
from muster.campaign.armies.wording import Note, campaign_words
from muster.campaign.notices import army_notices
from muster.campaign.rounds.description import Seating, open_seatings
from muster.campaign.state import Campaign
from muster.campaign.storage.events import LedgerPosition
from muster.text.language import Message, Words, dot_joined, t


class OrderGroup(NamedTuple):
    """The orders of one kind that an army may give now."""

    kind: str
    title: Words
    offers: list[OrderOffer[GiveOrder]]
    is_pressing: bool
    budget: Fraction | None


class AfterBattle:
    """One army's steps after a battle: what each shows, and the orders that it offers."""

    def __init__(self, campaign: Campaign, army: str) -> None:
        self.campaign = campaign
        self.army: AnyCampaignArmy = campaign.changeable(army)
        rolls = ["rolls"] if self.army.dice_per_roll else []
        income = ["income"] if self.army.resources() else []
        self.steps = ["losses", *rolls, *income, "spending", "finish"]

    def title(self, step: str) -> Message:
        has_no_purse = step == "income" and self.army.purse is None
        return Message("upkeep.step-experience") if has_no_purse else Message(f"upkeep.step-{step}")

    def following(self, step: str) -> str:
        """Return the next step that has something to show or to ask, or nothing after the last."""
        later = self.steps[self.steps.index(step) + 1 :]
        return next((each for each in later if each != "rolls" or self.army.state.rolls_due), "")

    @property
    def current(self) -> str:
        """The step to open the sequence at."""
        if not self.army.results.total():
            return "losses" if self.table else "spending"
        if self.army.state.rolls_due:
            return "rolls"
        is_unread = self.notes("losses") and not self.notes("spending")
        return "income" if "income" in self.steps and (is_unread or self.orders("income")) else "spending"

    @property
    def table(self) -> Seating | None:
        """The army's table, if it still waits for its result."""
        return next((each for each in open_seatings(self.campaign) if self.army in each.armies), None)

    @property
    def battle(self) -> str | None:
        """The name of its last battle, if this copy of the campaign has it."""
        fought = self.campaign.entered_by(self.army.last_battle)
        return fought.battle.name if fought else None

    def notes(self, step: str) -> list[Note]:
        """Return what its history says of a step, since its last battle began."""
        since = max(self.army.last_battle, self.army.joined_by + 1)
        return [n for n in self.army.history if n.moment.number >= since and self._step_of(n) == step]

    def unfinished(self) -> list[tuple[str, Words]]:
        """Return the orders that the player has passed by and may still want, each after its step."""
        return [(step, each.title) for step in self.steps for each in self.orders(step) if each.is_pressing]

    def told(self, step: str) -> list[Note]:
        """Return the notes to show at a step. Rolls lead straight on, so the next step tells of them."""
        if step != "income":
            return self.notes(step)
        notes = self.notes("rolls") + self.notes(step)
        if self.army.last_battle or not (pay := self.army.last_pay()):
            return notes
        earlier = LedgerPosition(self.army.joined_by, "", lenient=False)  # Before the bulletin or the season.
        return [Note(earlier, Message("upkeep.last-pay"), receipt=tuple(pay)), *notes]

    def lines(self, step: str) -> Iterator[str]:
        """Yield what a step shows, as text."""
        for note in self.told(step):
            yield from (str(note.words), *(note.receipt_lines() if step == "income" else ()))
        if step in ("income", "spending") and (resources := self.army.resources()):
            yield dot_joined(*(t("common.pair", label=label, value=value) for label, value in resources))
        if step == "finish":
            fielded = self.army.fielded_document().assess()
            yield dot_joined(fielded.score, fielded.verdict)
            yield from (f"{t('upkeep.still-open')} {title}" for _, title in self.unfinished())
            yield from (str(notice.words) for notice in army_notices(self.army))

    def overview(self) -> Iterator[str]:
        """Yield every step with its lines, and the commands that it offers."""
        rolled = list(self.lines("rolls"))  # Here they have their own heading.
        for step in self.steps:
            lines = [line for line in self.lines(step) if step == "rolls" or line not in rolled]
            lines += [f"{group.kind}  {group.title}" for group in self.orders(step)]
            yield from (str(self.title(step)), *(f"  {line}" for line in lines)) if lines else ()

    def _step_of(self, note: Note) -> str:
        if note.moment.number == self.army.last_battle:
            return "losses" if note.receipt is None else "income"
        order = self.army.orders.get(self.campaign.events[note.moment.number - 1].kind)
        return (order and order.offered_at) or "spending"

    def orders(self, step: str) -> list[OrderGroup]:
        """Return the orders of a step that are allowed now. Rolls are all made at once."""
        army, groups = self.army, []
        for kind, order in army.orders.items():
            if order.offered_at != step:
                continue
            if offers := [each for each in order_offers(army, kind) if not each.refused]:
                title = offers[0].label if not order.for_units else campaign_words(army.game.id, f"do-{kind}")
                offers = offers[:1] if step == "rolls" else offers
                groups.append(OrderGroup(kind, title, offers, offers[0].is_pressing, offers[0].budget))
        return groups
