"""What actions and marks do to a game, with no pages or files. Expected figures come from the rules."""

import pytest

from muster.game import find_game
from muster.play.sheets import Marks, Rolls
from muster.text.findings import MusterError
from tests.support import force_file, king, list_file, opened, unit, warriors


class MirrorGame:
    """A list against itself. Keys are those of the own side, unless they start with "foe/"."""

    def __init__(self, path):
        document = opened(path)
        self.rules, self.marks = (
            find_game(document.game.id).play_rules([document] * 2),
            Marks({"own-dice": 1}),
        )

    def box(self, key):
        return self.rules.boxes[key if key.startswith("foe/") else f"own/{key}"]

    def __getitem__(self, key):
        return self.marks[self.box(key)]

    def __setitem__(self, key, value):
        self.marks[self.box(key)] = value

    def do(self, kind, *rolls, **values):
        said = self.rules.act(self.marks, self.rules.actions[kind](**values), Rolls(rolls, seed=0))
        return " ".join(map(str, said))

    def view(self, pane="sheet", **query):
        return self.rules.view(self.marks, pane, 0, query, "cm")

    def losses(self, side=0):
        return {(loss.what, loss.unit): loss.count for _, loss in self.rules.losses(self.marks, side)}

    @property
    def alerts(self):
        return [alert.key for alert in self.rules.alerts(self.marks)]


@pytest.fixture
def storm():
    designs = ("simoun", "addax", "khamsin", "dune-riflemen", "tortoise")
    return MirrorGame(force_file(*({"design": design} for design in designs)))


CAP = dict(unit="own/simoun", target="foe/addax", hexes=5, guns=["cap"])  # 13 dice, and a fifth a step.


@pytest.mark.parametrize(
    ("aim", "dice"),
    [
        ({}, 7),  # Its sheet says that it ran 5 hexes.
        ({"pace": "target-still"}, 15),
        ({"pace": "moved"}, 13),
        ({"pace": "moved", "jumped": True}, 10),
        ({"pace": "target-fast", "jumped": True, "ground": ["blowing-sand"]}, 5),
        ({"target": ""}, 13),
    ],
)
def test_a_targets_move_comes_from_its_sheet_or_from_the_players(storm, aim, dice):
    storm.do("move", unit="foe/addax", move="run", hexes=5)
    storm.do("declare", **CAP | aim)
    assert (storm["simoun/gun/cap/dice"], storm["foe/addax/hexes"]) == (dice, 5)


def test_a_declared_shot_keeps_its_target_and_its_arc(storm):
    storm.do("declare", **CAP, arc="rear")
    assert "own/simoun/declared" in storm.alerts
    storm.do("resolve", 5, 7, unit="own/simoun")
    assert (storm["foe/addax/armour/ctr"], storm["simoun/kills"], storm.alerts) == (8 - 5, 0, [])


def test_a_blow_counts_the_pace_that_is_given_and_its_kill(storm):
    storm["foe/dune-riflemen/structure/hull"] = 9
    storm.do("kick", unit="own/simoun", target="foe/dune-riflemen", pace="target-faster")
    assert (storm["foe/dune-riflemen/structure/hull"], storm["simoun/kills"]) == (9 - 7, 0)  # 3/5 of 12.
    storm.do("next-turn")
    storm.do("punch", unit="own/simoun", target="foe/dune-riflemen")
    assert storm["simoun/kills"] == 1


def test_a_wreck_does_nothing_more_and_its_heat_is_not_settled(storm):
    storm["simoun/heat"], storm["simoun/wreck"] = 29, 1
    with pytest.raises(MusterError, match="Simoun: out of action"):
        storm.do("declare", **CAP)
    storm.do("next-turn")
    assert storm["simoun/heat"] == 29


def test_no_unit_fires_at_its_own_side(storm):
    with pytest.raises(MusterError):
        storm.do("declare", **CAP | {"target": "own/addax"})


def test_a_rack_that_answers_a_salvo_from_another_sheet_spends_its_round(storm):
    assert "removes 24 dice" in storm.do("declare", unit="own/addax", guns=["mcp-anti-4"])
    assert (storm["addax/rounds/mcp-anti-4-ammo"], storm["addax/heat-made"]) == (24, 3)


def test_an_emps_effects_are_marked_and_pass_into_the_next_turn(storm):
    storm.do("fire", 4, unit="own/khamsin", target="foe/simoun", guns=["emp"])
    keys = "foe/simoun/jammed", "foe/simoun/slowed", "khamsin/gun/emp/fired", "khamsin/gun/emp/recharging"
    assert [storm[key] for key in keys] == [1, 0, 1, 0]
    storm.do("next-turn")
    assert [storm[key] for key in keys] == [0, 1, 0, 0]


def test_a_sheet_names_what_hinders_its_unit(storm):
    storm["simoun/dragged"], storm["simoun/shut-down"], storm["simoun/heat-made"] = 2, 1, 3
    assert [str(each) for each in storm.view().effects] == ["MP lost to harpoons: 2", "Shut down"]
    assert storm.alerts == ["own/simoun/shut-down"]


@pytest.mark.parametrize(
    ("design", "offered", "absent"),
    [
        ("khamsin", "heat shaken gun/emp/recharging", "cooling move gun/medium-laser/recharging"),
        ("tortoise", "cooling jammed kills wreck", "heat shut-down"),
    ],
)
def test_the_states_set_by_hand_are_those_of_the_units_kind(storm, design, offered, absent):
    keys = {box.key.removeprefix(f"own/{design}/") for box in storm.view(unit=design).sheet.by_hand}
    assert keys.issuperset(offered.split()) and keys.isdisjoint(absent.split())


def test_the_fire_tab_foretells_the_heat_of_the_picked_weapons(storm):
    storm["simoun/heat"] = 12
    fire = storm.view(tab="fire", **{"gun-cap": "1", "gun-cap-2": "1"}).fire
    assert (fire.heat, storm["simoun/gun/cap/fired"]) == (12 + 20 - 27, 0)


def test_troops_that_are_written_off_lose_every_soldier(storm):
    storm["dune-riflemen/wreck"] = 1
    assert storm.losses() == {("lost", "dune-riflemen"): 30}
    assert str(storm.rules.status_words(storm.marks, 0)).startswith("4 of 5")


def test_an_engine_is_lost_when_it_is_destroyed_or_its_whole_crew_is():
    game = MirrorGame(list_file(unit("dwarf-ballista", count=2, id="b")))
    game["b/crew/lost"] = 3
    assert game.losses() == {("lost", "b"): 1}
    game["b/first/1/wounds"] = game["b/first/2/wounds"] = 0
    assert game.losses() == {("lost", "b"): 2}


def test_only_a_store_that_is_renewed_fills_again():
    game = MirrorGame(list_file(king(id="t")))
    game["t/first/1/might"] = 0
    game.do("next-turn")
    assert game["t/first/1/might"] == 0


def test_twenty_models_are_followed_wound_by_wound_and_more_are_only_counted():
    game = MirrorGame(list_file(unit("cave-troll", count=20, id="a"), unit("cave-troll", count=21, id="b")))
    assert (game["a/first/20/wounds"], game.box("b/first/lost").most) == (3, 21)


def test_a_dead_bearers_ring_weighs_on_nobody():
    game = MirrorGame(list_file(unit("gimli", "dwarf-ring", id="g"), warriors(9)))
    game["g/first/1/wounds"] = 0
    game.do("next-turn")
    assert [key for key in game.alerts if key.endswith("burden")] == ["foe/burden"]


def test_the_loss_of_the_one_ring_makes_the_nazgul_test_their_courage():
    game = MirrorGame(list_file(unit("sauron", "one-ring", id="s"), unit("ringwraith", "nazgul-ring")))
    game["s/first/1/wounds"] = 0
    assert "own/nazgul-courage" in game.alerts


def test_banners_taken_go_to_the_army_that_took_them():
    game = MirrorGame(list_file(warriors(1, "banner")))
    game["foe/banners"] = 1
    assert (game.losses(0), game.losses(1)) == ({}, {("banners", ""): 1})


def test_a_duel_never_has_fewer_than_one_die():
    game = MirrorGame(list_file(warriors(1)))
    assert game.view("duel", own="0", foe="0", **{"own-dice": "-3"}).chance == "50%"
