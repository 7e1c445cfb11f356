"""The record sheet's silhouette, as outlines for a screen."""

from dataclasses import dataclass
from functools import cache

from muster.core.resources import data_folder, read_shipped
from muster.sandstorm.rules.design import LOCATIONS

Point = tuple[float, float]


@dataclass(frozen=True)
class Outline:
    points: str  # As SVG spells them.
    label: Point = (0, 0)


@dataclass(frozen=True)
class Silhouette:
    width: float
    height: float
    trim: list[Outline]
    locations: dict[str, Outline]


@cache
def silhouette() -> Silhouette:
    drawing = read_shipped(data_folder("templates") / "silhouettes" / "biped.toml")
    width = drawing["width"]

    def outline(points: list[Point], label: Point = (0, 0), *, flipped: bool = False) -> Outline:
        (x, y), *corners = ((width - x if flipped else x, y) for x, y in (label, *points))
        return Outline(" ".join(f"{x:.1f},{y:.1f}" for x, y in corners), (x, y))

    parts = {key: outline(part["outline"], part["label"]) for key, part in drawing["parts"].items()}
    for part in drawing["parts"].values():
        if "mirror" in part:
            parts[part["mirror"]] = outline(part["outline"], part["label"], flipped=True)
    trim = [outline(each["outline"], flipped=side) for each in drawing["trim"] for side in (False, True)]
    height = max(y for each in drawing["trim"] for _, y in each["outline"]) + 1
    return Silhouette(width, height, trim, {key: parts[key] for key in LOCATIONS})
