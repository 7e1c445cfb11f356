"""The steps of `muster campaign`, with each game's own flags and orders."""

from collections.abc import Iterator
from contextlib import suppress

from muster.campaign.armies.army import AnyCampaignArmy, GameOrder
from muster.campaign.armies.wording import campaign_words
from muster.campaign.battles.losses import RESERVES, LossKind
from muster.campaign.rounds.scenarios import AT_RANDOM
from muster.game import find_game
from muster.resources import game_homes
from muster.text.findings import MusterError
from muster.text.language import Message, has_message, t
from muster.ui.cli.arguments import CommandArguments, CommandGroup


def add_campaign_steps(commands: CommandGroup) -> None:
    def step(name: str, handler: str = "take_step", about: Message | None = None) -> CommandArguments:
        command = commands.add(name, f"campaign:{handler}", about).plain().file("file", about="campaign")
        command.parser.set_defaults(army=None, name=None, order=None)
        return command

    start = _add_entrants(step("start", "start")).flag("--name", about="campaign-name")
    start.switch("--tournament").file("--after").game("--game", about="empty-campaign")
    start.flag("--upkeep", about="upkeep.arg-upkeep", action="store_true")
    rules = [rule for _, army in _campaign_armies() for rule in army.upkeep_rules]
    start.flag(
        "--upkeep-rule", about=Message("upkeep.arg-rule", rules=rules), action="append", metavar=t("cli.name")
    )
    _add_entrants(step("join"))
    pair = step("pair", "pair").flag("--scenario", about="scenario.arg-round")
    pair.flag(
        "--random-scenario",
        about="scenario.arg-random",
        dest="scenario",
        action="store_const",
        const=AT_RANDOM,
    )
    pair.flag("--date", metavar=t("cli.date")).switch("--json")
    pair.flag("--without", action="append", default=[], metavar="A")
    step("swap").flag("seats", nargs="*", metavar="A")
    _add_result(step("battle"))
    _add_result(step("correct"))
    step("void").flag("--name")
    _add_army(step("forfeit"))
    step("show", "show").switch("--json")
    _add_army(step("edit")).file("--from", about="refit-from", dest="source")
    _add_army(step("after", "after_battle", Message("campaign.do-after")))
    orders = {kind: (game, order) for game, army in _campaign_armies() for kind, order in army.orders.items()}
    for kind, (game, order) in orders.items():
        _add_order(step(kind, about=campaign_words(game, f"do-{kind}")), game, order)
    _add_army(step("history", "history"), "A[:UNIT]")
    _add_army(step("player")).flag("player", about="new-player", nargs="?", metavar=t("cli.name"))
    _add_army(step("retire"))
    _add_army(step("return"))
    _add_army(step("grant")).flag("points", nargs="?", metavar=t("cli.points")).flag("--reason")
    step("undo")
    step("reprice", "reprice").flag("--yes", about="accept", action="store_true")
    club = step("club", "replace_club").file("source", about="new-club", nargs="?")
    club.flag("--yes", about="accept", action="store_true")
    _add_season_steps(commands)
    printing = step("print", "print_campaign")
    printing.flag("--army", about="print-army", action="append", default=[], metavar="A")
    printing.switch("--pairings").flag("--round", type=int, metavar="N")
    printing.flag("--slip", nargs="*", metavar="A").switch("--report").paper()


def _add_season_steps(commands: CommandGroup) -> None:
    def step(name: str) -> CommandArguments:
        command = commands.add(name, f"season:{name}", Message(f"season.do-{name}"))
        return command.file("file", about="campaign")

    share, receive, send = map(step, ("share", "receive", "send"))
    for command in (share, send):
        command.flag("--url", about="season.arg-url", metavar=t("season.metavar-address"))
    share.flag("--army", about="season.arg-army", metavar="A")
    share.flag("--invite", about="season.arg-invite", action="store_true")
    receive.flag("messages", about="season.arg-messages", nargs="+", metavar="MESSAGE").plain()
    receive.flag("--yes", about="accept", action="store_true")
    receive.flag("--partly", about="season.arg-partly", action="store_true")
    receive.flag("--refuse", about="season.arg-refuse", metavar=t("season.metavar-reason"))
    receive.flag("--army", about="season.arg-own-army", metavar="A")


def _add_army(command: CommandArguments, metavar: str = "A") -> CommandArguments:
    return command.flag("army", nargs="?", metavar=metavar)


def _add_entrants(command: CommandArguments) -> CommandArguments:
    command.file("lists", about="entrants", nargs="*", metavar=t("cli.list")).flag("--limit", metavar="N")
    return command.flag("--player", action="append", default=[], metavar=t("cli.name")).club()


def _add_result(command: CommandArguments) -> None:
    command.flag("--name").flag("--winner", action="append", default=[], metavar="A")
    command.flag("--loser", action="append", default=[], metavar="B")
    command.flag("--draw", nargs=2, action="append", default=[], metavar=("A", "B"))
    command.flag("--date", metavar=t("cli.date")).flag("--scenario").flag("--score", metavar="N-N")
    command.switch("--extra")
    command.flag("--damage", action="append", default=[], metavar="A:UNIT=LINE")
    for what, (game, kind) in every_loss_kind().items():
        about = campaign_words(game, f"arg-{what}")
        command.flag(f"--{what}", about=about, dest=what, action="append", default=[], metavar=kind.usage)


def _add_order(command: CommandArguments, game: str, order: type[GameOrder]) -> None:
    """Add an order's arguments. Each is taken as text, for the order's offer to check."""
    whom = "A" if not order.for_units else "A[:UNIT]" if order.for_whole_army else "A:UNIT"
    _add_army(command, whom).parser.set_defaults(order=order)
    for argument in order.arguments:
        name = argument.lstrip("-")
        taking = {"action": "append"} if argument.startswith("-") else {"nargs": "?"}
        own = campaign_words(game, f"value-{name}")
        metavar = str(own) if has_message(own.key) else name.upper()
        command.flag(argument, about=campaign_words(game, f"arg-{name}"), metavar=metavar, **taking)


def every_loss_kind() -> dict[str, tuple[str, LossKind]]:
    """Return each flag of a battle's losses, with a game that has it and its kind there."""
    return {
        kind.what: (game, kind) for game, army in _campaign_armies() for kind in (*army.loss_kinds, RESERVES)
    }


def _campaign_armies() -> Iterator[tuple[str, type[AnyCampaignArmy]]]:
    """Yield each game that has campaigns, with its class of army."""
    for game in game_homes():
        with suppress(MusterError):
            yield game, find_game(game).campaign_army
