"""Importing and checking every list of a folder, as an organiser does."""

from collections import Counter
from functools import partial
from pathlib import Path

from muster.importing.entrants import import_folders
from muster.lists import reports
from muster.lists.batch import ListBatch, SkippedFile, summary_of
from muster.lists.document import Document
from muster.text.codes import FileCode
from muster.text.findings import MusterError, refusal
from muster.text.language import dot_joined, t
from muster.ui.terminal.files import ask_path, pick_folder, pick_known_club
from muster.ui.terminal.prompts.asker import Asker, Entries, back_choice
from muster.ui.terminal.prompts.question import Choice, Question
from muster.workspace.folder import Workspace
from muster.workspace.receiving import with_club_kept


def import_folder(ask: Asker, club: Path | None) -> None:
    folder = ask_path(ask, t("menu.folder-path"))
    club = club or pick_known_club(ask, t("ask.which-club"), t("ask.no-club"))
    about_clubs: list[str] = []

    def keep_club(sent: Document) -> Document:
        document, notes = with_club_kept(Workspace(folder), sent)
        about_clubs.extend(map(str, notes))
        return document

    done = import_folders([folder], folder, club, keep_club)
    ask.report(t("menu.import-folder"), [*about_clubs, *done.lines()])


def check_folder(ask: Asker, club: Path | None) -> None:
    folder = pick_folder(ask)
    club = club or pick_known_club(ask, t("menu.check-under"), t("menu.each-its-club"))
    found = [(path, each) for path, each in ListBatch([folder], club) if not isinstance(each, SkippedFile)]
    if not found:
        raise refusal(FileCode.NO_LISTS, folder)
    tally = Counter(each.assess().legal if isinstance(each, Document) else None for _, each in found)
    title = t("cli.check-summary", legal=tally[True], illegal=tally[False], unreadable=tally[None])
    entries: Entries = [*(_verdict(ask, path, each) for path, each in found), back_choice()]
    ask.menu(lambda: Question(title, entries))


def _verdict(ask: Asker, path: Path, found: Document | MusterError) -> Choice[partial[None]]:
    row = summary_of(path, found)
    if isinstance(found, MusterError):
        name, details = path.name, found.lines
    else:
        name, details = found.assess().name, list(reports.report(found.assess()))
    return Choice(
        partial(ask.show, path.name, details),
        f"{'✓' if row.legal else '!'} {dot_joined(name, row.player)}",
        dot_joined(row.side, row.total, row.verdict),
        row.fault or path.name,
        [path.name],
    )
