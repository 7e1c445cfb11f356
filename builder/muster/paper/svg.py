"""The marks of a page as SVG, for a preview that any browser can show."""

from collections.abc import Iterable
from html import escape

from muster.paper.marks import PIP_CORNERS, Mark, Pip, Shape, Text, placed
from muster.paper.style import MM_PER_POINT

_PIP_LINE = 0.5 * MM_PER_POINT
_MARKED = 0.15


def svg_of(marks: Iterable[Mark], width: float, height: float, title: str) -> str:
    """Shapes lie under pips, and pips under text, as in the PDF."""
    everything = list(placed(marks))
    parts = [_shape(x, y, mark) for x, y, mark in everything if isinstance(mark, Shape)]
    parts += [_pip(x, y, mark) for x, y, mark in everything if isinstance(mark, Pip)]
    parts += [_text(x, y, mark) for x, y, mark in everything if isinstance(mark, Text) and mark.text]
    head = (
        f'<svg class="paper" role="img" aria-label="{escape(title)}" viewBox="0 0 {width:.2f} {height:.2f}">'
    )
    return "".join([head, *parts, "</svg>"])


def _grey(grey: float) -> str:
    return "#" + f"{round(255 * grey):02x}" * 3


def _points(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)


def _shape(x: float, y: float, shape: Shape) -> str:
    tag = "polygon" if shape.closed or shape.fill is not None else "polyline"
    fill = "none" if shape.fill is None else _grey(shape.fill)
    dashes = ' stroke-dasharray="0.7 0.5"' if shape.dashed else ""
    points = _points((x + dx, y + dy) for dx, dy in shape.points)
    paint = f'fill="{fill}" stroke="{_grey(shape.grey)}" stroke-width="{shape.weight:.2f}"'
    return f'<{tag} points="{points}" {paint}{dashes}/>'


def _pip(x: float, y: float, pip: Pip) -> str:
    paint = f'fill="{_grey(_MARKED if pip.marked else 1)}" stroke="#000" stroke-width="{_PIP_LINE:.2f}"'
    if pip.shape == "circle":
        radius = pip.size / 2
        return f'<circle cx="{x + radius:.2f}" cy="{y + radius:.2f}" r="{radius:.2f}" {paint}/>'
    corners = ((x + dx * pip.size, y + (1 - dy) * pip.size) for dx, dy in PIP_CORNERS[pip.shape])
    return f'<polygon points="{_points(corners)}" {paint}/>'


def _text(x: float, y: float, text: Text) -> str:
    style = text.style
    weight = ' font-weight="700"' if style.bold else ""
    where = f'x="{x:.2f}" y="{y + style.baseline:.2f}"'
    font = f'font-size="{style.size * MM_PER_POINT:.2f}" fill="{_grey(style.grey)}"{weight}'
    return f"<text {where} {font}>{escape(text.text)}</text>"
