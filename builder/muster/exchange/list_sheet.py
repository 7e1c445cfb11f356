"""A list kept as a sheet (count, unit, options), turned into the lines of a typed list."""

import re
from collections.abc import Callable
from fractions import Fraction

from muster.core import limits
from muster.core.model.fields import FieldError, to_amount, to_whole
from muster.core.text.language import amount
from muster.core.text.names import fold
from muster.exchange.formats import every_formats
from muster.exchange.import_report import ImportReport
from muster.exchange.labels import label_of, labelled
from muster.exchange.post import unit_line
from muster.exchange.sheets import Row

_TITLES = {
    "count": "count, qty, quantity, number, no, n, nb, nbre, nombre, quantite, qte, effectif, "
    "figurines, models",
    "unit": "unit, units, unite, unites, profile, profil, name, nom, model, figurine, troupe, troop",
    "options": "options, option, gear, wargear, equipment, equipement, equipements, details",
    "total": "total, points, pts, cost, cout, prix, price",
    "each": "each, l unite, unitaire, prix unitaire, unit cost, cout unitaire",
    "id": "id",
}
_COLUMNS = {title: column for column, titles in _TITLES.items() for title in titles.split(", ")}
_COUNT = re.compile(r"(\d{1,4})(?:[.,]0+)?\s*[x×]?|[x×]\s*(\d{1,4})", re.IGNORECASE | re.ASCII)
_TITLE_ROWS = 20
_TICKS = ("yes", "oui", "x", "1", "true", "vrai")


def _tick_columns() -> dict[str, str]:
    """By title, the word that a tick in a game's own column adds to the unit."""
    ticks = (each.tick_columns.items() for each in every_formats().values())
    return {title: word for columns in ticks for word, titles in columns for title in titles}


def _header(rows: list[Row]) -> int | None:
    for index, (_, cells) in enumerate(rows[:_TITLE_ROWS]):
        columns = {_COLUMNS.get(fold(cell)) for cell in cells}
        if "unit" in columns and columns & {"count", "options", "total"}:
            return index
    return None


def is_list_sheet(rows: list[Row]) -> bool:
    counted = sum(
        len(cells) > 1 and bool(_COUNT.fullmatch(cells[0])) and cells[1][:1].isalpha() for _, cells in rows
    )
    return _header(rows) is not None or counted > len(rows) / 2


def as_lines(rows: list[Row], report: ImportReport) -> list[str]:
    header = _header(rows)
    titles = ["count", "unit", *["options"] * 50] if header is None else rows[header][1]
    known = _COLUMNS | _tick_columns()
    columns = [known.get(fold(title)) for title in titles]
    for title, column in zip(titles, columns, strict=True):
        if title and column is None:
            report.guess(title, "exchange.column-ignored")
    lines = []
    for index, (_, cells) in enumerate(rows):
        filled = [cell for cell in cells if cell]
        if header is not None and (index == header or cells == titles):
            continue
        if label_of(filled[0]):
            lines.append(" : ".join(filled[:2]))
        elif header is not None and index < header:  # Never a unit, whatever its words.
            if index == 0 and len(filled) == 1:
                lines.append(labelled("list", filled[0]))
            report.guess(" ".join(filled), "exchange.title")
        else:
            lines += _unit_lines(cells, columns, report)
    return lines


def _number(text: str, read: Callable[[str], Fraction | int]) -> Fraction | int | None:
    try:
        return read(text)
    except FieldError:
        return None


def _unit_lines(cells: list[str], columns: list[str | None], report: ImportReport) -> list[str]:
    values: dict[str, list[str]] = {}
    for index, cell in enumerate(cells):
        # A cell past the last title is an option that an unquoted comma has cut off.
        column = columns[index] if index < len(columns) else "options"
        if cell and column:
            values.setdefault(column, []).append(cell)
    count, unit, total, key = (values.get(column, [""])[0] for column in ("count", "unit", "total", "id"))
    number = _number(count.strip("xX× ") or "1", lambda text: to_whole(text, 1, limits.COUNT))
    if not unit or number is None:
        report.lose(
            " ".join(filter(None, cells)), "exchange.bad-count" if unit else "exchange.not-understood"
        )
        return []
    options = [line for cell in values.get("options", []) for line in cell.split("\n")]
    options += [word for word, ticks in values.items() if word not in _TITLES and fold(ticks[0]) in _TICKS]
    fields = [line for line in options if label_of(line.partition(":")[0])]
    gear = ", ".join(line for line in options if line not in fields)
    typed = _number(total.removesuffix("pts"), to_amount)
    price = "" if typed is None else f" : {amount(typed)} pts"
    return [unit_line(number, unit, gear, key) + price, *fields]
