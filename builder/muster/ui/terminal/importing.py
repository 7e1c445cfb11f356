"""Settling the lines of an import that could not be read with certainty."""

from collections.abc import Callable
from enum import Enum, auto

from muster.importing.pasting import settling_offers, unsettled_lines
from muster.importing.report import DROP, Answers, ImportReport, SourceLine
from muster.lists.editor import ListEditor
from muster.text.findings import MusterError
from muster.text.language import t
from muster.ui.terminal.prompts.asker import Asker
from muster.ui.terminal.prompts.question import Choice


class _Handling(Enum):
    """What to do with a line, other than picking one of its readings."""

    RETYPE = auto()
    LATER = auto()
    ALL_LATER = auto()
    DISMISS = auto()
    UNDO = auto()


def settle_source(ask: Asker, read: Callable[[Answers], ImportReport]) -> Answers:
    """Ask about each doubtful line. The source is read again each time, as one may settle others."""
    answers: dict[int, str] = {}
    put_off: set[int] = set()
    report = read(answers)
    while waiting := [line for line in report.doubtful if line.number not in put_off]:
        line = waiting[0]
        others = [Choice(_Handling.LATER, t("exchange.decide-later"))]
        if len(waiting) > 1:
            others.append(Choice(_Handling.ALL_LATER, t("exchange.decide-all-later", n=len(waiting))))
        if answers:
            others.append(Choice(_Handling.UNDO, t("exchange.change-last-answer")))
        answer = _ask_about(ask, line, t("exchange.ask-line", n=line.number, left=len(waiting)), others)
        if answer is _Handling.ALL_LATER:
            break
        if answer is _Handling.UNDO:
            answers.popitem()
            report = read(answers)
            continue
        if isinstance(answer, _Handling):
            put_off.add(line.number)
            continue
        try:
            report = read(answers | {line.number: answer})
        except MusterError as problem:  # No unit would be left.
            ask.notice = str(problem)
        else:
            answers[line.number] = answer
    return answers


def settle_list(ask: Asker, editor: ListEditor) -> None:
    """Ask about one of the lines that an earlier import left in the list."""
    lines = unsettled_lines(editor.document)
    choices = [Choice(line.number, line.shown) for line in lines]
    line = lines[ask.pick(t("exchange.ask-which-line"), choices) if len(lines) > 1 else 0]
    others = [Choice(_Handling.DISMISS, t("exchange.keep-list"))]
    answer = _ask_about(ask, line, t("exchange.ask-meaning"), others)
    settle, dismiss = settling_offers(editor.document, line.number)
    editor.apply(dismiss.result() if isinstance(answer, _Handling) else settle.result(answer=answer))


def _ask_about(
    ask: Asker, line: SourceLine, question: str, others: list[Choice[_Handling]]
) -> str | _Handling:
    choices: list[Choice[str | _Handling]] = [Choice(reading.key, reading.label) for reading in line.readings]
    is_in_list = line.units and any(each.value is _Handling.DISMISS for each in others)
    drop = Choice(DROP, t("exchange.drop-units" if is_in_list else "exchange.drop"))
    choices += [Choice(_Handling.RETYPE, t("exchange.retype")), drop, *others]
    reasons = dict.fromkeys(f"  {doubt}" for doubt in line.doubts)
    answer = ask.pick(question, choices, lines=[line.shown, *reasons])
    return ask.typed(t("exchange.ask-retype"), str.strip, line.text) if answer is _Handling.RETYPE else answer
