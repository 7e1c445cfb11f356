from pathlib import Path

import pytest

from muster.campaign.armies.refit_editor import ArmyEditor
from muster.campaign.storage.ledger import open_campaign
from muster.text.findings import MusterError
from tests.paper.geometry import count_pips, faults
from tests.support import JACKAL, force, force_file, part, pdf_text, take, write

MECH = JACKAL | {"id": "m"}
TROOPS = {"id": "troops", "design": "dune-riflemen"}
TANK = {"id": "tank", "design": "tortoise"}
WIN = ("--winner", "red", "--loser", "blue")


@pytest.fixture
def run(muster):
    lists = force_file(MECH, TROOPS, TANK, file="red.toml"), force_file(MECH, file="blue.toml")
    muster.ok("campaign", "start", "c.toml", *lists)

    def command(action, *flags, code=0):
        result = muster("campaign", action, "c.toml", *flags)
        assert result.code == code, result.out + result.err
        return result

    return command


def state(run, unit="m", army=0):
    return next(each for each in run("show", "--json").json["armies"][army]["units"] if each["id"] == unit)


def test_five_battles_with_repairs_rearming_and_a_promotion(run):
    run(
        "battle",
        "--name",
        "1",
        *WIN,
        "--armour",
        "red:m:la=4",
        "--structure",
        "red:m:BG=1",
        "--ammo",
        "red:m:gatling-ammo=30",
        "--lost",
        "red:troops=12",
    )
    run(
        "battle",
        "--name",
        "2",
        *WIN,
        "--critical",
        "red:m:engine",
        "--armour",
        "red:tank=20",
        "--kills",
        "red:m=1",
        "--lost",
        "blue:m=1",
    )
    assert (state(run)["armour"], state(run)["criticals"], state(run, army=1)["wrecked"]) == (
        {"la": 4},
        {"ct-engine": 1},
        True,
    )
    run("repair", "blue:m")
    run("repair", "red:m", "--part", "la")
    run(
        "battle",
        "--name",
        "3",
        "--draw",
        "red",
        "blue",
        "--ammo",
        "red:m:gatling=170",
        "--lost",
        "red:troops=18",
    )
    assert (state(run)["structure"], state(run)["spent"], state(run, "troops")["wrecked"]) == (
        {},
        {"gatling-ammo": 200},
        True,
    )
    run("rearm", "red")
    run("promote", "red:m")
    run("battle", "--name", "4", *WIN, "--kills", "red:m=2")
    run("battle", "--name", "5", "--winner", "blue", "--loser", "red", "--critical", "red:m:engine=2")
    assert (
        state(run)["spent"],
        state(run)["kills"],
        state(run)["wrecked"],
        state(run, "tank")["armour"],
    ) == ({}, 3, True, {"hull": 20})
    run("print", "--army", "red", "--slip", "red", "blue", "--report", "-o", "a.pdf")
    assert (
        faults("a.pdf") == [] and "WRECK" in pdf_text("a.pdf") and "Pilotage 2 veteran" in pdf_text("a.pdf")
    )


def test_the_next_sheet_has_the_unrepaired_damage_marked(run):
    def marked():
        run("print", "--army", "red", "--only", "sheets", "-o", "a.pdf")
        return count_pips("a.pdf", marked=True)

    clean = marked()
    run(
        "battle",
        "--name",
        "1",
        *WIN,
        "--armour",
        "red:m:ct=7",
        "--structure",
        "red:m:ll=2",
        "--critical",
        "red:m:la-hand",
        "--ammo",
        "red:m:gatling-ammo=12",
        "--lost",
        "red:troops=11",
    )
    assert marked() == clean + 7 + 2 + 1 + 1 + 11 and "188 left" in pdf_text("a.pdf")
    run("repair", "red")
    run("rearm", "red")
    assert marked() == clean


def test_a_correction_makes_or_unmakes_a_later_wreck(run):
    run("battle", "--name", "1", *WIN, "--structure", "red:m:ct=4")
    run("battle", "--name", "2", *WIN, "--structure", "red:m:ct=1")
    run("correct", "--name", "1", *WIN, "--structure", "red:m:ct=5")
    assert state(run)["wrecked"]
    assert "Correction" in run("undo").out and not state(run)["wrecked"]


def test_a_refit_keeps_a_promotion_and_never_passes_an_id_on(run):
    run("promote", "red:m", "--rank", "legend", "--piloting", "4")
    run("edit", "red", "--from", "red.toml")
    assert run("show", "--json").json["armies"][0]["strength"] == str(518 + force(TROOPS, TANK).total)
    assert (
        "another unit"
        in run("edit", "red", "--from", force_file({"id": "troops", "design": "haboob"}), code=2).err
    )


def test_damage_stays_with_the_part_through_a_refit(run):
    run(
        "battle",
        "--name",
        "1",
        *WIN,
        "--critical",
        "red:m:ra:gatling",
        "--critical",
        "red:m:medium-laser",
        "--ammo",
        "red:m:gatling-ammo=5",
    )
    kit = [
        part("gatling-ammo", "lt"),
        part("gatling", "rt"),
        part("small-laser", "ct"),
        part("gatling", "la"),
    ]
    run("edit", "red", "--from", force_file(MECH | {"equipment": kit}, TROOPS, TANK))
    assert (state(run)["criticals"], state(run)["spent"]) == ({"gatling-2": 1}, {"gatling-ammo": 5})
    mech = next(iter(open_campaign(Path("c.toml")).armies.values())).choices.unit("m")
    assert ("gatling-2", "rt") in [(part.id, part.at) for part in mech.equipment]


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (("--armour", "red:m:la=5"), "only 4 left"),
        (("--ammo", "red:m:gatling-ammo=201"), "only 200 left"),
        (("--lost", "red:troops=31"), "it has 30"),
        (("--lost", "red:m=2"), "it has 1"),
        (("--critical", "red:m:hand"), "la-hand"),
        (("--banners", "red=1"), "does not apply"),
    ],
)
def test_impossible_damage_is_refused(run, flags, reason):
    before = Path("c.toml").read_bytes()
    assert reason in run("battle", "--name", "1", *WIN, *flags, code=2).err
    assert Path("c.toml").read_bytes() == before


def test_a_lost_limb_is_refused_in_the_editor_and_in_a_file(run):
    run(
        "battle", "--name", "1", *WIN, "--damage", "red:m=rt 13"
    )  # 8 armour, 5 structure, and the arm with it.
    kept = [part("gatling", "ra"), part("gatling-ammo", "ct")]
    more = force_file(
        MECH | {"equipment": [*kept, part("small-laser", "ra")]}, TROOPS, TANK, file="more.toml"
    )
    assert "destroyed (Right arm)" in run("edit", "red", "--from", more, code=2).err
    with pytest.raises(MusterError, match="Right torso"):
        take(ArmyEditor(Path("c.toml"), "red"), "mount-small-laser", "m", at="rt")
    run("edit", "red", "--from", force_file(MECH | {"equipment": kept}, TROOPS, TANK))
    tips = [
        tip
        for topic in ArmyEditor(Path("c.toml"), "red").document.advice("m")
        for tip in topic.tips
        if tip.result
    ]
    assert tips and all(
        each.at not in ("rt", "ra") for tip in tips for each in (tip.result.unit("m").equipment or ())[1:]
    )
    run("repair", "red:m", "--part", "rt")
    assert "destroyed" not in run("edit", "red", "--from", more).out


def test_a_wreck_is_left_out_of_the_total_and_counts_again_once_repaired(run):
    whole, rest = force(MECH, TROOPS, TANK).total, force(TROOPS, TANK).total
    run("battle", "--name", "1", *WIN, "--damage", "red:m=ll 12, rl 12")  # 8 armour and 4 structure each.
    red = open_campaign(Path("c.toml")).army("red")
    assert state(run)["wrecked"] and red.assessed().total == red.strength_now() == rest
    run("battle", "--name", "2", *WIN)
    run("repair", "red:m", "--part", "ll")
    assert run("show", "--json").json["armies"][0]["strength"] == str(whole)


def test_a_campaign_of_release_1_learns_that_a_mech_needs_a_leg(run):
    run("battle", "--name", "1", *WIN, "--damage", "blue:m=ll 12, rl 12")
    write("c.toml", Path("c.toml").read_text(encoding="utf-8").replace(" legs = 8,", ""))
    assert not state(run, army=1)["wrecked"] and "has lost both legs" in run("show").out
    run("battle", "--name", "2", *WIN, "--damage", "red:m=ll 12, rl 12")
    assert state(run)["wrecked"]
