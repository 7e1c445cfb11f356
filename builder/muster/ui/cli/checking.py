"""`muster check`."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from muster.files.preferences import preference
from muster.lists import reports
from muster.lists.batch import ListBatch, SkippedFile, summary_lines, summary_of
from muster.lists.document import Document
from muster.text.codes import FileCode
from muster.text.findings import MusterError, refusal
from muster.text.language import t
from muster.ui import console


def each_list(
    paths: Sequence[Path], club: Path | None, label: str
) -> Iterator[tuple[Path, Document | MusterError]]:
    """Yield each list, or why it does not open. Refuse folders that hold only other kinds of file."""
    batch, skipped = ListBatch(paths, club), 0
    with console.progress(label) as step:
        for number, (path, found) in enumerate(batch, 1):
            step(number, len(batch))
            if isinstance(found, SkippedFile):
                skipped += 1
                console.warn(t("cli.skipped-foreign" if found.is_foreign else "cli.skipped", path=path))
            else:
                yield path, found
    if paths and skipped == len(batch):
        raise refusal(FileCode.NO_LISTS, paths[0])


def _summarise(options: Namespace) -> int:
    rows = [summary_of(*each) for each in each_list(options.files, options.club, t("cli.checking"))]
    console.say(*summary_lines(rows))
    return max(
        console.UNREADABLE if row.legal is None else console.exit_code(legal=row.legal) for row in rows
    )


def check(options: Namespace) -> int:
    if options.summary and not options.json:
        return _summarise(options)
    codes: list[int] = []
    told: set[str] = set()
    for path, document in each_list(options.files, options.club, t("cli.checking")):
        if isinstance(document, MusterError):
            if str(document) not in told:  # A bad club file fails all its lists for one reason.
                console.complain(document)
            told.add(str(document))
            if options.json:
                console.say_json({"file": str(path), **reports.unreadable_json(document)})
            codes.append(console.UNREADABLE)
            continue
        if codes and not options.json:
            console.say("")
        _show(path, document, options)
        codes.append(console.exit_code(legal=document.assess().legal))
    if len(codes) > 1 and not options.json:
        legal, illegal, unreadable = map(codes.count, (console.DONE, console.ILLEGAL, console.UNREADABLE))
        console.say("", t("cli.check-summary", legal=legal, illegal=illegal, unreadable=unreadable))
    return max(codes)


def _show(path: Path, document: Document, options: Namespace) -> None:
    if options.json:
        army = document.assess()
        result = {"file": str(path), **reports.assessment_json(army, receipts=options.explain)}
        result |= {"player": document.choices.player or None, "side": army.side.key if army.side else None}
        if options.explain:
            result["explanation"] = reports.explanation_json(document, preference("units"))
        console.say_json(result)
    elif options.explain:
        console.say(path, *reports.explained_report(document, preference("units")))
    else:
        console.say(path, *reports.report(document.assess()))
