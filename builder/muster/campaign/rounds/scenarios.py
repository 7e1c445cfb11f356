"""The scenario of a round: picked, drawn at random, or the next chapter of a linked season."""

from collections import Counter
from random import Random

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.rounds.schedule import Round
from muster.campaign.state import Campaign
from muster.catalog.entries import Catalog
from muster.catalog.scenarios import ScenarioChoice, scenarios_in, seasons_in
from muster.lists.briefing import Briefing, briefing_of, scenario_alternatives
from muster.offers import Alternative, OneOfField
from muster.text.language import Message

AT_RANDOM = "?"  # In the place of a scenario's name.


def shared_catalog(campaign: Campaign) -> Catalog:
    """Return the catalog under the club that all the armies follow, or else under the campaign's."""
    clubs = [army.club for army in campaign.active_armies()]
    is_shared = clubs and clubs.count(clubs[0]) == len(clubs)
    return campaign.prices.context(clubs[0] if is_shared else campaign.club, campaign.name).catalog


def round_briefing(campaign: Campaign, drawn: Round) -> Briefing | None:
    """Return a round's scenario, if it is one of the catalog's and not just a name."""
    return briefing_of(shared_catalog(campaign), drawn.plays) if drawn.plays else None


def next_briefing(campaign: Campaign, army: str) -> Briefing | None:
    """Return the scenario of the table at which an army is expected."""
    rounds = (each for each, table in campaign.schedule.waiting_tables() if army in table.armies)
    return next((round_briefing(campaign, each) for each in rounds), None)


def chosen_scenario(campaign: Campaign, typed: str | None) -> Briefing | None:
    """Return the next round's scenario, from its name, a season's name or `AT_RANDOM`.

    With None, a season that is under way goes on.
    """
    if not (typed := _season_under_way(campaign) if typed is None else typed):
        return None
    catalog = shared_catalog(campaign)
    if not scenarios_in(catalog):
        return None
    if typed == AT_RANDOM:
        return briefing_of(catalog, _drawn(campaign, catalog))
    if key := catalog.find("scenarios", typed):
        return briefing_of(catalog, ScenarioChoice(id=key))
    season = catalog.find("seasons", typed)
    return briefing_of(catalog, _next_chapter(campaign, catalog, season)) if season else None


def round_scenario_field(campaign: Campaign, picked: str | None = None) -> OneOfField:
    """Return the field that asks for the next round's scenario. Its value is for `chosen_scenario`."""
    catalog = shared_catalog(campaign)
    chapters = {key: chosen_scenario(campaign, key) for key in seasons_in(catalog)}
    alternatives = [
        Alternative("", Message("scenario.none")),
        Alternative(AT_RANDOM, Message("scenario.at-random")),
        *(Alternative(key, each.subtitle, each.title) for key, each in chapters.items() if each),
        *scenario_alternatives(catalog),
    ]
    label, default = Message("scenario.scenario"), _season_under_way(campaign) if picked is None else picked
    return OneOfField("scenario", label, alternatives=alternatives, default=default)


def first_tables_winner(campaign: Campaign, drawn: Round) -> AnyCampaignArmy | None:
    """Return the army that has won a round's first table. A draw goes to the one who sits first."""
    table = next((each for each in drawn.tables if each.number == 1), None)  # A member's copy may lack it.
    if table is None or not table.battle:
        return None
    battle = campaign.fought(table.battle).battle
    winners = battle.both_sides[0] if battle.winner else table.armies
    return campaign.armies[next(key for key in table.armies if key in winners)]


def _drawn(campaign: Campaign, catalog: Catalog) -> ScenarioChoice:
    """Draw one of the least played. The draw follows from the round, so that undoing cannot draw again."""
    played = Counter(each.plays.id for each in campaign.rounds if each.plays)
    keys = list(scenarios_in(catalog))
    Random(f"{campaign.id}/{len(campaign.rounds)}").shuffle(keys)
    return ScenarioChoice(id=min(keys, key=played.__getitem__))


def _next_chapter(campaign: Campaign, catalog: Catalog, season: str) -> ScenarioChoice:
    """Return the chapter after the last one played. After the finale, the season starts again."""
    chapters = list(seasons_in(catalog)[season].chapters.values())
    played = [each.plays.chapter for each in campaign.rounds if each.plays and each.plays.season == season]
    index = played[-1] if played and played[-1] < len(chapters) else 0
    return ScenarioChoice(id=chapters[index].scenario, season=season, chapter=index + 1)


def _season_under_way(campaign: Campaign) -> str:
    """Return the id of the linked season that the last round left unfinished, if any."""
    last = round_briefing(campaign, campaign.rounds[-1]) if campaign.rounds else None
    if last is None or last.season is None or last.is_finale:
        return ""
    return last.choice.season or ""
