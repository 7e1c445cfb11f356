"""The tactics of fire and melee: who aims at whom, and with what. The engine says what is allowed."""

from collections.abc import Iterator
from operator import itemgetter

from muster.games.sandstorm.combat.allowed import Blow, why_no_shot, why_out_of_reach
from muster.games.sandstorm.combat.attacks import (
    DeclaredBlow,
    DeclaredShot,
    declare_shot,
    declare_strike,
    emp_immunity,
    intercept,
)
from muster.games.sandstorm.combat.dice import CombatContext
from muster.games.sandstorm.combat.profile import Gun
from muster.games.sandstorm.combat.rulebook import Arc
from muster.games.sandstorm.simulation.firepower import weapon_set
from muster.games.sandstorm.simulation.units import BoardUnit

_TARGETS_WEIGHED = 5
_OVERKILL = 0.1  # What a target is still worth once enough has been declared at it.
_LEAST_IMPACTS_NEEDED = 10.0
_SCREEN = 0.4  # What an enemy of 1 MP is worth: one can walk away from it, once its faster friends are dead.
_TROOPS = 0.7  # What other troops are worth: fire at them lets the machines behind them live.


def _in_reach(unit: BoardUnit, reach: int) -> list[tuple[int, BoardUnit]]:
    """Return the nearest enemies within reach, each with its distance. A screen hides nobody behind it."""
    distance, place = unit.board.distance, unit.place
    found = [(hexes, enemy) for enemy in unit.enemies if (hexes := distance[enemy.place - place]) <= reach]
    if len(found) > _TARGETS_WEIGHED:
        found.sort(key=lambda pair: pair[0] if pair[1].impacts_needed > 0 else pair[0] + reach)
        screen = [pair for pair in found if pair[1].is_screen]
        others = [pair for pair in found if not pair[1].is_screen]
        return others[:_TARGETS_WEIGHED] + screen[:_TARGETS_WEIGHED]
    return found


def emp_shots(combat: CombatContext, unit: BoardUnit) -> Iterator[DeclaredShot]:
    """Declare each EMP at the enemy with the most dice to lose, of those that no other EMP aims at."""
    fighter = unit.fighter
    for gun in unit.weapons.emps:
        targets = [
            enemy
            for _, enemy in _in_reach(unit, gun.reach)
            if enemy.weapons.jammable
            and not (enemy.is_emp_target or emp_immunity(gun.mounted.weapon.type, enemy.fighter))
            and not why_no_shot(fighter, gun, unit.position_of(enemy))
        ]
        if targets and gun.heat <= unit.heat_to_spare:
            enemy = max(targets, key=lambda each: each.weapons.jammable)
            enemy.is_emp_target = True
            hexes, behind, _ = unit.position_of(enemy)
            if shot := declare_shot(
                combat, fighter, gun, enemy.fighter, hexes, ground=enemy.cover, behind=behind
            ):
                yield shot


def weapon_shots(combat: CombatContext, unit: BoardUnit) -> Iterator[DeclaredShot]:
    """Declare fire at the enemy of whose points the unit can expect to destroy most.

    Weapons that this enemy does not need go to the next best.
    """
    fighter, weapons = unit.fighter, unit.weapons
    if fighter.jammed:
        ready = fighter.condition.ready.items()
        weapons = weapon_set(unit.profile, tuple(each for each in ready if fighter.can_fire(each[0])))
    aim, heat, options = fighter.aim(), unit.heat_to_spare, []
    for hexes, enemy in _in_reach(unit, weapons.reach):
        behind, needed = unit.arc_of(enemy) is Arc.REAR, enemy.impacts_needed
        impacts, guns = weapons.choose(hexes, aim.plus(enemy.protection), enemy.profile.defence, heat, behind)
        if guns:
            share = impacts / max(needed, _LEAST_IMPACTS_NEEDED) * (1 if needed > 0 else _OVERKILL)
            worth = share * enemy.simulated.points * _priority(enemy)
            options.append((worth, guns, impacts / len(guns), enemy, hexes, behind))
    if not options:
        return
    options.sort(key=itemgetter(0), reverse=True)
    held = _held_for_melee(unit, len(options[0][1]))
    for _, guns, each, enemy, hexes, behind in options:
        arc = enemy.arc_of(unit)
        for gun in guns:
            if gun is held or (gun.heat and gun.heat > heat):
                continue
            if shot := declare_shot(
                combat, fighter, gun, enemy.fighter, hexes, arc, enemy.cover, behind=behind
            ):
                heat -= gun.heat
                enemy.impacts_needed -= each
                yield shot
                if enemy.impacts_needed < -each and enemy is not options[-1][3]:
                    break
        else:
            return


def _priority(enemy: BoardUnit) -> float:
    return _SCREEN if enemy.is_screen else _TROOPS if enemy.profile.is_troops else 1


def _held_for_melee(unit: BoardUnit, firing: int) -> Gun | None:
    """Return the weapon that a mech leaves silent so that it may kick, if it has to and that is worth it."""
    fighter, gun = unit.fighter, unit.weapons.held_for_melee
    if not (unit.profile.is_mech and gun and fighter.condition.kicks and unit.profile.kick > gun.dice):
        return None
    must = firing + len(fighter.fired) == len(unit.profile.guns) or fighter.rules.melee_needs_best_weapon
    return gun if must and _melee_target(unit) else None


def _melee_target(unit: BoardUnit) -> BoardUnit | None:
    for enemy in unit.enemies:
        may_reach = unit.hexes_to(enemy) == 1 or unit.harpooned_by or enemy.harpooned_by
        if may_reach and not why_out_of_reach(enemy.fighter, unit.position_of(enemy)):
            return enemy
    return None


def defend(combat: CombatContext, shot: DeclaredShot, target: BoardUnit) -> None:
    """Answer a salvo with one of its target's idle racks or Gatlings, if there is heat to spare."""
    for gun in target.weapons.interceptors:
        is_cool = not gun.heat or gun.heat <= target.heat_to_spare
        if is_cool and intercept(combat, shot, target.fighter, gun):
            return


def blow(combat: CombatContext, unit: BoardUnit) -> DeclaredBlow | None:
    """Declare a kick at an enemy in reach, or else punches."""
    enemy = _melee_target(unit) if unit.profile.kick else None
    if enemy is None:
        return None
    kind = Blow.KICK if unit.fighter.condition.kicks else Blow.PUNCH
    arc, position = enemy.arc_of(unit), unit.position_of(enemy)
    return declare_strike(combat, unit.fighter, kind, enemy.fighter, arc, position=position)
