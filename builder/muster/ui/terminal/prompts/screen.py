"""Lays out a question as rows of text on a terminal, and keeps its cursor, search and help."""

import re
import textwrap

from prompt_toolkit.utils import get_cwidth

from muster.text.language import t
from muster.text.names import fold, one_line
from muster.ui.terminal.prompts.question import AnyChoice, Question, StyledText, complaint_about, matching

_LEAST_CHOICES = 7
_DETAIL_LINES = 2
_PASTE_LINES = 6
_MOST_SHORT_ROWS = 12  # What was written above then stays in view.
_GAP = "   "  # Between a label and its aside, at least.

_KEPT_SPACE = re.compile(r"(?<=«) |(?<=\S) (?=[:;!?»%])")  # French punctuation stays with its word.


def fit(text: str, width: int) -> str:
    """Return the text cut or padded to exactly `width` cells."""
    text = one_line(text)
    if get_cwidth(text) > width:
        text = text[: max(0, width - 1)]
        while text and get_cwidth(text) >= width:
            text = text[:-1]
        text += "…"
    return text + " " * (width - get_cwidth(text))


def spread(left: str, right: str, width: int) -> str:
    """Return one row, with a text at each end."""
    right = fit(right, min(get_cwidth(right), width * 2 // 3))
    return fit(left, width - get_cwidth(right) - 1) + " " + right


def wrapped(text: str, width: int) -> list[str]:
    lines = []
    for line in map(one_line, text.split("\n")):
        indent = "  " if line.startswith(("!", "?", "-")) else " " * (len(line) - len(line.lstrip()))
        rows = textwrap.wrap(_KEPT_SPACE.sub("\0", line), max(10, width), subsequent_indent=indent[:8])
        lines += [row.replace("\0", " ") for row in rows] or [""]
    return lines


def _aside(choice: AnyChoice, width: int) -> str:
    room = max(width // 3, width - get_cwidth(str(choice.label)) - len(f"» [x] {_GAP}"))
    return fit(choice.aside_text, min(get_cwidth(one_line(choice.aside_text)), room))


class Screen:
    """One question as it stands on the full screen: the rows above the typing line, and those below."""

    def __init__(self, question: Question) -> None:
        self.question, self.page = question, question.lines
        self.typed = question.typed or (question.default if question.long or question.multiline else "")
        self.shown = matching(question.choices, "" if self._is_page else self.typed)
        self.answer: object = None
        self.cursor = min(question.cursor, max(0, len(self.shown) - 1))
        self.scroll = 0
        self.helping = False
        self.complaint = ""
        self._panels: dict[tuple[int, int], list[StyledText]] = {}

    @property
    def current(self) -> AnyChoice | None:
        return self.shown[self.cursor] if self.shown else None

    @property
    def can_tick(self) -> bool:
        return self.current is not None and self.current.ticked is not None and not self.helping

    @property
    def _is_page(self) -> bool:
        """Whether the question is only a text to read, which has nothing to search."""
        return bool(self.question.lines) and len(self.question.choices) == 1

    @property
    def input_height(self) -> int:
        return _PASTE_LINES if self.question.multiline or self.question.long else 1

    def retype(self, typed: str) -> None:
        self.typed, self.complaint, self.helping = typed, "", False
        if not self._is_page:
            self.shown, self.cursor = matching(self.question.choices, typed), 0

    def resumed_search(self) -> str | None:
        """Return the whole search, if the letter just typed goes on with a name in which Space ticked."""
        if not self.question.spaced_search or not fold(self.typed):
            return None
        whole, self.question.spaced_search = f"{self.question.spaced_search} {self.typed}", ""
        names = (name for choice in self.question.choices for name in choice.search_text.split("|"))
        return whole if any(f" {fold(whole)}" in f" {name}" for name in names) else None

    def accept(self) -> bool:
        """Handle Enter, and return whether there is now an `answer`."""
        question = self.question
        if self.helping:
            self.toggle_help()
            return False
        if question.read is None:
            self.answer, question.cursor = self.current, 0 if self.typed else self.cursor
            return self.answer is not None
        try:
            self.answer = question.read(self.typed.strip() or question.default)
        except ValueError as problem:
            self.complaint = complaint_about(problem)
            return False
        return True

    def move(self, steps: int) -> None:
        if self.helping or (self.page and (len(self.shown) < 2 or abs(steps) > 1)):
            self.scroll = max(0, self.scroll + steps)
        elif self.shown and abs(steps) == 1:
            self.cursor = (self.cursor + steps) % len(self.shown)
        elif self.shown:
            self.cursor = max(0, min(self.cursor + steps, len(self.shown) - 1))

    def toggle_help(self) -> None:
        self.helping, self.scroll = not self.helping, 0

    def above(self, width: int, height: int) -> list[StyledText]:
        question = self.question
        notice = wrapped(question.notice, width)[:4] if question.notice else []
        message = wrapped(question.message, width)[:3]
        room = height - len(notice) - len(message) - _LEAST_CHOICES - _DETAIL_LINES - 3
        size = (width, min(room, 3) if question.lines else room)
        if question.panel and size not in self._panels:
            self._panels[size] = question.panel(*size)
        rows = [*self._panels.get(size, [("title", "Muster")]), ("faint", "─" * width)]
        return [*rows, *(("notice", line) for line in notice), *(("question", line) for line in message)]

    def below(self, width: int, height: int) -> list[StyledText]:
        room = max(1, height - len(self.above(width, height)) - self.input_height - 1)
        if self.helping:
            rows = self._help(width, room)
        elif self.page:
            page = wrapped("\n".join(self.page), width)
            choices = self._choices(width, min(len(self.shown), max(4, room - len(page) - 1)))
            rows = [*self._scrolled(page, room - len(choices)), *choices]
        elif self.question.read:
            rows = [("error", line) for line in wrapped(self.complaint, width)]
            rows += [("faint", line) for hint in self.question.hints for line in wrapped(hint, width)]
        else:
            rows = self._choices(width, max(1, room - _DETAIL_LINES))
            rows += [("", "")] * (room - _DETAIL_LINES - len(rows)) + self._detail(width)
        return [*rows[:room], *[("", "")] * (room - len(rows)), ("faint", fit(self._hint(), width))]

    def _help(self, width: int, room: int) -> list[StyledText]:
        text = (self.current.help_text if self.current else "") or t("ask.keys")
        return self._scrolled(wrapped(text, width), room)

    def _scrolled(self, lines: list[str], room: int) -> list[StyledText]:
        if len(lines) <= room:
            return [("", line) for line in lines]
        room = max(1, room - 1)
        self.scroll = min(self.scroll, len(lines) - room)
        place = t("ask.scroll", first=self.scroll + 1, last=self.scroll + room, total=len(lines))
        return [*(("", line) for line in lines[self.scroll : self.scroll + room]), ("faint", place)]

    def _choices(self, width: int, room: int) -> list[StyledText]:
        if not self.shown:
            return [("error", t("ask.no-match"))]
        first, last = self._in_view(width, room)
        if last - first < len(self.shown) and room > 1:  # A row says how far the list goes on.
            first, last = self._in_view(width, room - 1)
            place = t("ask.scroll", first=first + 1, last=last, total=len(self.shown))
            return [*self._rows(first, last, width)[: room - 1], ("faint", f"  {place}")]
        return self._rows(first, last, width)[:room]

    def _in_view(self, width: int, room: int) -> tuple[int, int]:
        """Return the range of as many whole choices as fit, with the current one near the middle."""
        first, last = self.cursor, self.cursor + 1
        room -= len(self._lines(self.cursor, width))
        while True:
            above_first = self.cursor - first < last - self.cursor
            for number in (first - 1, last) if above_first else (last, first - 1):
                if 0 <= number < len(self.shown) and (height := len(self._lines(number, width))) <= room:
                    first, last, room = min(first, number), max(last, number + 1), room - height
                    break
            else:
                return first, last

    def _rows(self, first: int, last: int, width: int) -> list[StyledText]:
        return [
            ("current" if number == self.cursor else "", line)
            for number in range(first, last)
            for line in self._lines(number, width)
        ]

    def _lines(self, number: int, width: int) -> list[str]:
        """Return the rows of one choice. Its label is never cut: it runs on below, and its aside shrinks."""
        choice = self.shown[number]
        lead, aside = f"{'»' if number == self.cursor else ' '} {choice.box}", _aside(choice, width)
        room = width - len(lead) - get_cwidth(aside) - len(_GAP)
        first, *rest = wrapped(one_line(str(choice.label)), room)
        return [
            f"{lead}{fit(first, room)}{_GAP}{aside}",
            *(fit(" " * (len(lead) + 1) + line, width) for line in rest),
        ]

    def _detail(self, width: int) -> list[StyledText]:
        """Return the start of the current choice's help, or else the whole of an aside that was cut short."""
        if (choice := self.current) is None:
            return []
        cut = choice.aside_text if _aside(choice, width) != one_line(choice.aside_text) else ""
        lines = wrapped((choice.help_text or cut).replace("\n", " · "), width - 2)
        if len(lines) > _DETAIL_LINES:
            lines[_DETAIL_LINES - 1] += " …"
        return [("faint", line) for line in lines[:_DETAIL_LINES]]

    def _hint(self) -> str:
        question = self.question
        if self.helping:
            return t("ask.hint-help")
        if question.read:
            return t("ask.hint-paste" if question.multiline else "ask.hint-text")
        if question.lines:
            return t("ask.hint-read")
        ticks = any(choice.ticked is not None for choice in question.choices)
        return t("ask.hint-tick" if ticks else "ask.hint-menu" if question.in_menu else "ask.hint-pick")


class ShortScreen(Screen):
    """Only the question and its choices, in as few rows as they need. The rest is written above them."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.page = ()

    def above(self, width: int, height: int) -> list[StyledText]:
        return [("question", line) for line in wrapped(self.question.message, width)]

    def below(self, width: int, height: int) -> list[StyledText]:
        room = max(1, min(_MOST_SHORT_ROWS, height - len(self.above(width, height)) - _DETAIL_LINES - 2))
        if self.helping:
            return self._help(width, room)
        if self.question.read is None:
            return [*self._choices(width, room), *self._detail(width)]
        rows = [("error", line) for line in wrapped(self.complaint, width) if line]
        return [*rows, ("faint", fit(self._hint(), width))] if self.question.multiline else rows
