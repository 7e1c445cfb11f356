"""Works out duels: each model's figures, its odds under the house rule, and the roll to wound."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.stats import short_name
from muster.text.amounts import round_half_up
from muster.text.language import joined, t

_FACES = range(1, 7)
_COURAGE_MARK = 10
_LENT = ("fight", "strength", "attacks")


def chance_to_win(fight: int, dice: int, their_fight: int, their_dice: int) -> Fraction:
    tie = Fraction(1, 2) if fight == their_fight else Fraction(fight > their_fight)
    chance = Fraction()
    for mine in _FACES:
        for theirs in _FACES:
            margin = mine + fight - theirs - their_fight
            chance += (
                _best_is(mine, dice) * _best_is(theirs, their_dice) * (tie if margin == 0 else margin > 0)
            )
    return chance


def _best_is(face: int, dice: int) -> Fraction:
    return Fraction(face**dice - (face - 1) ** dice, 6**dice)


def roll_to_wound(strength: int, defence: int, catalog: MiddleEarthCatalog) -> str | None:
    steps = sorted(catalog.wounds.values(), key=lambda step: step.up_to)
    return next((step.roll for step in steps if defence - strength <= step.up_to), None)


def courage_roll(courage: int) -> int:
    """Return what two dice must reach for a model of this Courage to pass a test."""
    return max(2, _COURAGE_MARK - courage)


@dataclass(frozen=True)
class Duellist:
    """A model's figures in a duel."""

    name: str
    fight: int
    strength: int
    defence: int
    dice: int

    @property
    def figures(self) -> str:
        values = {
            "fight": self.fight,
            "strength": self.strength,
            "defence": self.defence,
            "attacks": self.dice,
        }
        return joined((f"{short_name(name)}{value}" for name, value in values.items()), " ")


def rolls_to_wound(own: Duellist, foe: Duellist, catalog: MiddleEarthCatalog) -> list[str]:
    """Return the roll with which each of the two wounds the other, or a dash if he cannot."""
    return [roll_to_wound(a.strength, b.defence, catalog) or "–" for a, b in ((own, foe), (foe, own))]


def fighters(model: Model) -> Iterator[Duellist]:
    """Yield the parts of a purchase that fight.

    An engine fights no duel, and Tom Bombadil wins his without a roll.
    """
    for number, part in enumerate(model.parts):
        if not isinstance(part.stats.fight, int) or part.role == "object":
            continue
        mount = None if number else model.mount
        # A ridden warg adds its own attack, by the house rule. Any other mount lends its better figures.
        own, is_warg = part.stats, mount and "own-body" in mount.tags
        lent = mount.stats if mount and not is_warg else own
        fight, strength, attacks = (max(own.number(name), lent.number(name)) for name in _LENT)
        attacks += mount.stats.number("attacks") if mount and is_warg else 0
        yield Duellist(str(part.name), fight, strength, own.number("defence"), max(1, attacks))


def duellists(army: Army) -> dict[Duellist, str]:
    """Return the army's duellists, each with its label.

    Lines that fight alike share a row. Those that only look alike are told apart by what they carry.
    """
    lines: dict[Duellist, list[Model]] = {}
    for model in army.models:
        for fighter in fighters(model):
            lines.setdefault(fighter, []).append(model)
    namesakes = Counter(fighter.name for fighter in lines)
    labels = {}
    for fighter, models in lines.items():
        marks = dict.fromkeys(_distinction(model, fighter) for model in models)
        told_apart = t("common.bracketed", main=fighter.name, aside=joined(marks, " / "))
        labels[fighter] = told_apart if namesakes[fighter.name] > 1 else fighter.name
    return labels


def _distinction(model: Model, fighter: Duellist) -> str:
    """Return what the player chose for the line; or else the title or the engine that its name leaves out."""
    title = str(model.profile.name).removeprefix(fighter.name).strip(", ")
    chosen = joined(filter(None, [title, *model.details, *model.career_words]))
    return chosen or t("middle-earth-sheet.plain")


def chance_words(chance: Fraction) -> str:
    """Write a chance as a percentage. Only a sure thing reads 0 or 100."""
    rounded = round_half_up(chance * 100)
    if chance.denominator > 1 and rounded in (0, 100):
        return "<" + t("common.percent", n=1) if rounded == 0 else ">" + t("common.percent", n=99)
    return t("common.percent", n=rounded)
