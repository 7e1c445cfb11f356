"""What each TOML file of a folder says about itself, read without opening it as a list or a campaign."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from muster import limits
from muster.files.paths import real_path
from muster.files.preferences import recent_files
from muster.files.reading import read_bytes, toml_files
from muster.files.toml_reader import FileKind, TomlFile, toml_in
from muster.game import find_game
from muster.text.amounts import read_stored
from muster.text.findings import MusterError

PROJECT_FILE = "pyproject.toml"  # The README has Muster started in its own source folder.


@dataclass(frozen=True)
class Reference:
    """Another file that a file names: a list's club, or the list or campaign that a game came from."""

    file: str  # A path from the folder of the file that names it, with forward slashes.
    kind: FileKind
    name: str  # What that club, list or campaign was called, if the file has noted it.

    def may_mean(self, file_name: str, title: str) -> bool:
        """Whether a file fits: by what it is called if that was noted, or else by its file's name."""
        return self.name == title if self.name else Path(self.file).name.lower() == file_name.lower()


@dataclass(frozen=True)
class Heading:
    """What a file is, what it is called, and which other files it names."""

    kind: FileKind = "other"
    game: str = ""  # Its id, or "" if the file names no game that Muster has.
    name: str = ""
    references: tuple[Reference, ...] = ()
    is_damaged: bool = False  # It cannot be read as TOML, so it may be of any kind.
    is_member_copy: bool = False  # Of a campaign.
    total: Fraction | None = None  # Of a list, when it was last saved.

    def is_a(self, kind: FileKind, game: str = "") -> bool:
        return self.kind == kind and game in ("", self.game)


class BinnedFile(NamedTuple):
    """What tells a file in the bin from another of its name."""

    title: str
    total: Fraction | None
    changed: str  # The day of its last change, year first.


def heading_at(path: Path) -> Heading:
    try:
        return _cached_heading(path, zlib.crc32(read_bytes(path, limits.CAMPAIGN_BYTES)))
    except MusterError:
        return Heading(is_damaged=True)


def title_of(path: Path) -> str:
    """Return what a list, club or campaign is called."""
    return heading_at(path).name or path.stem


def binned_file(path: Path) -> BinnedFile:
    changed = date.fromtimestamp(path.stat().st_mtime)
    return BinnedFile(title_of(path), heading_at(path).total, changed.isoformat())


@lru_cache(maxsize=limits.BACKUP_FILES)
def _cached_heading(path: Path, checksum: int) -> Heading:
    """Read a heading once: most pages list the folder, and a long campaign takes a second to parse."""
    return heading_of(read_bytes(path, limits.CAMPAIGN_BYTES))


def heading_of(data: bytes) -> Heading:
    try:
        file = toml_in(data)
    except MusterError:
        return Heading(is_damaged=True)
    game = ""
    with suppress(MusterError):
        game = find_game(file.top("game")).id
    priced = file.top("last_priced")
    return Heading(
        file.kind,
        game,
        _text(file.top("name")),
        _references(file),
        is_member_copy=file.top("bulletin") is not None,
        total=read_stored(str(priced.get("total"))) if isinstance(priced, dict) else None,
    )


def _references(file: TomlFile) -> tuple[Reference, ...]:
    found = []
    if file.kind == "list":
        found.append(_reference(file.top("club"), "club", _text(file.top("last_priced"), "club")))
    elif file.kind == "play" and isinstance(armies := file.top("armies"), list):
        for army in armies:
            if _text(army, "army"):
                found.append(_reference(_text(army, "file"), "campaign", _text(file.top("campaign"))))
            else:
                found.append(_reference(_text(army, "file"), "list", _text(army, "choices", "name")))
    return tuple(dict.fromkeys(each for each in found if each.file and "\0" not in each.file))


def _reference(file: object, kind: FileKind, name: str) -> Reference:
    return Reference(_text(file).replace("\\", "/").removeprefix("./"), kind, name)


def _text(value: object, *keys: str) -> str:
    """Return the text that stands under these keys, or "": the file has not been validated."""
    for key in keys:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value.strip() if isinstance(value, str) else ""


def lists_following(club: Path) -> list[Path]:
    """Return the lists that name a club file, among those of its folder and the recent ones."""
    paths = dict.fromkeys([*toml_files(real_path(club).parent), *recent_files()])
    return [
        path
        for path in paths
        for reference in heading_at(path).references
        if reference.kind == "club" and real_path(path.parent / reference.file) == real_path(club)
    ]
