"""What a damaged unit can still do."""

from collections.abc import Mapping, Set
from dataclasses import dataclass

from muster.games.sandstorm.combat.profile import Gun, UnitProfile
from muster.games.sandstorm.combat.wrecks import LEGS
from muster.games.sandstorm.rules.design import ARMS
from muster.games.sandstorm.rules.machines import running
from muster.games.sandstorm.rules.slots import HEAT_SINK, JUMP_JET

ARM_OF = {"lt": "la", "rt": "ra"}
SlotAddress = tuple[str, int]  # A location, and a slot counted from 0.


@dataclass(slots=True)
class Condition:
    """What a unit's lasting damage leaves it. Heat, EMPs and harpoons are in its `FighterState`."""

    walk: int
    run: int
    jump: int
    sinks: int
    engine_heat: int  # Made every turn.
    test: int  # Added to the target of Pilotage tests.
    punches: int
    kicks: bool
    lost: frozenset[str]  # Locations.
    destroyed_parts: frozenset[str]  # The ids of weapons and ammunition that are destroyed.
    ready: dict[Gun, int]  # The weapons that work and have rounds, with the steps that damage costs each.


def lost_locations(structure: Mapping[str, int]) -> frozenset[str]:
    """Return the locations that have no structure left, and the arm of each lost side torso."""
    gone = [at for at, left in structure.items() if left <= 0]
    return frozenset(gone + [ARM_OF[at] for at in gone if at in ARM_OF])


def condition_of(
    profile: UnitProfile,
    structure: Mapping[str, int],
    struck: Set[SlotAddress],
    broken: Set[str],
    rounds: Mapping[str, int],
) -> Condition:
    """Work out a unit's condition from its damage.

    `struck` holds a mech's slots that took a critical, and `broken` another unit's weapons that did.
    """
    lost = lost_locations(structure)
    if profile.is_mech:
        return _of_mech(profile, lost, struck, rounds)
    return Condition(
        walk=profile.walk,
        run=profile.run,
        jump=0,
        sinks=0,
        engine_heat=0,
        test=0,
        punches=0,
        kicks=profile.kick > 0,
        lost=lost,
        destroyed_parts=frozenset(broken),
        ready={gun: 0 for gun in profile.guns if _works(gun, broken, rounds)},
    )


def _works(gun: Gun, out: Set[str], rounds: Mapping[str, int]) -> bool:
    """Tell whether a weapon is whole and, if it needs rounds, has some."""
    if gun.id in out:
        return False
    for supply in gun.supplies:
        if rounds[supply] and supply not in out:
            return True
    return not gun.needs_rounds


def _of_mech(
    profile: UnitProfile, lost: frozenset[str], struck: Set[SlotAddress], rounds: Mapping[str, int]
) -> Condition:
    parts = profile.rules.parts
    out: set[str] = set()
    hits = dict.fromkeys(parts, 0)
    steps: dict[str | None, int] = {None: 0}  # By arm; None is for every weapon.
    arms = set(ARMS) - lost
    move = heat = test = 0
    for at in lost:
        for held in profile.contents[at]:
            if isinstance(held, str):
                hits[held] += 1
            else:
                out.add(held.id)
    for at, number in struck:
        slot = profile.slots[at][number]
        if slot is None or at in lost:
            continue
        if not isinstance(slot, str):
            out.add(slot.id)
            continue
        part, arm = parts[slot], at if at in ARMS else None
        hits[slot] += 1
        steps[arm] = steps.get(arm, 0) + part.steps
        move, heat, test = move + part.move, heat + part.heat, test + part.test
        if part.stops_punch:
            arms.discard(at)
    legs = len(LEGS) - len(lost.intersection(LEGS))
    upright = legs == len(LEGS)
    walk = max(min(1, profile.walk), profile.walk + move) if upright else legs
    everywhere = steps.pop(None)
    return Condition(
        walk=walk,
        run=running(walk) if upright else walk,
        jump=profile.jump - hits[JUMP_JET] if upright else 0,
        sinks=profile.sinks - hits[HEAT_SINK],
        engine_heat=heat,
        test=test,
        punches=len(arms),
        kicks=upright,
        lost=lost,
        destroyed_parts=frozenset(out),
        ready={
            gun: everywhere + steps.get(gun.mounted.at, 0) for gun in profile.guns if _works(gun, out, rounds)
        },
    )
