"""Whatever is added to a post, a name or a count is in the list or in a question."""

from random import Random

import pytest

from tests.importing.forum_writer import CATALOG, random_post
from tests.importing.posts import models, models_in, read

# How a name may stand in a post: as a title, a label, a sum, a remark, boilerplate, or in a sentence.
HERO_FRAMES = (
    "{name}:",
    "{name} 500 pts",
    "La bande de {name}",
    "Warband 4 ({name})",
    "Stratégie : {name} tient le centre",
    "Total : 480 pts avec {name}",
    "Objet : {name}",
    "J'ai aussi {name} pour garder le flanc.",
    "And {name} sits at the back, doing very little.",
    "{name} mène le reste de l'armée au combat.",
    "{line} - pour protéger {name}",
    "{line} (avec {name})",
)
TROOP_FRAMES = (
    "{name}",
    "Derrière je place 4 {name} pour tenir l'objectif.",
    "Sous-total 120 pts, 4 {name}",
    "I then added 3 {name} to the mix.",
    "{line} - ils protègent 5 {name}",
)
STRANGER_FRAMES = (
    "J'ai aussi Grumbar pour mener le reste.",
    "Grumbar mène la seconde ligne, et il est très fort.",
    "My general is Grumbar, as always.",
    "Derrière eux, Grumbar tient le flanc gauche.",
    "Grumbar sits at the back, doing very little.",
    "Le tout est sous les ordres de Grumbar.",
    "Grumbar le Puant (un héros que j'ai inventé)",
    "Total : 200 pts avec Grumbar",
    "Grumbar",
)


def missing_ally(random, expected, kind):
    held = [CATALOG.profiles[key] for key, *_ in expected]
    persons = {name for profile in held for name in profile.characters}
    others = [
        (key, profile)
        for key, profile in CATALOG.profiles.items()
        if profile.side == held[0].side and profile.kind == kind and not profile.characters & persons
        if bool(profile.character) == (kind == "hero") and all(profile.people != each.people for each in held)
    ]
    return random.choice(others)


@pytest.mark.parametrize("seed", [0, 1, 2, 9])
def test_a_name_added_anywhere_is_in_the_list_or_in_a_question(seed):
    random, lost = Random(seed), []
    for frame in (*HERO_FRAMES, *TROOP_FRAMES) * 2:
        text, expected = random_post(random)
        key, profile = missing_ally(random, expected, "hero" if frame in HERO_FRAMES else "warrior")
        lines = text.split("\n")
        at, name = random.randrange(len(lines)), random.choice([profile.name.en, profile.name.fr])
        lines[at : at + ("{line}" in frame)] = [frame.format(name=name, line=lines[at])]
        choices, report = read("\n".join(lines))
        is_asked = at + 1 in (line.number for line in report.doubtful)
        has_him = any(
            CATALOG.profiles[unit.profile].characters & profile.characters for unit in choices.units
        )
        if not (is_asked or has_him or key in (unit.profile for unit in choices.units)):
            lost.append(lines[at])
    assert lost == []


@pytest.mark.parametrize("frame", STRANGER_FRAMES)
def test_so_is_a_hero_whom_the_catalog_lacks(frame):
    assert [line.text for line in read(f"Gimli\n6 nains\n{frame}")[1].doubtful] == [frame]


@pytest.mark.parametrize(
    "top", ["Grumbar\n", "Mordor 500\nGrumbar le Rouge\n", "Warband 1\nGrumbar\n\nWarband 2"]
)
def test_a_lone_name_over_the_list_may_be_a_hero_unless_the_sums_leave_no_room(top):
    post = f"{top}\n- Gorbag\n- 6 orques"
    (line,) = read(post)[1].doubtful
    assert line.text.startswith("Grumbar") and "orc-captain" in str([each.key for each in line.readings])
    assert not read(f"{post}\n7 figurines")[1].doubtful


@pytest.mark.parametrize(
    "sentence", ["Merci à Paul pour la partie.", "Je la jouerai au tournoi de Lyon, à 500 pts."]
)
def test_other_proper_names_are_no_heroes(sentence):
    assert not read(f"Gimli\n6 nains\n\n{sentence}")[1].doubtful


@pytest.mark.parametrize("above", ["", "Gorbag\n6 orcs with spears\n\n"])
def test_a_strangers_name_over_warriors_is_offered_a_stand_in(above):
    (line,) = read(f"{above}Grumbar:\n8 orcs with shields\nShagrat")[1].doubtful
    assert "1 × “Grumbar”, orc-captain" in [reading.key for reading in line.readings]


@pytest.mark.parametrize(
    "frame",
    ["{n} figs", "| Points: 500 | Units: {n} |", "Au final ça me fait une armée de {n} figurines, je crois."],
)
def test_a_count_of_models_that_is_not_ours_is_a_question(frame):
    random = Random(frame)
    for _ in range(8):
        text, expected = random_post(random)
        line = frame.format(n=expected.total() + random.randrange(20, 30))
        assert read(f"{text}\n\n{line}")[1].doubtful


@pytest.mark.parametrize(
    "line",
    [
        "Edit : finalement j'ai viré le capitaine.",
        "Contre les trolls, Balin complète la liste.",
        "Je sais que c'est cher mais Balin sera mon général.",
        "Et pour finir, en allié, le Balrog.",
        "Un deuxième capitaine mène le reste, avec les mêmes guerriers.",
        "Derrière je place 6 frondeurs pour le tir.",
        "4 nains (32) : accompagnés par le vieux Grumbar",
        "Mon chef a bien entendu des haches de lancer.",
        "(x3)",
    ],
)
def test_no_exemption_reaches_beyond_its_own_words(line):
    assert [each.text for each in read(f"Capitaine nain\n10 nains\n{line}")[1].doubtful] == [line]


def test_sums_that_match_excuse_no_name():
    sentence = "Balin reste au fond pour garder l'objectif."
    report = read(f"Gimli\n10 guerriers nains\nTotal : 170 pts, 11 figurines\n{sentence}")[1]
    assert [line.text for line in report.doubtful] == [sentence]


@pytest.mark.parametrize(
    "sentence",
    ["Pas de Balin à ce format.", "J'hésite à prendre Balin.", "Hier j'ai tué Lurtz au tir."],
)
def test_a_name_that_is_refused_wondered_about_or_the_enemys_is_only_noted(sentence):
    report = read(f"Gimli\n10 guerriers nains\n\n{sentence}")[1]
    assert not report.doubtful and "is only talked of" in str(report.lines[-1].notes[0])


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Capitaine orque\n6 orques lance\nTroupe 2 : idem", "2 orc-captain; 12 orc-warrior spear"),
        ("Gorbag\n6 orques\nShagrat\nidem", "1 gorbag; 1 shagrat; 12 orc-warrior"),
        ("Gimli\n6 nains avec un arc", "1 gimli; 6 dwarf-warrior dwarf-bow"),
        ("Lurtz\n10 éclaireurs\n11 figurines, 140 pts\nGorbag77", "1 lurtz; 10 uruk-hai-scout"),
    ],
)
def test_what_is_likely_but_not_sure_is_read_and_asked_about(text, answer):
    choices, report = read(text)
    assert models_in(choices) == models(answer)
    assert report.doubtful or report.lines[-1].notes


def test_one_bow_among_six_is_offered():
    (line,) = read("Gimli\n6 nains avec un arc")[1].doubtful
    assert line.readings[1].key == "1 × dwarf-warrior (dwarf-bow) ;; 5 × dwarf-warrior"
