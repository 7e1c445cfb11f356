"""Reckons a battle for a Middle-earth side: who fell, and what the winners gain."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, cast

from muster.campaign.armies.army import ArmyInBattle
from muster.campaign.storage.events import LedgerPosition, PriceSnapshot
from muster.files.fields import Key, Label, Record
from muster.games.middle_earth.campaign.losses import MiddleEarthReport
from muster.games.middle_earth.campaign.upkeep import ADVANCES, earns_advance
from muster.text.amounts import add_up, weighted_sum
from muster.text.codes import FileCode
from muster.text.findings import refusal
from muster.text.language import Message

if TYPE_CHECKING:
    from muster.games.middle_earth.campaign.army import MiddleEarthCampaignArmy

RATES = ("experience-share", "banner-factor", "advance-at")  # The figures that are stored with the prices.
_Ally = tuple["MiddleEarthCampaignArmy", "MiddleEarthCampaignArmy", MiddleEarthReport]


class DueAdvance(Record):
    """An advance that a victory has earned, and that no hero has taken yet."""

    battle: Label
    heroes: tuple[Key, ...]  # Those who came through it.


def fight(side: Sequence[ArmyInBattle], *, won: bool, battle: str, moment: LedgerPosition) -> None:
    """Count the fallen, and give winners experience. A banner that one ally takes counts for all."""
    allies = cast(Sequence[_Ally], side)
    survivors = {army: _survivors(fielded, report, moment) for army, fielded, report in allies}
    values = {army: _value_of(survivors[army], fielded.worth) for army, fielded, _ in allies if won}
    has_banner = any(report.banners for _, _, report in allies)
    for army, fielded, _ in allies:
        left = survivors[army]
        fallen = {unit: count - left[unit] for unit, count in fielded.counts().items()}
        _count_the_fallen(army, fallen, won=won, battle=battle, moment=moment)
        if army.tournament:
            continue
        if "fleeting" in army.worth.flags:
            army.state.experience = army.state.reinforcements = Fraction()
        if won:
            pooled = list(values.values()) if "shared" in army.worth.flags else [values[army]]
            gain = _gain_experience(army, pooled, has_banner=has_banner, moment=moment)
            heroes = tuple(unit for unit in left if left[unit] and unit in army.heroes)
            is_great = gain >= army.worth.rates["advance-at"]
            if earns_advance(army, gain, heroes) if ADVANCES in army.upkeep else is_great:
                army.state.due.append(DueAdvance(battle=battle, heroes=heroes))
        if "permanent" in army.worth.flags:
            _remove_the_dead(army, fallen)
        army.drop_lost_advances()


def _survivors(
    fielded: "MiddleEarthCampaignArmy", report: MiddleEarthReport, moment: LedgerPosition
) -> dict[str, int]:
    if missing := [key for key in RATES if key not in fielded.worth.rates]:
        raise refusal(FileCode.MISSING_KEY, key=missing[0])
    counts = fielded.counts()
    for unit, dead in () if moment.lenient else report.lost.items():
        if unit not in counts or dead > counts[unit]:
            fielded.require(unit)
            raise refusal("campaign.too-many-dead", army=fielded.label, unit=unit, n=dead, count=counts[unit])
    return {unit: max(0, count - report.lost.get(unit, 0)) for unit, count in counts.items()}


def _value_of(models: Mapping[str, int], worth: PriceSnapshot) -> Fraction:
    return weighted_sum(worth.each if "paid" in worth.flags else worth.each | worth.equipped, models)


def _count_the_fallen(
    army: "MiddleEarthCampaignArmy",
    fallen: Mapping[str, int],
    *,
    won: bool,
    battle: str,
    moment: LedgerPosition,
) -> None:
    """Write the battle in the history of each unit that fought. `fallen` has them all."""
    for unit, count in fallen.items():
        if count:
            army.note(moment, "middle-earth-campaign.fell", unit, n=count, battle=battle)
        elif unit in army.heroes:
            army.note(moment, "middle-earth-campaign.came-through", unit, battle=battle)
        if unit in army.heroes:
            army.count_battle(unit, won=won, fell=count > 0)
    if heroes := [unit for unit, count in fallen.items() if count and unit in army.heroes]:
        army.note_feat(moment, "middle-earth-campaign.tale-fell", heroes=army.short_names(heroes))


def _gain_experience(
    army: "MiddleEarthCampaignArmy", values: Sequence[Fraction], *, has_banner: bool, moment: LedgerPosition
) -> Fraction:
    """Add a victory's experience, and return it. `values` has the survivors' worth of those who share it."""
    rates, value = army.worth.rates, add_up(values)
    share, factor = rates["experience-share"], rates["banner-factor"] if has_banner else 1
    gain = value * share * factor / len(values)
    army.state.experience += gain
    key = "middle-earth-campaign.gained-doubled" if has_banner else "middle-earth-campaign.gained"
    among = Message("middle-earth-campaign.among-allies", n=len(values)) if len(values) > 1 else ""
    army.note_amount(moment, Message(key, gain=gain, value=value, share=share, factor=factor, among=among))
    tale = "middle-earth-campaign.tale-banner" if has_banner else "middle-earth-campaign.tale-gained"
    army.note_feat(moment, tale, gain=gain)
    return gain


def _remove_the_dead(army: "MiddleEarthCampaignArmy", fallen: Mapping[str, int]) -> None:
    survivors = {unit: max(0, count - fallen.get(unit, 0)) for unit, count in army.counts().items()}
    army.state.fallen += [
        unit for unit in army.choices.units if unit.key in army.heroes and not survivors[unit.key]
    ]
    army.choices = army.recounted(army.choices, survivors)
