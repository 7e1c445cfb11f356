"""Declares commands and their arguments, each with its help from the translations."""

import argparse
from typing import Any, NoReturn, Self

from muster.files.paths import typed_path, typed_paths
from muster.files.preferences import CHOICES
from muster.resources import game_homes
from muster.text.language import LANGUAGES, Message, t
from muster.text.names import one_line


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(one_line(message))  # It repeats what was typed.


class _Paths(argparse.Action):
    """Reads several paths, and expands their wildcards."""

    def __call__(self, parser: object, namespace: object, values: Any, option_string: object = None) -> None:
        setattr(namespace, self.dest, typed_paths(values or ()))


class CommandArguments:
    """Adds the arguments of one command.

    `handler` is "module:function" in `muster.ui.cli`, imported only if the command is run.
    """

    def __init__(self, parser: argparse.ArgumentParser, handler: str) -> None:
        self.parser = parser
        parser.set_defaults(handler=handler)
        self.flag("--lang", choices=LANGUAGES, type=str.lower, default=argparse.SUPPRESS)

    def flag(self, *names: str, about: str | Message = "", **options: Any) -> Self:
        """Add an argument.

        `about` is its help, or that message's key, or what follows `cli.arg-` in it: by default, its name.
        """
        if isinstance(about, str):
            about = Message(about if "." in about else f"cli.arg-{about or names[-1].lstrip('-')}")
        self.parser.add_argument(*names, help=str(about), **options)
        return self

    def switch(self, *names: str) -> Self:
        for name in names:
            self.flag(name, action="store_true")
        return self

    def file(self, *names: str, about: str = "", metavar: str = "", **options: object) -> Self:
        reading = {"action": _Paths} if options.get("nargs") in ("*", "+") else {"type": typed_path}
        return self.flag(*names, about=about, metavar=metavar or t("cli.file"), **reading, **options)

    def game(self, name: str, about: str = "") -> Self:
        words = Message(f"cli.arg-{about or name.lstrip('-')}", games=list(game_homes()))
        return self.flag(name, about=words, metavar=t("cli.game"))

    def club(self) -> Self:
        return self.file("--club", default=argparse.SUPPRESS)

    def plain(self) -> Self:
        """Add `--plain`, to a command that may ask questions."""
        return self.flag("--plain", action="store_true", default=argparse.SUPPRESS)

    def paper(self) -> Self:
        self.file("-o", "--output", about="pdf")
        self.flag("--only", metavar="roster,sheets,reference,cards")
        self.flag("--paper", choices=CHOICES["paper"], type=str.lower)
        return self.flag("--units", choices=CHOICES["units"], type=str.lower)


class CommandGroup:
    """Adds the commands of one level, such as the steps of `muster campaign`."""

    def __init__(self, parser: argparse.ArgumentParser, prefix: str) -> None:
        self.group = parser.add_subparsers(
            title=t("cli.commands"), metavar=t("cli.command"), prog=parser.prog
        )
        self.prefix = prefix

    def add(self, name: str, handler: str, about: Message | None = None) -> CommandArguments:
        words = str(about) if about else t(f"{self.prefix}{name}")
        parser = self.group.add_parser(name, help=words, description=words, allow_abbrev=False)
        parser.set_defaults(action=name)
        return CommandArguments(parser, handler)
