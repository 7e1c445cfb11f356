"""`muster import`."""

import sys
from argparse import Namespace
from pathlib import Path

from muster import console
from muster.app import lists
from muster.app.importing import Answers, ImportReport, ListImport
from muster.app.reports import report
from muster.cli.overwriting import may_overwrite
from muster.core import limits
from muster.core.files.reading import read_bytes, within
from muster.core.model.findings import MusterError
from muster.core.paths import file_stem
from muster.core.text.language import t
from muster.exchange.formats import BeyondCatalog, RefitOffer

_STANDARD_INPUT = Path("-")


def import_lists(options: Namespace) -> int:
    output: Path = options.output or Path(f"{file_stem(options.files[0].stem, 'import')}.toml")
    overwrite = may_overwrite(output, force=options.force)
    job = ListImport(lists.imposed_club(options.club))
    failures: list[MusterError] = []
    for path in options.files:
        try:
            data = _read(path)
            job.read(data, str(path), _answers(job, data, str(path)))
        except MusterError as problem:
            failures.append(problem)
            console.complain(problem)
    if job.is_empty:
        return console.UNREADABLE
    refit = options.refit or _agrees_to(job.refit_offer)
    army = lists.save_list(job.document(output.stem, refit=refit), output, overwrite=overwrite).assess()
    console.say(*job.summary(), "", *report(army), "", t("cli.written", path=output))
    if not all(isinstance(problem, BeyondCatalog) for problem in failures):
        return console.UNREADABLE
    return console.exit_code(legal=army.legal and not failures and job.is_sure)


def _read(path: Path) -> bytes:
    if path != _STANDARD_INPUT:
        return read_bytes(path, limits.IMPORT_BYTES)
    return within(
        sys.stdin.buffer.read(limits.IMPORT_BYTES + 1) if sys.stdin else b"", limits.IMPORT_BYTES, path
    )


def _answers(job: ListImport, data: bytes, name: str) -> Answers:
    def read(answers: Answers) -> ImportReport:
        return ListImport(job.club).read(data, name, answers)

    if not console.has_terminal() or not read({}).doubtful:
        return {}
    from muster.questionnaire.importing import settle_source
    from muster.questionnaire.session import ask_once

    return ask_once(lambda ask: settle_source(ask, read)) or {}


def _agrees_to(offer: RefitOffer | None) -> bool:
    if offer is None or not console.has_terminal():
        return False
    from muster.questionnaire.session import confirm_once

    return confirm_once(t(offer.question), default=False)
