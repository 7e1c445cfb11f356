"""A force's counters, to cut out: its units, the steps of their moves, and the ground that it places."""

from collections import Counter
from collections.abc import Iterator

from muster.games.sandstorm.combat.rulebook import Move, Rulebook, rulebook_of
from muster.games.sandstorm.drawing import HEIGHT, WIDTH, drawing_of
from muster.games.sandstorm.rules.force import Force
from muster.games.sandstorm.rules.machines import Machine
from muster.games.sandstorm.sheets.hex_map import GROUND_GREYS
from muster.games.sandstorm.sheets.units import PrintedUnit, as_deployed, printed_units
from muster.games.sandstorm.sheets.wording import adjustment_words
from muster.games.sandstorm.simulation.board import HEAVY_COVER, LIGHT_COVER
from muster.paper.blocks import badge, label, paragraph
from muster.paper.marks import Group, Mark, Shape, Strip, box, gap, stack
from muster.paper.pages import Page, set_text, titled
from muster.paper.style import (
    FIGURE,
    HAIRLINE,
    LABEL,
    SECTION,
    SMALL,
    SMALL_STRONG,
    TINY,
    TITLE,
    Paper,
    TextStyle,
)
from muster.text.language import t

SIDE = 21.0  # It fits in a hex of the map.
_ACROSS = 9
_GROUND = {"light-cover": LIGHT_COVER // 2, "heavy-cover": HEAVY_COVER // 2, "rough": 9, "objective": 3}
_ARROW = ((0, 0), (3, 2.2), (-3, 2.2))
_FIGURE_HEIGHT = 13.0
Face = list[Mark]


def counter_pages(force: Force, paper: Paper) -> list[Page]:
    rules, numbered = rulebook_of(force.catalog), enumerate(as_deployed(printed_units(force)), 1)
    standing = {number: unit for number, unit in numbered if not unit.is_wreck}
    if not standing:
        return []
    units = [_unit(unit, number) for number, unit in standing.items()]
    moves = list(_moves([unit.machine for unit in standing.values()], rules))
    ground = [_ground(kind, rules) for kind, count in _GROUND.items() for _ in range(count)]
    strips: list[Strip] = []
    for kind, faces in (("units", units), ("moves", moves), ("ground", ground)):
        strips += [gap(1.5), *paragraph(t(f"sandstorm-sheet.counters-{kind}"), paper.width, SMALL), gap(1)]
        strips += [_row(faces[first : first + _ACROSS]) for first in range(0, len(faces), _ACROSS)]
    return set_text([titled(t("sandstorm-sheet.counters"), paper, strips)], paper)


def _row(faces: list[Face]) -> Strip:
    frame = box(0, 0, SIDE, SIDE, HAIRLINE * 2)
    return Strip(SIDE, [Group(n * SIDE, 0, [*face, frame]) for n, face in enumerate(faces)])


def _lines(words: object, style: TextStyle, bottom: float) -> Group:
    """Return two centred lines at most, which end at `bottom`."""
    lines = stack(paragraph(words, SIDE - 2, style, "centre")[:2])
    return Group(1, bottom - lines.height, lines.marks)


def _unit(unit: PrintedUnit, number: int) -> Face:
    """Return a unit's counter. Only a mech has a front, and a drawing."""
    machine, name, emblem = unit.machine, _lines(unit.name, LABEL, SIDE - 0.8), unit.force.emblem
    marks: Face = [badge(1, 1, 5, emblem), label(SIDE - 1, 1, str(number), FIGURE, "right"), name]
    if machine.chassis:
        return [*marks, _lines(machine.chassis.name, TINY, 13.2)]
    drawing, scale = drawing_of(machine), min(_FIGURE_HEIGHT, name.y - 3.8) / HEIGHT
    figure: Face = [
        Shape(0, 0, tuple((x * scale, y * scale) for x, y in each.outline), 0, fill=0.5, closed=True)
        for each in (*drawing.trim, *drawing.parts.values())
    ]
    return [
        *marks,
        Shape(SIDE / 2, 0.8, _ARROW, 0, fill=0.0, closed=True),
        Group((SIDE - WIDTH * scale) / 2, 3.8, figure),
    ]


def _moves(machines: list[Machine], rules: Rulebook) -> Iterator[Face]:
    """Yield a counter for each total of steps that each unit's move can give, up to a row of each."""
    needed = Counter(
        steps
        for machine in machines
        for steps in {
            rules.for_target(Move.WALK, hexes) for hexes in (0, *rules.speed_bands) if hexes <= machine.run
        }
        | {rules.for_target(Move.JUMP, hexes) for hexes in (1, *rules.speed_bands) if hexes <= machine.jump}
    )
    for steps, count in sorted(needed.items(), reverse=True):
        figure = _lines(adjustment_words(steps), SECTION if steps.dice else TITLE, 13)
        face: Face = [figure, _lines(t("sandstorm-sheet.to-aim-at-it"), TINY, 17)]
        yield from [face] * min(count, _ACROSS)


def _ground(kind: str, rules: Rulebook) -> Face:
    terrain, steps = rules.catalog.terrain.get(kind), rules.modifiers.get(kind)
    return [
        box(0, 0, SIDE, SIDE, 0, fill=GROUND_GREYS[kind]),
        _lines(t(f"sandstorm-sheet.ground-{kind}"), SMALL_STRONG, 10),
        _lines(t("sandstorm-sheet.points-of-move", n=terrain.cost) if terrain else "", SMALL, 14.4),
        _lines(t("sandstorm-sheet.band-fire", steps=adjustment_words(steps)) if steps else "", SMALL, 18),
    ]
