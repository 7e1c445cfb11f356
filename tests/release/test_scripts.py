"""What scripts rely on: starters' names, exit codes, finding codes and the documented JSON keys."""

import re

import pytest

from muster.games.middle_earth.rules.codes import MiddleEarthCode
from muster.games.sandstorm.rules.codes import SandstormCode
from muster.text.codes import Code, FileCode, ImportCode, ListCode, PaperCode, SimulationCode
from muster.text.findings import error
from muster.text.language import t
from tests.support import DATA, ROOT, STARTERS, king, list_file, unit, write


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_every_json_key_of_check_and_advise_that_the_docs_show_is_given(muster):
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (?:`check --json`|`advise --json`|… each unit|… each finding).*?\|(.*)", page)
    documented = set(re.findall(r"`([a-z_]+)`", " ".join(rows)))
    idle_officer = king(name="Aldric", officer=True)
    named_hero = list_file(idle_officer, unit("warrior-of-rohan"), limit=9, rulings={"rounding": "up"})
    given = set()
    for path in (named_hero, STARTERS["lance"]):
        given |= keys_in(muster("check", path, "--json", "--explain").json)
        given |= keys_in(muster("advise", path, "--json").json)
    assert len(rows) == 4 and documented - given == set()


def test_every_starter_is_still_offered():
    assert {"rohan", "isengard", "erebor", "mordor", "lance", "militia"} <= STARTERS.keys()


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("check legal.toml", 0),
        ("check illegal.toml", 1),
        ("check broken.toml", 2),
        ("check legal.toml illegal.toml", 1),
        ("check illegal.toml broken.toml legal.toml", 2),
        ("check", 2),
        ("check legal.toml --no-such-flag", 2),
        ("print legal.toml", 0),
        ("print illegal.toml", 1),
        ("print broken.toml", 2),
        ("advise legal.toml", 0),
        ("advise illegal.toml", 1),
        ("export legal.toml", 0),
        ("export illegal.toml", 1),
        ("import whole.txt -o new.toml", 0),
        ("import partial.txt -o new.toml", 1),
        ("import whole.txt -o legal.toml", 2),
        ("new new.toml --from rohan", 0),
        ("new legal.toml --from rohan", 2),
        ("edit legal.toml", 2),
        ("catalog theoden", 0),
        ("catalog zzzzzz", 2),
        ("campaign start c.toml legal.toml", 0),
        ("campaign start c.toml legal.toml illegal.toml", 1),
        ("campaign show legal.toml", 2),
        ("schema schemas", 0),
        ("completion bash", 0),
        ("--version", 0),
        ("--help", 0),
    ],
)
def test_exit_codes(muster, line, code):
    list_file(king(), file="legal.toml")
    list_file(unit("theoden"), unit("lurtz"), file="illegal.toml")
    write("broken.toml", "format = ")
    write("whole.txt", "Théoden\n12 guerriers du Rohan")
    write("partial.txt", "Théoden\n12 guerriers du Rohan\n3 zzzzzz")
    assert muster(*line.split()).code == code


def test_every_finding_code_is_still_given():
    enums = (FileCode, ListCode, PaperCode, ImportCode, SimulationCode, MiddleEarthCode, SandstormCode)
    released = (DATA / "released-codes.txt").read_text(encoding="utf-8").split()
    assert set(released) - {code.value for enum in enums for code in enum} == set()


def test_a_code_does_not_follow_its_message_key():
    class Reworded(Code):
        OVER_LIMIT = "over-limit", "common.legal"

    finding = error(Reworded.OVER_LIMIT)
    assert (finding.code, str(finding)) == ("over-limit", t("common.legal"))
