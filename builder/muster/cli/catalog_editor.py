"""Adding or correcting a catalog entry by questionnaire, into a club file."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from muster.ask.asker import Asker, done_choice
from muster.ask.files import ask_path, known_files, pick_file
from muster.ask.question import Choice
from muster.cli import console
from muster.cli.catalog import Found, entries, games_for
from muster.cli.session import questionnaire
from muster.core.files.cells import Change, cells_of, changes_for, columns_of, write_changes
from muster.core.files.loader import open_club
from muster.core.model.catalog import column_label
from muster.core.model.document import context_for
from muster.core.model.fields import FieldError
from muster.core.model.findings import MusterError
from muster.core.model.validation import dotted
from muster.core.text.language import language, t
from muster.core.text.names import numbered, slug

_NOT_COPIED = ("aliases", "character", "name.en", "name.fr")
_NOT_IN_CELLS = ("spells", "equipment", "who")


def edit_by_questionnaire(action: str, among: Sequence[Found], club: Path | None) -> int:
    with questionnaire() as ask:
        ask.flow(partial(_edit, ask, action, among, club))
    return console.DONE


def catalog_menu(ask: Asker, club: Path | None) -> None:
    def steps() -> None:
        path = club
        if path is None and known_files("club"):
            path = pick_file(ask, t("menu.whose-catalog"), "club", last=[Choice(None, t("ask.no-club"))])
        known = open_club(path) if path else None
        found = ask.pick(
            t("menu.which-entry"),
            [each.choice() for each in entries(games_for(None, known), known, None, everything=False)],
        )
        actions = [
            Choice("", t("ask.continue")),
            Choice("edit", t("menu.correct-entry")),
            Choice("add", t("menu.copy-entry")),
        ]
        if action := ask.pick(str(found.choice().label), actions, lines=list(found.sheet())[1:]):
            _edit(ask, action, [found], path)

    ask.flow(steps)


def _edit(ask: Asker, action: str, among: Sequence[Found], path: Path | None) -> None:
    message = t("menu.which-to-copy" if action == "add" else "menu.which-entry")
    found = among[0] if len(among) == 1 else ask.pick(message, [each.choice() for each in among])
    path = path or ask_path(ask, t("menu.which-club"), "club.toml", ".toml")
    catalog = context_for(found.game, open_club(path) if path.exists() else None).catalog
    entry = catalog.table(found.table)[found.key]
    key, cells, copied = found.key, cells_of(entry), {}
    if action == "add":
        name = ask.text(t("menu.entry-name"), f"{catalog.name_of(found.table, key)} 2")
        key = numbered(
            slug(name) or "club",
            catalog.index(found.table).spellings.keys() | catalog.table(found.table).keys(),
        )
        cells = {column: text for column, text in cells.items() if column not in _NOT_COPIED} | {
            "name.en": name,
            "name.fr": name,
        }
        copied = {
            field: value for field, value in entry.stored().items() if field in (*_NOT_IN_CELLS, "options")
        }

    def changes(edited: dict[str, str]) -> list[Change]:
        return changes_for(catalog, found.table, key, edited, lambda at: dotted(at[2:]) or key, copied)

    def checked(column: str, text: str) -> str:
        try:
            changes(cells | {column: text})
        except MusterError as problem:
            raise FieldError("common.words", words=str(problem)) from None
        return text

    other = ".en" if language() == "fr" else ".fr"
    columns = sorted(
        (c for c in columns_of(catalog, found.table) if not c.endswith(other)),
        key=lambda c: (not c.startswith(("points", "stats")), c not in cells),
    )
    while column := ask.pick(
        t("menu.which-figure"),
        [
            done_choice(""),
            *(
                Choice(c, column_label(c), partial(found.worded, c, cells.get(c, "")), names=[c])
                for c in columns
            ),
        ],
    ):
        cells = cells | {
            column: ask.typed(
                t("menu.new-value", label=column_label(column)),
                partial(checked, column),
                cells.get(column, ""),
            )
        }
    made = changes(cells)
    if made and ask.confirm(
        t("menu.write-changes", path=path), lines=[str(change.words(catalog)) for change in made]
    ):
        write_changes(path, found.game, made)
        ask.notice = t("menu.club-written", path=path)
        ask.farewell.append(ask.notice)
