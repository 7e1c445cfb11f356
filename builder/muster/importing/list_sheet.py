"""Turns a list kept in a spreadsheet (count, unit, options) into the lines of a typed list."""

import re
from collections.abc import Callable
from fractions import Fraction

from muster import limits
from muster.exporting.labels import label_of
from muster.exporting.post import unit_line
from muster.files.fields import FieldError, to_amount, to_whole
from muster.files.spreadsheets import TITLE_ROWS, MergedCell, SheetRow, UnreadCell
from muster.importing.importer import every_importer
from muster.importing.report import ImportReport, Role, SourceLine, TextLine
from muster.importing.typed import text_lines
from muster.text.language import Message, amount
from muster.text.names import fold

# What a column holds, and the titles that say so.
_TITLES = {
    "count": "count, qty, quantity, number, no, n, nb, nbre, nombre, quantite, qte, effectif, "
    "figurines, figs, models",
    "unit": "unit, units, unite, unites, profile, profil, name, nom, model, figurine, troupe, troop, "
    "hero warrior, heros guerrier, heros troupe, unit name, model name, designation, troupes, troops",
    "options": "options, option, gear, wargear, equipment, equipement, equipements, details, "
    "weapons, weapon, armes, arme, upgrades, upgrade, mount, monture",
    "total": "total, points, pts, cost, cout, prix, price, valeur, sum, total points, total pts, cout total",
    "each": "each, l unite, unitaire, prix unitaire, unit cost, cout unitaire, pts each, points each, "
    "pu, p u, base",
    "id": "id",
    "remarks": "faction, army, armee, warband, bande, type, role, notes, note, remarks, remarques, comments, "
    "commentaires, painted, peint, heroic tier",
}
_COLUMNS = {title: column for column, titles in _TITLES.items() for title in titles.split(", ")}
_PRICE_WORDS = set("pts pt points cost cout prix price total subtotal".split())
_EACH_WORDS = set("each ea per par fig figurine model u unit unite unitaire".split())
_NUMBER_OF_MODELS = re.compile(
    r"(?:(?:nb|nbre?|nombre|qte|quantite|no|num|number|qty)(?: de| d| of)? (?:fig|mod|unit|mini)[a-z]*"
    r"|(?:fig|mod|unit|mini)[a-z]* (?:count|qty))"
)
_UNIT_NAME = re.compile(r"(?:nom|type) (?:de l|de la|de|du|d) (?:unite|figurine|profil|troupe)")
_COUNT = re.compile(r"(\d{1,4})(?:[.,]0+)?\s*[x×]?|[x×]\s*(\d{1,4})", re.IGNORECASE | re.ASCII)
_COMMENT = re.compile(r"#[^:]+:")  # As programs head their CSV: "# Exported: 2026-03-01".
_DASHES = re.compile("[-–—/.:]+")  # What people put in a cell to say that it is empty.
_BLANKS = ("", "no", "non", "n", "0", "false", "faux", "☐")
_TICKS = ("yes", "oui", "y", "o", "x", "1", "true", "vrai", "✓", "✔", "☑", "✅")
_UNREAD_COLUMNS = (None, "remarks", "total", "each")  # The list is the same whatever these hold.


def starts_list(cells: list[str]) -> bool:
    """Say whether a list's table can start with this row: its titles, or a count and a unit."""
    return _are_titles(cells) or _is_counted(cells)


def is_list_sheet(rows: list[SheetRow]) -> bool:
    return _header(rows) is not None or sum(_is_counted(cells) for _, cells in rows) > len(rows) / 2


def sheet_lines(rows: list[SheetRow], name: str, report: ImportReport) -> list[TextLine]:
    """Return the typed lines that the rows stand for. Every row enters the report."""
    rows = [(number, _without_filler(cells)) for number, cells in rows]
    header = _header(rows)
    titles = ["count", "unit"] if header is None else rows[header][1]
    above, body = ([], rows) if header is None else (rows[:header], rows[header + 1 :])
    columns = _columns(titles, [cells for _, cells in body if cells != titles])
    texts: list[tuple[int, str]] = []
    notes: dict[int, list[Message]] = {}
    for number, cells in above:
        # Above the titles, a comment or several cells are only a heading, unless one is a count.
        is_text = (sum(map(bool, cells)) == 1 or _COUNT.fullmatch(cells[0])) and not _COMMENT.match(cells[0])
        if text := _labelled_row(cells, []) or (_joined(cells) if is_text else ""):
            texts.append((number, text))
        else:
            report.add(number, _joined(cells), Role.HEADING).note("exchange.title")
    if header is not None:
        line = report.add(rows[header][0], _joined(titles), Role.HEADING)
        _account_for_titles(line, titles, columns, report)
    for number, cells in _with_tall_rows_joined(body, columns):
        if cells == titles:
            report.add(number, _joined(cells), Role.HEADING)
        elif not (doubts := _doubts(cells, columns)):
            notes[number] = _price_notes(cells, columns)
            cells = ["" if isinstance(cell, UnreadCell) else cell for cell in cells]
            texts += [(number, line) for line in _row_lines(cells, columns)]
        elif number in report.answers:
            texts.append((number, _joined(cells)))
        else:
            report.add(number, _joined(cells)).doubts += doubts
    found = text_lines(texts, name, report)
    for line in report.lines:
        line.notes += notes.get(line.number, [])
    report.lines.sort(key=lambda line: line.number)
    return found


def _without_filler(cells: list[str]) -> list[str]:
    """Empty each cell that is only a dash, or only widens the one to its left. A rule becomes one cell."""
    kept = [
        "" if _DASHES.fullmatch(cell) or (isinstance(cell, MergedCell) and cell.is_beside) else cell
        for cell in cells
    ]
    return kept if any(kept) else [_joined(cells)]


def _joined(cells: list[str]) -> str:
    return " ".join(filter(None, cells))


def _is_counted(cells: list[str]) -> bool:
    return len(cells) > 1 and bool(_COUNT.fullmatch(cells[0])) and cells[1][:1].isalpha()


def _are_titles(cells: list[str]) -> bool:
    columns = {_column(cell) for cell in cells if ":" not in cell.rstrip(":")}  # "Points: 500" is no title.
    return "unit" in columns and bool(columns & {"count", "options", "total"})


def _header(rows: list[SheetRow]) -> int | None:
    return next((at for at, (_, cells) in enumerate(rows[:TITLE_ROWS]) if _are_titles(cells)), None)


def _column(title: str) -> str | None:
    """Return what a column of this title holds. "Option 2" holds what "Option" does."""
    folded = re.sub(r"(?: n| no)? ?\d+$", "", fold(title))
    words = set(folded.split())
    if title == "#" or _NUMBER_OF_MODELS.fullmatch(folded):
        return "count"
    if _UNIT_NAME.fullmatch(folded):
        return "unit"
    priced = ("each" if words & _EACH_WORDS else "total") if words & _PRICE_WORDS else None
    return _COLUMNS.get(folded, priced)


def _columns(titles: list[str], body: list[list[str]]) -> list[str | None]:
    """Return what each column holds: a key of `_TITLES`, the word for what it ticks or numbers, or None."""
    ticked = {
        title: word
        for importer in every_importer().values()
        for word, its_titles in {**importer.tick_columns, **importer.number_columns}.items()
        for title in its_titles
    }
    full_rows = [row for row in body if sum(map(bool, row)) > 1]  # A lone cell is read as a typed line.
    columns: list[str | None] = []
    for at in range(max(map(len, [titles, *body]))):
        title, cells = "".join(titles[at : at + 1]), [row[at] for row in full_rows if at < len(row)]
        column = ticked.get(fold(title)) or _column(title)
        if column == "count" and fold(title) in ("", "no", "n") and _numbers_the_rows(cells):
            column = "remarks"
        elif column in ("count", "unit") and column in columns:
            column = None
        elif at >= len(titles) or (not title and columns[-1:] == ["options"]):
            column = "options"  # An unquoted comma has cut them off, or their title spans several columns.
        elif column is None and all(cell.lower() in (*_TICKS, *_BLANKS) for cell in cells):
            column = title or "remarks"  # The title is what is ticked.
        columns.append(column)
    return columns


def _numbers_the_rows(cells: list[str]) -> bool:
    numbers = [cell for cell in cells if cell.isdigit()]
    return len(numbers) > 2 and numbers == [str(n + 1) for n in range(len(numbers))]


def _account_for_titles(
    line: SourceLine, titles: list[str], columns: list[str | None], report: ImportReport
) -> None:
    for number, (title, column) in enumerate(zip(titles, columns, strict=False), 1):
        if title and column == "remarks":
            line.note("exchange.column-ignored", title=title)
        elif column is None and line.number not in report.answers:
            line.doubt(
                "exchange.column-unknown" if title else "exchange.column-untitled", title=title, n=number
            )


def _with_tall_rows_joined(rows: list[SheetRow], columns: list[str | None]) -> list[SheetRow]:
    """Make one row of those over which a unit and its count are both merged: they list its options."""
    joined: list[SheetRow] = []
    for number, cells in rows:
        named = [
            cell for cell, column in zip(cells, columns, strict=False) if cell and column in ("count", "unit")
        ]
        if not (joined and named and all(isinstance(cell, MergedCell) for cell in named)):
            joined.append((number, cells))
            continue
        above = joined[-1][1]
        above += [""] * (len(cells) - len(above))
        for at, cell in enumerate(cells):
            if isinstance(cell, UnreadCell) or not above[at]:
                above[at] = cell
            elif cell and columns[at] == "options" and not isinstance(cell, MergedCell):
                above[at] += f", {cell}"
    return joined


def _by_column(cells: list[str], columns: list[str | None]) -> dict[str | None, list[str]]:
    values: dict[str | None, list[str]] = {}
    for cell, column in zip(cells, columns, strict=False):
        if cell:
            values.setdefault(column, []).append(cell)
    return values


def _is_unit(cells: list[str], columns: list[str | None]) -> bool:
    """Say whether the row names a unit, and is not a heading, a labelled value, a sum or a remark."""
    unit = _by_column(cells, columns).get("unit", [""])[0]
    return bool(fold(unit)) and sum(map(bool, cells)) > 1 and not _labelled_row(cells, columns)


def _doubts(cells: list[str], columns: list[str | None]) -> list[Message]:
    """Return why the row cannot be read. No default ever stands in for such a cell."""
    values, is_unit = _by_column(cells, columns), _is_unit(cells, columns)
    needed = [
        cell
        for column, held in values.items()
        if column not in _UNREAD_COLUMNS and (is_unit or column == "unit")
        for cell in held
    ]
    if unread := [cell.why for cell in needed if isinstance(cell, UnreadCell)]:
        return unread
    if is_unit and "count" in values and _count(values["count"][0]) is None:
        return [Message("exchange.bad-count")]
    return [
        Message("exchange.bad-tick", text=held[0], title=word)
        for word, held in values.items()
        if is_unit and word and word not in _TITLES and _option(word, held[0]) is None
    ]


def _option(word: str, cell: str) -> str | None:
    """Return what a cell adds to a unit, in a column of ticks or numbers; or None if it is neither."""
    if cell.lower() in _BLANKS:
        return ""
    if any(word in importer.number_columns for importer in every_importer().values()):
        return f"{cell} {word}"
    return word if cell.lower() in _TICKS else None


def _price_notes(cells: list[str], columns: list[str | None]) -> list[Message]:
    """Name the cells that are passed over. A sheet's prices are only compared, so they raise no doubt."""
    totals = _by_column(cells, columns).get("total", []) if _is_unit(cells, columns) else []
    return [cell.why for cell in cells if isinstance(cell, UnreadCell)] + [
        Message("exchange.price-unread", text=cell)
        for cell in totals[:1]
        if _price(cell) is None and not isinstance(cell, UnreadCell)
    ]


def _labelled_row(cells: list[str], columns: list[str | None]) -> str | None:
    """Return a row such as "Limit; 500" as the line "Limit : 500"."""
    label, *values = [*filter(None, cells), ""]
    if not (key := label_of(label)):
        return None
    totals = _by_column(cells, columns).get("total", []) if key == "total" else []
    return f"{label} : {(totals or values)[0]}"


def _row_lines(cells: list[str], columns: list[str | None]) -> list[str]:
    values = _by_column(cells, columns)
    count, unit, total, key = (values.get(column, [""])[0] for column in ("count", "unit", "total", "id"))
    number = _count(count)
    if labelled := _labelled_row(cells, columns):
        return [labelled]
    if not unit and number and "options" not in values and (points := _price(values.get("total", [""])[-1])):
        return [f"Total {amount(points)} pts, {number} models"]
    if not _is_unit(cells, columns):
        return [_joined(cells)]
    options = [line for cell in values.get("options", []) for line in cell.split("\n")]
    marked = (_option(word, held[0]) for word, held in values.items() if word and word not in _TITLES)
    options += filter(None, marked)
    fields = [line for line in options if label_of(line.partition(":")[0])]
    gear = ", ".join(line for line in options if line not in fields)
    price = "" if (points := _price(total)) is None else f" : {amount(points)} pts"
    line = unit_line(number or 1, " ".join(unit.split()), gear, key)
    return [line.removeprefix("" if number else "1 × ") + price, *fields]


def _count(text: str) -> Fraction | int | None:
    return _number(text.strip("xX× "), lambda digits: to_whole(digits, 1, limits.COUNT))


def _price(text: str) -> Fraction | int | None:
    return _number(re.sub(r"(?i)(pts?|points?)\.?$", "", text), to_amount)


def _number(text: str, read: Callable[[str], Fraction | int]) -> Fraction | int | None:
    try:
        return read(text)
    except FieldError:
        return None
