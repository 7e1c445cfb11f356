"""The questions of each step of a campaign. The file is locked only once they are answered."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from muster.campaign import recording
from muster.campaign.armies.after_battle import AfterBattle
from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.armies.commands import JoinArmies, NamePlayer, RetireArmy, ReturnArmy, grant_offer
from muster.campaign.armies.orders import GiveOrder, order_offers
from muster.campaign.armies.refit_editor import ArmyEditor
from muster.campaign.armies.refits import refit_from_file
from muster.campaign.armies.wording import campaign_words
from muster.campaign.battles.commands import ForfeitTable, VoidBattle
from muster.campaign.battles.dates_and_scores import to_date
from muster.campaign.commands import Command, IfUnchanged, UndoLast
from muster.campaign.prices.changes import ChangeClub, TakeTodaysPrices
from muster.campaign.reports.event_words import describe_event
from muster.campaign.reports.printing import campaign_job
from muster.campaign.reports.summary import history
from muster.campaign.rounds.commands import PairRound, SwapArmies, SwapTables, absent_field
from muster.campaign.rounds.description import conceding_armies, round_sheet, swappable_armies
from muster.campaign.rounds.scenarios import round_scenario_field
from muster.campaign.steps.pending import pending_events
from muster.campaign.storage.ledger import open_campaign
from muster.lists.drafts import Draft
from muster.lists.loading import open_club, open_list
from muster.offers import Alternative
from muster.paper.printing import PrintJob, paper_for
from muster.season.wording import overview_of
from muster.text.findings import refusal
from muster.text.language import t
from muster.ui.terminal import season
from muster.ui.terminal.campaign_after_battle import AfterBattlePrompts
from muster.ui.terminal.campaign_battles import BattlePrompts, army_choices
from muster.ui.terminal.files import pick_path
from muster.ui.terminal.lists import ArmyMenus
from muster.ui.terminal.printing import print_and_offer
from muster.ui.terminal.prompts.asker import Asker, Entries
from muster.ui.terminal.prompts.offers import ask_field, ask_offer, offer_choice
from muster.ui.terminal.prompts.question import Choice

_SCREEN_WIDTH = 79


class MenuStep(NamedTuple):
    """A row of a campaign's menu."""

    ask: Callable[[], object]  # Asks its questions. If it returns a `Command`, that is recorded.
    is_of_use: object = True  # Whether the menu offers it now.


class CampaignPrompts:
    """Asks and records one step. `army` and `name` are answers that the command line has already given."""

    def __init__(
        self, ask: Asker, path: Path, club: Path | None, army: str = "", name: str | None = None
    ) -> None:
        self.ask, self.path, self.club, self.given_army, self.given_name = ask, path, club, army, name
        self.campaign = open_campaign(path)
        self.game = self.campaign.game.id

    def entries(self) -> Entries:
        steps = (name for name, step in self._steps().items() if step.is_of_use)
        return [Choice(partial(self.take, name), self._title(name)) for name in steps]

    def take(self, name: str) -> None:
        if (step := self._steps().get(name)) is None:
            raise refusal("campaign.not-for-game", what=name, game=self.campaign.game.name)
        if not isinstance(command := step.ask(), Command):
            return
        outcome = recording.record(self.path, command)
        if outcome.fought and self.campaign.upkeep and not self.given_army:
            self.ask.exit_lines += outcome.report
            self._offer_upkeep(outcome.fought, outcome.report)
        else:
            self.ask.report(self._title(name), outcome.report)

    def _steps(self) -> dict[str, MenuStep]:
        """Return every step by its name, in the order of the menu."""
        ask, campaign = self.ask, self.campaign
        battles = BattlePrompts(ask, campaign, self.given_name)
        active, is_league = campaign.active_armies(), not campaign.tournament
        retired = [army for army in campaign.armies.values() if army.retired]
        can_refit = is_league or any(not army.results.total() for army in active)
        organises = campaign.bulletin is None
        orders = {
            kind: MenuStep(partial(self._order, kind), is_league and any(map(order.is_in_force, active)))
            for kind, order in campaign.game.campaign_army.orders.items()
        }
        return {
            "battle": MenuStep(lambda: battles.new(self.given_army)),
            "pair": MenuStep(self._pairing, organises),
            "after": MenuStep(lambda: self._after_battle(self._army().id), is_league),
            "swap": MenuStep(self._swap, organises and campaign.rounds),
            "edit": MenuStep(self._edit, can_refit),
            **orders,
            "share": MenuStep(partial(season.share, ask, self.path), organises),
            "send": MenuStep(
                partial(season.send, ask, self.path), not organises and pending_events(campaign)
            ),
            "receive": MenuStep(lambda: season.receive(ask, self.path, season.ask_links(ask))),
            "print": MenuStep(lambda: print_and_offer(ask, self._print_job())),
            "show": MenuStep(lambda: ask.show(self._title("show"), overview_of(campaign, _SCREEN_WIDTH))),
            "history": MenuStep(self._history),
            "join": MenuStep(lambda: JoinArmies([open_list(self._list_file(), self.club)])),
            "player": MenuStep(self._player),
            "retire": MenuStep(lambda: RetireArmy(self._army().id)),
            "return": MenuStep(lambda: ReturnArmy(self._among(retired).id), organises and retired),
            "forfeit": MenuStep(
                lambda: self._confirmed(ForfeitTable(self._among(conceding_armies(campaign)).id)),
                organises and any(campaign.schedule.open_tables()),
            ),
            "grant": MenuStep(
                lambda: ask_offer(ask, grant_offer(self._army().id)),
                organises and any(army.limit is not None for army in active),
            ),
            "correct": MenuStep(battles.correction, campaign.battles),
            "void": MenuStep(
                lambda: self._confirmed(VoidBattle(battles.recorded_battle().battle.name)),
                organises and campaign.battles,
            ),
            "undo": MenuStep(self._undo),
            "reprice": MenuStep(
                lambda: self._confirmed(TakeTodaysPrices()), organises and campaign.prices.moved
            ),
            "club": MenuStep(self._change_club, organises),
            "replace": MenuStep(
                lambda: refit_from_file(campaign, self._army().id, self._list_file()), can_refit
            ),
        }

    def _title(self, step: str) -> str:
        is_link = step in ("share", "send", "receive")
        return t(f"menu.do-{step}") if is_link else str(campaign_words(self.game, f"do-{step}"))

    def _edit(self) -> None:
        ArmyMenus(self.ask, ArmyEditor(self.path, self._army().id, Draft())).run()

    def _offer_upkeep(self, armies: Iterable[AnyCampaignArmy], lines: list[str]) -> None:
        """Show a battle's outcome, and lead on to the sequence of each of its armies."""
        choices = army_choices(armies)
        while choices:
            ask = partial(
                self.ask.pick, t("upkeep.ask-whose"), [*choices, Choice("", t("upkeep.later"))], lines=lines
            )
            if not (army := self.ask.flow(ask)):
                return
            self._after_battle(army)
            choices, lines = [each for each in choices if each.value != army], []

    def _after_battle(self, army: str) -> None:
        def take(step: str) -> None:
            last = AfterBattle(open_campaign(self.path), army).battle if step == "correct" else None
            CampaignPrompts(self.ask, self.path, self.club, army, last).take(step)

        self.ask.menu(AfterBattlePrompts(self.ask, self.path, army, take).question)

    def _confirmed(self, command: Command) -> Command | None:
        """Show what a command would do, and return it if the organiser agrees."""
        previewed = recording.preview(self.campaign, command)
        changes_nothing = previewed.campaign is self.campaign
        if changes_nothing or self.ask.confirm(t("campaign.ask-accept"), lines=previewed.lines):
            return IfUnchanged(command, self.campaign.revision)
        return None

    def _list_file(self) -> Path:
        return pick_path(self.ask, t("menu.which-list"), "list", self.game)

    def _change_club(self) -> Command | None:
        club = open_club(pick_path(self.ask, t("ask.which-club"), "club", self.game))
        return self._confirmed(ChangeClub(club))

    def _player(self) -> NamePlayer:
        army = self._army()
        return NamePlayer(army.id, self.ask.text(t("ask.player"), army.player))

    def _undo(self) -> Command | None:
        if (last := self.campaign.undoable) is None:
            raise refusal("campaign.nothing-to-undo")
        agreed = self.ask.confirm(t("campaign.ask-undo", event=describe_event(self.campaign, last)))
        return IfUnchanged(UndoLast(), self.campaign.revision) if agreed else None

    def _order(self, kind: str) -> GiveOrder:
        offers = list(order_offers(self._army(), kind))
        if not (allowed := [offer for offer in offers if not offer.refused]):
            raise refusal("common.words", words=offers[0].refused if offers else t("offer.not-offered"))
        question = campaign_words(self.game, "ask-order-unit")
        return ask_offer(self.ask, self.ask.pick(str(question), [offer_choice(each) for each in allowed]))

    def _pairing(self) -> PairRound | None:
        field, other = round_scenario_field(self.campaign), Alternative("-", t("scenario.other"))
        scenario = ask_field(self.ask, replace(field, alternatives=[*field.alternatives, other]))
        if scenario == other.value:
            scenario = self.ask.text(t("campaign.ask-scenario"))
        command = PairRound(scenario, number=len(self.campaign.rounds) + 1)
        answers = [Choice(key, t(f"ask.{key}")) for key in ("yes", "no")]
        answers += [Choice("absent", t("campaign.some-absent")), Choice("date", t("campaign.another-day"))]
        while True:
            lines = recording.preview(self.campaign, command).lines
            answer = self.ask.pick(t("campaign.ask-pair"), answers, lines=lines)
            if answer == "absent":
                absent = ask_field(self.ask, absent_field(self.campaign, command.without))
                command = replace(command, without=absent)
            elif answer == "date":
                command = replace(command, day=self.ask.typed(t("campaign.slip-date"), to_date, ""))
            else:
                return command if answer == "yes" else None

    def _swap(self) -> Command:
        sheet = round_sheet(self.campaign)
        seats = {
            army.id: t("campaign.table-number", n=each.number)
            for each in sheet.tables
            for army in each.armies
        }
        armies = [
            Choice(army.id, army.title, seats.get(army.id, "–"), names=[army.id])
            for army in swappable_armies(self.campaign)
        ]
        tables = [Choice(each.number, each.line) for each in sheet.tables]
        either: list[Choice[str | int]] = [*armies, *tables]
        first = self.ask.pick(t("campaign.ask-swap"), either)
        if isinstance(first, int):
            second = self.ask.pick(t("campaign.ask-swap-with"), [c for c in tables if c.value != first])
            return IfUnchanged(SwapTables(first, second), self.campaign.revision)
        elsewhere = [each for each in armies if seats.get(each.value, each.value) != seats.get(first, first)]
        other = self.ask.pick(t("campaign.ask-swap-with"), elsewhere)
        return IfUnchanged(SwapArmies(first, other), self.campaign.revision)

    def _army(self) -> AnyCampaignArmy:
        """Ask which army a step is for. On a member's copy, it is his own."""
        own = self.given_army or self.campaign.member.army
        return self.campaign.army(own) if own else self._among(self.campaign.active_armies())

    def _among(self, armies: Iterable[AnyCampaignArmy]) -> AnyCampaignArmy:
        choices = army_choices(armies)
        if not (choices or self.given_army):
            raise refusal("campaign.no-army-for-step")
        return self.campaign.army(self.given_army or self.ask.pick(t("campaign.ask-army"), choices))

    def _history(self) -> None:
        army = self._among(self.campaign.armies.values())
        units = dict.fromkeys([*army.counts(), *(note.unit for note in army.history if note.unit)])
        choices: list[Choice[str | None]] = [
            Choice(None, t("campaign.whole-army")),
            *(Choice(unit, army.lazy_name(unit), unit, names=[unit]) for unit in units),
        ]
        lines = history(army, self.ask.pick(t("campaign.ask-unit"), choices))
        self.ask.show(self._title("history"), list(lines))

    def _print_job(self) -> PrintJob:
        ask, campaign = self.ask, self.campaign
        job = partial(campaign_job, campaign, self.path.stem, paper_for())
        if self.given_army:
            return job(armies=[self.given_army])

        def named_slip() -> PrintJob:
            armies = army_choices(campaign.active_armies())
            first = ask.pick(t("campaign.ask-army"), armies)
            return job(
                slip=[first, ask.pick(t("campaign.ask-loser"), [c for c in armies if c.value != first])]
            )

        choices: list[Choice[Callable[[], PrintJob]]] = [Choice(job, t("campaign.print-report"))]
        if campaign.rounds:
            choices.append(Choice(partial(job, pairings=True), t("campaign.print-pairings")))
        choices.append(Choice(named_slip, t("campaign.print-slip")))
        choices.append(Choice(partial(job, slip=[]), t("campaign.print-blank-slip")))
        for key, army in campaign.armies.items():
            choices.append(Choice(partial(job, armies=[key]), t("campaign.print-army", army=army.title)))
        for number in range(1, len(campaign.rounds)):
            choices.append(Choice(partial(job, round_number=number), t("web.print-round", n=number)))
        return ask.pick(t("campaign.ask-print"), choices)()
