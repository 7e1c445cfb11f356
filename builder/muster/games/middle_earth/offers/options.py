"""A line's options and roles, as a checklist: what it holds, and what it can take without a new fault."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from muster.games.middle_earth.offers.summaries import item_summary, rule_summary
from muster.games.middle_earth.rules.army import Army, MiddleEarthDocument
from muster.games.middle_earth.rules.army_checks import check_army
from muster.games.middle_earth.rules.files import MiddleEarthList, hero_rules
from muster.games.middle_earth.rules.lines import change_some
from muster.games.middle_earth.rules.model_checks import ONE_PER_MODEL, check_model
from muster.games.middle_earth.rules.models import SAURON, TWO_WEAPONS, Model, model_of
from muster.games.middle_earth.rules.options import format_options, is_open
from muster.games.middle_earth.rules.pricing import ArmyDiscounts, hero_fees, hero_rule_holders
from muster.lists.assessment import army_total
from muster.lists.offers import EditOffer, OfferGroup, cost_in
from muster.offers import Help, WholeField
from muster.text.findings import Finding
from muster.text.language import Message, Words, counted, t
from muster.text.names import slug

OPTIONS = "option"  # The key of the checklist.
_LAST_KINDS = {"barding": 1, "relic": 2, "ring": 3, "spell": 4}


class _Box(NamedTuple):
    """Something that a line holds or might take."""

    key: str
    label: Words
    held: bool
    after: Model  # The line, as ticking or unticking would leave it.
    about: Help
    names: Sequence[object] = ()
    one_bearer: bool = False  # Whether one model usually carries it for all, on a line of his own.


def options_checklist(document: MiddleEarthDocument, model: Model) -> OfferGroup:
    def offers() -> Iterator[EditOffer]:
        army = document.bare_assessment
        for box in (*_roles(model, army), *_items(model, army)):
            if box.held or _adds_no_fault(army.as_priced(box.after), model, army):
                yield _box_offer(document, model, box)
        yield from _repeat_offers(document, model)

    return OfferGroup(
        OPTIONS,
        Message("middle-earth-edit.options"),
        offers,
        menu_label=Message("middle-earth-edit.options-and-roles"),
        question=Message("middle-earth-edit.which-options", name=counted(model.short_name, model.count)),
        hint=Message("middle-earth-edit.true-cost"),
        checklist=True,
    )


def _box_offer(document: MiddleEarthDocument, model: Model, box: _Box) -> EditOffer:
    def ticked(bearers: int = 0) -> MiddleEarthList:
        if bearers:
            return change_some(
                document.choices, model.id, bearers, model.catalog, options=box.after.unit.options
            )
        return document.choices.replacing(box.after.unit)

    fields = []
    if box.one_bearer and not box.held and model.count > 1:
        question = Message("middle-earth-edit.how-many-carry", option=box.label, n=model.count)
        fields.append(WholeField("bearers", box.label, default=1, low=1, high=model.count, question=question))
    cost_of = partial(cost_of_lines, document)
    return EditOffer(
        box.key, box.label, ticked, fields, about=box.about, names=box.names, held=box.held, cost_of=cost_of
    )


def cost_of_lines(document: MiddleEarthDocument, new: MiddleEarthList) -> Fraction:
    """Return how far the total moves when `new` only adds lines or changes some, pricing just those."""
    army, careers = document.bare_assessment, document.context.careers or {}
    old = {id(unit) for unit in document.choices.units}
    lines = {unit.key: unit for unit in new.units if id(unit) not in old}
    found = (model_of(unit, army.catalog, army.agreed.rules, careers.get(k, ())) for k, unit in lines.items())
    coming = [army.as_priced(model) for model in found if model]
    going = [model for model in army.models if model.id in lines]
    if ArmyDiscounts.given_by(coming) != ArmyDiscounts.given_by(going):  # The other lines' prices move too.
        return cost_in(document)(new)
    models = [*(model for model in army.models if model.id not in lines), *coming]
    fees, _ = hero_fees(hero_rule_holders(models, new.hero_rules, army.agreed.rulings), army.catalog)
    before = army_total([army.price_of(model) for model in going], army.fees)
    return army_total([army.price_of(model) for model in coming], fees) - before


def _repeat_offers(document: MiddleEarthDocument, model: Model) -> Iterator[EditOffer]:
    """Yield an offer for each held option that can be bought several times, such as extra Will."""

    def repeated(key: str, count: int) -> MiddleEarthList:
        options = format_options((model.asked | {key: count}).items())
        return document.choices.replacing(model.unit.changed(options=options))

    for each in model.purchases:
        if (most := each.offer.max) > 1:
            name = model.catalog.options[each.key].name
            question = Message("middle-earth-edit.how-many-option", option=name, most=most)
            field = WholeField("count", name, default=model.asked[each.key], high=most, question=question)
            yield EditOffer(f"repeat-{each.key}", name, partial(repeated, each.key), [field])


def _roles(model: Model, army: Army) -> Iterator[_Box]:
    line, reference = model.unit, model.catalog.reference
    royal = partial(rule_summary, reference["dark-lord" if model.key == SAURON else "rule-of-kings"])
    king = [Message("middle-earth.king")]
    if line.king:
        yield _Box("king", model.roles[0], True, model.changed(king=False, people=None), royal, king)
    elif len(model.profile.king_of) > 1:
        for people in model.profile.king_of:
            crowned = model.changed(king=True, people=people)
            yield _Box(f"king-{people}", crowned.roles[0], False, crowned, royal)
    elif model.may_reign:
        crowned = model.changed(king=True)
        yield _Box("king", crowned.roles[0], False, crowned, royal, king)
    label, after = Message("middle-earth.officer"), model.changed(officer=not line.officer)
    yield _Box("officer", label, line.officer, after, lambda units: t("middle-earth-edit.officer-help"))
    one_by_one = army.agreed.rulings.hero_rules_paid_by == "takers"
    for key in hero_rules():
        rule, held = reference[key], key in line.hero_rules
        if held or (one_by_one and rule.side == model.profile.side):
            others = tuple(each for each in line.hero_rules if each != key)
            after = model.changed(hero_rules=others if held else (*others, key))
            yield _Box(f"own-{key}", rule.name, held, after, partial(rule_summary, rule))


def _items(model: Model, army: Army) -> Iterator[_Box]:
    catalog = model.catalog
    general = [key for key, option in catalog.options.items() if option.who and key != TWO_WEAPONS]
    general.sort(key=lambda key: _LAST_KINDS.get(catalog.options[key].kind, 0))
    for key in dict.fromkeys([*model.profile.options, *general, *model.asked]):
        option, held = catalog.options.get(key), key in model.asked
        if held or is_open(key, model.key, catalog, caster=model.casts_unaided):
            yield _Box(
                f"{OPTIONS}-{slug(key)}",
                counted(catalog.name_of("options", key), model.asked.get(key, 1)),
                held,
                _with_item_switched(model, key, army),
                partial(item_summary, model, key),
                option.spellings if option else (),
                bool(option and option.one_bearer),
            )


def _with_item_switched(model: Model, key: str, army: Army) -> Model:
    """Return the line with an item taken or left. Its rivals go, and what can no longer be carried."""
    if key in model.asked:
        bought = {other: count for other, count in model.asked.items() if other != key}
    else:
        kind = model.catalog.options[key].kind
        rivals = model.bought(kind) if kind in ONE_PER_MODEL else []
        bought = {other: count for other, count in model.asked.items() if other not in rivals} | {key: 1}
    after = army.as_priced(model.changed(options=format_options(bought.items())))
    barding = [] if after.mount and "horse" in after.mount.tags else after.bought("barding")
    spells = [] if after.casts_unaided else after.bought("spell")
    lost = {*barding, *spells} - {key}
    kept = [(other, count) for other, count in bought.items() if other not in lost]
    return model.changed(options=format_options(kept)) if lost else after


def _adds_no_fault(after: Model, model: Model, army: Army) -> bool:
    """Whether a changed line has no more errors: its own and, with a crown or a rationed item, the army's."""
    if _errors(check_model(after)) > _errors(check_model(model)):
        return False
    rationed = any(model.catalog.options[key].army_max for key in after.held if key not in model.held)
    if not rationed and after.unit.king == model.unit.king:
        return True
    others = [each for each in army.models if each.id != model.id]
    now, later = (_errors(check_army([*others, each], army.catalog)) for each in (model, after))
    return later <= now


def _errors(findings: Iterable[Finding]) -> int:
    return sum(finding.is_error for finding in findings)
