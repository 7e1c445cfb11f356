"""A scenario as the players are told it, and the field that picks one."""

from dataclasses import dataclass
from math import ceil

from muster.catalog.distances import with_distances
from muster.catalog.entries import Catalog, Entry, Rate, Rule
from muster.catalog.scenarios import Chapter, Goal, Scenario, ScenarioChoice, Season, scenarios_in, seasons_in
from muster.offers import Alternative, OneOfField, read_field
from muster.text.language import Message, Words, joined, t


@dataclass(frozen=True)
class Briefing:
    """A scenario as the players are told it, on paper and on screen."""

    catalog: Catalog
    choice: ScenarioChoice
    scenario: Scenario
    season: Season | None = None
    chapter: Chapter | None = None

    @property
    def is_finale(self) -> bool:
        return self.season is not None and self.choice.chapter == len(self.season.chapters)

    @property
    def title(self) -> Words:
        return self.scenario.name

    @property
    def subtitle(self) -> Words:
        """Its place in its season, if it has one."""
        if not (self.season and self.chapter):
            return ""
        key = "scenario.finale-of" if self.is_finale else "scenario.chapter-of"
        count = len(self.season.chapters)
        return Message(key, season=self.season.name, n=self.choice.chapter, of=count, name=self.chapter.name)

    @property
    def story(self) -> Words:
        return (self.chapter and self.chapter.story) or self.scenario.story or ""

    @property
    def origin(self) -> Words:
        return Message("scenario.by-club" if self.scenario.corrected else "scenario.by-muster")

    @property
    def last_turn(self) -> int:
        usual = self._entry("figures", "battle-turns")
        assert isinstance(usual, Rate)
        return self.scenario.turns or max(1, ceil(usual.value))

    def paragraphs(self, units: str) -> list[tuple[Words, str]]:
        """Return how it is set up, played and ended, as titles and texts."""
        scenario, chapter = self.scenario, self.chapter
        rule = self._entry("reference", scenario.rule)
        cited = (self._entry("figures", key) for key in scenario.cites)
        changed = [
            t("scenario.club-figure", name=each.name, value=each.value)
            for each in cited
            if isinstance(each, Rate) and each.corrected
        ]
        end: list[object] = [
            t("scenario.ends", n=self.last_turn),
            scenario.winning_score and t("scenario.ends-early", n=scenario.winning_score),
            t("scenario.ties-to-attacker" if scenario.attacker_wins_ties else "scenario.ties"),
            self.is_finale and t("scenario.finale-decides"),
        ]
        texts: dict[str, list[object]] = {
            "scenario.deployment": [scenario.deployment],
            "scenario.after-win": [chapter and chapter.after_win],
            "scenario.after-loss": [chapter and chapter.after_loss],
            "scenario.rules": [scenario.text or (isinstance(rule, Rule) and rule.text), *changed],
            "scenario.end": end,
        }
        return [
            (Message(key), with_distances(joined(filter(None, parts), " "), units))
            for key, parts in texts.items()
            if any(parts)
        ]

    def goal_words(self, goal: Goal, units: str) -> str:
        """Return a goal's name, after the side that scores it if only one does."""
        name = with_distances(goal.name, units)
        role = t("scenario.attacker" if goal.scored_by == "attacker" else "scenario.defender")
        return name if goal.scored_by == "both" else t("common.pair", label=role, value=name)

    def _entry(self, table: str, key: str | None) -> Entry | None:
        return self.catalog.table(table).get(key or "")


def briefing_of(catalog: Catalog, choice: ScenarioChoice | None) -> Briefing | None:
    """Return the briefing of a stored choice, or None if the catalog no longer has its scenario."""
    if choice is None or (scenario := scenarios_in(catalog).get(choice.id)) is None:
        return None
    season = seasons_in(catalog).get(choice.season or "")
    chapters = list(season.chapters.values()) if season else []
    if choice.chapter > len(chapters):
        return Briefing(catalog, choice, scenario)
    return Briefing(catalog, choice, scenario, season, chapters[choice.chapter - 1])


def every_briefing(catalog: Catalog) -> list[Briefing]:
    return [Briefing(catalog, ScenarioChoice(id=key), each) for key, each in scenarios_in(catalog).items()]


def briefing_named(catalog: Catalog, typed: str) -> Briefing | None:
    """Return the scenario that has this id or name, or None for no name. An unknown one is refused."""
    if not typed:
        return None
    return briefing_of(catalog, ScenarioChoice(id=read_field(scenario_field(catalog), typed)))


def scenario_alternatives(catalog: Catalog) -> list[Alternative]:
    def alternative(briefing: Briefing) -> Alternative:
        def about(units: str) -> str:
            goals = (briefing.goal_words(goal, units) for goal in briefing.scenario.goals.values())
            return joined([briefing.story, *goals], "\n").strip()

        return Alternative(briefing.choice.id, briefing.title, about=about, names=briefing.scenario.spellings)

    return [alternative(each) for each in every_briefing(catalog)]


def scenario_field(catalog: Catalog, default: str = "", unchosen: Words = "") -> OneOfField:
    """Return the field that picks one of the catalog's scenarios. `unchosen` says what picking none gives."""
    alternatives = [Alternative("", unchosen or Message("scenario.none")), *scenario_alternatives(catalog)]
    return OneOfField("scenario", Message("scenario.scenario"), alternatives=alternatives, default=default)
