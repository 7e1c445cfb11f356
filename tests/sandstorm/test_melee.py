"""Punches and kicks. Every expected figure is worked from the printed rules."""

from muster.games.sandstorm.combat.allowed import ADJACENT, Blow, why_no_blow
from muster.games.sandstorm.combat.attacks import (
    declare_strike,
    resolve_strike,
)
from muster.games.sandstorm.combat.rulebook import Arc, Move
from muster.games.sandstorm.combat.turn import make_move
from tests.sandstorm.fighters import (
    CENTRE,
    LEFT_TORSO,
    RIGHT_LEG,
    aim,
    fighter,
    lost,
    play,
    strike,
)

BEST_HELD = "[rulings.best-weapon-held]\non = true"


def test_only_firing_every_weapon_forbids_a_blow():
    striker, target = fighter("gerboise"), fighter("varan")
    for weapon in ("medium-laser", "gatling"):
        aim(striker, weapon, target)
    assert not why_no_blow(striker, Blow.KICK, target, ADJACENT)
    aim(striker, "small-laser", target)
    assert play(declare_strike, striker, Blow.KICK, target) is None


def test_a_club_may_ask_for_the_best_weapon_to_be_held_back():
    striker, target = fighter("addax", BEST_HELD), fighter("varan")
    aim(striker, "mlp-10", target)
    assert not why_no_blow(striker, Blow.KICK, target, ADJACENT)  # The other MLP 10 has as many dice.
    aim(striker, "mlp-10-2", target)
    assert play(declare_strike, striker, Blow.KICK, target) is None


def test_punches_and_kicks():
    striker, target = fighter("haboob"), fighter("hamada")
    play(resolve_strike, play(declare_strike, striker, Blow.PUNCH, target), rolls=[CENTRE, RIGHT_LEG])
    assert lost(target) == ({"ct": 8, "rl": 8}, {}) and not target.shaken
    assert play(declare_strike, striker, Blow.KICK, target) is None  # One blow a turn.
    striker.clear_turn()
    play(resolve_strike, play(declare_strike, striker, Blow.KICK, target))
    striker.clear_turn()
    assert lost(target)[0]["ll"] == 15 and target.shaken
    assert play(declare_strike, striker, Blow.KICK, fighter("buzzard")) is None
    assert play(declare_strike, fighter("tortoise"), Blow.KICK, target) is None
    assert play(declare_strike, fighter("woodcutter"), Blow.KICK, target).impacts == 4


def blow(striker, kind, target, *rolls, arc=Arc.FRONT):
    play(resolve_strike, play(declare_strike, striker, kind, target, arc), rolls=rolls)


def test_a_kick_lands_on_the_leg_with_more_boxes_left_or_else_on_the_left_one():
    target = fighter("varan")
    blow(fighter("varan"), Blow.KICK, target)
    assert lost(target) == ({"ll": 10}, {})
    blow(fighter("haboob"), Blow.KICK, target)
    blow(fighter("varan"), Blow.KICK, target)
    assert lost(target) == ({"ll": 20, "rl": 15}, {})


def test_a_still_target_adds_nothing_to_a_blow():
    target = fighter("varan")
    play(make_move, target, Move.STILL)
    assert play(declare_strike, fighter("varan"), Blow.KICK, target).impacts == 70 // 7


def test_a_kick_under_the_threshold_does_nothing():
    target = fighter("haboob")
    blow(fighter("gerboise"), Blow.KICK, target)  # 3 impacts, against a threshold of 4.
    assert (lost(target), target.shaken) == (({}, {}), False)


def test_punches_from_behind_meet_the_rear_armour():
    target = fighter("varan")
    blow(fighter("varan"), Blow.PUNCH, target, CENTRE, LEFT_TORSO, arc=Arc.REAR)
    assert lost(target) == ({"ctr": 5, "ltr": 5}, {})


def test_a_shut_down_mech_strikes_no_blow():
    striker = fighter("varan")
    striker.shut_down = True
    assert play(declare_strike, striker, Blow.KICK, fighter("varan")) is None


def test_a_broken_weapon_is_not_a_best_weapon_held_back():
    striker = fighter("addax", BEST_HELD)
    aim(striker, "mlp-10", fighter("varan"))
    strike(striker, "ct", "mlp-10-2")
    assert play(declare_strike, striker, Blow.KICK, fighter("varan")) is None


def test_a_protomech_kicks_whatever_it_has_fired():
    striker, target = fighter("meerkat"), fighter("varan")  # 8 tons.
    aim(striker, "rockets-10", target)
    assert play(declare_strike, striker, Blow.KICK, target).impacts == 2
