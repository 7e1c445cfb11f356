"""Defines the tables of catalogs/middle-earth."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, cached_property
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, model_validator

from muster.catalog.distances import Distance
from muster.catalog.entries import Entry, Named, Origin, Rate, Rule
from muster.catalog.scenarios import MARKED, Goal, Scenario, ScenarioCatalog, Season
from muster.files.fields import (
    Amount,
    Bilingual,
    ByKey,
    Count,
    FieldError,
    Flag,
    Key,
    Keys,
    Label,
    Record,
    Several,
    Share,
    Signed,
    Whole,
    Wording,
    one_of,
)
from muster.files.validation import KeyPath
from muster.games.middle_earth.rules.codes import MiddleEarthCode
from muster.games.middle_earth.rules.stats import CHARACTERISTICS, Changes, Characteristic, RollToBeat, Stats
from muster.resources import Table
from muster.text.codes import FileCode
from muster.text.language import Words
from muster.text.names import suggest_among

GAME_ID = "middle-earth"
GoodOrEvil = Annotated[Literal["good", "evil"], one_of("good", "evil", also={"bien": "good", "mal": "evil"})]
ProfileKind = Annotated[
    Literal["hero", "warrior"], one_of("hero", "warrior", also={"héros": "hero", "guerrier": "warrior"})
]
_ITEM_KINDS = "gear shield spear pike lance armour bow thrown banner ring relic mount barding spell"
ItemKind = Annotated[str, one_of(*_ITEM_KINDS.split())]
_COUNTED_GOALS = ("enemy-broken", "unbroken", "enemy-general", "enemy-heroes", "banners")
# What a rule bears on: the game, only a price, only who may be fielded, or only figures that are printed.
Scope = Annotated[Literal["play", "price", "list", "profile"], one_of("play", "price", "list", "profile")]
# An `object` (an engine, a howdah) is no body, nor is what appears only `in-play` (Beorn's bear).
ModelRole = Annotated[Literal["model", "object", "in-play"], one_of("model", "object", "in-play")]


class Casting(Record):
    cast: RollToBeat
    range: Distance | None = None


class ListedOption(Record):
    """An option as one profile buys it. Without `add`, the option's own effects apply."""

    points: Amount
    add: Changes | None = None
    becomes: Changes = {}
    max: Count = 1
    replaces: Keys = ()  # Wargear given up for it.
    parts: Annotated[dict[Key, Signed], ByKey] = {}  # How many of each part it adds or takes away.
    spells: Annotated[dict[Key, Casting], ByKey] = {}
    special_rules: Keys = ()
    tags: Keys = ()


def _bare_price(value: object) -> object:
    return value if isinstance(value, dict) else {"points": value}


class PartProfile(Record):
    """A further model or thing that a profile's price includes. With a count of 0, an option brings it."""

    name: Bilingual
    role: ModelRole = "model"
    kind: ProfileKind = "warrior"
    character: Key | None = None
    count: Whole = 1
    stats: Stats
    wargear: Keys = ()
    special_rules: Keys = ()


class Profile(Named):
    inner_tables = ("spells", "parts")
    unique = ("aliases", "character")
    price_list = "options"

    side: GoodOrEvil
    factions: Keys = ()
    people: Key
    kind: ProfileKind
    character: Key | None = None
    king_of: Keys = ()
    tags: Keys = ()
    points: Amount
    first_part: Bilingual | None = None  # Whose stats these are, where the name covers several.
    role: ModelRole = "model"
    stats: Stats
    starred: Annotated[tuple[Characteristic, ...], Several] = ()
    wargear: Keys = ()
    options: Annotated[dict[Key, Annotated[ListedOption, BeforeValidator(_bare_price)]], ByKey] = {}
    most_options: Count | None = None
    spells: Annotated[dict[Key, Casting], ByKey] = {}
    special_rules: Keys = ()
    parts: Annotated[dict[Key, PartProfile], ByKey] = {}

    @property
    def part_count(self) -> int:
        """How many further models or things come with it, such as a crew."""
        return sum(part.count for part in self.parts.values())

    @property
    def characters(self) -> set[str]:
        return set(filter(None, [self.character, *(part.character for part in self.parts.values())]))


class Eligibility(Record):
    """Who may buy an option. Every condition must hold; within a list, any one value will do."""

    profiles: Keys = ()
    characters: Keys = ()
    peoples: Keys = ()
    king_of: Keys = ()
    tags: Keys = ()
    kind: ProfileKind | None = None
    side: GoodOrEvil | None = None
    caster: Flag = False


class Variant(Record):
    """A rule as some profiles have it."""

    profiles: Keys
    text: Wording
    origin: Origin = "club"


class TableRule(Rule):
    """A rule, item, spell or formation, with the wording that is printed for it."""

    unique = ("aliases", "variants", "same_as", "reminder")  # Each would outlive the wording of a copy.

    inner_tables: ClassVar[tuple[str, ...]] = ("when", "variants")

    addition: Wording | None = None  # Follows the text, and has another origin.
    variants: Annotated[dict[Key, Variant], ByKey] = {}
    same_as: Key | None = None  # The rule of `reference` that prints for this one.
    see: Keys = ()  # The rules that its text names.
    see_options: Keys = ()  # The items and spells that its text names.
    scope: Scope = "play"
    rates: Keys = ()  # Its `figures`.
    later_edition: Flag = False  # It needs a mechanism that the house rules lack, and prints nowhere.
    mounted: Flag | None = None  # It serves only a mounted model; if false, only one on foot.
    reminder: Wording | None = None  # For the record sheet.
    affects_enemy: Flag = False  # For the match-up page.


class ReferenceRule(TableRule):
    """A rule of the quick reference: of the game, optional, for heroes, or special."""

    inner_tables = ("when", "variants", "rows")

    group: Key | None = "special"
    place: Key | None = None  # The group among which an optional rule prints.
    rows: dict[Label, Wording] = {}
    side: GoodOrEvil | None = None
    unfinished: Flag = False


class Option(TableRule):
    """Anything that a model holds or buys: gear, a mount, a ring or a spell."""

    inner_tables = ("when", "variants", "who")

    kind: ItemKind = "gear"
    points: Amount | None = None
    points_for: Annotated[dict[Key, Amount], ByKey] = {}
    over_horse: Flag = False
    who: tuple[Eligibility, ...] = ()
    add: Changes = {}
    mount_defence: Whole = 0
    one_bearer: Flag = False  # Usually carried by one model of a line, as a banner is.
    army_max: Count | None = None
    army_of: Key | None = None
    needs_rule: Key | None = None
    needs_consent: Flag = False
    hurts: GoodOrEvil | None = None
    range: Distance | None = None
    cast: RollToBeat | None = None
    cast_for: Annotated[dict[Key, RollToBeat], ByKey] = {}
    grants: Key | None = None
    grants_to: Keys = ()

    @model_validator(mode="after")
    def _priced_if_open(self) -> Self:
        if self.who and self.points is None:
            raise FieldError(FileCode.MISSING_KEY, key="points")
        return self


class Mount(Entry):
    stats: Stats
    tags: Keys = ()
    breed: Key | None = None
    special_rules: Keys = ()


class Archery(Record):
    range: Distance
    strength: Whole
    move_lost: Share
    points: Amount


class Missile(Entry):
    range: Distance
    strength: Whole
    strength_for: Annotated[dict[Key, Whole], ByKey] = {}  # By profile.
    range_with: Annotated[dict[Key, Distance], ByKey] = {}  # By option.
    archery: Archery | None = None


class FormationKind(TableRule):
    sizes: Annotated[tuple[Count, ...], Several]
    ranks: Annotated[tuple[Count, ...], Several] = ()
    courage: Annotated[tuple[Whole, ...], Several]

    @model_validator(mode="after")
    def _one_figure_per_size(self) -> Self:
        if not self.sizes or {len(self.courage), len(self.ranks or self.sizes)} != {len(self.sizes)}:
            raise FieldError(MiddleEarthCode.UNEVEN_FORMATION)
        return self

    def step_for(self, size: int) -> int:
        """Return the index of the nearest legal size; the larger of two that are as near."""
        return min(range(len(self.sizes)), key=lambda step: (abs(self.sizes[step] - size), -step))


class Faction(Named):
    warrior: Key | None = None


class People(Named):
    tags: Keys = ()


class WoundStep(Entry):
    up_to: Signed
    roll: Label


class Injury(Named):
    """What becomes of a fallen hero whose two dice show at most `up_to`."""

    up_to: Whole
    add: Changes = {}
    lasting: Flag = False  # It is a scar. Otherwise it is gone after his next battle.


class MiddleEarthGoal(Goal):
    counts: Annotated[str, one_of(MARKED, *_COUNTED_GOALS)] = MARKED


class MiddleEarthScenario(Scenario):
    goals: Annotated[Mapping[Key, MiddleEarthGoal], ByKey]


class MiddleEarthCatalog(ScenarioCatalog):
    game = GAME_ID
    extensions = {"options": ("mounts", "missiles")}
    price_figures = (
        "profiles.*.points",
        "profiles.*.options.*.points",
        "options.*.points",
        "options.*.points_for.*",
        "missiles.*.archery.points",
        "figures.*.value",
        "upkeep.*.value",
    )

    profiles: Mapping[str, Profile]
    options: Mapping[str, Option]
    mounts: Mapping[str, Mount]
    missiles: Mapping[str, Missile]
    formations: Mapping[str, FormationKind]
    figures: Mapping[str, Rate]
    wounds: Mapping[str, WoundStep]
    reference: Mapping[str, ReferenceRule]
    factions: Mapping[str, Faction]
    peoples: Mapping[str, People]
    scenarios: Mapping[str, MiddleEarthScenario]
    seasons: Mapping[str, Season]
    upkeep: Mapping[str, Rate]
    injuries: Mapping[str, Injury]

    def figure(self, key: str) -> Fraction:
        return self.figures[key].value

    def rules_of(self, group: str) -> list[str]:
        """Return the ids of the rules of a group, such as "optional" or "heroes"."""
        return [key for key, rule in self.reference.items() if rule.group == group]

    def name_of(self, table: str, key: str) -> Words:
        return super().name_of("options" if table in ("mounts", "missiles") else table, key)

    def may_add(self, table: str, key: str, patch: Table) -> bool:
        if table in ("mounts", "missiles"):  # Named by their option, which `references` then demands.
            return bool({"stats", "range"} & set(patch))
        if table == "injuries" and key in CHARACTERISTICS:  # A hero's career holds the ids of both.
            return False
        return table not in ("figures", "upkeep") and super().may_add(table, key, patch)

    def faults(self, table: str, key: str) -> Iterator[FieldError]:
        yield from super().faults(table, key)
        if table == "figures" and key.endswith("-discount") and self.figure(key) > 1:
            yield FieldError(FileCode.NOT_A_SHARE, value=self.figure(key))
        for _, holder in _holders(self.table(table)[key]):
            for tag in () if isinstance(holder, Eligibility) else getattr(holder, "tags", ()):
                if tag not in _TAGS and tag not in (known := self.known_tags):
                    yield FieldError(FileCode.UNKNOWN_VALUE, value=tag, hint=suggest_among(tag, known))
        if table == "profiles":
            parts = self.profiles[key].parts
            for offer in self.profiles[key].options.values():
                for part in offer.parts.keys() - parts.keys():
                    yield FieldError(FileCode.UNKNOWN_VALUE, value=part, hint=suggest_among(part, parts))

    @property
    def known_tags(self) -> list[str]:
        return sorted({*self._asked_tags, *_TAGS})

    @staticmethod
    def table_named_by(field: str) -> str | None:
        return _REFERENCES.get(field)

    @cached_property
    def _asked_tags(self) -> set[str]:
        """Return the tags that some option asks for. A club's tag that is not among them is a slip."""
        return {tag for option in self.options.values() for who in option.who for tag in who.tags}

    def references(self, table: str, key: str) -> Iterator[tuple[KeyPath, str, str]]:
        yield from super().references(table, key)
        entry = self.table(table)[key]
        if table in ("mounts", "missiles"):
            yield (), "options", key
        if isinstance(entry, Option) and entry.kind == "mount":
            yield ("kind",), "mounts", key
        for path, holder in _holders(entry):
            for field, target in _REFERENCES.items():
                value = vars(holder).get(field) or ()
                for wanted in [value] if isinstance(value, str) else value:
                    yield (*path, field), target, wanted


def _holders(entry: Entry) -> Iterator[tuple[KeyPath, Record]]:
    """Yield the entry, and each table within it that may name other entries."""
    yield (), entry
    if isinstance(entry, Option):
        yield from ((("who", n), who) for n, who in enumerate(entry.who))
    if isinstance(entry, TableRule):
        yield from ((("variants", key), variant) for key, variant in entry.variants.items())
    if isinstance(entry, Profile):
        yield from ((("options", key), offer) for key, offer in entry.options.items())
        yield from ((("parts", key), part) for key, part in entry.parts.items())


# The tags that the rules' code asks for. Options may ask for others.
_TAGS = (
    "beast",
    "cavalry",
    "dark",
    "elf",
    "flyer",
    "horse",
    "large-base",
    "monster",
    "outside-bow-limit",
    "own-body",
    "royal-mount",
    "siege-engine",
    "sorcerer",
    "two-weapons",
)
_REFERENCES = {  # The table whose ids each field holds.
    **dict.fromkeys(
        ("wargear", "options", "spells", "grants", "replaces", "range_with", "see_options"), "options"
    ),
    **dict.fromkeys(("people", "peoples", "king_of", "army_of", "grants_to"), "peoples"),
    **dict.fromkeys(("profiles", "points_for", "cast_for", "strength_for", "warrior"), "profiles"),
    **dict.fromkeys(("special_rules", "needs_rule", "same_as", "see"), "reference"),
    "rates": "figures",
    "factions": "factions",
}


@cache
def shipped_catalog() -> MiddleEarthCatalog:
    return MiddleEarthCatalog.shipped()
