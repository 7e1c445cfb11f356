"""Reads rows of text from CSV or xlsx, and writes CSV that a spreadsheet will not run."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import filterfalse, islice, product
from math import isfinite
from typing import Any

from muster import limits
from muster.files.archives import ZIP_MARK, open_archive
from muster.files.documents import require_readable
from muster.files.reading import decode
from muster.text.findings import MusterError, refusal
from muster.text.language import Message, language
from muster.text.names import as_read

SheetRow = tuple[int, list[str]]  # Its number in the file, and its cells.
IsTitles = Callable[[list[str]], bool]  # Whether these cells can be the first row of the table sought.
TITLE_ROWS = 20  # A table starts within so many rows.
_DELIMITERS = "\t;|,"  # Where a line holds several, the first of these parts its cells.
_SPACES = re.compile("[ \u00a0\u202f\u2007\u2009]+")
_ERROR = re.compile(r"#(?:[A-Z][A-Z/0]+ ?[!?]|N/A|##+)|Err ?: ?\d{3}")  # What a formula that fails shows.
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell\s+ref="([A-Z]+\d+:[A-Z]+\d+)"')
_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER = re.compile(r"-?\d+([.,]\d+)?")
_FRAGILE = re.compile(r"\d+\+|(?:\d+ )?\d+\+?[/-]\d+\+?")
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d(?:[ T][\d:]+)?|\d\d?[/.]\d\d?[/.]\d{4}|\d\d/\d\d/\d\d|\d\d?-[^\W\d]{3,5}\.?"
)
_MOST_COLUMNS = 200
_LAST_ROW = 1_048_576  # Of any spreadsheet program.


class UnreadCell(str):
    """A cell with no value to read: a formula whose result was not saved, or one that failed."""

    why: Message


class MergedCell(str):
    """A cell that a merged one covers. It repeats that cell's text."""

    is_beside: bool  # To the right of that cell's column, and not straight below it.


def read_sheets(data: bytes, name: str, is_titles: IsTitles) -> dict[str, list[SheetRow]]:
    """Return the rows of each sheet of a workbook by its title, or those of a CSV file under ""."""
    require_readable(data, name)
    if data.startswith(ZIP_MARK):
        return workbook_sheets(data, name)
    if not (rows := csv_rows(decode(data, name), name, is_titles)):
        raise refusal("exchange.nothing-found", name)
    return {"": rows}


def csv_rows(text: str, name: str, is_titles: IsTitles) -> list[SheetRow]:
    """Return the rows that are not blank; or none, for a text that cannot be CSV."""
    if told := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        text = text[told.end() - 1 :]
    delimiter = told[1] if told else _delimiter(text, is_titles)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != " ")
    try:
        return _filled_rows(((reader.line_num, cells) for cells in reader), name)
    except (csv.Error, ValueError):
        return []


def _delimiter(text: str, is_titles: IsTitles) -> str:
    """Sniff the row of titles alone: people put a heading above it, and leave rows of uneven length."""
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    lines = islice(filter(str.strip, text.split("\n")), TITLE_ROWS)
    for line in filterfalse(set(_DELIMITERS).isdisjoint, lines):
        with suppress(csv.Error):
            delimiter = sniffer.sniff(line[: limits.LINE_LENGTH], _DELIMITERS).delimiter
            if is_titles([_cell_text(cell) for cell in next(csv.reader([line], delimiter=delimiter))]):
                return delimiter
    return ","


def _filled_rows(rows: Iterable[tuple[int, Sequence[object]]], name: str) -> list[SheetRow]:
    """Return the rows as text. Blank rows count for nothing, however many stand between the others."""
    filled: list[SheetRow] = []
    for number, values in rows:
        cells = [_cell_text(value) for value in values[:_MOST_COLUMNS]]
        for column, cell in enumerate(cells):
            if _ERROR.fullmatch(cell):
                cells[column] = _unread(cell, "exchange.cell-failed", number, column)
        if any(cells):
            filled.append((number, cells))
        if len(filled) > limits.TEXT_LINES or number > _LAST_ROW:
            raise refusal("exchange.too-many-lines", name, most=limits.TEXT_LINES)
    return filled


def _cell_text(value: object) -> str:
    if isinstance(value, UnreadCell):
        return value
    if isinstance(value, float) and isfinite(value):  # A third is stored as 0.3333…
        return str(Fraction(value).limit_denominator(10_000))
    if isinstance(value, bool):
        return str(value).lower()
    cell = "" if value is None else plain_spaces(as_read(str(value)))
    if wrapped := re.fullmatch(r'="([^"]*)"', cell):  # How a spreadsheet is told to keep text as text.
        return wrapped[1]
    return cell[1:] if cell.startswith("'") and (_FORMULA.match(cell[1:]) or cell[1:2].isdigit()) else cell


def plain_spaces(text: str) -> str:
    """Return text with one ordinary space for each run of spaces, no-break ones included."""
    return _SPACES.sub(" ", text).strip()


def _unread(text: str, key: str, row: int, column: int) -> UnreadCell:
    letters = ("" if column < 26 else chr(ord("A") + column // 26 - 1)) + chr(ord("A") + column % 26)
    cell = UnreadCell(text)
    cell.why = Message(key, cell=f"{letters}{row}", text=text[: limits.NAME_LENGTH])
    return cell


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


def workbook_sheets(data: bytes, name: str) -> dict[str, list[SheetRow]]:
    """Return the rows of each visible sheet of an xlsx file, by its title."""
    import openpyxl  # Slow to load. It parses through defusedxml, which is installed beside it.

    open_archive(data, name)  # For its limits on size.
    try:
        with warnings.catch_warnings(action="ignore"):
            # openpyxl gives either a formula or its saved result, so the file is opened once for each.
            results, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only).worksheets
                for data_only in (True, False)
            )
            return {
                sheet.title: _with_merged_cells(_filled_rows(_values(sheet, typed), name), sheet, name)
                for sheet, typed in zip(results, formulas, strict=True)
                if sheet.sheet_state == "visible"
            }
    except MusterError:
        raise
    except Exception:  # openpyxl has no one class for a damaged workbook.
        raise refusal("exchange.bad-archive", name) from None


def _values(results: Any, formulas: Any) -> Iterator[tuple[int, list[object]]]:
    """Yield each numbered row of a sheet, given once with its saved results and once with its formulas."""
    results.reset_dimensions()  # Some tools write them wrong.
    formulas.reset_dimensions()
    for number, (saved, typed) in enumerate(zip(results.iter_rows(), formulas.iter_rows(), strict=True), 1):
        values = [cell.value for cell in saved[:_MOST_COLUMNS]]
        for column, value in enumerate(values):
            # A formula whose saved result is an empty text has the type "str".
            if value is None and typed[column].data_type == "f" and saved[column].data_type != "str":
                formula = getattr(typed[column].value, "text", typed[column].value)
                values[column] = _unread(str(formula), "exchange.cell-unsaved", number, column)
        yield number, values


def _with_merged_cells(rows: list[SheetRow], sheet: Any, name: str) -> list[SheetRow]:
    """Repeat each merged cell over those that it covers, in the rows that hold something of their own."""
    from openpyxl.worksheet.cell_range import CellRange

    # Only the read-only mode is bounded in memory, and it does not list the merged ranges.
    with sheet._get_source() as source:
        ranges = [CellRange(found.decode()) for found in _MERGED.findall(source.read())]
    if len(ranges) > limits.TEXT_LINES:
        raise refusal("exchange.too-many-lines", name, most=limits.TEXT_LINES)
    by_number = dict(rows)
    covered: set[tuple[int, int]] = set()
    for merged in ranges:
        top, left = merged.min_row, merged.min_col - 1
        text = next(iter(by_number.get(top, [])[left:]), "")
        numbers = [number for number in by_number if top <= number <= merged.max_row] if text else []
        for place in product(numbers, range(left, min(merged.max_col, _MOST_COLUMNS))):
            if place in covered:  # No spreadsheet lets merged cells overlap.
                raise refusal("exchange.bad-archive", name)
            covered.add(place)
            number, column = place
            cells = by_number[number]
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text if place == (top, left) else _repeated(text, is_beside=column > left)
    return rows


def _repeated(text: str, *, is_beside: bool) -> str:
    if isinstance(text, UnreadCell):
        return text
    cell = MergedCell(text)
    cell.is_beside = is_beside
    return cell


def as_text(cell: str) -> str:
    """Add the apostrophe that keeps a spreadsheet from making a date of 6/6, or a number of 3+."""
    return f"'{cell}" if _FRAGILE.fullmatch(cell) else cell


def is_date(cell: str) -> bool:
    """Say whether a cell is a date, which a spreadsheet may have made of a figure such as 6/6."""
    return bool(_DATE.fullmatch(cell))


def write_csv(rows: Iterable[Sequence[object]]) -> str:
    """Return rows as CSV, with semicolons in French. An apostrophe keeps a cell from being run."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter=";" if language() == "fr" else ",", lineterminator="\n")
    table = [[str(cell) for cell in row] for row in rows]
    width = max(map(len, table), default=0)
    for cells in table:
        writer.writerow([_guarded(cell) for cell in cells] + [""] * (width - len(cells)))
    return output.getvalue()


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
