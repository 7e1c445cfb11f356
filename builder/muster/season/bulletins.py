"""Makes the organiser's posts: an invitation, or a bulletin of how the campaign stands."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import date

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.battles.second_results import same_outcome
from muster.campaign.rounds.schedule import Round, RoundTable
from muster.campaign.standings import POSTED, Standing, standings
from muster.campaign.state import Campaign
from muster.campaign.steps.kinds import entry_club, entry_limit
from muster.campaign.storage.events import Battle, Entrant, Event, Join, PriceSnapshot, Remark, Roster
from muster.campaign.storage.member_records import (
    AnsweredStep,
    Bulletin,
    PostedRound,
    PostedTable,
    StandingsRow,
)
from muster.campaign.storage.roster_changes import difference
from muster.resources import Table
from muster.season.messages import Decisions, OrganiserPost
from muster.text.findings import refusal
from muster.text.language import t

_RECENT_ANSWERS = 8  # Kept for each army even once its member has had them, in case he has two devices.


def invitation(campaign: Campaign) -> OrganiserPost:
    """Return what a newcomer needs in order to enter a list: the campaign's limit, club and prices."""
    return _post(campaign, [], Bulletin(revision=campaign.revision))


def bulletin(campaign: Campaign, army: str | None = None) -> OrganiserPost:
    """Return the campaign as it stands. One army's bulletin has only its own list and its opponents'."""
    news = bulletin_of(campaign)
    if army is None:
        post = _post(campaign, campaign.armies.values(), news)
        return post.changed(answers=_answers(campaign, None))
    own = campaign.army(army)
    tables = [table for _, table in campaign.schedule.waiting_tables() if own.id in table.armies]
    keys = {own.id, *(table.opponent(own.id) for table in tables)}
    if len(campaign.active_armies()) == 2:  # They need no draw to meet.
        keys |= {each.id for each in campaign.active_armies()}
    armies = [each for each in campaign.armies.values() if each.id in keys]
    post = _post(campaign, armies, news.changed(rounds=news.current_rounds))
    return post.changed(addressee=own.id, answers=_answers(campaign, own.id))


def bulletin_of(campaign: Campaign) -> Bulletin:
    """Return the standings and the latest rounds: the organiser's own, or those that a member was sent."""
    if campaign.bulletin:
        return campaign.bulletin
    waiting = list(campaign.schedule.waiting_tables())
    numbers = {each.number for each in (*campaign.rounds[-2:], *(played_in for played_in, _ in waiting))}
    tables = [table for _, table in waiting]
    return Bulletin(
        revision=campaign.revision,
        battles=len(campaign.battles),
        standings=tuple(map(_row, standings(campaign))),
        rounds=tuple(_round(campaign, campaign.rounds[number - 1], tables) for number in sorted(numbers)),
    )


def require_organiser(campaign: Campaign) -> None:
    if campaign.bulletin:
        raise refusal("season.organiser-only")


def _post(campaign: Campaign, armies: Collection[AnyCampaignArmy], news: Bulletin) -> OrganiserPost:
    require_organiser(campaign)
    assert campaign.id
    first, sent = campaign.events[0], {army.id: _entrant(army) for army in armies}
    assert isinstance(first, Join)
    start = first.changed(
        date=date.today().isoformat(),
        armies=tuple(entrant for entrant, _ in sent.values()),
        club=entry_club(campaign),
        common_club=False,
        club_files={},
    )
    return OrganiserPost(
        campaign=campaign.id,
        game=campaign.game.id,
        name=campaign.name,
        limit=entry_limit(campaign),
        prices=campaign.prices.held,
        start=start,
        changes={key: changes for key, (_, changes) in sent.items() if changes},
        bulletin=news,
    )


def _entrant(army: AnyCampaignArmy) -> tuple[Entrant, Table]:
    """Return an army with its list abridged, and what `member._spelled_out` must then change in that list."""
    short = army.abridged(army.choices)
    document = army.document()
    document = replace(document, choices=short, context=replace(document.context, careers=None))
    entrant = Entrant(
        id=army.id,
        limit=army.base_limit,
        club=army.club,
        roster=Roster(choices=short.stored(), worth=PriceSnapshot()),
        carried=army.carried_over(),
    )
    return entrant, difference(army.roster(document).choices, army.choices.stored())


def _row(standing: Standing) -> StandingsRow:
    army = standing.army
    return StandingsRow(
        army=army.id,
        name=army.label,
        player=army.player,
        emblem=army.emblem.key,
        colour=army.emblem.colour,
        retired=army.retired,
        **{key: getattr(standing, key) for key in POSTED},
    )


def _round(campaign: Campaign, drawn: Round, waiting: list[RoundTable]) -> PostedRound:
    def posted(table: RoundTable) -> PostedTable:
        if table.battle is None:
            return PostedTable(armies=table.armies, waiting=any(table is each for each in waiting))
        results = campaign.fought(table.battle).results
        winner = next((key for key in table.armies if results[key].result == "won"), None)
        return PostedTable(
            armies=table.armies, played=True, winner=winner, score=results[table.armies[0]].score
        )

    tables = tuple(map(posted, drawn.tables))
    return PostedRound(
        number=drawn.number,
        date=drawn.date,
        scenario=drawn.scenario,
        plays=drawn.plays,
        tables=tables,
        bye=drawn.bye,
    )


def answered_steps(campaign: Campaign) -> list[tuple[int, AnsweredStep, Event]]:
    """Return each step that the ledger has answered, between the number of its event and that event."""
    events = campaign.in_force.standing.items()
    return [(number, event.answers, event) for number, event in events if event.answers]


def _answers(campaign: Campaign, army: str | None) -> Decisions:
    """Return the answers that a member may still be waiting for.

    A member who has sent orders from a bulletin has had every answer up to it. So they do not pile up.
    """
    by_army = defaultdict[str, list[tuple[int, AnsweredStep, Event]]](list)
    for number, step, event in answered_steps(campaign):
        if army in (None, *step.armies):
            by_army[step.armies[0]].append((number, step, event))
    accepted, entered, refused = [], {}, {}
    for answered in by_army.values():
        heard = max(step.revision for _, step, _ in answered)
        for index, (number, step, event) in enumerate(answered):
            if number <= heard and index < len(answered) - _RECENT_ANSWERS:
                continue
            if why := _why_refused(campaign, number, event):
                refused[step.ticket] = why
            elif isinstance(event, Join):
                entered[step.ticket] = step.armies[0]
            else:
                accepted.append(step.ticket)
    return Decisions(accepted=tuple(accepted), entered=entered, refused=refused)


def _why_refused(campaign: Campaign, number: int, event: Event) -> str:
    """Return why a step does not count: it was refused, or accepted and then overruled. Or nothing."""
    if isinstance(event, Remark):
        return event.reason
    if any(lapse.event is event for lapse in campaign.lapsed):
        return t("season.step-lapsed")
    if isinstance(event, Battle) and number in campaign.in_force.changed_by:
        standing = campaign.entered_by(number)
        return "" if standing and same_outcome(event, standing.battle) else t("season.result-overruled")
    return ""
