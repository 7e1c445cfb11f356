import io
import zipfile
from fractions import Fraction as F
from pathlib import Path

import openpyxl
import pytest

from muster.lists.loading import open_club
from tests.importing.posts import models, models_in, read
from tests.support import club_file, opened, write


def workbook(*rows, merged=()):
    book, output = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        'count,unit,options\n1,Théoden,king\n10,Warrior of Rohan,"shield, throwing spears"\n',
        'Ma liste;;\n\n NOMBRE ; Unité ; Équipement \r\n"1";Theoden;roi\r\n;;\r\n10,0;guerriers du Rohan;bouclier, javelots\r\n'.encode(
            "cp1252"
        ),
        "sep=;\nunit;qty;options\nThéoden;1;king\nWarrior of Rohan;10;shield + throwing spears\n",
        "1\tThéoden\tking\n10\tWarrior of Rohan\tshield\tthrowing spears\n".encode("utf-16"),
        workbook(
            ["Saturday"],
            [],
            ["Count", "Unit", "Options", "King"],
            [1, "Théoden", None, True],
            [10.0, "Warrior of Rohan", "shield, throwing spears"],
        ),
    ],
    ids=["plain", "french", "sep", "no header", "xlsx"],
)
def test_a_list_kept_as_a_sheet(muster, content):
    muster.ok("import", write("sheet", content), "-o", "a.toml")
    assert opened("a.toml").assess().total == 80 + 10 * F(27, 4)


@pytest.mark.parametrize("game", ["middle-earth", "sandstorm"])
@pytest.mark.parametrize("lang", ["fr", "en"])
def test_every_table_comes_back_unchanged(muster, game, lang):
    muster.ok("catalog", "export", "all", "--game", game, "-o", "tables", "--lang", lang)
    sheets = sorted(Path("tables").iterdir())
    assert (
        len(sheets) >= 10
        and "No entry changes" in muster.ok("catalog", "import", *sheets, "--club", "new.toml").out
    )


def test_changes_are_shown_first_and_keep_the_clubs_comments(muster):
    before = club_file("# Nos tables", "sandstorm").read_bytes()
    sheet = write(
        "w.csv",
        'Table des armes\nID;Tons;Dice;Ranges\nRailgun;11,5;"7";7/14/22\n\ngatling;0,50;;\n'.encode("cp1252"),
    )
    result = muster("catalog", "import", sheet, "--club", "club.toml")
    assert result.code == 2 and Path("club.toml").read_bytes() == before
    assert "1 entry changes" in result.out and "Tons 12 → 11.5, Dice 10 → 7" in result.out
    muster.ok("catalog", "import", sheet, "--club", "club.toml", "--yes")
    railgun = open_club(Path("club.toml")).context.catalog.weapons["railgun"]
    assert (railgun.tons, railgun.ranges, railgun.origin_of("dice"), railgun.origin_of("heat")) == (
        F(23, 2),
        (7, 14, 22),
        "club",
        "classic",
    )
    assert "# Nos tables" in Path("club.toml").read_text(encoding="utf-8")


def test_profiles_from_a_workbook_into_a_new_club(muster):
    sheet = write(
        "p.xlsx",
        workbook(["id", "points", "stats.fight", "options"], ["Éomer", 72.5, 6, "horse = 8 | shield = 5"]),
    )
    muster.ok("catalog", "import", sheet, "--club", "club.toml", "--yes")
    eomer = open_club(Path("club.toml")).context.catalog.profiles["eomer"]
    assert (eomer.points, eomer.stats.fight, {key: offer.points for key, offer in eomer.options.items()}) == (
        F(145, 2),
        6,
        {"horse": 8, "shield": 5},
    )


def test_rows_above_the_header_are_never_units(muster):
    muster.ok(
        "import",
        write("sheet", "Rohan,,\nDetails,Ent,Warg\ncount,unit,total\n1.00E+01,warriors,n/a\n"),
        "-o",
        "a.toml",
    )
    assert opened("a.toml").assess().total == 60


def test_an_unknown_column_is_named(muster):
    sheet = write("p.csv", "id,points,pionts\ntheoden,65,3\n")
    assert 'unknown key "pionts"' in muster("catalog", "import", sheet, "--club", "club.toml").err


def test_every_bad_row_is_named(muster):
    result = muster(
        "catalog",
        "import",
        write("p.csv", "id,points,stats.fight\ntheodan,5,\nent,lots,\n"),
        "--club",
        "club.toml",
        "--yes",
    )
    assert (
        result.code == 2
        and "line 2" in result.err
        and "Théoden" in result.err
        and "line 3 (points)" in result.err
    )
    assert not Path("club.toml").exists()


def test_a_unit_far_below_blank_rows_is_read(muster):
    rows = [["count", "unit"], [1, "Gimli"], *[[]] * 5002, [4, "dwarves"]]
    muster.ok("import", write("a.xlsx", workbook(*rows)), "-o", "a.toml")
    assert [unit.count for unit in opened("a.toml").choices.units] == [1, 4]


def test_a_column_that_may_hold_gear_is_never_ignored_in_silence(muster):
    result = muster("import", write("a.csv", "count,unit,kit,Shield\n4,dwarves,bows,x\n"), "-o", "a.toml")
    assert result.code == 1 and '"kit" is not read' in result.out
    assert opened("a.toml").choices.units[0].options == ("shield",)


def test_an_open_document_is_named(muster):
    with zipfile.ZipFile("a.ods", "w") as archive:
        archive.writestr("content.xml", "<a/>")
    assert "Save As" in muster("import", "a.ods", "-o", "a.toml").err


def test_a_catalog_sheet_may_have_a_total_and_remarks(muster):
    sheet = write("p.csv", "id,points,Remarks\ntheoden,65,too cheap\nTotal,65,\n")
    out = muster.ok("catalog", "import", sheet, "--club", "club.toml", "--yes").out
    assert '"Remarks" is passed over' in out and "line 3" in out
    assert open_club(Path("club.toml")).context.catalog.profiles["theoden"].points == 65


def test_a_catalog_workbook_may_have_a_sheet_of_notes(muster):
    book = openpyxl.load_workbook(io.BytesIO(workbook(["id", "points"], ["theoden", 65])))
    book.create_sheet("Read me", 0).append(["Prices agreed in March"])
    book.save("p.xlsx")
    out = muster.ok("catalog", "import", "p.xlsx", "--club", "club.toml", "--yes").out
    assert "p.xlsx, Read me: this sheet has no column" in out
    assert open_club(Path("club.toml")).context.catalog.profiles["theoden"].points == 65
    result = muster("catalog", "import", write("n.xlsx", workbook(["Notes"])), "--club", "club.toml")
    assert result.code == 2 and 'no column is titled "id"' in result.err


def test_a_figure_that_became_a_date_is_refused_and_the_export_guards_against_it(muster):
    exported = muster.ok("catalog", "export", "wounds", "--game", "middle-earth").out
    assert ",'6/6," in exported
    sheet = write("w.csv", exported.replace("'6/6", "2026-06-06 00:00:00"))
    result = muster("catalog", "import", sheet, "--club", "club.toml", "--yes")
    assert result.code == 2 and "(roll)" in result.err and "is a date" in result.err


def test_another_programs_file_in_a_folder_is_named_as_skipped(muster):
    muster.ok("new", write("lists/mech.mtf", "Mass:20").with_name("a.toml"), "--from", "rohan")
    assert "mech.mtf is not a Muster file" in muster.ok("check", "lists").err


@pytest.mark.parametrize(
    ("numbers", "expected"), [((1, 6, 4), [1, 6, 4]), ((1, 2, 3), [1, 1, 1])], ids=["counts", "row numbers"]
)
def test_a_column_headed_with_a_number_sign(numbers, expected):
    rows = (
        f"{n};{name};8" for n, name in zip(numbers, ("Gimli", "Dwarf Warrior", "Iron Guard"), strict=True)
    )
    choices, report = read("\n".join(["#;Model;Pts/fig", *rows]))
    assert ([unit.count for unit in choices.units], report.doubtful) == (expected, [])


def test_a_last_row_of_sums_is_checked():
    sheet = "Qty;Unit;Total\n1;Gimli;90\n6;Dwarf Warrior;48\n{};;138"
    assert not read(sheet.format("7.0"))[1].doubtful and read(sheet.format(9))[1].doubtful


def units_of(source):
    choices, report = read(source)
    assert [str(doubt) for line in report.doubtful for doubt in line.doubts] == []
    return models_in(choices)


@pytest.mark.parametrize(
    "sheet",
    [
        "Unité;Nb de figs;Options\nThéoden;1;Bouclier, Cheval\nGuerrier du Rohan;12;Bouclier",
        "Unit,Count,Option 1,Option 2\nThéoden,1,Shield,Horse\nWarrior of Rohan,12,Shield,",
        "Rohan, 500 pts\nNom de l’unité;Nombre de figurines;Équipement;\nThéoden;1;Bouclier;Cheval\nGuerrier du Rohan;12;Bouclier",
        "| Unit | Model count | Shield | Horse |\n|---|---|:-:|---|\n| Théoden | - | ✓ | Y |\n| Warrior of Rohan | 12 | ✓ | - |",
        "Unité;Qté;Options;P.U.;Sum\nThéoden;1;Bouclier, Cheval;75;75\nGuerrier du Rohan;12;Bouclier;7;84",
    ],
    ids=["nb de figs", "numbered options", "a title over two columns", "markdown with ticks", "prices"],
)
def test_titles_as_people_write_them(sheet):
    assert units_of(sheet) == models("1 theoden horse shield; 12 warrior-of-rohan shield")


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (["=4+4", "Warrior of Rohan"], "cell A3 holds a formula (=4+4)"),
        ([8, "Warrior of Rohan", "=Z1"], "cell C3 holds a formula"),
        (["#REF!", "Warrior of Rohan"], "cell A3 shows an error"),
        (["?", "Warrior of Rohan"], "whole number"),
        ([1, "Éomer", None, "maybe"], "neither yes nor no"),
    ],
)
def test_a_cell_that_cannot_be_read_never_becomes_a_default(row, words):
    choices, report = read(workbook(["Count", "Unit", "Options", "King"], [1, "Théoden"], row))
    (line,) = report.doubtful
    assert models_in(choices) == models("1 theoden") and words in str(line.doubts[0])


def test_a_formula_for_a_price_is_named_and_changes_nothing():
    choices, report = read(workbook(["Count", "Unit", "Total"], [8, "Warrior of Rohan", "=A2*6"]))
    assert models_in(choices) == models("8 warrior-of-rohan") and not report.doubtful
    assert "cell C2 holds a formula" in str(report.lines[1].notes[0])


@pytest.mark.parametrize("titles", ["Count;Unit;;Total", "Count;Unit;Name;Total"])
def test_a_column_that_is_not_read_is_a_doubt(titles):
    assert [line.number for line in read(f"{titles}\n4;Dwarf Warrior;bows;32")[1].doubtful] == [1]


def test_a_merged_cell_holds_for_each_of_its_rows():
    rows = [
        ["Rohan"],
        ["Count", "Unit", "Options"],
        [4, "Warrior of Rohan", "throwing spears"],
        [3, "Rider of Rohan"],
        [2],
    ]
    assert units_of(workbook(*rows, merged=["A1:C1", "C3:C4", "B4:B5"])) == models(
        "4 warrior-of-rohan throwing-spears; 3 rider-of-rohan throwing-spears; 2 rider-of-rohan"
    )


def test_a_unit_merged_over_the_rows_of_its_options_counts_once():
    rows = [["Count", "Unit", "Options"], [1, "Théoden", "shield"], [None, None, "horse"]]
    assert units_of(workbook(*rows, merged=["A2:A3", "B2:B3"])) == models("1 theoden horse shield")


def test_a_catalog_sheet_takes_merged_cells_and_refuses_a_formula_with_no_value(muster):
    rows = [["id", "stats.fight", "stats.strength"], ["theoden", 7], ["hama"]]
    muster.ok(
        "catalog",
        "import",
        write("a.xlsx", workbook(*rows, merged=["B2:C3"])),
        "--club",
        "club.toml",
        "--yes",
    )
    profiles = open_club(Path("club.toml")).context.catalog.profiles
    assert [(profiles[key].stats.fight, profiles[key].stats.strength) for key in ("theoden", "hama")] == [
        (7, 7)
    ] * 2
    result = muster(
        "catalog",
        "import",
        write("b.xlsx", workbook(["id", "points"], ["theoden", "=60+5"])),
        "--club",
        "club.toml",
    )
    assert result.code == 2 and "cell B2 holds a formula" in result.err


def test_no_break_spaces_change_no_entry(muster):
    exported = muster.ok("catalog", "export", "profiles", "--game", "middle-earth").out
    sheet = write("p.csv", "\n".join(exported.splitlines()[:30]).replace(" ", "\u00a0"))
    assert "No entry changes" in muster.ok("catalog", "import", sheet, "--club", "club.toml").out


def test_two_sheets_cannot_change_one_entry(muster):
    sheets = write("a.csv", "id,points\ntheoden,65"), write("b.csv", "id,stats.fight\ntheoden,7")
    result = muster("catalog", "import", *sheets, "--club", "club.toml", "--yes")
    assert result.code == 2 and "has two rows" in result.err


def test_a_sheet_with_no_readable_row_is_refused_with_the_cause(muster):
    result = muster("import", write("a.xlsx", workbook(["Count", "Unit"], ["=4+4", "Warrior of Rohan"])))
    assert result.code == 2 and "cell A2 holds a formula" in result.err


def test_text_around_a_table_is_no_column_of_it():
    table = "# Exported: 2026-03-01\n| Unit | Count |\n|---|---|\n| Gimli | 1 |\n\nThanks!"
    assert units_of(table) == models("1 gimli")


def test_a_wraiths_might_will_and_fate_are_read_from_their_columns():
    sheet = "Nom;Nb;Puissance;Volonté;Destin\nRoi-Sorcier;1;3;14;2\nGorbag;1;3;1;1\nOrque;12;0;-;"
    choices, report = read(sheet)
    bought = "1 witch-king 3*extra-might 4*extra-will 2*extra-fate"  # His profile has 0, 10 and 0.
    assert (models_in(choices), report.doubtful) == (models(f"{bought}; 1 gorbag; 12 orc-warrior"), [])
