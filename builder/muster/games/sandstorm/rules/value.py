"""Works out a unit's value by the classic Battle Value method, as lines that add up to it."""

from collections import Counter
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from math import ceil

from muster.games.sandstorm import legacy
from muster.games.sandstorm.rules.catalog import Chassis, Weapon
from muster.games.sandstorm.rules.design import ARMS, LOCATIONS, RANKS, rank_name
from muster.games.sandstorm.rules.machines import Machine, MountedItem
from muster.lists.assessment import Line, total_of
from muster.text.amounts import round_half_up
from muster.text.language import Message

_MOVEMENT_STEPS = (3, 5, 7, 10, 18, 25)
_HEAT_ALLOWANCE = 6


def value_lines(machine: Machine) -> list[Line]:
    defence, offence = _defence(machine), _offence(machine)
    if chassis := machine.chassis:
        defence += _chassis_factor_lines(defence, "hull", chassis.hull_factor, chassis)
        offence += _chassis_factor_lines(offence, "weapon", chassis.weapon_factor, chassis)
    lines = [*defence, *offence]
    exact = total_of(lines)
    if rounding := round_half_up(exact) - exact:
        lines.append(Line(Message("sandstorm.rounding"), rounding, "classic"))
    return lines


def _is_valued_as_a_mech(machine: Machine) -> bool:
    return not machine.chassis or legacy.values_every_unit_as_a_mech(machine.catalog)


def _chassis_factor_lines(lines: list[Line], part: str, factor: Fraction, chassis: Chassis) -> list[Line]:
    """Return the line of a chassis's factor.

    Battle Value was made for mechs: each other profile has factors fitted by simulation.
    """
    base = total_of(lines)
    label = Message(f"sandstorm.value-factor-{part}", base=base, factor=factor)
    return [Line(label, base * (factor - 1), chassis.origin_of(f"{part}_factor"))] if factor != 1 else []


def pilot_lines(machine: Machine, value: int) -> list[Line]:
    figure, rank = machine.catalog.figure, machine.unit.pilot.rank
    for_skill = (machine.piloting - figure("usual-piloting")) * figure("piloting-step")
    share = for_skill + RANKS.index(rank) * figure("rank-step")
    if not share:
        return []
    label = Message(
        "sandstorm.pilot-line", piloting=machine.piloting, rank=rank_name(rank), share=share * 100
    )
    rates = (machine.catalog.figures[key] for key in ("usual-piloting", "piloting-step", "rank-step"))
    origin = "club" if any(rate.corrected for rate in rates) else "house"
    return [Line(label, Fraction(max(0, round_half_up(value * (1 + share))) - value), origin)]


def _defence(machine: Machine) -> list[Line]:
    if chassis := machine.chassis:
        armour, structure = chassis.armour * chassis.strength, chassis.structure * chassis.strength
    else:
        armour, structure = sum(machine.armour.values()), sum(map(machine.structure.at, LOCATIONS))
    defensive = [each for each in machine.weapons if each.weapon.defensive]
    bins = sum(not each.weapon.ammo_inert for each in machine.ammunition)
    volatile = sum(each.item.slots for each in machine.weapons if each.weapon.weapon_explodes)
    if not _is_valued_as_a_mech(machine):  # Nothing explodes but in a mech.
        bins = volatile = 0
    rated = (
        ("sandstorm.value-armour", armour, 1, "armour-value"),
        ("sandstorm.value-structure", structure, 1, "structure-value"),
        ("sandstorm.value-gyro", machine.tons, 1, "tonnage-value"),
        ("sandstorm.value-bins", bins, -1, "ammo-penalty"),
        ("sandstorm.value-volatile", volatile, -1, "explosive-penalty"),
    )
    lines = []
    for words, count, sign, key in rated:
        if count:
            rate = machine.catalog.figures[key]
            label = Message(words, n=count, rate=rate.value)
            lines.append(Line(label, sign * count * rate.value, rate.origin_of("value")))
    lines += [Line(each.label, each.weapon.value, each.weapon.origin_of("value")) for each in defensive]
    lines += _ammunition(machine, defensive)
    if (short := 1 - total_of(lines)) > 0:
        lines.append(Line(Message("sandstorm.value-floor"), short, "classic"))
    steps = max(_movement_step(machine.run), _movement_step(machine.jump) + 1 if machine.jump else 0)
    return _scaled(lines, "sandstorm.value-defence-factor", 1 + Fraction(steps, 10))


def _movement_step(points: int) -> int:
    return sum(points >= step for step in _MOVEMENT_STEPS)


def _scaled(lines: list[Line], key: str, factor: Fraction) -> list[Line]:
    base = total_of(lines)
    return [*lines, Line(Message(key, base=base, factor=factor), base * (factor - 1), "classic")]


def _offence(machine: Machine) -> list[Line]:
    weapons = [each for each in machine.weapons if not each.weapon.defensive]
    lines = [*_weapons(machine, weapons), *_ammunition(machine, weapons)]
    if _is_valued_as_a_mech(machine):  # It stands for punches and kicks.
        lines.append(Line(Message("sandstorm.value-tonnage"), machine.tons, "classic"))
    base = Decimal(machine.run + ceil(Fraction(machine.jump, 2)) + 5) / 10
    factor = (base ** Decimal("1.2")).quantize(Decimal("0.01"), ROUND_HALF_UP)
    return _scaled(lines, "sandstorm.value-speed-factor", Fraction(factor))


def _weapons(machine: Machine, weapons: list[MountedItem]) -> Iterator[Line]:
    """Yield each weapon's value. It is halved on the weaker facing, and again past the heat budget."""
    has_facing = _is_valued_as_a_mech(machine)
    fixed = [each for each in weapons if has_facing and each.at not in ARMS]
    front, rear = [each for each in fixed if not each.rear], [each for each in fixed if each.rear]
    weaker = min(rear, front, key=lambda facing: sum(each.weapon.value for each in facing))
    halved = {each.id for each in weaker}
    worth = {each.id: each.weapon.value / (2 if each.id in halved else 1) for each in weapons}
    budget: int | None = _HEAT_ALLOWANCE + machine.sinks - (max(3, machine.jump) if machine.jump else 2)
    if machine.chassis:
        budget = machine.chassis.heat_limit
    heat = Fraction()
    for each in sorted(weapons, key=lambda w: (w.weapon.heat > 0, -worth[w.id], _counted_heat(w.weapon))):
        label, value = each.label, worth[each.id]
        if each.id in halved:
            label = Message("sandstorm.value-facing", weapon=label)
        if budget is not None and each.weapon.heat and heat >= budget:
            label, value = Message("sandstorm.value-hot", weapon=label, budget=budget), value / 2
        heat += _counted_heat(each.weapon)
        yield Line(label, value, each.weapon.origin_of("value"))


def _counted_heat(weapon: Weapon) -> Fraction:
    return Fraction(weapon.heat, 4 if weapon.one_shot else 2 if weapon.smart else 1)


def _ammunition(machine: Machine, weapons: list[MountedItem]) -> Iterator[Line]:
    for key, count in Counter(each.item.key for each in weapons).items():
        weapon = machine.catalog.weapons[key]
        if tons := sum(each.item.tons for each in machine.ammunition if each.item.weapon_key == key):
            value = min(tons * weapon.ammo_value_per_ton, count * weapon.value)
            yield Line(
                Message("sandstorm.ammo-of", weapon=weapon.name),
                value,
                weapon.origin_of("ammo_value_per_ton"),
            )
