"""Gathers the groups that a reader finds into the lines of a list."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from muster.core import limits
from muster.core.codes import FileCode
from muster.core.model.findings import refusal
from muster.core.model.validation import dotted, validate
from muster.core.resources import Table
from muster.core.text.amounts import add_up
from muster.core.text.language import Message
from muster.exchange.import_report import ImportReport
from muster.exchange.import_report import Reading as Choice
from muster.middle_earth.formats.lexicon import Bag, Reading, lexicon_of, words_of
from muster.middle_earth.game import PLUGIN
from muster.middle_earth.rules.army import assess
from muster.middle_earth.rules.catalog import GAME
from muster.middle_earth.rules.files import MiddleEarthList, hero_rules
from muster.middle_earth.rules.offers import format_options, is_open

_MOST_CANDIDATES = 8


@dataclass
class Group:
    """Models of one profile. `gear` is on all of them, and each share on some."""

    source: str
    profile: str
    count: int
    gear: Counter[str] = field(default_factory=Counter)
    shares: list[tuple[int, Counter[str]]] = field(default_factory=list)
    id: str | None = None
    people: str | None = None
    name: str = ""  # A hero's own.


class Builder:
    def __init__(self, report: ImportReport) -> None:
        self.report, self.context = report, report.context(PLUGIN)
        self.catalog = self.context.catalog
        self.lexicon = lexicon_of(self.catalog)
        self.keys: Table = {}
        self.groups: list[Group] = []
        self.prices: list[tuple[str, Fraction, list[Group]]] = []
        self.total: Fraction | None = None
        self.factions: list[str] = []
        self.hero_rules = hero_rules()

    def add_rule(self, key: str) -> None:
        self.append("hero_rules" if key in self.hero_rules else "rules", key)

    def append(self, field: str, value: object) -> None:
        self.keys[field] = (*self.keys.get(field, ()), value)

    def head(self, text: str) -> bool:
        """Take the people of a heading. False if it names none."""
        words = Bag(words_of(text))
        named = [key for bag, key in self.lexicon.factions.items() if bag <= words]
        self.factions = list(dict.fromkeys(named)) or self.factions
        return bool(named)

    def settle(self, source: str, typed: str, reading: Reading, *, ask: bool = False) -> str | None:
        """The profile that a name means. Doubt is asked about, or reported with its candidates."""
        candidates = [(key, self.catalog.profiles[key].name) for key in reading.candidates]
        if len(candidates) == 1 and not ask:
            if not reading.sure:
                self.report.guess(source, "middle-earth-formats.read-as", typed=typed, name=candidates[0][1])
            return candidates[0][0]
        self.report._line(source).readings = [
            Choice(source.replace(typed, name.en), name) for _, name in candidates
        ]
        names: list[object] = [name for _, name in candidates[:_MOST_CANDIDATES]]
        if len(candidates) > _MOST_CANDIDATES:
            names.append("…")
        self.report.lose(
            source,
            "middle-earth-formats.ambiguous" if names else "middle-earth-formats.no-profile",
            typed=typed,
            names=names,
        )
        return None

    def named(self, source: str, name: str) -> str | None:
        """For a program's name, which is whole: a word too many may well mean another profile."""
        words = words_of(name)
        if (reading := self.lexicon.read(words, self.factions)).candidates and words:
            return self.settle(source, name, reading)
        near = self.lexicon.near(words)
        people = [
            key
            for key in near
            if self.catalog.profiles[key].character in words
            and len(set(words_of(self.catalog.profiles[key].name.en)) & set(words)) > 1
        ]
        return self.settle(source, name, Reading(tuple(people or near)), ask=len(people) != 1)

    def add(self, source: str, profile: str, count: int) -> Group | None:
        if len(self.groups) >= limits.UNITS:
            raise refusal(FileCode.TOO_MANY, most=limits.UNITS)
        if not 1 <= count <= limits.COUNT:
            self.report.lose(source, "exchange.bad-count")
            return None
        self.groups.append(Group(source, profile, count))
        own = self.catalog.profiles[profile]
        if (own.kind == "hero" or not self.factions) and not set(own.factions) & set(self.factions):
            self.factions = list(own.factions) or self.factions
        return self.groups[-1]

    def is_bought(self, group: Group, key: str) -> bool:
        """Gear that a profile already has is not charged again."""
        profile = self.catalog.profiles[group.profile]
        if key == "leader":
            self.report.guess(group.source, "middle-earth-formats.leader")
        return key not in (*profile.wargear, *profile.spells, "leader")

    def gear_named(self, group: Group, name: str) -> list[str] | None:
        """What a program's name for some gear adds to this group, or None if we do not know the name."""
        meanings = self.lexicon.gear.get(Bag(words_of(name)))
        keys = self.lexicon.gear_for(meanings, group.profile) if meanings else None
        return None if keys is None else [key for key in keys if self.is_bought(group, key)]

    def may_buy(self, group: Group, key: str) -> bool:
        return key in self.catalog.options and is_open(key, group.profile, self.catalog, caster=False)

    def finish(self) -> MiddleEarthList:
        lines = [(group, unit) for group in self.groups for unit in self._lines(group)]
        data = {"format": 1, "game": GAME, **self.keys, "units": [unit for _, unit in lines]}
        choices = PLUGIN.identified(validate(MiddleEarthList, data, dotted), self.context)
        army = assess(choices, self.context)
        priced: dict[int, list[int]] = {}
        for number, (group, _) in enumerate(lines):
            priced.setdefault(id(group), []).append(number)
        for group in self.groups:
            self.report.match(group.source, [army.units[number].description for number in priced[id(group)]])
        for source, typed, groups in self.prices:
            if groups and typed != (
                ours := add_up(army.units[n].total for group in groups for n in priced[id(group)])
            ):
                self.report.guess(source, "exchange.price-differs", typed=typed, ours=ours)
        if self.total not in (None, army.total):
            self.report.guess(
                str(Message("common.total")), "exchange.price-differs", typed=self.total, ours=army.total
            )
        return choices

    def _lines(self, group: Group) -> list[dict[str, object]]:
        """Shares go to different models while there are enough, and then start again from the first."""
        models = [dict(group.gear) for _ in range(group.count)]
        position = 0
        for count, gear in group.shares:
            if count > group.count:
                self.report.lose(
                    group.source, "middle-earth-formats.share-too-large", n=count, count=group.count
                )
                continue
            if count < group.count < position + count:
                self.report.guess(group.source, "middle-earth-formats.shares-overlap")
            for number in range(position, position + count):
                models[number % group.count] = {**models[number % group.count], **gear}
            position += count % group.count
        kits = Counter(tuple((key, n) for key, n in model.items() if n) for model in models)
        return [
            self._line(group, kit, count) | ({"id": group.id} if group.id and not n else {})
            for n, (kit, count) in enumerate(kits.items())
        ]

    def _line(self, group: Group, kit: Sequence[tuple[str, int]], count: int) -> dict[str, object]:
        roles, rules = ("king", "officer"), self.hero_rules
        held = dict(kit)
        return {
            "profile": group.profile,
            "name": group.name,
            "count": count,
            "options": format_options((key, n) for key, n in kit if key not in (*roles, *rules)),
            "hero_rules": [key for key in held if key in rules],
            **{role: role in held for role in roles},
            **({"people": group.people} if group.people and "king" in held else {}),
        }
