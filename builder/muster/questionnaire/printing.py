"""Printing from the questionnaire, and opening the PDF."""

import os
import subprocess
import sys
from pathlib import Path

from muster import console
from muster.app import lists, printing
from muster.ask.asker import Asker
from muster.ask.question import Choice
from muster.core.model.game import find_game, game_names
from muster.core.text.language import t
from muster.questionnaire.files import pick_file


def print_menu(ask: Asker, club: Path | None) -> None:
    listless = [
        Choice((kind, game), t(f"menu.print-{kind}", game=name))
        for game, name in game_names().items()
        for kind in printing.GAME_BOOKLETS
    ]
    picked = ask.flow(lambda: pick_file(ask, t("campaign.ask-print"), "list", last=listless))
    if isinstance(picked, Path):
        print_and_offer(
            ask, printing.army_job(picked.stem, lists.open_list(picked, club).assess(), printing.paper_for())
        )
    elif picked:
        kind, game = picked
        print_and_offer(
            ask, printing.game_job(kind, find_game(game), lists.imposed_club(club), printing.paper_for())
        )


def print_and_offer(ask: Asker, job: printing.PrintJob) -> None:
    path = job.usual_path
    with console.progress(t("cli.printing")) as step:
        warnings = job.write(path, step)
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
