"""The commands by which an organiser accepts new prices."""

from dataclasses import dataclass
from typing import TypeVar

from muster.campaign.commands import Command, NothingToRecord, new_event
from muster.campaign.prices.held import club_copy, todays_prices
from muster.campaign.state import Campaign
from muster.campaign.storage.events import NewClub, NewPrices
from muster.lists.document import Club, relative_to
from muster.text.findings import reason, refusal

EventT = TypeVar("EventT", NewClub, NewPrices)


@dataclass(frozen=True)
class TakeTodaysPrices(Command):
    """The campaign takes the prices of today's catalog, and holds those from now on."""

    def event(self, campaign: Campaign) -> NewPrices:
        if not campaign.prices.moved:
            raise NothingToRecord([reason("campaign.prices-are-todays")])
        return _with_moved_worth(
            campaign, new_event(NewPrices, "reprice", prices=todays_prices(campaign.game))
        )


@dataclass(frozen=True)
class ChangeClub(Command):
    """Puts every army under a club, and under its limit unless the campaign has set its own."""

    club: Club

    def event(self, campaign: Campaign) -> NewClub:
        club, context = self.club, self.club.context
        if club.game is not campaign.game:
            raise refusal("campaign.other-game", club.path, game=club.game.name)
        event = new_event(
            NewClub,
            "club",
            club=club_copy(context),
            limit=context.club.limit if context.club and campaign.limit is None else None,
            club_files={context.club_name: relative_to(club.path, campaign.path)} if campaign.path else {},
        )
        return _with_moved_worth(campaign, event)


def _with_moved_worth(campaign: Campaign, event: EventT) -> EventT:
    """Return the event with the new prices of each army whose prices it moves."""
    armies = campaign.followed_by(event).armies
    return event.changed(worth={key: worth for key, army in armies.items() if (worth := army.moved_worth())})
