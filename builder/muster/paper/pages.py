"""Breaks strips into pages. What does not fit continues; nothing is shrunk or dropped."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from muster.paper.blocks import heading, writing_lines
from muster.paper.fonts import displayed
from muster.paper.marks import Group, Mark, Strip, stack, total_height
from muster.paper.style import GUTTER, MARGIN, SECTION, TOP, Paper
from muster.text.language import t

_SECTION_GAP = 5.0
_NOTE_PITCH = 7.0
_MOST_NOTE_LINES = 8
_WORTH_FILLING = 0.2  # A section starts below another when this share of the page is free.


@dataclass
class Section:
    """A titled part of a booklet, which starts below the one before it if there is room."""

    title: str
    strips: list[Strip]
    columns: list[Strip] = field(default_factory=list)  # Set in two columns, after the strips.
    unbroken: bool = False  # Worth a new page, if that keeps it in one piece.
    new_page: bool = False


@dataclass
class Page:
    marks: list[Mark] = field(default_factory=list)
    bookmarks: list[tuple[str, float]] = field(default_factory=list)
    is_cards: bool = False
    room: float = 0.0  # What the text leaves free, above the foot.


BookletPart = Section | Page  # A section runs on from the one before it. A page is laid out already.


def titled(
    title: str,
    paper: Paper,
    strips: Sequence[Strip] = (),
    columns: Sequence[Strip] = (),
    *,
    new_page: bool = False,
) -> Section:
    """Return a section that opens with its title, in the game's face."""
    head = heading(title, paper.width, displayed(SECTION, paper.game, title), space=0)
    return Section(title, [*head, *strips], list(columns), unbroken=not columns, new_page=new_page)


def fill(waiting: deque[Strip], height: float, *, force: bool = True) -> Strip:
    """Take strips from the front while they fit, as one column. With `force`, always take something."""
    column = Strip(0.0)

    def take(strip: Strip) -> None:
        column.marks.append(Group(0, column.height, strip.marks))
        column.height += strip.height

    while waiting and not waiting[0].marks:
        waiting.popleft()
    header = waiting[0].header if waiting else None
    if header and (force or header.height + waiting[0].height <= height):
        take(header)
    start = column.height
    while waiting:
        chain, needed = _chain(waiting)
        if column.height + needed > height + 0.01:
            if not force or (column.height > start and needed <= height):
                break
            chain = 1  # Too tall for any column: it has to break somewhere.
            if column.height + waiting[0].height > height + 0.01:
                if waiting[0].height + start > height and height - column.height > height / 4:
                    upper, lower = waiting.popleft().split(height - column.height)
                    take(upper)
                    waiting.appendleft(lower)
                break
        for _ in range(chain):
            take(waiting.popleft())
    return column


def _chain(waiting: deque[Strip]) -> tuple[int, float]:
    """Return the number and the height of the first strips that must stay together."""
    count, height = 0, 0.0
    for strip in waiting:
        count, height = count + 1, height + strip.height
        if not strip.keep:
            break
    return count, height


class _Paginator:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.pages: list[Page] = []
        self.y = paper.height

    @property
    def room(self) -> float:
        return self.paper.height - self.y

    def new_page(self) -> None:
        self.pages.append(Page())
        self.y = 0.0

    def place(self, *columns: Strip) -> None:
        for number, column in enumerate(columns):
            x = MARGIN + number * (self.paper.column + GUTTER)
            self.pages[-1].marks.append(Group(x, TOP + self.y, column.marks))
        self.y += max(column.height for column in columns)
        self.pages[-1].room = self.room

    def add(self, section: Section) -> None:
        self.y += _SECTION_GAP
        height = total_height(section.strips) + 0.6 * total_height(section.columns)
        share = 0.5 if section.unbroken and height <= self.paper.height else _WORTH_FILLING
        if section.new_page or self.room < min(height, self.paper.height * share):
            self.new_page()
        self.pages[-1].bookmarks.append((section.title, TOP + self.y))
        for strips, count in ((section.strips, 1), (section.columns, 2)):
            waiting = deque(strips)
            while any(strip.marks for strip in waiting):
                self.place(*self._columns(waiting, count))
                if any(strip.marks for strip in waiting):
                    self.new_page()

    def _columns(self, waiting: deque[Strip], count: int) -> list[Strip]:
        """Fill the columns of the present page. The last ones of a section are balanced."""
        height = total_height(waiting) / count
        while count > 1 and height < self.room:
            trial = deque(waiting)
            columns = [fill(trial, height, force=False) for _ in range(count)]
            if not any(strip.marks for strip in trial):
                waiting.clear()
                return columns
            height += 3
        return [fill(waiting, self.room, force=self.y == 0) for _ in range(count)]


def set_text(sections: Iterable[Section], paper: Paper) -> list[Page]:
    """Return the pages of the sections."""
    paginator = _Paginator(paper)
    for section in sections:
        paginator.add(section)
    return paginator.pages


def paginate(parts: Sequence[BookletPart], paper: Paper) -> list[Page]:
    """Return the sections' pages, with lines for notes on the first that has room; then the whole pages."""
    pages = set_text((part for part in parts if isinstance(part, Section)), paper)
    for page in pages:
        if page.room > paper.height * _WORTH_FILLING:
            count = min(_MOST_NOTE_LINES, int(page.room / _NOTE_PITCH) - 2)
            title = heading(t("paper.notes"), paper.width, space=_SECTION_GAP)
            notes = stack([*title, *writing_lines(count, paper.width, _NOTE_PITCH)])
            page.marks.append(Group(MARGIN, TOP + paper.height - page.room, notes.marks))
            page.room -= notes.height
            break
    return pages + [part for part in parts if isinstance(part, Page)]
