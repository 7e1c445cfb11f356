"""`muster campaign share`, `receive` and `send`: a season between several devices."""

from argparse import Namespace

from muster.campaign.storage.ledger import open_campaign
from muster.files import links
from muster.files.preferences import checked_address, site_address
from muster.season import bulletins, member, messages
from muster.season.accepting import Decision, DecisionKind
from muster.text.findings import refusal
from muster.text.language import t
from muster.ui import console
from muster.ui.cli.questions import organiser_agrees
from muster.workspace.campaign_links import deliver, links_of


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
    choice: DecisionKind = (
        "refuse" if options.refuse is not None else "keep-first" if options.partly else "accept"
    )
    found = [link for typed in options.messages for link in links_of(typed)]
    delivery = deliver(options.file, found, Decision(choice, options.refuse or ""), options.army)
    if delivery.passed_over:
        console.warn(t("season.passed-over", kinds=list(delivery.passed_over)))
    if choice == "accept" and not delivery.is_clean:
        console.warn(*delivery.lines)
        raise refusal("season.some-refused")
    if delivery.record is None or (choice == "refuse" and not delivery.are_orders):
        console.say(*delivery.lines)
    elif organiser_agrees(options, delivery.lines):
        legal = delivery.record()
        console.say(t("menu.links-recorded"))
        return console.exit_code(legal=legal)
    return console.DONE
