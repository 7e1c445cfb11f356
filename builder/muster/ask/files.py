"""Questions about files: choosing one that exists, or naming a new one."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from muster.ask.asker import Asker
from muster.ask.question import Choice
from muster.core.model.fields import FieldError
from muster.core.preferences import recent_files
from muster.core.text.language import t
from muster.core.text.names import slug

_TYPE_A_PATH = Path()
_GLANCE = 8192


def kind_of(path: Path, game: str = "") -> str:
    """One of "list", "club", "campaign" and "other", from a glance at the file."""
    try:
        with path.open("rb") as stream:
            head = stream.read(_GLANCE).replace(b"\0", b"").lower()
    except OSError:
        return "other"
    if b"game" not in head or game.encode() not in head:
        return "other"
    is_list = b"[[units]]" in head or b"\nunits" in head
    return "campaign" if b"event_count" in head else "list" if is_list else "club"


def known_files(kind: str, game: str = "") -> list[Path]:
    """Recent files first, then those of the current folder."""
    here = Path.cwd()
    paths = dict.fromkeys([*recent_files(), *sorted(path.resolve() for path in here.glob("*.toml"))])
    return [
        path.relative_to(here) if path.is_relative_to(here) else path
        for path in paths
        if kind_of(path, game) == kind
    ]


def pick_file(
    ask: Asker,
    message: str,
    kind: str,
    game: str = "",
    last: Sequence[Choice[Any]] = (),
    without: Sequence[Path] = (),
) -> Any:
    paths = [path for path in known_files(kind, game) if path not in without]
    files = [Choice(path, path.name, path.parent if path.parent != Path() else "") for path in paths]
    picked = ask.pick(message, [*files, *last, Choice(_TYPE_A_PATH, t("menu.other-file"))])
    return ask_path(ask, t("menu.path")) if picked is _TYPE_A_PATH else picked


def ask_path(ask: Asker, message: str, default: str = "", suffix: str = "") -> Path:
    def read(text: str) -> Path:
        path = Path(os.path.expanduser(text.strip("\"' ")))  # noqa: PTH111 (never raises)
        if not path.name:
            raise FieldError("menu.needs-file-name")
        return path if not suffix or path.suffix.lower() == suffix else path.with_name(path.name + suffix)

    return ask.typed(message, read, default)


def ask_new_path(ask: Asker, name: str, suffix: str) -> tuple[Path, bool]:
    """A path, and whether the player has agreed to overwrite it."""
    while True:
        path = ask_path(ask, t("menu.save-as"), f"{slug(name)[:60] or 'muster'}{suffix}", suffix)
        taken = os.path.exists(path)  # noqa: PTH110 (never raises)
        if not taken or ask.confirm(t("menu.overwrite", path=path), default=False):
            return path, taken
