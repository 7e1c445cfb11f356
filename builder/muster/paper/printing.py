"""Print jobs: what goes into one PDF, with its warnings. Every front end prints through one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from muster.files.preferences import preference, site_address
from muster.files.reading import system_refusal
from muster.files.writing import write_file
from muster.game import AnyGame
from muster.lists.assessment import Assessment
from muster.lists.briefing import Briefing, briefing_named, scenario_field
from muster.lists.document import Club, Document
from muster.offers import OneOfField
from muster.paper.booklet import PARTS, Booklet, army_booklet, game_booklets
from muster.paper.render import Progress, finished_pages, missing_characters, render_pdf, svg_of
from muster.paper.style import Paper
from muster.text.codes import FileCode, PaperCode
from muster.text.findings import Finding, refusal
from muster.text.language import Message, t
from muster.text.names import fold, suggest_among

GAME_JOBS = ("first-game", "reference", "blank")  # Those that need no list.


@dataclass(frozen=True)
class PrintJob:
    """Booklets laid out for one paper, with what the player must be told before he uses them."""

    stem: str  # Names the file, unless the player does.
    booklets: Sequence[Booklet]
    paper: Paper

    @property
    def cautions(self) -> list[Finding]:
        return [finding for booklet in self.booklets for finding in booklet.cautions]

    @property
    def usual_path(self) -> Path:
        return Path("output") / f"{self.stem}.pdf"

    @property
    def page_count(self) -> int:
        return sum(len(booklet.pages) for booklet in self.booklets)

    @property
    def warnings(self) -> list[Finding]:
        """Everything that a front end shows with the PDF."""
        return [*self.cautions, *missing_characters(finished_pages(self.booklets, self.paper))]

    def about(self, place: str) -> "PrintJob":
        """Return the job with `place` before each caution, for when several lists are printed."""
        booklets = [replace(b, cautions=[each.at(place) for each in b.cautions]) for b in self.booklets]
        return replace(self, booklets=booklets)

    def pdf(self, on_page: Progress | None = None) -> bytes:
        return render_pdf(self.booklets, self.paper, on_page)

    def preview(self, most: int) -> list[str]:
        """Return the first pages, as SVG."""
        pages = islice(finished_pages(self.booklets, self.paper), most)
        width, height, total = self.paper.page_width, self.paper.page_height, self.page_count
        return [
            svg_of(page.marks, width, height, t("paper.page", n=n, total=total))
            for n, page in enumerate(pages, 1)
        ]

    def write(self, path: Path, on_page: Progress | None = None) -> list[Finding]:
        """Write the PDF, and return its `warnings`."""
        _refuse_to_replace_other_files(path)
        write_file(path, self.pdf(on_page))
        return self.warnings


def paper_for(size: str | None = None, units: str | None = None) -> Paper:
    """Return the paper asked for, or else the one of the player's preferences."""
    return Paper(size or preference("paper"), units or preference("units"))


def parts_named(typed: str | None) -> Sequence[str]:
    """Return the parts that `--only` names, or all of them."""
    parts = fold(typed or "").split() or PARTS
    for part in parts:
        if part not in PARTS:
            raise refusal(FileCode.UNKNOWN_VALUE, "--only", value=part, hint=suggest_among(part, PARTS))
    return parts


def list_job(
    stem: str,
    document: Document,
    paper: Paper,
    parts: Sequence[str] = PARTS,
    opponent: Assessment | None = None,
    scenario: str = "",
) -> PrintJob:
    """Return the job of a list. Where the site's address is known, its roster has the list's link."""
    link = None
    if site_address() and "roster" in parts:
        from muster.lists.sharing import roster_link  # It loads tomlkit, and most rosters have no link.

        link = roster_link(document)
    briefing = briefing_named(document.context.catalog, scenario) or usual_briefing(document, parts)
    return PrintJob(stem, [army_booklet(document.assess(), paper, parts, opponent, link, briefing)], paper)


def usual_briefing(document: Document, parts: Sequence[str]) -> Briefing | None:
    """Return the scenario that goes with a list's reference when no other is chosen."""
    usual = document.game.printer.usual_scenario if "reference" in parts else ""
    return briefing_named(document.context.catalog, usual)


def printed_scenario_field(document: Document, default: str = "") -> OneOfField:
    """Return the field that picks the scenario to print with a list."""
    usual = usual_briefing(document, PARTS)
    unchosen = Message("scenario.with-reference", name=usual.title) if usual else ""
    return scenario_field(document.context.catalog, default, unchosen)


def game_job(kind: str, game: AnyGame, club: Club | None, paper: Paper) -> PrintJob:
    """Return the job of one of `GAME_JOBS`: a game's first game, its whole reference or its blank sheets."""
    return PrintJob(f"{game.id}-{kind}", game_booklets(kind, game, club, paper), paper)


def bound_together(jobs: Sequence[PrintJob], stem: str) -> PrintJob:
    """Join jobs into one PDF."""
    return PrintJob(stem, [booklet for job in jobs for booklet in job.booklets], jobs[0].paper)


def _refuse_to_replace_other_files(path: Path) -> None:
    try:
        if path.is_file():
            with path.open("rb") as stream:
                if stream.read(4) not in (b"%PDF", b""):
                    raise refusal(PaperCode.NOT_A_PDF, path)
    except OSError as problem:
        raise system_refusal(problem, path) from None
