"""The list editor's menus, as far as they are the same for every game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from muster.ask.asker import back_choice
from muster.ask.desk import Action, Desk
from muster.ask.files import pick_file
from muster.ask.question import Choice, Leave
from muster.core.files.loader import open_club
from muster.core.model.document import context_for, relative_to
from muster.core.model.findings import MusterError
from muster.core.report import explained_report, receipt_lines
from muster.core.text.language import amount, t


class Editor:
    def __init__(
        self, desk: Desk[Any], save: Callable[[], bool], extras: Callable[[], Sequence[Choice[Action]]]
    ) -> None:
        self.desk, self.ask = desk, desk.ask
        self.save, self.extras = save, extras

    def run(self) -> None:
        """Edit until the player leaves. Ctrl-C and Ctrl-D go on as Leave, once nothing would be lost."""
        self.ask.panel = self.desk.panel
        self.desk.keep_draft()
        try:
            while True:
                try:
                    self.desk.menu(lambda: t("ask.main-question"), self._entries)
                except Leave:
                    if self._may_leave():
                        raise
                else:
                    if self._may_leave():
                        return
        finally:
            self.ask.panel = None
            self.desk.draft.release()

    def _may_leave(self) -> bool:
        """A second Ctrl-C leaves from here, and the draft stays for the next start."""
        if not self.desk.unsaved:
            return True
        choices = [Choice("save", t("ask.save-and-leave")), Choice("drop", t("ask.leave-unsaved"))]
        answer = self.ask.flow(lambda: self.ask.pick(t("ask.save-first"), choices))
        if answer == "drop":
            self.desk.draft.discard()
        try:
            return answer == "drop" or (answer == "save" and self.save())
        except MusterError as problem:
            self.ask.notice = str(problem)
            return False

    def _entries(self) -> list[Choice[Action]]:
        desk = self.desk
        desk.focus = None
        units = desk.assess().units
        entries = desk.questions.additions(desk)
        entries += [
            Choice(
                partial(self._edit_line, u.id),
                t("ask.edit-line", line=u.description),
                amount(u.total),
                names=[u.name],
                hidden=True,
            )
            for u in units
        ]
        if units:
            entries.append(Choice(self._pick_line, t("ask.edit-a-line"), names=[t("ask.remove")]))
        entries += desk.questions.list_actions(desk)
        entries += [
            Choice(
                desk.action(lambda: desk.take_advice(desk.document.game.advise(desk.choices, desk.context))),
                t("ask.advice"),
            ),
            Choice(
                lambda: self.ask.show(t("ask.explain"), list(explained_report(desk.document))),
                t("ask.explain"),
            ),
            Choice(self.save, t("ask.save"), names=[t("ask.save-synonym")]),
            *self.extras(),
            Choice(self._settings, t("ask.list-settings")),
            Choice(desk.undo, t("ask.undo"), "Ctrl-Z"),
            Choice(desk.redo, t("ask.redo"), "Ctrl-Y"),
            back_choice(t("ask.quit")),
        ]
        return sorted(entries, key=lambda entry: entry.hidden)

    def _pick_line(self) -> None:
        units = self.desk.assess().units
        choices = [Choice(u.id, u.description, amount(u.total), "\n".join(receipt_lines(u))) for u in units]
        if unit_id := self.ask.flow(lambda: self.ask.pick(t("ask.which-line"), choices)):
            self._edit_line(unit_id)

    def _edit_line(self, unit_id: str) -> None:
        edit_line(self.desk, unit_id)

    def _settings(self) -> None:
        desk, ask = self.desk, self.ask

        def entries() -> list[Choice[Action]]:
            name = desk.action(
                lambda: desk.choices.changed(name=ask.text(t("ask.list-name"), desk.choices.name))
            )
            limit = desk.action(
                lambda: desk.choices.changed(limit=ask.limit(t("ask.list-limit"), desk.choices.limit))
            )
            own: list[Choice[Action]] = [Choice(limit, t("common.limit"), amount(desk.choices.limit or 0))]
            if desk.document.imposed_club is None:
                own.append(
                    Choice(self._choose_club, t("ask.club-file"), desk.choices.club or t("common.none"))
                )
            return [
                Choice(name, t("ask.name"), desk.choices.name),
                *([] if desk.campaign else own),
                back_choice(),
            ]

        desk.menu(lambda: t("ask.list-settings"), entries)

    def _choose_club(self) -> None:
        document = self.desk.document
        none = [Choice("", t("ask.no-club"))]
        path = self.ask.flow(lambda: pick_file(self.ask, t("ask.which-club"), "club", document.game.id, none))
        if path is not None:
            context = context_for(document.game, open_club(path) if path else None)
            named = relative_to(path, document.path or Path("unsaved")) if path else None
            self.desk.commit(replace(document, choices=document.choices.changed(club=named), context=context))


def edit_line(desk: Desk[Any], unit_id: str) -> None:
    def duplicate() -> Any:
        unit = desk.choices.units[desk.choices.position(unit_id)]
        return desk.choices.adding(
            unit, desk.document.game.id_stem(unit, desk.context.catalog), after=unit_id
        )

    def move() -> Any:
        others = [unit for unit in desk.assess().units if unit.id != unit_id]
        places = [Choice(n, t("ask.after-line", line=unit.description)) for n, unit in enumerate(others, 1)]
        return desk.choices.moving(
            unit_id, desk.ask.pick(t("ask.move-where"), [Choice(0, t("ask.first-place")), *places])
        )

    def entries() -> list[Choice[Action]] | None:
        if unit_id not in (unit.id for unit in desk.choices.units):
            return None
        desk.focus = unit_id
        return [
            *desk.questions.line_actions(desk, unit_id),
            Choice(desk.last_action(duplicate), t("ask.duplicate")),
            Choice(desk.last_action(move), t("ask.move")),
            Choice(desk.last_action(lambda: desk.questions.without(desk.choices, unit_id)), t("ask.remove")),
            back_choice(t("ask.line-done")),
        ]

    desk.menu(lambda: desk.assess().units[desk.choices.position(unit_id)].description, entries)
