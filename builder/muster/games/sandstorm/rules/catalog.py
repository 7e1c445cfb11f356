"""Defines the tables of catalogs/sandstorm."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from math import ceil
from typing import Annotated, Self

from pydantic import model_validator

from muster.catalog.entries import Entry, Named, Rate
from muster.catalog.scenarios import ScenarioCatalog, Season
from muster.files.fields import Amount, Count, FieldError, Flag, Key, Keys, Several, Whole, one_of, whole
from muster.files.validation import KeyPath
from muster.games.sandstorm.rules.codes import SandstormCode
from muster.games.sandstorm.rules.design import KINDS, Design
from muster.games.sandstorm.rules.tables import (
    Dice,
    FixedPart,
    HeatLevel,
    LocationRoll,
    Modifier,
    Movement,
    PlayRule,
    Ruling,
    SandstormScenario,
    Terrain,
    Threshold,
    Weather,
)
from muster.resources import Table
from muster.text.language import Name, Words
from muster.text.names import NameIndex

GAME_ID = "sandstorm"
PACKS = ("classic",)
Kind = Annotated[str, one_of(*KINDS)]
Slots = Annotated[int, whole(0, 99)]
_NUMBERED_TABLES = {"engines": 9999, "structure": 9999, "heat": 60}  # Each with its highest id.
_CLOSED_TABLES = ("figures", "movement", "rulings", "upkeep")  # The code knows each of their ids.
_RANGE_BANDS = 3
VALUE_FIGURES = (
    "armour-value",
    "structure-value",
    "tonnage-value",
    "ammo-penalty",
    "explosive-penalty",
    "usual-piloting",
    "piloting-step",
    "rank-step",
)
PRICED_IN_A_WEAPON = ("heat", "smart", "one_shot", "defensive", "weapon_explodes", "ammo_inert")
PRICED_IN_A_CHASSIS = (
    "tons",
    "move",
    "charge",
    "armour",
    "structure",
    "strength",
    "heat_limit",
    "hull_factor",
    "weapon_factor",
)
_DIVISORS = (
    "armour-per-ton",
    "engine-per-sink",
    "engine-per-gyro-ton",
    "punch-divisor",
    "kick-divisor",
    "cap-critical-every",
    "rocket-group",
    "volley-size",
    "gatling-burst",
    "step-share",
    "fall-divisor",
)


class Weapon(Named):
    type: Key  # The text's family of weapons: "mcp", "laser", "railgun"…
    family: Key  # Its colour of dice.
    tons: Amount
    slots: Slots
    heat: Whole
    dice: Whole
    minimum_range: Whole = 0
    ranges: Annotated[tuple[Count, ...], Several]
    value: Amount
    shots_per_ton: Whole = 0
    ammo_value_per_ton: Amount = Fraction()
    shots: Whole = 0  # Built in, for a weapon that takes no ammunition.
    salvo: Whole = 0
    smart: Flag = False
    defensive: Flag = False
    one_shot: Flag = False
    fires_alone: Flag = False  # It never joins a volley of like weapons.
    weapon_explodes: Flag = False
    ammo_inert: Flag = False
    half_ton_ammo: Flag = False
    pack: Annotated[str, one_of(*PACKS)] | None = None
    refit: Keys = ()
    only_for: Kind | None = None

    @model_validator(mode="after")
    def _rising_ranges(self) -> Self:
        if not 0 < len(self.ranges) <= _RANGE_BANDS or list(self.ranges) != sorted(set(self.ranges)):
            raise FieldError(SandstormCode.BAD_RANGES)
        return self

    @property
    def is_odd_rack(self) -> bool:
        """Whether it has a missile that rolls no dice, since those of an MCP go by pairs."""
        return self.type in ("mcp", "mcp-smart") and self.salvo % 2 == 1


class Chassis(Named):
    """The fixed profile of a unit that is not a mech. Armour and structure are per soldier or suit."""

    kind: Kind
    type: Key
    tons: Amount
    payload: Amount
    slots: Slots
    move: Whole
    charge: Whole = 0
    cooling: Whole = 0
    crew: Whole = 0
    hold: Whole = 0
    strength: Annotated[int, whole(1, 100)] = 1
    armour: Whole
    structure: Count
    bite: Key
    heat_limit: Whole | None = None  # Of the weapons that it fires in one turn.
    hull_factor: Amount = Fraction(1)  # These two scale the defence and the weapons in its value.
    weapon_factor: Amount = Fraction(1)


class Stock(Named, Design):
    """A ready-made design. Once released, it never changes."""

    inner_tables = ("equipment",)


class Engine(Entry):
    tons: Amount


class Structure(Entry):
    head: Count
    centre: Count
    side: Count
    arm: Count
    leg: Count

    def at(self, location: str) -> int:
        names = {"hd": "head", "ct": "centre", "lt": "side", "rt": "side", "la": "arm", "ra": "arm"}
        return int(getattr(self, names.get(location, "leg")))


class WeightClass(Named):
    up_to: Whole
    bite: Key


@dataclass(frozen=True)
class Item:
    """A weapon, or a ton or half-ton of its ammunition."""

    key: str
    name: Name
    weapon_key: str
    weapon: Weapon
    ammo_tons: Fraction | None = None

    @property
    def is_ammo(self) -> bool:
        return self.ammo_tons is not None

    @property
    def tons(self) -> Fraction:
        return self.ammo_tons or self.weapon.tons

    @property
    def slots(self) -> int:
        return 1 if self.is_ammo else self.weapon.slots

    @property
    def rounds(self) -> int:
        if self.ammo_tons:
            return int(self.weapon.shots_per_ton * self.ammo_tons)
        return 1 if self.weapon.one_shot else self.weapon.shots

    @property
    def origin(self) -> str:
        return self.weapon.origin_of("shots_per_ton" if self.is_ammo else "tons")


class SandstormCatalog(ScenarioCatalog):
    game = GAME_ID
    price_figures = (
        *(f"weapons.*.{field}" for field in ("value", "ammo_value_per_ton", "slots", *PRICED_IN_A_WEAPON)),
        *(f"chassis.*.{field}" for field in PRICED_IN_A_CHASSIS),
        *(f"structure.*.{field}" for field in ("head", "centre", "side", "arm", "leg")),
        *(f"figures.{key}.value" for key in VALUE_FIGURES),
        "upkeep.*.value",
    )

    weapons: Mapping[str, Weapon]
    designs: Mapping[str, Stock]
    chassis: Mapping[str, Chassis]
    engines: Mapping[str, Engine]
    structure: Mapping[str, Structure]
    classes: Mapping[str, WeightClass]
    dice: Mapping[str, Dice]
    bite: Mapping[str, Threshold]
    modifiers: Mapping[str, Modifier]
    movement: Mapping[str, Movement]
    terrain: Mapping[str, Terrain]
    heat: Mapping[str, HeatLevel]
    locations: Mapping[str, LocationRoll]
    criticals: Mapping[str, FixedPart]
    weather: Mapping[str, Weather]
    figures: Mapping[str, Rate]
    reference: Mapping[str, PlayRule]
    scenarios: Mapping[str, SandstormScenario]
    seasons: Mapping[str, Season]
    upkeep: Mapping[str, Rate]
    rulings: Mapping[str, Ruling]

    @property
    def rules_in_force(self) -> list[PlayRule]:
        return [*self.reference.values(), *(ruling for ruling in self.rulings.values() if ruling.on)]

    def figure(self, key: str) -> Fraction:
        return self.figures[key].value

    def whole_figure(self, key: str) -> int:
        """Return a figure that counts dice, hexes or turns. A club's fraction is rounded up."""
        return ceil(self.figures[key].value)

    def burst_of(self, weapon: Weapon) -> int:
        """Return the rounds spent by one shot.

        A club that gives a Gatling's shots a ton means whole shots.
        """
        in_rounds = weapon.shots_per_ton and weapon.origin_of("shots_per_ton") != "club"
        return self.whole_figure("gatling-burst") if weapon.type == "gatling" and in_rounds else 1

    @cached_property
    def items(self) -> dict[str, Item]:
        items = {}
        for key, weapon in self.weapons.items():
            items[key] = Item(key, weapon.name, key, weapon)
            loads = {"ammo": Fraction(1)} | ({"ammo-half": Fraction(1, 2)} if weapon.half_ton_ammo else {})
            for suffix, tons in loads.items() if weapon.shots_per_ton else ():
                name = Name.of(
                    "sandstorm.ammo-of" if tons == 1 else "sandstorm.half-ammo-of", weapon=weapon.name
                )
                items[f"{key}-{suffix}"] = Item(f"{key}-{suffix}", name, key, weapon, tons)
        return items

    @cached_property
    def item_index(self) -> NameIndex:
        def spellings(item: Item) -> tuple[str, ...]:
            if not item.is_ammo:
                return item.weapon.spellings
            suffix = item.key.removeprefix(item.weapon_key)
            return (item.name.en, item.name.fr, *(name + suffix for name in item.weapon.spellings))

        return NameIndex({key: spellings(item) for key, item in self.items.items()})

    def stock(self, typed: str | None) -> Stock | None:
        """Return the stock design that has this id or name, if one does."""
        return self.designs.get(self.find("designs", typed) or "") if typed else None

    def item(self, typed: str) -> Item | None:
        return self.items.get(typed) or self.items.get(self.item_index.find(typed) or "")

    def name_of(self, table: str, key: str) -> Words:
        return self.items[key].name if table == "items" else super().name_of(table, key)

    def index(self, table: str) -> NameIndex:
        return self.item_index if table == "items" else super().index(table)

    def may_add(self, table: str, key: str, patch: Table) -> bool:
        if table in _NUMBERED_TABLES:
            is_number = key.isascii() and key.isdigit() and key == str(int(key))
            return is_number and int(key) <= _NUMBERED_TABLES[table]
        return table not in _CLOSED_TABLES and super().may_add(table, key, patch)

    def faults(self, table: str, key: str) -> Iterator[FieldError]:
        yield from super().faults(table, key)
        if table == "figures" and key in _DIVISORS and not self.figure(key):
            yield FieldError(SandstormCode.NOT_ZERO)

    def references(self, table: str, key: str) -> Iterator[tuple[KeyPath, str, str]]:
        yield from super().references(table, key)
        entry = self.table(table)[key]
        if isinstance(entry, Weapon):
            yield ("family",), "dice", entry.family
            yield from ((("refit",), "weapons", other) for other in entry.refit)
        if isinstance(entry, Chassis | WeightClass):
            yield ("bite",), "bite", entry.bite
        if isinstance(entry, PlayRule):
            yield from ((("cites",), "figures", figure) for figure in entry.cites)
        for number, part in enumerate(entry.equipment or () if isinstance(entry, Stock) else ()):
            if self.item(part.item) is None:
                yield ("equipment", number), "weapons", part.item


@cache
def shipped_catalog() -> SandstormCatalog:
    return SandstormCatalog.shipped()
