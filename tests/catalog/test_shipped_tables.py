"""A shipped catalog means what its TOML says, though an entry is only validated when it is used."""

import shutil
import tomllib

import pytest
import tomlkit

from muster.catalog.entries import Named
from muster.catalog.tables import EntryTable, read_tables
from muster.game import find_game, game_names
from muster.games.middle_earth.rules.army import assess
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.topics import rules_called_for
from muster.lists.choices import RulesContext
from muster.resources import game_homes
from muster.text.names import NameIndex
from tests.support import STARTERS, opened, write


@pytest.mark.parametrize("game", game_names())
def test_names_are_the_same_before_and_after_entries_are_validated(game):
    catalog = type(find_game(game).catalog()).shipped()
    for table in catalog.entry_models():
        before = catalog.index(table).spellings
        entries = catalog.table(table).items()
        names = {key: entry.spellings if isinstance(entry, Named) else () for key, entry in entries}
        assert before == NameIndex(names).spellings


def test_an_entry_is_validated_once_and_only_when_it_is_used():
    paths = [write("a.toml", "[a.one]\nx = 1\n['a'.'two']\nx = 2"), write("b.toml", "a.three = { x = 3 }")]
    validated = []
    table = EntryTable(lambda: read_tables(paths)["a"], lambda key, data: validated.append(key) or data["x"])
    assert (list(table), "two" in table, validated) == (["one", "two", "three"], True, [])
    assert (table["two"], table["two"], validated) == (2, 2, ["two"])
    assert table.unvalidated() == {"one": {"x": 1}, "three": {"x": 3}}


def test_an_id_in_two_files_is_a_fault():
    with pytest.raises(AssertionError, match=r"b\.toml repeats a"):
        read_tables([write("a.toml", "[a.one]"), write("b.toml", "[a.one]")])


def test_the_rules_that_an_army_calls_for_do_not_depend_on_the_style_of_quotes(monkeypatch, tmp_path):
    home = game_homes()["middle-earth"]
    path = shutil.copytree(home.catalog, tmp_path / "catalog") / "reference" / "game-rules.toml"
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    for rule in tables["reference"].values():
        rule["when"] = [tomlkit.string(topic, literal=True) for topic in rule.get("when", ())]
    write(path, tomlkit.dumps(tables))
    assert "when = ['always']" in path.read_text(encoding="utf-8")
    rohan = opened(STARTERS["rohan"])
    monkeypatch.setitem(game_homes(), "middle-earth", home._replace(catalog=path.parent.parent))
    called_for = rules_called_for(assess(rohan.choices, RulesContext(MiddleEarthCatalog.shipped())))
    assert called_for == rules_called_for(rohan.assess())
    assert {key for key, rule in tables["reference"].items() if "always" in rule["when"]} < set(called_for)
