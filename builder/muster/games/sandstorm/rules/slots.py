"""Lays out a mech's critical slots.

The player places weapons and ammunition; jets and sinks go where they fit.
"""

from collections import Counter
from dataclasses import dataclass

from muster.games.sandstorm.rules.design import ARM_PARTS, ARMS, LOCATIONS, Damage
from muster.games.sandstorm.rules.machines import Machine, MountedItem

HEAT_SINK = "heat-sink"
JUMP_JET = "jump-jet"
Slot = str | MountedItem | None  # A key of the catalog's criticals, an item, or nothing.

_ARM = (*ARM_PARTS, *[None] * 8)
_LEG = ("hip", "upper-leg", "lower-leg", "foot", None, None)
_BARE: dict[str, tuple[str | None, ...]] = {
    "hd": ("life-support", "sensors", "cockpit", None, "sensors", "life-support"),
    "ct": (*["engine"] * 3, *["gyro"] * 4, *["engine"] * 3, None, None),
    "lt": (None,) * 12,
    "rt": (None,) * 12,
    "la": _ARM,
    "ra": _ARM,
    "ll": _LEG,
    "rl": _LEG,
}
_DROPPABLE = ("hand", "lower-arm")
_JET_PLACES = (("ll", "rl"), ("lt", "rt"), ("ct",))
_SINK_PLACES = (("ll", "rl"), ("lt", "rt"), ("ct",), ("hd",), ARMS)


@dataclass(frozen=True)
class SlotLayout:
    slots: dict[str, list[Slot]]
    excess: dict[str, int]  # Slots wanted beyond what a location has.
    unplaced_jets: int
    unplaced_sinks: int
    room: dict[str, int]  # What the player may still place in each location, were sinks and jets moved.
    free: int


def capacity(location: str) -> int:
    return sum(slot is None or slot in _DROPPABLE for slot in _BARE[location])


def sinks_outside_engine(machine: Machine) -> int:
    return max(0, machine.sinks - machine.rating // machine.catalog.figure("engine-per-sink"))


def layout_of(machine: Machine) -> SlotLayout:
    content: dict[str, list[Slot]] = {location: [] for location in LOCATIONS}
    for each in machine.mounted:
        if each.at:
            content[each.at] += [each] * each.item.slots
    room = {location: capacity(location) - len(content[location]) for location in LOCATIONS}
    left = dict(room)

    def place(part: str, count: int, groups: tuple[tuple[str, ...], ...], spare: int = 0) -> int:
        """Fill each group in turn, with `spare` slots left in an arm. Return how many found no room."""
        for group in groups:
            kept = spare if group == ARMS else 0
            while count and left[roomiest := max(group, key=left.__getitem__)] > kept:
                content[roomiest].append(part)
                left[roomiest] -= 1
                count -= 1
        return count

    jets = place(JUMP_JET, machine.jump, _JET_PLACES)
    sinks = place(HEAT_SINK, sinks_outside_engine(machine), _SINK_PLACES, spare=len(_DROPPABLE))
    sinks = place(HEAT_SINK, sinks, (ARMS,))
    return SlotLayout(
        slots={location: _filled(location, content[location], machine) for location in LOCATIONS},
        excess={location: -count for location, count in room.items() if count < 0},
        unplaced_jets=jets,
        unplaced_sinks=sinks,
        room={location: max(0, count) for location, count in room.items()},
        free=sum(left.values()) - jets - sinks,
    )


def _filled(location: str, content: list[Slot], machine: Machine) -> list[Slot]:
    """Return a location's slots.

    An arm gives up its hand, then its lower arm, to make room or because the design has none.
    """
    missing = machine.unit.missing_actuators or ()
    by_design = 2 if f"{location}-lower-arm" in missing else 1 if f"{location}-hand" in missing else 0
    dropped = _DROPPABLE[: max(by_design, len(content) - _BARE[location].count(None))]
    waiting = iter(content)
    return [next(waiting, None) if slot is None or slot in dropped else slot for slot in _BARE[location]]


def places_for(machine: Machine, slots: int) -> list[str]:
    """Return where an item of this size can go and still leave room for the sinks and jets."""
    layout = layout_of(machine)
    jet_places = [location for group in _JET_PLACES for location in group]
    jets_fit = sum(layout.room[location] for location in jet_places) - slots >= machine.jump
    roomy = [location for location in LOCATIONS if slots <= min(layout.room[location], layout.free)]
    return [location for location in roomy if jets_fit or location not in jet_places]


def slot_key(location: str, slot: Slot) -> str:
    """Return the key under which a slot's hits are kept.

    An item goes by its own id; a fixed part by its location, as in "la-hand".
    """
    return slot.id if isinstance(slot, MountedItem) else f"{location}-{slot}"


def struck_slots(machine: Machine, damage: Damage) -> set[tuple[str, int]]:
    """Return the slots to mark. A sink or jet that a refit has moved takes its hit along."""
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
        part = key.partition("-")[2]
        moved = [(at, n) for at, n, slot in slots if slot == part and part in (HEAT_SINK, JUMP_JET)]
        struck.update([place for place in moved if place not in struck][:1])
    return struck
