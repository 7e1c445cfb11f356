"""A unit in a battle: its damage, its state, and what they let it do."""

from collections import Counter
from copy import copy
from dataclasses import replace
from typing import NamedTuple, Self

from muster.games.sandstorm.combat.condition import Condition, SlotAddress, condition_of
from muster.games.sandstorm.combat.profile import Gun, UnitProfile, profile_of
from muster.games.sandstorm.combat.rulebook import Adjustment
from muster.games.sandstorm.combat.state import FighterState
from muster.games.sandstorm.combat.wrecks import SOLDIERS, WreckCause, wreck_cause
from muster.games.sandstorm.rules.design import HULL, Damage
from muster.games.sandstorm.rules.machines import Machine, running
from muster.games.sandstorm.rules.slots import slot_key, struck_slots


class Speeds(NamedTuple):
    """The MP of each way of moving. A run no faster than the walk, or a jump of 0, cannot be made."""

    walk: int
    run: int
    jump: int


class Fighter(FighterState):
    """A unit's damage and state, and what they let it do.

    `armour`, `structure` and `rounds` count what is left. After changing its damage, call `refresh`.
    """

    def __init__(self, profile: UnitProfile) -> None:
        super().__init__()
        self.profile, self.rules, self.name = profile, profile.rules, profile.name
        self.armour = dict(profile.armour)
        self.structure = dict(profile.structure)
        self.rounds = dict(profile.rounds)
        self.struck: frozenset[SlotAddress] = frozenset()  # A mech's slots that took a critical.
        self.broken: frozenset[str] = frozenset()  # The ids of another unit's weapons that did.
        self.wreck_cause: WreckCause | None = None
        self.refresh()

    @classmethod
    def of(cls, machine: Machine, damage: Damage | None = None) -> Self:
        """Return a unit as it starts a battle, with any damage that a campaign has left it."""
        fighter = cls(profile_of(machine))
        if damage is not None:
            fighter._take_earlier_damage(damage)
        return fighter

    def _take_earlier_damage(self, damage: Damage) -> None:
        profile = self.profile
        for left, taken in (
            (self.armour, damage.armour),
            (self.structure, damage.structure + Counter({HULL: damage.soldiers * profile.boxes_per_soldier})),
            (self.rounds, damage.spent),
        ):
            for key in left:
                left[key] = max(0, left[key] - taken[key])
        if profile.is_mech:
            self.struck = frozenset(struck_slots(profile.machine, damage))
        else:
            self.broken = frozenset(gun.id for gun in profile.guns if damage.criticals[gun.id])
        self.refresh()
        if not self.is_wrecked and (damage.wrecked or damage.written_off):
            self.wreck_cause = WreckCause.WRITTEN_OFF

    def refresh(self) -> None:
        """Work out again what its damage leaves it able to do."""
        self.condition: Condition = condition_of(
            self.profile, self.structure, self.struck, self.broken, self.rounds
        )
        self.wreck_cause = self.wreck_cause or self._fatal_damage()

    def _fatal_damage(self) -> WreckCause | None:
        profile = self.profile
        losses = {at: profile.structure[at] - left for at, left in self.structure.items()}
        losses[SOLDIERS] = profile.strength - self.strength
        for at, number in self.struck:
            if isinstance(part := profile.slots[at][number], str):
                losses[part] = losses.get(part, 0) + 1
        return wreck_cause(losses, profile.endurance)

    @property
    def is_wrecked(self) -> bool:
        return self.wreck_cause is not None

    @property
    def is_written_off(self) -> bool:
        """Whether it is destroyed though its damage does not show it: by heat, or by the players' word."""
        return self.is_wrecked and self._fatal_damage() is None

    @is_written_off.setter
    def is_written_off(self, written_off: bool) -> None:
        self.wreck_cause = WreckCause.WRITTEN_OFF if written_off else self._fatal_damage()

    def copy(self) -> Self:
        twin = copy(self)
        twin.armour, twin.structure, twin.rounds = dict(self.armour), dict(self.structure), dict(self.rounds)
        return twin

    def damage(self) -> Damage:
        """Return all that it has lost, in the form that a campaign keeps."""
        profile = self.profile
        criticals = Counter(self.broken)
        criticals.update(slot_key(at, slot) for at, n in self.struck if (slot := profile.slots[at][n]))
        damage = Damage(
            criticals=criticals,
            spent=Counter(profile.rounds) - Counter(self.rounds),
            wrecked=self.is_wrecked,
            written_off=self.is_written_off,
        )
        if profile.is_troops:
            return replace(damage, soldiers=profile.strength - self.strength)
        return replace(
            damage,
            armour=Counter(profile.armour) - Counter(self.armour),
            structure=Counter(profile.structure) - Counter(self.structure),
        )

    def armour_at(self, facing: str) -> int:
        """Return the armour left. A lost location has none, even an arm that went with its torso."""
        return 0 if facing.removesuffix("r") in self.condition.lost else self.armour[facing]

    def rounds_in(self, part_id: str) -> int:
        """Return the rounds left in a part. A bin that is destroyed, or lost with its location, has none."""
        return 0 if part_id in self.condition.destroyed_parts else self.rounds[part_id]

    @property
    def strength(self) -> int:
        """Soldiers or suits left; 1 for a machine."""
        return -(-self.structure[HULL] // self.profile.boxes_per_soldier) if self.profile.is_troops else 1

    def speeds(self) -> Speeds:
        """Return its MP this turn, after damage, heat, harpoons, lost crew and halving."""
        condition = self.condition
        if self.shut_down:
            return Speeds(0, 0, 0)
        walk, run, jump = condition.walk, condition.run, condition.jump
        lost = self.dragged - self.rules.at_heat(self.heat).move
        lost += self.crew_lost * self.rules.figures["crew-move"]
        if lost:
            slower = max(0, walk - lost)
            run = running(slower) if self.profile.is_mech and run > walk else max(0, run - lost)
            walk = slower
        if self.cooling:
            run = walk
        if self.dragged:
            jump = 0
        if self.slowed:
            return Speeds((walk + 1) // 2, (run + 1) // 2, (jump + 1) // 2)
        return Speeds(walk, run, jump)

    @property
    def evading(self) -> Adjustment:
        """What its move does to fire at it."""
        return self.rules.for_target(self.move, self.hexes)

    def aim(self) -> Adjustment:
        """Return what its move, heat and losses do to all its fire. Criticals are in `condition.ready`."""
        rules, profile = self.rules, self.profile
        total = rules.aim(self.move, self.heat, self.bad_landing, self.crew_lost)
        if profile.is_troops:
            total = total.plus(rules.for_losses(profile.strength - self.strength, profile.strength))
        return total

    def pilotage_target(self, *, jumping: bool = False) -> int:
        """Return what a d6 and its Pilotage must reach."""
        figures = self.rules.figures
        return figures["piloting-target"] + self.condition.test + (figures["jump-test"] if jumping else 0)

    @property
    def turn_heat(self) -> int:
        """The heat that it makes this turn. A damaged engine makes none while it is shut down."""
        return self.heat_made + (0 if self.shut_down else self.condition.engine_heat)

    @property
    def heat_after_sinks(self) -> int:
        """Its level of heat if the turn ended now. Under 0, it has sinks to spare."""
        return self.heat + self.turn_heat - self.condition.sinks

    def why_silent(self, gun: Gun) -> str | None:
        """Return why a weapon cannot fire now, or None if it can. Each reason has a `why-` translation."""
        if gun.id in self.condition.destroyed_parts:
            return "destroyed"
        if gun in self.fired:
            return "fired"
        if gun not in self.condition.ready:
            return "empty"
        if self.shut_down:
            return "shut-down"
        if gun in self.recharging:
            return "recharging"
        if self.jammed and gun.colour.jammed_by_emp and not gun.is_emp:  # EMPs are all fired together.
            return "jammed"
        limit = self.profile.heat_limit
        return "too-hot" if limit is not None and self.heat_made + gun.heat > limit else None

    def can_fire(self, gun: Gun) -> bool:
        return self.why_silent(gun) is None

    def spend(self, gun: Gun) -> None:
        """Mark the weapon as fired, with the heat and the rounds of one shot."""
        self.fired |= {gun}
        self.heat_made += gun.heat
        for supply in gun.supplies:
            if left := self.rounds_in(supply):
                self.rounds[supply] = max(0, left - gun.burst)
                if left <= gun.burst:
                    self.refresh()
                return
