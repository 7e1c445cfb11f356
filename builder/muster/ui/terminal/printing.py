"""Printing from the questionnaire, and opening the PDF."""

import os
import subprocess
import sys
from pathlib import Path

from muster.game import find_game, game_names
from muster.lists.loading import imposed_club, open_list
from muster.offers import Alternative, SeveralOfField
from muster.paper import printing
from muster.paper.booklet import PARTS
from muster.text.language import t
from muster.ui import console
from muster.ui.terminal.files import pick_file
from muster.ui.terminal.prompts.asker import Asker
from muster.ui.terminal.prompts.offers import ask_several
from muster.ui.terminal.prompts.question import Choice


def print_menu(ask: Asker, club: Path | None) -> None:
    listless = [
        Choice((kind, game), t(f"menu.print-{kind}", game=name))
        for game, name in game_names().items()
        for kind in printing.GAME_JOBS
    ]
    picked, paper = pick_file(ask, t("campaign.ask-print"), "list", last=listless), printing.paper_for()
    if isinstance(picked, Path):
        job = printing.list_job(picked.stem, open_list(picked, club), paper, ask_parts(ask))
    else:
        kind, game = picked
        job = printing.game_job(kind, find_game(game), imposed_club(club), paper)
    print_and_offer(ask, job)


def ask_parts(ask: Asker) -> list[str]:
    parts = [Alternative(part, t(f"menu.part-{part}")) for part in PARTS]
    field = SeveralOfField("parts", t("menu.which-parts"), alternatives=parts, default=PARTS)
    return [str(part) for part in ask_several(ask, field, t("menu.one-part-at-least"))]


def print_and_offer(ask: Asker, job: printing.PrintJob) -> None:
    """Write the PDF, show its warnings, and offer to open it."""
    path = job.usual_path
    with console.progress(t("cli.printing")) as step:
        warnings = job.write(path, step)
    if warnings:  # On a screen of their own, since a notice shows only four lines.
        ask.report(t("paper.read-before-playing"), [each.with_severity for each in warnings])
    ask.notice = t("cli.written", path=path)
    ask.exit_lines.append(ask.notice)
    if ask.flow(lambda: ask.confirm(t("menu.open-pdf"))) and not _launch(path):
        ask.notice = t("menu.no-viewer", path=path.resolve())


def _launch(path: Path) -> bool:
    """Open a file in the system's viewer, and tell whether there was one to start."""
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
