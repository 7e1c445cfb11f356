"""Opening a list with its club file."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from muster.core.assessment import Assessment
from muster.core.findings import Finding, MusterError, refusal, warning
from muster.core.game import AnyGame, AnySetting, find_game
from muster.core.lists import ListFile
from muster.core.price_history import what_moved
from muster.core.toml_reader import TomlFile, open_toml


@dataclass(frozen=True)
class Club:
    path: Path
    game: AnyGame
    setting: AnySetting


@dataclass(frozen=True)
class Document:
    """A list, with all that is needed to assess it and to save it again."""

    game: AnyGame
    choices: ListFile
    setting: AnySetting
    path: Path | None = None
    text: str | None = None  # As typed, for its comments.
    notices: tuple[Finding, ...] = ()
    imposed_club: Path | None = None

    def assess(self) -> Assessment:
        assessment = self.game.assess(self.choices, self.setting)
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
        return replace(self, choices=choices, setting=other.setting)


def game_of(file: TomlFile) -> AnyGame:
    try:
        return find_game(file.top("game"))
    except MusterError as problem:
        placed = (finding.at(file.locate(("game",))) for finding in problem.findings)
        raise MusterError([*file.syntax_errors, *placed]) from None


def open_club(path: Path) -> Club:
    return read_club(open_toml(path), path)


def read_club(file: TomlFile, path: Path) -> Club:
    game = game_of(file)
    if file.top("units") is not None:
        raise refusal("file.list-not-club", path)
    return Club(path, game, game.setting(file.read(game.club_model), path.stem, file.locate))


def setting_for(game: AnyGame, club: Club | None) -> AnySetting:
    if club and club.game is not game:
        raise refusal("file.club-of-other-game", club.path, club_game=club.game.name, game=game.name)
    return club.setting if club else game.setting()


class Library:
    """Opens lists, reading each club file once. `imposed` replaces the club that a list names."""

    def __init__(self, imposed: Path | None = None) -> None:
        self._clubs: dict[Path, Club] = {}
        self.imposed = self.club(imposed) if imposed else None

    def club(self, path: Path) -> Club:
        if path not in self._clubs:
            self._clubs[path] = open_club(path)
        return self._clubs[path]

    def open(self, path: Path) -> Document:
        return self.read(open_toml(path), path)

    def read(self, file: TomlFile, path: Path) -> Document:
        if file.top("events") is not None:
            raise refusal("file.campaign-not-list", path)
        game = game_of(file)
        choices: Any = file.read(game.list_model).changed(game=game.id)
        named = club_path(choices, path)
        club, notices = self.imposed, list[Finding]()
        if club and named and named.resolve() != club.path.resolve():
            notices.append(warning("common.club-replaced", listed=choices.club, imposed=club.path.name))
        if not club and named:
            if not named.is_file():
                raise refusal("file.club-missing", file.locate(("club",)), path=named)
            club = self.club(named)
        setting = setting_for(game, club)
        choices = game.identified(choices, setting.catalog)
        return Document(
            game,
            choices,
            setting,
            path,
            file.text,
            tuple(notices),
            self.imposed.path if self.imposed else None,
        )


def relative_to(club: Path, list_path: Path) -> str:
    try:
        return Path(os.path.relpath(club.resolve(), list_path.parent.resolve())).as_posix()
    except ValueError:  # Another drive, on Windows.
        return club.resolve().as_posix()


def club_path(choices: ListFile, list_path: Path) -> Path | None:
    """Lists travel between Windows and the rest, so either slash will do."""
    return list_path.parent / choices.club.replace("\\", "/") if choices.club else None
