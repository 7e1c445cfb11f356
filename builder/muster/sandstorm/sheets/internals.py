"""The lower half of a mech sheet: the critical slots and the heat scale."""

from collections.abc import Iterator, Mapping, Sequence

from muster.core.text.language import joined, t
from muster.paper.blocks import label
from muster.paper.fonts import shortened, text_width
from muster.paper.marks import Group, Mark, Pip, Shape, Strip, Text, box, rule
from muster.paper.style import FAINT, FOOTER, HAIRLINE, LABEL, SMALL_STRONG, TINT, TINY, TINY_STRONG
from muster.sandstorm.rules.catalog import HeatLevel, SandstormCatalog
from muster.sandstorm.rules.design import location_name
from muster.sandstorm.rules.machines import Mounted
from muster.sandstorm.rules.slots import Slot

_COLUMNS = (("la", "lt", "ll"), ("hd", "ct"), ("ra", "rt", "rl"))
_ROWS = 30
_TITLE = 4.4
_BOX = 2.6
_TOP_HEAT = 30
_CERTAIN = 12


def critical_slots(
    slots: Mapping[str, Sequence[Slot]],
    struck: set[tuple[str, int]],
    catalog: SandstormCatalog,
    width: float,
    height: float,
) -> tuple[list[Mark], tuple[float, float, float]]:
    """The slots, and the corner (x, y, width) that the short middle column leaves free."""
    pitch, span = (height - 3 * _TITLE) / _ROWS, (width + 3) / 3
    marks: list[Mark] = []
    ends = []
    for column, locations in enumerate(_COLUMNS):
        y = 0.0
        for location in locations:
            rows = [
                mark
                for n, slot in enumerate(slots[location])
                for mark in _slot(n, slot, (location, n) in struck, catalog, span - 3, pitch)
            ]
            title: list[Mark] = [
                box(0, 0.7, span - 3, _TITLE - 1.1, 0, TINT, TINT),
                Text(0.7, 0.9, str(location_name(location)), LABEL),
            ]
            marks.append(
                Group(
                    column * span, y, [*title, Group(0, _TITLE, [*rows, *_brackets(slots[location], pitch)])]
                )
            )
            y += _TITLE + len(slots[location]) * pitch
        ends.append(y)
    return marks, (span, ends[1] + 1.5, span - 3)


def _slot(
    number: int, slot: Slot, struck: bool, catalog: SandstormCatalog, width: float, pitch: float
) -> Iterator[Mark]:
    y = number * pitch
    yield label(2.8, y, str(number + 1), FOOTER, "right")
    if slot is None:
        yield rule(7.8, y + _BOX, width - 7.8, HAIRLINE, FAINT + 0.15)
        return
    yield Pip(3.6, y + 0.15, "square", _BOX, struck)
    if isinstance(slot, Mounted):
        yield Text(7.8, y - 0.15, shortened(str(slot.item.name), TINY_STRONG, width - 7.8), TINY_STRONG)
    else:
        yield Text(7.8, y, shortened(str(catalog.criticals[slot].name), TINY, width - 7.8), TINY)


def _brackets(slots: Sequence[Slot], pitch: float) -> Iterator[Shape]:
    """A line joins the slots of one item."""
    for number in range(1, len(slots)):
        if isinstance(slots[number], Mounted) and slots[number] is slots[number - 1]:
            yield Shape(7.0, (number - 1) * pitch + 0.4, ((0, 0), (0, pitch + _BOX - 0.5)), 0.3)


def heat_effects(level: HeatLevel) -> str:
    effects = [
        level.move and t("sandstorm-sheet.heat-move", n=level.move),
        level.dice and t("sandstorm-sheet.heat-dice", n=level.dice),
        level.shutdown
        and t(
            "sandstorm-sheet.heat-certain" if level.shutdown > _CERTAIN else "sandstorm-sheet.heat-shutdown",
            n=level.shutdown,
        ),
        level.explosion and t("sandstorm-sheet.heat-explosion", n=level.explosion),
    ]
    return joined(filter(None, effects))


def heat_scale(catalog: SandstormCatalog, width: float, height: float) -> tuple[Strip, list[str]]:
    """The scale from 0 to 30, and the effects that a club's own table leaves no room for."""
    pitch = height / (_TOP_HEAT + 1)
    effects = {int(level): heat_effects(entry) for level, entry in catalog.heat.items()}
    beyond = {n: text for n, text in effects.items() if n > _TOP_HEAT or text_width(text, TINY) > width - 9.5}
    scale = Strip(height)
    for level in range(_TOP_HEAT + 1):
        y, text = (_TOP_HEAT - level) * pitch + 0.4, effects.get(level, "")
        row: list[Mark] = [box(0, y - 0.25, width, pitch - 0.3, 0, TINT, TINT)] if text else []
        row += [
            label(4, y - 0.15, str(level), SMALL_STRONG if text else TINY, "right"),
            Pip(5.2, y, "square", _BOX + 0.1),
        ]
        scale.marks += [*row, Text(9.2, y - 0.05, shortened(text, TINY, width - 9.5), TINY)]
    return scale, [t("common.pair", label=level, value=text) for level, text in sorted(beyond.items())]
