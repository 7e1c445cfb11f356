"""Hands the links of a season to one campaign's file, for the command line and the questionnaire."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from muster import limits
from muster.campaign import recording
from muster.campaign.commands import Command
from muster.campaign.storage.copies import update_copy
from muster.campaign.storage.ledger import open_campaign
from muster.files import links
from muster.files.links import FoundLink
from muster.files.paths import typed_path
from muster.files.reading import read_bytes
from muster.importing.messages import links_in
from muster.play import results
from muster.season import accepting, member, messages, wording
from muster.season.accepting import Decision
from muster.text.findings import refusal
from muster.text.language import t


@dataclass(frozen=True)
class Delivery:
    """What some links have done to a file or, if there is a `record`, what they would do."""

    lines: list[str]
    record: Callable[[], bool] | None = None  # Returns whether the armies that enter are legal.
    are_orders: bool = False  # Unlike a mere result, they can be answered with a refusal.
    is_clean: bool = True  # No step is refused or disputed.
    passed_over: Sequence[str] = ()  # The kinds of the other links, which a pasted chat may hold too.


def links_of(typed: str) -> list[FoundLink]:
    """Return the links of a file, given its path, or else of a text."""
    if "#" not in typed or os.path.isfile(typed):  # noqa: PTH113 (never raises on a long name)
        path = typed_path(typed)
        found = links_in(read_bytes(path, limits.IMPORT_BYTES), str(path))
        if not found:
            raise refusal("season.no-message", path)
        return found
    if not (found := links.find_links(typed)):
        raise refusal("link.cut")
    return found


def deliver(path: Path, found: Sequence[FoundLink], decision: Decision, army: str | None = None) -> Delivery:
    """Take the links that are meant for this file. `army` says which is a member's own.

    The organiser's posts are written at once. What members send is only judged, as `decision` says.
    """
    takers: dict[tuple[str, ...], Callable[[list[str]], Delivery]] = {}
    if path.exists() and open_campaign(path).bulletin is None:
        takers[messages.TO_ORGANISER] = lambda fragments: _orders(path, fragments, decision)
        takers["result",] = lambda fragments: _results(path, fragments)
    takers[messages.HANDOVER,] = lambda fragments: _whole_campaign(path, fragments[-1])
    takers[messages.TO_MEMBERS] = lambda fragments: _posts(path, fragments, army)
    for kinds, take in takers.items():
        if fragments := [link.fragment for link in found if link.kind in kinds]:
            return replace(take(fragments), passed_over=sorted({link.kind for link in found} - {*kinds}))
    if orders := next((link for link in found if link.kind in messages.TO_ORGANISER), None):
        raise refusal("season.for-the-organiser", name=messages.read_orders(orders.fragment).name)
    raise refusal("season.no-message")


def _posts(path: Path, fragments: Sequence[str], army: str | None) -> Delivery:
    posts = [messages.read_post(each) for each in fragments]
    copy = open_campaign(path) if path.exists() else None
    post = member.best_post(copy, posts)
    why = member.why_not_taken(copy, post) if copy else ""
    lines = [t(f"season.post-is-{why}")] if why else []
    if army or not why:
        lines += wording.overview_of(member.take_post(path, post, army))
    return Delivery(lines)


def _whole_campaign(path: Path, fragment: str) -> Delivery:
    campaign = update_copy(path, links.unpack(messages.HANDOVER, fragment))
    return Delivery([t("season.taken-over", name=campaign.name)])


def _orders(path: Path, fragments: Sequence[str], decision: Decision) -> Delivery:
    campaign, batch = open_campaign(path), [(messages.read_orders(each), decision) for each in fragments]
    reviews = accepting.review(campaign, batch)

    def record() -> bool:
        accepting.answer(path, batch, campaign.revision)
        entrants = (each.army for each in reviews if each.army and each.orders.kind == "entry")
        return all(army.assessed().legal for army in entrants)

    return Delivery(
        [line for each in reviews for line in wording.review_lines(each)],
        record if any(each.is_new for each in reviews) else None,
        are_orders=True,
        is_clean=all(each.is_clean for each in reviews),
    )


def _results(path: Path, fragments: Sequence[str]) -> Delivery:
    """Judge the results of games that were played from a mere list, or with release 1.1."""
    campaign, commands, lines = open_campaign(path), list[Command](), list[str]()
    for result in map(results.result_of_link, fragments):
        review = results.ResultReview(campaign, result)
        if review.recorded:
            lines.append(t("campaign.ticket-used", name=review.recorded.battle.name))
            continue
        commands.append(review.proposals[0].command)
        previewed = recording.preview(campaign, commands[-1])
        campaign, lines = previewed.campaign, lines + previewed.lines

    def record() -> bool:
        for command in commands:
            recording.record(path, command)
        return True

    return Delivery(lines, record if commands else None)
