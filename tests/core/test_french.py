import pytest

from muster.core.text.french import before_name, without_article
from muster.core.text.language import Name, speaking, t


@pytest.mark.parametrize(
    ("spec", "name", "expected"),
    [
        ("de", "Éomer", "d’Éomer"),
        ("de", "Gimli", "de Gimli"),
        ("de", "Háma", "de Háma"),
        ("de", "Hommes", "d’Hommes"),
        ("de", "Hobbits", "de Hobbits"),
        ("de", "Yves", "d’Yves"),
        ("de", "Yazneg", "de Yazneg"),
        ("de", "Le Roi Sorcier d’Angmar", "du Roi Sorcier d’Angmar"),
        ("de", "La Bouche de Sauron", "de la Bouche de Sauron"),
        ("de", "L'Immortel", "de l’Immortel"),
        ("de", "Les Orientaux", "des Orientaux"),
        ("de", "Legolas", "de Legolas"),
        ("de", "Garde du roi", "de Garde du roi"),
        ("de", "« Aldric »", "de « Aldric »"),
        ("de", "", "de "),
        ("à", "Les Cavaliers", "aux Cavaliers"),
        ("à", "Le Conseil Blanc", "au Conseil Blanc"),
        ("à", "Éowyn", "à Éowyn"),
        ("que", "Óin", "qu’Óin"),
        ("que", "Le Roi", "que le Roi"),
        ("de-le", "Roi des Hommes", "du Roi des Hommes"),
        ("de-le", "Homme du roi", "de l’Homme du roi"),
        ("de-le", "Haut roi des Elfes", "du Haut roi des Elfes"),
        ("de-le", "Chevalier-dragon", "du Chevalier-dragon"),
        ("de-le", "Éomer, chevalier du Pelennor", "d’Éomer, chevalier du Pelennor"),
        ("de-le", "« Roi », Capitaine", "de « Roi », Capitaine"),
        ("à-le", "Anneau des Nazgûl", "à l’Anneau des Nazgûl"),
        ("à-le", "Hache de Durin", "à la Hache de Durin"),
        ("à-le", "Haches de lancer", "aux Haches de lancer"),
        ("à-le", "Héraut", "au Héraut"),
        ("le", "Grande bête", "la Grande bête"),
        ("Le", "Lance-pierre", "Le Lance-pierre"),
        ("Le", "Gimli", "Gimli"),
        ("De", "Elrond", "D’Elrond"),
        ("À-le", "Capitaine", "Au Capitaine"),
    ],
)
def test_the_word_before_a_name_is_elided_or_contracted(spec, name, expected):
    assert before_name(spec, name) == expected


def test_a_counted_name_loses_its_article():
    names = ["Le Roi Sorcier", "L’Immortel", "Le roi des Morts", "The Witch-king", "Legolas", "Théoden", "La"]
    expected = ["Roi Sorcier", "Immortel", "Roi des Morts", "Witch-king", "Legolas", "Théoden", "La"]
    assert list(map(without_article, names)) == expected


def test_a_message_elides_before_a_name():
    with speaking("fr"):
        said = t("middle-earth.formation-ready", formation="Ligne", name=Name("Eomer", "Éomer"), members="4")
    assert "aux ordres d’Éomer" in said
