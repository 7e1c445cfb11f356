import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muster.importing.messages import read_any
from muster.importing.report import ImportReport, Role
from muster.text.findings import MusterError
from tests.support import DATA, opened, process, write

W = "warrior-of-rohan"


def read(text):
    account = ImportReport()
    units = read_any(text.encode(), "post", account).units
    lines = [
        " ".join([str(u.count), u.profile, *sorted(u.options), *["king"] * u.king, *["officer"] * u.officer])
        for u in units
    ]
    return "; ".join(lines), account


UNDERSTOOD = {
    "Capitaine du Rohan\n- bouclier 5 cheval 10": "1 captain-of-rohan horse shield",
    "Captain of Rohan\n- shield 5, horse 10": "1 captain-of-rohan horse shield",
    "4x Warriors of Rohan": f"4 {W}",
    "capitaine uruk\n6 piquiers": "1 uruk-hai-captain; 6 uruk-hai-warrior pike",
    "Warriors of Rohan\nx4": f"4 {W}",
    "Gimli\nNains (12)": "1 gimli; 12 dwarf-warrior",
    "- Fangorn\n- 2 ents": "1 treebeard; 2 ent",
    "9 Rohirrim avec bouclier\n1 bannière": f"9 {W} shield; 1 {W} banner",
    "6 Rohirrim à cheval\n4 cavaliers archers": "6 rider-of-rohan; 4 rider-of-rohan",
    "Capitaine, Rohan, bouclier\n4 Rohirrim": f"1 captain-of-rohan shield; 4 {W}",
    "Saroumane le Blanc\n6 uruks\nLurtz": "1 saruman; 6 uruk-hai-warrior; 1 lurtz",
    "Farmer Maggot (with Grip, Fang and Wolf)": "1 farmer-maggot",
    "Dáin Ironfoot, King Under the Mountain": "1 dain",
    "Dain, roi sous la montagne": "1 dain",
    "8 Guerriers des Morts\n11 Guerriers a la hache de Lossarnach": "8 warrior-of-the-dead; 11 axeman-of-lossarnach",
    "Durburz, roi gobelin": "1 durburz",
    "Durburz, the Goblin King": "1 durburz",
    "Éowyn, vierge guerrière du Rohan bouclier + javelots": "1 eowyn shield throwing-spears",
    "Aragorn, dit Grands-Pas armure": "1 aragorn armour",
    "Balin, son of Fundin Durin's axe": "1 balin durins-axe",
    "Thorin Oakenshield Oakenshield & pony": "1 thorin-oakenshield pony the-oakenshield",
    "2 Guerriers d’Arnor, Dúnedain lance": "2 warrior-of-arnor; 1 dunedain spear",
    "Le Chef de guerre sur mûmak, Mûmak de guerre de l’Extrême-Harad": "1 mumak-war-leader; 1 war-mumak-of-far-harad",
    "Thranduil (cheval, couronne des rois)": "1 thranduil-king-of-the-woodland-realm horse the-circlet-of-kings",
    "II) Roi Mahud sur chameau : 85": "1 mahud-king war-camel",
    "[Bande 2] Fimbul + warg = 60": "1 fimbul fell-warg",
    "6 nains des MdF lance": "6 iron-hills-dwarf spear",
    "4 dwarves\n\nDwarves W11 D2 L6": "4 dwarf-warrior",
    "7 numénoréens lance, puis capitaine de Numenor": "7 warrior-of-numenor spear; 1 captain-of-numenor",
    "2 rôdeurs de Morgul": "2 morgul-stalker",
    "Lurtz\n\nMachines de guerre\n1 baliste d'assaut": "1 lurtz; 1 isengard-assault-ballista",
    "Lurtz\n6 orcs\n\nKeep the phalanx tight and dont let them round.": "1 lurtz; 6 orc-warrior",
    "Halbarad\n8 Rangers of Arnor\n\n9 bows, 3 Might. Yes I know its cheesy": "1 halbarad; 8 ranger-of-arnor",
    "- 12 x guerriers du rohan avec boucliers": f"12 {W} shield",
    "4 Guerriers du Rohan\n\nA+ Marc": f"4 {W}",
    "4 Warriors of Rohan\n--\nW/L/D 12/3/1": f"4 {W}",
    "- 4 Rangers of Gondor": "4 ranger-of-gondor",
    "Guerriers du Rohan x12, arcs": f"12 {W} bow",
    "Rohan Warriors with shields x 6": f"6 {W} shield",
    "vingt-quatre Rohirrim équipés d'arcs et de javelots": f"24 {W} bow throwing-spears",
    "1. Théoden, roi du Rohan, à cheval": "1 theoden horse",
    "Theoden (roi, officier), bouclier": "1 theoden shield king officer",
    "Gorbag, Orc Captain w/ shield": "1 gorbag shield",
    "Eomer on armoured horse [90]": "1 eomer horse light-barding",
    "6 orques avec arcs": "6 orc-warrior orc-bow",
    "10 orcs with spears and shields": "10 orc-warrior shield spear",
    "5 guerriers haradrim avec lance": "5 haradrim-warrior war-spear",
    "3 cavaliers du Rohan avec cheval, arc et bouclier": "3 rider-of-rohan",
    "10 Rohirrim dont 3 avec arcs et une bannière": f"3 {W} bow; 1 {W} banner; 6 {W}",
    "8 Ourouks - 5 boucliers / 3 arbalètes": "5 uruk-hai-warrior shield; 3 uruk-hai-warrior crossbow",
    "6 orcs (shields, 3x spears)": "3 orc-warrior shield spear; 3 orc-warrior shield",
    "6 nains avec boucliers et 6 autres avec arcs": "6 dwarf-warrior shield; 6 dwarf-warrior dwarf-bow",
    "Lurtz, 5 orques et deux wargs": "1 lurtz; 5 orc-warrior; 2 warg",
    "Sharku sur warg": "1 sharku warg",
    "Legolas et Gimli": "1 legolas; 1 gimli",
    "[b]ROHAN[/b]\n10 warriors\n4 cavaliers": f"10 {W}; 4 rider-of-rohan",
    "Faramir\n8 guerriers\nGimli\n8 guerriers": "1 faramir; 8 warrior-of-minas-tirith; 1 gimli; 8 dwarf-warrior",
    "**Éomer**\n* cheval\n* bouclier\n6 archers": f"1 eomer horse shield; 6 {W} bow",
    "Nazgul avec destrier noir, 3x Volonté": "1 ringwraith 3x extra-will black-steed",
    "12 Rohirrim sans bouclier ni arc": f"12 {W}",
    "12 Rohirrim w/o shields or bows": f"12 {W}",
    "10 Rohirrim avec bouclier dont 2 sans bouclier": f"2 {W}; 8 {W} shield",
    "5 Rohirrim avec bouclier et 5 avec arc": f"5 {W} shield; 5 {W} bow",
    "10 Rohirrim, 5 with shields and 5 with bows": f"5 {W} shield; 5 {W} bow",
    "12 Rohirrim dont un avec arc": f"1 {W} bow; 11 {W}",
    "10 Rohirrim, half with bows": f"5 {W} bow; 5 {W}",
    "10 orcs, 4 of them with spears": "4 orc-warrior spear; 6 orc-warrior",
    "2 capitaines du Rohan, 1 cheval chacun": "2 captain-of-rohan horse",
    "10 guerriers nains avec armes à deux mains": "10 dwarf-warrior two-handed-weapon",
    "Rohan 500\nCavaliers du Rohan : 6\nRangers of Gondor (5)": "6 rider-of-rohan; 5 ranger-of-gondor",
    "Guerriers du Rohan 12 bouclier": f"12 {W} shield",
    "Je joue Théoden avec 12 guerriers du Rohan": f"1 theoden; 12 {W}",
    "[list][*]Eomer [*]Eowyn [*][s]Hama[/s][/list]\nPas de Gamling": "1 eomer; 1 eowyn",
    "Gorbag, seigneur des ténèbres\nRègles : magie\n5 orques\nCruauté": "1 gorbag king; 5 orc-warrior",
    "Lurtz\n10 uruks piques 100": "1 lurtz; 10 uruk-hai-warrior pike",
    "Roi Sorcier 3/15/2": "1 witch-king 2x extra-fate 3x extra-might 5x extra-will",
    "1 - Gimli\n2 - Prince Theodred\n3 - Aragorn, Isildur's Heir": "1 gimli; 1 theodred; 1 aragorn",
    "Amdur\n8 Black Dragons": "1 amdur; 8 easterling-warrior black-dragons",
    "Orcs of Mordor:\nShield, spear x6\nBow x3": "6 orc-warrior shield spear; 3 orc-warrior orc-bow",
    "5 dwarves with shields 45pts\n5 with bows 45pts": "5 dwarf-warrior shield; 5 dwarf-warrior dwarf-bow",
    "Boromir of Gondor\n2 x 3 WoMT": "1 boromir; 6 warrior-of-minas-tirith",
    "Fimbul - bow, 6 Fell Wargs": "1 fimbul; 6 fell-warg",
    "Durburz, Cave Troll, Cave Troll": "1 durburz; 1 cave-troll; 1 cave-troll",
    "Lurtz\n6 Scouts, Uruk-hai, bows": "1 lurtz; 6 uruk-hai-scout uruk-bow",
    "Northern raid\n6 Rohirrim": f"6 {W}",
    "Vengeance\n1 Gimli\n6 dwarves": "1 gimli; 6 dwarf-warrior",
    "Balins expedition 500pts\nBalin\n6 Khazad Guard": "1 balin; 6 khazad-guard",
    "Re: Harad 500 pts\nSuladan\nsoit 90 points, 1 figouze": "1 suladan",
    "Gimli\nModifié par Krapouk, 14 mars 2008 - 19:42.\nCiter\nHaut": "1 gimli",
    "Sam 27 Déc - 10:41\nElrond": "1 elrond",
    "Kardush : pour aller chercher les objectifs\n6 orques": "1 kardush; 6 orc-warrior",
    "Gorbag 55\n9 orques 45\nTotal : 100\nJe prendrais bien Shagrat un jour": "1 gorbag; 9 orc-warrior",
    "Théoden cheval capa\n4 Goblin Mercs": "1 theoden horse light-barding; 4 goblin-mercenary",
    "T1 : Gorbag\nT2 : Cap. orque (bcl)": "1 gorbag; 1 orc-captain shield",
    "Durburz\n2 packs of 12 goblins": "1 durburz; 24 moria-goblin-warrior",
    "2 capitaines orques avec 6 orques chacun": "2 orc-captain; 12 orc-warrior",
    "8 Rohirrim 4/4 shield/bow": f"4 {W} shield; 4 {W} bow",
    "Angbor\n7 Haches de Lossarnach": "1 angbor; 7 axeman-of-lossarnach",
    "Haldir (la version du Gouffre de Helm)": "1 haldir-defender-of-helms-deep",
    "Elladan et Elrohir avec armures lourdes": "1 elladan heavy-armour; 1 elrohir heavy-armour",
    "Champion du roi et ses 2 hérauts": "1 kings-champion",
    "Nahir (Chef Haradrim, arc)\nLe mur : 6 haradrims": "1 haradrim-chieftain bow; 6 haradrim-warrior",
    "6 orcs (30)\n6 orcs with spears (36)\nOrc with banner (30)": "6 orc-warrior; 6 orc-warrior spear; "
    "1 orc-warrior banner",
    "Mumak\n  Rappelling Lines, Rocks!": "1 mumak rappelling-lines rocks",
    "Easterling Kataphrakt\n  4x Kataphrakt": "4 easterling-kataphrakt",
    "Warband 1: Gothmog, Lieutenant of Morgul\nTotal: 130 pts\n1 model": "1 gothmog-of-morgul",
}


@pytest.mark.parametrize("text", UNDERSTOOD)
def test_forum_habits(text):
    lines, account = read(text)
    assert (lines, account.doubtful) == (UNDERSTOOD[text], [])


@pytest.mark.parametrize(
    ("line", "reported"),
    [
        ("1 baliste", "baliste"),
        ("18 Warriors of Rohan - 6 of each", "6 of each"),
        ("18 guerriers du Rohan (6 de chaque)", "6 de chaque"),
        ("Gandalf", "It could be: Gandalf the White"),
        ("5 Mirkwood giant spiders", "Mirkwood Spider"),
        ("3 ents avec bazookas", "bazookas"),
        ("4 orcs, 6 spears", "6 in a group of 4"),
        ("Gimli 3", "number 3"),
        ("0 ents", "count"),
        ("11 Araignes de la Forêt Noire", "more than once"),
        ("Treebeard, Ent", "second unit"),
        ("4 dwarves with bows, 1 with banner", "more than one way"),
        ("6 hunter orcs: fell warg, 3 fell wargs", "more than one way"),
        ("10-12 ents", "more than one way"),
        ("Gimli?", "may or may not"),
        ("2x Warband:\nGimli", "several lines"),
        ("Gimli\nBoth on horses", "several lines"),
        ("List 2\nGimli", "second list"),
        ("4 dwarves (S)", '"S" is no gear'),
        ("Eomer's Knights - 5", "Knights"),
        ("4 dwarves\nAll the dwarves have shields.", "may change the list"),
        ("4 dwarves\n9 models", "9 models there, and 5 here"),
        ("4 dwarves 64 pts", "may be misread"),
        ("Warriors of Rohan with shields", "how many"),
        ("A very odd hero that I made up - 80 pts", "may change the list"),
        ("Théoden roi", "just his title"),
        ("Gimli, the Forsaken", "Forsaken"),
        ("6 dwarves avec un troll", "unit of its own"),
        ("Values", "no sure match"),
        ("Gimli ou Faramir", "choice"),
        ("6 dwarves\n4 Khazad Guard\n2 Iron Guard\n13 dwarves", "number of the models above"),
        ("6 dwarves\nGimli\n4 with shields", "names no unit"),
        ("6 dwarves - magic boomerangs", "looks like a remark"),
        ("6 uruks\n(que des éclaireurs)", "may change the list"),
        ("Beorm the Bold", "no sure match"),
        ("Thulvar the Grim", "no profile"),
    ],
)
def test_nothing_is_dropped_in_silence(line, reported):
    report = read(f"Legolas\n{line}")[1]
    assert report.doubtful and reported in " ".join(report.summary())


@pytest.mark.parametrize("below", ["12 dwarves", "Gimli\n12 dwarves"])
def test_a_first_line_may_be_a_hero_whom_muster_lacks(below):
    (line,) = read(f"Thulvar the Bold\n{below}")[1].doubtful
    assert line.number == 1 and "may be the title" in str(line.doubts[0])


@pytest.mark.parametrize(
    ("text", "version"),
    [
        ("Boromir, horse\n6 Citadel Guard", "boromir-captain-of-the-white-tower"),
        ("Legolas, horse\n6 Mirkwood Elves", "legolas-prince-of-mirkwood"),
        ("Thorin, Orcrist\n6 Warriors of Erebor", "thorin-king-under-the-mountain"),
        ("Saruman\nElrond\nGaladriel", "saruman-the-white"),
    ],
)
def test_the_army_below_a_hero_tells_his_version(text, version):
    assert read(text)[0].split()[1].strip(";") == version


def test_a_bare_name_is_sure_only_if_something_tells_the_version():
    (line,) = read("Galadriel\nThéoden\n6 Rohirrim")[1].doubtful
    assert {reading.key for reading in line.readings} == {"1 × galadriel", "1 × galadriel-protectress"}
    for post in ("Galadriel\n6 Galadhrim", "Galadriel 130\nThéoden\n6 Rohirrim"):
        lines, report = read(post)
        assert lines.startswith("1 galadriel;") and not report.doubtful


def test_a_formation_named_in_words():
    post = "Théoden, officier\n10 Rohirrim bouclier\n6 Rohirrim javelots\nFormation en carré de 16"
    (formation,) = read_any(post.encode(), "post", ImportReport()).formations
    assert (formation.kind, formation.officer, formation.size) == ("square", "theoden", 16)
    assert read(post.replace("16", "25"))[1].doubtful


def test_guesses_and_typed_prices_are_reported_and_never_trusted():
    guessed = " ".join(read("Faramri : 10 pts\n10 guerriers du Gondor avec bannière")[1].summary())
    assert (
        '"Faramri" read as Faramir' in guessed
        and "10 there, 70 by our rules" in guessed
        and "given to one model" in guessed
    )


@pytest.mark.parametrize(
    ("name", "code", "total"),
    [("gondor.en", 0, "223"), ("isengard.fr", 0, "328"), ("rohan.fr", 1, "4235/12")],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_samples(muster, name, code, total, encoding):
    text = (DATA / "typed" / f"{name}.txt").read_text(encoding="utf-8")
    assert (
        muster("import", write("post", text.replace("\n", "\r\n").encode(encoding)), "-o", "a.toml").code
        == code
    )
    assert str(opened("a.toml").assess().total) == total
    assert ("isengard-assault-ballista" in opened("a.toml").text) == ("baliste" in text)


def test_standard_input_and_stock_mechs():
    assert process("import", "-", "-o", "a.toml", input=b"Ma lance\n2x Fennec\n- Haboob").returncode == 0
    assert [unit.design for unit in opened("a.toml").choices.units] == ["fennec", "fennec", "haboob"]


def test_an_import_never_overwrites_unasked(muster):
    write("a.toml", "precious")
    assert muster("import", write("post", "2 ents"), "-o", "a.toml").code == 2
    muster.ok("import", "post", "-o", "a.toml", "--force")


WORDS = "1 2 0 12 99999 x × un dont avec et autres roi bannière arcs warg Théoden guerriers Rohan Sauron Volonté pts , ; : ( ) [ ] { } / - \n \n".split(
    " "
)
WORDS += [
    "Jeu : Terre du Milieu\n",
    "Jeu : Sandstorm\n",
    "Formation :",
    "Genre :",
    "Blindage :",
    "Équipement :",
    "Limite :",
    "Fennec",
    "1/0",
    "²",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=25).map(" ".join))
def test_any_text_gives_a_list_or_a_refusal(text):
    try:
        assert read_any(text.encode(), "post", ImportReport()).game in ("middle-earth", "sandstorm")
    except MusterError as problem:
        assert str(problem)


def test_an_undertaking_in_a_title_is_no_engine():
    units, account = read("Assault on Helm's Deep\nLurtz\n6 orcs")
    assert units == "1 lurtz; 6 orc-warrior" and not account.doubtful


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        (
            "im just bringing Bill, Bert and Tom lol. 400 on the nose",
            "1 bill-the-troll; 1 bert-the-troll; 1 tom-the-troll",
        ),
        (
            "I ran Corsairs at the weekend. List was Dalamyr leading 8 corsairs with shields. "
            "The throwing daggers do so much more than you expect.",
            "1 dalamyr; 8 corsair-of-umbar shield",
        ),
        ("Elrond, horse\nGaladriel", "1 elrond horse; 1 galadriel-protectress"),
        ("Lurtz\n6 orcs with croosbow", "1 lurtz; 6 orc-warrior crossbow"),
    ],
)
def test_a_doubtful_line_s_first_offer_is_what_was_meant(text, offered):
    units, account = read(text)
    assert units == offered and account.doubtful


def test_a_line_with_no_unit_above_it_is_not_gear():
    (line,) = read("Pas faux ! Du coup nouvelle mouture :\nImrahil\n9 archers de la Racine Noire")[1].doubtful
    assert (line.number, line.role) == (1, Role.UNREAD)


def test_a_force_in_loose_words_is_not_read_as_another_games_army():
    account = ImportReport()
    text = "Sandstorm 5000\n2 khamsin\nun Fennec piloté par Gégé (vétéran)\n3 chars\nmerci\nà samedi"
    force = read_any(text.encode(), "post", account)
    assert ([unit.design for unit in force.units], force.limit) == (["khamsin"] * 2, 5000)
    assert [reading.key for reading in account.doubtful[0].readings] == ["1 × fennec"]


def test_a_first_line_that_names_a_design_is_no_title_without_a_question():
    account = ImportReport()
    read_any("un Fennec piloté par Gégé\n2 khamsin".encode(), "post", account)
    assert [line.number for line in account.doubtful] == [1]


def test_a_heros_price_is_not_offered_as_his_count():
    (line,) = read("Boro (capitaine de la tour blanche) + canasson .... 190\n6 gardes de la citadelle")[
        1
    ].doubtful
    assert {reading.key.partition(" ")[0] for reading in line.readings} == {"1"}


@pytest.mark.parametrize(
    "head",
    ["Alpha - 4000 pts, 100 t", "Alpha\nLimit: 4000 points, 100 tons", "Alpha 4000\nTonnage : 100 t"],
)
def test_a_forces_limit_in_tons_is_read(head):
    account = ImportReport()
    force = read_any(f"{head}\nun Haboob\nFennec".encode(), "post", account)
    assert (force.name, force.limit, force.tons_limit, len(force.units)) == ("Alpha", 4000, 100, 2)
    assert account.doubtful == []


@pytest.mark.parametrize("heading", ["Not in the list:", "Hors liste :", "À acheter plus tard :", "Liste 2"])
def test_what_follows_a_doubtful_heading_is_left_out_by_one_answer(heading):
    text = f"Gimli\n10 guerriers nains\n\n{heading}\n6 gardes de Khazad\n3 zzzzzz\n20 figurines".encode()
    account = ImportReport()
    read_any(text, "post", account)
    line = account.doubtful[0]
    assert (line.number, line.is_guessed) == (4, False)
    settled = ImportReport(answers={4: line.readings[0].key})
    assert [unit.count for unit in read_any(text, "post", settled).units] == [1, 10]
    assert settled.doubtful == []


def test_a_sentence_that_presents_the_list_is_not_its_name():
    text = "Voici ma liste corrigée :\nÉomer\nune douzaine de cavaliers du Rohan"
    account = ImportReport()
    choices = read_any(text.encode(), "post", account)
    assert (choices.name, choices.units[1].count, account.doubtful) == ("", 12, [])
