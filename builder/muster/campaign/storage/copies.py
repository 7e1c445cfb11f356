"""Tells how two copies of a campaign stand to each other, and brings the older up to date."""

from pathlib import Path
from typing import Literal

from muster import limits
from muster.campaign.state import Campaign
from muster.campaign.storage.ledger import read_campaign
from muster.files.storing import store
from muster.files.toml_reader import parse_toml
from muster.text.findings import refusal

Relation = Literal["unrelated", "same", "newer", "older", "diverged"]


def compare_copies(kept: Campaign, arriving: Campaign) -> Relation:
    """Return what `arriving` is to `kept`. A newer copy has all that the other has, and more."""
    if kept.id != arriving.id:
        return "unrelated"
    if _covers(kept, arriving):
        return "same" if _covers(arriving, kept) else "older"
    return "newer" if _covers(arriving, kept) else "diverged"


def _covers(one: Campaign, other: Campaign) -> bool:
    """Whether nothing would be lost if one copy took the other's place."""
    if other.bulletin is None:
        return one.bulletin is None and common_events(one, other) == other.revision
    heard = one.bulletin.revision if one.bulletin else one.revision
    steps = (event.step for event in other.in_force.standing.values())
    known = {each.ticket for event in one.events for each in (event.step, event.answers) if each}
    known |= {each.ticket for each in one.member.settled}
    return heard >= other.bulletin.revision and all(step.ticket in known for step in steps if step)


def common_events(first: Campaign, second: Campaign) -> int:
    """Return how many events two copies have before they part."""
    pairs = zip(first.events, second.events, strict=False)
    parting = (count for count, (one, other) in enumerate(pairs) if one != other)
    return next(parting, min(first.revision, second.revision))


def update_copy(path: Path, text: str) -> Campaign:
    """Write a campaign's text, unless the file that is there, once locked, has something that it lacks."""

    def newer(kept: str | None) -> str:
        if kept is not None:
            old, new = (read_campaign(parse_toml(each, str(path))) for each in (kept, text))
            if (relation := compare_copies(old, new)) not in ("newer", "same"):
                raise refusal(f"season.copy-{relation}", path, name=new.name)
        return text

    return store(path, newer, read_campaign, most=limits.CAMPAIGN_BYTES).content
