"""The organiser's side of a season: his posts, the members' orders, and handing the campaign over."""

from collections.abc import Sequence
from contextlib import suppress
from typing import get_args

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from muster import limits
from muster.campaign.storage.ledger import read_campaign
from muster.files import links
from muster.files.paths import file_stem
from muster.files.reading import read_text
from muster.files.toml_reader import parse_toml
from muster.look import COLOURS, GLYPHS, look_of
from muster.season import accepting, bulletins, messages
from muster.season.accepting import Decision
from muster.season.messages import Orders
from muster.text.findings import MusterError, refusal
from muster.text.language import t
from muster.ui.web.forms import typed_label
from muster.ui.web.pages.backups import receive_own_files
from muster.ui.web.pages.links import link_to
from muster.ui.web.recording import opened, posted_revision
from muster.ui.web.session import go_to, session

blueprint = Blueprint("organiser", __name__)
blueprint.add_app_template_global(accepting.silent_armies)


@blueprint.get("/campaigns/<file>/share/<any(bulletin, invitation):kind>")
def share(file: str, kind: str) -> ResponseReturnValue:
    campaign, army = opened(file), request.args.get("army") or None
    post = bulletins.invitation(campaign) if kind == "invitation" else bulletins.bulletin(campaign, army)
    link = link_to(messages.fragment_of(post))
    return render_template("season/share.html", file=file, campaign=campaign, post=post, link=link)


@blueprint.get("/campaigns/<file>/picture")
def picture(file: str) -> ResponseReturnValue:
    campaign = opened(file)
    look = {"look": look_of(campaign.game.id), "glyphs": GLYPHS, "colours": COLOURS}
    bulletin = bulletins.bulletin_of(campaign)
    return render_template("season/picture.html", file=file, campaign=campaign, bulletin=bulletin, **look)


@blueprint.get("/campaigns/<file>/handover")
def hand_over(file: str) -> ResponseReturnValue:
    campaign, link = opened(file), None
    bulletins.require_organiser(campaign)
    with suppress(MusterError):  # One that no link can hold goes as its own file.
        text = read_text(session().workspace.path(file), limits.CAMPAIGN_BYTES)
        link = link_to(links.pack(messages.HANDOVER, text))
    return render_template("season/handover.html", file=file, campaign=campaign, link=link)


@blueprint.route("/links/campaign", methods=["GET", "POST"])
def take_over() -> ResponseReturnValue:
    text = links.unpack(messages.HANDOVER, request.args.get("link", ""))
    campaign = read_campaign(parse_toml(text, t("season.the-link")))
    if request.method == "GET":
        return render_template("season/take_over.html", campaign=campaign)
    return receive_own_files([(f"{file_stem(campaign.name)}.toml", text.encode())]) or go_to("home.lists")


@blueprint.get("/links/entry", endpoint="entry")
@blueprint.get("/links/orders")
def orders() -> ResponseReturnValue:
    return review_page([request.args.get("link", "")])


@blueprint.post("/campaigns/<file>/orders/pasted")
def pasted(file: str) -> ResponseReturnValue:
    if not (found := links.find_links(request.form.get("text", ""))):
        raise refusal("season.no-message")
    return review_page([link.fragment for link in found], file)


def review_page(fragments: Sequence[str], file: str = "") -> ResponseReturnValue:
    """Show what these links would do to a campaign: that of `file`, or else the one that they are for."""
    sent, unread = _read(fragments)
    if not (file := file or _ledger_for(sent)):
        if sent:
            raise refusal("season.for-the-organiser", name=[*sent.values()][-1].name)
        raise next(iter(unread.values()), refusal("link.other-kind"))
    campaign = opened(file)
    for fragment, each in list(sent.items()):
        try:
            accepting.require_addressed_to(campaign, each)
        except MusterError as problem:
            if len(fragments) == 1:
                raise
            unread[fragment] = problem
            del sent[fragment]
    reviews = accepting.review(campaign, [(each, Decision()) for each in sent.values()])
    return render_template(
        "season/orders.html",
        file=file,
        campaign=campaign,
        reviews=dict(zip(sent, reviews, strict=True)),
        unread=list(unread.values()),
        results=[each for each in fragments if each.startswith("result.")],
    )


def _read(fragments: Sequence[str]) -> tuple[dict[str, Orders], dict[str, MusterError]]:
    """Return the orders among some links, and why any cannot be read. Other kinds of link are passed over."""
    sent, unread = {}, {}
    for fragment in fragments:
        try:
            if links.kind_of_link(fragment) in messages.TO_ORGANISER:
                sent[fragment] = messages.read_orders(fragment)
        except MusterError as problem:
            unread[fragment] = problem
    return sent, unread


def _ledger_for(sent: dict[str, Orders]) -> str:
    """Return the organiser's file that the last of these orders are for, or "" if none is kept here."""
    for each in reversed(sent.values()):
        file, found = session().workspace.copy_for(each.campaign, organisers_first=True) or ("", None)
        if found and found.bulletin is None:
            return file
    return ""


@blueprint.post("/campaigns/<file>/orders")
def answer(file: str) -> ResponseReturnValue:
    """Record the decisions. Orders whose result has come into dispute meanwhile are shown again."""
    fragments = request.form.getlist("link")
    batch = [(messages.read_orders(each), _decision(number)) for number, each in enumerate(fragments, 1)]
    try:
        reviews = accepting.answer(session().workspace.path(file), batch, posted_revision() or 0)
    except MusterError as problem:
        session().refuse(problem)
        return review_page(fragments, file)
    session().tell(*(_answered(each) for each in reviews if each.is_new and not each.is_postponed))
    undecided = [
        link
        for link, each, (_, decision) in zip(fragments, reviews, batch, strict=True)
        if each.is_postponed and decision.choice != "later"
    ]
    return review_page(undecided, file) if undecided else go_to("campaigns.campaign", file=file)


def _decision(number: int) -> Decision:
    choice = request.form.get(f"choice-{number}", "accept")
    known = next((each for each in get_args(accepting.DecisionKind) if each == choice), None)
    if known is None:
        raise refusal("workspace.bad-edit")
    return Decision(known, typed_label(f"reason-{number}", t("season.reason")))


def _answered(review: accepting.Review) -> str:
    verdicts = [step.verdict for step in review.steps]
    counts = {verdict: verdicts.count(verdict) for verdict in ("accepted", "refused")}
    told = [t(f"season.count-{verdict}", n=count) for verdict, count in counts.items() if count]
    return t("common.pair", label=review.title, value=told)


def has_ledger_for(found: Sequence[links.FoundLink]) -> bool:
    """Whether some of these links are orders for a campaign that is kept here."""
    sent, _ = _read([link.fragment for link in found])
    return bool(_ledger_for(sent))
