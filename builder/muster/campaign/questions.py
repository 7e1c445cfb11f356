"""The campaign questions that belong to one game."""

from functools import partial
from typing import Generic, TypeVar

from muster.ask.asker import Asker
from muster.campaign.company import AnyCompany, BattleFact, OrderCommand
from muster.campaign.events import Report, ReportT
from muster.core.model.fields import FieldError
from muster.core.model.findings import MusterError
from muster.core.resources import game_part, has_part
from muster.core.text.language import t

CompanyT = TypeVar("CompanyT", bound=AnyCompany)


class CampaignQuestions(Generic[CompanyT, ReportT]):
    """The `PLUGIN` of a game's `questions/campaign.py`. Its answers are checked when they are recorded."""

    def ask_facts(self, ask: Asker, army: CompanyT, earlier: ReportT, *, won: bool) -> list[BattleFact]:
        """One line for each unit. `earlier` is what a battle that is being corrected said."""
        facts = []
        for unit, prompt in army.line_prompts().items():
            said = army.written_line(unit, earlier)
            message = t(
                "campaign.line-again" if said else "campaign.line-new", army=army.label, question=prompt
            )
            facts += ask.typed(message, partial(_checked_line, army, unit), said)
        return facts

    def ask_order(self, ask: Asker, army: CompanyT, kind: str) -> OrderCommand:
        """Only for a game that has orders."""
        raise NotImplementedError(kind)


def _checked_line(army: AnyCompany, unit: str, text: str) -> list[BattleFact]:
    try:
        facts = army.read_line(unit, "" if text == "-" else text)
        army.report_of(facts)
    except MusterError as problem:
        raise FieldError("common.words", words=[finding.words for finding in problem.findings]) from None
    return facts


def campaign_questions(game: str) -> CampaignQuestions[AnyCompany, Report]:
    if has_part(game, "questions", "campaign"):
        return game_part(game, CampaignQuestions, "questions", "campaign")
    return CampaignQuestions()
