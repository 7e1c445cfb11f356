"""Starts a campaign, from lists or from the armies of the last season."""

import secrets
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from muster import limits
from muster.campaign.armies.commands import JoinArmies, club_files, entrant
from muster.campaign.commands import new_event, require_game_and_unique_ids
from muster.campaign.prices.changes import ChangeClub
from muster.campaign.prices.held import club_copy, todays_prices
from muster.campaign.reports.outcomes import Outcome, errors_of
from muster.campaign.reports.summary import overview
from muster.campaign.state import Campaign
from muster.campaign.storage import ledger
from muster.campaign.storage.events import CampaignFile, Entrant, HeldPrices, Join
from muster.files.fields import CAMPAIGN_FORMAT, refused_at, to_label
from muster.game import AnyGame
from muster.lists.batch import ListBatch
from muster.lists.choices import united
from muster.lists.document import Club, Document, context_for, relative_to
from muster.offers import Alternative, SeveralOfField, read_field
from muster.resources import Table
from muster.text.codes import FileCode
from muster.text.findings import MusterError, refusal
from muster.text.language import Message, t


def start_campaign(
    path: Path | None,
    name: str,
    documents: Sequence[Document],
    limit: Fraction | None = None,
    *,
    tournament: bool = False,
    upkeep: bool | Sequence[str] = False,
) -> Outcome:
    """Start a campaign at today's prices. It is written if there is a `path`, but never over a file.

    `upkeep` is all of the game's rules of upkeep, or none, or those that it names.
    """
    game = documents[0].game
    for document in documents:
        require_game_and_unique_ids(document, game)
    start: Table = {
        "armies": [entrant(each, limit) for each in documents],
        "common_club": documents[0].imposed_club is not None,
        "club_files": club_files(documents, path),
    }
    return _started(path, game, name, limit, start | _rules(game, upkeep, tournament=tournament))


def start_by_invitation(
    path: Path,
    name: str,
    game: AnyGame,
    limit: Fraction | None,
    club: Club | None,
    *,
    tournament: bool = False,
    upkeep: bool | Sequence[str] = False,
) -> Outcome:
    """Start a campaign with no army yet, for its members to enter theirs under this limit and club."""
    context = context_for(game, club)
    files = {context.club_name: relative_to(club.path, path)} if club else {}
    start: Table = {"armies": [], "club": club_copy(context), "club_files": files}
    return _started(path, game, name, limit, start | _rules(game, upkeep, tournament=tournament))


def start_season(
    path: Path,
    name: str,
    last: Campaign,
    newcomers: Sequence[Document] = (),
    limit: Fraction | None = None,
    *,
    club: Club | None = None,
    tournament: bool = False,
    upkeep: bool | Sequence[str] = False,
) -> Outcome:
    """Start a campaign with the armies of the last one as they stand, at the prices that it holds.

    Retired armies stay behind. `limit` replaces each army's own, to which its experience is still added.
    The last season's rules of upkeep stay in force, except in a tournament, and `upkeep` adds others.
    """
    if club:
        last = last.followed_by(ChangeClub(club).event(last))
    if newcomers:
        last = last.followed_by(JoinArmies(newcomers).event(last))
    if not (armies := last.active_armies()):
        raise refusal("campaign.all-retired", name=last.name)
    entrants = [
        Entrant(
            id=army.id,
            limit=army.base_limit if limit is None else limit,
            club=army.club,
            roster=army.roster(army.document()),
            carried=army.carried_over(),
        )
        for army in armies
    ]
    folder = last.path.parent if last.path else Path()
    start = _rules(last.game, upkeep, last.upkeep, tournament=tournament) | {
        "armies": entrants,
        "common_club": last.club is not None and all(army.club == last.club for army in armies),
        "club_files": {club: relative_to(folder / file, path) for club, file in last.club_files.items()},
    }
    return _started(path, last.game, name, last.limit if limit is None else limit, start, last.prices.held)


def upkeep_field(game: AnyGame, in_force: Sequence[str] = ()) -> SeveralOfField:
    """Return the choice of a game's rules of upkeep. It proposes all that a last season did not have."""
    rules = [rule for rule in game.campaign_army.upkeep_rules if rule not in in_force]
    return SeveralOfField(
        "upkeep",
        Message("upkeep.choose"),
        alternatives=[
            Alternative(
                rule,
                Message(f"{game.id}-upkeep.switch-{rule}"),
                names=[Message(f"{game.id}-upkeep.title-{rule}")],
            )
            for rule in rules
        ],
        default=rules,
        hint=Message("upkeep.choose-hint"),
    )


def _rules(
    game: AnyGame, upkeep: bool | Sequence[str], kept: Sequence[str] = (), *, tournament: bool
) -> Table:
    """Return the keys of a start that say what kind of campaign it is. `kept` are a last season's rules."""
    if upkeep and tournament:
        raise refusal("upkeep.not-in-tournament")
    asked = read_field(upkeep_field(game), None if upkeep is True else list(upkeep or ()))
    return {"tournament": tournament, "upkeep": () if tournament else united(kept, asked)}


def _started(
    path: Path | None,
    game: AnyGame,
    name: str,
    limit: Fraction | None,
    start: Table,
    prices: HeldPrices | None = None,
) -> Outcome:
    head = CampaignFile(
        format=CAMPAIGN_FORMAT,
        game=game.id,
        name=name[: limits.NAME_LENGTH],
        limit=limit,
        id=secrets.token_hex(8),
        event_count=1,
        prices=prices or todays_prices(game),
        events=[],
    )
    campaign = ledger.create(game, head, new_event(Join, "start", **start), path)
    return Outcome(campaign, list(overview(campaign)), errors_of(campaign.active_armies()))


def open_lists(paths: Sequence[Path], club: Path | None, players: Sequence[str] = ()) -> list[Document]:
    """Open the lists that enter a campaign, or the folders that hold them. `players` are theirs, in order."""
    documents = []
    for _, found in ListBatch(paths, club):
        if isinstance(found, MusterError):
            raise found
        if isinstance(found, Document):
            documents.append(found)
    if not documents:
        raise refusal(FileCode.NO_LISTS, paths[0])
    if not players:
        return documents
    if len(players) != len(documents):
        raise refusal("campaign.players-and-lists", players=len(players), lists=len(documents))
    return [played_by(each, player) for each, player in zip(documents, players, strict=True)]


def played_by(document: Document, player: str) -> Document:
    with refused_at(t("common.player")):
        return document.with_choices(document.choices.changed(player=to_label(player)))
