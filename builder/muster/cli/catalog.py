"""`muster catalog`: search, show, and the way to and from spreadsheets."""

from argparse import Namespace
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from muster.ask.question import Choice, matching
from muster.cli import console
from muster.core import limits
from muster.core.codes import FileCode
from muster.core.files.cells import Change, cells_of, write_changes
from muster.core.files.loader import open_club
from muster.core.files.reading import read_bytes
from muster.core.model.catalog import Catalog, Entry, Named, column_label
from muster.core.model.distances import distance, with_distances
from muster.core.model.document import Club, context_for
from muster.core.model.findings import MusterError, refusal
from muster.core.model.game import AnyGame, find_game, game_names
from muster.core.preferences import preference
from muster.core.text.language import has_message, joined, language, t
from muster.core.text.names import slug, suggest_among

_ACTIONS = ("search", "show", "add", "edit", "export", "import")


@dataclass(frozen=True)
class Found:
    game: AnyGame
    catalog: Catalog
    table: str
    key: str

    @property
    def entry(self) -> Entry:
        return self.catalog.table(self.table)[self.key]

    @property
    def origins(self) -> str:
        return joined(
            t(f"common.origin-{origin}")
            for origin in dict.fromkeys([self.entry.origin, *["club"] * self.entry.corrected])
        )

    def choice(self) -> Choice["Found"]:
        entry = self.entry
        factions = [self.catalog.name_of("factions", key) for key in getattr(entry, "factions", ())]
        names = [
            self.catalog.name_of(self.table, self.key),
            self.key,
            *(entry.spellings if isinstance(entry, Named) else ()),
            *factions,
        ]
        return Choice(
            self,
            self.catalog.name_of(self.table, self.key),
            lambda: self.game.summary(self.catalog, self.table, self.key),
            lambda: "\n".join(list(self.sheet())[1:]),
            names,
        )

    def sheet(self) -> Iterator[str]:
        """Every figure, and beside it any origin that is not the entry's own."""
        entry = self.entry
        yield f"{self.catalog.name_of(self.table, self.key)} [{self.table}.{self.key}]"
        yield "  " + t("common.pair", label=t("cli.origin"), value=t(f"common.origin-{entry.origin}"))
        other = "en" if language() == "fr" else "fr"
        cells = cells_of(entry) | {
            "spells": " | ".join(
                f"{key} = {each.cast}+" for key, each in getattr(entry, "spells", {}).items()
            )
        }
        for column, text in cells.items():
            if text and not column.startswith("name.") and not column.endswith(f".{other}"):
                label = column_label(column.removesuffix(f".{language()}"))
                yield "  " + t("common.pair", label=label, value=self.worded(column, text))
        if parts_ := getattr(entry, "equipment", None):
            yield "  " + t(
                "common.pair",
                label=column_label("equipment"),
                value=[f"{self.catalog.name_of('items', p.item)} {p.at or ''}".strip() for p in parts_],
            )
        if entry.note:
            yield f"  {entry.note}"

    def worded(self, column: str, cell: str) -> str:
        """A cell with names in the place of ids, and distances in the reader's units."""
        names: dict[str, object] = {
            key: self.catalog.name_of(table, key)
            for _, table, key in self.catalog.references(self.table, self.key)
        }
        if column in ("side", "kind") and has_message(key := f"figure.value-{cell}"):
            names[cell] = t(key)
        if cell and column.endswith(("move", "range")) and not cell.isdigit():
            names[cell] = distance(cell, preference("units"))
        if cell.isdigit() and column.endswith(("shoot", "cast")):
            names[cell] = f"{cell}+"
        return with_distances(
            joined(self._part(column, part, names) for part in cell.split(" | ")), preference("units")
        )

    def _part(self, column: str, part: str, names: Mapping[str, object]) -> str:
        key, equals, price = part.partition(" = ")
        origin = self.entry.origin_of(f"{column}.{key}.points" if equals else column)
        text = f"{names.get(key, key)} {price}".strip() if column != "aliases" else part
        return text if origin == self.entry.origin else f"{text} [{t(f'common.origin-{origin}')}]"


def games_for(typed: str | None, club: Club | None) -> list[AnyGame]:
    return (
        [find_game(typed, "--game")]
        if typed
        else [club.game]
        if club
        else [find_game(key) for key in game_names()]
    )


def entries(games: list[AnyGame], club: Club | None, table: str | None, *, everything: bool) -> list[Found]:
    found = []
    for game in games:
        catalog = context_for(game, club).catalog
        tables = dict.fromkeys([*game.main_tables, *(catalog.entry_models() if everything or table else ())])
        found += [
            Found(game, catalog, name, key)
            for name in tables
            if table in (None, name)
            for key in catalog.table(name)
        ]
    if table and not found:
        known = [name for game in games for name in game.catalog().entry_models()]
        raise refusal(FileCode.UNKNOWN_VALUE, "--table", value=table, hint=suggest_among(table, known))
    return found


def search(words: str, among: list[Found]) -> list[Found]:
    if found := [choice.value for choice in matching([each.choice() for each in among], words)]:
        return found
    raise refusal(FileCode.UNKNOWN_ID, id=words, hint=among[0].catalog.suggest(among[0].table, words))


def catalog(options: Namespace) -> int:
    words: list[str] = options.words
    action = words.pop(0) if words and words[0] in _ACTIONS else "search"
    may_be_new = action in ("add", "edit", "import")
    club = open_club(options.club) if options.club and (options.club.exists() or not may_be_new) else None
    games, table = games_for(options.game, club), slug(options.table or "") or None
    if action == "export":
        return _export(games, club, table or (slug(words[0]) if words else None), options)
    if action == "import":
        return _import(games, club, table, [Path(word) for word in words], options)
    among = entries(games, club, table, everything=bool(words))
    if may_be_new:
        from muster.cli.catalog_editor import edit_by_questionnaire

        return edit_by_questionnaire(action, search(" ".join(words), among) if words else among, options.club)
    found = search(" ".join(words), among) if words else among
    if action == "show" or len(found) == 1:
        console.say(*found[0].sheet())
        return console.DONE
    for game, name in dict.fromkeys((each.game, each.table) for each in found):
        rows = [
            (str(each.choice().label), each.key, each.choice().aside_text, each.origins)
            for each in found
            if (each.game, each.table) == (game, name)
        ]
        widths = [min(44, max(len(row[column]) for row in rows)) for column in range(3)]
        console.say(
            f"{game.name} · {name}",
            *("  " + "  ".join(map(str.ljust, row, [*widths, 0])) for row in rows),
            "",
        )
    return console.DONE


def _export(games: list[AnyGame], club: Club | None, table: str | None, options: Namespace) -> int:
    from muster.cli.exchanging import write_export
    from muster.exchange.catalog_sheet import table_csv

    if table == "all" and not (options.output and len(games) == 1):
        raise refusal("cli.all-needs-folder")
    first = entries(
        games, club, None if table == "all" else table or games[0].main_tables[0], everything=False
    )[0]
    for name in first.catalog.entry_models() if table == "all" else [first.table]:
        text, path = (
            table_csv(first.catalog, name),
            options.output / f"{name}.csv" if table == "all" else options.output,
        )
        if path is None:
            console.say_document(text)
        elif path.exists() and not options.yes:
            raise refusal("cli.exists-use-yes", path)
        else:
            write_export(path, text, "csv", overwrite=True)
            console.say(t("cli.written", path=path))
    return console.DONE


def _import(
    games: list[AnyGame], club: Club | None, table: str | None, paths: list[Path], options: Namespace
) -> int:
    from muster.exchange.catalog_sheet import sheet_changes
    from muster.exchange.sheets import read_sheets

    if not paths or not options.club:
        raise refusal("cli.import-needs-club")
    sheets = [
        (joined(filter(None, [path, title])), rows)
        for path in paths
        for title, rows in read_sheets(read_bytes(path, limits.IMPORT_BYTES), str(path)).items()
        if rows
    ]
    attempts: list[MusterError] = []
    for game in games:  # A new club file does not say which game the sheets are for.
        current = context_for(game, club).catalog
        try:
            changes = [
                change for name, rows in sheets for change in sheet_changes(rows, name, current, table)
            ]
        except MusterError as problem:
            attempts.append(problem)
        else:
            return _confirm(changes, game, current, options)
    wrong_game = ("unknown-value", "which-table", "unknown-entry")
    raise min(attempts, key=lambda problem: sum(each.code in wrong_game for each in problem.findings))


def _confirm(changes: list[Change], game: AnyGame, current: Catalog, options: Namespace) -> int:
    lines = [str(change.words(current)) for change in changes]
    console.say(t("cli.changes", n=len(changes)), *(f"  {line}" for line in lines))
    if not changes:
        return console.DONE
    if not options.yes:
        if not console.has_terminal():
            raise refusal("cli.confirm-with-yes", options.club)
        from muster.cli.session import questionnaire

        with questionnaire(quiet=False) as ask:
            if not ask.flow(lambda: ask.confirm(t("menu.write-changes", path=options.club), lines=lines)):
                return console.DONE
    write_changes(options.club, game, changes)
    console.say(t("cli.written", path=options.club))
    return console.DONE
