"""A club's forms and changes, as a front end uses them."""

import random
import re
from contextlib import suppress
from fractions import Fraction as F
from pathlib import Path

import pytest

from muster.catalog.entries import figure_words
from muster.catalog.view import FieldPath
from muster.clubs.catalog_items import catalog_items
from muster.clubs.changes import ClubChange
from muster.clubs.editor import ClubEditor
from muster.clubs.field_text import typed_values, value_text
from muster.clubs.field_types import members_of
from muster.game import find_game
from muster.lists.loading import open_club
from muster.text.findings import MusterError
from muster.text.language import speaking
from tests.support import ROOT, army, club_file, errors, unit, warriors, write

GAMES = ("middle-earth", "sandstorm")
WARRIOR = ("profiles", "warrior-of-minas-tirith")


def club_of(body="", game="middle-earth"):
    return ClubEditor.read(f'format = 1\ngame = "{game}"\nname = "Club"\n{body}\n', Path("club.toml"), "cm")


def changed(club, action, entry, field="", *values):
    return club.apply(ClubChange(action, *entry, field, values)).editor


def setting(club, field, *values):
    return changed(club, "set", ("", ""), field, *values)


def named(field, name):
    (value,) = [each.value for each in field.choices if str(each.label) == name]
    return value


def refused(club, *change):
    with pytest.raises(MusterError) as problem:
        changed(club, *change)
    return str(problem.value)


def priced(club, *units, **keys):
    write("club.toml", club.text)
    return army(*units, club="club.toml", **keys)


def test_a_clubs_settings_are_chosen_by_their_french_names():
    with speaking("fr"):
        club = setting(club_of(), "limit", "62,5")
        club = setting(club, "rules", named(club.form().find("rules"), "Archerie"))
        ruling = named(club.form().find("rulings.casualties"), "les pertes sont définitives")
        club = setting(setting(club, "rulings.casualties", ruling), "limits.bow_share", "1/3")
        shown = {each.key: value_text(each) for each in club.form().walk()}
    assert (shown["limit"], shown["rules"], shown["limits.bow_share"]) == ("62,5", "Archerie", "1/3")
    read = club_of("\n".join(club.text.split("\n")[3:])).club.context.club
    assert (read.limit, read.rules, read.rulings.casualties) == (F(125, 2), ("archery",), "permanent")
    assert len(errors(priced(club, warriors(2, "bow"), warriors(1)))) == 1


def test_a_club_may_impose_the_usual_ruling_or_no_rule_or_leave_them_open():
    club = setting(setting(club_of(), "rulings.dark_lord_pays", "true"), "rules")
    assert club.club.context.club.rulings.stated() == {"dark_lord_pays": True}
    assert club.club.context.club.rules == ()
    for field in ("rulings.dark_lord_pays", "rules"):
        club = changed(club, "remove", ("", ""), field)
    assert club.club.context.club.rulings.stated() == {} and club.club.context.club.rules is None


def test_sandstorm_has_its_own_settings():
    club = setting(setting(club_of(game="sandstorm"), "tons_limit", "250"), "packs", "classic")
    assert (club.club.context.club.tons_limit, club.club.context.club.packs) == (250, ("classic",))


def test_the_lance_of_a_french_screen_is_the_spear():
    with speaking("fr"):
        club = club_of()
        (row,) = [each for each in club.form(*WARRIOR).find("options").fields if str(each.label) == "Lance"]
        outcome = club.apply(ClubChange("set", *WARRIOR, row.fields[0].key, ("2",)))
        assert str(outcome.words) == "Guerrier de Minas Tirith : Options › Lance › Points 1 → 2"
    options = outcome.editor.catalog.profiles[WARRIOR[1]].options
    assert options["spear"].points == 2 and "lance" not in options


def test_rules_and_spells_are_given_by_name():
    with speaking("fr"):
        club = club_of()
        form = club.form(*WARRIOR)
        club = changed(club, "set", WARRIOR, "special_rules", named(form.find("special_rules"), "Terreur"))
        club = changed(
            club, "add", WARRIOR, "spells", named(form.find("spells").asks[0], "Immobilisation"), "4+"
        )
        club = changed(club, "set", WARRIOR, "spells.immobilise.range", "28")
    profile = club.catalog.profiles[WARRIOR[1]]
    assert profile.special_rules == ("terror",)
    assert (profile.spells["immobilise"].cast, profile.spells["immobilise"].range) == (4, "28cm")


def test_an_option_that_is_offered_again_keeps_its_effect():
    club = changed(club_of(), "remove", WARRIOR, "options.shield")
    assert "shield" not in club.catalog.profiles[WARRIOR[1]].options
    army = priced(changed(club, "add", WARRIOR, "options", "shield", "3"), unit(WARRIOR[1], "shield"))
    assert (army.total, army.models[0].stats.defence) == (7 + 3, 5 + 1)


def test_a_figure_can_be_taken_away():
    club = changed(club_of(), "remove", WARRIOR, "stats.shoot")
    assert club.catalog.profiles[WARRIOR[1]].stats.shoot is None


def test_a_clubs_wording_is_the_rule_in_both_languages_until_it_is_translated():
    rule = ("reference", "terror")
    with speaking("fr"):
        club = changed(club_of(), "set", rule, "text", "On tremble.")
        assert club.catalog.reference["terror"].text.en == "On tremble."
        club = changed(
            changed(club, "set", rule, "text/other", "All quake."), "set", rule, "text", "On fuit."
        )
    text = club.catalog.reference["terror"].text
    assert (text.en, text.fr) == ("All quake.", "On fuit.")


def test_a_copied_mount_brings_its_characteristics_and_is_deleted_whole():
    made = club_of().apply(ClubChange("copy", "mounts", "horse", values=("Zèbre",)))
    club = changed(made.editor, "set", ("mounts", made.entry), "stats.strength", "5")
    club = changed(club, "add", WARRIOR, "options", made.entry, "9")
    army = priced(club, unit(WARRIOR[1], "Zèbre"))
    assert (army.total, army.models[0].mount_stats.strength) == (7 + 9, 5)
    assert '"Zèbre" is still used here' in refused(club, "reset", ("options", made.entry))
    club = changed(changed(club, "reset", WARRIOR), "reset", ("options", made.entry))
    assert club.corrected() == []


@pytest.mark.parametrize(
    "typed",
    [
        '[profiles."Éomer"] # ici\nPoints = 70.5 # cher\nstats = { defence = 4, Fight = 6 }',
        "[profiles.eomer] # ici\npoints = 70.5 # cher\nstats.defence = 4\nstats.fight = 6",
        '[profiles.eomer] # ici\npoints = "70,5" # cher\n[limits]\n[profiles.eomer.stats]\ndefence = 4\nfight = 6',
        "[profiles] # ici\neomer = { points = 70.5, stats = { defence = 4, fight = 6 } } # cher",
        "profiles.eomer.points = 70.5 # ici\nprofiles.eomer.stats = { defence = 4, fight = 6 } # cher",
    ],
)
def test_a_file_is_changed_however_it_was_typed(typed):
    eomer = ("profiles", "eomer")
    club = changed(
        changed(club_of(typed), "set", eomer, "stats.courage", "2"), "reset", eomer, "stats.defence"
    )
    club = setting(changed(club, "set", WARRIOR, "points", "8"), "limit", "300")
    profile = club.catalog.profiles["eomer"]
    shipped = find_game("middle-earth").catalog().profiles["eomer"]
    assert (profile.points, profile.stats) == (F(141, 2), shipped.stats.changed(fight=6, courage=2))
    assert (club.catalog.profiles[WARRIOR[1]].points, club.club.context.club.limit) == (8, 300)
    club = changed(club, "reset", eomer)
    assert "# ici" in club.text and "# cher" in club.text
    assert [item.key for item in club.corrected()] == [WARRIOR[1]]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("set", WARRIOR, "points", "cher"), "Points : « cher » n’est pas un nombre"),
        (("set", WARRIOR, "stats.fight"), "Combat (CC) : une valeur est nécessaire"),
        (("set", WARRIOR, "people", "martiens"), "Peuple : choisissez parmi"),
        (("remove", WARRIOR, "points"), "Points : ce changement ne s’applique pas"),
        (("add", WARRIOR, "options", "bow"), "Options : ce changement ne s’applique pas"),
        (("set", WARRIOR, "vol", "1"), "Cette valeur n’existe pas"),
        (("set", ("profiles", "personne"), "points", "1"), "n’a pas cette entrée"),
        (("copy", WARRIOR, "", "Théoden"), "« Théoden » existe déjà"),
        (("copy", ("figures", "king-surcharge"), "", "Taxe"), "n’accepte pas de nouvelle entrée"),
        (("add", ("options", "shield"), "who"), "Renseignez d’abord « Points »"),
        (("set", ("options", "shield"), "kind", "mount"), "Partez de la copie"),
        (("set", ("", ""), "limits.bow_share", "3"), "Part maximale d’arcs : "),
    ],
)
def test_a_refusal_names_the_field_as_the_player_sees_it(change, reason):
    with speaking("fr"):
        assert reason in refused(club_of(), *change)


def values_of(club, table, key):
    return {field.key: typed_values(field) for field in club.form(table, key).walk()}


def random_values(field, dice):
    if field.kind == "several-of":
        return [each.value for each in dice.sample(field.choices, min(2, len(field.choices)))]
    if field.choices:
        return [dice.choice(field.choices).value]
    return [
        dice.choice(
            ["0", "2", "3", "3", "1/3", "4,5", "-1", "", "4+", "2 4 6", "14 cm", 'Lé"o # [x]', "a\nb"]
        )
    ]


@pytest.mark.parametrize("game", GAMES)
def test_random_changes_give_a_file_that_reads_back_the_same_and_can_be_reset(game):
    dice = random.Random(15)
    start = ClubEditor.read(
        (ROOT / f"templates/clubs/club-{game}.toml").read_text("utf-8"), Path("c.toml"), "cm"
    )
    made = 0
    for table in ("", *start.catalog.entry_models()):
        club, key = start, dice.choice(list(start.catalog.table(table))) if table else ""
        for _ in range(14):
            field = dice.choice(list(club.form(table, key).walk()))
            action = dice.choice(["add" if field.can_add else "set"] * 4 + ["remove", "reset", "copy"])
            values = [random_values(each, dice)[0] for each in field.asks] or random_values(field, dice)
            try:
                outcome = club.apply(ClubChange(action, table, key, field.key, tuple(values)))
            except MusterError as problem:
                assert "laid out this way" not in str(problem)
                continue
            made += outcome.editor.text != club.text
            club, key = outcome.editor, outcome.entry
            assert values_of(ClubEditor.read(club.text, Path("c.toml"), "cm"), table, key) == values_of(
                club, table, key
            )
        for item in reversed(club.corrected()):
            with suppress(MusterError):  # A mount has gone with its option.
                club = changed(club, "reset", (item.table, item.key))
        assert club.corrected() == [] and "#limit = 500" in club.text
    assert made > 40


@pytest.mark.parametrize("game", GAMES)
def test_posting_a_form_as_it_stands_changes_nothing(game):
    club = club_of(game=game)
    with speaking("fr"):
        for table in ("", *club.catalog.entry_models()):
            key = next(iter(club.catalog.table(table))) if table else ""
            for field in club.form(table, key).walk():
                if typed_values(field):
                    assert (
                        changed(club, "set", (table, key), field.key, *typed_values(field)).text == club.text
                    )


def places(model, place, view):
    for name, shape in members_of(model).items():
        if name not in ("origin", "origins", "former_ids", "format", "game", *view.hidden_fields):
            yield place.within(name), shape
            if inner := shape.model or (shape.item and shape.item.model):
                yield from places(inner, place.within(name), view)


@pytest.mark.parametrize("game", GAMES)
def test_every_field_and_fixed_word_has_a_label_and_every_id_a_name(game):
    """A failure names what to add to <game>-figure.toml, or to the game's catalog_view.py."""
    club = club_of(game=game)
    view = club.game.catalog_view(club.catalog)
    catalog, tables = club.catalog, club.catalog.entry_models()
    found = [
        each for each in places(club.game.club_model, FieldPath("", ""), view) if each[0].field not in tables
    ]
    for table, model in tables.items():
        found += places(model, FieldPath(table, next(iter(catalog.table(table)))), view)
    lacking = [f"table-{table}" for table in tables if not figure_words(catalog, f"table-{table}")]
    for place, shape in found:
        values, vocabulary = shape.key or shape.item or shape, view.vocabulary(place)
        if isinstance(view.label(place), str):
            lacking.append(place.field)
        if vocabulary:
            lacking += [
                f"value-{each}" for each in vocabulary.values() if isinstance(vocabulary.name(each), str)
            ]
        elif values.holds == "key" and not (shape.item and shape.item.model):
            lacking.append(f"a vocabulary for {place.table}.{place.field}")
        else:
            lacking += [
                f"value-{word}" for word in values.words if not figure_words(catalog, f"value-{word}")
            ]
    assert sorted(set(lacking)) == []


@pytest.mark.parametrize("game", GAMES)
def test_no_entry_shows_an_id_or_an_english_word_in_french(game):
    english = re.compile(
        r"\b(true|false|none|per turn|spell|hero|warrior|good|evil|the|of|and|\d+in)\b|\w_\w"
    )
    leaks = []
    with speaking("fr"):
        items = catalog_items([find_game(game)], None, everything=True)
        ids = {item.key for item in items if "-" in item.key}
        for item in items:
            lines = [str(item.name), str(item.kind), item.summary("cm"), *item.figures("cm")]
            shown = "\n".join(lines)
            own_words = set(re.findall(r"[a-z0-9]+(?:-[a-z0-9]+)+", shown))
            leaks += [(item.key, each) for each in (*english.findall(shown), *own_words & ids)]
    assert leaks == []


BY_NAME = '[profiles."Théoden, roi du Rohan"]\npoints = 61\n'


def theoden_in(path):
    theoden = open_club(path).context.catalog.profiles["theoden"]
    return theoden.points, theoden.stats.fight


def test_a_spreadsheet_corrects_an_entry_that_the_club_file_calls_by_its_name(muster):
    path = club_file(BY_NAME)
    muster.ok("catalog", "import", write("p.csv", "id,stats.fight\ntheoden,7"), "--club", path, "--yes")
    assert theoden_in(path) == (61, 7) and path.read_text(encoding="utf-8").count("éoden") == 1
    assert "theoden" not in path.read_text(encoding="utf-8")


def test_two_corrections_to_one_entry_both_count():
    assert theoden_in(club_file(f"{BY_NAME}[profiles.theoden]\nstats.fight = 7")) == (61, 7)
