"""Assesses a Middle-earth list, under the terms that it and its club have settled."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from muster.games.middle_earth.rules.army_checks import (
    ArmyCounts,
    check_army,
    check_hero_rules,
    check_limits,
    count_army,
    model_count,
    side_name,
)
from muster.games.middle_earth.rules.catalog import GAME_ID, MiddleEarthCatalog
from muster.games.middle_earth.rules.codes import MiddleEarthCode
from muster.games.middle_earth.rules.files import MiddleEarthContext, MiddleEarthList, MiddleEarthUnit
from muster.games.middle_earth.rules.formations import AssessedFormation, assess_formations, check_formations
from muster.games.middle_earth.rules.groups import army_groups
from muster.games.middle_earth.rules.model_checks import check_model
from muster.games.middle_earth.rules.models import Model, model_of
from muster.games.middle_earth.rules.pricing import (
    ArmyDiscounts,
    LinePrice,
    hero_fees,
    hero_rule_holders,
    price,
)
from muster.games.middle_earth.rules.terms import Terms, settle_terms
from muster.lists.assessment import ArmyGroup, Assessment, PricedUnit, PriceFigure, Side, check_total
from muster.lists.choices import repeated_ids
from muster.lists.document import Document
from muster.text.findings import Finding, error
from muster.text.language import Message, Words, t

_SIDES = ("good", "evil")


@dataclass(frozen=True, kw_only=True)
class Army(Assessment):
    """The assessment of a Middle-earth list."""

    choices: MiddleEarthList
    context: MiddleEarthContext
    agreed: Terms
    models: tuple[Model, ...]
    discounts: ArmyDiscounts
    prices: Mapping[str, LinePrice]
    formations: tuple[AssessedFormation, ...]
    hero_rules: Mapping[str, list[Model]]

    @property
    def catalog(self) -> MiddleEarthCatalog:
        return self.context.catalog

    @cached_property
    def counts(self) -> ArmyCounts:
        return count_army(self.models)

    @property
    def facts(self) -> tuple[Words, ...]:
        count = self.counts
        return (
            Message("middle-earth.fact-bodies", n=count.bodies),
            Message("middle-earth.fact-half", n=count.half),
            Message("middle-earth.fact-bows", n=count.bows),
            Message("middle-earth.fact-might", n=count.might),
        )

    @cached_property
    def groups(self) -> tuple[ArmyGroup, ...]:
        return tuple(army_groups(self.units, self.models, self.formations))

    @property
    def side(self) -> Side | None:
        """Return the side of most of its models, should it mix the two."""
        if not self.models:
            return None
        key = max(_SIDES, key=lambda side: model_count(m for m in self.models if m.profile.side == side))
        return Side(key, side_name(key), _SIDES.index(key))

    @property
    def faction(self) -> str | None:
        """Return the faction that most of its points may belong to. Among equals, the first one met."""
        points: dict[str, Fraction] = defaultdict(Fraction)
        for model in self.models:
            for key in model.profile.factions:
                points[key] += self.prices[model.id].unit.total
        return max(points, key=points.__getitem__, default=None)

    def agreement(self) -> dict[str, str]:
        """Return what opponents must share. Hero rules are each army's own purchase, so they are left out."""
        shared = super().agreement()
        shared.pop(t("middle-earth.hero-rules"), None)
        return shared

    def with_choices(self, choices: MiddleEarthList) -> "Army":
        """Assess another list, under the same club and in the same campaign."""
        return assess(choices, self.context)

    def newcomer(self, unit: MiddleEarthUnit) -> Model | None:
        """Return the model of a line that might be added, or None if the line is at fault by itself."""
        model = model_of(unit, self.catalog, self.agreed.rules)
        model = model and self.as_priced(model)
        return model if model and not any(finding.is_error for finding in check_model(model)) else None

    def as_priced(self, model: Model) -> Model:
        """Return the equal model that is kept with its price, and has already worked out its kit."""
        return price(model, self.discounts, self.agreed.rulings).model

    def price_of(self, model: Model) -> PricedUnit:
        """Price a line under the army's discounts, whether it is in the army or not."""
        return price(model, self.discounts, self.agreed.rulings).unit

    def model(self, unit_id: str) -> Model | None:
        return next((model for model in self.models if model.id == unit_id), None)


MiddleEarthDocument = Document[MiddleEarthList, MiddleEarthContext, Army]


def assess(choices: MiddleEarthList, context: MiddleEarthContext, terms: Terms | None = None) -> Army:
    catalog, terms = context.catalog, terms or settle_terms(choices, context)
    careers = context.careers or {}
    found = [model_of(unit, catalog, terms.rules, careers.get(unit.key, ())) for unit in choices.units]
    discounts = ArmyDiscounts.given_by([model for model in found if model])
    priced = [price(model, discounts, terms.rulings) if model else None for model in found]
    prices = [line for line in priced if line]
    models = tuple(line.model for line in prices)
    units = tuple(
        line.unit if line else PricedUnit(unit.key, unit.profile, unit.profile, unit.options, unit.count, ())
        for unit, line in zip(choices.units, priced, strict=True)
    )
    holders = hero_rule_holders(models, choices.hero_rules, terms.rulings)
    fees, fee_figures = hero_fees(holders, catalog)
    formations = tuple(assess_formations(choices, models, catalog))

    def figures() -> dict[str, PriceFigure]:
        used = {key: figure for each in prices for key, figure in each.figures.items()}
        return used | fee_figures | terms.figures(catalog)

    def judge() -> Iterator[Finding]:
        yield from repeated_ids(choices.units)
        for unit in (unit for unit, model in zip(choices.units, found, strict=True) if model is None):
            hint = catalog.suggest("profiles", unit.profile)
            yield error(MiddleEarthCode.UNKNOWN_PROFILE, unit.key, name=unit.profile, hint=hint)
        yield from check_total(units, fees, terms.limit)
        yield from (finding for model in models for finding in check_model(model))
        yield from check_army(models, catalog)
        yield from check_hero_rules(holders, catalog)
        yield from check_formations(choices, formations, models, catalog)
        yield from check_limits(count_army(models), terms.limits)
        yield from terms.conflicts

    return Army(
        game=GAME_ID,
        name=choices.name,
        limit=terms.limit,
        units=units,
        fees=fees,
        judge=judge,
        club=context.club_name,
        catalog_version=catalog.version,
        terms=tuple(terms.words(list(holders), catalog)),
        figures=figures,
        choices=choices,
        context=context,
        agreed=terms,
        models=models,
        discounts=discounts,
        prices={line.model.id: line for line in prices},
        formations=formations,
        hero_rules=holders,
    )
