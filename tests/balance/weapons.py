"""Impacts per point, worked out exactly."""

from muster.games.sandstorm.combat.dice import chances
from muster.games.sandstorm.combat.profile import TargetDefence, impact_rule
from muster.games.sandstorm.combat.rulebook import rulebook_of

THRESHOLD = 2  # That of most machines.


def impacts_per_100_points(catalog):
    """For each weapon that does damage turn after turn, at the far end of its own medium range.
    Its points include a ton of ammunition."""
    rules, found = rulebook_of(catalog), {}
    for key, weapon in catalog.weapons.items():
        lasting = weapon.dice and not weapon.one_shot and "emp" not in weapon.type
        if lasting and not weapon.pack:
            hexes = weapon.ranges[:2][-1]
            dice = rules.scaled(weapon.dice, rules.total(rules.range_keys(weapon, hexes)))
            rule, target = impact_rule(weapon.type, rules), TargetDefence(THRESHOLD, is_troops=False)
            totals = enumerate(chances(catalog.dice[weapon.family].faces, dice))
            impacts = sum(chance * sum(rule.hits(total, target)) for total, chance in totals)
            found[key] = 100 * impacts / float(weapon.value + weapon.ammo_value_per_ton)
    return found


def spread(figures):
    return max(figures.values()) / min(figures.values())
