"""How a command asks its questions, if it has a terminal."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from muster.text.findings import refusal
from muster.text.language import t
from muster.ui import console
from muster.ui.terminal.prompts.asker import Asker

T = TypeVar("T")


def ask_in_terminal(options: Namespace, steps: Callable[[Asker], T], *, quiet: bool = True) -> T | None:
    """Open the questionnaire for `steps`. Return None if the player goes Back or, with `quiet`, leaves."""
    from muster.ui.terminal.prompts.terminal import questionnaire  # prompt_toolkit is slow to load.

    return questionnaire(steps, plain=options.plain, quiet=quiet)


def confirms(options: Namespace, message: str, *, default: bool = True, lines: Sequence[str] = ()) -> bool:
    """Ask yes or no. With no terminal, the answer is no."""
    return console.has_terminal() and bool(
        ask_in_terminal(options, lambda ask: ask.confirm(message, default=default, lines=lines), quiet=False)
    )


def may_overwrite(options: Namespace, path: Path) -> bool:
    """Return whether a file is to be overwritten, or refuse one that the player has not agreed to lose."""
    if options.force or not path.exists():
        return bool(options.force)
    if confirms(options, t("menu.overwrite", path=path), default=False):
        return True
    raise refusal("cli.exists-use-force", path)


def organiser_agrees(options: Namespace, lines: Sequence[str]) -> bool:
    """Show what would be recorded, and return whether the organiser has agreed to it or said `--yes`."""
    if options.yes or not console.has_terminal():
        console.say(*lines, *([] if options.yes else [t("cli.accept-with-yes")]))
        return bool(options.yes)
    return confirms(options, t("campaign.ask-accept"), lines=lines)
