"""Asks for the fields of a club's form: its settings, or an entry of its catalog."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

from muster.clubs.changes import ChangeAction, ClubChange
from muster.clubs.field_text import shipped_text, summary_text, typed_values
from muster.clubs.form_fields import FormField
from muster.clubs.open_club import OpenClub
from muster.files.fields import FieldError
from muster.offers import Alternative, OneOfField, SeveralOfField
from muster.text.language import Words, joined, t
from muster.ui.terminal.prompts.asker import CLOSE, Asker, Entries, MenuAction, back_choice
from muster.ui.terminal.prompts.offers import ask_field
from muster.ui.terminal.prompts.question import Choice, Question
from muster.workspace.references import lists_needing

T = TypeVar("T")
_CLEAR = "-"


class FormMenus:
    """The menus of one form. With no `table`, it is that of the club's settings."""

    def __init__(self, ask: Asker, club: OpenClub, table: str = "", entry: str = "") -> None:
        self.ask, self.club, self.table, self.entry = ask, club, table, entry

    @property
    def form(self) -> FormField:
        return self.club.editor.form(self.table, self.entry)

    def run(self) -> None:
        """Show an entry's menu, which closes by itself if the entry is deleted."""
        self.ask.menu(self._entry_question, history=self.club)

    def copy(self) -> None:
        """Make an entry of the club's own from this one, and open it."""
        change = self.ask.typed(t("menu.entry-name"), lambda name: self._tried("copy", "", name))
        FormMenus(self.ask, self.club, self.table, self._apply(change)).run()

    def field_choices(self, holder: FormField) -> Entries:
        """Return a row for each field. Those that lie within them are found by typing."""
        return [*(self._choice(each, each.label) for each in holder.fields), *self._inner_choices(holder, ())]

    @property
    def _is_gone(self) -> bool:
        return bool(self.table) and not self.club.editor.has(self.table, self.entry)

    def _entry_question(self) -> Question | None:
        if self._is_gone:
            return None
        form, item = self.form, self.club.editor.item(self.table, self.entry)
        entries = self.field_choices(form)
        entries += [
            Choice(FormMenus(self.ask, self.club, each.table, each.key).run, f"{each.table_name}…")
            for each in item.related
        ]
        if item.can_copy:
            entries.append(Choice(self.copy, t("menu.copy-entry")))
        if form.changed:
            entries.append(
                Choice(self._forget, t("clubs.delete-entry" if form.is_own else "clubs.reset-entry"))
            )
        return Question(t("clubs.ask-field", name=form.label), [*entries, back_choice()])

    def _inner_choices(self, holder: FormField, outer: tuple[Words, ...]) -> Iterator[Choice[MenuAction]]:
        for field in holder.fields:
            for inner in field.fields:
                label = joined([*outer, field.label, inner.label], " › ")
                yield replace(self._choice(inner, label), names=[inner.label], hidden=True)
            if field.kind == "group":
                yield from self._inner_choices(field, (*outer, field.label))

    def _choice(self, field: FormField, label: Words) -> Choice[MenuAction]:
        value = summary_text(field)
        about = [value if len(value) > 30 else "", _shipped_words(field)]
        aside = t("clubs.changed", value=value) if field.changed and self.table else value
        return Choice(partial(self._open, field), label, aside, "\n".join(filter(None, about)))

    def _open(self, field: FormField) -> None:
        if field.kind == "group" and field.can_add:
            self._add(field)
        elif field.kind in ("group", "table"):
            self.ask.menu(partial(self._rows, field.key), history=self.club)
        else:
            self._apply(self._ask_change(field))

    def _rows(self, key: str) -> Question | None:
        """Return the menu of a group or a table, or None once it is gone."""
        field = None if self._is_gone else self.form.find(key)
        if field is None or not (field.fields or field.kind == "table"):
            return None
        entries = self.field_choices(field)
        if field.can_add:
            entries.append(Choice(partial(self._add, field), t("clubs.add-row")))
        if field.optional and field.is_set:
            entries.append(Choice(partial(self._remove, field), t("ask.remove")))
        if field.changed and self.table:
            reset = partial(self._apply, self._change("reset", key))
            entries.append(Choice(reset, t("clubs.reset-field"), help=_shipped_words(field)))
        return Question(joined([self.form.label, field.label], " › "), [*entries, back_choice()])

    def _remove(self, field: FormField) -> object:
        self._apply(self._change("remove", field.key))
        return CLOSE  # The next of some numbered rows now has this one's key.

    def _forget(self) -> None:
        form, change, editor = self.form, self._change("reset", ""), self.club.editor
        question = t("clubs.delete-title" if form.is_own else "clubs.sure-reset", name=form.label)
        lines = []
        if lists := lists_needing(editor, editor.apply(change).editor):
            lines = [t("clubs.lists-use-it", n=len(lists)), *lists, t("clubs.without-entry", n=len(lists))]
        if self.ask.confirm(question, default=False, lines=lines):
            self._apply(change)

    def _add(self, field: FormField) -> None:
        def checked(earlier: tuple[str, ...], text: str) -> str:
            if not text:
                raise FieldError("clubs.type-a-value")
            if len(earlier) + 1 == len(field.asks):  # The last answer completes the row, so it can be tried.
                self._tried("add", field.key, *earlier, text)
            return text

        values: list[str] = []
        for asked in field.asks:
            read = partial(checked, (*values,))
            values.append(self._pick(asked) if asked.is_picked else self._typed(asked, read))
        self._apply(self._change("add", field.key, *values))
        if not field.asks and (table := self.form.find(field.key)) and table.kind == "table":
            self.ask.flow(partial(self._open, table.fields[-1]))

    def _ask_change(self, field: FormField) -> ClubChange:
        removal = self._change("remove", field.key)
        if field.kind == "several-of":
            who_decides = [Choice(True, t("clubs.imposed")), Choice(False, field.unset)]
            if field.unset and not self.ask.pick(_question(field), who_decides):
                return removal
            held_first = sorted(field.choices, key=lambda each: each.value not in field.chosen)
            boxes = SeveralOfField(field.key, _question(field), alternatives=held_first, default=field.chosen)
            ticked = ask_field(self.ask, boxes)
            in_order = dict.fromkeys(each for each in (*field.chosen, *ticked) if each in ticked)
            return self._change("set", field.key, *map(str, in_order))
        if field.kind in ("flag", "one-of"):
            nothing = [Alternative("", field.unset or t("clubs.no-value"))] if field.optional else []
            picked = self._pick(field, *nothing)
            return self._change("set", field.key, picked) if picked else removal

        def read(text: str) -> ClubChange:
            is_cleared = text == _CLEAR and field.optional
            return self._tried("remove", field.key) if is_cleared else self._tried("set", field.key, text)

        return self._typed(field, read)

    def _pick(self, field: FormField, *first: Alternative) -> str:
        choices, held = [*first, *field.choices], "".join(field.chosen)
        return str(
            ask_field(self.ask, OneOfField(field.key, _question(field), alternatives=choices, default=held))
        )

    def _typed(self, field: FormField, read: Callable[[str], T]) -> T:
        clearing = t("clubs.how-to-clear", meaning=field.unset or t("clubs.no-value"))
        hints = [field.hint, clearing if field.optional and field.is_set else "", _shipped_words(field)]
        return self.ask.typed(
            _question(field),
            read,
            "".join(typed_values(field)),
            hints=[str(each) for each in hints if each],
            long=field.kind == "wording",
        )

    def _change(self, action: ChangeAction, field: str, *values: str) -> ClubChange:
        return ClubChange(action, self.table, self.entry, field, values)

    def _tried(self, action: ChangeAction, field: str, *values: str) -> ClubChange:
        """Return a change that would be accepted. A refusal keeps the question open, with what was typed."""
        change = self._change(action, field, *values)
        self.club.editor.apply(change)
        return change

    def _apply(self, change: ClubChange) -> str:
        """Save a change, say so, and return the id of the entry to show next."""
        outcome = self.club.apply(change)
        if outcome.words:
            self.ask.notice = t("clubs.saved", change=outcome.words, path=self.club.path)
            if (line := t("menu.club-written", path=self.club.path)) not in self.ask.exit_lines:
                self.ask.exit_lines.append(line)
        return outcome.entry


def _question(field: FormField) -> str:
    return t("clubs.ask-value", label=field.label)


def _shipped_words(field: FormField) -> str:
    return t("clubs.musters-value", value=text) if field.changed and (text := shipped_text(field)) else ""
