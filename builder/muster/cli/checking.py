"""`muster check` and `muster advise`."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from muster.cli import console
from muster.core.codes import FileCode
from muster.core.files.loader import ListLoader, game_of
from muster.core.files.reading import system_refusal
from muster.core.files.toml_reader import TomlFile, open_toml
from muster.core.model.document import Document
from muster.core.model.findings import MusterError, refusal
from muster.core.report import assessment_json, explained_report, findings_json, report
from muster.core.text.language import t


def exit_code(document: Document) -> int:
    return console.DONE if document.assess().legal else console.ILLEGAL


def each_list(
    paths: Sequence[Path], club: Path | None, label: str
) -> Iterator[tuple[Path, Document | MusterError]]:
    """Every list named or in a folder named. One bad file never stops the rest."""
    try:
        library: ListLoader | MusterError = ListLoader(club)
    except MusterError as problem:
        library = problem
    found: list[tuple[Path, bool]] = []
    for path in paths:
        try:
            found += [(each, True) for each in _in_folder(path)] if path.is_dir() else [(path, False)]
        except OSError as problem:
            yield path, system_refusal(problem, path)
        except MusterError as problem:
            yield path, problem
    with console.progress(label) as step:
        for number, (path, in_folder) in enumerate(found, 1):
            step(number, len(found))
            try:
                if isinstance(library, MusterError):
                    raise library
                file = open_toml(path)
                if in_folder and _is_no_list(file):
                    console.warn(t("cli.skipped", path=path))
                else:
                    yield path, library.read(file, path)
            except MusterError as problem:
                yield path, problem


def _in_folder(folder: Path) -> list[Path]:
    files = sorted(
        path for path in folder.iterdir() if path.suffix.lower() == ".toml" and not path.name.startswith(".")
    )
    if not files:
        raise refusal(FileCode.NO_LISTS, folder)
    return files


def _is_no_list(file: TomlFile) -> bool:
    """A folder of lists often holds their club file and their campaign too."""
    if file.top("units") is None and file.top("events") is None:
        with suppress(MusterError):
            return bool(file.read(game_of(file).club_model))
    return file.top("events") is not None


def check(options: Namespace) -> int:
    codes: list[int] = []
    told: set[str] = set()
    for path, document in each_list(options.files, options.club, t("cli.checking")):
        if isinstance(document, MusterError):
            if str(document) not in told:  # A bad club file fails all its lists for one reason.
                console.complain(document)
            told.add(str(document))
            codes.append(console.UNREADABLE)
            if options.json:
                blank = dict.fromkeys(("game", "legal", "total", "limit"))
                console.say_json(
                    {"file": str(path), **blank, "units": [], "findings": findings_json(document.findings)}
                )
            continue
        army = document.assess()
        if options.json:
            console.say_json(
                {"file": str(path), **assessment_json(army, receipts=options.explain)}
                | (_explanation(document) if options.explain else {})
            )
        else:
            console.say(
                *[""] * bool(codes), path, *(explained_report(document) if options.explain else report(army))
            )
        codes.append(console.DONE if army.legal else console.ILLEGAL)
    if not codes:
        raise refusal(FileCode.NO_LISTS, options.files[0])
    if len(codes) > 1 and not options.json:
        console.say(
            "",
            t("cli.check-summary", legal=codes.count(0), illegal=codes.count(1), unreadable=codes.count(2)),
        )
    return max(codes)


def _explanation(document: Document) -> dict[str, object]:
    parts = document.game.explain(document.choices, document.context)
    return {"explanation": [{"title": str(title), "lines": lines} for title, lines in parts if lines]}


def advise(options: Namespace) -> int:
    document = ListLoader(options.club).open(options.file)
    army, topics = document.assess(), document.game.advise(document.choices, document.context)
    if options.json:
        tips = {topic.key: [tip.data | {"message": str(tip.words)} for tip in topic.tips] for topic in topics}
        console.say_json(
            {
                "file": str(options.file),
                "game": army.game,
                "legal": army.legal,
                "total": str(army.total),
                "kings": [],
                **tips,
            }
        )
    else:
        console.say(f"{army.name} · {army.score} · {army.verdict}")
        for topic in topics:
            console.say(
                "",
                topic.title,
                *(f"  {words}" for words in [tip.words for tip in topic.tips] or [topic.otherwise]),
            )
    return console.DONE if army.legal else console.ILLEGAL
