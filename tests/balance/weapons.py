"""Impacts per point, worked out exactly."""

from muster.sandstorm.combat.dice import chances
from muster.sandstorm.combat.rulebook import rulebook_of

THRESHOLD = 2  # That of most machines.
POINT_BLANK = 3  # The reach of the weapons whose Battle Value is low because they are seldom in range.


def impacts_per_100_points(catalog, band=1):
    """For each weapon that does damage turn after turn, at the far end of one of its own range bands.
    Its points include a ton of ammunition."""
    rules, found = rulebook_of(catalog), {}
    for key, weapon in catalog.weapons.items():
        if weapon.dice and not weapon.one_shot and "emp" not in weapon.type:
            dice = rules.scaled(weapon.dice, rules.total(rules.range_keys(weapon, weapon.ranges[band])))
            totals = enumerate(chances(catalog.dice[weapon.family].faces, dice))
            impacts = sum(total * chance for total, chance in totals if total >= THRESHOLD)
            found[key] = 100 * impacts / float(weapon.value + weapon.ammo_value_per_ton)
    return found


def by_reach(catalog, band=1):
    """Those that reach beyond point blank, and those that do not."""
    found = impacts_per_100_points(catalog, band)
    near = {key: n for key, n in found.items() if catalog.weapons[key].ranges[-1] <= POINT_BLANK}
    return {key: n for key, n in found.items() if key not in near}, near


def spread(figures):
    return max(figures.values()) / min(figures.values())
