"""A search for the best legal unit that carries one or two kinds of weapon, fielded alone and in numbers."""

from collections import Counter
from itertools import islice, product

from muster.games.sandstorm.fitting import best_place, free_room
from muster.games.sandstorm.rules.construction import spread_armour
from muster.games.sandstorm.rules.heat import weapon_heat

WEAPONS = """autocannon-2 autocannon-5 autocannon-10 autocannon-20 gatling railgun light-railgun harpoon
small-laser medium-laser large-laser cap emp rockets-10 rockets-20 mcp-2 mcp-4 mcp-6 mcp-8 mcp-10 mcp-smart-2
mcp-smart-4 mcp-smart-6 mlp-2 mlp-3 mlp-5 mlp-7 mlp-9 mlp-10 mlp-smart-2 mlp-smart-4 mlp-smart-5
mlp-smart-6""".split()
# By tons, the walking speeds tried. Those of `JUMPERS` are tried with jets as well.
MECHS = {
    20: (2, 3, 4, 5, 6, 7, 8),
    25: (5, 6, 7),
    30: (3, 5, 6, 7),
    35: (3, 4, 6, 7),
    40: (4, 5, 6),
    45: (2, 3, 5),
    55: (3, 5),
    65: (2, 3),
    75: (3, 4),
    85: (1, 3),
    100: (1, 2, 3),
}
JUMPERS = {(20, 4), (20, 6), (30, 5), (35, 7), (40, 4), (55, 5), (75, 4), (100, 3)}
# A mech is also tried with one of these, and medium lasers in the room that is left.
MAIN_WEAPONS = ("autocannon-10", "autocannon-20", "railgun", "large-laser", "cap", "emp", "mcp-6", "mlp-10")
# Tons, walk, jump and weapon of the mechs that gain most from volleys or from a stand-in price.
SHORTLIST = (
    (100, 3, 3, "railgun"),
    (75, 4, 4, "medium-laser"),
    (65, 3, 0, "cap"),
    (55, 3, 0, "mlp-10"),
    (45, 3, 0, "medium-laser"),
    (30, 5, 5, "light-railgun"),
)
TURNS_OF_FIRE = 8
# Each round keeps so many of the best, and gives each so many more games.
ROUNDS = ((None, 2), (250, 8), (50, 30), (10, 100))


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
            unit = unit | {"heat_sinks": max(10, weapon_heat(arena.force(unit).machines[0]))}
        if not (unit and arena.force(unit).legal):
            return
        yield unit


def _body(arena, tons, walk, jump):
    bare = {"kind": "mech", "tons": tons, "walk": walk, "jump": jump, "equipment": []}
    machine = arena.force(bare).machines[0]
    return bare | {"armour": spread_armour(machine, machine.tons)}


def _bodies(arena):
    for tons, speeds in MECHS.items():
        for walk, jumps in product(speeds, (False, True)):
            if not jumps or (tons, walk) in JUMPERS:
                yield _body(arena, tons, walk, walk * jumps)


def full_of(arena, tons, walk, jump, key):
    return list(_armings(arena, _body(arena, tons, walk, jump), key))[-1]


def shortlist(arena):
    return [full_of(arena, *each) for each in SHORTLIST]


def mechs(arena):
    for bare in _bodies(arena):
        for key in WEAPONS:
            yield from list(_armings(arena, bare, key))[-1:]
        for key in MAIN_WEAPONS:
            for armed in islice(_armings(arena, bare, key), 1):
                yield from list(_armings(arena, armed, "medium-laser"))[-1:]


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
    return ", ".join([body, *(f"{n} × {key}" for key, n in Counter(weapons).items())])


def search(arena, candidates):
    """How many were tried, and the finalists, best first."""
    field = [(unit, arena.simulated(unit)) for unit in candidates]
    field = [(unit, simulated) for unit, simulated in field if arena.pairings(simulated)]
    won = dict.fromkeys(range(len(field)), 0)
    for kept, games in ROUNDS:
        best = sorted(won, key=won.get, reverse=True)[:kept]
        won = {number: won[number] + games * arena.against_lances(games, field[number][1]) for number in best}
    return len(field), [field[number][0] for number in sorted(won, key=won.get, reverse=True)]
