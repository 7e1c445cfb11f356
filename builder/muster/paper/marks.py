"""What can stand on a page. Lengths are millimetres, measured from the top left."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from muster.paper.style import HAIRLINE, PIP, TextStyle

# From the bottom left of a pip that is not round.
PIP_CORNERS = {
    "square": ((0, 0), (1, 0), (1, 1), (0, 1)),
    "triangle": ((0, 0), (1, 0), (0.5, 1)),
    "diamond": ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)),
}


class Text(NamedTuple):
    x: float
    y: float  # The top of its line.
    text: str
    style: TextStyle


class Pip(NamedTuple):
    """A small box or circle to tick."""

    x: float
    y: float
    shape: str = "circle"  # Or square, triangle, diamond.
    size: float = PIP
    marked: bool = False


class Shape(NamedTuple):
    """A line through points that are measured from x and y."""

    x: float
    y: float
    points: tuple[tuple[float, float], ...]
    weight: float = HAIRLINE
    grey: float = 0.0
    fill: float | None = None
    closed: bool = False
    dashed: bool = False
    colour: str = ""  # As "#rrggbb", in place of the grey of `fill`.


class Group(NamedTuple):
    """Marks that are placed together, measured from x and y."""

    x: float
    y: float
    marks: list["Mark"]


Mark = Text | Pip | Shape | Group


def rule(x: float, y: float, width: float, weight: float = HAIRLINE, grey: float = 0.0) -> Shape:
    return Shape(x, y, ((0, 0), (width, 0)), weight, grey)


def box(
    x: float,
    y: float,
    width: float,
    height: float,
    weight: float = HAIRLINE,
    grey: float = 0.0,
    fill: float | None = None,
) -> Shape:
    return Shape(x, y, ((0, 0), (width, 0), (width, height), (0, height)), weight, grey, fill, closed=True)


def placed(
    marks: Iterable[Mark], x: float = 0.0, y: float = 0.0
) -> list[tuple[float, float, Text | Pip | Shape]]:
    """Return every mark, out of its groups, with its position on the page."""
    found = []
    for mark in marks:
        if isinstance(mark, Group):
            found += placed(mark.marks, x + mark.x, y + mark.y)
        else:
            found.append((x + mark.x, y + mark.y, mark))
    return found


def _height(mark: Text | Pip | Shape) -> float:
    if isinstance(mark, Shape):
        return max(y for _, y in mark.points)
    return mark.style.leading if isinstance(mark, Text) else mark.size


@dataclass
class Strip:
    """A horizontal slice of a column. Pages break between strips."""

    height: float
    marks: list[Mark] = field(default_factory=list)
    keep: bool = False  # Stays with the next strip.
    header: "Strip | None" = None  # Repeated above it at the top of a column.

    def split(self, height: float) -> tuple["Strip", "Strip"]:
        """Cut a strip that is taller than its page into what ends within `height`, and the rest."""
        above: list[Mark] = []
        below: list[Mark] = []
        for x, y, mark in placed(self.marks):
            fits = y + _height(mark) <= height or y <= 0
            (above if fits else below).append(mark._replace(x=x, y=y))
        top = min((mark.y for mark in below), default=self.height)
        return Strip(height, above), Strip(self.height - top, [Group(0, -top, below)], self.keep, self.header)


def stack(strips: Iterable[Strip]) -> Strip:
    """Join strips into one, from the top down."""
    whole = Strip(0.0)
    for strip in strips:
        whole.marks.append(Group(0, whole.height, strip.marks))
        whole.height += strip.height
    return whole


def total_height(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def beside(*columns: tuple[float, Strip | list[Strip]]) -> Strip:
    """Join columns side by side, each at its own distance from the left."""
    stacks = [(x, column if isinstance(column, Strip) else stack(column)) for x, column in columns]
    return Strip(max(strip.height for _, strip in stacks), [Group(x, 0, strip.marks) for x, strip in stacks])


def gap(height: float) -> Strip:
    return Strip(height)


def together(strips: list[Strip]) -> list[Strip]:
    """Keep strips from being parted by the end of a page or column."""
    for strip in strips[:-1]:
        strip.keep = True
    return strips
