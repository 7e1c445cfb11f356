"""Every rule is worded, says where it comes from, and prints once."""

import re

import pytest

from muster.catalog.distances import with_distances
from muster.games.middle_earth.offers.summaries import item_summary, profile_summary
from muster.games.middle_earth.rules.catalog import shipped_catalog
from muster.games.middle_earth.rules.wording import all_rules, army_rules, rate_words
from muster.text.language import speaking
from tests.support import army, club_file, king, unit, warriors

CATALOG = shipped_catalog()
RULES = [rule for rule, _ in all_rules(CATALOG)]


def titled(title, *units, **keys):
    return [rule for rule in army_rules(army(*units, **keys)) if title in rule.title]


def said(rule):
    return [(passage.text.en, passage.origin) for passage in rule.passages]


def test_no_rule_spell_or_item_is_left_without_words():
    assert len(RULES) > 500 and [rule.title for rule in RULES if rule.is_blank] == []


def test_both_languages_give_the_same_distances_and_none_is_left_bare():
    texts = [passage.text for rule in RULES for passage in rule.passages]
    texts += [rule.rule.reminder for rule in RULES if rule.rule.reminder]
    for text in texts:
        assert set(re.findall(r"\[.*?\]", text.en)) == set(re.findall(r"\[.*?\]", text.fr)), text.en
        assert not re.search(r"\d ?(cm|\")", re.sub(r"\[.*?\]", "", text.en + text.fr)), text.en
        assert "[" not in with_distances(text.fr, "cm") and text.en != text.fr


def test_a_rolled_distance_follows_the_units():
    text = CATALOG.options["sorcerous-blast"].text
    assert 'flung 1D6" away' in with_distances(text, "in") and "2D6 cm away" in with_distances(text, "cm")


@pytest.mark.parametrize(
    ("title", "line", "origins"),
    [
        ("Duels", warriors(1), ["text", "base-2024"]),
        ("Morgul blade", unit("witch-king", "morgul-blade"), ["text", "base-2018"]),
        ("Transfix", unit("witch-king"), ["base-2012"]),
        ("One spell a turn", unit("witch-king"), ["text"]),
        ("Transfix", unit("moria-goblin-shaman"), ["base-2012"]),
    ],
)
def test_each_passage_has_its_true_origin(title, line, origins):
    (rule,) = titled(title, line)
    assert [origin for _, origin in said(rule)] == origins


def test_no_rule_rests_on_memory_or_sends_the_player_away_for_want_of_a_source():
    assert [rule.title for rule in RULES if "recalled" in rule.origins] == []
    for title, line in [
        ("Hits from a siege engine", unit("dwarf-ballista")),
        ("Trampling", unit("mumak")),
        ("Stampede", unit("great-beast-of-gorgoroth")),
        ("Defended barrier", warriors(1)),
    ]:
        (rule,) = titled(title, line)
        assert rule.origins == {"base-2024"}


def test_volleys_are_musters_own_and_come_with_the_rules_that_name_them():
    (rule,) = titled("Volleys", warriors(10, "bow"), rules=["archery"])
    assert rule.origins == {"house"} and not titled("Volleys", warriors(10, "bow"))


@pytest.mark.parametrize(
    ("title", "with_it", "without_it"),
    [
        ("Expert Rider", unit("theoden", "horse"), unit("theoden")),
        ("Shielding", warriors(1, "shield"), unit("rider-of-rohan")),
        ("Casting", unit("ringwraith"), unit("hama")),
        ("Banners", warriors(1, "banner"), warriors(1)),
        ("Two-handed", unit("khazad-guard"), warriors(1)),
        ("Spear wall", unit("morannon-orc", "spear", count=6), unit("morannon-orc", "spear", count=5)),
    ],
)
def test_a_rule_comes_only_with_a_model_that_can_use_it(title, with_it, without_it):
    assert titled(title, with_it) and not titled(title, without_it)


def test_a_rule_of_a_mechanism_that_this_edition_lacks_is_left_out():
    later = {key for key, rule in CATALOG.reference.items() if rule.later_edition}
    holders = [key for key, profile in CATALOG.profiles.items() if later.intersection(profile.special_rules)]
    assert len(holders) > 5
    assert [rule.title for rule in army_rules(army(*map(unit, holders))) if rule.rule.later_edition] == []


@pytest.mark.parametrize(
    ("profile", "points"),
    [("knight-of-dol-amroth", 9 + 4 + 1), ("faramir", 70 + 10 + 5), ("captain-of-minas-tirith", 50 + 10 + 5)],
)
def test_the_knights_of_gondor_may_take_a_lance(profile, points):
    knight = army(unit(profile, "horse", "lance"))
    assert knight.legal and knight.total == points


def test_an_uruk_bow_has_strength_3():
    (scout,) = army(unit("uruk-hai-scout", "uruk-bow")).models
    assert [shot.strength for shot in scout.shots] == [3]


def test_doubling_for_banners_only_once_is_not_passed_off_as_the_texts():
    (rule,) = [rule for rule in RULES if rule.title == "Captured banners"]
    assert [("once" in text, origin) for text, origin in said(rule)] == [(False, "text"), (True, "house")]


def test_a_troll_and_a_hobbit_throw_different_stones():
    (troll,), (hobbit,) = titled("Throw Stones", unit("cave-troll")), titled("Throw Stones", unit("sam"))
    assert "Strength 8" in said(troll)[0][0] and "Strength 1" in said(hobbit)[0][0]


@pytest.mark.parametrize(
    ("title", "lines"),
    [
        ("Bodyguard", ["rohan-royal-guard", "khazad-guard", "citadel-guard"]),
        ("Poisoned", ["haradrim-warrior", "serpent-guard"]),
        ("Venom", ["hasharin", "giant-spider"]),
        ("Staff of", ["saruman"]),
    ],
)
def test_a_rule_under_several_ids_comes_once(title, lines):
    (rule,) = titled(title, *map(unit, lines))
    assert [model.key for model in rule.owners] == lines


def test_a_rule_brings_the_rules_that_it_names():
    (paralyse,) = titled("Paralyse", unit("bert-the-troll"))
    assert "recovers on a 6" in said(paralyse)[0][0] and paralyse.owners == ()
    assert len(titled("Bodyguard", unit("dain", "arkenstone"))) == 1


def test_the_house_rule_takes_the_base_rules_place():
    gandalf = unit("gandalf-the-grey")
    assert titled("One spell a turn", gandalf) and not titled("Wizards and Sorcerers", gandalf)
    assert titled("Wizards and Sorcerers", gandalf, rules=["magic"])
    assert not titled("One spell a turn", gandalf, rules=["magic"])
    assert "ordinary weapon" in said(titled("Mace", unit("sauron"))[0])[0][0]


def test_only_spearmen_on_foot_form_a_wall():
    assert titled("Spear wall", unit("morannon-orc", "spear", count=6))
    assert not titled("Spear wall", unit("haradrim-raider", "war-spear", count=6))


def test_a_clubs_words_win_over_every_variant_and_leave_namesakes_alone():
    club_file('[options.transfix]\ntext = "Frozen."\n[reference.bodyguard-gondor]\ntext = "Loyal."')
    (transfix,) = titled("Transfix", unit("witch-king"), club="club.toml")
    guards = titled("Bodyguard", unit("citadel-guard"), unit("khazad-guard"), club="club.toml")
    assert said(transfix) == [("Frozen.", "club")]
    assert [said(rule)[0][1] for rule in guards] == ["club", "base-2012"]


def test_menus_and_the_catalog_word_a_rule_as_its_owner_has_it(muster):
    assert "Strength 8" in profile_summary("cave-troll", CATALOG, "cm")
    (wraith,) = army(unit("ringwraith")).models
    assert item_summary(wraith, "horse", "cm").startswith("24\u00a0cm") and "flees" in item_summary(
        wraith, "fell-beast", "cm"
    )
    assert "For Isengard Troll" in muster.ok("catalog", "show", "throw-stones").out
    assert "pass every Courage test" in muster.ok("catalog", "show", "bodyguard-gondor").out


def test_rates_are_the_clubs():
    assert rate_words(CATALOG.reference["rule-of-kings"], CATALOG) == "Cost: +1/3 for him, −25% for them."
    assert rate_words(CATALOG.options["mearas"], CATALOG) == "Cost: a horse + 5 pts."
    club_file('[figures.king-discount]\nvalue = "1/10"')
    catalog = army(king(), club="club.toml").catalog
    with speaking("fr"):
        assert "−10 % pour eux" in " ".join(rate_words(catalog.reference["rule-of-kings"], catalog).split())


@pytest.mark.parametrize(
    ("table", "old", "new"),
    [
        ("options", "Commandement", "Injonction"),
        ("options", "Souffle magique", "Impact magique"),
        ("options", "Arnachement lourd", "Harnachement lourd"),
        ("options", "Arc", "Arc humain"),
        ("options", "Fureur", "Frénésie"),
        ("reference", "Héraut du Mal", "Émissaire du Mal"),
        ("reference", "Vol du dragon", "Déplacement"),
    ],
)
def test_a_french_name_is_the_players_and_the_old_one_still_finds_it(table, old, new):
    assert CATALOG.name_of(table, CATALOG.find(table, old)).fr == new
