"""A mech's silhouette on its sheet: each location with the rolls that hit it, and its pips in fives."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.rulebook import Arc, Rulebook
from muster.games.sandstorm.drawing import HEIGHT, WIDTH, BodyPart, drawing_of
from muster.games.sandstorm.rules.design import REAR, location_code, location_name
from muster.paper.blocks import label, paragraph
from muster.paper.fonts import shortened, text_width
from muster.paper.marks import Group, Mark, Pip, Shape, Text, box, rule, stack
from muster.paper.style import FAINT, LABEL, RULE, SMALL_STRONG, TINY, TINY_STRONG, TextStyle
from muster.paper.trackers import InlineItem, glued, word
from muster.text.language import joined, t

_ACROSS = 5
_PIP, _PITCH, _ROW = 2.7, 3.2, 3.1
_TITLE, _LAYER_GAP, _REAR_TITLE = 7.0, 1.2, 3.6
_LOST_GREY = 0.8
_ROLLS = TextStyle(8.0, bold=True, grey=1.0)
_MOST_ROLLS = 10.0  # The width that a limb has for them.
_FLANK_WIDTH, _FLANK_TOP, _FLANK_ROW = 14.5, 86.0, 3.25
_LEGEND = (37.2, 113.6)


@dataclass(frozen=True)
class Layer:
    """The armour, the structure or the rear armour of one location."""

    name: str
    shape: str
    count: int
    lost: int
    is_rear: bool = False


def silhouette(fighter: Fighter, *, numbered: bool = True) -> tuple[list[Mark], list[Layer]]:
    """Return the drawing, and the pips for which it has no room. Lost locations are shaded."""
    drawing, rules = drawing_of(fighter.profile.machine, fighter.condition.destroyed_parts), fighter.rules
    marks: list[Mark] = [
        Shape(0, 0, piece.outline, RULE * 0.7, 0.0, piece.grey, closed=True) for piece in drawing.trim
    ]
    overflow: list[Layer] = []
    for at, part in drawing.parts.items():
        layers, (middle, top, _) = _layers(fighter, at), part.area
        title = glued(word(str(location_code(at)), SMALL_STRONG), front_rolls(rules, at))
        totals = joined((each.count for each in layers if numbered and not each.is_rear), " / ")
        pips, left_over = _pips(layers, part, numbered=numbered)
        marks += [
            Shape(
                0, 0, part.outline, RULE * 1.3, 0.0, _LOST_GREY if at in fighter.condition.lost else 1.0, True
            ),
            Group(middle - title.width / 2, top + 0.8, title.marks),
            label(middle, top + 4.2, totals, TINY, "centre"),
            *pips,
        ]
        overflow += left_over
    marks += [
        Group(0, _FLANK_TOP, list(_flank(rules, Arc.LEFT))),
        Group(WIDTH - _FLANK_WIDTH, _FLANK_TOP, list(_flank(rules, Arc.RIGHT))),
        Group(*_LEGEND, list(_legend())),
    ]
    return marks, overflow


def front_rolls(rules: Rulebook, at: str) -> InlineItem:
    """Return the rolls of 2d6 that hit a location from the front or the rear, white on black."""
    rolls = joined((roll_words(rules, n) for n, hit in rules.locations[Arc.FRONT].items() if hit == at), ", ")
    return _on_black(shortened(rolls or "–", _ROLLS, _MOST_ROLLS))


def roll_words(rules: Rulebook, roll: int) -> str:
    """Return a location roll, with a star if it brings a critical."""
    return f"{roll}*" if roll in rules.critical_rolls else str(roll)


def _on_black(text: str) -> InlineItem:
    width = text_width(text, _ROLLS) + 1.6
    return InlineItem(width, [box(0, 0, width, 3.1, 0, fill=0.0), Text(0.8, -0.1, text, _ROLLS)])


def _layers(fighter: Fighter, at: str) -> list[Layer]:
    """Return a location's layers, from front to rear. One that is lost has no point left."""
    profile = fighter.profile

    def layer(kind: str, facing: str, shape: str, count: int, left: int) -> Layer:
        name = joined([t(kind), location_name(facing)], " · ")
        return Layer(name, shape, count, count - left, facing != at)

    def armour(facing: str) -> Layer:
        return layer("sandstorm.armour", facing, "circle", profile.armour[facing], fighter.armour_at(facing))

    left = 0 if at in fighter.condition.lost else fighter.structure[at]
    structure = layer("sandstorm.structure", at, "square", profile.structure[at], left)
    return [armour(at), structure, *([armour(REAR[at])] if at in REAR else [])]


def _pips(layers: list[Layer], part: BodyPart, *, numbered: bool) -> tuple[list[Mark], list[Layer]]:
    """Return the pips of a part, and those left over. The tallest layer gives up rows until all fit."""
    middle, top, height = part.area
    room = height - _TITLE - _LAYER_GAP - _REAR_TITLE * layers[-1].is_rear
    rows = [min(ceil(each.count / _ACROSS), int(HEIGHT / _ROW)) for each in layers]
    while sum(rows) * _ROW > room:
        rows[rows.index(max(rows))] -= 1
    marks: list[Mark] = []
    y, left_over = top + _TITLE, []
    for layer, its_rows in zip(layers, rows, strict=True):
        if layer.is_rear:
            title = joined([t("sandstorm-sheet.side-rear"), *([layer.count] * numbered)], " ")
            marks.append(rule(middle - 8, y - 0.6, 16)._replace(dashed=True))
            marks.append(label(middle, y - 0.4, title, TINY, "centre"))
            y += _REAR_TITLE - _LAYER_GAP
        drawn = min(layer.count, its_rows * _ACROSS)
        for number in range(drawn):
            row, column = divmod(number, _ACROSS)
            x = middle - (min(_ACROSS, drawn - row * _ACROSS) * _PITCH - _PITCH + _PIP) / 2
            marks.append(Pip(x + column * _PITCH, y + row * _ROW, layer.shape, _PIP, number < layer.lost))
        if drawn < layer.count:
            left_over.append(replace(layer, count=layer.count - drawn, lost=max(0, layer.lost - drawn)))
        y += its_rows * _ROW + _LAYER_GAP
    return marks, left_over


def _flank(rules: Rulebook, arc: Arc) -> Iterator[Mark]:
    """Yield the location of each roll, for a shot that comes from one side."""
    title = stack(paragraph(t(f"sandstorm-sheet.shot-from-{arc}"), _FLANK_WIDTH, LABEL, "centre"))
    yield Group(0, 0, title.marks)
    for row, (roll, at) in enumerate(rules.locations[arc].items()):
        y = title.height + row * _FLANK_ROW
        yield rule(0, y, _FLANK_WIDTH, grey=FAINT)
        yield Text(2.2, y + 0.2, roll_words(rules, roll), TINY_STRONG)
        yield Text(7.4, y + 0.2, str(location_code(at)), TINY)


def _legend() -> Iterator[Mark]:
    rolls = glued(_on_black("2d6"), word(t("sandstorm-sheet.front-and-rear"), TINY))
    yield from (Group(-0.6, 0, rolls.marks), Text(0.6, 3.8, t("sandstorm-sheet.star-key"), TINY))
    for y, name, shape in ((7.4, "sandstorm.armour", "circle"), (11.0, "sandstorm.structure", "square")):
        yield from (Pip(0, y, shape, _PIP), Text(3.5, y - 0.1, t(name), TINY))
