"""An army is open in the editor while another terminal records something about it."""

from pathlib import Path

import pytest

from muster.campaign.armies.refit_editor import ArmyEditor
from muster.campaign.armies.refits import RefitClash
from muster.campaign.storage.ledger import open_campaign
from muster.lists.drafts import Draft, left_drafts
from tests.campaign.organiser import Organiser, evil, good
from tests.support import JACKAL, force_file, take, unit, warriors

FILE = Path("c.toml")


@pytest.fixture
def club(muster):
    club = Organiser(muster)
    club.ok("start", force_file(JACKAL, {"design": "fennec"}, file="red.toml"))
    return club


def red():
    return open_campaign(FILE).army("red").choices


def test_a_promotion_outlasts_a_renaming(club):
    editor = ArmyEditor(FILE, "red")
    club.ok("promote", "red:chacal")
    take(editor, "list-name", name="Les Rouges")
    take(editor, "machine-name", "chacal", name="Loup")
    take(editor, "pilot", "chacal", piloting=2, name="Ana")
    editor.record()
    pilot = red().unit("chacal").pilot
    assert (red().name, red().unit("chacal").name, pilot.name, pilot.rank) == (
        "Les Rouges",
        "Loup",
        "Ana",
        "veteran",
    )


def test_a_promotion_outlasts_a_draft_that_is_taken_up_later(club):
    editor = ArmyEditor(FILE, "red", Draft())
    take(editor, "list-name", name="Les Rouges")
    editor.close()
    club.ok("promote", "red:chacal")
    [left] = left_drafts()
    ArmyEditor.resuming(left, left.army).record()
    assert (red().name, red().unit("chacal").pilot.rank) == ("Les Rouges", "veteran")


def test_two_editors_keep_each_others_recruits_and_dismissals(club):
    first, second = ArmyEditor(FILE, "red"), ArmyEditor(FILE, "red")
    take(first, "duplicate", "chacal")
    take(first, "remove", "fennec")
    take(second, "list-name", name="Les Rouges")
    first.record()
    second.record()
    assert [each.key for each in red().units] == ["chacal", "chacal-2"] and red().name == "Les Rouges"


def test_a_clash_is_refused_once_and_loses_neither_sides_other_changes(club):
    editor = ArmyEditor(FILE, "red")
    club.ok("player", "red", "Ana")
    club.ok("promote", "red:chacal")
    take(editor, "list-player", player="Zoé")
    before = FILE.read_bytes()
    with pytest.raises(RefitClash, match="meanwhile"):
        editor.record()
    assert FILE.read_bytes() == before and editor.unsaved
    editor.record()
    assert (red().player, red().unit("chacal").pilot.rank) == ("Zoé", "veteran")


def test_the_dead_of_a_battle_entered_meanwhile_stay_dead(muster):
    club = Organiser(muster)
    club.ok(
        "start", good("red", unit("hama"), warriors(10), rulings={"casualties": "permanent"}), evil("blue")
    )
    editor = ArmyEditor(FILE, "red")
    club.beat("red", "blue", "--lost", "red:hama=1", "--lost", "red:warrior-of-rohan=4")
    take(editor, "list-name", name="Les Rouges")
    editor.record()
    assert [(each.key, each.count) for each in red().units] == [("warrior-of-rohan", 6)]
