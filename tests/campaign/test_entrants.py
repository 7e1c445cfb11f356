from email.message import EmailMessage
from pathlib import Path

import pytest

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
        "Raid",
    ]
    assert Path("output/open-ronde-1.pdf").exists()
