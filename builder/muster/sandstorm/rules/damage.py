"""What a unit carries from one battle to the next."""

from collections import Counter
from dataclasses import dataclass, field

from muster.sandstorm.rules.machines import Machine, Mounted
from muster.sandstorm.rules.slots import Slot, layout_of

HULL = "hull"  # The one location of a unit that is not a mech.


@dataclass
class Damage:
    """Criticals and spent rounds are kept by part id, so they follow a part that is moved."""

    armour: Counter[str] = field(default_factory=Counter)
    structure: Counter[str] = field(default_factory=Counter)
    criticals: Counter[str] = field(default_factory=Counter)
    spent: Counter[str] = field(default_factory=Counter)
    soldiers: int = 0
    written_off: bool = False  # By the organiser's word, whatever its damage.
    wrecked: bool = False
    kills: int = 0

    @property
    def needs_repair(self) -> bool:
        return bool(+self.armour or +self.structure or +self.criticals or self.soldiers or self.wrecked)


def slot_key(location: str, slot: Slot) -> str:
    """An item goes by its own id; a fixed part by its location, as in "la-hand"."""
    return slot.id if isinstance(slot, Mounted) else f"{location}-{slot}"


def struck_slots(machine: Machine, damage: Damage) -> set[tuple[str, int]]:
    """The slots to mark. A sink or jet that a refit has moved takes its hit along."""
    left = Counter(damage.criticals)
    slots = [
        (at, n, slot) for at, held in layout_of(machine).slots.items() for n, slot in enumerate(held) if slot
    ]
    struck = set()
    for at, number, slot in slots:
        if left[slot_key(at, slot)] > 0:
            left[slot_key(at, slot)] -= 1
            struck.add((at, number))
    for key in left.elements():
        moved = [(at, n) for at, n, slot in slots if slot in ("heat-sink", "jump-jet") and key[3:] == slot]
        struck.update([place for place in moved if place not in struck][:1])
    return struck
