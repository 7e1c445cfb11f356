"""Defines scenarios and linked seasons, which every game's catalog holds in the same shape."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from muster.catalog.entries import Catalog, Named
from muster.files.fields import (
    Bilingual,
    ByKey,
    Count,
    FieldError,
    Flag,
    Key,
    Keys,
    Record,
    Whole,
    Wording,
    one_of,
)
from muster.files.validation import KeyPath
from muster.text.language import Message, Words

MARKED = "marks"  # What a goal counts when only the players can judge it.
_ROOMY_REACH = 5
ScenarioRole = Annotated[Literal["both", "attacker", "defender"], one_of("both", "attacker", "defender")]


class Zone(Record):
    """A rectangle of the map, from its top left corner: where a side deploys, or a piece of ground."""

    name: Bilingual
    kind: Annotated[Literal["deployment", "ground"], one_of("deployment", "ground")] = "deployment"
    x: Whole
    y: Whole
    width: Count
    height: Count


class Marker(Record):
    """A point of the map, with the radius within which it is held."""

    name: Bilingual
    x: Whole
    y: Whole
    reach: Whole = 0

    @property
    def label_offset(self) -> int:
        """How far below it its name is drawn: within a large circle, and under a small one."""
        return self.reach if 0 < self.reach < _ROOMY_REACH else 1


class Goal(Record):
    """One way to score. Each game says what else `counts` may be, which its live sheets work out."""

    name: Bilingual
    points: Count = 1  # For each time that it is met,
    most: Count = 1  # up to this many times.
    scored_by: ScenarioRole = "both"
    counts: str = MARKED

    @property
    def highest_count(self) -> int:
        return self.most

    @property
    def worth(self) -> Words:
        key = "scenario.points-each" if self.most > 1 else "scenario.points"
        return Message(key, n=self.points, most=self.points * self.most)


class Scenario(Named):
    """How a battle is set up, ended and won. Its map is measured in inches or in hexes."""

    inner_tables = ("zones", "markers", "goals")

    story: Wording | None = None
    deployment: Wording
    text: Wording | None = None  # Its own rules.
    turns: Count | None = None  # Its last turn. Otherwise the game's usual one.
    winning_score: Count | None = None  # A side that leads with so many points wins at once.
    attacker_wins_ties: Flag = False
    width: Count = 48
    height: Count = 48
    zones: Annotated[dict[Key, Zone], ByKey] = {}
    markers: Annotated[dict[Key, Marker], ByKey] = {}
    goals: Annotated[Mapping[Key, Goal], ByKey]
    rule: Key | None = None  # The rule of `reference` that stands for `text`.
    cites: Keys = ()  # The figures that its texts spell out. Any that a club has changed is added to them.

    @property
    def has_roles(self) -> bool:
        return self.attacker_wins_ties or any(goal.scored_by != "both" for goal in self.goals.values())

    def names_off_the_map(self) -> Iterator[Words]:
        for zone in self.zones.values():
            if zone.x + zone.width > self.width or zone.y + zone.height > self.height:
                yield zone.name
        for marker in self.markers.values():
            if marker.reach > min(marker.x, marker.y, self.width - marker.x, self.height - marker.y):
                yield marker.name


class Chapter(Record):
    """One round of a linked season, and what an army's last result brings it there."""

    name: Bilingual
    scenario: Key
    story: Wording | None = None
    after_win: Wording | None = None
    after_loss: Wording | None = None


class Season(Named):
    """Rounds that follow one story. The last is the finale, whose first table decides the season."""

    inner_tables = ("chapters",)

    story: Wording | None = None
    chapters: Annotated[dict[Key, Chapter], ByKey]


class ScenarioChoice(Record):
    """The scenario of a round or of a game, as a file keeps it."""

    id: Key
    season: Key | None = None
    chapter: Count = 1


class ScenarioCatalog(Catalog):
    """The catalog of a game that has scenarios. A subclass declares the tables `scenarios` and `seasons`."""

    def faults(self, table: str, key: str) -> Iterator[FieldError]:
        entry = self.table(table)[key]
        if isinstance(entry, Season) and not entry.chapters:
            yield FieldError("scenario.no-chapter")
        if isinstance(entry, Scenario):
            for name in entry.names_off_the_map():
                yield FieldError("scenario.off-the-map", name=name, width=entry.width, height=entry.height)

    def references(self, table: str, key: str) -> Iterator[tuple[KeyPath, str, str]]:
        entry = self.table(table)[key]
        for name, chapter in entry.chapters.items() if isinstance(entry, Season) else ():
            yield ("chapters", name, "scenario"), "scenarios", chapter.scenario
        if isinstance(entry, Scenario):
            yield from ((("cites",), "figures", figure) for figure in entry.cites)
            if entry.rule:
                yield ("rule",), "reference", entry.rule


def scenarios_in(catalog: Catalog) -> Mapping[str, Scenario]:
    return getattr(catalog, "scenarios", {})


def seasons_in(catalog: Catalog) -> Mapping[str, Season]:
    return getattr(catalog, "seasons", {})
