"""Runs a game's simulator on two lists, and reports the outcome as text or JSON."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from muster.game import find_game, game_names
from muster.lists.assessment import Assessment
from muster.play.simulator import GameCounts, Odds, Simulator, UnitIdentity
from muster.resources import Table
from muster.text.amounts import round_half_up
from muster.text.codes import SimulationCode
from muster.text.findings import refusal
from muster.text.language import Words, t

_CAUSES_SHOWN = 3


@dataclass(frozen=True)
class UnitLosses:
    """How often a unit was destroyed, and its most frequent ends. Shares are percentages of all games."""

    name: Words
    share: Fraction
    ends: list[tuple[str, Fraction]]


@dataclass(frozen=True)
class Simulation:
    armies: tuple[Assessment, Assessment]
    seed: int
    odds: Odds

    @property
    def names(self) -> list[str]:
        names = [army.name or t("simulation.unnamed") for army in self.armies]
        if names[0] == names[1]:
            return [f"{name} ({letter})" for name, letter in zip(names, "AB", strict=True)]
        return names

    @property
    def heading(self) -> str:
        return t("simulation.heading", n=self.odds.games, seed=self.seed, turns=_tenths(self.odds.turns))

    @property
    def caution(self) -> str:
        odds = self.odds
        return t(
            "simulation.caution",
            conditions=odds.conditions,
            margin=odds.margin,
            chance=odds.chance,
            tactics=odds.tactics,
        )

    def share(self, games: int) -> Fraction:
        return _tenths(Fraction(100 * games, self.odds.games))

    def unit_losses(self, side: int) -> Iterator[UnitLosses]:
        """Yield each unit of a side that was ever destroyed, the most often first.

        Enemies of one name are counted together.
        """
        ends: defaultdict[UnitIdentity, Counter[str]] = defaultdict(Counter)
        for loss, games in self.odds.kills.most_common():
            if loss.side == side:
                killer, cause = loss.killer, loss.cause_name
                end = t("simulation.killer", name=killer.name, cause=cause) if killer else str(cause)
                ends[loss.victim][end] += games
        namesakes = Counter(str(victim.name) for victim in ends)
        for victim, causes in sorted(ends.items(), key=lambda entry: -entry[1].total()):
            alone = namesakes[str(victim.name)] == 1
            yield UnitLosses(
                victim.name if alone else t("common.name-and-id", name=victim.name, id=victim.id),
                self.share(causes.total()),
                [(end, self.share(games)) for end, games in causes.most_common(_CAUSES_SHOWN)],
            )


def can_simulate(game: str) -> bool:
    return find_game(game).simulator is not None


def simulate(
    first: Assessment,
    second: Assessment,
    games: int | None = None,
    seed: int = 0,
    step: Callable[[int, int], None] | None = None,
) -> Simulation:
    """Fight two lists. Without `games`, fight as many as make a short wait. `step` hears of each."""
    simulator = _simulator(first, second)
    counts = simulator.games_for(first, second)
    if games is not None and not 1 <= games <= counts.most:
        raise refusal(SimulationCode.BAD_GAMES, games=games, most=counts.most)
    odds = simulator.simulate(first, second, games or counts.usual, seed, step)
    return Simulation((first, second), seed, odds)


def game_counts(first: Assessment, second: Assessment) -> GameCounts:
    return _simulator(first, second).games_for(first, second)


def _simulator(first: Assessment, second: Assessment) -> Simulator[Assessment]:
    names = game_names()
    if first.game != second.game:
        raise refusal(SimulationCode.OTHER_GAME, first=names[first.game], second=names[second.game])
    if (simulator := find_game(first.game).simulator) is None:
        able = [name for game, name in names.items() if can_simulate(game)]
        raise refusal(SimulationCode.NO_SIMULATION, game=names[first.game], games=able)
    return simulator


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
            "games": games,
        }
        for loss, games in odds.kills.most_common()
    ]
    return {
        "games": odds.games,
        "wins": list(odds.wins),
        "draws": odds.draws,
        "turns": float(_tenths(odds.turns)),
        "throws": float(_tenths(odds.throws)),
        "kills": kills,
    }


def simulation_lines(simulation: Simulation) -> Iterator[str]:
    odds, names = simulation.odds, simulation.names
    yield simulation.heading
    for name, army, wins in zip(names, simulation.armies, odds.wins, strict=True):
        share = _percent(simulation.share(wins))
        yield "  " + t("simulation.wins", name=name, points=army.total, n=wins, share=share)
    yield "  " + t("simulation.draws", n=odds.draws, share=_percent(simulation.share(odds.draws)))
    for side, name in enumerate(names):
        unit_losses = list(simulation.unit_losses(side))
        yield from ("", t("simulation.losses" if unit_losses else "simulation.no-losses", name=name))
        for each in unit_losses:
            causes = [f"{end} {_percent(share)}" for end, share in each.ends]
            yield "  " + t("simulation.loss", name=each.name, share=_percent(each.share), causes=causes)
    yield from ("", simulation.caution)


def _percent(share: Fraction) -> str:
    return t("common.percent", n=share)
