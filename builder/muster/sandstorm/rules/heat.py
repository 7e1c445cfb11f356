"""Heat made and shed, and what weapons do at each range."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from muster.sandstorm.rules.catalog import SandstormCatalog, Weapon
from muster.sandstorm.rules.machines import Machine, Mounted

_BANDS = (None, "medium-range", "long-range")


def movement_heat(machine: Machine) -> dict[str, int]:
    heat = {mode: machine.catalog.movement[mode].heat for mode in ("still", "walk", "run")}
    return heat | ({"jump": machine.catalog.movement["jump"].heat * machine.jump} if machine.jump else {})


def weapon_heat(machine: Machine) -> int:
    return sum(each.weapon.heat for each in machine.weapons)


def heat_balance(machine: Machine) -> dict[str, int]:
    """Heat left after the sinks when every weapon fires, for each way of moving."""
    fired = weapon_heat(machine) - machine.sinks
    return {mode: fired + heat for mode, heat in movement_heat(machine).items()}


def coolest_volley(weapons: Sequence[Mounted], budget: int) -> list[Mounted]:
    """The weapons that roll most dice within a heat budget; then the most weapons."""
    best: dict[int, tuple[int, int, tuple[int, ...]]] = {0: (0, 0, ())}
    for index, each in enumerate(weapons):
        for heat, (dice, count, chosen) in list(best.items()):
            if (total := heat + each.weapon.heat) <= budget:
                candidate = (dice + each.weapon.dice, count + 1, (*chosen, index))
                best[total] = max(best.get(total, candidate), candidate, key=lambda option: option[:2])
    return [weapons[index] for index in max(best.values(), key=lambda option: option[:2])[2]]


def dice_at(weapon: Weapon, hexes: int, catalog: SandstormCatalog) -> int:
    band = next((band for band, last in zip(_BANDS, weapon.ranges, strict=False) if hexes <= last), "out")
    if band == "out" or not weapon.dice:
        return 0
    modifiers = [] if weapon.smart else [band, "minimum-range" if hexes <= weapon.minimum_range else None]
    return max(0, weapon.dice + sum(catalog.modifiers[key].dice for key in modifiers if key))


def average_impacts(machine: Machine, hexes: int, bite: int = 1) -> Fraction:
    """Of all forward weapons, against a target that ignores a weapon which rolls fewer than `bite`."""
    catalog = machine.catalog
    weapons = [each.weapon for each in machine.weapons if not each.rear]
    return sum(
        (_average(catalog.dice[w.family].faces, dice_at(w, hexes, catalog), bite) for w in weapons),
        Fraction(),
    )


@cache
def _average(faces: tuple[int, ...], dice: int, bite: int) -> Fraction:
    """The plain average, less the few totals that are too low to bite."""
    low = {0: 1}
    for _ in range(dice):
        ways: dict[int, int] = {}
        for total, count in low.items():
            for face in faces:
                if total + face < bite:
                    ways[total + face] = ways.get(total + face, 0) + count
        low = ways
    lost = Fraction(sum(total * count for total, count in low.items()), len(faces) ** dice)
    return Fraction(sum(faces) * dice, len(faces)) - lost
