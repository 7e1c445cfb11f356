"""What a source says, before any profile or option is chosen. Every reader fills a `ParsedList`."""

from bisect import insort, insort_left
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from muster import limits
from muster.game import find_game
from muster.games.middle_earth.importing.gear import GearPhrase, ProfileGear, gear_of
from muster.games.middle_earth.importing.words.lexicon import lexicon_of
from muster.games.middle_earth.importing.words.names import CHEAP_HERO, TypedName
from muster.games.middle_earth.importing.words.tokens import Token, WordSet, word_set, word_set_of
from muster.games.middle_earth.rules.catalog import GAME_ID
from muster.importing.report import ImportReport, SourceLine
from muster.resources import Table
from muster.text.codes import FileCode
from muster.text.findings import refusal
from muster.text.language import Message


@dataclass(frozen=True)
class ListLine:
    """One line of the list to be made: models that are all alike."""

    profile: str
    count: int
    kit: tuple[tuple[str, int], ...] = ()  # Options and roles, each with how many.
    name: str = ""
    id: str | None = None
    people: str | None = None


class CountScope(Enum):
    """Whether "4 with bows" are some of the models just named, or four more.

    The last two leave that open, and only say where the words stood.
    """

    WITHIN = auto()
    MORE = auto()
    SAME_LINE = auto()
    APART = auto()  # After "and", or on a line of their own.


@dataclass
class Subgroup:
    """A number of a unit's models with gear of their own, as in "4 with bows"."""

    line: SourceLine
    count: int
    scope: CountScope
    phrases: list[GearPhrase] = field(default_factory=list)
    is_worn: bool = False  # As in "4 with bows", where the number counts models and not bows.


@dataclass(eq=False)
class Mention:
    """A unit as the source gives it, with the profiles that its name may mean."""

    line: SourceLine
    name: TypedName
    count: int | None = None
    from_program: bool = False
    has_gear_on_all: bool = False  # Even a banner.
    phrases: list[GearPhrase] = field(default_factory=list)
    subgroups: list[Subgroup] = field(default_factory=list)
    prices: list[Fraction] = field(default_factory=list)
    numbers: list[Fraction] = field(default_factory=list)  # Bare: each is a count or a price.
    is_unpriced: bool = False  # Its author gives no prices, so a bare number is a count.
    epithet: frozenset[str] = frozenset()  # Words that describe a character, and may tell his version.
    title: str = ""  # The same words, as they were typed.
    follows_and: bool = False  # So its gear may also be that of the unit before.
    shares_its_gear: bool = False  # With the other units of its line, as "all mounted" says.
    own_name: str = ""
    id: str | None = None
    heading: tuple[str, ...] = ()  # The factions that the heading above names.
    has_warband_label: bool = False  # Its line starts with one, such as "Warband 2:".
    is_indented: bool = False  # Under the unit above, as if it were a part of it.
    gear_above: list[Token] = field(default_factory=list)  # From a heading such as "Archers :", or a unit.
    is_gear_above_sure: bool = False  # As it is just below the heading.
    doubts: list[Message] = field(default_factory=list)
    is_left_out: bool = False  # It is offered to the player, and not taken.
    may_be_no_unit: bool = False  # It may be a signature or a count of others, if the post's sums say so.
    exact: tuple[ListLine, ...] = ()  # In Muster's own words, which leave nothing to choose.

    def doubt(self, key: str, /, **params: object) -> None:
        self.doubts.append(Message(f"middle-earth-formats.{key}", **params))

    def give_to_some(self, subgroup: Subgroup) -> None:
        """Hand to a subgroup the gear that was first read as the whole unit's."""
        self.phrases = [each for each in self.phrases if each not in subgroup.phrases]
        self.subgroups.append(subgroup)

    def copied_to(self, line: SourceLine) -> "Mention":
        """Return the same unit again, as if another line gave all of it."""

        def moved(phrases: list[GearPhrase]) -> list[GearPhrase]:
            return [replace(each, line=line) for each in phrases]

        subgroups = [replace(each, line=line, phrases=moved(each.phrases)) for each in self.subgroups]
        return replace(self, line=line, phrases=moved(self.phrases), subgroups=subgroups, id=None, doubts=[])

    @property
    def is_troop(self) -> bool:
        """Whether it is of plain warriors: no hero, and no engine with its crew."""
        return self.name.is_known and not (self.name.is_hero or self.name.has_parts)

    @property
    def is_typed(self) -> bool:
        """Whether it is in a player's own words, and not a program's or a chosen reading's."""
        return not (self.exact or self.from_program)

    @property
    def is_listed(self) -> bool:
        return self.name.is_known and not self.is_left_out

    @property
    def is_priced(self) -> bool:
        """Whether it has a price, or a number that may be one."""
        return bool(self.prices or self.numbers)

    @property
    def has_figure(self) -> bool:
        return bool(self.count) or self.is_priced

    @property
    def is_bare(self) -> bool:
        """Whether it has no gear at all."""
        return not (self.phrases or self.subgroups)

    @property
    def size(self) -> int:
        """How many models it most likely has."""
        has_count = self.is_troop or (self.numbers[1:] and self.numbers[0] < CHEAP_HERO)  # "Dúnedain 4 96"
        lone = int(min(self.numbers, default=0)) if has_count else 0
        return self.count or sum(each.count for each in self.subgroups) or lone or 1

    @property
    def all_phrases(self) -> list[GearPhrase]:
        return [*self.phrases, *(phrase for each in self.subgroups for phrase in each.phrases)]

    @property
    def gear_words(self) -> WordSet:
        return word_set(word for phrase in self.all_phrases for word in phrase.words)

    @property
    def lines(self) -> list[SourceLine]:
        """Every line of the source that says something about it."""
        return sorted({self.line, *(each.line for each in self.all_phrases)}, key=lambda line: line.number)


class StatedSum(NamedTuple):
    """A sum that the source gives, against which ours is checked."""

    line: SourceLine
    value: Fraction


class NamedFormation(NamedTuple):
    """A formation named in words, with its size if that is given."""

    line: SourceLine
    kind: str
    size: int | None


class ParsedList:
    """The mentions, sums, formations and list keys that a reader has found so far."""

    def __init__(self, report: ImportReport) -> None:
        self.report, self.context = report, report.context(find_game(GAME_ID))
        self.catalog = self.context.catalog
        self.lexicon = lexicon_of(self.catalog)
        self.keys: Table = {}
        self.mentions: list[Mention] = []
        self.totals: list[StatedSum] = []
        self.model_counts: list[StatedSum] = []
        self.named_formations: list[NamedFormation] = []
        self.exported_formations: list[tuple[SourceLine, str]] = []
        self.factions: list[str] = []  # All that the title and the headings name.
        self.heading: tuple[str, ...] = ()
        self.endings: list[int] = []  # The numbers of the lines of sums or of goodbye.
        self.is_french = False

    def add(self, mention: Mention, *, is_first: bool = False) -> Mention:
        """Add a unit among those of the other lines; after those of its own, unless `is_first`."""
        if len(self.mentions) >= limits.UNITS:
            raise refusal(FileCode.TOO_MANY, most=limits.UNITS)
        mention.heading = self.heading
        (insort_left if is_first else insort)(self.mentions, mention, key=lambda each: each.line.number)
        return mention

    def head(self, text: str) -> None:
        """Record a title or a heading, whose factions may tell whose warriors follow."""
        if named := self.lexicon.factions_in(word_set_of(text)):
            self.heading = named
            self.factions += named

    def name_list(self, name: str) -> None:
        self.keys.setdefault("name", name.strip()[: limits.NAME_LENGTH])

    def add_rule(self, rule: str) -> None:
        key = "hero_rules" if rule in self.lexicon.hero_rules else "rules"
        self.keys[key] = (*self.keys.get(key, ()), rule)

    @property
    def persons(self) -> set[str]:
        """The named characters that the list most likely has."""
        return set[str]().union(*[each.name.persons for each in self.mentions if not each.is_left_out])

    def has_person(self, name: TypedName) -> bool:
        return bool(name.persons and name.persons & self.persons)

    def likely_gear(self, mention: Mention) -> list[ProfileGear]:
        """Return the gear of the few profiles that a mention most likely means."""
        return [gear_of(self.lexicon, each.profile, self.is_french) for each in mention.name.likely[:5]]
