"""Reads a PDF's geometry, and holds it to what a home printer and a pen need."""

from itertools import combinations

import pdfplumber

from muster.paper.fonts import text_width
from muster.paper.marks import Shape, Text, placed
from muster.paper.style import CARD_HEIGHT, CARD_WIDTH

MM = 72 / 25.4
_EDGE = 5 * MM
_LEAST_SIZE = 6.5
_LEAST_PIP = 2.5 * MM - 0.05
_TOUCH = 0.35
_CARD_CORNER = (CARD_WIDTH, CARD_HEIGHT)


def pips_of(page):
    """Pips alone are drawn with a stroke of half a point."""
    return [shape for shape in (*page.curves, *page.rects) if shape["linewidth"] == 0.5 and shape["fill"]]


def _ink(char):
    """From the baseline to the height of a capital."""
    baseline = char["page_height"] - char["matrix"][5]
    return char["x0"], baseline - 0.66 * char["size"], char["x1"], baseline


def _overlaps(boxes):
    cells = {}
    for box in boxes:
        for column in range(int(box[0] // 12), int(box[2] // 12) + 1):
            for row in range(int(box[1] // 12), int(box[3] // 12) + 1):
                cells.setdefault((column, row), []).append(box)
    for near in cells.values():
        for one, other in combinations(near, 2):
            if (
                min(one[2], other[2]) - max(one[0], other[0])
                > _TOUCH
                < min(one[3], other[3]) - max(one[1], other[1])
            ):
                yield one[4], other[4], round(one[0] / MM), round(one[1] / MM)


def faults(path):
    found = []
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            chars = [char | {"page_height": page.height} for char in page.chars if char["text"].strip()]
            pips = pips_of(page)
            for each in (*chars, *page.lines, *page.rects, *page.curves):
                if (
                    min(each["x0"], each["top"], page.width - each["x1"], page.height - each["bottom"])
                    < _EDGE
                ):
                    found.append((page.page_number, "edge", each.get("text")))
            found += [(page.page_number, "small text", c["text"]) for c in chars if c["size"] < _LEAST_SIZE]
            found += [
                (page.page_number, "font", c["fontname"])
                for c in chars
                if "+SourceSansPro" not in c["fontname"]
            ]
            found += [
                (page.page_number, "small pip")
                for pip in pips
                if min(pip["width"], pip["height"]) < _LEAST_PIP
            ]
            boxes = [(*_ink(c), c["text"]) for c in chars] + [
                (p["x0"], p["top"], p["x1"], p["bottom"], "pip") for p in pips
            ]
            found += [(page.page_number, "overprint", *pair) for pair in _overlaps(boxes)]
    return found[:10]


def count_pips(path, *, marked=None):
    with pdfplumber.open(path) as pdf:
        pips = [pip for page in pdf.pages for pip in pips_of(page)]
    return sum(marked is None or (pip["non_stroking_color"] not in (1, (1,))) == marked for pip in pips)


def _box(x, y, mark):
    if isinstance(mark, Text):
        baseline = y + mark.style.baseline
        top = baseline - 0.66 * mark.style.size / MM
        return x, top, x + text_width(mark.text.rstrip(), mark.style), baseline, mark.text
    return x, y, x + mark.size, y + mark.size, "pip"


def layout_faults(pages, paper):
    """As `faults`, but before the pages are drawn, which is a hundred times quicker. It knows cards too."""
    found = []
    for number, page in enumerate(pages, 1):
        marks = list(placed(page.marks))
        boxes = [_box(x, y, mark) for x, y, mark in marks if not isinstance(mark, Shape)]
        boxes = [box for box in boxes if box[4].strip()]
        cards = [(x, y) for x, y, mark in marks if isinstance(mark, Shape) and _CARD_CORNER in mark.points]
        for left, top, right, bottom, text in boxes:
            if min(left, top, paper.page_width - right, paper.page_height - bottom) < 5:
                found.append((number, "edge", text))
            for x, y in cards:
                is_inside = x < left < x + CARD_WIDTH and y < top < y + CARD_HEIGHT
                if is_inside and min(left - x, x + CARD_WIDTH - right, y + CARD_HEIGHT - bottom) < 3:
                    found.append((number, "card's edge", text))
        in_points = [(*(side * MM for side in box[:4]), box[4]) for box in boxes]
        found += [(number, "overprint", *pair) for pair in _overlaps(in_points)]
    return found[:10]


def words_of(pages):
    """All their text, without its spaces, since a line may break at any of them."""
    texts = (mark.text for page in pages for _, _, mark in placed(page.marks) if isinstance(mark, Text))
    return "".join("".join(texts).split())
