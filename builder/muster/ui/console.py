"""Writes to standard output and error. Text stays text, and a console that cannot show it stops nothing."""

import codecs
import errno
import io
import json
import os
import stat
import sys
import threading
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from muster.files.reading import system_refusal
from muster.text.findings import Finding, MusterError
from muster.text.language import t
from muster.text.names import one_line, printable

DONE, ILLEGAL, UNREADABLE = 0, 1, 2
_PLAIN = {
    **dict.fromkeys("−–—·─", "-"),
    **dict.fromkeys("«»", '"'),
    **dict.fromkeys("✓↓", "v"),
    **{"×": "x", "’": "'", "…": "...", "→": "->", "←": "<-", "≈": "~", "œ": "oe", "Œ": "OE"},
    **{"│": "|", "›": ">", "↑": "^"},
}
_PATIENCE = 1.0
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # The second is Windows' own.


def _nearest_letters(problem: UnicodeError) -> tuple[str, int]:
    assert isinstance(problem, UnicodeEncodeError)
    letters = problem.object[problem.start : problem.end]
    plain = (
        _PLAIN.get(each) or unicodedata.normalize("NFKD", each).encode("ascii", "ignore").decode() or "?"
        for each in letters
    )
    return "".join(plain), problem.end


def prepare_streams() -> None:
    codecs.register_error("muster", _nearest_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="muster")


def exit_code(*, legal: bool) -> int:
    return DONE if legal else ILLEGAL


def has_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _send(stream: TextIO | None, text: str | bytes) -> None:
    """Write to a stream. After a closed pipe the command goes on, so that its files are still written."""
    if stream is None:
        return
    try:
        if isinstance(text, bytes):
            stream.buffer.write(text)
        else:
            stream.write(text)
        stream.flush()
    except OSError as problem:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if stream is sys.stdout and problem.errno not in _CLOSED_PIPE:
            raise system_refusal(problem, t("cli.standard-output")) from None
        if stream is sys.stdout:
            warn(t("cli.pipe-closed"))


def say(*lines: object) -> None:
    _send(sys.stdout, "".join(one_line(str(line)) + "\n" for line in lines))


def say_json(value: object) -> None:
    _send(sys.stdout, json.dumps(value) + "\n")


def say_document(text: str, *, for_spreadsheet: bool = False) -> None:
    """Write a whole document to standard output.

    What is piped or redirected is a file, and is UTF-8 whatever the console.
    """
    if sys.stdout is None or sys.stdout.isatty():
        _send(sys.stdout, printable(text))
    else:  # Excel needs a byte-order mark, which would trouble the next program in a pipe.
        _send(sys.stdout, text.encode("utf-8-sig" if for_spreadsheet and _starts_a_file() else "utf-8"))


def _starts_a_file() -> bool:
    try:
        status = os.fstat(sys.stdout.fileno())
    except OSError:
        return False
    return stat.S_ISREG(status.st_mode) and status.st_size == 0


def warn(*lines: object) -> None:
    _send(sys.stderr, "".join(one_line(str(line)) + "\n" for line in lines))


def complain(problem: MusterError | Iterable[Finding]) -> None:
    """Write each finding to standard error, after its severity."""
    findings = problem.findings if isinstance(problem, MusterError) else problem
    warn(*(each.with_severity for each in findings))


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Show a line of progress on a terminal, once the work has lasted a second.

    Yields `step(done, total)`.
    """
    state = [""]
    finished = threading.Event()

    def step(done: int, total: int) -> None:
        state[0] = f" {done}/{total}"

    def show() -> None:
        wait, width = _PATIENCE, 0
        while not finished.wait(wait):
            line = f"{label}…{state[0]}"
            _send(sys.stderr, f"\r{line}")
            wait, width = 0.2, len(line)
        _send(sys.stderr, f"\r{' ' * width}\r" if width else "")

    watcher = threading.Thread(target=show, daemon=True)
    if sys.stderr is not None and sys.stderr.isatty():
        watcher.start()
    try:
        yield step
    finally:
        finished.set()
        if watcher.ident:
            watcher.join()
