"""What a game offers to the rest of Muster, and how its parts are found."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any, Generic, TypeVar

from muster.core.advice import Topic
from muster.core.assessment import Assessment
from muster.core.catalog import Catalog, CatalogT
from muster.core.fields import FORMAT, quoted
from muster.core.findings import MusterError, refusal
from muster.core.language import Name, Words
from muster.core.lists import ClubFile, ClubT, ListFile, Setting
from muster.core.names import NameIndex, suggest_among
from muster.core.resources import data_folder, read_shipped
from muster.core.validation import Locate

ListT = TypeVar("ListT", bound=ListFile)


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
    def assess(self, choices: ListT, setting: Setting[CatalogT, ClubT]) -> Assessment:
        """Pure: the same choices and setting always give the same assessment."""

    @abstractmethod
    def explain(self, choices: ListT, setting: Setting[CatalogT, ClubT]) -> Iterator[tuple[Words, list[str]]]:
        """Titled paragraphs that `check --explain` adds after the receipts."""

    @abstractmethod
    def advise(self, choices: ListT, setting: Setting[CatalogT, ClubT]) -> list[Topic]: ...

    @abstractmethod
    def summary(self, catalog: CatalogT, table: str, key: str) -> str:
        """One line of figures for a row of `muster catalog`."""

    def empty_list(self, **keys: Any) -> ListT:
        return self.list_model.model_validate({"format": FORMAT, "game": self.id, "units": [], **keys})

    def identified(self, choices: ListT, catalog: CatalogT, *, renumber_repeats: bool = False) -> ListT:
        return choices.with_ids(lambda unit: self.id_stem(unit, catalog), renumber_repeats=renumber_repeats)

    def setting(
        self, club: ClubT | None = None, name: str = "", locate: Locate = str
    ) -> Setting[CatalogT, ClubT]:
        catalog = self.catalog()
        if club is None:
            return Setting(catalog)
        patches = {table: getattr(club, table) for table in catalog.entry_models()}
        return Setting(catalog.corrected_by(patches, locate), club, club.name or name)


AnyGame = Game[Any, Any, Any]
AnySetting = Setting[Catalog, ClubFile]


@cache
def game_names() -> dict[str, Name]:
    """A game is a folder of catalogs/ and the package of the same name."""
    files = sorted(data_folder("catalogs").glob("*/game.toml"))
    return {path.parent.name: Name(**read_shipped(path)["title"]) for path in files}


def game_part(game: str, part: str) -> Any:
    """Import `rules`, `sheets`, `questions` or `campaign` only when a command needs it."""
    return import_module(f"muster.{game.replace('-', '_')}.{part}.plugin").PLUGIN


def find_game(typed: object, place: object = None) -> AnyGame:
    names = game_names()
    key = (
        typed
        if typed in list(names)
        else NameIndex({k: (n.en, n.fr) for k, n in names.items()}).find(str(typed))
    )
    if key is None:
        raise unknown_game(typed, place)
    game: AnyGame = game_part(str(key), "rules")
    return game


def unknown_game(typed: object, place: object) -> MusterError:
    if typed is None:
        return refusal("file.no-game", place, games=list(game_names()))
    return refusal(
        "file.unknown-game", place, value=quoted(typed), hint=suggest_among(quoted(typed), game_names())
    )
