"""Cards that fit sleeves, nine to a page, with cut marks."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from muster.core.text.language import t
from muster.paper.blocks import label, paragraph, writing_lines
from muster.paper.fonts import shortened, text_width
from muster.paper.marks import Group, Mark, Shape, Strip, Text, box, gap, rule, stack
from muster.paper.pages import Page, fill
from muster.paper.style import (
    CARD_HEIGHT,
    CARD_PADDING,
    CARD_WIDTH,
    FAINT,
    FIGURE,
    FOOTER,
    HEADING,
    LABEL,
    RULE,
    SECTION,
    Paper,
)

INNER = CARD_WIDTH - 2 * CARD_PADDING
_ACROSS = 3
_MARK_LENGTH = 1.6  # All the room that Letter leaves between the cards and a 5 mm margin.
_LIFT = 0.5  # Makes room for the page number on Letter.
_FOOT = 3.5
_WRITING_PITCH = 6.5


@dataclass
class Card:
    kind: str
    title: str
    body: list[Strip]
    corner: str = ""
    foot: str = ""
    to_write_on: bool = False


def card_pages(cards: Sequence[Card], paper: Paper) -> list[Page]:
    faces = [face for card in cards for face in _faces(card)]
    left = (paper.page_width - _ACROSS * CARD_WIDTH) / 2
    top = (paper.page_height - _ACROSS * CARD_HEIGHT) / 2 - _LIFT
    pages = []
    for start in range(0, len(faces), _ACROSS**2):
        batch = faces[start : start + _ACROSS**2]
        marks: list[Mark] = [
            Group(n % _ACROSS * CARD_WIDTH, n // _ACROSS * CARD_HEIGHT, face) for n, face in enumerate(batch)
        ]
        marks += _cut_marks(min(len(batch), _ACROSS), -(-len(batch) // _ACROSS))
        pages.append(Page([Group(left, top, marks)], [] if start else [(t("paper.cards"), 0)], is_cards=True))
    return pages


def _cut_marks(across: int, down: int) -> Iterator[Shape]:
    for column in range(across + 1):
        for y in (-_MARK_LENGTH - 0.3, down * CARD_HEIGHT + 0.3):
            yield Shape(column * CARD_WIDTH, y, ((0, 0), (0, _MARK_LENGTH)), 0.2)
    for row in range(down + 1):
        for x in (-3.3, across * CARD_WIDTH + 0.3):
            yield rule(x, row * CARD_HEIGHT, 3, 0.2)


def _faces(card: Card) -> Iterator[list[Mark]]:
    title = _title(card)
    room = CARD_HEIGHT - 2 * CARD_PADDING - FIGURE.leading - title.height - _FOOT
    waiting = deque(card.body)
    bodies = [fill(waiting, room)]
    while any(strip.marks for strip in waiting):
        bodies.append(fill(waiting, room))
    if card.to_write_on:
        lines = writing_lines(int((room - bodies[-1].height) / _WRITING_PITCH), INNER, _WRITING_PITCH)
        bodies[-1] = stack([bodies[-1], *lines])
    for number, body in enumerate(bodies, 1):
        kind = f"{card.kind} · {number}/{len(bodies)}" if len(bodies) > 1 else card.kind
        kind = shortened(kind.upper(), LABEL, INNER - text_width(card.corner, FIGURE) - 1)
        top = Strip(
            FIGURE.leading,
            [
                Text(0, FIGURE.baseline - LABEL.baseline, kind, LABEL),
                label(INNER, 0, card.corner, FIGURE, "right"),
            ],
        )
        foot = t("paper.continued") if number < len(bodies) else card.foot
        yield [
            box(0, 0, CARD_WIDTH, CARD_HEIGHT, grey=FAINT),
            Group(CARD_PADDING, CARD_PADDING, stack([top, title, body]).marks),
            Text(
                CARD_PADDING,
                CARD_HEIGHT - CARD_PADDING - FOOTER.leading + 0.5,
                shortened(foot, FOOTER, INNER),
                FOOTER,
            ),
        ]


def _title(card: Card) -> Strip:
    lines = paragraph(card.title, INNER, SECTION)
    if len(lines) > 2:
        lines = paragraph(card.title, INNER, HEADING)
    return stack([*lines, Strip(1.0, [rule(0, 0.6, INNER, RULE * 1.6)]), gap(1.6)])
