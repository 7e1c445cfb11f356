"""The page that shows what will be printed, and the PDF that it leads to."""

from collections.abc import Callable, Sequence
from functools import partial

from flask import render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from muster.files.preferences import CHOICES
from muster.paper import printing
from muster.paper.booklet import PARTS
from muster.paper.style import Paper
from muster.text.findings import MusterError
from muster.ui.web.session import download

_MOST_PREVIEWED = 12


def chosen_paper() -> Paper:
    size, units = (request.args.get(key) for key in ("paper", "units"))
    return printing.paper_for(
        size if size in CHOICES["paper"] else None, units if units in CHOICES["units"] else None
    )


def chosen_parts() -> Sequence[str]:
    """Return the parts that are ticked: all of them, until the form has been used."""
    ticked = [part for part in PARTS if request.args.get(part)]
    return ticked if "paper" in request.args else PARTS


def preview(
    template: str, make: Callable[[Paper], printing.PrintJob], **context: object
) -> ResponseReturnValue:
    """Render `template`, which extends print.html. With `pdf` in the query, send the file itself."""
    paper = chosen_paper()
    if "pdf" in request.args:
        job = make(paper)
        return download(job.pdf(), job.usual_path.name)
    page = partial(
        render_template,
        template,
        paper=paper,
        choices=CHOICES,
        all_parts=PARTS,
        parts=chosen_parts(),
        **context,
    )
    try:
        job = make(paper)
    except MusterError as problem:  # The form stays, so that the player can change what he asked for.
        return page(job=None, pages=[], warnings=problem.findings)
    return page(job=job, pages=[Markup(svg) for svg in job.preview(_MOST_PREVIEWED)], warnings=job.warnings)
