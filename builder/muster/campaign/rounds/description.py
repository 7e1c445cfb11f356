"""Describes a round: who sits where, and what is irregular about it."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.battles.dates_and_scores import shown_date
from muster.campaign.battles.records import RecordedBattle
from muster.campaign.rounds.pairing import Contender, Meetings
from muster.campaign.rounds.scenarios import first_tables_winner, round_briefing
from muster.campaign.rounds.schedule import Round
from muster.campaign.standings import standings
from muster.campaign.state import Campaign
from muster.lists.briefing import Briefing
from muster.text.findings import refusal
from muster.text.language import Message, Words, dot_joined, t

_VERY_UNEQUAL = Fraction(3, 2)  # One army's strength over the other's.


@dataclass(frozen=True)
class Seating:
    """One table of a round, as it is shown."""

    number: int
    armies: tuple[AnyCampaignArmy, AnyCampaignArmy]
    battle_name: str  # Of the battle that settled it, or else a name that no battle has yet.
    played: bool
    is_open: bool  # It can take a result,
    waiting: bool  # and one is expected, since nobody has retired from it.
    remarks: list[Message]  # Such as a rematch, or two armies of one side.

    @property
    def line(self) -> str:
        words = t("campaign.table-line", n=self.number, a=self.armies[0].title, b=self.armies[1].title)
        return dot_joined(words, *self.remarks, t("campaign.played") if self.played else "")


@dataclass(frozen=True)
class RoundSheet:
    """A round, as it is shown."""

    round: Round
    tables: list[Seating]
    idle_lines: list[str]
    off_table: list[RecordedBattle]
    briefing: Briefing | None
    season_lines: list[Words]  # Its place in a linked season, and who has won that.

    @property
    def details(self) -> str:
        return dot_joined(shown_date(self.round.date), self.round.scenario)

    @property
    def title(self) -> str:
        return dot_joined(t("campaign.round", n=self.round.number), self.details)

    def lines(self) -> list[str]:
        """Return the whole round as text."""
        name = self.round.scenario
        unknown = [t("scenario.only-a-name", name=name)] if name and not self.briefing else []
        below = [*self.season_lines, *unknown, *(table.line for table in self.tables), *self.idle_lines]
        return [self.title, *(f"  {line}" for line in below)]


def find_round(campaign: Campaign, number: int | None = None) -> Round:
    """Return the last round, or the round of this number, or refuse."""
    if not campaign.rounds:
        raise refusal("campaign.no-round")
    if number is not None and not 1 <= number <= len(campaign.rounds):
        raise refusal("campaign.unknown-round", n=number, last=len(campaign.rounds))
    return campaign.rounds[-1 if number is None else number - 1]


def round_sheet(campaign: Campaign, number: int | None = None) -> RoundSheet:
    """Return the last round as it is shown, or the round of this number."""
    shown = find_round(campaign, number)
    met = meetings(campaign, before=shown.number)
    still_open = {table.number for each, table in campaign.schedule.open_tables() if each is shown}
    waiting = {table.number for each, table in campaign.schedule.waiting_tables() if each is shown}
    tables = []
    for table in shown.tables:
        first, second = (campaign.armies[key] for key in table.armies)
        remarks = [Message("campaign.rematch")] if met[frozenset(table.armies)] else []
        if first.side and second.side and first.side.key == second.side.key:
            remarks.append(Message("campaign.same-side"))
        if table.number in waiting and are_very_unequal(first, second):
            remarks.append(Message("campaign.very-unequal"))
        if table.left_by and not table.battle:
            remarks.append(Message("campaign.left-by", army=campaign.armies[table.left_by].label))
        name = table.battle or campaign.free_name(
            t("campaign.table-battle", n=shown.number, table=table.number)
        )
        states = bool(table.battle), table.number in still_open, table.number in waiting
        tables.append(Seating(table.number, (first, second), name, *states, remarks))
    briefing = round_briefing(campaign, shown)
    off_table = [
        each for each in campaign.battles.values() if each.is_off_table and each.round == shown.number
    ]
    season = _season_lines(campaign, shown, briefing)
    return RoundSheet(shown, tables, idle_lines(campaign, shown), off_table, briefing, season)


def _season_lines(campaign: Campaign, drawn: Round, briefing: Briefing | None) -> list[Words]:
    if not (briefing and briefing.season):
        return []
    if briefing.is_finale and (army := first_tables_winner(campaign, drawn)):
        return [
            briefing.subtitle,
            Message("scenario.season-won", army=army.title, season=briefing.season.name),
        ]
    return [briefing.subtitle]


def idle_lines(campaign: Campaign, drawn: Round) -> list[str]:
    """Return the lines that tell who has a bye in a round, and who sits it out."""
    byes = [campaign.armies[key].title for key in drawn.unopposed if key not in drawn.fought]
    absent = [campaign.armies[key].title for key in drawn.absent]
    lines = [t("campaign.bye", army=army) for army in byes]
    return [*lines, t("campaign.absent", armies=absent)] if absent else lines


def are_very_unequal(first: AnyCampaignArmy, second: AnyCampaignArmy) -> bool:
    """Whether one army is at least half as strong again as the other."""
    weaker, stronger = sorted(army.strength_now() for army in (first, second))
    return stronger > weaker and stronger >= weaker * _VERY_UNEQUAL


def open_seatings(campaign: Campaign) -> list[Seating]:
    """Return the tables that can take a result, the last round's first."""
    numbers = dict.fromkeys(each.number for each, _ in campaign.schedule.open_tables())
    return [table for number in numbers for table in round_sheet(campaign, number).tables if table.is_open]


def conceding_armies(campaign: Campaign) -> list[AnyCampaignArmy]:
    """Return the armies that have a table to forfeit."""
    keys = (key for _, table in campaign.schedule.open_tables() for key in table.armies)
    return [campaign.armies[key] for key in dict.fromkeys(keys)]


def waiting_seatings(campaign: Campaign) -> list[Seating]:
    """Return the tables that are still to be played, the last round's first."""
    return [each for each in open_seatings(campaign) if each.waiting]


def swappable_armies(campaign: Campaign) -> list[AnyCampaignArmy]:
    """Return the armies that can change seats in the last round, with any that has retired from its table."""
    last = find_round(campaign)
    seated = {key for table in last.tables for key in table.armies}
    armies = (army for key, army in campaign.armies.items() if key not in last.fought)
    return [army for army in armies if not army.retired or army.id in seated]


def meetings(campaign: Campaign, before: int) -> Meetings:
    """Count who has met whom before a round. A waiting table counts, and an extra battle does not."""
    met = Meetings(
        frozenset(table.armies) for each, table in campaign.schedule.waiting_tables() if each.number < before
    )
    for fought in campaign.battles.values():
        if fought.round < before and not fought.battle.extra:
            first, second = fought.battle.both_sides
            met.update(frozenset((one, other)) for one in first for other in second)
    return met


def contenders(campaign: Campaign) -> list[Contender]:
    """Return the armies that have not retired, in the order of the standings."""
    byes = Counter(army for each in campaign.rounds for army in each.unopposed)
    return [
        Contender(row.army.id, row.army.side.key if row.army.side else None, row.wins, byes[row.army.id])
        for row in standings(campaign)
        if not row.army.retired
    ]


def next_foe(campaign: Campaign, army: AnyCampaignArmy) -> AnyCampaignArmy | None:
    """Return the army that this one is drawn against, or else the only other."""
    for _, table in campaign.schedule.waiting_tables():
        if army.id in table.armies:
            return campaign.armies[table.opponent(army.id)]
    others = [each for each in campaign.active_armies() if each is not army]
    return others[0] if len(others) == 1 else None
