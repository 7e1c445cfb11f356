import re
from pathlib import Path

from tests.campaign.organiser import Organiser
from tests.paper.geometry import faults
from tests.support import JACKAL, ODD_NAME, force_file, king, list_file, pdf_text, unit

# The ids of these tests start with "zz".
LEAKS = re.compile(
    r"(?i)zz|\[|_|muster campaign|\b(the|and|of|round|battle|won|lost|report|slip|hand|warrior|ammo|rules|name|good|evil)\b"
)


def leaks(club):
    for flags in (["--report"], ["--pairings"], ["--slip"], ["--slip", "zz-a", "zz-b"]):
        club.ok("print", *flags, "--lang", "fr")
    files = sorted(Path("output").iterdir())
    assert [path.name for path in files] == ["c-fiche.pdf", "c-rapport.pdf", "c-ronde-1.pdf"]
    assert [fault for path in files for fault in faults(path)] == []
    return LEAKS.findall(" ".join(map(pdf_text, files)))


def test_middle_earth_papers_have_no_id_and_no_english(muster):
    club, host = Organiser(muster), [king(id="zz-roi"), unit("ent", count=9, id="zz-ents")]
    orcs = [unit("orc-warrior", "banner", id="zz-1"), unit("orc-warrior", id="zz-2")]
    club.ok(
        "start",
        list_file(*host, file="zz-a.toml"),
        list_file(*orcs, file="zz-b.toml", rulings={"experience_kept": False}),
        "--limit",
        1200,
    )
    club.beat("zz-a", "zz-b", "--banners", "zz-a=1", name="Gué")
    club.ok("advance", "zz-a:zz-roi", "courage")
    club.ok(
        "edit", "zz-b", "--from", list_file(*orcs, unit("gorbag", id="zz-3"), name="Horde", rules=["archery"])
    )
    assert club("join", list_file(*orcs, unit("hama", id="zz-4"), name="Mêlée", file="zz-c.toml")).code == 1
    club.pair()
    club.ok(
        "correct", "--name", "Gué", "--draw", "zz-a", "zz-b", "--lost", "zz-a:zz-roi=1", "--banners", "zz-a=1"
    )
    assert leaks(club) == [] and "ne s’applique plus" in pdf_text("output/c-rapport.pdf")
    assert "Test Théoden, roi du Rohan 1 0 1" in pdf_text("output/c-rapport.pdf")


def test_sandstorm_papers_have_no_id_and_no_english(muster):
    club, mechs = (
        Organiser(muster),
        [JACKAL | {"id": "zz-1", "pilot": {"name": "Ana"}}, JACKAL | {"id": "zz-2"}],
    )
    club.ok(
        "start",
        force_file(*mechs, file="zz-a.toml"),
        force_file(*mechs, {"design": "tortoise"}, file="zz-b.toml"),
    )
    club.beat(
        "zz-a",
        "zz-b",
        "--damage",
        "zz-a:zz-1=la 5, hand la, ammo 4, kills 1",
        "--damage",
        "zz-b:zz-2=wreck",
        name="Oasis",
    )
    club.ok("repair", "zz-a:zz-1", "--part", "la-hand", "--part", "la")
    club.ok("rearm", "zz-a:zz-1", "--part", "gatling-ammo")
    club.ok("promote", "zz-a:zz-1")
    club.pair()
    assert leaks(club) == [] and "Test 1 Ana (Chacal 1) 1 1 – vétéran, 1 ennemi abattu" in pdf_text(
        "output/c-rapport.pdf"
    )


def test_long_and_odd_names_stay_on_the_page(muster):
    club, long = Organiser(muster), f"{ODD_NAME} " * 6
    lists = [list_file(king(), file=f"a{n}.toml", name=long, player=long) for n in range(3)]
    club.ok("start", *lists, "--name", long, "--limit", "2852 5/12")
    for number in range(15):
        first, second = club.pair("--scenario", long)["tables"][0]
        club.beat(first, second, "--score", "999999-0", name=f"{number} {long}")
    club.pair("--scenario", long)
    club.ok(
        "print",
        "--report",
        "--pairings",
        "--slip",
        "a0",
        "a1",
        "--paper",
        "letter",
        "--lang",
        "fr",
        "-o",
        "a.pdf",
    )
    assert faults("a.pdf") == []
