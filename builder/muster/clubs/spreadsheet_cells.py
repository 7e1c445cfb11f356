"""A catalog entry as cells of text, for a spreadsheet, and edited cells as a club's changes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from muster.catalog.corrections import as_correction, with_corrections
from muster.catalog.entries import BOOKKEEPING, Catalog, Entry, flatten, nest
from muster.files.fields import key_spelling
from muster.files.spreadsheets import plain_spaces
from muster.files.validation import Locate
from muster.resources import Table
from muster.text.language import typable
from muster.text.names import slug

_RATIO = re.compile(r"[0-9]+/[1-9][0-9]*")


@dataclass(frozen=True)
class EntryChange:
    """What one row of a spreadsheet changes in one entry."""

    table: str
    key: str
    before: Mapping[str, str]  # Cells; empty for a new entry.
    after: Mapping[str, str]
    patch: Table  # The edited cells, as a club file could give them.
    catalog: Catalog  # With this change made.


def _values(entry: Entry) -> Table:
    stored = entry.model_dump(mode="json", exclude_defaults=True, exclude={*BOOKKEEPING, *entry.inner_tables})
    offers = stored.pop(entry.price_list, {}) if entry.price_list else {}
    values = flatten(stored)
    if entry.price_list and offers:
        values[entry.price_list] = {key: offer["points"] for key, offer in offers.items()}
    return values


def _text(value: object) -> str:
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
    """Return each column that the table uses, and whether it holds a list."""
    found = {
        column: isinstance(value, list)
        for entry in catalog.table(table).values()
        for column, value in _values(entry).items()
    }
    order = list(catalog.entry_models()[table].model_fields)
    return dict(sorted(found.items(), key=lambda pair: order.index(pair[0].split(".")[0])))


def change_for(
    catalog: Catalog, table: str, key: str, cells: Mapping[str, str], locate: Locate
) -> EntryChange | None:
    """Return the change that a row makes; or None if it only spells otherwise what the catalog says."""
    old, prices = catalog.table(table).get(key), catalog.entry_models()[table].price_list
    before = cells_of(old) if old else {}
    columns = {key_spelling(column): column for column in columns_of(catalog, table)}
    edited = {
        column: text
        for typed, text in cells.items()
        if plain_spaces(before.get(column := columns.get(typed, typed), "")) != text
    }
    if not edited:
        return None
    values: Table = {
        column: _prices(text, old) if column == prices else _value(column, text, columns_of(catalog, table))
        for column, text in edited.items()
    }
    patch = as_correction(catalog, table, key, nest(values))
    corrected = with_corrections(catalog, {table: {key: patch}}, locate)
    after = cells_of(corrected.table(table)[key])
    return None if after == before else EntryChange(table, key, before, after, patch, corrected)


def _prices(text: str, old: Entry | None) -> Table:
    """Read "spear = 1 | shield = 1". An offer that the text leaves out is withdrawn."""
    pairs = [part.partition("=") for part in re.split(r"[|;]|,(?=\s*[^\d\s])", text) if part.strip(" -")]
    offered = _values(old).get(old.price_list, ()) if old and old.price_list else ()
    withdrawn: Table = dict.fromkeys(offered, False)
    return withdrawn | {slug(option): price.strip() for option, _, price in pairs}


def _value(column: str, text: str, columns: Mapping[str, bool]) -> str | list[str]:
    if not columns.get(column):
        return text
    parts = re.split(r"\|" if column == "aliases" else "[|,;/]", text)
    return [part.strip() for part in parts if part.strip(" -")]
