"""Questions, and the flows that give every one of them a Back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Protocol, TypeVar, cast

from muster.ask.question import AnyChoice, Back, Choice, Panel, Question, Redo, Terminal, Undo
from muster.core import limits
from muster.core.model.fields import FieldError, to_amount, to_label, to_whole
from muster.core.text.language import t, typable

T = TypeVar("T")
S = TypeVar("S")
CLOSE = object()  # An action gives this to close the menu that it was picked from.
_BACK, _DONE, _UNSET = object(), object(), object()


class History(Protocol):
    """Each gives whether there was anything to do."""

    def undo(self) -> bool: ...

    def redo(self) -> bool: ...


@dataclass
class _Flow:
    answers: list[object] = field(default_factory=list)
    position: int = 0
    withdrawn: object = _UNSET


class Asker:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.panel: Panel | None = None
        self.notice = ""
        self.farewell: list[str] = []  # Left on the terminal once the questionnaire's screen has gone.
        self._flow: _Flow | None = None

    def flow(self, steps: Callable[[], T]) -> T | None:
        """Run `steps`, which must change nothing before its last question.

        Back withdraws the last answer and runs it again from the others. From the first, it gives None.
        """
        outer, self._flow = self._flow, _Flow()
        flow = self._flow
        try:
            while True:
                flow.position = 0
                try:
                    return steps()
                except Back:
                    if not flow.answers:
                        return None
                    flow.withdrawn = flow.answers.pop()
        finally:
            self._flow = outer

    def _step(self, ask: Callable[[Any], T]) -> T:
        if (flow := self._flow) is None:
            return ask(_UNSET)
        if flow.position == len(flow.answers):
            withdrawn, flow.withdrawn = flow.withdrawn, _UNSET
            flow.answers.append(ask(withdrawn))
        flow.position += 1
        return cast(T, flow.answers[flow.position - 1])

    def put(self, question: Question) -> Any:
        question.panel, question.notice, self.notice = self.panel, self.notice, ""
        answer = self.terminal.put(question)
        if isinstance(answer, Choice) and answer.value is _BACK:
            raise Back
        return answer.value if isinstance(answer, Choice) else answer

    def in_menu(self, question: Question, history: History | None) -> object:
        """Run the action that is picked, and give what it gives. Back gives CLOSE."""
        try:
            return self.put(question)()
        except Redo:
            if history:
                self.redo(history)
        except Undo:
            if history is None:
                return CLOSE
            self.undo(history)
        except Back:
            return CLOSE
        return None

    def undo(self, history: History) -> None:
        self.notice = t("ask.undone" if history.undo() else "ask.nothing-to-undo")

    def redo(self, history: History) -> None:
        self.notice = t("ask.redone" if history.redo() else "ask.nothing-to-redo")

    def pick(
        self, message: str, choices: Sequence[Choice[T]], default: object = _UNSET, lines: Sequence[str] = ()
    ) -> T:
        def ask(withdrawn: object) -> T:
            values: list[object] = [choice.value for choice in choices if not choice.hidden]
            start = next((values.index(value) for value in (withdrawn, default) if value in values), 0)
            picked: T = self.put(Question(message, [*choices, back_choice()], start, lines=lines))
            return picked

        return self._step(ask)

    def tick(self, message: str, state: S, choices: Callable[[S], Sequence[Choice[Callable[[], S]]]]) -> S:
        """Each choice gives the state that follows from ticking or unticking it."""

        def ask(withdrawn: Any) -> S:
            current: S = state if withdrawn is _UNSET else withdrawn
            cursor = 0
            while True:
                question = Question(
                    message,
                    [done_choice(_DONE), *choices(current), back_choice()],
                    cursor,
                )
                if (change := self.put(question)) is _DONE:
                    return current
                current, cursor = change(), question.cursor if question.kept_place else 0

        return self._step(ask)

    def confirm(self, message: str, *, default: bool = True, lines: Sequence[str] = ()) -> bool:
        return self.pick(message, [Choice(True, t("ask.yes")), Choice(False, t("ask.no"))], default, lines)

    def typed(
        self,
        message: str,
        read: Callable[[str], T],
        default: str = "",
        *,
        multiline: bool = False,
        long: bool = False,
        hints: Sequence[str] = (),
    ) -> T:
        def ask(withdrawn: Any) -> tuple[str, T]:
            start = default if withdrawn is _UNSET else withdrawn[0]
            question = Question(
                message,
                read=lambda text: (text, read(text)),
                default=start,
                multiline=multiline,
                long=long,
                hints=hints,
            )
            answer: tuple[str, T] = self.put(question)
            return answer

        return self._step(ask)[1]

    def text(self, message: str, default: str = "") -> str:
        return self.typed(message, lambda text: "" if text == "-" else to_label(text), default)

    def whole(self, message: str, default: int, low: int = 0, high: int = limits.COUNT) -> int:
        def read(text: str) -> int:
            try:
                return to_whole(text, low, high)
            except FieldError:
                raise FieldError("ask.whole-number", low=low, high=high) from None

        return self.typed(message, read, str(default))

    def within(self, message: str, default: int, allowed: range) -> int:
        return self.whole(message, max(allowed[0], min(default, allowed[-1])), allowed[0], allowed[-1])

    def amount(self, message: str, default: Fraction) -> Fraction:
        return self.typed(message, to_amount, typable(default))

    def limit(self, message: str, default: Fraction | None) -> Fraction | None:
        return self.typed(
            message,
            lambda text: None if text == "-" else to_amount(text) or None,
            typable(default or Fraction()),
        )

    def show(self, title: str, lines: Sequence[str]) -> None:
        self.flow(lambda: self.put(Question(title, [Choice(None, t("ask.continue"))], lines=lines)))


def done_choice(value: T) -> Choice[T]:
    return Choice(value, t("ask.done"), names=["ok"])


def back_choice(label: str = "") -> AnyChoice:
    return Choice(_BACK, label or t("ask.back"))
