"""Other programs' files. The fixtures are our own, in their formats."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muster.games.sandstorm.game import GAME
from muster.games.sandstorm.importing.weapon_names import nearest_weapons
from muster.games.sandstorm.rules.slots import layout_of
from muster.importing.messages import read_any
from muster.importing.report import ImportReport
from muster.text.findings import MusterError
from tests.importing.posts import models, models_in, read
from tests.support import opened, write


def selection(name, *children, kind="upgrade", number=1, cost=0, profile=""):
    profiles = f'<profiles><profile typeName="{profile}"/></profiles>' if profile else ""
    return (
        f'<selection name="{name}" type="{kind}" number="{number}">{profiles}'
        f'<selections>{"".join(children)}</selections><costs><cost name=" Points" value="{cost}.0"/></costs></selection>'
    )


def roster(*selections, game="Middle-Earth Strategy Battle Game"):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><roster name="Raid" gameSystemName="{game}" xmlns="urn:roster">'
        '<costLimits><costLimit name=" Points" value="400.0"/></costLimits>'
        f'<forces><force catalogueName="Mordor"><selections>{"".join(selections)}</selections></force></forces></roster>'
    )


def zipped(content, name="any name.ros"):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return output.getvalue()


def imported(muster, content, *flags):
    result = muster("import", write("input", content), "-o", "a.toml", "--force", *flags)
    return result, [(u.count, u.profile, *u.options) for u in opened("a.toml").choices.units]


RAID = roster(
    selection("Determine Breakpoint"),
    selection(
        "Gorbag",
        selection(
            "Gorbag, Orc Captain",
            selection("Armour"),
            selection("Shield", cost=5),
            kind="model",
            cost=55,
            profile="Hero",
        ),
        selection(
            "Warband",
            selection(
                "Orc Warrior",
                selection("Warrior", kind="model", number=6, cost=30),
                selection("Spear", cost=6),
                selection("Banner", cost=25),
                profile="Warrior",
            ),
            selection(
                "Morannon Orc",
                selection("Shield", number=2, cost=2),
                kind="model",
                number=4,
                cost=28,
                profile="Warrior",
            ),
            selection("Siege Tower", kind="model", cost=50),
        ),
    ),
)


@pytest.mark.parametrize(
    "content", [RAID, zipped(RAID), RAID.encode("utf-16")], ids=["ros", "rosz", "utf-16"]
)
def test_a_battlescribe_roster(muster, content):
    result, lines = imported(muster, content)
    orcs = [
        (1, "orc-warrior", "spear", "banner"),
        (5, "orc-warrior", "spear"),
        (2, "morannon-orc", "shield"),
        (2, "morannon-orc"),
    ]
    assert lines == [(1, "gorbag", "shield"), *orcs] and opened("a.toml").choices.limit == 400
    assert result.code == 1 and "Siege Tower" in result.out and "by our rules" not in result.out


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (roster(game="Star Skirmish"), '"Star Skirmish"'),
        (RAID[:-30], "XML is damaged"),
        ('<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "b">]><roster>&a;</roster>', "entities"),
        (zipped(" " * 21_000_000), "20 MB"),
        (zipped(RAID)[:-40], "damaged"),
        (zipped("x", "notes.txt"), "0 .ros"),
        ('{"warbands": [', "JSON is damaged"),
        ('{"roster": {}}', "MESBG List Builder"),
        (
            '{"warbands": [{"units": [{"model_id": "ent", "quantity": "many"}]}]}',
            "warbands[1].units[1].quantity",
        ),
        ("1 ent\n" * 5001, "5000 lines"),
        ('format = 1\ngame = "sandstorm"', "already a Muster file"),
    ],
    ids=range(11),
)
def test_refusals_name_their_reason(muster, content, reason):
    result = muster("import", write("input", content), "-o", "a.toml")
    assert result.code == 2 and reason in result.err and not Path("a.toml").exists()


def test_a_list_builder_roster(muster):
    def model(slug, *options, quantity=1):
        return {
            "model_id": f"[minas-tirith] {slug}",
            "quantity": quantity,
            "options": [{"name": name, "quantity": 1} for name in options],
        }

    warbands = [
        {
            "hero": model("faramir-captain-of-gondor", "Armoured horse"),
            "units": [model("warrior-of-minas-tirith", "Shield and spear", quantity=5), {"model_id": None}],
        },
        {
            "hero": None,
            "units": [
                model("windlance"),
                model("citadel-guard", "Exchange spear for longbow", "Telescope"),
            ],
        },
    ]
    result, lines = imported(
        muster, json.dumps({"name": "Tour", "metadata": {"maxPoints": 600}, "warbands": warbands})
    )
    assert lines == [
        (1, "faramir", "horse", "light-barding"),
        (5, "warrior-of-minas-tirith", "shield", "spear"),
        (1, "citadel-guard", "bow"),
    ]
    assert result.code == 1 and "windlance" in result.out and "Telescope" in result.out


OLD, NEW = "Version:1.0\nDune\nDN-1\n", "# a comment\nchassis:Dune\nmodel:DN-1\nquirk:one\nquirk:two\n"
SLOTS = {
    "Left Arm": ["Shoulder", "Upper Arm Actuator", "Machine Gun", "-Empty-"],
    "Right Arm": ["Shoulder", "ISMediumLaser", "Medium Laser"],
    "Left Torso": ["LRM 20"] * 5 + ["IS Ammo LRM-20", "ISLRM20 Ammo"],
    "Right Torso": ["Heat Sink", "IS Machine Gun Ammo - Half"],
    "Center Torso": ["Fusion Engine", "Gyro", "Medium Laser (R)"],
    "Head": ["Cockpit"],
    "Left Leg": ["Hip", "Jump Jet"],
    "Right Leg": ["Hip", "Jump Jet"],
}
BODY = (
    "\nConfig:Biped\nMass:65\nEngine:260 Fusion Engine(IS)\nStructure:IS Standard\nHeat Sinks:10 Single\nWalk MP:4\nJump MP:2\n"
    + "Armor:Standard(Inner Sphere)\n"
    + "".join(
        f"{at} Armor:{4 if len(at) == 3 else 9}\n" for at in "LA RA LT RT CT HD LL RL RTL RTR RTC".split()
    )
    + "".join(f"\n{name}:\n" + "\n".join(slots) + "\n" for name, slots in SLOTS.items())
    + "\noverview:A mech: of our own.\n"
)


@pytest.mark.parametrize(
    "text", [OLD + BODY, NEW + BODY, (NEW + BODY).upper()], ids=["old", "new", "capitals"]
)
def test_a_megamek_biped_comes_in_whole(muster, text):
    assert "--refit" in muster.ok("import", write("a.mtf", text), "-o", "a.toml").out
    choices = opened("a.toml").choices
    (mech,) = choices.units
    assert (mech.name.upper(), mech.tons, mech.walk, mech.jump, mech.armour["ltr"], choices.packs) == (
        "DUNE DN-1",
        65,
        4,
        2,
        4,
        ("classic",),
    )
    kit = "gatling la, medium-laser ra, medium-laser ra, lrm-20 lt, lrm-20-ammo lt, lrm-20-ammo lt, gatling-ammo-half rt, medium-laser ct"
    assert ", ".join(f"{each.item} {each.at}" for each in mech.equipment) == kit and mech.equipment[-1].rear


def test_each_rear_torso_keeps_its_own_armour(muster):
    body = BODY.replace("RTL Armor:4", "RTL Armor:1").replace("RTR Armor:4", "RTR Armor:2")
    muster.ok("import", write("a.mtf", NEW + body), "-o", "a.toml")
    armour = opened("a.toml").choices.units[0].armour
    assert (armour["ltr"], armour["rtr"], armour["ctr"]) == (1, 2, 4)


def test_several_mechs_make_a_force_and_can_be_refitted(muster):
    muster.ok("import", write("a.mtf", OLD + BODY), write("b.mtf", NEW + BODY), "-o", "a.toml", "--refit")
    result = opened("a.toml").assess()
    assert not result.packs and [
        [each.item.key for each in m.weapons].count("mlp-10") for m in result.machines
    ] == [2, 2]


@pytest.mark.parametrize(
    ("old", "new", "code", "named"),
    [
        ("Biped", "Quad", 2, "Quad"),
        ("260 Fusion", "260 XL", 2, "XL"),
        ("10 Single", "10 Double", 2, "Double"),
        ("Mass:65\n", "", 2, "mass"),
        ("ISMediumLaser", "ISMediumPulseLaser", 1, "ISMediumPulseLaser"),
        ("ISMediumLaser", "CLERMediumLaser", 1, "CLERMediumLaser"),
        ("ISMediumLaser", "PPC", 1, "takes 3 slots and fills 1"),
    ],
)
def test_what_sandstorm_lacks_is_named(muster, old, new, code, named):
    result = muster("import", write("a.mtf", NEW + BODY.replace(old, new)), "-o", "a.toml")
    assert result.code == code and named in result.out + result.err


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 70),
            st.sampled_from(["", "Mass:", "Head:", "Walk MP:", "LA Armor:", "Ammo "]),
            st.text(max_size=8),
        ),
        max_size=5,
    )
)
def test_any_mtf_gives_a_mech_or_a_refusal(edits):
    lines = (NEW + BODY).split("\n")
    for number, start, rest in edits:
        lines[number % len(lines)] = start + rest
    try:
        assert len(read_any("\n".join(lines).encode(), "a.mtf", ImportReport()).units) == 1
    except MusterError as problem:
        assert str(problem)


LATER = (
    (NEW + BODY)
    .replace("260 Fusion", "260 XL")
    .replace("10 Single", "12 Double")
    .replace("Jump MP:2", "Jump MP:6")
    .replace("Jump Jet", "Improved Jump Jet")
    .replace("ISMediumLaser\nMedium Laser", "ISERPPC\nISERPPC\nISERPPC\nISGuardianECMSuite")
    .replace("\nLeft Arm:", "\nWeapons:1\n1 ISERPPC, Right Arm\n\nLeft Arm:")
)


def test_a_later_mech_comes_in_with_a_refit_that_lists_each_swap(muster):
    assert "--refit" in muster("import", write("a.mtf", LATER), "-o", "a.toml").err
    out = muster("import", "a.mtf", "-o", "a.toml", "--refit").out
    document = opened("a.toml")
    (mech,) = document.choices.units
    assert (mech.heat_sinks, mech.jump, document.choices.unsettled) == (12, 4, ())
    assert [part.item for part in mech.equipment if part.at == "ra"] == ["cap"]
    assert all(
        swap in out for swap in ("260 XL", "12 Double", "ISERPPC → swapped for CAP", "ECMSuite → left out")
    )


@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        ("CLERLargeLaser", "large-laser"),
        ("ISLBXAC10", "autocannon-10"),
        ("LB 20-X AC", "autocannon-20"),
        ("IS Ultra AC/5 Ammo", "autocannon-5"),
        ("ISGaussRifle", "railgun"),
        ("CLStreakSRM6", "mcp-smart-6"),
        ("ISMRM40", "mlp-10 mlp-10"),
        ("IS Ammo LRM-10 Artemis-capable", "mlp-10"),
        ("ISAntiMissileSystem", "mcp-anti-2"),
        ("ISArtemisIV", ""),
        ("ISPPCCapacitor", ""),
    ],
)
def test_the_nearest_weapons(name, nearest):
    assert nearest_weapons(name, GAME.catalog()) == tuple(nearest.split())


def test_an_arm_without_a_hand_is_laid_out_without_one_and_exports_so(muster):
    muster.ok("import", write("a.mtf", NEW + BODY), "-o", "a.toml")
    muster.ok("export", "a.toml", "-o", "post.txt")
    muster.ok("import", "post.txt", "-o", "back.toml")
    arm = layout_of(opened("back.toml").assess().machines[0]).slots["la"]
    assert arm[:2] == ["shoulder", "upper-arm"] and arm[2].item.key == "gatling" and "hand" not in arm


BATTLESCRIBE_TEXTS = {
    """++ Dale (Dale) [100 Points] ++
Warrior of Dale [100 Points]
. 8x Warrior of Dale w/ Esgaroth bow
. 2x Warrior of Dale w/ Shield, Spear""": "8 warrior-of-dale esgaroth-bow; 2 warrior-of-dale shield spear",
    """+++ Wood (The Hobbit SBG) [150pts] +++
Haldir [Armour, Elf Bow]
Galadhrim Warrior [8x Galadhrim Warrior, Elf Bow]""": "1 haldir armour elf-bow; 8 galadhrim-warrior elf-bow",
    """++ Rivendell (Rivendell) [200 Points] ++
Gil-galad [145 Points]: Shield
. High Elf Warrior [55 Points]
. . 5x Warrior: 5x Spear""": "1 gil-galad shield; 5 high-elf-warrior spear",
}


@pytest.mark.parametrize("text", BATTLESCRIBE_TEXTS, ids=["squads", "gear in brackets", "under a hero"])
def test_the_variants_of_battlescribe_s_text(text):
    choices, report = read(text)
    assert (models_in(choices), report.doubtful) == (models(BATTLESCRIBE_TEXTS[text]), [])


def test_a_roster_that_names_no_game_is_told_by_its_units():
    choices, _ = read(roster(selection("Gorbag", kind="model"), game=""))
    assert models_in(choices) == models("1 gorbag")


def new_recruit(*selections):
    return json.dumps({"roster": {"forces": [{"selections": selections}]}}, indent=1)


def test_new_recruits_json_under_a_comment_is_refused_and_not_read_as_a_post():
    with pytest.raises(MusterError, match="line 1: the JSON is damaged"):
        read("// exported\n" + new_recruit({"name": "Gorbag", "type": "model"}))


def test_a_number_that_new_recruit_left_empty_is_no_count_of_one():
    shield = {"name": "Shield", "number": "n/a"}
    gorbag = {"name": "Gorbag", "type": "model", "selections": [shield]}
    choices, report = read(new_recruit(gorbag, {"name": "Orc Warrior", "type": "model", "number": None}))
    assert models_in(choices) == models("1 gorbag shield")
    assert [line.text for line in report.doubtful] == ["0 × Orc Warrior"]


def test_a_unit_with_no_name_and_no_count_is_asked_about():
    hero, nameless = {"model_id": "[mordor] gorbag"}, {"model_id": "[mordor] ", "quantity": 0}
    _, report = read(json.dumps({"warbands": [{"hero": hero}, {"hero": nameless}]}))
    assert len(report.doubtful) == 1
