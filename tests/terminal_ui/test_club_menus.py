"""A club is set up, corrected and used in French, by the names on the screen."""

import re
from fractions import Fraction as F
from pathlib import Path

import pytest

from muster.campaign.storage.ledger import open_campaign
from muster.clubs.changes import ClubChange
from muster.clubs.open_club import OpenClub
from muster.files.storing import ChangedMeanwhile
from muster.lists.loading import open_club
from muster.ui.terminal.prompts.question import Back, RedoKey, UndoKey
from tests.support import club_file, king, list_file, opened, pdf_text, unit, warnings, warriors, write


def catalog(path="club.toml"):
    return open_club(Path(path)).context.catalog


def test_a_club_is_set_up_its_lists_checked_and_its_campaign_started_without_opening_a_file(play):
    list_file(king(), warriors(6, "shield"), name="Ouestfolde", file="listes/ouest.toml")
    list_file(unit("eomer"), warriors(6), name="Estfolde", file="listes/est.toml")
    list_file(unit("hama"), warriors(5, "bow"), name="Archers", file="listes/archers.toml")
    write("listes/cassee.toml", 'game = "middle-earth"\n[[units]\n')
    script = play(
        "--lang fr",
        *("club", "nouveau", "terre", "Les Dés Pipés", ""),
        *("limite de points", "300"),
        *("règles optionnelles", "le club décide", "archerie", "valider"),
        *("pertes en campagne", "définitives"),
        *("part maximale", "1/3"),
        *("corriger", "guerrier du rohan", "points", "7", Back),
        *("vérifier", "listes", "archers", "", Back),
        *("commencer", "Guerre", "un autre", "listes/ouest.toml", "un autre", "listes/est.toml", "valider"),
        *("", ""),
    )
    club = open_club(Path("les-des-pipes.toml")).context.club
    assert (club.name, club.limit, club.rules) == ("Les Dés Pipés", 300, ("archery",))
    assert (club.rulings.casualties, club.limits.bow_share) == ("permanent", F(1, 3))
    assert "Valides : 2 · Non valides : 1 · Illisibles : 1" in script.seen
    campaign = open_campaign(Path("guerre.toml"))
    armies = {army.name: army for army in (each.assessed() for each in campaign.armies.values())}
    assert armies.keys() == {"Ouestfolde", "Estfolde"} and armies["Estfolde"].units[1].each == 7
    assert re.findall(r"\b(?:archery|permanent|true|false|bow.share|warrior)\b", script.seen) == []


def test_a_list_that_contests_its_club_is_told_by_names_and_can_give_way(play, muster):
    club_file('limit = 300\nrules = ["magic"]\n[rulings]\ndark_lord_pays = true')
    list_file(unit("hama"), club="club.toml", limit=500, rules=["archery"], rulings={"dark_lord_pays": False})
    told = muster.ok("check", "list.toml", "--lang", "fr").out
    assert "Règles optionnelles : le club impose « Magiciens et Sorciers »" in told and "« Archerie »" in told
    assert re.findall(r"\b(?:limit|rules|magic|archery|true|false)\b|_", told) == []
    play(
        "edit list.toml --lang fr",
        *("règles opt", "archerie", "valider", "arbitrages", "sauron", "valider"),
        *("nom, limite", "limite", "0", Back, "enregistrer"),
    )
    assert warnings(opened("list.toml").assess()) == []


def test_options_rules_and_spells_are_corrected_by_name(play):
    play(
        "catalog edit guerrier de minas tirith --club club.toml --lang fr",
        *("lance", "points", "2", Back),
        *("règles spéciales", "terreur", "valider"),
        *("sorts", "ajouter", "immobilisation", "4", Back),
        *("arc", "retirer"),
    )
    warrior = catalog().profiles["warrior-of-minas-tirith"]
    assert warrior.options["spear"].points == 2 and not {"lance", "bow"} & warrior.options.keys()
    assert (warrior.special_rules, warrior.spells["immobilise"].cast) == (("terror",), 4)


def test_a_rule_is_reworded_and_prints(play, muster):
    club_file("")
    play("--club club.toml --lang fr", "club", "corriger", "terreur", "règle", "Tous tremblent devant lui.")
    muster.ok("print", list_file(unit("ringwraith"), club="club.toml"), "--lang", "fr")
    assert "Tous tremblent devant lui." in pdf_text("output/list.pdf")


def test_a_reworded_rule_is_not_recalled_in_its_old_words(play, muster):
    club_file("")
    play(
        "--club club.toml --lang fr",
        "club",
        "corriger",
        "anneau des nazgûl",
        "règle",
        "Il brille, sans plus.",
    )
    list_file(unit("ringwraith", "Anneau des Nazgûl"), club="club.toml")
    told = muster("check", "list.toml", "--explain", "--lang", "fr").out
    assert "Il brille, sans plus." in told and "Bravoure −1" not in told


def test_a_sandstorm_club_sets_its_tons_packs_and_weapons(play):
    club_file("", "sandstorm")
    play(
        "--club club.toml --lang fr",
        *("club", "tonnage", "250", "extensions", "le club", "classiques", "valider"),
        *("créer", "railgun", "Canon de Gauss", "portées", "7 14 22", "couleur", "énergie"),
    )
    club, gauss = open_club(Path("club.toml")).context.club, catalog().weapons["canon-de-gauss"]
    assert (club.tons_limit, club.packs) == (250, ("classic",))
    assert (gauss.ranges, gauss.family, gauss.origin) == ((7, 14, 22), "energy", "club")


def test_a_clubs_change_is_undone_redone_reviewed_and_dropped(play):
    club_file("")
    start = ("--club club.toml", "club")
    play(*start, "correct", "theoden", "points", "55", "defence", "9", UndoKey, UndoKey, RedoKey)
    assert (catalog().profiles["theoden"].points, catalog().profiles["theoden"].origins) == (
        55,
        {"points": "club"},
    )
    assert "Points 60 → 55" in play(*start, "review", "theoden", "whole entry", "yes").seen
    assert catalog().profiles["theoden"].points == 60


def test_deleting_a_clubs_own_profile_names_the_lists_that_use_it(play):
    OpenClub.open(club_file("")).apply(ClubChange("copy", "profiles", "hama", values=("Portier",)))
    list_file(unit("portier"), name="Garde du seuil", club="club.toml")
    script = play("catalog edit portier --club club.toml", "delete this", "no")
    assert "Garde du seuil" in script.seen and "portier" in catalog().profiles


def test_a_change_made_meanwhile_is_kept_and_never_undone():
    mine, theirs = OpenClub.open(club_file("")), OpenClub.open(Path("club.toml"))
    mine.apply(ClubChange("set", field="limit", values=("300",)))
    theirs.apply(ClubChange("set", "profiles", "eomer", "points", ("1",)))
    with pytest.raises(ChangedMeanwhile):
        mine.undo()
    assert open_club(Path("club.toml")).context.club.limit == 300 and catalog().profiles["eomer"].points == 1


@pytest.mark.parametrize(
    ("typed", "name"), [("cavalier expert", "Cavalier expert"), ("immobil", "Immobilisation")]
)
def test_the_catalog_finds_rules_and_spells(play, typed, name):
    screen = play("--lang fr", "catalogue", typed).screens[-1]
    assert name in screen and "Origine" in screen


@pytest.mark.parametrize("folder", [["this folder"], ["another", "."]])
def test_the_menu_checks_a_folder(play, folder):
    list_file(warriors(6), limit=30)
    assert "Legal: 0 · Illegal: 1" in play("", "check", *folder).screens[-1]


def test_ids_show_in_french_only_when_asked_for(muster):
    assert "eomer" not in muster.ok("catalog", "rohan", "--lang", "fr").out
    assert "[profiles.eomer]" in muster.ok("catalog", "show", "éomer", "--lang", "fr", "--ids").out
    assert "Volonté : 3 par tour" in muster.ok("catalog", "show", "sauron", "--lang", "fr").out


@pytest.mark.parametrize("way", [("", "print", "list.toml"), ("edit list.toml", "only some parts")])
def test_the_menu_chooses_which_parts_to_print(play, way):
    list_file(king(), warriors(6))
    script = play(*way, "roster", "record", "rules", "cards", "done", "no")
    assert "Keep at least one part" in script.seen
    printed = pdf_text("output/list.pdf")
    assert "Théoden" in printed and "Record sheet" not in printed and "Roster" not in printed


def test_the_menu_hands_over_to_the_browser_app_on_the_same_folder_and_language(play, monkeypatch):
    served = []
    monkeypatch.setattr(
        "muster.ui.cli.serving.serve",
        lambda folder, port, language, announce, browse: served.append((folder.resolve(), language, browse)),
    )
    play("--lang fr", "navigateur")
    assert served == [(Path.cwd().resolve(), "fr", True)]
