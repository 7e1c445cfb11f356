"""The pages of a game in progress: its live record sheets, and its end."""

from collections.abc import Callable
from urllib.parse import urlencode

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from muster.campaign.battles.dates_and_scores import to_score
from muster.campaign.battles.second_results import TicketUsed
from muster.catalog.distances import with_distances
from muster.files.links import pack
from muster.files.paths import file_stem
from muster.files.preferences import preference
from muster.lists.briefing import briefing_named, scenario_field
from muster.play.endings import final_result, proposed_ending, result_of, usual_name
from muster.play.files import Ending, PlayFile, result_text
from muster.play.live_game import LiveGame, reserves_offer
from muster.play.results import RecordResult, ways_to_record
from muster.play.sheets import SIDES
from muster.text.findings import MusterError, refusal
from muster.text.language import t
from muster.ui.web.forms import posted_result, typed, typed_label
from muster.ui.web.pages.links import link_to
from muster.ui.web.recording import after_result, record
from muster.ui.web.session import download, go_back, go_to, session

blueprint = Blueprint("playing", __name__, url_prefix="/play")
_NOT_VALUES = ("do", "version")


class LastQueries(dict[tuple[str, str], str]):
    """By ticket and pane: the query with which a game's own pane was left, such as a duel's two models."""


@blueprint.post("")
def start() -> ResponseReturnValue:
    source, army = request.form.get("source", ""), request.form.get("army") or None
    if "anew" not in request.form and session().plays.unfinished(source, army):
        return go_to(".resume", source=source, army=army)
    return go_to(".play", file=session().plays.start(source, army))


@blueprint.get("")
def resume() -> ResponseReturnValue:
    source, army = request.args.get("source", ""), request.args.get("army") or None
    games = session().plays.unfinished(source, army)
    return render_template("play/resume.html", games=games, source=source, army=army)


@blueprint.get("/<file>")
def play(file: str) -> ResponseReturnValue:
    game, units = session().plays.open(file), preference("units")
    panes = {"own": t("play.own"), "foe": t("play.foe"), **game.rules.panes}
    panes |= {"turn": t("play.turn"), "end": t("play.end")}
    pane = request.args.get("pane", "")
    pane = pane if pane in panes else "end" if game.content.ending else "own"
    side, kind = (SIDES.index(pane), "sheet") if pane in SIDES else (0, pane)
    is_alone = len(game.documents) < len(SIDES)
    last_queries = session().part(LastQueries)
    if pane in game.rules.panes:
        last_queries[game.content.play, pane] = urlencode(request.args)
    context: dict[str, object] = {}
    if game.wanted and not game.content.ending:
        template = "play/roll.html"
    elif kind == "end":
        template, context = "play/end.html", _ending(game)
    elif is_alone and pane not in ("own", "turn"):
        template, side = "play/foe.html", 0
    else:
        template = f"{game.content.game}/play_{kind}.html"
        context["view"] = game.rules.view(game.marks, kind, side, request.args, units)
    return render_template(
        "play/play.html",
        file=file,
        play=game,
        marks=game.marks,
        panes=panes,
        pane=pane,
        last_queries=last_queries,
        side=min(side, len(game.documents) - 1),
        template=template,
        units=units,
        with_distances=with_distances,
        proposed=proposed_ending(game),
        scenario_field=scenario_field,
        reserves_offer=reserves_offer,
        foes=lambda: session().plays.foes(game),
        **context,
    )


def _ending(game: LiveGame) -> dict[str, object]:
    """Return what the template of the last pane needs."""
    home = session().workspace.campaign_of(game.content)
    on_board = game.scoreboard.asked if game.scoreboard else ()
    return {
        "closing": [
            (name, [box for box in game.rules.closing_boxes(side) if box not in on_board])
            for side, name in enumerate(game.names)
        ],
        "home": home,
        "recorded": home and home.ticketed(game.content.play),
        "usual_name": usual_name(game, home),
        "link": _link(game),
    }


def _link(game: LiveGame) -> str | None:
    """Return the result's link. There is none before the end, or for a result that only a file can hold."""
    try:
        return link_to(pack("result", result_text(final_result(game))))
    except MusterError:
        return None


@blueprint.post("/<file>")
def tap(file: str) -> ResponseReturnValue:
    """Change a box or run an action.

    A button posts `set` or `do`, a counter its `value`, and a row of squares those that are ticked.
    """
    form = request.form
    if "set" in form:
        key, _, value = form["set"].rpartition("=")
        _change(file, lambda game: game.with_mark(key, value))
    elif "value" in form:
        _change(file, lambda game: game.with_mark(form.get("box", ""), form["value"]))
    elif "box" in form:
        _change(file, lambda game: game.with_squares(form["box"], form.getlist("square", int)))
    else:
        given = {
            key: [each for each in values if each] for key, values in form.lists() if key not in _NOT_VALUES
        }
        values = {key: each[0] if len(each) == 1 else each for key, each in given.items() if each}
        return _act(file, lambda game: game.with_action(form.get("do", ""), values))
    return go_back()


@blueprint.post("/<file>/roll")
def roll(file: str) -> ResponseReturnValue:
    total = None if "on-screen" in request.form else request.form.get("total", "")
    return _act(file, lambda game: game.with_roll(total))


def _act(file: str, step: Callable[[LiveGame], PlayFile]) -> ResponseReturnValue:
    """Save an action or one of its rolls. If that finishes the last turn, go on to the result."""
    turn, after = session().plays.open(file).turn, _change(file, step, tell=True)
    return go_to(".play", file=file, pane="end") if after.turn > turn == after.last_turn else go_back()


@blueprint.post("/<file>/history")
def undo_or_redo(file: str) -> ResponseReturnValue:
    before = session().plays.open(file)
    after = _change(file, LiveGame.with_redo if request.form.get("step") == "redo" else LiveGame.with_undo)
    if len(after.done) < len(before.done):
        session().tell(t("play.undone", what=before.done[-1].lines[0]))
    return go_back()


@blueprint.post("/<file>/foe")
def choose_opponent(file: str) -> ResponseReturnValue:
    key = request.form.get("foe", "")
    _change(file, lambda game: game.with_opponent(session().plays.foe(game, key) if key else None))
    return go_back()


@blueprint.post("/<file>/scenario")
def choose_scenario(file: str) -> ResponseReturnValue:
    def step(game: LiveGame) -> PlayFile:
        briefing = briefing_named(game.documents[0].context.catalog, request.form.get("scenario", ""))
        return game.with_scenario(briefing.choice if briefing else None)

    _change(file, step)
    return go_back()


@blueprint.post("/<file>/reserves/<any(own, foe):side>")
def leave_behind(file: str, side: str) -> ResponseReturnValue:
    def step(game: LiveGame) -> PlayFile:
        loaded = side in SIDES[: len(game.documents)]
        return posted_result([reserves_offer(game, SIDES.index(side))] if loaded else [])

    _change(file, step)
    return go_back()


@blueprint.post("/<file>/end")
def end(file: str) -> ResponseReturnValue:
    """End the game. With `record`, the campaign that the army came from takes the result."""
    game, ending = _as_seen(file), _typed_ending()
    result, source = result_of(game, ending), game.content.armies[0].file
    home = session().workspace.campaign_of(game.content) if "record" in request.form else None
    armies = [army.army or "" for army in result.armies]
    is_doubtful = home and not home.bulletin and len(ways_to_record(home, result, armies)) > 1
    if home and not (home.bulletin or is_doubtful):
        record(source, RecordResult(result, armies))  # First, so that a refusal leaves the game open.
    session().plays.save(file, game, game.content.changed(ending=ending, pending=None))
    if is_doubtful:
        return go_to("results.of_game", file=file)
    if home and home.bulletin:
        try:
            record(source, RecordResult(result, armies, replacing=True))
        except TicketUsed:  # The game was reopened, and ends as it did before.
            pass
        except MusterError as problem:  # A result that a member's copy cannot take still has its own link.
            session().tell(*problem.findings, t("season.send-alone"))
            return go_to(".play", file=file, pane="end", alone="1")
    return after_result(source) if home else go_to(".play", file=file, pane="end")


def _typed_ending() -> Ending:
    outcome = request.form.get("outcome", "")
    if outcome not in ("won", "drawn", "lost"):
        raise refusal("play.who-won")
    return Ending.model_validate(
        {
            "name": typed_label("name", t("campaign.slip-battle")) or t("play.battle"),
            "outcome": outcome,
            "score": typed("score", t("web.score"), to_score),
            "foe": typed_label("foe", t("play.foe")),
        }
    )


@blueprint.post("/<file>/reopen")
def reopen(file: str) -> ResponseReturnValue:
    game = _as_seen(file, even_finished=True)
    session().plays.save(file, game, game.content.changed(ending=None))
    return go_to(".play", file=file, pane="end")


@blueprint.get("/<file>/result")
def result_file(file: str) -> ResponseReturnValue:
    result = final_result(session().plays.open(file))
    name = file_stem(t("play.result-file-name", name=result.name))
    return download(result_text(result).encode(), f"{name}.toml")


def _as_seen(file: str, *, even_finished: bool = False) -> LiveGame:
    """Open the game, and refuse a finished one or an outdated form. A box's form answers for its box only."""
    form, game = request.form, session().plays.open(file)
    if game.content.ending and not even_finished:
        raise refusal("play.closed")
    name, now = (
        ("was", str(game.marks[game.box(form["box"])])) if "box" in form else ("version", game.version)
    )
    if form.get(name) != now:
        raise refusal("play.stale")
    return game


def _change(file: str, step: Callable[[LiveGame], PlayFile], *, tell: bool = False) -> LiveGame:
    """Save a step, and tell the player of its new alerts; with `tell`, also of all that it did."""
    before = _as_seen(file)
    after = session().plays.save(file, before, step(before))
    known = {alert.key for alert in before.alerts}
    account = after.done[-1].lines if tell and not after.content.pending else []
    news = [alert for alert in after.alerts if alert.key not in known]
    replaced = {str(alert.replaces) for alert in news}
    details = [line for line in account[1:] if line not in replaced]
    if news or details:  # The alerts lead, since the end of a long account has to be scrolled to.
        session().tell(*account[:1], *(alert.title for alert in news), *details)
    return after
