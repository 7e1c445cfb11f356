"""The page style of templates/styles, and the options of one printing."""

from dataclasses import dataclass
from typing import NamedTuple

from muster.resources import data_folder, read_shipped

MM_PER_POINT = 25.4 / 72
_STYLE = read_shipped(data_folder("templates") / "styles" / "page.toml")


class TextStyle(NamedTuple):
    size: float
    bold: bool = False
    grey: float = 0.0
    face: str = ""  # One of `look.font_files`, in place of the text's own.

    @property
    def font(self) -> str:
        return self.face or ("bold" if self.bold else "regular")

    @property
    def leading(self) -> float:
        return self.size * MM_PER_POINT * 1.2

    @property
    def baseline(self) -> float:
        return self.size * MM_PER_POINT * 0.9


def _type(name: str) -> TextStyle:
    return TextStyle(**_STYLE["text"][name])


TITLE, SECTION, HEADING, FIGURE = map(_type, ("title", "section", "heading", "figure"))
CARD, STRONG, BODY = map(_type, ("card", "strong", "body"))
SMALL, SMALL_STRONG, ASIDE = map(_type, ("small", "small_strong", "aside"))
LABEL, TINY, TINY_STRONG, FOOTER = map(_type, ("label", "tiny", "tiny_strong", "foot"))
MARGIN, TOP, FOOT, GUTTER, PIP, PIP_GAP = (
    float(_STYLE["page"][k]) for k in ("margin", "top", "foot", "gutter", "pip", "pip_gap")
)
HAIRLINE, RULE, FAINT, TINT = (float(_STYLE["page"][key]) for key in ("hairline", "rule", "faint", "tint"))
CARD_WIDTH, CARD_HEIGHT, CARD_PADDING = (float(_STYLE["card"][key]) for key in ("width", "height", "padding"))


@dataclass(frozen=True)
class Paper:
    """The size of paper and the unit of distance to print for. Its widths and heights are millimetres."""

    size: str = "a4"
    units: str = "cm"
    game: str = ""  # Whose display face the titles take.

    @property
    def page_width(self) -> float:
        return float(_STYLE["papers"][self.size][0])

    @property
    def page_height(self) -> float:
        return float(_STYLE["papers"][self.size][1])

    @property
    def width(self) -> float:
        return self.page_width - 2 * MARGIN

    @property
    def height(self) -> float:
        return self.page_height - TOP - FOOT

    @property
    def column(self) -> float:
        return (self.width - GUTTER) / 2
