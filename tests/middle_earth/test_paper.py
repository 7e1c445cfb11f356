"""The paper carries a whole game, and no more pages than that takes."""

import re

import pytest

from muster.catalog.distances import with_distances
from muster.game import find_game
from muster.games.middle_earth.rules.catalog import shipped_catalog
from muster.games.middle_earth.rules.wording import rules_of, spells_of
from muster.games.middle_earth.sheets.cards import army_cards
from muster.paper.booklet import army_booklet
from muster.paper.cards import body_room, split_and_numbered
from muster.paper.marks import Text, placed, total_height
from muster.paper.printing import game_job, list_job
from muster.paper.render import missing_characters
from muster.paper.style import Paper
from muster.text.language import speaking
from tests.paper.geometry import layout_faults, lines_in, pips_in, text_in, words_of
from tests.support import STARTERS, army, club_file, king, opened, pdf_text, unit, warriors

CATALOG = shipped_catalog()
A4 = Paper(game="middle-earth")


def squeezed(text):
    return "".join(str(text).split())


def printed(assessment, *parts, opponent=None):
    return words_of(army_booklet(assessment, A4, parts, opponent).pages)


def missing(phrases, text):
    return [phrase for phrase in phrases if squeezed(phrase) not in text]


def deck(*units, **keys):
    return list(split_and_numbered(list(army_cards(army(*units, **keys), A4)), A4))


def face(card):
    return words_of(card.body)


def boxes(card):
    return len(pips_in(card.body))


@pytest.mark.parametrize(("lang", "paper"), [("fr", Paper("letter", "cm")), ("en", Paper("a4", "in"))])
def test_every_profile_prints_cleanly_with_every_rule_worded(lang, paper):
    """Each takes all the options that it lists, which no legal list would."""
    host = army(*(unit(key, *profile.options) for key, profile in CATALOG.profiles.items()))
    with speaking(lang):
        pages = army_booklet(host, paper, ("sheets", "reference", "cards")).pages
        text = words_of(pages)
        rules = [rule for model in host.models for rule in (*rules_of(model, host), *spells_of(model))]
        passages = {passage.text for rule in rules if rule.scope != "profile" for passage in rule.passages}
        assert len(host.models) == 408 and layout_faults(pages, paper) == []
        assert [rule.title for rule in rules if rule.is_blank] == []
        assert missing([model.profile.name for model in host.models], text) == []
        assert len(passages) > 350
        assert missing([with_distances(passage, paper.units) for passage in passages], text) == []
        cards = list(split_and_numbered(list(army_cards(host, paper)), paper))
        assert len({card.title for card in cards}) == len(cards)
        assert [
            card.title for card in cards if total_height(card.body) < body_room(card.title, paper) * 0.4
        ] == []
        assert [line for line in lines_in(pages) if line.startswith((":", ";", "»", "?", "!", "%"))] == []
        assert missing_characters(pages) == []


@pytest.mark.parametrize(("lang", "size"), [("fr", "letter"), ("fr", "a4"), ("en", "letter")])
@pytest.mark.parametrize(("starter", "most"), [("rohan", 4), ("isengard", 5), ("mordor", 7), ("erebor", 4)])
def test_a_starters_kit_is_short_and_legible_with_its_turn_on_one_side(starter, most, lang, size):
    with speaking(lang):
        (booklet,) = list_job(starter, opened(STARTERS[starter]), Paper(size)).booklets
    pages = booklet.pages
    assert len(pages) <= most and layout_faults(pages, Paper(size)) == []
    texts = [mark for page in pages for _, _, mark in placed(page.marks) if isinstance(mark, Text)]
    small = [mark.text for mark in texts if mark.style.size < 8]
    assert [text for text in small if len(text.split()) > 3] == []  # Only labels are smaller.
    turn = ["1. Priority", "2. Move", "3. Shoot", "4. Fight", "Heroic combat"]
    turn = (
        turn if lang == "en" else ["1. Initiative", "2. Mouvement", "3. Tir", "4. Combat", "Combat héroïque"]
    )
    assert any(re.search(".*".join(turn), text_in([page])) for page in pages)


def test_the_roster_has_profiles_first_and_sums_last():
    text = printed(opened(STARTERS["rohan"]).assess(), "roster", "sheets")
    assert re.search("Squareof25.*Lineof8.*Othertroops.*Losses:.*Points.*Profile60", text)


def test_sources_stand_once_in_a_note_that_names_all_but_the_base_games():
    club_file('[reference.fate]\ntext = "Roll high."')
    text = printed(army(warriors(10, "bow"), rules=["archery"], club="club.toml"), "reference")
    rules, _, note = text.partition("SourcesFrom")
    wanted = ["Total charge", "Duels (in part)", "no source speaks: Volleys.", "your club's file: Fate."]
    assert missing(wanted, note) == [] and "Charging" not in note and "[" not in rules


def test_a_kit_says_how_to_deploy_and_who_wins(muster):
    muster.ok("print", STARTERS["erebor"], "-o", "a.pdf")
    assert missing(["Pitched battle", "deploys first", "Victory points"], squeezed(pdf_text("a.pdf"))) == []


def test_the_first_game_has_a_scenario_a_worked_turn_and_two_armies_of_one_limit(muster):
    assert muster.ok("print", "--first-game", "middle-earth").err == ""
    text = squeezed(pdf_text("output/middle-earth-first-game.pdf"))
    # What each step concludes must follow from its dice and from the profiles.
    told = [
        "Courage of 5: 12 reaches 10",
        "He needs 4+ and rolls a 5: a hit. The bow's Strength 2 against Defence 5 wounds on 6. He rolls a 3",
        "He needs 4+ and rolls a 4. Strength 4 against Defence 4 wounds on 4+, and he rolls a 5",
        "a 5, which makes 8 with his Fight of 3. The orc rolls a 4, which makes 7",
        "Strength 3 against Defence 4 wounds on 5+. He rolls 1, 3, 3 and 6",
        "is a 4: 9. Éomer's best die is a 4, and his Fight is 5: 9 too",
        "Strength 4 against Defence 6 wounds on 5+. His two strikes roll 2 and 5",
    ]
    assert missing(told, text) == [] and text.count("Pitchedbattle") == 1 and text.count("of500points") == 2
    with speaking("fr"):
        job = game_job("first-game", find_game("middle-earth"), None, Paper("letter"))
    assert len(job.booklets[0].pages) == 1 and layout_faults(job.booklets[0].pages, job.paper) == []


def test_a_turn_of_gandalf_against_the_witch_king_needs_no_book():
    witch_king = army(unit("witch-king", "fell-beast", "morgul-blade"))
    text = printed(army(unit("gandalf-the-white", "shadowfax")), "reference", opponent=witch_king)
    turn = [
        "Each side rolls a die, and the higher has it",
        "The hero moves before anyone else",
        "The best die must reach the roll shown for the spell",
        "Sorcerous Blast (Gandalf the White 28 cm 4+) The target is flung 2D6 cm",
        "If its best die equals or beats the caster's, the spell fails",
        "Black Dart (The Witch-king of Angmar 28 cm 5+) One enemy, even in a fight, takes a Strength 9 hit",
        "Staff of power (Gandalf the White) One free point of Will each turn",
        "A model must pass a Courage test to charge an enemy that causes Terror",
        "Roll two dice and add Courage: 10 or more passes",
        "Enemies within 28 cm have Courage −1",
        "he fights with the better Fight, Strength and Attacks of the two",
        "When it charges it has one more Attack, even against cavalry",
        "adds its Fight to its best die",
        "A tie goes to the higher Fight",
        "each point adds 1 to one of the hero's own dice",
        "Roll needed to wound",
        "A wound that Fate does not cancel kills",
        "4+ cancels the wound",
        "If it is knocked down, he takes the result of a 1",
        "He loses a point of Will at the end of each phase in which he fought",
    ]
    assert missing(turn, text) == []


def test_the_reference_alone_has_the_lists_rules_spells_and_rates():
    text = printed(opened(STARTERS["mordor"]).assess(), "reference")
    wanted = [
        "Hold the Line",
        "+10 pts a hero",
        "Necromancy (Sauron 25 cm 4+)",
        "several spells a turn",
        "+20%",
    ]
    assert missing([*wanted, "+1/3 for him, −25% for them", "Officer", "+25% for him"], text) == []
    rider = printed(army(unit("theoden", "mearas", "heavy-barding")), "reference")
    assert (
        missing(["a horse + 5 pts", "Defence +2, already counted. For horses only. Cost: 10 pts"], rider)
        == []
    )


def test_saurons_card_has_the_ring_and_his_spells_ranges_and_the_deck_words_each_spell():
    sauron, *others = deck(unit("sauron", "one-ring"), unit("ringwraith"))
    assert (
        missing(["within 14 cm must pass a Courage test or change sides", "Compel 42 cm 3+"], face(sauron))
        == []
    )
    assert "Compel28cm4+" in face(others[0])
    assert "".join(map(face, others)).count("Moveoneenemyuptohalf") == 1


def test_lines_of_one_profile_share_a_card_that_only_names_the_rules_of_the_game():
    (card,) = deck(warriors(24, "shield"), warriors(8, "bow"), warriors(1, "banner"))
    assert missing(["24 × Shield", "8 × Bow", "1 × Banner", "Shielding"], face(card)) == []
    assert "twicethedice" not in face(card)


def test_a_rule_that_only_changes_a_price_has_no_card():
    cards = deck(king(), warriors(3), rules=["elf-riders"]) + deck(unit("gothmog"), unit("balrog"))
    assert [card.title for card in cards if "costless" in face(card) or "costsless" in face(card)] == []


def test_a_models_rules_are_on_its_own_card():
    (troll,) = deck(unit("cave-troll"))
    assert missing(["Terror", "28 cm and Strength 8", "Strength 6 3+ 3+ 4+ 4+ 5+ 5+"], face(troll)) == []


def test_identical_heroes_have_a_tracker_each_however_many():
    cards = [card for card in deck(unit("ringwraith", count=9)) if card.title.startswith("Ringwraith")]
    assert sum(map(boxes, cards)) == 9 * (1 + 7)  # One Wound and seven Will.
    assert "9." in "".join(map(face, cards))


def test_each_part_of_a_purchase_has_its_row_and_its_tracker():
    (card, *_) = deck(unit("mumak"))
    assert boxes(card) == 10 + 5 + (2 + 2 + 1 + 1)  # The beast, the howdah and the commander.
    assert missing(["› Howdah", "› Haradrim Commander"], printed(army(unit("mumak")), "sheets")) == []


def test_a_hero_rule_stands_on_the_commanders_row_and_not_the_beasts():
    text = printed(army(unit("mumak"), hero_rules=["cruelty"]), "sheets")
    assert text.count("Cruelty") == 1 and text.index("Cruelty") > text.index("HaradrimCommander")


def test_a_named_hero_has_his_own_card_and_row():
    lines = unit("captain-of-rohan", name="Aldric"), unit("captain-of-rohan")
    assert ["Aldric" in card.title for card in deck(*lines)] == [True, False]
    assert "Aldric" in printed(army(*lines), "sheets")


def test_smaugs_card_gives_both_his_prices():
    assert "1000or0" in face(deck(unit("smaug"))[0])


def test_cards_share_no_page_with_what_must_stay_whole():
    roster, cards = army_booklet(army(warriors(3)), A4, ("roster", "cards")).pages
    assert "3×WARRIOR" in words_of([cards]) and "WARRIOR" not in words_of([roster])


def test_a_clubs_rule_without_text_asks_for_it_in_one_line():
    club_file('[reference.oath]\nname = "Oath"\n[profiles.ent]\nspecial_rules = ["oath"]')
    (card,) = deck(unit("ent"), club="club.toml")
    assert missing(["Oath Your club file gives it no text"], face(card)) == []


def test_the_match_up_tells_lines_apart_and_has_no_fraction():
    mordor = opened(STARTERS["mordor"]).assess()
    text = printed(army(warriors(1, "shield"), warriors(1), unit("tom-bombadil")), opponent=mordor)
    labels = ["Warrior of Rohan (Shield)", "Warrior of Rohan (no options)", "Orc Warrior (Orc bow)"]
    assert missing([*labels, "Angmar F5 S6 D8 A2"], text) == [] and not re.search(r"\d/\d{3}", text)
    assert "Bombadil" not in text  # He wins without a roll.
