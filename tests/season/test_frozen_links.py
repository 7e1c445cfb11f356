"""Links and a member's copy as they were first released. Never make these samples again."""

import shutil

from tests.season.club import SITE, Member
from tests.support import DATA, pdf_text

SAMPLES = DATA / "season-links"


def counts(army):
    return {each["id"]: each["count"] for each in army["units"]}


def test_a_campaign_is_taken_over_and_takes_an_entry_and_orders(host):
    host.ok("receive", SAMPLES / "campaign.txt")
    host.accept(SAMPLES / "orders.txt", SAMPLES / "entry.txt")
    rohan, erebor = host.army("rohan"), host.army("erebor")
    assert (rohan["won"], rohan["lost"], counts(rohan)["archers"]) == (1, 1, 11)
    assert (erebor["player"], erebor["limit"]) == ("Chloé", "500")


def test_an_invitation_then_a_bulletin_make_one_copy(muster):
    anne = Member(muster, "rohan")
    assert "Hiver · Middle-earth · Invitation" in anne.ok("receive", SAMPLES / "invitation.txt").out
    assert "Round 2 · Le-gué" in anne.ok("receive", SAMPLES / "bulletin.txt").out
    assert (anne.army()["limit"], anne.army()["scored"], anne.army("isengard")["place"]) == ("542", 9, 2)


def test_a_campaign_that_has_no_army_yet_prints(muster):
    anne = Member(muster, "rohan")
    anne.ok("receive", SAMPLES / "invitation.txt")
    anne.ok("print", "-o", "a.pdf")
    assert "Hiver" in pdf_text("a.pdf")


def test_a_members_copy_still_gives_its_orders(muster):
    anne = Member(muster, "rohan")
    shutil.copy(SAMPLES / "member.toml", anne.path)
    assert anne.shown().count("Sent:") == 2 and counts(anne.army())["archers"] == 11
    assert anne.send().startswith(f"{SITE}#orders.1.")


def test_stock_designs_are_spelled_out_with_their_damage(muster):
    lance = Member(muster, "lance")
    lance.ok("receive", SAMPLES / "sandstorm-bulletin.txt")
    varan = lance.army()["units"][2]
    assert (varan["armour"], varan["structure"]) == ({"la": 22}, {"la": 3})


def test_the_result_link_of_release_1_1_is_received_by_command(host):
    shutil.copy(DATA / "format-1.1" / "season.toml", "c.toml")
    link = DATA / "format-1.1" / "result-link.txt"
    assert "already recorded" in host.accept(link)
    host.ok("void", "--name", "Ford")
    before = len(host.state()["battles"])
    assert "Ford" in host.accept(link) and len(host.state()["battles"]) == before + 1
