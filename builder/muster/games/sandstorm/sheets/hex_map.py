"""Hexes on paper: the map of the scenarios, cut into pages, and the diagram of a mech's arcs."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import sqrt
from random import Random

from muster.games.sandstorm.drawing import Point
from muster.games.sandstorm.simulation.board import COLUMNS, HEAVY_COVER, LIGHT_COVER, ROWS
from muster.paper.blocks import label
from muster.paper.marks import Group, Mark, Shape, Strip, Text, box, gap
from muster.paper.pages import Page
from muster.paper.style import FOOTER, HAIRLINE, MARGIN, SMALL, STRONG, TINT, TINY, TOP, Paper
from muster.text.language import t

Hex = tuple[int, int]  # A column and a row, from 0.
HEX_SIZE = 28.5  # From side to side. The largest at which eight pages, of either paper, hold the map.
GROUND_GREYS = {"light-cover": 0.92, "heavy-cover": 0.78, "rough": 1.0, "objective": 1.0}
_ACROSS, _DOWN = 4, 2
_RADIUS = HEX_SIZE / sqrt(3)
_TILE = (1.5 * _RADIUS * COLUMNS / _ACROSS, HEX_SIZE * (ROWS + 0.5) / _DOWN)
_CORNERS = ((-1, 0), (-0.5, -1), (0.5, -1), (1, 0), (0.5, 1), (-0.5, 1))
_COVER_SEED = 3
_ARC_SIZE = 9.4
_ARROW = ((0, -2.4), (1.9, 1.8), (0, 0.8), (-1.9, 1.8))
_ARCS = {(0, 0): "front", (1, -1): "front", (2, 0): "front", (0, 1): "left", (2, 1): "right", (1, 1): "rear"}


def arc_diagram(width: float) -> list[Strip]:
    """Return the six hexes around a mech that faces up the page, in hex (1, 0)."""
    marks: list[Mark] = [Shape(*_centre((1, 0), _ARC_SIZE), _ARROW, fill=0.0, closed=True)]
    for place, arc in _ARCS.items():
        x, y = _centre(place, _ARC_SIZE)
        marks += [
            Shape(
                0,
                0,
                _corners(place, _ARC_SIZE),
                HAIRLINE * 2,
                fill=TINT if arc == "rear" else None,
                closed=True,
            ),
            label(x, y - TINY.leading / 2, t(f"sandstorm-sheet.side-{arc}"), TINY, "centre"),
        ]
    left = width / 2 - _centre((1, 0), _ARC_SIZE)[0]
    return [Strip(3 * _ARC_SIZE, [Group(left, _ARC_SIZE / 2, marks)]), gap(1.5)]


def ready_ground(objectives: Sequence[Hex]) -> dict[Hex, str]:
    """Return the objectives, and the cover that two players would place, alike in both halves."""
    half = [place for place in product(range(2, COLUMNS // 2), range(ROWS)) if place not in objectives]
    kinds = ["light-cover"] * (LIGHT_COVER // 2) + ["heavy-cover"] * (HEAVY_COVER // 2)
    cover = dict(zip(Random(_COVER_SEED).sample(half, len(kinds)), kinds, strict=True))
    opposite = {(COLUMNS - 1 - column, ROWS - 1 - row): kind for (column, row), kind in cover.items()}
    return cover | opposite | dict.fromkeys(objectives, "objective")


def map_pages(paper: Paper, ground: Mapping[Hex, str]) -> list[Page]:
    """Return the map, row by row. Each page is cut along its frame and laid against the next."""
    pages: list[Page] = []
    width, height = _TILE
    for number, (down, across) in enumerate(product(range(_DOWN), range(_ACROSS)), 1):
        tile = [*_tile(across * width, down * height, ground), box(0, 0, width, height)._replace(dashed=True)]
        key = t("sandstorm-sheet.map-key", n=number, total=_ACROSS * _DOWN, row=down + 1, place=across + 1)
        marks: list[Mark] = [
            Group((paper.page_width - width) / 2, TOP, tile),
            Text(MARGIN, TOP + height + 1.2, key, SMALL),
        ]
        pages.append(Page(marks, [] if pages else [(t("sandstorm-sheet.map"), 0)]))
    return pages


def _tile(left: float, top: float, ground: Mapping[Hex, str]) -> Iterator[Mark]:
    """Yield the hexes of one page. A hex that two pages share is labelled on the one that has room."""
    width, height = _TILE
    for place in product(range(COLUMNS), range(ROWS)):
        corners = [(x - left, y - top) for x, y in _corners(place, HEX_SIZE)]
        if not (outline := _clipped(corners, width, height)):
            continue
        kind = ground.get(place, "")
        yield Shape(0, 0, outline, HAIRLINE * 2, 0.35, GROUND_GREYS.get(kind), closed=True)
        x, y = (corners[0][0] + corners[3][0]) / 2, corners[0][1]
        if 0 < x < width and 0 < y - HEX_SIZE / 2 + 1 < height:
            yield label(x, y - HEX_SIZE / 2 + 1, f"{place[0] + 1:02}{place[1] + 1:02}", FOOTER, "centre")
        if kind and 0 < x < width and 0 < y < height:
            yield label(x, y - STRONG.leading / 2, t(f"sandstorm-sheet.ground-{kind}"), STRONG, "centre")


def _centre(place: Hex, size: float) -> Point:
    column, row = place
    return (column + 0.5) * size * sqrt(3) / 2, (row + 0.5 + column % 2 / 2) * size


def _corners(place: Hex, size: float) -> tuple[Point, ...]:
    x, y = _centre(place, size)
    return tuple((x + across * size / sqrt(3), y + down * size / 2) for across, down in _CORNERS)


def _clipped(points: Sequence[Point], width: float, height: float) -> tuple[Point, ...]:
    """Return the part of a convex shape that lies in a rectangle, by cutting it along each side in turn."""
    for axis, edge, inward in ((0, 0.0, 1), (0, width, -1), (1, 0.0, 1), (1, height, -1)):
        kept: list[Point] = []
        for start, end in zip(points, [*points[1:], *points[:1]], strict=True):
            before, after = (start[axis] - edge) * inward, (end[axis] - edge) * inward
            if before >= 0:
                kept.append(start)
            if before * after < 0:
                share = before / (before - after)
                kept.append((start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])))
        points = kept
    return tuple(points)
