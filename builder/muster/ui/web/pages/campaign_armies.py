"""One army of a campaign: its record, the sequence after a battle, and its refit in the builder."""

from collections.abc import Callable

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from muster.campaign.armies.after_battle import AfterBattle
from muster.campaign.armies.commands import NamePlayer, RetireArmy
from muster.campaign.armies.orders import order_offers
from muster.campaign.armies.refit_editor import ArmyEditor
from muster.campaign.armies.refits import refit_from_file
from muster.campaign.notices import army_notices
from muster.lists.editor import ListEditor
from muster.text.findings import MusterError
from muster.text.language import t
from muster.ui.web.edit_target import EditTarget
from muster.ui.web.forms import as_posted, posted_result, typed_label
from muster.ui.web.recording import LastPost, as_seen, last_outcome, opened, record
from muster.ui.web.session import go_back, go_to, session
from muster.workspace.editors import require_version, shown_version

blueprint = Blueprint("armies", __name__, url_prefix="/campaigns/<file>/armies/<army>")


class ArmyTarget(EditTarget):
    """An army's refit, as the builder's pages edit it."""

    editor: ArmyEditor
    toolbar = "campaigns/refit_tools.html"

    def __init__(self, file: str, army: str) -> None:
        self.file, self.army, self.stem = file, army, f"{file.rpartition('.')[0]}-{army}"
        self.editor = session().editors.army(file, army)

    def change(self, seen: str, action: Callable[[ListEditor], object]) -> None:
        require_version(self.editor, seen)
        action(self.editor)
        if problem := self.editor.draft_problem:
            self.editor.draft_problem = None
            session().refuse(problem)

    @property
    def parent(self) -> tuple[str, str]:
        return t("menu.campaign"), url_for("armies.army_page", file=self.file, army=self.army)


@blueprint.get("")
def army_page(file: str, army: str) -> ResponseReturnValue:
    campaign = opened(file)
    shown, workspace = campaign.army(army), session().workspace
    try:
        fixed = None
        campaign.changeable(army)
    except MusterError as problem:
        fixed = problem
    half_done = None if fixed else session().editors.half_done_refit(file, shown.id)
    return render_template(
        "campaigns/army.html",
        file=file,
        campaign=campaign,
        army=shown,
        fixed=fixed,
        warnings=list(army_notices(shown)),
        lists=workspace.titles(workspace.files("list", campaign.game.id)),
        outcome=last_outcome(),
        half_done=half_done,
        version=half_done and shown_version(half_done.document),
    )


@blueprint.route("/after", methods=["GET", "POST"])
def after_battle(file: str, army: str) -> ResponseReturnValue:
    """Show the `step` asked for, or else the one to resume at. A refused order keeps what was ticked."""
    sequence = AfterBattle(opened(file), army)
    step = request.args.get("step", "")
    step = step if step in sequence.steps else sequence.current
    if request.method == "POST":
        try:
            record(file, posted_result(order_offers(as_seen(file).changeable(army))), quietly=True)
        except MusterError as problem:
            session().refuse(problem)
        else:
            step = sequence.following(step) if step == "rolls" else step
            return go_to(".after_battle", file=file, army=army, step=step)
    return render_template(
        "campaigns/after_battle.html",
        file=file,
        campaign=sequence.campaign,
        army=sequence.army,
        sequence=sequence,
        step=step,
        outcome=last_outcome(),
        notices=list(army_notices(sequence.army)),
        half_done=session().editors.half_done_refit(file, sequence.army.id),
        as_posted=as_posted,
    )


@blueprint.post("/player")
def name_player(file: str, army: str) -> ResponseReturnValue:
    record(file, NamePlayer(army, typed_label("player", t("campaign.column-player"))))
    return go_back()


@blueprint.post("/retire")
def retire(file: str, army: str) -> ResponseReturnValue:
    record(file, RetireArmy(army))
    return go_to("campaigns.campaign", file=file)


@blueprint.post("/replace")
def replace_list(file: str, army: str) -> ResponseReturnValue:
    record(
        file,
        refit_from_file(as_seen(file), army, session().workspace.path(request.form.get("list", ""))),
    )
    return go_back()


@blueprint.post("/record")
def record_refit(file: str, army: str) -> ResponseReturnValue:
    editor = ArmyTarget(file, army).editor
    require_version(editor, request.form.get("version", ""))
    if editor.unsaved:
        session().part(LastPost).outcome = editor.record()
    return _after_refit(file, army)


@blueprint.post("/abandon")
def abandon_refit(file: str, army: str) -> ResponseReturnValue:
    session().editors.abandon_refit(file, army)
    return _after_refit(file, army)


def _after_refit(file: str, army: str) -> ResponseReturnValue:
    """Go back to the sequence that the refit is part of, once the army has fought."""
    campaign = opened(file)
    shown = campaign.army(army)
    if shown.results.total() and not (campaign.tournament or shown.retired):
        return go_to(".after_battle", file=file, army=army, step="spending")
    return go_to(".army_page", file=file, army=army)
