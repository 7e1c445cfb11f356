"""Questions about files: choosing one that exists, or naming a new one."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from muster.files.fields import FieldError
from muster.files.paths import file_stem, real_path, typed_path
from muster.files.preferences import recent_files
from muster.files.reading import toml_files
from muster.files.toml_reader import FileKind
from muster.text.language import t
from muster.ui.terminal.prompts.asker import Asker
from muster.ui.terminal.prompts.question import Choice
from muster.workspace.headings import heading_at, title_of

T = TypeVar("T")
_TYPE_A_PATH = Path()


def pick_file(
    ask: Asker,
    message: str,
    kind: FileKind,
    game: str = "",
    last: Sequence[Choice[T]] = (),
    without: Sequence[Path] = (),
) -> Path | T:
    """Ask for a file of this kind. `last` are other answers, offered after the files."""
    paths = [path for path in known_files(kind, game) if path not in without]
    choices: list[Choice[Path | T]] = [
        Choice(path, title_of(path), str(path), names=[path.name]) for path in paths
    ]
    picked = ask.pick(message, [*choices, *last, Choice(_TYPE_A_PATH, t("menu.other-file"))])
    return ask_path(ask, t("menu.path")) if picked is _TYPE_A_PATH else picked


def pick_path(ask: Asker, message: str, kind: FileKind, game: str = "") -> Path:
    return pick_file(ask, message, kind, game, list[Choice[Path]]())


def pick_club(ask: Asker, message: str, otherwise: str, game: str = "") -> Path | None:
    """Ask for a club file. `otherwise` is the label of the answer None."""
    return pick_file(ask, message, "club", game, [Choice(None, otherwise)])


def pick_known_club(ask: Asker, message: str, otherwise: str, game: str = "") -> Path | None:
    """Ask for a club file, unless Muster knows of none."""
    return pick_club(ask, message, otherwise, game) if known_files("club", game) else None


def pick_folder(ask: Asker) -> Path:
    choices: list[Choice[Path | None]] = [
        Choice(folder, folder.name or t("menu.this-folder"), t("menu.list-count", n=count))
        for folder, count in _list_folders().items()
    ]
    picked = ask.pick(t("menu.which-folder"), [*choices, Choice(None, t("menu.other-folder"))])
    return picked or ask.typed(t("menu.folder-path"), typed_path)


def ask_path(ask: Asker, message: str, default: str = "", suffix: str = "") -> Path:
    def read(text: str) -> Path:
        path = typed_path(text)
        if not path.name:
            raise FieldError("menu.needs-file-name")
        return path if not suffix or path.suffix.lower() == suffix else path.with_name(path.name + suffix)

    return ask.typed(message, read, default)


def ask_new_path(ask: Asker, name: str, suffix: str, *, may_replace: bool = True) -> tuple[Path, bool]:
    """Ask where to save, and return that path with whether the player has agreed to overwrite it."""
    while True:
        path = ask_path(ask, t("menu.save-as"), f"{file_stem(name)}{suffix}", suffix)
        taken = os.path.exists(path)  # noqa: PTH110 (never raises)
        if taken and not may_replace:
            ask.notice = t("menu.name-in-use", path=path)
        elif not taken or ask.confirm(t("menu.overwrite", path=path), default=False):
            return path, taken


def known_files(kind: FileKind, game: str = "") -> list[Path]:
    """Return the recent files of a kind, then those of the current folder. A damaged one may be a list."""
    here = Path.cwd()
    paths = dict.fromkeys([*recent_files(), *map(real_path, toml_files(here))])
    return [
        path.relative_to(here) if path.is_relative_to(here) else path
        for path in paths
        if (heading := heading_at(path)).is_a(kind, game) or (kind == "list" and heading.is_damaged)
    ]


def _list_folders() -> dict[Path, int]:
    """Count the lists of the current folder and of those just within it, where there are any."""
    folders = [Path(), *sorted(each for each in Path().glob("[!.]*") if each.is_dir())]
    counts = {each: sum(heading_at(path).is_a("list") for path in toml_files(each)) for each in folders}
    return {folder: count for folder, count in counts.items() if count}
