"""`muster import`."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from muster import limits
from muster.files.links import find_links
from muster.files.paths import file_stem
from muster.files.reading import read_bytes, require_size
from muster.importing.entrants import import_folders
from muster.importing.importer import BeyondCatalog
from muster.importing.report import Answers, ImportReport
from muster.importing.sources import ListImport
from muster.lists.document import Club, Document
from muster.lists.loading import imposed_club
from muster.lists.reports import report
from muster.lists.saving import save
from muster.text.findings import MusterError, refusal
from muster.text.language import t
from muster.ui import console
from muster.ui.cli.questions import ask_in_terminal, confirms, may_overwrite
from muster.ui.terminal.importing import settle_source

_STANDARD_INPUT = Path("-")


def import_lists(options: Namespace) -> int:
    """Make one list of the files and links given; or, given a folder, one list of each file."""
    if any(os.path.isdir(path) for path in options.files):  # noqa: PTH112 (never raises)
        return _import_folders(options)
    sources = [_source(path) for path in options.files]
    output: Path = options.output or Path(f"{file_stem(Path(sources[0][0]).stem, 'import')}.toml")
    overwrite = may_overwrite(options, output)
    club = imposed_club(options.club)
    job = ListImport(club, refit=options.refit or _agrees_to_refit(options, club, sources))
    failures: list[MusterError] = []
    for name, data in sources:
        try:
            if isinstance(data, MusterError):
                raise data
            job.read(data, name, _answers(options, job, data, name))
        except MusterError as problem:
            failures.append(problem)
            console.complain(problem)
    if job.may_refit and not job.refit:
        (console.warn if failures else console.say)(t("exchange.refit-hint"))
    if job.is_empty:
        return console.UNREADABLE
    document = job.document(output.stem, keep_club=partial(_keep_club, output.parent))
    army = save(document, output, overwrite=overwrite).assess()
    console.say(*job.summary(), "", *report(army), "", t("cli.written", path=output))
    if not all(isinstance(problem, BeyondCatalog) for problem in failures):
        return console.UNREADABLE
    return console.exit_code(legal=army.legal and not failures and job.is_sure)


def _import_folders(options: Namespace) -> int:
    target: Path = options.output or next(path for path in options.files if path.is_dir())
    if target.suffix.lower() == ".toml" or target.is_file():
        raise refusal("exchange.needs-folder", target)
    keep_club = partial(_keep_club, target)
    done = import_folders(
        options.files, target, options.club, keep_club, force=options.force, refit=options.refit
    )
    console.say(*done.lines())
    if any(each.summary.legal is None for each in done.files):
        return console.UNREADABLE
    return console.exit_code(legal=all(each.summary.legal and not each.doubts for each in done.files))


def _source(path: Path) -> tuple[str, bytes | MusterError]:
    """Return an argument's name, and its content or why it cannot be read. It may itself be a link."""
    try:
        if path == _STANDARD_INPUT:
            data = sys.stdin.buffer.read(limits.IMPORT_BYTES + 1) if sys.stdin else b""
            return str(path), require_size(data, limits.IMPORT_BYTES, path)
        if find_links(str(path)) and not os.path.lexists(path):
            return t("exchange.link"), str(path).encode(errors="replace")
        return str(path), read_bytes(path, limits.IMPORT_BYTES)
    except MusterError as problem:
        return str(path), problem


def _keep_club(folder: Path, document: Document) -> Document:
    from muster.workspace.folder import Workspace  # It loads campaigns and games too.
    from muster.workspace.receiving import with_club_kept

    with suppress(OSError):  # Workspace then says that there is no such folder.
        folder.mkdir(parents=True, exist_ok=True)
    document, notes = with_club_kept(Workspace(folder), document)
    console.say(*map(str, notes))
    return document


def _answers(options: Namespace, job: ListImport, data: bytes, name: str) -> Answers:
    """Ask about a source's doubtful lines, if there is a terminal to ask in."""

    def read(answers: Answers) -> ImportReport:
        return ListImport(job.club, refit=job.refit).read(data, name, answers)

    if not console.has_terminal() or not read({}).doubtful:
        return {}
    return ask_in_terminal(options, lambda ask: settle_source(ask, read), quiet=False) or {}


def _agrees_to_refit(
    options: Namespace, club: Club | None, sources: list[tuple[str, bytes | MusterError]]
) -> bool:
    if not console.has_terminal():
        return False
    trial = ListImport(club)
    for name, data in sources:
        with suppress(MusterError):  # It is reported when the file is read for good.
            if isinstance(data, bytes):
                trial.read(data, name)
    return trial.may_refit and confirms(options, t("exchange.ask-refit"), default=False)
