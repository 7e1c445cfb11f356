"""The catalog's play tables, in the form that a battle reads them."""

from enum import StrEnum
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from muster.games.sandstorm.rules.catalog import SandstormCatalog, Weapon
from muster.games.sandstorm.rules.tables import HeatLevel, Modifier

BEST_STEP = 1
BEST_ROLL = 12  # Of 2d6. A shutdown or an explosion that asks for more is certain.
_MOST_COLUMNS = 6
_RANGE_BANDS = (None, "medium-range", "long-range")
_TWO_DICE = range(2, BEST_ROLL + 1)


class Move(StrEnum):
    """A way of moving, as a key of the catalog's `movement`. A vehicle cruises (walk) or charges (run)."""

    STILL = "still"
    WALK = "walk"
    RUN = "run"
    JUMP = "jump"


class Arc(StrEnum):
    """The side of a mech that an attack comes from."""

    FRONT = "front"
    LEFT = "left"
    RIGHT = "right"
    REAR = "rear"


class Adjustment(NamedTuple):
    """A sum of modifiers to a weapon's dice: steps, and the plain dice that a club's may give."""

    steps: int = 0
    dice: int = 0

    @lru_cache(maxsize=4096)  # noqa: B019 (There are few sums, and a battle asks for thousands.)
    def plus(self, *others: "Adjustment", steps: int = 0) -> "Adjustment":
        terms = (self, *others)
        return Adjustment(steps + sum(each.steps for each in terms), sum(each.dice for each in terms))


NO_ADJUSTMENT = Adjustment()


class HeatEffects(NamedTuple):
    """What a level of heat does. `shutdown` and `explosion` are the 2d6 rolls that avoid them."""

    move: int = 0
    fire: Adjustment = NO_ADJUSTMENT
    shutdown: int = 0
    explosion: int = 0


def adjustment_of(entry: Modifier | HeatLevel) -> Adjustment:
    return Adjustment(entry.steps) if entry.dice is None else Adjustment(dice=entry.dice)


class Rulebook:
    """The figures and tables of play under one catalog, and the rules that need nothing else."""

    def __init__(self, catalog: SandstormCatalog) -> None:
        self.catalog = catalog
        self.modifiers = {key: adjustment_of(entry) for key, entry in catalog.modifiers.items()}
        self.parts = dict(catalog.criticals)
        self.blow_dice = catalog.dice["ballistic"]  # What blows and falls count as.
        self.figures = {key: catalog.whole_figure(key) for key in catalog.figures}
        self.emp_rests = catalog.rulings["emp-rest"].on
        self.melee_needs_best_weapon = catalog.rulings["best-weapon-held"].on
        share = catalog.figure("step-share")
        self._step, self._whole = share.numerator, share.denominator
        self.worst_step = -min(ceil(1 / share) - 1, _MOST_COLUMNS - 1)
        self._speeds = sorted(
            ((entry.moved, self.modifiers[key]) for key, entry in catalog.modifiers.items() if entry.moved)
        )
        rolls = {roll: catalog.locations[str(roll)] for roll in _TWO_DICE}
        front = {roll: entry.front for roll, entry in rolls.items()}
        self.locations = {
            Arc.FRONT: front,
            Arc.REAR: front,
            Arc.LEFT: {roll: entry.left for roll, entry in rolls.items()},
            Arc.RIGHT: {roll: entry.right for roll, entry in rolls.items()},
        }
        self.critical_rolls = frozenset(roll for roll, entry in rolls.items() if entry.critical)
        self.top_heat = max(map(int, catalog.heat))
        self._heat = _heat_scale(catalog, self.top_heat)
        # A simulation asks these the same few questions millions of times.
        self.scaled = cache(self._scaled)
        self.for_target = cache(self._for_target)
        self.aim = cache(self._aim)

    @property
    def steps(self) -> range:
        """The columns of a sheet's weapon table, best first."""
        return range(BEST_STEP, self.worst_step - 1, -1)

    @property
    def speed_bands(self) -> list[int]:
        """The distances moved at which the modifier for a target's speed changes, from the lowest."""
        return sorted({self.figures["still-within"] + 1, *(moved for moved, _ in self._speeds)})

    def _scaled(self, dice: int, adjustment: Adjustment) -> int:
        """Return a weapon's dice after modifiers. Steps never take the last die; a club's plain dice can."""
        if not dice:
            return 0
        steps = min(BEST_STEP, max(self.worst_step, adjustment.steps))
        stepped = max(1, dice * (self._whole + steps * self._step) // self._whole)
        return max(0, stepped + adjustment.dice)

    def range_keys(self, weapon: Weapon, hexes: int) -> list[str] | None:
        """Return the keys of the modifiers for a distance, or None if the weapon does not reach."""
        for key, last in zip(_RANGE_BANDS, weapon.ranges, strict=False):
            if hexes <= last:
                too_close = "minimum-range" if hexes <= weapon.minimum_range else None
                return [] if weapon.smart else [each for each in (key, too_close) if each]
        return None

    def total(self, keys: list[str] | tuple[str, ...]) -> Adjustment:
        return NO_ADJUSTMENT.plus(*(self.modifiers[key] for key in keys))

    def for_firer(self, move: Move) -> Adjustment:
        """Return what a unit's move does to its own fire."""
        if move is Move.RUN:
            return self.modifiers["firer-ran"]
        return self.modifiers["firer-jumped"] if move is Move.JUMP else NO_ADJUSTMENT

    def for_losses(self, lost: int, strength: int) -> Adjustment:
        """Return what the loss of so many soldiers or suits does to a unit's fire."""
        thirds = thirds_lost(lost, strength)
        return self.modifiers["third-lost" if thirds == 1 else "two-thirds-lost"] if thirds else NO_ADJUSTMENT

    def _for_target(self, move: Move, hexes: int) -> Adjustment:
        """Return what a unit's move of so many hexes does to fire at it."""
        if move is Move.STILL:
            return self.modifiers["target-still"]
        speed = self.modifiers["target-still"] if hexes <= self.figures["still-within"] else NO_ADJUSTMENT
        for moved, adjustment in self._speeds:
            if hexes >= moved:
                speed = adjustment
        return speed.plus(self.modifiers["target-jumped"]) if move is Move.JUMP else speed

    def _aim(self, move: Move, heat: int, bad_landing: bool, crew_lost: int) -> Adjustment:
        """Return what a unit's move, heat and dead crew do to all its fire."""
        hindrances = self.total(["bad-landing"] * bad_landing + ["crew-lost"] * crew_lost)
        return hindrances.plus(self.for_firer(move), self.at_heat(heat).fire)

    def at_heat(self, heat: int) -> HeatEffects:
        return self._heat[min(heat, self.top_heat)]


def thirds_lost(lost: int, strength: int) -> int:
    return 3 * lost // strength


def _heat_scale(catalog: SandstormCatalog, top: int) -> list[HeatEffects]:
    """Return the effects at each level of heat. Each holds until a higher level replaces it."""
    scale, now = [], HeatEffects()
    for heat in range(top + 1):
        if level := catalog.heat.get(str(heat)):
            fire = adjustment_of(level)
            now = HeatEffects(
                level.move or now.move,
                now.fire if fire == NO_ADJUSTMENT else fire,
                level.shutdown or now.shutdown,
                level.explosion or now.explosion,
            )
        scale.append(now)
    return scale


@lru_cache(maxsize=16)
def rulebook_of(catalog: SandstormCatalog) -> Rulebook:
    return Rulebook(catalog)
