"""A season in `muster web`: an organiser's folder and members' folders, between which only links pass."""

import html
import io
import re
from pathlib import Path

import pytest

from muster import limits
from tests.campaign.organiser import evil
from tests.play.seat import Seat
from tests.site.controls import controls_of
from tests.support import ODD_NAME, club_file, list_file, unit, warriors
from tests.web.client import Client


class Phone(Client):
    """It only uses the links and the buttons of the page that it shows."""

    def __init__(self, folder):
        Path(folder).mkdir(exist_ok=True)
        super().__init__(Path(folder))
        self.folder = Path(folder)

    def tap(self, *ids, **answers):
        for wanted in ids:
            controls = controls_of(self.page.html, self.page.path, answers)
            control = next((each for each in controls if wanted in each.ids), None)
            assert control, f"No #{wanted} in: {self.page.text}"
            if control.method == "GET":
                self.get(control.path)
            else:
                values = {name: [v for n, v in control.values if n == name] for name, _ in control.values}
                self.post(
                    control.path, **values | {name: answers[name] for name in values if name in answers}
                )
        return self.page

    def open(self, link):
        return self.get("/links", query_string={"link": link})

    def home(self):
        self.get("/")
        return self

    @property
    def link(self):
        return html.unescape(re.search(r'<textarea id="link"[^>]*>(.*?)<', self.page.html)[1])

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.glob("*.toml")}

    def report(self, winner="a", **boxes):
        """Enters the result of his table, where he is side "a", and returns the link of his orders."""
        assert not self.home().tap("enter-battle-1", "record", result=winner, **boxes).refusal
        self.home().tap("send-1")
        return self.link


class OrganisersPhone(Phone):
    def campaign(self, query=""):
        self.get(f"/campaigns/c.toml{query}")
        return self

    def bulletin(self):
        self.campaign().tap("post-bulletin")
        return self.link

    def paste(self, text):
        return self.campaign().tap("read-chat", chat=text)


@pytest.fixture
def paul():
    return OrganisersPhone(".")


@pytest.fixture
def phones(host, paul):
    rohan = list_file(warriors(10, id="foot"), file="rohan.toml", name="Rohan", player=ODD_NAME, limit=100)
    host.ok("start", rohan, evil("mordor", unit("orc-warrior", count=10, id="orcs"), limit=100, player="Bob"))
    host.pair("--scenario", "The Fords")
    found = [Phone("anne"), Phone("bob")]
    for phone, army in zip(found, ("rohan", "mordor"), strict=True):
        phone.open(paul.bulletin())
        phone.tap(f"i-am-{army}")
    return found


def test_a_campaign_starts_empty_and_a_member_builds_a_list_under_its_terms(paul, host):
    club_file("[profiles.warrior-of-rohan]\npoints = 9")
    paul.get("/campaigns/new/middle-earth")
    assert "No army yet" in paul.tap("start", name="c", limit="90", club="club.toml").text
    for tab in ("rounds", "story", "armies"):
        assert paul.campaign(f"?tab={tab}").page.status == 200
    assert paul.get("/campaigns").status == paul.campaign().tap("invite").status == 200
    anne = Phone("anne")
    assert "90 points · Club: Club" in anne.open(paul.link).text and anne.files() == {}
    assert "90 points · Club: Club" in anne.tap("take").text
    anne.tap("enter-army", "build")
    assert "0 of 90" in anne.home().page.text and len(anne.files()) == 3
    list_file(warriors(10), file="anne/mine.toml", name="Mine", limit=500)
    assert "Mine 90 of 90" in anne.tap("enter-army-1").text
    assert "Give your name" in anne.tap("enter", list="mine.toml", player=" ").refusal
    anne.tap("enter", list="mine.toml", player="Anne")
    assert "10 × Warrior of Rohan" in paul.open(anne.link).text
    assert "Mine (Anne): 1 step accepted" in paul.tap("accept").text
    anne.open(paul.bulletin())
    assert "Accepted Entry of “Mine”" in anne.tap("take").text and "1 of 1" in anne.home().page.text


def test_the_home_page_shows_the_next_game_and_names_stay_text(phones, paul):
    anne, bob = phones
    page = bob.home().page
    assert (
        f"against Rohan ({ODD_NAME}) Scenario: The Fords" in page.text and "To spend 50 points" in page.text
    )
    pages = [page, bob.tap("to-season-1"), bob.tap("roster-rohan"), paul.campaign().tap("to-picture")]
    assert "10 × Warrior of Rohan" in pages[2].text
    pages += [paul.open(anne.report()), anne.page, Phone("new").open(paul.bulletin())]
    assert all("Pippin" in each.html and "<b>:" not in each.html for each in pages)


def test_a_step_goes_from_to_send_to_sent_to_accepted_and_no_twin_appears(phones, paul):
    anne, _ = phones
    link, old = anne.report(), paul.bulletin()
    assert "To send Round 1, table 1" in anne.page.text
    assert "Sent Round 1, table 1" in anne.tap("mark-sent").text
    assert "No result yet from" in paul.campaign().page.text
    paul.open(link)
    assert "No result yet" not in paul.tap("accept").text
    assert "nothing new" in paul.open(link).text
    anne.open(paul.bulletin())
    assert "Accepted Round 1, table 1" in anne.tap("take").text
    assert "older" in anne.open(old).text and list(anne.files()) == ["c.toml"]
    assert "To spend 46 points" in anne.home().page.text  # 100 + a tenth of 60, less 60.


def test_the_organiser_sees_who_has_not_reported(phones, paul):
    anne, bob = phones
    paul.paste(anne.report() + " " + bob.report("b"))
    paul.tap("accept")
    paul.campaign("?tab=rounds").tap("pair", without=[])
    anne.open(paul.bulletin())
    anne.tap("take")
    paul.open(anne.report())
    assert "nothing has come from: Bob." in paul.tap("accept").text


@pytest.mark.parametrize(
    ("choice", "winners"),
    [
        ("keep-first", ["rohan"]),
        ("take-second", ["mordor"]),
        ("as-extra", ["rohan", "mordor"]),
        ("later", ["rohan"]),
    ],
)
def test_a_pasted_chat_shows_a_disagreement_side_by_side(phones, paul, host, choice, winners):
    anne, bob = phones
    first, second = anne.report(), bob.report()
    page = paul.paste(f"Anne: {first}\nPaul: {paul.bulletin()}\nBob: {second[:-20]}\nBob: oops {second}")
    assert 'id="first-result"' in page.html and "Mordor (Bob) beat" in page.text and "cut short" in page.text
    paul.tap("accept", **{"choice-2": choice})
    assert [each["winner"] for each in host.state()["battles"]] == winners
    assert ("nothing new" in paul.open(second).text) == (choice != "later")


def test_a_member_corrects_the_result_that_he_has_not_yet_had_answered(phones, paul, host):
    anne, _ = phones
    anne.report()
    anne.get(f"/campaigns/{next(iter(anne.files()))}")
    assert not anne.tap("correct-1", "record", result="b").refusal
    anne.home().tap("send-1")
    paul.open(anne.link)
    paul.tap("accept")
    assert [each["winner"] for each in host.state()["battles"]] == ["mordor"]


def test_a_refusal_and_its_reason_reach_the_member(phones, paul, host):
    anne, _ = phones
    paul.open(anne.report())
    paul.tap("accept", **{"choice-1": "refuse", "reason-1": "Play it again"})
    anne.open(paul.bulletin())
    assert "Play it again" in anne.tap("take").text and "has refused" in anne.home().page.text
    assert host.state()["battles"] == []


def test_orders_are_not_accepted_unseen_once_the_campaign_has_changed(phones, paul, host):
    paul.open(phones[0].report())
    host.beat("mordor", "rohan")
    page = paul.tap("accept")
    assert "has changed" in page.refusal and "Disputed" in page.text


def test_a_step_can_be_withdrawn(phones):
    anne, _ = phones
    anne.report()
    anne.tap("mark-sent")
    page = anne.tap(re.search(r'id="(withdraw-\w+)"', anne.page.html)[1])
    assert "already sent" in page.text and "Round 1, table 1 against" in page.text


def test_the_end_of_a_game_on_a_members_phone_always_leads_to_sending(phones, paul, host):
    anne, bob = phones
    seats = [Seat("c.toml", army, phone.folder) for phone, army in ((anne, "rohan"), (bob, "mordor"))]
    assert 'id="finish"' not in seats[0].look(pane="end").html
    seats[0].finish(record="1")
    for outcome in ("won", "lost", "won"):  # Reopening replaces its step.
        seats[0].post("/reopen")
        assert "on its own" not in seats[0].finish(outcome, record="1").text
    assert "Send 1 step" in seats[0].look(pane="end").text
    anne.home().tap("send-1")
    paul.open(anne.link)
    paul.tap("accept")
    for phone in phones:  # Bob's game is still open, and his table is settled.
        phone.open(paul.bulletin())
        phone.tap("take")
    assert "has accepted this result" in seats[0].look(pane="end").text
    seats[1].finish("lost", record="1")
    assert "may already count" in bob.home().tap("send-1").text
    paul.open(bob.link)
    paul.tap("accept")
    assert len(host.state()["battles"]) == 1


def test_a_result_that_a_members_copy_cannot_take_goes_on_its_own(phones, paul, host):
    anne, _ = phones
    seat = Seat("c.toml", "rohan", anne.folder)
    host.ok("edit", "mordor", "--from", evil("fewer", unit("orc-warrior", count=4, id="orcs")))
    anne.open(paul.bulletin())
    anne.tap("take")
    assert "on its own" in seat.finish(record="1").text
    paul.open(seat.link)
    paul.tap("record")
    assert host.army("rohan")["won"] == 1


def test_a_link_in_the_wrong_hands_changes_nothing(phones, paul):
    anne, bob = phones
    link, before = anne.report(), (bob.files(), paul.files())
    assert "for the organiser" in bob.open(link).text
    assert "cut short" in paul.open(link[:-5]).text and "cut short" in bob.open(paul.bulletin()[:-5]).text
    assert "organiser's own file" in paul.open(paul.bulletin()).text
    assert (bob.files(), paul.files()) == before


def test_a_long_link_is_announced_and_travels_as_a_file(phones, paul, monkeypatch):
    monkeypatch.setattr(limits, "CHAT_LENGTH", 100)
    paul.bulletin()
    assert "too long for a chat" in paul.page.text and 'data-share="file"' in paul.page.html
    saved, carl = paul.tap("link-file").response.data, Phone("carl")
    assert "Who are you?" in carl.post("/import", files=(io.BytesIO(saved), "c.txt")).text


def test_a_campaign_moves_to_a_members_phone_and_the_old_device_follows(phones, paul):
    anne, _ = phones
    paul.campaign().tap("hand-over")
    anne.open(paul.link)
    anne.tap("take-over")
    assert anne.files() == {"c.toml": Path("c.toml").read_bytes()}
    anne.tap("tab-rounds", "pair", "post-bulletin", without=[])
    assert "goes to the bin" in paul.open(anne.link).text
    assert "Round 2" in paul.tap("i-am-mordor").text and Path(".muster-bin/c.toml").exists()


def test_a_members_unsent_steps_survive_the_organisers_file(phones, paul):
    anne, _ = phones
    anne.report()
    paul.campaign().tap("hand-over")
    anne.open(paul.link)
    anne.tap("take-over")
    assert len(anne.files()) == 2 and "Send 1 step" in anne.home().page.text


def test_a_member_reads_his_scenario_in_his_own_language(muster):
    lists = [list_file(warriors(5), file=f"organiser/{key}.toml") for key in "ab"]
    muster.ok("campaign", "start", "organiser/c.toml", *lists)
    muster.ok("campaign", "pair", "organiser/c.toml", "--scenario", "Pitched battle")
    link = muster.ok("campaign", "share", "organiser/c.toml", "--url", "https://example.org/", "--army", "a")
    muster.ok("campaign", "receive", "c.toml", link.out.strip())
    assert "Scénario : Bataille rangée" in Client(Path(), "fr").get("/").text


@pytest.mark.parametrize(
    ("starter", "box", "left"),
    [("rohan", "own/eomer/first/1/wounds", 0), ("lance", "own/fennec/wreck", 1)],
)
def test_a_round_with_an_injury_roll_takes_five_taps(host, paul, starter, box, left):
    host.start("--upkeep", mine=starter, other=starter)
    host.pair()
    anne = Phone("anne")
    anne.open(paul.bulletin())
    anne.tap("i-am-mine")
    seat = Seat("c.toml", "mine", anne.folder)
    seat.mark(box, left)
    anne.get(seat.path + "?pane=end")
    anne.tap("record", "roll", "next", "send", outcome="lost")  # The fifth is on the share sheet's button.
    assert paul.open(anne.link).html.count('data-state="accepted"') == 2
    paul.tap("accept")
    assert "Roll for the wounded" not in host.ok("after", "mine").out


def test_the_next_draw_is_folded_below_a_round_under_way(phones, paul, host):
    page = paul.campaign("?tab=rounds").page.html
    assert page.index('id="round-1"') < page.index('id="next-draw"') < page.index('id="pair"')
    host.beat("mordor", "rohan")
    page = paul.campaign("?tab=rounds").page.html
    assert page.index('id="pair"') < page.index('id="round-1"') and "next-draw" not in page
