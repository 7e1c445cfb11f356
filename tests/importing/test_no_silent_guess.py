"""Each kind of word or number that could be dropped, or guessed at, is asked about. Labels are a model's."""

import pytest

from tests.importing.posts import models, models_in, read

DWARVES = "Gimli\n10 guerriers nains bouclier\n5 gardes de Khazad"


def doubtful_lines(text):
    return [line.text for line in read(text)[1].doubtful]


@pytest.mark.parametrize(
    ("above", "line"),
    [
        ("Galadriel\n8 elfes sylvains", "6 gardes de Mirkwood"),  # A word that only the faction explains
        (DWARVES, "6 nains d'Erebor"),
        ("Faramir", "4 GdC"),  # Initials of another army, or of two units
        ("Théoden\n6 cavaliers du Rohan", "4 GR"),
        ("Shagrat\n6 orques", "4 guerriers uruk-hai"),  # A name that the leader's faction also has
        ("Théoden", "4 archers montés"),  # A mount that is not on their list
        ("Gil-galad", "6 gardes du roi"),  # Another army's name for its own troops
        ("Lobelia", "8 miliciens - 8 archers"),  # The same, or eight more
        ("Fimbul", "4 orques chasseurs arc - 4 wargs funestes"),
        ("6 GdMT", "Aragorn (roi)"),
        ("Elrond", "Chef haut elfe"),  # A warrior is no leader
        (DWARVES, "Un des guerriers porte une bannière"),  # Some of those above, or more
        (DWARVES, "Baliste naine (2 gardes de fer)"),
        ("Gimli", "4 Vault Wardens (2 shields, 2 spears)"),  # Four teams, or two
        ("Gimli\n6 nains", "arc 1"),  # A count or a price
        ("Théoden\n8 gardes royaux (10)", "cheval (6)"),
        ("Gimli", "24 guerriers nains (8/8/8)"),  # No warrior has Might
        ("Roi-Sorcier\nGûlavhar\n6 orques", "2 chevaucheurs bouc"),  # A short name of the other side's
        ("Durbûrz", "3 capitaines gobelins avec chacun 12 gobelins"),  # Lines that stand for several
        ("Gorbag", "2x (Orc Captain + 12 Orc Warriors)"),
        ("Capitaine orque\n12 orques lance", "2ème troupe identique"),
        ("Capitaine orque\n6 orques lance", "Troupe 2 : idem"),
        ("Gorbag\n6 orques\nShagrat", "idem"),
        ("Paladin Touque\nDunedain 4 96\n24 miliciens hobbits", "29 guerriers"),  # The army's count, or more
        ("Roi mahûd\n6 guerriers mahûds", "Tribemaster (shield) 65 - I like him"),
        ("Durburz", "24 gobelins (8 de chaque)"),
        ("Gorbag\n12 orques\nRoi-Sorcier", "Puissance 3"),  # His, or the army's
        ("Théoden 60\n6 cavaliers 78", "Éomer"),  # A signature, since every unit has its price
        ("Capitaine orque 40\n6 orques 30", "Capitaine it (bouclier) 45"),  # A slip that makes it a sentence
        ("Lurtz\n6 uruks", "Ballista, ça tape fort"),
        ("Fimbul\n6 orques chasseurs", "Wargs funestes : 4"),  # Their mounts, or a unit
        ("Fimbul on fell warg 60", "fell warg (6) 48"),
        ("Empereur Dragon", "dragons noirs bouclier (6)"),
        ("Roi de Khand", "chars (3)"),
        ("Radagast 150\nGwaihir 125\n2 grands aigles 180\nArwen 60", "5 guerriers"),  # All of the above
        ("Dragon Emperor", "Black Dragon shield x5"),
        ("Éomer", "4 fils d'Eorl 88 - 3 cavaliers 39"),
        ("Gorbag", "88 orques"),  # Rather a price
        ("Éomer\n6 gardes royaux", "Montés :"),
        (DWARVES, "ou"),  # What follows may be no part of the list
        (DWARVES, "My opponent:"),
        ("Éomer\n6 cavaliers du Rohan\nTotal : 160 pts", "6 cavaliers"),
        ("Gimli\n10 guerriers nains : 80 pts", "boucliers : 5 pts"),  # The price of five
        ("Roi-Sorcier", "1 Siege Veteran"),
        ("Gimli\n6 nains", "Arcs : 3"),
        ("Gorbag", "12 orcs with banners"),  # One each, or one in all
        ("Gorbag", "3 orcs with a bow"),
        ("Gorbag", "Orcs 60"),  # Sixty orcs, or the price of twelve
        ("Gorbag", "Orcs 72"),
        ("Gorbag", "Orc Captain 12"),  # It may count his warriors
        ("Gorbag", "6 orques, 8 avec arc"),
        ("Yazneg", "4 archers"),  # His army's basic warrior has no bow
        ("Háma", "Chasseur"),  # Too little of a name
        (f"{DWARVES}\nTotal : 235 pts", "Avec les points qui restent je rajoute Balin et 4 gardes de fer."),
    ],
)
def test_a_line_with_two_readings_is_asked_about(above, line):
    assert doubtful_lines(f"{above}\n{line}") == [line]


@pytest.mark.parametrize(
    ("heading", "is_asked"),
    [
        ("Troupe du capitaine", True),
        ("Troupe de Grumbar", True),
        ("Troupe 2 (x2)", True),
        ("Troupe de Gimli", False),
        ("Troupe 2", False),
    ],
)
def test_a_heading_that_may_add_models_is_asked_about(heading, is_asked):
    assert doubtful_lines(f"{DWARVES}\n\n{heading}\n6 nains arc") == [heading] * is_asked


@pytest.mark.parametrize(
    ("sentence", "is_asked"),
    [
        ("Derrière je place des rôdeurs nains pour le tir.", True),
        ("J'ai aussi une bannière.", True),
        ("I gave Gimli an elven cloak.", True),
        ("Deux d'entre eux ont des arcs.", True),
        ("Je complète avec 6 frondeurs.", True),
        ("Je n'ai pas de bannière, c'est un choix.", False),
        ("Je pourrais prendre une bannière.", False),
        ("Je n'avais plus assez de points pour une bannière.", False),
        ("Some iron guards would be nice at 700.", False),
        ("Le mur de boucliers avance et Gimli lance ses haches.", False),
        ("J'ai mis 3 semaines à la peindre.", False),
    ],
)
def test_a_sentence_is_asked_about_if_it_gives_what_the_list_lacks(sentence, is_asked):
    assert doubtful_lines(f"{DWARVES}\n\n{sentence}") == [sentence] * is_asked


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Balin (75) Capitaine nain (60)", "1 balin; 1 dwarf-captain"),
        ("Shagrat\n6 orques\nTambour", "1 shagrat; 6 orc-warrior; 1 orc-drummer"),
        ("Shagrat\n4 uruks\n4 orques sur warg", "1 shagrat; 4 mordor-uruk-hai; 4 warg-rider"),
        ("Chef gobelin\n6 gobelins", "1 moria-goblin-captain; 6 moria-goblin-warrior"),
        ("Faramir\n4 gardes de la Cour", "1 faramir; 4 guard-of-the-fountain-court"),
        ("Roi de l'Armée des Morts\n12 morts", "1 king-of-the-dead; 12 warrior-of-the-dead"),
        ("Haldir\n4 elfes sylvains, lance elfe sylvain", "1 haldir; 4 wood-elf-warrior spear"),
        ("Haldir Elf bow\n4 galadhrims", "1 haldir elf-bow; 4 galadhrim-warrior"),
        (
            "Capitaine\n8 guerriers de Númenor\nElrond\n8 hauts elfes",
            "1 captain-of-numenor; 8 warrior-of-numenor; 8 high-elf-warrior; 1 elrond",
        ),
        ("Faramir\n12 rangers\n\n1 héros, 12 guerriers", "1 faramir; 12 ranger-of-gondor"),
        ("Faramir\n12 rangers\nLegolas", "1 faramir; 12 ranger-of-gondor; 1 legolas"),
        ("Roi nain C6/4+ F4 D8 A2 PV2 B5\n6 nains", "1 dwarf-king; 6 dwarf-warrior"),
        ("Lurtz\nScouts: 10 (5 shield 5 bow)", "1 lurtz; 5 uruk-hai-scout shield; 5 uruk-hai-scout uruk-bow"),
        ("Troupe de Balin\n6 nains", "1 balin; 6 dwarf-warrior"),
        (
            "Haldir\n\n6 galadhrims\n\n3 arcs\n\n2 avec lance\n\n1 avec bouclier",
            "1 haldir; 3 galadhrim-warrior elf-bow; 2 galadhrim-warrior spear; 1 galadhrim-warrior shield",
        ),
        ("Gorbag + capitaine orque", "1 gorbag; 1 orc-captain"),
        ("Lurtz, Uruk-hai Scout Captain\n6 scouts", "1 lurtz; 6 uruk-hai-scout"),
        ("Ashrak\n4 araignées géantes : 140 pts", "1 ashrak; 4 giant-spider"),
        ("Dwalin\nKili\nFili\nBilbon Sacquet", "1 dwalin; 1 kili; 1 fili; 1 bilbo-of-thorins-company"),
        ("4 chevaliers montés de Dol Amroth", "4 knight-of-dol-amroth horse"),
        ("Gimli\n4 rôdeurs nains arc long nain", "1 gimli; 4 dwarf-ranger bow"),
    ],
)
def test_a_line_with_one_reading_is_not(text, answer):
    choices, report = read(text)
    assert (models_in(choices), report.doubtful) == (models(answer), [])


@pytest.mark.parametrize(
    ("line", "engine"),
    [
        ("1 tambour avec ses 2 gobelins", "moria-goblin-drum"),
        ("Goblin drum with its 2 goblins", "moria-goblin-drum"),
        ("Baliste naine et ses deux nains", "dwarf-ballista"),
    ],
)
def test_an_engines_own_crew_adds_no_model(line, engine):
    choices, report = read(f"Durburz\n{line}" if "goblin" in engine else f"Gimli\n{line}")
    assert ([unit.profile for unit in choices.units[1:]], report.doubtful) == ([engine], [])


def test_warriors_who_may_be_an_engines_crew_are_asked_about():
    assert len(read("Gimli\nBaliste naine avec 2 nains")[1].doubtful) == 1
    choices, report = read("Suladan\nMumak avec ses 12 haradrim")
    assert (choices.units[-1].count, report.doubtful) == (12, [])


@pytest.mark.parametrize(
    ("text", "profiles"),
    [
        ("Seigneur Elrond, cheval\n6 hauts elfes", ["elrond", "high-elf-warrior"]),
        ("Gorbag, bouclier\n6 orques\nGénéral : Gorbag", ["gorbag", "orc-warrior"]),
        (
            "Gimli\n10 nains\n5 rangers nains\n\nSummary:\n15 warriors",
            ["gimli", "dwarf-warrior", "dwarf-ranger"],
        ),
        ("Les Barbus\nGimli\n6 nains", ["gimli", "dwarf-warrior"]),
    ],
)
def test_a_title_or_a_summary_is_no_unit(text, profiles):
    choices, report = read(text)
    assert ([unit.profile for unit in choices.units], report.doubtful) == (profiles, [])


def test_an_unknown_name_in_a_warbands_label_is_asked_about():
    assert [line.number for line in read("Gimli\nTroupe de Grumbar : 6 nains")[1].doubtful] == [2]


def test_gear_after_a_name_that_is_typed_twice_is_for_the_second_alone():
    choices, _ = read("Capitaine orque et capitaine orque avec bouclier\n6 orques")
    assert [unit.options for unit in choices.units[:2]] == [(), ("shield",)]


@pytest.mark.parametrize(
    "post",
    [
        "Theoden\n6 cavaliers\nMerci\nEomer\nA bientôt",
        "Elladan\nElrohir\n(tous deux à cheval)",
        "Theoden\nEomer\n4 gardes royaux\n(tous à cheval)",
        "Faramir\n6 guerriers de Minas Tirith avec bouclier\n    4 avec arc",
        "Faramir\n6 guerriers de Minas Tirith avec bouclier (+ 4 avec arc)",
        'Faramir\n8 guerriers de Minas Tirith bouclier\n8 " " lance\n4 " " arc',
        "Nom\tEquipement\tNb\tPts\nDurburz\t\t1\t60\nGobelin\tbouclier\t12\t60\n\tlance\t8\t40\n\tarc\t4\t20",
        "Balin\n4 gardiens des caveaux (2 équipes)\n10 guerriers nains",
        "Kardush\nGrande Bête de Gorgoroth\n9 archers orques dans le howdah",
        "Le Prince de Dol Amroth\n12 chevaliers de Dol Amroth\nForlong",
        "Seigneur de Khand sur char\nChef de Khand à cheval\n2 conducteurs de char",
        "Faramir\nHéros nain\n6 guerriers nains",
        "Theoden\n1 héros du Rohan à cheval\n6 cavaliers du Rohan",
        "Gorbag\nHéros orque\n6 orques",
        "Gorbag\n(Capitaine orque)\n6 orques",
        "Theoden\n10 guerriers du Rohan (6 + 1 bouclier) = 70",
        "Faramir\n10 guerriers de Minas Tirith (1 lance + 1 bouclier) 90 pts",
        "Lurtz\nCapitaine uruk-hai + 10 uruks pique (x2)",
        "Gorbag\n12 orques\nJe possède aussi :\n1 troll du Mordor\n6 chevaucheurs de wargs",
        "Gorbag\n6 orques avec bouclier (x2)",
        "Gorbag\nChaman orque (6)\n6 orques",
        "Theoden\n6 cavaliers du Rohan\n1 porte-bannière à pied",
        "Durburz\n12 gobelins + tambour",
        "Durburz\n1 gobelin avec tambour\n12 gobelins",
        "Lurtz\n12 éclaireurs dont 1 tambour",
        "Elrond\nRoi elfe\n6 hauts elfes",
        "Gorbag\nLe Maréchal sur ombre ailée\n12 orques",
        "Theoden\n6 guerriers avec bouclier\n-6 guerriers",
        "Theoden\n6 cavaliers du Rohan\n12 à pied",
        "Lurtz\nBaliste + 3 uruks (65 pts)\n12 uruks",
        'Capitaine nain "Thorin"\n12 nains',
        "Bandobras\n12 hobbits avec arc",
        "Gimli\n10 boucliers nains\n4 archers nains",
        "Halbarad + cheval + bannière\n6 rôdeurs du nord",
        "Gorbag\nChaman orque\n24 orques\nDéploiement :\nGorbag + 12 orques\nChaman + 12 orques",
        "Capitaine orque\n12 orques\nListe corrigée :\nCapitaine orque\n10 orques",
        "Gorbag\n12 orques\nProchains achats :\n1 troll",
        "Gorbag\n12 orques\nEn face : Gimli et 12 nains",
        "Durburz\n24 gobelins dont 33% d'archers",
        "Bandes 1, 2 et 3 :\nCapitaine orque\n12 orques bouclier",
        "2 capitaines orques\n12 orques bouclier chacun",
        "Faramir\n12 guerriers de Minas Tirith dont un sur deux avec lance",
        "Faramir\n12 WoMT: 6 shields, 6 spears and a banner",
        "Fimbul\n1x Fell Warg\n6 Hunter Orcs",
        "Gorbag\n12 Orcs\nWitch King on horse\nMight: 5\nModels: 14",
        "Warband 1 (all mounted)\nEomer\n6 Royal Guard",
        "Faramir\n12 WoMT\n6 Osgiliath Veterans\nAll with shields",
        "Faramir\n4 WoMT w/ shield\n4 WoMT w/ spear\n4 WoMT w/ both",
        "Faramir\n12 WoMT w/ shields and spears (6/6)",
        "Gorbag\n12 Morannon Orcs (6x shield, 6x shield, spear)",
        "Faramir\n12 WoMT w/ shields, spears (6)",
        "Balin\nVault Warden Team [25pts]\n. Foe Spear\n. Iron Shield",
        "2x warbands of:\nOrc Captain\n12 Orcs w/ shields",
        "3 Orc Captains\neach with 6 Orcs w/ shields and 6 Orcs w/ spears",
        "Gorbag\nMordor Catapult\nTroll\n12 Orcs",
        "Gorbag\nOrc Captain (Grishnakh model)\n12 Orcs",
        "Theoden\n12 guerriers du Rohan\n_________________\nGandalf le gris",
        "Elladan, Elrohir avec armures lourdes\n6 hauts elfes",
        "Eowyn à cheval en armure\n6 cavaliers",
        "Gorbag\nLanciers :\n6 orques\nAutres :\n6 orques du Morannon",
        "Gorbag\nCavalry\n6 Warg Riders\nOrc Shaman\n12 Orcs",
        "Gorbag\n12 orques\n13 figurines\n+ 1 bannière",
        "Héros : Nazgul\n- Khamul\n- Gorbag",
        "Imrahil à cheval en armure, lance",
        "Gorbag\n6 orques, 6 avec bouclier, 6 avec lance",
        "Theoden\n6 gardes royaux à cheval\n1 porte-bannière (35 pts)",
        "Theoden, Eomer, Eowyn avec javelots",
        "Gorbag + 12 orques, tous avec boucliers",
        "Gorbag\nCapitaine orque\nCapitaine orque 2\n24 orques",
        "Bande 1 (12 orques)\nGorbag\n6 orques lance\n6 orques arc",
        "Gorbag\n12 orques :\n6 orques avec lance\n4 orques avec arc",
        "Gorbag\n12 orques, dont\n6 avec lance\n6 orques avec arc",
        "Gorbag\nCatapulte\nTroll du Mordor\n12 orques",
        "Lurtz\nBaliste + capitaine uruk-hai\n12 uruks",
        "Theoden, Eomer, Gamling à cheval",
        "Saroumane\n1 bombe\n2 sapeurs\n10 uruks",
        "Saroumane\n2 sapeurs (80 pts)\n10 uruks",
        "Faramir\nTrébuchet avec servant supplémentaire x2",
        "Gorbag\nRoi sorcier\n- puissance (15 pts)\n- volonté (25 pts)\n12 orques",
        "Faramir\nBannière\n12 guerriers de Minas Tirith",
        "Theoden, Eomer, 24 guerriers du Rohan (soit 8 arcs, 8 boucliers, 8 javelots)",
        "Gorbag, Grishnakh, 24 orques dont 8 archers (soit 33% d'arcs), 1 bannière",
        "Theoden, Eomer, 24 guerriers du Rohan dont au total 8 avec arc",
        "Gorbag\nGuerriers et archers :\n12 orques\n6 orques avec arc",
        "Gorbag\nÉpéistes et lanciers :\n6 orques avec bouclier\n6 orques avec lance",
        "Roi sorcier\nÊtres des Galgals\nBuhrdur\n12 orques",
        "Gorbag\nPisteurs\n12 orques",
        "Theoden\nCavalerie :\n6 gardes royaux (60 pts)",
        "Theoden\n12 guerriers du Rohan (comptent comme gardes royaux)",
        "Theoden, Eomer et Theodred avec javelots et bouclier",
        "Gorbag\n12 orques\nPour finir un troll !",
        "Galadriel\n12 galadhrims\nSeigneur elfe\n12 galadhrims",
    ],
)
def test_a_wording_that_cannot_be_read_surely_is_asked_about(post):
    assert read(post)[1].doubtful
