"""The organiser's side of the members' orders: what they would do, and recording his answers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from muster import limits
from muster.campaign.battles.commands import RecordBattle
from muster.campaign.battles.second_results import ResultDiffers, TicketUsed
from muster.campaign.commands import new_event
from muster.campaign.reports.outcomes import outcome_of
from muster.campaign.state import Campaign
from muster.campaign.steps.kinds import BattleKeys, battle_ticket, keys_of, step_words
from muster.campaign.storage import ledger
from muster.campaign.storage.events import Battle, Event, Join, Remark
from muster.campaign.storage.member_records import AnsweredStep, Step
from muster.season.bulletins import answered_steps
from muster.season.messages import Orders
from muster.text.findings import MusterError, refusal
from muster.text.language import joined, t
from muster.text.names import fold

# The last three also accept, and say what to do with a result that differs from the one on record.
DecisionKind = Literal["accept", "refuse", "later", "keep-first", "take-second", "as-extra"]
Verdict = Literal["accepted", "refused", "repeated", "differs"]


class Decision(NamedTuple):
    choice: DecisionKind = "accept"
    reason: str = ""  # For a refusal.


class JudgedStep(NamedTuple):
    verdict: Verdict
    words: str
    lines: Sequence[str] = ()  # What it does, or why it does not. As an `Outcome` has them.
    details: Sequence[str] = ()  # A battle's losses and gains, which a page folds away.
    clash: ResultDiffers | None = None


class Review:
    """One member's orders, judged step by step. `after` and `army` are as they leave them."""

    def __init__(self, campaign: Campaign, orders: Orders, decision: Decision) -> None:
        require_addressed_to(campaign, orders)
        self.orders, self.after, self._decision = orders, campaign, decision
        is_drawn_since = any(each.drawn_by > orders.revision for each in campaign.rounds)
        self.is_outdated = orders.kind == "orders" and is_drawn_since  # Since the member's bulletin.
        self.steps = [self._judged(step) for step in orders.steps]
        self.is_postponed = decision.choice == "later" or self.differs  # Nothing is recorded of it.
        key: str | None = orders.steps[0].army
        if orders.kind == "entry":  # One that is refused has no army.
            event = _answer_to(self.after, orders.steps[0])
            key = event.armies[0].id if isinstance(event, Join) else None
        self.army = self.after.armies.get(key or "")

    @property
    def title(self) -> str:
        return self.army.title if self.army else t("exchange.link-of-entry")

    @property
    def is_new(self) -> bool:
        return any(step.verdict != "repeated" for step in self.steps)

    @property
    def differs(self) -> bool:
        return any(step.verdict == "differs" for step in self.steps)

    @property
    def is_clean(self) -> bool:
        return all(step.verdict in ("accepted", "repeated") for step in self.steps)

    def _judged(self, step: Step) -> JudgedStep:
        """Judge one step, and add its answer to the campaign."""
        before, words, (choice, why_refused) = self.after, _asked_for(self.after, step), self._decision
        if earlier := _answer_to(before, step):
            reason = earlier.reason if isinstance(earlier, Remark) else ""
            why = t("season.already-refused", why=reason) if reason else t("season.already-accepted")
            return JudgedStep("repeated", words if step.kind != "edit" else t("campaign.do-edit"), [why])
        try:
            if choice == "refuse":
                raise refusal("common.words", words=why_refused or t("season.refused-by-organiser"))
            try:
                self._answer(step, self._event(step, "accept"))
            except ResultDiffers as clash:
                if choice == "keep-first":
                    self._keep_own_losses(step, clash)
                    raise refusal("season.first-result-kept", differences=clash.differences) from None
                self._answer(step, self._event(step, "as-extra" if choice == "as-extra" else "take-second"))
                if choice in ("accept", "later"):
                    return JudgedStep("differs", words, clash=clash)
        except TicketUsed as known:
            self._answer(step, new_event(Remark, "answer"))
            return JudgedStep("accepted", words, [str(known)])
        except MusterError as problem:
            why = joined((each.words for each in problem.findings), " ")[: limits.LINE_LENGTH]
            self._answer(step, new_event(Remark, "answer", reason=why))
            return JudgedStep("refused", words, [why])
        return _accepted(before, self.after, step_words(before, self.after, step))

    def _keep_own_losses(self, step: Step, clash: ResultDiffers) -> None:
        """Add to the result that stands what the overruled member says of his own army, if the two agree."""
        first, told = clash.first.battle, _battle(self.after, step)
        if told and step.army in told.reports and step.army in first.armies:
            losses = {step.army: self.after.army(step.army).losses_in(told.reports[step.army])}
            own = RecordBattle(first.name, first.both_sides, not first.winner, losses, completing=first.name)
            with suppress(MusterError):
                self.after = self.after.followed_by(own.event(self.after))

    def _event(self, step: Step, choice: DecisionKind) -> Event:
        campaign, keys = self.after, keys_of(step)
        if not isinstance(keys, BattleKeys):
            return keys.command(step, campaign).event(campaign)
        others = ((each, _battle(campaign, each)) for each in self.orders.steps if each is not step)
        command = keys.command(step, campaign, {battle_ticket(each, told) for each, told in others if told})
        if choice == "as-extra":
            command = replace(command, extra=bool(campaign.rounds), completing="")
        return replace(command, replacing=choice == "take-second").event(campaign)

    def _answer(self, step: Step, event: Event) -> None:
        own = event.armies[0].id if isinstance(event, Join) else step.army
        battle = _battle(self.after, step)
        armies = tuple(dict.fromkeys([own, *(battle.armies if battle else ())]))
        answered = AnsweredStep(ticket=step.ticket, armies=armies, revision=self.orders.revision)
        self.after = self.after.followed_by(event.changed(answers=answered))


def require_addressed_to(campaign: Campaign, orders: Orders) -> None:
    if orders.campaign != campaign.id:
        raise refusal("season.other-campaign", name=orders.name, own=campaign.name)
    if campaign.bulletin:
        raise refusal("season.for-the-organiser", name=orders.name)
    if orders.revision > campaign.revision:
        raise refusal("season.ledger-behind", name=orders.name)


def review(campaign: Campaign, batch: Sequence[tuple[Orders, Decision]]) -> list[Review]:
    """Judge orders in turn, each on top of those before it. Nothing is written.

    Orders whose result differs from the one on record are postponed, unless their decision settles that.
    """
    reviews = []
    for orders, decision in batch:
        reviews.append(found := Review(campaign, orders, decision))
        campaign = campaign if found.is_postponed else found.after
    return reviews


def answer(path: Path, batch: Sequence[tuple[Orders, Decision]], revision: int | None = None) -> list[Review]:
    """Record the organiser's decisions at one stroke. `revision` is the one that he was shown."""
    reviews: list[Review] = []

    def events(campaign: Campaign) -> Sequence[Event]:
        if revision not in (None, campaign.revision):
            raise refusal("campaign.changed-since-shown")
        reviews[:] = review(campaign, batch)
        last = next((each.after for each in reversed(reviews) if not each.is_postponed), campaign)
        return last.events[campaign.revision :]

    ledger.record_events(path, events)
    return reviews


def _answer_to(campaign: Campaign, step: Step) -> Event | None:
    return next((event for _, said, event in answered_steps(campaign) if said.ticket == step.ticket), None)


def _asked_for(campaign: Campaign, step: Step) -> str:
    try:
        return keys_of(step).words(step, campaign)
    except MusterError:
        return t("season.a-step")


def _battle(campaign: Campaign, step: Step) -> Battle | None:
    with suppress(MusterError):
        if isinstance(keys := keys_of(step), BattleKeys):
            return keys.told(campaign)
    return None


def _accepted(before: Campaign, after: Campaign, words: str) -> JudgedStep:
    """Return an accepted step, with what the organiser should see of it besides its words."""
    event = after.events[-1]
    if isinstance(event, Battle):
        lines = outcome_of(before, after).lines[1:]
        warnings = [line for line in lines if line.startswith("! ")]
        return JudgedStep("accepted", words, warnings, [line for line in lines if line not in warnings])
    if not isinstance(event, Join):
        return JudgedStep("accepted", words)
    army = after.army(event.armies[0].id)
    today = army.assessed()
    twins = (
        each for each in before.active_armies() if army.player and fold(each.player) == fold(army.player)
    )
    lines = [
        *(str(unit.description) for unit in today.units),
        *(f"! {finding.words}" for finding in today.errors),
        *(f"! {t('season.player-has-army', army=each.title)}" for each in twins),
    ]
    return JudgedStep("accepted", words, lines)


class SilentArmies(NamedTuple):
    """The players of the last round from whom nothing has come. One who has no name goes by his army's."""

    without_result: list[str]
    without_orders: list[str]  # Their table has a result, but they have sent nothing since its draw.


def silent_armies(campaign: Campaign) -> SilentArmies:
    """Return who has not yet reported. An army that has never sent anything is in the organiser's hands."""
    silent = SilentArmies([], [])
    if not campaign.rounds:
        return silent
    last, answered = campaign.rounds[-1], answered_steps(campaign)
    members = {step.armies[0] for _, step, _ in answered}
    heard = {step.armies[0] for _, step, _ in answered if step.revision >= last.drawn_by}
    waiting = [table for played_in, table in campaign.schedule.waiting_tables() if played_in is last]
    for table in last.tables:
        for key in table.armies:
            name = campaign.armies[key].short_title
            if table in waiting:
                silent.without_result.append(name)
            elif table.battle and key in members - heard:
                silent.without_orders.append(name)
    return silent
