"""One battle of the first scenario, on flat ground and in clear weather."""

from collections.abc import Sequence

from muster.games.sandstorm.combat.attacks import Volley, resolve_strike, resolve_volley, volleys
from muster.games.sandstorm.combat.dice import CombatContext, Purpose, SeededDice
from muster.games.sandstorm.combat.turn import end_turn
from muster.games.sandstorm.combat.wrecks import WreckCause
from muster.games.sandstorm.simulation import targeting
from muster.games.sandstorm.simulation.board import COLUMNS, ROWS, hex_at
from muster.games.sandstorm.simulation.movement import Battlefield, order_of_moves
from muster.games.sandstorm.simulation.planner import USUAL_CAUTION
from muster.games.sandstorm.simulation.units import BoardUnit, SimulatedUnit
from muster.play.simulator import Kill
from muster.text.language import Message, Words

_MOST_TURNS = 50  # Whatever a club makes a battle last.
_CAUSES = {cause: Message(f"sandstorm-combat.cause-{cause}") for cause in ("melee", "fall", "heat")}


class SimulatedBattle:
    """Two forces on a new map. The scenario's figures are the first force's."""

    def __init__(
        self,
        forces: Sequence[Sequence[SimulatedUnit]],
        dice: SeededDice,
        cautions: Sequence[float] = (USUAL_CAUTION, USUAL_CAUTION),
    ) -> None:
        self.figures = forces[0][0].fighter_at_start.rules.figures
        self.combat = CombatContext(dice, quiet=True)
        self.battlefield = Battlefield(self.figures["centre-reach"], dice.random)
        self.turns = 0
        self.kills: list[Kill] = []
        self.sides: list[list[BoardUnit]] = [[], []]  # The units still on the board, slowest first.
        west = int(dice.random() * 2)
        for side, force in enumerate(forces):
            self._deploy(force, side, cautions[side], west=side == west)
        self._unit_of = {unit.fighter: unit for side in self.sides for unit in side}
        self._leader: int | None = None  # The side that had the last initiative.

    def _deploy(self, force: Sequence[SimulatedUnit], side: int, caution: float, *, west: bool) -> None:
        """Line a side up along the front of its zone, from the middle. The slowest stand in front."""
        front = min(max(self.figures["deployment-depth"], -(-len(force) // ROWS)), COLUMNS // 2) - 1
        for number, simulated in enumerate(sorted(force, key=lambda each: each.fighter_at_start.profile.run)):
            back, seat = divmod(number, ROWS)
            column = front - back if west else COLUMNS - 1 - front + back
            row = ROWS // 2 + (seat + 1) // 2 * (1 if seat % 2 else -1)
            unit = BoardUnit(simulated, side, self.sides, hex_at(column, row), caution)
            self.battlefield.put(unit, unit.place)
            self.sides[side].append(unit)

    def fight(self) -> int | None:
        """Return the side that is left alone, or that has more points by the well. None is a draw."""
        last = min(self.figures["battle-turns"], _MOST_TURNS)
        while self.turns < last and all(self.sides):
            self.turns += 1
            self._move(last - self.turns)
            self._fire()
            self._melee()
            self._end_turn()
        first, second = map(self._points_by_the_well if all(self.sides) else len, self.sides)
        return None if first == second else int(second > first)

    def _points_by_the_well(self, side: Sequence[BoardUnit]) -> float:
        board, zone = self.battlefield.board, self.battlefield.zone
        return sum(
            unit.simulated.points for unit in side if board.distance[unit.place - board.centre] <= zone
        )

    def _initiative(self) -> int:
        """Return the side with the best pilot. Ties go to the higher d6, and from then on alternate."""
        best = [max(unit.simulated.initiative for unit in side) for side in self.sides]
        if best[0] == best[1] and self._leader is not None:
            return 1 - self._leader
        while best[0] == best[1]:
            best = [(self.combat.roll(Purpose.INITIATIVE), 0) for _ in self.sides]
        return int(best[1] > best[0])

    def _move(self, turns_left: int) -> None:
        """Play the movement phase. The side with the initiative makes the enemy's fastest unit move first."""
        self._leader = leader = self._initiative()
        *slower, fastest = self.sides[1 - leader]
        for unit in order_of_moves([fastest, *slower], self.sides[leader]):
            if unit.enemies:
                unit.look_over_weapons()
                self.battlefield.move(self.combat, unit, turns_left)
                if unit.fighter.wreck_cause:
                    self._remove(unit, None, "fall")

    def _fire(self) -> None:
        """Play the fire phase: EMPs, then all declarations, interceptions, and the rolls."""
        combat, everyone = self.combat, [*self.sides[0], *self.sides[1]]
        for unit in everyone:
            unit.begin_fire_phase()
        emps = [shot for unit in everyone if unit.weapons.emps for shot in targeting.emp_shots(combat, unit)]
        for volley in volleys(emps):
            resolve_volley(combat, volley)
        shots = [shot for unit in everyone for shot in targeting.weapon_shots(combat, unit)]
        for shot in shots:
            if shot.gun.is_missile:
                targeting.defend(combat, shot, self._unit_of[shot.target])
        for volley in volleys(shots):
            if not volley.target.wreck_cause:
                self._resolve(volley)

    def _resolve(self, volley: Volley) -> None:
        firer, target, gun = self._unit_of[volley.firer], self._unit_of[volley.target], volley.guns[0]
        nearby = (*target.friends, *target.enemies) if gun.impact_rule.group else ()
        neighbours = [unit for unit in nearby if unit.hexes_to(target) == 1]
        harpoons = target.fighter.harpoons
        resolve_volley(self.combat, volley, [unit.fighter for unit in neighbours])
        if target.fighter.harpoons > harpoons:
            target.harpooned_by.append(firer)
        for unit in (target, *neighbours):
            if unit.fighter.wreck_cause:
                weapon = gun.mounted.item
                self._remove(unit, None if unit.side == firer.side else firer, weapon.key, weapon.name)

    def _melee(self) -> None:
        blows = [targeting.blow(self.combat, unit) for side in self.sides for unit in side]
        for blow in blows:
            if blow and not blow.target.wreck_cause:
                resolve_strike(self.combat, blow)
                if blow.target.is_wrecked:
                    self._remove(self._unit_of[blow.target], self._unit_of[blow.striker], "melee")

    def _end_turn(self) -> None:
        for unit in (*self.sides[0], *self.sides[1]):
            end_turn(self.combat, unit.fighter)
            if cause := unit.fighter.wreck_cause:
                self._remove(
                    unit, None, "heat" if cause in (WreckCause.HEAT, WreckCause.AMMUNITION) else "fall"
                )

    def _remove(self, wreck: BoardUnit, killer: BoardUnit | None, cause: str, name: Words = "") -> None:
        """Take a wreck off the board. `cause` is one of `_CAUSES`, or the id of a weapon with its `name`."""
        wreck.friends.remove(wreck)
        self.battlefield.remove(wreck)
        by = killer.simulated.identity if killer else None
        self.kills.append(Kill(wreck.side, wreck.simulated.identity, by, cause, name or _CAUSES[cause]))
