"""The names that players use, with their slips; and the promise that a name is in the list or in a question."""

import pytest

from muster.games.middle_earth.game import GAME
from muster.games.middle_earth.importing.words.lexicon import lexicon_of
from muster.games.middle_earth.importing.words.tokens import word_set_of
from muster.games.middle_earth.importing.words.vocabulary import NAMES, other_names
from tests.importing.posts import read

CATALOG = GAME.catalog()
OTHER_NAMES = [(name, key) for name, key in other_names("profiles") if name != "Dernhelm"]  # She is two.


def profiles_in(text):
    choices, report = read(text)
    return [unit.profile for unit in choices.units], report


def test_the_other_names_are_of_things_in_the_catalog():
    equipped = {key.partition(":")[0] for key in NAMES["equipped"]}
    assert {*NAMES["profiles"], *equipped} <= CATALOG.profiles.keys()
    assert {key for keys in NAMES["armies"] for key in keys.split()} <= CATALOG.factions.keys()


def test_no_other_name_repeats_a_known_one():
    """A repeat would make a part of the catalog's own name cost as much as a part of a nickname."""
    known = {(word_set_of(name), key) for name, key in lexicon_of(CATALOG).spellings}
    others = [(word_set_of(name), key) for name, key in other_names("profiles")]
    assert [each for each in others if each in known or others.count(each) > 1] == []


def test_each_other_name_is_read_as_its_profile():
    assert [name for name, key in OTHER_NAMES if profiles_in(f"1 {name}")[0] != [key]] == []


def test_a_slip_in_another_name_is_forgiven_or_asked_about():
    slipped = []
    for name, key in OTHER_NAMES:
        word = max(name.split(), key=len)
        slipped += [(name.replace(word, word[:3] + word[4:]), key)] if len(word) > 6 else []
    results = [(name, key, *profiles_in(f"1 {name}")) for name, key in slipped]
    assert [name for name, key, found, report in results if found != [key] and not report.doubtful] == []
    assert sum(found == [key] for _, key, found, _ in results) > 0.9 * len(results)


PLACES = """et {}
Renfort : {}
Troupe 2 ({})
Bande de {}
Nom : {}
Total 300 pts avec {}
Sans oublier {}
Le tout mené par {}.
Contre les orques j'ajoute {}.
Merci ! Ah j'oubliais : {}
I also have {} in there.
Armée de {} 500 pts
"{}"
6 nains (+ {})
6 nains avec {}
6 nains qui suivent {} partout
Balin, {}
Balin, hache de Durin, {}""".split("\n")


@pytest.mark.parametrize("place", PLACES)
def test_a_named_unit_is_in_the_list_or_in_a_question(place):
    for name, key in (("Gwaihir", "gwaihir"), ("3 ents", "ent"), ("un grand aigle", "great-eagle")):
        line, army = place.format(name), "Gimli\n8 gardes de Khazad"
        for post in (f"{line}\n{army}", f"{army}\n\n{line}"):
            found, report = profiles_in(post)
            assert key in found or report.doubtful, post


@pytest.mark.parametrize(
    "place", ["Gouffre de Helm", "Forêt de Fangorn", "Le Peuple de Durin", "Antre d’Arachne"]
)
def test_a_place_is_not_the_hero_that_it_is_named_after(place):
    found, report = profiles_in(f"{place}\nGimli\n8 gardes de Khazad\nNous jouons le scénario {place}.")
    assert (found, report.doubtful) == (["gimli", "khazad-guard"], [])


def test_a_damaged_row_of_a_printout_is_a_question():
    rows = "Rohan ? Theodred, Heir of Rohan 70\nRohan 6 Rider of Rohan 14\nRohan 4 Warrior of Rohan Shield 7"
    assert [line.number for line in read(rows)[1].doubtful] == [1]


@pytest.mark.parametrize("troops", ["6 guerriers", "6 archers", "6 lanciers", "6 piquiers", "1 bannière"])
def test_a_bare_noun_is_of_its_captains_faction_or_a_question(troops):
    for key, captain in CATALOG.profiles.items():
        if key.endswith("captain") or key.startswith("captain"):
            (_, *found), report = profiles_in(f"{captain.name.fr}\n{troops}")
            is_his = all(set(CATALOG.profiles[each].factions) & set(captain.factions) for each in found)
            assert (found and is_his) or report.doubtful, (key, found)
