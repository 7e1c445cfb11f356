"""Draws a list's offers in the questionnaire, with the list in view as the answers would leave it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from muster.files.preferences import preference
from muster.lists.choices import ListFile
from muster.lists.document import Document
from muster.lists.editor import ListEditor
from muster.lists.offers import EditOffer, OfferEntry, OfferGroup, line_entries, offers_in, offers_of
from muster.offers import Values
from muster.text.findings import MusterError
from muster.text.language import amount, t
from muster.ui.terminal.list_panel import list_panel
from muster.ui.terminal.prompts.asker import CLOSE, Asker, Entries, back_choice
from muster.ui.terminal.prompts.offers import ask_offer, offer_choice
from muster.ui.terminal.prompts.question import Choice, Question, StyledText


class _Ticking(NamedTuple):
    """A checklist being ticked."""

    document: Document
    waiting: tuple[str, ...] = ()  # The keys of the ticked offers whose fields are still to be asked.


class EditPrompts:
    """Menus of offers. Whatever one entry asks is kept as one change, which Ctrl-Z undoes."""

    def __init__(self, ask: Asker, editor: ListEditor) -> None:
        self.ask, self.editor = ask, editor
        self.focus: str | None = None  # The line that the panel marks.
        self._preview: Document | None = None

    def panel(self, width: int, height: int) -> list[StyledText]:
        shown = self._preview or self.editor.document
        notes = offers_of(shown).panel_notes(self.focus)
        return list_panel(shown.assess(), self.focus, notes, width, height, unsaved=self.editor.unsaved)

    def menu(self, next_question: Callable[[], Question | None]) -> None:
        """Run a menu in which Ctrl-Z undoes an edit. It says so if the draft could not be written."""

        def with_warning() -> Question | None:
            if problem := self.editor.draft_problem:
                self.ask.notice, self.editor.draft_problem = t("ask.no-draft", reason=problem), None
            return next_question()

        self.ask.menu(with_warning, self.editor)

    def actions(self, entries: Iterable[OfferEntry], line: str | None = None) -> Entries:
        """Return a menu's row for each entry, then hidden rows for what typing a name may add."""
        entries = list(entries)
        rows = [_row(entry) for entry in entries]
        for row in _hidden_rows(entries):
            rows.append(replace(row, label=t("ask.add", name=row.label), names=[row.label, *row.names]))
        return [row.giving(partial(self._take, row.value, line)) for row in rows]

    def edit_line(self, line: str) -> None:
        def question() -> Question | None:
            document = self.editor.document
            if all(unit.id != line for unit in document.choices.units):
                return None
            self.focus, unit = line, document.assess().units[document.choices.position(line)]
            entries = self.actions(line_entries(document, line), line)
            return Question(str(unit.description), [*entries, back_choice(t("ask.line-done"))])

        self.menu(question)

    def _take(self, entry: OfferEntry, line: str | None) -> object:
        """Ask what the entry needs and keep the result. Return CLOSE if the line's menu is done with."""
        before = self.editor.document
        try:
            choices, offer = self._ask_entry(before, entry, line)
        finally:
            self._preview = None
        self.editor.apply(choices)
        if offer and offer.notice:
            self.ask.notice = str(offer.notice)
        if offer and offer.opens_line and line is None:
            self.edit_line(choices.added_since(before.choices)[-1])
        stays = before.game.offers.line_menu_stays_open and entry.key not in ("duplicate", "move")
        return CLOSE if line and not stays else None

    def _ask_entry(
        self, document: Document, entry: OfferEntry, line: str | None
    ) -> tuple[ListFile, EditOffer | None]:
        """Return the new list, and the offer that was picked unless it was a checklist."""
        while isinstance(entry, OfferGroup):
            if entry.checklist:
                return self._ask_checklist(document, entry, line), None
            entry = self._pick(entry)
        choices = self._ask_fields(document, entry)
        line = next(reversed(choices.added_since(document.choices)), line)
        after = document.with_choices(choices)
        if entry.then and (following := _entry_called(after, entry.then, line)):
            self._preview, self.focus = after, line
            choices, _ = self._ask_entry(after, following, line)
        return choices, entry

    def _pick(self, group: OfferGroup) -> OfferEntry:
        entries = [each for each in group.entries if isinstance(each, OfferGroup) or not each.refused]
        inner = [each for each in entries if isinstance(each, OfferGroup)]
        rows = [*map(_row, entries), *_hidden_rows([replace(group, make_entries=lambda: inner)])]
        usual = next((each for each in entries if each.key == group.usual), None)
        return self.ask.pick(str(group.question or group.label), rows, usual)

    def _ask_fields(self, document: Document, offer: EditOffer) -> ListFile:
        def preview(values: Values) -> None:
            with suppress(MusterError):  # A later field may have no default that will do.
                self._preview = document.with_choices(offer.result(**values))

        return ask_offer(self.ask, offer, preview)

    def _ask_checklist(self, document: Document, group: OfferGroup, line: str | None) -> ListFile:
        def offers(document: Document) -> dict[str, EditOffer]:
            found = _entry_called(document, group.key, line)
            return {offer.key: offer for offer in offers_in([found] if found else [])}

        def with_defaults(state: _Ticking) -> Document:
            shown = state.document
            for key in state.waiting:
                if offer := offers(shown).get(key):
                    shown = shown.with_choices(offer.result())
            return shown

        def boxes(state: _Ticking) -> list[Choice[Callable[[], _Ticking]]]:
            self._preview = shown = with_defaults(state)

            def box(offer: EditOffer) -> Choice[Callable[[], _Ticking]]:
                ticked, tick = offer.held or offer.key in state.waiting, partial(_ticked, state, offer)

                def price() -> str:
                    cost = with_defaults(tick()).bare_assessment.total - shown.bare_assessment.total
                    return amount(-cost if ticked else cost, signed=True)

                return offer_choice(offer).giving(tick, aside=price, ticked=ticked)

            return [box(offer) for offer in offers(state.document).values() if offer.held is not None]

        if not group.entries:
            return document.choices
        document, waiting = self.ask.tick(str(group.question or group.label), _Ticking(document), boxes)
        for key in [*(key for key, offer in offers(document).items() if offer.held is None), *waiting]:
            if offer := offers(document).get(key):
                document = document.with_choices(self._ask_fields(document, offer))
        return document.choices


def _ticked(state: _Ticking, offer: EditOffer) -> _Ticking:
    if not offer.fields:
        return state._replace(document=state.document.with_choices(offer.result()))
    others = tuple(key for key in state.waiting if key != offer.key)
    return state._replace(waiting=others if offer.key in state.waiting else (*others, offer.key))


def _entry_called(document: Document, key: str, line: str | None) -> OfferEntry | None:
    game = offers_of(document)
    entries = game.line_offers(line) if line else game.list_offers()
    return next((entry for entry in entries if entry.key == key), None)


def _row(entry: OfferEntry) -> Choice[OfferEntry]:
    if isinstance(entry, EditOffer):
        return offer_choice(entry)
    about = partial(entry.about, preference("units"))
    return Choice(entry, entry.menu_label or entry.label, help=about, names=list(entry.names))


def _hidden_rows(entries: Iterable[OfferEntry]) -> list[Choice[OfferEntry]]:
    """Return a row, shown only when a search finds it, for each thing that these groups add."""
    groups = [entry for entry in entries if isinstance(entry, OfferGroup) and entry.adds]
    offers = {offer.key: offer for offer in offers_in(groups) if not offer.refused}
    return [replace(offer_choice(offer), hidden=True) for offer in offers.values()]
