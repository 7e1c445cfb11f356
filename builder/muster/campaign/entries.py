"""Makes events from what the organiser says, with today's amounts written into them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from typing import Any, TypeVar

from muster.campaign.company import campaign_plugin, copied_context
from muster.campaign.events import Entrant, Event, Join, NewClub, Refit, Report, Retire, Undo
from muster.campaign.ledger import event_models
from muster.campaign.state import AnyCompany, Campaign
from muster.core.model.document import Club, Document
from muster.core.model.fields import stored_amount, to_number
from muster.core.model.findings import MusterError, refusal
from muster.core.model.game import AnyContext
from muster.core.model.lists import repeated_ids
from muster.core.model.validation import dotted, validate
from muster.core.text.names import slug

EventT = TypeVar("EventT", bound=Event)


def _event(model: type[EventT], kind: str, **keys: Any) -> EventT:
    return validate(model, {"kind": kind, "date": date.today().isoformat(), **keys}, dotted)


def _club_copy(context: AnyContext) -> dict[str, Any] | None:
    def plain(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: plain(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [plain(part) for part in value]
        return value if isinstance(value, str | int) else stored_amount(to_number(value))

    if context.club is None:
        return None
    return dict(plain(context.club.model_dump(exclude_defaults=True))) | {"name": context.club_name}


def _fit_to_enter(document: Document, game: object) -> None:
    if document.game is not game:
        raise refusal("campaign.other-game", document.path, game=document.game.name)
    if repeats := list(repeated_ids(document.choices.units)):
        raise MusterError(each.at(str(document.path)) for each in repeats)


def starting(documents: Sequence[Document], limit: Fraction | None) -> Join:
    entrants = _entrants(documents, limit, documents[0].game)
    return _event(Join, "start", armies=entrants, common_club=documents[0].imposed_club is not None)


def joining(campaign: Campaign, documents: Sequence[Document], limit: Fraction | None = None) -> Join:
    if campaign.club:
        context = copied_context(campaign.game, campaign.club, campaign.name)
        documents = [each if each.imposed_club else replace(each, context=context) for each in documents]
    return _event(
        Join, "join", armies=_entrants(documents, campaign.limit if limit is None else limit, campaign.game)
    )


def _entrants(documents: Sequence[Document], limit: Fraction | None, game: object) -> list[Entrant]:
    entrants = []
    for document in documents:
        _fit_to_enter(document, game)
        roster = campaign_plugin(document.game.id).company.roster(document)
        key = slug(document.path.stem if document.path else "") or "army"
        base = document.assess().limit if limit is None else limit
        entrants.append(Entrant(id=key[:80], limit=base, club=_club_copy(document.context), roster=roster))
    return entrants


def retiring(campaign: Campaign, army: str) -> Retire:
    return _event(Retire, "retire", army=campaign.active(army).id)


def new_club(campaign: Campaign, club: Club) -> NewClub:
    if club.game is not campaign.game:
        raise refusal("campaign.other-game", club.path, game=club.game.name)
    return _event(NewClub, "club", club=_club_copy(club.context))


def refitting(army: AnyCompany, document: Document, before: Mapping[str, int], *, typed: bool) -> Refit:
    _fit_to_enter(document, army.game)
    for unit in document.choices.units:
        if unit.key in army.choices.retired_ids and unit.key not in before:
            raise refusal("campaign.id-reused", document.path, id=unit.key)
    roster = army.roster(army.document().choosing(document.choices), army, typed=typed)
    return _event(Refit, "edit", army=army.id, roster=roster, before=before)


def ordering(campaign: Campaign, kind: str, army: AnyCompany, keys: Mapping[str, Any]) -> Event:
    return _event(event_models(campaign.game)[kind], kind, army=army.id, **keys)


def undoing(campaign: Campaign) -> Undo:
    if len(campaign.standing_events) < 2:
        raise refusal("campaign.nothing-to-undo")
    return _event(Undo, "undo", event=campaign.standing_events[-1])


def battle(
    campaign: Campaign,
    name: str,
    sides: Sequence[str],
    *,
    drawn: bool,
    report: Callable[[AnyCompany], Report],
    correcting: bool = False,
) -> Event:
    """`sides` has the winner first. A correction is judged, and priced, as things stood at the time."""
    keys: dict[str, Any] = {"name": name}
    if correcting:
        fought = campaign.fought(name)
        campaign = campaign.before(fought.number)
        keys = {"name": fought.battle.name, "replaces": fought.number}
    elif not name.strip():
        raise refusal("campaign.needs-name")
    campaign.refuse_known_name(name)
    armies = [campaign.active(side) for side in sides]
    if armies[0] is armies[1]:
        raise refusal("campaign.same-army", army=armies[0].id)
    keys |= {
        "armies": [army.id for army in armies],
        "reports": {army.id: stored for army in armies if (stored := report(army).stored())},
        "worth": {army.id: worth for army in armies if not correcting and (worth := army.moved_worth())},
    }
    kind = "correct" if correcting else "battle"
    return _event(
        event_models(campaign.game)[kind], kind, **keys, **({} if drawn else {"winner": armies[0].id})
    )
