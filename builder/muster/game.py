"""Defines what a game offers to the rest of Muster, and finds a game by its id or name."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, cast

from typing_extensions import TypeVar

from muster.catalog.corrections import Patches, with_corrections
from muster.catalog.entries import Catalog
from muster.catalog.view import CatalogView
from muster.files.fields import FORMAT, quoted
from muster.files.validation import Locate
from muster.lists.advice import Topic
from muster.lists.assessment import Assessment
from muster.lists.choices import AnyContext, ClubFile, ListFile, RulesContext
from muster.resources import GameHome, game_homes, read_shipped
from muster.text.codes import FileCode
from muster.text.findings import MusterError, refusal
from muster.text.language import Name, Words
from muster.text.names import NameIndex, suggest_among

if TYPE_CHECKING:  # The features stand above this module, which names their types and runs none of them.
    from muster.campaign.armies.army import AnyCampaignArmy
    from muster.exporting.post import Exporter
    from muster.importing.importer import Importer
    from muster.lists.offers import ListOffers
    from muster.paper.printer import Printer
    from muster.play.sheets import PlayRules
    from muster.play.simulator import Simulator

ListT = TypeVar("ListT", bound=ListFile, default=ListFile)
ContextT = TypeVar("ContextT", bound=AnyContext, default=AnyContext)
ArmyT = TypeVar("ArmyT", bound=Assessment, default=Assessment)


class Game(ABC, Generic[ListT, ContextT, ArmyT]):
    """All that Muster knows of a game. Its package has one, as `GAME` in `game.py`.

    The abstract methods are enough to check and export a list. Each property below adds a feature, and
    imports its code when it is first used, so that a command loads only what it needs.
    """

    id: str
    list_model: type[ListT]
    club_model: type[ClubFile]
    main_tables: tuple[str, ...]  # What `muster catalog` shows first. It exports the first of them.

    @property
    def name(self) -> Name:
        return game_names()[self.id]

    @abstractmethod
    def catalog(self) -> Catalog: ...

    @abstractmethod
    def id_stem(self, unit: Any, context: ContextT) -> str:
        """Return the id of a unit that was typed without one."""

    @abstractmethod
    def assess(self, choices: ListT, context: ContextT) -> ArmyT:
        """Price and check a list. The same choices and context always give the same assessment."""

    def migrated(self, choices: ListT, context: ContextT) -> ListT:
        """Return a list that an earlier release saved, changed so that it means what it meant then."""
        return choices

    def corrected_catalog(self, catalog: Catalog, patches: Patches, locate: Locate) -> Catalog:
        """Return the catalog with a club's corrections and its own entries."""
        return with_corrections(catalog, patches, locate)

    def explain(self, choices: ListT, context: ContextT, units: str) -> Iterable[tuple[Words, list[str]]]:
        """Return the titled paragraphs that `check --explain` adds after the receipts."""
        return ()

    def advise(self, choices: ListT, context: ContextT, unit: str | None = None) -> list[Topic]:
        """Return advice on the whole list, or on one of its units."""
        return []

    @property
    def printer(self) -> "Printer[Any, Any]":
        """Lays out its rosters, sheets and cards."""
        raise self._lacks("print")

    @property
    def offers(self) -> "type[ListOffers[Any]]":
        """The edits that a player may make to a list, which the questionnaire and the browser draw."""
        raise self._lacks("edit")

    @property
    def campaign_army(self) -> "type[AnyCampaignArmy]":
        """What an army gains and loses from one battle to the next."""
        raise self._lacks("campaign")

    @property
    def play_rules(self) -> "type[PlayRules] | None":
        """Its record sheets on screen, if it has any."""
        return None

    @property
    def simulator(self) -> "Simulator[Any] | None":
        """Fights its battles, if Muster can."""
        return None

    @property
    def importer(self) -> "Importer[Any] | None":
        """Its readers of other programs' files and of typed lists, if it has any."""
        return None

    @property
    def exporter(self) -> "Exporter | None":
        """Adds its own lines to a list that is exported as text, if it has any."""
        return None

    def catalog_view(self, catalog: Any) -> CatalogView[Any]:
        """Return how one of its catalogs, and a club's settings, read to a player."""
        return CatalogView(catalog)

    def _lacks(self, feature: str) -> MusterError:
        return refusal(f"common.game-lacks-{feature}", game=self.name)

    def empty_list(self, name: str = "", limit: Fraction | None = None, club: str | None = None) -> ListT:
        keys = {"format": FORMAT, "game": self.id, "name": name, "limit": limit, "club": club, "units": []}
        return self.list_model.model_validate(keys)

    def assign_unit_ids(self, choices: ListT, context: ContextT, *, renumber_repeats: bool = False) -> ListT:
        return choices.with_ids(lambda unit: self.id_stem(unit, context), renumber_repeats=renumber_repeats)

    def as_opened(self, choices: ListT, context: ContextT) -> ListT:
        """Migrate a list just read from a file, a link or a draft, and give every unit an id."""
        return self.assign_unit_ids(self.migrated(choices, context), context)

    def context(
        self,
        club: ClubFile | None = None,
        name: str = "",
        locate: Locate = str,
        catalog: Catalog | None = None,
    ) -> ContextT:
        """Return what lists are judged against under this club. A campaign gives its own `catalog`."""
        catalog = catalog or self.catalog()
        if club is None:
            return cast(ContextT, RulesContext(catalog))
        patches = {table: club.corrections(table) for table in catalog.entry_models()}
        return cast(
            ContextT, RulesContext(self.corrected_catalog(catalog, patches, locate), club, club.name or name)
        )


AnyGame = Game[Any, Any, Any]


def game_names() -> dict[str, Name]:
    return {game: _title(home) for game, home in game_homes().items()}


@cache
def _title(home: GameHome) -> Name:
    return Name(**read_shipped(home.catalog / "game.toml")["title"])


def find_game(typed: object, place: object = None) -> AnyGame:
    """Return the game that has this id or name, or refuse with the nearest."""
    names = game_names()
    key = (
        typed
        if typed in list(names)
        else NameIndex({k: (n.en, n.fr) for k, n in names.items()}).find(str(typed))
    )
    if key is None:
        raise unknown_game(typed, place)
    game: AnyGame = import_module(f"{game_homes()[str(key)].package}.game").GAME
    return game


def unknown_game(typed: object, place: object) -> MusterError:
    if typed is None:
        return refusal(FileCode.NO_GAME, place, games=list(game_names()))
    return refusal(
        FileCode.UNKNOWN_GAME, place, value=quoted(typed), hint=suggest_among(quoted(typed), game_names())
    )
