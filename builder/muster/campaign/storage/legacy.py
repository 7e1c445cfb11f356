"""Migrations of the campaigns that releases 1.0 and 1.1 stored, in formats 1 and 2.

Their events are read as they are: each key that format 3 adds has a default that means what they meant.
"""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from muster.campaign.prices.held import CampaignPrices
from muster.campaign.storage.events import (
    Battle,
    CampaignFile,
    Event,
    HeldPrices,
    Join,
    NewClub,
    PriceSnapshot,
    Refit,
)
from muster.catalog.price_list import released_price_lists
from muster.files.fields import CAMPAIGN_FORMAT
from muster.files.toml_writer import write_table
from muster.files.validation import dotted, validate
from muster.game import AnyGame
from muster.lists.document import Document
from muster.resources import Table
from muster.text.findings import MusterError

_FORMAT_LINE = re.compile(r"""(?mi)^[ \t]*["']?format["']?[ \t]*=.*\n""")
_WRITERS = {1: ("1.1", "1.0"), 2: ("1.1",)}  # The releases that wrote each format, the latest first.
_MOST_COMPARED = 50


def completed_head(game: AnyGame, head: CampaignFile, events: Sequence[Event]) -> CampaignFile:
    """Return the head of a file, with the id and the held prices that format 3 has."""
    return head.changed(
        id=head.id or _stable_id(head),
        prices=head.prices or HeldPrices(release=_pricing_release(game, head.format, events)),
    )


def upgraded_text(text: str, stored: CampaignFile, completed: CampaignFile) -> str:
    """Return a file's text in the current format. Only its head changes."""
    added = {key: value for key, value in completed.stored().items() if getattr(stored, key) is None}
    if not added and stored.format == CAMPAIGN_FORMAT:
        return text
    return _FORMAT_LINE.sub(lambda _: write_table({"format": CAMPAIGN_FORMAT} | added), text, count=1)


def _stable_id(head: CampaignFile) -> str:
    """Return an id that every copy of the campaign gets, however many events it has since."""
    start = json.dumps([head.name, head.events[:1]], sort_keys=True, default=str)
    return hashlib.sha256(start.encode()).hexdigest()[:16]


def _pricing_release(game: AnyGame, version: int, events: Sequence[Event]) -> str:
    """Return the release that last priced the campaign's armies, judging by the prices that it stored."""
    known = released_price_lists(game.id)
    releases = [each for each in _WRITERS.get(version, known) if each in known]
    if len(releases) > 1:
        candidates = {each: CampaignPrices(game, HeldPrices(release=each)) for each in releases}
        for priced in reversed([*_priced_lists(events)][-_MOST_COMPARED:]):
            with suppress(MusterError):  # The replay says what is wrong with it, and where.
                fits = {each: _prices_found(prices, *priced) for each, prices in candidates.items()}
                if len(set(fits.values())) > 1:
                    return max(releases, key=fits.__getitem__)
    return next(iter(releases), "")


def _priced_lists(events: Sequence[Event]) -> Iterator[tuple[Table, Table | None, PriceSnapshot]]:
    """Yield each list whose prices an event has stored, with its club and those prices."""
    lists: dict[str, Table] = {}
    clubs: dict[str, Table | None] = {}
    for event in events:
        worth: dict[str, PriceSnapshot] = {}
        if isinstance(event, Join):
            for each in event.armies:
                lists[each.id], worth[each.id] = each.roster.choices, each.roster.worth
                clubs[each.id] = each.club
        elif isinstance(event, Refit):
            lists[event.army], worth[event.army] = event.roster.choices, event.roster.worth
        elif isinstance(event, NewClub):
            clubs = dict.fromkeys(clubs, event.club)
        elif isinstance(event, Battle):
            worth = event.worth
        yield from ((lists[army], clubs[army], worth[army]) for army in worth if army in clubs)


def _prices_found(prices: CampaignPrices, choices: Table, club: Table | None, worth: PriceSnapshot) -> int:
    """Return how many of a list's units cost, at these prices, what was stored."""
    game = prices.game
    document = Document(game, validate(game.list_model, choices, dotted), prices.context(club, ""))
    return sum(worth.each.get(unit.id) == unit.each for unit in document.assess().units)
