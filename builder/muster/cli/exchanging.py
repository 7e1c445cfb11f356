"""`muster import` and `muster export`."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from muster.cli import console
from muster.cli.checking import exit_code
from muster.core import limits
from muster.core.files.loader import ListLoader
from muster.core.files.reading import read_bytes, within
from muster.core.files.saving import save
from muster.core.files.writing import write_file
from muster.core.model.document import Document
from muster.core.model.findings import MusterError, refusal
from muster.core.model.game import find_game
from muster.core.report import report
from muster.core.text.language import Words, t
from muster.core.text.names import slug
from muster.exchange.export import export
from muster.exchange.import_report import ImportReport

_STANDARD_INPUT = Path("-")


def _asked(question: Any) -> Any:
    """One question on a screen of its own. Back gives None."""
    from muster.cli.session import questionnaire

    with questionnaire(quiet=False) as ask:
        return ask.flow(lambda: question(ask))


def _choose(typed: str, candidates: Sequence[tuple[str, Words]]) -> str | None:
    from muster.cli.session import choose_profile

    chosen: str | None = _asked(lambda ask: choose_profile(ask, typed, candidates))
    return chosen


def _may_overwrite(path: Path, force: bool) -> bool:
    if force or not path.exists():
        return force
    if console.has_terminal() and _asked(
        lambda ask: ask.confirm(t("menu.overwrite", path=path), default=False)
    ):
        return True
    raise refusal("cli.exists-use-force", path)


def _read(path: Path) -> bytes:
    if path != _STANDARD_INPUT:
        return read_bytes(path, limits.IMPORT_BYTES)
    return within(
        sys.stdin.buffer.read(limits.IMPORT_BYTES + 1) if sys.stdin else b"", limits.IMPORT_BYTES, path
    )


def import_lists(options: Namespace) -> int:
    from muster.exchange.importing import merged, read_any

    first = options.files[0]
    output: Path = options.output or Path(f"{slug(first.stem) or 'import'}.toml")
    overwrite = _may_overwrite(output, options.force)
    account = ImportReport(ListLoader(options.club).imposed)
    if console.has_terminal():
        account.choose = _choose
    lists, failures = [], list[MusterError]()
    for path in options.files:
        try:
            lists.append(read_any(_read(path), str(path), account))
        except MusterError as problem:
            failures.append(
                MusterError(each if each.place else each.at(str(path)) for each in problem.findings)
            )
            console.complain(failures[-1])
    if not lists:
        return console.UNREADABLE
    choices = _offer_refit(merged(lists, output.stem), account, options.refit)
    choices = choices.changed(
        name=choices.name or output.stem, club=options.club.as_posix() if options.club else None
    )
    document = save(
        Document(find_game(choices.game), choices, account.context(choices.game), text=account.comments()),
        output,
        overwrite=overwrite,
    )
    console.say(*account.lines(), "", *report(document.assess()), "", t("cli.written", path=output))
    if failures:
        return (
            console.ILLEGAL
            if all(each.findings[0].code == "lacks-parts" for each in failures)
            else console.UNREADABLE
        )
    return console.ILLEGAL if account.lost else exit_code(document)


def _offer_refit(choices: Any, account: ImportReport, wanted: bool) -> Any:
    if not getattr(choices, "packs", None):
        return choices
    from muster.sandstorm.formats.megamek import refitted

    if wanted or (
        console.has_terminal() and _asked(lambda ask: ask.confirm(t("exchange.ask-refit"), default=False))
    ):
        return refitted(choices, account)
    account.guess(choices.name, "exchange.refit-offer")
    return choices


def export_list(options: Namespace) -> int:
    document = ListLoader(options.club).open(options.file)
    text = export(document, options.style)
    if options.output:
        write_export(
            options.output, text, options.style, overwrite=_may_overwrite(options.output, options.force)
        )
        console.say(t("cli.written", path=options.output))
    else:
        console.say_document(text)
    return exit_code(document)


def write_export(path: Path, text: str, style: str, *, overwrite: bool) -> None:
    """Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark."""
    write_file(path, "\ufeff" * (style == "csv") + text, overwrite=overwrite)
