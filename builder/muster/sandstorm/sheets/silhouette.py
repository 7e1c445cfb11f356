"""Armour and structure pips, fitted into the parts of templates/silhouettes/biped.toml."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from muster.core.resources import data_folder, read_shipped
from muster.paper.blocks import label
from muster.paper.marks import Mark, Pip, Shape
from muster.paper.style import FAINT, LABEL, RULE, TINT
from muster.sandstorm.rules.design import location_code

SHAPES = {"armour": "circle", "structure": "square"}
_PITCHES = (4.2, 3.7, 3.1)  # The largest that fits is used; the smallest makes pips of 2.6 mm.
_SPACE = 0.5


@dataclass(frozen=True)
class Points:
    layer: str  # "armour" or "structure".
    location: str
    count: int
    lost: int = 0


@cache
def _drawing() -> dict[str, Any]:
    drawing = read_shipped(data_folder("templates") / "silhouettes" / "biped.toml")
    width = drawing["width"]

    def mirrored(part: Mapping[str, Any]) -> dict[str, Any]:
        boxes = {key: [width - part[key][0] - part[key][2], *part[key][1:]] for key in SHAPES if key in part}
        at = {"label": [width - part["label"][0], part["label"][1]]} if "label" in part else {}
        return {"outline": [[width - x, y] for x, y in part["outline"]], **at, **boxes}

    drawing["parts"] |= {
        part["mirror"]: mirrored(part) for part in drawing["parts"].values() if "mirror" in part
    }
    drawing["trim"] += [mirrored(part) for part in drawing["trim"] if part.get("mirror")]
    return drawing


def size() -> tuple[float, float]:
    return _drawing()["width"], _drawing()["height"]


def _capacity(points: Points, pitch: float) -> int:
    _, _, width, height = _drawing()["parts"][points.location][points.layer]
    return int(width / pitch) * int(height / pitch)


def draw(all_points: Sequence[Points], *, numbered: bool = True) -> tuple[list[Mark], list[Points]]:
    """The drawing, and the points for which it has no room."""
    pitch = next(
        (p for p in _PITCHES if all(each.count <= _capacity(each, p) for each in all_points)), _PITCHES[-1]
    )
    marks: list[Mark] = [
        Shape(0, 0, tuple(map(tuple, trim["outline"])), RULE * 0.7, FAINT / 2, TINT, closed=True)
        for trim in _drawing()["trim"]
    ]
    overflow = []
    for location, part in _drawing()["parts"].items():
        rear = "structure" not in part
        marks.append(
            Shape(
                0,
                0,
                tuple(map(tuple, part["outline"])),
                RULE * (0.6 if rear else 1.1),
                closed=True,
                dashed=rear,
            )
        )
        here = [each for each in all_points if each.location == location]
        counts = " " + "/".join(str(each.count) for each in here) if numbered else ""
        marks.append(
            label(
                part["label"][0],
                part["label"][1] - LABEL.baseline,
                f"{location_code(location)}{counts}",
                LABEL,
                "centre",
            )
        )
        for each in here:
            room = _capacity(each, pitch)
            marks += _pips(each, min(each.count, room), part[each.layer], pitch)
            if each.count > room:
                overflow.append(Points(each.layer, location, each.count - room, max(0, each.lost - room)))
    return marks, overflow


def _pips(points: Points, count: int, area: Sequence[float], pitch: float) -> Iterator[Pip]:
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
