"""Works out the heat that a machine makes and sheds."""

from collections.abc import Sequence

from muster.games.sandstorm.rules.machines import Machine, MountedItem


def move_heat(machine: Machine, mode: str, hexes: int) -> int:
    """Return the heat of one move. Only a mech makes any, and a jump makes it for each hex."""
    heat = 0 if machine.chassis else machine.catalog.movement[mode].heat
    return heat * hexes if mode == "jump" else heat


def movement_heat(machine: Machine) -> dict[str, int]:
    """Return the heat of each way that a mech can move, with its longest jump."""
    modes = ("still", "walk", "run", "jump") if machine.jump else ("still", "walk", "run")
    return {mode: move_heat(machine, mode, machine.jump) for mode in modes}


def weapon_heat(machine: Machine) -> int:
    return sum(each.weapon.heat for each in machine.weapons)


def heat_balance(machine: Machine) -> dict[str, int]:
    """Return the heat left after the sinks when every weapon fires, for each way of moving."""
    fired = weapon_heat(machine) - machine.sinks
    return {mode: fired + heat for mode, heat in movement_heat(machine).items()}


def most_dice_within_heat(machine: Machine, weapons: Sequence[MountedItem], budget: int) -> list[MountedItem]:
    """Return the weapons that roll most dice within a heat budget; then the most weapons."""
    best: dict[int, tuple[int, int, tuple[int, ...]]] = {0: (0, 0, ())}
    for index, each in enumerate(weapons):
        for heat, (dice, count, chosen) in list(best.items()):
            if (total := heat + each.weapon.heat) <= budget:
                candidate = (dice + machine.dice_of(each.weapon), count + 1, (*chosen, index))
                best[total] = max(best.get(total, candidate), candidate, key=lambda option: option[:2])
    return [weapons[index] for index in max(best.values(), key=lambda option: option[:2])[2]]
