"""A season by command: only links pass between the organiser's file and the members' copies."""

from pathlib import Path

import pytest

from muster.campaign.battles.commands import RecordBattle
from muster.campaign.recording import preview
from muster.campaign.storage.ledger import open_campaign
from muster.files import links
from tests.campaign.organiser import evil, good
from tests.season.club import SITE, Member
from tests.support import club_file, list_file, opened, pdf_text, unit, warriors, write


def rohan(count=10, *options, file="rohan.toml"):
    units = unit("eomer", *options, id="eomer"), warriors(count, id="foot")
    return list_file(*units, file=file, name="Rohan", player="Anne", limit=200)


@pytest.fixture
def members(muster, host):
    """Rohan and Mordor, each of limit 200, are drawn against each other."""
    host.ok("start", rohan(), evil("mordor", unit("orc-warrior", count=10, id="orcs"), limit=200))
    host.pair()
    return [Member(muster, name).follow(host.post()) for name in ("rohan", "mordor")]


def won(member, *flags, winner="rohan", loser="mordor"):
    return member.ok("battle", "--name", "Ford", "--winner", winner, "--loser", loser, *flags)


def test_a_script_starts_a_campaign_with_no_army_and_invites_its_players(muster, host):
    assert "no army" in host("start", good("rohan"), "--game", "middle-earth").err
    host.ok("start", "--game", "middle-earth", "--limit", "100")
    anne = Member(muster, "anne")
    anne.ok("receive", host.post("--invite"))
    anne.ok("join", good("rohan", limit=900), "--player", "Anne")
    host.accept(anne.send())
    assert [(army["player"], army["limit"]) for army in host.state()["armies"]] == [("Anne", "100")]


def test_a_member_enters_under_the_campaigns_limit_and_club(muster, host):
    club = club_file("[profiles.warrior-of-rohan]\npoints = 9")
    host.ok("start", evil("mordor"), "--limit", "100", "--club", club)
    anne = Member(muster, "anne")
    assert "Invitation of" in anne.ok("receive", host.post("--invite")).out
    anne.ok("join", good("mordor", limit=900), "--player", "Anne")  # The organiser has that id already.
    entry = anne.send()
    assert entry.startswith(f"{SITE}#entry.1.")
    assert "--yes" in host.ok("receive", entry).out and len(host.state()["armies"]) == 1
    assert "90 of 100" in host.accept(entry)
    assert "Seen before" in host.accept(entry) and len(host.state()["armies"]) == 2
    assert "Accepted: Entry of" in anne.ok("receive", host.post()).out
    assert anne.army("mordor-2") == host.army("mordor-2")
    assert "is not your army" in anne.refused("retire", "mordor")


def test_a_result_and_a_refit_go_as_one_link_and_come_back_accepted(members, host):
    anne, _ = members
    won(anne, "--lost", "rohan:foot=3", "--score", "9-4")
    anne.ok("edit", "rohan", "--from", rohan(17, "bow", file="new.toml"))
    assert anne.shown().count("To send:") == 2
    link = anne.send()
    assert anne.shown().count("Sent:") == 2
    said = host.accept(link)
    assert "+ 7 × Warrior of Rohan" in said and "+ Bow" in said and "182 of 211.7 points · Legal" in said
    assert host.army("rohan")["limit"] == anne.army()["limit"] != "200"
    assert anne.ok("receive", host.post()).out.count("Accepted:") == 2
    assert anne.army() == host.army("rohan")
    assert (anne.army()["won"], anne.army()["scored"], anne.army()["units"][1]["count"]) == (1, 9, 17)
    assert "nothing to send" in anne.refused("send", "--url", SITE)


@pytest.mark.parametrize("order", [(0, 1), (1, 0), (0, 0, 1, 1), (1,)])
def test_links_that_come_twice_or_out_of_order_are_applied_once(members, host, order):
    anne, _ = members
    won(anne)
    sent = [anne.send()]
    anne.ok("edit", "rohan", "--from", rohan(12, file="new.toml"))
    sent.append(anne.send())
    for index in order:
        host.accept(sent[index])
    assert (host.army("rohan")["won"], host.army("rohan")["units"][1]["count"]) == (1, 12)
    assert Path("c.toml").read_text().count("answers =") == 2


@pytest.mark.parametrize("paired", [True, False])
def test_both_players_accounts_make_one_battle(muster, host, paired):
    host.ok("start", rohan(), evil("mordor", unit("orc-warrior", count=10, id="orcs"), limit=200))
    if paired:
        host.pair()
    anne, bob = (Member(muster, name).follow(host.post()) for name in ("rohan", "mordor"))
    won(anne, "--lost", "rohan:foot=3")
    won(bob, "--lost", "mordor:orcs=8")
    host.accept(
        write("chat.txt", f"[20:01] Anne: gg {anne.send()}\n[20:02] Bob: {bob.send()} bye\n{host.post()}")
    )
    assert len(host.state()["battles"]) == 1
    history = host.ok("history").out
    assert "3 × Warrior of Rohan fell" in history and "8 × Orc Warrior fell" in history


def test_two_battles_between_the_same_armies_stay_two(muster, host):
    host.ok("start", good("rohan"), evil("mordor"))
    anne, bob = (Member(muster, name).follow(host.post()) for name in ("rohan", "mordor"))
    for member in (anne, bob):
        won(member)
        member.ok("battle", "--name", "Hill", "--winner", "mordor", "--loser", "rohan")
    host.accept(anne.send(), bob.send())
    assert [each["winner"] for each in host.state()["battles"]] == ["rohan", "mordor"]


def test_two_players_who_disagree_are_shown_side_by_side(members, host):
    anne, bob = members
    won(anne)
    won(bob, winner="mordor", loser="rohan")
    said = host.refused("receive", anne.send(), bob.send(), "--yes")
    assert "Rohan (Anne) beat Mordor" in said and "Mordor beat Rohan (Anne)" in said
    host.accept(anne.send(), bob.send(), "--partly")
    assert "kept another account" in bob.ok("receive", host.post()).out
    assert (bob.army()["won"], bob.army()["lost"]) == (0, 1)


def test_a_result_that_the_bulletin_already_counts_is_still_sent_and_counts_once(members, host):
    anne, bob = members
    won(anne, "--lost", "rohan:foot=10")
    won(bob)
    host.accept(bob.send())
    host.pair()  # The same two again.
    assert "may already count" in anne.ok("receive", host.post()).out
    assert anne.army()["won"] == 1
    assert "before the last draw" not in host.accept(anne.send())
    assert len(host.state()["battles"]) == 1 and "10 × Warrior of Rohan fell" in host.ok("history").out


def test_pending_steps_are_tried_again_on_a_newer_bulletin_and_an_older_one_is_recognised(members, host):
    anne, _ = members
    old = host.post()
    anne.ok("edit", "rohan", "--from", rohan(12, file="new.toml"))
    host.ok("grant", "rohan", "50", "--reason", "Late")
    anne.ok("receive", host.post())
    assert (anne.army()["limit"], anne.army()["units"][1]["count"]) == ("250", 12)
    before = anne.path.read_bytes()
    assert "older" in anne.ok("receive", old).out and "already" in anne.ok("receive", host.post()).out
    assert anne.path.read_bytes() == before


def test_orders_are_checked_by_the_organisers_rules_and_a_refusal_comes_back(members, host):
    anne, _ = members
    host.ok("grant", "rohan", "300", "--reason", "By mistake")
    anne.ok("receive", host.post())
    host.ok("undo")
    anne.ok("edit", "rohan", "--from", rohan(50, file="new.toml"))
    assert "--partly" in host.refused("receive", anne.send(), "--yes")
    host.accept(anne.send(), "--partly")
    said = anne.ok("receive", host.post()).out
    assert "Refused: + 40 × Warrior of Rohan" in said and "200" in said
    assert anne.army()["units"][1]["count"] == 10


def test_the_organiser_can_refuse_with_his_own_reason(members, host):
    anne, _ = members
    won(anne)
    host.accept(anne.send(), "--refuse", "Replay it")
    assert "Replay it" in anne.ok("receive", host.post("--army", "rohan")).out
    assert host.state()["battles"] == [] and anne.army()["won"] == 0


def test_a_refit_from_an_outdated_bulletin_keeps_the_organisers_own_change(members, host):
    anne, _ = members
    anne.ok("edit", "rohan", "--from", rohan(12, file="new.toml"))
    host.ok("edit", "rohan", "--from", rohan(10, "bow", file="his.toml"))
    host.pair()
    assert "before the last draw" in host.accept(anne.send())
    assert host.army("rohan")["units"][1]["count"] == 12
    assert host.army("rohan")["strength"] == str(opened(rohan(12, "bow", file="both.toml")).assess().total)


def test_sandstorm_damage_repairs_and_refits_travel(muster, host):
    host.start(lance="lance", militia="militia")
    anne = Member(muster, "lance").follow(host.post())
    damage = ["--damage", "lance:varan=la 25, ct 4", "--lost", "militia:riflemen=3"]
    won(anne, *damage, winner="lance", loser="militia")
    host.accept(anne.send())
    anne.ok("receive", host.post())
    assert anne.army()["units"][2]["structure"] == {"la": 3}
    anne.ok("repair", "lance:varan")
    lighter = Path("lance.toml").read_text().replace('"fennec"\n', '"fennec"\nequipment = []\n', 1)
    anne.ok("edit", "lance", "--from", write("lighter.toml", lighter))
    assert "Fennec (− Medium laser (RA), − Medium laser (LA)".lower() in host.accept(anne.send()).lower()
    assert host.army("lance")["units"][2]["structure"] == {}
    anne.ok("receive", host.post("--army", "lance"))
    assert [anne.army(key) for key in ("lance", "militia")] == host.state()["armies"]
    muster.ok("campaign", "print", anne.path, "--army", "lance", "--report", "--slip")


@pytest.mark.parametrize(
    "step", [("pair",), ("grant", "rohan", "9", "--reason", "x"), ("share", "--url", SITE)]
)
def test_a_member_cannot_take_the_organisers_steps(members, step):
    assert "only the organiser" in members[0].refused(*step)


def test_a_step_that_is_undone_is_not_sent(members, host):
    anne, _ = members
    won(anne)
    anne.ok("undo")
    won(anne, winner="mordor", loser="rohan")
    host.accept(anne.send())
    assert [each["winner"] for each in host.state()["battles"]] == ["mordor"]


@pytest.mark.parametrize("was_accepted", [False, True])
def test_a_member_corrects_his_own_result_in_its_place(members, host, was_accepted):
    anne, _ = members
    won(anne, "--lost", "rohan:foot=9")
    anne.ok("edit", "rohan", "--from", rohan(12, file="new.toml"))
    if was_accepted:
        host.accept(anne.send())
    anne.ok("correct", "--name", "Ford", "--winner", "rohan", "--loser", "mordor", "--lost", "rohan:foot=1")
    assert (anne.army()["won"], anne.army()["units"][1]["count"]) == (1, 12)
    if was_accepted:
        assert "Disputed" in host.refused("receive", anne.send(), "--yes")
    else:
        host.accept(anne.send())
        assert host.army("rohan")["limit"] == anne.army()["limit"] and len(host.state()["battles"]) == 1


def test_a_members_correction_can_be_previewed(members):
    anne, _ = members
    won(anne, "--lost", "rohan:foot=9")
    copy = open_campaign(Path(anne.path))
    correction = RecordBattle("Ford", ["mordor", "rohan"], correcting=True)
    assert preview(copy, correction).campaign.fought("Ford").battle.winner == "mordor"


def test_a_cut_altered_or_foreign_link_changes_nothing(muster, members, host):
    anne, bob = members
    won(anne)
    orders, post = anne.send(), host.post()
    for taker, link in ((host, orders), (bob, post)):
        altered = link[:-30] + ("A" if link[-30] != "A" else "B") + link[-29:]
        for bad in (link[:-9], altered):
            assert "cut short or has been altered" in taker.refused("receive", bad, "--yes")
    assert "for the organiser" in bob.refused("receive", orders)
    assert "organiser's own file" in host.refused("receive", post)
    assert "Rohan (Anne) alone" in bob.refused("receive", host.post("--army", "rohan"))
    Path("c.toml").unlink()
    host.ok("start", "rohan.toml", "mordor.toml")
    assert "another campaign" in host.refused("receive", orders, "--yes")
    assert "another campaign" in anne.refused("receive", host.post())


def test_orders_from_a_bulletin_that_this_file_never_posted_are_refused(members, host):
    anne, _ = members
    before = Path("c.toml").read_bytes()
    host.ok("grant", "rohan", "5", "--reason", "x")
    anne.ok("receive", host.post())
    won(anne)
    Path("c.toml").write_bytes(before)
    assert "newer than this file" in host.refused("receive", anne.send(), "--yes")


def test_a_campaign_is_handed_over_and_a_diverged_copy_is_never_overwritten(muster, members, host):
    def handover():
        return f"{SITE}#{links.pack('campaign', Path('c.toml').read_text())}"

    other = Member(muster, "other")
    other.ok("receive", old := handover())
    won(host)
    other.ok("receive", handover())
    assert other.path.read_text() == Path("c.toml").read_text()
    assert "newer copy" in other.refused("receive", old)
    other.ok("pair")
    host.ok("undo")
    assert "the other lacks" in other.refused("receive", handover())


def test_a_grant_to_one_army_leaves_the_limit_of_newcomers_alone(muster, host):
    host.ok("start", good("rohan", limit=200), evil("mordor", limit=200))
    host.ok("grant", "rohan", "50", "--reason", "Late")
    anne = Member(muster, "anne")
    anne.ok("receive", host.post("--invite"))
    anne.ok("join", good("gondor", limit=900), "--player", "Anne")
    host.accept(anne.send())
    assert host.army("gondor")["limit"] == "200"


def printed(player, *flags):
    player.ok("print", *flags, "-o", "out.pdf")
    return " ".join(pdf_text("out.pdf").split())


def test_a_members_copy_gives_the_season_only_to_the_winner_of_the_first_table(muster, host):
    host.ok("start", good("rohan"), good("gondor"), evil("mordor"), evil("isengard"))
    drawn = host.pair("--scenario", "War in the marches")
    for _ in range(3):  # The fourth chapter is the finale.
        for table in drawn["tables"]:
            host.beat(*table)
        drawn = host.pair()
    for (winner, loser), wins_season in zip(drawn["tables"], (True, False), strict=True):
        member = Member(muster, winner).follow(host.post("--army", winner))
        won(member, winner=winner, loser=loser)
        assert (f"{winner.title()} wins the season" in printed(member, "--pairings")) == wins_season


def test_a_members_report_counts_the_battles_of_its_standings(members, host):
    anne, _ = members
    host.beat("rohan", "mordor")
    host.beat("rohan", "mordor", "--extra", "--score", "9-4")
    anne.ok("receive", host.post())
    report = printed(anne)
    assert "2 battles" in report and "+5" in report and "Good 0" not in report
