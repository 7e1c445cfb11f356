"""A force's units as the simulator holds them: across all its battles, and on the board in one."""

from dataclasses import dataclass
from functools import lru_cache

from muster.games.sandstorm.combat.allowed import Position
from muster.games.sandstorm.combat.condition import Condition
from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.profile import UnitProfile, profile_of
from muster.games.sandstorm.combat.rulebook import NO_ADJUSTMENT, Arc, HeatEffects, Move
from muster.games.sandstorm.rules.force import Force, initiative
from muster.games.sandstorm.rules.machines import Machine
from muster.games.sandstorm.simulation.board import OPEN, shared_board
from muster.games.sandstorm.simulation.firepower import WeaponSet, weapon_set
from muster.play.simulator import UnitIdentity

_SHARE_THAT_KILLS = 0.6  # Of a mech's armour and structure: it seldom has to lose them all.
_NO_LIMIT = 10**6


@dataclass(frozen=True, eq=False)
class SimulatedUnit:
    """A unit as it starts every battle of a simulation."""

    identity: UnitIdentity
    points: float
    initiative: tuple[int, int]
    fighter_at_start: Fighter


def simulated_units(force: Force) -> list[SimulatedUnit]:
    """Return a force's units but its wrecks. Those alike share a profile, and so the planner's answers."""
    alike: dict[object, Machine] = {}
    prices = {unit.id: unit.total for unit in force.units}
    force_units = []
    for machine in force.machines:
        model = alike.setdefault(machine.unit.changed(id=None, name=""), machine)
        damage = force.careers.get(machine.id)
        fighter = Fighter.of(machine, damage) if damage else Fighter(profile_of(model))
        if not fighter.is_wrecked:
            identity, points = UnitIdentity(machine.id, machine.name), max(1.0, float(prices[machine.id]))
            force_units.append(SimulatedUnit(identity, points, initiative(machine), fighter))
    return force_units


@lru_cache(maxsize=256)
def _safe_heat(mech: UnitProfile) -> int:
    """Return the most heat that costs a mech nothing but MP, and leaves it as hard to hit when it walks."""
    rules = mech.rules
    for heat in range(rules.top_heat):
        effects = rules.at_heat(heat + 1)
        slower = rules.for_target(Move.WALK, mech.walk + effects.move)
        if effects != HeatEffects(effects.move) or slower != rules.for_target(Move.WALK, mech.walk):
            return heat
    return rules.top_heat


class BoardUnit:
    """A unit in one battle: its fighter, its hex, and what the tactics note about it."""

    def __init__(
        self, simulated: SimulatedUnit, side: int, sides: "list[list[BoardUnit]]", place: int, caution: float
    ) -> None:
        self.simulated, self.side, self.place, self.caution = simulated, side, place, caution
        self.friends, self.enemies = sides[side], sides[1 - side]  # Those still on the board.
        self.fighter = simulated.fighter_at_start.copy()
        self.profile, self.board = self.fighter.profile, shared_board()
        self.is_screen = self.profile.run <= 1  # Too slow to catch anybody.
        self.facing = 0
        self.has_moved = False  # It has had its go this turn, even if it stood still.
        self.terrain, self.cover = OPEN, NO_ADJUSTMENT
        self.protection = NO_ADJUSTMENT  # Its move and its cover together.
        self.harpooned_by: list[BoardUnit] = []  # This turn.
        self.is_emp_target = False  # An EMP has been declared at it this turn.
        self.impacts_needed = 0.0  # The impacts that should finish it, less those declared at it this turn.
        self._spare = self._points_left() * (1 - _SHARE_THAT_KILLS) if self.profile.is_mech else 0.0
        self._safe_heat = _safe_heat(self.profile)
        self._known: Condition | None = None
        self.look_over_weapons()

    def hexes_to(self, other: "BoardUnit") -> int:
        return self.board.distance[other.place - self.place]

    def arc_of(self, other: "BoardUnit") -> Arc:
        """Return its own arc in which another unit stands."""
        return self.board.arcs[self.facing][other.place - self.place] if self.profile.is_mech else Arc.FRONT

    def position_of(self, enemy: "BoardUnit") -> Position:
        harpooned = enemy in self.harpooned_by or self in enemy.harpooned_by
        return Position(self.hexes_to(enemy), self.arc_of(enemy) is Arc.REAR, harpooned)

    @property
    def heat_to_spare(self) -> int:
        """The heat that it is still willing to make this turn."""
        if self.profile.is_mech:
            return self._safe_heat - self.fighter.heat_after_sinks
        limit = self.profile.heat_limit
        return _NO_LIMIT if limit is None else limit - self.fighter.heat_made

    def _points_left(self) -> int:
        return sum(self.fighter.armour.values()) + sum(self.fighter.structure.values())

    def begin_fire_phase(self) -> None:
        """Work out what its enemies need to know of it as a target."""
        left = self._points_left()
        self.impacts_needed = max(left - self._spare, left / 4)
        self.has_moved, self.is_emp_target, self.harpooned_by = False, False, []
        self.protection = self.fighter.evading.plus(self.cover)

    def look_over_weapons(self) -> None:
        """Note the weapons that its damage leaves it. It plans its moves without their penalties."""
        if self._known is not self.fighter.condition:
            self._known = self.fighter.condition
            ready = self._known.ready
            self.weapons: WeaponSet = weapon_set(self.profile, tuple(ready.items()))
            self.planning_weapons = weapon_set(self.profile, tuple((gun, 0) for gun in ready if gun.attacks))
