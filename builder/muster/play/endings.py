"""Tells when a game has been decided, proposes its result, and writes it out once it is agreed."""

from dataclasses import dataclass

from muster.campaign.battles.accounts import list_digest, ready_in, winner_first
from muster.campaign.battles.commands import score_problem
from muster.campaign.battles.dates_and_scores import shown_date
from muster.campaign.battles.losses import FieldedList
from muster.campaign.rounds.description import waiting_seatings
from muster.campaign.state import Campaign
from muster.files.fields import FORMAT
from muster.play.files import Ending, ReportedArmy, ResultFile
from muster.play.live_game import LiveGame
from muster.text.findings import refusal
from muster.text.language import Message, Words, t

_OUTCOMES = {0: "won", 1: "lost", None: "drawn"}  # By the side that wins.


@dataclass(frozen=True)
class ProposedEnding:
    """The result as the marks give it. The players may enter another."""

    reason: Words  # Why the battle is over, if it is.
    outcome: str  # Empty if the marks cannot tell.
    score: tuple[int, int] | None


def proposed_ending(play: LiveGame) -> ProposedEnding:
    board = None if play.scoreboard and play.scoreboard.lacks_attacker else play.scoreboard
    wiped_out = [side for side in range(len(play.names)) if play.rules.is_wiped_out(play.marks, side)]
    outcome, score = (_OUTCOMES[board.leader], board.score) if board else ("", None)
    reason: Words = ""
    if board and board.has_winner:
        reason = Message("play.over-won", name=play.names_of_sides[board.leader or 0])
    elif wiped_out:
        reason = Message("play.over-wiped-out", names=[play.names[side] for side in wiped_out])
        outcome = _OUTCOMES[1 - wiped_out[0] if len(wiped_out) == 1 else None]
    elif play.last_turn and play.turn > play.last_turn:
        reason = Message("play.over-last-turn", n=play.last_turn)
    # A side that is wiped out loses whatever it has scored, and a campaign refuses such a score.
    is_empty = wiped_out and score == (0, 0)
    if is_empty or _score_problem(outcome, score):
        score = None
    return ProposedEnding(reason, outcome, score)


def _score_problem(outcome: str, score: tuple[int, int] | None) -> str | None:
    """Return the key of the refusal that a score deserves, if any. The first army's points come first."""
    _, winners_score_first = winner_first((), outcome, score)
    return score_problem(winners_score_first, drawn=outcome == "drawn")


def result_of(play: LiveGame, ending: Ending) -> ResultFile:
    """Return the result of a game that ends so, or refuse a score that belies its outcome."""
    if problem := _score_problem(ending.outcome, ending.score):
        raise refusal(problem)
    content = play.content
    own, *foes = (_reported(play, side) for side in range(len(content.armies)))
    return ResultFile(
        format=FORMAT,
        game=content.game,
        result=content.play,
        date=content.date,
        campaign=content.campaign,
        name=ending.name,
        outcome=ending.outcome,
        score=ending.score,
        armies=(own, foes[0] if foes else ReportedArmy(name=ending.foe)),
        complete=True,
    )


def _reported(play: LiveGame, side: int) -> ReportedArmy:
    choices, losses = play.documents[side].choices, play.rules.losses(play.marks, side)
    army = play.content.armies[side].army  # An opponent that is a mere list may be only a stand-in.
    digest = list_digest(play.content.armies[side].choices)
    fielded = FieldedList(digest=digest, units=ready_in(play.documents[side]))
    return ReportedArmy(
        name=choices.name,
        player=choices.player,
        army=army,
        fielded=fielded if side == 0 or army else None,
        facts=tuple(loss for _, loss in losses if loss.count),
    )


def final_result(play: LiveGame) -> ResultFile:
    if play.content.ending is None:
        raise refusal("play.not-over")
    return result_of(play, play.content.ending)


def usual_name(play: LiveGame, home: Campaign | None) -> str:
    """Return the name to propose for a battle: that of its table, if its two armies are paired."""
    ids = {army.army for army in play.content.armies}
    for seating in waiting_seatings(home) if home else ():
        if {army.id for army in seating.armies} == ids:
            return seating.battle_name
    return t("play.battle-of", date=shown_date(play.content.date))
