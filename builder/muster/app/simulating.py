"""Fighting two lists against each other many times, and saying how it went."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from muster.core.codes import SimulationCode
from muster.core.model.assessment import Assessment
from muster.core.model.findings import refusal
from muster.core.model.game import game_names
from muster.core.model.simulation import Combatant, Loss, Odds, Simulator
from muster.core.resources import Table, game_part, has_part
from muster.core.text.amounts import round_half_up
from muster.core.text.language import Words, t

_PART = ("simulation", "plugin")
_CAUSES_SHOWN = 3


@dataclass(frozen=True)
class Simulation:
    armies: tuple[Assessment, Assessment]
    seed: int
    odds: Odds
    conditions: Words


def can_simulate(game: str) -> bool:
    return has_part(game, *_PART)


def simulate(
    first: Assessment,
    second: Assessment,
    games: int | None = None,
    seed: int = 0,
    step: Callable[[int, int], None] | None = None,
) -> Simulation:
    """Without `games`, as many as the game thinks a short wait. `step` is told of each game done."""
    names = game_names()
    if first.game != second.game:
        raise refusal(SimulationCode.OTHER_GAME, first=names[first.game], second=names[second.game])
    if not can_simulate(first.game):
        able = [name for game, name in names.items() if can_simulate(game)]
        raise refusal(SimulationCode.NO_SIMULATION, game=names[first.game], games=able)
    simulator: Simulator[Assessment] = game_part(first.game, Simulator, *_PART)
    bearable = simulator.games_for(first, second)
    if games is not None and not 1 <= games <= bearable.most:
        raise refusal(SimulationCode.BAD_GAMES, games=games, most=bearable.most)
    odds = simulator.simulate(first, second, games or bearable.usual, seed, step)
    return Simulation((first, second), seed, odds, simulator.conditions())


def _tenths(value: Fraction) -> Fraction:
    return Fraction(round_half_up(value * 10), 10)


def simulation_json(simulation: Simulation) -> Table:
    odds = simulation.odds
    kills = [
        {
            "side": loss.side,
            "unit": loss.victim.id,
            "by": loss.killer.id if loss.killer else None,
            "cause": loss.cause,
            "games": loss.games,
        }
        for loss in odds.losses
    ]
    return {
        "games": odds.games,
        "wins": list(odds.wins),
        "draws": odds.draws,
        "turns": float(_tenths(odds.turns)),
        "kills": kills,
    }


def simulation_lines(simulation: Simulation) -> Iterator[str]:
    odds = simulation.odds
    names = [army.name or t("simulation.unnamed") for army in simulation.armies]
    if names[0] == names[1]:
        names = [f"{name} ({letter})" for name, letter in zip(names, "AB", strict=True)]
    yield t("simulation.heading", n=odds.games, seed=simulation.seed, turns=_tenths(odds.turns))
    for name, army, wins in zip(names, simulation.armies, odds.wins, strict=True):
        yield "  " + t("simulation.wins", name=name, points=army.total, n=wins, share=_percent(wins, odds))
    yield "  " + t("simulation.draws", n=odds.draws, share=_percent(odds.draws, odds))
    for side, name in enumerate(names):
        losses = [loss for loss in odds.losses if loss.side == side]
        yield from ("", t("simulation.losses" if losses else "simulation.no-losses", name=name))
        yield from (f"  {line}" for line in _loss_lines(losses, odds))
    yield from ("", t("simulation.caution", conditions=simulation.conditions, margin=odds.margin))


def _percent(games: int, odds: Odds) -> str:
    return t("common.percent", n=_tenths(Fraction(100 * games, odds.games)))


def _loss_lines(losses: list[Loss], odds: Odds) -> Iterator[str]:
    """Each unit with its most frequent ends. Enemies of one name are counted together."""
    totals: Counter[Combatant] = Counter()
    ends: dict[Combatant, Counter[str]] = {}
    for loss in losses:
        end = (
            t("simulation.killer", name=loss.killer.name, cause=loss.cause_name)
            if loss.killer
            else loss.cause_name
        )
        totals[loss.victim] += loss.games
        ends.setdefault(loss.victim, Counter())[str(end)] += loss.games
    namesakes = Counter(str(victim.name) for victim in totals)
    for victim, games in totals.most_common():
        name = (
            t("common.name-and-id", name=victim.name, id=victim.id)
            if namesakes[str(victim.name)] > 1
            else victim.name
        )
        causes = [f"{end} {_percent(count, odds)}" for end, count in ends[victim].most_common(_CAUSES_SHOWN)]
        yield t("simulation.loss", name=name, share=_percent(games, odds), causes=causes)
