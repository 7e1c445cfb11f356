from email.message import EmailMessage
from pathlib import Path

import pytest

from muster.lists.sharing import fragment_of
from muster.workspace.folder import file_stem
from tests.campaign.organiser import Organiser, evil, good
from tests.scripted import play
from tests.support import club_file, force_file, opened, unit, write

ROHAN = "Théoden\n12 guerriers du Rohan\n"
UNITS = [("theoden", 1), ("warrior-of-rohan", 12)]
MORDOR = "Gorbag\n20 guerriers orques\n"


def test_a_summary_gives_one_line_a_list(muster):
    good("l/rohan", player="Ana", limit=100)
    evil("l/mordor", unit("orc-warrior", count=30), unit("hama"), player="Zoé", limit=100)
    force_file({"design": "fennec"}, file="l/mechs.toml")
    write("l/broken.toml", "format = ")
    club_file("", file="l/club.toml")
    result = muster("check", "l", "--summary")
    broken, mechs, mordor, rohan = (" ".join(line.split()) for line in result.out.splitlines())
    assert result.code == 2 and broken.startswith("broken.toml – – – UNREADABLE") and mechs.endswith("legal")
    assert (
        mordor.startswith("mordor.toml Zoé Evil 200 / 100 ILLEGAL The list costs 200")
        and "side" not in mordor
    )
    assert rohan == "rohan.toml Ana Good 60 / 100 legal"
    assert [muster("check", f"l/{key}.toml", "--summary").code for key in ("rohan", "mordor")] == [0, 1]


def saved_mail(body, subtype="plain", attachment=None):
    message = EmailMessage()
    message["From"], message["Subject"] = "Élise Roy <elise@example.org>", "Ma liste"
    message.set_content(body, subtype=subtype, cte="quoted-printable")
    if attachment:
        message.add_attachment(attachment[1].encode(), "application", "octet-stream", filename=attachment[0])
    return message.as_bytes()


OWN_FILE = 'format = 1\ngame = "middle-earth"\nclub = "gone.toml"\nunits = [{profile = "theoden"}, {profile = "warrior-of-rohan", count = 12}]'
MAILS = {
    "bare": (ROHAN, "entry"),
    "headers": (
        f"De\xa0: Élise\xa0Roy <elise@example.org>\nÀ : club@example.org\nObjet : Mordor, me voilà\n\n{ROHAN}-- \nGorbag",
        "Élise Roy",
    ),
    "an address alone": (f"From: elise@example.org\nSubject: Sauron\n\n{ROHAN}\nSent from my phone", "elise"),
    "a named player": (f"De : Papa\n\nJoueur : Léo\n{ROHAN}", "Léo"),
    "forwarded": (
        f"De : Club\n\nPour info\n---------- Forwarded message ---------\nDe : Élise Roy [mailto:e@example.org]\nDate : hier\n\n{ROHAN}",
        "Élise Roy",
    ),
    "quoted": (
        "De : Club\n\nMerci\n\nLe 3 mars 2026 à 10:12, Élise Roy <e@example.org> a écrit :\n> Théoden\n> 12 guerriers du Rohan",
        "Élise Roy",
    ),
    "saved": (saved_mail(ROHAN), "Élise Roy"),
    "html": (
        saved_mail("<style>p{}</style><p>Th&eacute;oden<br>12 guerriers\n du Rohan</p>", "html"),
        "Élise Roy",
    ),
    "attached": (saved_mail("Ci-joint.", attachment=("liste.txt", ROHAN)), "Élise Roy"),
    "our own file": (saved_mail("Ci-joint.", attachment=("liste.toml", OWN_FILE)), "Élise Roy"),
}


@pytest.mark.parametrize("kind", MAILS)
def test_an_email_gives_its_list_and_its_player(muster, kind):
    write("in/entry.txt", MAILS[kind][0])
    muster.ok("import", "in")
    choices = opened("in/entry.toml").choices
    assert ([(each.profile, each.count) for each in choices.units], choices.player) == (UNITS, MAILS[kind][1])


def test_a_reply_that_quotes_an_older_list_gives_the_newer_and_says_so(muster):
    write(
        "in/a.txt",
        f"From: Ana\n\n{ROHAN}\nOn 3 March 2026 at 10:12, Ana wrote:\n> Gorbag\n> 20 guerriers orques",
    )
    result = muster("import", "in")
    assert (
        result.code == 1
        and "several lists" in result.out
        and opened("in/a.toml").choices.units[0].profile == "theoden"
    )


def test_a_folder_imports_in_one_go_and_again_for_a_late_entry(muster):
    write("in/ana.txt", ROHAN + "3 zzzzzz")
    write("in/empty.txt", " ")
    result = muster("import", "in", "-o", "lists")
    assert result.code == 2 and "1 line is in doubt" in result.out and "1 list written" in result.out
    Path("in/empty.txt").unlink()
    mended = good("lists/ana", player="Ana").read_bytes()
    write("in/Zoé.txt", MORDOR)
    assert "left as they were" in muster.ok("import", "in", "-o", "lists").out
    assert (
        Path("lists/ana.toml").read_bytes() == mended and muster("import", "in", "-o", "one.toml").code == 2
    )
    Organiser(muster).ok("start", "lists")
    assert [(each["player"], each["side"]) for each in Organiser(muster).state()["armies"]] == [
        ("Ana", "good"),
        ("Zoé", "evil"),
    ]


def test_a_tournament_under_a_club_from_emails_to_pairings_in_french(muster, monkeypatch):
    for name, text in (("ana", ROHAN), ("bea", ROHAN), ("leo", MORDOR), ("zoe", MORDOR)):
        write(f"in/{name}.txt", f"De : {name.title()}\n\n{text}")
    club_file("limit = 300")
    entries = ["courriels", "in", "club.toml", ""]
    start = ["campagne", "tournoi", "Open", "club.toml", "dossier", "in", "ok", ""]
    rounds = ["tirer", "Raid", "oui", "", "échanger", "leo", "zoe", "", "joueur", "bea", "Béatrice", ""]
    result = ["saisir", "ana", "zoe", "7-2", "oui", ""]
    play(
        muster,
        monkeypatch,
        "--lang fr",
        *entries,
        *start,
        *rounds,
        *result,
        "imprimer",
        "appariements",
        "non",
    )
    state = muster.ok("campaign", "show", "open.toml", "--json").json
    assert state["tournament"] and state["rounds"][0]["tables"] == [["ana", "zoe"], ["bea", "leo"]]
    assert [(each["player"], each["limit"]) for each in state["armies"][:2]] == [
        ("Ana", "300"),
        ("Béatrice", "300"),
    ]
    battle = state["battles"][0]
    assert [battle[key] for key in ("name", "winner", "score", "scenario")] == [
        "Ronde 1, table 1",
        "zoe",
        [7, 2],
        "Raid nocturne",
    ]
    assert Path("output/open-ronde-1.pdf").exists()


def players_in(folder):
    return {path.name: opened(path).choices.player for path in sorted(Path(folder).glob("*.toml"))}


@pytest.mark.parametrize("is_recorded", [True, False], ids=["", "after an earlier release"])
@pytest.mark.parametrize(
    ("first", "late"), [("René.txt", "Rene.txt"), ("Rene.txt", "René.txt"), ("a.txt", "a.eml")]
)
def test_a_late_entrant_whose_file_has_a_like_name_is_imported_once(muster, first, late, is_recorded):
    write(f"in/{first}", f"Player: First\n{ROHAN}")
    muster.ok("import", "in")
    if not is_recorded:
        Path("in/.muster-imports.json").unlink()
    write(f"in/{late}", f"Player: Late\n{MORDOR}")
    assert "1 list written" in muster.ok("import", "in").out
    before = players_in("in")
    assert "0 lists written" in muster.ok("import", "in").out
    assert "2 lists written" in muster.ok("import", "in", "--force").out
    assert players_in("in") == before and sorted(before.values()) == ["First", "Late"]


def test_files_of_one_name_in_two_folders_are_two_entrants(muster):
    write("b/list.txt", f"Player: Bea\n{ROHAN}")
    muster.ok("import", "b", "-o", "lists")
    write("a/list.txt", f"Player: Ana\n{MORDOR}")
    muster.ok("import", "a", "b", "-o", "lists")
    assert players_in("lists") == {"list.toml": "Bea", "list-2.toml": "Ana"}


def test_a_source_that_changed_since_its_import_is_named(muster):
    write("in/ana.txt", ROHAN)
    muster.ok("import", "in")
    write("in/ana.txt", MORDOR)
    result = muster("import", "in")
    assert result.code == 1 and "ana.txt has changed" in result.out
    assert opened("in/ana.toml").choices.units[0].profile == "theoden"


def test_everything_in_the_folder_is_accounted_for(muster):
    write("in/ana.txt", ROHAN)
    write("in/bea.pdf", b"%PDF-1.7")
    write("in/leo.jpg", b"\xff\xd8\xff\xe0")
    write("in/late/zoe.txt", MORDOR)
    write("in/Thumbs.db", b"\0")
    good("in/own")
    result = muster("import", "in", "-o", "lists")
    _, bea, leo, _, others = result.out.splitlines()
    assert result.code == 2 and "copy its text" in bea and "this is a picture" in leo
    assert others.endswith("late, own.toml")


def test_a_list_typed_by_hand_stands_for_a_source_that_cannot_be_read(muster):
    write("in/bea.pdf", b"%PDF-1.7")
    good("in/bea", player="Béatrice")
    assert "left as they were" in muster.ok("import", "in").out


def test_the_questionnaire_says_when_a_links_club_takes_another_name(muster, monkeypatch):
    club_file("limit = 300", file="sent/club.toml")
    sent = opened(good("sent/ana", player="Ana", club="club.toml"))
    write("in/ana.txt", f"https://muster.example/#{fragment_of(sent)}")
    write(f"in/{file_stem(sent.context.club_name)}.toml", Path("sent/ana.toml").read_text(encoding="utf-8"))
    assert "-2.toml" in play(muster, monkeypatch, "", "e-mails", "in", "").seen


def test_a_summary_counts_the_lines_that_are_left_to_settle(muster):
    write("in/ana.txt", f"{ROHAN}3 zzzzzz")
    muster("import", "in")
    assert "1 imported line to settle" in muster("check", "in", "--summary").out
