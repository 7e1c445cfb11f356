"""The folder's lists, the ways to start one, and the settings."""

from pathlib import Path

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from muster import limits
from muster.files.preferences import CHOICES, remember
from muster.files.reading import read_bytes
from muster.game import find_game, game_names
from muster.lists import starting
from muster.lists.batch import summary_of
from muster.lists.builder_view import factions_by_side
from muster.lists.offers import offers_of
from muster.text.findings import refusal
from muster.text.language import switch_language, t
from muster.ui.web.forms import typed_amount, typed_label
from muster.ui.web.session import download, go_back, go_to, session
from muster.workspace.headings import binned_file, lists_following, title_of
from muster.workspace.receiving import restore_from_bin

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def lists() -> ResponseReturnValue:
    workspace = session().workspace
    return render_template(
        "home.html",
        lists=list(workspace.lists()),
        plays=list(session().plays.listed()),
        results=workspace.files("result"),
        starters=starting.starters_under(None),
        games=game_names(),
        discarded={path.name: binned_file(path) for path in workspace.discarded()},
    )


@blueprint.get("/check")
def check() -> ResponseReturnValue:
    workspace, club = session().workspace, request.args.get("club", "")
    game = imposed.game.id if (imposed := workspace.club(club)) else ""
    listed = sorted(workspace.lists(game, club), key=lambda each: each.file)
    rows = [summary_of(Path(each.file), found) for each in listed if (found := each.document or each.problem)]
    return render_template("check.html", rows=rows, clubs=workspace.files("club"), club=club)


@blueprint.get("/new/<game>")
def new_list(game: str) -> ResponseReturnValue:
    if game not in game_names():
        abort(404)
    document = starting.new_list(game, "", None)
    return render_template(
        "new.html",
        game=document.game,
        limit=starting.usual_limit(game, None),
        clubs=session().workspace.files("club", game),
        sides=factions_by_side(document),
        switches=offers_of(document).starting_offers(),
    )


@blueprint.post("/new/<game>")
def create(game: str) -> ResponseReturnValue:
    workspace, form = session().workspace, request.form
    club = workspace.club(form.get("club", ""))
    limit = typed_amount("limit", t("common.limit")) if starting.usual_limit(game, club) else None
    document = starting.new_list(game, "", limit, club)
    factions = {each.key: each.label for _, members in factions_by_side(document) for each in members}
    faction = form.get("faction") if form.get("faction") in factions else None
    name = typed_label("name", t("ask.name")) or (str(factions[faction]) if faction else t("menu.usual-name"))
    document = document.with_choices(document.choices.changed(name=name))
    for key in form.getlist("switch"):
        for offer in offers_of(document).starting_offers():
            if offer.key == key:
                document = document.with_choices(offer.result())
    return go_to("list.build", file=workspace.add_list(document), pane="add", section=faction)


@blueprint.post("/starters/<key>")
def from_starter(key: str) -> ResponseReturnValue:
    starter = next((each for each in starting.starters_under(None) if each.key == key), None) or abort(404)
    workspace = session().workspace
    club = workspace.usual_club(starter.game)
    document = starting.from_starter(starter.path, workspace.path(club) if club else None)
    return go_to("list.build", file=workspace.add_list(document))


@blueprint.post("/files/<file>/copy")
def copy(file: str) -> ResponseReturnValue:
    workspace = session().workspace
    return go_to("list.build", file=workspace.add_list(starting.copy_of(workspace.open_list(file))))


@blueprint.get("/files/<file>")
def file_itself(file: str) -> ResponseReturnValue:
    return download(read_bytes(session().workspace.path(file), limits.CAMPAIGN_BYTES), file)


@blueprint.post("/files/<file>/club")
def give_club(file: str) -> ResponseReturnValue:
    """Choose the club of a list that cannot be opened without one."""
    workspace, chosen = session().workspace, request.form.get("club")
    if chosen is None:
        raise refusal("workspace.choose-club-first")
    heading = workspace.heading(file)
    if heading.kind != "list" or not heading.references:
        raise refusal("workspace.stale")
    if chosen:
        workspace.open_list(file, chosen)  # Refuses another game's club.
    workspace.redirect_reference(
        workspace.path(file), heading.references[0], workspace.path(chosen) if chosen else None
    )
    return go_to("list.build", file=file)


@blueprint.route("/files/<file>/discard", methods=["GET", "POST"])
def discard(file: str) -> ResponseReturnValue:
    """Move a file to the bin. A club that lists follow goes only once a page has named them."""
    workspace = session().workspace
    workspace.require_own(file)
    path = workspace.path(file)
    title, followers = title_of(path), [title_of(each) for each in lists_following(path)]
    if request.method == "GET":
        return render_template(
            "confirm.html",
            title=t("clubs.delete-title", name=title),
            lists=followers,
            consequence=t("clubs.without-club", n=len(followers)),
            action=request.path,
            form={},
            back=url_for("club_pages.clubs"),
        )
    if followers and "confirmed" not in request.form:
        return go_to(".discard", file=file)
    workspace.discard(file)
    session().tell(t("web.discarded", file=title))
    return go_to("home.lists")


@blueprint.post("/bin/<file>")
def restore(file: str) -> ResponseReturnValue:
    arrivals = restore_from_bin(session().workspace, file)
    session().tell(*(t("web.restored", file=title_of(path)) for path in arrivals.added), *arrivals.notes)
    return go_back()


@blueprint.get('/games/<game>/<any("first-game", reference, blank):kind>')
def game_booklet(game: str, kind: str) -> ResponseReturnValue:
    from muster.paper.printing import game_job  # A site fetches ReportLab only now.
    from muster.ui.web.print_preview import preview

    found, workspace = find_game(game), session().workspace
    file = request.args.get("club", "" if "paper" in request.args else workspace.usual_club(found.id))
    club = workspace.club(file)
    title, clubs = t(f"menu.print-{kind}", game=found.name), workspace.files("club", found.id)
    return preview(
        "print_game.html",
        lambda paper: game_job(kind, found, club, paper),
        title=title,
        clubs=[] if kind == "first-game" else clubs,
        club=file,
    )


@blueprint.get("/settings")
def settings() -> ResponseReturnValue:
    return render_template("settings.html", choices=CHOICES)


@blueprint.post("/settings")
def change_settings() -> ResponseReturnValue:
    for key, allowed in CHOICES.items():
        if (value := request.form.get(key)) in allowed:
            remember(key, value)
    if (chosen := request.form.get("language", "")) in CHOICES["language"]:
        session().language = chosen
        switch_language(chosen)
    return go_back()
