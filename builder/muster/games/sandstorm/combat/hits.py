"""What impacts do to a unit: armour, structure, transfer, criticals, explosions and falls."""

from muster.games.sandstorm.combat.condition import ARM_OF
from muster.games.sandstorm.combat.dice import CombatContext, Purpose
from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.rulebook import Arc
from muster.games.sandstorm.combat.wrecks import LEGS, WreckCause
from muster.games.sandstorm.rules.design import FACINGS, HULL, INWARD, REAR, location_name
from muster.games.sandstorm.rules.machines import MountedItem
from muster.games.sandstorm.rules.tables import DIE_FACES, Dice

_NAMES = {at: location_name(at) for at in FACINGS}


def apply_hit(
    combat: CombatContext,
    target: Fighter,
    impacts: int,
    colour: Dice,
    arc: Arc = Arc.FRONT,
    at: str | None = None,
) -> None:
    """Mark a hit that has passed the threshold, and roll the criticals that it brings.

    On a mech it is located by a roll, unless `at` says where.
    """
    if target.is_wrecked:
        return
    if not target.profile.is_mech:
        _hit_hull(combat, target, impacts, colour)
        return
    criticals = 0
    if at is None:
        roll = combat.roll(Purpose.LOCATION, 2)
        at = target.rules.locations[arc][roll]
        criticals = int(roll in target.rules.critical_rolls)
        combat.report("sandstorm-combat.located", roll=roll, at=_NAMES[at])
    criticals += mark_impacts(combat, target, at, impacts, rear=arc is Arc.REAR) // colour.critical_every
    for _ in range(criticals):
        roll_critical(combat, target, arc)


def mark_impacts(
    combat: CombatContext,
    target: Fighter,
    first: str,
    impacts: int,
    *,
    rear: bool = False,
    inside: bool = False,
) -> int:
    """Mark impacts on a mech, passing the excess inward, and return the structure lost.

    An explosion is `inside` its first location, and ignores the armour of that one alone.
    """
    at: str | None = first
    structure_lost = 0
    while at and impacts:
        if at not in target.condition.lost:
            facing = REAR.get(at, at) if rear else at
            if not (inside and at == first) and (stopped := min(impacts, target.armour[facing])):
                target.armour[facing] -= stopped
                impacts -= stopped
                combat.report(
                    "sandstorm-combat.armour-lost", at=_NAMES[facing], n=stopped, left=target.armour[facing]
                )
            if impacts:
                taken = min(impacts, target.structure[at])
                target.structure[at] -= taken
                impacts -= taken
                structure_lost += taken
                combat.report(
                    "sandstorm-combat.structure-lost", at=_NAMES[at], n=taken, left=target.structure[at]
                )
                if not target.structure[at]:
                    _lose_location(combat, target, at)
        at = INWARD.get(at)
    return structure_lost


def _lose_location(combat: CombatContext, target: Fighter, at: str) -> None:
    combat.report(
        "sandstorm-combat.side-lost" if at in ARM_OF else "sandstorm-combat.location-lost", at=_NAMES[at]
    )
    target.shaken = target.shaken or at in LEGS
    _refresh_and_report(combat, target)


def _refresh_and_report(combat: CombatContext, target: Fighter) -> None:
    stood = not target.is_wrecked
    target.refresh()
    if stood and target.is_wrecked:
        combat.report("sandstorm-combat.destroyed", name=target.name)


def _hit_hull(combat: CombatContext, target: Fighter, impacts: int, colour: Dice) -> None:
    stopped = min(impacts, target.armour[HULL])
    taken = min(impacts - stopped, target.structure[HULL])
    target.armour[HULL] -= stopped
    target.structure[HULL] -= taken
    if target.profile.is_troops:
        combat.report("sandstorm-combat.troops-hit", name=target.name, n=taken, left=target.strength)
    else:
        combat.report("sandstorm-combat.hull-hit", name=target.name, armour=stopped, structure=taken)
    if not target.structure[HULL]:
        _refresh_and_report(combat, target)
    for _ in range(taken // colour.critical_every):
        roll_critical(combat, target)


def roll_critical(combat: CombatContext, target: Fighter, arc: Arc = Arc.FRONT) -> None:
    """Roll one critical: its location and slot on a mech, or a weapon or crew member of another unit."""
    if target.is_wrecked or target.profile.is_troops:
        return
    if not target.profile.is_mech:
        _hull_critical(combat, target)
        return
    roll, die = combat.roll(Purpose.CRITICAL_LOCATION, 2), combat.roll(Purpose.SLOT)
    at = target.rules.locations[arc][roll]
    while at in target.condition.lost:
        at = INWARD[at]
    combat.report("sandstorm-combat.critical-located", roll=roll, die=die, at=_NAMES[at])
    for number in range(die - 1, len(target.profile.slots[at]), DIE_FACES):
        if _is_intact(target, at, number):
            strike_slot(combat, target, at, number)
            return
    combat.report("sandstorm-combat.critical-wasted")


def _is_intact(mech: Fighter, at: str, number: int) -> bool:
    """Tell whether a slot holds something that a critical can still break."""
    slot = mech.profile.slots[at][number]
    if isinstance(slot, MountedItem):
        return slot.id not in mech.condition.destroyed_parts
    return slot is not None and (at, number) not in mech.struck


def strike_slot(combat: CombatContext, target: Fighter, at: str, number: int) -> None:
    """Mark a critical on a mech's slot, counted from 0, and set off what explodes there."""
    slot = target.profile.slots[at][number]
    assert slot, "an empty slot takes no critical"
    target.struck |= {(at, number)}
    if isinstance(slot, str):
        part = target.rules.parts[slot]
        target.shaken = target.shaken or part.shakes
        combat.report("sandstorm-combat.slot-hit", slot=number + 1, part=part.name)
        _refresh_and_report(combat, target)
        return
    combat.report("sandstorm-combat.slot-hit", slot=number + 1, part=slot.item.name)
    blast = _explosion_impacts(target, slot)
    _refresh_and_report(combat, target)
    if blast:
        _explode(combat, target, at, blast)


def _explosion_impacts(target: Fighter, part: MountedItem) -> int:
    if part.item.is_ammo:
        return 0 if part.weapon.ammo_inert else target.rounds_in(part.id)
    is_intact = part.id not in target.condition.destroyed_parts
    return part.weapon.dice if part.weapon.weapon_explodes and is_intact else 0


def _explode(combat: CombatContext, target: Fighter, at: str, impacts: int) -> None:
    combat.report("sandstorm-combat.explodes", n=impacts)
    mark_impacts(combat, target, at, impacts, inside=True)
    if target.is_wrecked:
        target.wreck_cause = WreckCause.AMMUNITION


def fullest_bin(target: Fighter) -> MountedItem | None:
    """Return the ammunition that heat sets off, if the mech has any that can explode."""
    bins = [
        each for each in target.profile.machine.ammunition if each.at and _explosion_impacts(target, each)
    ]
    return max(bins, key=lambda each: target.rounds[each.id], default=None)


def _hull_critical(combat: CombatContext, target: Fighter) -> None:
    """Kill one of the crew or break a weapon. A die chooses, unless only one of the two can happen."""
    working = [gun for gun in target.profile.guns if gun.id not in target.broken]
    kills = target.profile.crew - target.crew_lost > 1
    if kills and working:
        kills = combat.roll(Purpose.HULL_CRITICAL) < target.rules.figures["hull-critical"]
    if kills:
        target.crew_lost += 1
        combat.report("sandstorm-combat.crew-killed", n=target.profile.crew - target.crew_lost)
    elif working:
        gun = max(working, key=lambda each: each.dice)
        target.broken |= {gun.id}
        target.refresh()
        combat.report("sandstorm-combat.hull-critical", part=gun.label)


def fall(combat: CombatContext, mech: Fighter) -> None:
    """Mark a mech's fall. No threshold applies, and the critical of its location roll goes to the gyro."""
    impacts, roll = mech.profile.fall, combat.roll(Purpose.LOCATION, 2)
    at = mech.rules.locations[Arc.FRONT][roll]
    mech.slowed_next = True
    combat.report("sandstorm-combat.falls", name=mech.name, n=impacts)
    combat.report("sandstorm-combat.located", roll=roll, at=_NAMES[at])
    apply_hit(combat, mech, impacts, mech.rules.blow_dice, at=at)
    if roll in mech.rules.critical_rolls and not mech.is_wrecked:
        slots = enumerate(mech.profile.slots["ct"])
        gyros = [n for n, slot in slots if slot == "gyro" and ("ct", n) not in mech.struck]
        if gyros:
            strike_slot(combat, mech, "ct", gyros[0])
