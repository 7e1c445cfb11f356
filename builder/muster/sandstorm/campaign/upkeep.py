"""What a unit stands in need of between battles."""

from muster.core.text.language import Words
from muster.sandstorm.campaign.harm import targets
from muster.sandstorm.campaign.orders import Rearm, Repair
from muster.sandstorm.rules.damage import Damage
from muster.sandstorm.rules.design import RANKS
from muster.sandstorm.rules.machines import Machine


def is_needy(damage: Damage, order: type[Repair | Rearm]) -> bool:
    return bool(+damage.spent) if order is Rearm else damage.needs_repair


def needy_parts(machine: Machine, damage: Damage, order: type[Repair | Rearm]) -> dict[str, Words]:
    return {
        key: each.label
        for layer in (["spent"] if order is Rearm else ["armour", "structure", "criticals"])
        for key, each in targets(machine, damage, layer).items()
        if getattr(damage, layer)[key]
    }


def next_rank(machine: Machine) -> str:
    return RANKS[min(RANKS.index(machine.unit.pilot.rank) + 1, len(RANKS) - 1)]
