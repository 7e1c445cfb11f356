"""A mech as its sheet, its counter and the screens draw it: the body of its weight class, with its weapons.

The files are in templates/silhouettes. Lengths are millimetres from the top left, and the mech's left is on
the left. A file gives the left half; an outline that starts on the axis is half of one shape.
"""

from collections.abc import Iterator, Sequence, Set
from functools import cache
from typing import NamedTuple

from pydantic import BaseModel, TypeAdapter

from muster.games.sandstorm.rules.machines import Machine, MountedItem
from muster.resources import Table, data_folder, read_shipped

Point = tuple[float, float]
WIDTH, HEIGHT = 90.0, 128.0
_BODIES = ("light", "medium", "heavy", "assault")
_RIGHT_OF = {"lt": "rt", "la": "ra", "ll": "rl"}
_DRAWN_ON = {"ct": "hd"}  # The centre torso has no free edge, so its weapons rise behind the head.
_USUAL_SHAPE = "autocannon"
_SMALLEST, _FULL_SIZE_TONS = 0.65, 8  # The scale of a weapon that weighs nothing, and the tons that fill it.
_WEAPON_GAP = 0.6


class Polygon(BaseModel):
    outline: tuple[Point, ...]

    @property
    def points(self) -> str:
        """Return the outline as SVG spells it."""
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in self.outline)


class Piece(Polygon):
    """A shape that holds no pips. Its grey runs from 0, black, to 1."""

    grey: float


class WeaponMount(BaseModel):
    """Where a location's weapons stand side by side, which way they point, and the room that they have."""

    at: Point
    towards: Point
    width: float
    reach: float


class BodyPart(Polygon):
    area: tuple[float, float, float]  # Its middle, its top and its height, for its title and its pips.
    mount: WeaponMount | None = None


class _Body(BaseModel):
    up_to: int  # Tons. Each area has room for the most armour that they allow.
    trim: list[Piece]
    parts: dict[str, BodyPart]


class Drawing(NamedTuple):
    """A mech's shapes: its locations, over the trim that holds no pips and includes its weapons."""

    trim: list[Piece]
    parts: dict[str, BodyPart]
    width: float = WIDTH
    height: float = HEIGHT


def drawing_of(machine: Machine, destroyed: Set[str] = frozenset()) -> Drawing:
    """Return a mech's drawing, without the weapons whose ids are `destroyed`."""
    bodies = [_body(name) for name in _BODIES]
    body = next((body for body in bodies if machine.tons <= body.up_to), bodies[-1])
    working = [weapon for weapon in machine.weapons if weapon.id not in destroyed]
    weapons = [
        piece
        for at, part in body.parts.items()
        if part.mount
        for piece in _mounted([w for w in working if _DRAWN_ON.get(w.at or "", w.at) == at], part.mount)
    ]
    return Drawing([*body.trim, *weapons], body.parts)


def _read(name: str) -> Table:
    return read_shipped(data_folder("templates") / "silhouettes" / f"{name}.toml")


@cache
def _body(name: str) -> _Body:
    body = _Body.model_validate(_read(name))
    body.trim = list(_both_sides(body.trim, WIDTH / 2))
    for at, part in list(body.parts.items()):
        mirrored = _mirrored(part.outline, WIDTH / 2)
        if at not in _RIGHT_OF or part.mount is None:
            part.outline += mirrored[::-1]
            continue
        (middle, top, height), mount = part.area, part.mount
        (x, y), (right, down) = mount.at, mount.towards
        mount = WeaponMount(at=(WIDTH - x, y), towards=(-right, down), width=mount.width, reach=mount.reach)
        body.parts[_RIGHT_OF[at]] = BodyPart(
            outline=mirrored, area=(WIDTH - middle, top, height), mount=mount
        )
    return body


@cache
def _weapon_shapes() -> dict[str, list[Piece]]:
    halves = TypeAdapter(dict[str, list[Piece]]).validate_python(_read("weapons"))
    return {key: list(_both_sides(pieces, 0)) for key, pieces in halves.items()}


def _mirrored(points: Sequence[Point], axis: float) -> tuple[Point, ...]:
    return tuple((2 * axis - x, y) for x, y in points)


def _both_sides(pieces: Sequence[Piece], axis: float) -> Iterator[Piece]:
    for piece in pieces:
        mirrored = _mirrored(piece.outline, axis)
        is_half = piece.outline[0][0] == axis
        for outline in [piece.outline + mirrored[::-1]] if is_half else [piece.outline, mirrored]:
            yield Piece(outline=outline, grey=piece.grey)


def _shape_of(weapon: MountedItem) -> list[Piece]:
    """Return a weapon's pieces, at a size that grows with its tons. A smart rack looks like a plain one."""
    shapes = _weapon_shapes()
    pieces = shapes.get(weapon.weapon.type.partition("-")[0], shapes[_USUAL_SHAPE])
    scale = _SMALLEST + (1 - _SMALLEST) * min(1.0, float(weapon.weapon.tons / _FULL_SIZE_TONS))
    return [Piece(outline=tuple((x * scale, y * scale) for x, y in p.outline), grey=p.grey) for p in pieces]


def _mounted(weapons: Sequence[MountedItem], mount: WeaponMount) -> Iterator[Piece]:
    """Yield the weapons of one location side by side, narrowed and shortened to fit its mount."""
    shapes = [_shape_of(weapon) for weapon in weapons]
    widths = [2 * max(x for piece in shape for x, _ in piece.outline) + _WEAPON_GAP for shape in shapes]
    (x, y), (right, down) = mount.at, mount.towards
    for number, shape in enumerate(shapes):
        narrowing = min(1.0, mount.width / sum(widths))
        shortening = min(1.0, mount.reach / max(along for piece in shape for _, along in piece.outline))
        middle = sum(widths[:number]) + (widths[number] - sum(widths)) / 2
        for piece in shape:
            points = (((middle + across) * narrowing, along * shortening) for across, along in piece.outline)
            outline = tuple(
                (x + along * right + across * down, y + along * down + across * right)
                for across, along in points
            )
            yield Piece(outline=outline, grey=piece.grey)
