"""The command line. argparse takes its wording through gettext, which lets all of it be French."""

import argparse
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from muster.core.preferences import CHOICES, preference
from muster.core.text.language import LANGUAGES, t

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
    "expected one argument": "cli.one-value",
    "expected at least one argument": "cli.one-value",
    "expected %s arguments": "cli.several-values",
    "argument %(argument_name)s: %(message)s": "cli.argument",
    "invalid %(type)s value: %(value)r": "cli.invalid-value",
    "ignored explicit argument %r": "cli.no-value",
    "not allowed with argument %s": "cli.not-with",
}
BATTLE_FLAGS = {
    "lost": "A:UNIT=N",
    "banners": "A=N",
    "armour": "A:UNIT:LOC=N",
    "structure": "A:UNIT:LOC=N",
    "critical": "A:UNIT:PART=N",
    "ammo": "A:UNIT:PART=N",
    "kills": "A:UNIT=N",
}


def _translate(message: str) -> str:
    return t(_ARGPARSE[message]) if message in _ARGPARSE else message


def language_in(arguments: Sequence[str]) -> str:
    """Known before parsing, so that the parser's own help and errors are in it."""
    words = [
        part
        for argument in arguments
        for part in (argument.split("=", 1) if argument.startswith("--lang=") else [argument])
    ]
    given = [code.lower() for flag, code in pairwise(words) if flag == "--lang" and code.lower() in LANGUAGES]
    return given[-1] if given else preference("language")


class _Command:
    """Adds a parser's arguments, each with its help from templates/translations/cli.toml."""

    def __init__(self, parser: argparse.ArgumentParser, handler: str) -> None:
        self.parser = parser
        parser.set_defaults(handler=handler)
        self.flag("--lang", choices=LANGUAGES, type=str.lower, default=argparse.SUPPRESS)

    def flag(self, *names: str, about: str = "", **options: Any) -> "_Command":
        self.parser.add_argument(*names, help=t(f"cli.arg-{about or names[-1].lstrip('-')}"), **options)
        return self

    def switch(self, *names: str) -> "_Command":
        for name in names:
            self.flag(name, action="store_true")
        return self

    def file(self, *names: str, about: str = "", **options: Any) -> "_Command":
        return self.flag(
            *names, about=about, type=Path, metavar=options.pop("metavar", t("cli.file")), **options
        )

    def club(self) -> "_Command":
        return self.file("--club", default=argparse.SUPPRESS)

    def paper(self) -> "_Command":
        self.file("-o", "--output", about="pdf").flag("--only", metavar="roster,sheets,reference,cards")
        return self.flag("--paper", choices=CHOICES["paper"], type=str.lower).flag(
            "--units", choices=CHOICES["units"], type=str.lower
        )


class _Commands:
    def __init__(self, parser: argparse.ArgumentParser, prefix: str) -> None:
        self.group, self.prefix = (
            parser.add_subparsers(title=t("cli.commands"), metavar=t("cli.command"), prog=parser.prog),
            prefix,
        )

    def add(self, name: str, handler: str) -> _Command:
        about = t(f"{self.prefix}{name}")
        parser = self.group.add_parser(name, help=about, description=about, allow_abbrev=False)
        parser.set_defaults(action=name)
        return _Command(parser, handler)


def build_parser(*, with_campaign: bool) -> argparse.ArgumentParser:
    """The campaign's steps are half of all arguments, so they are left out when they cannot be meant."""
    argparse._ = _translate  # type: ignore[attr-defined]
    argparse.ngettext = lambda _, plural, __: _translate(plural)  # type: ignore[attr-defined]
    parser = argparse.ArgumentParser(
        prog="muster", description=t("cli.about"), epilog=t("cli.exit-codes"), allow_abbrev=False
    )
    parser.set_defaults(club=None, file=None)
    _Command(parser, "menu:main_menu").club().flag(
        "--version", action="store_const", dest="handler", const="tools:version"
    )
    commands = _Commands(parser, "cli.do-")
    commands.add("new", "editing:new").file("file", about="new-file", nargs="?").flag(
        "--from", dest="starter", metavar=t("cli.starter")
    ).club()
    commands.add("edit", "editing:edit").file("file", about="list").club()
    commands.add("check", "checking:check").file("files", nargs="+", metavar=t("cli.file-or-folder")).switch(
        "--json", "--explain"
    ).club()
    printing = (
        commands.add("print", "printing:print_lists")
        .file("files", about="lists", nargs="*")
        .paper()
        .file("--versus")
        .club()
    )
    printing.flag("--reference", metavar=t("cli.game")).flag("--blank", metavar=t("cli.game"))
    commands.add("advise", "checking:advise").file("file", about="list").switch("--json").club()
    catalog = commands.add("catalog", "catalog:catalog").flag("words", nargs="*", metavar=t("cli.words"))
    catalog.flag("--game", metavar=t("cli.game")).flag("--table").file("-o", "--output").switch(
        "--yes"
    ).club()
    importing = commands.add("import", "exchanging:import_lists").file("files", about="imports", nargs="+")
    importing.file("-o", "--output", about="imported").switch("--force", "--refit").club()
    exporting = (
        commands.add("export", "exchanging:export_list")
        .file("file", about="list")
        .file("-o", "--output")
        .switch("--force")
        .club()
    )
    exporting.flag(
        "--as", dest="style", choices=("text", "markdown", "bbcode", "csv"), type=str.lower, default="text"
    )
    campaign = commands.add("campaign", "campaign_menu:campaign_menu").club()
    if with_campaign:
        _add_campaign(_Commands(campaign.parser, "campaign.do-"))
    commands.add("schema", "tools:schema").file("folder", metavar=t("cli.folder"))
    commands.add("completion", "tools:completion").flag(
        "shell", choices=("bash", "zsh", "fish", "powershell")
    )
    return parser


def _add_campaign(commands: _Commands) -> None:
    def add(name: str, handler: str = "") -> _Command:
        return commands.add(name, f"campaign:{handler or name}").file("file", about="campaign")

    def army(command: _Command, metavar: str = "A") -> _Command:
        return command.flag("army", nargs="?", metavar=metavar)

    for name in ("start", "join"):
        entering = (
            add(name).file("lists", nargs="*", metavar=t("cli.list")).flag("--limit", metavar="N").club()
        )
        if name == "start":
            entering.flag("--name", about="campaign-name")
    for name in ("battle", "correct"):
        battle = (
            add(name, "battle")
            .flag("--name")
            .flag("--winner", metavar="A")
            .flag("--loser", metavar="B")
            .flag("--draw", nargs=2, metavar=("A", "B"))
        )
        for flag, form in BATTLE_FLAGS.items():
            battle.flag(f"--{flag}", action="append", default=[], metavar=form)
    add("show").switch("--json")
    army(add("edit")).file("--from", about="refit-from", dest="source")
    army(add("advance", "order"), "A:UNIT").flag("stat", nargs="?", metavar=t("cli.stat"))
    for name in ("repair", "rearm"):
        army(add(name, "order"), "A[:UNIT]").flag("--part", action="append", dest="parts", metavar="PART")
    army(add("promote", "order"), "A:UNIT").flag(
        "--rank", choices=("rookie", "veteran", "legend"), type=str.lower
    ).flag("--piloting", type=int, metavar="N")
    army(add("history"), "A[:UNIT]")
    army(add("retire"))
    add("undo")
    add("club", "replace_club").file("source", about="new-club", nargs="?")
    add("print", "print_campaign").flag(
        "--army", about="print-army", action="append", default=[], metavar="A"
    ).flag("--slip", nargs="*", metavar="A").switch("--report").paper()
