"""`muster catalog`: search, show, and the way to and from spreadsheets."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from muster import limits
from muster.clubs.catalog_items import CatalogItem, catalog_items, games_for, meant_by, search
from muster.clubs.spreadsheet_import import changes_in_sheets
from muster.clubs.spreadsheet_rows import table_csv
from muster.exporting.markup import write_export
from muster.files.paths import typed_paths
from muster.files.preferences import preference
from muster.files.reading import read_bytes
from muster.game import AnyGame
from muster.lists.document import Club
from muster.lists.loading import imposed_club
from muster.text.findings import refusal
from muster.text.language import language, t
from muster.text.names import slug
from muster.ui import console
from muster.ui.cli.questions import ask_in_terminal, confirms
from muster.ui.terminal.catalog import edit_entry

_ACTIONS = ("search", "show", "add", "edit", "export", "import")
_WIDEST_COLUMN = 44


def catalog(options: Namespace) -> int:
    words: list[str] = options.words
    action = words.pop(0) if words and words[0] in _ACTIONS else "search"
    writes_club = action in ("add", "edit", "import")
    is_new_club = writes_club and options.club and not options.club.exists()
    club = None if is_new_club else imposed_club(options.club)
    games, table = games_for(options.game, club), slug(options.table or "") or None
    if action == "export":
        _export(games, club, table or (slug(words[0]) if words else None), options)
        return console.DONE
    if action == "import":
        _import(games, club, table, typed_paths(words), options)
        return console.DONE
    found = catalog_items(games, club, table, everything=bool(words))
    if words:
        found = (search if action == "search" else meant_by)(" ".join(words), found)
    ids = options.ids or language() == "en"  # Ids are English words, and a file takes names as well.
    if writes_club:
        ask_in_terminal(options, lambda ask: edit_entry(ask, found, options.club, as_new=action == "add"))
    elif (action == "show" and words) or len(found) == 1:
        _show(found[0], ids=ids)
    else:
        _list(found, ids=ids)
    return console.DONE


def _show(item: CatalogItem, *, ids: bool) -> None:
    title = f"{item.name} [{item.table}.{item.key}]" if ids else item.name
    console.say(title, *(f"  {line}" for line in item.figures(preference("units"))))


def _list(found: Sequence[CatalogItem], *, ids: bool) -> None:
    units = preference("units")
    for game, table in dict.fromkeys((each.game, each.table) for each in found):
        items = [each for each in found if (each.game, each.table) == (game, table)]
        rows = [
            (str(each.name), each.key if ids else "", each.summary(units), each.origins) for each in items
        ]
        widths = [min(_WIDEST_COLUMN, max(len(row[column]) for row in rows)) for column in range(3)]
        console.say(
            f"{game.name} · {items[0].table_name}" + (f" [{table}]" if ids else ""),
            *("  " + "  ".join(filter(None, map(str.ljust, row, [*widths, 0]))) for row in rows),
            "",
        )


def _export(games: list[AnyGame], club: Club | None, table: str | None, options: Namespace) -> None:
    if table == "all":
        if not (options.output and len(games) == 1):
            raise refusal("cli.all-needs-folder")
        whole = catalog_items(games, club)[0].catalog
        for name in whole.entry_models():
            _write_sheet(table_csv(whole, name), options.output / f"{name}.csv", agreed=options.yes)
        return
    first = catalog_items(games, club, table or games[0].main_tables[0])[0]
    text = table_csv(first.catalog, first.table)
    if options.output:
        _write_sheet(text, options.output, agreed=options.yes)
    else:
        console.say_document(text, for_spreadsheet=True)


def _write_sheet(text: str, path: Path, *, agreed: bool) -> None:
    if path.exists() and not agreed:
        raise refusal("cli.exists-use-yes", path)
    write_export(path, text, "csv", overwrite=True)
    console.say(t("cli.written", path=path))


def _import(
    games: list[AnyGame], club: Club | None, table: str | None, paths: list[Path], options: Namespace
) -> None:
    if not paths or not options.club:
        raise refusal("cli.import-needs-club")
    files = {str(path): read_bytes(path, limits.IMPORT_BYTES) for path in paths}
    made = changes_in_sheets(files, games, club, table)
    summary = t("cli.changes", n=len(made.changes)) if made.changes else t("cli.no-changes")
    console.say(*map(str, made.skipped), summary, *(f"  {line}" for line in made.lines))
    if not made.changes:
        return
    if not (options.yes or console.has_terminal()):
        raise refusal("cli.confirm-with-yes", options.club)
    if options.yes or confirms(options, t("menu.write-changes", path=options.club), lines=made.lines):
        made.write(options.club)
        console.say(t("cli.written", path=options.club))
