"""Chooses how to ask: on the full screen, or line by line where that is wanted or all that works."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager

from prompt_toolkit.application import get_app_session
from prompt_toolkit.utils import is_dumb_terminal

from muster.ui.terminal.prompts.keyboard import FullScreen, LineByLine
from muster.ui.terminal.prompts.plain_lines import NumberedChoices
from muster.ui.terminal.prompts.question import Terminal

_LEAST_COLUMNS, _LEAST_ROWS = 40, 14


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
