"""What the list files and club files of every game have in common."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import BeforeValidator, ConfigDict

from muster.core import limits
from muster.core.codes import FileCode, ListCode
from muster.core.model.catalog import CatalogT
from muster.core.model.fields import FORMAT, Amount, ByKey, FieldError, Key, Label, Record, whole
from muster.core.model.findings import Finding, error, warning
from muster.core.text.language import Message
from muster.core.text.names import numbered

Corrections = Annotated[dict[Key, dict[str, Any]], ByKey]


def _bounded(units: Any) -> Any:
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
    figures: dict[str, Any] = {}


class Unit(Record):
    id: Key | None = None

    @property
    def key(self) -> str:
        """The id, which every unit has once its list is loaded."""
        return self.id or ""


class Header(Record):
    format: Annotated[int, whole(FORMAT, FORMAT)]
    game: Key
    name: Label = ""
    limit: Amount | None = None


class ClubFile(Header):
    """A game adds its agreed keys, and a field for each table of its catalog."""


class ListFile(Header):
    club: Label | None = None
    retired_ids: Annotated[tuple[Key, ...], Bounded] = ()
    units: tuple[Unit, ...]
    last_priced: LastPriced | None = None

    def with_ids(self, stem: Callable[[Any], str], *, renumber_repeats: bool = False) -> Self:
        taken = self.taken_ids()
        seen: set[str] = set()
        units = []
        for unit in self.units:
            if unit.id is None or (renumber_repeats and unit.id in seen):
                unit = unit.changed(id=numbered(unit.id or stem(unit)[:80] or "unit", taken))
                taken.add(unit.key)
            seen.add(unit.key)
            units.append(unit)
        return self.changed(units=tuple(units))

    def taken_ids(self) -> set[str]:
        return {unit.id for unit in self.units if unit.id} | set(self.retired_ids)

    def position(self, unit_id: str) -> int:
        return [unit.id for unit in self.units].index(unit_id)

    def adding(self, unit: Unit, stem: str, *, after: str | None = None) -> Self:
        at = len(self.units) if after is None else self.position(after) + 1
        new = unit.changed(id=numbered(stem[:80] or "unit", self.taken_ids()))
        return self.changed(units=(*self.units[:at], new, *self.units[at:]))

    def replacing(self, new: Unit) -> Self:
        return self.changed(units=tuple(new if unit.id == new.id else unit for unit in self.units))

    def removing(self, unit_id: str) -> Self:
        """The id is retired, so that a campaign's records never pass to another unit."""
        units = tuple(unit for unit in self.units if unit.id != unit_id)
        return self.changed(units=units, retired_ids=(*self.retired_ids, unit_id)[-limits.UNITS :])

    def moving(self, unit_id: str, position: int) -> Self:
        units = list(self.units)
        units.insert(position, units.pop(self.position(unit_id)))
        return self.changed(units=tuple(units))


ClubT = TypeVar("ClubT", bound=ClubFile)


@dataclass(frozen=True)
class RulesContext(Generic[CatalogT, ClubT]):
    """What a list is judged against: the catalog as its club corrects it, and the club's keys."""

    catalog: CatalogT
    club: ClubT | None = None
    club_name: str | None = None
    careers: Mapping[str, Any] | None = None  # In a campaign: what each unit has gained or suffered.


class Agreement:
    """Settles each key between a list and its club. The club wins, and each conflict is a warning."""

    def __init__(self) -> None:
        self.conflicts: list[Finding] = []

    def settle(self, key: str, listed: Any, imposed: Any) -> Any:
        if imposed is None:
            return listed
        differ = set(listed or ()) != set(imposed) if isinstance(imposed, tuple) else listed != imposed
        if listed is not None and differ:
            conflict = warning(
                ListCode.CLUB_WINS, key=key, listed=_spelled(listed), imposed=_spelled(imposed)
            )
            self.conflicts.append(conflict)
        return imposed


def _spelled(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return Message("common.none") if value == () else value


def repeated_ids(units: Sequence[Unit]) -> Iterator[Finding]:
    seen: set[str] = set()
    for unit in units:
        if unit.key in seen:
            yield error(ListCode.DUPLICATE_ID, unit.key, id=unit.key)
        seen.add(unit.key)
