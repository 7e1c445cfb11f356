"""Builds the command line's parser. argparse's own wording is translated too, through gettext."""

import argparse
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from muster.files.preferences import preference
from muster.resources import game_homes, starters
from muster.text.language import LANGUAGES, Message, t
from muster.ui.cli.arguments import CommandArguments, CommandGroup, Parser

# argparse's own message ids, and ours for them.
_ARGPARSE = {
    "usage: ": "cli.usage",
    "positional arguments": "cli.arguments",
    "options": "cli.options",
    "show this help message and exit": "cli.help",
    "%(prog)s: error: %(message)s\n": "cli.usage-error",
    "the following arguments are required: %s": "cli.required",
    "unrecognized arguments: %s": "cli.unrecognised",
    "invalid choice: %(value)r (choose from %(choices)s)": "cli.invalid-choice",
    "invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)": "cli.near-choice",
    "expected one argument": "cli.one-value",
    "expected at least one argument": "cli.one-value",
    "expected %s arguments": "cli.several-values",
    "argument %(argument_name)s: %(message)s": "cli.argument",
    "invalid %(type)s value: %(value)r": "cli.invalid-value",
    "ignored explicit argument %r": "cli.no-value",
    "not allowed with argument %s": "cli.not-with",
}


def _translate(message: str) -> str:
    return t(_ARGPARSE[message]) if message in _ARGPARSE else message


def language_in(arguments: Sequence[str]) -> str:
    """Return the language asked for. It is needed before parsing, for the parser's own help and errors."""
    words: list[str] = []
    for argument in arguments:
        words += argument.split("=", 1) if argument.startswith("--lang=") else [argument]
    given = [code.lower() for flag, code in pairwise(words) if flag == "--lang" and code.lower() in LANGUAGES]
    return given[-1] if given else preference("language")


def build_parser(*, with_campaign: bool) -> argparse.ArgumentParser:
    """Return the parser.

    The campaign's steps load both games, so they are left out when they cannot be meant.
    """
    argparse._ = _translate  # type: ignore[attr-defined]
    argparse.ngettext = lambda _, plural, __: _translate(plural)  # type: ignore[attr-defined]
    parser = Parser(
        prog="muster",
        description=t("cli.about", games=list(game_homes())),
        epilog=t("cli.exit-codes"),
        allow_abbrev=False,
    )
    parser.set_defaults(club=None, file=None, plain=False)
    root = CommandArguments(parser, "editing:menu").club().plain()
    root.flag("--version", action="store_const", dest="handler", const="main:version")
    commands = CommandGroup(parser, "cli.do-")
    _add_list_commands(commands)
    _add_exchange_commands(commands)
    campaign = commands.add("campaign", "editing:campaign").club().plain()
    if with_campaign:
        from muster.ui.cli.campaign_parser import add_campaign_steps

        add_campaign_steps(CommandGroup(campaign.parser, "campaign.do-"))
    web = commands.add("web", "serving:web")
    web.file("folder", about="web-folder", nargs="?", default=Path(), metavar=t("cli.folder"))
    web.flag("--port", type=int, metavar="N").switch("--no-open")
    site = commands.add("site", "serving:site").file("folder", about="site-folder", metavar=t("cli.folder"))
    site.file("--club", about="site-club", default=argparse.SUPPRESS).flag("--url", metavar=t("cli.address"))
    commands.add("schema", "serving:schema").file("folder", metavar=t("cli.folder"))
    commands.add("completion", "main:completion").flag("shell", choices=("bash", "zsh", "fish", "powershell"))
    return parser


def _add_list_commands(commands: CommandGroup) -> None:
    new = commands.add("new", "editing:new").plain().file("file", about="new-file", nargs="?")
    new.flag(
        "--from",
        about=Message("cli.arg-from", starters=list(starters())),
        dest="starter",
        metavar=t("cli.starter"),
    ).club()

    commands.add("edit", "editing:edit").plain().file("file", about="list").club()

    check = commands.add("check", "checking:check").file("files", nargs="+", metavar=t("cli.file-or-folder"))
    check.switch("--json", "--explain", "--summary").club()

    printing = commands.add("print", "printing:print_lists").file("files", about="lists", nargs="*")
    printing.paper().file("--versus").flag("--scenario", about="scenario.arg-print", default="").club()
    printing.game("--first-game").game("--reference").game("--blank")

    commands.add("advise", "reports:advise").file("file", about="list").switch("--json").club()

    simulate = commands.add("simulate", "reports:simulate")
    simulate.file("first", about="list", metavar="A").file("second", about="opposing-list", metavar="B")
    simulate.flag("--games", type=int, metavar="N").flag("--seed", type=int, default=0, metavar="N")
    simulate.switch("--json").club()


def _add_exchange_commands(commands: CommandGroup) -> None:
    catalog = commands.add("catalog", "catalog:catalog").plain()
    catalog.flag("words", nargs="*", metavar=t("cli.words")).game("--game").flag("--table").switch("--ids")
    catalog.file("-o", "--output").switch("--yes").club()

    importing = commands.add("import", "importing:import_lists").plain()
    importing.file("files", about="imports", nargs="+")
    importing.file("-o", "--output", about="imported").switch("--force", "--refit").club()

    exporting = commands.add("export", "reports:export_list").file("file", about="list")
    exporting.file("-o", "--output").switch("--force").club()
    styles = ("text", "markdown", "bbcode", "csv")
    exporting.flag("--as", dest="style", choices=styles, type=str.lower, default="text")
