"""A member's pages: the organiser's posts, his own page of a campaign, his entry, and sending his orders."""

from collections.abc import Iterator
from dataclasses import replace

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from muster.campaign.armies.commands import JoinArmies
from muster.campaign.founding import played_by
from muster.campaign.rounds.scenarios import next_briefing
from muster.campaign.state import Campaign
from muster.campaign.steps.kinds import entry_club, entry_limit
from muster.lists import starting
from muster.lists.document import Document
from muster.season import member, messages, wording
from muster.text.findings import refusal
from muster.text.language import t
from muster.ui.web.forms import typed_label
from muster.ui.web.pages.links import link_to
from muster.ui.web.recording import last_outcome, opened, record
from muster.ui.web.session import go_back, go_to, session
from muster.workspace.receiving import with_club_kept

blueprint = Blueprint("member", __name__)
blueprint.record(lambda state: state.app.jinja_env.globals.update(season_words=wording))
blueprint.add_app_template_global(entry_club)
blueprint.add_app_template_global(entry_limit)
blueprint.add_app_template_global(member.situation)
blueprint.add_app_template_global(member.statuses, "step_statuses")
blueprint.add_app_template_global(lambda: list(session().workspace.member_copies()), "member_copies")
_STARTER = "starter:"  # No file's name has a colon.


@blueprint.route("/links/invitation", methods=["GET", "POST"], endpoint="invitation")
@blueprint.route("/links/bulletin", methods=["GET", "POST"])
def bulletin() -> ResponseReturnValue:
    """Show a post, and take it once the member agrees. It updates the folder's copy, if there is one."""
    workspace, post = session().workspace, messages.read_post(request.args.get("link", ""))
    file, kept = workspace.copy_for(post.campaign, organisers_first=False) or ("", None)
    has_ledger = kept is not None and kept.bulletin is None
    if kept and has_ledger and kept.revision >= post.bulletin.revision:
        session().tell(t("season.own-post", name=kept.name))
        return go_to("campaigns.campaign", file=file)
    if kept and not has_ledger and (why := member.why_not_taken(kept, post)):
        session().tell(t(f"season.post-is-{why}"))
        return go_to(".own_page", file=file)
    copy = member.copy_from(post)
    if request.method == "GET":
        knows_army = bool(post.addressee or (kept and member.own_army(kept, post.answers)))
        context = {"is_first": kept is None or has_ledger, "has_ledger": has_ledger, "knows_army": knows_army}
        return render_template("season/post.html", campaign=copy, **context)
    path = workspace.path(file) if kept and not has_ledger else workspace.new_path(post.name)
    member.take_post(path, post, request.form.get("army"))
    if has_ledger:
        workspace.discard(file)
    return go_to(".own_page", file=path.name)


def _member_copy(file: str) -> Campaign:
    copy = opened(file)
    return copy if copy.bulletin else abort(404)


@blueprint.get("/campaigns/<file>/member")
def own_page(file: str) -> ResponseReturnValue:
    copy = _member_copy(file)
    briefing = next_briefing(copy, copy.member.army or "")
    return render_template(
        "season/member.html", file=file, campaign=copy, briefing=briefing, outcome=last_outcome()
    )


@blueprint.post("/campaigns/<file>/member")
def choose_army(file: str) -> ResponseReturnValue:
    member.choose_army(session().workspace.path(file), request.form.get("army") or None)
    return go_to(".own_page", file=file)


@blueprint.get("/campaigns/<file>/rosters/<army>")
def roster(file: str, army: str) -> ResponseReturnValue:
    campaign = opened(file)
    return render_template("season/roster.html", file=file, campaign=campaign, army=campaign.army(army))


@blueprint.get("/campaigns/<file>/entry")
def entry(file: str) -> ResponseReturnValue:
    copy = _member_copy(file)
    candidates = {key: each.assess() for key, each in _candidates(copy)}
    own = {key: each for key, each in candidates.items() if not key.startswith(_STARTER)}
    starters = {key: each for key, each in candidates.items() if key not in own and each.legal}
    return render_template("season/entry.html", file=file, campaign=copy, lists=own, starters=starters)


@blueprint.post("/campaigns/<file>/entry")
def enter(file: str) -> ResponseReturnValue:
    document = dict(_candidates(_member_copy(file))).get(request.form.get("list", ""))
    if document is None:
        raise refusal("web.tick-a-list")
    if not (player := typed_label("player", t("season.your-name"))):
        raise refusal("season.needs-name")
    record(file, JoinArmies([played_by(document, player)]), quietly=True)
    return go_to(".send", file=file)


@blueprint.post("/campaigns/<file>/entry/new")
def new_list(file: str) -> ResponseReturnValue:
    """Start an empty list under the campaign's limit and club."""
    copy, workspace = _member_copy(file), session().workspace
    empty = starting.new_list(copy.game.id, t("menu.usual-name"), None)
    document, notes = with_club_kept(workspace, _under_terms(copy, empty))
    session().tell(t("season.come-back"), *notes)
    return go_to("list.build", file=workspace.add_list(document), pane="add")


def _candidates(copy: Campaign) -> Iterator[tuple[str, Document]]:
    """Yield the folder's lists and the starters, each under the campaign's terms, by its value in a form."""
    for each in session().workspace.lists(copy.game.id):
        if each.document:
            yield each.file, _under_terms(copy, each.document)
    for starter in starting.starters_under(None):
        if starter.game == copy.game.id:
            yield _STARTER + starter.key, _under_terms(copy, starting.from_starter(starter.path))


def _under_terms(copy: Campaign, document: Document) -> Document:
    limit, name = entry_limit(copy), document.assess().name
    choices = document.choices.changed(
        name=name, limit=document.choices.limit if limit is None else limit, club=None, last_priced=None
    )
    context = copy.prices.context(entry_club(copy), "")
    return replace(document, choices=choices, context=context, path=None, notices=())


@blueprint.get("/campaigns/<file>/send")
def send(file: str) -> ResponseReturnValue:
    copy = _member_copy(file)
    if not any(each.ticket for each in member.statuses(copy)):
        return go_to(".own_page", file=file)
    orders = member.orders_of(copy)
    link = link_to(messages.fragment_of(orders))
    return render_template("season/send.html", file=file, campaign=copy, orders=orders, link=link)


@blueprint.post("/campaigns/<file>/send")
def mark_sent(file: str) -> ResponseReturnValue:
    member.mark_sent(session().workspace.path(file), request.form.getlist("ticket"))
    session().tell(t("season.marked-sent"))
    return go_to(".send", file=file)


@blueprint.post("/campaigns/<file>/withdraw")
def withdraw(file: str) -> ResponseReturnValue:
    ticket = request.form.get("ticket", "")
    if ticket in member.withdraw(session().workspace.path(file), ticket).member.sent:
        session().tell(t("season.withdrawn-after-sending"))
    return go_back()
