"""Makes steps of the commands given on a member's copy, and tries them on that copy."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass

from muster import limits
from muster.campaign.armies.army import GameOrder
from muster.campaign.armies.orders import GiveOrder
from muster.campaign.battles.accounts import list_digest
from muster.campaign.commands import Command, IfUnchanged, new_event
from muster.campaign.state import Campaign
from muster.campaign.steps.kinds import (
    BattleKeys,
    EntryKeys,
    OrderKeys,
    PlayerKeys,
    RefitKeys,
    RetirementKeys,
    StepKeys,
    battle_ticket,
    entry_limit,
    keys_of,
    step_words,
)
from muster.campaign.storage.events import Battle, Event, Join, NewPlayer, Refit, Remark, Retire, Undo
from muster.campaign.storage.member_records import Step
from muster.campaign.storage.roster_changes import difference
from muster.files.validation import dotted, validate
from muster.text.findings import MusterError, reason, refusal
from muster.text.language import joined, t

_TICKET_BYTES = 4


class CorrectsStep(MusterError):
    """A member corrects a result that he has entered. That makes no new event: see `with_correction`."""


@dataclass(frozen=True)
class WithMemberStep(Command):
    """Gives a command. On a member's copy, its event also holds the step that he will send."""

    command: Command

    def event(self, campaign: Campaign) -> Event:
        event = self.command.event(campaign)
        if campaign.bulletin is None or isinstance(event, Undo):
            return event
        step = _step(campaign, self.command, event)
        _require_own(campaign, step)
        event = _event_on_copy(campaign, step)
        words = step_words(campaign, campaign.followed_by(event), step)
        return event.changed(step=step.changed(words=words[: limits.LINE_LENGTH]))


def _event_on_copy(campaign: Campaign, step: Step) -> Event:
    """Return a step's event on a member's copy, or refuse it.

    A battle that the bulletin may already count is only held, since the copy cannot merge two accounts.
    """
    keys = keys_of(step)
    if isinstance(keys, BattleKeys):
        battle = keys.told(campaign)
        has_table = battle.extra or not campaign.rounds or campaign.schedule.place_of(*battle.both_sides)[1]
        is_known = battle_ticket(step, battle) in campaign.member.games
        if is_known or not has_table or campaign.army(step.army).results.total() > keys.earlier:
            return _held(step, t("season.battle-held"))
        keys = keys.changed(earlier=limits.NUMBER)  # The copy's own battles are all the member's.
    return keys.command(step, campaign).event(campaign).changed(step=step)


def _held(step: Step, why: str) -> Remark:
    """Return the event of a step that is still to be sent, but changes nothing in the member's copy."""
    return new_event(Remark, "hold", step=step, reason=why[: limits.LINE_LENGTH])


def with_steps(copy: Campaign, steps: Iterable[Step]) -> Campaign:
    """Return a copy's bulletin with these steps. One that no longer fits is held: the organiser decides."""
    copy = Campaign(copy.game, copy.head, copy.events[:1], copy.path)
    for step in steps:
        try:
            copy = copy.followed_by(_event_on_copy(copy, step))
        except MusterError as problem:
            copy = copy.followed_by(_held(step, joined((each.words for each in problem.findings), " ")))
    return copy


def with_correction(copy: Campaign, correction: Battle) -> Campaign:
    """Return a copy with a corrected result where the first one stood, and the later steps tried on top.

    The step has a new ticket and the battle its old one, so an organiser who has both sees them side by side.
    """
    number = correction.replaces or 0
    first, then = copy.events[number - 1], copy.before(number)
    day = correction.new_date or first.date
    step = _step(then, None, correction.changed(kind="battle", replaces=None, new_date=None, date=day))
    step = step.changed(words=keys_of(step).words(step, then)[: limits.LINE_LENGTH])
    return with_steps(copy, [step if event is first else old for old, event in pending_events(copy)])


def pending_events(campaign: Campaign) -> list[tuple[Step, Event]]:
    """Return the steps of a member's copy that no bulletin has answered, each with its event."""
    return [(event.step, event) for event in campaign.in_force.standing.values() if event.step]


def _step(campaign: Campaign, command: Command | None, event: Event) -> Step:
    """Return the step that a command and its event amount to, or refuse one that is the organiser's."""
    while isinstance(command, IfUnchanged):
        command = command.command
    keys: StepKeys
    match event:
        case Join(armies=[entrant], returning=()):
            own_limit = entrant.limit if entry_limit(campaign) is None else None
            choices = validate(campaign.game.list_model, entrant.roster.choices, dotted)
            army, keys = entrant.id, EntryKeys(choices=choices.changed(limit=own_limit).stored())
        case Battle(replaces=None, forfeit=False):
            army, keys = _battle_keys(campaign, event)
        case Battle(forfeit=False):
            raise CorrectsStep([reason("season.withdraw-first", name=event.name)])
        case Refit():
            old, new = (each.army(event.army).choices for each in (campaign, campaign.followed_by(event)))
            changes = difference(old.stored(), new.changed(retired_ids=old.retired_ids).stored())
            army, keys = event.army, RefitKeys(digest=list_digest(old.stored()), changes=changes)
        case GameOrder() if isinstance(command, GiveOrder):
            values = {name: value for name, value in command.values.items() if value is not None}
            unit = campaign.army(event.army).find_unit(command.unit) if command.unit else event.sole_unit
            army, keys = event.army, OrderKeys(unit=unit, values=values)
        case NewPlayer():
            army, keys = event.army, PlayerKeys(player=event.player)
        case Retire():
            army, keys = event.army, RetirementKeys()
        case _:
            raise refusal("season.organiser-only")
    return Step(ticket=secrets.token_hex(_TICKET_BYTES), army=army, kind=event.kind, keys=keys.stored())


def _battle_keys(campaign: Campaign, battle: Battle) -> tuple[str, BattleKeys]:
    army = campaign.army(campaign.member.army if campaign.member.army in battle.armies else battle.armies[0])
    lists = {key: campaign.army(key).as_it_stood(each.before).choices for key, each in battle.fielded.items()}
    # The numbers of events and the prices of this copy mean nothing in the organiser's.
    fielded = {key: each.changed(before=None) for key, each in battle.fielded.items()}
    told = battle.changed(worth={}, fielded=fielded).stored()
    return army.id, BattleKeys(
        battle={key: value for key, value in told.items() if key != "kind"},
        digests={key: list_digest(choices.stored()) for key, choices in lists.items()},
        earlier=army.results.total(),
    )


def _require_own(campaign: Campaign, step: Step) -> None:
    """Refuse a step for another member's army, or one that follows an entry not yet accepted."""
    if any(each.kind == "join" for each, _ in pending_events(campaign)):
        raise refusal("season.entry-pending")
    if step.kind != "join" and campaign.member.army not in (None, step.army):
        raise refusal("season.not-your-army", army=campaign.army(step.army).title)
