"""A list on the desk: its history, its draft, and the menus that change it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic

from muster.ask.asker import Asker
from muster.ask.drafts import Draft
from muster.ask.panel import list_panel
from muster.ask.question import Back, Choice, Question, Redo, Row, Undo
from muster.core.model.advice import Topic
from muster.core.model.assessment import Assessment
from muster.core.model.document import Document
from muster.core.model.findings import MusterError
from muster.core.model.game import ListT
from muster.core.resources import game_part
from muster.core.text.language import amount, t

Action = Callable[[], object]
CLOSE = object()  # An action gives this to close the menu that it was picked from.


class Desk(Generic[ListT]):
    def __init__(
        self, ask: Asker, document: Document, *, saved: bool, context: dict[str, Any] | None = None
    ) -> None:
        self.ask = ask
        self.document = document
        self.campaign = (
            context or {}
        )  # Not empty in a campaign, whose limit and rulings are not the player's.
        self.questions: GameQuestions[ListT] = game_part(
            document.game.id, GameQuestions, "questions", "plugin"
        )
        self.draft = Draft()
        self.saved: ListT | None = self.choices if saved else None
        self.focus: str | None = None
        self._preview: Assessment | None = None
        self._past: list[Document] = []
        self._future: list[Document] = []
        self._assessed: tuple[Document, Assessment] | None = None

    @property
    def choices(self) -> ListT:
        return self.document.choices  # type: ignore[return-value]

    @property
    def context(self) -> Any:
        return self.document.context

    @property
    def unsaved(self) -> bool:
        if self.saved is None:
            return bool(self.choices.units)
        return self.choices.changed(last_priced=None) != self.saved.changed(last_priced=None)

    def assess(self, choices: ListT | None = None) -> Any:
        if choices is not None:
            return self.document.game.assess(choices, self.context)
        if self._assessed is None or self._assessed[0] is not self.document:
            self._assessed = (self.document, self.document.assess())
        return self._assessed[1]

    def cost(
        self, changed: Callable[[], ListT], base: Assessment | None = None, *, held: bool = False
    ) -> Callable[[], str]:
        """What a thing adds to the total, discounts included. If it is `held`, the change takes it away."""
        sign = -1 if held else 1
        return lambda: amount(
            sign * (self.assess(changed()).total - (base or self.assess()).total), signed=True
        )

    def preview(self, choices: ListT, focus: str | None = None) -> Any:
        """Show a list that is not yet kept, and give its assessment."""
        self._preview, self.focus = self.assess(choices), focus or self.focus
        return self._preview

    def panel(self, width: int, height: int) -> list[Row]:
        army = self._preview or self.assess()
        return list_panel(
            army, self.focus, self.questions.workbench(army, self.focus), width, height, unsaved=self.unsaved
        )

    def change(self, steps: Callable[[], ListT | None]) -> bool:
        """Run a flow, and keep the list that it gives."""

        def afresh() -> ListT | None:
            self._preview = None
            return steps()

        try:
            result = self.ask.flow(afresh)
        finally:
            self._preview = None
        if result is not None and result != self.choices:
            self.commit(self.document.choosing(result))
        return result is not None

    def action(self, steps: Callable[[], ListT | None]) -> Action:
        return lambda: self.change(steps)

    def last_action(self, steps: Callable[[], ListT | None]) -> Action:
        """An action that closes its menu, unless the player goes back."""
        return lambda: CLOSE if self.change(steps) else None

    def commit(self, document: Document) -> None:
        self._past.append(self.document)
        self._future.clear()
        self.document = document
        self.keep_draft()

    def start_afresh(self, document: Document) -> None:
        """After a save that cannot be taken back from here."""
        self._past.clear()
        self._future.clear()
        self.document = document
        self.saved = self.choices
        self.keep_draft()

    def keep_draft(self) -> None:
        if not self.unsaved:
            self.draft.discard()
            return
        try:
            self.draft.write(self.document, self.campaign)
        except MusterError as problem:
            self.ask.notice = t("ask.no-draft", reason=problem)

    def undo(self) -> None:
        self._travel(self._past, self._future, "ask.undone", "ask.nothing-to-undo")

    def redo(self) -> None:
        self._travel(self._future, self._past, "ask.redone", "ask.nothing-to-redo")

    def _travel(self, source: list[Document], target: list[Document], done: str, impossible: str) -> None:
        self.ask.notice = t(done if source else impossible)
        if source:
            target.append(self.document)
            self.document = self.document.with_state_of(source.pop())
            self.keep_draft()

    def menu(
        self, message: Callable[[], str], entries: Callable[[], Sequence[Choice[Action]] | None]
    ) -> None:
        """Offer the entries until Back, or until there are none."""
        cursor = 0
        while (choices := entries()) is not None:
            question = Question(message(), choices, cursor, in_menu=True)
            try:
                if self.ask.put(question)() is CLOSE:
                    return
                cursor = question.cursor
            except Undo:
                self.undo()
            except Redo:
                self.redo()
            except Back:
                return
            except MusterError as problem:
                self.ask.notice = str(problem)

    def take_advice(self, topics: Sequence[Topic]) -> Any:
        choices: list[Choice[Any]] = []
        for topic in topics:
            choices += [
                Choice(tip.result, tip.words, (tip.action or t("ask.apply")) if tip.result else "", tip.words)
                for tip in topic.tips
            ]
            if not topic.tips:
                choices.append(Choice(None, t("common.pair", label=topic.title, value=topic.otherwise)))
        return self.ask.pick(t("ask.advice-question"), choices)


class GameQuestions(ABC, Generic[ListT]):
    """The part of the questionnaire that belongs to one game."""

    usual_limit: int

    @abstractmethod
    def additions(self, desk: Desk[ListT]) -> list[Choice[Action]]:
        """Ways to add a unit: to browse, and hidden entries that a few letters find."""

    @abstractmethod
    def line_actions(self, desk: Desk[ListT], unit_id: str) -> list[Choice[Action]]: ...

    @abstractmethod
    def list_actions(self, desk: Desk[ListT]) -> list[Choice[Action]]: ...

    def without(self, choices: ListT, unit_id: str) -> ListT:
        return choices.removing(unit_id)

    def workbench(self, army: Any, unit_id: str | None) -> list[str]:
        """More about the line being edited, shown under the list."""
        return []
