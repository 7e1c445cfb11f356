"""Building, short of fetching: the other tests here run a built site."""

import json
import os
import re
import stat
import sys
from fnmatch import fnmatchcase
from importlib import metadata
from pathlib import Path

import pytest

from muster.text.findings import MusterError
from muster.ui.site import libraries
from muster.ui.site.app_imports import reachable_imports
from muster.ui.site.building import Options, options_for, require_room, site_files, write_site
from muster.ui.site.pins import read_pins
from muster.ui.site.runtime import app_imports, files_in
from tests.support import ODD_NAME, ROOT, club_file, list_file, warriors, write

RUNTIME = {"muster.bin": b"one"}
needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="The stand-in tools are shell scripts")


@pytest.fixture
def tools(monkeypatch):
    """Makes a program on an otherwise empty PATH."""
    Path("bin").mkdir()
    monkeypatch.setenv("PATH", os.path.abspath("bin"))  # noqa: PTH100
    return lambda name, script: write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(stat.S_IRWXU)


def test_every_missing_tool_is_named(muster, tools):
    result = muster("site", "pages")
    assert result.code == 2 and "needs npm" in result.err and "needs node" in result.err
    assert not Path("pages").exists()


@needs_a_shell
@pytest.mark.parametrize(
    ("npm", "words"),
    [
        ("echo no route >&2; exit 1", "npm could not fetch pyodide@.* no route"),
        ("echo other > a.tgz", "not the file"),
    ],
)
def test_a_failed_or_wrong_download_leaves_the_earlier_site_whole(muster, tools, npm, words):
    write_site(Path("pages"), before := site_files(RUNTIME, Options()))
    tools("node", "")
    tools("npm", npm)
    assert re.search(words, muster("site", "pages").err) and files_in(Path("pages")) == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["pages", "--url", "example.org"], "not the address"),
        (["pages", "--club", "list.toml"], "list"),
        (["pages", "--club", "absent.toml"], "absent.toml"),
        (["list.toml"], "folder"),
        (["."], "holds other files"),
    ],
)
def test_a_bad_argument_is_refused_before_anything_is_fetched(muster, tools, arguments, words):
    list_file(warriors(1))
    result = muster("site", *arguments)
    assert result.code == 2 and words in result.err and "npm" not in result.err


def test_a_new_version_replaces_the_old_and_spares_other_files():
    kept = {"CNAME": b"example.org", ".git/config": b""}
    for name, data in kept.items():
        write(f"pages/{name}", data)
    for runtime in (RUNTIME, {"muster.bin": b"two"}):
        require_room(Path("pages"))
        write_site(Path("pages"), files := site_files(runtime, Options()))
    assert files_in(Path("pages")) == files | kept


def test_any_change_makes_a_version_of_its_own():
    builds = [(RUNTIME, Options()), ({"muster.bin": b"two"}, Options()), (RUNTIME, Options(club_text="a"))]
    homes = [next(iter(site_files(*each))).partition("/")[0] for each in [*builds, builds[0]]]
    assert len(set(homes)) == 3 and homes[0] == homes[3]


def test_the_first_page_names_only_its_own_files_and_a_clubs_name_stays_text():
    files = site_files(RUNTIME, Options(club_name=ODD_NAME))
    page, manifest = files["index.html"].decode(), json.loads(files["manifest.json"])
    named = {*re.findall(r'(?:href|src)="([^"]*)"', page), *(icon["src"] for icon in manifest["icons"])}
    assert named <= files.keys() and any(name.endswith("/base.css") for name in named)
    assert "<b>" not in page and manifest["name"].endswith(ODD_NAME)


def test_a_club_without_a_name_keeps_its_files():
    club = write("Les Épées.toml", 'format = 1\ngame = "middle-earth"\n[profiles.theoden]\npoints = 1\n')
    assert 'name = "Les Épées"' in options_for(club, None).club_text.partition("[")[0]
    assert options_for(club_file(""), None).club_text == Path("club.toml").read_text()


def test_libraries_are_found_from_the_requirements_and_theirs():
    names = {each.name.lower() for each in libraries.required_libraries(read_pins(), Path("nothing-fetched"))}
    assert {"flask", "werkzeug", "markupsafe", "reportlab"} <= names
    assert names.isdisjoint({"prompt_toolkit", "wcwidth", "pillow", "pytest"})


def test_a_library_that_is_not_installed_is_named(monkeypatch):
    monkeypatch.setattr(libraries, "_own_requirements", lambda: ["Not_Here>=1"])
    with pytest.raises(MusterError, match="pip install not-here"):
        libraries.required_libraries(read_pins(), Path("nothing-fetched"))


def test_imports_are_followed_into_functions_and_packages_but_not_into_libraries():
    write("app/__init__.py", "import of_the_package")
    write("app/start.py", "from . import page\nif TYPE_CHECKING:\n  import for_types")
    write("app/page.py", "class Page:\n  def show(self):\n    from late import lock")
    write("app/menu.py", "import of_the_terminal")
    write("late.py", "import optional_for_a_library")
    found = reachable_imports(Path(), ["app.start"])
    assert {each.module for each in found} == {"app.start", "app", "late", "of_the_package"}
    assert ("app/page.py:3", "late", "from late import lock") in found


def test_the_app_imports_nothing_that_the_site_leaves_out():
    """The build proves it under Pyodide. This says it at once, without a build."""
    pins, owners = read_pins(), metadata.packages_distributions()
    shipped = {each.name for each in libraries.required_libraries(pins, Path("nothing-fetched"))}
    left_out = [*pins.unused_files, *pins.unused_standard]

    def is_shipped(module):
        top, path = module.partition(".")[0], module.replace(".", "/")
        if any(fnmatchcase(file, each) for file in (f"{path}.py", f"{path}/") for each in left_out):
            return False
        return top in {"muster", *sys.stdlib_module_names} or not shipped.isdisjoint(owners.get(top, ()))

    imports = app_imports(ROOT / "builder")
    assert {"filelock", "openpyxl", "muster.games.sandstorm.game"} <= {each.module for each in imports}
    assert not any(map(is_shipped, ["prompt_toolkit", "muster.ui.terminal.menu", "unittest", "pytest"]))
    assert [each for each in imports if not is_shipped(each.module)] == []
