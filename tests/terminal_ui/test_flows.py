"""Each part of the questionnaire, answered from a script."""

from fractions import Fraction as F
from pathlib import Path

import pytest

from muster.files.preferences import preference
from muster.ui.terminal.prompts.question import Back, RedoKey, UndoKey
from tests import scripted
from tests.support import (
    DATA,
    JACKAL,
    STARTERS,
    club_file,
    force_file,
    king,
    list_file,
    opened,
    pdf_text,
    unit,
    warriors,
    write,
)


def lines(path="list.toml"):
    return [(each.count, each.profile, *each.options) for each in opened(path).choices.units]


def test_a_profile_is_found_by_faction_and_back_keeps_the_answers(play):
    list_file(unit("hama"))
    play("edit list.toml", "add a unit", "", "warrior of rohan", "7", Back, "", "bow", "", "save")
    assert lines()[1] == (7, "warrior-of-rohan", "bow")


def test_only_legal_options_are_offered_at_their_true_cost(play):
    list_file(king("sauron", officer=True), rules=["magic"])
    screen = play("edit list.toml", "change sauron", "options").screens[-1]
    assert "One Ring" in screen and "+1140" in screen and "Necromancy" in screen
    assert "barding" not in screen and "Nazgûl ring" not in screen
    list_file(unit("gandalf-the-grey"), unit("haldir"))
    screen = play("edit list.toml", "change haldir", "options").screens[-1]
    assert "Nenya" in screen and "Narya" not in screen.partition("which options")[2] and "King" not in screen


def test_one_mount_replaces_another_and_will_is_bought_by_number(play):
    list_file(unit("ringwraith", "horse", "light-barding"))
    play("edit list.toml", "change ringwraith", "options", "fell", "extra will", "", "4", "save")
    assert lines() == [(1, "ringwraith", "fell-beast", "4x extra-will")]


def test_the_limit_never_blocks_and_crowning_lowers_the_total(play):
    script = play(
        "new list.toml",
        "middle",
        "",
        "290",
        "warrior of rohan",
        "40",
        "",
        "theoden",
        "",
        "change theoden",
        "options",
        "king",
        "",
        "save",
    )
    assert (
        "300 of 290" in script.seen and opened("list.toml").assess().total == 260 and script.result.code == 0
    )


def test_lines_are_split_duplicated_moved_and_removed_and_each_is_undone(play):
    list_file(unit("hama"), warriors(10))
    edits = [
        "change 10",
        "split",
        "4",
        "shield",
        "",
        "change hama",
        "move",
        "after 4",
        "change 6",
        "duplicate",
        "change hama",
        "remove",
    ]
    play(
        "edit list.toml",
        *edits,
        "save",
        *[UndoKey] * 4,
        "save under",
        "undone",
        *[RedoKey] * 2,
        "save under",
        "redone",
    )
    troops = [(6, "warrior-of-rohan"), (4, "warrior-of-rohan", "shield")]
    assert lines() == [troops[0], *troops]
    assert lines("undone.toml") == [(1, "hama"), (10, "warrior-of-rohan")] and lines("redone.toml") == [
        *troops,
        (1, "hama"),
    ]


def test_a_formation_is_shown_as_a_group_and_given_its_officer_later(play):
    square = {"kind": "square", "members": {"wall": 15}}
    list_file(warriors(16, "shield", id="wall"), unit("hama"), formations=[square])
    steps = "formations", "change square", "officer", "háma", "formations", "change square", "fill", "save"
    assert "Square of 16 · 15 models of 16: add 1" in play("edit list.toml", *steps).seen
    assert opened("list.toml").assess().legal


def test_a_megamek_file_joins_the_force(play):
    force_file({"design": "fennec"})
    write("a.mtf", (DATA / "imports/17-standard-armour-refused.mtf").read_bytes())
    play("edit list.toml", "bring in", "a.mtf", "", "save")
    assert len(opened("list.toml").choices.units) == 2


def test_a_formation_by_hand_then_disbanded(play):
    list_file(unit("hama"), warriors(12))
    play("edit list.toml", "formations", "build", "triangle of 10", "", "9", "1", "save")
    result = opened("list.toml").assess()
    assert result.legal and result.total == F(125, 2) + 72 and result.formations[0].size == 10
    play("edit list.toml", "formations", "disband", "save")
    assert opened("list.toml").choices.formations == ()


def test_rules_rulings_club_and_advice(play):
    list_file(king(officer=True), warriors(20, "bow"), limit=300)
    club_file("[profiles.theoden]\npoints = 48")
    play(
        "edit list.toml",
        "optional",
        "archery",
        "legendary",
        "",
        "rulings",
        "compounded",
        "",
        "name, limit",
        "club",
        "club.toml",
        Back,
        "save",
    )
    assert opened("list.toml").assess().total == 80 + 120 + 10
    play("edit list.toml", "advice", "exactly", "save")
    assert opened("list.toml").assess().total == 300


def test_another_list_is_never_overwritten_unasked(play):
    precious = list_file(unit("ent"), file="taken.toml").read_bytes()
    play("new --from rohan", "save", "taken", "no", "free")
    assert Path("taken.toml").read_bytes() == precious and opened("free.toml").assess().legal


def test_a_file_changed_behind_the_editor_is_not_overwritten(play, monkeypatch):
    list_file(unit("ent"))
    put = scripted.Script.put
    monkeypatch.setattr(scripted.Script, "put", lambda *given: (list_file(unit("treebeard")), put(*given))[1])
    script = play("edit list.toml", "gwaihir", "", "save", "mine")
    assert (
        "written by something else" in script.seen
        and lines() == [(1, "treebeard")]
        and len(lines("mine.toml")) == 2
    )


def test_a_long_list_keeps_its_total_and_findings_in_view(play):
    list_file(*[warriors(count) for count in range(1, 61)], limit=100)
    screen = play("edit list.toml").screens[0]
    assert "10980 of 100" in screen and "over the limit" in screen and "more lines" in screen


def test_a_mech_is_designed_and_printed_by_questionnaire_alone(play):
    chassis = ["sandstorm", "Lance", "", "bare", "Chacal", "20", "8"]
    weapons = [
        "add a weapon",
        "laser",
        "medium",
        "centre",
        "gatling",
        "left arm",
        "",
        "centre",
        "gatling",
        "right arm",
    ]
    armour = ["location by location", *map(str, JACKAL["armour"].values())]
    script = play(
        "new", *chassis, *weapons, *armour, "pilot", "Inès", "3", "veteran", Back, "print", "", "no"
    )
    assert "Free: 0 t, " in script.seen and "Value 432" in script.seen and "Run −5" in script.seen
    assert opened("lance.toml").assess().total == 475 and "Inès" in pdf_text("output/lance.pdf")


def test_the_workshop_changes_a_stock_mech_and_arms_a_vehicle(play):
    force_file({"design": "fennec"})
    changes = [
        "change fennec",
        "speed",
        "6",
        "jump",
        "2",
        "heat sinks",
        "11",
        "take out",
        "medium laser",
        "move",
        "left leg",
        "spread",
        "5",
        Back,
    ]
    play(
        "edit list.toml",
        *changes,
        "another unit",
        "light vehicle yourself",
        "large laser",
        Back,
        "tons limit",
        "50",
        "yes",
        "save",
    )
    result = opened("list.toml").assess()
    mech, vehicle = result.machines
    assert (
        mech.key,
        mech.walk,
        mech.jump,
        mech.sinks,
        sum(mech.armour.values()),
        [each.at for each in mech.weapons].count("ll"),
    ) == (
        "fennec",
        6,
        2,
        11,
        80,
        1,
    )
    assert (result.legal, vehicle.load, result.tons_limit, result.packs) == (True, 5, 50, {"classic"})


def test_language_paper_and_units_are_remembered(play, muster):
    play(
        "",
        "language",
        "paper",
        "letter",
        "distances",
        "inches",
        "language",
        "français",
        Back,
        "imprimer",
        "toute l'aide de jeu terre",
        "non",
    )
    assert [preference(key) for key in ("language", "paper", "units")] == ["fr", "letter", "in"]
    assert (
        '24"' in pdf_text("output/middle-earth-reference.pdf")
        and "Liste valide" in muster("check", STARTERS["rohan"]).out
    )


def test_the_catalog_is_corrected_and_extended_into_a_club_file(play):
    club_file("# Notre club")
    play("catalog edit theoden --club club.toml", "points", "55", "defence", "5")
    play("catalog add --club club.toml", "captain of rohan", "Maréchal", "points", "52,5")
    result = opened(list_file(unit("theoden"), unit("Maréchal", "heavy-armour"), club="club.toml")).assess()
    assert [
        (each.each, model.stats.defence) for each, model in zip(result.units, result.models, strict=True)
    ] == [(55, 5), (F(115, 2), 6)]
    assert "Points: 52.5" in play("", "catalog", "club.toml", "maréchal").seen
    assert "# Notre club" in Path("club.toml").read_text(encoding="utf-8")


def test_an_ambiguous_import_asks(play):
    write("post.txt", "1 Gandalf\n5 ents")
    assert play("import post.txt -o list.toml", "white").result.code == 0
    assert lines()[0] == (1, "gandalf-the-white")


def test_a_middle_earth_campaign_by_questionnaire(play, muster):
    list_file(unit("theoden"), unit("ent", count=9), file="rohan.toml", name="Rohan")
    list_file(unit("lurtz"), file="isengard.toml", name="Isengard")
    start = ["campaign", "start", "Guerre", "no club", "rohan", "isengard", "done", "1200"]
    start += ["injuries", "reinforcements", "nearer", "done", ""]  # No upkeep.
    battle = ["battle", "Gué", "rohan", "", "ent", "1", "", "", "yes", ""]
    advance = ["advance", "rohan", "", "courage", ""]
    recruit = ["recruit", "rohan", "hama", "", "save", Back]
    correct = ["correct", "", "", "", "ent", "0", "", "", "yes", ""]
    script = play(
        "",
        *start,
        *battle,
        *advance,
        *recruit,
        *correct,
        "undo",
        "yes",
        "",
        "history",
        "rohan",
        "theoden",
        "",
        "print",
        "report",
        "no",
    )
    assert "1190 of 1302" in script.seen and "gains 1 in Courage" in script.seen and "= 114" in script.seen
    rohan = muster.ok("campaign", "show", "guerre.toml", "--json").json["armies"][0]
    assert (rohan["limit"], len(rohan["units"]), rohan["units"][0]["advances"]) == ("1302", 3, ["courage"])


def test_long_names_never_cut_a_figure_from_the_standings(play, muster):
    lists = [
        list_file(king(officer=True), warriors(3), name=f"{key} " * 25, file=f"{key}.toml") for key in "ab"
    ]
    muster.ok("campaign", "start", "c.toml", *lists, "--limit", "2852 5/12")
    assert "108.5  2852 5/12" in play("campaign", "c.toml", "standings", "typed by mistake").seen


def test_a_search_prefers_the_name_in_view_and_knows_peoples(play):
    list_file(unit("lurtz"))
    play("edit list.toml --lang fr", "traqueur orque", "1", "", "nazgul sorcier", "", "enregistrer")
    assert [line[1] for line in lines()] == ["lurtz", "orc-tracker", "witch-king"]


def test_a_sandstorm_campaign_by_questionnaire(play, muster):
    muster.ok(
        "campaign",
        "start",
        "c.toml",
        force_file(JACKAL, file="red.toml"),
        force_file(JACKAL, file="blue.toml"),
    )
    play("campaign battle c.toml", "", "red", "", "left arm 3, medium laser, kills 1", "wreck", "yes", "")
    play("campaign repair c.toml", "red", "chacal", "left arm", "done", "")
    play("campaign promote c.toml", "red", "", "4", "", "")
    red, blue = (
        army["units"][0] for army in muster.ok("campaign", "show", "c.toml", "--json").json["armies"]
    )
    assert (red["armour"], red["criticals"], red["kills"], blue["wrecked"]) == (
        {},
        {"medium-laser": 1},
        1,
        True,
    )


def test_a_campaign_refit_left_unsaved_is_offered_again(play, muster):
    muster.ok("campaign", "start", "c.toml", list_file(unit("theoden"), file="rohan.toml"))
    play("campaign edit c.toml rohan", "hama", "")
    play("", "yes", "save")
    assert len(muster.ok("campaign", "show", "c.toml", "--json").json["armies"][0]["units"]) == 2


@pytest.mark.parametrize("way", ["conseils", "formations"])
def test_advice_is_never_cut_off_and_a_formation_names_its_models(play, muster, way):
    list_file(
        king("theoden", "shield"), warriors(12, "shield"), unit("rohan-royal-guard", count=12), limit=500
    )
    tip = next(
        line
        for line in muster("advise", "list.toml", "--lang", "fr").out.split("\n")
        if "Carré de 25" in line
    )
    screen = play("edit list.toml --lang fr", way, "carré de 25").screens[1]
    assert len(tip) > 80 and "12 × Guerrier du Rohan" in tip
    assert " ".join(tip.strip(" -").split()) in " ".join(screen.replace("appliquer\n", "\n").split())


@pytest.mark.parametrize(("limit", "then", "code"), [(50, ["save"], 1), (500, ["save"], 0), (50, [], 1)])
def test_the_exit_code_after_a_draft_is_that_of_the_saved_list(play, limit, then, code):
    list_file(warriors(10), limit=limit)  # 60 points.
    play("edit list.toml", "name", "name", "Renamed")
    assert play("edit list.toml", "", *then).result.code == code
    assert opened("list.toml").choices.name == ("Renamed" if then else "Test")


def test_each_saved_file_is_named_on_leaving_even_if_one_name_ends_the_other(play):
    list_file(unit("hama"), file="ba.toml")
    steps = "another name", "ca.toml", "another name", "a.toml", "save"
    out = play("edit ba.toml", *steps).result.out
    assert (out.count("Saved: ca.toml"), out.count("Saved: a.toml")) == (1, 1)
