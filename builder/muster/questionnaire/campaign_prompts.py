"""The questions of each step of a campaign. The file is locked only once they are answered."""

from functools import partial
from pathlib import Path

from muster.app import campaigns, lists
from muster.app.army_editor import ArmyEditor
from muster.app.campaign_printing import campaign_job
from muster.app.drafts import Draft
from muster.app.printing import PrintJob, paper_for
from muster.app.reports import finding_lines
from muster.ask.asker import Asker
from muster.ask.question import Choice
from muster.campaign.commands import (
    ChangeClub,
    Command,
    GiveOrder,
    JoinArmies,
    RecordBattle,
    RetireArmy,
    UndoLast,
)
from muster.campaign.company import AnyCompany, BattleFact
from muster.campaign.events import Battle, Report
from muster.campaign.flags import campaign_words
from muster.campaign.questions import campaign_questions
from muster.campaign.state import Campaign
from muster.campaign.summary import history, overview
from muster.core.files.loader import open_club
from muster.core.model.findings import refusal
from muster.core.text.language import t
from muster.questionnaire.army_menus import ArmyMenus
from muster.questionnaire.files import pick_path
from muster.questionnaire.printing import print_and_offer

_SCREEN_WIDTH = 79


class CampaignPrompts:
    """`army` and `name` are answers that the command line has already given."""

    def __init__(
        self, ask: Asker, path: Path, club: Path | None, army: str = "", name: str | None = None
    ) -> None:
        self.ask, self.path, self.club, self.given_army, self.given_name = ask, path, club, army, name
        self.campaign = campaigns.open_campaign(path)
        self.game = self.campaign.game.id

    def take(self, step: str) -> None:
        ask, title = self.ask, str(campaign_words(self.game, f"do-{step}"))
        if step == "edit":
            if army := ask.flow(self._army):
                ArmyMenus(ask, ArmyEditor(self.path, army.id, Draft())).run()
        elif step == "print":
            if job := ask.flow(self._print_job):
                print_and_offer(ask, job)
        elif step == "show":
            ask.show(title, list(overview(self.campaign, _SCREEN_WIDTH)))
        elif step == "history":
            if lines := ask.flow(self._history):
                ask.show(title, lines)
        elif command := ask.flow(partial(self._command, step)):
            outcome = campaigns.record(self.path, command)
            lines = [*outcome.lines, *finding_lines(outcome.errors)]
            ask.farewell += lines
            ask.show(title, lines)

    def _command(self, step: str) -> Command | None:
        ask = self.ask
        if step in ("battle", "correct"):
            battle = self._correction() if step == "correct" else self._battle()
            agreed = ask.confirm(t("campaign.ask-record"), lines=campaigns.foresee(self.campaign, battle))
            return battle if agreed else None
        if step == "undo":
            number = UndoLast().event(self.campaign).event
            last = self.campaign.describe(self.campaign.events[number - 1], correction=True)
            return UndoLast(number) if ask.confirm(t("campaign.ask-undo", event=last)) else None
        if step == "join":
            return JoinArmies(
                [lists.open_list(pick_path(ask, t("menu.which-list"), "list", self.game), self.club)]
            )
        if step == "club":
            return ChangeClub(open_club(pick_path(ask, t("ask.which-club"), "club", self.game)))
        if step == "retire":
            return RetireArmy(self._army().id)
        kind = campaigns.order_kind(self.campaign, step).kind
        return GiveOrder(campaign_questions(self.game).ask_order(ask, self._army(), kind))

    def _army(self, *, retired: bool = False) -> AnyCompany:
        choices = _armies(self.campaign, retired=retired)
        return self.campaign.army(self.given_army or self.ask.pick(t("campaign.ask-army"), choices))

    def _battle(self) -> RecordBattle:
        campaign = self.campaign
        if len(_armies(campaign)) < 2:
            raise refusal("campaign.needs-two-armies")
        usual = t("campaign.usual-battle-name", n=len(campaign.battles) + 1)
        name = self.given_name or self.ask.text(t("campaign.ask-battle-name"), usual)
        campaign.refuse_known_name(name)
        return self._result(campaign, name, None)

    def _correction(self) -> RecordBattle:
        campaign = self.campaign
        battles = [each.battle for each in reversed(campaign.battles.values())]
        choices = [Choice(battle.name, campaign.describe(battle), battle.date) for battle in battles]
        recorded = campaign.fought(self.given_name or self.ask.pick(t("campaign.ask-battle"), choices))
        return self._result(campaign.before(recorded.number), recorded.battle.name, recorded.battle)

    def _result(self, then: Campaign, name: str, old: Battle[Report] | None) -> RecordBattle:
        """`then` is the campaign as it stood before the battle, and `old` a battle being corrected."""
        ask, armies = self.ask, _armies(then)
        results = [*armies, Choice("", t("campaign.slip-drawn"))]
        winner = ask.pick(t("campaign.ask-winner"), results, (old.winner or "") if old else None)
        first = winner or ask.pick(t("campaign.ask-army"), armies, old and old.armies[0])
        usual = next((key for key in (old.armies if old else ()) if key != first), None)
        second = ask.pick(t("campaign.ask-loser"), [each for each in armies if each.value != first], usual)
        facts: list[BattleFact] = []
        for army in (then.armies[first], then.armies[second]):
            earlier = (old and old.reports.get(army.id)) or army.report_model()
            facts += campaign_questions(self.game).ask_facts(ask, army, earlier, won=army.id == winner)
        return RecordBattle(name, (first, second), not winner, facts, correcting=old is not None)

    def _history(self) -> list[str]:
        army = self._army(retired=True)
        units = dict.fromkeys([*army.counts(), *(note.unit for note in army.history if note.unit)])
        choices: list[Choice[str | None]] = [
            Choice(None, t("campaign.whole-army")),
            *(Choice(unit, army.called(unit), unit, names=[unit]) for unit in units),
        ]
        return list(history(army, self.ask.pick(t("campaign.ask-unit"), choices)))

    def _print_job(self) -> PrintJob:
        ask, campaign = self.ask, self.campaign
        job = partial(campaign_job, campaign, self.path.stem, paper_for())
        choices = [
            Choice((kind, ""), t(f"campaign.print-{kind}")) for kind in ("report", "slip", "blank-slip")
        ]
        choices += [
            Choice(("army", key), t("campaign.print-army", army=army.name))
            for key, army in campaign.armies.items()
        ]
        kind, key = ask.pick(t("campaign.ask-print"), choices)
        if kind == "army":
            return job(armies=[key])
        if kind == "report":
            return job(report=True)
        if kind == "blank-slip":
            return job(slip=[])
        first = ask.pick(t("campaign.ask-army"), _armies(campaign))
        return job(
            slip=[
                first,
                ask.pick(
                    t("campaign.ask-loser"), [each for each in _armies(campaign) if each.value != first]
                ),
            ]
        )


def _armies(campaign: Campaign, *, retired: bool = False) -> list[Choice[str]]:
    return [
        Choice(key, army.name, key, names=[key])
        for key, army in campaign.armies.items()
        if retired or not army.retired
    ]
