"""The battle as the live sheets know it: each unit's marks, and what has been done in this turn.

On the table all shots are declared before any lands, and so are all blows. Here the players enter them one
at a time, so a unit attacks as it stood before the others' attacks of that phase.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from muster.games.sandstorm.combat import allowed
from muster.games.sandstorm.combat.allowed import Blow, Position, reason
from muster.games.sandstorm.combat.attacks import DeclaredShot, can_intercept
from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.profile import Gun
from muster.games.sandstorm.combat.rulebook import Adjustment, Arc, Move, Rulebook
from muster.games.sandstorm.play.actions import AS_MARKED, MOVED, STILL, Aim, MakeMove, TurnPhase, phase_of
from muster.games.sandstorm.play.sheet import ARCS, UnitSheet
from muster.play.sheets import Action, Marks
from muster.text.findings import refusal
from muster.text.language import Message

ELSEWHERE = 1  # In a gun's `aimed` box, for a target that has no sheet here. The other side's units follow.


def paces(rules: Rulebook) -> dict[str, int]:
    """Return the speeds that a player may give for a target, slowest first, each as hexes moved."""
    leeway, modifiers = rules.figures["still-within"], rules.catalog.modifiers
    fast = {key: modifier.moved for key, modifier in modifiers.items() if modifier.moved}
    return {STILL: leeway, MOVED: leeway + 1, **dict(sorted(fast.items(), key=lambda pair: pair[1]))}


class Bearings(NamedTuple):
    """What the turn's earlier attacks between two units leave open. Nobody has moved since."""

    hexes: int | None
    behind: Sequence[bool]  # Whether the target may be in the attacker's rear arc.
    arcs: Sequence[Arc]  # The target's arcs in which the attacker may be.


class Situation:
    """Tells what each unit may still do in this turn, from the marks and the turn's actions."""

    def __init__(self, sheets: Mapping[str, UnitSheet], marks: Marks) -> None:
        self.sheets, self.marks = sheets, marks
        self.fighters: dict[UnitSheet, Fighter] = {}  # Those read so far, which an action then changes.
        self._aims = [action for action, _ in marks.this_turn if isinstance(action, Aim)]
        self._placeholder: Fighter | None = None

    # The units.

    def sheet(self, key: str) -> UnitSheet:
        if key not in self.sheets:
            raise refusal("workspace.bad-edit")
        return self.sheets[key]

    def fighter(self, sheet: UnitSheet) -> Fighter:
        if sheet not in self.fighters:
            self.fighters[sheet] = sheet.fighter(self.marks)
        return self.fighters[sheet]

    def before(self, phase: TurnPhase, sheet: UnitSheet) -> Fighter:
        """Return a copy of a unit without the damage of this phase of the turn, nor of any later one."""
        marks = self.marks.copy()
        marks.take_back(lambda action: phase_of(action) >= phase, sheet.damage)
        return sheet.fighter(marks)

    def foes(self, sheet: UnitSheet) -> list[UnitSheet]:
        return [each for each in self.sheets.values() if each.side != sheet.side]

    def targets(self, sheet: UnitSheet) -> list[UnitSheet]:
        """Return the enemies that are still on the map."""
        foes = self.foes(sheet)
        return [each for each in foes if not (self.fighter(each).is_wrecked or self.marks[each.has_left])]

    def target_of(self, aim: Aim) -> Fighter:
        return self.fighter(self.sheet(aim.target)) if aim.target else self._target_elsewhere(aim.unit)

    def _target_elsewhere(self, attacker: str) -> Fighter:
        """Return a stand-in for a target that has no sheet here. It is never marked."""
        if self._placeholder is None:
            self._placeholder = Fighter(self.sheet(attacker).fighter_at_start.profile)
            self._placeholder.name = Message("sandstorm-play.the-target")
        return self._placeholder

    # Moves.

    def has_moved(self, sheet: UnitSheet) -> bool:
        """Whether its move is marked. It may have been to stand still."""
        unit, is_its_move = self.fighter(sheet), is_move_of(sheet)
        is_entered = any(is_its_move(action) for action, _ in self.marks.this_turn)
        return is_entered or unit.move is not Move.STILL or unit.hexes > 0

    def unmoved(self, sheet: UnitSheet) -> "Situation":
        """Return the battle without a unit's move of this turn, and so without any fall that it caused."""
        marks = self.marks.copy()
        marks.take_back(is_move_of(sheet), sheet.boxes())
        return Situation(self.sheets, marks)

    def moves(self, sheet: UnitSheet) -> dict[tuple[Move, int], Message | None]:
        """Return each move that a unit's MP allow, with why it is closed, if it is."""
        unmoved = self.unmoved(sheet)
        unit = unmoved.before(TurnPhase.FIRE, sheet)
        shot_at_as = self.evading(sheet) if self.aims_at(sheet) else None

        def why_not(move: Move, hexes: int) -> Message | None:
            if closed := self._why_absent(sheet) or allowed.why_no_move(unit, move, hexes):
                return closed
            if unmoved.fighter(sheet).is_wrecked:
                return reason("wrecked")
            return None if shot_at_as in (None, unit.rules.for_target(move, hexes)) else reason("shot-at")

        return {
            (move, hexes): why_not(move, hexes) for move in Move for hexes in allowed.reach_of(unit, move)
        }

    def is_pace_known(self, sheet: UnitSheet) -> bool:
        return self.has_moved(sheet) or bool(self.aims_at(sheet))

    def evading(self, sheet: UnitSheet) -> Adjustment:
        """Return what a unit's move does to fire at it: as it is marked, or else as an attacker gave it."""
        given = [aim for aim in self.aims_at(sheet) if aim.pace != AS_MARKED]
        if given and not self.has_moved(sheet):
            return self.evading_in(given[0])
        return self.fighter(sheet).evading

    def evading_in(self, aim: Aim) -> Adjustment:
        if aim.target and aim.pace == AS_MARKED:
            return self.evading(self.sheet(aim.target))
        rules = self.sheet(aim.unit).fighter_at_start.rules
        hexes = paces(rules).get(aim.pace, paces(rules)[MOVED])
        return rules.for_target(Move.JUMP if aim.jumped else Move.WALK, hexes)

    # Attacks.

    def aims_at(self, target: UnitSheet, attacker: UnitSheet | None = None) -> list[Aim]:
        """Return this turn's attacks at a unit, the latest first."""
        aims = (aim for aim in self._aims if aim.target == target.key)
        return [aim for aim in aims if attacker is None or aim.unit == attacker.key]

    def bearings(self, sheet: UnitSheet, foe: UnitSheet | None) -> Bearings:
        behind = [False, True] if sheet.fighter_at_start.profile.is_mech else [False]
        arcs = ARCS if foe is None or foe.fighter_at_start.profile.is_mech else [Arc.FRONT]
        hexes = None
        for aim in self.aims_at(sheet, foe)[:1] if foe else ():
            hexes, behind = aim.hexes, [aim.arc == Arc.REAR]
            arcs = [arc for arc in arcs if (arc is Arc.REAR) == aim.behind]
        for aim in self.aims_at(foe, sheet)[:1] if foe else ():
            hexes, behind, arcs = aim.hexes, [aim.behind], [Arc(aim.arc)]
        return Bearings(hexes, behind, arcs)

    def why_no_aim(self, aim: Aim) -> Message | None:
        """Judge an attack's target, and where it is said to stand."""
        sheet, foe = self.sheet(aim.unit), self.sheet(aim.target) if aim.target else None
        if foe and foe not in self.targets(sheet):
            return reason("no-target")
        known = self.bearings(sheet, foe)
        agrees = known.hexes in (None, aim.hexes) and aim.behind in known.behind and aim.arc in known.arcs
        return self._why_absent(sheet) or (None if agrees else reason("stands-otherwise"))

    def has_melee_begun(self) -> bool:
        """Whether any unit has struck a blow in this turn, after which none may fire."""
        return any(self.fighter(each).has_struck for each in self.sheets.values())

    def firer(self, sheet: UnitSheet) -> Fighter:
        return self.before(TurnPhase.FIRE, sheet)

    def why_no_shot(self, firer: Fighter, gun: Gun, aim: Aim) -> Message | None:
        """Judge one weapon of a unit as `firer` gives it."""
        if closed := allowed.why_no_shot(firer, gun, Position(aim.hexes, aim.behind)):
            return closed
        if self.has_melee_begun():
            return reason("melee-begun")
        sheet = self.sheet(aim.unit)
        waiting = sheet.declared(self.marks)
        if not aim.target:  # Two targets on other sheets could not be told apart.
            waits_elsewhere = any(not self.aimed_at(sheet, each) for each in waiting)
            return reason("shots-waiting") if waits_elsewhere else None
        foe = self.sheet(aim.target)
        if gun.is_emp and any(each.attacks and not each.is_emp for each in self.fighter(foe).fired):
            return reason("emp-first")
        thrown = sum(
            each.volley_key == gun.volley_key and each not in waiting
            for each in self._guns_fired_at(foe, sheet)
        )
        could_have_joined = gun.attacks and thrown % firer.rules.figures["volley-size"]
        return reason("one-volley") if could_have_joined else None

    def why_no_blow(self, blow: Blow, aim: Aim) -> Message | None:
        sheet = self.sheet(aim.unit)
        striker = self.before(TurnPhase.MELEE, sheet)
        if closed := allowed.why_no_blow(striker, blow, self.target_of(aim), self.position(aim)):
            return closed
        shots_wait = any(each.declared(self.marks) for each in self.sheets.values())
        return reason("shots-waiting") if shots_wait else None

    def position(self, aim: Aim) -> Position:
        sheet = self.sheet(aim.unit)
        if aim.target:
            foe = self.sheet(aim.target)
            harpooned = self._has_harpooned(sheet, foe) or self._has_harpooned(foe, sheet)
        else:  # Only the players know whether the line runs to that unit.
            unit = self.fighter(sheet)
            harpoons = (each for each in unit.rules.catalog.weapons.values() if each.type == "harpoon")
            is_near = any(aim.hexes <= each.ranges[-1] for each in harpoons)
            harpooned = is_near and (unit.harpoons > 0 or any(gun.is_harpoon for gun in unit.fired))
        return Position(aim.hexes, aim.behind, harpooned)

    def _has_harpooned(self, sheet: UnitSheet, foe: UnitSheet) -> bool:
        fired = self._guns_fired_at(foe, sheet)
        return self.fighter(foe).harpoons > 0 and any(gun.is_harpoon for gun in fired)

    def _guns_fired_at(self, foe: UnitSheet, sheet: UnitSheet) -> Iterable[Gun]:
        ids = {key for aim in self.aims_at(foe, sheet) for key in aim.guns}
        return (gun for gun in self.fighter(sheet).fired if gun.id in ids)

    def _why_absent(self, sheet: UnitSheet) -> Message | None:
        return reason("has-left") if self.marks[sheet.has_left] else None

    # Shots that wait to be resolved.

    def aimed_at(self, sheet: UnitSheet, gun: Gun) -> UnitSheet | None:
        """Return the sheet of a declared shot's target, or None if it has none here."""
        foes, number = self.foes(sheet), self.marks[sheet.shots[gun].aimed] - ELSEWHERE - 1
        return foes[number] if 0 <= number < len(foes) else None

    def shot(self, sheet: UnitSheet, gun: Gun) -> DeclaredShot:
        """Return a shot that was declared, as its boxes keep it."""
        foe, boxes = self.aimed_at(sheet, gun), sheet.shots[gun]
        target = self.fighter(foe) if foe else self._target_elsewhere(sheet.key)
        dice, arc = self.marks[boxes.dice], ARCS[self.marks[boxes.arc]]
        return DeclaredShot(self.fighter(sheet), gun, target, dice, arc)

    def answers_to(self, sheet: UnitSheet, gun: Gun) -> list[Gun]:
        """Return the weapons with which its target may intercept a declared shot."""
        shot, foe = self.shot(sheet, gun), self.aimed_at(sheet, gun)
        if not (foe and shot.dice) or shot.target.is_wrecked:
            return []
        defender = self.firer(foe)  # Answers are made before any damage of the phase.
        return [each for each in defender.profile.guns if can_intercept(shot, defender, each)]


def is_move_of(sheet: UnitSheet) -> Callable[[Action], bool]:
    return lambda action: isinstance(action, MakeMove) and action.unit == sheet.key
