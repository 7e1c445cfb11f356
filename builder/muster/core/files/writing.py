"""The one place that writes files: whole or not at all."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from muster.core.codes import FileCode
from muster.core.files.reading import system_refusal
from muster.core.model.findings import refusal


def write_file(path: Path, content: str | bytes, *, overwrite: bool = True) -> None:
    data = content.encode("utf-8") if isinstance(content, str) else content
    try:
        target = Path(os.path.realpath(path))
        mode = _mode_to_keep(target, path, overwrite)
        target.parent.mkdir(parents=True, exist_ok=True)
        _replace(target, data, mode)
    except OSError as problem:
        raise system_refusal(problem, path) from None
    except ValueError:
        raise refusal(FileCode.NO_FOLDER, path) from None


def _mode_to_keep(target: Path, shown: Path, overwrite: bool) -> int | None:
    if not target.exists():
        return None
    if not target.is_file():
        raise refusal(FileCode.IS_FOLDER, shown)
    if not overwrite:
        raise refusal(FileCode.EXISTS, shown)
    mode = stat.S_IMODE(target.stat().st_mode)
    if not mode & stat.S_IWUSR:  # A rename would get round the user's protection.
        raise refusal(FileCode.READ_ONLY, shown)
    return mode


def _replace(target: Path, data: bytes, mode: int | None) -> None:
    temporary = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if mode is not None:
            temporary.chmod(mode)
        temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink(missing_ok=True)
