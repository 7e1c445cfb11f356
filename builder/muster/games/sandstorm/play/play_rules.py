"""Sandstorm's rules for a game on screen: its actions, alerts, losses, points and panes."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from muster.campaign.battles.losses import Loss
from muster.files.validation import dotted, validate
from muster.games.sandstorm.campaign.losses import StoredDamage
from muster.games.sandstorm.combat.dice import CombatContext, RollNeeded, SeededDice, TypedDice
from muster.games.sandstorm.play import actions
from muster.games.sandstorm.play.action_runner import ActionRunner
from muster.games.sandstorm.play.attack_view import AttackView
from muster.games.sandstorm.play.sheet import UnitSheet
from muster.games.sandstorm.play.situation import Situation
from muster.games.sandstorm.play.views import UnitView, initiative
from muster.games.sandstorm.rules.design import Damage
from muster.games.sandstorm.rules.force import Force, distinct_names
from muster.lists.document import AnyDocument
from muster.play.sheets import SIDES, TURN, Action, Alert, Box, Marks, PlayRules, Rolls, RollWanted, Tally
from muster.resources import Table
from muster.text.language import Message, Name, Words, speaking

OWN_DICE = Box("own-dice", Message("sandstorm-play.own-dice"))


class SandstormPlayRules(PlayRules):
    actions = {
        **PlayRules.actions,
        "move": actions.MakeMove,
        "hit": actions.TakeHit,
        "critical": actions.TakeCritical,
        "fall": actions.Fall,
        "declare": actions.Declare,
        "fire": actions.Fire,
        "resolve": actions.Resolve,
        "intercept": actions.Intercept,
        "punch": actions.Punch,
        "kick": actions.Kick,
    }

    def __init__(self, armies: Sequence[AnyDocument]) -> None:
        forces = list(zip((army.assess() for army in armies), SIDES, strict=False))
        self._sheets: dict[str, UnitSheet] = {}
        for force, side in forces:
            taken = {str(sheet.name) for sheet in self._sheets.values()}
            self._sheets |= {sheet.key: sheet for sheet in _sheets_of(force, side, taken)}
        units = {f"{side}/{unit.id}": unit.name for force, side in forces for unit in force.units}
        self.left_out = [name for key, name in units.items() if key not in self._sheets]
        self.last_turn = forces[0][0].catalog.whole_figure("battle-turns")
        boxes = (box for sheet in self._sheets.values() for box in sheet.boxes())
        self.boxes = {box.key: box for box in (TURN, OWN_DICE, *boxes)}

    @classmethod
    def stored_career(cls, career: object) -> Table:
        assert isinstance(career, Damage)
        return StoredDamage.of(career).stored()

    @classmethod
    def read_career(cls, table: Table) -> Damage:
        return validate(StoredDamage, table, dotted).damage()

    def act(self, marks: Marks, action: Action, rolls: Rolls) -> list[Words]:
        on_screen = rolls.rest_on_screen or not marks[OWN_DICE]
        combat = CombatContext(TypedDice(rolls.entered, SeededDice(rolls.seed) if on_screen else None))
        try:
            title = ActionRunner(self._sheets, marks, combat).carry_out(action)
        except RollNeeded as needed:
            question = Message(f"sandstorm-play.roll-{needed.purpose}", n=needed.count, faces=needed.faces)
            names = [self._sheets[action.unit].name] if isinstance(action, actions.UnitAction) else []
            raise RollWanted(question, needed.totals, [*names, *combat.log]) from None
        return [title, *combat.log]

    def alerts(self, marks: Marks) -> list[Alert]:
        now = Situation(self._sheets, marks)
        return [alert for sheet in self._sheets.values() for alert in _alerts_of(now, sheet)]

    def _side(self, side: int) -> list[UnitSheet]:
        return [sheet for sheet in self._sheets.values() if sheet.side == SIDES[side]]

    def status_words(self, marks: Marks, side: int) -> Words:
        sheets = self._side(side)
        return Message("sandstorm-play.standing", n=len(_standing(sheets, marks)), units=len(sheets))

    def losses(self, marks: Marks, side: int) -> list[tuple[Words, Loss]]:
        return [loss for sheet in self._side(side) for loss in sheet.losses(marks)]

    def is_wiped_out(self, marks: Marks, side: int) -> bool:
        return bool(self._side(side)) and not _standing(self._side(side), marks)

    def tally(self, marks: Marks, side: int, counts: str) -> Tally | None:
        own, foes = self._side(side), self._side(1 - side)
        match counts:
            case "unit-prices" if own:
                able = _standing(own, marks)
                return Tally(
                    _price(each for each in able if marks[each.scores]), [each.scores for each in able]
                )
            case "units-through" if own:
                able = _standing(_on_the_ground(own), marks)
                return Tally(_price_through(own, marks), [each.has_left for each in able])
            case "units-stopped" if foes:
                return Tally(_price(_on_the_ground(foes)) - _price_through(foes, marks))
        return None

    def is_settled(self, marks: Marks, side: int, counts: str) -> bool:
        """Whether half the attacker's price is through, or can no longer be."""
        own, foes = _on_the_ground(self._side(side)), _on_the_ground(self._side(1 - side))
        if counts == "units-through":
            return 0 < _price(own) <= 2 * _price_through(own, marks)
        return counts == "units-stopped" and 2 * _price(_standing(foes, marks)) < _price(foes)

    def closing_boxes(self, side: int) -> Sequence[Box]:
        return [sheet.kills for sheet in self._side(side) if not sheet.fighter_at_start.is_wrecked]

    def view(self, marks: Marks, pane: str, side: int, query: Mapping[str, str], units: str) -> object:
        now = Situation(self._sheets, marks)
        if pane == "turn":
            return initiative(now)
        return UnitView(now, self._side(side), query) if self._side(side) else None


def _sheets_of(force: Force, side: str, taken: Collection[str]) -> Iterator[UnitSheet]:
    """Yield a force's sheets. A unit whose name is `taken` by the other side is told apart."""
    with speaking("en"):  # The sheets outlive a change of language, and the log is kept in both.
        english = distinct_names(force.machines)
    with speaking("fr"):
        french = distinct_names(force.machines)
    for machine in force.machines:
        name, price = Name(english[machine.id], french[machine.id]), force.priced(machine).total
        yield UnitSheet(machine, force.damage(machine), name, side, price, is_twin=str(name) in taken)


def _standing(sheets: Iterable[UnitSheet], marks: Marks) -> list[UnitSheet]:
    return [each for each in sheets if not each.fighter(marks).is_wrecked]


def _on_the_ground(sheets: Iterable[UnitSheet]) -> list[UnitSheet]:
    return [
        each
        for each in sheets
        if not (each.fighter_at_start.profile.flies or each.fighter_at_start.is_wrecked)
    ]


def _price_through(sheets: Iterable[UnitSheet], marks: Marks) -> int:
    return _price(each for each in _on_the_ground(sheets) if marks[each.has_left])


def _price(sheets: Iterable[UnitSheet]) -> int:
    return round(sum(each.price for each in sheets))


def _alerts_of(now: Situation, sheet: UnitSheet) -> Iterator[Alert]:
    unit, fire_tab = now.fighter(sheet), {"pane": sheet.side, "unit": sheet.machine.id, "tab": "fire"}

    def alert(key: str) -> Alert:
        title = Message(f"sandstorm-play.alert-{key}", name=sheet.short_name)
        said = title if sheet.side == SIDES[0] else Message("play.of-the-foe", words=title)
        return Alert(f"{sheet.key}/{key}", said)

    if unit.is_wrecked and not sheet.fighter_at_start.is_wrecked:
        logged = Message("sandstorm-combat.destroyed", name=sheet.name)
        yield replace(alert("destroyed"), is_passing=True, replaces=logged)
        if now.marks.this_turn and ((fire := AttackView(now, sheet, {})).open_guns or fire.open_blows):
            yield replace(alert("may-fire" if fire.open_guns else "may-strike"), link=fire_tab)
    if unit.shut_down and not unit.is_wrecked:
        yield alert("shut-down")
    if sheet.declared(now.marks):
        button = Message("sandstorm-play.resolve"), {"do": "resolve", "unit": sheet.key}
        yield replace(alert("declared"), action=button, link=fire_tab)
