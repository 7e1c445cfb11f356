"""The builder: the catalog, the army, and one line or topic in detail."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, Flask, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from muster import limits
from muster.exporting.markup import SUFFIXES, export_parts, export_text, file_bytes
from muster.files.preferences import preference
from muster.files.reading import require_size
from muster.importing.pasting import read_added_file, settling_offers, unsettled_lines
from muster.lists import builder_view, offers, starting
from muster.lists.assessment import Assessment
from muster.lists.document import Document
from muster.lists.editor import ListEditor
from muster.lists.offers import EditOffer, find_edit
from muster.play.simulation import can_simulate, game_counts, simulate
from muster.text.findings import MusterError, refusal
from muster.text.language import t
from muster.ui.web.edit_target import EditTarget, edit_target
from muster.ui.web.forms import posted_boxes, posted_values, uploads
from muster.ui.web.rendering import here
from muster.ui.web.session import download, go_back, session
from muster.ui.web.shown_parts import shown_parts
from muster.workspace.editors import shown_version

blueprint = Blueprint("builder", __name__)
_STARTER = "starter/"  # No file of the folder has a slash in its name.
_SIDE_PANES = ("line", "terms", "advice", "settings")


def mount(app: Flask, name: str, prefix: str, make: Callable[..., EditTarget]) -> None:
    """Serve the builder under `prefix`, whose variables `make` turns into the list to edit."""
    app.register_blueprint(blueprint, name=name, url_prefix=prefix)

    def open_target() -> None:
        g.edit_target = make(**(request.view_args or {}))

    def same_target(endpoint: str, values: dict[str, str]) -> None:
        if request.blueprint == name:
            values |= (request.view_args or {}) | values

    app.before_request_funcs.setdefault(name, []).append(open_target)
    app.url_default_functions.setdefault(name, []).append(same_target)


@blueprint.get("")
def build(**_: str) -> ResponseReturnValue:
    editor, query = edit_target().editor, request.args
    document, army = editor.document, editor.document.assess()
    line = next((unit for unit in army.units if unit.id == query.get("line")), None)
    pane = query.get("pane", "army")
    if pane not in ("army", "add", *_SIDE_PANES) or (pane == "line" and line is None):
        pane = "army"
    in_front = "catalog" if pane == "add" else "army" if pane == "army" else "side"
    # The panes that are drawn too, by how many fit side by side.
    beside = {1: [], 2: ["army", "catalog" if pane == "add" else "side"], 3: ["catalog", "army", "side"]}
    return render_template(
        "builder.html",
        target=edit_target(),
        editor=editor,
        document=document,
        army=army,
        game=document.game,
        version=shown_version(document),
        units=preference("units"),
        pane=pane,
        side=pane if pane in _SIDE_PANES else "line" if line else "terms",
        drawn={in_front, *beside[shown_parts().panes]},
        line=line,
        view_of=builder_view,
        edits=offers.offers_of(document),
        common=offers,
        by_key=lambda entries: {entry.key: entry for entry in entries},
        settling_offers=settling_offers,
        unsettled_lines=unsettled_lines,
        has_odds=can_simulate(document.game.id),
    )


@blueprint.post("")
def edit(**_: str) -> ResponseReturnValue:
    next_page: dict[str, str | None] = {}

    def take(editor: ListEditor) -> None:
        before, offer = editor.document.choices, _posted_offer(editor.document)
        editor.apply(offer.make(**posted_values(offer)))
        added = editor.document.choices.added_since(before)
        if added and offer.opens_line:
            next_page.update(pane="line", line=added[-1], part=None)
        elif added and request.args.get("pane") == "add":
            next_page.update(line=added[-1], part=None)

    _change(take)
    return redirect(here(**next_page), 303)


def _posted_offer(document: Document) -> EditOffer:
    boxes, waiting = posted_boxes(), range(len(document.choices.unsettled))
    settling = {offer.key: offer for position in waiting for offer in settling_offers(document, position)}
    return settling.get(boxes["offer"]) or find_edit(document, boxes["offer"], boxes.get("line"))


@blueprint.post("/history")
def undo_or_redo(**_: str) -> ResponseReturnValue:
    _change(ListEditor.redo if request.form.get("step") == "redo" else ListEditor.undo)
    return go_back()


@blueprint.post("/club")
def choose_club(**_: str) -> ResponseReturnValue:
    file = request.form.get("club", "")
    _change(partial(ListEditor.choose_club, path=session().workspace.path(file) if file else None))
    return go_back()


@blueprint.post("/paste")
def paste(**_: str) -> ResponseReturnValue:
    """Add the units of a pasted text and of files, as one edit. What was changed to bring them in is told."""
    document, told = edit_target().editor.document, list[object]()
    sources = uploads()
    if text := request.form.get("text", "").strip():
        sources.append((t("menu.pasted-text"), text.encode(errors="replace")))
    if not sources:
        raise refusal("building.nothing-brought")
    lines_before = len(document.choices.units)
    for name, data in sources:
        added = read_added_file(document, require_size(data, limits.IMPORT_BYTES, name), name)
        document = document.with_choices(added.merged)
        told += (
            t("exchange.arrow", source=line.shown, what=note)
            for line in added.report.lines
            for note in line.notes
        )
    _change(lambda editor: editor.apply(document.choices))
    session().tell(t("web.pasted", n=len(document.choices.units) - lines_before), *dict.fromkeys(told))
    return go_back()


@blueprint.get("/print")
def print_list(**_: str) -> ResponseReturnValue:
    from muster.paper import printing
    from muster.ui.web.print_preview import chosen_parts, preview

    document, (opponents, opponent) = edit_target().editor.document, _opponents()
    army, other = document.assess(), opponent.assess() if opponent else None
    stem, scenario = edit_target().stem, request.args.get("scenario", "")
    return preview(
        "print_list.html",
        lambda paper: printing.list_job(stem, document, paper, chosen_parts(), other, scenario),
        scenario=printing.printed_scenario_field(document, scenario),
        army=army,
        opponents=opponents,
    )


@blueprint.get("/odds")
def odds(**_: str) -> ResponseReturnValue:
    army, (opponents, opponent) = edit_target().editor.document.assess(), _opponents()
    page = partial(render_template, "odds.html", army=army, opponents=opponents, simulation=None, refused=[])
    if opponent is None:
        return page()
    other = opponent.assess()
    try:
        games = game_counts(army, other)
    except MusterError as problem:
        return page(refused=problem.findings)
    count = games.usual if "longer" in request.args else games.quick
    return page(simulation=simulate(army, other, count), games=games)


@blueprint.get("/export")
def export(**_: str) -> ResponseReturnValue:
    document, style = edit_target().editor.document, request.args.get("as", "")
    style = style if style in SUFFIXES else next(iter(SUFFIXES))
    if "save" in request.args:
        return download(file_bytes(export_text(document, style), style), edit_target().stem + SUFFIXES[style])
    parts = export_parts(document, style)
    return render_template("export.html", army=document.assess(), styles=SUFFIXES, style=style, parts=parts)


def _change(action: Callable[[ListEditor], object]) -> None:
    edit_target().change(request.form.get("version", ""), action)


def _opponents() -> tuple[dict[str, dict[str, Assessment]], Document | None]:
    """Return the folder's lists and the starters of this game, and the one of them that the query names."""
    workspace, own = session().workspace, edit_target().editor.document
    lists = {each.file: each.document for each in workspace.lists(own.game.id) if each.document}
    starters = {_STARTER + key: starter for key, starter in starting.starters_beside(own).items()}
    chosen = request.args.get("versus")
    headings = {t("building.own-lists"): lists, t("building.ready-made"): starters}
    return (
        {title: {key: each.assess() for key, each in found.items()} for title, found in headings.items()},
        (starters.get(chosen) or workspace.open_list(chosen)) if chosen else None,
    )
