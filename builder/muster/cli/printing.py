"""`muster print`."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from muster.cli import console
from muster.cli.checking import each_list
from muster.core.codes import FileCode
from muster.core.files.loader import ListLoader
from muster.core.model.document import context_for
from muster.core.model.findings import Finding, MusterError, refusal
from muster.core.model.game import find_game
from muster.core.preferences import preference
from muster.core.text.language import t
from muster.core.text.names import fold, numbered, suggest_among
from muster.paper.booklet import PARTS, Booklet, army_booklet, blank_booklet, differences, reference_booklet
from muster.paper.render import write_pdf
from muster.paper.style import Paper


def paper_for(options: Namespace | None = None) -> Paper:
    return Paper(
        getattr(options, "paper", None) or preference("paper"),
        getattr(options, "units", None) or preference("units"),
    )


def parts_for(options: Namespace) -> Sequence[str]:
    parts = fold(options.only or "").split() or PARTS
    for part in parts:
        if part not in PARTS:
            raise refusal(FileCode.UNKNOWN_VALUE, "--only", value=part, hint=suggest_among(part, PARTS))
    return parts


def output_path(stem: str) -> Path:
    return Path("output") / f"{stem}.pdf"


def deliver(make: Callable[[], Sequence[Booklet]], paper: Paper, path: Path) -> list[Finding]:
    with console.progress(t("cli.printing")) as step:
        return write_pdf(make(), paper, path, step)


def announce(make: Callable[[], Sequence[Booklet]], paper: Paper, path: Path) -> None:
    console.complain(deliver(make, paper, path))
    console.say(t("cli.written", path=path))


def print_lists(options: Namespace) -> int:
    paper, parts, codes = paper_for(options), parts_for(options), [console.DONE]
    if not (options.files or options.reference or options.blank):
        raise refusal("cli.nothing-to-print")
    library = ListLoader(options.club)
    opponent = library.open(options.versus).assess() if options.versus else None
    booklets: dict[str, Booklet] = {}
    for kind, make in (("reference", reference_booklet), ("blank", blank_booklet)):
        if typed := getattr(options, kind):
            game = find_game(typed, f"--{kind}")
            booklets[f"{game.id}-{kind}"] = make(game.id, context_for(game, library.imposed), paper)
    for path, document in each_list(options.files, options.club, t("cli.printing")):
        try:
            if isinstance(document, MusterError):
                raise document
            army = document.assess()
            booklets[numbered(path.stem, booklets)] = army_booklet(army, paper, parts, opponent)
            console.complain(
                finding.at(str(path))
                for finding in army.findings
                if finding.is_error or finding.code.endswith("-moved")
            )
            console.warn(*(differences(army, opponent) if opponent else ()))
            codes.append(console.DONE if army.legal else console.ILLEGAL)
        except MusterError as problem:
            console.complain(problem)
            codes.append(console.UNREADABLE)
    jobs = (
        {options.output: list(booklets.values())}
        if options.output
        else {output_path(stem): [each] for stem, each in booklets.items()}
    )
    for path, bound in jobs.items() if booklets else ():
        try:
            announce(bound.copy, paper, path)
        except MusterError as problem:
            console.complain(problem)
            codes.append(console.UNREADABLE)
    return max(codes)
