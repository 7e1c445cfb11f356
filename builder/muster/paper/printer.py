"""What a game provides in order to be printed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from muster.catalog.entries import CatalogT
from muster.game import ArmyT
from muster.paper.cards import Card
from muster.paper.marks import Strip
from muster.paper.pages import BookletPart, Page, Section
from muster.paper.roster import receipts
from muster.paper.style import Paper
from muster.text.language import Words


@dataclass(frozen=True)
class FirstGame(Generic[ArmyT]):
    """What a game offers two players who have never played it. They play its usual scenario."""

    starters: tuple[str, str]  # The names of two matched lists in templates/starters.
    needs: Words  # What they must bring.
    sheets: Callable[[ArmyT, ArmyT, Paper], Sequence[BookletPart]]  # A worked turn, and any map.


def _nothing(*_: object) -> list[Any]:
    return []


@dataclass(frozen=True, kw_only=True)
class Printer(Generic[CatalogT, ArmyT]):
    """The functions that lay out each part of a game's booklets. A part that is not given is left out."""

    footnote: Words
    usual_scenario: str = ""  # Printed with a list's reference, unless the player picks another.
    first_game: FirstGame[ArmyT] | None = None

    # A list's booklet, in order.
    roster: Callable[[ArmyT, Paper], list[Strip]]
    sheets: Callable[[ArmyT, Paper], Sequence[BookletPart]] = _nothing
    # In their place when no roster is printed, if they leave something to it.
    sheets_alone: Callable[[ArmyT, Paper], Sequence[BookletPart]] | None = None
    sums: Callable[[ArmyT, Paper], list[Strip]] = receipts
    match_up: Callable[[ArmyT, ArmyT, Paper], list[Strip]] = _nothing
    reference: Callable[[ArmyT, ArmyT | None, Paper], list[Section]] = _nothing  # Given any opponent.
    counters: Callable[[ArmyT, Paper], list[Page]] = _nothing
    cards: Callable[[ArmyT, Paper], Iterable[Card]] = _nothing

    whole_reference: Callable[[CatalogT, Paper], list[Section]] = _nothing
    blank_sheets: Callable[[CatalogT, Paper], Sequence[BookletPart]] = _nothing
    # One army's half of a campaign's result slip, or a blank half, of a given width.
    result_slip: Callable[[ArmyT | None, float], list[Strip]] = _nothing
