"""Prices each model, line by line of its receipt, and the army's hero fees."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.models import NAZGUL, SAURON, Model
from muster.games.middle_earth.rules.rulings import Rulings
from muster.lists.assessment import Line, PricedUnit, PriceFigure, total_of
from muster.text.amounts import add_up
from muster.text.language import Message, Name, Words, counted

BALROG = "balrog"
GOTHMOG = "gothmog"
ONE_RING = "one-ring"


class Discount(NamedTuple):
    rate: str  # A key of the catalog's figures.
    cause: Name
    on_heroes: bool = True


class LinePrice(NamedTuple):
    """A line with its price, and the figures that it rests on."""

    model: Model
    unit: PricedUnit
    equipped: Fraction  # What one of its models costs before surcharges and discounts.
    figures: dict[str, PriceFigure]


class ArmyDiscounts(NamedTuple):
    """The discounts that the kings and captains of an army give to its other models."""

    by_people: tuple[tuple[str, Discount], ...]
    for_the_dark: Discount | None
    for_the_balrog: tuple[Discount, ...]

    @staticmethod
    def given_by(models: Sequence[Model]) -> "ArmyDiscounts":
        kings: dict[str, Discount] = {}
        given: dict[str, Discount] = {}
        for model in models:
            if people := model.reigns_over:
                kings.setdefault(people, Discount("king-discount", model.short_name, on_heroes=False))
            if model.key == GOTHMOG:
                given.setdefault("captain", Discount("captain-discount", model.short_name))
            if model.key == SAURON and ONE_RING in model.held:
                given.setdefault("ring", Discount("allegiance-discount", model.short_name))
            if model.key == SAURON and model.unit.king:
                on_heroes = ONE_RING in model.held
                given.setdefault("dark", Discount("dark-lord-discount", model.short_name, on_heroes))
        for_the_balrog = tuple(given[key] for key in ("captain", "ring") if key in given)
        return ArmyDiscounts(tuple(sorted(kings.items())), given.get("dark"), for_the_balrog)

    def on(self, model: Model, rulings: Rulings) -> tuple[Discount, ...]:
        """Return those that a model gets: the best one alone, unless a ruling multiplies the Balrog's."""
        people = model.profile.people
        is_dark = "dark" in model.tags or (people == NAZGUL and rulings.nazgul_are_dark)
        offered = [dict(self.by_people).get(people), self.for_the_dark if is_dark else None]
        offered += self.for_the_balrog if model.key == BALROG else ()
        found = [each for each in offered if each and (each.on_heroes or not model.is_hero)]
        if len(found) < 2 or (model.key == BALROG and rulings.balrog_discounts == "multiplied"):
            return tuple(found)
        return (max(found, key=lambda each: (model.catalog.figure(each.rate), each.on_heroes)),)


class _Receipt:
    """Gathers the lines of a receipt, and notes each figure that they rest on."""

    def __init__(self, catalog: MiddleEarthCatalog) -> None:
        self.catalog = catalog
        self.lines: list[Line] = []
        self.figures: dict[str, PriceFigure] = {}

    def add(self, key: str, name: Words, value: Fraction, line: Line) -> None:
        """Add a line, which rests on the figure that has this key, name and value."""
        self.figures[key] = PriceFigure(name, str(value), line.origin)
        self.lines.append(line)

    def add_rate(self, key: str, label: Message, base: Fraction | int) -> None:
        rate = self.catalog.figures[key]
        self.add(
            f"rule/{key}", rate.name, rate.value, Line(label, rate.value * base, rate.origin_of("value"))
        )

    def add_surcharge(self, key: str, message: str, base: Fraction) -> None:
        self.add_rate(key, Message(message, share=self.catalog.figure(key), base=base), base)


@lru_cache(maxsize=4096)
def price(model: Model, discounts: ArmyDiscounts, rulings: Rulings) -> LinePrice:
    """Return the price of a line in an army that has these discounts.

    Cached, since the builder prices the whole army again for each choice on offer, with one line changed.
    """
    receipt = _Receipt(model.catalog)
    _add_kit(receipt, model)
    _add_flat_costs(receipt, model)
    equipped = total_of(receipt.lines)
    _add_surcharges(receipt, model, rulings)
    _add_discounts(receipt, model, discounts.on(model, rulings), rulings)
    details, lines = (*model.details, *model.career_words), tuple(receipt.lines)
    unit = PricedUnit(
        model.id, model.key, model.full_name, details, model.count, lines, own_name=model.own_name
    )
    if rulings.rounding == "up" and (missing := ceil(unit.total) - unit.total):
        unit = replace(unit, rounding=Line(Message("middle-earth.rounding-line", total=unit.total), missing))
    return LinePrice(model, unit, equipped, receipt.figures)


def _add_discounts(receipt: _Receipt, model: Model, discounts: Sequence[Discount], rulings: Rulings) -> None:
    base = model.profile.points if rulings.discount_on == "profile" else total_of(receipt.lines)
    for discount in discounts:
        rule = model.catalog.figures[discount.rate].name
        label = Message("middle-earth.discount", rule=rule, cause=discount.cause)
        spared = 0 if discount.on_heroes or rulings.discount_on == "profile" else _hero_upgrades(model)
        if spared:
            label = Message("middle-earth.discount-but-hero", discount=label, base=base - spared)
        receipt.add_rate(discount.rate, label, spared - base)
        base += receipt.lines[-1].amount


def _hero_upgrades(model: Model) -> Fraction:
    """Return what the line pays to put a hero in its crew."""
    heroes = {key for key, part in model.profile.parts.items() if part.kind == "hero"}
    return add_up(
        bought.offer.points * bought.count
        for bought in model.purchases
        if any(change > 0 and key in heroes for key, change in bought.offer.parts.items())
    )


def _add_kit(receipt: _Receipt, model: Model) -> None:
    points, label = model.profile.points, Message("middle-earth.profile-line")
    receipt.add(model.key, model.profile_name, points, Line(label, points, model.profile.origin_of("points")))
    for bought in model.purchases:
        name, points = model.catalog.options[bought.key].name, bought.offer.points
        figure = Message("middle-earth.option-of", option=name, name=model.profile_name)
        line = Line(counted(name, bought.count), points * bought.count, bought.origin)
        receipt.add(f"{model.key}/{bought.key}", figure, points, line)


def _add_flat_costs(receipt: _Receipt, model: Model) -> None:
    catalog = model.catalog
    bearers: Counter[str] = Counter()
    for part in model.parts if "archery" in model.rules else ():
        bearers.update(dict.fromkeys(part.held, part.count))
    for key, count in bearers.items():
        if (missile := catalog.missiles.get(key)) and missile.archery:
            name = catalog.options[key].name
            points, origin = missile.archery.points, missile.origin_of("archery.points")
            line = Line(_archery_label(counted(name, count), catalog), points * count, origin)
            receipt.add(f"archery/{key}", _archery_label(name, catalog), points, line)
            if not points:  # A free bow has no line, but its figure is noted in case it moves.
                receipt.lines.pop()
    mounted = model.is_cavalry
    due = {"continuous-charge": mounted, "elf-riders": mounted and "elf" in model.tags, "flying": model.flies}
    for rule, applies in due.items():
        if applies and rule in model.rules:
            receipt.add_rate(rule, Message("common.words", words=catalog.reference[rule].name), 1)


def _archery_label(weapon: Words, catalog: MiddleEarthCatalog) -> Message:
    return Message("middle-earth.discount", rule=catalog.reference["archery"].name, cause=weapon)


def _add_surcharges(receipt: _Receipt, model: Model, rulings: Rulings) -> None:
    base = model.profile.points if rulings.surcharge_on == "profile" else total_of(receipt.lines)
    if model.unit.king and model.may_reign and (model.key != SAURON or rulings.dark_lord_pays):
        message = "middle-earth.dark-lord-line" if model.key == SAURON else "middle-earth.king-line"
        receipt.add_surcharge("king-surcharge", message, base)
        if rulings.surcharges == "compounded":
            base += receipt.lines[-1].amount
    if model.unit.officer:
        receipt.add_surcharge("officer-surcharge", "middle-earth.officer-line", base)
    if model.spells and "magic" in model.rules:
        receipt.add_surcharge("caster-surcharge", "middle-earth.caster-line", total_of(receipt.lines))


def hero_rule_holders(
    models: Sequence[Model], listed: Sequence[str], rulings: Rulings
) -> dict[str, list[Model]]:
    """Return each hero rule in the army, with the heroes who have it and pay for it."""
    heroes = [model for model in models if model.heroes]
    named = dict.fromkeys([*listed, *(rule for hero in heroes for rule in hero.unit.hero_rules)])
    takers_only = rulings.hero_rules_paid_by == "takers"
    return {
        rule: [h for h in heroes if not takers_only or rule in h.unit.hero_rules] for rule in sorted(named)
    }


def hero_fees(
    holders: dict[str, list[Model]], catalog: MiddleEarthCatalog
) -> tuple[tuple[Line, ...], dict[str, PriceFigure]]:
    receipt = _Receipt(catalog)
    for rule, heroes in holders.items():
        if count := sum(line.heroes for line in heroes):
            name, fee = catalog.reference[rule].name, catalog.figure(rule)
            receipt.add_rate(rule, Message("middle-earth.fee-line", rule=name, n=count, fee=fee), count)
    return tuple(receipt.lines), receipt.figures
