"""Works out a line of a list as it stands on the table: its kit, final profile, mount and spells."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from muster.games.middle_earth.rules.catalog import (
    Casting,
    Injury,
    ListedOption,
    MiddleEarthCatalog,
    ModelRole,
    Mount,
    Profile,
)
from muster.games.middle_earth.rules.codes import MiddleEarthCode
from muster.games.middle_earth.rules.files import MiddleEarthUnit
from muster.games.middle_earth.rules.options import (
    granted_spells,
    listed_option,
    read_options,
    replaces,
    tags_of,
)
from muster.games.middle_earth.rules.parts import FIRST, MOUNT, ModelPart, Shot, further_parts, shots_of
from muster.games.middle_earth.rules.stats import CHARACTERISTICS, Changes, Stats, stat_name
from muster.text.findings import Finding, error, warning
from muster.text.language import Message, Name, Words, counted

SAURON = "sauron"
NAZGUL = "nazgul"
TWO_WEAPONS = "two-weapons"
EXPERT_RIDER = "expert-rider"
_DARK_LORD = "dark-lord"


@dataclass(frozen=True)
class Purchase:
    """An option that a line has bought, at its profile's price."""

    key: str
    count: int
    offer: ListedOption
    origin: str


class Spell(NamedTuple):
    key: str
    range: str | None
    cast: int | None


@dataclass(frozen=True)
class Model:
    """A line of a list with its profile found. It stands for `count` models that are alike."""

    unit: MiddleEarthUnit
    key: str
    catalog: MiddleEarthCatalog
    rules: frozenset[str]
    career: tuple[str, ...]  # In a campaign: the characteristics raised, and his injuries.

    @cached_property
    def profile(self) -> Profile:
        return self.catalog.profiles[self.key]

    @cached_property
    def id(self) -> str:
        return self.unit.key

    @property
    def count(self) -> int:
        return self.unit.count

    @property
    def own_name(self) -> str | None:
        """Return what the player calls him. Several models cannot share a name."""
        return self.unit.name if self.unit.name and self.count == 1 else None

    @cached_property
    def profile_name(self) -> Name:
        """Return the profile's name without its title: "Théoden", from "Théoden, King of Rohan"."""
        name = self.profile.name
        return Name(name.en.split(",")[0], name.fr.split(",")[0])

    @cached_property
    def short_name(self) -> Name:
        return Name(self.own_name, self.own_name) if self.own_name else self.profile_name

    @cached_property
    def full_name(self) -> Name:
        """Return his own name with his profile's, so that an opponent knows what "Aldric" is."""
        name = self.profile.name
        if self.own_name is None:
            return name
        return Name.of("middle-earth.named-hero", name=self.own_name, profile=name)

    @cached_property
    def is_hero(self) -> bool:
        return self.profile.kind == "hero"

    @cached_property
    def tags(self) -> frozenset[str]:
        bought = (tag for purchase in self.purchases for tag in purchase.offer.tags)
        return tags_of(self.profile, self.catalog).union(bought)

    @cached_property
    def asked(self) -> dict[str, int]:
        """Return how many of each option the line asks for, known or not."""
        return read_options(self.unit.options, self.profile, self.catalog)

    @cached_property
    def purchases(self) -> tuple[Purchase, ...]:
        """Return the options that have a price for this profile, legal or not; never what it comes with."""
        own = (*self.profile.wargear, *self.profile.spells)
        known = [key for key in self.asked if key in self.catalog.options and key not in own]
        offers = ((key, listed_option(key, self.key, self.catalog)) for key in known)
        return tuple(Purchase(key, self.asked[key], *offer) for key, offer in offers if offer)

    @cached_property
    def held(self) -> tuple[str, ...]:
        """Return the ids of its wargear and of what it bought, less what that replaced."""
        bought = [purchase.key for purchase in self.purchases]
        options = [self.catalog.options[key] for key in bought]
        given_up = {key for purchase in self.purchases for key in purchase.offer.replaces}
        kept = [
            key
            for key in self.profile.wargear
            if key not in given_up and not any(replaces(option, key, self.catalog) for option in options)
        ]
        return (*kept, *bought)

    @cached_property
    def parts(self) -> tuple[ModelPart, ...]:
        """Return all that one purchase puts on the table but a mount, starting with the profile itself."""
        first = ModelPart(
            key=FIRST,
            name=self.profile.first_part or self.short_name,
            role=self.profile.role,
            is_hero=self.is_hero,
            character=self.profile.character,
            stats=self.stats,
            held=self.held,
            special_rules=self._own_rules(),
            shots=shots_of(self.held, self.key, self.catalog, self.rules),
            starred=self.profile.starred,
        )
        changes: Counter[str] = Counter()
        for purchase in self.purchases:
            changes.update({key: n * purchase.count for key, n in purchase.offer.parts.items()})
        return (first, *further_parts(self.key, changes, self.catalog, self.rules))

    @property
    def all_held(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key for part in self.parts for key in part.held))

    @cached_property
    def heroes(self) -> int:
        """Count the heroes of the whole line: a pair is two, and a beast's commander is one."""
        return self.count * sum(part.bodies for part in self.parts if part.is_hero)

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(self.catalog.options[key].kind for key in self.held)

    def holding(self, kind: str) -> list[str]:
        return [key for key in self.held if self.catalog.options[key].kind == kind]

    def bought(self, kind: str) -> list[str]:
        return [p.key for p in self.purchases if self.catalog.options[p.key].kind == kind]

    @cached_property
    def mount_key(self) -> str | None:
        return next(iter(self.holding("mount")), None)

    @cached_property
    def mount(self) -> Mount | None:
        return self.catalog.mounts[self.mount_key] if self.mount_key else None

    @property
    def mount_stats(self) -> Stats | None:
        barding = max((self.catalog.options[key].mount_defence for key in self.held), default=0)
        return self.mount.stats.plus({"defence": barding}) if self.mount else None

    @property
    def rows(self) -> tuple[ModelPart, ...]:
        """Return what paper and screens show of the line: its profile, its mount, then any other parts."""
        if not (self.mount_key and self.mount and (stats := self.mount_stats)):
            return self.parts
        role: ModelRole = "model" if "own-body" in self.mount.tags else "object"  # A ridden warg is a model.
        mount = ModelPart(MOUNT, self.catalog.options[self.mount_key].name, role, stats)
        return (self.parts[0], mount, *self.parts[1:])

    @cached_property
    def bodies(self) -> int:
        return self.count * sum(row.bodies for row in self.rows)

    @property
    def is_cavalry(self) -> bool:
        return self.mount is not None or "cavalry" in self.tags

    @cached_property
    def flies(self) -> bool:
        return "flyer" in self.tags or bool(self.mount and "flyer" in self.mount.tags)

    @property
    def shield_is_idle(self) -> bool:
        """Tell whether a bow that it bought keeps it from using its shield."""
        holds_both = "shield" in self.kinds and bool(self.bought("bow"))
        return holds_both and not (self.mount and self.is_expert_rider)

    @property
    def is_expert_rider(self) -> bool:
        as_an_elf = "elf" in self.tags and "elf-riders" in self.rules
        return as_an_elf or EXPERT_RIDER in self.profile.special_rules

    def _effects_of(self, key: str) -> Changes:
        """Return what an item adds to the profile: its offer's figures if it gives any, or else its own."""
        offered = next((purchase.offer.add for purchase in self.purchases if purchase.key == key), None)
        return self.catalog.options[key].add if offered is None else offered

    @cached_property
    def shield_defence(self) -> int:
        return sum(self._effects_of(key).get("defence", 0) for key in self.holding("shield"))

    @cached_property
    def stats(self) -> Stats:
        """Return the final profile. Conditional bonuses are never folded in."""
        stats = self.profile.stats
        for purchase in self.purchases:
            stats = stats.changed(**{str(name): value for name, value in purchase.offer.becomes.items()})
        for purchase in self.purchases:
            add = self._effects_of(purchase.key)
            stats = stats.plus({name: change * purchase.count for name, change in add.items()})
        for name in self.career:
            if name in CHARACTERISTICS:
                stats = stats.plus({name: -1 if name == "shoot" else 1})
            elif injury := self.catalog.injuries.get(name):
                stats = stats.plus(injury.add)
        return stats.plus({"defence": -self.shield_defence}) if self.shield_is_idle else stats

    @property
    def casts_unaided(self) -> bool:
        """Tell whether he is a caster before buying any spell."""
        return bool(self._own_spells or granted_spells(self.profile, self.held, self.catalog))

    @property
    def _own_spells(self) -> dict[str, Casting]:
        bought = {key: casting for each in self.purchases for key, casting in each.offer.spells.items()}
        return self.profile.spells | bought

    @cached_property
    def spells(self) -> tuple[Spell, ...]:
        spells = [Spell(key, own.range, own.cast) for key, own in self._own_spells.items()]
        for key in (*granted_spells(self.profile, self.held, self.catalog), *self.holding("spell")):
            option = self.catalog.options[key]
            spells.append(Spell(key, option.range, option.cast_for.get(self.key, option.cast)))
        return tuple(spells)

    @property
    def shots(self) -> list[Shot]:
        return list(dict.fromkeys(shot for part in self.parts for shot in part.shots))

    @property
    def fights_with_two_weapons(self) -> bool:
        needed = self.catalog.figure("two-weapons-fight")
        return TWO_WEAPONS in self.tags and self.stats.number("fight") >= needed

    @property
    def special_rules(self) -> list[str]:
        return list(dict.fromkeys(key for part in self.parts for key in part.special_rules))

    def _own_rules(self) -> tuple[str, ...]:
        keys = [*self.profile.special_rules, *(self.mount.special_rules if self.mount else ())]
        keys += [key for purchase in self.purchases for key in purchase.offer.special_rules]
        if self.is_expert_rider:
            keys.append(EXPERT_RIDER)
        # An item that he holds, such as a staff of power, speaks for the rule of the same id.
        spoken_for = {key for key in self.held if self.catalog.options[key].same_as == key}
        unbought = () if self.unit.king else (_DARK_LORD,)
        keys = [key for key in keys if key not in (*spoken_for, *unbought)]
        if self.fights_with_two_weapons:
            keys.append(TWO_WEAPONS)
        return tuple(dict.fromkeys(keys))

    @property
    def may_reign(self) -> bool:
        return bool(self.profile.king_of) or self.key == SAURON

    @cached_property
    def reigns_over(self) -> str | None:
        """Return the people of which he is king, if he is one."""
        peoples = self.profile.king_of
        if not self.unit.king or not peoples:
            return None
        if self.unit.people is None:
            # A nameless king must choose; a named one rules his first people unless he says otherwise.
            return peoples[0] if len(peoples) == 1 or self.profile.character else None
        declared = self.catalog.find("peoples", self.unit.people)
        return declared if declared in peoples else None

    @cached_property
    def roles(self) -> tuple[Words, ...]:
        roles: list[Words] = []
        if self.unit.king and self.reigns_over and len(self.profile.king_of) > 1:
            roles.append(Message("middle-earth.king-of", people=self.catalog.peoples[self.reigns_over].name))
        elif self.unit.king:
            roles.append(Message("middle-earth.dark-lord" if self.key == SAURON else "middle-earth.king"))
        if self.unit.officer:
            roles.append(Message("middle-earth.officer"))
        return tuple(roles)

    @cached_property
    def details(self) -> tuple[Words, ...]:
        """Return all that the player chose for this line."""
        bought = [counted(self.catalog.name_of("options", key), count) for key, count in self.asked.items()]
        rules = [self.catalog.reference[key].name for key in self.unit.hero_rules]
        return (*self.roles, *bought, *rules)

    @property
    def label(self) -> Words:
        """Return the name with what tells this line from others of its profile."""
        name = self.short_name
        return Message("common.bracketed", main=name, aside=self.details) if self.details else name

    @property
    def distinct_name(self) -> Words:
        """Return the `label`, or the name alone for one of whom there can be no second."""
        return self.short_name if self.profile.character or self.own_name else self.label

    @property
    def career_words(self) -> list[Message]:
        return career_words(self.career, self.catalog)

    def changed(self, **changes: object) -> "Model":
        """Return the model of this line with other choices, but the same profile."""
        model = model_of(self.unit.changed(**changes), self.catalog, self.rules, self.career)
        assert model
        return model

    def error(self, code: MiddleEarthCode, **params: object) -> Finding:
        """Return an error on this line. Its message is given the line's `name`."""
        return error(code, self.id, name=self.short_name, **params)

    def warning(self, code: MiddleEarthCode, **params: object) -> Finding:
        return warning(code, self.id, name=self.short_name, **params)


def career_words(career: tuple[str, ...], catalog: MiddleEarthCatalog) -> list[Message]:
    """Return a hero's advances, then his injuries."""
    advances = [
        Message("middle-earth.advance", stat=stat_name(name), n=career.count(name))
        for name in dict.fromkeys(career)
        if name in CHARACTERISTICS
    ]
    return advances + [injury_words(catalog.injuries[key]) for key in career if key in catalog.injuries]


def injury_words(injury: Injury) -> Message:
    """Return an injury with its effect, as "Maimed: Strength −1"."""
    if not injury.add:
        return Message("common.words", words=injury.name)
    changes = [Message("middle-earth-campaign.honour", stat=stat_name(k), n=n) for k, n in injury.add.items()]
    key = "common.pair" if injury.lasting else "middle-earth-campaign.for-one-battle"
    return Message(key, label=injury.name, value=changes)


def model_of(
    unit: MiddleEarthUnit, catalog: MiddleEarthCatalog, rules: frozenset[str], career: tuple[str, ...] = ()
) -> Model | None:
    """Return the model of a line, or None if its profile is unknown."""
    key = catalog.find("profiles", unit.profile)
    return None if key is None else Model(unit, key, catalog, rules, career)
