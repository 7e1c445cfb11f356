"""`muster import`."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from muster import console
from muster.app import lists
from muster.app.importing import ListImport
from muster.app.reports import report
from muster.cli.overwriting import may_overwrite
from muster.core import limits
from muster.core.files.reading import read_bytes, within
from muster.core.model.findings import MusterError
from muster.core.text.language import Words, t
from muster.core.text.names import slug
from muster.exchange.formats import BeyondCatalog, RefitOffer

_STANDARD_INPUT = Path("-")


def import_lists(options: Namespace) -> int:
    output: Path = options.output or Path(f"{slug(options.files[0].stem) or 'import'}.toml")
    overwrite = may_overwrite(output, force=options.force)
    job = ListImport(lists.imposed_club(options.club), _choose if console.has_terminal() else None)
    failures: list[MusterError] = []
    for path in options.files:
        try:
            job.read(_read(path), str(path))
        except MusterError as problem:
            failures.append(problem)
            console.complain(problem)
    if job.is_empty:
        return console.UNREADABLE
    refit = options.refit or _agrees_to(job.refit_offer)
    army = lists.save_list(job.document(output.stem, refit=refit), output, overwrite=overwrite).assess()
    console.say(*job.report.lines(), "", *report(army), "", t("cli.written", path=output))
    if not all(isinstance(problem, BeyondCatalog) for problem in failures):
        return console.UNREADABLE
    return console.exit_code(legal=army.legal and not failures and not job.report.lost)


def _read(path: Path) -> bytes:
    if path != _STANDARD_INPUT:
        return read_bytes(path, limits.IMPORT_BYTES)
    return within(
        sys.stdin.buffer.read(limits.IMPORT_BYTES + 1) if sys.stdin else b"", limits.IMPORT_BYTES, path
    )


def _choose(typed: str, candidates: Sequence[tuple[str, Words]]) -> str | None:
    from muster.questionnaire.session import ask_once, choose_candidate

    return ask_once(lambda ask: choose_candidate(ask, typed, candidates))


def _agrees_to(offer: RefitOffer | None) -> bool:
    if offer is None or not console.has_terminal():
        return False
    from muster.questionnaire.session import confirm_once

    return confirm_once(t(offer.question), default=False)
