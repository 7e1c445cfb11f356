"""The standings, with the reason for each place."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.armies.wording import campaign_words
from muster.campaign.battles.records import RecordedBattle
from muster.campaign.rounds.schedule import Round
from muster.campaign.state import Campaign
from muster.campaign.storage.member_records import Bulletin
from muster.lists.assessment import Side
from muster.text.language import Message


@dataclass
class ResultTally:
    """One army's results so far."""

    results: Counter[str] = field(default_factory=Counter)
    byes: int = 0  # Those that count as a win.
    scored: int = 0
    conceded: int = 0
    merit: Fraction = Fraction()  # The game's own tie-break.
    foes: list[tuple[str, ...]] = field(default_factory=list)  # Battle by battle.

    @property
    def wins(self) -> int:
        return self.results["won"] + self.byes


class RankingKey(NamedTuple):
    """What ranks an army, the weightiest first. More is better."""

    wins: int
    draws: int
    margin: int
    merit: Fraction
    fewer_losses: int
    opposition: Fraction


class RunningStandings:
    """Adds up results, and ranks the armies at any point on the way."""

    def __init__(self, campaign: Campaign) -> None:
        self.tallies = {key: ResultTally() for key in campaign.armies}
        self._has_rounds = bool(campaign.rounds)

    def add(self, battles: Iterable[RecordedBattle], rounds: Iterable[Round]) -> None:
        for fought in battles:
            for key, result in fought.results.items():
                tally = self.tallies[key]
                tally.results[result.result] += 1
                tally.merit = result.merit
                tally.foes.append(result.foes)
                scored, conceded = result.score or (0, 0)
                tally.scored, tally.conceded = tally.scored + scored, tally.conceded + conceded
        for each in rounds:
            for key in each.byes_won:
                self.tallies[key].byes += 1

    def ranking_key(self, key: str) -> RankingKey:
        tally = self.tallies[key]
        return RankingKey(
            wins=tally.wins,
            draws=tally.results["drawn"],
            margin=tally.scored - tally.conceded,
            merit=tally.merit,
            fewer_losses=-tally.results["lost"],
            opposition=self._opposition(tally),
        )

    def _opposition(self, tally: ResultTally) -> Fraction:
        """Add up the wins of those that it has met, allies as their mean. It is 0 where no round is drawn."""
        met = tally.foes if self._has_rounds else []
        means = (Fraction(sum(self.tallies[foe].wins for foe in foes), len(foes)) for foes in met)
        return sum(means, Fraction())


@dataclass(frozen=True)
class Standing:
    """One row of the standings."""

    place: int  # Armies that nothing separates share it.
    army: AnyCampaignArmy
    tally: ResultTally
    ranking_key: RankingKey
    ahead_on: Message | None  # The tie-break that puts it above the next, which has its wins and draws.


@dataclass(frozen=True)
class SideScore:
    """Counts the battles between two sides of the game, such as Good and Evil."""

    wins: list[tuple[Side, int]]
    draws: int


def standings(campaign: Campaign) -> list[Standing]:
    if campaign.bulletin:
        return _as_posted(campaign, campaign.bulletin)
    ranking = RunningStandings(campaign)
    ranking.add(campaign.battles.values(), campaign.rounds)
    for key, army in campaign.armies.items():
        ranking.tallies[key].merit = army.merit
    keys = {key: ranking.ranking_key(key) for key in campaign.armies}
    order = ranked(keys)
    rows: list[Standing] = []
    for number, key in enumerate(order, 1):
        place = rows[-1].place if rows and rows[-1].ranking_key == keys[key] else number
        ahead_on = _tie_break(campaign, keys[key], keys[order[number]]) if number < len(order) else None
        rows.append(Standing(place, campaign.armies[key], ranking.tallies[key], keys[key], ahead_on))
    return rows


def _as_posted(campaign: Campaign, bulletin: Bulletin) -> list[Standing]:
    """Return the organiser's standings, for a member's copy. An entry not yet accepted comes last."""
    rows = []
    for row in bulletin.standings:
        if army := campaign.armies.get(row.army):
            tally = ResultTally(
                Counter(won=row.won, drawn=row.drawn, lost=row.lost), row.byes, row.scored, row.conceded
            )
            ranking_key = RankingKey(
                row.wins, row.drawn, row.scored - row.conceded, army.merit, -row.lost, row.opposition
            )
            rows.append(Standing(row.place, army, tally, ranking_key, None))
    entries = (army for key, army in campaign.armies.items() if not bulletin.row(key))
    nothing = RankingKey(0, 0, 0, Fraction(), 0, Fraction())
    return rows + [
        Standing(len(bulletin.standings) + 1, army, ResultTally(), nothing, None) for army in entries
    ]


def ranked(keys: dict[str, RankingKey]) -> list[str]:
    """Return the armies' ids, the best first. Equals stay in the order in which they joined."""
    return sorted(keys, key=keys.__getitem__, reverse=True)


def tie_breaks(campaign: Campaign) -> dict[str, Message]:
    """Return the tie-breaks that this campaign uses, in order, by their field of `RankingKey`."""
    found = {}
    if has_scores(campaign):
        found["margin"] = Message("campaign.tie-margin")
    if figure := next((key for army in campaign.armies.values() for key in army.standing()), None):
        found["merit"] = campaign_words(campaign.game.id, f"column-{figure}")
    found["fewer_losses"] = Message("campaign.tie-losses")
    if campaign.rounds:
        found["opposition"] = Message("campaign.tie-opposition")
    return found


def has_scores(campaign: Campaign) -> bool:
    return any(fought.battle.score for fought in campaign.battles.values())


def _tie_break(campaign: Campaign, upper: RankingKey, lower: RankingKey) -> Message | None:
    differing = (
        name for name, mine, theirs in zip(RankingKey._fields, upper, lower, strict=True) if mine != theirs
    )
    deciding = next(differing, None)
    return tie_breaks(campaign).get(deciding) if deciding else None


def side_score(campaign: Campaign) -> SideScore | None:
    """Return the wins of each side, or None unless the armies are of several."""
    known = {side.key: side for army in campaign.armies.values() if (side := army.side)}
    if len(known) < 2:
        return None
    wins, draws = Counter[str](), 0
    for fought in campaign.battles.values():
        first, second = (_common_side([each.army for each in side]) for side in fought.sides)
        if first and second and first != second and not fought.battle.forfeit:
            wins[first] += fought.battle.winner is not None
            draws += fought.battle.winner is None
    return SideScore(
        [(side, wins[side.key]) for side in sorted(known.values(), key=lambda s: s.order)], draws
    )


def _common_side(armies: Sequence[AnyCampaignArmy]) -> str | None:
    keys = {army.side.key if army.side else None for army in armies}
    return keys.pop() if len(keys) == 1 else None
