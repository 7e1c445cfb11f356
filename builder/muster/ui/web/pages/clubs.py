"""The pages of clubs, with their settings and their corrections, and of the catalog."""

from functools import partial
from typing import cast, get_args

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from muster.clubs import field_text
from muster.clubs.catalog_items import catalog_items, matching_items
from muster.clubs.changes import ChangeAction, ClubChange
from muster.clubs.editor import ClubEditor
from muster.clubs.open_club import OpenClub
from muster.files.preferences import preference
from muster.files.storing import version_of
from muster.game import AnyGame, find_game, game_names
from muster.lists.document import Club
from muster.text.findings import MusterError, refusal
from muster.text.language import t
from muster.text.names import fold
from muster.ui.web.forms import typed_label
from muster.ui.web.session import go_back, go_to, session
from muster.workspace.references import lists_needing

blueprint = Blueprint("club_pages", __name__)
_MOST_ENTRIES = 60


@blueprint.get("/clubs")
def clubs() -> ResponseReturnValue:
    opened: dict[str, Club | MusterError | None] = {}
    for file in session().workspace.files("club"):
        try:
            opened[file] = session().workspace.club(file)
        except MusterError as problem:
            opened[file] = problem
    return render_template("clubs/all.html", clubs=opened, games=game_names())


@blueprint.post("/clubs")
def create() -> ResponseReturnValue:
    name = typed_label("name", t("ask.name")) or t("clubs.usual-name")
    club = OpenClub.create(session().workspace.new_path(name), find_game(request.form.get("game")), name)
    return go_to(".club", file=club.path.name)


@blueprint.get("/catalog/<game>")
def catalog(game: str) -> ResponseReturnValue:
    found = find_game(game) if game in game_names() else abort(404)
    return render_template(
        "clubs/catalog.html", game=found, units=preference("units"), **_catalog_context(found, None)
    )


@blueprint.get("/clubs/<file>")
def club(file: str) -> ResponseReturnValue:
    editor = session().editors.club(file).editor
    return _render("clubs/club.html", file, form=editor.form(), **_catalog_context(editor.game, editor.club))


@blueprint.get("/clubs/<file>/<table>/<key>")
def entry(file: str, table: str, key: str) -> ResponseReturnValue:
    editor = session().editors.club(file).editor
    if not editor.has(table, key):
        return go_to(".club", file=file)  # Its making was undone, or it was deleted.
    return _render("clubs/entry.html", file, form=editor.form(table, key), item=editor.item(table, key))


@blueprint.post("/clubs/<file>")
@blueprint.post("/clubs/<file>/<table>/<key>")
def change(file: str, table: str = "", key: str = "") -> ResponseReturnValue:
    form, club = request.form, session().editors.club(file)
    action, values = form.get("do") or form.get("usual", ""), form.getlist("value")
    after = _after_deletion(club, action, table, key) if not form.get("field") else None
    if after and "confirmed" not in form and lists_needing(club.editor, after):
        return go_to(".confirm", file=file, do=action, table=table, key=key)
    change_club = partial(session().editors.change_club, file, form.get("version", ""))
    if action in ("undo", "redo"):
        change_club(OpenClub.undo if action == "undo" else OpenClub.redo)
    elif action in get_args(ChangeAction):
        wanted = ClubChange(cast(ChangeAction, action), table, key, form.get("field", ""), tuple(values))
        outcome = change_club(lambda each: each.apply(wanted))
        session().tell(*filter(None, [outcome.words]))
        if action == "copy":
            return go_to(".entry", file=file, table=table, key=outcome.entry)
    else:
        raise refusal("workspace.bad-edit")
    return go_to(".club", file=file) if "confirmed" in form else go_back()


@blueprint.get("/clubs/<file>/confirm")
def confirm(file: str) -> ResponseReturnValue:
    """Name the lists that use an entry of the club's own, before a step deletes it."""
    action, table, key = (request.args.get(name, "") for name in ("do", "table", "key"))
    club = session().editors.club(file)
    after = _after_deletion(club, action, table, key)
    if after is None or not (lists := lists_needing(club.editor, after)):
        return go_to(".club", file=file)
    page = url_for(".entry", file=file, table=table, key=key) if table else url_for(".club", file=file)
    return render_template(
        "confirm.html",
        title=t("clubs.delete-title", name=club.editor.lost_in(after)[0].name),
        lists=lists,
        consequence=t("clubs.without-entry", n=len(lists)),
        action=page,
        form={"do": action, "version": version_of(club.editor.text)},
        back=page,
    )


def _after_deletion(club: OpenClub, action: str, table: str, key: str) -> ClubEditor | None:
    """Return the club as an action would leave it, if that action is one that can delete an entry."""
    if action == "reset" and club.editor.has(table, key):
        return club.editor.apply(ClubChange("reset", table, key)).editor
    steps = {"undo": club.earlier, "redo": club.undone}.get(action)
    return steps[-1] if steps else None


def _catalog_context(game: AnyGame, club: Club | None) -> dict[str, object]:
    """Return what a page shows of a catalog: one table, or what a search finds in all of them."""
    everything = catalog_items([game], club, everything=True)
    tables = {item.table: item.table_name for item in everything}
    table = asked if (asked := request.args.get("table", "")) in tables else game.main_tables[0]
    if words := request.args.get("q", "").strip():
        found = matching_items(words, everything)
    else:
        found = sorted(
            (each for each in everything if each.table == table), key=lambda each: fold(str(each.name))
        )
    return {
        "tables": tables,
        "table": table,
        "items": found[:_MOST_ENTRIES],
        "left_out": found[_MOST_ENTRIES:],
    }


def _render(template: str, file: str, **context: object) -> str:
    club = session().editors.club(file)
    editor = club.editor
    return render_template(
        template,
        file=file,
        club=club,
        editor=editor,
        units=editor.units,
        version=version_of(editor.text),
        field_text=field_text,
        **context,
    )
