"""What a game asks for, and offers, on a campaign's pages in the browser."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from muster.campaign.company import AnyCompany, BattleFact
from muster.campaign.events import Report, ReportT
from muster.core.resources import game_part, has_part
from muster.core.text.language import Words

CompanyT = TypeVar("CompanyT", bound=AnyCompany)


@dataclass(frozen=True)
class FactBox:
    """A number to enter. `fact` has what an earlier report said, or nought."""

    label: Words
    fact: BattleFact
    most: int


@dataclass(frozen=True)
class UnitBoxes:
    """All that can befall one unit: on one typed line, or box by box."""

    unit: str
    name: Words
    example: Words
    line: str
    groups: dict[str, list[FactBox]]


@dataclass(frozen=True)
class OrderChoice:
    field: str  # Of the game's `OrderCommand`.
    label: Words
    values: Sequence[tuple[object, Words]]
    usual: object = None


@dataclass(frozen=True)
class OrderOffer:
    kind: str
    unit: str
    subject: Words
    verb: Words
    choices: Sequence[OrderChoice] = ()


class CampaignViews(Generic[CompanyT, ReportT]):
    """The `PLUGIN` of a game's `views/campaign.py`, which it may do without."""

    def fact_boxes(self, army: CompanyT, earlier: ReportT) -> list[FactBox]:
        return [
            FactBox(
                unit.description,
                BattleFact(army.id, "lost", earlier.lost.get(unit.id, 0), unit.id),
                unit.count,
            )
            for unit in army.assessed().units
        ]

    def unit_boxes(self, army: CompanyT, earlier: ReportT) -> list[UnitBoxes]:
        return []

    def orders(self, army: CompanyT) -> list[OrderOffer]:
        """Those that would be accepted now."""
        return []


def campaign_views(game: str) -> CampaignViews[AnyCompany, Report]:
    return (
        game_part(game, CampaignViews, "views", "campaign")
        if has_part(game, "views", "campaign")
        else CampaignViews()
    )
