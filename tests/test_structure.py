"""What import-linter cannot hold: circles, a game's name in a shared file, and classes of one name."""

import ast
import re
from collections import Counter
from graphlib import CycleError, TopologicalSorter

import pytest

from muster.resources import game_homes
from tests.support import ROOT

SOURCES = {
    ".".join(path.relative_to(ROOT / "builder").with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "builder").rglob("*.py")
}


def is_for_types(node):
    return isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"


def imported_by(source, modules):
    """At the top or inside a function, but not for type checking alone."""
    found, tree = set(), ast.parse(source)
    tree.body = [node for node in tree.body if not is_for_types(node)]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found |= {name.name for name in node.names}
        elif isinstance(node, ast.ImportFrom):
            named = (f"{node.module}.{name.name}" for name in node.names)
            found |= {each if each in modules else node.module for each in named}
    return found & set(modules)


def check_no_circle(sources):
    TopologicalSorter({module: imported_by(text, sources) for module, text in sources.items()}).prepare()


def test_no_module_imports_itself_through_others():
    check_no_circle({module: path.read_text(encoding="utf-8") for module, path in SOURCES.items()})


def test_a_circle_inside_a_function_is_seen():
    with pytest.raises(CycleError):
        check_no_circle({"p.a": "from p.b import x", "p.b": "def x():\n    from p import a"})


def test_no_shared_file_names_a_game():
    names = re.compile("|".join(game.replace("-", ".?") for game in game_homes()), re.IGNORECASE)
    own = tuple(home.package for home in game_homes().values())
    shared = [path for module, path in SOURCES.items() if not module.startswith(own)]
    shared += (ROOT / "templates" / "translations").glob("*.toml")
    assert [path.name for path in shared if names.search(path.read_text(encoding="utf-8"))] == []


def test_no_two_classes_or_type_aliases_share_a_name():
    """But for the Python interface, whose documented names wrap the inner classes of the same names."""
    sources = (path.read_text(encoding="utf-8") for module, path in SOURCES.items() if module != "muster.api")
    declared = re.compile(r"(?m)^ *class (\w+)[(:]|^([A-Z][a-z]\w*) = (?!TypeVar)")
    names = Counter("".join(name) for text in sources for name in declared.findall(text))
    assert len(names) > 100 and [name for name, count in names.items() if count > 1] == []
