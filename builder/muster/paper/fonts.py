"""Measures and wraps text, and checks it against the font."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from reportlab.pdfbase import pdfmetrics, ttfonts

from muster.look import font_files
from muster.paper.style import MM_PER_POINT, TextStyle
from muster.text.names import one_line

Run = tuple[str, TextStyle]
_STAND_IN = "?"
# A space is no place to break before French punctuation or a unit, inside a mixed fraction,
# around "×", in "[de mémoire]", or between a name and its bonus or roll.
_KEPT_SPACE = (
    r"« |× |\[\w\w |\d (?=\d+/\d|cm\b|t\b)|(?<=\d)\+ (?=[^\W\d])| (?=[:;!?»%·×])"
    r"|(?<=[^\W\d]) (?=[+−]\d|\d\+|\d+(?: ·|$))"
)
_BEFORE_A_FRACTION = re.compile(r"(?<=\d) (?=\d+/\d)")
_WORD = re.compile(rf"(?:{_KEPT_SPACE}|[^ ])+ *| +")


@cache
def _font(name: str) -> ttfonts.TTFont:
    font = ttfonts.TTFont(name, font_files()[name])
    pdfmetrics.registerFont(font)
    return font


def font_name(font: str) -> Any:
    return _font(font).fontName


@cache
def _widths(font: str) -> dict[str, float]:
    face: Any = _font(font).face
    return {chr(code): width for code, width in face.charWidths.items() if face.charToGlyph.get(code)}


def _spaced(text: str) -> str:
    """Double the space of a mixed fraction. The font's is so narrow that 7 7/8 would read as 77/8."""
    return _BEFORE_A_FRACTION.sub("  ", text) if "/" in text else text


def lacking(text: str, font: str) -> set[str]:
    """Return the characters of the text that the font lacks."""
    return set(text).difference(_widths(font))


def printable(text: str, font: str) -> str:
    """Return the text as it is printed, with a stand-in for each character that the font lacks."""
    return _spaced(text).translate({ord(letter): _STAND_IN for letter in lacking(text, font)})


@lru_cache(maxsize=20_000)
def text_width(text: str, style: TextStyle) -> float:
    """Return a text's width in millimetres."""
    widths = _widths(style.font)
    return (
        sum(widths.get(letter, widths[_STAND_IN]) for letter in _spaced(text))
        * style.size
        / 1000
        * MM_PER_POINT
    )


def wrap(runs: Sequence[Run], width: float) -> list[list[Run]]:
    """Break runs of text into lines. Nothing is dropped: a word that is wider than the line is broken."""
    lines: list[list[Run]] = [[]]
    used = 0.0
    for text, style in runs:
        for word in _WORD.findall(one_line(text)):
            for piece in _pieces(word, style, width):
                if lines[-1] and used + text_width(piece.rstrip(), style) > width + 0.01:
                    lines.append([])
                    used = 0.0
                same = lines[-1] and lines[-1][-1][1] is style
                lines[-1].append((lines[-1].pop()[0] + piece if same else piece, style))
                used += text_width(piece, style)
    return lines


def _pieces(word: str, style: TextStyle, width: float) -> list[str]:
    if text_width(word.rstrip(), style) <= width + 0.01:
        return [word]
    pieces = [""]
    for letter in word:
        if pieces[-1] and text_width(pieces[-1] + letter, style) > width:
            pieces.append("")
        pieces[-1] += letter
    return pieces


def shortened(text: str, style: TextStyle, width: float) -> str:
    """Cut a text to the width, with an ellipsis. Use it only where the whole text stands elsewhere."""
    text = one_line(text)
    if text_width(text, style) <= width:
        return text
    return _pieces(text, style, width - text_width("…", style))[0].rstrip() + "…"


def displayed(style: TextStyle, game: str, text: object = "") -> TextStyle:
    """Return the style in the game's display face, unless that face lacks a letter of the text."""
    return style._replace(face=game) if game and not lacking(str(text), game) else style
