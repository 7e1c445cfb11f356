"""The record sheet's silhouette, as outlines for a screen."""

from collections.abc import Set
from dataclasses import dataclass

from muster.games.sandstorm.drawing import HEIGHT, WIDTH, drawing_of
from muster.games.sandstorm.rules.machines import Machine


@dataclass(frozen=True)
class Outline:
    points: str  # As SVG spells them.
    middle: float  # These three bound the room for its text.
    top: float
    height: float


@dataclass(frozen=True)
class Silhouette:
    trim: list[str]  # With its weapons.
    locations: dict[str, Outline]
    width = WIDTH
    height = HEIGHT


def silhouette(machine: Machine, destroyed: Set[str] = frozenset()) -> Silhouette:
    drawing = drawing_of(machine, destroyed)
    return Silhouette(
        [piece.points for piece in drawing.trim],
        {at: Outline(part.points, *part.area) for at, part in drawing.parts.items()},
    )
