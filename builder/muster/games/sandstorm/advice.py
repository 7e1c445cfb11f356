"""Advises a force: what to cut or add, what fits each machine, and what it can fire without overheating."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import islice

from muster.games.sandstorm.fitting import ammunition_for, best_place, free_room, lost_limbs, may_carry
from muster.games.sandstorm.rules.catalog import Item
from muster.games.sandstorm.rules.checks import loadout_warnings
from muster.games.sandstorm.rules.construction import armour_tons, spread_armour
from muster.games.sandstorm.rules.design import MECH, Part
from muster.games.sandstorm.rules.files import SandstormContext, SandstormList, SandstormUnit
from muster.games.sandstorm.rules.force import Force, assess
from muster.games.sandstorm.rules.heat import most_dice_within_heat, movement_heat
from muster.games.sandstorm.rules.machines import Machine, machine_of
from muster.lists.advice import Change, Tip, Topic, savings_topics, spending_topic, tips_towards_limit
from muster.text.language import Message, Words

_MOST_WEAPONS = 4
# Each change that is tried prices the whole force again.
_MOST_UNITS = 100  # In a force that is advised on its points,
_MOST_CHANGED = 12  # and machines of different prices that are tried.


def advise(choices: SandstormList, context: SandstormContext, only: str | None = None) -> list[Topic]:
    force = assess(choices, context)
    machines = [machine for machine in force.machines if only in (None, machine.id)]
    fits = [tip for machine in machines for tip in _fits(machine, choices, context, force)]
    volleys = [tip for machine in machines if machine.chassis is None for tip in _volleys(machine)]
    no_weapons = Message("sandstorm.advice-no-weapons")
    priced, changes = partial(assess, context=context), partial(_changes, choices, force, machines)
    is_small = len(force.units) <= _MOST_UNITS
    topics = savings_topics(force, changes(), priced) if is_small else []
    if is_small and only is None and context.careers is None:  # In a campaign, skill is earned, not bought.
        topics.append(spending_topic(force, lambda left: tips_towards_limit(force, changes(), priced)))
    return [
        *topics,
        Topic("fits", Message("sandstorm.advice-fits"), fits, Message("sandstorm.advice-nothing-fits")),
        Topic("volleys", Message("sandstorm.advice-volleys"), volleys, no_weapons),
    ]


def _changes(
    choices: SandstormList, force: Force, machines: list[Machine]
) -> Iterator[Change[SandstormList]]:
    """Yield a unit more or less, a better or worse pilot, and a stock mech in place of another."""
    designs = force.catalog.designs
    for key, design in designs.items():
        words = Message("sandstorm-edit.add-unit", name=design.name)
        yield Change("newcomer", words, choices.adding(SandstormUnit(design=key), key))
    unlike = {force.priced(machine).total: machine for machine in machines}
    for machine in islice(unlike.values(), _MOST_CHANGED):
        line, name = choices.unit(machine.id), machine.name
        yield Change("unit", Message("sandstorm-edit.cut-unit", name=name), choices.removing(machine.id))
        for skill in (machine.piloting - 1, machine.piloting + 1):
            if 1 <= skill <= force.catalog.figure("best-piloting"):
                words = Message("sandstorm-edit.cut-pilot", name=name, n=skill)
                yield Change(
                    "pilot", words, choices.replacing(line.changed(pilot=line.pilot.changed(piloting=skill)))
                )
        for key, design in designs.items() if line.design and machine.kind == MECH else ():
            other = SandstormUnit(design=key, pilot=line.pilot)
            if (stock := machine_of(other, force.catalog)) and stock.kind == MECH:
                words = Message("sandstorm-edit.cut-design", name=name, design=design.name)
                yield Change("design", words, choices.adding(other, key, after=line.key).removing(line.key))


def _fits(machine: Machine, choices: SandstormList, context: SandstormContext, force: Force) -> Iterator[Tip]:
    tons, slots = free_room(machine)
    if tons <= 0:
        return
    alone = choices.changed(units=(machine.unit,))
    before = assess(alone, context)
    weapons = 0
    for words, key, unit in _candidates(machine, force, tons, slots):
        is_weapon = key in machine.catalog.weapons
        if is_weapon and weapons == _MOST_WEAPONS:
            return
        after = assess(alone.changed(units=(unit,)), context)
        change = after.total - before.total
        within = force.limit is None or force.total + change <= force.limit
        if (
            within
            and len(after.errors) <= len(before.errors)
            and _warning_codes(after) <= _warning_codes(before)
        ):
            weapons += is_weapon
            tip = Message("sandstorm.fits", name=machine.name, what=words, tons=tons, change=change)
            yield Tip(tip, {"unit": machine.id, "item": key, "points": str(change)}, choices.replacing(unit))


def _warning_codes(force: Force) -> set[str]:
    return {finding.code for machine in force.machines for finding in loadout_warnings(machine)}


def _candidates(
    machine: Machine, force: Force, tons: Fraction, slots: int
) -> Iterator[tuple[Words, str, SandstormUnit]]:
    unit, catalog = machine.unit, machine.catalog
    if machine.chassis is None:
        points = sum(machine.armour.values())
        armour = spread_armour(machine, armour_tons(machine, points) + Fraction(int(2 * tons), 2))
        if (gain := sum(armour.values()) - points) > 0:
            yield Message("sandstorm.fits-armour", n=gain), "armour", unit.changed(armour=armour)
        if tons >= 1:
            yield catalog.criticals["heat-sink"].name, "heat-sink", unit.changed(heat_sinks=machine.sinks + 1)
    best: dict[str, list[Item]] = {}
    for key, weapon in sorted(catalog.weapons.items(), key=lambda pair: -pair[1].value):
        kit = [catalog.items[key], *filter(None, [ammunition_for(machine, catalog.items[key])])]
        fits = sum(item.tons for item in kit) <= tons and sum(item.slots for item in kit) <= slots
        if fits and may_carry(machine, kit[0], force.packs) and not weapon.is_odd_rack:
            best.setdefault(weapon.type, kit)
    lost = lost_limbs(machine, force.damage(machine))
    for kit in best.values():
        armed = machine
        for item in kit:
            parts = (*(armed.unit.equipment or ()), Part(item=item.key, at=best_place(armed, item, lost)))
            armed = machine_of(armed.unit.changed(equipment=parts), catalog) or armed
        labels = [each.label for each in armed.mounted[-len(kit) :]]
        yield Message("common.words", words=labels), kit[0].key, armed.unit


def _volleys(machine: Machine) -> Iterator[Tip]:
    """Yield the most that a mech can fire without overheating, for each way of moving where it differs."""
    weapons = [each for each in machine.weapons if not each.weapon.defensive]
    modes_by_volley: dict[tuple[str, ...], list[str]] = {}
    for mode, heat in movement_heat(machine).items() if weapons else ():
        ids = tuple(each.id for each in most_dice_within_heat(machine, weapons, machine.sinks - heat))
        modes_by_volley.setdefault(ids, []).append(mode)
    for ids, modes in modes_by_volley.items():
        volley = [each for each in weapons if each.id in ids]
        dice = sum(machine.dice_of(each.weapon) for each in volley)
        sums = {"dice": dice, "heat": sum(each.weapon.heat for each in volley)}
        labels = [each.label for each in volley] or Message("common.none")
        fired = Message("sandstorm.every-weapon") if len(volley) == len(weapons) else labels
        moves = [machine.catalog.movement[mode].name for mode in modes]
        words = Message("sandstorm.volley", name=machine.name, modes=moves, weapons=fired, **sums)
        yield Tip(words, {"unit": machine.id, "modes": modes, "weapons": list(ids), **sums})
