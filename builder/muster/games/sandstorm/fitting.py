"""What can still be fitted to a machine, and where: within its free room, and never on a lost limb."""

from collections.abc import Iterator
from fractions import Fraction

from muster.games.sandstorm.combat.condition import lost_locations
from muster.games.sandstorm.rules.catalog import Item
from muster.games.sandstorm.rules.construction import tons_used
from muster.games.sandstorm.rules.design import LOCATIONS, Damage, location_name
from muster.games.sandstorm.rules.machines import Machine
from muster.games.sandstorm.rules.slots import layout_of, places_for
from muster.text.findings import refusal
from muster.text.language import Words

_PREFERRED_PLACES = ("rt", "lt", "ra", "la", "ct", "rl", "ll", "hd")


def free_room(machine: Machine) -> tuple[Fraction, int]:
    """Return a machine's free tons and free slots."""
    used = sum(each.item.slots for each in machine.mounted)
    slots = machine.chassis.slots - used if machine.chassis else layout_of(machine).free
    return machine.tons - tons_used(machine), slots


def ammunition_for(machine: Machine, item: Item) -> Item | None:
    """Return the ton of ammunition that a weapon comes with, unless it takes none or has some."""
    fed = any(each.item.weapon_key == item.key for each in machine.ammunition)
    needed = item.weapon.shots_per_ton and not (item.is_ammo or fed)
    return machine.catalog.items[f"{item.key}-ammo"] if needed else None


def may_carry(machine: Machine, item: Item, packs: frozenset[str]) -> bool:
    return item.weapon.pack in (None, *packs) and item.weapon.only_for in (None, machine.kind)


def best_place(machine: Machine, item: Item, lost: frozenset[str] = frozenset()) -> str | None:
    places = set() if machine.chassis else set(places_for(machine, item.slots)) - lost
    return next((location for location in _PREFERRED_PLACES if location in places), None)


def lost_limbs(machine: Machine, damage: Damage) -> frozenset[str]:
    """Return the locations that a campaign has left destroyed. Nothing works there until it is repaired."""
    if machine.chassis:
        return frozenset()
    return lost_locations({at: machine.structure.at(at) - damage.structure[at] for at in LOCATIONS})


def wasted_mounts(old: Machine, new: Machine, damage: Damage) -> Iterator[tuple[Words, Words]]:
    """Yield the name and the place of each item that a refit adds to a lost location."""
    lost, there = lost_limbs(old, damage), {(each.id, each.item.key, each.at) for each in old.mounted}
    for each in new.mounted:
        if each.at and each.at in lost and (each.id, each.item.key, each.at) not in there:
            yield each.item.name, location_name(each.at)


def refuse_lost_limbs(old: Machine, new: Machine, damage: Damage) -> None:
    for item, at in wasted_mounts(old, new, damage):
        raise refusal("sandstorm-campaign.location-lost", name=new.name, item=item, at=at)
