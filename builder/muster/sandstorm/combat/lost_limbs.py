"""A location that a campaign has left destroyed takes no new equipment until it is repaired."""

from muster.core.model.findings import refusal
from muster.sandstorm.combat.condition import lost_locations
from muster.sandstorm.rules.damage import Damage
from muster.sandstorm.rules.design import LOCATIONS, location_name
from muster.sandstorm.rules.machines import Machine


def lost_limbs(machine: Machine, damage: Damage) -> frozenset[str]:
    if machine.chassis:
        return frozenset()
    return lost_locations({at: machine.structure.at(at) - damage.structure[at] for at in LOCATIONS})


def refuse_lost_limbs(old: Machine, new: Machine, damage: Damage) -> None:
    """What is already there may stay, or be taken out."""
    lost, there = lost_limbs(old, damage), {(each.id, each.item.key, each.at) for each in old.mounted}
    for each in new.mounted:
        if each.at and each.at in lost and (each.id, each.item.key, each.at) not in there:
            where = location_name(each.at)
            raise refusal("sandstorm-campaign.location-lost", name=new.name, item=each.item.name, at=where)
