"""What a machine can still lose, and the report of what it lost in one battle."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from muster.campaign.events import Report, Tallies
from muster.core.model.fields import Key
from muster.core.text.language import Message, Words, both
from muster.sandstorm.rules.damage import HULL, Damage
from muster.sandstorm.rules.design import FACINGS, LOCATIONS, location_code, location_name
from muster.sandstorm.rules.machines import Machine, Mounted
from muster.sandstorm.rules.slots import layout_of, slot_key

SOLDIERS = "soldiers"
LAYERS = ("armour", "structure", "criticals", "spent")
LAYER_OF_FACT = {"armour": "armour", "structure": "structure", "critical": "criticals", "ammo": "spent"}


class SandstormReport(Report):
    """`lost` counts soldiers or suits; for a machine, 1 is a wreck. Layers go by unit, then part."""

    armour: dict[Key, Tallies] = {}
    structure: dict[Key, Tallies] = {}
    criticals: dict[Key, Tallies] = {}
    spent: dict[Key, Tallies] = {}
    kills: Tallies = {}


@dataclass(frozen=True)
class Target:
    label: Words
    left: int
    aliases: tuple[str, ...] = ()


def targets(machine: Machine, damage: Damage, layer: str) -> dict[str, Target]:
    taken: Counter[str] = getattr(damage, layer)
    return {
        key: Target(each.label, max(0, each.left - taken[key]), each.aliases)
        for key, each in _whole(machine, layer).items()
    }


def _whole(machine: Machine, layer: str) -> dict[str, Target]:
    if layer == "spent":
        return {each.id: _item(each, each.item.rounds) for each in machine.mounted if each.item.rounds}
    if machine.chassis and layer == "criticals":
        return {each.id: _item(each, 1) for each in machine.weapons}
    if machine.chassis:
        hull = Target(Message(f"sandstorm.{layer}"), getattr(machine.chassis, layer))
        return {HULL: hull} if machine.strength == 1 else {}
    if layer == "armour":
        return {
            at: Target(location_name(at), machine.armour[at], both(f"sandstorm.code-{at}")) for at in FACINGS
        }
    if layer == "structure":
        return {
            at: Target(location_name(at), machine.structure.at(at), both(f"sandstorm.code-{at}"))
            for at in LOCATIONS
        }
    found = {}
    for at, slots in layout_of(machine).slots.items():
        for slot, count in Counter(slot_key(at, slot) for slot in slots if slot).items():
            held = next(each for each in slots if each and slot_key(at, each) == slot)
            if isinstance(held, Mounted):
                found[slot] = _item(held, count)
            else:
                name = machine.catalog.criticals[held].name
                found[slot] = Target(
                    Message("common.bracketed", main=name, aside=location_code(at)), count, (held, str(name))
                )
    return found


def _item(each: Mounted, count: int) -> Target:
    return Target(
        each.label, count, (f"{each.at}-{each.item.key}", str(each.item.name), each.item.weapon_key)
    )


def endurance(machine: Machine) -> dict[str, int]:
    if machine.chassis:
        return {SOLDIERS: machine.strength} if machine.strength > 1 else {HULL: machine.chassis.structure}
    fatal = {key: part.fatal_hits for key, part in machine.catalog.criticals.items() if part.fatal_hits}
    return {at: machine.structure.at(at) for at in ("hd", "ct")} | fatal


def is_destroyed(damage: Damage, bearable: Mapping[str, int]) -> bool:
    losses = damage.structure + Counter({SOLDIERS: damage.soldiers})
    for key, count in damage.criticals.items():
        losses[key.partition("-")[2] if key[:2] in LOCATIONS else ""] += count
    return damage.written_off or any(losses[key] >= most for key, most in bearable.items())
