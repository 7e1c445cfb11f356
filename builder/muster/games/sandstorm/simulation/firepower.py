"""What a unit's weapons can expect to do, and which of them it fires."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from muster.games.sandstorm.combat.dice import Faces, chances
from muster.games.sandstorm.combat.profile import Gun, ImpactRule, TargetDefence, UnitProfile, impact_rule
from muster.games.sandstorm.combat.rulebook import Adjustment, Rulebook
from muster.games.sandstorm.simulation.board import WIDEST

_MOST_EXACT_DICE = 60  # Beyond this the plain average is as good.
_HEAT_BORROWED = 2  # What a mech plans to make in a turn beyond its sinks.
_WORTH_A_LAST_SHOT = 0.4  # The share of its dice under which a one-shot weapon is kept for later.


class WeaponChoice(NamedTuple):
    """The weapons that a unit would fire at a target, and their average impacts."""

    impacts: float
    guns: tuple[Gun, ...]


@lru_cache(maxsize=4096)
def _average(faces: Faces, dice: int, rule: ImpactRule, target: TargetDefence) -> float:
    if dice > _MOST_EXACT_DICE:
        can_hit = rule.hits(dice * max(faces), target)
        return rule.multiplier(target) * dice * sum(faces) / len(faces) if can_hit else 0.0
    average = 0.0
    for rolled, chance in enumerate(chances(faces, dice)):
        average += chance * sum(rule.hits(rolled, target))
    return average


def _shares(dice: Mapping[Gun, int], target: TargetDefence, rules: Rulebook) -> dict[Gun, float]:
    """Return each weapon's share of the average impacts that count, when like weapons make full volleys."""
    alike: defaultdict[str, dict[Gun, int]] = defaultdict(dict)
    for gun, count in dice.items():
        if count:
            alike[gun.volley_key][gun] = count
    shares: dict[Gun, float] = {}
    for guns in alike.values():
        first, weapons = next(iter(guns)), min(len(guns), rules.figures["volley-size"])
        thrown = sum(guns.values()) * weapons // len(guns)
        rule = impact_rule(first.mounted.weapon.type, rules, weapons)
        per_die = _average(first.colour.faces, thrown, rule, target) / thrown
        shares |= {gun: per_die * count for gun, count in guns.items()}
    return shares


class WeaponSet:
    """A unit's working weapons, each with the steps that damage costs it. It remembers its answers."""

    def __init__(self, profile: UnitProfile, ready: tuple[tuple[Gun, int], ...]) -> None:
        self.profile, self.rules = profile, profile.rules
        self._steps = {gun: Adjustment(steps) for gun, steps in ready if gun.attacks}
        self.emps = [gun for gun in self._steps if gun.is_emp]
        self.interceptors = sorted((gun for gun, _ in ready if gun.intercepts), key=lambda gun: gun.attacks)
        self.reach = max((gun.reach for gun in self._steps), default=0)
        self.heat = sum(gun.heat for gun in self._steps)
        self.impacts = sum(gun.dice * fmean(gun.colour.faces) for gun in self._steps)  # If all of them fire.
        pick = max if self.rules.melee_needs_best_weapon else min
        self.held_for_melee = pick(self._steps, key=lambda gun: gun.dice, default=None)
        self.jammable = sum(gun.dice for gun in self._steps if gun.colour.jammed_by_emp and not gun.is_emp)
        self._choices: dict[tuple[int, Adjustment, TargetDefence, int, bool], WeaponChoice] = {}
        self._by_range: dict[tuple[Adjustment, TargetDefence, int | None], list[float]] = {}

    def _dice(self, hexes: int, adjustment: Adjustment, *, behind: bool) -> dict[Gun, int]:
        """Return the dice of each weapon, EMPs apart, that faces the target and reaches it."""
        return {
            gun: self.rules.scaled(gun.dice, distance.plus(steps, adjustment))
            for gun, steps in self._steps.items()
            if gun.fires_behind is behind
            and not gun.is_emp
            and (distance := gun.at_range(hexes, self.rules)) is not None
        }

    def choose(
        self, hexes: int, adjustment: Adjustment, target: TargetDefence, heat: int, behind: bool
    ) -> WeaponChoice:
        """Return the weapons, EMPs apart, that do most within so much heat."""
        key = (hexes, adjustment, target, min(heat, self.heat), behind)
        choice = self._choices.get(key)
        if choice is None:
            dice = {
                gun: count
                for gun, count in self._dice(hexes, adjustment, behind=behind).items()
                if not (gun.mounted.weapon.one_shot and count < gun.dice * _WORTH_A_LAST_SHOT)
            }
            guns = _best_within_heat(_shares(dice, target, self.rules), heat)
            impacts = sum(_shares({gun: dice[gun] for gun in guns}, target, self.rules).values())
            choice = self._choices[key] = WeaponChoice(impacts, guns)
        return choice

    def impacts_by_range(
        self, adjustment: Adjustment, target: TargetDefence, moving_heat: int = 0
    ) -> list[float]:
        """Return the average impacts a turn at each distance, at the rate that its heat allows."""
        limit = self.profile.heat_limit
        if self.profile.is_mech:
            limit = min(self.heat, max(0, self.profile.sinks + _HEAT_BORROWED - moving_heat))
        key = (adjustment, target, limit)
        if key not in self._by_range:
            impacts_by_range = self._by_range[key] = [0.0] * WIDEST
            for hexes in range(1, min(self.reach + 1, WIDEST)):
                shares = _shares(self._dice(hexes, adjustment, behind=False), target, self.rules)
                impacts, heat = sum(shares.values()), sum(gun.heat for gun in shares)
                impacts_by_range[hexes] = (
                    impacts if limit is None or heat <= limit else impacts * limit / heat
                )
            if self.profile.kick >= target.threshold:
                held = self.held_for_melee.dice if self.held_for_melee and self.profile.is_mech else 0
                impacts_by_range[1] += max(0, self.profile.kick - held)
        return self._by_range[key]


weapon_set = lru_cache(maxsize=1024)(WeaponSet)


def _best_within_heat(worth: Mapping[Gun, float], heat: int) -> tuple[Gun, ...]:
    """Pick weapons within the heat: the strongest first, or the best for their heat if that does more."""

    def picked(order: list[Gun]) -> tuple[Gun, ...]:
        guns, left = [], heat
        for gun in order:
            if not gun.heat or gun.heat <= left:
                left -= gun.heat
                guns.append(gun)
        return tuple(guns)

    strongest = sorted((gun for gun in worth if worth[gun]), key=lambda gun: -worth[gun])
    coolest = sorted(strongest, key=lambda gun: gun.heat / worth[gun])
    return max(picked(strongest), picked(coolest), key=lambda guns: sum(worth[gun] for gun in guns))
