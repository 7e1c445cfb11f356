"""`muster campaign`, by flags. A step that lacks them asks, if there is a terminal."""

from argparse import Namespace
from collections.abc import Callable
from typing import TypeVar

from muster import limits
from muster.campaign import recording
from muster.campaign.armies.after_battle import AfterBattle
from muster.campaign.armies.army import GameOrder
from muster.campaign.armies.commands import GrantPoints, JoinArmies, NamePlayer, RetireArmy, ReturnArmy
from muster.campaign.armies.orders import GiveOrder
from muster.campaign.armies.refits import refit_from_file
from muster.campaign.battles.accounts import UnitLine
from muster.campaign.battles.commands import ForfeitTable, RecordBattle, VoidBattle
from muster.campaign.battles.dates_and_scores import to_date, to_score
from muster.campaign.battles.losses import Loss, LossKind
from muster.campaign.commands import Command, IfUnchanged, UndoLast
from muster.campaign.founding import open_lists, start_by_invitation, start_campaign, start_season
from muster.campaign.notices import club_notices
from muster.campaign.prices.changes import ChangeClub, TakeTodaysPrices
from muster.campaign.reports.json_view import campaign_json, round_json
from muster.campaign.reports.summary import history_of
from muster.campaign.rounds.commands import PairRound, swap_command
from muster.campaign.state import Campaign
from muster.campaign.steps.pending import pending_events
from muster.campaign.storage.ledger import open_campaign
from muster.files.fields import FieldError, quoted, refused_at, to_amount, to_whole
from muster.files.validation import validate
from muster.game import find_game
from muster.lists.loading import open_club
from muster.season.wording import overview_of
from muster.text.findings import refusal
from muster.text.language import t
from muster.ui import console
from muster.ui.cli.campaign_parser import every_loss_kind
from muster.ui.cli.questions import ask_in_terminal, organiser_agrees

T = TypeVar("T")


def take_step(options: Namespace) -> int:
    """Record the command that a step's flags make, or else ask its questions."""
    command = _command(options)
    return _record(options, command) if command else _ask_instead(options)


def _command(options: Namespace) -> Command | None:
    """Return the command that the flags make, or None if they are too few."""
    army = options.army
    match options.action:
        case "join" if options.lists:
            documents = open_lists(options.lists, options.club, options.player)
            return JoinArmies(documents, _flag("--limit", options.limit, to_amount))
        case "swap" if options.seats:
            if len(options.seats) != 2:
                raise refusal("campaign.needs-two-seats")
            return swap_command(_opened(options), *options.seats)
        case "battle" | "correct":
            return _battle(options)
        case "void" if options.name:
            return VoidBattle(options.name)
        case "forfeit" if army:
            return ForfeitTable(army)
        case "edit" if army and options.source:
            return refit_from_file(_opened(options), army, options.source)
        case "player" if army and options.player is not None:
            return NamePlayer(army, options.player)
        case "retire" if army:
            return RetireArmy(army)
        case "return" if army:
            return ReturnArmy(army)
        case "grant" if army and options.points is not None:
            if options.reason is not None or not console.has_terminal():
                return GrantPoints(
                    army, _flag(t("cli.points"), options.points, to_amount) or 0, options.reason or ""
                )
        case "undo":
            return UndoLast()
    return _order(options) if options.order else None


def _ask_instead(options: Namespace, step: str = "") -> int:
    if not console.has_terminal():
        raise refusal("cli.needs-flags", action=options.action)
    from muster.ui.terminal.campaigns import one_step  # It loads the list editor and the printer.

    if options.action != "start":
        open_campaign(options.file)  # A file at fault is reported before the screen opens.
    step, army = step or options.action, (options.army or "").split(":")[0]
    ask_in_terminal(options, lambda ask: one_step(ask, step, options.file, options.club, army, options.name))
    return console.DONE


def _record(options: Namespace, command: Command) -> int:
    outcome = recording.record(options.file, command)
    console.say(*outcome.report)
    if outcome.campaign.bulletin and pending_events(outcome.campaign):
        console.say(t("cli.send-next"))
    return console.exit_code(legal=not outcome.errors)


def _flag(name: str, typed: str | None, read: Callable[[str], T]) -> T | None:
    with refused_at(name):
        return None if typed is None else read(typed)


def _opened(options: Namespace) -> Campaign:
    with console.progress(t("cli.opening")):
        return open_campaign(options.file)


def start(options: Namespace) -> int:
    if not (options.lists or options.after or options.game):
        return _ask_instead(options, step="tournament" if options.tournament else "start")
    limit, name = _flag("--limit", options.limit, to_amount), options.name or options.file.stem
    documents = open_lists(options.lists, options.club, options.player) if options.lists else []
    kind = {"tournament": options.tournament, "upkeep": options.upkeep_rule or options.upkeep}
    club = open_club(options.club) if options.club and (options.game or options.after) else None
    if options.game and (documents or options.after):
        raise refusal("cli.game-or-armies", "--game")
    if options.game:
        outcome = start_by_invitation(options.file, name, find_game(options.game), limit, club, **kind)
    elif options.after:
        last = open_campaign(options.after)
        outcome = start_season(options.file, name, last, documents, limit, club=club, **kind)
    else:
        outcome = start_campaign(options.file, name, documents, limit, **kind)
    console.say(*(() if options.game else outcome.report), t("cli.written", path=options.file))
    return console.exit_code(legal=not outcome.errors)


def pair(options: Namespace) -> int:
    command = PairRound(options.scenario, _flag("--date", options.date, to_date), without=options.without)
    if not options.json:
        return _record(options, command)
    console.say_json(round_json(recording.record(options.file, command).campaign.rounds[-1]))
    return console.DONE


def _battle(options: Namespace) -> RecordBattle | None:
    sides = list(zip(*options.draw, strict=True)) or [options.winner, options.loser]
    losses: dict[str, list[Loss]] = {}
    for what, (_, kind) in every_loss_kind().items():
        for army, loss in (_loss(kind, typed) for typed in vars(options)[what]):
            losses.setdefault(army, []).append(loss)
    details = (options.damage, options.date, options.scenario, options.score, options.extra)
    if not (any(sides) or losses or any(details)) and console.has_terminal():
        return None
    if options.name is None or not all(sides) or (options.draw and (options.winner or options.loser)):
        raise refusal("campaign.needs-result")
    return RecordBattle(
        options.name,
        sides,
        drawn=bool(options.draw),
        losses=losses,
        correcting=options.action == "correct",
        lines=[_line(typed) for typed in options.damage],
        day=_flag("--date", options.date, to_date),
        scenario=options.scenario,
        score=_flag("--score", options.score, to_score),
        extra=options.extra,
    )


def _line(typed: str) -> UnitLine:
    """Read "lance:varan=la 12, hand la"."""
    path, equals, text = typed.partition("=")
    army, _, unit = (name.strip() for name in path.partition(":"))
    if not (equals and unit):
        raise refusal("campaign.bad-flag", flag="--damage", value=quoted(typed), form="A:UNIT=LINE")
    return UnitLine(army, unit, text)


def _loss(kind: LossKind, typed: str) -> tuple[str, Loss]:
    """Return the army and its loss, from "rohan:riders=3"."""
    path, equals, number = typed.partition("=")
    army, *names = (name.strip() for name in path.split(":"))
    unit, part = names[0] if names else "", "-".join(names[1:])
    malformed = refusal("campaign.bad-flag", flag=f"--{kind.what}", value=typed, form=kind.usage)
    try:
        count = to_whole(number if equals else kind.usual_count, 0, limits.COUNT)
    except FieldError:
        raise malformed from None
    if not kind.allows(unit, part):
        raise malformed
    return army, validate(
        Loss, {"what": kind.what, "count": count, "unit": unit, "part": part}, lambda _: f"--{kind.what}"
    )


def _order(options: Namespace) -> GiveOrder | None:
    kind: type[GameOrder] = options.order
    army, _, unit = (options.army or "").partition(":")
    given = {name.lstrip("-"): vars(options)[name.lstrip("-")] for name in kind.arguments}
    lacks_value = any(given[name] is None for name in kind.arguments if not name.startswith("-"))
    if not army or lacks_value or not (unit or kind.for_whole_army):
        return None
    # A flag gathers its values in a list, since some may be repeated.
    values = {
        name: each[0] if isinstance(each, list) and len(each) == 1 else each for name, each in given.items()
    }
    return GiveOrder(options.action, army, unit, values)


def after_battle(options: Namespace) -> int:
    """Run the guided sequence in a terminal. Otherwise, print what each of its steps has to show."""
    if console.has_terminal() or not options.army:
        return _ask_instead(options)
    console.say(*AfterBattle(_opened(options), options.army).overview())
    return console.DONE


def replace_club(options: Namespace) -> int:
    """Change the club: at once for a script, and in a terminal once the organiser has seen what moves."""
    if not options.source:
        return _ask_instead(options)
    command = ChangeClub(open_club(options.source))
    return _record_if_agreed(options, command) if console.has_terminal() else _record(options, command)


def reprice(options: Namespace) -> int:
    code = _record_if_agreed(options, TakeTodaysPrices())
    console.say(*(f"! {each}" for each in club_notices(_opened(options))))
    return code


def _record_if_agreed(options: Namespace, command: Command) -> int:
    """Record a command once the organiser has seen its outcome and agreed, or has said `--yes`."""
    if options.yes:
        return _record(options, command)
    campaign = _opened(options)
    previewed = recording.preview(campaign, command)
    if previewed.campaign is campaign:
        console.say(*previewed.lines)
    elif organiser_agrees(options, previewed.lines):
        return _record(options, IfUnchanged(command, campaign.revision))
    return console.DONE


def show(options: Namespace) -> int:
    campaign = _opened(options)
    if options.json:
        console.say_json(campaign_json(campaign))
    else:
        console.say(*overview_of(campaign))
    return console.DONE


def history(options: Namespace) -> int:
    army, _, unit = (options.army or "").partition(":")
    console.say(*history_of(_opened(options), army, unit))
    return console.DONE


def print_campaign(options: Namespace) -> int:
    from muster.campaign.reports.printing import campaign_job  # ReportLab is slow to load.
    from muster.paper.printing import paper_for, parts_named
    from muster.ui.cli.printing import write_job

    job = campaign_job(
        _opened(options),
        options.file.stem,
        paper_for(options.paper, options.units),
        armies=options.army,
        parts=parts_named(options.only),
        slip=options.slip,
        report=options.report,
        pairings=options.pairings,
        round_number=options.round,
    )
    write_job(job, options.output)
    return console.exit_code(legal=not any(finding.is_error for finding in job.cautions))
