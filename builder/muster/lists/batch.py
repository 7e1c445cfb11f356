"""Opens many lists at once, and sums each up in one line."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from muster.files.reading import system_refusal
from muster.files.toml_reader import TomlFile, open_toml
from muster.lists.document import Document
from muster.lists.loading import ListLoader, game_of
from muster.text.codes import FileCode
from muster.text.findings import MusterError, refusal
from muster.text.language import amount, joined, t
from muster.text.names import one_line

# What a player may have sent in place of a list. In a folder, these are named and not read.
_FOREIGN = ".mtf .mul .ssw .ros .rosz .cat .catz .json .txt .csv .xlsx .ods".split()


@dataclass(frozen=True)
class SkippedFile:
    """A club file, a campaign, a game or a result, met in a folder of lists."""

    is_foreign: bool = False  # Or else another program's file.


class ListBatch:
    """Opens every list that is named, or is in a named folder. One bad file never stops the rest."""

    def __init__(self, paths: Sequence[Path], club: Path | None) -> None:
        self._club = club
        self._loader: ListLoader | None = None
        self._bad_folders: list[tuple[Path, MusterError]] = []
        self._files: list[tuple[Path, bool]] = []  # Each with whether it was found in a folder.
        for path in paths:
            try:
                is_folder = path.is_dir()
                self._files += [(each, is_folder) for each in (_in_folder(path) if is_folder else [path])]
            except OSError as problem:
                self._bad_folders.append((path, system_refusal(problem, path)))
            except MusterError as problem:
                self._bad_folders.append((path, problem))

    def __len__(self) -> int:
        return len(self._bad_folders) + len(self._files)

    def __iter__(self) -> Iterator[tuple[Path, Document | SkippedFile | MusterError]]:
        yield from self._bad_folders
        for path, in_folder in self._files:
            if in_folder and path.suffix.lower() in _FOREIGN:
                yield path, SkippedFile(is_foreign=True)
                continue
            try:
                self._loader = self._loader or ListLoader(self._club)
                file = open_toml(path)
                is_skipped = in_folder and _is_no_list(file)
                yield path, SkippedFile() if is_skipped else self._loader.read(file, path)
            except MusterError as problem:
                yield path, problem


def _in_folder(folder: Path) -> list[Path]:
    shown = (path for path in folder.iterdir() if not path.name.startswith("."))
    files = [path for path in shown if path.suffix.lower() in (".toml", *_FOREIGN)]
    if all(path.suffix.lower() in _FOREIGN for path in files):
        raise refusal(FileCode.NO_LISTS, folder)
    return sorted(files)


def _is_no_list(file: TomlFile) -> bool:
    """Tell whether a file of a folder is skipped.

    One that is no sound club may be a list without its units.
    """
    if file.kind == "club":
        with suppress(MusterError):
            return bool(file.read(game_of(file).club_model))
    return file.kind in ("campaign", "play", "result")


@dataclass(frozen=True)
class ListSummary:
    """One list's line in `check --summary`."""

    path: Path
    player: str
    side: str
    total: str
    legal: bool | None  # None for a file that cannot be read.
    fault: str  # Its first error, whether its price has moved, and how many imported lines are in doubt.

    @property
    def verdict(self) -> str:
        verdict = "unreadable" if self.legal is None else "legal" if self.legal else "illegal"
        return t(f"campaign.summary-{verdict}")


def summary_of(path: Path, found: Document | MusterError) -> ListSummary:
    if isinstance(found, MusterError):
        first = found.findings[0]
        return ListSummary(path, "", "", "", None, str(first.words if first.place == str(path) else first))
    army = found.assess()
    total = amount(army.total) if army.limit is None else f"{amount(army.total)} / {amount(army.limit)}"
    side = str(army.side.name) if army.side else ""
    moved = [t("common.price-has-moved", former=army.former_total).rstrip()] if army.price_notices else []
    unsettled = [t("common.to-settle", n=n)] if (n := len(found.choices.unsettled)) else []
    fault = joined([*(each.words for each in army.errors[:1]), *moved, *unsettled], " · ")
    return ListSummary(path, found.choices.player, side, total, army.legal, fault)


def summary_lines(rows: Iterable[ListSummary]) -> Iterator[str]:
    """Yield the summaries in columns. A folder is named only where the lists are of several."""
    rows = list(rows)
    one_folder = len({row.path.parent for row in rows}) == 1
    table = []
    for row in rows:
        name = row.path.name if one_folder else str(row.path)
        table.append([cell or "–" for cell in (name, row.player, row.side, row.total, row.verdict)])
    spans = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells, row in zip(table, rows, strict=True):
        yield one_line("  ".join([*map(str.ljust, cells, spans), row.fault]).rstrip())
