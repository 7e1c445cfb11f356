"""Armour and structure pips, fitted into the parts of templates/silhouettes/biped.toml."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import cos, pi, sin
from typing import Literal

from pydantic import BaseModel

from muster.core.resources import data_folder, read_shipped
from muster.core.text.language import t
from muster.paper.blocks import Align, label, paragraph
from muster.paper.marks import Group, Mark, Pip, Shape, Text, stack
from muster.paper.style import LABEL, RULE, TINY
from muster.sandstorm.rules.design import location_code

Layer = Literal["armour", "structure"]
Point = tuple[float, float]
Area = tuple[float, float, float, float]
SHAPES: dict[Layer, str] = {"armour": "circle", "structure": "square"}
_PITCHES = (3.7, 3.1)  # The larger is used if all fits; the smaller makes pips of 2.6 mm.
_SPACE = 0.5
_PORT = tuple((1.3 * cos(n * pi / 4 + pi / 8), 1.3 * sin(n * pi / 4 + pi / 8)) for n in range(8))
_LOSSES = {
    "hd": "head",
    "ct": "centre",
    "lt": "side",
    "rt": "side",
    "la": "arm",
    "ra": "arm",
    "ll": "leg",
    "rl": "leg",
}
_LOST_GREY = 0.8


@dataclass(frozen=True)
class Points:
    layer: Layer
    location: str
    count: int
    lost: int = 0


class _Trim(BaseModel):
    outline: tuple[Point, ...]
    grey: float
    ports: tuple[Point, ...] = ()


class _Part(BaseModel):
    outline: tuple[Point, ...]
    label: Point
    armour: Area
    structure: Area | None = None  # Rear armour has none.
    note: tuple[float, float, float] | None = None
    mirror: str | None = None

    def area(self, layer: Layer) -> Area:
        return self.structure if layer == "structure" and self.structure else self.armour


class _Drawing(BaseModel):
    width: float
    height: float
    legend: Point
    trim: list[_Trim]
    visor: list[_Trim]
    parts: dict[str, _Part]

    def flipped(self, points: Sequence[Point]) -> tuple[Point, ...]:
        return tuple((self.width - x, y) for x, y in points)

    def reflection(self, part: _Part) -> _Part:
        def area(x: float, y: float, width: float, height: float) -> Area:
            return self.width - x - width, y, width, height

        return _Part(
            outline=self.flipped(part.outline),
            label=self.flipped([part.label])[0],
            armour=area(*part.armour),
            structure=part.structure and area(*part.structure),
            note=part.note and area(*part.note, 0)[:3],
        )


@cache
def _drawing() -> _Drawing:
    drawing = _Drawing.model_validate(read_shipped(data_folder("templates") / "silhouettes" / "biped.toml"))
    drawing.parts |= {part.mirror: drawing.reflection(part) for part in drawing.parts.values() if part.mirror}
    return drawing


def size() -> Point:
    return _drawing().width, _drawing().height


def _capacity(points: Points, pitch: float) -> int:
    _, _, width, height = _drawing().parts[points.location].area(points.layer)
    return int(width / pitch) * int(height / pitch)


def _trim(pieces: Sequence[_Trim]) -> Iterator[Shape]:
    drawing = _drawing()
    for piece in pieces:
        mirrored = drawing.flipped(piece.outline)
        if piece.outline[0][0] == drawing.width / 2:  # It starts on the axis: its two halves are one shape.
            outlines = [(*piece.outline, *reversed(mirrored))]
        else:
            outlines = [piece.outline, mirrored]
        yield from (Shape(0, 0, outline, RULE * 0.8, 0.0, piece.grey, closed=True) for outline in outlines)
        ports = (*piece.ports, *drawing.flipped(piece.ports))
        yield from (Shape(x, y, _PORT, 0, 0.0, 0.15, closed=True) for x, y in ports)


def draw(
    all_points: Sequence[Points], lost: frozenset[str] = frozenset(), *, numbered: bool = True
) -> tuple[list[Mark], list[Points]]:
    """The drawing, and the points for which it has no room. Lost locations are shaded."""
    drawing = _drawing()
    fitting = (p for p in _PITCHES if all(each.count <= _capacity(each, p) for each in all_points))
    pitch = next(fitting, _PITCHES[-1])
    marks: list[Mark] = [*_trim(drawing.trim), *_legend(*drawing.legend)]
    overflow = []
    for location, part in drawing.parts.items():
        rear = part.structure is None
        ground = _LOST_GREY if location.removesuffix("r") in lost else 1.0
        marks.append(Shape(0, 0, part.outline, RULE * (0.6 if rear else 1.5), 0.0, ground, True, dashed=rear))
        here = [each for each in all_points if each.location == location]
        counts = " " + "/".join(str(each.count) for each in here) if numbered else ""
        x, y = part.label
        marks.append(label(x, y - LABEL.baseline, f"{location_code(location)}{counts}", LABEL, "centre"))
        if part.note:
            marks.append(_note(t(f"sandstorm-sheet.loss-{_LOSSES[location]}"), *part.note))
        for each in here:
            room = _capacity(each, pitch)
            marks += _pips(each, min(each.count, room), part.area(each.layer), pitch)
            if each.count > room:
                overflow.append(Points(each.layer, location, each.count - room, max(0, each.lost - room)))
    return [*marks, *_trim(drawing.visor)], overflow


def _note(words: str, x: float, y: float, width: float) -> Group:
    align: Align = "left" if x == 0 else "right" if x + width >= _drawing().width else "centre"
    return Group(x, y, stack(paragraph(words, width, TINY, align)).marks)


def _legend(x: float, y: float) -> Iterator[Mark]:
    for row, (layer, shape) in enumerate(SHAPES.items()):
        yield Pip(x, y + 4 * row, shape, 2.6)
        yield Text(x + 3.4, y + 4 * row - 0.1, t(f"sandstorm.{layer}"), TINY)


def _pips(points: Points, count: int, area: Area, pitch: float) -> Iterator[Pip]:
    x, y, width, _ = area
    across = int(width / pitch)
    for number in range(count):
        row, column = divmod(number, across)
        left = x + (width - min(across, count - row * across) * pitch + _SPACE) / 2
        yield Pip(
            left + column * pitch,
            y + row * pitch + _SPACE / 2,
            SHAPES[points.layer],
            pitch - _SPACE,
            number < points.lost,
        )
