"""`muster web`, `site` and `schema`, which serve or write Muster for other programs to open."""

from argparse import Namespace
from pathlib import Path

from muster.files.writing import write_file
from muster.lists.schemas import schema_files
from muster.text.findings import refusal
from muster.text.language import t
from muster.ui import console
from muster.ui.site.building import build_site
from muster.ui.web.server import serve

_PORTS = range(65_536)


def web(options: Namespace) -> int:
    if options.port is not None and options.port not in _PORTS:
        raise refusal("ask.whole-number", "--port", low=_PORTS[0], high=_PORTS[-1])
    open_folder(options.folder, vars(options).get("lang"), options.port, browse=not options.no_open)
    return console.DONE


def open_folder(folder: Path, language: str | None, port: int | None = None, *, browse: bool = True) -> None:
    def announce(address: str) -> None:
        console.say(t("web.serving", address=address), t("web.serving-folder", folder=folder.resolve()))

    serve(folder, port, language, announce, browse=browse)


def site(options: Namespace) -> int:
    with console.progress(t("site.building")):
        build_site(options.folder, options.club, options.url)
    console.say(t("site.built", folder=options.folder))
    return console.DONE


def schema(options: Namespace) -> int:
    for name, text in schema_files().items():
        write_file(options.folder / name, text)
        console.say(t("cli.written", path=options.folder / name))
    return console.DONE
