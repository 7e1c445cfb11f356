"""The campaign questions that belong to one game."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from muster.ask.asker import Asker
from muster.campaign.company import AnyCompany, BattleFact, OrderCommand
from muster.campaign.events import Report, ReportT
from muster.core.resources import game_part

CompanyT = TypeVar("CompanyT", bound=AnyCompany)


class CampaignQuestions(ABC, Generic[CompanyT, ReportT]):
    """The `PLUGIN` of a game's `questions/campaign.py`. Its answers are checked when they are recorded."""

    @abstractmethod
    def ask_facts(self, ask: Asker, army: CompanyT, earlier: ReportT, *, won: bool) -> list[BattleFact]:
        """`earlier` is what a battle that is being corrected said."""

    @abstractmethod
    def ask_order(self, ask: Asker, army: CompanyT, kind: str) -> OrderCommand: ...


def campaign_questions(game: str) -> CampaignQuestions[AnyCompany, Report]:
    return game_part(game, CampaignQuestions, "questions", "campaign")
