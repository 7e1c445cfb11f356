"""Doubtful lines: answered while importing, or kept in the list and settled later."""

import pytest

from muster.importing.pasting import read_added_file, settling_offers, unsettled_lines
from muster.importing.report import DROP
from muster.importing.sources import ListImport
from muster.text.findings import MusterError
from tests.importing.posts import read
from tests.support import opened, pdf_text, write

POST = "Legolas\n\nGandalf\n3 zzzzzz"


def imported(text, answers=None):
    job = ListImport()
    return job.read(text.encode(), "post", answers), job.document("post"), job


def profiles(document):
    return [unit.profile for unit in document.choices.units]


def test_answers_by_line_number_settle_a_source():
    report, _, job = imported(POST)
    assert [line.number for line in report.doubtful] == [3, 4] and not job.is_sure
    white = next(each.key for each in report.doubtful[0].readings if "White" in str(each.label))
    _, document, job = imported(POST, {3: white, 4: DROP})
    assert profiles(document) == ["legolas", "gandalf-the-white"]
    assert job.is_sure and not document.choices.unsettled


def test_a_line_left_unsettled_warns_in_check_and_on_paper(muster):
    assert muster("import", write("post", "Legolas\n3 zzzzzz"), "-o", "a.toml").code == 1
    findings = muster.ok("check", "a.toml", "--json").json["findings"]
    assert ("unsettled-line", "warning") in [(each["code"], each["severity"]) for each in findings]
    muster.ok("print", "a.toml", "-o", "a.pdf")
    assert "3 zzzzzz" in pdf_text("a.pdf")
    assert [(line.line, line.text) for line in opened("a.toml").choices.unsettled] == [(2, "3 zzzzzz")]


def test_it_is_settled_or_dismissed_later():
    document = imported(POST)[1]
    white = next(each.key for each in unsettled_lines(document)[0].readings if "White" in str(each.label))
    document = document.with_choices(settling_offers(document, 0)[0].result(answer=white))
    document = document.with_choices(settling_offers(document, 0)[1].result())
    assert profiles(document) == ["legolas", "gandalf-the-white"] and not document.choices.unsettled


def test_an_answer_that_means_nothing_is_refused():
    with pytest.raises(MusterError, match="yyyyyy"):
        settling_offers(imported(POST)[1], 1)[0].result(answer="3 yyyyyy")


def test_pasted_doubts_join_the_list():
    document = imported("Gimli")[1]
    merged = read_added_file(document, POST.encode(), "post", {3: DROP}).merged
    assert [line.text for line in merged.unsettled] == ["3 zzzzzz"]


def test_an_answer_about_a_unit_keeps_the_gear_below_it_and_dropping_it_drops_them():
    post = "Gimli\n4 zzzzzz\n  - shield"
    assert imported(post, {2: "4 dwarves"})[1].choices.units[1].options == ("shield",)
    _, document, job = imported(post, {2: DROP})
    assert [unit.options for unit in document.choices.units] == [()] and job.is_sure


def test_confirming_a_guess_later_leaves_the_units_and_their_ids():
    document = imported("Gandalf\n  - horse\nGimli")[1]
    (line,) = unsettled_lines(document)
    settled = settling_offers(document, 0)[0].result(answer=line.readings[0].key)
    assert settled == document.choices.changed(unsettled=())


@pytest.mark.parametrize(("reading", "profile"), [(0, "gandalf-the-grey"), (1, "gandalf-the-white")])
def test_settling_later_keeps_the_edits_made_since(reading, profile):
    document = imported("Gandalf\nGimli")[1]
    edited = document.choices.units[0].changed(name="Mithrandir", options=("horse",), officer=True)
    document = document.with_choices(document.choices.replacing(edited))
    answer = unsettled_lines(document)[0].readings[reading].key
    settled = settling_offers(document, 0)[0].result(answer=answer)
    assert settled.units[0] == edited.changed(profile=profile) and not settled.unsettled


def test_dropping_an_unknown_king_later_leaves_the_hero_above_him():
    document = imported("Eomer\nRoi Fengel à cheval\n10 guerriers du Rohan")[1]
    settled = settling_offers(document, 0)[0].result(answer=DROP)
    assert [(unit.profile, unit.options, unit.king) for unit in settled.units] == [
        ("eomer", (), False),
        ("warrior-of-rohan", (), False),
    ]


@pytest.mark.parametrize(
    ("army", "stand_in"),
    [
        ("6 Rohirrim", "captain-of-rohan"),
        ("6 Haradrim", "haradrim-chieftain"),
        ("Gandalf le Gris", "captain"),
    ],
)
def test_an_unknown_hero_keeps_his_name_on_a_stand_in_of_his_army(army, stand_in):
    post = f"{army}\nEärnur d’Annúminas"
    report, document, _ = imported(post)
    for line in (report.doubtful[0], unsettled_lines(document)[0]):
        key = next(each.key for each in line.readings if stand_in in each.key)
        assert imported(post, {2: key})[1].choices.units[1].name == "Eärnur d’Annúminas"


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("style", ["text", "markdown", "bbcode", "csv"])
def test_an_export_does_not_launder_an_unsettled_line(muster, style, language):
    muster("import", write("post", "Legolas\n3 zzzzzz"), "-o", "a.toml")
    muster.ok("export", "a.toml", "--as", style, "--lang", language, "-o", "again")
    assert muster("import", "again", "-o", "b.toml").code == 1
    assert [line.text for line in opened("b.toml").choices.unsettled] == ["3 zzzzzz"]


GEAR_LINES = ["cheval", "avec 10 cheval", "- cheval 10, bouclier 5", "- avec arc", "dont 1 avec bannière"]


@pytest.mark.parametrize("gear", GEAR_LINES)
def test_gear_retyped_below_a_confirmed_unit_is_not_lost_in_silence(gear):
    report, document, job = imported("Zorglub 40 pts\n- avec zzzzzz", {1: "1 × captain-of-rohan", 2: gear})
    assert [line.number for line in report.doubtful] == [2] and not job.is_sure
    assert profiles(document) == ["captain-of-rohan"]


@pytest.mark.parametrize("gear", GEAR_LINES)
def test_gear_added_below_a_line_of_our_export_is_not_lost_in_silence(gear):
    report, _, job = imported(
        f"Liste : Essai\nJeu : Terre du Milieu\n\n1 × Capitaine du Rohan {{chef}}\n{gear}"
    )
    assert [line.number for line in report.doubtful] == [5] and not job.is_sure


@pytest.mark.parametrize("name", ["Grimbald le Roux", "Haldor le Jeune"])
def test_a_hero_named_nearly_as_one_of_the_catalog_is_offered_a_stand_in_too(name):
    text = f"Théoden\n6 cavaliers du Rohan\n{name}, à cheval"
    (line,) = read(text)[1].doubtful
    key = next(each.key for each in line.readings if "captain-of-rohan" in each.key)
    hero = read(text, {line.number: key})[0].units[-1]
    assert (hero.profile, hero.name, hero.options) == ("captain-of-rohan", name, ("horse",))


def test_a_unit_is_also_offered_without_the_gear_that_was_assumed():
    (line,) = read("Elrond\n6 hauts elfes avec épée")[1].doubtful
    offered = [reading.key for reading in line.readings[:2]]
    assert offered == ["6 × high-elf-warrior (elven-blade)", "6 × high-elf-warrior"]
