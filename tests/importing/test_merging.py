from muster.exporting.markup import export_text
from muster.importing.pasting import read_added_file
from muster.lists.editor import ListEditor
from tests.support import list_file, opened, unit, warriors, write


def test_a_pasted_formation_keeps_its_own_officer_and_men():
    square = {"kind": "square", "officer": "captain-of-rohan", "members": {"warrior-of-rohan": 9}}
    document = opened(
        list_file(unit("captain-of-rohan", officer=True), warriors(9, "shield"), formations=[square])
    )
    editor = ListEditor(document)
    editor.apply(read_added_file(document, export_text(document, "text").encode(), "post").merged)
    assert [(each.officer, each.members) for each in editor.document.choices.formations] == [
        ("captain-of-rohan", {"warrior-of-rohan": 9}),
        ("captain-of-rohan-2", {"warrior-of-rohan-2": 9}),
    ]


def test_half_of_an_odd_line_rounds_up(muster):
    muster("import", write("a.txt", "7 Warriors of Rohan, half with shields"), "-o", "a.toml")
    assert {each.options: each.count for each in opened("a.toml").choices.units} == {("shield",): 4, (): 3}
