"""A hero's advance: the one order of a Middle-earth army."""

from typing import TYPE_CHECKING

from muster.campaign.armies.army import GameOrder, OrderOffer
from muster.campaign.storage.events import LedgerPosition
from muster.files.fields import Key
from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.stats import CHARACTERISTICS, Characteristic, stat_name
from muster.offers import Alternative, OneOfField
from muster.resources import Table
from muster.text.findings import refusal
from muster.text.language import Message, Words
from muster.text.names import numbered

if TYPE_CHECKING:
    from muster.games.middle_earth.campaign.army import MiddleEarthCampaignArmy

_OTHER_NAMES = {"fight": ("cc", "combat"), "wounds": ("pv",), "defence": ("defense",)}


class Advance(GameOrder):
    """A hero who came through a great victory gains 1 in a characteristic."""

    arguments = ("stat",)

    unit: Key
    stat: Characteristic
    own_line: Key | None = None  # The hero's new id, when he leaves a line of several.

    @classmethod
    def offer(cls, army: "MiddleEarthCampaignArmy", today: Army, unit: str) -> OrderOffer[Table]:
        hero = today.model(unit)
        stats = [
            Alternative(name, stat_name(name), hero.stats.shown(name), names=_OTHER_NAMES.get(name, ()))
            for name in CHARACTERISTICS
            if hero and hero.stats.can_improve(name)
        ]
        field = OneOfField(
            "stat",
            Message("middle-earth-campaign.characteristic"),
            alternatives=stats,
            question=Message("middle-earth-campaign.which-stat"),
        )

        def make(stat: str) -> Table:
            own_line = numbered(unit, army.choices.taken_ids()) if army.counts()[unit] > 1 else None
            return {"unit": unit, "stat": stat, "own_line": own_line}

        return OrderOffer(
            unit,
            hero.label if hero else unit,
            make,
            [field],
            verb=Message("middle-earth-campaign.advance"),
            refused=_why_not(army, unit),
        )

    def apply(self, army: "MiddleEarthCampaignArmy", moment: LedgerPosition) -> None:
        army.require(self.unit)
        why_not, hero = _why_not(army, self.unit), self.unit
        # He leaves his line even if a correction has undone the advance, since later battles name him.
        if army.counts()[hero] > 1:
            hero = army.give_own_line(hero, self.own_line or hero)
        if why_not:
            raise refusal("common.words", words=why_not)
        due = next(due for due in army.state.due if hero in due.heroes)
        army.state.due.remove(due)
        army.state.advances[hero] = (*army.state.advances.get(hero, ()), self.stat)
        army.note(
            moment, "middle-earth-campaign.advanced", hero, stat=stat_name(self.stat), battle=due.battle
        )


def _why_not(army: "MiddleEarthCampaignArmy", unit: str) -> Words:
    if not army.state.due:
        return Message("middle-earth-campaign.no-advance-due", army=army.label)
    name = army.lazy_name(unit)
    if unit not in army.heroes:
        return Message("middle-earth-campaign.not-a-hero", unit=name)
    if not any(unit in due.heroes for due in army.state.due):
        first = army.state.due[0]
        heroes = [army.lazy_name(each) for each in sorted(first.heroes)]
        return Message("middle-earth-campaign.hero-fell", unit=name, battle=first.battle, heroes=heroes)
    return ""
