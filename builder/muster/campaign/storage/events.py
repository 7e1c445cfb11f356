"""The events of a ledger, and which of them stand. Each keeps its amounts as they were when entered."""

from collections.abc import Callable, Sequence
from typing import Annotated, Generic, NamedTuple, Self

from pydantic import model_validator
from typing_extensions import TypeVar

from muster.campaign.storage.member_records import (
    AnsweredStep,
    Bulletin,
    Member,
    PositiveNumber,
    Step,
)
from muster.catalog.price_list import UNSET
from muster.catalog.scenarios import ScenarioChoice
from muster.files.fields import (
    CAMPAIGN_FORMAT,
    FORMAT,
    Amount,
    ByKey,
    FieldCodec,
    FieldError,
    Flag,
    Key,
    Keys,
    Label,
    Number,
    Passage,
    Price,
    Record,
    Whole,
    stored_amount,
    to_amount,
    whole,
)
from muster.lists.choices import FileHeader
from muster.resources import Table
from muster.text.findings import refusal
from muster.text.language import Words

Tallies = Annotated[dict[Key, Whole], ByKey]


def _to_figure(value: object) -> int | str:
    return UNSET if value == UNSET else stored_amount(to_amount(value))


class HeldPrices(Record):
    """The catalog's figures that a campaign holds still: those of a release, and any that differ."""

    release: Label = ""
    changes: dict[str, Annotated[int | str, FieldCodec(_to_figure, {})]] = {}  # By their path in the catalog.


class LedgerPosition(NamedTuple):
    """Where in the ledger an event stands."""

    number: int
    date: str
    lenient: bool  # An earlier battle was corrected since, so the event does what it still can, or lapses.


class CampaignFile(FileHeader):
    """A campaign's file. Formats 1 and 2 have no `id` or `prices`, which `legacy.completed_head` supplies."""

    format: Annotated[int, whole(FORMAT, CAMPAIGN_FORMAT)]
    id: Key | None = None  # Drawn at random, and shared by all the copies of one campaign.
    prices: HeldPrices | None = None  # As it started. A "reprice" event brings others.
    bulletin: Bulletin | None = None  # These two are only in a member's copy.
    member: Member = Member()
    event_count: PositiveNumber  # Tells a whole file from one that was cut short between two events.
    events: list[Table]


class PriceSnapshot(Record):
    """What an army's units cost at the time, one model of each."""

    each: dict[Key, Price] = {}
    equipped: dict[Key, Price] = {}  # Before surcharges and discounts, where that differs.
    fees: Price | None = None
    rates: dict[Key, Amount] = {}
    flags: Keys = ()


class Roster(Record):
    """A copy of a list, with what must be known of its units whatever the catalog becomes."""

    choices: Table
    worth: PriceSnapshot
    heroes: tuple[Key, ...] = ()
    endurance: dict[Key, Tallies] = {}  # By unit: the losses of each kind that put it out of action.


class Entrant(Record):
    """An army as it joins."""

    id: Key
    limit: Amount | None = None
    club: Table | None = None
    roster: Roster
    carried: Table | None = None  # Its `ArmyState`, from its last season or from the organiser's copy.


class Event(Record):
    kind: Key
    date: Label
    step: Step | None = None  # On a member's copy: what he has to send.
    answers: AnsweredStep | None = None  # In the organiser's file: the member's step that it comes from.


class Remark(Event):
    """A member's step that changes nothing.

    Of kind "answer" where the organiser had it already, or refused it for a `reason`. Of kind "hold" on a
    member's copy that cannot apply it.
    """

    reason: Passage = ""


class Join(Event):
    """Armies enter: of kind "start" for the founders, "join" for later ones, "return" for a retired one."""

    armies: tuple[Entrant, ...]
    returning: Keys = ()  # Retired armies that come back.
    club: Table | None = None  # One that binds every army, given where there may be none yet.
    club_files: dict[str, str] = {}  # By the club's name: its file, from the campaign's folder.
    common_club: Flag = False  # Their club was imposed, and binds those who join later.
    tournament: Flag = False  # The armies never change.
    upkeep: Keys = ()  # The game's rules of upkeep that are in force.


class Order(Event):
    """An event that concerns one army."""

    army: Key


class Retire(Order):
    concedes: Flag = False  # Its waiting opponents have a bye. In formats 1 and 2 they had nothing.


class Grant(Order):
    """The organiser raises an army's limit."""

    points: Amount
    reason: Label


class Refit(Order):
    """An army changes its list. The file has only what differs from its last `roster`, as `changes`."""

    roster: Roster
    before: Tallies  # The counts that the player started from: a corrected battle may change them.


class NewPlayer(Order):
    player: Label = ""


class Pairing(Event):
    """A round's seats: of kind "pair" for a new round, or "swap" when it seats the last one anew."""

    round: PositiveNumber
    tables: tuple[tuple[Key, Key], ...]
    bye: Key | None = None
    absent: Keys = ()  # The armies that sit the round out.
    scenario: Label = ""  # Its name,
    plays: ScenarioChoice | None = None  # and which of the catalog's it is, if any.

    @property
    def seated(self) -> list[str]:
        return [*(key for table in self.tables for key in table), *([self.bye] if self.bye else [])]

    @model_validator(mode="after")
    def _one_seat_each(self) -> Self:
        if len(set(self.seated)) < len(self.seated):
            raise FieldError("campaign.bad-round")
        return self


class NewClub(Event):
    """Brings a club, which every army follows from now on."""

    club: Table
    limit: Amount | None = None  # Every army's from now on, before its experience and its grants.
    club_files: dict[str, str] = {}
    worth: dict[Key, PriceSnapshot] = {}  # Of the armies whose prices it moves.


class NewPrices(Event):
    """The campaign takes the prices of the day's catalog."""

    prices: HeldPrices
    worth: dict[Key, PriceSnapshot] = {}  # Of the armies whose prices it moves.


class Report(Record):
    """What befell one army in a battle. A game adds its own keys."""

    lost: Tallies = {}


class Fielded(Record):
    """The models that one army brought to a battle. Nothing that happens to the army later changes them."""

    units: Tallies
    # Its list was the one that it had before this event; else the present one.
    before: PositiveNumber | None = None


ReportT = TypeVar("ReportT", bound=Report, default=Report)


class Battle(Event, Generic[ReportT]):
    """A battle. Of kind "correct" or "complete", it takes the place of the one that it `replaces`."""

    name: Label
    replaces: PositiveNumber | None = None
    armies: Keys
    sides: tuple[Keys, Keys] | None = None  # The same armies, when they are more than two.
    winner: Key | None = None  # One army of the winning side.
    score: tuple[Number, Number] | None = None  # In the order of `both_sides`.
    scenario: Label = ""
    new_date: Label | None = None  # For a correction, whose own date is the day it was entered.
    extra: Flag = False  # It is played beside its round, and settles no table.
    forfeit: Flag = False  # The loser conceded it, so nothing was fought.
    tickets: Keys = ()  # Of the games played on screen that it comes from.
    fielded: dict[Key, Fielded] = {}  # An army that is not here, as in formats 1 and 2, fought whole.
    reports: dict[Key, ReportT] = {}
    worth: dict[Key, PriceSnapshot] = {}  # Only where prices have moved since the army's last event.

    @property
    def both_sides(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The ids of each side's armies, the winners first."""
        first, second = self.sides or (self.armies[:1], self.armies[1:])
        return (second, first) if self.winner in second else (first, second)

    @model_validator(mode="after")
    def _two_sides(self) -> Self:
        armies, (first, second) = set(self.armies), self.both_sides
        if (
            not (first and second)
            or (self.sides is None and len(armies) != 2)
            or len(armies) != len(self.armies)
            or sorted(first + second) != sorted(armies)
            or self.worth.keys() - armies
            or self.reports.keys() - armies
            or self.fielded.keys() - armies
            or self.winner not in (None, *armies)
            or (self.forfeit and self.winner is None)
        ):
            raise FieldError("campaign.bad-sides")
        return self


class Void(Event):
    """Withdraws the battle that the event of this number entered."""

    event: PositiveNumber


class Undo(Event):
    """Withdraws the last event that stood, which has this number."""

    event: PositiveNumber


COMMON_EVENTS: dict[str, type[Event]] = {  # By kind. Each game adds its battles and its orders.
    **dict.fromkeys(("start", "join", "return"), Join),
    **dict.fromkeys(("pair", "swap"), Pairing),
    **dict.fromkeys(("answer", "hold"), Remark),
    "retire": Retire,
    "grant": Grant,
    "edit": Refit,
    "club": NewClub,
    "reprice": NewPrices,
    "player": NewPlayer,
    "void": Void,
    "undo": Undo,
}


EventLocator = Callable[[int], Words | None]  # Where the event of this number stands in its file.


class EventsInForce:
    """The events that a replay goes through."""

    def __init__(self, events: Sequence[Event], place: EventLocator) -> None:
        self.standing: dict[int, Event] = {}  # Those that no undo has withdrawn, numbered from 1.
        self.to_replay: dict[int, Event] = {}  # Each correction is in the place of its battle.
        self.changed_by: dict[int, int] = {}  # By battle: the last event that corrects or voids it.
        self.voided: set[int] = set()
        self._events, self._place = events, place
        for number, event in enumerate(events, 1):
            if not isinstance(event, Undo):
                self.standing[number] = event
            elif len(self.standing) < 2 or self.standing.popitem()[0] != event.event:
                raise refusal("campaign.bad-undo", place(number))
        for number, event in self.standing.items():
            self._add(number, event)

    def _add(self, number: int, event: Event) -> None:
        if isinstance(event, Battle) and event.replaces is not None:
            original = self._change(event.replaces, number)
            day = event.new_date or self._events[event.replaces - 1].date
            self.to_replay[event.replaces] = event.changed(date=day, worth=original.worth)
            return
        if isinstance(event, Void):
            self._change(event.event, number)
            self.voided.add(event.event)
        self.to_replay[number] = event

    def _change(self, battle: int, by: int) -> Battle:
        """Note that one event corrects or voids a battle, and return that battle as it stood."""
        found = self.to_replay.get(battle)
        if not isinstance(found, Battle) or battle in self.voided:
            raise refusal("campaign.bad-correction", self._place(by))
        self.changed_by[battle] = by
        return found
