"""What does not change about a unit during a battle: its figures, and its weapons' own rules."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from muster.games.sandstorm.combat.rulebook import Adjustment, Rulebook, rulebook_of
from muster.games.sandstorm.combat.wrecks import endurance
from muster.games.sandstorm.rules.design import HULL, LOCATIONS
from muster.games.sandstorm.rules.machines import Machine, MountedItem
from muster.games.sandstorm.rules.slots import HEAT_SINK, JUMP_JET, Slot, layout_of
from muster.games.sandstorm.rules.tables import Dice
from muster.text.language import Words

_GOOD_AGAINST_TROOPS = ("gatling", "flamer")
EMP_TYPES = ("emp", "portable-emp")
_WALKERS = ("mech", "protomech", "forestry-mech")


class TargetDefence(NamedTuple):
    """All that matters about a target when impacts are counted."""

    threshold: int
    is_troops: bool


class ImpactRule(NamedTuple):
    """How a weapon's impacts count. The defaults are those of a blow, and of most weapons."""

    against_troops: int = 1  # Multiplies the impacts.
    against_machines: int = 0  # Is added to their threshold.
    group: int = 0  # Each full group of so many impacts is a hit of its own, and one falls on each neighbour.
    critical_every: int = 0  # So many impacts bring a critical, whatever they strike.

    def threshold(self, target: TargetDefence) -> int:
        return target.threshold + (0 if target.is_troops else self.against_machines)

    def multiplier(self, target: TargetDefence) -> int:
        return self.against_troops if target.is_troops else 1

    def hits(self, rolled: int, target: TargetDefence) -> list[int]:
        """Return the impacts of each hit that a roll makes. A roll under the threshold makes none."""
        impacts = rolled * self.multiplier(target)
        size = self.group or impacts
        return [size] * (impacts // size) if size and impacts >= self.threshold(target) else []


PLAIN_IMPACTS = ImpactRule()


@lru_cache(maxsize=256)
def impact_rule(weapon_type: str, rules: Rulebook, weapons: int = 1) -> ImpactRule:
    """Return the rule for a volley of so many weapons of one type."""
    figures = rules.figures
    own_threshold = figures["gatling-threshold"] if weapon_type == "gatling" else 0
    return ImpactRule(
        against_troops=figures["against-troops"] if weapon_type in _GOOD_AGAINST_TROOPS else 1,
        against_machines=own_threshold + (weapons - 1) * figures["volley-threshold"],
        group=figures["rocket-group"] if weapon_type == "rockets" else 0,
        critical_every=figures["cap-critical-every"] if weapon_type == "cap" else 0,
    )


@dataclass(frozen=True, eq=False, slots=True)
class Gun:
    """A mounted weapon, with the figures of its type's own rules: 0 where a rule does not apply."""

    mounted: MountedItem
    id: str
    label: Words
    volley_key: str  # Weapons of one key throw their dice together. One that fires alone has its own.
    colour: Dice
    dice: int
    heat: int
    reach: int
    supplies: tuple[str, ...]  # The ids of the parts that hold its rounds; none if it needs none.
    needs_rounds: bool
    burst: int
    attacks: bool
    is_emp: bool
    is_harpoon: bool
    is_missile: bool
    impact_rule: ImpactRule
    intercepts: int  # The dice that it takes off a salvo of missiles.
    fires_behind: bool  # Into a mech's rear arc, and nowhere else. Other units fire all round.
    _by_range: dict[int, Adjustment | None] = field(default_factory=dict)

    def at_range(self, hexes: int, rules: Rulebook) -> Adjustment | None:
        """Return what a distance does to its fire, or None if it does not reach."""
        if hexes not in self._by_range:
            keys = rules.range_keys(self.mounted.weapon, hexes)
            self._by_range[hexes] = None if keys is None else rules.total(keys)
        return self._by_range[hexes]


def _gun(mounted: MountedItem, machine: Machine, rules: Rulebook) -> Gun:
    weapon, figures = mounted.weapon, rules.figures
    bins = tuple(each.id for each in machine.ammunition if each.item.weapon_key == mounted.item.key)
    supplies = (mounted.id, *bins) if mounted.item.rounds else bins
    as_gatling = figures["gatling-anti-missiles"] if weapon.type == "gatling" else 0
    return Gun(
        mounted=mounted,
        id=mounted.id,
        label=mounted.label,
        volley_key=mounted.id if weapon.fires_alone else f"{weapon.type}/{weapon.family}",
        colour=machine.catalog.dice[weapon.family],
        dice=machine.dice_of(weapon),
        heat=weapon.heat,
        reach=weapon.ranges[-1],
        supplies=supplies,
        needs_rounds=bool(supplies or weapon.shots_per_ton),
        burst=machine.catalog.burst_of(weapon),
        attacks=not weapon.defensive,
        is_emp=weapon.type in EMP_TYPES,
        is_harpoon=weapon.type == "harpoon",
        is_missile=weapon.family == "missile",
        impact_rule=impact_rule(weapon.type, rules),
        intercepts=(weapon.salvo if weapon.defensive else as_gatling) * figures["anti-missile-dice"],
        fires_behind=mounted.rear and machine.chassis is None,
    )


def _contents(at: str, slots: list[Slot], machine: Machine) -> list[str | MountedItem]:
    """Return what is lost with a location: its sinks and jets, and each item once."""
    fittings = [slot for slot in slots if isinstance(slot, str) and slot in (HEAT_SINK, JUMP_JET)]
    return [*fittings, *(each for each in machine.mounted if each.at == at)]


class UnitProfile:
    """The figures of an undamaged unit, worked out once from its design."""

    def __init__(self, machine: Machine) -> None:
        catalog, chassis = machine.catalog, machine.chassis
        self.machine, self.rules = machine, rulebook_of(catalog)
        self.name = machine.name
        self.is_mech = chassis is None
        self.is_troops = machine.strength > 1
        self.flies = machine.kind == "flyer"
        self.leaps = self.flies or (chassis is not None and chassis.type == "jet-pack")  # Over any terrain.
        self.defence = TargetDefence(machine.threshold, self.is_troops)
        self.endurance = endurance(machine)
        self.piloting, self.strength = machine.piloting, machine.strength
        self.walk, self.run, self.jump = machine.walk, machine.run, machine.jump
        self.sinks = 0 if chassis else machine.sinks
        self.heat_limit = chassis.heat_limit if chassis else None
        self.crew = chassis.crew if chassis else 1
        self.cooling = chassis.cooling if chassis else 0
        self.guns = tuple(_gun(each, machine, self.rules) for each in machine.weapons)
        self.rounds = {each.id: each.item.rounds for each in machine.mounted if each.item.rounds}
        self.slots: dict[str, list[Slot]] = {} if chassis else layout_of(machine).slots
        self.contents = {at: _contents(at, slots, machine) for at, slots in self.slots.items()}
        self.punch = ceil(machine.tons / catalog.figure("punch-divisor")) if self.is_mech else 0
        self.kick = ceil(machine.tons / catalog.figure("kick-divisor")) if machine.kind in _WALKERS else 0
        self.fall = ceil(machine.tons / catalog.figure("fall-divisor"))
        lightest = min(catalog.classes.values(), key=lambda each: each.up_to)
        self.ignores_portable_emp = self.is_mech and machine.weight_class is not lightest
        self.boxes_per_soldier = 0  # Or per suit.
        if chassis is None:
            self.armour = machine.armour
            self.structure = {at: machine.structure.at(at) for at in LOCATIONS}
        elif self.is_troops:
            self.boxes_per_soldier = chassis.armour + chassis.structure
            self.armour, self.structure = {HULL: 0}, {HULL: self.boxes_per_soldier * self.strength}
        else:
            self.armour, self.structure = {HULL: chassis.armour}, {HULL: chassis.structure}


@lru_cache(maxsize=256)
def profile_of(machine: Machine) -> UnitProfile:
    """Return a machine's profile. Its fighters share it, and so have the same `Gun` objects."""
    return UnitProfile(machine)
