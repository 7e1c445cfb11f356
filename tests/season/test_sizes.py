"""Six rounds between eight members, who take whatever orders their game offers. The links must fit a chat."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from muster.campaign.armies.orders import order_offers
from muster.campaign.armies.refits import RefitArmy
from muster.campaign.battles.commands import RecordBattle
from muster.campaign.battles.losses import Loss
from muster.campaign.founding import start_campaign
from muster.campaign.reports.json_view import campaign_json
from muster.campaign.rounds.commands import PairRound
from muster.campaign.state import Campaign
from muster.campaign.steps.pending import WithMemberStep
from muster.game import find_game
from muster.season import accepting, bulletins, member, messages
from muster.text.findings import MusterError
from tests.support import STARTERS, force_file, opened

ADDRESS = "https://club-de-lyon.github.io/muster/#"
PLAYERS = ["Anne", "Benoît", "Chloé", "Damien", "Élodie", "François", "Gaëlle", "Hugo"]
NAMES = [
    "Garde de Meduseld",
    "Les Chacals du désert",
    "Compagnie franche",
    "Ost de minuit",
    "Vétérans de Zalga",
    "La Main blanche",
    "Éclaireurs du nord",
    "Légion perdue",
]


def armies(game, dice):
    """The game's starters, then forces of as many stock units as theirs."""
    found = [each for each in map(opened, STARTERS.values()) if each.game.id == game]
    if game == "sandstorm":
        designs = sorted(find_game(game).catalog().designs)
        for size in (4, 7) * 3:
            units = [{"design": design} for design in dice.sample(designs, size)]
            found.append(opened(force_file(*units, limit=20_000)))
    for document, name, player in zip(found * 2, NAMES, PLAYERS, strict=False):
        choices = document.choices.changed(name=name, player=player)
        yield type(document)(document.game, choices, document.context)


def losses(army, foe, dice):
    """A hard battle: about twenty boxes of the record sheets, or else a loss on most lines."""
    possible = [
        (kind.what, each)
        for kind in army.loss_kinds
        for each in kind.possible(army, [foe])
        if each.most and not kind.for_winners and (kind.what != "lost" or len(army.loss_kinds) < 3)
    ]
    chosen = dice.sample(possible, min(20, len(possible) * 2 // 3))
    return [
        Loss(
            what=what,
            count=dice.randint(1, min(e.most, 3 if what == "kills" else 30)),
            unit=e.unit,
            part=e.part,
        )
        for what, e in chosen
    ]


def taken(copy, command):
    with suppress(MusterError):
        return copy.followed_by(WithMemberStep(command).event(copy))
    return copy


def spent(copy, key, dice):
    """Three of the orders on offer, then a refit that changes one line."""
    for _ in range(3):
        if offers := [each for each in order_offers(copy.army(key)) if not each.refused]:
            offer = dice.choice(offers)
            with suppress(MusterError):
                values = {e.name: e.alternatives[0].value for e in offer.form_fields() if e.default is None}
                copy = taken(copy, offer.result(**values))
    army = copy.army(key)
    units = list(army.choices.units)
    line = units[index := dice.randrange(len(units))]
    if getattr(line, "equipment", None):
        units[index] = line.changed(equipment=line.equipment[:-1])
    elif line.size > 2:
        units[index] = line.changed(count=line.size + 1)
    refitted = army.document().with_choices(army.choices.changed(units=tuple(units)))
    return taken(copy, RefitArmy(key, refitted, army.counts(), army.choices.stored()))


def carried(message):
    link = ADDRESS + messages.fragment_of(message)
    return link, (
        messages.read_post if isinstance(message, messages.OrganiserPost) else messages.read_orders
    )(link)


def played_round(campaign, dice):
    """Yield each member's copy, once he has reported his battle and spent."""
    shared = member.copy_from(carried(bulletins.bulletin(campaign))[1])
    for table in campaign.rounds[-1].tables:
        first, second = map(shared.army, table.armies)
        told = {first.id: losses(first, second, dice), second.id: losses(second, first, dice)}
        name = f"Ronde {len(campaign.rounds)}, table {table.number}"
        battle = RecordBattle(name, table.armies, losses=told, score=(9, dice.randrange(9)))
        for key in table.armies:
            copy = shared.with_member(shared.member.changed(army=key))
            yield spent(copy.followed_by(WithMemberStep(battle).event(copy)), key, dice)


@pytest.mark.parametrize("game", ["middle-earth", "sandstorm"])
def test_the_links_of_a_season_fit_a_chat(game, monkeypatch):
    ids = Random(2)  # The rolls between battles follow from the campaign's id.
    monkeypatch.setattr("secrets.token_hex", lambda size: ids.randbytes(size).hex())
    dice, longest = Random(1), {"orders": 0}
    campaign = start_campaign(None, "La saison des tempêtes", list(armies(game, dice)), upkeep=True).campaign
    for _ in range(5):  # To be quick, these rounds' events go straight into the organiser's ledger.
        campaign = campaign.followed_by(PairRound("?").event(campaign))
        copies = enumerate(played_round(campaign, dice))
        events = [each.changed(step=None) for n, copy in copies for each in copy.events[1 + n % 2 :]]
        campaign = Campaign(campaign.game, campaign.head, [*campaign.events, *events])
    campaign = campaign.followed_by(PairRound("?").event(campaign))
    for copy in list(played_round(campaign, dice)):
        link, orders = carried(member.orders_of(copy))
        longest["orders"] = max(longest["orders"], len(link))
        (review,) = accepting.review(campaign, [(orders, accepting.Decision())])
        campaign = review.after
        assert review.is_clean, review.steps
        accepted, own = review.army.carried_over(), copy.army(copy.member.army).carried_over()
        # The leader may have gained since the bulletin, which only raises an underdog's reinforcements.
        assert Fraction(accepted.pop("reinforcements", 0)) >= Fraction(own.pop("reinforcements", 0))
        assert accepted == own
    campaign = campaign.followed_by(PairRound("?").event(campaign))
    link, post = carried(bulletins.bulletin(campaign))
    longest["bulletin"] = len(link)
    longest["own"] = max(len(carried(bulletins.bulletin(campaign, key))[0]) for key in campaign.armies)
    assert len(campaign.battles) == 24
    assert campaign_json(member.copy_from(post))["armies"] == campaign_json(campaign)["armies"]
    assert longest["bulletin"] <= 8_000 and longest["own"] <= 2_000 and longest["orders"] <= 2_000, longest
