"""The campaign round by round, as plain data: its story, and the series of its chart."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.battles.records import RecordedBattle
from muster.campaign.rounds.description import idle_lines
from muster.campaign.rounds.schedule import Round
from muster.campaign.standings import RunningStandings, standings
from muster.campaign.state import Campaign
from muster.text.language import Message, Words, t

Deeds = dict[str, list[Words]]  # What is told of each army, by its label.


@dataclass
class StoryChapter:
    """A round; or, before any is drawn, a stage of battles in which no army fights twice."""

    number: int  # Among the rounds, or else among the stages. What comes before any of them is 0.
    round: Round | None
    opened_by: int  # The number of its first event.
    battles: list[tuple[RecordedBattle, Deeds]] = field(default_factory=list)
    unplayed: list[str] = field(default_factory=list)  # Its tables still to play, its byes and its absences.
    afterwards: Deeds = field(default_factory=dict)  # Recruits, advances, arrivals and the like.

    @property
    def scenario(self) -> str:
        return self.round.scenario if self.round else ""

    @property
    def title(self) -> Message:
        if not self.number:
            return Message("campaign.prologue")
        return Message("campaign.round" if self.round else "campaign.stage", n=self.number)

    @property
    def short_title(self) -> Message:
        return Message("campaign.round-short" if self.round else "campaign.stage-short", n=self.number)


@dataclass(frozen=True)
class ChartPoint:
    step: int  # 0 is the start; then the end of each chapter.
    place: int  # No two armies share one.
    strength: Fraction
    limit: Fraction | None


@dataclass(frozen=True)
class Series:
    army: AnyCampaignArmy
    points: list[ChartPoint]  # From the step at which it had joined.


@dataclass(frozen=True)
class Chart:
    steps: list[Message]  # Their short titles.
    series: list[Series]  # In the order of the standings.


def story(campaign: Campaign) -> list[StoryChapter]:
    """Return the chapters in order, each with its battles and what was done after them."""
    prologue, *chapters = whole = [StoryChapter(0, None, 2), *_chapters(campaign)]
    openings = [chapter.opened_by for chapter in whole]
    battles = {fought.number for fought in campaign.battles.values()}
    for army in campaign.armies.values():
        for note in army.history:
            if note.moment.number not in battles and (index := bisect_right(openings, note.moment.number)):
                whole[index - 1].afterwards.setdefault(army.label, []).append(note.words)
    return whole if prologue.afterwards else chapters


def _chapters(campaign: Campaign) -> list[StoryChapter]:
    deeds: defaultdict[int, Deeds] = defaultdict(dict)
    for army in campaign.armies.values():
        for note in army.feats:
            deeds[note.moment.number].setdefault(army.label, []).append(note.words)
    rounds = {each.number: StoryChapter(each.number, each, each.drawn_by) for each in campaign.rounds}
    for played_in, table in campaign.schedule.waiting_tables():
        first, second = (campaign.armies[key].title for key in table.armies)
        rounds[played_in.number].unplayed.append(t("campaign.to-play", a=first, b=second))
    for each in campaign.rounds:
        rounds[each.number].unplayed += idle_lines(campaign, each)
    stages: list[StoryChapter] = []
    busy: set[str] = set()
    for fought in campaign.battles.values():
        if not fought.round and (not stages or not busy.isdisjoint(fought.results)):
            stages.append(StoryChapter(len(stages) + 1, None, fought.number))
            busy.clear()
        busy.update(fought.results)
        chapter = rounds[fought.round] if fought.round else stages[-1]
        chapter.battles.append((fought, deeds[fought.number]))
    return [*stages, *rounds.values()]


def chart(campaign: Campaign) -> Chart:
    """Return each army's place, strength and limit at every step. The last step is today's standings."""
    chapters = _chapters(campaign)
    if chapters and not chapters[-1].battles:  # A round that is only drawn has moved nothing yet.
        chapters.pop()
    ranking = RunningStandings(campaign)
    values = {key: army.at_first for key, army in campaign.armies.items()}
    points: dict[str, list[ChartPoint]] = {key: [] for key in campaign.armies}
    for step, chapter in enumerate(chapters):
        present = (row.army for row in ranking.ranked() if row.army.joined_by < chapter.opened_by)
        for place, army in enumerate(present, 1):
            points[army.id].append(ChartPoint(step, place, *values[army.id]))
        ranking.add((fought for fought, _ in chapter.battles), [chapter.round] if chapter.round else [])
        for fought, _ in chapter.battles:
            values |= {key: (each.strength, each.limit) for key, each in fought.results.items()}
    armies = [row.army for row in standings(campaign)]
    for place, army in enumerate(armies, 1):
        points[army.id].append(ChartPoint(len(chapters), place, army.strength_now(), army.limit))
    steps = [Message("campaign.at-start"), *(chapter.short_title for chapter in chapters)]
    return Chart(steps, [Series(army, points[army.id]) for army in armies])
