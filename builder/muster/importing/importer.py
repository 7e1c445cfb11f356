"""What a game adds to importing: its readers of typed lists and of other programs' files."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import Generic

from muster.game import ListT, find_game
from muster.importing.report import ImportReport, TextLine
from muster.resources import game_homes
from muster.text.findings import MusterError, refusal

FileReader = Callable[[str, str, ImportReport], ListT]  # From a file's text and its name.


class BeyondCatalog(MusterError):
    """The file is sound, but needs something that the game does not have."""


class NeedsRefit(BeyondCatalog):
    """The file could be imported with the nearest parts that the game has."""


class Confidence(IntEnum):
    """How sure a game is that a typed list, which names no game, is its own."""

    NONE = 0
    FALLBACK = 1
    LIKELY = 2
    SURE = 3


class Importer(Generic[ListT]):
    """A game's readers. This base class reads nothing, and stands in for a game that has none."""

    nicknames: tuple[str, ...] = ()  # Words that name the game on a typed list's "Game:" line.
    tick_columns: Mapping[str, tuple[str, ...]] = {}  # By the word it adds to a unit: a column's titles.
    number_columns: Mapping[str, tuple[str, ...]] = {}  # The same, for a word that follows the cell's number.

    def file_reader(self, text: str) -> FileReader[ListT] | None:
        """Return the reader of another program's file, if this text is one that the game knows."""
        return None

    def confidence(self, lines: Sequence[str], report: ImportReport) -> Confidence:
        """Say how sure it is that these first lines of a typed list are about this game."""
        return Confidence.NONE

    def read_lines(self, lines: Sequence[TextLine], report: ImportReport, *, exported: bool) -> ListT:
        """Read a typed list. `exported` says that the text names its game, as Muster's own export does."""
        raise refusal("exchange.no-reader")


def importer_of(game: str) -> Importer:
    return find_game(game).importer or Importer()


def every_importer() -> dict[str, Importer]:
    return {game: importer_of(game) for game in game_homes()}
