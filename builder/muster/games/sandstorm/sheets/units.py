"""A force's units as its roster, its sheets and its counters all show them."""

from dataclasses import dataclass
from functools import cached_property

from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.rules.design import KINDS
from muster.games.sandstorm.rules.force import Force, distinct_names, pilot_words, type_words
from muster.games.sandstorm.rules.machines import Machine
from muster.paper.marks import Strip, gap
from muster.paper.trackers import flow, pips
from muster.text.language import dot_joined, t

_HARPOON_BOXES = 3


@dataclass(frozen=True)
class PrintedUnit:
    """A unit with the damage that it brings to the battle."""

    force: Force
    machine: Machine
    name: str  # No other unit of its force has it.

    @cached_property
    def fighter(self) -> Fighter:
        return Fighter.of(self.machine, self.force.careers.get(self.machine.id))

    @property
    def is_wreck(self) -> bool:
        return self.machine.id in self.force.careers and self.fighter.is_wrecked

    @property
    def price(self) -> str:
        return t("common.pts", n=self.force.priced(self.machine).total)

    @property
    def status(self) -> str:
        machine, kills = self.machine, self.force.damage(self.machine).kills
        is_illegal = any(finding.unit == machine.id for finding in self.force.errors)
        return dot_joined(
            self.is_wreck and t("sandstorm-sheet.wreck").upper(),
            is_illegal and t("sandstorm-sheet.illegal").upper(),
            type_words(machine),
            pilot_words(machine),
            kills and t("sandstorm-sheet.kills", n=kills),
        )


def printed_units(force: Force) -> list[PrintedUnit]:
    names = distinct_names(force.machines)
    return [PrintedUnit(force, machine, names[machine.id]) for machine in force.machines]


def as_deployed(units: list[PrintedUnit]) -> list[PrintedUnit]:
    """Return the units by kind, mechs first. Their places here are the numbers of their counters."""
    return sorted(units, key=lambda unit: KINDS.index(unit.machine.kind))


def markers(width: float, *, flies: bool = False) -> list[Strip]:
    """Return the boxes for the EMP and the harpoons that have struck a unit."""
    counts = {"sandstorm-sheet.emp-now": 1, "sandstorm-sheet.emp-next": 1}
    counts |= {} if flies else {"sandstorm-sheet.harpoons": _HARPOON_BOXES}
    boxes = [box for title, count in counts.items() for box in pips(count, "square", title=t(title))]
    return [gap(0.6), *flow(boxes, width)]
