"""Saving a list. A list typed by hand keeps its comments and its layout."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from tomlkit.exceptions import TOMLKitError

from muster.core.files.toml_reader import parse_toml
from muster.core.files.toml_writer import (
    TomlSection,
    keep_comments,
    split_sections,
    update_section,
    write_table,
)
from muster.core.files.writing import write_file
from muster.core.model.document import Document, club_path, relative_to
from muster.core.model.findings import MusterError
from muster.core.model.lists import ListFile
from muster.core.model.price_history import stamp

_ARRAYS = ("units", "formations")


def save(document: Document, path: Path, *, overwrite: bool) -> Document:
    choices = document.choices
    if club := club_path(choices, document.path or Path("unsaved")):
        moved = document.path is None or document.path.parent.resolve() != path.parent.resolve()
        choices = choices.changed(club=relative_to(club, path)) if moved else choices
    choices = choices.changed(last_priced=stamp(choices, document.game.assess(choices, document.context)))
    text = list_text(document.choosing(choices))
    _read_back(document, text, str(path))  # Never write what could not be opened again.
    write_file(path, text, overwrite=overwrite)
    return replace(document, choices=choices, path=path, text=text)


def list_text(document: Document) -> str:
    stored = document.choices.stored()
    if document.text:
        try:
            text = "\n".join(_edited_sections(document, document.text, stored))
            if _read_back(document, text).stored() == stored:
                return text
        except (MusterError, TOMLKitError, LookupError, TypeError, ValueError):
            pass  # A layout that cannot be edited in place is written afresh, its comments on top.
    parts = [write_table(_head(stored))]
    parts += [write_table(table, f"[[{name}]]") for name in _ARRAYS for table in stored.get(name, ())]
    return keep_comments(document.text or "", "\n".join([*parts, *_last_priced(stored)]))


def _read_back(document: Document, text: str, name: str = "") -> ListFile:
    choices = parse_toml(text, name).read(document.game.list_model).changed(game=document.game.id)
    identified: ListFile = document.game.identified(choices, document.context.catalog)
    return identified


def _head(stored: dict[str, Any]) -> dict[str, Any]:
    head = {key: value for key, value in stored.items() if key not in (*_ARRAYS, "last_priced")}
    return head if stored.get("units") else head | {"units": []}


def _last_priced(stored: dict[str, Any]) -> list[str]:
    return [write_table(stored["last_priced"], "[last_priced]")] if "last_priced" in stored else []


def _edited_sections(document: Document, text: str, after: dict[str, Any]) -> Iterator[str]:
    before = _read_back(document, text).stored()
    sections = split_sections(text)
    head = "\n".join(section.text for section in sections if section.name not in (*_ARRAYS, "last_priced"))
    yield update_section(TomlSection("", head), _head(before), _head(after))
    for name in _ARRAYS:
        old = list(zip([s for s in sections if s.name == name], before.get(name, ()), strict=True))
        for table in after.get(name, ()):
            same = (pair for pair in old if all(pair[1].get(k) == table.get(k) for k in _identity(name)))
            if match := next(same, None):
                old.remove(match)
                yield update_section(*match, table)
            else:
                yield write_table(table, f"[[{name}]]")
    typed = "".join(section.text for section in sections if section.name == "last_priced")
    yield from (keep_comments(typed, table) for table in _last_priced(after))


def _identity(array: str) -> tuple[str, ...]:
    return ("id",) if array == "units" else ("kind",)
