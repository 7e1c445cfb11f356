"""A copy of a campaign that arrives in a folder which already has it."""

import shutil
from io import BytesIO
from pathlib import Path

import pytest

from muster.campaign.storage.ledger import open_campaign
from tests.campaign.organiser import Organiser, evil, good
from tests.support import DATA, write
from tests.web.client import Client


@pytest.fixture(params=["new", "stored"])
def club(request, muster):
    """The organiser has c.toml, and a player has a copy of it in his own folder."""
    club = Organiser(muster)
    if request.param == "new":
        club.ok("start", good("rohan"), evil("mordor"))
    else:
        shutil.copy(DATA / "format-1.1" / "season.toml", "c.toml")
    write("player/mine.toml", Path("c.toml").read_bytes())
    return club


def imported():
    player = Client(Path("player").absolute())
    player.post("/import", files=(BytesIO(Path("c.toml").read_bytes()), "c.toml"))
    return player


def files():
    return {path.name: path.read_bytes() for path in Path("player").glob("*.toml")}


def test_a_newer_copy_updates_the_campaign_and_makes_no_twin(club):
    club.pair()
    page = imported().page
    assert "brought up to date" in page.text and page.path == "/campaigns/mine.toml"
    assert files() == {"mine.toml": Path("c.toml").read_bytes()}


def test_an_older_copy_or_the_same_is_recognised(club, muster):
    assert "older than" not in imported().page.text
    muster.ok("campaign", "pair", "player/mine.toml")
    before = files()
    assert "older than yours" in imported().page.text and files() == before


def test_copies_that_have_diverged_are_both_kept_and_told_apart(club, muster):
    army = club.state()["armies"][0]["id"]
    muster.ok("campaign", "retire", "player/mine.toml", army)
    club.pair()
    before, player = files(), imported()
    assert "diverged" in player.page.text and files() == before | {"c.toml": Path("c.toml").read_bytes()}
    listed = player.get("/campaigns").text
    assert "(mine.toml) has 1 step that the other lacks, the last being: Retire an army" in listed
    assert "(c.toml) has 1 step that the other lacks, the last being: Draw of round " in listed
    club.pair()
    assert "brought up to date" in imported().page.text and files()["mine.toml"] == before["mine.toml"]


def test_two_campaigns_that_start_alike_are_not_copies(muster):
    for name in ("one", "two"):
        muster.ok("campaign", "start", f"{name}.toml", good("rohan"), "--name", "War")
    assert open_campaign(Path("one.toml")).id != open_campaign(Path("two.toml")).id
