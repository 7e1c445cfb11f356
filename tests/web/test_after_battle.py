"""The sequence after a battle, in the browser."""

import re
import shutil
from pathlib import Path

import pytest

from tests.support import STARTERS, club_file

AFTER = "/campaigns/war.toml/armies/lance/after"


@pytest.fixture
def fought(client):
    """The lance has lost, and its pay is too little for both of its wrecks."""
    for name in ("lance", "militia"):
        shutil.copy(STARTERS[name], ".")
    rates = {"pay-played": "1/10", "pay-underdog": "0", "repair-wreck": "1/2"}
    club_file("".join(f'[upkeep.{key}]\nvalue = "{value}"\n' for key, value in rates.items()), "sandstorm")
    assert 'value="purse" checked' in client.get("/campaigns/new/sandstorm").html
    client.post(
        "/campaigns/new/sandstorm",
        name="War",
        list=["lance.toml", "militia.toml"],
        upkeep="purse",
        club="club.toml",
    )
    harm = {f"lance:unit-{unit}:line": "wreck" for unit in ("fennec", "haboob")}
    return client.post(
        "/campaigns/war.toml/battle?a=lance&b=militia&after=lance", result="b", name="Oasis", **harm
    )


def step(page):
    return re.search(r'id="at-(\w+)"', page.html)[1]


def ticked(page):
    return re.findall(r'id="overhaul-([\w-]+)"[^>]* checked', page.html)


def test_the_sequence_goes_from_the_result_to_the_paper_and_resumes(client, fought):
    assert step(fought) == "rolls"
    page = client.post(fought.path, events=2, offer="roll", **{"dice-fennec": "1", "dice-haboob": "6"})
    assert step(page) == "income" and "pilot is wounded" in page.text and "+550" in page.text
    assert step(client.get(AFTER)) == "income"
    page = client.get(f"{AFTER}?step=spending")
    assert ticked(page) == ["fennec-wreck", "fennec-armour"]
    assert (
        "Fennec is rebuilt"
        in client.post(page.path, events=3, offer="overhaul", fennec="wreck", haboob="").text
    )
    assert step(client.get(AFTER)) == "spending"
    assert "a rookie stands in" in client.get(f"{AFTER}?step=finish").text


def test_too_dear_a_choice_is_refused_and_stays_ticked(client, fought):
    before = Path("war.toml").read_bytes()
    page = client.post(f"{AFTER}?step=spending", events=2, offer="overhaul", fennec="", haboob="wreck")
    assert "short" in page.refusal and ticked(page) == ["haboob-wreck"]
    assert Path("war.toml").read_bytes() == before


def test_a_refit_shows_its_price_and_a_game_has_only_what_is_fielded(client, fought):
    client.get("/campaigns/war.toml/armies/lance/refit")
    assert re.search(r"refit −\d+: \d+ short", client.edit("add-haboob").text)
    page = client.post("/play", source="war.toml", army="lance")
    assert "Khamsin" in page.text and "Fennec" not in page.text


def test_earned_promotions_and_the_line_up_are_each_one_form(client, fought):
    client.post("/campaigns/war.toml/battle?a=lance&b=militia", result="a", name="Well")
    page = client.get(f"{AFTER}?step=spending")
    assert re.findall(r'id="promote-earned-units-(\w+)"[^>]* checked', page.html) == ["khamsin", "varan"]
    page = client.post(page.path, events=3, offer="promote-earned", units="varan")
    assert "Varan: the pilot is now veteran" in page.text
    assert (
        "In reserve: Khamsin" in client.post(page.path, events=4, offer="line-up", **{"with": "varan"}).text
    )
