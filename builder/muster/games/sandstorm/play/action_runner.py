"""Carries out a live sheet's actions with the combat engine."""

from collections.abc import Mapping, Sequence

from muster.games.sandstorm.combat import attacks, hits, turn
from muster.games.sandstorm.combat.allowed import Blow, reason
from muster.games.sandstorm.combat.dice import CombatContext
from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.profile import Gun
from muster.games.sandstorm.combat.rulebook import Arc, Move
from muster.games.sandstorm.play import actions
from muster.games.sandstorm.play.actions import AS_MARKED, Aim, TurnPhase
from muster.games.sandstorm.play.hit_view import OWN_RULES, hit_names, hit_sizes
from muster.games.sandstorm.play.sheet import ARCS, UnitSheet, state_label
from muster.games.sandstorm.play.situation import ELSEWHERE, Situation, is_move_of, paces
from muster.play.sheets import TURN, Action, Marks
from muster.text.findings import refusal
from muster.text.language import Message, Words

COVERS = ("light-cover", "heavy-cover")
WEATHERS = ("blowing-sand", "no-sensors")


class ActionRunner:
    """Runs one action: reads fighters from the marks, applies the engine, and writes the marks back."""

    def __init__(self, sheets: Mapping[str, UnitSheet], marks: Marks, combat: CombatContext) -> None:
        self.now, self.marks, self.combat = Situation(sheets, marks), marks, combat

    def carry_out(self, action: Action) -> Words:
        """Carry out the action and update the marks. Return a title for what the log tells."""
        if isinstance(action, actions.UnitAction):
            sheet = self.now.sheet(action.unit)
            title = Message(f"sandstorm-play.did-{self._unit_action(action, sheet)}", name=sheet.name)
        else:
            title = self._end_turn()
        for each, fighter in self.now.fighters.items():
            each.mark(fighter, self.marks)
        return title

    def _unit_action(self, action: actions.UnitAction, sheet: UnitSheet) -> str:
        """Carry out one unit's action, and return the word for what it did."""
        match action:
            case actions.MakeMove():
                self._move(sheet, Move(action.move), action.hexes)
                is_mech = sheet.fighter_at_start.profile.is_mech
                return action.move if is_mech or action.move == Move.STILL else "move"
            case actions.Declare() | actions.Fire():
                self._declare(action, sheet)
                if isinstance(action, actions.Declare):
                    return "declare"
                # Each volley gives its dice, and a phone has room for few lines.
                self._leave_untold("declares")
                may_be_answered = any(self.now.answers_to(sheet, gun) for gun in sheet.declared(self.marks))
                return "declare" if may_be_answered else self._resolve(sheet)
            case actions.Resolve():
                return self._resolve(sheet)
            case actions.Strike():
                self._strike(action, sheet)
                return "strike"
            case actions.Intercept():
                self._intercept(action, sheet)
                return "intercept"
        self._suffer(action, self.now.fighter(sheet))
        return "suffer"

    def _leave_untold(self, what: str, start: int = 0) -> None:
        log = self.combat.log
        log[start:] = [line for line in log[start:] if line.key != f"sandstorm-combat.{what}"]

    def _move(self, sheet: UnitSheet, move: Move, hexes: int) -> None:
        """Mark a move, in place of any earlier one of this turn and of all that came of it."""
        _require(sheet.name, self.now.moves(sheet).get((move, hexes), reason("too-far")))
        self.marks.take_back(is_move_of(sheet), sheet.boxes())
        self.now.fighters.clear()
        turn.make_move(self.combat, self.now.fighter(sheet), move, hexes)

    def _suffer(self, action: actions.UnitAction, unit: Fighter) -> None:
        _require(unit.name, reason("wrecked") if unit.is_wrecked else None)
        match action:
            case actions.TakeHit():
                self._take_hit(unit, action)
            case actions.TakeCritical():
                hits.roll_critical(self.combat, unit, Arc(action.arc))
            case actions.Fall() if unit.profile.is_mech:
                hits.fall(self.combat, unit)
            case _:
                raise refusal("workspace.bad-edit")

    def _take_hit(self, unit: Fighter, hit: actions.TakeHit) -> None:
        catalog, arc = unit.rules.catalog, Arc(hit.arc)
        if hit.colour not in hit_names(catalog) or hit.weapons not in hit_sizes(hit.colour, unit.rules):
            raise refusal("workspace.bad-edit")
        if hit.colour in list(Blow):
            blow = attacks.DeclaredBlow(unit, Blow(hit.colour), unit, hit.impacts, hit.weapons, arc)
            attacks.resolve_strike(self.combat, blow, hit.at)
            return
        family = next((w.family for w in catalog.weapons.values() if w.type == hit.colour), hit.colour)
        attacks.land_impacts(
            self.combat,
            unit,
            hit.impacts,
            hit.colour,
            catalog.dice[family],
            arc,
            at=hit.at,
            weapons=hit.weapons,
        )

    def _require_aim(self, aim: Aim, sheet: UnitSheet) -> None:
        """Refuse values that no form offers, and a target that cannot be where it is said to be."""
        is_pace = aim.pace in (AS_MARKED, *paces(sheet.fighter_at_start.rules))
        if not (is_pace and {*COVERS, *WEATHERS}.issuperset(aim.ground)):
            raise refusal("workspace.bad-edit")
        _require(sheet.name, self.now.why_no_aim(aim))

    def _declare(self, aim: Aim, sheet: UnitSheet) -> None:
        self._require_aim(aim, sheet)
        if not aim.guns:
            raise refusal("sandstorm-play.pick-weapons")
        firer, target, shots = self.now.firer(sheet), self.now.target_of(aim), []
        bearing = aim.hexes, Arc(aim.arc), firer.rules.total(aim.ground), self.now.evading_in(aim)
        for gun in _guns(firer, aim.guns):
            _require(sheet.name if firer.is_wrecked else gun.label, self.now.why_no_shot(firer, gun, aim))
            if gun.attacks:
                shots.append(
                    attacks.declare_shot(self.combat, firer, gun, target, *bearing, behind=aim.behind)
                )
            else:
                firer.spend(gun)
                self.combat.report("sandstorm-play.answers", weapon=gun.label, n=gun.intercepts)
            self.now.fighter(sheet).spend(gun)  # `firer` is only a copy.
        aimed = ELSEWHERE + (self.now.foes(sheet).index(self.now.sheet(aim.target)) + 1 if aim.target else 0)
        for shot in filter(None, shots):
            boxes = sheet.shots[shot.gun]
            self.marks[boxes.aimed], self.marks[boxes.dice] = aimed, shot.dice
            self.marks[boxes.arc] = ARCS.index(shot.arc)

    def _intercept(self, action: actions.Intercept, sheet: UnitSheet) -> None:
        (gun,) = _guns(self.now.fighter(sheet), [action.gun])
        answer = next((each for each in self.now.answers_to(sheet, gun) if each.id == action.answer), None)
        if answer is None:
            raise refusal("offer.not-offered")
        shot, foe = self.now.shot(sheet, gun), self.now.aimed_at(sheet, gun)
        assert foe, "only a target that has a sheet here has answers"
        attacks.intercept(self.combat, shot, self.now.firer(foe), answer)
        shot.target.spend(answer)  # The `firer` is only a copy.
        self.marks[sheet.shots[gun].dice] = shot.dice

    def _resolve(self, sheet: UnitSheet) -> str:
        for volley in attacks.volleys(self.now.shot(sheet, gun) for gun in sheet.declared(self.marks)):
            stood, weapon = not volley.target.is_wrecked, volley.guns[0].mounted.weapon
            self.combat.report("sandstorm-play.shot", weapon=volley.label, target=volley.target.name)
            if self.now.aimed_at(sheet, volley.guns[0]):
                attacks.resolve_volley(self.combat, volley)
                self.marks[sheet.kills] += stood and volley.target.is_wrecked
            else:
                hit = weapon.type if weapon.type in OWN_RULES else weapon.family
                kind = hit_names(sheet.machine.catalog)[hit]
                impacts = attacks.roll_impacts(self.combat, volley)
                size = Message("sandstorm-play.volley-weapons", n=len(volley.guns))
                self.combat.report("sandstorm-play.impacts-to-mark", n=impacts, colour=kind, weapons=size)
            for boxes in (sheet.shots[gun] for gun in volley.guns):
                self.marks[boxes.aimed] = self.marks[boxes.dice] = self.marks[boxes.arc] = 0
        return "fire"

    def _strike(self, aim: actions.Strike, sheet: UnitSheet) -> None:
        self._require_aim(aim, sheet)
        _require(sheet.name, self.now.why_no_blow(aim.blow, aim))
        striker, target = self.now.before(TurnPhase.MELEE, sheet), self.now.target_of(aim)
        evading, position = self.now.evading_in(aim), self.now.position(aim)
        strike = attacks.declare_strike(
            self.combat, striker, aim.blow, target, Arc(aim.arc), evading, position
        )
        self.now.fighter(sheet).has_struck = True
        if strike and aim.target:
            attacks.resolve_strike(self.combat, strike)
            self.marks[sheet.kills] += target.is_wrecked

    def _end_turn(self) -> Message:
        sheets = self.now.sheets.values()
        if waiting := [sheet.name for sheet in sheets if sheet.declared(self.marks)]:
            raise refusal("sandstorm-play.shots-waiting", names=waiting)
        for sheet in sheets:
            unit = self.now.fighter(sheet)
            if unit.is_wrecked or self.marks[sheet.has_left]:
                unit.clear_turn()
                continue
            if unit.shaken and unit.profile.is_mech:  # So that the players know whose die is asked for.
                self.combat.report("common.pair", label=unit.name, value=state_label("shaken"))
            was_cool, told = not unit.heat, len(self.combat.log)
            turn.end_turn(self.combat, unit)
            if was_cool and not unit.heat:  # Such lines would bury the tests and the heat that matter.
                self._leave_untold("heat", told)
        self.marks[TURN] += 1
        return Message("play.turn-n", n=self.marks[TURN])


def _require(subject: Words, why_not: Message | None) -> None:
    if why_not:
        raise refusal("sandstorm-play.not-allowed", subject=subject, why=why_not)


def _guns(unit: Fighter, ids: Sequence[str]) -> list[Gun]:
    guns = [gun for gun in unit.profile.guns if gun.id in ids]
    if len(guns) != len(set(ids)):
        raise refusal("workspace.bad-edit")
    return guns
