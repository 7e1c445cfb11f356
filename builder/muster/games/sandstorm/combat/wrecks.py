"""What destroys a unit. A battle and a campaign's replay both ask here."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum

from muster.games.sandstorm.rules.design import HULL, LOCATIONS, Damage
from muster.games.sandstorm.rules.machines import Machine

LEGS = ("ll", "rl")
SOLDIERS, BOTH_LEGS = "soldiers", "legs"


class WreckCause(StrEnum):
    HEAD = "head"
    CENTRE = "centre"
    LEGS = "legs"
    CRITICAL = "critical"
    AMMUNITION = "ammunition"
    HEAT = "heat"
    HULL = "hull"
    WRITTEN_OFF = "written-off"


# Any other key of an endurance is a fixed part, such as the engine.
_CAUSES = {
    "ct": WreckCause.CENTRE,
    "hd": WreckCause.HEAD,
    BOTH_LEGS: WreckCause.LEGS,
    HULL: WreckCause.HULL,
    SOLDIERS: WreckCause.HULL,
}


def endurance(machine: Machine) -> dict[str, int]:
    """Return the loss of each kind that destroys the unit. Campaign files keep it, under these keys."""
    if machine.chassis:
        return {SOLDIERS: machine.strength} if machine.strength > 1 else {HULL: machine.chassis.structure}
    fatal = {key: part.fatal_hits for key, part in machine.catalog.criticals.items() if part.fatal_hits}
    legs = {BOTH_LEGS: sum(machine.structure.at(at) for at in LEGS)}
    return {at: machine.structure.at(at) for at in ("hd", "ct")} | legs | fatal


def wreck_cause(losses: Mapping[str, int], endurance: Mapping[str, int]) -> WreckCause | None:
    """Return what has destroyed a unit, or None while it stands.

    `losses` counts the structure lost by location, the criticals by fixed part, and the soldiers.
    """
    for key, fatal in endurance.items():
        # Both legs have to go, however much one of them has taken.
        lost = 2 * min(losses.get("ll", 0), losses.get("rl", 0)) if key == BOTH_LEGS else losses.get(key, 0)
        if lost >= fatal:
            return _CAUSES.get(key, WreckCause.CRITICAL)
    return None


def is_destroyed(damage: Damage, endurance: Mapping[str, int]) -> bool:
    """Tell whether the damage that a campaign keeps for a unit makes it a wreck."""
    losses = damage.structure + Counter({SOLDIERS: damage.soldiers})
    for key, count in damage.criticals.items():
        at, _, part = key.partition("-")
        if at in LOCATIONS:
            losses[part] += count
    return damage.written_off or wreck_cause(losses, endurance) is not None
