"""The start and the end of a unit's turn: its move, then its Pilotage test and its heat."""

from muster.games.sandstorm.combat.dice import CombatContext, Purpose
from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.hits import fall, fullest_bin, strike_slot
from muster.games.sandstorm.combat.rulebook import BEST_ROLL, Move
from muster.games.sandstorm.combat.wrecks import WreckCause
from muster.games.sandstorm.rules.heat import move_heat

_FUMBLE = 1


def make_move(combat: CombatContext, fighter: Fighter, move: Move, hexes: int = 0) -> None:
    """Mark a move, in place of any that the unit made this turn, and test a jump.

    `hexes` is the distance from where it started. The path is for the players to check.
    """
    machine = fighter.profile.machine
    other_heat = max(0, fighter.heat_made - move_heat(machine, fighter.move, fighter.hexes))
    fighter.heat_made = other_heat + move_heat(machine, move, hexes)
    fighter.move, fighter.hexes = move, 0 if move is Move.STILL else hexes
    fighter.bad_landing = False
    if move is Move.JUMP:
        roll, passed = pilotage_test(combat, fighter, jumping=True)
        fighter.bad_landing = not passed
        if roll == _FUMBLE:
            fall(combat, fighter)


def pilotage_test(combat: CombatContext, fighter: Fighter, *, jumping: bool = False) -> tuple[int, bool]:
    """Return the die, and whether the test is passed."""
    target = fighter.pilotage_target(jumping=jumping)
    roll = combat.roll(Purpose.PILOTAGE)
    passed = roll != _FUMBLE and roll + fighter.profile.piloting >= target
    key = "sandstorm-combat.test-passed" if passed else "sandstorm-combat.test-failed"
    combat.report(key, name=fighter.name, roll=roll, piloting=fighter.profile.piloting, target=target)
    return roll, passed


def end_turn(combat: CombatContext, fighter: Fighter) -> None:
    """Make the test that the unit owes, settle its heat, and set the states that last into the next turn."""
    if fighter.profile.is_mech:
        if fighter.shaken and not fighter.is_wrecked and not pilotage_test(combat, fighter)[1]:
            fall(combat, fighter)
        if not fighter.is_wrecked:
            _settle_heat(combat, fighter)
    elif fighter.move is Move.RUN:
        fighter.cooling = fighter.profile.cooling
    elif fighter.cooling:
        fighter.cooling -= 1
    fighter.slowed = fighter.slowed_next
    fighter.dragged = fighter.harpoons * fighter.rules.figures["harpoon-drag"]
    fighter.recharging = frozenset(gun for gun in fighter.fired if gun.is_emp and fighter.rules.emp_rests)
    fighter.clear_turn()


def _settle_heat(combat: CombatContext, mech: Fighter) -> None:
    before, made, sinks = mech.heat, mech.turn_heat, mech.condition.sinks
    mech.heat = max(0, mech.heat_after_sinks)
    combat.report("sandstorm-combat.heat", name=mech.name, before=before, made=made, sinks=sinks, n=mech.heat)
    if mech.heat > mech.rules.top_heat:
        mech.wreck_cause = WreckCause.HEAT
        combat.report("sandstorm-combat.reactor-explodes", name=mech.name)
        return
    effects = mech.rules.at_heat(mech.heat)
    mech.shut_down = bool(effects.shutdown) and not _avoids(combat, Purpose.SHUTDOWN, effects.shutdown)
    if mech.shut_down:
        combat.report("sandstorm-combat.shuts-down", name=mech.name)
    ammunition = fullest_bin(mech) if effects.explosion else None
    if ammunition and ammunition.at and not _avoids(combat, Purpose.EXPLOSION, effects.explosion):
        slots = mech.profile.slots[ammunition.at]
        if ammunition in slots:  # An overfull location leaves a part without a slot.
            strike_slot(combat, mech, ammunition.at, slots.index(ammunition))


def _avoids(combat: CombatContext, purpose: Purpose, target: int) -> bool:
    """Roll 2d6 against a shutdown or an explosion, and tell whether it is avoided."""
    if target > BEST_ROLL:
        return False
    roll = combat.roll(purpose, 2)
    combat.report(f"sandstorm-combat.avoiding-{purpose}", roll=roll, target=target)
    return roll >= target
