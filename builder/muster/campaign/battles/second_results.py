"""Finds the battle that a new result is a second account of, and compares the two accounts."""

from collections.abc import Iterator, Sequence
from datetime import date

from muster.campaign.battles.accounts import available
from muster.campaign.battles.records import RecordedBattle
from muster.campaign.state import Campaign
from muster.campaign.storage.events import Battle, Report
from muster.resources import Table
from muster.text.findings import MusterError, reason
from muster.text.language import Message, t


class ResultDiffers(MusterError):
    """Refuses a second result for a battle, which says otherwise than the first.

    `correction` is the event that would put the second in its place.
    """

    def __init__(
        self,
        campaign: Campaign,
        first: RecordedBattle,
        correction: Battle[Report],
        differences: list[Message],
    ) -> None:
        self.campaign, self.first = campaign, first
        self.correction, self.differences = correction, differences
        super().__init__([reason("campaign.result-differs", name=first.battle.name, differences=differences)])


class TicketUsed(MusterError):
    """Refuses the result of a game that is already recorded, just as it is given."""


def table_result(
    campaign: Campaign, sides: Sequence[Sequence[str]], name: str = "", day: date | None = None
) -> RecordedBattle | None:
    """Return the battle that has already settled the table of these two sides, if one has.

    Armies that are drawn against each other again also have an open table. A result is then for that one,
    unless its name or its day is that of the earlier game.
    """
    open_in, open_tables = campaign.schedule.place_of(*sides)
    for played_in, table in campaign.schedule.settled_tables(*sides):
        settled = campaign.fought(table.battle or "")
        if not (open_in and open_tables) or open_in is played_in:
            return settled
        is_named = name in (table.battle, t("campaign.table-battle", n=played_in.number, table=table.number))
        if is_named or (day and day.isoformat() <= settled.battle.date < open_in.date):
            return settled
    return None


def likely_repeat(campaign: Campaign, fought: RecordedBattle) -> Battle[Report] | None:
    """Return an earlier battle of the same day and outcome, if no table tells that this is another game."""
    new = fought.battle
    if new.extra or new.tickets or (fought.round and not fought.is_off_table):
        return None
    that_day = (each.battle for each in campaign.battles.values() if each.battle.date == new.date)
    return next((each for each in that_day if each is not new and same_outcome(each, new)), None)


def differences(
    then: Campaign, first: Battle[Report], second: Battle[Report], whole: str = ""
) -> Iterator[Message]:
    """Yield what two accounts of a battle contradict each other on. `then` is the campaign before it.

    To say less is not to contradict, except for the army `whole`, whose two reports must be the same.
    """
    if _sides(first) != _sides(second):
        yield Message("campaign.differs-armies")
    elif not same_outcome(first, second) or first.forfeit:
        yield Message("campaign.differs-winner")
    elif first.score and second.score and _scores(first) != _scores(second):
        yield Message("campaign.differs-score")
    for army in (then.armies[key] for key in first.armies if key in second.armies):
        said, told = report_table(first, army.id), report_table(second, army.id)
        if said != told and (army.id == whole or merged_reports(said, told) is None):
            yield Message("campaign.differs-losses", army=army.label)
        fielded = first.fielded.get(army.id)
        if (
            fielded
            and fielded != second.fielded[army.id]
            and fielded.units != available(army, fielded).ready_counts()
        ):
            yield Message("campaign.differs-fielded", army=army.label)


def same_outcome(first: Battle[Report], second: Battle[Report]) -> bool:
    """Whether the same side has won in both, or both are draws between the same sides."""
    winners = [battle.winner and set(battle.both_sides[0]) for battle in (first, second)]
    return _sides(first) == _sides(second) and winners[0] == winners[1]


def report_table(battle: Battle[Report], army: str) -> Table:
    return battle.reports[army].stored() if army in battle.reports else {}


def merged_reports(first: Table, second: Table) -> Table | None:
    """Return the fuller of two reports on each kind of loss, or None if neither includes the other.

    Two different accounts of one kind are never added up: they may well be of the same wounds.
    """
    merged = first | second
    for kind in first.keys() & second.keys():
        if _includes(first[kind], second[kind]):
            merged[kind] = first[kind]
        elif not _includes(second[kind], first[kind]):
            return None
    return merged


def _includes(larger: object, smaller: object) -> bool:
    if isinstance(larger, dict) and isinstance(smaller, dict):
        return all(_includes(larger.get(key), part) for key, part in smaller.items())
    return larger == smaller


def _sides(battle: Battle[Report]) -> set[frozenset[str]]:
    return set(map(frozenset, battle.both_sides))


def _scores(battle: Battle[Report]) -> dict[frozenset[str], int]:
    return dict(zip(map(frozenset, battle.both_sides), battle.score or (), strict=True))
