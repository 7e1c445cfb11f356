"""Records the result of a game in a campaign, once only, and shows beforehand what that would do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from muster.campaign.battles.accounts import winner_first
from muster.campaign.battles.commands import RecordBattle
from muster.campaign.battles.records import RecordedBattle
from muster.campaign.battles.second_results import ResultDiffers, differences
from muster.campaign.commands import Command
from muster.campaign.recording import preview
from muster.campaign.reports.outcomes import Outcome
from muster.campaign.state import Campaign
from muster.campaign.storage.events import Battle, Event
from muster.files.links import unpack
from muster.files.toml_reader import parse_toml
from muster.play.files import ReportedArmy, ResultFile, read_result
from muster.text.findings import MusterError, refusal
from muster.text.language import t

_SLACK = timedelta(days=3)  # A battle entered by hand may bear a date somewhat before its game began.


def result_of_link(link: str) -> ResultFile:
    return read_result(parse_toml(unpack("result", link), t("play.the-link")))


def likeliest_first(campaigns: Mapping[str, Campaign], result: ResultFile) -> dict[str, Campaign]:
    """Sort campaigns, which are given by file, by how well a result fits them."""

    def doubt(entry: tuple[str, Campaign]) -> tuple[bool, bool, int]:
        campaign = entry[1]
        unknown = _guessed_armies(campaign, result).count("")
        return campaign.ticketed(result.result) is None, campaign.name != result.campaign, unknown

    return dict(sorted(campaigns.items(), key=doubt))


def _guessed_armies(campaign: Campaign, result: ResultFile) -> list[str]:
    """Return the id of each of a result's two armies, or "" for one that the organiser must name."""

    def guess(reported: ReportedArmy) -> str:
        own_id = reported.army if campaign.name == result.campaign else None
        found = (campaign.find_army(typed) for typed in (own_id, reported.name, reported.player) if typed)
        return next((army.id for army in sorted(filter(None, found), key=lambda army: army.retired)), "")

    return [guess(reported) for reported in result.armies]


@dataclass(frozen=True)
class RecordResult(Command):
    """Records a game's result. `armies` are the ids of its two; the other fields are `RecordBattle`'s."""

    result: ResultFile
    armies: Sequence[str]
    completing: str = ""
    extra: bool = False
    replacing: bool = False
    revision: int | None = None

    def event(self, campaign: Campaign) -> Event:
        if self.result.game != campaign.game.id:
            raise refusal("play.other-game", game=campaign.game.name)
        if not all(self.armies):
            raise refusal("play.which-armies")
        return self.as_battle().event(campaign)

    def as_battle(self) -> RecordBattle:
        result = self.result
        sides, score = winner_first(self.armies, result.outcome, result.score)
        told = dict(zip(self.armies, result.armies, strict=True))
        return RecordBattle(
            name=result.name,
            sides=sides,
            drawn=result.outcome == "drawn",
            losses={army: each.facts for army, each in told.items()},
            fielded={army: each.fielded for army, each in told.items() if each.fielded},
            day=date.fromisoformat(result.date),
            score=score,
            extra=self.extra,
            ticket=result.result,
            sender=self.armies[0],
            completing=self.completing,
            replacing=self.replacing,
            revision=self.revision,
        )


class Proposal:
    """One way to record a result, with what it would do, or else why it cannot be done."""

    def __init__(self, campaign: Campaign, command: RecordResult) -> None:
        self.command = command
        self.outcome: Outcome | None = None
        self.problem: MusterError | None = None
        try:
            self.outcome = preview(campaign, command)
        except MusterError as problem:
            self.problem = problem
        self.clash = self.problem if isinstance(self.problem, ResultDiffers) else None


def ways_to_record(campaign: Campaign, result: ResultFile, armies: Sequence[str]) -> list[RecordResult]:
    """Return the commands that could record a result, the likelier first. A plainly new battle has one."""
    command = RecordResult(result, armies)
    played_in, tables = campaign.schedule.place_of(armies[:1], armies[1:])
    first = None
    if len(set(armies) & campaign.armies.keys()) == len(armies):
        first = command.as_battle().first_account(campaign) or (
            None if tables else _recent(campaign, command)
        )
    if not (first or (campaign.tournament and played_in and not tables)):
        return [command]
    completing = first.battle.name if first else ""
    return [replace(command, completing=completing), replace(command, extra=bool(campaign.rounds))]


def _recent(campaign: Campaign, command: RecordResult) -> RecordedBattle | None:
    """Return the last battle between the same armies that a result may well be another account of."""
    earliest = (max(date.fromisoformat(command.result.date), date.min + _SLACK) - _SLACK).isoformat()
    for each in reversed(campaign.battles.values()):
        is_alike = set(each.battle.armies) == set(command.armies) and each.battle.date >= earliest
        if is_alike and len(each.battle.tickets) < len(command.armies):
            return each
    return None


class ResultReview:
    """What a result would do to a campaign. The armies that are not `picked` are guessed."""

    def __init__(self, campaign: Campaign, result: ResultFile, picked: Sequence[str] = ("", "")) -> None:
        guesses = zip(picked, _guessed_armies(campaign, result), strict=True)
        self.armies = armies = [key if key in campaign.armies else guess for key, guess in guesses]
        # The battle that has taken this very result, whether or not it was corrected since.
        self.recorded = known = campaign.ticketed(result.result)
        if known is None:
            self.proposals = [Proposal(campaign, each) for each in ways_to_record(campaign, result, armies)]
            return
        if armies.count("") == 1 and len(others := set(known.battle.armies) - set(armies)) == 1:
            armies[armies.index("")] = others.pop()
        again = Proposal(campaign, RecordResult(result, armies))
        self.proposals = [again] if again.clash else []
        if again.clash and not _was_recorded(again.clash, result.result):
            self.recorded = None  # Its game was reopened, and has ended otherwise.


def _was_recorded(clash: ResultDiffers, ticket: str) -> bool:
    """Whether a game's result, which differs from its battle today, is what that battle once was."""
    campaign, then = clash.campaign, clash.campaign.before(clash.first.number)
    events = campaign.in_force.standing.values()
    versions = (each for each in events if isinstance(each, Battle) and ticket in each.tickets)
    return any(not any(differences(then, each, clash.correction)) for each in versions)
