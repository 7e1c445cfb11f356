"""The weapons' dice are a club's here, so that retuning the catalog moves nothing."""

from random import Random

import pytest

from muster.campaign import recording
from muster.games.sandstorm.play.sheet import UnitSheet
from muster.games.sandstorm.rules.design import Damage
from muster.play import results
from muster.play.endings import result_of
from muster.play.files import Ending
from muster.play.sheets import Marks
from tests.play.seat import Seat
from tests.support import JACKAL, STARTERS, club_file, force, force_file, part, write

MECH = JACKAL | {"id": "m"}  # 20 tons: structure 3 in an arm, 4 in a leg, 5 in a side torso, 6 in the centre.
TROOPS = {"id": "troops", "design": "dune-riflemen"}
CLUB = """[figures.step-share]
value = "1/4"

[weapons.medium-laser]
dice = 8
heat = 30
ranges = [3, 6, 9]
minimum_range = 0"""
AIM = dict(unit="own/m", target="foe/m", hexes=1, pace="moved")


@pytest.fixture
def seat():
    club_file(CLUB, game="sandstorm")
    seated = Seat(force_file(MECH, TROOPS, club="club.toml"))
    seated.post("/foe", foe="list.toml")
    seated.mark("own-dice", 1)
    return seated


def hit(seat, impacts, *rolls, **values):
    return seat.do("hit", *rolls, **{"unit": "own/m", "colour": "ballistic", "impacts": impacts, **values})


def test_damage_passes_inward_and_takes_the_weapons(seat):
    page = hit(seat, 10, at="la")
    assert seat.facts() == {"armour:m:la": 4, "structure:m:la": 3, "armour:m:lt": 3}
    assert "Out: Gatling (LA)" in page.text


def test_a_hit_from_behind_is_located_by_the_players_dice(seat):
    hit(seat, 3, 7, arc="rear")
    assert seat.facts() == {"armour:m:ctr": 2, "structure:m:ct": 1}


def test_too_few_impacts_do_not_bite(seat):
    assert "No effect" in hit(seat, 1, at="ct").text
    assert seat.facts() == {}


def test_a_gatling_entered_by_hand_keeps_its_own_rule(seat):
    assert "No effect" in hit(seat, 2, at="ct", colour="gatling").text
    assert "24" in hit(seat, 2, unit="own/troops", colour="gatling").text  # 30 soldiers, less 2 × 3.


def test_a_roll_waits_in_the_file_and_can_be_taken_back(seat):
    seat.post(do="fire", guns="medium-laser", **AIM)
    assert "999" in seat.post("/roll", total=999, refused=True).refusal
    seat.post("/roll", total=6)
    assert "Location: 2d6" in Seat(seat.file.name).page.text
    assert seat["own/m/heat-made"] == 0
    seat.post("/history", step="undo")
    assert "total of 8 dice" in seat.page.text
    seat.post("/roll", total=5)
    seat.post("/roll", total=7)
    assert (seat.facts(1), seat["own/m/heat-made"]) == ({"armour:m:ct": 5}, 30)
    seat.post("/history", step="undo")
    assert (seat.facts(1), seat["own/m/heat-made"]) == ({}, 0)


@pytest.mark.parametrize(
    ("picked", "dice"),
    [
        ({}, 10),
        ({"pace": "moved"}, 8),
        ({"pace": "moved", "hexes": 4, "cover": "light-cover"}, 4),
        ({"hexes": "x", "cover": "moon"}, 10),
    ],
)
def test_each_step_is_a_quarter_of_the_dice(seat, picked, dice):
    assert f'id="dice-medium-laser">{dice}<' in seat.look(tab="fire", **picked).html


def test_each_cover_and_weather_has_its_own_name_and_steps(seat):
    text = seat.look(tab="fire").text
    assert "Target in light cover (−1 step) Target in heavy cover (−2 steps)" in text
    assert "Weather: sandstorm (−1 step) Weather: no sensors (−2 steps)" in text


def test_a_shot_that_cannot_be_made_spends_nothing(seat):
    assert "out of range (9 at most)" in seat.look(tab="fire", hexes=10).text
    seat.do("fire", guns=["gatling", "medium-laser"], refused=True, **AIM | {"hexes": 9})
    assert (seat.facts(), seat["own/m/heat-made"]) == ({}, 0)


def test_heat_slows_a_mech_and_a_second_move_replaces_the_first(seat):
    seat.do("move", unit="own/m", move="run", hexes=3)
    seat.do("move", unit="own/m", move="walk", hexes=3)
    assert seat["own/m/heat-made"] == 1
    seat.mark("own/m/heat", 14)
    page = seat.do("next-turn")
    assert (seat["own/m/heat"], seat["own/m/heat-made"], seat["own/m/hexes"]) == (5, 0, 0)
    assert "Walk 7" in page.text


@pytest.mark.parametrize(("shut_down", "heat"), [(0, 20 + 5 - 10), (1, 20 - 10)])
def test_the_heat_that_is_foretold_is_the_heat_that_comes(seat, shut_down, heat):
    seat.mark("own/m/heat", 20)
    seat.mark("own/m/slot/ct/1", 1)  # The engine.
    seat.mark("own/m/shut-down", shut_down)
    assert f"Heat at the turn’s end: {heat}" in seat.look(tab="fire").text
    seat.do("next-turn", *([12] if heat >= 14 else []))
    assert seat["own/m/heat"] == heat


def test_the_states_that_saved_games_hold_keep_their_keys_and_ranges(seat):
    flags = "bad-landing shaken shut-down jammed slowed slowed-next wreck gun/gatling/fired gun/gatling/recharging"
    numbers = {
        "heat": 999,
        "heat-made": 999,
        "move": 3,
        "hexes": 99,
        "harpoons": 99,
        "dragged": 99,
        "cooling": 99,
    }
    wanted, game = dict.fromkeys(flags.split(), 1) | numbers, seat.game
    assert {key: game.box(f"own/m/{key}").most for key in wanted} == wanted


def test_every_box_goes_to_the_engine_and_back_unchanged():
    sheet = UnitSheet(force(MECH).machines[0], Damage(), "Chacal", "own", price=0)
    for box in sheet.boxes():
        marks, again = Marks({}), Marks({})
        marks[box] = box.start - 1 if box.counts_down else box.most
        sheet.mark(sheet.fighter(marks), again)
        is_the_sheets_own = box.key.endswith(("/kills", "/aimed", "/dice", "/arc", "/scores", "/has-left"))
        assert marks.written and again.written == ({} if is_the_sheets_own else marks.written)
        assert str(box.label)


def test_only_a_mech_with_jets_can_jump(seat):
    for unit in ("own/m", "own/troops"):
        seat.do("move", unit=unit, move="jump", hexes=2, refused=True)


def test_declared_fire_outlives_its_firer(seat):
    seat.do("declare", guns="medium-laser", **AIM)
    assert "Resolve the declared fire" in seat.do("next-turn", refused=True).refusal
    seat.mark("own/m/structure/ct", 0)
    seat.mark("foe/m/armour/ct", 0)
    seat.do("resolve", 6, 7, unit="own/m")
    assert seat.facts() == {"structure:m:ct": 6, "kills:m": 1}
    assert seat.alerts[:2] == ["Chacal is destroyed", "Opponent: Chacal is destroyed"]


def test_a_gatling_thins_a_salvo_and_spends_its_rounds():
    club_file("[weapons.mcp-10]\ndice = 20\nminimum_range = 0", game="sandstorm")
    launcher = MECH | {"equipment": [part("mcp-10", "rt"), part("mcp-10-ammo", "rt")]}
    seat = Seat(force_file(launcher, club="club.toml"))
    seat.post("/foe", foe=force_file(MECH, file="foe.toml").name)
    seat.do("declare", guns="mcp-10", **AIM)
    assert "The target intercepts: Gatling (LA)" in seat.look(tab="fire").text
    seat.do("intercept", unit="own/m", gun="mcp-10", answer="gatling")
    assert 0 < seat["own/m/gun/mcp-10/dice"] < 20
    assert (seat.facts(), list(seat.facts(1))) == ({"ammo:m:mcp-10-ammo": 1}, ["ammo:m:gatling-ammo"])


def test_a_target_on_another_sheet_is_only_told_its_impacts(seat):
    page = seat.do("fire", 9, guns="medium-laser", **AIM | {"target": ""})
    assert "9 impacts (Energy, 1 weapon) to mark" in page.text
    assert (seat.facts(), seat.facts(1)) == ({}, {})


def test_a_mark_by_hand_is_final_and_can_be_lifted(seat):
    seat.mark("own/m/slot/hd/3", 1)
    assert (seat.alerts, seat.facts()) == (["Chacal is destroyed"], {"critical:m:hd-cockpit": 1})
    seat.mark("own/m/slot/hd/3", 0)
    seat.mark("own/m/wreck", 1)
    hit(seat, 7, unit="own/troops")
    assert seat.facts() == {"lost:m": 1, "lost:troops": 7}


def test_initiative_ranks_both_sides_without_their_wrecks():
    def piloted(name, **pilot):
        return JACKAL | {"id": name.lower(), "name": name, "pilot": pilot}

    seat = Seat(force_file(piloted("Low", piloting=1), piloted("Old", piloting=3, rank="veteran")))
    seat.post(
        "/foe", foe=force_file(piloted("New", piloting=3), piloted("Ace", piloting=4), file="foe.toml").name
    )
    seat.mark("foe/ace/wreck", 1)
    game = seat.game
    order = game.rules.view(game.marks, "turn", 0, {}, "cm")
    assert [(place, str(sheet.name)) for place, sheet, _ in order] == [(1, "Old"), (2, "New"), (3, "Low")]


def test_campaign_damage_is_marked_and_not_reported_again(muster):
    muster.ok(
        "campaign",
        "start",
        "c.toml",
        force_file(MECH, TROOPS, file="red.toml"),
        force_file(MECH, file="blue.toml"),
    )
    earlier = "--armour red:m:la=3 --critical red:m:la-hand --lost red:troops=4 --lost blue:m=1"
    muster.ok(
        "campaign", "battle", "c.toml", "--name", "1", "--winner", "red", "--loser", "blue", *earlier.split()
    )
    seat = Seat("c.toml", "red")
    assert (seat["own/m/armour/la"], seat["own/m/slot/la/4"], seat["foe/m/wreck"]) == (1, 1, 1)
    hit(seat, 2, at="la")
    hit(seat, 2, unit="own/troops")
    assert (seat.facts(), seat.facts(1)) == ({"armour:m:la": 1, "structure:m:la": 1, "lost:troops": 2}, {})


@pytest.mark.parametrize("seed", range(2))
def test_whatever_the_dice_do_the_campaign_keeps_what_the_sheets_show(muster, seed, monkeypatch):
    chance = Random(seed)
    monkeypatch.setattr("muster.play.live_game._seed", lambda: chance.getrandbits(32))
    lists = [write(f"{name}.toml", STARTERS[name].read_bytes()) for name in ("lance", "militia")]
    muster.ok("campaign", "start", "c.toml", *lists)
    seat = Seat("c.toml", "lance")
    game = seat.game
    units = [key.removesuffix("/kills") for key in game.rules.boxes if key.endswith("/kills")]
    for _ in range(30):
        unit, target = chance.sample(units, 2)
        guns = [
            key.split("/")[3]
            for key in game.rules.boxes
            if key.startswith(f"{unit}/gun/") and key.endswith("/fired")
        ]
        forms = [
            dict(do="fire", unit=unit, target=target, hexes=2, guns=guns[:2]),
            dict(do="kick", unit=unit, target=target),
            dict(do="hit", unit=unit, impacts=chance.randint(5, 45), colour="energy"),
            dict(do="next-turn"),
        ]
        seat.client.post(seat.path, version=seat.page.version, **chance.choices(forms, [3, 1, 4, 1])[0])
    game = seat.game
    result = result_of(game, Ending(name="Dunes", outcome="won"))
    after = recording.record(seat.folder / "c.toml", results.RecordResult(result, ["lance", "militia"]))
    assert after.campaign.armies["militia"].status()
    following = Seat("c.toml", "lance").game
    lasting = [key for key in game.rules.boxes if key.split("/")[2:3] in (["armour"], ["rounds"], ["broken"])]
    assert {key: following.marks[following.box(key)] for key in lasting} == {
        key: game.marks[game.box(key)] for key in lasting
    }
    assert [str(following.rules.status_words(following.marks, side)) for side in (0, 1)] == [
        str(game.rules.status_words(game.marks, side)) for side in (0, 1)
    ]


def test_a_units_name_follows_a_change_of_language():
    seat = Seat(force_file({"design": "tortoise"}, {"design": "tortoise"}, {"design": "pelican"}))
    assert "Tortoise 2 Pelican" in seat.page.text
    seat.client.post("/settings", language="fr")
    assert "Tortue 1 Tortue 2 Pélican" in seat.look().text
