"""Reading the catalog by questionnaire, and adding or correcting an entry in a club file."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from muster.app.catalog import CatalogItem, catalog_items, games_for
from muster.app.clubs import EntryForm
from muster.app.folders import known_files
from muster.app.lists import imposed_club
from muster.app.preferences import preference
from muster.ask.asker import Asker, done_choice
from muster.ask.question import Choice
from muster.core.model.fields import FieldError
from muster.core.model.findings import MusterError
from muster.core.text.language import t
from muster.questionnaire.files import ask_path, pick_file
from muster.questionnaire.session import questionnaire


def edit_entry(among: Sequence[CatalogItem], club: Path | None, *, as_new: bool) -> None:
    with questionnaire() as ask:
        ask.flow(partial(_edit, ask, among, club, as_new=as_new))


def catalog_menu(ask: Asker, club_path: Path | None) -> None:
    def steps() -> None:
        path = club_path
        if path is None and known_files("club"):
            path = pick_file(ask, t("menu.whose-catalog"), "club", last=[Choice(None, t("ask.no-club"))])
        club = imposed_club(path)
        item = ask.pick(t("menu.which-entry"), _choices(catalog_items(games_for(None, club), club)))
        actions = [
            Choice("", t("ask.continue")),
            Choice("edit", t("menu.correct-entry")),
            Choice("add", t("menu.copy-entry")),
        ]
        if action := ask.pick(str(item.name), actions, lines=list(item.figures(preference("units")))):
            _edit(ask, [item], path, as_new=action == "add")

    ask.flow(steps)


def _choices(items: Sequence[CatalogItem]) -> list[Choice[CatalogItem]]:
    units = preference("units")

    def figures(item: CatalogItem) -> str:
        return "\n".join(item.figures(units))

    return [
        Choice(each, each.name, partial(each.summary, units), partial(figures, each), each.search_words)
        for each in items
    ]


def _edit(ask: Asker, among: Sequence[CatalogItem], path: Path | None, *, as_new: bool) -> None:
    message = t("menu.which-to-copy" if as_new else "menu.which-entry")
    item = among[0] if len(among) == 1 else ask.pick(message, _choices(among))
    path = path or ask_path(ask, t("menu.which-club"), "club.toml", ".toml")
    form = EntryForm.correcting(item, path)
    if as_new:
        form = form.as_new(ask.text(t("menu.entry-name"), f"{form.item.name} 2"))
    while column := ask.pick(t("menu.which-figure"), [done_choice(""), *_cells(form)]):
        question = t("menu.new-value", label=item.catalog.column_label(column))
        form = ask.typed(question, partial(_with_cell, form, column), form.cells.get(column, ""))
    made = form.changes()
    if made.changes and ask.confirm(t("menu.write-changes", path=path), lines=made.lines):
        made.write(path)
        ask.notice = t("menu.club-written", path=path)
        ask.farewell.append(ask.notice)


def _cells(form: EntryForm) -> list[Choice[str]]:
    item, units = form.item, preference("units")
    return [
        Choice(
            column,
            item.catalog.column_label(column),
            partial(item.worded, column, form.cells.get(column, ""), units),
            names=[column],
        )
        for column in form.columns
    ]


def _with_cell(form: EntryForm, column: str, text: str) -> EntryForm:
    try:
        return form.with_cell(column, text)
    except MusterError as problem:
        raise FieldError("common.words", words=str(problem)) from None
