"""What a game offers to the rest of Muster, and how its parts are found."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache
from typing import Any, Generic, TypeVar

from muster.core.codes import FileCode
from muster.core.model.advice import Topic
from muster.core.model.assessment import Assessment
from muster.core.model.catalog import Catalog, CatalogT
from muster.core.model.fields import FORMAT, quoted
from muster.core.model.findings import MusterError, refusal
from muster.core.model.lists import ClubFile, ClubT, ListFile, RulesContext
from muster.core.model.validation import Locate
from muster.core.resources import GameHome, game_homes, game_part, read_shipped
from muster.core.text.language import Name, Words
from muster.core.text.names import NameIndex, suggest_among

ListT = TypeVar("ListT", bound=ListFile)
PartT = TypeVar("PartT")


class Game(ABC, Generic[ListT, CatalogT, ClubT]):
    id: str
    list_model: type[ListT]
    club_model: type[ClubT]
    main_tables: tuple[
        str, ...
    ]  # What `muster catalog` shows first; it exports the first unless told otherwise.

    @property
    def name(self) -> Name:
        return game_names()[self.id]

    @abstractmethod
    def catalog(self) -> CatalogT: ...

    @abstractmethod
    def id_stem(self, unit: Any, catalog: CatalogT) -> str:
        """The id of a unit that was typed without one."""

    @abstractmethod
    def assess(self, choices: ListT, context: RulesContext[CatalogT, ClubT]) -> Assessment:
        """Pure: the same choices and context always give the same assessment."""

    @abstractmethod
    def explain(
        self, choices: ListT, context: RulesContext[CatalogT, ClubT]
    ) -> Iterator[tuple[Words, list[str]]]:
        """Titled paragraphs that `check --explain` adds after the receipts."""

    @abstractmethod
    def advise(self, choices: ListT, context: RulesContext[CatalogT, ClubT]) -> list[Topic]: ...

    @abstractmethod
    def summary(self, catalog: CatalogT, table: str, key: str) -> str:
        """One line of figures for a row of `muster catalog`."""

    def empty_list(self, **keys: Any) -> ListT:
        return self.list_model.model_validate({"format": FORMAT, "game": self.id, "units": [], **keys})

    def identified(self, choices: ListT, catalog: CatalogT, *, renumber_repeats: bool = False) -> ListT:
        return choices.with_ids(lambda unit: self.id_stem(unit, catalog), renumber_repeats=renumber_repeats)

    def context(
        self, club: ClubT | None = None, name: str = "", locate: Locate = str
    ) -> RulesContext[CatalogT, ClubT]:
        catalog = self.catalog()
        if club is None:
            return RulesContext(catalog)
        patches = {table: getattr(club, table) for table in catalog.entry_models()}
        return RulesContext(catalog.corrected_by(patches, locate), club, club.name or name)


AnyGame = Game[Any, Any, Any]
AnyContext = RulesContext[Catalog, ClubFile]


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
