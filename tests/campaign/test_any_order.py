"""For any order of results, corrections, voids, refits and undos, the books add up.

The expected figures come from a plain record of the steps that stand, kept here.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from muster.campaign.armies.commands import GrantPoints
from muster.campaign.armies.refits import RefitArmy
from muster.campaign.battles.commands import ForfeitTable, RecordBattle, VoidBattle
from muster.campaign.battles.losses import Loss
from muster.campaign.battles.second_results import ResultDiffers
from muster.campaign.commands import NothingToRecord, UndoLast
from muster.campaign.founding import start_campaign
from muster.campaign.reports.json_view import campaign_json
from muster.campaign.rounds.commands import PairRound
from muster.campaign.storage.ledger import open_campaign, record_events
from muster.text.findings import MusterError
from tests.support import force_file, list_file, opened, warriors

ARMIES, FILE = "abcd", Path("season.toml")
SOME, FLAG, PICK = st.integers(0, 2), st.booleans(), st.integers(0, 99)


class MiddleEarth:
    """An army is a line of warriors at 6 points. A win earns a tenth of those who fought and came through."""

    limit = 30

    def file(self, key, size):
        return list_file(warriors(size, id="men"), file=f"{key}.toml")

    def losses(self, size, harm, reserves):
        return [
            Loss(what="lost", count=harm, unit="men"),
            Loss(what="left-behind", count=reserves, unit="men"),
        ]

    def check(self, key, army, books):
        won = [each for each in books.results.values() if each.sides[0] == key and not each.drawn]
        experience = sum(Fraction(6 * (each.fielded[key] - each.harm), 10) for each in won if each.fielded)
        assert army.state.experience == experience
        assert army.limit == self.limit + experience + books.granted[key]
        assert army.counts()["men"] == books.sizes[key]


class Sandstorm:
    """A force is some heavy mechs. The first takes the harm and makes the kills; the last may stay behind."""

    limit = 11_000

    def file(self, key, size):
        return force_file(*({"design": "haboob", "id": f"m{n}"} for n in range(size)), file=f"{key}.toml")

    def losses(self, size, harm, reserves):
        behind = [Loss(what="left-behind", count=int(n <= reserves), unit=f"m{size - n}") for n in (1, 2)]
        return [
            Loss(what="kills", count=harm, unit="m0"),
            Loss(what="armour", count=harm, unit="m0", part="ct"),
            *behind,
        ]

    def check(self, key, army, books):
        harm = sum(each.harm for each in books.results.values() if key in each.fielded)
        assert (army.ranking_figures()["kills"], army.damage["m0"].armour["ct"]) == (harm, harm)
        assert army.limit == self.limit + books.granted[key]
        assert len(army.counts()) == books.sizes[key]


@dataclass(frozen=True)
class Result:
    sides: tuple
    drawn: bool = False
    harm: int = 0
    listed: dict = field(default_factory=dict)  # Each army's size at the time, and how much of it fought.
    fielded: dict = field(default_factory=dict)
    extra: bool = False


@dataclass(frozen=True)
class Books:
    sizes: dict
    granted: Counter = field(default_factory=Counter)
    results: dict = field(default_factory=dict)
    tables: tuple = ()

    def is_open(self, pair):
        played = [set(each.sides) for each in self.results.values() if not each.extra]
        return played.count(set(pair)) < [*map(set, self.tables)].count(set(pair))


class Season(RuleBasedStateMachine):
    game, campaign = None, None

    @initialize()
    def start(self):
        lists = [opened(self.game.file(key, 5)) for key in ARMIES]
        FILE.unlink(missing_ok=True)
        self.campaign = start_campaign(FILE, "Season", lists, Fraction(self.game.limit)).campaign
        self.history, self.names = [Books(dict.fromkeys(ARMIES, 5))], (f"B{n}" for n in count())
        self.pair()

    @property
    def books(self):
        return self.history[-1]

    def record(self, command):
        self.campaign = self.campaign.followed_by(command.event(self.campaign))

    def teardown(self):
        """The file of all these events opens to the same state."""
        if self.campaign:
            record_events(FILE, lambda _: self.campaign.events[1:])
            assert campaign_json(open_campaign(FILE)) == campaign_json(self.campaign)

    def step(self, command, **changes):
        self.record(command)
        self.history.append(replace(self.books, **changes))

    def result(self, name, sides, drawn, harm, reserves, listed, **keys):
        losses = {key: self.game.losses(listed[key], harm, reserves) for key in sides}
        fielded = {key: listed[key] - reserves for key in sides}
        result = Result(tuple(sides), drawn, harm, listed, fielded, keys.get("extra", False))
        return RecordBattle(name, sides, drawn, losses, **keys), self.books.results | {name: result}

    @rule()
    def pair(self):
        self.step(PairRound())
        drawn = tuple(table.armies for table in self.campaign.rounds[-1].tables)
        self.history[-1] = replace(self.books, tables=self.books.tables + drawn)

    @precondition(lambda self: self.books.tables)
    @rule(pick=PICK, turned=FLAG, drawn=FLAG, harm=SOME, reserves=SOME)
    def table_result(self, pick, turned, drawn, harm, reserves):
        pair = self.books.tables[pick % len(self.books.tables)][:: -1 if turned else 1]
        if self.books.is_open(pair):
            command, results = self.result(next(self.names), pair, drawn, harm, reserves, self.books.sizes)
            return self.step(command, results=results)
        # A second result: whether it agrees or not, the results that stand are the same.
        try:
            with suppress(NothingToRecord):
                self.step(RecordBattle("Again", pair, drawn, score=(1, 1)))
        except ResultDiffers as clash:
            first = self.books.results[clash.first.battle.name]
            assert not first.fielded or first.drawn != drawn or (first.sides != pair and not drawn)

    @rule(order=st.permutations(ARMIES), drawn=FLAG, harm=SOME, reserves=SOME)
    def extra_battle(self, order, drawn, harm, reserves):
        command, results = self.result(
            next(self.names), order[:2], drawn, harm, reserves, self.books.sizes, extra=True
        )
        self.step(command, results=results)

    @precondition(lambda self: any(map(self.books.is_open, self.books.tables)))
    @rule(pick=PICK)
    def forfeit(self, pick):
        waiting = [key for pair in self.books.tables if self.books.is_open(pair) for key in pair]
        self.step(ForfeitTable(loser := waiting[pick % len(waiting)]))
        battle = self.campaign.events[-1]
        assert self.history[-2].is_open((battle.winner, loser))
        self.history[-1] = replace(
            self.books, results=self.books.results | {battle.name: Result((battle.winner, loser))}
        )

    @precondition(lambda self: any(each.fielded for each in self.books.results.values()))
    @rule(pick=PICK, turned=FLAG, drawn=FLAG, harm=SOME, reserves=SOME)
    def correct(self, pick, turned, drawn, harm, reserves):
        fought = [item for item in self.books.results.items() if item[1].fielded]
        name, old = fought[pick % len(fought)]
        sides = old.sides[:: -1 if turned else 1]
        command, results = self.result(
            name, sides, drawn, harm, reserves, old.listed, correcting=True, extra=old.extra
        )
        self.step(command, results=results)

    @precondition(lambda self: self.books.results)
    @rule(pick=PICK)
    def void(self, pick):
        name = list(self.books.results)[pick % len(self.books.results)]
        self.step(
            VoidBattle(name), results={key: each for key, each in self.books.results.items() if key != name}
        )

    @rule(key=st.sampled_from(ARMIES), size=st.integers(4, 7))
    def refit(self, key, size):
        """Only a refit that adds something may be refused."""
        command = RefitArmy(key, opened(self.game.file(key, size)))
        try:
            self.step(command, sizes=self.books.sizes | {key: size})
        except MusterError:
            assert size > self.books.sizes[key]

    @rule(key=st.sampled_from(ARMIES))
    def grant(self, key):
        points = self.game.limit // 2
        self.step(GrantPoints(key, points, "Why not"), granted=self.books.granted + Counter({key: points}))

    @precondition(lambda self: len(self.history) > 1)
    @rule()
    def undo(self):
        self.record(UndoLast())
        self.history.pop()

    @invariant()
    def the_books_add_up(self):
        results = self.books.results
        assert [each.battle.name for each in self.campaign.battles.values()] == list(results)
        for key, army in self.campaign.armies.items():
            own = [each for each in results.values() if key in each.sides]
            outcomes = Counter(
                "drawn" if each.drawn else "won" if each.sides[0] == key else "lost" for each in own
            )
            assert army.results == outcomes
            self.game.check(key, army, self.books)


@pytest.mark.parametrize("game", [MiddleEarth(), Sandstorm()], ids=["middle-earth", "sandstorm"])
def test_the_books_add_up_after_any_steps(game):
    machine = type("Machine", (Season,), {"game": game})
    run_state_machine_as_test(machine, settings=settings(max_examples=10, stateful_step_count=20))
