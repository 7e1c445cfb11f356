"""A campaign's rounds and tables, and which of them have their result."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from muster.campaign.storage.events import LedgerPosition, Pairing
from muster.campaign.storage.member_records import PostedRound
from muster.catalog.scenarios import ScenarioChoice
from muster.text.findings import refusal


@dataclass
class RoundTable:
    number: int
    armies: tuple[str, str]
    battle: str | None = None  # The name of the battle that settled it.
    left_by: str | None = None  # An army that retired before it was played.

    def opponent(self, army: str) -> str:
        return self.armies[self.armies[0] == army]

    def opposes(self, first: Sequence[str], second: Sequence[str]) -> bool:
        """Whether it seats an army of each of these sides."""
        return any(army in first and self.opponent(army) in second for army in self.armies)


@dataclass
class Round:
    number: int
    drawn_by: int  # The number of its event.
    date: str = ""
    scenario: str = ""  # Its name,
    plays: ScenarioChoice | None = None  # and which of the catalog's it is, if any.
    absent: tuple[str, ...] = ()  # The armies that sit it out.
    tables: list[RoundTable] = field(default_factory=list)
    bye: str | None = None
    fought: set[str] = field(default_factory=set)  # The armies that have a battle in it.
    is_over: bool = False  # Every table has its result.

    @property
    def unopposed(self) -> list[str]:
        """The armies that have nobody to play: the one with the bye, and those whose opponent has retired."""
        stranded = (each.opponent(each.left_by) for each in self.tables if each.left_by and not each.battle)
        return [*([self.bye] if self.bye else []), *stranded]

    @property
    def byes_won(self) -> list[str]:
        """The unopposed armies that count a win: once a table is decided, and unless they play after all."""
        has_begun = self.fought or any(table.left_by for table in self.tables)
        return [army for army in self.unopposed if has_begun and army not in self.fought]


class Schedule:
    """The rounds drawn so far. It knows armies only by their ids."""

    def __init__(self) -> None:
        self.rounds: list[Round] = []
        self._retired: dict[str, bool] = {}  # For each retired army, whether it has conceded its tables.

    @property
    def last(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    def seat(self, event: Pairing, moment: LedgerPosition) -> None:
        """Add a round, or seat the last one anew."""
        if event.round != len(self.rounds) + (event.kind != "swap"):
            raise refusal("campaign.bad-round")
        if event.kind != "swap":
            drawn = Round(event.round, moment.number, event.date, event.scenario, event.plays, event.absent)
            self.rounds.append(drawn)
        last = self.rounds[-1]
        played = {frozenset(table.armies): table.battle for table in last.tables}
        last.tables = [
            RoundTable(number, pair, played.get(frozenset(pair)), next(filter(self._retired.get, pair), None))
            for number, pair in enumerate(event.tables, 1)
        ]
        last.bye, last.absent = event.bye, tuple(army for army in last.absent if army not in event.seated)

    def resume(self, posted: Sequence[PostedRound], known: Container[str]) -> None:
        """Take a bulletin's rounds, with only the tables that wait for a result between `known` armies."""
        last = max((each.number for each in posted), default=0)
        self.rounds += [Round(number, drawn_by=1) for number in range(1, last + 1)]
        for each in posted:
            resumed = self.rounds[each.number - 1]
            resumed.date, resumed.scenario, resumed.plays = each.date, each.scenario, each.plays
            resumed.tables = [
                RoundTable(number, table.armies)
                for number, table in enumerate(each.tables, 1)
                if table.waiting and all(key in known for key in table.armies)
            ]

    def retire(self, army: str, *, concedes: bool) -> None:
        for _, table in self.waiting_tables():
            if concedes and army in table.armies:
                table.left_by = army
        self._retired[army] = concedes

    def bring_back(self, army: str) -> None:
        """Give an army that returns before the next draw its table to play again."""
        del self._retired[army]
        for table in self.last.tables if self.last else ():
            if table.left_by == army:
                table.left_by = next(filter(self._retired.get, table.armies), None)

    def open_tables(self) -> Iterator[tuple[Round, RoundTable]]:
        """Yield the tables that can take a result, the last round's first.

        A table cannot once it has one, or once its armies have both played others.
        """
        for each in reversed(self.rounds):
            for table in () if each.is_over else each.tables:
                if not (table.battle or each.fought.issuperset(table.armies)):
                    yield each, table

    def waiting_tables(self) -> Iterator[tuple[Round, RoundTable]]:
        """Yield the open tables that no retirement has called off."""
        for each, table in self.open_tables():
            if not table.left_by and self._retired.keys().isdisjoint(table.armies):
                yield each, table

    def settled_tables(self, first: Sequence[str], second: Sequence[str]) -> list[tuple[Round, RoundTable]]:
        """Return the tables between these sides that have their result, the last round's first."""
        tables = ((each, table) for each in reversed(self.rounds) for table in each.tables)
        return [(each, table) for each, table in tables if table.battle and table.opposes(first, second)]

    def place_of(
        self, first: Sequence[str], second: Sequence[str], *, extra: bool = False
    ) -> tuple[Round | None, list[RoundTable]]:
        """Return the round of a new battle between these sides, and the tables that it would settle."""
        found = [(each, table) for each, table in self.open_tables() if table.opposes(first, second)]
        if extra or not found:
            return self.last, []
        return found[0][0], [table for each, table in found if each is found[0][0]]

    def settle(
        self, played_in: Round, tables: Sequence[RoundTable], battle: str, armies: Iterable[str]
    ) -> None:
        for table in tables:
            table.battle = battle
        played_in.fought.update(armies)
        played_in.is_over = all(table.battle for table in played_in.tables)
