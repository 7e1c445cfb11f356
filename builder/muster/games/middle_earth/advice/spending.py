"""Finds what an army over its limit could do without, and different ways to spend the points that remain."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from heapq import nsmallest
from itertools import combinations, product
from math import ceil, lcm

from muster import limits
from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.files import MiddleEarthList, MiddleEarthUnit
from muster.games.middle_earth.rules.lines import change_some, plus_option, resized, with_unit
from muster.games.middle_earth.rules.model_checks import check_model
from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.options import format_options, is_open
from muster.lists.advice import Change, Tip, tips_towards_limit
from muster.text.language import Message

_MOST_PLANS = 2
_MOST_NEWCOMERS_TRIED = 6
_MOST_MOVES = 24
_MOST_TRIALS = 60
_STEPS_TRIED = 24


@dataclass(frozen=True)
class Addition:
    """More models for a line, or an option for some of its models."""

    model: Model
    option: str | None
    cost: Fraction
    most: int


Plan = tuple[tuple[Addition, int], ...]


def cuts(army: Army) -> Iterator[Change[MiddleEarthList]]:
    """Yield cuts in the models that stand in no formation, in gear, and in officers who lead nothing."""
    choices, excess = army.choices, army.total - (army.limit or 0)
    placed = choices.placed()
    for model in army.models:
        each, free, name = army.price_of(model).each, model.count - placed[model.id], model.distinct_name
        if each > 0 and free > 0:
            left = model.count - min(free, ceil(excess / each))
            fewer = resized(choices, model.id, left) if left else choices.removing(model.id)
            words = Message("middle-earth.cut-models", n=model.count - left, name=name)
            yield Change("heroes" if model.is_hero else "troops", words, fewer)
        for bought in model.purchases:
            kept = format_options((key, n) for key, n in model.asked.items() if key != bought.key)
            words = Message("middle-earth.cut-gear", option=army.catalog.options[bought.key].name, name=name)
            yield Change("gear", words, choices.replacing(model.unit.changed(options=kept)))
    yield from idle_officers(army)


def idle_officers(army: Army) -> Iterator[Change[MiddleEarthList]]:
    """Yield the demotion of each officer who pays for his rank and leads nothing."""
    leading = {formation.officer for formation in army.choices.formations}
    for model in army.models:
        if model.unit.officer and model.id not in leading:
            words = Message("middle-earth.cut-officer", name=model.short_name)
            yield Change("officer", words, army.choices.replacing(model.unit.changed(officer=False)))


def spending_tips(army: Army, left: Fraction) -> list[Tip]:
    """Return ways to enlarge the lines that the army has, then a hero and troops that it lacks."""
    tips: list[Tip] = []
    used: set[str] = set()
    moves = _moves(army, left)
    one_more = min((move.cost for move in moves if move.option is None), default=None)
    for plan in _plans(moves, left):
        # With too little for a model, one way to use the change is enough. Otherwise, stop at the first
        # plan that leaves room for another model.
        rest = left - sum(move.cost * count for move, count in plan)
        if tips and (one_more is None or rest >= one_more or len(tips) == _MOST_PLANS):
            break
        if used.isdisjoint(bought := {move.option or move.model.key for move, _ in plan}):
            words = Message("common.words", words=[_words(move, count) for move, count in plan])
            change = Change("", words, _applied(plan, army))
            if found := tips_towards_limit(army, [change], army.with_choices):
                used |= bought
                tips += found
    for kind in ("hero", "warrior"):
        tips += tips_towards_limit(army, _newcomers(kind, army, left), army.with_choices)
    return tips


def _newcomers(kind: str, army: Army, left: Fraction) -> Iterator[Change[MiddleEarthList]]:
    """Yield the heroes, or the troops, that the army's factions have and it lacks: those who leave least."""
    factions = {key for model in army.models for key in model.profile.factions[:1]}
    fielded, found = {model.key for model in army.models}, []
    for key, profile in army.catalog.profiles.items():
        if profile.kind == kind and key not in fielded and factions.intersection(profile.factions):
            model = army.newcomer(MiddleEarthUnit(profile=key))
            each = model and army.price_of(model).each
            if each and (count := min(left // each, 1 if kind == "hero" else limits.COUNT)):
                found.append((left - count * each, key, count))
    for _, key, count in sorted(found)[:_MOST_NEWCOMERS_TRIED]:
        words = Message("middle-earth.spend-models", n=count, name=army.catalog.profiles[key].name)
        yield Change(
            kind, words, with_unit(army.choices, MiddleEarthUnit(profile=key, count=count), army.catalog)
        )


def _moves(army: Army, left: Fraction) -> list[Addition]:
    kinds = {(model.key, frozenset(model.asked)): model for model in reversed(army.models)}.values()
    models = sorted(kinds, key=lambda model: -model.count)
    more_models = (
        Addition(model, None, army.price_of(model).each, limits.COUNT - model.count)
        for model in models
        if not (
            model.is_hero or model.own_name or any(army.catalog.options[k].one_bearer for k in model.held)
        )
    )
    moves = [move for move in more_models if 0 < move.cost <= left]
    upgrades = [move for move in _upgrades(army, models) if 0 < move.cost <= left]
    return [*moves[: _MOST_MOVES // 2], *upgrades][:_MOST_MOVES]


def _upgrades(army: Army, models: list[Model]) -> Iterator[Addition]:
    """Yield the gear that the army already uses, and that a line could add with no new fault or warning."""
    options, gear = army.catalog.options, dict.fromkeys(key for model in army.models for key in model.held)
    for model, key in product(models, gear):
        if key in model.held or options[key].kind in ("ring", "relic", "spell"):
            continue
        if is_open(key, model.key, army.catalog, caster=False):
            equipped = model.changed(count=1, options=plus_option(model.unit, key, army.catalog))
            if len(check_model(equipped)) <= len(check_model(model)):
                cost = army.price_of(equipped).each - army.price_of(model).each
                yield Addition(model, key, cost, 1 if options[key].one_bearer else model.count)


def _plans(moves: list[Addition], left: Fraction) -> list[Plan]:
    """Return plans of one or two additions, those that leave least first.

    Whole numbers keep the search quick.
    """
    scale = lcm(left.denominator, *(move.cost.denominator for move in moves))
    budget, costs = int(left * scale), [int(move.cost * scale) for move in moves]
    # What each plan leaves, its number of additions, how late they come in `moves`, and their counts.
    found: list[tuple[int, int, int, tuple[tuple[int, int], ...]]] = []
    for one, move in enumerate(moves):
        if count := min(move.most, budget // costs[one]):
            found.append((budget - count * costs[one], 1, one, ((one, count),)))
    for one, two in combinations(range(len(moves)), 2):
        if moves[one].model is moves[two].model and moves[one].option:
            continue  # Two options for one line would compete for the same models.
        fills = []
        for second in range(1, min(moves[two].most, budget // costs[two], _STEPS_TRIED) + 1):
            rest = budget - second * costs[two]
            if first := min(moves[one].most, rest // costs[one]):
                fills.append((rest - first * costs[one], 2, one + two, ((one, first), (two, second))))
        found += nsmallest(1, fills)
    return [
        tuple((moves[index], count) for index, count in plan) for *_, plan in nsmallest(_MOST_TRIALS, found)
    ]


def _applied(plan: Plan, army: Army) -> MiddleEarthList:
    choices = army.choices
    for move, count in plan:
        unit = choices.unit(move.model.id)
        if move.option:
            options = plus_option(unit, move.option, army.catalog)
            choices = change_some(choices, unit.key, count, army.catalog, options=options)
        else:
            choices = choices.replacing(unit.changed(count=unit.count + count))
    return choices


def _words(move: Addition, count: int) -> Message:
    if move.option:
        option = move.model.catalog.options[move.option].name
        return Message("middle-earth.spend-gear", option=option, n=count, name=move.model.distinct_name)
    return Message("middle-earth.spend-models", n=count, name=move.model.distinct_name)
