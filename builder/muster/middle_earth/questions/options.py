"""Equipping a line: only what this model may take, each at its true cost in this army."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from muster.ask.desk import Desk
from muster.ask.question import Choice
from muster.core.model.distances import distance, with_distances
from muster.core.preferences import preference
from muster.core.text.language import joined, t
from muster.middle_earth.rules.army import Army
from muster.middle_earth.rules.army_checks import check_army
from muster.middle_earth.rules.catalog import Option
from muster.middle_earth.rules.edits import change_some
from muster.middle_earth.rules.files import MiddleEarthList, MiddleEarthUnit, hero_rules
from muster.middle_earth.rules.model_checks import check_model
from muster.middle_earth.rules.models import SAURON, TWO_WEAPONS, Model, counted, model_of, shot_of
from muster.middle_earth.rules.offers import format_options, is_open, read_options
from muster.middle_earth.rules.stats import short_name

_LAST_KINDS = {"barding": 1, "relic": 2, "ring": 3, "spell": 4}
_ONE_OF_A_KIND = ("mount", "bow", "ring", "barding", "armour")


def rule_summary(name: object, text: object) -> str:
    return (
        t("common.pair", label=name, value=with_distances(text, preference("units"))) if text else str(name)
    )


def equip(desk: Desk[MiddleEarthList], choices: MiddleEarthList, unit_id: str) -> MiddleEarthList:
    ask, catalog, original = desk.ask, desk.context.catalog, choices.unit(unit_id)
    before: Model = desk.assess(choices).model(unit_id)

    def with_one_bearer(unit: MiddleEarthUnit) -> MiddleEarthList:
        return _share_out(choices, unit, before, lambda option, count: 1)

    def ask_bearers(option: Option, count: int) -> int:
        return ask.whole(t("middle-earth-ask.how-many-carry", option=option.name, n=count), 1, 1, count)

    def entries(unit: MiddleEarthUnit) -> list[Choice[Callable[[], MiddleEarthUnit]]]:
        army = desk.preview(with_one_bearer(unit), unit_id)
        model = model_of(unit, catalog, before.rules, before.advances)
        assert model
        return [
            Choice(
                after.changed,
                label,
                desk.cost(partial(with_one_bearer, after), army, held=ticked),
                summary,
                names,
                ticked=ticked,
            )
            for label, after, ticked, summary, names in _offers(model, army)
        ]

    if not any(_offers(before, desk.assess(choices))):
        return choices
    unit = ask.tick(
        t("middle-earth-ask.which-options", name=counted(before.short_name, original.count)),
        original,
        entries,
    )
    model: Model = desk.assess(choices.replacing(unit)).model(unit_id)
    bought = dict(model.asked)
    for purchase in model.purchases:
        if purchase.offer.max > 1:
            question = t(
                "middle-earth-ask.how-many-option",
                option=catalog.options[purchase.key].name,
                most=purchase.offer.max,
            )
            bought[purchase.key] = ask.whole(
                question, min(purchase.count, purchase.offer.max), 0, purchase.offer.max
            )
    if bought != model.asked:
        unit = unit.changed(options=format_options(bought.items()))
    return _share_out(choices, unit, before, ask_bearers)


def _share_out(
    choices: MiddleEarthList, unit: MiddleEarthUnit, before: Model, bearers_of: Callable[[Option, int], int]
) -> MiddleEarthList:
    """A banner on a line of ten asks how many carry it, and splits the line."""
    options, bought = before.catalog.options, read_options(unit.options, before.profile, before.catalog)
    rare = [key for key in bought if key not in before.asked and key in options and options[key].one_bearer]
    if unit.count == 1 or not rare:
        return choices.replacing(unit)
    common = [(key, count) for key, count in bought.items() if key not in rare]
    choices = choices.replacing(unit.changed(options=format_options(common)))
    for key in rare:
        line = choices.unit(unit.key)
        bearers = bearers_of(options[key], line.count)
        choices = change_some(choices, unit.key, bearers, before.catalog, options=(*line.options, key))
    return choices


Offer = tuple[object, MiddleEarthUnit, bool, object, tuple[object, ...]]


def _offers(model: Model, army: Army) -> Iterator[Offer]:
    """Label, the line after ticking, whether it is ticked now, its summary, and its other names."""
    others = [each for each in army.models if each.id != model.id]
    faults, army_faults = _errors(model), _army_errors([*others, model], army)
    for offer in (*_roles(model, army), *_items(model)):
        after = model_of(offer[1], model.catalog, model.rules, model.advances)
        assert after
        concerns_army = offer[1].king != model.unit.king or any(
            model.catalog.options[key].army_max for key in after.held if key not in model.held
        )
        if offer[2] or (
            _errors(after) <= faults
            and not (concerns_army and _army_errors([*others, after], army) > army_faults)
        ):
            yield offer


def _errors(model: Model) -> int:
    return sum(finding.is_error for finding in check_model(model))


def _army_errors(models: list[Model], army: Army) -> int:
    return sum(finding.is_error for finding in check_army(models, army.catalog))


def _roles(model: Model, army: Army) -> Iterator[Offer]:
    unit, catalog = model.unit, model.catalog
    rule = catalog.reference["dark-lord" if model.key == SAURON else "rule-of-kings"]
    summary = rule_summary(rule.name, rule.text)
    if unit.king:
        yield model.roles[0], unit.changed(king=False, people=None), True, summary, (t("middle-earth.king"),)
    elif len(model.profile.king_of) > 1:
        for people in model.profile.king_of:
            yield (
                t("middle-earth.king-of", people=catalog.peoples[people].name),
                unit.changed(king=True, people=people),
                False,
                summary,
                (),
            )
    elif model.may_reign:
        yield (
            t("middle-earth.dark-lord" if model.key == SAURON else "middle-earth.king"),
            unit.changed(king=True),
            False,
            summary,
            (t("middle-earth.king"),),
        )
    yield (
        t("middle-earth.officer"),
        unit.changed(officer=not unit.officer),
        unit.officer,
        t("middle-earth-ask.officer-help"),
        (),
    )
    for key in hero_rules():
        rule, has = catalog.reference[key], key in unit.hero_rules
        if has or (army.agreed.rulings.hero_rules_paid_by == "takers" and rule.side == model.profile.side):
            rules = (
                tuple(other for other in unit.hero_rules if other != key) if has else (*unit.hero_rules, key)
            )
            yield rule.name, unit.changed(hero_rules=rules), has, rule_summary(rule.name, rule.text), ()


def _items(model: Model) -> Iterator[Offer]:
    catalog = model.catalog
    general = [key for key, option in catalog.options.items() if option.who and key != TWO_WEAPONS]
    general.sort(key=lambda key: _LAST_KINDS.get(catalog.options[key].kind, 0))
    for key in dict.fromkeys([*model.profile.options, *general, *model.asked]):
        option, has = catalog.options.get(key), key in model.asked
        if has or is_open(key, model.key, catalog, caster=model.casts_unaided):
            label = counted(option.name if option else key, model.asked.get(key, 1))
            names = option.spellings if option else ()
            yield label, _toggled(model, key), has, partial(_item_summary, model, key), names


def _toggled(model: Model, key: str) -> MiddleEarthUnit:
    """Ticking swaps out a rival of the same kind, and drops what can no longer be carried."""
    options, bought = model.catalog.options, Counter(model.asked)
    if bought.pop(key, None) is None:
        rivals = model.bought(options[key].kind) if options[key].kind in _ONE_OF_A_KIND else []
        bought = Counter({other: count for other, count in bought.items() if other not in rivals} | {key: 1})
    after = model_of(model.unit.changed(options=format_options(bought.items())), model.catalog, model.rules)
    assert after
    stranded = [] if after.mount and "horse" in after.mount.tags else after.bought("barding")
    stranded += [] if after.casts_unaided else after.bought("spell")
    kept = [(other, count) for other, count in bought.items() if other == key or other not in stranded]
    return model.unit.changed(options=format_options(kept))


def _item_summary(model: Model, key: str) -> str:
    catalog, units = model.catalog, preference("units")
    if (option := catalog.options.get(key)) is None:
        return ""
    if option.text:
        return rule_summary(option.name, option.text)
    if key in catalog.mounts:
        return catalog.mounts[key].stats.line(units)
    if key in catalog.missiles:
        shot = shot_of(key, catalog, model.rules)
        return t(
            "middle-earth.shot", name=option.name, range=distance(shot.range, units), strength=shot.strength
        )
    listed = model.profile.options.get(key)
    effects = (listed.add if listed else None) or option.add or {"defence": option.mount_defence}
    return joined(f"{short_name(name)} {change:+}" for name, change in effects.items() if change)
