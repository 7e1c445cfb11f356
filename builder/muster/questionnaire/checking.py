"""Checking every list of a folder, as an organiser does."""

from collections import Counter
from functools import partial
from pathlib import Path

from muster.app import reports
from muster.app.folders import known_files, list_folders
from muster.app.lists import ListBatch, NoList
from muster.ask.asker import Asker, back_choice
from muster.ask.question import Choice
from muster.core.codes import FileCode
from muster.core.model.document import Document
from muster.core.model.findings import MusterError, refusal
from muster.core.text.language import joined, t
from muster.questionnaire.files import ask_path, pick_file
from muster.questionnaire.session import Entries, run_menu


def check_folder(ask: Asker, club: Path | None) -> None:
    def steps() -> tuple[Path, Path | None]:
        folder = _pick_folder(ask)
        if club or not known_files("club"):
            return folder, club
        own = [Choice(None, t("menu.each-its-club"))]
        return folder, pick_file(ask, t("menu.check-under"), "club", last=own)

    if answers := ask.flow(steps):
        _show_verdicts(ask, *answers)


def _pick_folder(ask: Asker) -> Path:
    choices: list[Choice[Path | None]] = [
        Choice(folder, folder.name or t("menu.this-folder"), t("menu.list-count", n=count))
        for folder, count in list_folders().items()
    ]
    picked = ask.pick(t("menu.which-folder"), [*choices, Choice(None, t("menu.other-folder"))])
    return picked or ask_path(ask, t("menu.folder-path"))


def _show_verdicts(ask: Asker, folder: Path, club: Path | None) -> None:
    found = [(path, each) for path, each in ListBatch([folder], club) if not isinstance(each, NoList)]
    if not found:
        raise refusal(FileCode.NO_LISTS, folder)
    tally = Counter(each.assess().legal if isinstance(each, Document) else None for _, each in found)
    title = t("cli.check-summary", legal=tally[True], illegal=tally[False], unreadable=tally[None])
    entries: Entries = [*(_verdict(ask, path, each) for path, each in found), back_choice()]
    run_menu(ask, lambda: title, lambda: entries)


def _verdict(ask: Asker, path: Path, found: Document | MusterError) -> Choice[partial[None]]:
    if isinstance(found, MusterError):
        reasons = [str(each) for each in found.findings]
        return Choice(
            partial(ask.show, path.name, reasons), f"! {path.name}", t("menu.unreadable"), str(found)
        )
    army = found.assess()
    return Choice(
        partial(ask.show, path.name, list(reports.report(army))),
        f"{'✓' if army.legal else '!'} {joined(filter(None, [army.name, found.choices.player]), ' · ')}",
        joined(filter(None, [army.side and army.side.name, army.score, army.verdict]), " · "),
        "\n".join([*(str(each.words) for each in army.errors), path.name]),
        [path.name],
    )
