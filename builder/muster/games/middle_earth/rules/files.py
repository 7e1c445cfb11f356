"""Defines the keys of a Middle-earth list file and club file."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from muster import limits
from muster.files.fields import (
    ByKey,
    Count,
    FieldCodec,
    FieldError,
    Flag,
    Key,
    Label,
    Labels,
    Record,
    Several,
    Share,
    Whole,
    one_of,
    to_label,
)
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog, shipped_catalog
from muster.games.middle_earth.rules.codes import MiddleEarthCode
from muster.games.middle_earth.rules.rulings import Rulings
from muster.lists.choices import Bounded, ClubFile, Corrections, ListFile, ListUnit, RulesContext, united
from muster.text.codes import FileCode
from muster.text.names import suggest_among


@cache  # Each goes through every rule, and pricing the rules of a list calls them a dozen times.
def optional_rules() -> tuple[str, ...]:
    return tuple(shipped_catalog().rules_of("optional"))


@cache
def hero_rules() -> tuple[str, ...]:
    return tuple(shipped_catalog().rules_of("heroes"))


class _RuleOfGroup(FieldCodec):
    """A field that names one rule of a group, by its id or in either language."""

    def __init__(self, group: str) -> None:
        super().__init__(self._find, {})
        self.group = group

    def _find(self, value: object) -> str:
        catalog, typed = shipped_catalog(), to_label(value)
        for key in catalog.index("reference").owners(typed):
            if catalog.reference[key].group == self.group:
                return key
        hint = suggest_among(typed, catalog.rules_of(self.group))
        raise FieldError(FileCode.UNKNOWN_VALUE, value=typed, hint=hint)

    def __get_pydantic_json_schema__(self, schema: object, handler: object) -> dict[str, object]:
        return {"type": "string", "examples": shipped_catalog().rules_of(self.group)}


Rules = Annotated[tuple[Annotated[str, _RuleOfGroup("optional")], ...], Several]
HeroRules = Annotated[tuple[Annotated[str, _RuleOfGroup("heroes")], ...], Several]
Preset = Annotated[Literal["tournament"], one_of("tournament", also={"tournoi": "tournament"})]


class MiddleEarthUnit(ListUnit):
    profile: Label
    name: Label = ""
    count: Count = 1
    options: Labels = ()
    king: Flag = False
    people: Label | None = None
    officer: Flag = False
    hero_rules: HeroRules = ()

    def twin(self) -> Self:
        return self.changed(name="")

    @property
    def size(self) -> int:
        return self.count


class Formation(Record):
    kind: Label
    officer: Key | None = None
    members: Annotated[dict[Key, Count], ByKey]

    @property
    def size(self) -> int:
        return sum(self.members.values())

    def with_ids(self, ids: Mapping[str, str]) -> Self:
        """Return the formation of the same units under their new `ids`."""
        members = {ids.get(unit, unit): count for unit, count in self.members.items()}
        return self.changed(officer=self.officer and ids.get(self.officer, self.officer), members=members)


class MiddleEarthList(ListFile):
    arrays = {"units": "id", "formations": "kind"}

    rules: Rules | None = None
    hero_rules: HeroRules = ()
    rulings: Rulings = Field(default_factory=Rulings)
    units: Annotated[tuple[MiddleEarthUnit, ...], Bounded]
    formations: Annotated[tuple[Formation, ...], Several] = ()

    @model_validator(mode="after")
    def _not_too_many(self) -> Self:
        if sum(unit.count for unit in self.units) > limits.MODELS:
            raise FieldError(MiddleEarthCode.TOO_MANY_MODELS, most=limits.MODELS)
        return self

    def unit(self, unit_id: str) -> MiddleEarthUnit:
        return self.units[self.position(unit_id)]

    def placed(self) -> Counter[str]:
        """Count the models of each line that stand in a formation."""
        return sum((Counter(formation.members) for formation in self.formations), Counter())

    def removing(self, unit_id: str) -> Self:
        """Return the list without a unit.

        It leaves its formations too, and one that it made up alone is disbanded.
        """
        formations = (
            formation.changed(
                officer=None if formation.officer == unit_id else formation.officer,
                members={key: count for key, count in formation.members.items() if key != unit_id},
            )
            for formation in self.formations
        )
        kept = tuple(formation for formation in formations if formation.members)
        return super().removing(unit_id).changed(formations=kept)

    def merged_with(self, other: Self) -> Self:
        merged = super().merged_with(other)
        ids = merged.ids_given_to(other)
        renumbered = (formation.with_ids(ids) for formation in other.formations)
        return merged.changed(
            rules=united(self.rules, other.rules) or self.rules,
            hero_rules=united(self.hero_rules, other.hero_rules),
            formations=(*self.formations, *renumbered),
        )


class Limits(Record):
    """A club's limits on an army's make-up."""

    preset: Preset | None = None
    min_models: Whole | None = None
    max_models: Whole | None = None
    min_heroes: Whole | None = None
    bow_share: Share | None = None

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.max_models is not None and (self.min_models or 0) > self.max_models:
            raise FieldError(MiddleEarthCode.LIMITS_CROSS)
        return self


class MiddleEarthClub(ClubFile):
    rules: Rules | None = None
    rulings: Rulings = Field(default_factory=Rulings)
    limits: Limits = Field(default_factory=Limits)
    profiles: Corrections = {}
    options: Corrections = {}
    mounts: Corrections = {}
    missiles: Corrections = {}
    formations: Corrections = {}
    figures: Corrections = {}
    wounds: Corrections = {}
    reference: Corrections = {}
    scenarios: Corrections = {}
    seasons: Corrections = {}
    factions: Corrections = {}
    peoples: Corrections = {}
    upkeep: Corrections = {}
    injuries: Corrections = {}


# A hero's career has a characteristic for each of his advances, and the id of each of his injuries.
MiddleEarthContext = RulesContext[MiddleEarthCatalog, MiddleEarthClub, tuple[str, ...]]
