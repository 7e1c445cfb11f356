"""A catalog entry as cells of text, for a spreadsheet or a question, and edited cells as a club's changes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any

from muster.core.files.loader import read_club
from muster.core.files.reading import read_text
from muster.core.files.toml_reader import parse_toml
from muster.core.files.toml_writer import update_nested, write_table
from muster.core.files.writing import write_file
from muster.core.model.catalog import Catalog, Entry, column_label, flatten, nest
from muster.core.model.fields import FORMAT, key_spelling
from muster.core.model.findings import refusal
from muster.core.model.game import AnyGame
from muster.core.model.validation import Locate
from muster.core.text.language import Message, Words, typable
from muster.core.text.names import slug

# Tables within an entry that no single cell could hold. They are edited in the club file itself.
_NOT_CELLS = ("origin", "origins", "note", "former_ids", "spells", "who", "equipment", "rows", "when")
_PRICES = "options"
_RATIO = re.compile(r"[0-9]+/[1-9][0-9]*")


@dataclass(frozen=True)
class Change:
    table: str
    key: str
    before: Mapping[str, str]  # Cells; empty for a new entry.
    after: Mapping[str, str]
    patch: Mapping[str, Any]

    def words(self, catalog: Catalog) -> Words:
        name = catalog.name_of(self.table, self.key)
        if not self.before:
            return Message("common.new-entry", name=self.after.get("name.fr", name), id=self.key)
        moved = [
            column
            for column in {**self.before, **self.after}
            if self.before.get(column) != self.after.get(column)
        ]
        parts = [
            Message(
                "common.cell-moved",
                label=column_label(c),
                old=self.before.get(c, "–"),
                new=self.after.get(c, "–"),
            )
            for c in moved
        ]
        return Message("common.pair", label=name, value=parts)


def _values(entry: Entry) -> dict[str, Any]:
    stored = entry.model_dump(mode="json", exclude_defaults=True, exclude=set(_NOT_CELLS))
    prices = {key: offer["points"] for key, offer in stored.pop(_PRICES, {}).items()}
    return flatten(stored) | ({_PRICES: prices} if prices else {})


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return " | ".join(f"{key} = {_text(price)}" for key, price in value.items())
    if isinstance(value, list):
        return " | ".join(map(_text, value))
    if isinstance(value, str) and _RATIO.fullmatch(value) and value == str(Fraction(value)):
        text = typable(Fraction(value))
        return f"0 {text}" if _RATIO.fullmatch(text) else text  # A spreadsheet reads a bare 1/3 as a date.
    return str(value).lower() if isinstance(value, bool) else str(value)


def cells_of(entry: Entry) -> dict[str, str]:
    return {column: _text(value) for column, value in _values(entry).items()}


@lru_cache(maxsize=64)
def columns_of(catalog: Catalog, table: str) -> dict[str, bool]:
    """Each column that the table uses, and whether it holds a list."""
    found = {
        column: isinstance(value, list)
        for entry in catalog.table(table).values()
        for column, value in _values(entry).items()
    }
    order = list(catalog.entry_models()[table].model_fields)
    return dict(sorted(found.items(), key=lambda pair: order.index(pair[0].split(".")[0])))


def changes_for(
    catalog: Catalog,
    table: str,
    key: str,
    cells: Mapping[str, str],
    locate: Locate,
    copied: Mapping[str, Any] | None = None,
) -> list[Change]:
    """One change, or none if the cells say what the catalog says already, however they spell it.

    `copied` has what a new entry takes from its model that cells cannot hold, such as its options' effects.
    """
    old = catalog.table(table).get(key)
    before = cells_of(old) if old else {}
    columns = {key_spelling(column): column for column in columns_of(catalog, table)}
    edited = {
        column: text
        for typed, text in cells.items()
        if before.get(column := columns.get(typed, typed)) != text
    }
    if not edited:
        return []
    values = {
        column: _value(column, text, old, columns_of(catalog, table).get(column, False))
        for column, text in edited.items()
    }
    typed = {**(copied or {}), **nest(values)}
    if copied and _PRICES in copied:
        typed[_PRICES] = {
            option: copied[_PRICES].get(option, {}) | {"points": price}
            for option, price in values.get(_PRICES, {}).items()
        }
    new = catalog.corrected_by({table: {key: typed}}, locate).table(table)[key]
    if old is None:
        return [
            Change(
                table,
                key,
                {},
                cells_of(new),
                {field: value for field, value in new.stored().items() if field != "origin"},
            )
        ]
    if (after := cells_of(new)) == before:
        return []
    clean = _values(new)
    patch = {
        column: clean.get(column, value)
        for column, value in values.items()
        if before.get(column) != after.get(column) or column == "name"
    }
    if _PRICES in patch:
        was = _values(old).get(_PRICES, {})
        now = clean.get(_PRICES, {})
        patch[_PRICES] = {
            option: now.get(option, False) for option in was | now if was.get(option) != now.get(option)
        }
    return [Change(table, key, before, after, nest(patch))]


def _value(column: str, text: str, old: Entry | None, is_list: bool) -> Any:
    if column == _PRICES:
        pairs = [part.partition("=") for part in re.split(r"[|;]|,(?=\s*[^\d\s])", text) if part.strip(" -")]
        dropped = dict.fromkeys(_values(old).get(_PRICES, ()) if old else (), False)
        return dropped | {slug(option): price.strip() for option, _, price in pairs}
    if is_list:
        return [
            part.strip()
            for part in re.split(r"\|" if column == "aliases" else "[|,;/]", text)
            if part.strip(" -")
        ]
    return text


def write_changes(path: Path, game: AnyGame, changes: list[Change]) -> None:
    """Into the club file, which is started if there is none, and keeps its comments if there is."""
    text = (
        read_text(path)
        if path.exists()
        else write_table({"format": FORMAT, "game": game.id, "name": path.stem})
    )
    patches: dict[str, dict[str, Mapping[str, Any]]] = {}
    for change in changes:
        patches.setdefault(change.table, {})[change.key] = change.patch
    text = update_nested(parse_toml(text, str(path)).text, patches)
    if read_club(parse_toml(text, str(path)), path).game is not game:
        raise refusal("campaign.other-game", path, game=game.name)
    write_file(path, text)
