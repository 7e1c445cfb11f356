"""Muster's three switches for a Middle-earth campaign: injuries, help for the underdog, nearer advances."""

from collections.abc import Iterator, Sequence, Set
from fractions import Fraction
from math import floor
from typing import TYPE_CHECKING

from muster.campaign.armies.army import Aftermath
from muster.campaign.armies.army_upkeep import DueRoll
from muster.campaign.storage.events import LedgerPosition
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.models import injury_words
from muster.text.language import Message, joined
from muster.text.names import numbered

if TYPE_CHECKING:
    from muster.games.middle_earth.campaign.army import MiddleEarthCampaignArmy

INJURIES, UNDERDOG, ADVANCES = "injuries", "underdog", "advances"
_TOTALS = range(2, 13)


def count_injuries(army: "MiddleEarthCampaignArmy", aftermath: Aftermath) -> None:
    """Heal the injuries that lasted one battle, and call for a roll for each hero who fell in it."""
    table, (_, fielded, report) = army.catalog.injuries, aftermath.own
    for hero in army.state.injuries.keys() & fielded.counts().keys():
        if lasting := tuple(key for key in army.state.injuries[hero] if key in table and table[key].lasting):
            army.state.injuries[hero] = lasting
        else:
            del army.state.injuries[hero]
    if "permanent" not in army.worth.flags:
        for unit, count in army.counts().items():
            for _ in range(min(count, report.lost.get(unit, 0)) if unit in army.heroes else 0):
                army.call_for_roll(unit)


def injure(army: "MiddleEarthCampaignArmy", roll: DueRoll, moment: LedgerPosition) -> None:
    """Give a hero the injury that his dice show, unless he has it already."""
    hero, key = roll.unit, _injury_at(army.catalog, roll.total)
    injury, held = army.catalog.injuries[key], army.state.injuries.get(hero, ())
    if injury.add and key not in held:
        if army.counts()[hero] > 1:
            hero = army.give_own_line(hero, numbered(hero, army.choices.taken_ids()))
        army.state.injuries[hero] = (*held, key)
    words = "middle-earth-upkeep.injured-again" if key in held else "middle-earth-upkeep.injured"
    army.note(moment, words, hero, total=roll.total, injury=injury_words(injury))


def _injury_at(catalog: MiddleEarthCatalog, total: int) -> str:
    """Return the id of the injury for two dice. The last row takes any total that a club's table lacks."""
    rows = sorted(catalog.injuries, key=lambda key: catalog.injuries[key].up_to)
    return next((key for key in rows if total <= catalog.injuries[key].up_to), rows[-1])


def keep_injuries(army: "MiddleEarthCampaignArmy", leaving: Set[str], recruits: Set[str]) -> None:
    """Remember the injuries of named characters who leave, and give them back to those who return."""

    def characters(unit: str) -> list[str]:
        alone = army.assessed_alone(unit)
        return sorted(alone.models[0].profile.characters if alone and alone.models else ())

    injuries, dismissed = army.state.injuries, army.state.dismissed
    for hero in sorted(leaving & injuries.keys()):
        dismissed |= dict.fromkeys(characters(hero), injuries[hero])
    for hero in sorted(recruits) if dismissed else ():
        if lasting := [key for each in characters(hero) for key in dismissed.pop(each, ())]:
            injuries[hero] = tuple(dict.fromkeys(lasting))


def reinforce(army: "MiddleEarthCampaignArmy", aftermath: Aftermath) -> None:
    """Raise the limit of an army that has gained less than the campaign's leader, by a share of his lead."""
    lead, share = aftermath.highest_gains - army.gains, army.rate("underdog-share")
    if (gain := floor(lead * min(share, Fraction(1)))) > 0:
        army.state.reinforcements += gain
        words = Message("middle-earth-upkeep.reinforced", share=share, lead=lead, gain=gain)
        army.note_amount(aftermath.moment, words)
        army.note_feat(aftermath.moment, "middle-earth-upkeep.tale-reinforced", gain=gain)


def advance_mark(army: "MiddleEarthCampaignArmy") -> Fraction:
    """Return the experience that earns an advance: a share of the limit, and never more than the text's."""
    mark = min(army.rate_base * army.rate("advance-share"), army.catalog.figure("advance-at"))
    return max(Fraction(1), mark)


def earns_advance(army: "MiddleEarthCampaignArmy", gain: Fraction, heroes: Sequence[str]) -> bool:
    """Count a victory's experience toward the mark. It earns one advance at most, if a hero came through."""
    army.state.toward_advance += gain
    if is_earned := bool(heroes) and army.state.toward_advance >= advance_mark(army):
        army.state.toward_advance -= advance_mark(army)
    return is_earned


def injury_rows(catalog: MiddleEarthCatalog) -> Iterator[str]:
    """Yield the table of injuries as the card of rules has it."""
    for key in dict.fromkeys(_injury_at(catalog, total) for total in _TOTALS):
        totals = [total for total in _TOTALS if _injury_at(catalog, total) == key]
        yield f"{joined(dict.fromkeys([totals[0], totals[-1]]), '–')}  {injury_words(catalog.injuries[key])}"
