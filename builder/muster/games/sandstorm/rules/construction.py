"""Works out what a machine weighs, and how a tonnage of armour is spread."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from muster.games.sandstorm.rules.design import FACINGS, LOCATIONS, REAR
from muster.games.sandstorm.rules.machines import Machine
from muster.lists.assessment import Line, total_of
from muster.text.language import Message, Words


def weight_lines(machine: Machine) -> list[Line]:
    items = [Line(each.label, each.item.tons, each.item.origin) for each in machine.mounted]
    if chassis := machine.chassis:
        return [Line(chassis.name, chassis.tons - chassis.payload, chassis.origin_of("tons")), *items]
    return [*(Line(label, Fraction(tons), "classic") for label, tons in _mech_weights(machine)), *items]


def _mech_weights(machine: Machine) -> Iterator[tuple[Words, Fraction | int]]:
    """Yield the tons of all that a mech has, but for its weapons and ammunition."""
    catalog, figure, points = machine.catalog, machine.catalog.figure, sum(machine.armour.values())
    extra_sinks = max(Fraction(), machine.sinks - figure("free-sinks"))
    engine = catalog.engines.get(str(machine.rating))
    yield Message("sandstorm.structure"), machine.tons * figure("structure-share")
    yield Message("sandstorm.engine-line", rating=machine.rating), engine.tons if engine else 0
    yield catalog.criticals["gyro"].name, ceil(machine.rating / figure("engine-per-gyro-ton"))
    yield catalog.criticals["cockpit"].name, figure("cockpit-tons")
    yield Message("sandstorm.sinks-line", n=machine.sinks), extra_sinks
    if machine.jump:
        yield Message("sandstorm.jets-line", n=machine.jump), machine.jump * jet_tons(machine)
    yield Message("sandstorm.armour-line", n=points), armour_tons(machine, points)


def tons_used(machine: Machine) -> Fraction:
    return total_of(weight_lines(machine))


def jet_tons(machine: Machine) -> Fraction:
    figure = machine.catalog.figure
    size = next((s for s in ("light", "heavy") if machine.tons <= figure(f"{s}-jet-up-to")), "assault")
    return figure(f"{size}-jet-tons")


def armour_tons(machine: Machine, points: int) -> Fraction:
    return Fraction(ceil(2 * points / machine.catalog.figure("armour-per-ton")), 2)


def most_armour(machine: Machine, location: str) -> int:
    """Return the most armour that a location can carry: for a torso, front and rear together."""
    if location == "hd":
        return int(machine.catalog.figure("head-armour"))
    return int(machine.structure.at(location) * machine.catalog.figure("armour-per-structure"))


def armour_at(machine: Machine, location: str) -> int:
    return machine.armour[location] + machine.armour.get(REAR.get(location, ""), 0)


def spread_armour(machine: Machine, tons: Fraction) -> dict[str, int]:
    """Spread armour by what each part can carry: the head favoured, left like right, a quarter behind."""
    most = {location: most_armour(machine, location) for location in LOCATIONS}
    left = min(int(tons * machine.catalog.figure("armour-per-ton")), sum(most.values()))
    points = dict.fromkeys(LOCATIONS, 0)
    groups = [("hd",), ("ct",), ("lt", "rt"), ("ll", "rl"), ("la", "ra")]
    while left:
        open_groups = [group for group in groups if points[group[0]] < most[group[0]] and len(group) <= left]
        if not open_groups:  # An odd point, with head and centre full: the centre gives one to make a pair.
            points["ct"], left = points["ct"] - 1, left + 1
            open_groups = [group for group in groups[2:] if points[group[0]] < most[group[0]]]
        group = min(
            open_groups, key=lambda g: Fraction(points[g[0]], most[g[0]] * (2 if g[0] == "hd" else 1))
        )
        for location in group:
            points[location] += 1
        left -= len(group)
    for front, rear in REAR.items():
        points[rear] = points[front] // 4
        points[front] -= points[rear]
    return {facing: points[facing] for facing in FACINGS}
