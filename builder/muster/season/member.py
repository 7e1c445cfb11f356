"""A member's copy of a campaign: it takes bulletins, says how he stands, and gives his steps as orders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Literal, NamedTuple

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.prices.held import CampaignPrices
from muster.campaign.rounds.description import Seating, waiting_seatings
from muster.campaign.rounds.scenarios import round_briefing
from muster.campaign.rounds.schedule import Round
from muster.campaign.state import Campaign
from muster.campaign.steps.kinds import BattleKeys, keys_of
from muster.campaign.steps.pending import pending_events, with_steps
from muster.campaign.storage import ledger
from muster.campaign.storage.events import Battle, CampaignFile, Entrant, Remark
from muster.campaign.storage.member_records import Member, SettledStep, StandingsRow, Step
from muster.campaign.storage.roster_changes import patched
from muster.files.fields import CAMPAIGN_FORMAT
from muster.files.validation import dotted, validate
from muster.game import find_game
from muster.lists.document import Document
from muster.resources import Table
from muster.season.messages import Decisions, Orders, OrganiserPost
from muster.text.findings import refusal
from muster.text.language import Words

State = Literal["pending", "sent", "accepted", "refused"]


class StepStatus(NamedTuple):
    state: State
    words: str
    remark: str = ""  # Why it was refused, or why it changes nothing in the member's copy.
    ticket: str = ""  # Of one that is not yet answered.
    battle: str = ""  # Its name, if it is a result that he can still correct.


def statuses(copy: Campaign) -> list[StepStatus]:
    """Return the member's steps in order: those that the last bulletin answered, then the others."""
    member = copy.member
    settled = [
        StepStatus("refused" if each.refusal else "accepted", each.words, each.refusal)
        for each in member.settled
    ]
    return settled + [
        StepStatus(
            "sent" if step.ticket in member.sent else "pending",
            step.words,
            event.reason if isinstance(event, Remark) else "",
            step.ticket,
            event.name if isinstance(event, Battle) else "",
        )
        for step, event in pending_events(copy)
    ]


@dataclass(frozen=True)
class MemberSituation:
    """Whom a member plays next, where he stands, and what he can spend."""

    army: AnyCampaignArmy
    row: StandingsRow | None  # An entry that is not yet accepted has none.
    round: Round | None = None
    table: Seating | None = None  # The one that he has to play.
    has_bye: bool = False
    scenario: Words = ""  # In the member's language if it is the catalog's, whatever the organiser's.

    @property
    def foe(self) -> AnyCampaignArmy | None:
        return next(army for army in self.table.armies if army is not self.army) if self.table else None

    @property
    def to_spend(self) -> Fraction | None:
        """His purse, or else what his limit leaves. A tournament's armies do not change."""
        if self.army.purse is not None:
            return self.army.purse
        today = self.army.assessed()
        if self.army.tournament or today.limit is None:
            return None
        return max(Fraction(), today.limit - today.total)


def situation(copy: Campaign) -> MemberSituation | None:
    """Return how the member's own army stands, once he has said which it is."""
    army = copy.armies.get(copy.member.army or "")
    if army is None or copy.bulletin is None:
        return None
    row, posted = copy.bulletin.row(army.id), copy.bulletin.rounds
    for (played_in, _), table in zip(copy.schedule.waiting_tables(), waiting_seatings(copy), strict=True):
        if army in table.armies:
            briefing = round_briefing(copy, played_in)
            scenario = briefing.title if briefing else played_in.scenario
            return MemberSituation(army, row, played_in, table, scenario=scenario)
    return MemberSituation(army, row, has_bye=bool(posted) and posted[-1].bye == army.id)


def copy_from(post: OrganiserPost) -> Campaign:
    """Return the member's copy that a post makes on its own. Nothing is written."""
    game = find_game(post.game)
    prices = CampaignPrices(game, post.prices)
    armies = tuple(_spelled_out(each, post.changes.get(each.id, {}), prices) for each in post.start.armies)
    head = CampaignFile(
        format=CAMPAIGN_FORMAT,
        game=game.id,
        name=post.name,
        limit=post.limit,
        id=post.campaign,
        prices=post.prices,
        bulletin=post.bulletin,
        member=Member(army=post.addressee),
        event_count=1,
        events=[],
    )
    return Campaign(game, head, [post.start.changed(armies=armies, step=None, answers=None)])


def _spelled_out(entrant: Entrant, changes: Table, prices: CampaignPrices) -> Entrant:
    """Return an army of a bulletin with its whole list, and its prices."""
    game, context = prices.game, prices.context(entrant.club, entrant.id)

    def document(choices: Table) -> Document:
        listed = validate(game.list_model, choices, dotted)
        return Document(game, game.assign_unit_ids(listed, context), context)

    stock = game.campaign_army.roster(document(entrant.roster.choices))
    try:
        choices = patched(stock.choices, changes)
    except (AttributeError, KeyError, TypeError):
        raise refusal("link.newer") from None
    return entrant.changed(roster=game.campaign_army.roster(document(choices)) if changes else stock)


def why_not_taken(copy: Campaign, post: OrganiserPost) -> Literal["", "same", "older"]:
    """Return why a post brings a member's copy nothing new, if so. Refuse one that is not meant for it."""
    if copy.id != post.campaign:
        raise refusal("season.other-campaign", name=post.name, own=copy.name)
    if copy.bulletin is None:
        raise refusal("season.own-post", name=copy.name)
    if post.addressee and own_army(copy, post.answers) not in (None, post.addressee):
        raise refusal("season.for-another", army=post.bulletin.title(post.addressee))
    if post.bulletin.revision < copy.bulletin.revision:
        return "older"
    if post.kind == "invitation" and copy.bulletin.standings:
        return "same"
    brings_armies = any(each.id not in copy.armies for each in post.start.armies)
    is_same = post.bulletin.revision == copy.bulletin.revision and not brings_armies
    return "same" if is_same and post.bulletin.standings == copy.bulletin.standings else ""


def best_post(copy: Campaign | None, posts: Sequence[OrganiserPost]) -> OrganiserPost:
    """Return the post that a member should take, among those of a chat."""

    def worth(post: OrganiserPost) -> tuple[bool, bool, int, int]:
        is_his = copy is None or (post.campaign == copy.id and post.addressee in (None, copy.member.army))
        return is_his, post.kind == "bulletin", post.bulletin.revision, len(post.start.armies)

    return max(posts, key=worth)


def take_post(path: Path, post: OrganiserPost, army: str | None = None) -> Campaign:
    """Make or update a member's copy. His steps that the post does not answer are tried again on top.

    `army` says which is his. A post that brings nothing new changes nothing else.
    """

    def updated(old: Campaign | None) -> Campaign:
        if old is None:
            new = copy_from(post)
        else:
            new = old if why_not_taken(old, post) else _following(old, copy_from(post), post.answers)
        return _with_army(new, army) if army else new

    return ledger.rewrite(path, updated)


def _following(old: Campaign, new: Campaign, answers: Decisions) -> Campaign:
    """Return a new copy with what the member had in the old one."""
    steps = _steps(old)
    accepted = [step for step in steps if step.ticket in (*answers.accepted, *answers.entered)]
    waiting = [step for step in steps if step not in accepted and step.ticket not in answers.refused]
    battles = (keys.told(old) for step in accepted if isinstance(keys := keys_of(step), BattleKeys))
    member = Member(
        army=new.member.army or own_army(old, answers),
        sent=tuple(step.ticket for step in waiting if step.ticket in old.member.sent),
        settled=tuple(
            SettledStep(ticket=step.ticket, words=step.words, refusal=answers.refused.get(step.ticket, ""))
            for step in steps
            if step not in waiting
        ),
        games=(*old.member.games, *(ticket for battle in battles for ticket in battle.tickets)),
    )
    return with_steps(new.with_member(member), waiting)


def own_army(copy: Campaign, answers: Decisions) -> str | None:
    """Return the member's army: the one that his entry has just become, or else the one that he chose."""
    entered = (answers.entered.get(step.ticket) for step in _steps(copy))
    return next(filter(None, entered), copy.member.army)


def choose_army(path: Path, army: str | None) -> Campaign:
    """Say which army is the member's own, or none."""
    return _rewrite(path, lambda copy: _with_army(copy, army))


def _with_army(copy: Campaign, army: str | None) -> Campaign:
    return copy.with_member(copy.member.changed(army=army and copy.army(army).id))


def withdraw(path: Path, ticket: str) -> Campaign:
    """Take back one step that is not yet answered. The later ones are tried again without it."""
    return _rewrite(path, lambda copy: with_steps(copy, (s for s in _steps(copy) if s.ticket != ticket)))


def orders_of(copy: Campaign) -> Orders:
    """Return every step that is not yet answered. So a lost link costs nothing: the next has it all."""
    if copy.bulletin is None:
        raise refusal("season.nothing-to-send-as-organiser", copy.path)
    if not (steps := [step.changed(words="") for step in _steps(copy)]):
        raise refusal("season.nothing-to-send")
    keys = {"campaign": copy.id, "name": copy.name, "revision": copy.bulletin.revision, "steps": steps}
    return validate(Orders, keys, dotted)


def mark_sent(path: Path, tickets: Sequence[str]) -> Campaign:
    """Note that the member has sent these steps."""

    def marked(copy: Campaign) -> Campaign:
        sent = tuple(step.ticket for step in _steps(copy) if step.ticket in (*copy.member.sent, *tickets))
        return copy.with_member(copy.member.changed(sent=sent))

    return _rewrite(path, marked)


def _steps(copy: Campaign) -> list[Step]:
    return [step for step, _ in pending_events(copy)]


def _rewrite(path: Path, change: Callable[[Campaign], Campaign]) -> Campaign:
    """Change a member's copy, and refuse any other campaign."""

    def changed(found: Campaign | None) -> Campaign:
        if found is None or found.bulletin is None:
            raise refusal("season.nothing-to-send-as-organiser", path)
        return change(found)

    return ledger.rewrite(path, changed)
