"""The organiser's steps in a campaign: arrivals, rounds, forfeits, voids, grants, new prices and undo."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from muster.campaign.armies.commands import JoinArmies, ReturnArmy, grant_offer
from muster.campaign.battles.commands import ForfeitTable, VoidBattle
from muster.campaign.battles.dates_and_scores import to_date
from muster.campaign.commands import Command, IfUnchanged, UndoLast
from muster.campaign.founding import start_season
from muster.campaign.prices.changes import ChangeClub, TakeTodaysPrices, changed_clubs
from muster.campaign.recording import preview
from muster.campaign.rounds.commands import PairRound, SwapArmies, SwapTables
from muster.campaign.state import Campaign
from muster.files.storing import version_of
from muster.text.findings import MusterError, refusal
from muster.text.language import t
from muster.ui.web.forms import posted_values, typed, typed_amount, typed_label
from muster.ui.web.pages.campaigns import posted_entrants
from muster.ui.web.recording import keep_refused_form, opened, record, record_if_unchanged
from muster.ui.web.session import go_back, go_to, session

blueprint = Blueprint("campaign_steps", __name__, url_prefix="/campaigns/<file>")
blueprint.after_request(keep_refused_form)


@blueprint.post("/join")
def join(file: str) -> ResponseReturnValue:
    record(file, JoinArmies(posted_entrants()))
    return go_back()


@blueprint.post("/return")
def bring_back(file: str) -> ResponseReturnValue:
    record(file, ReturnArmy(request.form.get("army", "")))
    return go_back()


@blueprint.post("/season")
def next_season(file: str) -> ResponseReturnValue:
    last = opened(file)
    name = typed_label("name", t("ask.name")) or t("campaign.usual-season-name", name=last.name)
    path, limit = session().workspace.new_path(name), typed_amount("limit", t("common.limit"))
    start_season(path, name, last, limit=limit, upkeep=request.form.getlist("upkeep"))
    return go_to("campaigns.campaign", file=path.name)


@blueprint.post("/grant")
def grant(file: str) -> ResponseReturnValue:
    offer = grant_offer(request.form.get("army", ""))
    record_if_unchanged(file, offer.make(**posted_values(offer)))
    return go_back()


@blueprint.post("/pair")
def pair(file: str) -> ResponseReturnValue:
    command = PairRound(
        typed_label("other", t("scenario.scenario")) or request.form.get("scenario"),
        typed("date", t("campaign.slip-date"), to_date),
        request.form.get("round", 0, type=int),
        [army for army in request.form.getlist("without") if army],
    )
    record(file, command, quietly=True)
    return go_to("campaigns.campaign", file=file, tab="rounds")


@blueprint.post("/swap")
def swap(file: str) -> ResponseReturnValue:
    form = request.form
    tables = SwapTables(form.get("first", 0, type=int), form.get("second", 0, type=int))
    armies = SwapArmies(form.get("first", ""), form.get("second", ""))
    record_if_unchanged(file, tables if "tables" in form else armies, quietly=True)
    return go_back()


@blueprint.post("/undo")
def undo(file: str) -> ResponseReturnValue:
    record_if_unchanged(file, UndoLast())
    return go_back()


@blueprint.route("/forfeit", methods=["GET", "POST"])
def forfeit(file: str) -> ResponseReturnValue:
    return _once_accepted(
        file, opened(file), "forfeit", ForfeitTable(request.values.get("army", "")), "rounds"
    )


@blueprint.route("/void", methods=["GET", "POST"])
def void(file: str) -> ResponseReturnValue:
    return _once_accepted(file, opened(file), "void", VoidBattle(request.values.get("name", "")), "story")


@blueprint.route("/reprice", methods=["GET", "POST"])
def reprice(file: str) -> ResponseReturnValue:
    return _once_accepted(file, opened(file), "reprice", TakeTodaysPrices(), "standings")


@blueprint.route("/club", methods=["GET", "POST"])
def change_club(file: str) -> ResponseReturnValue:
    """Follow the folder's file `club`, or today's version of the campaign's own club named `changed`."""
    campaign, workspace = opened(file), session().workspace
    changed = {each.context.club_name: each for each in changed_clubs(campaign, workspace.folder)}
    club = changed.get(request.values.get("changed")) or workspace.club(request.values.get("club", ""))
    if club is None:
        return go_to("campaigns.campaign", file=file, tab="armies")
    return _once_accepted(file, campaign, "club", ChangeClub(club), "standings")


def _once_accepted(
    file: str, campaign: Campaign, step: str, command: Command, tab: str
) -> ResponseReturnValue:
    """Show what a command would do. Record it when the page is posted back, if it would still do that."""
    try:
        previewed = preview(campaign, command)
    except MusterError as problem:
        session().refuse(problem)
        return go_to("campaigns.campaign", file=file, tab=tab)
    shown = version_of("\n".join(previewed.lines))
    if request.form.get("shown") == shown:
        record(file, IfUnchanged(command, campaign.revision))
        return go_to("campaigns.campaign", file=file, tab=tab)
    if "shown" in request.form:
        session().refuse(refusal("campaign.changed-since-shown"))
    context = {"campaign": campaign, "step": step, "previewed": previewed, "shown": shown, "tab": tab}
    return render_template("campaigns/accept.html", file=file, **context)
