"""Recording a campaign's command from a page, and telling the next page what it did."""

from dataclasses import dataclass, field, replace

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from muster.campaign import recording
from muster.campaign.battles.commands import RecordBattle
from muster.campaign.battles.second_results import ResultDiffers
from muster.campaign.commands import Command, IfUnchanged
from muster.campaign.reports.outcomes import Outcome
from muster.campaign.state import Campaign
from muster.campaign.storage.ledger import open_campaign
from muster.text.findings import refusal
from muster.ui.web.session import go_to, session


@dataclass
class LastPost:
    """What the last post leaves for the next page: its command's outcome, or its boxes if it was refused."""

    outcome: Outcome | None = None
    refused: dict[str | None, MultiDict[str, str]] = field(default_factory=dict)  # By endpoint.


def keep_refused_form(response: Response) -> Response:
    """Remember a post that was refused, and forget it once the next page is drawn."""
    is_refused = request.method == "POST" and any(each.tone == "error" for each in session().notices)
    session().part(LastPost).refused = {request.endpoint: request.form} if is_refused else {}
    return response


def refused_form(endpoint: str) -> MultiDict[str, str]:
    """Return what was typed into the form that posts to this endpoint, if it has just been refused."""
    return session().part(LastPost).refused.get(endpoint, MultiDict())


def opened(file: str) -> Campaign:
    return open_campaign(session().workspace.path(file))


def as_seen(file: str) -> Campaign:
    """Open the campaign, provided that it is still the one that the posting page showed."""
    campaign = opened(file)
    if posted_revision() != campaign.revision:  # A second click, or an old tab.
        raise refusal("workspace.stale")
    return campaign


def record(file: str, command: Command, *, quietly: bool = False) -> None:
    """Record a command, and keep its outcome to tell, unless `quietly`: the next page shows it anyway."""
    outcome = recording.record(session().workspace.path(file), command)
    session().part(LastPost).outcome = None if quietly else outcome


def record_if_unchanged(file: str, command: Command, *, quietly: bool = False) -> None:
    """Record a command, unless the campaign has changed since the posting page was drawn."""
    record(file, IfUnchanged(command, posted_revision() or 0), quietly=quietly)


def posted_revision() -> int | None:
    """Return the campaign's revision when the posting page was drawn, from its hidden box."""
    return request.form.get("events", type=int)


def record_battle(file: str, command: RecordBattle, army: str = "") -> ResponseReturnValue:
    """Record a posted result, and return the next page. One that differs is shown beside the first."""
    if "take-second" in request.form:
        command = replace(command, replacing=True, revision=posted_revision())
    try:
        record(file, command)
    except ResultDiffers as clash:
        posted = [(name, value) for name, value in request.form.items(multi=True) if name != "events"]
        return render_template("campaigns/second_result.html", file=file, clash=clash, posted=posted)
    return after_result(file, army)


def after_result(file: str, army: str = "") -> ResponseReturnValue:
    """Go on from a result just recorded: to the sequence of `army`, or of a member's own, if there is one."""
    outcome = session().part(LastPost).outcome
    campaign = outcome.campaign if outcome else opened(file)
    own = campaign.find_army(army or campaign.member.army or "")
    if own is None or own.retired or campaign.tournament:
        return go_to("campaigns.campaign", file=file)
    return go_to("armies.after_battle", file=file, army=own.id)


def last_outcome() -> Outcome | None:
    """Return what the last command did, to the first page that asks."""
    post = session().part(LastPost)
    outcome, post.outcome = post.outcome, None
    return outcome
