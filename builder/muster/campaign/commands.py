"""What an organiser can ask of a campaign. A command is checked here, where its event is made."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from typing import TypeVar

from muster.campaign.company import AnyCompany, BattleFact, OrderCommand, company_of, copied_context
from muster.campaign.events import Battle, Entrant, Event, Join, NewClub, Refit, Retire, Undo
from muster.campaign.flags import flags_of
from muster.campaign.state import Campaign
from muster.core import limits
from muster.core.model.document import Club, Document
from muster.core.model.fields import stored_amount, to_number
from muster.core.model.findings import MusterError, refusal
from muster.core.model.game import AnyGame
from muster.core.model.lists import AnyContext, repeated_ids
from muster.core.model.validation import dotted, validate
from muster.core.resources import Table
from muster.core.text.names import slug

EventT = TypeVar("EventT", bound=Event)
_ID_LENGTH = 80


class Command(ABC):
    @abstractmethod
    def event(self, campaign: Campaign) -> Event:
        """The event for the campaign as it stands, with today's amounts written into it. Or a refusal."""


@dataclass(frozen=True)
class JoinArmies(Command):
    documents: Sequence[Document]
    limit: Fraction | None = None

    def event(self, campaign: Campaign) -> Join:
        documents = self.documents
        if campaign.club:
            context = copied_context(campaign.game, campaign.club, campaign.name)
            documents = [each if each.imposed_club else replace(each, context=context) for each in documents]
        limit = campaign.limit if self.limit is None else self.limit
        return _event(Join, "join", armies=_entrants(documents, limit, campaign.game))


@dataclass(frozen=True)
class RetireArmy(Command):
    army: str

    def event(self, campaign: Campaign) -> Retire:
        return _event(Retire, "retire", army=campaign.active(self.army).id)


@dataclass(frozen=True)
class ChangeClub(Command):
    club: Club

    def event(self, campaign: Campaign) -> NewClub:
        if self.club.game is not campaign.game:
            raise refusal("campaign.other-game", self.club.path, game=self.club.game.name)
        return _event(NewClub, "club", club=_club_copy(self.club.context))


@dataclass(frozen=True)
class RefitArmy(Command):
    """`before` has the counts that an editor started from. A list from a file has none."""

    army: str
    document: Document
    before: Mapping[str, int] | None = None

    def event(self, campaign: Campaign) -> Refit:
        army = campaign.active(self.army)
        before = army.counts() if self.before is None else self.before
        _require_fit(self.document, army.game)
        for unit in self.document.choices.units:
            if unit.key in army.choices.retired_ids and unit.key not in before:
                raise refusal("campaign.id-reused", self.document.path, id=unit.key)
        roster = army.roster(army.document().choosing(self.document.choices), army, typed=self.before is None)
        return _event(Refit, "edit", army=army.id, roster=roster, before=before)


@dataclass(frozen=True)
class GiveOrder(Command):
    order: OrderCommand

    def event(self, campaign: Campaign) -> Event:
        kind = self.order.kind
        if not isinstance(self.order, campaign.company.commands):
            raise refusal("campaign.not-for-game", what=kind, game=campaign.game.name)
        army = campaign.active(self.order.army)
        return _event(army.orders[kind], kind, army=army.id, **army.order_of(self.order))


@dataclass(frozen=True)
class UndoLast(Command):
    """With `number`, the event that the organiser was shown: another having come since, replay refuses."""

    number: int | None = None

    def event(self, campaign: Campaign) -> Undo:
        if len(campaign.standing_events) < 2:
            raise refusal("campaign.nothing-to-undo")
        return _event(Undo, "undo", event=self.number or campaign.standing_events[-1])


@dataclass(frozen=True)
class RecordBattle(Command):
    """`sides` has the winner first. A correction is judged, and priced, as things stood at the time."""

    name: str
    sides: Sequence[str]
    drawn: bool = False
    facts: Sequence[BattleFact] = ()
    correcting: bool = False

    def event(self, campaign: Campaign) -> Event:
        keys: Table = {"name": self.name}
        if self.correcting:
            recorded = campaign.fought(self.name)
            campaign = campaign.before(recorded.number)
            keys = {"name": recorded.battle.name, "replaces": recorded.number}
        elif not self.name.strip():
            raise refusal("campaign.needs-name")
        campaign.refuse_known_name(self.name)
        armies = self._armies(campaign)
        facts = self._facts_by_army(campaign, armies)
        keys["armies"] = [army.id for army in armies]
        keys["reports"] = {
            army.id: told for army in armies if (told := army.report_of(facts[army.id]).stored())
        }
        if not self.correcting:
            keys["worth"] = {army.id: worth for army in armies if (worth := army.moved_worth())}
        if not self.drawn:
            keys["winner"] = armies[0].id
        kind = "correct" if self.correcting else "battle"
        return _event(event_models(campaign.game)[kind], kind, **keys)

    def _armies(self, campaign: Campaign) -> list[AnyCompany]:
        if len(self.sides) != 2:
            raise refusal("campaign.needs-result")
        first, second = (campaign.active(side) for side in self.sides)
        if first is second:
            raise refusal("campaign.same-army", army=first.id)
        return [first, second]

    def _facts_by_army(self, campaign: Campaign, armies: Sequence[AnyCompany]) -> dict[str, list[BattleFact]]:
        forms = flags_of(campaign.game.id).facts
        facts: dict[str, list[BattleFact]] = {army.id: [] for army in armies}
        for fact in self.facts:
            if (form := forms.get(fact.what)) is None:
                raise refusal("campaign.not-for-game", what=f"--{fact.what}", game=campaign.game.name)
            if not form.allows(fact.unit, fact.part) or not 0 <= fact.count <= limits.COUNT:
                typed = f"{':'.join(filter(None, [fact.army, fact.unit, fact.part]))}={fact.count}"
                raise refusal("campaign.bad-flag", flag=f"--{fact.what}", value=typed, form=form.usage)
            if (army := campaign.army(fact.army).id) not in facts:
                raise refusal("campaign.not-in-battle", army=army)
            facts[army].append(fact)
        return facts


def first_event(documents: Sequence[Document], limit: Fraction | None) -> Join:
    entrants = _entrants(documents, limit, documents[0].game)
    return _event(Join, "start", armies=entrants, common_club=documents[0].imposed_club is not None)


def event_models(game: AnyGame) -> dict[str, type[Event]]:
    company = company_of(game.id)
    battle: type[Event] = Battle[company.report_model]  # type: ignore[name-defined]
    common: dict[str, type[Event]] = {
        "start": Join,
        "join": Join,
        "retire": Retire,
        "edit": Refit,
        "club": NewClub,
        "undo": Undo,
    }
    return {**common, "battle": battle, "correct": battle, **company.orders}


def _event(model: type[EventT], kind: str, **keys: object) -> EventT:
    return validate(model, {"kind": kind, "date": date.today().isoformat(), **keys}, dotted)


def _club_copy(context: AnyContext) -> Table | None:
    if context.club is None:
        return None
    keys = context.club.model_dump(exclude_defaults=True)
    return {key: _plain(value) for key, value in keys.items()} | {"name": context.club_name}


def _plain(value: object) -> object:
    """As TOML can hold it: a number is stored exactly, and not as it was typed."""
    if isinstance(value, dict):
        return {key: _plain(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    return value if isinstance(value, str | int) else stored_amount(to_number(value))


def _require_fit(document: Document, game: AnyGame) -> None:
    if document.game is not game:
        raise refusal("campaign.other-game", document.path, game=document.game.name)
    if repeats := list(repeated_ids(document.choices.units)):
        raise MusterError(each.at(str(document.path)) for each in repeats)


def _entrants(documents: Sequence[Document], limit: Fraction | None, game: AnyGame) -> list[Entrant]:
    entrants = []
    for document in documents:
        _require_fit(document, game)
        key = slug(document.path.stem if document.path else document.choices.name) or "army"
        entrant = Entrant(
            id=key[:_ID_LENGTH],
            limit=document.assess().limit if limit is None else limit,
            club=_club_copy(document.context),
            roster=company_of(game.id).roster(document),
        )
        entrants.append(entrant)
    return entrants
