import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from muster.files.reading import decode
from tests.support import club_file, list_file, opened, unit, write

CLEAN = """format = 1
game = "middle-earth"
name = "Éowyn, cœur d’Uruk-haï — Nazgûl"
limit = "500.5"

[[units]]
profile = "Théoden"
king = true

[[units]]
profile = "Guerrier du Rohan"
count = 10
options = ["bouclier"]
"""
VARIANTS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16, big-endian": f"\ufeff{CLEAN}".encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "capitals": CLEAN.replace("units", "UNITS")
    .replace("king = true", "King = true")
    .replace("Théoden", "THEODEN"),
    "spaces": CLEAN.replace('"Théoden"', '"  Théoden "'),
    "quoted number": CLEAN.replace("= 10", '= "10"'),
    "decimal comma": CLEAN.replace("500.5", "500,5"),
    "bare decimal": CLEAN.replace('"500.5"', "500.5"),
    "copied from a chat": f"```toml\n{CLEAN}```\n",
    "one option": CLEAN.replace('["bouclier"]', '"bouclier"'),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_list_reads_the_same_however_it_was_saved(muster, variant):
    result = muster.ok("check", write("a.toml", VARIANTS[variant]), "--json").json
    assert (result["total"], result["limit"], result["name"]) == (
        "265/2",
        "1001/2",
        "Éowyn, cœur d’Uruk-haï — Nazgûl",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        "ent",
        "à",
        "Éé",
        "ÉÉÉ",
        "Règles",
        "Éomer\n",
        "À l’assaut !",
        "« Œ »",
        "½ × ¾",
        "€",
        "Garde™",
        "2 Mûmak…",
        "3 épées",
    ],
)
def test_a_few_french_words_are_read_right_in_each_encoding(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
@pytest.mark.parametrize("name", ["Chloé", "Éomer", "équipe", "Mère", "Tempête", "Besançon", "Râ"])
def test_a_mac_or_dos_file_is_refused_and_not_garbled(muster, name, encoding):
    result = muster("check", write("a.toml", f'{HEAD}name = "{name}"\n{ONE}'.encode(encoding)))
    assert result.code == 2 and "Save it again as UTF-8" in result.err


def test_garbled_accents_are_refused_with_their_line(muster):
    mixed = f'{HEAD}name = "Épée"\n{ONE}'.encode() + "# déjà".encode("cp1252")
    assert "the accents of line 3" in muster("check", write("a.toml", mixed)).err


@given(st.text("€°™…«»’×½ÉÀÇŒœéèàçûΩЖя軍🐎⚔★☆•±² abRT", max_size=8))
def test_utf_8_is_never_taken_for_another_encoding(name):
    assert decode(f'name = "{name}"'.encode(), "a.toml") == f'name = "{name}"'


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("name = “Garde”", "guillemets typographiques"),
        ('name = "Garde”', "guillemets typographiques"),
        ("name = «\u00a0Garde\u00a0»", "guillemets typographiques"),
        ("rules = [“archery”]", "guillemets typographiques"),
        ("limit\u00a0= 500", "espace insécable"),
        ('name = "Garde"\u200b', "espace insécable ou invisible"),
        ("limit = 500,5", 'comme "4,5"'),
        ("limit = 1 500  # points", 'comme "4,5"'),
        ("king = True", "en minuscules"),
        ("king = oui", "true (oui)"),
        ("name = Garde", "entre guillemets droits"),
        ('name = "La « Garde » du roi" x', "écrivez clé = valeur"),
        ('club = "clubs\\lyon.toml"', "écrivez / à la place"),
    ],
)
def test_a_line_that_is_not_toml_is_named_with_its_fix(muster, line, fix):
    result = muster("check", write("a.toml", f"{HEAD}{line}\n{ONE}"), "--lang", "fr")
    assert result.code == 2 and "a.toml, ligne 3" in result.err and fix in result.err.replace("\xa0", " ")


def test_every_wrong_key_and_value_comes_at_once_with_its_line_and_fix(muster):
    broken = CLEAN.replace("king = true", "kign = true").replace("= 10", "= true")
    result = muster("check", write("a.toml", broken), "--json")
    assert (result.code, result.json["legal"]) == (2, None)
    assert [each["code"] for each in result.json["findings"]] == ["unknown-key", "not-a-number"]
    assert 'a.toml, line 8 (units[1].kign): unknown key "kign". Did you mean king?' in result.err
    assert "a.toml, line 12 (units[2].count)" in result.err


def test_errors_are_in_the_users_language(muster):
    result = muster("check", write("a.toml", CLEAN.replace("= 10", "= 0")), "--lang", "fr")
    assert (
        "a.toml, ligne 12 (units[2].count) : 0 est hors limites : écrivez un nombre de 1 à 1000."
        in result.err
    )


HEAD = 'format = 1\ngame = "middle-earth"\n'
ONE = '[[units]]\nprofile = "ent"\n'
REFUSED = {
    "too-large": HEAD + "#" * 1_000_001,
    "too-deep": HEAD + "a = " + "[" * 5000 + "]" * 5000,
    "too-deep by keys": HEAD + "a." * 50_000 + "a = 1",
    "too-many": HEAD + ONE * 1001,
    "too-many-models": HEAD + (ONE + "count = 1000\n") * 21,
    "out-of-range": HEAD + ONE + "count = 1001",
    "number-too-large": HEAD + "limit = 1e999999999\n" + ONE,
    "number-too-large in digits": HEAD + f"limit = {'9' * 5000}\n" + ONE,
    "number-too-large in hexadecimal": HEAD + f"name = 0x{'f' * 9000}\n" + ONE,
    "not-a-number": HEAD + "limit = nan\n" + ONE,
    "ambiguous-number": HEAD + 'limit = "1,500"\n' + ONE,
    "text-too-long": HEAD + f'name = "{"x" * 201}"\n' + ONE,
    "later-format": 'format = 2\ngame = "middle-earth"\nnew_key = 1\n',
    "key-twice": HEAD + "limit = 1\nLIMIT = 2\n" + ONE,
    "repeated": HEAD + ONE + 'profile = "warg"',
    "unknown-game": 'format = 1\ngame = "midle-earth"\n' + ONE,
    "unknown-value": HEAD + 'rules = ["archry"]\n' + ONE,
    "missing-key": HEAD,
    "not-a-list": HEAD + '[units]\nprofile = "ent"',
    "empty": "\n",
    "garbled-accents": f'{HEAD}name = "Épée"\n{ONE}'.encode() + "# déjà".encode("cp1252"),
    "not-text without a byte-order mark": (HEAD + ONE).encode("utf-16-le"),
    "not-text": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_read_is_refused_by_its_cause(muster, case):
    result = muster("check", write("a.toml", REFUSED[case]), "--json")
    assert (result.code, result.json["findings"][0]["code"]) == (2, case.split()[0])
    assert "a.toml" in result.err


def test_a_missing_file_proposes_its_neighbour(muster):
    list_file(unit("ent"), file="rohan.toml")
    assert "Did you mean rohan.toml?" in muster("check", "rohn.toml").err


def test_a_missing_file_may_end_in_wildcards(muster):
    result = muster("check", "rohan.**", "--json")
    assert (result.code, [each["code"] for each in result.json["findings"]]) == (2, ["not-found"])


def test_ids_are_numbered_and_never_taken_from_a_unit_that_has_its_own():
    document = opened(list_file(unit("Ent"), unit("ent", id="ent-2"), unit("ent"), retired_ids=["ent-3"]))
    assert [each.id for each in document.choices.units] == ["ent", "ent-2", "ent-4"]


def test_a_club_path_may_use_either_slash():
    club_file("limit = 77", file="clubs/ours.toml")
    assert opened(list_file(unit("ent"), club="clubs\\ours.toml")).assess().limit == 77
