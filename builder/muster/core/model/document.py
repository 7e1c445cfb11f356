"""A list with all that is needed to assess it and to save it again."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from muster.core.codes import FileCode
from muster.core.model.assessment import Assessment
from muster.core.model.findings import Finding, refusal
from muster.core.model.game import AnyContext, AnyGame
from muster.core.model.lists import ListFile
from muster.core.model.price_history import what_moved


@dataclass(frozen=True)
class Club:
    path: Path
    game: AnyGame
    context: AnyContext


@dataclass(frozen=True)
class Document:
    """A list, with all that is needed to assess it and to save it again."""

    game: AnyGame
    choices: ListFile
    context: AnyContext
    path: Path | None = None
    text: str | None = None  # As typed, for its comments.
    notices: tuple[Finding, ...] = ()
    imposed_club: Path | None = None

    def assess(self) -> Assessment:
        assessment = self.game.assess(self.choices, self.context)
        notices = (*self.notices, *what_moved(self.choices, assessment))
        name = assessment.name or (self.path.stem if self.path else "")
        if not notices and name == assessment.name:
            return assessment
        return replace(assessment, name=name, judge=lambda: (*assessment.findings, *notices))

    def choosing(self, choices: ListFile) -> "Document":
        return replace(self, choices=choices)

    def with_state_of(self, other: "Document") -> "Document":
        """For undo: the other's choices, in this one's file."""
        choices = other.choices.changed(last_priced=self.choices.last_priced)
        if choices.club and other.path != self.path:
            club = club_path(choices, other.path or Path("unsaved"))
            choices = choices.changed(
                club=relative_to(club, self.path) if club and self.path else choices.club
            )
        return replace(self, choices=choices, context=other.context)


def context_for(game: AnyGame, club: Club | None) -> AnyContext:
    if club and club.game is not game:
        raise refusal(FileCode.CLUB_OF_OTHER_GAME, club.path, club_game=club.game.name, game=game.name)
    return club.context if club else game.context()


def relative_to(club: Path, list_path: Path) -> str:
    try:
        return Path(os.path.relpath(club.resolve(), list_path.parent.resolve())).as_posix()
    except ValueError:  # Another drive, on Windows.
        return club.resolve().as_posix()


def club_path(choices: ListFile, list_path: Path) -> Path | None:
    """Lists travel between Windows and the rest, so either slash will do."""
    return list_path.parent / choices.club.replace("\\", "/") if choices.club else None
