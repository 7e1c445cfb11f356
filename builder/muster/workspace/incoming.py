"""Brings files into a folder, from an upload, a link, a backup or the bin.

No file is replaced, except a campaign by its own newer copy, so one may get another name. Each list stays
tied to its own club all the same, and each game to its list or campaign. A list whose club cannot be told
waits for it, and follows no other.
"""

import os
import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Literal

from muster.campaign.storage.copies import Relation, compare_copies, update_copy
from muster.campaign.storage.ledger import open_campaign, read_campaign
from muster.files.paths import real_path
from muster.files.reading import decode
from muster.files.toml_reader import FileKind, toml_in
from muster.files.writing import write_file
from muster.lists.loading import open_club, read_club
from muster.lists.sharing import club_text
from muster.text.findings import MusterError
from muster.text.language import Message
from muster.text.names import as_read
from muster.workspace.folder import BIN, Workspace, free_path, portable_stem, whole_file
from muster.workspace.headings import Heading, Reference, heading_at, heading_of, title_of
from muster.workspace.references import was_priced_under, with_reference

# A backup and the bin hold files that stood together, so their paths can be trusted. An upload's cannot.
Source = Literal["upload", "backup", "bin"]
_MISSING = "missing"  # A list that waits for its club names it in this folder, which Muster never makes.
_NAMED_FIRST = ("club", "list", "campaign")
_CLOSEST_FIRST: tuple[Relation, ...] = ("same", "older", "newer", "diverged")


@dataclass(frozen=True)
class IncomingFile:
    """A file that is not yet in the folder."""

    name: str  # Its path among the files that it came with, with forward slashes.
    data: bytes
    changed: float | None = None  # When it was last saved.

    @cached_property
    def heading(self) -> Heading:
        return heading_of(self.data)

    @property
    def file_name(self) -> str:
        return as_read(posixpath.basename(self.name))

    @property
    def title(self) -> str:
        return self.heading.name or Path(self.file_name).stem

    @property
    def is_discarded(self) -> bool:
        return posixpath.basename(posixpath.dirname(self.name)) == BIN

    def address(self, file: str = "") -> str:
        """Return its own path, or that of a file that it names, as it was before any went to the bin."""
        folder = posixpath.dirname(self.name)
        folder = posixpath.dirname(folder) if self.is_discarded else folder
        return as_read(posixpath.normpath(posixpath.join(folder, file or self.file_name)))


@dataclass
class Arrivals:
    """What became of the files that were brought in."""

    added: list[Path] = field(default_factory=list)
    updated: list[Path] = field(default_factory=list)  # Campaigns of which a newer copy came.
    already_there: list[Path] = field(default_factory=list)
    places: dict[str, Path] = field(default_factory=dict)  # By `IncomingFile.address`.
    notes: list[Message] = field(default_factory=list)  # Each new name, and each tie that was not a given.


def bring_in(workspace: Workspace, files: Iterable[IncomingFile], source: Source = "upload") -> Arrivals:
    """Add files to the folder itself, or to its bin if they stood in one. A subfolder's come to the top."""
    intake = _Intake(workspace, source)
    for file in sorted(files, key=_order):
        intake.add(file)
    return intake.arrivals


def _order(file: IncomingFile) -> tuple[int, bool, int]:
    """Sort a file after those that it may name, and the top folder's first, so that they keep their names."""
    kind = file.heading.kind
    rank = _NAMED_FIRST.index(kind) if kind in _NAMED_FIRST else len(_NAMED_FIRST)
    return 0 if file.heading.is_damaged else rank, file.is_discarded, file.name.count("/")


class _Intake:
    """Places the files of one batch, one after another."""

    def __init__(self, workspace: Workspace, source: Source) -> None:
        self.arrivals = Arrivals()
        self._workspace, self._folder, self._source = workspace, workspace.folder, source
        self._before = workspace.headings()
        self._claimed = workspace.claimed_stems()
        self._sent_as: dict[Path, str] = {}

    def add(self, file: IncomingFile) -> None:
        path = self._write(file, self._tied(file), []) if self._source == "bin" else self._place(file)
        self.arrivals.places.setdefault(file.address(), path)
        self._sent_as[path] = file.file_name

    def _place(self, file: IncomingFile) -> Path:
        """Write a file unless the folder has it, and tie to it the files that were waiting for it."""
        waiting, data = self._waiting_for(file), file.data
        path = self._campaign_copy(file) or self._same_place(file)
        if path is None:
            data = self._tied(file)
            path = self._duplicate_of(file, data)
        if path is None:
            path = self._write(file, data, waiting)
        elif path not in self.arrivals.updated:
            self.arrivals.already_there.append(path)
        for other, reference in waiting:
            self._workspace.redirect_reference(other, reference, path)
            self._note("now-follows", file=title_of(other), other=title_of(path))
        return path

    def _campaign_copy(self, file: IncomingFile) -> Path | None:
        """Return the folder's copy of a campaign, brought up to date, unless the two have diverged."""
        if file.heading.kind != "campaign" or file.is_discarded:
            return None
        paths = [*self._before, *(self.arrivals.added if self._source == "upload" else ())]
        path, relation = _closest_copy(file.data, _of_kind(paths, "campaign", file.heading.game))
        if path and relation != "same":
            self._note(f"{relation}-campaign", name=file.title)
        if path and relation == "newer":
            update_copy(path, decode(file.data, path))
            self.arrivals.updated.append(path)
        return None if relation == "diverged" else path

    def _note(self, what: str, **params: object) -> None:
        self.arrivals.notes.append(Message(f"workspace.arrival-{what}", **params))

    def _same_place(self, file: IncomingFile) -> Path | None:
        """Return the file's path if it already stands there, with all that it names where that stood."""
        path = self._own_file(file.name)
        addresses = (file.address(each.file) for each in file.heading.references)
        in_place = all(self.arrivals.places.get(each) in (None, self._own_file(each)) for each in addresses)
        return path if path and in_place and whole_file(path) == file.data else None

    def _own_file(self, address: str) -> Path | None:
        path = real_path(self._folder / address)
        return path if path.is_relative_to(self._folder) and os.path.isfile(path) else None  # noqa: PTH113

    def _tied(self, file: IncomingFile) -> bytes:
        """Return a file's content, naming the same files as before under the names that they have here."""
        data = file.data
        for reference in file.heading.references:
            data = with_reference(data, reference.file, self._new_reference(file, reference))
        return data

    def _new_reference(self, file: IncomingFile, reference: Reference) -> str:
        """Return what the file must name, in this folder, to mean the same file."""
        sent = self.arrivals.places.get(file.address(reference.file))
        if self._source == "bin" and not sent:
            return reference.file
        found = sent if sent and self._source != "upload" else self._recognised(file, reference, sent)
        if found is None:
            name = posixpath.basename(reference.file)
            existing = {path.stem.lower() for path in [*self._before, *self.arrivals.added]}
            is_free = name == reference.file and Path(name).stem.lower() not in existing
            if reference.kind == "club":
                self._note("waits", file=file.title, club=reference.name or name)
            return name if is_free else f"{_MISSING}/{name}"
        is_expected = self._source != "upload" or reference.name in ("", title_of(found))
        if reference.kind == "club" and not (found == sent and is_expected):
            self._note("follows", file=file.title, club=title_of(found))
        return self._workspace.reference_to(found)

    def _recognised(self, file: IncomingFile, reference: Reference, sent: Path | None) -> Path | None:
        """Find the file that a reference means, when its path alone proves nothing."""

        def priced_under(paths: list[Path]) -> Iterator[Path]:
            named = (path for path in paths if reference.kind == "club" and reference.name == title_of(path))
            return (path for path in named if was_priced_under(file.data, path))

        kind, game = reference.kind, file.heading.game
        came = _of_kind([sent, *self.arrivals.places.values()], kind, game)
        namesakes = _of_kind([self._own_file(file.address(reference.file))], kind, game)
        # A club's name proves little, since many are called "My club". The site's own is the exception.
        trusted = [path for path in namesakes if kind != "club" or path.name == self._workspace.site_club]
        likeliest_first = chain(
            priced_under(came),
            (path for path in came if reference.may_mean(self._sent_as[path], title_of(path))),
            priced_under(_of_kind([*namesakes, *self._before], kind, game)),
            (path for path in trusted if reference.name == title_of(path)),
        )
        return next(likeliest_first, sent)

    def _duplicate_of(self, file: IncomingFile, data: bytes) -> Path | None:
        """Find a file that the folder already had, and that makes this one needless."""
        stem = portable_stem(file.file_name)
        for path, heading in self._before.items():
            if (path.parent.name == BIN) != file.is_discarded or heading.kind != file.heading.kind:
                continue
            if stem in (path.stem, path.stem.rpartition("-")[0]) and whole_file(path) == data:
                return path
            if heading.kind == "club" and title_of(path) == file.title and self._stands_for(path, file):
                return path
        return None

    def _stands_for(self, club: Path, file: IncomingFile) -> bool:
        """Whether a club has the same figures, or is today's copy of the site's own club."""
        with suppress(MusterError):
            sent = read_club(toml_in(file.data), Path(file.file_name))
            if club_text(sent.context) == club_text(open_club(club).context):
                return True
        if club.name == file.file_name == self._workspace.site_club:
            self._note("todays-club", club=file.heading.name)
            return True
        return False

    def _waiting_for(self, file: IncomingFile) -> list[tuple[Path, Reference]]:
        """Return the folder's files that name this one, and have had to do without it."""
        if file.is_discarded:
            return []
        return [
            (path, reference)
            for path, reference in self._unmet
            if file.heading.is_a(reference.kind, self._before[path].game)
            and reference.may_mean(file.file_name, file.title)
            and reference in heading_at(path).references  # Unless an earlier file has met it.
        ]

    @cached_property
    def _unmet(self) -> list[tuple[Path, Reference]]:
        """The references to a file that was neither in the folder nor in its bin."""
        return [
            (path, reference)
            for path, heading in self._before.items()
            for reference in heading.references
            if not any(os.path.lexists(each / reference.file) for each in (self._folder, self._folder / BIN))
        ]

    def _write(self, file: IncomingFile, data: bytes, waiting: list[tuple[Path, Reference]]) -> Path:
        """Write a file under a free name. One that is back from the bin has its own, and leaves the bin."""
        folder = self._workspace.bin() if file.is_discarded else self._folder
        name = file.name if self._source == "bin" else file.file_name  # As on disk, accents and all.
        binned = self._folder / BIN / name
        is_returning = not file.is_discarded and binned in self._before and binned.exists()
        is_returning = is_returning and (self._source == "bin" or whole_file(binned) == data)
        claimed = self._workspace.claimed_stems(dict(waiting)) if waiting else self._claimed
        path = folder / name
        if not is_returning or os.path.lexists(path):
            others = {each.stem.lower() for each in self.arrivals.added if each.name != file.file_name}
            path = free_path(folder, file.file_name, claimed | others)
        write_file(path, data, overwrite=False)  # Not `store`: a damaged file comes back too, to be mended.
        if file.changed:
            with suppress(OSError, OverflowError):
                os.utime(path, (file.changed, file.changed))
        if is_returning:
            binned.unlink()
        self.arrivals.added.append(path)
        if path.name != name or (self._source == "backup" and "/" in file.address()):
            self._note("renamed", old=file.address(), new=path.name)
        return path


def _of_kind(paths: Iterable[Path | None], kind: FileKind, game: str) -> list[Path]:
    """Return those of the paths that hold a file of this kind and game, outside the bin."""
    return [path for path in paths if path and path.parent.name != BIN and heading_at(path).is_a(kind, game)]


def _closest_copy(data: bytes, kept: Iterable[Path]) -> tuple[Path | None, Relation]:
    """Return the copy that is closest to an arriving campaign, and what the arriving one is to it."""
    found: dict[Relation, Path] = {}
    with suppress(MusterError):  # A damaged file is a copy of nothing.
        arriving = read_campaign(toml_in(data))
        for path in kept:
            with suppress(MusterError):
                found.setdefault(compare_copies(open_campaign(path), arriving), path)
    return next(((found[each], each) for each in _CLOSEST_FIRST if each in found), (None, "unrelated"))
