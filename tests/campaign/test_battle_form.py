"""The browser's battle form, and an army's page."""

import re
from pathlib import Path

import pytest

from tests.campaign.organiser import Organiser, evil, good
from tests.support import force_file, unit, warriors
from tests.web.client import Client

CAMPAIGN = "/campaigns/c.toml"
FORM = f"{CAMPAIGN}/battle"
TYPED = {"result": "b", "name": "Gué", "score-a": "5", "score-b": "12", "red:lost:count.men": "3"}


@pytest.fixture
def client():
    return Client(Path())


@pytest.fixture
def club(muster):
    club = Organiser(muster)
    red = good("red", warriors(10, id="men"), warriors(1, "banner"))
    club.ok("start", red, evil("blue", unit("orc-warrior", "banner")), good("pink"), "--limit", 100)
    return club


@pytest.fixture
def mechs(muster):
    club = Organiser(muster)
    club.ok("start", *(force_file({"design": "varan"}, file=f"{key}.toml") for key in ("red", "blue")))
    return club


def boxes(page):
    """What a browser would post from the page's form as it is drawn, but for the armies."""
    found = {}
    for tag in re.findall(r"<input [^>]*>", page.html):
        keys = dict(re.findall(r'(\w+)="([^"]*)"', tag))
        if keys.get("type") not in ("checkbox", "radio") or " checked" in tag:
            found[keys["name"]] = keys.get("value", "")
    return found


@pytest.mark.parametrize(
    "change",
    [
        {"a": ["red", "pink"], "redraw": "1"},
        {"b": "", "redraw": "1"},
        {"date": "jamais"},
        {"red:lost:count.men": "99"},
    ],
    ids=["an ally", "a side cleared", "a bad date", "too many dead"],
)
def test_what_was_typed_is_still_there(club, client, change):
    posted = {"a": "red", "b": "blue", **TYPED, **change}
    page = client.post(FORM, **posted)
    kept = {name: value for name, value in posted.items() if name not in ("a", "b", "redraw")}
    assert kept.items() <= boxes(page).items()
    assert bool(page.refusal) != ("redraw" in change) and club.state()["battles"] == []


def test_each_side_has_its_own_score_and_only_the_winners_banners_count(club, client):
    banners = {"red:banners:count": "1", "blue:banners:count": "1"}
    assert not client.post(FORM, a="red", b="blue", **TYPED, **banners).refusal
    [battle] = club.state()["battles"]
    assert (battle["winner"], battle["score"], club.army("blue")["experience"]) == ("blue", [12, 5], "6")
    again = boxes(client.get(f"{FORM}?correct=Gué"))
    assert [again[name] for name in ("result", "score-a", "score-b", *banners)] == ["a", "12", "5", "0", "1"]


def test_models_are_left_behind_on_the_form_and_stay_so_through_a_correction(club, client):
    client.post(FORM, a="red", b="blue", result="a", name="Ford", **{"red:left-behind:count.men": "9"})
    assert club.army("red")["experience"] == "37/10"  # A warrior at 6, and the banner's bearer at 31.
    client.post(
        f"{FORM}?correct=Ford", **boxes(client.get(f"{FORM}?correct=Ford")) | {"red:lost:count.men": "1"}
    )
    assert club.army("red")["experience"] == "31/10"


def test_a_correction_does_not_overwrite_a_newer_one(club, client):
    club.beat("red", "blue", name="Ford")
    typed = boxes(client.get(f"{FORM}?correct=Ford")) | {"scenario": "Raid"}
    club.ok("correct", "--name", "Ford", "--winner", "blue", "--loser", "red")
    for _ in range(2):
        page = client.post(f"{FORM}?correct=Ford", a="red", b="blue", **typed)
        typed = boxes(page)
        assert "corrected since" in page.refusal and "Blue beat Red" in page.text
        assert (club.state()["battles"][0]["winner"], typed["scenario"]) == ("blue", "Raid")
    consent = re.search(r'name="replacing" value="(\d+)"', page.html)[1]
    client.post(f"{FORM}?correct=Ford", a="red", b="blue", replacing=consent, **typed)
    assert club.state()["battles"][0]["winner"] == "red"


def test_another_battle_entered_meanwhile_does_not_hold_up_a_correction(club, client):
    club.beat("red", "blue", name="Ford")
    typed = boxes(client.get(f"{FORM}?correct=Ford"))
    club.beat("pink", "blue")
    assert not client.post(f"{FORM}?correct=Ford", **typed | {"result": "draw"}).refusal


@pytest.mark.parametrize(
    ("change", "armour"),
    [
        ({}, {"la": 12, "ct": 3}),
        ({"armour.la": "10"}, {"la": 10, "ct": 3}),
        ({"armour.la": ""}, {"ct": 3}),
        ({"line": "bg 7"}, {"la": 7}),
        ({"line": "bg 7, jd 2", "armour.la": "10"}, {"la": 10, "rl": 2}),
    ],
)
def test_a_box_corrects_the_line_and_is_not_added_to_it(mechs, client, change, armour):
    mechs.beat("red", "blue", "--damage", "red:varan=bg 12, tc 3", name="Oasis")
    typed = boxes(client.get(f"{FORM}?correct=Oasis"))
    client.post(f"{FORM}?correct=Oasis", **typed | {f"red:unit-varan:{k}": v for k, v in change.items()})
    assert mechs.army("red")["units"][0]["armour"] == armour


def test_a_tables_second_result_is_typed_against_the_machines_as_they_came_to_it(mechs, client):
    mechs.pair()
    posted = {"a": "red", "b": "blue", "result": "draw", "name": "Oasis"}
    whole = {"red:unit-varan:line": "bg armour 12"}
    assert not client.post(FORM, **posted, **whole).refusal
    again = client.post(FORM, **posted, **{"red:unit-varan:line": "bg 12"})
    assert "already" in again.text and not again.refusal
    client.post(FORM, **posted, **{"red:unit-varan:line": "bg 11", "take-second": "1", "events": "3"})
    (varan,) = mechs.army("red")["units"]
    assert (varan["armour"], varan["structure"]) == ({"la": 11}, {})


def test_a_half_done_refit_shows_on_the_armys_page_with_the_present_limit(club, client):
    army = f"{CAMPAIGN}/armies/red"
    assert "under way" not in client.get(army).text
    client.get(f"{army}/refit")
    client.edit("count", "men", count=12)
    assert "under way, and not yet recorded 103 of 100" in client.get(army).text
    assert "3 over the limit" in client.post(f"{army}/record", version=client.page.version).refusal
    club.beat("red", "blue")
    assert "103 of 109.1" in client.get(army).text and "103 / 109.1" in client.get(f"{army}/refit").text
    client.close()
    restarted = Client(Path())
    page = restarted.post(f"{army}/record", version=restarted.get(army).version)
    assert "under way" not in page.text and club.army("red")["strength"] == "103"
