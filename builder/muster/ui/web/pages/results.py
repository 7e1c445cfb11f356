"""A result in the organiser's hands: he checks what it would do, and records it."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from muster.play import results
from muster.play.endings import final_result
from muster.play.files import ResultFile
from muster.text.language import t
from muster.ui.web.recording import after_result, posted_revision, record
from muster.ui.web.session import go_to, session

blueprint = Blueprint("results", __name__)


@blueprint.route("/links/result", methods=["GET", "POST"])
def of_link() -> ResponseReturnValue:
    return _answer(results.result_of_link(request.args.get("link", "")))


@blueprint.route("/results/<file>", methods=["GET", "POST"])
def of_file(file: str) -> ResponseReturnValue:
    """Once it is recorded or dropped, the file goes to the bin."""
    answer = _answer(session().workspace.open_result(file))
    if request.method == "POST":
        session().workspace.discard(file)
    return answer


@blueprint.route("/play/<file>/record", methods=["GET", "POST"])
def of_game(file: str) -> ResponseReturnValue:
    return _answer(final_result(session().plays.open(file)))


def _answer(result: ResultFile) -> ResponseReturnValue:
    values = request.form if request.method == "POST" else request.args
    file, armies = values.get("campaign", ""), [values.get(side, "") for side in ("sender", "foe")]
    if "drop" in request.form:
        session().tell(t("campaign.dropped"))
        return go_to("campaigns.campaign", file=file)
    if request.method == "POST":
        switches = {key: key in values for key in ("extra", "replacing")}
        completing = values.get("completing", "")
        record(file, results.RecordResult(result, armies, completing, revision=posted_revision(), **switches))
        return after_result(file)
    campaigns = results.likeliest_first(session().workspace.campaigns(result.game), result)
    file = file if file in campaigns else next(iter(campaigns), "")
    review = results.ResultReview(campaigns[file], result, armies) if file else None
    return render_template("play/result.html", result=result, campaigns=campaigns, file=file, review=review)
