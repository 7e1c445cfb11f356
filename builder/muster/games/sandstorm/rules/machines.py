"""Builds a `Machine`: a unit with its stock design filled in and its items found."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from muster.games.sandstorm.rules.catalog import (
    Chassis,
    Item,
    SandstormCatalog,
    Structure,
    Weapon,
    WeightClass,
)
from muster.games.sandstorm.rules.design import FACINGS, KINDS, MECH, Design, Part, location_code
from muster.games.sandstorm.rules.files import SandstormUnit
from muster.text.amounts import add_up
from muster.text.language import Message, Words, all_translations
from muster.text.names import fold, numbered, slug

_OTHER_KIND_NAMES = {"battlemech": MECH, "battle armor": "battle-armour", "forestrymech": "forestry-mech"}


@dataclass(frozen=True)
class MountedItem:
    """A weapon or ammunition at its place on a machine."""

    id: str
    item: Item
    at: str | None
    rear: bool

    @property
    def weapon(self) -> Weapon:
        return self.item.weapon

    @property
    def label(self) -> Words:
        aside = [location_code(self.at)] if self.at else []
        aside += [Message("sandstorm.rear")] if self.rear else []
        return Message("common.bracketed", main=self.item.name, aside=aside) if aside else self.item.name


@dataclass(frozen=True, eq=False)
class Machine:
    """A unit of a list with its stock design filled in and its items found."""

    unit: SandstormUnit  # With nothing left to its stock design.
    key: str  # Its stock design, or else its kind.
    kind: str
    chassis: Chassis | None  # None for a mech.
    catalog: SandstormCatalog

    @property
    def id(self) -> str:
        return self.unit.key

    @property
    def name(self) -> Words:
        stock = self.catalog.designs.get(self.key) if self.unit.design else None
        return self.unit.name or (stock.name if stock else self.chassis.name if self.chassis else self.id)

    @property
    def tons(self) -> Fraction:
        return self.chassis.tons if self.chassis else Fraction(self.unit.tons or 0)

    @property
    def walk(self) -> int:
        return self.chassis.move if self.chassis else self.unit.walk or 0

    @property
    def run(self) -> int:
        return max(self.chassis.move, self.chassis.charge) if self.chassis else running(self.walk)

    @property
    def jump(self) -> int:
        return 0 if self.chassis else self.unit.jump or 0

    @property
    def sinks(self) -> int:
        return (
            int(self.catalog.figure("free-sinks")) if self.unit.heat_sinks is None else self.unit.heat_sinks
        )

    @property
    def rating(self) -> int:
        return int(self.tons) * self.walk

    @property
    def piloting(self) -> int:
        given = self.unit.pilot.piloting
        return int(self.catalog.figure("usual-piloting")) if given is None else given

    @cached_property
    def armour(self) -> dict[str, int]:
        return {facing: (self.unit.armour or {}).get(facing, 0) for facing in FACINGS}

    @cached_property
    def structure(self) -> Structure:
        """Return its row of the structure table.

        A tonnage that is off the table borrows the nearest row, so that the rest can be checked.
        """
        rows = self.catalog.structure
        return rows.get(str(self.tons)) or rows[min(rows, key=lambda tons: abs(int(tons) - self.tons))]

    @property
    def weight_class(self) -> WeightClass:
        classes = sorted(self.catalog.classes.values(), key=lambda each: each.up_to)
        return next((each for each in classes if self.tons <= each.up_to), classes[-1])

    @property
    def threshold(self) -> int:
        return self.catalog.bite[(self.chassis or self.weight_class).bite].impacts

    def dice_of(self, weapon: Weapon) -> int:
        """Return the dice that a weapon rolls on it.

        A hull that is too light for a CAP cannot feed it fully.
        """
        figure = self.catalog.whole_figure
        if weapon.type == "cap" and weapon.dice and self.tons < figure("cap-least-tons"):
            return max(1, weapon.dice - figure("light-cap-dice"))
        return weapon.dice

    @property
    def strength(self) -> int:
        return self.chassis.strength if self.chassis else 1

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        return with_part_ids(self.unit.equipment or (), self.catalog)

    @cached_property
    def mounted(self) -> tuple[MountedItem, ...]:
        found = ((part, self.catalog.item(part.item)) for part in self.parts)
        return tuple(
            MountedItem(p.id or "", item, None if self.chassis else p.at, p.rear) for p, item in found if item
        )

    @cached_property
    def weapons(self) -> list[MountedItem]:
        return [each for each in self.mounted if not each.item.is_ammo]

    @cached_property
    def ammunition(self) -> list[MountedItem]:
        return [each for each in self.mounted if each.item.is_ammo]

    @property
    def load(self) -> Fraction:
        return add_up(each.item.tons for each in self.mounted)


def with_part_ids(
    parts: tuple[Part, ...], catalog: SandstormCatalog, retired: frozenset[str] = frozenset()
) -> tuple[Part, ...]:
    taken = {part.id for part in parts if part.id} | retired
    seen: set[str] = set()
    named = []
    for part in parts:
        if part.id is None or part.id in seen:
            item = catalog.item(part.item)
            part = part.changed(id=numbered(item.key if item else slug(part.item) or "item", taken))
        taken.add(part.id or "")
        seen.add(part.id or "")
        named.append(part)
    return tuple(named)


def find_kind(typed: str) -> str | None:
    if typed in KINDS:
        return typed
    names = {
        fold(name): kind for kind in KINDS for name in (kind, *all_translations(f"sandstorm.kind-{kind}"))
    }
    return (names | _OTHER_KIND_NAMES).get(fold(typed))


def chassis_of(kind: str, catalog: SandstormCatalog) -> dict[str, Chassis]:
    return {chassis.type: chassis for chassis in catalog.chassis.values() if chassis.kind == kind}


def find_chassis(kind: str, typed: str | None, catalog: SandstormCatalog) -> Chassis | None:
    types = chassis_of(kind, catalog)
    if typed is None:
        return None if kind in ("vehicle", "flyer") else next(iter(types.values()), None)
    named = (c for c in types.values() if fold(typed) in map(fold, (c.type, *c.spellings)))
    return next(named, None)


def filled_in(unit: SandstormUnit, catalog: SandstormCatalog) -> SandstormUnit:
    """Return the unit with its stock design's keys; armour is merged location by location."""
    stock = catalog.stock(unit.design)
    if stock is None:
        return unit
    keys = {key: getattr(stock, key) for key in Design.model_fields if getattr(unit, key) is None}
    if stock.armour and unit.armour is not None:
        keys["armour"] = stock.armour | unit.armour
    return unit.changed(**keys)


def machine_of(unit: SandstormUnit, catalog: SandstormCatalog) -> Machine | None:
    """Return a unit's machine, or None when there is not enough to go on; `check_identity` says why."""
    design = catalog.find("designs", unit.design) if unit.design else None
    unit = filled_in(unit, catalog)
    kind = find_kind(unit.kind or MECH)
    if kind is None:
        return None
    if kind == MECH:
        complete = unit.tons is not None and unit.walk is not None
        return Machine(unit, design or kind, kind, None, catalog) if complete else None
    chassis = find_chassis(kind, unit.type, catalog)
    return Machine(unit, design or kind, kind, chassis, catalog) if chassis else None


def id_stem(unit: SandstormUnit, catalog: SandstormCatalog) -> str:
    return (
        slug(unit.name)
        or (unit.design and (catalog.find("designs", unit.design) or slug(unit.design)))
        or slug(unit.kind or MECH)
    )


def running(walk: int) -> int:
    """Return a mech's running MP: half as much again as its walk, rounded up."""
    return walk + (walk + 1) // 2
