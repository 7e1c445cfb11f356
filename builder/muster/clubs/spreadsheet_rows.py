"""Writes a catalog's tables as spreadsheet rows, and reads edited rows as a club's changes."""

from collections.abc import Iterable, Iterator
from functools import partial

from muster.catalog.entries import Catalog, Named
from muster.clubs.spreadsheet_cells import EntryChange, cells_of, change_for, columns_of
from muster.files.fields import key_spelling
from muster.files.spreadsheets import SheetRow, UnreadCell, as_text, is_date, plain_spaces, write_csv
from muster.files.validation import KeyPath, Locate, dotted
from muster.text.codes import FileCode, ImportCode
from muster.text.findings import Finding, MusterError, error, refusal
from muster.text.language import Message
from muster.text.names import slug, suggest_among

_MOST_ERRORS = 20
_FIXED = ("table", "id", "origin")
_REMARKS = "remark remarks remarque remarques comment comments commentaire commentaires notes".split()
_SUMS = ("total", "totals", "totaux", "sum", "somme", "subtotal", "sous-total")


def table_csv(catalog: Catalog, table: str) -> str:
    columns = list(columns_of(catalog, table))
    rows = [
        [table, key, *(as_text(cells_of(entry).get(column, "")) for column in columns), entry.origin]
        for key, entry in catalog.table(table).items()
    ]
    return write_csv([["table", "id", *columns, "origin"], *rows])


def are_titles(cells: list[str]) -> bool:
    return "id" in map(key_spelling, cells)


def table_rows(rows: list[SheetRow], name: str) -> tuple[list[SheetRow], list[Message]]:
    """Return a sheet's titles and entries, and a note on each heading, sum and remark that is left out."""
    start = next((at for at, (_, cells) in enumerate(rows) if are_titles(cells)), None)
    if start is None:
        raise refusal("exchange.no-id-column", name)
    titles = rows[start][1]
    remarks = [at for at, title in enumerate(titles) if slug(title) in _REMARKS]
    notes = [Message("exchange.row-ignored", place=_place(name, number)) for number, _ in rows[:start]]
    notes += [Message("exchange.column-ignored", title=titles[at]) for at in remarks]
    kept = []
    for number, cells in rows[start:]:
        others = [cell for at, cell in enumerate(cells) if at not in remarks]
        if slug(next(filter(None, others), "")) in _SUMS:
            notes.append(Message("exchange.sum-ignored", place=_place(name, number)))
        elif any(others):
            kept.append((number, others))
    return kept, notes


def _place(name: str, number: int) -> Message:
    return Message("file.line", file=name, line=number)


def sheet_changes(
    sheets: Iterable[tuple[str, list[SheetRow]]], catalog: Catalog, usual_table: str | None
) -> list[EntryChange]:
    """Return the changes that named sheets make, each sheet as `table_rows` gives it.

    An empty cell leaves its figure as it is. Every error is reported, each with its row.
    """
    changes: dict[tuple[str, str], EntryChange] = {}
    findings: list[Finding] = []
    for name, ((_, typed_titles), *rows) in sheets:
        titles = [key_spelling(cell) for cell in typed_titles]
        if repeated := [title for title in titles if title and titles.count(title) > 1]:
            raise refusal(FileCode.KEY_TWICE, name, key=repeated[0])
        seen = set(changes)  # Of two sheets' changes to one entry, only the last would be written.
        for number, cells in rows:
            if len(findings) > _MOST_ERRORS or [key_spelling(cell) for cell in cells] == titles:
                continue
            locate = partial(_cell_place, name, number)
            try:
                values = _row_values(titles, cells, locate)
                named = slug(values.get("table", "")) or usual_table
                table = _table_of(named, titles, values.get("id", ""), catalog, locate(()))
                key = _id_of(values, table, catalog, locate(()))
                if (table, key) in seen:
                    raise refusal("exchange.row-twice", locate(()), id=key)
                seen.add((table, key))
                edited = {title: cell for title, cell in values.items() if title not in _FIXED}
                if change := change_for(catalog, table, key, edited, locate):
                    changes[table, key] = change
            except MusterError as problem:
                findings += problem.findings
    if findings:
        raise MusterError(findings)
    return list(changes.values())


def _cell_place(name: str, number: int, path: KeyPath) -> Message:
    """Name a cell from the path of its key in a club file, which starts with the table and the id."""
    return Message("file.line-and-key", file=name, line=number, key=dotted(path[2:]) or "id")


def _row_values(titles: list[str], cells: list[str], locate: Locate) -> dict[str, str]:
    """Return a row's filled cells by title, or refuse one that cannot be what its author meant."""
    values = {title: cell for title, cell in zip(titles, cells, strict=False) if cell}
    if "" in values or any(cells[len(titles) :]):
        raise refusal("exchange.untitled-cell", locate(()))
    for title, cell in values.items():
        if isinstance(cell, UnreadCell):
            raise refusal(cell.why.key, locate(("", "", title)), **cell.why.params)
        if is_date(cell):
            raise refusal("exchange.date-cell", locate(("", "", title)), value=cell)
    return {title: str(cell) for title, cell in values.items()}


def _table_of(named: str | None, titles: list[str], typed: str, catalog: Catalog, place: Message) -> str:
    """Return the table of a row: the one that is named, or else the one that its titles and id fit."""
    tables = list(catalog.entry_models())
    if named and named not in tables:
        raise refusal(FileCode.UNKNOWN_VALUE, place, value=named, hint=suggest_among(named, tables))
    fitting = [named] if named else list(_fitting(titles, catalog))
    fitting = [table for table in fitting if catalog.find(table, typed)][:1] or fitting
    if len(fitting) != 1:
        raise MusterError([error(ImportCode.WHICH_TABLE, tables=fitting or tables).at(place)])
    return fitting[0]


def _fitting(titles: list[str], catalog: Catalog) -> Iterator[str]:
    """Yield the tables that have the most of these titles as fields."""
    fields = {title.split(".")[0] for title in titles if title and title not in _FIXED}
    known = {
        table: len(fields & model.model_fields.keys()) for table, model in catalog.entry_models().items()
    }
    return (table for table, count in known.items() if count == max(known.values()))


def _id_of(values: dict[str, str], table: str, catalog: Catalog, place: Message) -> str:
    """Return the id of the entry that a row changes, or of the one that it adds."""
    typed = values.get("id", "")
    if not slug(typed):
        raise refusal(FileCode.MISSING_KEY, place, key="id")
    found = catalog.find(table, typed)
    if found is None or found == slug(typed):
        return slug(typed)
    # The id is another entry's name or alias. With a name of its own, the row adds an entry.
    entry = catalog.table(table)[found]
    is_new = (
        isinstance(entry, Named)
        and slug(typed) not in entry.former_ids
        and values.get("name.en", plain_spaces(entry.name.en)) != plain_spaces(entry.name.en)
    )
    return slug(typed) if is_new else found
