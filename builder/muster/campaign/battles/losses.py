"""What befalls an army in a battle: a loss as plain data, and how a game describes each kind of loss."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from muster.campaign.armies.army_list import ArmyWithList
from muster.files.fields import Key, Label, Record, Whole
from muster.resources import Table
from muster.text.language import Message, Words

LOST = "lost"
LEFT_BEHIND = "left-behind"
_AnyArmy = ArmyWithList[Any, Any, Any]


class Loss(Record):
    """One thing that befell an army, such as 3 riders lost. It is checked when the battle is recorded."""

    what: Key  # One of its game's kinds of loss, which is also a flag of `campaign battle`.
    count: Whole
    unit: Label = ""
    part: Label = ""


LossCounts = Counter[tuple[str, str, str]]  # By kind, unit and part.


def loss_counts(losses: Iterable[Loss]) -> LossCounts:
    counts = LossCounts()
    for loss in losses:
        counts[loss.what, loss.unit, loss.part] += loss.count
    return counts


def as_losses(counts: Mapping[tuple[str, str, str], int]) -> list[Loss]:
    return [Loss(what=what, count=n, unit=unit, part=part) for (what, unit, part), n in counts.items() if n]


class FieldedList(Record):
    """What a game played on screen says that an army fielded. It is short enough for a link."""

    digest: Key  # Of the army's whole list when the game began.
    units: dict[Key, Whole]


class PossibleLoss(NamedTuple):
    """One number that can be entered for an army, from 0 to `most`."""

    label: Words
    most: int
    too_many: Message  # Why a larger number cannot be true. It will be given that number, as `n`.
    unit: str = ""
    part: str = ""
    names: Sequence[str] = ()  # Other words that find its part.


@dataclass(frozen=True)
class LossKind:
    """One kind of loss or gain, which is one flag of `campaign battle`.

    `possible` is given an army and the list of its foes, as they took the field. Its translations are
    `loss-<what>` and `arg-<what>`.
    """

    what: str
    names: Literal["A", "A:UNIT", "A:UNIT:LOC", "A:UNIT:PART"]  # What its flag names before "=N".
    possible: Callable[[Any, Sequence[Any]], Iterable[PossibleLoss]]
    stored_as: str = ""  # Its key in the game's `Report`, if that is not `what`.
    usual_count: int | None = None  # For a flag that may be typed without "=N".
    for_winners: bool = False  # It matters only to winners. Only they are asked, and allies share its range.

    @property
    def depth(self) -> int:
        """0 if it concerns the army, 1 for a unit, 2 for a part of a unit."""
        return self.names.count(":")

    @property
    def usage(self) -> str:
        return f"{self.names}=N"

    @property
    def report_key(self) -> str:
        return self.stored_as or self.what

    def allows(self, unit: str, part: str) -> bool:
        """Whether a loss of this kind may name this unit and this part. Either may be empty."""
        return bool(unit) == (self.depth > 0) and (self.depth > 1 or not part)

    def store(self, loss: Loss, report: Table) -> None:
        """Write a checked loss into the table of a `Report`."""
        *tables, key = [self.report_key, loss.unit, loss.part][: self.depth + 1]
        for name in tables:
            report = report.setdefault(name, {})
        report[key] = loss.count

    def losses_in(self, report: Table) -> Iterator[Loss]:
        """Read back what `store` has written."""
        if not (stored := report.get(self.report_key)):
            return
        by_unit = stored if self.depth > 0 else {"": stored}
        for unit, held in by_unit.items():
            by_part = held if self.depth > 1 else {"": held}
            for part, count in by_part.items():
                yield Loss(what=self.what, count=count, unit=unit, part=part)


def models_lost(army: _AnyArmy, unit: str, label: Words, count: int) -> PossibleLoss:
    """Describe the loss of up to `count` models of a unit."""
    return PossibleLoss(
        label, count, Message("campaign.too-many-dead", army=army.label, unit=unit, count=count), unit
    )


def _casualties(army: _AnyArmy, foes: Sequence[object]) -> Iterator[PossibleLoss]:
    labels = army.unit_labels()
    return (models_lost(army, unit, labels[unit], count) for unit, count in army.ready_counts().items())


def _reserves(army: _AnyArmy, foes: Sequence[object]) -> Iterator[PossibleLoss]:
    labels = army.unit_labels()
    for unit, count in army.ready_counts().items():
        too_many = Message("campaign.too-many-left", name=labels[unit], count=count)
        yield PossibleLoss(labels[unit], count, too_many, unit)


CASUALTIES = LossKind(LOST, "A:UNIT", _casualties)
RESERVES = LossKind(LEFT_BEHIND, "A:UNIT", _reserves)  # Every game has it. It is stored in `Battle.fielded`.
