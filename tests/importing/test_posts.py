"""Whole posts. The promise is that a list is right, or else that it has a line in doubt."""

from random import Random

import pytest

from muster.importing.report import Role
from muster.text.findings import MusterError
from tests.importing.forum_writer import random_post
from tests.importing.posts import models, models_in, posts_in, read, score

POSTS = posts_in("first.txt") | posts_in("second.txt") | posts_in("short.txt")


@pytest.mark.parametrize("title", POSTS)
def test_a_post_is_read_and_each_of_its_lines_accounted_for(title):
    text, answer = POSTS[title]
    choices, report = read(text)
    assert (models_in(choices), bool(report.doubtful)) == (models(answer), "?" in answer)
    lines = report.lines
    worded = {number for number, line in enumerate(text.split("\n"), 1) if any(map(str.isalnum, line))}
    assert worded <= {line.number for line in lines}
    assert all(line.doubts or line.role is not Role.UNREAD for line in lines)
    assert all(line.meaning for line in lines if line.role is Role.UNIT)


def test_a_line_that_counts_as_many_as_all_the_others_can_be_confirmed():
    text = "Paladin Touque\nDunedain 4 96\n24 miliciens hobbits\n29 hobbits"
    (line,) = read(text)[1].doubtful
    choices, report = read(text, {line.number: line.readings[0].key})
    assert (models_in(choices)["hobbit-militia",], report.doubtful) == (24 + 29, [])


def test_each_reading_is_taken_at_its_word():
    text = "Théoden\n6 Riders of Rohan\nGaladriel"
    (line,) = read(text)[1].doubtful
    lists = [read(text, {line.number: reading.key}) for reading in line.readings]
    assert not any(report.doubtful for _, report in lists)
    assert [choices.units[-1].profile for choices, _ in lists] == ["galadriel", "galadriel-protectress"]


@pytest.mark.parametrize(
    ("files", "least_exact", "least_sure"),
    [
        ("french english forums blogs clubs", 0.95, 0.7),
        # One of these posts in five holds something that the catalog lacks.
        ("tournaments chats", 0.9, 0.65),
        ("editions", 0.99, 0.75),
    ],
)
def test_posts_by_other_hands_are_right_or_in_doubt(files, least_exact, least_sure):
    posts = [post for name in files.split() for post in posts_in(f"{name}.txt").items()]
    exact, sure, wrong = score(posts)
    assert wrong == []
    assert exact > least_exact * len(posts) and sure > least_sure * len(posts)


@pytest.mark.parametrize(
    ("sentence", "is_asked"),
    [
        ("Et Legolas contre les monstres volants, vous en pensez quoi ?", True),
        ("Contre les monstres volants j'ai Legolas qui les abat de loin.", True),
        ("Il y a aussi des gardes de fer pour protéger les flancs.", True),
        ("Et enfin la baliste qui reste au fond de la table.", True),
        ("J'avais oublié, il y a un capitaine pour garder l'objectif.", True),
        ("Est-ce que je devrais essayer Legolas ?", False),
        ("J'ai joué contre Elrond et j'ai perdu.", False),
    ],
)
def test_a_unit_that_only_a_sentence_gives_is_asked_about(sentence, is_asked):
    _, report = read(f"Gimli\n10 guerriers nains bouclier\n5 gardes de Khazad\n\n{sentence}")
    assert [line.text for line in report.doubtful] == [sentence] * is_asked


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (
            "Capitaine orque n°1 (bouclier)\nCapitaine orque n°2 (warg)",
            "1 orc-captain shield; 1 orc-captain warg",
        ),
        ("Orcs (12), 4 with bows", "8 orc-warrior; 4 orc-warrior orc-bow"),
        ("Gimli\n5 gardes de Khazad\nGénéral : Gimli", "1 gimli; 5 khazad-guard"),
        ("Gimli\nBaliste naine (2 nains)", "1 gimli; 1 dwarf-ballista"),
        ("Gimli\n5 gardes de Khazad avec Gimli", "1 gimli; 5 khazad-guard"),
        ("Éomer - 75\nCavalier du Rohan - 13 x 8 - 104", "1 eomer; 8 rider-of-rohan"),
        ("Elrond\n6 elfes arc", "1 elrond; 6 high-elf-warrior elf-bow"),
        ("Gimli\n6 nains\narc 2", "1 gimli; 2 dwarf-warrior dwarf-bow; 4 dwarf-warrior"),
        ("Orcs (14)\n- bow (4)\n- shield (10)", "4 orc-warrior orc-bow; 10 orc-warrior shield"),
        ("Orques\nLances : 8\nArcs : 4", "8 orc-warrior spear; 4 orc-warrior orc-bow"),
        ("14 orcs (5)\n- shield (1)", "14 orc-warrior shield"),
        ("14 orcs 70\n- shield 14", "14 orc-warrior shield"),
        ("5 orques bouc\n3 idem + lance", "5 orc-warrior shield; 3 orc-warrior shield spear"),
        ("Nazgûl (le Maréchal Noir), cheval", "1 the-dark-marshal horse"),
        ("Goblin Drum + 2 drummers 100pts", "1 moria-goblin-drum"),
        ("Gorbag\n8 orques lance\nArcs : 0/8", "1 gorbag; 8 orc-warrior spear"),
        (
            "130 Gothmog\n72 12 Orcs\n30 Orc with banner",
            "1 gothmog-of-morgul; 12 orc-warrior; 1 orc-warrior banner",
        ),
        ("Dwarf Warriors @ 8 x 10", "10 dwarf-warrior"),
        ("4 Vault Wardens 50 pts", "2 vault-warden-team"),
        ("4 Vault Wardens 100 pts", "4 vault-warden-team"),
        (
            "10 dwarves 90pts\n- 4 with shields 36pts\n- 6 with bows 54pts",
            "4 dwarf-warrior shield; 6 dwarf-warrior dwarf-bow",
        ),
        ("6 WoMT S&S", "6 warrior-of-minas-tirith shield spear"),
        ("6 WoMT, h/w and shield", "6 warrior-of-minas-tirith shield"),
        ("6 Dwarf Warriors, exchange hand axe for Dwarf bow", "6 dwarf-warrior dwarf-bow"),
        ("Commandant : Gorbag\nEscorte : 6 orques", "1 gorbag; 6 orc-warrior"),
        ("Gorbag\n6 orques\nCe qui nous fait :\n6 orques\n1 héros", "1 gorbag; 6 orc-warrior"),
        ("Gandalf le Gris et les 4 hobbits", "1 gandalf-the-grey; 1 frodo; 1 sam; 1 merry; 1 pippin"),
        ("Theoden\nMount: none", "1 theoden"),
        ("12 orques\nÉquipement : 8 boucliers", "8 orc-warrior shield; 4 orc-warrior"),
        ("Orques 12 x 5 pts = 60 pts", "12 orc-warrior"),
        ("6 orques\nRègles spéciales : Terreur", "6 orc-warrior"),
        ("6 Riders of Rohan\n9 Rohirrim\n9 infantry, 6 cavalry", "6 rider-of-rohan; 9 warrior-of-rohan"),
        ("Gorbag\nGénéral : Chaman orque\nChaman orque, warg", "1 gorbag; 1 orc-shaman; 1 orc-shaman warg"),
        ("\x1b[32m6 Warg Riders\x1b[0m", "6 warg-rider"),
        ("Le Balrog\nTambour", "1 balrog; 1 moria-goblin-drum"),
        ("12 orques : boucliers (8), lances (4)", "8 orc-warrior shield; 4 orc-warrior spear"),
        (
            "12 orques, tous ont un bouclier et 6 ont une lance",
            "6 orc-warrior shield; 6 orc-warrior shield spear",
        ),
    ],
)
def test_numbers_and_names_that_add_no_model(text, answer):
    choices, report = read(text)
    assert (models_in(choices), report.doubtful) == (models(answer), [])


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Elladan et Elrohir\n- chevaux", "1 elladan horse; 1 elrohir horse"),
        ("Theoden, Eomer and Gamling, all mounted", "1 theoden horse; 1 eomer horse; 1 gamling horse"),
        ("Eomer et 5 gardes royaux, tous à cheval", "1 eomer horse; 5 rohan-royal-guard horse"),
        ("2 Nazgûls dont un sur ombre ailée", "1 ringwraith; 1 ringwraith fell-beast"),
        ("8 dwarves with shields\n4 with bows", "8 dwarf-warrior shield; 4 dwarf-warrior dwarf-bow"),
        ("8 orques bouclier : 48 pts\n+ 4 avec lance : 24 pts", "8 orc-warrior shield; 4 orc-warrior spear"),
        ("Riders of Rohan x6 (x2 throwing spears)", "4 rider-of-rohan; 2 rider-of-rohan throwing-spears"),
        (
            "10 guerriers uruk-hai + capitaine + bannière",
            "10 uruk-hai-warrior; 1 uruk-hai-captain; 1 uruk-hai-warrior banner",
        ),
        (
            "Eomer\nCaptain\nFaramir\nCaptain",
            "1 eomer; 1 captain-of-rohan; 1 faramir; 1 captain-of-minas-tirith",
        ),
        ("Sauron, le Seigneur des Ténèbres\n6 orques", "1 sauron; 6 orc-warrior"),
        ("Le Seigneur des Ténèbres Sauron\n6 orques", "1 sauron; 6 orc-warrior"),
        ("Theoden\n6 WoMT", "1 theoden; 6 warrior-of-minas-tirith"),
        ("Faramir\n6 GdCF", "1 faramir; 6 guard-of-the-fountain-court"),
        ("Lady Galadriel\n6 Galadhrim", "1 galadriel; 6 galadhrim-warrior"),
        ("Mûmak 275\nUn chef haradrim avec arc 50", "1 mumak; 1 haradrim-chieftain bow"),
        ("Captain\n8 Dunlending Huscarls", "1 dunlending-chieftain; 8 dunlending-huscarl"),
        ("Capitaine\n8 guerriers de Khand", "1 khandish-chieftain; 8 khandish-warrior"),
    ],
)
def test_gear_and_short_names_go_to_whom_the_player_means(text, answer):
    choices, report = read(text)
    assert (models_in(choices), report.doubtful) == (models(answer), [])


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Capitaine\n8 orques du Morannon", ["1 × morannon-orc-captain", "1 × orc-captain"]),
        ("Gorulf\n4 warriors", ["4 × dunlending-warrior", "4 × orc-warrior"]),
    ],
)
def test_a_bare_rank_is_first_offered_from_the_people_of_its_warband(text, offered):
    (line,) = read(text)[1].doubtful
    assert [each.key for each in line.readings[:2]] == offered


@pytest.mark.parametrize(
    "line",
    [
        "Isengard 500pts Lurtz 60pts 10 éclaireurs bouclier 90pts 5 éclaireurs arc 45pts 16 figurines",
        "Lurtz, 10 éclaireurs bouclier, 5 éclaireurs arc. Total 200 pts pour 16 figs.",
        "Lurtz, 10 scouts with shields, 5 scouts with bows (16 models, 5 bows, 3 Might)",
        "Warband 1: Lurtz, 10 scouts with shields Warband 2: 5 scouts with bows total 195",
    ],
)
def test_a_list_on_one_line_may_have_a_title_warbands_and_sums(line):
    choices, report = read(line)
    assert models_in(choices) == models("1 lurtz; 10 uruk-hai-scout shield; 5 uruk-hai-scout uruk-bow")
    assert not report.doubtful
    mistyped = line.replace("10 ", "14 ").replace("195", "95")
    assert read(mistyped)[1].doubtful and not read(mistyped, {1: line})[1].doubtful


@pytest.mark.parametrize("line", ["Faramir full stuff", "24 GdMT (boucliers, lances et arcs)"])
def test_gear_that_is_not_spelled_out_is_asked_about(line):
    assert [each.text for each in read(f"Cirion\n{line}")[1].doubtful] == [line]


@pytest.mark.parametrize("line", ["Sauron, Seigneur des Ténèbres", "Chef haradrim"])
def test_what_may_be_a_title_or_a_crewman_is_asked_about(line):
    assert [each.text for each in read(f"Mûmak\n{line}")[1].doubtful] == [line]


@pytest.mark.parametrize(
    "line",
    [
        "Deuxième version :",
        "His list:",
        "Liste adverse",
        "En réserve :",
        "Warbands 2 & 3",
        "All mounted",
        "Une vingtaine d'orques",
        "Thorin's Company (13 dwarves)",
    ],
)
def test_a_line_that_bears_on_many_models_is_asked_about(line):
    assert line in [each.text for each in read(f"Gorbag\n6 orques\n{line}\nShagrat")[1].doubtful]


def test_a_text_too_long_to_be_a_list_is_refused_before_it_is_read():
    with pytest.raises(MusterError, match=r"more than 200\W?000 characters"):
        read("Théoden\n" + f"{'gurrier avec boclier ' * 45}\n" * 250)


def test_no_random_post_is_wrong_in_silence():
    seeds, wrong, right_and_sure = range(300), [], 0
    for seed in seeds:
        text, expected = random_post(Random(seed))
        choices, report = read(text)
        is_right = models_in(choices) == expected
        wrong += [] if is_right or report.doubtful else [text]
        right_and_sure += is_right and not report.doubtful
    assert wrong == []
    assert right_and_sure > 0.85 * len(seeds)  # Doubting everything would pass the line above.
