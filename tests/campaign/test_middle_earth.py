from fractions import Fraction as F
from pathlib import Path

import pytest

from muster.campaign.storage.ledger import open_campaign
from tests.paper.geometry import faults
from tests.support import club_file, king, list_file, opened, pdf_text, unit, warriors

WIN = ("--winner", "rohan", "--loser", "mordor")
HOST = [
    unit("theoden"),
    unit("duinhir"),
    unit("captain-of-rohan", count=3),
    unit("ent", count=8),
]  # 1,220 points.


class Club:
    def __init__(self, muster):
        self.muster = muster

    def start(self, *units, limit=500, **keys):
        rohan = list_file(
            *units or [king("theoden", "shield"), warriors(24, "shield")], file="rohan.toml", **keys
        )
        orcs = unit("orc-warrior", count=18), unit("orc-warrior", "banner", count=2)
        mordor = list_file(unit("gorbag"), *orcs, file="mordor.toml", **keys)
        self.ok("start", rohan, mordor, "--limit", limit)

    def __call__(self, action, *flags):
        return self.muster("campaign", action, "c.toml", *flags)

    def ok(self, action, *flags):
        return self.muster.ok("campaign", action, "c.toml", *flags)

    def army(self, key="rohan"):
        return next(army for army in self.ok("show", "--json").json["armies"] if army["id"] == key)

    def counts(self):
        return {each["id"]: each["count"] for each in self.army()["units"]}

    def refused(self, action, *flags):
        before = Path("c.toml").read_bytes()
        result = self(action, *flags)
        assert result.code == 2 and Path("c.toml").read_bytes() == before
        return result.err


@pytest.fixture
def club(muster):
    return Club(muster)


def test_a_shoot_advance_lowers_the_roll_needed(club):
    club.start(*HOST, limit=2000)
    club.ok("battle", "--name", "One", *WIN, "--banners", "rohan=1")
    club.ok("advance", "rohan:theoden", "shoot")
    before = opened("rohan.toml").assess().model("theoden").stats.shoot
    after = open_campaign(Path("c.toml")).army("rohan").assessed().model("theoden").stats.shoot
    assert (before, after) == (4, 3)


def test_a_draw_ranks_above_no_battle(club):
    club.start()
    club.ok("join", list_file(unit("eomer"), file="late.toml"))
    club.ok("battle", "--name", "One", "--draw", "late", "mordor")
    assert club.ok("show", "--json").json["standings"][-1] == "rohan"


def test_a_correction_keeps_the_prices_of_its_battle(club):
    club.start(warriors(10))
    club.ok("club", club_file("[profiles.warrior-of-rohan]\npoints = 10"))
    club.ok("battle", "--name", "One", *WIN)
    club.ok("correct", "--name", "One", *WIN, "--lost", "rohan:warrior-of-rohan=5")
    assert (
        club.army()["experience"] == "5"
    )  # A tenth of five survivors at the club's 10, not the catalog's 6.


def test_the_texts_example_gives_11_4(club):
    club.start()
    text = club.ok("battle", "--name", "Gué", *WIN, "--lost", "rohan:warrior-of-rohan=17", "--lang", "fr").out
    assert "= 11,4" in text and "511,4" in text
    assert [(club.army(key)["experience"], club.army(key)["limit"]) for key in ("rohan", "mordor")] == [
        ("57/5", "2557/5"),
        ("0", "500"),
    ]


def test_five_battles_with_recruits_a_newcomer_and_a_retirement(club):
    club.start()  # Rohan is worth 233 equipped, and Mordor 205.
    club.ok("battle", "--name", "1", *WIN, "--banners", "rohan=2")
    club.ok("battle", "--name", "2", "--draw", "rohan", "mordor")
    club.ok(
        "edit",
        "rohan",
        "--from",
        list_file(king("theoden", "shield"), warriors(24, "shield"), unit("ent", count=2)),
    )
    club.ok("battle", "--name", "3", "--winner", "mordor", "--loser", "rohan", "--lost", "mordor:Gorbag=1")
    club.ok("join", list_file(unit("lurtz"), file="isengard.toml"))
    club.ok("battle", "--name", "4", "--winner", "rohan", "--loser", "isengard", "--lost", "rohan:ent=1")
    club.ok("battle", "--name", "5", "--winner", "isengard", "--loser", "mordor")
    club.ok("retire", "mordor")
    assert [F(club.army(key)["limit"]) for key in ("rohan", "mordor", "isengard")] == [
        500 + F(466 + 353, 10),
        515,
        506,
    ]
    assert club.ok("show", "--json").json["standings"] == ["rohan", "mordor", "isengard"]
    assert "retired" in club.refused("battle", "--name", "6", *WIN)
    history = club.ok("history", "mordor:gorbag").out
    assert (
        "3: 1 × Gorbag, Orc Captain fell" in history
        and "5: Gorbag, Orc Captain came through" in history
        and "victory" not in history
    )
    for paper in ("a4", "letter"):
        club.ok(
            "print",
            "--report",
            "--slip",
            "rohan",
            "--army",
            "rohan",
            "-o",
            "a.pdf",
            "--paper",
            paper,
            "--lang",
            "fr",
        )
        assert faults("a.pdf") == []
    assert all(
        words in pdf_text("a.pdf")
        for words in ("sur 581,9 points", "Fiche de résultat", "Au fil des batailles")
    )


def test_a_refit_is_checked_against_the_new_limit(club):
    club.start(warriors(35), limit=220)
    club.ok("battle", "--name", "1", *WIN)
    assert club("edit", "rohan", "--from", list_file(warriors(40))).code == 0
    assert "5 over the limit of 241" in club.refused("edit", "rohan", "--from", list_file(warriors(41)))


@pytest.mark.parametrize(
    ("rulings", "expected"),
    [
        ({}, F(233 + 163, 10)),
        ({"experience_kept": False}, F(163, 10)),
        ({"experience_on": "paid"}, (F(638, 3) + F(961, 6)) / 10),
    ],
)
def test_experience_rulings(club, rulings, expected):
    club.start(rulings=rulings)
    club.ok("battle", "--name", "1", *WIN)
    club.ok("battle", "--name", "2", *WIN, "--lost", "rohan:warrior-of-rohan=10")
    assert F(club.army()["limit"]) == 500 + expected


def test_a_dead_king_makes_the_survivors_dearer(club):
    club.start(rulings={"casualties": "permanent"})
    text = club.ok(
        "battle", "--name", "1", *WIN, "--lost", "rohan:theoden=1", "--lost", "rohan:warrior-of-rohan=4"
    ).out
    assert "Théoden is dead" in text and "the survivors cost 35 points more, for a total of 140" in text
    assert club.counts() == {"warrior-of-rohan": 20} and club.army()["strength"] == "140"
    assert "has fallen" in club.refused("edit", "rohan", "--from", "rohan.toml")
    assert "another unit" in club.refused("edit", "rohan", "--from", list_file(unit("hama", id="theoden")))
    assert "has fallen" in club.refused("edit", "rohan", "--from", list_file(king(id="again"), warriors(20)))


def test_a_newcomer_follows_the_campaigns_club(club):
    rules = club_file("limit = 600\n[rulings]\nexperience_kept = false")
    club.ok("start", list_file(unit("lurtz"), file="mordor.toml"), "--club", rules)
    club.ok("join", list_file(warriors(10), limit=700, file="rohan.toml"))
    for name in "12":
        club.ok("battle", "--name", name, *WIN)
    assert club.army()["limit"] == "606"


def test_an_advance_shows_in_the_profile_and_counts_for_an_officer(club):
    club.start(*HOST, limit=1300)
    club.ok("battle", "--name", "1", *WIN, "--lost", "rohan:theoden=1")
    assert club.army()["advances_due"] == 1
    assert "did not come through" in club.refused("advance", "rohan:theoden", "courage")
    assert "not a hero" in club.refused("advance", "rohan:ent", "courage")
    promoted = list_file(HOST[0], unit("duinhir", officer=True), *HOST[2:])
    assert "needs Courage 4" in club.refused("edit", "rohan", "--from", promoted)
    club.ok("advance", "rohan:duinhir", "Bravoure")
    club.ok("edit", "rohan", "--from", promoted)
    club.ok("print", "--army", "rohan", "-o", "a.pdf")
    assert (
        "advance: Courage +1 14 cm 5 3+ 4 5 2 2 4" in pdf_text("a.pdf") and club.army()["advances_due"] == 0
    )
    assert "no advance due" in club.refused("advance", "rohan:duinhir", "fight")


@pytest.mark.parametrize(("count", "banners", "due"), [(100, 0, 1), (99, 0, 0), (49, 1, 1)])
def test_the_mark_of_100_counts_after_doubling(club, count, banners, due):
    club.start(unit("merry"), unit("rohan-royal-guard", count=count - 1 + banners), limit=2000)
    club.ok("battle", "--name", "1", *WIN, "--banners", f"rohan={banners}")
    assert club.army()["advances_due"] == due


def test_an_advance_takes_its_hero_out_of_a_shared_line(club):
    club.start(*HOST, limit=1300)
    club.ok("battle", "--name", "1", *WIN)
    club.ok("advance", "rohan:captain-of-rohan", "fight")
    captains = [(each["count"], each["advances"]) for each in club.army()["units"] if "captain" in each["id"]]
    assert captains == [(2, []), (1, ["fight"])] and club.army()["strength"] == "1220"


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (("--name", "GUE", *WIN), "already entered"),
        (("--name", "x", *WIN, "--lost", "rohan:theoden=1", "--lost", "rohan:theoden=1"), "cannot lose 2"),
        (("--name", "x", *WIN, "--lost", "rohan:theodan=1"), "Did you mean theoden?"),
        (("--name", "x", "--winner", "rohun", "--loser", "mordor"), "Did you mean rohan?"),
        (("--name", "x", "--draw", "rohan", "rohan"), "itself"),
        (("--name", "x", *WIN, "--lost", "rohan=3"), "A:UNIT=N"),
        (("--name", "x", *WIN, "--lost", "rohan:theoden=-1"), "A:UNIT=N"),
        (("--name", "x", *WIN, "--kills", "rohan:theoden=1"), "does not apply"),
        (("--name", "x", "--winner", "rohan"), "--loser"),
    ],
)
def test_refusals_leave_the_file_untouched(club, flags, reason):
    club.start()
    club.ok("battle", "--name", "Gué", *WIN)
    assert reason in club.refused("battle", *flags)


def test_undo_goes_back_event_by_event_and_only_appends(club):
    club.start()
    states = [club.army()]
    for name in "12":
        club.ok("battle", "--name", name, *WIN)
        states.append(club.army())
    events = Path("c.toml").read_text(encoding="utf-8").split("[[events]]", 1)[1]
    for state in reversed(states[:-1]):
        club.ok("undo")
        assert club.army() == state
    assert events in Path("c.toml").read_text(encoding="utf-8") and "nothing to undo" in club.refused("undo")
    club.ok("battle", "--name", "1", *WIN)


def test_a_correction_works_out_all_that_follows(club):
    club.start(unit("hama"), warriors(20), rulings={"casualties": "permanent"})
    club.ok("battle", "--name", "1", *WIN, "--lost", "rohan:hama=1", "--lost", "rohan:warrior-of-rohan=10")
    club.ok("edit", "rohan", "--from", list_file(warriors(12)))
    club.ok("battle", "--name", "2", *WIN)
    assert club.army()["experience"] == "66/5"
    club.ok("correct", "--name", "1", *WIN, "--lost", "rohan:warrior-of-rohan=5")
    assert club.counts() == {"warrior-of-rohan": 17, "hama": 1} and F(club.army()["experience"]) == F(
        140 + 72, 10
    )  # The second battle was fought by twelve warriors, whatever the first becomes.
    club.ok("undo")
    assert club.army()["experience"] == "66/5"


def test_an_advance_that_a_correction_unearns_lapses_aloud(club):
    club.start(*HOST, limit=1300)
    club.ok("battle", "--name", "1", *WIN)
    club.ok("advance", "rohan:theoden", "will")
    told = club.ok("correct", "--name", "1", "--draw", "rohan", "mordor").out
    assert "no longer applies" in told and "Test has no advance due" in " ".join(told.split())
    assert club.army()["units"][0]["advances"] == []


def test_the_file_needs_no_other_and_new_prices_never_rewrite_history(club):
    club_file("[profiles.warrior-of-rohan]\npoints = 9.5")
    club.start(warriors(20), club="club.toml")
    for name in ("rohan.toml", "mordor.toml", "club.toml"):
        Path(name).unlink()
    club.ok("battle", "--name", "1", *WIN)
    club.ok("club", club_file("[profiles.warrior-of-rohan]\npoints = 1"))
    assert club.army()["experience"] == "19"
    club.ok("battle", "--name", "2", *WIN)
    club.ok("correct", "--name", "1", *WIN, "--lost", "rohan:warrior-of-rohan=10")
    assert F(club.army()["experience"]) == F(19, 2) + 2
