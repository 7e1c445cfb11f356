"""Defines the keys of a Sandstorm list file and club file."""

from typing import Annotated, Self

from pydantic import Field

from muster.files.fields import Amount, Label, Several, one_of
from muster.games.sandstorm.rules.catalog import PACKS, SandstormCatalog
from muster.games.sandstorm.rules.design import Damage, Design, Pilot
from muster.lists.choices import Bounded, ClubFile, Corrections, ListFile, ListUnit, RulesContext, united

Packs = Annotated[tuple[Annotated[str, one_of(*PACKS, also={"classique": "classic"})], ...], Several]


class _Naming(ListUnit):
    """The keys that name a unit. As a base of their own, they come first in its file."""

    design: Label | None = None
    name: Label = ""


class SandstormUnit(Design, _Naming):
    pilot: Pilot = Field(default_factory=Pilot)

    def __hash__(self) -> int:
        """Hash without the armour, which is a dict. Equality still takes it into account."""
        return hash((self.id, self.design, self.tons, self.walk, self.equipment))


class SandstormList(ListFile):
    tons_limit: Amount | None = None
    packs: Packs | None = None
    units: Annotated[tuple[SandstormUnit, ...], Bounded]

    def unit(self, unit_id: str) -> SandstormUnit:
        return self.units[self.position(unit_id)]

    def merged_with(self, other: Self) -> Self:
        return super().merged_with(other).changed(packs=united(self.packs, other.packs) or self.packs)


class SandstormClub(ClubFile):
    tons_limit: Amount | None = None
    packs: Packs | None = None
    weapons: Corrections = {}
    designs: Corrections = {}
    chassis: Corrections = {}
    engines: Corrections = {}
    structure: Corrections = {}
    classes: Corrections = {}
    dice: Corrections = {}
    bite: Corrections = {}
    modifiers: Corrections = {}
    movement: Corrections = {}
    terrain: Corrections = {}
    heat: Corrections = {}
    locations: Corrections = {}
    criticals: Corrections = {}
    weather: Corrections = {}
    figures: Corrections = {}
    reference: Corrections = {}
    scenarios: Corrections = {}
    seasons: Corrections = {}
    upkeep: Corrections = {}
    rulings: Corrections = {}


SandstormContext = RulesContext[SandstormCatalog, SandstormClub, Damage]
