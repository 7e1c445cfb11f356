"""Checks a machine's loadout. Each error says by how much, and where; a warning says what makes no sense."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from muster.games.sandstorm.rules.catalog import Chassis, SandstormCatalog, Weapon
from muster.games.sandstorm.rules.codes import SandstormCode
from muster.games.sandstorm.rules.construction import armour_at, most_armour, tons_used
from muster.games.sandstorm.rules.design import KINDS, LOCATIONS, MECH, kind_name, location_name
from muster.games.sandstorm.rules.files import SandstormUnit
from muster.games.sandstorm.rules.heat import move_heat
from muster.games.sandstorm.rules.machines import Machine, chassis_of, filled_in, find_chassis, find_kind
from muster.games.sandstorm.rules.slots import capacity, layout_of
from muster.text.findings import Finding, error, warning
from muster.text.language import Message, Words
from muster.text.names import fold, slug, suggest_among

_NAVAL = {"naval", "navale", "navire", "ship", "boat", "bateau", "submarine", "hydrofoil"}
_RACK = re.compile(r"(.+)-(\d{1,4})(?:-ammo)?")
_MECH_ONLY_KEYS = ("tons", "walk", "jump", "heat_sinks", "armour", "missing_actuators")
_FEWEST_TURNS_OF_FIRE = 3


def check_identity(unit: SandstormUnit, catalog: SandstormCatalog) -> Iterator[Finding]:
    """Yield why a unit's keys do not describe a machine, if they do not."""

    def fault(code: SandstormCode, **params: object) -> Finding:
        return error(code, unit.key, name=unit.name or unit.key, **params)

    full = filled_in(unit, catalog)
    kind = find_kind(full.kind or MECH)
    if unit.design and catalog.stock(unit.design) is None:
        hint = catalog.suggest("designs", unit.design)
        yield fault(SandstormCode.UNKNOWN_DESIGN, design=unit.design, hint=hint)
    elif _NAVAL & set(fold(f"{full.kind} {full.type}").split()):
        yield fault(SandstormCode.NO_NAVAL_UNITS)
    elif kind is None:
        yield fault(SandstormCode.UNKNOWN_KIND, kind=full.kind, hint=suggest_among(full.kind or "", KINDS))
    elif kind == MECH and (missing := [key for key in ("tons", "walk") if getattr(full, key) is None]):
        yield fault(SandstormCode.INCOMPLETE_MECH, keys=missing)
    elif kind != MECH and find_chassis(kind, full.type, catalog) is None:
        yield fault(SandstormCode.UNKNOWN_TYPE, types=list(chassis_of(kind, catalog)))


def check_machine(machine: Machine, name: Words, packs: frozenset[str]) -> Iterator[Finding]:
    findings = [*_items(machine, packs), *_ammunition(machine), *_pilot(machine)]
    findings += _payload(machine, machine.chassis) if machine.chassis else _mech(machine)
    findings += loadout_warnings(machine)
    for finding in findings:
        words = Message(finding.words.key, name=name, **finding.words.params)
        yield replace(finding, words=words, unit=machine.id)


def _items(machine: Machine, packs: frozenset[str]) -> Iterator[Finding]:
    catalog, least = machine.catalog, machine.catalog.figure("cap-least-tons")
    for typed in dict.fromkeys(part.item for part in machine.parts):
        if (item := catalog.item(typed)) is None:
            yield _unknown_item(typed, catalog)
            continue
        weapon = item.weapon
        if weapon.pack and weapon.pack not in packs and not item.is_ammo:
            refit = _refit_words(weapon, catalog) or Message("common.none")
            yield error(SandstormCode.NEEDS_PACK, item=item.name, pack=weapon.pack, refit=refit)
        if weapon.only_for and weapon.only_for != machine.kind:
            yield error(SandstormCode.WRONG_CARRIER, item=item.name, kind=kind_name(weapon.only_for))
        if weapon.is_odd_rack and not item.is_ammo:
            yield warning(SandstormCode.ODD_RACK, item=item.name, n=weapon.salvo - 1)
        if weapon.type == "cap" and machine.tons < least:
            yield warning(SandstormCode.LIGHT_FOR_CAP, tons=machine.tons, least=least)


def _refit_words(weapon: Weapon, catalog: SandstormCatalog) -> list[Message]:
    counts = Counter(weapon.refit).items()
    return [Message("common.counted", n=n, name=catalog.weapons[key].name) for key, n in counts]


def _unknown_item(typed: str, catalog: SandstormCatalog) -> Finding:
    if "puls" in fold(typed):
        return error(SandstormCode.NO_PULSE_LASERS, item=typed)
    if rack := _RACK.fullmatch(slug(typed)):
        sizes = [each.salvo for each in catalog.weapons.values() if each.type == rack[1] and each.salvo]
        if sizes and int(rack[2]) not in sizes:
            return error(SandstormCode.RACK_SIZE, item=typed, low=min(sizes), high=max(sizes))
    return error(SandstormCode.UNKNOWN_ITEM, item=typed, hint=catalog.suggest("items", typed))


def _ammunition(machine: Machine) -> Iterator[Finding]:
    weapons = {each.item.key: each.weapon for each in machine.weapons}
    bins = {each.item.weapon_key: each for each in machine.ammunition}
    for key, weapon in weapons.items():
        if weapon.shots_per_ton and key not in bins:
            yield error(SandstormCode.NO_AMMUNITION, item=weapon.name, ammo=f"{key}-ammo")
    for key, each in bins.items():
        if key not in weapons:
            yield warning(SandstormCode.IDLE_AMMUNITION, item=each.label)


def _pilot(machine: Machine) -> Iterator[Finding]:
    most = machine.catalog.figure("best-piloting")
    if not 1 <= machine.piloting <= most:
        yield error(SandstormCode.PILOTING_RANGE, piloting=machine.piloting, most=most)


def _payload(machine: Machine, chassis: Chassis) -> Iterator[Finding]:
    if (excess := machine.load - chassis.payload) > 0:
        yield error(SandstormCode.OVER_PAYLOAD, load=machine.load, most=chassis.payload, n=excess)
    if (slots := sum(each.item.slots for each in machine.mounted)) > chassis.slots:
        yield error(SandstormCode.OVER_SLOTS, used=slots, most=chassis.slots, n=slots - chassis.slots)
    if machine.unit.strength not in (None, chassis.strength):
        yield error(SandstormCode.WRONG_STRENGTH, given=machine.unit.strength, strength=chassis.strength)
    if keys := [key for key in _MECH_ONLY_KEYS if getattr(machine.unit, key) is not None]:
        yield warning(SandstormCode.KEYS_IGNORED, keys=keys)


def _mech(machine: Machine) -> Iterator[Finding]:
    catalog = machine.catalog
    sound = str(machine.tons) in catalog.structure
    if not sound:
        yield error(SandstormCode.BAD_TONNAGE, tons=machine.tons, choices=list(catalog.structure))
    if not machine.walk:
        yield error(SandstormCode.NO_WALK)
    elif machine.rating > (most := max(map(int, catalog.engines))):
        excess, walk = machine.rating - most, most // machine.tons
        yield error(SandstormCode.ENGINE_TOO_LARGE, rating=machine.rating, most=most, n=excess, walk=walk)
    elif sound and str(machine.rating) not in catalog.engines:
        yield error(SandstormCode.NO_SUCH_ENGINE, rating=machine.rating)
    if (free := machine.tons - tons_used(machine)) < 0:
        yield error(SandstormCode.OVERWEIGHT, used=machine.tons - free, tons=machine.tons, n=-free)
    elif free and str(machine.rating) in catalog.engines:
        yield warning(SandstormCode.UNDERWEIGHT, n=free)
    if machine.sinks < (least := catalog.figure("free-sinks")):
        yield error(SandstormCode.TOO_FEW_SINKS, least=least, n=least - machine.sinks)
    if machine.jump > machine.walk:
        yield error(SandstormCode.TOO_MANY_JETS, walk=machine.walk, n=machine.jump - machine.walk)
    for location in LOCATIONS:
        if (over := armour_at(machine, location) - most_armour(machine, location)) > 0:
            yield _error_at(location, SandstormCode.TOO_MUCH_ARMOUR, most_armour(machine, location), over)
    yield from _slots(machine)
    # Holding some fire is normal play. A weapon that is too hot by itself is a fault of the design.
    for weapon in {each.item.key: each.weapon for each in machine.weapons}.values():
        if (heat := weapon.heat + move_heat(machine, "walk", machine.walk) - machine.sinks) > 0:
            yield warning(SandstormCode.CAN_OVERHEAT, item=weapon.name, n=heat)
    if keys := [key for key in ("type", "strength") if getattr(machine.unit, key) is not None]:
        yield warning(SandstormCode.KEYS_IGNORED, keys=keys)


def _error_at(location: str, code: SandstormCode, most: int, excess: int) -> Finding:
    return replace(error(code, at=location_name(location), most=most, n=excess), part=location)


def _slots(machine: Machine) -> Iterator[Finding]:
    layout = layout_of(machine)
    for each in machine.mounted:
        if each.at is None:
            yield error(SandstormCode.NO_LOCATION, item=each.item.name, places=LOCATIONS)
    for location, excess in layout.excess.items():
        yield _error_at(location, SandstormCode.LOCATION_FULL, capacity(location), excess)
    if layout.unplaced_jets:
        yield error(SandstormCode.NO_ROOM_FOR_JETS, n=layout.unplaced_jets)
    if layout.unplaced_sinks:
        yield error(SandstormCode.NO_ROOM_FOR_SINKS, n=layout.unplaced_sinks)


def loadout_warnings(machine: Machine) -> Iterator[Finding]:
    """Warn of loadouts that are legal and make no sense."""
    attacking = [each for each in machine.weapons if not each.weapon.defensive]
    if not attacking:
        if not (machine.chassis and machine.chassis.type == "transport"):
            yield warning(SandstormCode.UNARMED)
    elif all(each.weapon.one_shot for each in attacking):
        yield warning(SandstormCode.ONLY_ONE_SHOT, n=len(attacking))
    if attacking and not machine.chassis and all(each.rear for each in attacking):
        yield warning(SandstormCode.FIRES_ONLY_BEHIND)
    if not machine.chassis and not any(machine.armour.values()):
        yield warning(SandstormCode.UNARMOURED)
    yield from _scant_ammunition(machine)
    if machine.chassis and machine.chassis.heat_limit is not None:
        yield from _excess_heat(machine, machine.chassis.heat_limit)


def _scant_ammunition(machine: Machine) -> Iterator[Finding]:
    catalog = machine.catalog
    for key, count in Counter(each.item.key for each in machine.weapons).items():
        weapon = catalog.weapons[key]
        rounds = sum(each.item.rounds for each in machine.ammunition if each.item.weapon_key == key)
        turns = rounds // (count * catalog.burst_of(weapon))
        if rounds and turns < _FEWEST_TURNS_OF_FIRE:
            yield warning(SandstormCode.SHORT_OF_AMMUNITION, item=weapon.name, count=count, n=turns)


def _excess_heat(machine: Machine, limit: int) -> Iterator[Finding]:
    weapons = [each.weapon for each in machine.weapons]
    for name, heat in {each.name: each.heat for each in weapons if each.heat > limit}.items():
        yield warning(SandstormCode.TOO_HOT_TO_FIRE, item=name, heat=heat, limit=limit)
    lasting = sum(each.heat for each in weapons if each.heat <= limit and not each.one_shot)
    if lasting > limit:
        yield warning(SandstormCode.OVER_HEAT_LIMIT, heat=lasting, limit=limit)
