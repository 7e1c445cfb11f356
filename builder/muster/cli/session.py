"""What every questionnaire shares: the screen, choosing a file, and opening a PDF."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from muster.ask.asker import Asker
from muster.ask.question import Choice, Leave
from muster.cli import console
from muster.core.text.language import Words, t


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
