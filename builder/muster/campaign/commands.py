"""What an organiser can ask of a campaign. A command is checked here, where its event is made."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from muster.campaign.state import Campaign
from muster.campaign.storage.events import COMMON_EVENTS, Battle, Event, Undo
from muster.files.validation import dotted, validate
from muster.game import AnyGame
from muster.lists.choices import repeated_ids
from muster.lists.document import Document
from muster.text.findings import MusterError, refusal

EventT = TypeVar("EventT", bound=Event)


class Command(ABC):
    """Something that is asked of a campaign, as plain data."""

    @abstractmethod
    def event(self, campaign: Campaign) -> Event:
        """Return its event for the campaign as it stands, with today's amounts written in, or refuse."""


class NothingToRecord(MusterError):
    """Says that the campaign is already as the command would leave it. That is no failure."""


@dataclass(frozen=True)
class IfUnchanged(Command):
    """Gives a command only if the campaign is still at the revision that the organiser was shown."""

    command: Command
    revision: int

    def event(self, campaign: Campaign) -> Event:
        if campaign.revision != self.revision:
            raise refusal("campaign.changed-since-shown")
        return self.command.event(campaign)


@dataclass(frozen=True)
class UndoLast(Command):
    """Withdraws the last event that stands."""

    def event(self, campaign: Campaign) -> Undo:
        if not campaign.undoable:
            raise refusal("campaign.nothing-to-undo")
        return new_event(Undo, "undo", event=max(campaign.in_force.standing))


def event_models(game: AnyGame) -> dict[str, type[Event]]:
    """Return the model of each kind of event that a campaign of this game may hold."""
    army_class = game.campaign_army
    battle: type[Event] = Battle[army_class.report_model]  # type: ignore[name-defined]
    return {**COMMON_EVENTS, "battle": battle, "correct": battle, "complete": battle, **army_class.orders}


def new_event(model: type[EventT], kind: str, day: date | None = None, /, **keys: object) -> EventT:
    return validate(model, {"kind": kind, "date": (day or date.today()).isoformat(), **keys}, dotted)


def require_game_and_unique_ids(document: Document, game: AnyGame) -> None:
    """Refuse a list of another game, or one in which two units have the same id."""
    if document.game is not game:
        raise refusal("campaign.other-game", document.path, game=document.game.name)
    if repeats := list(repeated_ids(document.choices.units)):
        raise MusterError(each.at(str(document.path)) for each in repeats)
