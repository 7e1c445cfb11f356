"""Upkeep over simulated seasons, as the tables of docs/upkeep.md: `python -m tests.balance.seasons`.

Every step is a command of the campaign. `--club FILE` tries a club's figures, and `--seed` other seasons.
"""

import argparse
import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles

from muster.campaign.armies.orders import GiveOrder, order_offers
from muster.campaign.battles.accounts import winner_first
from muster.campaign.battles.commands import RecordBattle
from muster.campaign.battles.losses import Loss
from muster.campaign.founding import start_campaign
from muster.campaign.rounds.commands import PairRound
from muster.game import find_game
from muster.games.middle_earth.campaign.losses import banners_in
from muster.games.sandstorm.campaign.losses import LAYER_OF_LOSS
from muster.games.sandstorm.combat.dice import SeededDice
from muster.games.sandstorm.simulation.battle import SimulatedBattle
from muster.games.sandstorm.simulation.units import simulated_units
from muster.lists.assessment import total_of
from muster.lists.document import Document, context_for
from muster.lists.loading import imposed_club, open_list
from muster.resources import data_folder

ARMIES, ROUNDS = 6, 6
SANDSTORM_LIMIT, MIDDLE_EARTH_LIMIT = 5000, 500
SURVIVAL = {
    "won": (0.4, 0.8),
    "drawn": (0.3, 0.6),
    "lost": (0.1, 0.5),
}  # Of each model, drawn for each battle.
DRAWS, BANNER_TAKEN = 0.1, 0.25


class Season:
    def __init__(self, documents, limit, random, upkeep=True):
        self.random = random
        self.campaign = start_campaign(None, "Season", documents, limit, upkeep=upkeep).campaign
        self.armies = list(self.campaign.armies.values())

    def do(self, command):
        """Replay one more event in place: a campaign would replay them all, a hundred times a season."""
        campaign = self.campaign
        campaign.events.append(event := command.event(campaign))
        campaign._replay(campaign.revision, event)

    def tables(self):
        self.do(PairRound(""))
        return [[*map(self.campaign.army, table.armies)] for table in self.campaign.rounds[-1].tables]

    def record(self, armies, winner, losses):
        sides, _ = winner_first([army.id for army in armies], "lost" if winner else "won", None)
        told = {army.id: each for army, each in zip(armies, losses, strict=True)}
        self.do(RecordBattle(f"B{self.campaign.revision}", sides, drawn=winner is None, losses=told))

    def roll(self, army):
        """With the season's own dice, since Muster's follow from the campaign's random id."""
        while army.state.rolls_due:
            total = sum(self.random.randint(1, 6) for _ in range(army.dice_per_roll))
            self.do(GiveOrder("roll", army.id, army.state.rolls_due[0].unit, {"dice": total}))

    def take_all(self, army, kind):
        for offer in order_offers(army, kind):
            if not offer.refused:
                self.do(offer.result())


def random_force(name, context, random):
    """Return stock units within 5% of the limit: mechs for at least half of it, then any unit."""
    game = find_game("sandstorm")

    def document(keys):
        units = [{"id": f"{key}-{n}", "design": key} for n, key in enumerate(keys)]
        return Document(game, game.list_model(format=1, game=game.id, name=name, units=units), context)

    prices = {key: document([key]).assess().total for key in context.catalog.designs}
    mechs = [key for key in prices if not document([key]).assess().machines[0].chassis]
    while True:
        keys = []
        while (total := sum(prices[key] for key in keys)) < 0.95 * SANDSTORM_LIMIT:
            keys.append(random.choice(mechs if total < SANDSTORM_LIMIT / 2 else list(prices)))
        if total <= SANDSTORM_LIMIT:
            return document(keys)


def simulated_battle(armies, dice):
    """Return the winner, and each army's losses as the simulator's fighters have them at the end."""
    forces = [army.fielded_document().assess() for army in armies]
    battle = SimulatedBattle([simulated_units(force) for force in forces], dice)
    sides = [list(side) for side in battle.sides]
    winner = battle.fight()
    kills = Counter((1 - kill.side, kill.killer) for kill in battle.kills)
    return winner, [[loss for unit in side for loss in _losses(unit, kills)] for side in sides]


def _losses(unit, kills):
    key, fighter = unit.simulated.identity.id, unit.fighter
    before, after = unit.simulated.fighter_at_start.damage(), fighter.damage()
    lost = int(fighter.is_wrecked)
    if fighter.profile.is_troops:
        lost = (fighter.profile.strength if lost else after.soldiers) - before.soldiers
    yield Loss(what="lost", count=lost, unit=key)
    yield Loss(what="kills", count=kills[unit.side, unit.simulated.identity], unit=key)
    for what, layer in LAYER_OF_LOSS.items():
        taken = getattr(after, layer) - getattr(before, layer)
        # Units that are alike share a profile, and a campaign gives their parts the same ids.
        yield from (Loss(what=what, count=n, unit=key, part=part) for part, n in taken.items())


def repair_bill(army):
    return sum(map(total_of, army.repair_bills().values()))


def sandstorm_seasons(count, seed, club=None):
    """Return each measure's values. After a battle, a force strips its salvage, takes the repairs that Muster
    proposes, and promotes whom it may. It buys and sells nothing."""
    random, dice, found = Random(seed), SeededDice(seed), defaultdict(list)
    context = context_for(find_game("sandstorm"), club)
    for _ in range(count):
        season = Season(
            [random_force(f"f{n}", context, random) for n in range(ARMIES)], SANDSTORM_LIMIT, random
        )
        for number in range(1, ROUNDS + 1):
            if number == ROUNDS:
                fielded = [army.fielded_document().assess().total / army.limit for army in season.armies]
                found["weakest"].append(min(fielded))
            for armies in season.tables():
                winner, losses = simulated_battle(armies, dice)
                before = [army.purse - repair_bill(army) for army in armies]
                season.record(armies, winner, losses)
                for side, army in enumerate(armies):
                    season.roll(army)
                    season.take_all(army, "salvage")
                    bill, result = (
                        repair_bill(army),
                        "drawn" if winner is None else ("lost", "won")[winner == side],
                    )
                    found[f"net-{result}"].append(army.purse - bill - before[side])
                    found[f"afforded-{number}"].append(min(1, army.purse / bill) if bill else 1)
                    if any(field.default for field in next(order_offers(army, "overhaul")).form_fields()):
                        season.take_all(army, "overhaul")
                    season.take_all(army, "promote-earned")
        found["legends"].append(
            sum(unit.pilot.rank == "legend" for army in season.armies for unit in army.choices.units)
        )
    return found


def middle_earth_seasons(count, seed, club=None, upkeep=True):
    """Return each measure's values. The armies are the 500-point starters; results and survivors are drawn by lot."""
    random, found = Random(seed), defaultdict(list)
    starters = [open_list(path, club and club.path) for path in _middle_earth_starters()]
    for _ in range(count):
        lists = [starters[n % len(starters)] for n in range(ARMIES)]
        documents = [
            Document(d.game, d.choices.changed(name=f"a{n}"), d.context) for n, d in enumerate(lists)
        ]
        season = Season(documents, MIDDLE_EARTH_LIMIT, random, upkeep)
        for _ in range(ROUNDS):
            for armies in season.tables():
                winner = None if random.random() < DRAWS else random.randrange(2)
                results = ["drawn" if winner is None else ("lost", "won")[winner == side] for side in (0, 1)]
                losses = [list(_casualties(*each, random)) for each in zip(armies, results, strict=True)]
                if winner is not None and banners_in(armies[1 - winner].assessed()):
                    losses[winner].append(Loss(what="banners", count=int(random.random() < BANNER_TAKEN)))
                season.record(armies, winner, losses)
                for army in armies:
                    season.roll(army)
        limits = [army.limit for army in season.armies]
        found["lead"].append(max(limits) / min(limits) - 1)
        found["advances"] += [len(army.state.due) for army in season.armies]
        table = starters[0].context.catalog.injuries
        found["scars"] += [
            sum(table[key].lasting for keys in army.state.injuries.values() for key in keys)
            for army in season.armies
        ]
    return found


def _middle_earth_starters():
    return [data_folder("templates") / "starters" / f"{key}.toml" for key in ("rohan", "isengard", "erebor")]


def _casualties(army, result, random):
    survival = random.uniform(*SURVIVAL[result])
    for unit, count in army.counts().items():
        yield Loss(what="lost", unit=unit, count=sum(random.random() > survival for _ in range(count)))


def row(title, values, style, low=float("-inf"), high=float("inf")):
    """Print a measure's median, mean and outer tenths. Return whether the median misses its target."""
    values = [*map(float, values)]
    tenths, missed = quantiles(values, n=10, method="inclusive"), not low <= median(values) <= high
    cells = (format(each, style) for each in (median(values), mean(values), tenths[0], tenths[-1]))
    print(f"| {title} | {' | '.join(cells)}{' (missed)' if missed else ''} |", flush=True)
    return missed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=["sandstorm", "middle-earth"])
    parser.add_argument("--seasons", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--club", type=Path)
    options = parser.parse_args()
    club = imposed_club(options.club)
    game, missed = club.game.id if club else options.game, 0
    print("| Measure | Median | Mean | Lowest tenth | Highest tenth |\n|---|---|---|---|---|")
    if game in (None, "sandstorm"):
        found = sandstorm_seasons(options.seasons, options.seed, club)
        for number in range(1, ROUNDS + 1):
            missed += row(f"Repairs afforded, round {number}", found[f"afforded-{number}"], ".0%", 0.6, 0.9)
        missed += row("Share of its limit that the weakest fields, last round", found["weakest"], ".0%", 0.75)
        missed += row(
            "Pay less new repairs, after a win", found["net-won"], "+.0f", median(found["net-lost"])
        )
        row("Pay less new repairs, after a defeat", found["net-lost"], "+.0f")
        row("Legends in a season", found["legends"], ".1f")
    if game in (None, "middle-earth"):
        for upkeep, name in ((True, "with the switches"), (False, "by the text alone")):
            found = middle_earth_seasons(options.seasons, options.seed, club, upkeep)
            missed += row(
                f"Leader's limit over the last's, {name}", found["lead"], ".0%", 0, 0.25 if upkeep else 9
            )
            missed += row(f"Advances of an army, {name}", found["advances"], ".1f", 2 * upkeep, 3)
            if upkeep:
                row("Lasting marks on an army's heroes", found["scars"], ".1f")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
