"""The records by which a campaign is shared between its organiser and its members.

A member's copy is a campaign file with a `Bulletin` and a `Member` in its head. Its first event brings in the
armies as they stood at that bulletin, and each later one holds the `Step` that it came from.
"""

from fractions import Fraction
from typing import Annotated

from muster import limits
from muster.catalog.scenarios import ScenarioChoice
from muster.files.fields import Flag, Key, Keys, Label, Number, Passage, Price, Record, one_of, whole
from muster.look import COLOURS, GLYPHS, Emblem
from muster.resources import Table

PositiveNumber = Annotated[int, whole(1, limits.NUMBER)]


class Step(Record):
    """One thing that a member has done, as he proposes it to the organiser."""

    ticket: Key  # Drawn at random, so that it is applied once however often it comes.
    army: Key
    kind: Key  # That of its event.
    keys: Table = {}  # See campaign/steps/kinds.py.
    words: Passage = ""  # For the member himself. They are not sent.


class AnsweredStep(Record):
    """What the organiser's ledger keeps of the step that an event answers."""

    ticket: Key
    armies: Keys  # Those that it concerns, its own first.
    revision: PositiveNumber  # Of the bulletin that the member had when he sent it.


class StandingsRow(Record):
    army: Key
    name: Label
    player: Label = ""
    emblem: Annotated[str, one_of(*GLYPHS)]
    colour: Annotated[str, one_of(*COLOURS)]
    place: PositiveNumber
    won: Number = 0  # Without its byes.
    drawn: Number = 0
    lost: Number = 0
    byes: Number = 0
    scored: Number = 0
    conceded: Number = 0
    opposition: Price = Fraction()
    retired: Flag = False

    @property
    def wins(self) -> int:
        return self.won + self.byes

    def badge(self, game: str) -> Emblem:
        return Emblem(game, self.emblem, self.colour)


class PostedTable(Record):
    armies: tuple[Key, Key]
    waiting: Flag = False
    played: Flag = False
    winner: Key | None = None
    score: tuple[Number, Number] | None = None  # In the order of `armies`.


class PostedRound(Record):
    number: Annotated[int, whole(1, limits.CAMPAIGN_EVENTS)]
    date: Label
    scenario: Label = ""
    plays: ScenarioChoice | None = None
    tables: tuple[PostedTable, ...]
    bye: Key | None = None


class Bulletin(Record):
    """What a member's copy knows in place of the campaign's history."""

    revision: PositiveNumber  # Of the organiser's ledger.
    battles: Number = 0
    standings: tuple[StandingsRow, ...] = ()  # Of every army, even one whose list was not sent.
    rounds: tuple[PostedRound, ...] = ()  # The latest, and those that still have a table to play.

    @property
    def current_rounds(self) -> tuple[PostedRound, ...]:
        """The last round, and any other that still has a table to play."""
        unfinished = (each for each in self.rounds[:-1] if any(table.waiting for table in each.tables))
        return (*unfinished, *self.rounds[-1:])

    def row(self, army: str | None) -> StandingsRow | None:
        return next((row for row in self.standings if row.army == army), None)

    def short_title(self, army: str) -> str:
        return (row.player or row.name) if (row := self.row(army)) else army

    def title(self, army: str) -> str:
        if (row := self.row(army)) is None:
            return army
        return f"{row.name} ({row.player})" if row.player else row.name


class SettledStep(Record):
    """A member's step that a bulletin has answered."""

    ticket: Key
    words: Passage
    refusal: Passage = ""  # Empty if it was accepted.


class Member(Record):
    army: Key | None = None  # His own, once he has said which.
    sent: tuple[Key, ...] = ()  # The tickets of the steps that he has sent.
    settled: tuple[SettledStep, ...] = ()  # By the last bulletin.
    games: tuple[Key, ...] = ()  # The tickets of his games whose results have been accepted.
