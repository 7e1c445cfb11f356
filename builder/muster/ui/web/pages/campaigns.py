"""A campaign: its standings, rounds, story and armies."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import permutations

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from muster.campaign.armies.commands import grant_offer
from muster.campaign.armies.wording import campaign_words
from muster.campaign.founding import played_by, start_by_invitation, start_campaign, upkeep_field
from muster.campaign.notices import notices
from muster.campaign.prices.changes import changed_clubs
from muster.campaign.reports import summary
from muster.campaign.reports.event_words import describe_battle, describe_event, describe_result
from muster.campaign.reports.outcomes import both_results
from muster.campaign.reports.story import chart, story
from muster.campaign.rounds.commands import absent_field
from muster.campaign.rounds.description import (
    conceding_armies,
    round_sheet,
    swappable_armies,
    waiting_seatings,
)
from muster.campaign.rounds.scenarios import round_scenario_field
from muster.campaign.standings import standings
from muster.campaign.state import Campaign
from muster.campaign.storage.copies import common_events
from muster.game import find_game, game_names
from muster.lists.document import Document
from muster.offers import SeveralOfField
from muster.text.findings import MusterError, refusal
from muster.text.language import t
from muster.ui.web.forms import typed_amount, typed_label
from muster.ui.web.recording import keep_refused_form, last_outcome, opened, refused_form
from muster.ui.web.session import go_to, session

blueprint = Blueprint("campaigns", __name__, url_prefix="/campaigns")
blueprint.add_app_template_global(campaign_words)
blueprint.add_app_template_global(describe_battle)
blueprint.add_app_template_global(describe_result)
blueprint.add_app_template_global(both_results)
blueprint.add_app_template_global(refused_form)
blueprint.after_request(keep_refused_form)
_TABS = ("standings", "rounds", "story", "armies")


@blueprint.get("")
def every() -> ResponseReturnValue:
    found: dict[str, Campaign | MusterError] = {}
    for file in session().workspace.files("campaign"):
        try:
            found[file] = opened(file)
        except MusterError as problem:
            found[file] = problem
    return render_template(
        "campaigns/all.html",
        campaigns=found,
        games=game_names(),
        summary=summary,
        standings=standings,
        copies=_copy_lines(found),
    )


def _copy_lines(found: Mapping[str, Campaign | MusterError]) -> dict[str, str]:
    """Return, by file, what tells each campaign from the folder's other copy of it, if there is one."""
    campaigns = {file: each for file, each in found.items() if isinstance(each, Campaign)}
    lines = {}
    for (file, one), (_, other) in permutations(campaigns.items(), 2):
        if one.id == other.id:
            own = [describe_event(one, event) for event in one.events[common_events(one, other) :]]
            key = "campaign.copy-with-more" if own else "campaign.copy-with-no-more"
            lines[file] = t(key, file=file, n=len(own), last=own[-1] if own else "")
    return lines


@blueprint.get("/new/<game>")
def new(game: str) -> ResponseReturnValue:
    found, workspace = find_game(game) if game in game_names() else abort(404), session().workspace
    lists = [each for each in workspace.lists(game) if each.document]
    upkeep = _as_ticked(upkeep_field(found), "campaigns.start")
    clubs = workspace.files("club", game)
    return render_template("campaigns/new.html", game=found, lists=lists, clubs=clubs, upkeep=upkeep)


@blueprint.post("/new/<game>")
def start(game: str) -> ResponseReturnValue:
    name = typed_label("name", t("ask.name")) or t("campaign.usual-name")
    path, limit = session().workspace.new_path(name), typed_amount("limit", t("common.limit"))
    tournament = request.form.get("kind") == "tournament"
    upkeep = [] if tournament else [rule for rule in request.form.getlist("upkeep") if rule]
    if "list" in request.form:
        start_campaign(path, name, posted_entrants(), limit, tournament=tournament, upkeep=upkeep)
    else:
        club = session().workspace.club(request.form.get("club", ""))
        start_by_invitation(path, name, find_game(game), limit, club, tournament=tournament, upkeep=upkeep)
    return go_to(".campaign", file=path.name)


@blueprint.get("/<file>")
def campaign(file: str) -> ResponseReturnValue:
    shown, tab = opened(file), request.args.get("tab", "")
    if shown.bulletin:
        return go_to("member.own_page", file=file)
    tab = tab if tab in _TABS else _TABS[0]
    context = {"standings": _standings, "rounds": _rounds, "story": _story, "armies": _armies}[tab](shown)
    return render_template(
        "campaigns/campaign.html",
        file=file,
        campaign=shown,
        tabs=_TABS,
        tab=tab,
        summary=summary,
        outcome=last_outcome(),
        changed_clubs=changed_clubs(shown, session().workspace.folder),
        undoable=shown.undoable and describe_event(shown, shown.undoable),
        **context,
    )


def _standings(shown: Campaign) -> dict[str, object]:
    return {
        "rows": standings(shown),
        "warnings": notices(shown),
        "waiting": waiting_seatings(shown),
        "chart": chart(shown) if shown.battles else None,
    }


def _rounds(shown: Campaign) -> dict[str, object]:
    return {
        "absent": absent_field(shown, refused_form("campaign_steps.pair").getlist("without")),
        "scenario": round_scenario_field(shown, refused_form("campaign_steps.pair").get("scenario")),
        "conceding": conceding_armies(shown),
        "swappable": swappable_armies(shown) if shown.rounds else [],
        "sheets": [round_sheet(shown, each.number) for each in reversed(shown.rounds)],
        "warnings": [each for each in notices(shown) if each.is_warning],
    }


def _story(shown: Campaign) -> dict[str, object]:
    return {"chapters": story(shown)[::-1]}


def _armies(shown: Campaign) -> dict[str, object]:
    workspace, game = session().workspace, shown.game.id
    return {
        "lists": [each for each in workspace.lists(game) if each.document],
        "clubs": workspace.files("club", game),
        "grant": grant_offer(""),
        "upkeep": _as_ticked(upkeep_field(shown.game, shown.upkeep), "campaign_steps.next_season"),
    }


def _as_ticked(field: SeveralOfField, endpoint: str) -> SeveralOfField:
    """Return the field as a form that has just been refused left it."""
    typed = refused_form(endpoint)
    return replace(field, default=typed.getlist(field.name)) if typed else field


@blueprint.get("/<file>/print")
def print_campaign(file: str) -> ResponseReturnValue:
    from muster.campaign.reports.printing import campaign_job  # These load the paper's whole code.
    from muster.ui.web.print_preview import preview

    shown, (kind, _, which) = opened(file), request.args.get("what", "").partition(":")
    job = partial(campaign_job, shown, file.rpartition(".")[0])
    if kind == "army":
        job = partial(job, armies=[which])
    elif kind == "round" and which.isascii() and which.isdigit():
        job = partial(job, round_number=int(which[:6]))
    elif kind == "slip":
        job = partial(job, slip=[each for each in request.args.getlist("army") if each])
    return preview("campaigns/print.html", job, file=file, campaign=shown, kind=kind)


def posted_entrants() -> list[Document]:
    """Return the lists that are ticked, each with its player."""
    workspace, form = session().workspace, request.form
    if not (files := form.getlist("list")):
        raise refusal("web.tick-a-list")
    documents = [workspace.open_list(file, form.get("club", "")) for file in files]
    players = [form.get(f"player:{file}", "") for file in files]
    return [played_by(each, player) for each, player in zip(documents, players, strict=True)]
