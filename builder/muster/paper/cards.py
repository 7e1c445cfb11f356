"""Cards that fit sleeves, nine to a page of their own, with cut marks."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from muster.look import Emblem
from muster.paper.blocks import badge, label, paragraph
from muster.paper.fonts import displayed, shortened, text_width
from muster.paper.marks import Group, Mark, Shape, Strip, Text, box, gap, rule, stack
from muster.paper.pages import Page, fill
from muster.paper.style import (
    CARD_HEIGHT,
    CARD_PADDING,
    CARD_WIDTH,
    FAINT,
    FIGURE,
    HEADING,
    LABEL,
    RULE,
    SECTION,
    Paper,
)
from muster.text.language import t

INNER = CARD_WIDTH - 2 * CARD_PADDING
_ACROSS = 3
_PER_PAGE = 9
_MARK_LENGTH = 1.6  # All the room that Letter leaves between the cards and a 5 mm margin.
_LIFT = 0.5  # Makes room for the page number on Letter.
_BADGE = 5.0


@dataclass
class Card:
    """One card's content. A body that is too long continues on further cards."""

    kind: str
    title: str  # Cards that share one are numbered.
    body: list[Strip]
    corner: str = ""


def body_room(title: str, paper: Paper) -> float:
    """Return the height that a card of this title, numbered or not, has for its body."""
    return CARD_HEIGHT - 2 * CARD_PADDING - _BADGE - _title(_numbered(title, 99, 99), paper).height


def card_pages(cards: Sequence[Card], paper: Paper, emblem: Emblem) -> list[Page]:
    """Return the pages of a deck. They hold nothing else, since they are cut up."""
    faces = [_face(card, paper, emblem) for card in split_and_numbered(cards, paper)]
    top = (paper.page_height - _ACROSS * CARD_HEIGHT) / 2 - _LIFT
    return [
        Page(
            [_grid(faces[start : start + _PER_PAGE], top, paper)],
            [] if start else [(t("paper.cards"), 0)],
            is_cards=True,
        )
        for start in range(0, len(faces), _PER_PAGE)
    ]


def split_and_numbered(cards: Sequence[Card], paper: Paper) -> Iterator[Card]:
    """Yield the cards as they are printed: each with a body that fits, and a title of its own."""
    fitting = [part for card in cards for part in _split(card, paper)]
    totals, seen = Counter(card.title for card in fitting), Counter[str]()
    for card in fitting:
        seen[card.title] += 1
        total = totals[card.title]
        yield replace(card, title=_numbered(card.title, seen[card.title], total)) if total > 1 else card


def _split(card: Card, paper: Paper) -> Iterator[Card]:
    room = body_room(card.title, paper)
    waiting = deque(card.body)
    yield replace(card, body=[fill(waiting, room)])
    while any(strip.marks for strip in waiting):
        yield replace(card, body=[fill(waiting, room)])


def _numbered(title: str, number: int, total: int) -> str:
    return f"{title} ({number}/{total})"


def _grid(faces: list[list[Mark]], top: float, paper: Paper) -> Group:
    marks: list[Mark] = [
        Group(n % _ACROSS * CARD_WIDTH, n // _ACROSS * CARD_HEIGHT, face) for n, face in enumerate(faces)
    ]
    marks += _cut_marks(min(len(faces), _ACROSS), ceil(len(faces) / _ACROSS))
    return Group((paper.page_width - _ACROSS * CARD_WIDTH) / 2, top, marks)


def _cut_marks(across: int, down: int) -> Iterator[Shape]:
    for column in range(across + 1):
        for y in (-_MARK_LENGTH - 0.3, down * CARD_HEIGHT + 0.3):
            yield Shape(column * CARD_WIDTH, y, ((0, 0), (0, _MARK_LENGTH)), 0.2)
    for row in range(down + 1):
        for x in (-3.3, across * CARD_WIDTH + 0.3):
            yield rule(x, row * CARD_HEIGHT, 3, 0.2)


def _face(card: Card, paper: Paper, emblem: Emblem) -> list[Mark]:
    kind = shortened(card.kind.upper(), LABEL, INNER - _BADGE - text_width(card.corner, FIGURE) - 2.5)
    top: list[Mark] = [
        badge(0, -0.3, _BADGE, emblem),
        Text(_BADGE + 1.2, FIGURE.baseline - LABEL.baseline, kind, LABEL),
        label(INNER, 0, card.corner, FIGURE, "right"),
    ]
    content = stack([Strip(_BADGE, top), _title(card.title, paper), *card.body])
    return [box(0, 0, CARD_WIDTH, CARD_HEIGHT, grey=FAINT), Group(CARD_PADDING, CARD_PADDING, content.marks)]


def _title(title: str, paper: Paper) -> Strip:
    """Return a title over its rule, in the largest type that keeps it on one line."""
    styles = [displayed(style, paper.game, title) for style in (SECTION, FIGURE, HEADING)]
    style = next((style for style in styles if text_width(title, style) <= INNER), HEADING)
    lines = paragraph(title, INNER, style)
    lead = gap(SECTION.leading - style.leading if len(lines) == 1 else 0)
    return stack([lead, *lines, Strip(1.6, [rule(0, 0.4, INNER, RULE * 1.6)])])
