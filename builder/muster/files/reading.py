"""Reads users' files, as bytes or as text."""

import errno
import glob
import math
import re
from pathlib import Path

from charset_normalizer import from_bytes

from muster import limits
from muster.text.codes import FileCode
from muster.text.findings import MusterError, refusal
from muster.text.names import NameIndex, as_read, suggestion

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # By preference.
# What cp1252 makes of French accents that are in UTF-8, Mac Roman or a DOS code page.
_GARBLED = re.compile("Ã[€\\xa0-\\xbf]|Â[\\xa0«»°]|Å[“’]|â€|[‚ƒ‡ˆ‰ŠŽ]")
_FENCE = re.compile(r"(?m)^```\w*[ \t]*$")  # Around a file that was copied from a chat.
_REASONS = {
    errno.ENOSPC: FileCode.DISK_FULL,
    errno.EDQUOT: FileCode.DISK_FULL,
    errno.EFBIG: FileCode.DISK_FULL,
    errno.EACCES: FileCode.DENIED,
    errno.EPERM: FileCode.DENIED,
    errno.EBUSY: FileCode.DENIED,
    errno.EROFS: FileCode.READ_ONLY,
    errno.EISDIR: FileCode.IS_FOLDER,
    errno.ENOTDIR: FileCode.NO_FOLDER,
    errno.ELOOP: FileCode.NO_FOLDER,
    errno.ENAMETOOLONG: FileCode.NO_FOLDER,
    errno.EEXIST: FileCode.NO_FOLDER,
    errno.ENOENT: FileCode.NO_FOLDER,
}


def system_refusal(problem: OSError, place: object) -> MusterError:
    """Turn an error of the operating system into a refusal that says what to do."""
    code = _REASONS.get(problem.errno or 0, FileCode.SYSTEM_ERROR)
    return refusal(code, place, reason=problem.strerror or type(problem).__name__)


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as stream:
            return require_size(stream.read(most + 1), most, path)
    except FileNotFoundError:
        siblings = {other.name: () for other in path.parent.glob(f"*{glob.escape(path.suffix)}")}
        raise refusal(
            FileCode.NOT_FOUND, path, hint=suggestion(NameIndex(siblings).nearest(path.name))
        ) from None
    except OSError as problem:
        raise system_refusal(problem, path) from None
    except ValueError:
        raise refusal(FileCode.NO_FOLDER, path) from None


def toml_files(folder: Path) -> list[Path]:
    """Return a folder's TOML files in order, whatever the case of their extension."""
    return sorted(folder.glob("*.[tT][oO][mM][lL]"))


def require_size(data: bytes, most: int, place: object) -> bytes:
    """Return `data`, or refuse it if it has more than `most` bytes."""
    if len(data) > most:
        raise refusal(FileCode.TOO_LARGE, place, megabytes=most // 1_000_000)
    return data


def read_text(path: Path, most: int = limits.FILE_BYTES) -> str:
    return decode(read_bytes(path, most), path)


def decode(data: bytes, place: object) -> str:
    """Turn bytes into text, with Unix line ends and composed accents, and without a chat's code fence."""
    # No threshold, and our own preference: by the library's scores, UTF-8 that has a ★ or a ™ is cp1252.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if match is None or "\0" in str(match):
        raise refusal(FileCode.NOT_TEXT, place)
    text = str(match).replace("\r\n", "\n").replace("\r", "\n")
    if match.encoding == "cp1252" and (garbled := _GARBLED.search(text)):  # Nearly any bytes are valid in it.
        raise refusal(FileCode.GARBLED, place, line=text.count("\n", 0, garbled.start()) + 1)
    return _FENCE.sub("", as_read(text.rstrip("\x1a")))  # That is the end-of-file mark of old Windows tools.
