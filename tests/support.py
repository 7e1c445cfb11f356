"""Lists are written as users write them, and commands are run as users run them."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pypdfium2

from muster.files.toml_writer import write_table
from muster.lists.loading import ListLoader
from muster.lists.offers import find_edit
from muster.resources import starters
from muster.ui.cli.main import run

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tests" / "data"
COMMAND = [sys.executable, "-m", "muster"]
STARTERS = starters()
ODD_NAME = 'Merry & Pippin <b>: "1/2" [x]'

JACKAL = {
    "kind": "mech",
    "name": "Chacal",
    "tons": 20,
    "walk": 8,
    "jump": 0,
    "heat_sinks": 10,
    "armour": dict(hd=8, ct=10, ctr=2, lt=8, ltr=2, rt=8, rtr=2, la=4, ra=4, ll=8, rl=8),
    "equipment": [
        {"item": "medium-laser", "at": "ct"},
        {"item": "gatling", "at": "la"},
        {"item": "gatling", "at": "ra"},
        {"item": "gatling-ammo", "at": "ct"},
    ],
}


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Muster:
    def __init__(self, capture):
        self.capture = capture

    def __call__(self, *arguments):
        self.capture.readouterr()
        code = run([str(argument) for argument in arguments])
        return Result(code, *self.capture.readouterr())

    def ok(self, *arguments):
        result = self(*arguments)
        assert result.code == 0, result.out + result.err
        return result


def process(*arguments, env=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    options |= {} if "input" in options else {"stdin": subprocess.DEVNULL}
    return subprocess.run([*COMMAND, *map(str, arguments)], env=os.environ | (env or {}), **options)


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def unit(profile, *options, count=1, **keys):
    return {"profile": profile, "options": list(options), "count": count, **keys}


def king(profile="theoden", *options, **keys):
    return unit(profile, *options, king=True, **keys)


def warriors(count, *options, **keys):
    return unit("warrior-of-rohan", *options, count=count, **keys)


def part(item, at=None, **keys):
    return {"item": item, **({"at": at} if at else {}), **keys}


def list_file(*units, game="middle-earth", file="list.toml", formations=(), **keys):
    tables = [write_table({"format": 1, "game": game, "name": "Test", **keys})]
    tables += [write_table(each, "[[units]]") for each in units]
    tables += [write_table(each, "[[formations]]") for each in formations]
    return write(file, "\n".join(tables))


def force_file(*units, **keys):
    return list_file(*units, game="sandstorm", **keys)


def club_file(body, game="middle-earth", file="club.toml"):
    return write(file, f'format = 1\ngame = "{game}"\nname = "Club"\n{body}\n')


def opened(path):
    return ListLoader().open(Path(path))


def army(*units, **keys):
    return opened(list_file(*units, **keys)).assess()


def force(*units, **keys):
    return opened(force_file(*units, **keys)).assess()


def errors(assessment):
    return [finding.code for finding in assessment.errors]


def warnings(assessment):
    return [finding.code for finding in assessment.warnings]


def pdf_pages(path):
    document = pypdfium2.PdfDocument(Path(path).read_bytes())
    return [
        " ".join(page.get_textpage().get_text_range().replace("\ufffe", "-").split()) for page in document
    ]


def pdf_text(path):
    return " ".join(pdf_pages(path))


def shield_wall(**keys):
    return list_file(king("theoden", "shield", officer=True), warriors(24, "shield"), limit=500, **keys)


def take(editor, key, line=None, /, **values):
    """Applies the offer with this key, on a line or on the whole list, with defaults for missing values."""
    return editor.apply(find_edit(editor.document, key, line).result(**values))
