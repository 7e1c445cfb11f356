"""Rows of boxes to tick."""

from collections.abc import Iterable
from dataclasses import dataclass

from muster.paper.blocks import label
from muster.paper.fonts import text_width
from muster.paper.marks import Group, Mark, Pip, Strip, Text, box
from muster.paper.style import HAIRLINE, LABEL, PIP, PIP_GAP, RULE, SMALL_STRONG, TINT, TINY, TextStyle

_COUNTED_BY = 5
_ROW = PIP + 1.1


@dataclass(frozen=True)
class InlineItem:
    """Marks that stay on one row, and the space that follows them."""

    width: float
    marks: list[Mark]
    space: float = 1.0


def word(text: str, style: TextStyle = LABEL, space: float = 0.8) -> InlineItem:
    return InlineItem(text_width(text, style), [Text(0, (PIP - style.leading) / 2, text, style)], space)


def glued(*pieces: InlineItem) -> InlineItem:
    """Join items so that no row ends between them."""
    marks: list[Mark] = []
    x = 0.0
    for piece in pieces:
        marks.append(Group(x, 0, piece.marks))
        x += piece.width + piece.space
    return InlineItem(x - pieces[-1].space, marks, pieces[-1].space)


def pips(
    count: int, shape: str = "circle", marked: int = 0, *, title: str = "", space: float = 2.4
) -> list[InlineItem]:
    """Return boxes in fives, so that they can be counted at a glance. A title stays with the first five."""
    pieces = [word(title, space=0.8 if count else space)] if title else []
    for start in range(0, count, _COUNTED_BY):
        numbers = range(start, min(count, start + _COUNTED_BY))
        marks: list[Mark] = [Pip((n - start) * (PIP + PIP_GAP), 0, shape, PIP, n < marked) for n in numbers]
        piece = InlineItem(
            len(marks) * (PIP + PIP_GAP) - PIP_GAP, marks, space if numbers.stop == count else 1.6
        )
        pieces.append(glued(pieces.pop(), piece) if title and not start else piece)
    return pieces


def flow(pieces: Iterable[InlineItem], width: float, row: float = _ROW) -> list[Strip]:
    """Set items in rows, as words are set in lines."""
    rows: list[Strip] = []
    x = width
    for piece in pieces:
        if not rows or x + piece.width > width + 0.01:
            rows.append(Strip(row))
            x = 0.0
        rows[-1].marks.append(Group(x, 0.3, piece.marks))
        x += piece.width + piece.space
    return rows


def numbered_track(count: int, width: float, notes: dict[int, str]) -> list[Strip]:
    """Return numbered boxes. One that has a note is drawn heavy, with the note beside it."""
    size = 5.4
    cell = max(size, text_width(str(count), SMALL_STRONG) + 1.2)
    pieces = []
    for number in range(1, count + 1):
        noted = number in notes
        style = SMALL_STRONG if noted else TINY
        frame = box(0, 0, cell, size, RULE * 1.6 if noted else HAIRLINE * 1.5, fill=TINT if noted else None)
        marks: list[Mark] = [frame, label(cell / 2, (size - style.leading) / 2, str(number), style, "centre")]
        extra = text_width(notes[number], style) + 2 if notes.get(number) else 0.0
        if extra:
            marks.append(Text(cell + 1, (size - style.leading) / 2, notes[number], style))
        pieces.append(InlineItem(cell + extra, marks, 0.6))
    return flow(pieces, width, size + 0.9)
