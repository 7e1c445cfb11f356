"""The file of a game in progress, and the file of a result that travels."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Annotated

from pydantic import AfterValidator, Field

from muster.campaign.battles.losses import FieldedList, Loss
from muster.campaign.battles.records import RESULTS, Result
from muster.campaign.prices.held import club_copy
from muster.catalog.scenarios import ScenarioChoice
from muster.files.fields import (
    FORMAT,
    FieldError,
    Flag,
    Key,
    Label,
    Number,
    Record,
    Whole,
    Wording,
    one_of,
    quoted,
    whole,
)
from muster.files.toml_reader import TomlFile
from muster.files.toml_writer import write_table
from muster.files.validation import KeyPath, validate
from muster.game import AnyGame
from muster.lists.document import AnyDocument, Document
from muster.lists.loading import game_of
from muster.play.sheets import SIDES, is_playable, play_rules_of
from muster.resources import Table
from muster.text.findings import refusal
from muster.text.language import Words, t

_TICKET_BYTES = 8


def _iso_day(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise FieldError("play.bad-date", value=quoted(text)) from None


Day = Annotated[Label, AfterValidator(_iso_day)]
OwnOutcome = Annotated[Result, one_of(*RESULTS)]


class FieldedArmy(Record):
    """An army as it began the game, copied whole so that its list and club may change."""

    file: Label = ""  # The list or the campaign that it came from,
    army: Key | None = None  # and its id in that campaign.
    club: Table | None = None
    careers: dict[Key, Table] | None = None
    left_behind: dict[Key, Whole] = {}  # The models of `choices` that have no sheet in this game.
    choices: Table


class StoredAction(Record):
    """An action as it was posted, with the totals of the players' own dice so far."""

    kind: Key
    values: Table = {}
    rolls: tuple[Number, ...] = ()


class HistoryStep(Record):
    """One step of the undo history. The file calls them "taps"."""

    said: Wording
    marks: dict[str, tuple[Number, Number]]  # Before and after.
    action: StoredAction | None = None  # Unless a box was set by hand.

    @property
    def lines(self) -> list[str]:
        """A title, then the account of any rolls."""
        return str(self.said).split("\n")


class Ending(Record):
    """How a game ended, as the first army's player sees it."""

    name: Label
    outcome: OwnOutcome
    score: tuple[Number, Number] | None = None
    foe: Label = ""  # His opponent's name, if that army was not loaded.


class PlayFile(Record):
    format: Annotated[int, whole(FORMAT, FORMAT)]
    game: Key
    play: Key  # Its ticket: drawn at random, and kept by the campaign that records it.
    date: Day
    campaign: Label = ""
    scenario: ScenarioChoice | None = None
    undone: Whole = 0  # How many of the last taps.
    pending: StoredAction | None = None
    ending: Ending | None = None
    marks: dict[str, Number]
    tables: Whole  # How many armies and taps follow: it tells a whole file from one that was cut short.
    armies: Annotated[tuple[FieldedArmy, ...], Field(min_length=1, max_length=len(SIDES))]
    taps: tuple[HistoryStep, ...] = ()


class ReportedArmy(Record):
    name: Label = ""
    player: Label = ""
    army: Key | None = None  # Its id in the campaign, if it was played from there.
    fielded: FieldedList | None = None  # A result of release 1.1 does not say.
    facts: tuple[Loss, ...] = ()


class ResultFile(Record):
    format: Annotated[int, whole(FORMAT, FORMAT)]
    game: Key
    result: Key  # The ticket of the game.
    date: Day
    campaign: Label = ""
    name: Label
    outcome: OwnOutcome
    score: tuple[Number, Number] | None = None
    armies: tuple[ReportedArmy, ReportedArmy]
    complete: Flag  # Written last, so that a file that was cut short lacks it.


def new_play(game: AnyGame, armies: Sequence[FieldedArmy]) -> PlayFile:
    ticket, today = secrets.token_hex(_TICKET_BYTES), date.today().isoformat()
    return PlayFile(
        format=FORMAT, game=game.id, play=ticket, date=today, marks={}, tables=0, armies=tuple(armies)
    )


def play_text(file: PlayFile) -> str:
    head = file.stored()
    armies, taps = head.pop("armies"), head.pop("taps", [])
    tables = [
        write_table(head | {"tables": len(armies) + len(taps)}),
        *(write_table(army, "[[armies]]") for army in armies),
        *(write_table(tap, "[[taps]]") for tap in taps),
    ]
    return f"# {t('play.play-comment')}\n" + "\n".join(tables)


def result_text(file: ResultFile) -> str:
    return write_table(file.stored())


def read_play(file: TomlFile) -> PlayFile:
    game = _playable_game(file, "play", "play.not-a-game")
    found = file.read(PlayFile)
    if found.tables != len(found.armies) + len(found.taps):
        raise refusal("play.cut-short", file.name)
    return found.changed(game=game.id, undone=min(found.undone, len(found.taps)))


def read_result(file: TomlFile) -> ResultFile:
    game = _playable_game(file, "result", "play.not-a-result")
    return file.read(ResultFile).changed(game=game.id)


def _playable_game(file: TomlFile, key: str, otherwise: str) -> AnyGame:
    if file.top(key) is None or not is_playable((game := game_of(file)).id):
        raise refusal(otherwise, file.name)
    return game


def fielded(document: AnyDocument, file: str, army: str | None = None) -> FieldedArmy:
    """Return an army as a game's file keeps it. `army` is its id, if `file` is a campaign."""
    choices = document.choices.changed(name=document.assess().name, club=None, last_priced=None)
    careers, play = document.context.careers, play_rules_of(document.game.id)
    return FieldedArmy(
        file=file,
        army=army,
        choices=choices.stored(),
        club=club_copy(document.context),
        careers=careers and {unit: play.stored_career(career) for unit, career in careers.items()},
    )


def documents_of(armies: Sequence[FieldedArmy], file: TomlFile) -> list[AnyDocument]:
    game = game_of(file)
    return [_document(game, army, file, number) for number, army in enumerate(armies)]


def _document(game: AnyGame, army: FieldedArmy, file: TomlFile, number: int) -> AnyDocument:
    def in_club(path: KeyPath) -> Words:
        return file.locate(("armies", number, "club", *path))

    context = game.context(validate(game.club_model, army.club, in_club) if army.club else None, "", in_club)
    if army.careers is not None:
        careers = {unit: play_rules_of(game.id).read_career(table) for unit, table in army.careers.items()}
        context = replace(context, careers=careers)
    choices = validate(game.list_model, army.choices, file.locate, ("armies", number, "choices"))
    choices = game.assign_unit_ids(choices, context, renumber_repeats=True)
    if army.left_behind:
        present = {unit.key: max(0, unit.size - army.left_behind.get(unit.key, 0)) for unit in choices.units}
        choices = game.campaign_army.recounted(choices, present)
    return Document(game, choices, context)
