"""Writes questions as plain lines, and asks them with numbers where a console cannot move its cursor."""

import re
import shutil
import sys
from collections.abc import Sequence

from muster.text.language import t
from muster.text.names import fold, one_line
from muster.ui.terminal.prompts.question import AnyChoice, Back, Leave, Question, complaint_about, matching
from muster.ui.terminal.prompts.screen import wrapped

_PANEL_SIZE = (400, 400)  # So large that nothing is cut or put in columns.
_PADDING = re.compile(r" {2,}")
_MOST_LISTED = 40
_HELP_KEY, _BACK_KEY = "?", "<"


class Transcript:
    """Writes what comes before each question. It starts by explaining the keys."""

    def __init__(self, keys: str) -> None:
        self._panel_lines: set[str] = set()
        write_lines([keys])

    def introduce(self, question: Question) -> None:
        """Write its notice and texts, after the panel's lines that have changed: none is read aloud twice."""
        rows = question.panel(*_PANEL_SIZE) if question.panel else []
        lines = [_PADDING.sub("  ", text.strip("› ")) for _, text in rows]
        changed, self._panel_lines = [line for line in lines if line not in self._panel_lines], set(lines)
        write_lines([*changed, question.notice, *question.lines, *question.hints])


class NumberedChoices:
    """Asks with numbered choices and whole lines of input, and writes no escape code."""

    def __init__(self) -> None:
        self._transcript = Transcript(t("ask.numbered-keys"))

    def put(self, question: Question) -> object:
        self._transcript.introduce(question)
        if question.read is None:
            return _choose(question)
        while True:
            try:
                return question.read(_text(question).strip() or question.default)
            except ValueError as problem:
                write_lines([complaint_about(problem)])


def _text(question: Question) -> str:
    prompt = f"{question.message} [{question.default}]" if question.default else question.message
    write_lines([one_line(prompt), t("ask.numbered-paste") if question.multiline else ""])
    return "\n".join(iter(_read_line, ".")) if question.multiline else _read_line()


def _choose(question: Question) -> AnyChoice:
    shown = matching(question.choices, "")
    usual = min(question.cursor, len(shown) - 1)
    _list(question.message, shown)
    while True:
        typed = _read_line(f"[{usual + 1}] ")
        wants_help, typed = typed.startswith(_HELP_KEY), typed.removeprefix(_HELP_KEY).strip()
        found = _meant(typed or str(usual + 1), shown, question.choices)
        if not found:
            write_lines([t("ask.plain-no-match")])
        elif wants_help:
            write_lines([found[0].help_text or t("ask.numbered-keys")])
        elif len(found) == 1 or found[0].is_called(typed):
            return found[0]
        else:
            shown, usual = found, 0
            _list(question.message, shown)


def _meant(typed: str, shown: Sequence[AnyChoice], among: Sequence[AnyChoice]) -> list[AnyChoice]:
    numbers = {str(number): choice for number, choice in enumerate(shown, 1)}
    return [numbers[typed]] if typed in numbers else matching(among, typed) if fold(typed) else []


def _list(message: str, shown: Sequence[AnyChoice]) -> None:
    lines = [f"{number:>3}. {_choice_line(choice)}" for number, choice in enumerate(shown[:_MOST_LISTED], 1)]
    more = t("ask.plain-more", n=len(shown) - _MOST_LISTED) if len(shown) > _MOST_LISTED else ""
    write_lines([message, *lines, more])


def _read_line(suggestion: str = "") -> str:
    try:
        line = input(f"{suggestion}> ").strip()
    except (EOFError, KeyboardInterrupt, OSError):
        raise Leave from None
    except UnicodeDecodeError:  # Bytes that are no letters in the console's encoding.
        return _read_line(suggestion)
    if line == _BACK_KEY:
        raise Back
    return line


def _choice_line(choice: AnyChoice) -> str:
    aside = " ".join(choice.aside_text.split())
    return one_line(f"{choice.box}{choice.label} — {aside}" if aside else f"{choice.box}{choice.label}")


def write_lines(lines: Sequence[str]) -> None:
    """Write texts wrapped between words, so that none is read aloud in halves."""
    width = shutil.get_terminal_size().columns - 1
    try:
        for text in filter(None, lines):
            sys.stdout.write("".join(f"{line}\n" for line in wrapped(text, width)))
        sys.stdout.flush()
    except OSError:
        raise Leave from None
