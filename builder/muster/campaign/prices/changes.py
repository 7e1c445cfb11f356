"""Finds out whether a campaign's catalog or club has changed, says what that would move, and accepts it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.commands import Command, NothingToRecord, new_event
from muster.campaign.prices.held import club_copy, todays_prices
from muster.campaign.state import Campaign
from muster.campaign.storage.events import NewClub, NewPrices
from muster.catalog.entries import Catalog
from muster.catalog.price_list import UNSET, differences, price_list
from muster.files.paths import real_path
from muster.files.reading import toml_files
from muster.files.toml_reader import open_toml
from muster.lists.document import Club, relative_to
from muster.lists.loading import game_of, read_club
from muster.text.findings import MusterError, reason, refusal
from muster.text.language import Message, Words, joined, t

EventT = TypeVar("EventT", NewClub, NewPrices)


def changed_clubs(campaign: Campaign, within: Path | None = None) -> list[Club]:
    """Return the club files that the campaign has a copy of, and that no longer say what the copy says.

    With `within`, no file outside that folder is read.
    """
    if campaign.path is None:
        return []
    copies = {army.club.get("name"): army for army in campaign.active_armies() if army.club}
    changed = []
    for name, army in copies.items():
        known = campaign.path.parent / campaign.club_files.get(str(name), "")
        # A campaign of an earlier release, or one that has been moved, does not know where its club is.
        paths = [known] if known.is_file() else toml_files(campaign.path.parent)
        allowed = (path for path in paths if not within or real_path(path).is_relative_to(within))
        clubs = [club for club in _clubs_in(allowed, campaign) if club.context.club_name == name]
        if clubs and club_copy(campaign.prices.context(army.club, army.id)) not in (
            club_copy(club.context) for club in clubs
        ):
            changed.append(clubs[0])
    return changed


def _clubs_in(paths: Iterator[Path], campaign: Campaign) -> Iterator[Club]:
    for path in paths:
        with suppress(MusterError):  # A damaged file is no news of the club; the campaign has its copy.
            if (file := open_toml(path)).kind == "club" and game_of(file) is campaign.game:
                yield read_club(file, path)


def what_moves(before: Campaign, after: Campaign) -> Iterator[str]:
    """Yield lines that tell each strength, limit, unit and figure that differs between two states."""
    moved = {army.title: list(_army_lines(before.armies[army.id], army)) for army in after.active_armies()}
    for title, lines in moved.items():
        yield from (title, *(f"  {line}" for line in lines)) if lines else ()
    if not any(moved.values()):
        yield t("campaign.no-army-moves")
    catalogs = {(_catalog(before, army.id), _catalog(after, army.id)): None for army in after.active_armies()}
    figures = dict.fromkeys(line for old, new in catalogs for line in _figure_lines(old, new))
    if figures:
        yield from (t("campaign.figures-moved"), *(f"  {line}" for line in figures))


def _catalog(campaign: Campaign, army: str) -> Catalog:
    return campaign.prices.context(campaign.armies[army].club, army).catalog


def _army_lines(old: AnyCampaignArmy, new: AnyCampaignArmy) -> Iterator[str]:
    was, now = old.assessed(), new.assessed()
    amounts: list[tuple[Words, object, object]] = [
        (Message("campaign.column-strength"), old.strength_now(), new.strength_now()),
        (Message("campaign.column-limit"), old.limit, new.limit),
        *((unit.title, then.total, unit.total) for then, unit in zip(was.units, now.units, strict=True)),
    ]
    terms = [{str(label): str(value) for label, value in each.terms} for each in (was, now)]
    amounts += [(label, terms[0].get(label), terms[1].get(label)) for label in terms[0] | terms[1]]
    yield from (_moved(*each) for each in amounts if each[1] != each[2])


def _figure_lines(old: Catalog, new: Catalog) -> Iterator[str]:
    was, now = price_list(old), price_list(new)
    for path in differences(was, now):
        values = (None if each[path] == UNSET else Fraction(each[path]) for each in (was, now))
        yield _moved(_figure_label(new, path), *values)


def _figure_label(catalog: Catalog, path: str) -> str:
    """Return a figure's path in a player's words, as "Rider of Rohan, Bow, Points"."""
    table, key, *steps = path.split(".")
    if len(steps) > 1 and steps[0] in catalog.entry_models():  # An entry's offer of another table's entry.
        details = [catalog.name_of(steps[0], steps[1])]
    else:
        details = [] if table in ("figures", "upkeep") else [catalog.column_label(step) for step in steps]
    return joined([catalog.name_of(table, key), *details])


def _moved(label: Words, old: object, new: object) -> str:
    return t("campaign.moved", label=label, old="–" if old is None else old, new="–" if new is None else new)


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
