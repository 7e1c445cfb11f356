"""The commands, files and code that the docs show are run as they stand."""

import re
import shlex
from pathlib import Path

import pytest

from muster.games.middle_earth.rules.rulings import RULINGS
from tests.support import ROOT, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
def test_each_command_works_and_prints_what_is_shown(muster, page):
    for line in "".join(blocks(page, "console")).splitlines():
        if line.startswith("$ muster "):
            printed = muster.ok(*shlex.split(line)[2:]).out.replace("\\", "/")
        else:
            assert line in printed


def test_the_example_lists_are_legal(muster):
    examples = blocks(ROOT / "docs" / "files.md", "toml")
    assert [muster("check", write("a.toml", text)).code for text in examples] == [0, 0]


def test_the_python_example(muster):
    muster.ok("new", "rohan.toml", "--from", "rohan")
    exec(blocks(ROOT / "docs" / "python.md", "python")[0], {})
    assert Path("rohan.pdf").read_bytes().startswith(b"%PDF")


def test_the_example_of_a_clubs_upkeep_is_read(muster):
    example = blocks(ROOT / "docs" / "upkeep.md", "toml")[0]
    club = write("club.toml", f'format = 1\ngame = "middle-earth"\nname = "Ours"\n{example}')
    assert "1/3" in muster.ok("catalog", "show", "underdog-share", "--club", club).out


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_link_leads_somewhere():
    links = [
        (page.parent / path if path else page, anchor)
        for page in PAGES
        for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    ]
    assert links and [target for target, _ in links if not target.exists()] == []
    assert [
        (target.name, anchor) for target, anchor in links if anchor and anchor not in anchors(target)
    ] == []


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_guides_name_buttons_as_the_screens_do(language):
    """What a guide sets in italics is a whole text of the product, or a name in a catalog."""
    folders = (ROOT / "templates" / "translations", ROOT / "builder", ROOT / "catalogs")
    files = (path for folder in folders for path in folder.rglob("*.toml"))
    texts = "".join(path.read_text(encoding="utf-8") for path in files).replace("’", "'")
    guide = " ".join((ROOT / "docs" / f"guide.{language}.md").read_text(encoding="utf-8").split())
    labels = re.findall(r"\*(?:\+ )?([^*]+)\*", guide.replace("**", ""))
    assert labels and [label for label in labels if f'"{label}"' not in texts] == []


@pytest.mark.parametrize("name", ["rulings.md", "rulings.fr.md"])
def test_every_ruling_is_explained(name):
    assert re.findall(r"(?m)^\| `(\w+)` \|", (ROOT / "docs" / name).read_text(encoding="utf-8")) == list(
        RULINGS
    )


def test_the_architectures_examples_are_the_products_own_code():
    files = (ROOT / "builder" / "muster" / "games" / "middle_earth").rglob("*.py")
    source = {line.strip() for path in files for line in path.read_text(encoding="utf-8").splitlines()}
    shown = {
        line.strip() for line in "".join(blocks(ROOT / "docs" / "architecture.md", "python")).splitlines()
    }
    assert shown and shown - source - {"..."} == set()
