"""Campaigns as release 1.2 saved them, in format 3. They are frozen: never edit them to make a test pass."""

from fractions import Fraction
from math import ceil

from muster.campaign.reports.json_view import campaign_json
from muster.campaign.rounds.description import round_sheet
from muster.campaign.storage.ledger import open_campaign
from tests.support import DATA


def frozen(game):
    campaign = open_campaign(DATA / "format-1.2" / f"{game}-campaign.toml")
    assert campaign.lapsed == []
    return campaign, {army["id"]: army for army in campaign_json(campaign)["armies"]}


def test_a_middle_earth_campaign_with_a_void_a_correction_an_injury_an_advance_and_a_forfeit():
    campaign, armies = frozen("middle-earth")
    assert [each.battle.name for each in campaign.battles.values()] == ["Fords", "Round 2, table 1"]
    assert round_sheet(campaign, 1).briefing.choice.id == "pitched-battle"
    assert campaign.rounds[1].absent == ("rohan",)
    results = {key: (army["won"], army["lost"], army["retired"]) for key, army in armies.items()}
    assert results == {"rohan": (1, 0, False), "mordor": (1, 1, False), "gondor": (0, 1, False)}

    # Of ten warriors at 6, one stayed behind and two fell. Their captain costs 45.
    experience = Fraction(7 * 6 + 45, 10)
    rohan, mordor = armies["rohan"], armies["mordor"]
    assert (Fraction(rohan["limit"]), rohan["strength"]) == (120 + experience, str(12 * 6 + 45))
    assert (rohan["scored"], rohan["units"][1]["advances"]) == (9, ["fight"])
    assert Fraction(mordor["limit"]) == 120 + experience // 4 + 10  # Reinforcements, then a grant.
    assert (mordor["experience"], mordor["units"][1]["injuries"]) == ("0", ["old-wound"])


VARAN, FENNEC, RIFLEMEN = 1352, 767, 114
UNSPENT = 4000 - VARAN - FENNEC - RIFLEMEN


def test_a_sandstorm_winner_salvages_repairs_and_promotes():
    campaign, armies = frozen("sandstorm")
    assert [each.battle.name for each in campaign.battles.values()] == ["Oasis", "Ridge"]
    assert round_sheet(campaign, 1).briefing.choice.id == "the-well"
    pay = 2 * 4000 // 5 + 4000 // 20 + 4000 // 40  # For two battles, a win and a draw.
    armour, ammunition = ceil(VARAN / 4 * 10 / 217), 50 * 2 // 10
    soldiers = ceil(RIFLEMEN / 3 * 6 / 30) - ceil(RIFLEMEN / 3 * 2 / 30)
    assert int(armies["a"]["purse"]) == UNSPENT + pay + FENNEC // 10 - armour - ammunition - soldiers

    # A rank and a point of Pilotage each add 5% to a price, and so to the limit.
    assert int(armies["a"]["limit"]) == 4000 + round(VARAN / 10) + round(FENNEC / 20) + round(RIFLEMEN / 20)
    units = [(unit["kills"], unit["soldiers_lost"], unit["in_reserve"]) for unit in armies["a"]["units"]]
    assert units == [(5, 0, False), (0, 0, False), (0, 2, True)]


def test_a_sandstorm_loser_rebuilds_his_wreck_takes_a_grant_and_sells():
    campaign, armies = frozen("sandstorm")
    pay = 4000 // 5 + FENNEC * 3 // 20 + 4100 // 5 + 4100 // 40  # The wreck left him the underdog.
    wreck = ceil(FENNEC / 4) + ceil(FENNEC / 4 * 49 / 105)  # Half of each location, rounded down.
    assert int(armies["b"]["purse"]) == UNSPENT + pay - wreck + 100 + RIFLEMEN // 2
    assert (armies["b"]["limit"], armies["b"]["strength"]) == ("4100", str(VARAN + FENNEC))
    assert [record.battles for record in campaign.army("b").hero_records()] == [2, 1]  # One had a stand-in.
