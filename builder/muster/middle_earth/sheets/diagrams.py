"""A formation seen from above, its front at the top."""

from math import isqrt

from muster.core.language import t
from muster.middle_earth.rules.formations import Ranks
from muster.paper.blocks import paragraph
from muster.paper.marks import Pip, Strip
from muster.paper.style import ASIDE, PIP
from muster.paper.trackers import flow, pips, word

_PITCH = PIP + 0.7
_RECTANGLE_ARMS = ("circle", "triangle", "diamond")


def rank_lengths(ranks: Ranks) -> list[int]:
    size = ranks.kind.sizes[ranks.step]
    if ranks.key == "triangle":  # The larger sizes make no perfect triangle: the rear ranks take the rest.
        lengths = list(range(1, (isqrt(8 * size + 1) + 1) // 2))
        for extra in range(size - sum(lengths)):
            lengths[-1 - extra] += 1
        return lengths
    count = ranks.kind.ranks[ranks.step] if ranks.kind.ranks else isqrt(size)
    return [size // count + (rank < size % count) for rank in range(count)]


def rank_diagram(ranks: Ranks, width: float) -> list[Strip]:
    strips = paragraph(t("earthsheet.front"), width, ASIDE, "centre")
    pitch = _PITCH * (1.4 if ranks.key in ("staggered", "line") else 1)
    for rank, length in enumerate(rank_lengths(ranks)):
        shape = _RECTANGLE_ARMS[(0, 1, 1)[rank] if rank < 3 else 2] if ranks.key == "rectangle" else "circle"
        shift = pitch * (0.25 if rank % 2 else -0.25) if ranks.key == "staggered" else 0
        if (length + 1) * pitch > width:
            strips += flow(pips(length, shape), width)
        else:
            left = (width - (length - 1) * pitch - PIP) / 2 + shift
            strips.append(Strip(_PITCH, [Pip(left + file * pitch, 0.4, shape) for file in range(length)]))
    if ranks.key == "rectangle":
        legend = zip(
            _RECTANGLE_ARMS, ("earthsheet.warriors", "earthsheet.spears", "earthsheet.pikes"), strict=True
        )
        strips += flow(
            [
                piece
                for shape, key in legend
                for piece in (*pips(1, shape, space=0.8), word(t(key), space=2.5))
            ],
            width,
        )
    return strips
