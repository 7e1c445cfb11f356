"""Replays one battle, and says what is kept of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, get_args

from muster.campaign.armies.army import Aftermath, ArmyInBattle
from muster.campaign.battles.dates_and_scores import shown_date
from muster.campaign.storage.events import Battle, LedgerPosition, Report
from muster.text.language import Message, Words, dot_joined, t

Result = Literal["won", "drawn", "lost"]
RESULTS: tuple[Result, ...] = get_args(Result)
_FORFEITS = {"won": "campaign.won-by-forfeit", "lost": "campaign.lost-by-forfeit"}


class ArmyResult(NamedTuple):
    """How one army came out of one battle."""

    result: Result
    score: tuple[int, int] | None  # Its own side's, then the other's.
    foes: tuple[str, ...]
    fielded: Fraction  # What it cost as it took the field, and what it was allowed.
    allowed: Fraction | None
    strength: Fraction  # These three are as the battle left them.
    limit: Fraction | None
    merit: Fraction


@dataclass(frozen=True)
class RecordedBattle:
    """A battle that stands, with its corrections applied."""

    number: int  # Of the event that first entered it.
    battle: Battle[Report]
    round: int  # 0 before any round is drawn.
    is_off_table: bool  # It belongs to a round, but settles none of its tables.
    sides: tuple[list[ArmyInBattle], list[ArmyInBattle]]  # The winners first.
    results: dict[str, ArmyResult]
    changed_by: int | None  # The last correction of this battle,
    earlier_changed_by: int | None  # and the last of an earlier battle that was entered after this one.

    def details(self, usual_scenario: str = "") -> str:
        """Return its day, its scenario unless that is the usual one, and whether it is beside its round."""
        battle = self.battle
        return dot_joined(
            shown_date(battle.date),
            "" if battle.scenario == usual_scenario else battle.scenario,
            t("campaign.extra") if self.is_off_table or battle.extra else "",
        )


def fight_battle(
    battle: Battle[Report],
    first: Sequence[ArmyInBattle],
    second: Sequence[ArmyInBattle],
    gains: Mapping[str, Fraction],
    moment: LedgerPosition,
) -> dict[str, ArmyResult]:
    """Apply a battle to the armies of its two sides, the winners first, and return their results by id.

    `gains` are those of the campaign's armies before it.
    """
    outcomes: tuple[Result, Result] = ("won", "lost") if battle.winner else ("drawn", "drawn")
    scores = battle.score, battle.score and battle.score[::-1]
    sides = list(zip((first, second), (second, first), outcomes, scores, strict=True))
    before = {
        army.id: (Fraction() if battle.forfeit else fielded.cost(fielded.worth), army.limit)
        for army, fielded, _ in (*first, *second)
    }
    for side, foes, result, _ in sides:
        _fight_side(battle, side, foes, result, moment)
    if first[0].army.upkeep and not battle.forfeit:
        highest = max({**gains, **{army.id: army.gains for army, _, _ in (*first, *second)}}.values())
        for side, foes, result, _ in sides:
            for own in side:
                _apply_upkeep(Aftermath(own, side, foes, highest, result, moment))
    results = {}
    for side, foes, result, score in sides:
        foe_ids = tuple(foe.army.id for foe in foes)
        for army, _, _ in side:
            if army.tournament:
                army.recover(moment)
            cost, allowed = before[army.id]
            after = army.strength(army.worth), army.limit, army.merit
            results[army.id] = ArmyResult(result, score, foe_ids, cost, allowed, *after)
    return results


def _fight_side(
    battle: Battle[Report],
    side: Sequence[ArmyInBattle],
    foes: Sequence[ArmyInBattle],
    result: Result,
    moment: LedgerPosition,
) -> None:
    words = _FORFEITS[result] if battle.forfeit else f"campaign.{result}-against"
    for army, _, _ in side:
        army.remember(moment)
        army.results[result] += 1
        army.last_battle = moment.number
        army.note(moment, words, battle=battle.name, foe=and_joined([foe.army.name for foe in foes]))
    if not battle.forfeit:
        side[0].army.fight(side, won=result == "won", battle=battle.name, moment=moment)


def _apply_upkeep(aftermath: Aftermath) -> None:
    """Apply the rules of upkeep to one army. Muster rolls what is left from earlier, so none is dodged."""
    army = aftermath.own.army
    overdue, army.state.rolls_due = army.state.rolls_due, []
    army.apply_upkeep(aftermath)
    for roll in overdue:
        if roll.unit in army.counts():
            army.settle_roll(roll, aftermath.moment)


def and_joined(names: Sequence[str]) -> Words:
    """Return names as "A, B and C"."""
    return Message("common.and", first=list(names[:-1]), last=names[-1]) if len(names) > 1 else names[0]
