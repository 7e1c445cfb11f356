"""The events of a ledger. Each keeps its amounts as they were when it was entered."""

from typing import Annotated, Generic, Self

from pydantic import model_validator
from typing_extensions import TypeVar

from muster.core import limits
from muster.core.model.fields import Amount, ByKey, FieldError, Flag, Key, Keys, Label, Record, Whole, whole
from muster.core.model.lists import Header
from muster.core.resources import Table

Number = Annotated[int, whole(1, limits.NUMBER)]
Tallies = Annotated[dict[Key, Whole], ByKey]


class CampaignFile(Header):
    event_count: Number  # Tells a whole file from one that was cut short between two events.
    events: list[Table]


class PriceSnapshot(Record):
    """What an army's units cost at the time, one model of each."""

    each: dict[Key, Amount] = {}
    equipped: dict[Key, Amount] = {}  # Before surcharges and discounts, where that differs.
    fees: Amount | None = None
    rates: dict[Key, Amount] = {}
    flags: Keys = ()


class Roster(Record):
    """A copy of a list, with what must be known of its units whatever the catalog becomes."""

    choices: Table
    worth: PriceSnapshot
    heroes: tuple[Key, ...] = ()
    endurance: dict[Key, Tallies] = {}  # By unit: the losses of each kind that put it out of action.


class Entrant(Record):
    id: Key
    limit: Amount | None = None
    club: Table | None = None
    roster: Roster


class Event(Record):
    kind: Key
    date: Label


class Join(Event):
    """Of kind "start" for the founding armies, and "join" for later ones."""

    armies: tuple[Entrant, ...]
    common_club: Flag = False  # Their club was imposed, and binds those who join later.


class Order(Event):
    """An event that concerns one army."""

    army: Key


class Retire(Order):
    pass


class Refit(Order):
    roster: Roster
    before: Tallies  # The counts that the player started from: a corrected battle may change them.


class NewClub(Event):
    club: Table


class Report(Record):
    """What befell one army in a battle. A game adds its own keys."""

    lost: Tallies = {}


ReportT = TypeVar("ReportT", bound=Report, default=Report)


class Battle(Event, Generic[ReportT]):
    """Of kind "battle", or "correct" when it takes the place of the event that it `replaces`."""

    name: Label
    replaces: Number | None = None
    armies: Keys
    winner: Key | None = None
    reports: dict[Key, ReportT] = {}
    worth: dict[Key, PriceSnapshot] = {}  # Only where prices have moved since the army's last event.

    @model_validator(mode="after")
    def _two_sides(self) -> Self:
        sides = set(self.armies)
        if (
            len(self.armies) != 2
            or len(sides) != 2
            or self.worth.keys() - sides
            or self.reports.keys() - sides
            or self.winner not in (None, *sides)
        ):
            raise FieldError("campaign.bad-sides")
        return self


class Undo(Event):
    event: Number
