"""The notices of a campaign: what its organiser should look at, though none of it stops the campaign."""

from collections.abc import Iterator
from dataclasses import dataclass

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.battles.records import RecordedBattle
from muster.campaign.prices.changes import changed_clubs
from muster.campaign.reports.event_words import describe_event
from muster.campaign.rounds.description import are_very_unequal
from muster.campaign.state import Campaign
from muster.campaign.storage.events import Battle, Report
from muster.text.codes import ListCode
from muster.text.language import Message, Words, joined, t


@dataclass(frozen=True)
class CampaignNotice:
    words: Words  # Fit to pin up: it names no id and no command.
    army: AnyCampaignArmy | None = None
    advice: Words = ""  # For the organiser alone.
    since: int | None = None  # For one about the past: the event that gave rise to it.

    is_warning: bool = True  # Otherwise it only tells how an army stands.

    @property
    def public(self) -> str:
        return t("common.pair", label=self.army.title, value=self.words) if self.army else str(self.words)

    def __str__(self) -> str:
        return joined(filter(None, [self.public, self.advice]), " ")


def notices(campaign: Campaign) -> list[CampaignNotice]:
    """Return what is worth a look in the armies and their battles, the warnings first."""
    found = [notice for army in campaign.active_armies() for notice in army_notices(army)]
    found += [*past_notices(campaign), *unequal_notices(campaign), *unplayed_notices(campaign)]
    if len({army.worth.flags for army in campaign.active_armies()}) > 1:
        advice = Message("campaign.rulings-advice")
        found.append(CampaignNotice(Message("campaign.rulings-differ"), advice=advice))
    return sorted(found, key=lambda notice: not notice.is_warning)


def price_notices(campaign: Campaign) -> Iterator[CampaignNotice]:
    """Yield a notice if the catalog or a club has changed since the campaign took its figures."""
    if campaign.prices.moved:
        advice = Message("campaign.catalog-advice")
        yield CampaignNotice(Message("campaign.catalog-changed"), advice=advice)
    yield from club_notices(campaign)


def club_notices(campaign: Campaign) -> Iterator[CampaignNotice]:
    for club in changed_clubs(campaign):
        advice = Message("campaign.club-advice", file=club.path.name)
        yield CampaignNotice(Message("campaign.club-changed", club=club.context.club_name), advice=advice)


def army_notices(army: AnyCampaignArmy) -> Iterator[CampaignNotice]:
    """Yield the notices about an army as it would take the field today."""
    today = army.assessed()
    if today.limit is not None and today.total > today.limit:
        excess = today.total - today.limit
        words = Message("campaign.over-limit", total=today.total, limit=today.limit, excess=excess)
        yield CampaignNotice(words, army)
    if faults := [each for each in today.errors if each.code != ListCode.OVER_LIMIT.value]:
        yield CampaignNotice(Message("campaign.illegal", n=len(faults)), army, faults[0].words)
    yield from (CampaignNotice(words, army, is_warning=False) for words in army.status())


def past_notices(campaign: Campaign) -> list[CampaignNotice]:
    """Return the notices about battles already fought, and about steps that a correction has undone."""
    found = [notice for fought in campaign.battles.values() for notice in _battle_notices(campaign, fought)]
    last_draw = campaign.rounds[-1].drawn_by if campaign.rounds else 0  # Earlier lapses are old news.
    for lapse in (each for each in campaign.lapsed if each.correction > last_draw):
        words = Message("campaign.lapsed", event=describe_event(campaign, lapse.event))
        found.append(CampaignNotice(words, advice=joined(lapse.why, " "), since=lapse.correction))
    return found


def battle_notices(campaign: Campaign, entered: Battle[Report]) -> list[CampaignNotice]:
    """Return the notices for the battle or the correction that was just entered.

    A notice about the past is repeated at the campaign's next battle, and at its own army's.
    """
    last = campaign.revision
    earlier = [each for each in campaign.battles.values() if each.number < last]
    previous = {key: each.number for each in earlier for key in each.results if key in entered.armies}

    def is_fresh(notice: CampaignNotice) -> bool:
        since = notice.since or last
        if notice.army and notice.army.id in entered.armies:
            return since >= previous.get(notice.army.id, 0)
        return not earlier or since >= earlier[-1].number

    past = [notice for notice in past_notices(campaign) if is_fresh(notice)]
    armies = [army for army in campaign.active_armies() if army.id in entered.armies]
    return [*past, *(notice for army in armies for notice in army_notices(army))]


def unequal_notices(campaign: Campaign) -> Iterator[CampaignNotice]:
    """Yield a notice for each table still to be played whose armies are very unequal."""
    for _, table in campaign.schedule.waiting_tables():
        first, second = (campaign.armies[key] for key in table.armies)
        if are_very_unequal(first, second):
            strengths = {"a_points": first.strength_now(), "b_points": second.strength_now()}
            yield CampaignNotice(Message("campaign.unequal", a=first.title, b=second.title, **strengths))


def unplayed_notices(campaign: Campaign) -> Iterator[CampaignNotice]:
    """Yield a notice for each table that has no result, though a later round is drawn."""
    for played_in, table in campaign.schedule.waiting_tables():
        if played_in is not campaign.rounds[-1]:
            first, second = (campaign.armies[key].title for key in table.armies)
            words = Message("campaign.unplayed", n=played_in.number, table=table.number, a=first, b=second)
            yield CampaignNotice(words)


def _battle_notices(campaign: Campaign, fought: RecordedBattle) -> Iterator[CampaignNotice]:
    name, corrected_by = fought.battle.name, fought.earlier_changed_by
    for key, result in fought.results.items():
        if result.allowed is not None and result.fielded > result.allowed:
            why = "campaign.corrected-over-limit" if corrected_by else "campaign.fought-over-limit"
            words = Message(why, battle=name, total=result.fielded, limit=result.allowed)
            yield CampaignNotice(words, campaign.armies[key], since=corrected_by or fought.number)
    for side, foes in (fought.sides, fought.sides[::-1]):
        for army, doubt in campaign.game.campaign_army.doubts(side, foes, name):
            yield CampaignNotice(doubt, army, since=fought.changed_by or fought.number)
