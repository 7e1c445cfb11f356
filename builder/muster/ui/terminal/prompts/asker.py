"""Asks each kind of question, and lets the player go Back through a series of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Protocol, TypeVar, cast

from muster.files.fields import FieldError, to_amount, to_label
from muster.text.findings import MusterError
from muster.text.language import t, typable
from muster.ui.terminal.prompts.question import (
    AnyChoice,
    Back,
    Choice,
    Panel,
    Question,
    RedoKey,
    SaveKey,
    SearchGoesOn,
    Terminal,
    UndoKey,
)

T = TypeVar("T")
S = TypeVar("S")
MenuAction = Callable[[], object]  # What a row of a menu does.
Entries = list[Choice[MenuAction]]
CLOSE = object()  # An action returns this to close the menu that it was picked from.
TickChoices = Callable[[S], Sequence[Choice[Callable[[], S]]]]
_BACK, _DONE, _UNSET = object(), object(), object()
_MANY_CHOICES = 15  # Too many to see what is ticked.


class History(Protocol):
    """What a menu undoes and redoes. Each method returns whether there was anything to do."""

    def undo(self) -> bool: ...

    def redo(self) -> bool: ...


@dataclass
class _Flow:
    """The answers given so far to a series of questions, which are replayed after each Back."""

    answers: list[object] = field(default_factory=list)
    position: int = 0
    withdrawn: object = _UNSET


class Asker:
    """Asks questions on a terminal, with the panel and the notice that are to show above the next one."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.panel: Panel | None = None
        self.notice = ""
        self.on_save: Callable[[], object] | None = None  # For Ctrl-S, at any question.
        self.exit_lines: list[str] = []  # Left on the terminal once the questionnaire's screen has gone.
        self._flow: _Flow | None = None

    def flow(self, steps: Callable[[], T]) -> T | None:
        """Run `steps`, which must change nothing before its last question. A menu or a page may follow it.

        Back withdraws the last answer and runs it again from the others. From the first, it returns None.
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
        """Return the flow's earlier answer, or else `ask`, given the answer that Back has just withdrawn."""
        if (flow := self._flow) is None:
            return ask(_UNSET)
        if flow.position == len(flow.answers):
            withdrawn, flow.withdrawn = flow.withdrawn, _UNSET
            flow.answers.append(ask(withdrawn))
        flow.position += 1
        return cast(T, flow.answers[flow.position - 1])

    def put(self, question: Question) -> Any:
        """Ask one question and return its answer. Its Back row raises `Back`, as Escape does."""
        answer = self._answer(question)
        if isinstance(answer, Choice) and answer.value is _BACK:
            raise Back
        return answer.value if isinstance(answer, Choice) else answer

    def _answer(self, question: Question) -> object:
        while True:
            question.panel, question.notice, self.notice = self.panel, self.notice, ""
            try:
                return self.terminal.put(question)
            except SaveKey:
                self._save()

    def _save(self) -> None:
        save, self.on_save = self.on_save, None  # Saving may ask questions of its own.
        try:
            if save:
                save()
            else:
                self.notice = t("ask.nothing-to-save")
        except MusterError as problem:
            self.notice = str(problem)
        finally:
            self.on_save = save

    def menu(self, next_question: Callable[[], Question | None], history: History | None = None) -> None:
        """Offer a question's choices, which are actions, until Back or until there is no question left.

        An action runs as a flow of its own. If it is refused, that is shown and the menu goes on.
        """
        cursor = 0
        while question := next_question():
            question.cursor, question.in_menu = cursor, history is not None
            try:
                if self.flow(self.put(question)) is CLOSE:
                    return
            except RedoKey:
                if history:
                    self.redo(history)
            except Back as key:
                if not (history and isinstance(key, UndoKey)):
                    return
                self.undo(history)
            except MusterError as problem:
                if self.panel:  # What is being edited stays in view.
                    self.notice = str(problem)
                else:
                    self.show(t("common.error"), problem.lines)
            cursor = question.cursor if history else 0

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

    def tick(self, message: str, state: S, choices: TickChoices[S]) -> S:
        """Let the player tick boxes, and return the last state. A box's value gives the state after it."""

        def ask(withdrawn: Any) -> S:
            return self._ticking(message, state if withdrawn is _UNSET else withdrawn, choices)

        return self._step(ask)

    def _ticking(self, message: str, state: S, choices: TickChoices[S]) -> S:
        before, question = state, Question(message)
        while True:
            offered = choices(state)
            question.choices = [done_choice(_DONE), *offered, back_choice()]
            answer = self.put(question)
            if answer is _DONE:
                return state
            if isinstance(answer, SearchGoesOn):
                state, question = before, Question(message, typed=answer.typed)
            else:
                before, state = state, answer()
                if question.typed and len(offered) > _MANY_CHOICES:
                    held = [choice.label for choice in choices(state) if choice.ticked]
                    self.notice = t("ask.ticked", names=held or t("common.none"))
                question = _after_tick(question)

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
        """Ask for a text, and return what `read` makes of it. If `read` refuses it, the question stays."""

        def checked(text: str) -> tuple[str, T]:
            try:
                return text, read(text)
            except MusterError as problem:
                raise FieldError("common.words", words=str(problem)) from None

        def ask(withdrawn: Any) -> tuple[str, T]:
            start = default if withdrawn is _UNSET else withdrawn[0]
            question = Question(
                message, read=checked, default=start, multiline=multiline, long=long, hints=hints
            )
            answer: tuple[str, T] = self.put(question)
            return answer

        return self._step(ask)[1]

    def text(self, message: str, default: str = "") -> str:
        """Ask for a name. Enter alone keeps the default, so "-" stands for none."""
        return self.typed(message, lambda text: "" if text == "-" else to_label(text), default)

    def limit(self, message: str, default: Fraction | None) -> Fraction | None:
        """Ask for a limit. 0 or "-" stands for none."""
        return self.typed(
            message,
            lambda text: None if text == "-" else to_amount(text) or None,
            typable(default or Fraction()),
        )

    def show(self, title: str, lines: Sequence[str]) -> None:
        """Show a page of text until the player goes on."""
        self.flow(lambda: self.put(Question(title, [Choice(None, t("ask.continue"))], lines=lines)))

    def report(self, title: str, lines: Sequence[str]) -> None:
        """Show what has been done, and leave it on the terminal when the questionnaire ends."""
        self.exit_lines += lines
        self.show(title, lines)


def _after_tick(question: Question) -> Question:
    """Return the next question. Space leaves the cursor in place, and Enter sends it back to Done."""
    if question.by_space:
        return Question(question.message, cursor=question.cursor, spaced_search=question.typed)
    return Question(question.message)


def done_choice(value: T) -> Choice[T]:
    return Choice(value, t("ask.done"), names=["ok"])


def back_choice(label: str = "") -> AnyChoice:
    return Choice(_BACK, label or t("ask.back"))
