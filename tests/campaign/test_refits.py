"""What a refit may do, and what an army's units keep through it."""

import shutil
from pathlib import Path

import pytest

from muster.campaign.armies.refit_editor import ArmyEditor
from muster.campaign.armies.refits import refit_from_file
from muster.campaign.founding import start_season
from muster.campaign.storage.ledger import open_campaign
from tests.campaign.organiser import Organiser, evil, good
from tests.support import DATA, JACKAL, force, force_file, part, take, unit, warriors, write

ENTS = unit("ent", count=8)  # Worth 960, so that with two captains a victory earns an advance.


@pytest.fixture
def club(muster):
    return Organiser(muster)


def captain(name="", *options, **keys):
    return unit("captain-of-rohan", *options, **({"name": name} if name else {}), **keys)


def heroes(club):
    """The name, count and advances of each line of captains."""
    units = club.army("red")["units"]
    return [(each.get("name", ""), each["count"], each["advances"]) for each in units if each["id"] != "ent"]


def after_a_great_victory(club, *captains):
    club.ok("start", good("red", *captains, ENTS), evil("blue"), "--limit", 1500)
    club.beat("red", "blue")


def test_spending_past_the_limit_is_refused_until_points_are_granted(club):
    club.ok("start", good("red", warriors(10)), evil("blue"), "--limit", 60)
    more = good("more", warriors(12))
    assert "costs 72, which is 12 over the limit of 60" in club.refused("edit", "red", "--from", more)
    club.ok("grant", "red", 12, "--reason", "A gift")
    club.ok("edit", "red", "--from", more)
    assert club.army("red")["strength"] == "72"


def test_an_illegal_refit_is_refused(club):
    club.ok("start", good("red"), evil("blue"))
    assert "one side" in club.refused(
        "edit", "blue", "--from", evil("mixed", unit("orc-warrior"), unit("hama"))
    )


def test_an_army_that_is_already_illegal_refits_toward_legality_and_never_away(club):
    orc = unit("orc-warrior")
    assert club("start", good("red", warriors(20), orc), evil("blue"), "--limit", 60).code == 1
    assert "over the limit" in club.refused("edit", "red", "--from", good("new", warriors(21)))
    assert club("edit", "red", "--from", good("new", warriors(15), orc)).code == 1
    assert club.army("red")["strength"] == "95"
    club.ok("edit", "red", "--from", good("new", warriors(10)))


def test_steps_that_release_1_1_let_through_stand_and_are_noticed(club):
    """Red took 40 banners from an army with none, grew from 60 to 180, and won again. Blue took in Háma."""
    shutil.copyfile(DATA / "release-1.1" / "impossible-steps.toml", "c.toml")
    red, notices = club.army("red"), " ".join(club.state()["notices"])
    assert (red["experience"], red["strength"]) == (str(6 * 2 + 18), "180")
    assert all(words in notices for words in ("40 banners", "50 over its limit", "illegal", "at 180 of 112"))
    assert club("edit", "red", "--from", good("fewer", warriors(25))).code == 1
    club.ok("edit", "blue", "--from", evil("mended"))


def test_a_promotion_or_a_restored_wreck_may_not_pass_the_limit(club):
    mech, tank = JACKAL | {"id": "m"}, {"design": "tortoise"}
    limit = force(mech).total
    club.ok("start", force_file(mech, file="red.toml"), force_file(mech, file="blue.toml"), "--limit", limit)
    assert "over the limit" in club.refused("promote", "red:m")
    club.beat("red", "blue", "--lost", "red:m=1", "--lost", "blue:m=1")
    club.ok("repair", "blue")
    club.ok("grant", "red", force(tank).total - 1, "--reason", "Salvage")
    club.ok("edit", "red", "--from", force_file(mech, tank))
    assert "which is 1 over the limit" in club.refused("repair", "red:m")


def test_a_restored_wreck_may_not_pass_the_limit_in_tons(club):
    fennec = {"design": "fennec"}  # 30 tons.
    club.ok("start", force_file(fennec, file="red.toml", tons_limit=50), force_file(fennec, file="blue.toml"))
    club.beat("red", "blue", "--lost", "red:fennec=1")
    club.ok("edit", "red", "--from", force_file(fennec, fennec))
    assert "60" in club.refused("repair", "red")


@pytest.mark.parametrize(
    "refit",
    [
        [captain("Brego")],
        [captain("Brego", "shield", id="captain-of-rohan")],  # Alda's id, as saving the file in Muster gives.
        [captain("BREGO", id="my-own-id")],
        [captain("Ceorl"), captain("Brego")],
    ],
    ids=["alone", "with another's id", "with a new id", "after a recruit"],
)
def test_a_named_hero_keeps_his_advance_wherever_a_file_lists_him(club, refit):
    after_a_great_victory(club, captain("Alda"), captain("Brego"))
    club.ok("advance", "red:Brego", "fight")
    club.ok("edit", "red", "--from", good("new", *refit, ENTS))
    assert heroes(club) == [(each["name"], 1, [] if each["name"] == "Ceorl" else ["fight"]) for each in refit]


def test_a_dismissed_heros_advance_passes_to_nobody(club):
    after_a_great_victory(club, captain("Alda"), captain("Brego"))
    club.ok("advance", "red:Alda", "fight")
    club.ok("edit", "red", "--from", good("new", captain("Ceorl"), captain("Brego"), ENTS))
    assert heroes(club) == [("Ceorl", 1, []), ("Brego", 1, [])]


def test_a_hero_is_renamed_through_his_id(club):
    after_a_great_victory(club, captain("Alda", id="a"))
    club.ok("advance", "red:a", "fight")
    club.ok("edit", "red", "--from", good("new", captain("Alda the Bold", id="a"), ENTS))
    assert heroes(club) == [("Alda the Bold", 1, ["fight"])]


def test_unnamed_heroes_are_told_apart_by_their_wargear(club):
    after_a_great_victory(club, captain("", "shield"), captain("", "horse"))
    club.ok("advance", "red:captain-of-rohan-2", "fight")
    club.ok("edit", "red", "--from", good("new", captain("", "horse"), captain("", "shield"), ENTS))
    assert heroes(club) == [("", 1, ["fight"]), ("", 1, [])]


@pytest.mark.parametrize(("count", "plain"), [(4, [3]), (3, [2]), (2, [1]), (1, [])])
def test_a_hero_who_left_a_line_of_three_is_found_again_in_it(club, count, plain):
    after_a_great_victory(club, captain(count=3))
    club.ok("advance", "red:captain-of-rohan", "fight")
    club.ok("edit", "red", "--from", good("new", captain(count=count), ENTS))
    assert heroes(club) == [*(("", n, []) for n in plain), ("", 1, ["fight"])]


@pytest.mark.parametrize(
    ("name", "refit", "expected"),
    [
        ("Guard", [captain("Guard", count=2), captain("Brego")], [("Guard", 2, []), ("Brego", 1, ["fight"])]),
        ("Guard", [captain(count=2), captain("Brego")], [("", 2, []), ("Brego", 1, ["fight"])]),
        ("Guard", [captain("Rider", count=3)], [("Rider", 2, []), ("Rider", 1, ["fight"])]),
        ("", [captain("Rider", count=3, id="captain-of-rohan")], [("Rider", 2, []), ("Rider", 1, ["fight"])]),
        (
            "Guard",
            [captain("Guard", count=3), captain("Brego")],
            [("Guard", 2, []), ("Guard", 1, ["fight"]), ("Brego", 1, [])],
        ),
    ],
    ids=["alone", "beside nameless men", "with his line", "with his line and its id", "a true recruit"],
)
def test_a_hero_of_a_line_of_several_is_renamed_with_his_advance(club, name, refit, expected):
    after_a_great_victory(club, captain(name, count=3))
    club.ok("advance", "red:captain-of-rohan", "fight")
    club.ok("edit", "red", "--from", good("new", *refit, ENTS))
    assert heroes(club) == expected


def test_a_captain_who_is_named_after_a_victory_may_take_its_advance(club):
    after_a_great_victory(club, captain(count=3))
    club.ok("edit", "red", "--from", good("new", captain(count=2), captain("Brego"), ENTS))
    club.ok("advance", "red:Brego", "fight")
    assert [
        (each.battles, each.won) for each in open_campaign(Path("c.toml")).army("red").hero_records()
    ] == [
        (1, 1),
        (1, 1),
    ]


def test_a_formation_follows_its_units_to_their_ids(club):
    after_a_great_victory(club, captain("Alda"), captain("Brego", officer=True))
    wall = {"kind": "square", "officer": "captain-of-rohan", "members": {"warrior-of-rohan": 9}}
    units = captain("Brego", officer=True), warriors(9, "shield")
    refit = refit_from_file(
        open_campaign(Path("c.toml")), "red", Path(good("new", *units, formations=[wall]))
    )
    [formation] = refit.document.choices.formations
    assert formation.officer == "captain-of-rohan-2"


def test_a_pilot_keeps_his_machine_and_its_damage_when_its_twin_is_dismissed(club):
    twins = [{"design": "fennec", "pilot": {"name": name}} for name in ("Ana", "Ben")]
    club.ok("start", force_file(*twins, file="red.toml"), force_file(JACKAL, file="blue.toml"))
    club.beat("red", "blue", "--damage", "red:fennec-2=la 3, kills 1")
    club.ok("edit", "red", "--from", force_file(twins[1]))
    assert [(each["armour"], each["kills"]) for each in club.army("red")["units"]] == [({"la": 3}, 1)]


@pytest.mark.parametrize("is_saved_by_muster", [True, False])
def test_a_force_of_release_1_0_is_not_rearmed_by_its_unchanged_list(club, is_saved_by_muster):
    shutil.copyfile(DATA / "release-1.0" / "campaign.toml", "c.toml")
    saved = (DATA / "release-1.0" / "saved-lance.toml").read_text(encoding="utf-8")
    before = open_campaign(Path("c.toml")).army("lance").choices.units
    club.ok(
        "edit", "lance", "--from", write("l.toml", saved if is_saved_by_muster else saved.split("[last")[0])
    )
    assert open_campaign(Path("c.toml")).army("lance").choices.units == before
    assert [each["criticals"] for each in club.army("lance")["units"]] == [
        {"rockets-10": 1},
        {"mcp-6": 1},
        {},
        {},
    ]


def test_a_correction_that_destroys_an_armed_limb_is_only_noticed(club):
    mech = JACKAL | {"id": "m", "equipment": [part("gatling", "ra"), part("gatling-ammo", "ct")]}
    club.ok("start", force_file(mech, file="red.toml"), force_file(mech, file="blue.toml"))
    club.beat("red", "blue")
    club.ok(
        "edit",
        "red",
        "--from",
        force_file(mech | {"equipment": [*mech["equipment"], part("small-laser", "la")]}),
    )
    club.ok("correct", "--name", "B1", "--winner", "red", "--loser", "blue", "--damage", "red:m=la 7")
    assert "Small laser is in a location that is destroyed" in club.ok("history", "red").out


def test_a_half_done_refit_follows_the_limit_and_the_dead(club):
    red = good("red", warriors(10), unit("hama"), rulings={"casualties": "permanent"})
    club.ok("start", red, evil("blue"), "--limit", 110)
    editor = ArmyEditor(Path("c.toml"), "red")
    take(editor, "count", "warrior-of-rohan", count=12)
    club.beat("red", "blue", "--lost", "red:hama=1")
    editor.follow_campaign()
    refitted = editor.document.assess()
    assert (refitted.total, refitted.limit, editor.unsaved) == (72, 116, True)
    editor.undo()
    assert (editor.document.assess().limit, editor.unsaved) == (116, False)


@pytest.mark.parametrize("game", ["middle-earth", "sandstorm"])
def test_what_an_army_carries_into_a_new_season_is_read_back(club, game):
    if game == "sandstorm":
        club.ok("start", force_file(JACKAL, file="red.toml"), force_file(JACKAL, file="blue.toml"))
        club.beat("red", "blue", "--damage", "red:chacal=la 5, gyro, ammo 3, kills 2")
    else:
        after_a_great_victory(club, captain("Alda"))
        club.beat("red", "blue")
        club.ok("advance", "red:Alda", "will")
    campaign = open_campaign(Path("c.toml"))
    veteran, fresh = (
        campaign.army("red"),
        start_season(Path("next.toml"), "Next", campaign).campaign.army("red"),
    )
    assert campaign.before(2).army("red").ranking_figures() != veteran.ranking_figures()
    assert (fresh.ranking_figures(), fresh.careers()) == (veteran.ranking_figures(), veteran.careers())
    assert fresh.state == veteran.state
