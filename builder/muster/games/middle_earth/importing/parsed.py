"""What a source says, before any profile or option is chosen. Every reader fills a `ParsedList`."""

from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from muster import limits
from muster.game import find_game
from muster.games.middle_earth.importing.gear import GearPhrase, ProfileGear, gear_of
from muster.games.middle_earth.importing.words.lexicon import lexicon_of
from muster.games.middle_earth.importing.words.names import TypedName
from muster.games.middle_earth.importing.words.tokens import word_set_of
from muster.games.middle_earth.rules.catalog import GAME_ID
from muster.importing.report import ImportReport, Role, SourceLine
from muster.resources import Table
from muster.text.codes import FileCode
from muster.text.findings import refusal
from muster.text.language import Message

Kit = tuple[tuple[str, int], ...]  # Options and roles, each with how many.


@dataclass(frozen=True)
class ListLine:
    """One line of the list to be made: models that are all alike."""

    profile: str
    count: int
    kit: Kit = ()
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
    epithet: frozenset[str] = frozenset()  # Words that describe a character, and may tell his version.
    own_name: str = ""
    id: str | None = None
    heading: tuple[str, ...] = ()  # The factions that the heading above names.
    doubts: list[Message] = field(default_factory=list)
    is_left_out: bool = False  # It is offered to the player, and not taken.
    exact: tuple[ListLine, ...] = ()  # In Muster's own words, which leave nothing to choose.

    def doubt(self, key: str, /, **params: object) -> None:
        self.doubts.append(Message(f"middle-earth-formats.{key}", **params))

    @property
    def is_troop(self) -> bool:
        """Whether it is of plain warriors: no hero, and no engine with its crew."""
        return self.name.is_known and not (self.name.is_hero or self.name.likeliest.parts)

    @property
    def has_figure(self) -> bool:
        return bool(self.count or self.prices or self.numbers)

    @property
    def is_bare(self) -> bool:
        """Whether it has no gear at all."""
        return not (self.phrases or self.subgroups)

    @property
    def lines(self) -> list[SourceLine]:
        """Every line of the source that says something about it."""
        phrases = [*self.phrases, *(phrase for each in self.subgroups for phrase in each.phrases)]
        return sorted({self.line, *(phrase.line for phrase in phrases)}, key=lambda line: line.number)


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
        self.is_french = False

    def add(self, mention: Mention) -> Mention:
        if len(self.mentions) >= limits.UNITS:
            raise refusal(FileCode.TOO_MANY, most=limits.UNITS)
        mention.heading = self.heading
        self.mentions.append(mention)
        return mention

    def head(self, text: str, line: SourceLine | None = None) -> None:
        """Record a title or a heading, whose factions may tell whose warriors follow."""
        if named := self.lexicon.factions_in(word_set_of(text)):
            self.heading = named
            self.factions += named
        if line:
            line.role = Role.HEADING

    def name_list(self, name: str) -> None:
        self.keys.setdefault("name", name.strip()[: limits.NAME_LENGTH])

    def append(self, key: str, value: object) -> None:
        """Add a value to one of the list's keys that holds several."""
        self.keys[key] = (*self.keys.get(key, ()), value)

    def add_rule(self, key: str) -> None:
        self.append("hero_rules" if key in self.lexicon.hero_rules else "rules", key)

    @property
    def persons(self) -> set[str]:
        """The named characters that the list most likely has."""
        return set[str]().union(*[each.name.persons for each in self.mentions if not each.is_left_out])

    def has_person(self, name: TypedName) -> bool:
        return bool(name.persons and name.persons & self.persons)

    def likely_gear(self, mention: Mention) -> list[ProfileGear]:
        """Return the gear of the few profiles that a mention most likely means."""
        candidates = mention.name.candidates[:5] if mention.name.is_known else ()
        likely = (each for each in candidates if each.cost < candidates[0].cost + 1.7)
        return [gear_of(self.lexicon, each.profile, self.is_french) for each in likely]
