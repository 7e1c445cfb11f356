"""Opens the terminal for a questionnaire: on the full screen, line by line, or with numbered choices."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar

from prompt_toolkit.application import get_app_session
from prompt_toolkit.utils import is_dumb_terminal

from muster.files.preferences import preference
from muster.text.findings import refusal
from muster.ui import console
from muster.ui.terminal.prompts.asker import Asker
from muster.ui.terminal.prompts.keyboard import FullScreen, LineByLine
from muster.ui.terminal.prompts.plain_lines import NumberedChoices
from muster.ui.terminal.prompts.question import Leave, Terminal

T = TypeVar("T")
_LEAST_COLUMNS, _LEAST_ROWS = 40, 14


def questionnaire(steps: Callable[[Asker], T], *, plain: bool, quiet: bool = True) -> T | None:
    """Open the terminal, run `steps` as a flow, and return their result.

    With `quiet`, Ctrl-C only ends the questions, with None. Otherwise it ends the command.
    """
    if not console.has_terminal():
        raise refusal("cli.needs-terminal")
    ask = None
    try:
        with open_terminal(plain=plain or preference("display") == "plain") as terminal:
            ask = Asker(terminal)
            return ask.flow(lambda: steps(ask))
    except Leave:
        if not quiet:
            raise KeyboardInterrupt from None
        return None
    finally:
        console.say(*(ask.exit_lines if ask else ()))


@contextmanager
def open_terminal(*, plain: bool) -> Iterator[Terminal]:
    """Open the terminal that suits the console."""
    size = shutil.get_terminal_size()
    if not _moves_its_cursor():
        yield NumberedChoices()
        return
    is_small = size.columns < _LEAST_COLUMNS or size.lines < _LEAST_ROWS
    kind = LineByLine if plain or is_small else FullScreen
    # Before the first question too, a key must be neither echoed nor taken for a signal.
    with get_app_session().input.raw_mode(), closing(kind()) as terminal:
        yield terminal


def _moves_its_cursor() -> bool:
    try:
        return get_app_session().output is not None and not is_dumb_terminal()
    except Exception:  # On Windows, prompt_toolkit raises an error of its own outside a real console.
        return False
