"""What the templates are given to draw a unit's live sheet and the order of initiative."""

from collections.abc import Iterator, Mapping, Sequence

from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.rulebook import Arc, Move
from muster.games.sandstorm.combat.state import STATES
from muster.games.sandstorm.drawing import Drawing, drawing_of
from muster.games.sandstorm.play.attack_view import AttackView, arc_choices, steps_words
from muster.games.sandstorm.play.hit_view import HitView
from muster.games.sandstorm.play.sheet import UnitSheet, state_label
from muster.games.sandstorm.play.situation import Situation
from muster.games.sandstorm.rules.design import LOCATIONS, REAR, location_code, location_name
from muster.games.sandstorm.rules.force import initiative_order, pilot_words, type_words
from muster.play.sheets import picked_value
from muster.text.language import Message, Words


class LocationView:
    """The boxes of one location of a mech."""

    def __init__(self, at: str, sheet: UnitSheet, unit: Fighter) -> None:
        self.name, self.code = location_name(at), location_code(at)
        self.armour, self.structure = sheet.armour[at], sheet.structure[at]
        self.rear = sheet.armour[REAR[at]] if at in REAR else None
        self.slots = [box for (where, _), box in sheet.slots.items() if where == at]
        self.struck = sum(where == at for where, _ in unit.struck)
        self.lost = at in unit.condition.lost


class MoveView:
    """The move that a unit has marked, and those that are open to it."""

    def __init__(self, now: Situation, sheet: UnitSheet) -> None:
        moves, unit = now.moves(sheet), now.fighter(sheet)
        self.marked = (unit.move, unit.hexes) if now.has_moved(sheet) else None
        self.open: dict[Move, list[int]] = {}  # The distances at which each way of moving may end.
        for move, hexes in (key for key, closed in moves.items() if not closed):
            self.open.setdefault(move, []).append(hexes)
        self.closed = next(filter(None, moves.values()), None)  # Why some that its MP allow are not offered.


class UnitView:
    """The sheet of the unit that the query picks among those of one side, open at one of its tabs."""

    tabs = ("damage", "move", "fire", "marks")

    def __init__(self, now: Situation, sheets: Sequence[UnitSheet], query: Mapping[str, str]) -> None:
        self.tab = picked_value(query, "tab", self.tabs)
        self.roster = [
            (each, now.fighter(each).is_wrecked, _has_acted(now, each, self.tab)) for each in sheets
        ]
        self.sheet = sheet = next(
            (each for each in sheets if each.machine.id == query.get("unit")), sheets[0]
        )
        self.unit = unit = now.fighter(sheet)
        self.facts = [type_words(sheet.machine), pilot_words(sheet.machine)]
        self.effects = list(_effects(unit))
        self.evading = steps_words(now.evading(sheet))  # What its move does to fire at it.
        self.locations = {at: LocationView(at, sheet, unit) for at in LOCATIONS if unit.profile.is_mech}
        self.arcs, self.hit = arc_choices(list(Arc)), HitView(unit, now.marks, query)
        self.moves = MoveView(now, sheet) if self.tab == "move" else None
        self.fire = AttackView(now, sheet, query) if self.tab == "fire" else None
        # The sides take turns, so the other opens at this tab: on the target, or on its next unit to act.
        target, foes = self.fire and self.fire.aim.target, now.targets(sheet)
        foes.sort(key=lambda each: (each.key != target, _has_acted(now, each, self.tab)))
        self.other_side = {"tab": self.tab, "unit": foes[0].machine.id if foes else None}

    @property
    def silhouette(self) -> Drawing:
        return drawing_of(self.sheet.machine, self.unit.condition.destroyed_parts)

    def move_name(self, move: Move) -> Words:
        return _move_name(self.unit, move)


def initiative(now: Situation) -> list[tuple[int, UnitSheet, list[Words]]]:
    """Return the units that still stand, each between its place in the turn and what it has done in it."""
    standing = [each for each in now.sheets.values() if not now.fighter(each).is_wrecked]
    places = {machine: place for place, machine in initiative_order([each.machine for each in standing])}
    standing.sort(key=lambda each: places[each.machine])  # Two like forces share their machines.
    return [(places[each.machine], each, _turn_so_far(now, each)) for each in standing]


def _has_acted(now: Situation, sheet: UnitSheet, tab: str) -> bool:
    """Whether a unit has done, in this turn, what a tab is for."""
    unit = now.fighter(sheet)
    return now.has_moved(sheet) if tab == "move" else tab == "fire" and bool(unit.fired or unit.has_struck)


def _move_name(unit: Fighter, move: Move) -> Words:
    """Name a move as the unit's own sheet does: a vehicle cruises and charges."""
    if unit.profile.machine.kind == "vehicle" and move in (Move.WALK, Move.RUN):
        return Message(f"sandstorm-play.vehicle-{move}")
    return unit.rules.catalog.movement[move].name


def _turn_so_far(now: Situation, sheet: UnitSheet) -> list[Words]:
    unit = now.fighter(sheet)
    move = Message("sandstorm-play.moved-by", move=_move_name(unit, unit.move), n=unit.hexes)
    facts: dict[Words, object] = {
        move if unit.hexes else _move_name(unit, unit.move): now.has_moved(sheet),
        Message("sandstorm-combat.why-fired"): unit.fired,
        Message("sandstorm-combat.why-has-struck"): unit.has_struck,
    }
    return [pilot_words(sheet.machine), *(words for words, holds in facts.items() if holds)]


def _effects(unit: Fighter) -> Iterator[Words]:
    """Yield everything that now hinders the unit."""
    condition = unit.condition
    for name, rules in STATES.items():
        if rules.hinders and (value := getattr(unit, name)):
            label = state_label(name)
            yield label if value is True else Message("common.pair", label=label, value=value)
    if any(unit.aim()):
        yield Message("sandstorm-play.its-fire", change=steps_words(unit.aim()))
    if condition.engine_heat:
        yield Message("sandstorm-play.engine-heat", n=condition.engine_heat)
    if condition.test:
        yield Message("sandstorm-play.harder-tests", n=condition.test)
    if out := [gun.label for gun in unit.profile.guns if gun not in condition.ready]:
        yield Message("sandstorm-play.weapons-out", names=out)
