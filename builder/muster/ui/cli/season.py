"""`muster campaign share`, `receive` and `send`: a season between several devices."""

import os
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from muster import limits
from muster.campaign import recording
from muster.campaign.storage.copies import update_copy
from muster.campaign.storage.ledger import open_campaign
from muster.files import links
from muster.files.links import FoundLink
from muster.files.paths import typed_path
from muster.files.preferences import checked_address, site_address
from muster.files.reading import read_bytes
from muster.importing.messages import links_in
from muster.play import results
from muster.season import accepting, bulletins, member, messages, wording
from muster.text.findings import refusal
from muster.text.language import t
from muster.ui import console
from muster.ui.cli.questions import organiser_agrees


def share(options: Namespace) -> int:
    campaign, address = open_campaign(options.file), _address(options)
    if options.army and options.invite:
        raise refusal("season.army-or-invite")
    post = bulletins.invitation(campaign) if options.invite else bulletins.bulletin(campaign, options.army)
    _say_link(f"{address}#{messages.fragment_of(post)}")
    return console.DONE


def send(options: Namespace) -> int:
    orders = member.orders_of(open_campaign(options.file))
    link = f"{_address(options)}#{messages.fragment_of(orders)}"
    member.mark_sent(options.file, [step.ticket for step in orders.steps])
    _say_link(link)
    return console.DONE


def _address(options: Namespace) -> str:
    address = site_address() if options.url is None else checked_address(options.url)
    if address is None:
        raise refusal("season.needs-address")
    return address


def _say_link(link: str) -> None:
    console.say(link)
    if caution := links.length_caution(link):
        console.warn(caution)


def receive(options: Namespace) -> int:
    """Take what is meant for this file. A pasted chat may hold other links too, which are passed over."""
    found = [link for typed in options.messages for link in _links_of(typed)]
    is_ledger = options.file.exists() and open_campaign(options.file).bulletin is None
    takers = [(messages.TO_ORGANISER, _take_orders), (("result",), _take_result)] if is_ledger else []
    takers += [((messages.HANDOVER,), _take_campaign), (messages.TO_MEMBERS, _take_posts)]
    for kinds, take in takers:
        if fragments := [link.fragment for link in found if link.kind in kinds]:
            if others := sorted({link.kind for link in found} - {*kinds}):
                console.warn(t("season.passed-over", kinds=others))
            return take(options, fragments)
    if orders := next((link for link in found if link.kind in messages.TO_ORGANISER), None):
        raise refusal("season.for-the-organiser", name=messages.read_orders(orders.fragment).name)
    raise refusal("season.no-message")


def _links_of(typed: str) -> list[FoundLink]:
    """Return the links of an argument, which is a file or else a text."""
    if "#" not in typed or os.path.isfile(typed):  # noqa: PTH113 (never raises on a long name)
        path = typed_path(typed)
        found = links_in(read_bytes(path, limits.IMPORT_BYTES), str(path))
        if not found:
            raise refusal("season.no-message", path)
        return found
    if not (found := links.find_links(typed)):
        raise refusal("link.cut")
    return found


def _take_posts(options: Namespace, fragments: Sequence[str]) -> int:
    posts = [messages.read_post(each) for each in fragments]
    copy = open_campaign(options.file) if options.file.exists() else None
    post = member.best_post(copy, posts)
    if copy and (why := member.why_not_taken(copy, post)):
        console.say(t(f"season.post-is-{why}"))
        if not options.army:
            return console.DONE
    console.say(*wording.member_overview(member.take_post(options.file, post, options.army)))
    return console.DONE


def _take_campaign(options: Namespace, fragments: Sequence[str]) -> int:
    campaign = update_copy(options.file, links.unpack(messages.HANDOVER, fragments[-1]))
    console.say(t("season.taken-over", name=campaign.name))
    return console.DONE


def _take_orders(options: Namespace, fragments: Sequence[str]) -> int:
    path: Path = options.file
    campaign, refusing = open_campaign(path), options.refuse is not None
    decision = accepting.Decision("refuse" if refusing else "keep-first" if options.partly else "accept")
    batch = [
        (messages.read_orders(each), decision._replace(reason=options.refuse or "")) for each in fragments
    ]
    reviews = accepting.review(campaign, batch)
    lines = [line for each in reviews for line in wording.review_lines(each)]
    if not (refusing or options.partly or all(each.is_clean for each in reviews)):
        console.warn(*lines)
        raise refusal("season.some-refused")
    if not any(each.is_new for each in reviews):
        console.say(*lines)
        return console.DONE
    if organiser_agrees(options, lines):
        accepting.answer(path, batch, campaign.revision)
        entrants = (each.army for each in reviews if each.army and each.orders.kind == "entry")
        return console.exit_code(legal=all(army.assessed().legal for army in entrants))
    return console.DONE


def _take_result(options: Namespace, fragments: Sequence[str]) -> int:
    """Take the results of games that were played from a mere list, or with release 1.1."""
    campaign = open_campaign(options.file)
    commands, lines = [], list[str]()
    for result in map(results.result_of_link, fragments):
        review = results.review({"": campaign}, result, "", ["", ""])
        if review.recorded:
            lines.append(t("campaign.ticket-used", name=review.recorded.battle.name))
            continue
        commands.append(review.proposals[0].command)
        previewed = recording.preview(campaign, commands[-1])
        campaign, lines = previewed.campaign, lines + previewed.lines
    if not commands:
        console.say(*lines)
    elif organiser_agrees(options, lines):
        for command in commands:
            recording.record(options.file, command)
    return console.DONE
