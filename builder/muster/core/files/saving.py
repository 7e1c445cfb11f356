"""A list as the text of its file. One that was typed by hand keeps its comments and its layout."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from tomlkit.exceptions import TOMLKitError

from muster.core.files.loader import read_club
from muster.core.files.storing import Rewrite, Stored, read_back, store
from muster.core.files.toml_reader import TomlFile, parse_toml
from muster.core.files.toml_writer import (
    TomlSection,
    keep_comments,
    split_sections,
    update_section,
    write_table,
)
from muster.core.model.document import Club, Document, relative_to
from muster.core.model.findings import MusterError
from muster.core.model.game import AnyGame
from muster.core.model.lists import ListFile
from muster.core.model.price_history import stamp
from muster.core.paths import real_path
from muster.core.resources import Table

_LAST_PRICED = "last_priced"


class _UneditableLayout(Exception):
    """The text's tables do not answer one for one to the list's, as with inline arrays."""


def as_saved(document: Document, path: Path | None = None) -> Document:
    """The list as it will stand at `path`, with today's price noted and its `text` ready to be stored."""
    name = str(path or document.choices.name)
    return _as_stored(
        document, path, read_back(_text_at(document, path), name, partial(_choices_in, document))
    )


def save(document: Document, path: Path, *, overwrite: bool, seen: str | None = None) -> Document:
    """With `seen`, a file that is no longer of that version is left alone."""
    stored = store(
        path, _text_at(document, path), partial(_choices_in, document), overwrite=overwrite, seen=seen
    )
    return _as_stored(document, path, stored)


def save_club(
    path: Path, text: str | Rewrite, *, overwrite: bool = True, seen: str | None = None
) -> Stored[Club]:
    return store(path, text, partial(read_club, path=path), overwrite=overwrite, seen=seen)


def _text_at(document: Document, path: Path | None) -> str:
    choices, club = document.choices, document.club_path
    if club and path and (document.path is None or real_path(document.path.parent) != real_path(path.parent)):
        choices = choices.changed(club=relative_to(club, path))
    choices = choices.changed(last_priced=stamp(choices, document.bare_assessment))
    return list_text(document.choosing(choices))


def _as_stored(document: Document, path: Path | None, stored: Stored[ListFile]) -> Document:
    choices = stored.content
    if choices.units == document.choices.units:  # The same objects are found faster among the cached prices.
        choices = choices.model_copy(update={"units": document.choices.units})
    return replace(document, choices=choices, path=path or document.path, text=stored.text)


def list_text(document: Document) -> str:
    stored = document.choices.stored()
    if document.text and (edited := _edited_in_place(document, document.text, stored)):
        return edited
    arrays = document.choices.arrays
    parts = [write_table(_head(stored, document))]
    parts += [write_table(table, f"[[{name}]]") for name in arrays for table in stored.get(name, ())]
    return keep_comments(document.text or "", "\n".join([*parts, *_last_priced(stored)]))


def _edited_in_place(document: Document, typed: str, stored: Table) -> str | None:
    """None for a layout that cannot be edited so. It is then written afresh, its comments on top."""
    try:
        text = "\n".join(_edited_sections(document, typed, stored))
        return text if _stored_in(document, text) == stored else None
    except (_UneditableLayout, MusterError, TOMLKitError):
        return None


def _choices_in(document: Document, file: TomlFile) -> ListFile:
    return document.game.identified(_as_typed(document.game, file), document.context)


def _stored_in(document: Document, text: str) -> Table:
    return document.game.identified(_typed_in(document.game, text), document.context).stored()


@lru_cache(maxsize=2)
def _typed_in(game: AnyGame, text: str) -> ListFile:
    """Each save starts from the text that the one before has checked."""
    return _as_typed(game, parse_toml(text, ""))


def _as_typed(game: AnyGame, file: TomlFile) -> ListFile:
    choices: ListFile = file.read(game.list_model).changed(game=game.id)
    return choices


def _head(stored: Table, document: Document) -> Table:
    head = {
        key: value for key, value in stored.items() if key not in (*document.choices.arrays, _LAST_PRICED)
    }
    return head if stored.get("units") else head | {"units": []}


def _last_priced(stored: Table) -> list[str]:
    return [write_table(stored[_LAST_PRICED], f"[{_LAST_PRICED}]")] if _LAST_PRICED in stored else []


def _edited_sections(document: Document, text: str, after: Table) -> Iterator[str]:
    before, arrays = _stored_in(document, text), document.choices.arrays
    sections = split_sections(text)
    head = "\n".join(section.text for section in sections if section.name not in (*arrays, _LAST_PRICED))
    yield update_section(TomlSection("", head), _head(before, document), _head(after, document))
    for name, identity in arrays.items():
        typed = [section for section in sections if section.name == name]
        if len(typed) != len(before.get(name, ())) or not all(each.is_array_item for each in typed):
            raise _UneditableLayout
        unmatched = list(zip(typed, before.get(name, ()), strict=True))
        for table in after.get(name, ()):
            if match := next(
                (pair for pair in unmatched if pair[1].get(identity) == table.get(identity)), None
            ):
                unmatched.remove(match)
                yield update_section(*match, table)
            else:
                yield write_table(table, f"[[{name}]]")
    noted = "".join(section.text for section in sections if section.name == _LAST_PRICED)
    yield from (keep_comments(noted, table) for table in _last_priced(after))
