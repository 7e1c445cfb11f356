"""A season's links in the questionnaire, between an organiser and a member."""

from pathlib import Path

import pytest

from tests.season.club import SITE, Host, Member


@pytest.fixture
def host(muster):
    host = Host(muster)
    host.start(rohan="rohan", mordor="mordor")
    return host


def test_a_member_follows_a_bulletin_and_the_organiser_accepts_his_step(play, host):
    shared = play("campaign", "c.toml", "share", "post the bulletin", SITE, "")
    bulletin = Path("output/c-link.txt").read_text().strip()
    assert bulletin.startswith(f"{SITE}#") and bulletin in shared.result.out

    followed = ["follow", f"Look: {bulletin} !", "mine", "", "rohan"]
    member = play("campaign", *followed, "player", "Anne", "", "send", "", "")
    assert "Sent: " in member.screens[-1] and "Draw" not in member.seen
    assert host.army("rohan")["player"] is None

    play("campaign", "c.toml", "receive", "output/mine-link.txt", "accept", "")
    assert host.army("rohan")["player"] == "Anne"


def test_a_refusal_reaches_the_member_with_its_reason(play, host, muster):
    member = Member(muster, "rohan").follow(host.post())
    member.ok("retire", "rohan")
    play("campaign", "c.toml", "receive", member.send(), "refuse", "Stay a round", "")
    assert "Stay a round" in play("campaign", "rohan-copy", "receive", host.post(), "").seen


def test_a_decision_left_for_later_writes_nothing(play, host, muster):
    member, before = Member(muster, "rohan").follow(host.post()), Path("c.toml").read_bytes()
    member.ok("retire", "rohan")
    play("campaign", "c.toml", "receive", member.send(), "later")
    assert Path("c.toml").read_bytes() == before


def test_the_links_of_a_chat_that_are_not_taken_are_named(play, host, muster):
    member = Member(muster, "rohan").follow(bulletin := host.post())
    member.ok("retire", "rohan")
    seen = play("campaign", "c.toml", "receive", f"{bulletin} and {member.send()}", "later").seen
    assert "passed over: bulletin" in seen
