"""The figures, gear and boxes of one of a line's rows, for the roster and the cards alike."""

from collections.abc import Iterator, Sequence

from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.parts import ModelPart
from muster.games.middle_earth.rules.phrases import shot_phrases
from muster.games.middle_earth.rules.stats import STORES
from muster.paper.blocks import paragraph
from muster.paper.fonts import text_width
from muster.paper.marks import Group, Strip, stack, together
from muster.paper.style import FIGURE, SMALL, SMALL_STRONG, TINY
from muster.paper.trackers import InlineItem, flow, glued, pips, word
from muster.text.language import Name, t

PROFILE = ("fight", "shoot", "strength", "defence", "attacks", "wounds", "courage")
SHAPES = {"wounds": "square", "might": "circle", "will": "circle", "fate": "diamond"}


def long_name(name: str) -> str:
    """Return a characteristic's name as the printed rules write it."""
    has_own = name in ("move", "fight", "wounds")  # French rules write CC and PV.
    return t(f"middle-earth-sheet.name-{name}" if has_own else f"middle-earth.stat-{name}")


def stat_cell(value: str, width: float) -> Strip:
    """Return a characteristic's cell: in large type, or in small if it is a word."""
    if text_width(value, FIGURE) <= width:
        figure = stack(paragraph(value, width, FIGURE, "centre"))
        return Strip(FIGURE.leading - 0.6, [Group(0, -0.6, figure.marks)])
    if value == t("middle-earth.special-value") and text_width(value, TINY) > width + 1.2:
        value = t("middle-earth-sheet.special-short")
    words = stack(paragraph(value, width + 1.2, TINY, "centre"))  # It borrows the cell's margins.
    return Strip(words.height + 0.5, [Group(-0.6, 0.5, words.marks)])


def plain_gear(model: Model, held: Sequence[str]) -> list[Name]:
    """Name the gear held, but for what prints as figures: mounts, spells, missiles and extra stores."""
    stores = {each.key for each in model.purchases if not set(each.offer.add or ()).isdisjoint(STORES)}
    items = [model.catalog.options[key] for key in held if key not in {*model.catalog.missiles, *stores}]
    return [item.name for item in items if item.kind not in ("mount", "spell")]


def kit_of(row: ModelPart, model: Model, units: str) -> list[object]:
    return [*plain_gear(model, row.held), *shot_phrases(row.shots, model.catalog, units)]


def trackers(row: ModelPart, purchases: int, width: float) -> list[Strip]:
    """Return a row's boxes: a line for each hero, and a box or a group of boxes for any other model."""
    stats, count = row.stats, row.count * purchases
    if row.is_hero:
        numbers = [f"{n}." if count > 1 else "" for n in range(1, count + 1)]
        return [strip for number in numbers for strip in _hero_lines(row, number, width)]
    wounds, stores = max(1, stats.number("wounds")), [name for name in STORES if stats.number(name)]
    if wounds == 1 and not stores:
        title = long_name("wounds") if count == 1 else t("middle-earth-sheet.losses")
        return flow(pips(count, "square", title=title), width)
    group = pips(wounds, "square", title=long_name("wounds"), space=1.0)
    for name in stores:
        group += pips(stats.number(name), SHAPES[name], title=long_name(name), space=1.0)
    whole = glued(*group)
    one = [InlineItem(whole.width, whole.marks, 3.0)] if whole.width <= width else group
    return flow(one * count, width)


def _hero_lines(row: ModelPart, number: str, width: float) -> list[Strip]:
    """Return a hero's boxes. His number hangs in the margin, to set them apart from the next hero's."""
    label = word(number, SMALL_STRONG)
    indent = label.width + 1 if number else 0
    lines = [
        Strip(line.height, [Group(indent, 0, line.marks)]) for line in flow(_stores(row), width - indent)
    ]
    if number and lines:
        lines[0].marks.append(Group(0, 0.3, label.marks))
    return together(lines)


def _stores(row: ModelPart) -> Iterator[InlineItem]:
    for name in SHAPES:
        title = long_name(name) + "*" * (name in row.starred)
        if number := row.stats.number(name):
            yield from pips(number, SHAPES[name], title=f"{title} {number}", space=1.8)
        elif row.stats.shown(name) not in ("0", "–"):
            yield word(t("common.pair", label=title, value=row.stats.shown(name)), SMALL, space=1.8)
