"""Defines what the list files and club files of every game have in common."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, ClassVar, Generic, Self, TypeVar

from pydantic import BeforeValidator, ConfigDict

from muster import limits
from muster.catalog.entries import Catalog
from muster.files.fields import (
    FORMAT,
    Amount,
    ByKey,
    FieldError,
    Flag,
    Key,
    Label,
    Number,
    Passage,
    Record,
    one_of,
    whole,
)
from muster.look import COLOURS, GLYPHS
from muster.resources import Table
from muster.text.codes import FileCode, ListCode
from muster.text.findings import Finding, error, warning
from muster.text.language import Message
from muster.text.names import free_names, numbered

Corrections = Annotated[dict[Key, Table], ByKey]


def _bounded(units: object) -> object:
    if isinstance(units, list) and len(units) > limits.UNITS:
        raise FieldError(FileCode.TOO_MANY, most=limits.UNITS)
    return units


Bounded = BeforeValidator(_bounded)


class LastPriced(Record):
    """What the list cost when saved. It tells the player what moved since, and never prices."""

    model_config = ConfigDict(extra="ignore")

    total: Label | None = None
    catalog: Label | None = None
    club: Label | None = None
    choices: Label | None = None
    figures: Table = {}
    migrated: Flag = False  # The list has been through its game's migration from that catalog.


class UnsettledLine(Record):
    """A line that an import could not read with certainty. It warns until it is settled or dismissed."""

    line: Number = 0  # Its number in the source.
    text: Passage
    units: Annotated[tuple[Key, ...], Bounded] = ()  # Those that were guessed for it.

    def warning(self, choices: "ListFile") -> Finding:
        guessed = choices.units_guessed_for(self)
        outcome = Message("common.line-guessed" if guessed else "common.line-left-out")
        return warning(ListCode.UNSETTLED_LINE, next(iter(guessed), None), text=self.text, outcome=outcome)


class ListUnit(Record):
    """A line of a list. A game adds its own keys."""

    id: Key | None = None

    @property
    def key(self) -> str:
        """Return the id, which every unit has once its list is loaded."""
        return self.id or ""

    def twin(self) -> Self:
        """Return a copy, without what belongs to this one alone."""
        return self

    @property
    def size(self) -> int:
        """Return how many models or machines the line holds."""
        return 1


class FileHeader(Record):
    """The keys that start both a list file and a club file."""

    format: Annotated[int, whole(FORMAT, FORMAT)]
    game: Key
    name: Label = ""
    limit: Amount | None = None


class ClubFile(FileHeader):
    """A club's file.

    A game adds the keys that a club may impose, and a field for each table of its catalog.
    """

    def corrections(self, table: str) -> Mapping[str, Table]:
        entries: Mapping[str, Table] = getattr(self, table)
        return entries


class ListFile(FileHeader):
    """A player's choices, as a list file holds them. A game adds its own keys."""

    # The arrays that are written as `[[tables]]`, each with the key that tells its tables apart.
    arrays: ClassVar[Mapping[str, str]] = {"units": "id"}

    player: Label = ""
    emblem: Annotated[str, one_of(*GLYPHS)] | None = None
    colour: Annotated[str, one_of(*COLOURS)] | None = None
    club: Label | None = None
    retired_ids: Annotated[tuple[Key, ...], Bounded] = ()
    unsettled: tuple[UnsettledLine, ...] = ()
    units: tuple[ListUnit, ...]
    last_priced: LastPriced | None = None

    def with_ids(self, stem: Callable[[ListUnit], str], *, renumber_repeats: bool = False) -> Self:
        taken = self.taken_ids()
        seen: set[str] = set()
        units = []
        free = cache(lambda name: free_names(name, taken))  # Each goes on from its last number.
        for unit in self.units:
            if unit.id is None or (renumber_repeats and unit.id in seen):
                unit = unit.changed(id=next(free(unit.id or stem(unit)[:80] or "unit")))
                taken.add(unit.key)
            seen.add(unit.key)
            units.append(unit)
        return self.changed(units=tuple(units))

    def taken_ids(self) -> set[str]:
        return {unit.id for unit in self.units if unit.id} | set(self.retired_ids)

    def added_since(self, earlier: "ListFile") -> list[str]:
        """Return the ids of the lines that an earlier state of this list never had."""
        taken = earlier.taken_ids()
        return [unit.key for unit in self.units if unit.key not in taken]

    def unit(self, unit_id: str) -> ListUnit:
        return self.units[self.position(unit_id)]

    def position(self, unit_id: str) -> int:
        return [unit.id for unit in self.units].index(unit_id)

    def adding(self, unit: ListUnit, stem: str, *, after: str | None = None) -> Self:
        at = len(self.units) if after is None else self.position(after) + 1
        new = unit.changed(id=numbered(stem[:80] or "unit", self.taken_ids()))
        return self.changed(units=(*self.units[:at], new, *self.units[at:]))

    def replacing(self, new: ListUnit) -> Self:
        return self.changed(units=tuple(new if unit.id == new.id else unit for unit in self.units))

    def removing(self, unit_id: str) -> Self:
        """Return the list without a unit.

        The id is retired, so that a campaign's records never pass to another unit.
        """
        units = tuple(unit for unit in self.units if unit.id != unit_id)
        return self.changed(units=units, retired_ids=(*self.retired_ids, unit_id)[-limits.UNITS :])

    def merged_with(self, other: Self) -> Self:
        """Return the list with another's units too, numbered afresh where their ids would clash."""
        merged = self
        for unit in other.units:
            merged = merged.adding(unit, unit.key)
        ids = merged.ids_given_to(other)
        renumbered = (
            line.changed(units=tuple(ids[key] for key in other.units_guessed_for(line)))
            for line in other.unsettled
        )
        return merged.changed(unsettled=(*self.unsettled, *renumbered))

    def ids_given_to(self, other: "ListFile") -> dict[str, str]:
        """Return the new id of each unit of the list that has just been merged into this one."""
        added = self.units[len(self.units) - len(other.units) :]
        return {old.key: new.key for old, new in zip(other.units, added, strict=True)}

    def units_guessed_for(self, line: UnsettledLine) -> tuple[str, ...]:
        """Return the ids of the units that were guessed for a line, and are still there."""
        return tuple(unit.key for unit in self.units if unit.key in line.units)

    def moving(self, unit_id: str, position: int) -> Self:
        units = list(self.units)
        units.insert(position, units.pop(self.position(unit_id)))
        return self.changed(units=tuple(units))


CatalogT = TypeVar("CatalogT", bound=Catalog, covariant=True)
ClubT = TypeVar("ClubT", bound=ClubFile, covariant=True)
CareerT = TypeVar("CareerT", covariant=True)
ValueT = TypeVar("ValueT")


@dataclass(frozen=True)
class RulesContext(Generic[CatalogT, ClubT, CareerT]):
    """What a list is judged against: the catalog as its club corrects it, and the club's keys."""

    catalog: CatalogT
    club: ClubT | None = None
    club_name: str | None = None
    careers: Mapping[str, CareerT] | None = None  # In a campaign: what each unit has gained or suffered.
    has_reserves: bool = False  # The list is a campaign's whole roster, of which a part takes the field.


AnyContext = RulesContext[Catalog, ClubFile, object]


class ClubPrecedence:
    """Settles each key between a list and its club. The club wins, and each conflict is a warning."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.conflicts: list[Finding] = []

    def settle(
        self,
        key: str,
        listed: ValueT | None,
        imposed: ValueT | None,
        words: Callable[[ValueT], object] = lambda value: value,
    ) -> ValueT | None:
        """Return the club's value if it imposes one, or else the list's.

        `words` gives a value as the player knows it.
        """
        if imposed is None:
            return listed
        if listed is not None and _unordered(listed) != _unordered(imposed):
            mine, theirs = (
                Message("common.none") if each == () else words(each) for each in (listed, imposed)
            )
            label = self.catalog.column_label(key)
            self.conflicts.append(warning(ListCode.CLUB_WINS, key=label, listed=mine, imposed=theirs))
        return imposed


def _unordered(value: object) -> object:
    return set(value) if isinstance(value, tuple) else value


def united(first: Iterable[ValueT] | None, second: Iterable[ValueT] | None) -> tuple[ValueT, ...]:
    """Return the values of both, each once."""
    return tuple(dict.fromkeys([*(first or ()), *(second or ())]))


def repeated_ids(units: Sequence[ListUnit]) -> Iterator[Finding]:
    seen: set[str] = set()
    for unit in units:
        if unit.key in seen:
            yield error(ListCode.DUPLICATE_ID, unit.key, id=unit.key)
        seen.add(unit.key)
