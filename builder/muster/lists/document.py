"""Defines `Document`: a list with all that is needed to assess it and to save it again."""

import os
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Self

from muster import limits
from muster.files.paths import real_path
from muster.game import AnyGame, ArmyT, ContextT, Game, ListT
from muster.lists.advice import Topic
from muster.lists.choices import AnyContext, ListFile
from muster.lists.price_history import what_moved
from muster.text.codes import FileCode
from muster.text.findings import Finding, refusal


@dataclass(frozen=True)
class Club:
    """A club file that has been opened, with the catalog as it corrects it."""

    path: Path
    game: AnyGame
    context: AnyContext


@dataclass(frozen=True)
class Document(Generic[ListT, ContextT, ArmyT]):
    """An open list: its choices, what they are judged against, and its file."""

    game: Game[ListT, ContextT, ArmyT]
    choices: ListT
    context: ContextT
    path: Path | None = None
    text: str | None = None  # As typed, for its comments.
    notices: tuple[Finding, ...] = ()
    imposed_club: Path | None = None

    def assess(self) -> ArmyT:
        """Return the list's assessment, with the notices that concern its file."""
        return self._assessment

    @cached_property
    def bare_assessment(self) -> ArmyT:
        """Return the game's own assessment, without the notices that concern the file."""
        army = self.game.assess(self.choices, self.context)
        if self.context.club and max(army.total.as_integer_ratio()) >= 10**limits.PRICE_DIGITS:
            raise refusal("file.fractions-too-fine", self.path, club=self.context.club_name)
        return army

    @cached_property
    def _assessment(self) -> ArmyT:
        army = self.bare_assessment

        def judge() -> tuple[Finding, ...]:
            unsettled = (line.warning(self.choices) for line in self.choices.unsettled)
            return (*what_moved(self.choices, army), *army.findings, *unsettled, *self.notices)

        name = army.name or (self.path.stem if self.path else "")
        army = replace(army, chosen_emblem=self.choices.emblem, chosen_colour=self.choices.colour)
        return replace(army, name=name, player=self.choices.player, judge=judge)

    def advice(self, unit: str | None = None) -> list[Topic]:
        return self.game.advise(self.choices, self.context, unit)

    @property
    def in_campaign(self) -> bool:
        """Tell whether this is a campaign's army, whose limit, club and rulings cannot be edited."""
        return self.context.careers is not None

    @property
    def club_path(self) -> Path | None:
        """Return the club file that the list names."""
        return club_path(self.choices, self.path)

    def with_choices(self, choices: ListT) -> Self:
        return replace(self, choices=choices)

    def with_state_of(self, other: Self) -> Self:
        """Return this document with the other's choices and club, for an undo."""
        choices = other.choices.changed(last_priced=self.choices.last_priced)
        if other.club_path and self.path and other.path != self.path:
            choices = choices.changed(club=relative_to(other.club_path, self.path))
        return replace(self, choices=choices, context=other.context)


AnyDocument = Document[Any, Any, Any]


def context_for(game: AnyGame, club: Club | None) -> AnyContext:
    if club and club.game is not game:
        raise refusal(FileCode.CLUB_OF_OTHER_GAME, club.path, club_game=club.game.name, game=game.name)
    context: AnyContext = club.context if club else game.context()
    return context


def relative_to(club: Path, list_path: Path | None) -> str:
    """Return the path by which a list names a club file.

    A list that is not yet saved stands in the current folder.
    """
    try:
        return Path(os.path.relpath(real_path(club), real_path(_folder_of(list_path)))).as_posix()
    except ValueError:  # Another drive, on Windows.
        return real_path(club).as_posix()


def club_path(choices: ListFile, list_path: Path | None) -> Path | None:
    """Return the path of the club file that a list names.

    Lists travel between Windows and the rest, so either slash will do.
    """
    if not choices.club:
        return None
    named = choices.club.replace("\\", "/")
    # A folder that was made on macOS keeps its accents apart from their letters.
    paths = [_folder_of(list_path) / each for each in (named, unicodedata.normalize("NFD", named))]
    return next(filter(os.path.exists, paths), paths[0])


def _folder_of(list_path: Path | None) -> Path:
    return list_path.parent if list_path else Path()
