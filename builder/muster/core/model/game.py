"""What a game offers to the rest of Muster, and how its parts are found."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import Any, Generic, cast

from typing_extensions import TypeVar

from muster.core.codes import FileCode
from muster.core.model.advice import Topic
from muster.core.model.assessment import Assessment
from muster.core.model.catalog import Catalog
from muster.core.model.fields import FORMAT, quoted
from muster.core.model.findings import MusterError, refusal
from muster.core.model.lists import AnyContext, ClubFile, ListFile, RulesContext
from muster.core.model.validation import Locate
from muster.core.resources import GameHome, game_homes, game_part, read_shipped
from muster.core.text.language import Name, Words
from muster.core.text.names import NameIndex, suggest_among

ListT = TypeVar("ListT", bound=ListFile, default=ListFile)
ContextT = TypeVar("ContextT", bound=AnyContext, default=AnyContext)
ArmyT = TypeVar("ArmyT", bound=Assessment, default=Assessment)


class Game(ABC, Generic[ListT, ContextT, ArmyT]):
    """The `PLUGIN` of a game's `game.py`."""

    id: str
    list_model: type[ListT]
    club_model: type[ClubFile]
    main_tables: tuple[str, ...]  # What `muster catalog` shows first. It exports the first of them.
    advice_keys: tuple[str, ...] = ()  # Keys that `advise --json` has even without a topic of that name.

    @property
    def name(self) -> Name:
        return game_names()[self.id]

    @abstractmethod
    def catalog(self) -> Catalog: ...

    @abstractmethod
    def id_stem(self, unit: Any, context: ContextT) -> str:
        """The id of a unit that was typed without one."""

    @abstractmethod
    def assess(self, choices: ListT, context: ContextT) -> ArmyT:
        """Pure: the same choices and context always give the same assessment."""

    def explain(self, choices: ListT, context: ContextT, units: str) -> Iterable[tuple[Words, list[str]]]:
        """Titled paragraphs that `check --explain` adds after the receipts."""
        return ()

    def advise(self, choices: ListT, context: ContextT, unit: str | None = None) -> list[Topic]:
        """About the whole list, or one unit of it."""
        return []

    def empty_list(self, name: str = "", limit: Fraction | None = None, club: str | None = None) -> ListT:
        keys = {"format": FORMAT, "game": self.id, "name": name, "limit": limit, "club": club, "units": []}
        return self.list_model.model_validate(keys)

    def identified(self, choices: ListT, context: ContextT, *, renumber_repeats: bool = False) -> ListT:
        return choices.with_ids(lambda unit: self.id_stem(unit, context), renumber_repeats=renumber_repeats)

    def context(self, club: ClubFile | None = None, name: str = "", locate: Locate = str) -> ContextT:
        catalog = self.catalog()
        if club is None:
            return cast(ContextT, RulesContext(catalog))
        patches = {table: club.corrections(table) for table in catalog.entry_models()}
        return cast(ContextT, RulesContext(catalog.corrected_by(patches, locate), club, club.name or name))


AnyGame = Game[Any, Any, Any]


def game_names() -> dict[str, Name]:
    return {game: _title(home) for game, home in game_homes().items()}


@cache
def _title(home: GameHome) -> Name:
    return Name(**read_shipped(home.catalog / "game.toml")["title"])


def find_game(typed: object, place: object = None) -> AnyGame:
    names = game_names()
    key = (
        typed
        if typed in list(names)
        else NameIndex({k: (n.en, n.fr) for k, n in names.items()}).find(str(typed))
    )
    if key is None:
        raise unknown_game(typed, place)
    return game_part(str(key), Game, "game")


def unknown_game(typed: object, place: object) -> MusterError:
    if typed is None:
        return refusal(FileCode.NO_GAME, place, games=list(game_names()))
    return refusal(
        FileCode.UNKNOWN_GAME, place, value=quoted(typed), hint=suggest_among(quoted(typed), game_names())
    )
