"""Says in a few words what an event was."""

from muster.campaign.armies.wording import campaign_words
from muster.campaign.battles.records import and_joined
from muster.campaign.state import Campaign
from muster.campaign.storage.events import Battle, Event, Join, Order, Pairing, Report, Void
from muster.text.language import joined, t


def describe_event(campaign: Campaign, event: Event) -> str:
    """Return the kind of an event and what it concerns, as "Retire an army: Rohan"."""
    subject: object = campaign.name
    match event:
        case Battle(replaces=None):
            return describe_battle(campaign, event)
        case Battle():
            key = "campaign.completion" if event.kind == "complete" else "campaign.correction"
            return t(key, battle=describe_battle(campaign, event))
        case Void():
            subject = describe_battle(campaign, campaign.voided_battle(event))
        case Join():
            subject = [
                _title(campaign, key) for key in (*(each.id for each in event.armies), *event.returning)
            ]
        case Order():
            subject = _title(campaign, event.army)
        case Pairing(kind="pair"):
            return t("campaign.draw-of-round", n=event.round)
        case Pairing():
            subject = t("campaign.round", n=event.round)
    return t("common.pair", label=campaign_words(campaign.game.id, f"do-{event.kind}"), value=subject)


def describe_battle(campaign: Campaign, battle: Battle[Report]) -> str:
    """Return a battle's name and its result."""
    return t("common.pair", label=battle.name, value=describe_result(campaign, battle))


def describe_result(campaign: Campaign, battle: Battle[Report]) -> str:
    """Return who won, as "Rohan beat Mordor, 12–5"."""
    first, second = battle.both_sides
    if battle.forfeit:
        key = "campaign.battle-forfeited"
    elif battle.winner:
        key = "campaign.battle-won-allies" if len(first) > 1 else "campaign.battle-won"
    else:
        key = "campaign.battle-drawn-allies" if battle.sides else "campaign.battle-drawn"
    names = [and_joined([_title(campaign, each) for each in side]) for side in (first, second)]
    words = t(key, first=names[0], second=names[1])
    return joined([words, joined(battle.score, "–")]) if battle.score else words


def _title(campaign: Campaign, key: str) -> str:
    return campaign.armies[key].title if key in campaign.armies else key
