"""A member keeps up his force on his own copy, and the organiser's ends the same."""

from pathlib import Path

from muster.season.accepting import Decision, answer
from muster.season.messages import read_orders
from tests.season.club import Member


def test_rolls_salvage_repairs_and_reserves_travel_both_ways(muster, host):
    host.start("--upkeep", lance="lance", militia="militia")
    host.pair()
    member = Member(muster, "lance").follow(host.post())
    harm = ["--lost", "lance:fennec=1", "--lost", "militia:tortoise=1", "--armour", "lance:varan:hd=2"]
    member.ok("battle", "--name", "Oasis", "--winner", "lance", "--loser", "militia", *harm)
    host.accept(member.send())
    member.follow(host.post("--army", "lance"))  # What is still due comes back with the bulletin.
    assert "For the victory" in member.ok("after", "lance").out
    member.ok("roll", "lance:varan", "--dice", "1")
    member.ok("roll", "lance")
    member.ok("salvage", "lance", "--take", "buy")
    member.ok("overhaul", "lance")
    member.ok("line-up", "lance", "--with", "tortoise", "--with", "varan")
    host.accept(member.send())
    kept, own = host.army("lance"), member.army()
    assert (kept["purse"], kept["units"]) == (own["purse"], own["units"])
    assert [each["id"] for each in kept["units"] if not (each["in_reserve"] or each["wrecked"])] == [
        "varan",
        "tortoise",
    ]
    assert member.follow(host.post()).army()["units"] == kept["units"]


def reporting(muster, host):
    host.start("--upkeep", lance="lance", militia="militia")
    host.pair()
    return [Member(muster, name).follow(host.post()) for name in ("lance", "militia")]


def test_a_roll_stays_with_its_pilot_when_the_opponent_reports_another_wreck(muster, host):
    lance, militia = reporting(muster, host)
    won = ["battle", "--name", "Oasis", "--winner", "militia", "--loser", "lance", "--lost", "lance:haboob=1"]
    militia.ok(*won, "--lost", "lance:fennec=1")
    lance.ok(*won)
    lance.ok("roll", "lance", "--dice", "1")
    host.accept(militia.send(), lance.send())
    assert [each["id"] for each in host.army("lance")["units"] if each["pilot_wounded"]] == ["haboob"]


def test_an_overruled_result_leaves_no_loss_behind_and_its_sender_is_told(muster, host):
    lance, militia = reporting(muster, host)
    militia.ok(
        "battle", "--name", "Oasis", "--winner", "militia", "--loser", "lance", "--lost", "lance:fennec=1"
    )
    militia.ok("salvage", "militia", "--take", "strip")
    host.accept(militia.send())
    lance.ok(
        "battle", "--name", "Oasis", "--winner", "lance", "--loser", "militia", "--armour", "lance:varan:hd=2"
    )
    answer(Path("c.toml"), [(read_orders(lance.send()), Decision("take-second"))])
    assert not any(each["wrecked"] for each in host.army("lance")["units"])
    assert "no longer applies" in host.ok("show").out
    told = " ".join(militia.follow(host.post()).shown().split())
    assert "replaced or withdrawn this result" in told and "It no longer applies" in told
    host.pair()
    assert "no longer applies" not in host.ok("show").out


def test_a_member_whose_result_is_not_kept_still_has_the_losses_that_he_owns_to(muster, host):
    lance, militia = reporting(muster, host)
    militia.ok("battle", "--name", "Oasis", "--winner", "militia", "--loser", "lance")
    host.accept(militia.send())
    lance.ok(
        "battle", "--name", "Oasis", "--winner", "lance", "--loser", "militia", "--lost", "lance:haboob=1"
    )
    lance.ok("roll", "lance", "--dice", "1")
    answer(Path("c.toml"), [(read_orders(lance.send()), Decision("keep-first"))])
    assert [each["winner"] for each in host.state()["battles"]] == ["militia"]
    harmed = [each["id"] for each in host.army("lance")["units"] if each["wrecked"] and each["pilot_wounded"]]
    assert harmed == ["haboob"]
