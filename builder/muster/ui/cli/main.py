# PYTHON_ARGCOMPLETE_OK
"""The entry point. Whatever happens, the user gets a message and an exit code, never a traceback."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module, metadata

from muster.files.reading import system_refusal
from muster.text.findings import MusterError
from muster.text.language import speaking, t
from muster.ui import console
from muster.ui.cli.parser import build_parser, language_in

_INTERRUPTED = 130


def main() -> None:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every installed package.
    console.prepare_streams()
    code = run(sys.argv[1:])
    gc.freeze()  # Python would otherwise collect garbage as it exits, which is a fifth of a `check`.
    sys.exit(code)


def run(arguments: Sequence[str]) -> int:
    with speaking(language_in(arguments)):
        try:
            return _dispatch(arguments)
        except KeyboardInterrupt:
            return _INTERRUPTED
        except MusterError as problem:
            console.complain(problem)
        except MemoryError:
            console.warn(t("cli.no-memory"))
        except Exception as problem:
            if isinstance(problem, OSError) and problem.filename:  # Even `Path.exists` can be refused.
                console.complain(system_refusal(problem, problem.filename))
            elif os.environ.get("MUSTER_DEBUG"):
                raise
            else:
                console.warn(t("cli.bug", what=f"{type(problem).__name__}: {problem}"[:300]))
        return console.UNREADABLE


def _dispatch(arguments: Sequence[str]) -> int:
    completing = "_ARGCOMPLETE" in os.environ
    parser = build_parser(with_campaign=completing or "campaign" in arguments)
    if completing:
        import argcomplete

        argcomplete.autocomplete(parser)
    try:
        options = parser.parse_args(arguments)
    except SystemExit as stop:
        return int(stop.code or 0)
    module, function = options.handler.split(":")
    return int(getattr(import_module(f"muster.ui.cli.{module}"), function)(options))


def version(options: Namespace) -> int:
    console.say(f"Muster {metadata.version('muster-army-builder')}")
    return console.DONE


def completion(options: Namespace) -> int:
    from argcomplete.shell_integration import shellcode

    console.say_document(shellcode(["muster"], shell=options.shell))
    return console.DONE
