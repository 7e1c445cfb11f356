import json
import os
import sys
from pathlib import Path

import jsonschema
import pytest
import tomli

from muster.lists import reports
from muster.lists.schemas import schema_files
from tests.support import (
    DATA,
    ROOT,
    STARTERS,
    club_file,
    list_file,
    opened,
    process,
    shield_wall,
    unit,
    write,
)


def test_check_json_keeps_the_contract(muster):
    result = muster.ok("check", shield_wall(), "--json").json
    assert {key: result[key] for key in ("file", "game", "legal", "total", "limit", "findings")} == {
        "file": "list.toml",
        "game": "middle-earth",
        "legal": True,
        "total": "2747/12",
        "limit": "500",
        "findings": [],
    }
    assert result["units"][0] == {
        "id": "theoden",
        "profile": "theoden",
        "count": 1,
        "each": "1235/12",
        "total": "1235/12",
    }
    (finding,) = muster("check", list_file(unit("ent"), limit=1), "--json").json["findings"]
    assert (finding["code"], finding["severity"], finding["unit"]) == ("over-limit", "error", None)


@pytest.mark.parametrize("starter", STARTERS)
def test_each_starter_is_copied_and_is_legal(muster, starter):
    muster.ok("new", "mine.toml", "--from", starter)
    assert opened("mine.toml").choices.units == opened(STARTERS[starter]).choices.units
    assert muster("new", "mine.toml", "--from", starter).code == 2


@pytest.mark.parametrize(
    "arguments", [[], ["new"], ["edit", STARTERS["rohan"]], ["campaign"], ["catalog", "add"]]
)
def test_without_a_terminal_the_questionnaire_says_so(muster, arguments):
    result = muster(*arguments)
    assert result.code == 2 and "needs a terminal" in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check"], "il manque : FICHIER_OU_DOSSIER"),
        (["print", "a", "--paper", "a3"], "ne fait pas partie de"),
        (["check", "a", "--vite"], "argument inconnu : --vite"),
        (["print", "a", "--only", "card"], "Vouliez-vous dire cards"),
        (["new", "a", "--from", "rohun"], "Vouliez-vous dire rohan"),
    ],
)
def test_wrong_usage_is_explained_in_french(muster, arguments, message):
    result = muster("--lang", "fr", *arguments)
    assert result.code == 2 and message in result.err


def test_help_is_translated(muster):
    text = muster.ok("campaign", "battle", "--help", "--lang=fr").out
    assert (
        "utilisation" in text and "l’armée victorieuse" in text and "usage" not in text and "show" not in text
    )


def test_the_catalog_is_searched_and_shows_origins(muster):
    assert "stand-in, Muster's own" in muster.ok("catalog", "harpo").out
    assert "[base game, 2018 edition]" in muster.ok("catalog", "show", "sauron").out
    assert "uruk-hai-scout" in muster.ok("catalog", "ourouk").out
    assert "Did you mean Théoden" in muster("catalog", "theodan").err


def test_show_without_a_name_lists_the_entries(muster):
    listed = muster.ok("catalog", "show", "--table", "formations").out
    assert listed == muster.ok("catalog", "--table", "formations").out and "Triangle" in listed


def test_an_unknown_table_is_answered_with_each_table_once(muster):
    message = muster("catalog", "--table", "nope").err
    assert message.count("figures") == 1 and "profiles" in message and "weapons" in message


def test_a_name_cannot_steer_the_terminal(muster):
    path = write(
        "a.toml",
        'format = 1\ngame = "middle-earth"\nname = "A\\u001b[2JB\\nC [bold]"\n[[units]]\nprofile = "\\u001b]0;x"',
    )
    text = muster("check", path).out
    assert "\x1b" not in text and "A?[2JB C [bold]" in text


def test_a_console_that_is_not_utf_8_gets_the_nearest_letters():
    result = process("check", shield_wall(), "--explain", "--lang", "fr", env={"PYTHONIOENCODING": "ascii"})
    assert result.returncode == 0 and b"Regle des Rois, Theoden : -1,75" in result.stdout


def test_a_closed_pipe_loses_no_file():
    reader, writer = os.pipe()
    os.close(reader)
    result = process("print", STARTERS["rohan"], STARTERS["erebor"], stdout=writer)
    os.close(writer)
    assert (
        result.returncode == 0
        and b"nothing is lost" in result.stderr
        and len(list(Path("output").iterdir())) == 2
    )


def test_a_fault_of_our_own_gives_no_traceback(muster, monkeypatch):
    monkeypatch.delenv("MUSTER_DEBUG")
    monkeypatch.setattr(reports, "report", None)
    result = muster("check", shield_wall())
    assert result.code == 2 and "fault of its own" in result.err and "Traceback" not in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="the shell's side of the protocol differs")
def test_the_shell_completes_commands_and_flags(muster):
    def completions(line):
        variables = {
            "_ARGCOMPLETE": "1",
            "COMP_LINE": line,
            "COMP_POINT": str(len(line)),
            "_ARGCOMPLETE_STDOUT_FILENAME": "words",
        }
        process(env=variables)
        return Path("words").read_text().split()

    assert completions("muster ca") == ["catalog", "campaign"] and completions("muster print --paper l") == [
        "letter"
    ]
    assert "muster" in muster.ok("completion", "powershell").out


def test_check_loads_neither_the_other_game_nor_the_heavy_libraries():
    loaded = process("check", shield_wall(), env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.decode()
    assert "muster.games.middle_earth" in loaded
    assert [
        name
        for name in ("reportlab", "prompt_toolkit", "tomlkit", "filelock", "muster.games.sandstorm")
        if name in loaded
    ] == []


def test_the_published_schemas_are_current(muster):
    muster.ok("schema", "fresh")
    published = {path.name: path.read_bytes() for path in (ROOT / "docs" / "schemas").iterdir()}
    assert published == {path.name: path.read_bytes() for path in Path("fresh").iterdir()}, (
        "run: muster schema docs/schemas"
    )


@pytest.mark.parametrize(
    "path",
    [*STARTERS.values(), *sorted((DATA / "format-1").glob("*-[lc][il][su][tb].toml"))],
    ids=lambda path: path.stem,
)
def test_the_schemas_take_our_files_and_refuse_a_stray_key(path):
    data = tomli.loads(path.read_text(encoding="utf-8"))
    schema = json.loads(schema_files()[f"{data['game']}-{'list' if 'units' in data else 'club'}.schema.json"])
    jsonschema.validate(data, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data | {"limits_": 1}, schema)


@pytest.mark.parametrize("command", ["check", "check --summary", "print"])
def test_a_folder_that_holds_only_a_club_is_refused(muster, command):
    club_file("", file="entries/club.toml")
    result = muster(*command.split(), "entries")
    assert result.code == 2 and "holds no list" in result.err


@pytest.mark.parametrize(
    "command", ["new {} --from rohan", "export list.toml -o {}", "catalog export -o {}", "import . -o {}"]
)
def test_a_path_that_the_system_refuses_is_no_fault_of_musters(muster, command):
    shield_wall()
    write("post.txt", "Théoden\n12 guerriers du Rohan")
    result = muster(*command.format("a" * 300).split())
    assert result.code == 2 and "this path cannot be used" in result.out + result.err
