"""Lines that are armed alike share their working, and nothing else."""

from tests.support import army


def test_lines_armed_alike_keep_their_own_id_count_and_total():
    line = {"profile": "warrior-of-rohan", "options": ["shield"]}
    units = army(line | {"id": "a", "count": 2}, line | {"id": "b", "count": 5}).units
    assert [(unit.id, unit.count, unit.total) for unit in units] == [("a", 2, 14), ("b", 5, 35)]


def test_a_name_is_one_model_s_and_not_that_of_a_line_of_several():
    line = {"profile": "captain-of-rohan", "name": "Aldric"}
    models = army(line | {"id": "a", "count": 2}, line | {"id": "b"}).models
    assert [model.parts[0].name.en for model in models] == ["Captain of Rohan", "Aldric"]


def test_each_line_has_its_own_findings():
    line = {"profile": "captain-of-rohan", "name": "Aldric"}
    found = army(line | {"id": "a"}, line | {"id": "b", "count": 2}, line | {"id": "c", "count": 3}).findings
    assert [each.unit for each in found if each.code == "name-is-personal"] == ["b", "c"]
