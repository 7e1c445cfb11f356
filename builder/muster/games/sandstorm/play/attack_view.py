"""What the template is given to draw a unit's fire and melee: what it may do, and why the rest is closed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from muster.games.sandstorm.combat.allowed import Blow
from muster.games.sandstorm.combat.attacks import DeclaredShot, adjustment_for, blow_impacts, volleys
from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.profile import Gun, impact_rule
from muster.games.sandstorm.combat.rulebook import NO_ADJUSTMENT, Adjustment, Arc, Move, Rulebook
from muster.games.sandstorm.combat.state import MOST_HEXES
from muster.games.sandstorm.play.action_runner import COVERS, WEATHERS
from muster.games.sandstorm.play.actions import AS_MARKED, MOVED, STILL, Aim, TurnPhase
from muster.games.sandstorm.play.sheet import UnitSheet
from muster.games.sandstorm.play.situation import Situation, paces
from muster.play.sheets import picked_value
from muster.text.language import Message, Words

Choices = Mapping[str, Words]
_JUMPED = "-jumped"  # Follows a pace in its menu.


class Menu(NamedTuple):
    choices: Choices
    picked: str


class GunView(NamedTuple):
    gun: Gun
    picked: bool
    dice: int | None  # None if it cannot be fired.
    remark: Words


class BlowView(NamedTuple):
    blow: Blow
    label: Words
    closed: Words | None


class AttackView:
    """A unit's attack as the query picks it: its target, each weapon's dice, and the blows within reach."""

    def __init__(self, now: Situation, sheet: UnitSheet, query: Mapping[str, str]) -> None:
        self.menus = _menus(now, sheet, query)  # By their name in the query.
        picked = {name: menu.picked for name, menu in self.menus.items()}
        aim = Aim(
            unit=sheet.key,
            target=picked["target"] if picked["target"] in now.sheets else "",
            hexes=int(picked["hexes"]),
            arc=picked["arc"],
            behind=picked["behind"] == "1",
            pace=picked["pace"].removesuffix(_JUMPED),
            jumped=picked["pace"].endswith(_JUMPED),
            ground=tuple(key for key in (picked["cover"], picked["weather"]) if key != "none"),
        )
        self.is_in_action = not now.firer(sheet).is_wrecked  # As the turn's attacks began.
        self.guns, self.blows = _guns(now, sheet, aim, query), list(_blows(now, sheet, aim))
        self.open_guns = [each.gun for each in self.guns if each.dice is not None and each.gun.attacks]
        self.open_blows = [each for each in self.blows if not each.closed]
        self.blow_ends_fire = bool(self.open_blows) and not now.has_melee_begun()
        self.all_guns = {f"gun-{gun.id}": 1 for gun in self.open_guns}  # The query that picks them all.
        # The shots that wait, each with the target's weapons that may intercept it.
        self.declared = [
            (now.shot(sheet, gun), now.answers_to(sheet, gun)) for gun in sheet.declared(now.marks)
        ]
        self.declared.sort(key=lambda each: not each[1])  # Those that wait for the target's player lead.
        fired, after = [each.gun for each in self.guns if each.picked], now.fighter(sheet).copy()
        for gun in fired:
            after.spend(gun)
        self.aim = aim.changed(guns=tuple(gun.id for gun in fired))
        self.target_facts = list(_target_facts(now, aim, fired))
        self.heat = max(0, after.heat_after_sinks) if after.profile.is_mech else after.turn_heat


def _menus(now: Situation, sheet: UnitSheet, query: Mapping[str, str]) -> dict[str, Menu]:
    """Return the menus. Each holds what the query picks, or else what the turn's last attack said."""

    def menu(name: str, choices: Choices, usual: Sequence[str] = ()) -> Menu:
        return Menu(choices, picked_value(query, name, choices, usual))

    rules, foes = sheet.fighter_at_start.rules, {each.key: each.name for each in now.targets(sheet)}
    attackers = [aim.unit for aim in now.aims_at(sheet)]
    target = menu("target", foes | {"elsewhere": Message("sandstorm-play.target-elsewhere")}, attackers)
    foe = now.sheets.get(target.picked)
    known, ground = now.bearings(sheet, foe), now.aims_at(foe)[0].ground if foe and now.aims_at(foe) else ()
    farthest = min(MOST_HEXES, max((gun.reach for gun in sheet.shots), default=0) + 1)
    distances = [known.hexes] if known.hexes else range(1, farthest + 1)
    behind = {str(int(each)): Message(f"sandstorm-play.behind-{int(each)}") for each in known.behind}
    speeds: dict[str, Words] = {AS_MARKED: Message("sandstorm-play.pace-marked")} if foe else {}
    if not (foe and now.is_pace_known(foe)):
        speeds.update(_pace_choices(rules))
    covers = () if foe and foe.fighter_at_start.profile.flies else COVERS
    return {
        "target": target,
        "hexes": menu("hexes", {str(n): Message("sandstorm-play.hexes", n=n) for n in distances}),
        "arc": menu("arc", arc_choices(known.arcs)),
        "behind": menu("behind", behind),
        "pace": menu("pace", speeds, [AS_MARKED, MOVED]),
        "cover": menu("cover", _modifier_choices(rules, "sandstorm-play.no-cover", covers), ground),
        "weather": menu(
            "weather", _modifier_choices(rules, "sandstorm-play.clear-weather", WEATHERS), ground
        ),
    }


def arc_choices(arcs: Sequence[Arc]) -> Choices:
    return {str(arc): Message(f"sandstorm-play.arc-{arc}") for arc in arcs}


def _pace_choices(rules: Rulebook) -> Iterator[tuple[str, Words]]:
    for move, suffix in ((Move.WALK, ""), (Move.JUMP, _JUMPED)):
        for key, hexes in paces(rules).items():
            words = Message(f"sandstorm-play.pace-{'still' if key == STILL else 'fast'}{suffix}", n=hexes)
            yield key + suffix, _with_effect(words, rules.for_target(move, hexes))


def _modifier_choices(rules: Rulebook, none: str, keys: Sequence[str]) -> Choices:
    named = {key: _with_effect(rules.catalog.modifiers[key].name, rules.modifiers[key]) for key in keys}
    return {"none": Message(none), **named}


def _with_effect(words: Words, adjustment: Adjustment) -> Words:
    if adjustment == NO_ADJUSTMENT:
        return words
    return Message("common.bracketed", main=words, aside=steps_words(adjustment))


def steps_words(adjustment: Adjustment) -> Words:
    steps = Message("sandstorm-play.steps", n=adjustment.steps, size=abs(adjustment.steps))
    dice = Message("sandstorm-sheet.plain-dice", n=adjustment.dice)
    return Message("common.words", words=[steps, dice]) if adjustment.dice else steps


def _target_facts(now: Situation, aim: Aim, fired: Sequence[Gun]) -> Iterator[Words]:
    """Yield what a firer needs to know of a target that has a sheet here."""
    if aim.target:
        target = now.target_of(aim)
        defence, firer = target.profile.defence, now.fighter(now.sheet(aim.unit))
        yield Message("sandstorm-play.target-threshold", n=defence.threshold)
        for volley in volleys(DeclaredShot(firer, gun, target, 0) for gun in fired if gun.attacks):
            rule = impact_rule(volley.guns[0].mounted.weapon.type, target.rules, len(volley.guns))
            if (needed := rule.threshold(defence)) != defence.threshold:
                yield Message("sandstorm-play.volley-threshold", n=needed, volley=volley.label)
        yield Message("sandstorm-play.target-move", change=steps_words(now.evading_in(aim)))
        if any(gun.is_emp and target.can_fire(gun) for gun in target.profile.guns):
            yield Message("sandstorm-play.target-emp")


def _guns(now: Situation, sheet: UnitSheet, aim: Aim, query: Mapping[str, str]) -> list[GunView]:
    """Return a row for each weapon. Those that are picked are judged first, since they use up heat."""
    firer, rows = now.firer(sheet), {}
    protection = now.evading_in(aim).plus(firer.rules.total(aim.ground))
    for gun in sorted(sheet.shots, key=lambda gun: not query.get(f"gun-{gun.id}")):
        if closed := now.why_no_aim(aim) or now.why_no_shot(firer, gun, aim):
            rows[gun] = GunView(gun, False, None, closed)
            continue
        rows[gun] = _open_gun(firer, gun, aim.hexes, protection, picked=bool(query.get(f"gun-{gun.id}")))
        if rows[gun].picked:
            firer.spend(gun)
    return [rows[gun] for gun in sheet.shots]


def _open_gun(firer: Fighter, gun: Gun, hexes: int, protection: Adjustment, *, picked: bool) -> GunView:
    if not gun.attacks:
        return GunView(gun, picked, 0, Message("sandstorm-sheet.removes", n=gun.intercepts))
    adjustment = adjustment_for(firer, gun, hexes, protection)
    remarks = [] if adjustment == NO_ADJUSTMENT else [steps_words(adjustment)]
    if gun.heat:
        remarks.append(Message("sandstorm-sheet.move-heat", n=gun.heat))
    if gun.needs_rounds:
        remarks.append(Message("sandstorm-play.rounds", n=sum(map(firer.rounds_in, gun.supplies))))
    dice = firer.rules.scaled(gun.dice, adjustment)
    return GunView(gun, picked, dice, Message("common.words", words=remarks))


def _blows(now: Situation, sheet: UnitSheet, aim: Aim) -> Iterator[BlowView]:
    striker = now.before(TurnPhase.MELEE, sheet)
    for blow, force in ((Blow.PUNCH, striker.profile.punch), (Blow.KICK, striker.profile.kick)):
        if force:
            impacts, times = blow_impacts(striker, blow, now.evading_in(aim)), striker.condition.punches
            label = Message(f"sandstorm-play.blow-{blow}", n=impacts, times=times)
            if aim.hexes > 1 and not aim.target and now.position(aim).harpooned:
                label = Message("sandstorm-play.if-harpooned", blow=label)
            yield BlowView(blow, label, now.why_no_aim(aim) or now.why_no_blow(blow, aim))
