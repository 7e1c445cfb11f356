"""The standings, with the reason for each place."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.armies.wording import campaign_words
from muster.campaign.battles.records import RecordedBattle
from muster.campaign.rounds.schedule import Round
from muster.campaign.state import Campaign
from muster.campaign.storage.member_records import Bulletin
from muster.lists.assessment import Side
from muster.text.amounts import add_up
from muster.text.language import Message

POSTED = ("place", "won", "drawn", "lost", "byes", "scored", "conceded", "opposition")  # In a bulletin's row.


@dataclass
class Standing:
    """One army's row of the standings."""

    army: AnyCampaignArmy
    place: int = 0  # Armies that nothing separates share it.
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0  # Those that count as a win.
    scored: int = 0
    conceded: int = 0
    opposition: Fraction = Fraction()  # The wins of those that it has met, allies as their mean.
    merit: Fraction = Fraction()  # The game's own tie-break.
    # The tie-break that puts it above the next, which has its wins and draws.
    ahead_on: Message | None = None

    @property
    def wins(self) -> int:
        return self.won + self.byes

    @property
    def margin(self) -> int:
        return self.scored - self.conceded

    def ranking(self) -> dict[str, int | Fraction]:
        """Return what ranks it, the weightiest first. More is better."""
        return {
            "wins": self.wins,
            "draws": self.drawn,
            "margin": self.margin,
            "merit": self.merit,
            "fewer_losses": -self.lost,
            "opposition": self.opposition,
        }


class RunningStandings:
    """Adds up results, and ranks the armies at any point on the way."""

    def __init__(self, campaign: Campaign) -> None:
        self.rows = {key: Standing(army) for key, army in campaign.armies.items()}
        self._has_rounds = bool(campaign.rounds)  # Otherwise the opposition counts for nothing.
        self._foes: defaultdict[str, list[tuple[str, ...]]] = defaultdict(list)  # Battle by battle.

    def add(self, battles: Iterable[RecordedBattle], rounds: Iterable[Round]) -> None:
        for fought in battles:
            for key, result in fought.results.items():
                row, (scored, conceded) = self.rows[key], result.score or (0, 0)
                setattr(row, result.result, getattr(row, result.result) + 1)
                row.scored += scored
                row.conceded += conceded
                row.merit = result.merit
                self._foes[key].append(result.foes)
        for each in rounds:
            for key in each.byes_won:
                self.rows[key].byes += 1
        for key, met in self._foes.items() if self._has_rounds else ():
            means = (Fraction(sum(self.rows[foe].wins for foe in foes), len(foes)) for foes in met)
            self.rows[key].opposition = add_up(means)

    def ranked(self) -> list[Standing]:
        """Return the rows, the best first. Equals stay in the order in which they joined."""
        return sorted(self.rows.values(), key=lambda row: [*row.ranking().values()], reverse=True)


@dataclass(frozen=True)
class SideScore:
    """Counts the battles between two sides of the game, such as Good and Evil."""

    wins: list[tuple[Side, int]]
    draws: int


def standings(campaign: Campaign) -> list[Standing]:
    if campaign.bulletin:
        return _as_posted(campaign, campaign.bulletin)
    running = RunningStandings(campaign)
    running.add(campaign.battles.values(), campaign.rounds)
    for row in running.rows.values():
        row.place, row.merit = 1, row.army.merit
    rows, words = running.ranked(), tie_breaks(campaign)
    for place, (upper, lower) in enumerate(pairwise(rows), 2):
        above, below = upper.ranking(), lower.ranking()
        deciding = next((name for name in above if above[name] != below[name]), "")
        upper.ahead_on = words.get(deciding)
        lower.place = place if deciding else upper.place
    return rows


def _as_posted(campaign: Campaign, bulletin: Bulletin) -> list[Standing]:
    """Return the organiser's standings, for a member's copy. An entry not yet accepted comes last."""
    posted = (row for row in bulletin.standings if row.army in campaign.armies)
    rows = [
        Standing(campaign.armies[row.army], **{key: getattr(row, key) for key in POSTED}) for row in posted
    ]
    entries = (army for key, army in campaign.armies.items() if not bulletin.row(key))
    return rows + [Standing(army, len(bulletin.standings) + 1) for army in entries]


def tie_breaks(campaign: Campaign) -> dict[str, Message]:
    """Return the tie-breaks that this campaign uses, in order, by their name in `Standing.ranking`."""
    found = {}
    if has_scores(campaign):
        found["margin"] = Message("campaign.tie-margin")
    if figure := next((key for army in campaign.armies.values() for key in army.ranking_figures()), None):
        found["merit"] = campaign_words(campaign.game.id, f"column-{figure}")
    found["fewer_losses"] = Message("campaign.tie-losses")
    if campaign.rounds:
        found["opposition"] = Message("campaign.tie-opposition")
    return found


def has_scores(campaign: Campaign) -> bool:
    if campaign.bulletin:
        return any(row.scored for row in campaign.bulletin.standings)
    return any(fought.battle.score for fought in campaign.battles.values())


def side_score(campaign: Campaign) -> SideScore | None:
    """Return the wins of each side, or None if the armies are of one. A member's copy cannot tell."""
    known = {side.key: side for army in campaign.armies.values() if (side := army.side)}
    if len(known) < 2 or campaign.bulletin:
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
