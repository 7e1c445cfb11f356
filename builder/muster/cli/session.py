"""What every questionnaire shares: the screen, choosing a file, and opening a PDF."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from muster.ask.asker import Asker
from muster.ask.editor import typed_path
from muster.ask.question import Choice, Leave
from muster.cli import console
from muster.core.fields import FieldError
from muster.core.language import Words, t
from muster.core.names import slug
from muster.core.preferences import recent_files

_TYPE_A_PATH = Path()
_SNIFFED = 4096


@contextmanager
def questionnaire(*, quiet: bool = True) -> Iterator[Asker]:
    """With `quiet`, Ctrl-C just ends the block; otherwise it ends the command."""
    console.require_terminal()
    from muster.ask.terminal import open_terminal

    ask = None
    try:
        with open_terminal() as terminal:
            yield (ask := Asker(terminal))
    except Leave:
        if not quiet:
            raise KeyboardInterrupt from None
    finally:
        console.say(*(ask.farewell if ask else ()))


def kind_of(path: Path) -> str:
    """One of "list", "campaign" and "other", from a glance at the file."""
    try:
        with path.open("rb") as stream:
            head = stream.read(_SNIFFED).replace(b"\0", b"").lower()
    except OSError:
        return "other"
    return (
        "campaign" if b"event_count" in head else "list" if b"units" in head and b"game" in head else "other"
    )


def known_files(kind: str) -> list[Path]:
    """Recent files first, then those of the current folder."""
    here = Path.cwd()
    paths = dict.fromkeys([*recent_files(), *sorted(path.resolve() for path in here.glob("*.toml"))])
    return [
        path.relative_to(here) if path.is_relative_to(here) else path
        for path in paths
        if kind_of(path) == kind
    ]


def pick_file(
    ask: Asker, message: str, kind: str, last: Sequence[Choice[Any]] = (), without: Sequence[Path] = ()
) -> Any:
    files = [
        Choice(path, path.name, path.parent if path.parent != Path() else "")
        for path in known_files(kind)
        if path not in without
    ]
    picked = ask.pick(message, [*files, *last, Choice(_TYPE_A_PATH, t("menu.other-file"))])
    return ask_path(ask, t("menu.path")) if picked is _TYPE_A_PATH else picked


def ask_path(ask: Asker, message: str, default: str = "", suffix: str = "") -> Path:
    def read(text: str) -> Path:
        path = typed_path(text)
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


def choose_profile(ask: Asker, typed: str, candidates: Sequence[tuple[str, Words]]) -> str | None:
    choices: list[Choice[str | None]] = [Choice(key, name) for key, name in candidates]
    return ask.pick(
        t("exchange.ask-which", typed=typed), [*choices, Choice(None, t("exchange.none-of-these"))]
    )


def print_and_offer(ask: Asker, make: Callable[[Any], Sequence[Any]], stem: str) -> None:
    """`make` turns the paper into booklets."""
    from muster.cli.printing import deliver, output_path, paper_for

    paper, path = paper_for(), output_path(stem)
    warnings = deliver(lambda: make(paper), paper, path)
    ask.farewell.append(t("cli.written", path=path))
    ask.notice = " ".join([ask.farewell[-1], *map(str, warnings)])
    if ask.flow(lambda: ask.confirm(t("menu.open-pdf"))) and not _launch(path):
        ask.notice = t("menu.no-viewer", path=path.resolve())


def _launch(path: Path) -> bool:
    try:
        if sys.platform == "win32":
            os.startfile(path.resolve())
        else:
            viewer = "open" if sys.platform == "darwin" else "xdg-open"
            quiet = subprocess.DEVNULL
            subprocess.Popen(
                [viewer, str(path.resolve())], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
            )
    except OSError:
        return False
    return True
