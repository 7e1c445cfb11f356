"""Saves lists and club files."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from muster.files.paths import real_path
from muster.files.storing import Rewrite, store
from muster.files.toml_editor import apply_changes
from muster.files.toml_reader import TomlFile, parse_toml
from muster.files.toml_writer import write_table
from muster.lists.choices import ListFile
from muster.lists.document import Document, relative_to
from muster.lists.loading import read_club
from muster.lists.price_history import is_unedited, price_record
from muster.resources import Table

_LAST_PRICED = "last_priced"


def save(document: Document, path: Path, *, overwrite: bool, seen: str | None = None) -> Document:
    """Write the list. With `seen`, a file that is no longer of that version is left alone."""
    stored = store(
        path, _text_at(document, path), partial(_choices_in, document), overwrite=overwrite, seen=seen
    )
    return replace(document, choices=stored.content, path=path, text=stored.text)


def save_club(path: Path, text: str | Rewrite, *, overwrite: bool = True) -> None:
    store(path, text, partial(read_club, path=path), overwrite=overwrite)


def _text_at(document: Document, path: Path) -> str:
    choices, club = document.choices, document.club_path
    if club and (document.path is None or real_path(document.path.parent) != real_path(path.parent)):
        choices = choices.changed(club=relative_to(club, path))
    # A copy goes on saying that the price has moved. Only a save in place, or an edit, takes the new price.
    is_plain_copy = path != document.path and is_unedited(choices)
    if not (is_plain_copy and document.assess().price_notices):
        choices = choices.changed(last_priced=price_record(choices, document.bare_assessment))
    return list_text(document.with_choices(choices))


def list_text(document: Document) -> str:
    """Return the text of the list's file.

    A list that has a text already keeps its comments and its layout.
    """
    text = document.text or ""
    before = _in_file_order(_choices_in(document, parse_toml(text, ""))) if text else {}
    after = _in_file_order(document.choices)
    # Muster's own table is written afresh, which is far quicker than editing it figure by figure.
    priced = after.pop(_LAST_PRICED, None)
    text = apply_changes(text, before, after, arrays=document.choices.arrays)
    return text if priced is None else f"{text}\n{write_table(priced, f'[{_LAST_PRICED}]')}"


def _in_file_order(choices: ListFile) -> Table:
    """Return the list as a table, with its arrays last."""
    return dict(sorted(choices.stored().items(), key=lambda item: item[0] in choices.arrays))


def _choices_in(document: Document, file: TomlFile) -> ListFile:
    """Return the list that a file spells out, with no migration."""
    game = document.game
    return game.assign_unit_ids(file.read(game.list_model).changed(game=game.id), document.context)
