"""Fire and melee. Every attack of a phase is declared before any is resolved."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from muster.games.sandstorm.combat.allowed import ADJACENT, Blow, Position, why_no_blow, why_no_shot
from muster.games.sandstorm.combat.dice import CombatContext, Purpose
from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.hits import apply_hit, roll_critical
from muster.games.sandstorm.combat.profile import EMP_TYPES, PLAIN_IMPACTS, Gun, ImpactRule, impact_rule
from muster.games.sandstorm.combat.rulebook import NO_ADJUSTMENT, Adjustment, Arc
from muster.games.sandstorm.combat.wrecks import LEGS
from muster.games.sandstorm.rules.tables import Dice
from muster.text.language import Message, Words, counted


@dataclass(slots=True)
class DeclaredShot:
    """A shot whose heat, round and dice are settled, and whose dice are still to be rolled."""

    firer: Fighter
    gun: Gun
    target: Fighter
    dice: int
    arc: Arc = Arc.FRONT


@dataclass(slots=True)
class Volley:
    """A unit's shots with like weapons at one target. They make one throw, and one hit."""

    firer: Fighter
    guns: list[Gun]
    target: Fighter
    dice: int
    arc: Arc

    @property
    def label(self) -> Words:
        if len(self.guns) == 1:
            return self.guns[0].label
        counts = Counter(gun.mounted.item.name for gun in self.guns)
        return Message("common.words", words=[counted(name, n) for name, n in counts.items()])


@dataclass(slots=True)
class DeclaredBlow:
    """A kick, or a punch with each arm, whose impacts are settled but not yet marked."""

    striker: Fighter
    blow: Blow
    target: Fighter
    impacts: int
    times: int
    arc: Arc = Arc.FRONT


def adjustment_for(firer: Fighter, gun: Gun, hexes: int, protection: Adjustment) -> Adjustment:
    """Add up every modifier of a shot that is allowed.

    `protection` is what the target's move, its cover and the weather give.
    """
    distance = gun.at_range(hexes, firer.rules)
    assert distance is not None
    return distance.plus(firer.aim(), protection, steps=firer.condition.ready[gun])


def declare_shot(
    combat: CombatContext,
    firer: Fighter,
    gun: Gun,
    target: Fighter,
    hexes: int,
    arc: Arc = Arc.FRONT,
    ground: Adjustment = NO_ADJUSTMENT,
    evading: Adjustment | None = None,
    *,
    behind: bool = False,
) -> DeclaredShot | None:
    """Spend the heat and the round, and count the dice. If the shot cannot be made, spend nothing.

    `ground` is for cover and weather. `evading` replaces what the target's own marked move gives.
    """
    if not gun.attacks or why_no_shot(firer, gun, Position(hexes, behind)):
        return None
    adjustment = adjustment_for(firer, gun, hexes, (evading or target.evading).plus(ground))
    firer.spend(gun)
    dice = firer.rules.scaled(gun.dice, adjustment)
    combat.report(
        "sandstorm-combat.declares",
        name=firer.name,
        weapon=gun.label,
        target=target.name,
        steps=adjustment.steps,
        n=dice,
    )
    return DeclaredShot(firer, gun, target, dice, arc)


def can_intercept(shot: DeclaredShot, defender: Fighter, gun: Gun) -> bool:
    return shot.gun.is_missile and gun.intercepts > 0 and defender.can_fire(gun)


def intercept(combat: CombatContext, shot: DeclaredShot, defender: Fighter, gun: Gun) -> bool:
    """Answer a salvo of missiles with an anti-missile rack or a Gatling. Return whether it could."""
    if not can_intercept(shot, defender, gun):
        return False
    defender.spend(gun)
    removed = min(shot.dice, gun.intercepts // 2 if shot.gun.mounted.weapon.smart else gun.intercepts)
    shot.dice -= removed
    combat.report(
        "sandstorm-combat.intercepts", name=defender.name, weapon=gun.label, n=removed, left=shot.dice
    )
    return True


def volleys(shots: Iterable[DeclaredShot]) -> list[Volley]:
    """Gather declared shots into volleys, in order. A shot that finds its volley full starts another."""
    found: list[Volley] = []
    filling: dict[tuple[Fighter, Fighter, str], Volley] = {}
    for shot in shots:
        key = (shot.firer, shot.target, shot.gun.volley_key)
        if key not in filling or len(filling[key].guns) >= shot.firer.rules.figures["volley-size"]:
            filling[key] = Volley(shot.firer, [], shot.target, 0, shot.arc)
            found.append(filling[key])
        filling[key].guns.append(shot.gun)
        filling[key].dice += shot.dice
    return found


def roll_impacts(combat: CombatContext, volley: Volley) -> int:
    return combat.roll(Purpose.IMPACTS, volley.dice, volley.guns[0].colour.faces) if volley.dice else 0


def resolve_volley(combat: CombatContext, volley: Volley, neighbours: Iterable[Fighter] = ()) -> None:
    """Roll a volley's dice, and mark all that follows.

    `neighbours` are the units next to its target, which rockets also hit. The log tells of that hit in any
    case, for players who have to mark it themselves.
    """
    gun, target = volley.guns[0], volley.target
    if target.is_wrecked:
        return
    weapon_type = gun.mounted.weapon.type
    if gun.is_emp and not gun.dice:  # A club's own, which needs no roll.
        _jam(combat, weapon_type, target)
        return
    rolled = roll_impacts(combat, volley)
    if not combat.quiet:  # A label is slow to make.
        name, label = volley.firer.name, volley.label
        combat.report("sandstorm-combat.rolls", name=name, weapon=label, dice=volley.dice, n=rolled)
    land_impacts(
        combat,
        target,
        rolled,
        weapon_type,
        gun.colour,
        volley.arc,
        weapons=len(volley.guns),
        neighbours=neighbours,
    )


def land_impacts(
    combat: CombatContext,
    target: Fighter,
    rolled: int,
    weapon_type: str,
    colour: Dice,
    arc: Arc,
    *,
    at: str | None = None,
    weapons: int = 1,
    neighbours: Iterable[Fighter] = (),
) -> None:
    """Mark the total that so many `weapons` of one type have rolled, by that type's own rules."""
    rule = impact_rule(weapon_type, target.rules, weapons)
    hits = effective_hits(combat, target, rolled, rule)
    if not hits:
        return
    if weapon_type in EMP_TYPES:
        _jam(combat, weapon_type, target)
        return
    for impacts in hits:
        apply_hit(combat, target, impacts, colour, arc, at)
    for _ in range(rolled // rule.critical_every if rule.critical_every else 0):
        roll_critical(combat, target, arc)
    if target.profile.flies:
        return
    if weapon_type == "harpoon" and not target.is_wrecked:
        target.harpoons += weapons
        combat.report("sandstorm-combat.harpooned", name=target.name)
    if group := rule.group:
        combat.report("sandstorm-combat.area", name=target.name, n=group)
        for neighbour in neighbours:
            if not neighbour.profile.flies and effective_hits(combat, neighbour, group, PLAIN_IMPACTS):
                apply_hit(combat, neighbour, group, colour)


def effective_hits(combat: CombatContext, target: Fighter, rolled: int, rule: ImpactRule) -> list[int]:
    """Return the impacts of each hit that a roll makes, and log it if the threshold stops them."""
    defence = target.profile.defence
    hits = rule.hits(rolled, defence)
    if not hits:
        combat.report(
            "sandstorm-combat.glances", name=target.name, n=max(rule.group, rule.threshold(defence))
        )
    return hits


def emp_immunity(weapon_type: str, target: Fighter) -> Message | None:
    """Return why an EMP can do nothing to the target, or None if it can jam it."""
    if weapon_type == "portable-emp" and target.profile.ignores_portable_emp:
        return Message("sandstorm-combat.emp-ignored", name=target.name)
    if target.slowed and target.rules.emp_rests:
        return Message("sandstorm-combat.emp-too-soon", name=target.name)
    return None


def _jam(combat: CombatContext, weapon_type: str, target: Fighter) -> None:
    if immunity := emp_immunity(weapon_type, target):
        combat.report(immunity.key, **immunity.params)
    else:
        target.jammed = target.slowed_next = True
        combat.report("sandstorm-combat.jammed", name=target.name)


def blow_impacts(striker: Fighter, blow: Blow, evading: Adjustment) -> int:
    """Return the impacts of a kick, or of each punch. The target's move can only lessen them."""
    force = striker.profile.kick if blow is Blow.KICK else striker.profile.punch
    return striker.rules.scaled(force, Adjustment(min(0, evading.steps)))


def declare_strike(
    combat: CombatContext,
    striker: Fighter,
    blow: Blow,
    target: Fighter,
    arc: Arc = Arc.FRONT,
    evading: Adjustment | None = None,
    position: Position = ADJACENT,
) -> DeclaredBlow | None:
    """Count a blow's impacts, or return None if it is not allowed. `evading` is as for `declare_shot`."""
    if why_no_blow(striker, blow, target, position):
        return None
    striker.has_struck = True
    impacts = blow_impacts(striker, blow, evading or target.evading)
    times = 1 if blow is Blow.KICK else striker.condition.punches
    key = "sandstorm-combat.kicks" if blow is Blow.KICK else "sandstorm-combat.punches"
    combat.report(key, name=striker.name, target=target.name, n=impacts, times=times)
    return DeclaredBlow(striker, blow, target, impacts, times, arc)


def kicked_leg(mech: Fighter) -> str:
    """Return the leg that has more boxes left, or the left one if they have as many."""
    return max(LEGS, key=lambda at: mech.armour_at(at) + mech.structure[at])


def resolve_strike(combat: CombatContext, strike: DeclaredBlow, at: str | None = None) -> None:
    """Mark a declared blow on its target. A kick strikes a mech's sounder leg, and calls for a test.

    Each punch is located by a roll, unless `at` says where.
    """
    target = strike.target
    if target.is_wrecked or not effective_hits(combat, target, strike.impacts, PLAIN_IMPACTS):
        return
    if strike.blow is Blow.KICK and target.profile.is_mech:
        at = kicked_leg(target)
        target.shaken = True
    for _ in range(strike.times):
        apply_hit(combat, target, strike.impacts, target.rules.blow_dice, strike.arc, at)
