"""Sharing, sending and receiving the links of a season, in the questionnaire."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from muster.campaign.storage.ledger import open_campaign
from muster.files.links import FoundLink, length_caution
from muster.files.preferences import checked_address, remember_site_address, site_address
from muster.files.writing import write_file
from muster.season import bulletins, member, messages
from muster.season.accepting import Decision
from muster.text.language import t
from muster.ui.terminal.campaign_battles import army_choices
from muster.ui.terminal.prompts.asker import Asker
from muster.ui.terminal.prompts.question import Choice
from muster.workspace.campaign_links import Delivery, deliver, links_of


def share(ask: Asker, path: Path) -> None:
    campaign = open_campaign(path)
    posts = [
        Choice(partial(bulletins.bulletin, campaign), t("season.post-bulletin"), t("season.everyone")),
        Choice(partial(bulletins.invitation, campaign), t("season.invite")),
    ]
    for army in campaign.active_armies():
        label = t("menu.bulletin-for", army=army.title)
        posts.append(
            Choice(partial(bulletins.bulletin, campaign, army.id), label, help=t("season.one-army-hint"))
        )
    post = ask.pick(t("menu.which-link"), posts)()
    _give_link(ask, path, post, t(f"season.about-{post.kind}"))


def send(ask: Asker, path: Path) -> None:
    orders = member.orders_of(open_campaign(path))
    _give_link(ask, path, orders, t("season.send-about"))
    member.mark_sent(path, [step.ticket for step in orders.steps])


def _give_link(ask: Asker, path: Path, message: messages.OrganiserPost | messages.Orders, about: str) -> None:
    """Write a link to a file, and to the terminal on leaving: on the screen it could not be copied."""
    address = ask.typed(t("link.site"), checked_address, site_address() or "")
    remember_site_address(address)
    link, target = f"{address}#{messages.fragment_of(message)}", Path("output") / f"{path.stem}-link.txt"
    write_file(target, f"{link}\n")
    ask.exit_lines += [link]
    ask.show(t("menu.link-written", path=target), [about, *filter(None, [length_caution(link)])])


def ask_links(ask: Asker) -> list[FoundLink]:
    return ask.typed(t("menu.paste-links"), links_of, multiline=True)


def receive(ask: Asker, path: Path, found: Sequence[FoundLink]) -> None:
    """Take links into a file. An organiser first decides on them, and a new member says who he is."""
    delivery = deliver(path, found, Decision())
    if delivery.passed_over:
        ask.notice = t("season.passed-over", kinds=list(delivery.passed_over))
    if delivery.record is None:
        ask.show(t("menu.do-receive"), delivery.lines)
        ask.flow(partial(_ask_own_army, ask, path))
    elif decision := _decide(ask, delivery):
        decided = delivery if decision == Decision() else deliver(path, found, decision)
        if decided.record:
            decided.record()
        ask.report(t("menu.links-recorded"), decided.lines)


def _decide(ask: Asker, delivery: Delivery) -> Decision | None:
    accept = Choice(Decision("accept"), t("season.choice-accept"))
    choices: list[Choice[Decision | None]] = [
        accept if delivery.is_clean else Choice(Decision("keep-first"), t("season.accept-the-rest")),
        *([Choice(Decision("refuse"), t("season.choice-refuse"))] if delivery.are_orders else []),
        Choice(None, t("season.choice-later")),
    ]
    decision = ask.pick(t("season.decision"), choices, lines=delivery.lines)
    return Decision("refuse", ask.text(t("season.reason"))) if decision == Decision("refuse") else decision


def _ask_own_army(ask: Asker, path: Path) -> None:
    copy = open_campaign(path)
    if copy.bulletin and not copy.member.army and (armies := army_choices(copy.active_armies())):
        choices: list[Choice[str | None]] = [*armies, Choice(None, t("season.none-of-these"))]
        member.choose_army(path, ask.pick(t("season.who-are-you"), choices))
