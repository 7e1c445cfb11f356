"""One folder of lists, clubs, campaigns and games. Nothing that is asked of it reaches a file outside."""

import os
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from muster import limits
from muster.campaign.state import Campaign
from muster.campaign.storage.ledger import open_campaign
from muster.files.paths import file_stem, is_reserved, real_path
from muster.files.reading import read_bytes, system_refusal
from muster.files.storing import store
from muster.files.toml_reader import FileKind, open_toml
from muster.files.writing import move_file
from muster.lists.document import Club, Document
from muster.lists.loading import ListLoader, imposed_club
from muster.lists.saving import save
from muster.play.files import PlayFile, ResultFile, read_result
from muster.text.findings import MusterError, refusal
from muster.text.language import t
from muster.text.names import numbered
from muster.workspace.headings import PROJECT_FILE, Heading, Reference, heading_at, title_of
from muster.workspace.references import with_reference

BIN = ".muster-bin"
_SUFFIX = ".toml"
_NAME_BYTES = 150
_NOT_IN_A_NAME = frozenset('<>:"|?*')


class NoSuchFile(MusterError):
    """The folder has no file of the name that was asked for."""


class ClubNotHere(MusterError):
    """A list names a club file that the folder does not have."""


@dataclass(frozen=True)
class ListedList:
    """A list of the folder, or why it does not open."""

    file: str
    document: Document | None = None
    problem: MusterError | None = None

    @property
    def lacks_club(self) -> bool:
        return isinstance(self.problem, ClubNotHere)


class _FolderLoader(ListLoader):
    """Opens lists whose club is in the folder, and otherwise says where that club has gone."""

    def __init__(self, folder: Path, imposed: Path | None = None) -> None:
        super().__init__(imposed)
        self._folder = folder

    def named_club(self, path: Path, place: object) -> Club:
        binned = path.parent / BIN / path.name
        if not real_path(path).is_relative_to(self._folder):
            problem = refusal("workspace.club-outside", club=path.name)
        elif os.path.lexists(path):
            return super().named_club(path, place)
        elif os.path.lexists(binned):
            problem = refusal("workspace.club-in-bin", club=title_of(binned))
        else:
            problem = refusal("workspace.club-missing", club=path.name)
        raise ClubNotHere(problem.findings)


class Workspace:
    """Finds, opens, adds and discards a folder's files. `site_club` is the club that a site was built for."""

    def __init__(self, folder: Path, site_club: str = "") -> None:
        self.folder, self.site_club = real_path(folder), site_club
        if not self.folder.is_dir():
            raise refusal("workspace.no-folder", folder)

    def path(self, file: str) -> Path:
        return file_in(self.folder, file)

    def heading(self, file: str) -> Heading:
        return heading_at(self.path(file))

    def files(self, kind: FileKind, game: str = "") -> list[str]:
        """Return the files of a kind, the latest changed first."""
        return [path.name for path in toml_files(self.folder) if heading_at(path).is_a(kind, game)]

    def titles(self, files: list[str]) -> dict[str, str]:
        """Return what a menu calls each file: its name and, for a namesake, its points or else a number."""
        names = {file: title_of(self.folder / file) for file in files}
        uses, seen, titles = Counter(names.values()), Counter[str](), dict[str, str]()
        for file, name in names.items():
            if uses[name] > 1 and (total := self.heading(file).total) is not None:
                name = f"{name}, {t('common.pts', n=total)}"
            seen[name] += 1
            titles[file] = f"{name} ({seen[name]})" if seen[name] > 1 else name
        return titles

    def headings(self) -> dict[Path, Heading]:
        """Return the heading of each file of the folder and of its bin."""
        return {path: heading_at(path) for path in [*toml_files(self.folder), *self.discarded()]}

    def open_list(self, file: str, club: str = "") -> Document:
        """Open a list. `club` is imposed in place of the one that it names."""
        return self._loader(club).open(self.path(file))

    def lists(self, game: str = "", club: str = "") -> Iterator[ListedList]:
        """Open every list, and the files of no known kind, since a damaged list may be among them."""
        loader = self._loader(club)
        for path in toml_files(self.folder):
            heading = heading_at(path)
            if heading.is_a("list", game) or (not game and heading.kind == "other"):
                try:
                    yield ListedList(path.name, loader.open(path))
                except MusterError as problem:
                    yield ListedList(path.name, problem=problem)

    def club(self, file: str) -> Club | None:
        return imposed_club(self.path(file)) if file else None

    def usual_club(self, game: str) -> str:
        """Return the file of the site's club, if it plays this game."""
        return self.site_club if self.site_club and self.site_club in self.files("club", game) else ""

    def require_own(self, file: str) -> None:
        """Refuse to change the club that comes with the site."""
        if file == self.site_club:
            raise refusal("site.club-is-fixed")

    def campaigns(self, game: str) -> dict[str, Campaign]:
        """Return the campaigns of a game that open, by file. A damaged one's own page says what is wrong."""
        found = {}
        for file in self.files("campaign", game):
            with suppress(MusterError):
                found[file] = open_campaign(self.path(file))
        return found

    def copy_for(self, campaign_id: str, *, organisers_first: bool) -> tuple[str, Campaign] | None:
        """Return a campaign's file and its copy. Of two that have diverged, it is the one last changed."""
        copies = [(file, each) for file, each in self.campaigns("").items() if each.id == campaign_id]
        return min(copies, key=lambda each: (each[1].bulletin is None) != organisers_first, default=None)

    def member_copies(self) -> Iterator[tuple[str, Campaign]]:
        """Yield the campaigns that are followed as a member. The page of campaigns tells of a damaged one."""
        for file in self.files("campaign"):
            if self.heading(file).is_member_copy:
                with suppress(MusterError):
                    yield file, open_campaign(self.path(file))

    def campaign_of(self, play: PlayFile) -> Campaign | None:
        """Return the campaign that a game's army came from, if it is still in the folder."""
        own = play.armies[0]
        try:
            campaign = open_campaign(self.path(own.file)) if own.army else None
        except MusterError:
            return None
        return campaign if campaign and campaign.name == play.campaign else None

    def open_result(self, file: str) -> ResultFile:
        return read_result(open_toml(self.path(file)))

    def new_path(self, name: str) -> Path:
        """Return a path that is like `name`, and that no file has, has had in the bin, or still names."""
        return free_path(self.folder, file_stem(name) + _SUFFIX, self.claimed_stems())

    def claimed_stems(self, but_for: Container[Path] = ()) -> set[str]:
        """Return the names that a new file must not take, lest it be mistaken for another.

        They are those of the folder and its bin, and those that these files name, `but_for` some.
        """
        headings = self.headings()
        named = (each.file for path in headings if path not in but_for for each in headings[path].references)
        return {path.stem.lower() for path in [*headings, *(Path(file) for file in named if "/" not in file)]}

    def add_list(self, document: Document) -> str:
        """Save a new list, and return the name of its file."""
        path = self.new_path(document.choices.name)
        save(document, path, overwrite=False)
        return path.name

    def reference_to(self, path: Path) -> str:
        """Return how the folder's files name this one. It keeps its name while it is in the bin."""
        return path.name if path.parent.name == BIN else path.relative_to(self.folder).as_posix()

    def redirect_reference(self, path: Path, reference: Reference, target: Path | None) -> None:
        """Make a saved list or game name `target` in place of `reference`."""
        new = self.reference_to(target) if target else None

        def rewrite(text: str | None) -> str:
            return with_reference((text or "").encode(), reference.file, new).decode()

        if new != reference.file:
            store(path, rewrite, lambda file: file)

    def discard(self, file: str) -> None:
        """Move a file to the bin, under its own name."""
        self.require_own(file)
        source, target = self.path(file), self.bin() / file
        try:
            if os.path.lexists(target):  # The lists that name this file mean the newer of the two.
                move_file(target, free_path(target.parent, file, self.claimed_stems()))
            move_file(source, target)
        except OSError as problem:
            raise system_refusal(problem, file) from None

    def discarded(self) -> list[Path]:
        return toml_files(self.folder / BIN) if self._has_bin() else []

    def bin(self) -> Path:
        """Return the bin's folder, which is made at the first need."""
        try:
            if not self._has_bin():
                (self.folder / BIN).mkdir()
        except OSError as problem:
            raise system_refusal(problem, BIN) from None
        return self.folder / BIN

    def _has_bin(self) -> bool:
        return (self.folder / BIN).is_dir() and not (self.folder / BIN).is_symlink()

    def _loader(self, club: str) -> ListLoader:
        return _FolderLoader(self.folder, self.path(club) if club else None)


def toml_files(folder: Path) -> list[Path]:
    """Return a folder's own TOML files, the latest changed first."""
    try:
        found = [path for path in folder.iterdir() if _is_own_file(folder, path)]
        return sorted(found, key=lambda path: (-path.stat().st_mtime, path.name))
    except OSError as problem:
        raise system_refusal(problem, folder) from None


def file_in(folder: Path, file: str) -> Path:
    """Find a name among a folder's own files, so that it is never read as a path."""
    for path in folder.iterdir():
        if path.name == file and _is_own_file(folder, path):
            return path
    raise NoSuchFile(refusal("workspace.no-such-file", file=file).findings)


def _is_own_file(folder: Path, path: Path) -> bool:
    return _is_shown(path.name) and real_path(path).parent == folder and path.is_file()


def _is_shown(name: str) -> bool:
    return name.lower().endswith(_SUFFIX) and not name.startswith(".") and name != PROJECT_FILE


def whole_file(path: Path) -> bytes:
    return read_bytes(path, limits.BACKUP_BYTES)


def portable_stem(name: str) -> str:
    """Return the stem of a TOML file's name, or one like it if some system could not hold that name."""
    stem = name[: -len(_SUFFIX)]
    is_plain = name.isprintable() and _NOT_IN_A_NAME.isdisjoint(name) and stem == " ".join(stem.split())
    if is_plain and _is_shown(name) and not is_reserved(name) and len(name.encode()) <= _NAME_BYTES:
        return stem
    return f"{file_stem(stem)}-1"


def free_path(folder: Path, name: str, claimed: set[str]) -> Path:
    """Return a path that is like `name` and is free, even where capitals make no difference."""
    stem = portable_stem(name)
    taken = claimed | {path.stem.lower() for path in folder.iterdir() if path.suffix}
    number = numbered(stem.lower(), taken).removeprefix(stem.lower())
    return folder / f"{stem}{number}{name[-len(_SUFFIX) :]}"
