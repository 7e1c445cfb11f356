"""Tells the organiser what a command has done."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.battles.records import RecordedBattle
from muster.campaign.battles.second_results import ResultDiffers, likely_repeat
from muster.campaign.notices import (
    CampaignNotice,
    army_notices,
    battle_notices,
    past_notices,
    unequal_notices,
    unplayed_notices,
)
from muster.campaign.prices.changes import what_moves
from muster.campaign.reports.event_words import describe_battle, describe_event
from muster.campaign.rounds.description import round_sheet
from muster.campaign.state import Campaign
from muster.campaign.storage.events import (
    Battle,
    Event,
    Join,
    NewClub,
    NewPrices,
    Order,
    Pairing,
    Refit,
    Remark,
    Report,
    Retire,
    Undo,
    Void,
)
from muster.text.findings import Finding
from muster.text.language import joined, t


@dataclass(frozen=True)
class Outcome:
    """What a command did. An indented line belongs to the one above, and a warning starts with "! "."""

    campaign: Campaign
    lines: list[str]
    errors: list[Finding]  # Of the armies that it brought in or refitted.
    is_recorded: bool = False  # Its event has just been added to the file.

    @property
    def report(self) -> list[str]:
        """Its lines, then its errors, for a terminal."""
        return [*self.lines, *(each.with_severity for each in self.errors)]

    @property
    def fought(self) -> list[AnyCampaignArmy]:
        """The armies whose battle has just been recorded, and that may go on to their upkeep."""
        event, campaign = self.campaign.events[-1], self.campaign
        if not (self.is_recorded and isinstance(event, Battle)) or event.forfeit or campaign.tournament:
            return []
        return [army for army in campaign.active_armies() if army.id in event.armies]


def outcome_of(before: Campaign, after: Campaign) -> Outcome:
    """Return what the last event of `after` did."""
    event = after.events[-1]
    judged = [each.id for each in event.armies] if isinstance(event, Join) else []
    judged += [event.army] if isinstance(event, Refit) else []
    return Outcome(
        after, list(_what_happened(before, after, event)), errors_of([after.armies[key] for key in judged])
    )


def errors_of(armies: Sequence[AnyCampaignArmy]) -> list[Finding]:
    return [finding.at(army.id) for army in armies for finding in army.assessed().errors]


def both_results(clash: ResultDiffers) -> tuple[list[str], list[str]]:
    """Return the lines that tell a battle as it is recorded, and as the second result would have it."""
    name = clash.first.battle.name
    states = (clash.campaign, clash.campaign.followed_by(clash.correction))
    first, second = (
        [describe_battle(each, each.fought(name).battle), *_battle_details(each, each.fought(name))]
        for each in states
    )
    return first, second


def _what_happened(before: Campaign, after: Campaign, event: Event) -> Iterator[str]:
    """Yield what an event has done, and then what it should make the organiser look at."""
    if not isinstance(event, Undo | Remark | Pairing):
        yield describe_event(after, event)
    every_armys = (notice for army in after.active_armies() for notice in army_notices(army))
    found: Iterable[CampaignNotice] = ()
    match event:
        case Undo():
            yield t("campaign.undone", event=describe_event(before, after.events[event.event - 1]))
        case Remark():
            yield event.reason
        case Pairing():
            yield from round_sheet(after).lines()
            found = [*every_armys, *unequal_notices(after), *unplayed_notices(after)]
        case Battle():
            yield from _battle_lines(after, event)
            found = battle_notices(after, event)
        case Void():
            for army in map(after.army, after.voided_battle(event).armies):
                yield from _army_lines(army, _next_limit(army))
            found = [*every_armys, *(each for each in past_notices(after) if each.since == after.revision)]
        case NewClub() | NewPrices():
            yield from what_moves(before, after)
            if isinstance(event, NewClub) and after.limit is not None and "limit" in event.club:
                yield t("campaign.own-limit-stays", limit=after.limit)
            found = every_armys
        case _:
            for army in after.armies.values():
                moved = army.id in before.armies and before.armies[army.id].limit != army.limit
                limit = _next_limit(army) if moved else []
                yield from _army_lines(army, _notes_of(army, after.revision) + limit)
            if isinstance(event, Retire):
                yield from _stranded_lines(before, event.army)
            elif isinstance(event, Order) and not isinstance(event, Refit):  # A refit has its own errors.
                found = army_notices(after.armies[event.army])
    if isinstance(event, Void) or (isinstance(event, Battle) and event.replaces):
        yield from _changed_careers(before, after)
    yield from (f"! {notice}" for notice in found if notice.is_warning)


def _changed_careers(before: Campaign, after: Campaign) -> Iterator[str]:
    """Yield a warning for each hero or pilot whose honours and injuries a correction has changed."""
    for army in (each for each in after.armies.values() if each.id in before.armies):
        was, now = (
            [(hero.name, joined(hero.honours)) for hero in each.hero_records()]
            for each in (before.armies[army.id], army)
        )
        for name, honours in now:
            former = dict(was).get(name, "")
            if (name, honours) not in was and honours != former:
                told = {"now": honours or t("common.none"), "was": former or t("common.none")}
                yield f"! {t('campaign.career-changed', army=army.title, name=name, **told)}"


def _battle_lines(campaign: Campaign, event: Battle[Report]) -> Iterator[str]:
    if fought := campaign.entered_by(event.replaces or campaign.revision):
        yield from _battle_details(campaign, fought)
        if fought.is_off_table and not fought.battle.extra:
            yield f"! {t('campaign.off-table', n=fought.round)}"
        if not event.replaces and (earlier := likely_repeat(campaign, fought)):
            yield f"! {t('campaign.likely-repeat', name=earlier.name)}"
    if event.kind == "complete":
        yield f"! {t('campaign.completed', name=event.name)}"


def _stranded_lines(before: Campaign, retiring: str) -> Iterator[str]:
    for played_in, table in before.schedule.waiting_tables():
        if retiring in table.armies:
            opponent = before.armies[table.opponent(retiring)]
            yield t("campaign.stranded", army=opponent.title, n=played_in.number)


def _battle_details(campaign: Campaign, fought: RecordedBattle) -> Iterator[str]:
    yield fought.details()
    for army in campaign.armies.values():
        if army.id in fought.results and not fought.battle.forfeit:
            losses = _notes_of(army, fought.number)[1:]  # The first is the result, which has been said.
            yield from _army_lines(army, [*losses, *map(str, army.status()), *_next_limit(army)])


def _army_lines(army: AnyCampaignArmy, lines: Sequence[str]) -> list[str]:
    return [army.title, *(f"  {line}" for line in lines)] if lines else []


def _notes_of(army: AnyCampaignArmy, number: int) -> list[str]:
    notes = (note for note in army.history if note.moment.number == number)
    return [line for note in notes for line in (str(note.words), *note.receipt_lines())]


def _next_limit(army: AnyCampaignArmy) -> list[str]:
    return [] if army.limit is None or army.tournament else [t("campaign.next-limit", limit=army.limit)]
