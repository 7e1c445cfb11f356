import pytest

from tests.support import army, club_file, errors, king, unit, warnings, warriors

# For each rule: a list that keeps it, and one that breaks it and nothing else.
RULES = [
    ("one-side", [unit("theoden"), unit("gimli")], [unit("theoden"), unit("grima")]),
    (
        "character-repeated",
        [unit("gandalf-the-grey"), unit("radagast")],
        [unit("boromir"), unit("boromir-captain-of-the-white-tower")],
    ),
    ("character-repeated", [unit("captain-of-rohan", count=2)], [unit("eomer", count=2)]),
    (
        "too-many-nazgul",
        [unit("ringwraith", count=8), unit("khamul")],
        [unit("ringwraith", count=8), unit("khamul"), unit("witch-king")],
    ),
    ("not-a-king", [king("eomer")], [king("hama")]),
    ("king-needs-people", [king("king-of-men", people="gondor")], [king("king-of-men")]),
    ("king-needs-people", [king("theoden", people="rohan")], [king("theoden", people="gondor")]),
    ("one-king-per-people", [king(), unit("eomer")], [king(), king("eomer")]),
    ("one-king-per-people", [king("dwarf-king")], [king("dwarf-king", count=2)]),
    ("officer-not-hero", [unit("hama", officer=True)], [unit("uruk-hai-berserker", officer=True)]),
    ("officer-courage", [unit("lurtz", officer=True)], [unit("duinhir", officer=True)]),
    ("option-not-allowed", [warriors(1, "bow")], [warriors(1, "pike")]),
    ("option-not-allowed", [unit("eowyn", "mearas")], [unit("erkenbrand", "mearas")]),
    ("option-not-allowed", [unit("aragorn-elessar", "elven-horse")], [unit("faramir", "elven-horse")]),
    (
        "option-not-allowed",
        [unit("khamul", "black-steed", "morgul-blade")],
        [unit("mouth-of-sauron", "black-steed")],
    ),
    ("option-not-allowed", [unit("radagast", "narya")], [unit("saruman", "narya")]),
    ("option-not-allowed", [unit("legolas", "nenya")], [unit("radagast", "nenya")]),
    ("option-not-allowed", [unit("haldir", "vilya")], [unit("high-elf-warrior", "vilya")]),
    ("option-not-allowed", [unit("gimli", "dwarf-ring")], [unit("khazad-guard", "dwarf-ring")]),
    ("option-not-allowed", [unit("ringwraith", "nazgul-ring")], [unit("sauron", "nazgul-ring")]),
    ("option-not-allowed", [unit("sauron", "one-ring")], [unit("witch-king", "one-ring")]),
    ("option-not-allowed", [unit("balin", "arkenstone")], [unit("gimli", "arkenstone")]),
    ("option-not-allowed", [unit("witch-king", "growth")], [unit("ringwraith", "growth")]),
    ("option-not-allowed", [unit("ringwraith", "necromancy", "life-drain")], [unit("saruman", "necromancy")]),
    ("option-not-allowed", [unit("haldir", "nenya", "boost-fight")], [unit("haldir", "boost-fight")]),
    ("option-not-allowed", [unit("gimli", "two-weapons")], [unit("legolas", "two-weapons")]),
    ("option-built-in", [unit("rider-of-rohan", "throwing-spears")], [unit("rider-of-rohan", "shield")]),
    ("option-repeated", [warriors(1, "shield")], [warriors(1, "shield", "bouclier")]),
    ("option-repeated", [unit("ringwraith", "7x extra-will")], [unit("ringwraith", "8x extra-will")]),
    (
        "barding-needs-horse",
        [unit("gandalf-the-white", "shadowfax", "heavy-barding")],
        [unit("warg-rider", "light-barding")],
    ),
    (
        "barding-needs-horse",
        [unit("ringwraith", "black-steed", "light-barding")],
        [unit("ringwraith", "fell-beast", "light-barding")],
    ),
    (
        "one-barding",
        [unit("morgul-knight", "heavy-barding")],
        [unit("hama", "horse", "light-barding", "heavy-barding")],
    ),
    ("one-mount", [unit("theoden", "mearas")], [unit("theoden", "mearas", "horse")]),
    ("one-bow", [unit("uruk-hai-warrior", "crossbow")], [unit("uruk-hai-warrior", "crossbow", "uruk-bow")]),
    ("one-armour", [unit("faramir", "heavy-armour")], [unit("theoden", "armour", "heavy-armour")]),
    ("one-ring", [unit("cirdan", "narya")], [unit("elrond", "nenya")]),
    (
        "too-many-of-option",
        [unit("galadriel"), unit("cirdan", "narya")],
        [unit("gandalf-the-grey"), unit("cirdan", "narya")],
    ),
    (
        "too-many-of-option",
        [unit("dwarf-captain", "dwarf-ring", count=7)],
        [unit("dwarf-captain", "dwarf-ring", count=8)],
    ),
    (
        "too-many-of-option",
        [unit("dain", "arkenstone"), unit("balin")],
        [unit("dain", "arkenstone"), unit("balin", "arkenstone")],
    ),
    (
        "option-needs-one-people",
        [unit("dain", "arkenstone"), unit("gimli")],
        [unit("dain", "arkenstone"), unit("bilbo")],
    ),
    ("hero-rule-side", [unit("lurtz", hero_rules=["cruelty"])], [unit("eomer", hero_rules=["cruelty"])]),
    (
        "hero-rule-side",
        [unit("eomer", hero_rules=["legendary-heroes"])],
        [unit("lurtz", hero_rules=["legendary-heroes"])],
    ),
    (
        "hero-rule-on-warrior",
        [unit("lurtz", hero_rules=["hold-the-line"])],
        [unit("warg", hero_rules=["hold-the-line"])],
    ),
    ("duplicate-id", [warriors(1, id="a"), warriors(1, id="b")], [warriors(1, id="a"), warriors(1, id="a")]),
    ("unknown-profile", [unit("Oliphant")], [unit("Olifan géant")]),
    ("unknown-option", [unit("gandalf-the-grey", "Gripoil")], [unit("gandalf-the-grey", "Gripoi")]),
]


@pytest.mark.parametrize(("code", "kept", "broken"), RULES, ids=[rule[0] for rule in RULES])
def test_a_rule_kept_and_broken(code, kept, broken):
    assert errors(army(*kept)) == []
    assert errors(army(*broken)) == [code]


def test_the_numenor_bow_needs_the_archery_rule():
    archer = unit("warrior-of-numenor", "numenor-bow")
    assert (errors(army(archer, rules=["archery"])), errors(army(archer))) == ([], ["option-needs-rule"])


@pytest.mark.parametrize(
    ("code", "quiet", "warned"),
    [
        ("ring-needs-consent", [unit("haldir")], [unit("haldir", "vilya")]),
        ("ring-needs-consent", [unit("saruman")], [unit("gandalf-the-grey")]),
        ("king-without-warriors", [unit("witch-king")], [unit("witch-king", king=True)]),
        ("king-without-warriors", [king(), warriors(1)], [king(), unit("citadel-guard")]),
        ("spell-hurts-own-side", [unit("saruman", "black-night")], [unit("radagast", "black-night")]),
        ("spell-hurts-own-side", [unit("radagast", "light-of-aman")], [unit("saruman", "light-of-aman")]),
        (
            "gothmog-beside-sauron",
            [unit("sauron"), unit("gothmog-of-morgul")],
            [unit("sauron"), unit("gothmog")],
        ),
        ("shield-with-bow", [unit("rider-of-rohan")], [warriors(1, "bow", "shield")]),
    ],
)
def test_a_warning_leaves_the_list_legal(code, quiet, warned):
    assert warnings(army(*quiet)) == []
    assert army(*warned).legal and warnings(army(*warned)) == [code]


def test_an_unknown_name_proposes_the_nearest_and_the_rest_is_priced():
    result = army(unit("theodan"), warriors(2, "sheild"))
    assert result.total == 12
    assert "Théoden" in str(result.errors[0]) and "Shield" in str(result.errors[1])


def test_lasting_courage_counts_for_an_officer_and_an_aura_does_not():
    club_file("[profiles.dwarf-captain]\nstats = { courage = 3 }")
    assert errors(army(unit("dwarf-captain", "dwarf-ring", officer=True), club="club.toml")) == []
    assert errors(army(unit("dwarf-captain", officer=True), unit("gandalf-the-grey"), club="club.toml")) == [
        "officer-courage"
    ]


@pytest.mark.parametrize(
    ("units", "expected"),
    [
        ([unit("hama"), warriors(2), warriors(1, "bow")], []),
        ([unit("hama"), warriors(2)], ["under-min-models"]),
        ([unit("hama"), warriors(49)], []),
        ([unit("hama"), warriors(50)], ["over-max-models"]),
        ([unit("lurtz"), unit("warg-rider", count=25)], ["over-max-models"]),
        ([warriors(4)], ["under-min-heroes"]),
        ([unit("hama"), warriors(3), unit("rider-of-rohan", count=2)], []),
        ([unit("hama"), warriors(2), unit("rider-of-rohan", count=2)], ["over-bow-share"]),
    ],
)
def test_the_tournament_preset(units, expected):
    club_file('[limits]\npreset = "tournament"')
    assert errors(army(*units, club="club.toml")) == expected
    assert army(*units).legal
