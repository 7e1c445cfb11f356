"""The commands that bring armies into a campaign, take them out, or change what they are allowed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from pathlib import Path

from muster.campaign.commands import Command, new_event, require_game_and_unique_ids
from muster.campaign.prices.held import club_copy
from muster.campaign.state import Campaign
from muster.campaign.storage.events import Entrant, Grant, Join, NewPlayer, Retire
from muster.lists.document import Document, relative_to
from muster.offers import AmountField, Offer, TextField
from muster.text.findings import refusal
from muster.text.language import Message
from muster.text.names import slug

_ID_LENGTH = 80


@dataclass(frozen=True)
class JoinArmies(Command):
    """Adds armies to the campaign, at its prices. The list of a retired army brings it back as it stood."""

    documents: Sequence[Document]
    limit: Fraction | None = None

    def event(self, campaign: Campaign) -> Join:
        for document in self.documents:
            require_game_and_unique_ids(document, campaign.game)
        returning = [each for each in self.documents if _has_retired(campaign, each)]
        new = [_under_campaign(campaign, each) for each in self.documents if not _has_retired(campaign, each)]
        files = club_files([each for each in new if each.imposed_club or not campaign.club], campaign.path)
        return new_event(
            Join,
            "join",
            armies=[entrant(each, campaign.limit if self.limit is None else self.limit) for each in new],
            returning=[*map(army_id, returning)],
            club_files={name: file for name, file in files.items() if name not in campaign.club_files},
        )


@dataclass(frozen=True)
class RetireArmy(Command):
    """An army leaves, and keeps its place in the standings. An opponent that it leaves waiting has a bye."""

    army: str

    def event(self, campaign: Campaign) -> Retire:
        return new_event(Retire, "retire", army=campaign.active(self.army).id, concedes=True)


@dataclass(frozen=True)
class ReturnArmy(Command):
    """A retired army comes back, as it stood."""

    army: str

    def event(self, campaign: Campaign) -> Join:
        return new_event(Join, "return", armies=[], returning=[campaign.army(self.army).id])


@dataclass(frozen=True)
class NamePlayer(Command):
    army: str
    player: str

    def event(self, campaign: Campaign) -> NewPlayer:
        return new_event(NewPlayer, "player", army=campaign.army(self.army).id, player=self.player)


@dataclass(frozen=True)
class GrantPoints(Command):
    """The organiser raises one army's limit, for a reason that the story shows."""

    army: str
    points: Fraction | int | str
    reason: str

    def event(self, campaign: Campaign) -> Grant:
        army = campaign.active(self.army).id
        event = new_event(Grant, "grant", army=army, points=self.points, reason=self.reason)
        if not event.points:
            raise refusal("campaign.grant-needs-points")
        if not event.reason:
            raise refusal("campaign.grant-needs-reason")
        return event


def grant_offer(army: str) -> Offer[GrantPoints]:
    """Return what the questionnaire and the browser ask in order to grant an army points."""
    fields = [
        AmountField("points", Message("campaign.grant-points")),
        TextField("reason", Message("campaign.grant-reason")),
    ]
    return Offer("grant", Message("campaign.do-grant"), partial(GrantPoints, army), fields)


def army_id(document: Document) -> str:
    """Return the id that a list's army has in a campaign."""
    return (slug(document.path.stem if document.path else document.choices.name) or "army")[:_ID_LENGTH]


def entrant(document: Document, limit: Fraction | None) -> Entrant:
    """Return a list as it enters a campaign. Without `limit`, it keeps its own or its club's."""
    return Entrant(
        id=army_id(document),
        limit=document.assess().limit if limit is None else limit,
        club=club_copy(document.context),
        roster=document.game.campaign_army.roster(document),
    )


def club_files(documents: Sequence[Document], campaign: Path | None) -> dict[str, str]:
    """Return where the clubs of these lists are, by name, as seen from a campaign's file."""
    paths = {each.context.club_name: each.imposed_club or each.club_path for each in documents}
    return {name: relative_to(path, campaign) for name, path in paths.items() if name and path and campaign}


def _has_retired(campaign: Campaign, document: Document) -> bool:
    """Whether this is the list of a retired army: it has its file's name, and a name that it has borne."""
    known = campaign.armies.get(army_id(document))
    if known is None or not known.retired:
        return False
    return document.choices.name in (each.name for each in (known.choices, *known.past_lists().values()))


def _under_campaign(campaign: Campaign, document: Document) -> Document:
    """Return a list at the campaign's prices, and under the campaign's copy of its club if there is one."""
    own = club_copy(document.context)
    copies = (army.club for army in campaign.armies.values() if army.club)
    club = next((each for each in copies if own and each.get("name") == own["name"]), own)
    if campaign.club and not document.imposed_club:
        club = campaign.club
    return replace(document, context=campaign.prices.context(club, army_id(document)))
