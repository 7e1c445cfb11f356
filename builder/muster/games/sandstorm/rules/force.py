"""Assesses a Sandstorm list."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import count

from muster.catalog.entries import Named
from muster.games.sandstorm.rules.catalog import (
    GAME_ID,
    PRICED_IN_A_CHASSIS,
    PRICED_IN_A_WEAPON,
    VALUE_FIGURES,
    SandstormCatalog,
)
from muster.games.sandstorm.rules.checks import check_identity, check_machine
from muster.games.sandstorm.rules.codes import SandstormCode
from muster.games.sandstorm.rules.construction import tons_used
from muster.games.sandstorm.rules.design import KINDS, MECH, RANKS, Damage, rank_name
from muster.games.sandstorm.rules.files import SandstormContext, SandstormList, SandstormUnit
from muster.games.sandstorm.rules.machines import Machine, machine_of
from muster.games.sandstorm.rules.value import pilot_lines, value_lines
from muster.lists.assessment import (
    ArmyGroup,
    Assessment,
    Line,
    PricedUnit,
    PriceFigure,
    check_total,
    total_of,
)
from muster.lists.choices import ClubPrecedence, repeated_ids
from muster.lists.document import Document
from muster.text.amounts import add_up
from muster.text.findings import Finding, error
from muster.text.language import Message, Words, counted


@dataclass(frozen=True)
class PricedMachine(PricedUnit):
    value: Fraction = Fraction()  # Before its pilot.
    tons_used: Fraction = Fraction()

    @property
    def measures(self) -> Mapping[str, Fraction]:
        return {"value": self.value, "tons_used": self.tons_used}


@dataclass(frozen=True, kw_only=True)
class Force(Assessment):
    """The assessment of a Sandstorm list."""

    units: tuple[PricedMachine, ...]
    catalog: SandstormCatalog
    machines: tuple[Machine, ...]
    packs: frozenset[str]
    tons: Fraction
    tons_limit: Fraction | None
    careers: Mapping[str, Damage]

    @property
    def facts(self) -> tuple[Words, ...]:
        key = "sandstorm.tons" if self.tons_limit is None else "sandstorm.tons-of"
        units = Message("sandstorm.fact-units", n=sum(unit.count for unit in self.units))
        return units, Message(key, n=self.tons, limit=self.tons_limit)

    @property
    def groups(self) -> tuple[ArmyGroup, ...]:
        """Return the units by kind, mechs first. A force of one kind needs no heading."""
        kinds = {machine.id: machine.kind for machine in self.machines}
        found = {
            kind: tuple(unit for unit in self.units if kinds.get(unit.id, MECH) == kind) for kind in KINDS
        }
        groups = tuple(
            ArmyGroup(kind, Message(f"sandstorm.group-{kind}"), units)
            for kind, units in found.items()
            if units
        )
        return groups if len(groups) > 1 else super().groups

    def damage(self, machine: Machine) -> Damage:
        return self.careers.get(machine.id) or Damage()

    def priced(self, machine: Machine) -> PricedMachine:
        return next(unit for unit in self.units if unit.id == machine.id)


SandstormDocument = Document[SandstormList, SandstormContext, Force]


def assess(choices: SandstormList, context: SandstormContext) -> Force:
    catalog, club, agreement = context.catalog, context.club, ClubPrecedence(context.catalog)
    limit = agreement.settle("limit", choices.limit, club.limit if club else None)
    tons_limit = agreement.settle("tons_limit", choices.tons_limit, club.tons_limit if club else None)
    if context.has_reserves:
        limit = tons_limit = None
    packs = frozenset(
        agreement.settle("packs", choices.packs, club.packs if club else None, _pack_names) or ()
    )
    found = [priced_unit(unit, catalog) for unit in choices.units]
    machines = tuple(machine for machine, _ in found if machine)
    wrecks = {key for key, damage in (context.careers or {}).items() if damage.wrecked}
    units = tuple(_left_out(unit) if unit.id in wrecks else unit for _, unit in found)
    tons = add_up(machine.tons for machine in machines if machine.id not in wrecks)

    def judge() -> Iterator[Finding]:
        yield from repeated_ids(choices.units)
        yield from check_total(units, (), limit)
        if tons_limit is not None and tons > tons_limit:
            yield error(SandstormCode.OVER_TONS_LIMIT, tons=tons, limit=tons_limit, n=tons - tons_limit)
        yield from (finding for unit in choices.units for finding in check_identity(unit, catalog))
        names = distinct_names(machines)
        for machine in machines:
            is_twin = names[machine.id] != str(machine.name)  # Any other name stays in both languages.
            yield from check_machine(machine, names[machine.id] if is_twin else machine.name, packs)
        yield from agreement.conflicts

    return Force(
        game=GAME_ID,
        name=choices.name,
        limit=limit,
        units=units,
        judge=judge,
        club=context.club_name,
        catalog_version=catalog.version,
        terms=((Message("sandstorm.packs"), packs_words(packs)),),
        figures=lambda: dict(_figures(machines, catalog)),
        catalog=catalog,
        machines=machines,
        packs=packs,
        tons=tons,
        tons_limit=tons_limit,
        careers=context.careers or {},
    )


@lru_cache(maxsize=256)
def priced_unit(unit: SandstormUnit, catalog: SandstormCatalog) -> tuple[Machine | None, PricedMachine]:
    """Return a unit's machine, if it makes one, and its price.

    Cached, since the builder prices the whole force again for each choice on offer, with one unit changed,
    and a campaign asks for a machine at each of its repairs.
    """
    if (machine := machine_of(unit, catalog)) is None:
        profile = unit.design or unit.kind or ""
        return None, PricedMachine(unit.key, profile, unit.name or profile or unit.key, (), 1, ())
    lines = value_lines(machine)
    value = total_of(lines)
    receipt = (
        Line(Message("sandstorm.value"), value, _value_origin(machine, lines)),
        *pilot_lines(machine, int(value)),
    )
    details = (type_words(machine), pilot_words(machine))
    return machine, PricedMachine(
        machine.id, machine.key, machine.name, details, 1, receipt, value=value, tons_used=tons_used(machine)
    )


def _left_out(wreck: PricedMachine) -> PricedMachine:
    return replace(wreck, receipt=(*wreck.receipt, Line(Message("sandstorm.wreck-left-out"), -wreck.each)))


def _value_origin(machine: Machine, lines: Sequence[Line]) -> str:
    """Return the origin of a machine's value. A value that rests on any figure of a club's is the club's."""
    origins = {line.origin for line in lines} | {
        each.weapon.origin_of(field) for each in machine.mounted for field in PRICED_IN_A_WEAPON
    }
    if machine.chassis:
        origins |= {machine.chassis.origin_of(field) for field in PRICED_IN_A_CHASSIS}
    stock = machine.catalog.designs.get(machine.key)
    if (
        "club" in origins
        or (stock and stock.corrected)
        or (not machine.chassis and machine.structure.corrected)
    ):
        return "club"
    return "house" if machine.chassis else "classic"


def _pack_names(packs: Sequence[str]) -> list[Words]:
    return [Message(f"sandstorm.pack-{pack}") for pack in packs]


def packs_words(packs: frozenset[str]) -> Words:
    return Message("sandstorm.pack-classic" if packs else "sandstorm.no-packs")


def type_words(machine: Machine) -> Words:
    return Message(
        "sandstorm.type-and-tons", type=(machine.chassis or machine.weight_class).name, n=machine.tons
    )


def pilot_words(machine: Machine) -> Words:
    pilot = machine.unit.pilot
    skill = Message("sandstorm.pilot-skill", piloting=machine.piloting, rank=rank_name(pilot.rank))
    return Message("common.words", words=[pilot.name, skill]) if pilot.name else skill


def distinct_names(machines: Sequence[Machine]) -> dict[str, str]:
    """Return each machine's name, by id. Machines of one name are numbered in the roster's order."""
    names = {machine.id: str(machine.name) for machine in machines}
    totals = Counter(names.values())

    def unused(name: str) -> Iterator[str]:
        return (each for number in count(1) if (each := f"{name} {number}") not in totals)

    numbered = {name: unused(name) for name, total in totals.items() if total > 1}
    return {key: next(numbered[name]) if name in numbered else name for key, name in names.items()}


def armament(machine: Machine) -> list[Words]:
    return [counted(name, n) for name, n in Counter(each.item.name for each in machine.weapons).items()]


def initiative(machine: Machine) -> tuple[int, int]:
    return machine.piloting, RANKS.index(machine.unit.pilot.rank)


def initiative_order(machines: Sequence[Machine]) -> list[tuple[int, Machine]]:
    """Return each machine with its place, which equals share."""
    ordered = sorted(machines, key=initiative, reverse=True)
    scores = [initiative(machine) for machine in ordered]
    return [(scores.index(score) + 1, machine) for score, machine in zip(scores, ordered, strict=True)]


def _figures(machines: Sequence[Machine], catalog: SandstormCatalog) -> Iterator[tuple[str, PriceFigure]]:
    for key in VALUE_FIGURES:
        rate = catalog.figures[key]
        yield f"rule/{key}", PriceFigure(rate.name, str(rate.value), rate.origin_of("value"))
    for machine in machines:
        yield from _stock_weapons(machine)
        yield from _explosion_penalties(machine)
        sources: list[tuple[str, Named, tuple[str, ...]]] = [
            (each.item.key, each.weapon, ("ammo_value_per_ton",) if each.item.is_ammo else ("value", "heat"))
            for each in machine.mounted
        ]
        if chassis := machine.chassis:
            sources.append((f"{chassis.kind}-{chassis.type}", chassis, PRICED_IN_A_CHASSIS))
        for key, entry, fields in sources:
            for field in fields:
                label = Message("common.bracketed", main=entry.name, aside=catalog.column_label(field))
                if (value := getattr(entry, field)) is not None:
                    yield f"{key}/{field}", PriceFigure(label, str(value), entry.origin_of(field))


def _explosion_penalties(machine: Machine) -> Iterator[tuple[str, PriceFigure]]:
    """Yield what each kind of ammunition takes off a mech's value, which is nothing if it is inert."""
    for each in () if machine.chassis else machine.ammunition:
        penalty = 0 if each.weapon.ammo_inert else machine.catalog.figure("ammo-penalty")
        label = Message("sandstorm-combat.explosion-penalty", item=each.item.name)
        yield (
            f"{each.item.key}/penalty",
            PriceFigure(label, str(penalty), each.weapon.origin_of("ammo_inert")),
        )


def _stock_weapons(machine: Machine) -> Iterator[tuple[str, PriceFigure]]:
    """Yield a stock design's weapons as a figure, since a club may change them under a saved list."""
    catalog = machine.catalog
    stock = catalog.designs.get(machine.key)
    if stock is None or not stock.equipment or machine.unit.equipment != stock.equipment:
        return

    def worded(keys: str) -> Words:
        return Message("common.words", words=[catalog.name_of("weapons", key) for key in keys.split()])

    weapons = " ".join(each.item.key for each in machine.weapons)
    label = Message("sandstorm.stock-weapons", name=stock.name)
    yield f"{machine.key}/weapons", PriceFigure(label, weapons, stock.origin_of("equipment"), worded)
