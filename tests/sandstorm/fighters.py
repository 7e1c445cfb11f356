"""Fighters for tests, and dice whose results the test chooses."""

from muster.games.sandstorm.combat.attacks import declare_shot, resolve_volley, volleys
from muster.games.sandstorm.combat.dice import CombatContext, TypedDice
from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.hits import strike_slot
from muster.games.sandstorm.combat.rulebook import Arc, Move
from muster.games.sandstorm.combat.turn import make_move
from tests.support import club_file, force

# Rolls of 2d6, from the front.
RIGHT_ARM, RIGHT_LEG, RIGHT_TORSO, CENTRE, LEFT_TORSO, LEFT_LEG, LEFT_ARM, HEAD = 4, 5, 6, 7, 8, 9, 10, 12
# The tests are worked with these figures, whatever the catalog is tuned to.
FIGURES = """weapons.cap.dice = 10
weapons.medium-laser.dice = 6
modifiers.minimum-range.steps = -2
figures.anti-missile-dice.value = 4
"""


def fighter(design, club="", **keys):
    """It has walked two hexes, which modifies nothing."""
    unit = {"design": design, **keys} if isinstance(design, str) else design
    found = Fighter.of(force(unit, club=str(club_file(FIGURES + club, "sandstorm"))).machines[0])
    make_move(CombatContext(TypedDice([])), found, Move.WALK, 2)
    return found


def play(step, *arguments, rolls=(), **keys):
    """Fails unless the step asks for exactly these rolls."""
    dice = TypedDice(rolls)
    result = step(CombatContext(dice), *arguments, **keys)
    assert not dice.waiting
    return result


def aim(firer, weapon, target, hexes=1, arc=Arc.FRONT, **keys):
    return play(declare_shot, firer, gun_of(firer, weapon), target, hexes, arc, **keys)


def shoot(firer, weapon, target, *rolls, hexes=1, arc=Arc.FRONT, neighbours=()):
    """`weapon` is one id, or several that make one volley."""
    (volley,) = volleys(aim(firer, each, target, hexes, arc) for each in weapon.split())
    play(resolve_volley, volley, neighbours, rolls=rolls)


def lost(target):
    damage = target.damage()
    return dict(damage.armour), dict(damage.structure)


def strike(target, at, name):
    """Mark a critical on the first whole slot of a part."""
    slots = target.profile.slots[at]
    free = (
        n
        for n, slot in enumerate(slots)
        if getattr(slot, "id", slot) == name and (at, n) not in target.struck
    )
    play(strike_slot, target, at, next(free))


def gun_of(unit, part_id):
    return next(gun for gun in unit.profile.guns if gun.id == part_id)
