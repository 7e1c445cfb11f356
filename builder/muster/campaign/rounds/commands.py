"""The commands that draw a round and change its seats."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from muster import limits
from muster.campaign.commands import Command, new_event
from muster.campaign.rounds.description import contenders, find_round, meetings
from muster.campaign.rounds.pairing import draw
from muster.campaign.rounds.scenarios import chosen_scenario
from muster.campaign.state import Campaign
from muster.campaign.storage.events import Pairing
from muster.offers import Alternative, SeveralOfField
from muster.text.findings import refusal
from muster.text.language import Message


@dataclass(frozen=True)
class PairRound(Command):
    """Draws the next round. With `number`, the one expected, a second click draws no second round."""

    scenario: str | None = None  # As `chosen_scenario` takes it. Any other name is kept as a mere name.
    day: date | None = None
    number: int | None = None
    without: Sequence[str] = ()  # The armies that sit it out: they neither win nor lose.

    def event(self, campaign: Campaign) -> Pairing:
        number = len(campaign.rounds) + 1
        absent = [*dict.fromkeys(campaign.active(each).id for each in self.without)]
        entered = [each for each in contenders(campaign) if each.id not in absent]
        if self.number not in (None, number):
            raise refusal("campaign.round-drawn", n=number - 1)
        if len(entered) < 2:
            raise refusal("campaign.too-few-present" if absent else "campaign.needs-two-armies")
        if len(entered) > limits.PAIRED_ARMIES:
            raise refusal("campaign.too-many-to-pair", most=limits.PAIRED_ARMIES)
        tables, bye = draw(entered, meetings(campaign, before=number))
        briefing = chosen_scenario(campaign, self.scenario)
        return new_event(
            Pairing,
            "pair",
            self.day,
            round=number,
            tables=tables,
            bye=bye,
            absent=absent,
            scenario=str(briefing.title) if briefing else self.scenario or "",
            plays=briefing and briefing.choice,
        )


@dataclass(frozen=True)
class SwapArmies(Command):
    """Two armies change seats in the last round. One may have the bye, or have joined since the draw."""

    first: str
    second: str

    def event(self, campaign: Campaign) -> Pairing:
        last = find_round(campaign)
        first, second = campaign.army(self.first).id, campaign.army(self.second).id
        seats = {key: table.number for table in last.tables for key in table.armies}
        if last.bye:
            seats[last.bye] = 0
        if seats.get(first) == seats.get(second):
            raise refusal("campaign.same-seat", first=first, second=second)
        for key in (first, second):
            if key in last.fought:
                raise refusal("campaign.already-played", army=key, n=last.number)
            if key not in seats:
                campaign.active(key)
        other = {first: second, second: first}
        tables = [[other.get(key, key) for key in table.armies] for table in last.tables]
        bye = last.bye and other.get(last.bye, last.bye)
        if bye != last.bye and campaign.armies[str(bye)].retired:
            bye = None  # The army that had the bye has taken the seat of one that has left.
        return new_event(Pairing, "swap", round=last.number, tables=tables, bye=bye)


@dataclass(frozen=True)
class SwapTables(Command):
    """Two games of the last round change tables."""

    first: int
    second: int

    def event(self, campaign: Campaign) -> Pairing:
        last = find_round(campaign)
        tables = {table.number: table.armies for table in last.tables}
        if self.first == self.second or not tables.keys() >= {self.first, self.second}:
            raise refusal("campaign.unknown-table", n=last.number, last=len(tables))
        tables[self.first], tables[self.second] = tables[self.second], tables[self.first]
        return new_event(Pairing, "swap", round=last.number, tables=list(tables.values()), bye=last.bye)


def absent_field(campaign: Campaign, absent: Sequence[str] = ()) -> SeveralOfField:
    """Return the field that asks which armies sit the next round out."""
    armies = [Alternative(army.id, army.title, names=[army.id]) for army in campaign.active_armies()]
    return SeveralOfField("without", Message("campaign.absent-armies"), alternatives=armies, default=absent)


def swap_command(campaign: Campaign, first: str, second: str) -> SwapArmies | SwapTables:
    """Return the swap of two armies, or else of the tables that have these numbers."""
    if all(re.fullmatch("[0-9]{1,6}", each) and not campaign.find_army(each) for each in (first, second)):
        return SwapTables(int(first), int(second))
    return SwapArmies(first, second)
