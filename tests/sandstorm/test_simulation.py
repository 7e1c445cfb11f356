from itertools import product
from pathlib import Path

import pytest

from muster.games.sandstorm.combat.allowed import why_no_move
from muster.games.sandstorm.combat.dice import SeededDice
from muster.games.sandstorm.combat.rulebook import Arc, Move
from muster.games.sandstorm.simulation import movement
from muster.games.sandstorm.simulation.battle import SimulatedBattle
from muster.games.sandstorm.simulation.board import hex_at, shared_board
from muster.games.sandstorm.simulation.simulator import TACTICS_MARGIN, printed_odds
from muster.games.sandstorm.simulation.targeting import weapon_shots
from muster.games.sandstorm.simulation.units import simulated_units
from tests.support import STARTERS, club_file, force, force_file, opened, part, pdf_text, write

BOARD = shared_board()


def lance(file, *designs, **keys):
    return force_file(*({"design": key} for key in designs), file=file, name=file[:-5], **keys)


def battle_of(*sides):
    forces = [force(*({"design": key} for key in side.split())) for side in sides]
    return SimulatedBattle([simulated_units(each) for each in forces], SeededDice(0))


def test_distances_rings_and_arcs():
    middle = hex_at(10, 8)
    assert [BOARD.distance[hex_at(*place) - middle] for place in ((10, 3), (15, 8), (13, 12), (0, 0))] == [
        5,
        5,
        6,
        13,
    ]
    assert [(BOARD.ring(middle, n) & BOARD.everywhere).bit_count() for n in (1, 2, 5)] == [6, 12, 30]
    assert (BOARD.ring(hex_at(0, 0), 1) & BOARD.everywhere).bit_count() == 2
    clockwise_from_north = [(10, 7), (11, 7), (11, 8), (10, 9), (9, 8), (9, 7)]
    offsets = [hex_at(*place) - middle for place in clockwise_from_north]
    assert [BOARD.facing[offset] for offset in offsets] == [0, 1, 2, 3, 4, 5]
    assert [BOARD.arcs[0][n] for n in offsets] == [
        Arc.FRONT,
        Arc.FRONT,
        Arc.RIGHT,
        Arc.REAR,
        Arc.LEFT,
        Arc.FRONT,
    ]


def test_the_larger_side_moves_more_units_at_a_time():
    assert "".join(movement.order_of_moves("abcde", "XY")) == "abXcdeY"
    assert "".join(movement.order_of_moves("ab", "XY")) == "aXbY"


def moves_made(monkeypatch):
    """Each move of a few battles between two starters, once checked against the board and the engine."""
    move, moves = movement.Battlefield.move, set()

    def watched(ground, combat, unit, turns_left):
        start, before, free = unit.place, unit.fighter.copy(), ground.free
        move(ground, combat, unit, turns_left)
        hexes = BOARD.distance[unit.place - start]
        assert why_no_move(before, unit.fighter.move, hexes) is None
        assert unit.place == start or free >> unit.place & 1
        moves.add((unit.fighter.move, hexes))

    monkeypatch.setattr(movement.Battlefield, "move", watched)
    forces = [simulated_units(opened(STARTERS[key]).assess()) for key in ("lance", "militia")]
    for seed in range(8):
        SimulatedBattle(forces, SeededDice(seed)).fight()
    return moves


def test_every_simulated_move_is_legal(monkeypatch):
    assert {move for move, _ in moves_made(monkeypatch)} == {"still", "walk", "run", "jump"}


def test_the_simulator_takes_its_moves_from_the_engine(monkeypatch):
    engine = movement.moves_of

    def short_walks(unit):
        return tuple((move, reach[:3]) for move, reach in engine(unit) if move in (Move.STILL, Move.WALK))

    monkeypatch.setattr(movement, "moves_of", short_walks)
    assert moves_made(monkeypatch) == {("still", 0), ("walk", 1), ("walk", 2)}


def test_the_json_adds_up_and_follows_the_seed(muster):
    lists = lance("a.toml", "varan", "fennec"), lance("b.toml", "sirocco", "caracal")
    first, again, other = (
        muster.ok("simulate", *lists, "--games", 30, "--seed", n, "--json").json for n in (1, 1, 2)
    )
    assert first == again != other
    assert sum(first["wins"]) + first["draws"] == first["games"] == 30 and 3 < first["turns"] <= 15
    units = [{"varan", "fennec"}, {"sirocco", "caracal"}]
    assert all(
        k["unit"] in units[k["side"]] and k["by"] in {None, *units[1 - k["side"]]} for k in first["kills"]
    )
    assert "cap" in {kill["cause"] for kill in first["kills"] if kill["by"] == "sirocco"}


def test_a_turn_of_four_mechs_a_side_has_lost_a_third_of_its_throws(muster):
    """Under the rules of release 1.1, this match took 45.7 throws a turn."""
    throws = muster.ok("simulate", *[STARTERS["lance"]] * 2, "--games", 60, "--json").json["throws"]
    assert 15 < throws <= 45.7 * 2 / 3


def test_a_mech_with_jets_jumps_into_cover_behind_an_enemy_that_has_moved():
    battle = battle_of("varan", "harmattan")
    ((jumper,), (enemy,)), ground, behind = battle.sides, battle.battlefield, hex_at(16, 9)
    ground.terrain = {"heavy-cover": 1 << behind, "light-cover": 0, "open": BOARD.everywhere ^ 1 << behind}
    ground.put(enemy, hex_at(16, 8))
    ground.put(jumper, hex_at(16, 5))
    enemy.facing, enemy.has_moved = 0, True
    ground.move(battle.combat, jumper, turns_left=9)
    assert (jumper.fighter.move, jumper.place) == ("jump", behind)


def test_a_fast_mech_does_not_leave_its_infantry_behind():
    battle = battle_of("fennec sappers", "varan")
    (troops, mech), (enemy,) = battle.sides
    for unit, place in ((troops, hex_at(10, 8)), (mech, hex_at(10, 9)), (enemy, hex_at(20, 8))):
        battle.battlefield.put(unit, place)
    battle.battlefield.move(battle.combat, mech, turns_left=12)
    assert mech.hexes_to(enemy) >= troops.hexes_to(enemy) - 1
    assert mech.fighter.hexes >= 5, "it keeps up the speed that protects it"


def test_a_mech_goes_for_the_guns_behind_a_screen():
    battle = battle_of("hamada", "dromedary haboob")
    (mech,), (guns, screen) = battle.sides
    for unit, place in ((mech, hex_at(16, 8)), (screen, hex_at(13, 8)), (guns, hex_at(24, 8))):
        battle.battlefield.put(unit, place)
    battle.battlefield.move(battle.combat, mech, turns_left=12)
    assert mech.hexes_to(guns) < 8


def test_a_mech_fires_over_a_crowd_of_riflemen_at_the_mech_behind_them():
    battle = battle_of("haboob", "dune-riflemen " * 6 + "addax")
    (mech,), (*screen, guns) = battle.sides
    places = (hex_at(16, 8), hex_at(23, 8), *(hex_at(22, row) for row in range(5, 11)))
    for unit, place in zip((mech, guns, *screen), places, strict=True):
        battle.battlefield.put(unit, place)
        unit.begin_fire_phase()
    assert {shot.target for shot in weapon_shots(battle.combat, mech)} == {guns.fighter}


@pytest.mark.parametrize(("design", "heat"), [("caracal", 7), ("fennec", 4)])
def test_a_mech_runs_hot_only_if_a_lost_mp_leaves_it_as_hard_to_hit(design, heat):
    """Heat takes 1 MP from 5, and a step of fire from 8. A walk of 6 or 5 gives two steps, and of 7, three."""
    (mech,), _ = battle_of(design, "varan").sides
    assert mech.heat_to_spare == 10 + heat


def test_the_margin_counts_chance_and_tactics(muster):
    lists = lance("a.toml", "haboob"), lance("b.toml", "scarabs")
    out = " ".join(muster.ok("simulate", *lists, "--games", 100).out.split())
    assert f"Allow {10 + TACTICS_MARGIN} points either way on a share of wins: 10 for chance" in out


def test_neither_side_is_favoured_and_twice_the_points_win(muster):
    one, two = lance("a.toml", "varan"), lance("b.toml", "varan", "varan")
    wins = muster.ok("simulate", one, one, "--games", 200, "--json").json["wins"]
    assert abs(wins[0] - wins[1]) < 40
    assert muster.ok("simulate", one, two, "--games", 40, "--json").json["wins"][1] >= 36


def test_a_club_s_figures_reach_the_battle(muster):
    lists = lance("a.toml", "simoun"), lance("b.toml", "varan")
    club = club_file("[weapons.cap]\ndice = 0\n[weapons.mcp-smart-6]\ndice = 0", "sandstorm")
    usual, disarmed = (
        muster.ok("simulate", *lists, "--games", 40, "--json", *flags).json
        for flags in ((), ("--club", club))
    )
    assert usual["wins"][0] > 2 * disarmed["wins"][0]


@pytest.mark.parametrize(
    ("language", "words"), [("en", "Simulated, not playtested"), ("fr", "non testée sur table")]
)
def test_the_report_says_who_killed_whom(muster, language, words):
    out = muster.ok(
        "simulate", lance("a.toml", "haboob"), lance("b.toml", "scarabs"), "--games", 5, "--lang", language
    ).out
    assert words in out and "Haboob (" in out


@pytest.mark.parametrize(
    ("lists", "flags", "words"),
    [
        ((STARTERS["rohan"], STARTERS["mordor"]), (), "Battletech Sandstorm only"),
        ((STARTERS["rohan"], STARTERS["lance"]), (), "two lists of the same game"),
        (("one.toml", "one.toml"), ("--games", 0), "ask for 1 to 8000"),
        (("one.toml", "one.toml"), ("--games", 10**9), "ask for 1 to 8000"),
        (("one.toml", "none.toml"), (), '"none" has no unit'),
        (("host.toml", "one.toml"), (), '"host" is too large'),
    ],
)
def test_what_cannot_be_simulated_is_refused(muster, lists, flags, words):
    (
        lance("one.toml", "varan"),
        write("none.toml", 'format = 1\ngame = "sandstorm"\nname = "none"\nunits = []'),
        lance("host.toml", *["sappers"] * 151),
    )
    result = muster("simulate", *lists, *flags)
    assert (result.code, result.out) == (2, "") and words in result.err


def test_an_illegal_list_is_fought_and_flagged(muster):
    odd = {
        "kind": "mech",
        "tons": 33,
        "walk": 0,
        "heat_sinks": 0,
        "equipment": [part("cap"), part("mcp-4", "hd")],
    }
    result = muster(
        "simulate", force_file(odd, file="odd.toml"), lance("b.toml", "varan"), "--games", 3, "--json"
    )
    assert result.code == 1 and "has no location" in result.err and result.json["wins"] == [0, 3]


def test_every_kind_of_unit_can_meet_every_other():
    kinds = ("gerboise", "sand-hoppers", "scarabs", "dromedary", "pelican", "meerkat", "woodcutter")
    for first, second in product(kinds, repeat=2):
        battle = battle_of(first, second)
        battle.fight()
        assert battle.kills or battle.turns == 15


def test_the_match_up_page_has_the_same_odds_for_both_players(muster):
    lists = lance("Alpha.toml", "hamada"), lance("Beta.toml", "gerboise")
    for name, (mine, theirs) in {"a": lists, "again": lists, "b": lists[::-1]}.items():
        muster.ok("print", mine, "--versus", theirs, "--only", "roster", "-o", f"{name}.pdf")
    alpha, beta = (opened(path).assess() for path in lists)
    odds = printed_odds(alpha, beta)
    assert odds.wins[0] > 0.9 * odds.games and printed_odds(beta, alpha).wins == odds.wins[::-1]
    share = f"Alpha: {(100 * odds.wins[0] + odds.games // 2) // odds.games}%"
    assert share in pdf_text("a.pdf") and share in pdf_text("b.pdf")
    assert Path("a.pdf").read_bytes() == Path("again.pdf").read_bytes()


def test_huge_forces_print_without_a_simulation():
    host = opened(lance("host.toml", *["sappers"] * 40)).assess()
    assert printed_odds(host, host) is None
