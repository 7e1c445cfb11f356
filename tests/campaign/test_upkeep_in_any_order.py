"""Whatever is done, corrected or withdrawn, the purse is the sum of its receipts and the ledger opens."""

from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

import pytest

from muster.campaign.armies.after_battle import AfterBattle
from muster.campaign.armies.orders import order_offers
from muster.campaign.armies.refits import RefitArmy
from muster.campaign.battles.commands import RecordBattle, VoidBattle
from muster.campaign.battles.losses import Loss
from muster.campaign.commands import UndoLast
from muster.campaign.founding import start_campaign
from muster.campaign.recording import record
from muster.campaign.reports.json_view import campaign_json
from muster.campaign.reports.summary import history
from muster.campaign.storage.events import Order
from muster.campaign.storage.ledger import open_campaign
from muster.lists.assessment import total_of
from muster.offers import OneOfField, SeveralOfField
from muster.text.findings import MusterError
from tests.balance import seasons
from tests.support import STARTERS, opened


def battle(campaign, dice):
    sides = dice.sample(list(campaign.armies), 2)
    losses = {}
    for army in map(campaign.army, sides):
        kinds = (kind for kind in army.loss_kinds if not kind.for_winners)
        fielded = army.as_it_stood(None, army.line_up())
        possible = [(kind.what, each) for kind in kinds for each in kind.possible(fielded, []) if each.most]
        chosen = [
            (what, each) for what, each in possible if dice.random() < (0.4 if what == "lost" else 0.05)
        ]
        losses[army.id] = [
            Loss(what=what, count=dice.randint(1, min(each.most, 6)), unit=each.unit, part=each.part)
            for what, each in chosen
        ]
    return RecordBattle(f"B{campaign.revision}", sides, losses=losses)


def order(army, dice):
    offers = [each for each in order_offers(army) if not each.refused]
    if not offers:
        return None

    def answer(field):
        values = [each.value for each in getattr(field, "alternatives", ())]
        if isinstance(field, SeveralOfField):
            return [value for value in values if dice.random() < 0.7]
        return dice.choice(values) if isinstance(field, OneOfField) else None

    offer = dice.choice(offers)
    return offer.make(**offer.fill(answer))


def trade(army, dice):
    unit = dice.choice(army.choices.units)
    choices = army.choices.removing(unit.key) if dice.random() < 0.4 else army.choices.adding(unit, "more")
    return RefitArmy(army.id, army.document().with_choices(choices), army.counts())


def command(campaign, dice):
    army, draw = dice.choice(campaign.active_armies()), dice.random()
    if draw < 0.2 or not campaign.battles:
        return battle(campaign, dice)
    old = dice.choice(list(campaign.battles.values()))
    if draw < 0.25:
        return VoidBattle(old.battle.name)
    if draw > 0.93:
        return UndoLast()
    if draw < 0.35:
        return replace(battle(campaign.before(old.number), dice), name=old.battle.name, correcting=True)
    return trade(army, dice) if draw < 0.5 else order(army, dice)


def balance(army):
    return sum(total_of(note.receipt or ()) for note in army.history)


def check(before, after):
    """`after` was read from the file, with the step that `before` lacks."""
    event = after.events[-1]
    for key, army in after.armies.items():
        if army.purse is not None:
            assert army.purse == max(0, balance(army))
            assert army.fielded_document().assess().total <= army.limit
            if isinstance(event, Order):  # Only a correction or a void can leave a debt.
                assert balance(army) >= min(0, balance(before.armies[key]))


@pytest.mark.parametrize(("lists", "seed"), [(("lance", "militia"), 1), (("rohan", "mordor"), 1)])
def test_the_books_balance(lists, seed):
    dice = Random(seed)
    path = Path("c.toml")
    drawn_id = start_campaign(path, "Any", [opened(STARTERS[key]) for key in lists], upkeep=True).campaign.id
    path.write_bytes(path.read_bytes().replace(drawn_id.encode(), b"seeded"))
    campaign = open_campaign(path)  # It takes each event without ever being read again.
    for _ in range(35):
        try:
            if not (step := command(campaign, dice)):
                continue
            outcome = record(path, step)
        except MusterError:
            continue
        check(campaign, outcome.campaign)
        campaign = campaign.followed_by(step.event(campaign))
    assert campaign_json(campaign) == campaign_json(open_campaign(path))
    assert campaign.revision > 15
    assert [lapse for lapse in campaign.lapsed if lapse.event.kind == "battle"] == []
    for army in campaign.armies.values():
        assert list(history(army)) and list(AfterBattle(campaign, army.id).overview())


def test_a_simulated_season_leaves_choices_to_make_and_nobody_behind():
    """One season of each game, with wide margins. docs/upkeep.md has the figures over many."""
    found = seasons.sandstorm_seasons(1, seed=1)
    afforded = [share for number in range(1, seasons.ROUNDS + 1) for share in found[f"afforded-{number}"]]
    assert 0.5 < mean(afforded) < 0.97 and found["weakest"][0] > 0.6
    found = seasons.middle_earth_seasons(1, seed=1)
    assert found["lead"][0] < 0.25 and 1 <= mean(found["advances"]) <= 3
