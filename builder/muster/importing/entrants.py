"""Imports a folder of e-mails, or of any other sources: one list for each, with its player."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from muster import limits
from muster.files.paths import file_stem, real_path
from muster.files.reading import read_bytes, system_refusal, toml_files
from muster.files.writing import write_file
from muster.importing.sources import KeepClub, ListImport
from muster.lists.batch import ListSummary, summary_lines, summary_of
from muster.lists.document import Club, Document
from muster.lists.loading import imposed_club, open_list
from muster.lists.saving import save
from muster.text.findings import MusterError, refusal
from muster.text.language import Message, t
from muster.text.names import free_names, numbered, one_line

_SYSTEM_FILES = ("desktop.ini", "thumbs.db")
_ORIGINS_FILE = ".muster-imports.json"


class _Origin(NamedTuple):
    """The source that a list was made from."""

    name: str
    checksum: str


_ORIGINS = TypeAdapter(dict[str, _Origin])  # By the name of the list's file.


@dataclass(frozen=True)
class EntrantList:
    """The list that one entrant sent, not yet saved."""

    document: Document
    doubts: list[Message]
    notes: list[Message]


@dataclass(frozen=True)
class ImportedFile:
    """What became of one file of the folder."""

    summary: ListSummary  # Of the list's file; or of the source, if it gave none.
    doubts: list[Message] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    kept: bool = False  # The list's file was already there, and was left as it was.


@dataclass(frozen=True)
class FolderImport:
    target: Path
    files: list[ImportedFile]
    passed_over: list[Path]  # Subfolders, and Muster's own files that stay outside the target.

    def lines(self) -> Iterator[str]:
        for line, file in zip(summary_lines(each.summary for each in self.files), self.files, strict=True):
            yield line
            yield from (one_line(f"  ? {doubt}") for doubt in file.doubts)
            yield from (one_line(f"  · {note}") for note in file.notes)
        written = sum(each.summary.legal is not None and not each.kept for each in self.files)
        yield t("exchange.folder-written", n=written, folder=self.target)
        if kept := [each.summary.path.name for each in self.files if each.kept]:
            yield t("exchange.folder-kept", files=kept)
        if self.passed_over:
            yield one_line(t("exchange.folder-passed-over", files=[path.name for path in self.passed_over]))


def read_entry(
    data: bytes, name: str, club: Club | None, keep_club: KeepClub | None = None, *, refit: bool = False
) -> EntrantList:
    """Read one entrant's list. Its player is the one that it names, or its sender, or its file's name."""
    job = ListImport(club, refit=refit, is_entry=True)
    report = job.read(data, name)
    document = job.document("", keep_club=keep_club)
    player = document.choices.player or one_line(Path(name).stem)[: limits.NAME_LENGTH]
    choices = document.choices.changed(player=player, name=document.choices.name or player)
    doubts = [
        Message("common.pair", label=line.shown, value=why) for line in report.parts for why in line.doubts
    ]
    notes = [
        Message("common.pair", label=line.shown, value=why) for line in report.parts for why in line.notes
    ]
    if doubtful := sum(line not in report.parts for line in report.doubtful):
        doubts.append(Message("exchange.mail-doubtful", n=doubtful))
    return EntrantList(document.with_choices(choices), doubts, notes)


def import_folders(
    paths: list[Path],
    target: Path,
    club: Path | None,
    keep_club: KeepClub,
    *,
    force: bool = False,
    refit: bool = False,
) -> FolderImport:
    """Write one list in `target` for each file given, and for each file in a folder given.

    One bad source never stops the rest. A source's list is kept if it exists, so late entries can be added.
    """
    sources, passed_over = _sources(paths, target)
    imposed, origins = imposed_club(club), _Origins(target, sources)

    def imported(source: Path) -> ImportedFile:
        data = read_bytes(source, limits.IMPORT_BYTES)
        path = origins.list_of(source) or origins.unrecorded_list_of(source, data)
        if path and not force:
            changed = [Message("exchange.source-changed", file=source.name)] * origins.has_changed(
                source, path
            )
            return ImportedFile(summary_of(path, open_list(path, club)), changed, kept=True)
        entry = read_entry(data, str(source), imposed, keep_club, refit=refit)
        path = path or origins.free_path(source)
        saved = save(entry.document, path, overwrite=force)
        origins.record(source, path)
        return ImportedFile(summary_of(path, saved), entry.doubts, entry.notes)

    files = []
    for source in sources:
        try:
            files.append(imported(source))
        except MusterError as problem:
            files.append(ImportedFile(summary_of(source, problem)))
    return FolderImport(target, files, passed_over)


def _sources(paths: list[Path], target: Path) -> tuple[list[Path], list[Path]]:
    """Return the files to import, and what else the folders hold that an organiser should hear of."""
    sources, others = [path for path in paths if not path.is_dir()], []
    for folder in (path for path in paths if path.is_dir()):
        try:
            held = sorted(each for each in folder.iterdir() if not _is_hidden(each))
        except OSError as problem:
            raise system_refusal(problem, folder) from None
        found = [each for each in held if each.is_file() and each.suffix.lower() != ".toml"]
        if not found:
            raise refusal("exchange.nothing-to-import", folder)
        sources += found
        others += [
            each
            for each in held
            if each not in found and real_path(target) != real_path(each if each.is_dir() else folder)
        ]
    return list(dict.fromkeys(sources)), others


def _is_hidden(path: Path) -> bool:
    return path.name[0] in ".~" or path.name.lower() in _SYSTEM_FILES


class _Origins:
    """Remembers, in a hidden file beside the lists, which source each list was made from.

    File names cannot tell: "René.txt" and "Rene.txt" both give `rene.toml`, in whichever order they come.
    """

    def __init__(self, target: Path, sources: list[Path]) -> None:
        self._target = target
        self._recorded: dict[str, _Origin] = {}
        with suppress(MusterError, ValidationError):  # Without it, lists are matched by name and player.
            stored = _ORIGINS.validate_json(read_bytes(target / _ORIGINS_FILE, limits.IMPORT_BYTES))
            self._recorded = {file: stored[file] for file in sorted(self._lists() & stored.keys())}
        self._origins = {source: _origin_of(source) for source in sources}
        self._paired: dict[Path, str] = {}
        self._pair(lambda old, new: old == new)
        self._pair(lambda old, new: old.name == new.name)

    def _lists(self) -> set[str]:
        return {path.name for path in toml_files(self._target)}

    def _pair(self, match: Callable[[_Origin, _Origin], bool]) -> None:
        for source, origin in self._origins.items():
            for file, recorded in self._recorded.items():
                if (
                    source not in self._paired
                    and match(recorded, origin)
                    and file not in self._paired.values()
                ):
                    self._paired[source] = file

    def list_of(self, source: Path) -> Path | None:
        return self._target / self._paired[source] if source in self._paired else None

    def has_changed(self, source: Path, path: Path) -> bool:
        return self._recorded[path.name] != self._origins[source]

    def unrecorded_list_of(self, source: Path, data: bytes) -> Path | None:
        """Return the list of this source's name that was typed by hand or imported with no record."""
        stem = file_stem(source.stem)
        for path in takewhile(Path.exists, (self._target / f"{name}.toml" for name in free_names(stem, ()))):
            if path.name not in self._recorded and _may_come_from(path, source, data):
                self.record(source, path)
                return path
        return None

    def free_path(self, source: Path) -> Path:
        taken = {Path(file).stem.lower() for file in self._lists()}
        return self._target / f"{numbered(file_stem(source.stem), taken)}.toml"

    def record(self, source: Path, path: Path) -> None:
        self._recorded[path.name] = self._origins[source]
        write_file(self._target / _ORIGINS_FILE, _ORIGINS.dump_json(self._recorded), overwrite=True)


def _origin_of(source: Path) -> _Origin:
    checksum = ""
    with suppress(MusterError):  # It is reported when the source is imported.
        checksum = hashlib.sha256(read_bytes(source, limits.IMPORT_BYTES)).hexdigest()
    return _Origin(one_line(source.name), checksum)


def _may_come_from(path: Path, source: Path, data: bytes) -> bool:
    """Say whether a file may be this source's list: it has the same player, or else none."""
    try:
        player = open_list(path).choices.player.casefold()
    except MusterError:
        return False
    try:
        return player in ("", read_entry(data, str(source), None).document.choices.player.casefold())
    except MusterError:  # The organiser has typed by hand what Muster could not read.
        return True
