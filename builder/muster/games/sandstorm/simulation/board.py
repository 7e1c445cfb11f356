"""The geometry of the board, which is two printed maps side by side.

A hex is a number, and a set of hexes is the bits of an integer.
"""

from collections.abc import Callable, Iterator
from functools import cache
from math import atan2, degrees, sqrt

from muster.games.sandstorm.combat.rulebook import Arc

COLUMNS, ROWS = 32, 17
DIRECTIONS = range(6)
LIGHT_COVER, HEAVY_COVER = 36, 12  # Hexes of each.
TERRAINS = _HEAVY, _LIGHT, OPEN = "heavy-cover", "light-cover", "open"  # Keys of the catalog.
# A hex is column × _STRIDE + its height in half hexes. The stride leaves a gap between columns, so that
# the difference of two hexes names one offset, and a shape can be moved by shifting its bits.
_HALF_ROWS = 2 * ROWS
_STRIDE = 2 * _HALF_ROWS
_ORIGIN = COLUMNS * _STRIDE
WIDEST = COLUMNS + ROWS  # No distance reaches this.


def hex_at(column: int, row: int) -> int:
    return column * _STRIDE + 2 * row + column % 2


def _offsets() -> Iterator[tuple[int, int]]:
    for across in range(1 - COLUMNS, COLUMNS):
        for down in range(1 - _HALF_ROWS, _HALF_ROWS):
            if (across + down) % 2 == 0:
                yield across, down


def _arc(bearing: float, facing: int) -> Arc:
    """Return the arc of a bearing. A line through a corner goes to the arc nearer the front."""
    turn = round((bearing - 60 * facing + 180) % 360 - 180, 6)
    if abs(turn) <= 90:
        return Arc.FRONT
    if abs(turn) > 150:
        return Arc.REAR
    return Arc.RIGHT if turn > 0 else Arc.LEFT


class Board:
    """Distances, facings and arcs between hexes.

    Each list is read at `to - from`; a negative offset counts from its end. The sets of hexes that the
    methods return spill beyond the board: intersect them with one that does not.
    """

    def __init__(self) -> None:
        size = 2 * _ORIGIN
        self.hexes = [hex_at(column, row) for column in range(COLUMNS) for row in range(ROWS)]
        self.everywhere = sum(1 << place for place in self.hexes)
        self.centre = hex_at(COLUMNS // 2, ROWS // 2)
        self.distance = [0] * size
        self.facing = [0] * size
        self.arcs = [[Arc.FRONT] * size for _ in DIRECTIONS]
        self._rings = [0] * WIDEST
        self._rears = [0] * len(DIRECTIONS)
        for across, down in _offsets():
            offset = across * _STRIDE + down
            hexes = abs(across) + max(0, (abs(down) - abs(across)) // 2)
            bearing = degrees(atan2(across * sqrt(3), -down))  # Clockwise from north.
            self.distance[offset] = hexes
            self.facing[offset] = int(round(bearing + 30, 6) // 60) % len(DIRECTIONS)
            self._rings[hexes] |= 1 << (_ORIGIN + offset)
            for facing in DIRECTIONS:
                self.arcs[facing][offset] = arc = _arc(bearing, facing)
                if arc is Arc.REAR:
                    self._rears[facing] |= 1 << (_ORIGIN + offset)
        self._discs = [sum(self._rings[: hexes + 1]) for hexes in range(WIDEST)]

    def ring(self, place: int, hexes: int) -> int:
        """Return the hexes at exactly this distance."""
        return self._rings[hexes] >> (_ORIGIN - place) if hexes < WIDEST else 0

    def within(self, place: int, hexes: int) -> int:
        """Return the hexes at this distance or less."""
        return self._discs[min(hexes, WIDEST - 1)] >> (_ORIGIN - place) if hexes >= 0 else 0

    def between(self, place: int, least: int, most: int) -> int:
        """Return the hexes from one distance, of 1 at least, to another."""
        return (self._discs[min(most, WIDEST - 1)] ^ self._discs[min(least, WIDEST) - 1]) >> (_ORIGIN - place)

    def behind(self, place: int, facing: int) -> int:
        """Return the hexes in the rear arc of a mech."""
        return self._rears[facing] >> (_ORIGIN - place)


@cache
def shared_board() -> Board:
    return Board()


def scatter_cover(board: Board, random: Callable[[], float]) -> dict[str, int]:
    """Return the hexes of each terrain. Cover falls anywhere, and two may fall on the same hex."""

    def some(count: int) -> int:
        return sum({1 << board.hexes[int(random() * len(board.hexes))] for _ in range(count)})

    heavy, light = some(HEAVY_COVER), some(LIGHT_COVER)
    return {_HEAVY: heavy, _LIGHT: light & ~heavy, OPEN: board.everywhere & ~(heavy | light)}


def pick_hex(hexes: int, random: Callable[[], float]) -> int:
    """Pick the first or the last hex of a set, so that neither end of the board is favoured."""
    return (hexes if random() < 0.5 else hexes & -hexes).bit_length() - 1
