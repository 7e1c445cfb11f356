"""A list as a link: the page that gives one, and the page that one opens."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from muster.files.preferences import remember_site_address
from muster.lists.document import Document
from muster.lists.sharing import fragment_of, open_link
from muster.ui.web.pages.links import link_to
from muster.ui.web.session import go_back, go_to, session
from muster.workspace.receiving import under_own_club, with_club_kept

blueprint = Blueprint("sharing", __name__)


@blueprint.get("/files/<file>/share")
def share(file: str) -> ResponseReturnValue:
    document = session().workspace.open_list(file)
    return render_template(
        "share.html", file=file, army=document.assess(), link=link_to(fragment_of(document))
    )


@blueprint.post("/settings/site")
def choose_site() -> ResponseReturnValue:
    remember_site_address(request.form.get("address", ""))
    return go_back()


@blueprint.get("/links/list")
def received() -> ResponseReturnValue:
    """Show a link's list. A site knows its own club's figures of today, and shows the list under those."""
    workspace, sent = session().workspace, open_link(request.args.get("link", ""))
    own = under_own_club(workspace, sent)
    is_outdated = bool(own and own.club_path and own.club_path.name == workspace.site_club)
    shown, other = (own, sent) if own and is_outdated else (sent, own)
    return render_template(
        "shared.html",
        army=shown.assess(),
        other=other and other.assess(),
        is_outdated=is_outdated,
        game=sent.game,
    )


@blueprint.post("/links/list")
def keep() -> ResponseReturnValue:
    workspace, sent = session().workspace, open_link(request.args.get("link", ""))
    own = under_own_club(workspace, sent) if request.form.get("prices") == "own" else None
    return go_to("list.build", file=workspace.add_list(own or keep_club(sent)))


def keep_club(sent: Document) -> Document:
    """Store the club that came with a list and say so. Return the list, naming that club's file."""
    document, notes = with_club_kept(session().workspace, sent)
    session().tell(*notes)
    return document
