"""What pages are built from: paragraphs, headings, tables, emblems and lines to write on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from muster.look import COLOURS, EMBLEM_FACE, GLYPHS, Emblem, look_of
from muster.paper.fonts import Run, text_width, wrap
from muster.paper.marks import Group, Mark, Shape, Strip, Text, beside, box, gap, rule
from muster.paper.style import (
    BODY,
    FAINT,
    GUTTER,
    HAIRLINE,
    HEADING,
    LABEL,
    MM_PER_POINT,
    RULE,
    SECTION,
    SMALL,
    SMALL_STRONG,
    TINT,
    Paper,
    TextStyle,
)

Align = Literal["left", "centre", "right"]
_SLACK = {"left": 0.0, "centre": 0.5, "right": 1.0}
_CELL_GAP = 1.4
_GLYPH_SHARE = 0.5  # Of a badge's side.
_GLYPH_MIDDLE = 0.375  # Above its baseline, as a share of its size.


def label(x: float, y: float, text: str, style: TextStyle, align: Align = "left") -> Text:
    """Return one line of text, aligned on x."""
    return Text(x - text_width(text, style) * _SLACK[align], y, text, style)


def badge(x: float, y: float, side: float, emblem: Emblem) -> Group:
    """Return an emblem that fills a square. It reads in black and white too, down to a side of 5 mm."""
    look, height = look_of(emblem.game), side * _GLYPH_SHARE
    style = TextStyle(height / MM_PER_POINT, grey=1.0, face=EMBLEM_FACE)
    corners = tuple((across * side, down * side) for across, down in look.outline)
    ground = Shape(0, 0, corners, weight=0, fill=0.0, closed=True, colour=COLOURS[emblem.colour])
    top = side * look.centre + height * _GLYPH_MIDDLE - style.baseline
    return Group(x, y, [ground, label(side / 2, top, GLYPHS[emblem.key], style, "centre")])


def rich(runs: Sequence[Run], width: float, align: Align = "left") -> list[Strip]:
    """Return text in several styles, wrapped to the width, as a strip for each line."""
    strips = []
    tallest = max((style for _, style in runs), key=lambda style: style.size)
    for line in filter(None, wrap(runs, width)):
        line[-1] = (line[-1][0].rstrip(), line[-1][1])
        x = (width - sum(text_width(*run) for run in line)) * _SLACK[align]
        marks: list[Mark] = []
        for text, style in line:
            marks.append(Text(x, tallest.baseline - style.baseline, text, style))
            x += text_width(text, style)
        strips.append(Strip(tallest.leading, marks))
    return strips


def paragraph(words: object, width: float, style: TextStyle = BODY, align: Align = "left") -> list[Strip]:
    parts = [rich([(part, style)], width, align) for part in str(words).split("\n")]
    return [strip for number, part in enumerate(parts) for strip in ([gap(1.0)] if number else []) + part]


def paragraphs(texts: Iterable[object], width: float, style: TextStyle = BODY) -> list[Strip]:
    return [strip for text in texts for strip in paragraph(text, width, style)]


def run_in(
    title: object, words: object, width: float, style: TextStyle = SMALL, bold: TextStyle = SMALL_STRONG
) -> list[Strip]:
    """Return a paragraph that opens with its title in bold."""
    first, _, rest = str(words).partition("\n")
    return rich([(f"{title}  ", bold), (first, style)], width) + (
        paragraph(rest, width, style) if rest else []
    )


def heading(words: object, width: float, style: TextStyle = HEADING, space: float = 3.0) -> list[Strip]:
    """Return an underlined title, which stays with what follows it."""
    weight = RULE * (1.6 if style.size >= SECTION.size else 1)
    underline = Strip(1.5, [rule(0, 0.3, width, weight)])
    return [replace(strip, keep=True) for strip in (gap(space), *paragraph(words, width, style), underline)]


def writing_lines(count: int, width: float, pitch: float = 6.0) -> list[Strip]:
    return [Strip(pitch, [rule(0, pitch - 0.5, width, HAIRLINE, FAINT)]) for _ in range(count)]


def side_by_side(left: list[Strip], right: list[Strip], paper: Paper) -> Strip:
    """Return two columns of a page, which no page break parts."""
    return beside((0, left), (paper.column + GUTTER, right))


def flagged(strips: Iterable[Strip]) -> list[Strip]:
    """Put a heavy bar, which a photocopy keeps, down the left of strips that are 3 mm narrower."""
    return [
        Strip(s.height, [box(0, 0, 1.0, s.height, fill=0.0), Group(3, 0, s.marks)], s.keep) for s in strips
    ]


@dataclass(frozen=True)
class Column:
    title: object = ""
    width: float | None = None  # None shares what the others leave.
    align: Align = "left"
    style: TextStyle = SMALL


class RuledTable:
    """Lays out rows under a header, which is repeated at the top of each page or column."""

    def __init__(self, columns: Sequence[Column], width: float, padding: float = 0.5) -> None:
        spare = width - sum(column.width or 0 for column in columns)
        share = spare / max(1, sum(column.width is None for column in columns))
        self.columns, self.width, self.padding = columns, width, padding
        self.spans = [column.width or share for column in columns]
        self.header: Strip | None = None
        if any(column.title for column in columns):
            titles = [self._cell(n, [(column.title, LABEL)]) for n, column in enumerate(columns)]
            self.header = self._strip(titles, 0.4, tinted=True)
            self.header.keep = True

    def room(self, column: int) -> float:
        """Return the width that a column has for its content."""
        return self.spans[column] - _CELL_GAP

    def row(self, *cells: object, tinted: bool = False) -> Strip:
        """Return one row. A cell is a text, a list of texts each with its style, or a strip that fits."""
        filled = [self._cell(number, cell) for number, cell in enumerate(cells[: len(self.columns)])]
        return replace(self._strip(filled, self.padding, tinted=tinted), header=self.header)

    def rows(self, rows: Iterable[Sequence[object]]) -> list[Strip]:
        return [*self.head(), *(self.row(*cells) for cells in rows)]

    def head(self) -> list[Strip]:
        return [self.header] if self.header else []

    def _cell(self, number: int, cell: object) -> list[Strip]:
        if isinstance(cell, Strip):
            return [cell]
        column, room = self.columns[number], self.room(number)
        texts = cell if isinstance(cell, list) else [(cell, column.style)]
        return [strip for words, style in texts for strip in paragraph(words, room, style, column.align)]

    def _strip(self, cells: list[list[Strip]], padding: float, *, tinted: bool) -> Strip:
        content = beside(*((sum(self.spans[:n]) + _CELL_GAP / 2, cell) for n, cell in enumerate(cells)))
        height = content.height + 2 * padding
        ground = (
            box(0, 0, self.width, height, 0, TINT, TINT)
            if tinted
            else rule(0, height, self.width, grey=FAINT)
        )
        return Strip(height, [ground, Group(0, padding, content.marks)])
