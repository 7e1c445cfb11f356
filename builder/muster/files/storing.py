"""Stores a list, a club or a campaign: it locks, compares, reads back, and only then replaces the file."""

import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from filelock import FileLock

from muster import limits
from muster.files.preferences import home
from muster.files.reading import decode, read_bytes
from muster.files.toml_reader import TomlFile, toml_in
from muster.files.writing import remove_leftovers, replace_contents, status_for_writing, writing_to
from muster.text.findings import MusterError, reason, refusal

T = TypeVar("T")
_PATIENCE = 60  # Seconds to wait for other commands.
Rewrite = Callable[[str | None], str]  # From the text that is on disk, if there is a file, to the new one.


class ChangedMeanwhile(MusterError):
    """A refusal to write a file that is no longer the one that the change was made to."""

    def __init__(self, path: Path) -> None:
        super().__init__([reason("file.changed-meanwhile").at(str(path))])


@dataclass(frozen=True)
class StoredFile(Generic[T]):
    """A file's text, and its content as whoever opens it next will find it."""

    content: T
    text: str


def version_of(text: str) -> str:
    """Return a short word that changes with a file's text, for a form or an editor to keep."""
    data = text.encode(errors="replace")
    return f"{len(data):x}-{zlib.crc32(data):08x}"


def store(
    path: Path,
    text: str | Rewrite,
    read: Callable[[TomlFile], T],
    *,
    overwrite: bool = True,
    seen: str | None = None,
    most: int = limits.FILE_BYTES,
) -> StoredFile[T]:
    """Write a file that Muster will open again.

    `read` is how it will be opened. `seen` is the version that the change was made to.
    """
    with writing_to(path, overwrite=overwrite) as target, locked(target.parent):
        status = status_for_writing(target, path, overwrite=overwrite)  # It may have changed while we waited.
        before = read_bytes(path, most) if status and (seen is not None or callable(text)) else None
        if before is not None and seen is not None and version_of(decode(before, path)) != seen:
            raise ChangedMeanwhile(path)
        if callable(text):
            text = text(None if before is None else decode(before, path))
        stored = read_back(text, str(path), read, most)
        if before is not None and read_bytes(path, most) != before:  # A text editor takes no lock.
            raise ChangedMeanwhile(path)
        remove_leftovers(target)
        replace_contents(target, stored.text.encode())
    return stored


def read_back(
    text: str, name: str, read: Callable[[TomlFile], T], most: int = limits.FILE_BYTES
) -> StoredFile[T]:
    """Parse a text as its file will be parsed, and refuse one that could not be opened again."""
    try:
        file = toml_in(text.encode(errors="replace"), name)
        content = read(file)
    except MusterError as problem:
        raise MusterError([reason("file.would-not-open").at(name), *problem.findings]) from None
    if len(file.text.encode()) > most:
        raise refusal("file.would-be-too-large", name, megabytes=most // 1_000_000)
    return StoredFile(content, file.text)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make this account's other commands wait to write in a folder. A holder that dies frees the lock.

    The lock's file is in Muster's own folder, so that none is left among the user's. Where no lock can be
    had, `store` still compares the file just before it replaces it.
    """
    with ExitStack() as stack:
        if sys.platform != "emscripten":  # A browser has no file locks: its page takes a Web Lock instead.
            status = folder.stat()
            lock = FileLock(home() / "locks" / f"{status.st_dev:x}-{status.st_ino:x}", timeout=_PATIENCE)
            try:
                stack.enter_context(lock)
            except TimeoutError:
                raise
            except (OSError, NotImplementedError):
                pass
        yield
