"""The commands that record, correct or withdraw a battle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.battles.accounts import UnitLine, battle_reports
from muster.campaign.battles.losses import FieldedList, Loss
from muster.campaign.battles.records import RecordedBattle
from muster.campaign.battles.second_results import (
    ResultDiffers,
    TicketUsed,
    differences,
    merged_reports,
    report_table,
    same_outcome,
    table_result,
)
from muster.campaign.commands import Command, NothingToRecord, event_models, new_event
from muster.campaign.state import Campaign
from muster.campaign.storage.events import Battle, Event, Report, Void
from muster.resources import Table
from muster.text.findings import reason, refusal
from muster.text.language import t

Sides = Sequence[Sequence[str]]  # The ids of each side's armies, the winners first.


@dataclass(frozen=True)
class RecordBattle(Command):
    """Records a battle, or corrects one. `sides` and `score` have the winner first.

    A new battle is of today, and of its round's scenario. If its table already has a result, it completes
    that one, or raises `ResultDiffers`.

    A correction is judged, and priced, as things stood at the time. It keeps the day and the scenario
    unless it gives others.
    """

    name: str
    sides: Sequence[str | Sequence[str]]  # A side is one army, or several.
    drawn: bool = False
    losses: Mapping[str, Sequence[Loss]] = field(default_factory=dict)  # By army.
    correcting: bool = False
    lines: Sequence[UnitLine] = ()
    day: date | None = None
    scenario: str | None = None
    score: tuple[int, int] | None = None
    fielded: Mapping[str, FieldedList] = field(default_factory=dict)  # By army, from a game played on screen.
    extra: bool = False  # It is played beside the round's tables.
    ticket: str = ""  # Of the game played on screen that it comes from,
    sender: str = ""  # and the army on whose screen that was.
    completing: str = ""  # The name of a battle that it is a second account of, where no table tells.
    replacing: bool = False  # The organiser has seen that it differs from the first account, and prefers it.
    revision: int | None = None  # Of the campaign, when he was shown the battle that it changes.

    def event(self, campaign: Campaign) -> Event:
        if problem := score_problem(self.score, drawn=self.drawn):
            raise refusal(problem)
        sides = self._sides(campaign)
        if self.correcting:
            return self._correction(campaign, sides)
        if first := self.first_account(campaign):
            return self._second_account(campaign, sides, first)
        return self._new_battle(campaign, sides)

    def first_account(self, campaign: Campaign) -> RecordedBattle | None:
        """Return the recorded battle that this is another result for, if there is one."""
        if self.correcting:
            return None
        if known := campaign.ticketed(self.ticket):
            return known
        if self.completing:
            return campaign.fought(self.completing)
        return None if self.extra else table_result(campaign, self._sides(campaign), self.name, self.day)

    def campaign_then(self, campaign: Campaign) -> Campaign:
        """Return the campaign as this new result found it: before the first one, if its table has one."""
        first = self.first_account(campaign)
        return campaign.before(first.number) if first else campaign

    def _new_battle(self, campaign: Campaign, sides: Sides) -> Event:
        if not self.name.strip():
            raise refusal("campaign.needs-name")
        name = campaign.free_name(self.name) if self.ticket else self.name
        campaign.refuse_known_name(name)
        played_in, tables = (None, []) if self.extra else campaign.schedule.place_of(*sides)
        if campaign.tournament and played_in and not tables:
            raise refusal("campaign.off-table-refused")
        armies = [campaign.army(key) if tables else campaign.active(key) for side in sides for key in side]
        usual_scenario = played_in.scenario if played_in and tables else ""
        return new_event(
            event_models(campaign.game)["battle"],
            "battle",
            self.day,
            name=name,
            scenario=usual_scenario if self.scenario is None else self.scenario,
            extra=self.extra,
            worth={army.id: worth for army in armies if (worth := army.moved_worth())},
            **self._account(campaign, sides, None),
        )

    def _correction(self, campaign: Campaign, sides: Sides) -> Event:
        old = campaign.fought(self.name)
        self._require_unchanged(old)
        then, extra = campaign.before(old.number), old.battle.extra or self.extra
        if not extra and {*old.battle.armies} != {*sides[0], *sides[1]}:
            played_in, tables = then.schedule.place_of(*sides)
            taken = [
                table.battle
                for each, table in campaign.schedule.settled_tables(*sides)
                if not tables or (played_in and each.number == played_in.number)
            ]
            if other := next((name for name in taken if name != old.battle.name), None):
                raise refusal("campaign.table-taken", name=other)
            if campaign.tournament and played_in and not tables:
                raise refusal("campaign.off-table-refused")
        keys = self._account(then, sides, old.battle) | {"extra": extra}
        keys["scenario"] = old.battle.scenario if self.scenario is None else self.scenario
        return _in_place_of(campaign, old, "correct", keys, self.day)

    def _second_account(self, campaign: Campaign, sides: Sides, first: RecordedBattle) -> Event:
        old, then = first.battle, campaign.before(first.number)
        keys: Table = self._account(then, sides, old) | {
            "extra": old.extra,
            "scenario": old.scenario or self.scenario or "",
        }
        second = _in_place_of(campaign, first, "correct", keys)
        resent = self.sender if self.ticket in old.tickets else ""
        contradictions = list(differences(then, old, second, resent))
        for army in second.armies:
            said, told = report_table(old, army), report_table(second, army)
            # An account that overrules the first is taken as told, but for an army that it is silent on.
            is_whole = army == resent or (contradictions and (told or army == self.sender))
            both = None if is_whole else merged_reports(said, told)
            keys["reports"][army] = told if both is None else both
        keys["reports"] = {army: report for army, report in keys["reports"].items() if report}
        if old.score and not self.score and same_outcome(old, second):
            keys["score"] = first.results[second.armies[0]].score
        event = _in_place_of(campaign, first, "correct" if contradictions else "complete", keys)
        if contradictions:
            if not self.replacing:
                raise ResultDiffers(campaign, first, event, contradictions)
            self._require_unchanged(first)
        elif _substance(event) == _substance(old):
            if self.ticket:
                raise TicketUsed([reason("campaign.ticket-used", name=old.name)])
            raise NothingToRecord([reason("campaign.already-has-result", name=old.name)])
        return event

    def _require_unchanged(self, recorded: RecordedBattle) -> None:
        if self.revision is not None and (recorded.changed_by or recorded.number) > self.revision:
            raise refusal("campaign.battle-changed-since-shown", name=recorded.battle.name)

    def _account(self, then: Campaign, sides: Sides, old: Battle[Report] | None) -> Table:
        """Return the keys of a battle that say who fought, who won, and what befell each army."""
        # What a game says that the other player fielded does not overrule what is on record.
        played = {key: each for key, each in self.fielded.items() if not old or self.sender in (key, "")}
        armies = [[*map(then.army, side)] for side in sides]
        fielded, reports = battle_reports(then, armies, self.losses, self.lines, played, old)
        return {
            "armies": [*sides[0], *sides[1]],
            "sides": sides if len(fielded) > 2 else None,
            "winner": None if self.drawn else sides[0][0],
            "score": self.score,
            "tickets": [*dict.fromkeys([*(old.tickets if old else ()), *filter(None, [self.ticket])])],
            "fielded": fielded,
            "reports": {army: stored for army, report in reports.items() if (stored := report.stored())},
        }

    def _sides(self, campaign: Campaign) -> Sides:
        if len(self.sides) != 2 or not all(self.sides):
            raise refusal("campaign.needs-result")
        typed = [[side] if isinstance(side, str) else side for side in self.sides]
        first, second = (
            list(dict.fromkeys(army.id for each in side for army in _allies(campaign, each)))
            for side in typed
        )
        if twice := [key for key in first if key in second]:
            raise refusal("campaign.same-army", army=twice[0])
        return [first, second]


@dataclass(frozen=True)
class ForfeitTable(Command):
    """An army concedes its table. Its opponent has a win, but nobody gains or loses anything else."""

    army: str

    def event(self, campaign: Campaign) -> Event:
        loser, schedule = campaign.army(self.army), campaign.schedule
        tables = (*schedule.waiting_tables(), *schedule.open_tables())
        played_in, table = next((each for each in tables if loser.id in each[1].armies), (None, None))
        if played_in is None or table is None:
            raise refusal("campaign.no-table-to-forfeit", army=loser.title)
        winner = table.opponent(loser.id)
        return new_event(
            event_models(campaign.game)["battle"],
            "battle",
            name=campaign.free_name(t("campaign.table-battle", n=played_in.number, table=table.number)),
            armies=[winner, loser.id],
            winner=winner,
            forfeit=True,
        )


@dataclass(frozen=True)
class VoidBattle(Command):
    """Withdraws one battle, however old. Its table, its name and its game's ticket are free again."""

    name: str

    def event(self, campaign: Campaign) -> Void:
        return new_event(Void, "void", event=campaign.fought(self.name).number)


def score_problem(score: tuple[int, int] | None, *, drawn: bool) -> str | None:
    """Return the key of the refusal that a score deserves, if any. The winner's points come first."""
    if score is None or score[0] == score[1]:
        return None
    if drawn:
        return "campaign.unequal-draw"
    return "campaign.loser-scores-more" if score[0] < score[1] else None


def _in_place_of(
    campaign: Campaign, old: RecordedBattle, kind: str, keys: Table, day: date | None = None
) -> Battle[Report]:
    fought_on = day.isoformat() if day else old.battle.date
    new_date = None if fought_on == campaign.events[old.number - 1].date else fought_on
    model = event_models(campaign.game)[kind]
    event = new_event(model, kind, name=old.battle.name, replaces=old.number, new_date=new_date, **keys)
    assert isinstance(event, Battle)
    return event


def _substance(battle: Battle[Report]) -> tuple[object, ...]:
    """Return what a second account that agrees with the first could add to it."""
    return battle.score is None, battle.scenario, battle.tickets, battle.reports, battle.fielded


def _allies(campaign: Campaign, typed: str) -> list[AnyCampaignArmy]:
    """Return one army, or several that are typed as "rohan+gondor"."""
    return [campaign.army(each) for each in ([typed] if campaign.find_army(typed) else typed.split("+"))]
