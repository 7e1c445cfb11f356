"""Draws pages: as a PDF, or as SVG for a preview. The same booklets always give the same bytes."""

import io
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from itertools import islice

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from muster.paper.blocks import badge, label
from muster.paper.booklet import Booklet
from muster.paper.fonts import displayed, font_name, lacking, printable, shortened
from muster.paper.marks import PIP_CORNERS, Mark, Pip, Shape, Text, placed
from muster.paper.pages import Page
from muster.paper.style import CARD_WIDTH, FOOT, FOOTER, MARGIN, MM_PER_POINT, STRONG, Paper
from muster.text.codes import PaperCode
from muster.text.findings import Finding, warning
from muster.text.language import language, t

Progress = Callable[[int, int], None]  # Is told each page's number, and their total.

_POINTS = 1 / MM_PER_POINT
_CARD_FOOT = 8.0
_HEAD, _BADGE = 5.6, 5.0
_PIP_LINE = 0.5  # In points.
_MARKED = 0.15  # The grey of a ticked pip.


def render_pdf(booklets: Sequence[Booklet], paper: Paper, on_page: Progress | None = None) -> bytes:
    writer = _PdfWriter(paper, " · ".join(booklet.title for booklet in booklets))
    total, pages = sum(len(booklet.pages) for booklet in booklets), finished_pages(booklets, paper)
    for booklet in booklets:
        writer.bookmark(booklet.title, 0, level=0)
        for page in islice(pages, len(booklet.pages)):
            number = writer.canvas.getPageNumber()
            for title, y in page.bookmarks:
                writer.bookmark(title, y, level=1)
            writer.draw(page.marks)
            if on_page:
                on_page(number, total)
    writer.canvas.save()
    return writer.output.getvalue()


def finished_pages(booklets: Sequence[Booklet], paper: Paper) -> Iterator[Page]:
    """Yield every page as it is printed, with its head, its footer and its number."""
    pages = [(booklet, page) for booklet in booklets for page in booklet.pages]
    for number, (booklet, page) in enumerate(pages, 1):
        frame = _card_footer if page.is_cards else _head_and_footer
        marks = frame(booklet, paper, t("paper.page", n=number, total=len(pages)))
        yield replace(page, marks=[*page.marks, *marks])


def missing_characters(pages: Iterable[Page]) -> list[Finding]:
    """Return a warning for each character on the pages that the font lacks."""
    marks = (mark for page in pages for _, _, mark in placed(page.marks))
    texts = {(mark.text, mark.style.font) for mark in marks if isinstance(mark, Text)}
    return [
        warning(
            PaperCode.MISSING_GLYPH,
            letter=letter,
            code=f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip(),
        )
        for letter in sorted({letter for text, font in texts for letter in lacking(text, font)})
    ]


def _head_and_footer(booklet: Booklet, paper: Paper, number: str) -> Iterator[Mark]:
    """Yield the game's name and the army's, with its emblem, then the credit and the page's number."""
    game, right = booklet.game, MARGIN + paper.width
    name, title = str(game.name), shortened(booklet.title, STRONG, paper.width / 2)
    if booklet.emblem:
        yield badge(right - _BADGE, _HEAD, _BADGE, booklet.emblem)
    y = _HEAD + (_BADGE - STRONG.leading) / 2
    yield Text(MARGIN, y, name, displayed(STRONG, game.id, name))
    indent = _BADGE + 1.5 if booklet.emblem else 0
    yield label(right - indent, y, title, displayed(STRONG, game.id, title), "right")
    y = paper.page_height - FOOT + 2
    yield Text(MARGIN, y, shortened(str(game.printer.footnote), FOOTER, paper.width - 24), FOOTER)
    yield label(right, y, f"Muster · {number}", FOOTER, "right")


def _card_footer(booklet: Booklet, paper: Paper, number: str) -> Iterator[Mark]:
    """Yield the page's number, between two cut marks. Each card has the emblem."""
    words = shortened(f"{number} · {booklet.title}", FOOTER, CARD_WIDTH - 4)
    yield label(paper.page_width / 2, paper.page_height - _CARD_FOOT, words, FOOTER, "centre")


class _PdfWriter:
    def __init__(self, paper: Paper, title: str) -> None:
        rl_config.useA85 = 0
        self.height = paper.page_height
        self.output = io.BytesIO()
        self.forms: set[str] = set()
        self.bookmarks = 0
        size = (paper.page_width * _POINTS, paper.page_height * _POINTS)
        self.canvas = Canvas(
            self.output, size, invariant=1, initialFontName=font_name("regular"), lang=language()
        )
        self.canvas.setTitle(title)
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setCreator("Muster")

    def bookmark(self, title: str, y: float, level: int) -> None:
        self.bookmarks += 1
        self.canvas.bookmarkHorizontalAbsolute(key := f"mark{self.bookmarks}", (self.height - y) * _POINTS)
        self.canvas.addOutlineEntry(title, key, level)

    def draw(self, marks: list[Mark]) -> None:
        everything = placed(marks)
        for x, y, mark in everything:
            if isinstance(mark, Shape):
                self._shape(x, y, mark)
        for x, y, mark in everything:
            if isinstance(mark, Pip):
                self._pip(x, y, mark)
        self._texts([(x, y, mark) for x, y, mark in everything if isinstance(mark, Text) and mark.text])
        self.canvas.showPage()

    def _at(self, x: float, y: float) -> str:
        return f"{x * _POINTS:.2f} {(self.height - y) * _POINTS:.2f}"

    def _shape(self, x: float, y: float, shape: Shape) -> None:
        path = " ".join(
            f"{self._at(x + dx, y + dy)} {'l' if n else 'm'}" for n, (dx, dy) in enumerate(shape.points)
        )
        paint = ("s" if shape.closed else "S") if shape.fill is None else ("b" if shape.weight else "f")
        dash = " [2 1.5] 0 d" if shape.dashed else ""
        rgb = " ".join(f"{part / 255:.2f}" for part in bytes.fromhex(shape.colour[1:]))
        fill = f"{rgb} rg" if rgb else f"{shape.fill or 0} g"
        state = f"{shape.weight * _POINTS:.2f} w {shape.grey} G {fill}{dash}"
        self.canvas.addLiteral(f"q 1 j {state} {path} {paint} Q")

    def _pip(self, x: float, y: float, pip: Pip) -> None:
        """Draw a pip. Each kind is defined once as a form, which is several times quicker to repeat."""
        name = f"{pip.shape}{round(pip.size * 100)}{'marked' * pip.marked}"
        if name not in self.forms:
            self.forms.add(name)
            self._define(name, pip)
        self.canvas.addLiteral(f"q 1 0 0 1 {self._at(x, y + pip.size)} cm")
        self.canvas.doForm(name)
        self.canvas.addLiteral("Q")

    def _define(self, name: str, pip: Pip) -> None:
        canvas, size = self.canvas, pip.size * _POINTS
        canvas.beginForm(name, -1, -1, size + 1, size + 1)
        canvas.setLineWidth(_PIP_LINE)
        canvas.setFillGray(_MARKED if pip.marked else 1)
        if pip.shape == "circle":
            canvas.circle(size / 2, size / 2, size / 2, fill=1)
        else:
            path = canvas.beginPath()
            for number, (x, y) in enumerate(PIP_CORNERS[pip.shape]):
                (path.lineTo if number else path.moveTo)(x * size, y * size)
            path.close()
            canvas.drawPath(path, fill=1)
        canvas.endForm()

    def _texts(self, texts: list[tuple[float, float, Text]]) -> None:
        writer, font, grey = self.canvas.beginText(), None, None
        for x, y, text in texts:
            style = text.style
            if font != (style.font, style.size):
                font = style.font, style.size
                writer.setFont(font_name(style.font), style.size)
            if grey != style.grey:
                grey = style.grey
                writer.setFillGray(grey)
            writer.setTextOrigin(
                round(x * _POINTS, 2), round((self.height - y - style.baseline) * _POINTS, 2)
            )
            writer.textLine(printable(text.text, style.font))
        self.canvas.drawText(writer)


def svg_of(marks: Iterable[Mark], width: float, height: float, title: str) -> str:
    """Return a page as SVG. Shapes lie under pips, and pips under text, as in the PDF."""
    everything = placed(marks)
    parts = [_svg_shape(x, y, mark) for x, y, mark in everything if isinstance(mark, Shape)]
    parts += [_svg_pip(x, y, mark) for x, y, mark in everything if isinstance(mark, Pip)]
    parts += [_svg_text(x, y, mark) for x, y, mark in everything if isinstance(mark, Text) and mark.text]
    head = (
        f'<svg class="paper" role="img" aria-label="{escape(title)}" viewBox="0 0 {width:.2f} {height:.2f}">'
    )
    return "".join([head, *parts, "</svg>"])


def _svg_grey(grey: float) -> str:
    return "#" + f"{round(255 * grey):02x}" * 3


def _svg_points(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)


def _svg_shape(x: float, y: float, shape: Shape) -> str:
    tag = "polygon" if shape.closed or shape.fill is not None else "polyline"
    fill = "none" if shape.fill is None else shape.colour or _svg_grey(shape.fill)
    dashes = ' stroke-dasharray="0.7 0.5"' if shape.dashed else ""
    points = _svg_points((x + dx, y + dy) for dx, dy in shape.points)
    paint = f'fill="{fill}" stroke="{_svg_grey(shape.grey)}" stroke-width="{shape.weight:.2f}"'
    return f'<{tag} points="{points}" {paint}{dashes}/>'


def _svg_pip(x: float, y: float, pip: Pip) -> str:
    fill = _svg_grey(_MARKED if pip.marked else 1)
    paint = f'fill="{fill}" stroke="#000" stroke-width="{_PIP_LINE * MM_PER_POINT:.2f}"'
    if pip.shape == "circle":
        radius = pip.size / 2
        return f'<circle cx="{x + radius:.2f}" cy="{y + radius:.2f}" r="{radius:.2f}" {paint}/>'
    corners = ((x + dx * pip.size, y + (1 - dy) * pip.size) for dx, dy in PIP_CORNERS[pip.shape])
    return f'<polygon points="{_svg_points(corners)}" {paint}/>'


def _svg_text(x: float, y: float, text: Text) -> str:
    style = text.style
    weight = ' font-weight="700"' if style.bold else ""
    face = f' font-family="{style.face}"' if style.face else ""
    where = f'x="{x:.2f}" y="{y + style.baseline:.2f}"'
    font = f'font-size="{style.size * MM_PER_POINT:.2f}" fill="{_svg_grey(style.grey)}"{weight}'
    return f"<text {where} {font}{face}>{escape(text.text)}</text>"
