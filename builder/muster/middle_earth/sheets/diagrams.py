"""A formation seen from above, its front at the top."""

from itertools import chain, islice, repeat
from math import isqrt

from muster.core.text.language import t
from muster.middle_earth.rules.formations import Ranks, arm_of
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


def rank_shapes(ranks: Ranks) -> list[list[str]]:
    """A rectangle's third rank takes the spears that its second leaves over, and then pikes."""
    lengths = rank_lengths(ranks)
    if ranks.key != "rectangle":
        return [["circle"] * length for length in lengths]
    warrior, spear, pike = _RECTANGLE_ARMS
    spears = sum(count for model, count in ranks.members if arm_of(model) == "spear")
    third = min(max(spears - lengths[0], 0), lengths[0])
    order = chain([warrior] * lengths[0], [spear] * (lengths[0] + third), repeat(pike))
    return [list(islice(order, length)) for length in lengths]


def rank_diagram(ranks: Ranks, width: float) -> list[Strip]:
    strips = paragraph(t("middle-earth-sheet.front"), width, ASIDE, "centre")
    pitch = _PITCH * (1.4 if ranks.key in ("staggered", "line") else 1)
    for rank, shapes in enumerate(rank_shapes(ranks)):
        length = len(shapes)
        shift = pitch * (0.25 if rank % 2 else -0.25) if ranks.key == "staggered" else 0
        if (length + 1) * pitch > width:
            strips += flow([pip for shape in shapes for pip in pips(1, shape, space=0.4)], width)
        else:
            left = (width - (length - 1) * pitch - PIP) / 2 + shift
            strips.append(
                Strip(_PITCH, [Pip(left + file * pitch, 0.4, shape) for file, shape in enumerate(shapes)])
            )
    if ranks.key == "rectangle":
        legend = zip(
            _RECTANGLE_ARMS,
            ("middle-earth-sheet.warriors", "middle-earth-sheet.spears", "middle-earth-sheet.pikes"),
            strict=True,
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
