"""A search for the best legal unit that carries one kind of weapon, fielded alone and in numbers."""

from itertools import product

from muster.sandstorm.advice import best_place, free_room
from muster.sandstorm.rules.construction import spread_armour

WEAPONS = """autocannon-2 autocannon-5 autocannon-10 autocannon-20 gatling railgun light-railgun harpoon
small-laser medium-laser large-laser cap emp rockets-10 rockets-20 mcp-2 mcp-6 mcp-10 mcp-smart-2 mcp-smart-6
mlp-2 mlp-5 mlp-10 mlp-smart-2 mlp-smart-6""".split()
# Tons, and the walking speeds tried at that weight.
MECHS = {20: (4, 7, 9), 35: (4, 7), 55: (3, 5), 75: (3, 4), 100: (2, 3)}
TURNS_OF_FIRE = 8
# Each round keeps so many of the best, and gives each so many more games.
ROUNDS = ((None, 3), (80, 8), (20, 30), (6, 60))


def _with(arena, unit, key):
    """The unit with one more item, or None if it has no place for it."""
    machine, item = arena.force(unit).machines[0], arena.catalog.items[key]
    tons, slots = free_room(machine)
    place = None if machine.chassis else best_place(machine, item)
    if item.tons > tons or item.slots > slots or not (place or machine.chassis):
        return None
    return unit | {"equipment": [*unit["equipment"], {"item": key, **({"at": place} if place else {})}]}


def _armings(arena, bare, key):
    """With 1, 2, 3… of a weapon, each time with the ammunition and the heat sinks that they need."""
    weapon, unit, count, rounds = arena.catalog.weapons[key], bare, 0, 0
    while unit := _with(arena, unit, key):
        count += 1
        while (
            unit and weapon.shots_per_ton and rounds < count * TURNS_OF_FIRE * arena.catalog.burst_of(weapon)
        ):
            unit, rounds = _with(arena, unit, f"{key}-ammo"), rounds + weapon.shots_per_ton
        if unit and "tons" in unit and not weapon.one_shot:
            unit = unit | {"heat_sinks": max(10, count * weapon.heat)}
        if not (unit and arena.force(unit).legal):
            return
        yield unit


def mechs(arena):
    for tons, speeds in MECHS.items():
        for walk, jumps, key in product(speeds, (False, True), WEAPONS):
            if jumps and walk != speeds[-1]:
                continue
            bare = {"kind": "mech", "tons": tons, "walk": walk, "jump": walk * jumps, "equipment": []}
            machine = arena.force(bare).machines[0]
            bare["armour"] = spread_armour(machine, machine.tons)
            yield from list(_armings(arena, bare, key))[-1:]


def others(arena):
    for chassis in arena.catalog.chassis.values():
        bare = {"kind": chassis.kind, "type": chassis.type, "equipment": []}
        yield bare
        for key in WEAPONS:
            armed, heat = list(_armings(arena, bare, key)), arena.catalog.weapons[key].heat
            usable = armed[: chassis.heat_limit // heat] if heat else armed
            counts = {1, len(usable), len(armed)} if usable else ()
            yield from (armed[count - 1] for count in sorted(counts))


def name_of(unit):
    weapons = [each["item"] for each in unit["equipment"] if not each["item"].endswith("-ammo")]
    body = (
        f"{unit['tons']} t, walk {unit['walk']}, jump {unit['jump']}"
        if "tons" in unit
        else f"{unit['kind']} {unit['type']}"
    )
    return f"{body}, {len(weapons)} × {weapons[0]}" if weapons else f"{body}, unarmed"


def search(arena, candidates):
    """How many were tried, and the finalists, best first."""
    field = [(unit, arena.entrant(unit)) for unit in candidates]
    field = [(unit, entrant) for unit, entrant in field if arena.pairings(entrant)]
    won = dict.fromkeys(range(len(field)), 0)
    for kept, games in ROUNDS:
        best = sorted(won, key=won.get, reverse=True)[:kept]
        won = {number: won[number] + games * arena.massed(field[number][1], games) for number in best}
    return len(field), [field[number][0] for number in sorted(won, key=won.get, reverse=True)]
