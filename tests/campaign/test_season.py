from fractions import Fraction as F
from pathlib import Path

import pytest

from muster.campaign.reports.story import chart, story
from muster.campaign.storage.ledger import open_campaign
from tests.campaign.organiser import Organiser, evil, good
from tests.paper.geometry import faults
from tests.support import JACKAL, club_file, force_file, pdf_pages, pdf_text, unit, warriors, write

GOOD, EVIL = ("rohan", "gondor", "erebor", "arnor"), ("mordor", "harad", "moria")


@pytest.fixture
def club(muster):
    return Organiser(muster)


@pytest.fixture
def four(club):
    club.ok("start", good("rohan"), good("gondor"), evil("mordor"), evil("harad"), "--limit", 100)
    return club


def test_a_season_of_seven_armies_and_four_rounds(club):
    founders = [*(good(key, player=f"P-{key}") for key in GOOD[:3]), *map(evil, EVIL)]
    club.ok("start", *founders, "--limit", 100, "--name", "Saison")
    rounds = [club.pair("--scenario", "Les Gués", "--date", "2026-03-07")]
    assert rounds[0] == {
        "round": 1,
        "tables": [["rohan", "mordor"], ["gondor", "harad"], ["erebor", "moria"]],
        "bye": None,
    }
    club.beat("rohan", "mordor", "--score", "9-2", "--date", "07/03/2026", name="Gués")
    club.beat("harad", "gondor", "--score", "5-4")
    club.ok("battle", "--name", "Mines", "--draw", "erebor", "moria")

    club.ok("join", good("arnor"), "--player", "Zoé")
    rounds.append(club.pair())
    first, second, third = (sorted(table, key=EVIL.__contains__) for table in rounds[1]["tables"])
    doubles = ["--winner", first[0], "--winner", second[0], "--loser", first[1], "--loser", second[1]]
    assert " and " in club.ok("battle", "--name", "Double", *doubles).out
    club.beat(*third)
    for _ in range(2):
        rounds.append(club.pair())
        for table in rounds[-1]["tables"]:
            club.beat(*sorted(table, key=EVIL.__contains__))
    before = club.state()
    club.ok("correct", "--name", "Gués", "--winner", "mordor", "--loser", "rohan", "--score", "9-2")
    state = club.state()

    tables = [frozenset(table) for each in rounds for table in each["tables"]]
    byes = [each["bye"] for each in rounds[1:]]
    assert len(set(tables)) == 12 and len(set(byes)) == 3 and state["rounds"] == rounds
    assert not {frozenset((first[0], second[1])), frozenset((second[0], first[1]))} & set(tables[6:])
    assert all(len(table & set(EVIL)) == 1 for table in tables[:9])
    armies = {army["id"]: army for army in state["armies"]}
    assert {
        key: sum(army[each] for each in ("won", "drawn", "lost", "byes")) for key, army in armies.items()
    } == (dict.fromkeys((*GOOD[:3], *EVIL), 4) | {"arnor": 3})
    for key, army in armies.items():  # A tenth of 60, or of 50, for each battle won: none for a bye.
        assert F(army["limit"]) == 100 + army["won"] * (6 if key in GOOD else 5)
    assert armies["rohan"]["won"] == before["armies"][0]["won"] - 1 and armies["mordor"]["scored"] == 9
    assert (
        state["sides"]["wins"]["evil"] == before["sides"]["wins"]["evil"] + 1 and state["sides"]["draws"] == 1
    )
    marks = [(armies[key]["won"] + armies[key]["byes"], armies[key]["drawn"]) for key in state["standings"]]
    assert marks == sorted(marks, reverse=True) and state["notices"] == []
    assert [state["battles"][0][key] for key in ("date", "scenario", "round")] == [
        "2026-03-07",
        "Les Gués",
        1,
    ]

    campaign = open_campaign(Path("c.toml"))
    assert [len(chapter.battles) for chapter in story(campaign)] == [3, 2, 3, 3]
    series = {each.army.id: each.points for each in chart(campaign).series}
    assert list(series) == state["standings"] and [point.step for point in series["arnor"]] == [1, 2, 3, 4]
    assert [series[key][1].place for key in ("mordor", "harad", "rohan")] == [1, 2, 7]  # Margins 7, 1 and −7.
    for paper in ("a4", "letter"):
        club.ok("print", "--report", "--pairings", "--paper", paper, "--lang", "fr", "-o", "a.pdf")
        assert faults("a.pdf") == []
    for words in (
        "Ronde 1 · Les Gués",
        "Mordor bat Rohan (P-rohan), 9–2",
        "Arnor L’armée entre dans la campagne",
        "battent",
    ):
        assert words in pdf_text("a.pdf")


def test_each_tie_break_is_shown_where_it_decides(four):
    four.pair()
    four.beat("rohan", "mordor", "--score", "3-2")
    four.beat("harad", "gondor", "--score", "9-2")
    lines = four.ok("show").out.splitlines()
    assert [line.split()[1] for line in lines[2:6]] == ["Harad", "Rohan", "Mordor", "Gondor"]
    assert [line.endswith("score margin") for line in lines[2:6]] == [True, False, True, False]
    assert (
        lines[6] == "Good 1 – Evil 1"
        and "score margin, experience, fewer defeats, opponents' wins" in lines[7]
    )


def test_stronger_opponents_break_a_tie_only_where_rounds_are_drawn(club):
    club.ok("start", *map(good, "abxd"))
    for winner, loser in ("ax", "bd", "dx"):
        club.beat(winner, loser)
    assert club.state()["standings"][:2] == ["a", "b"] and club.army("b")["place"] == 1
    club.pair()
    assert club.state()["standings"][:2] == ["b", "a"] and club.army("b")["opposition"] == "1"


def test_armies_and_tables_are_swapped_until_they_have_played(four):
    assert "No round" in four.refused("swap", "rohan", "gondor")
    four.pair()
    assert "Rohan against Gondor · same side" in four.ok("swap", "mordor", "gondor").out
    four.beat("rohan", "gondor")
    assert "Table 2: Rohan against Gondor · same side · played" in four.ok("swap", "1", "2").out
    assert "already played" in four.refused("swap", "rohan", "harad")
    assert "change nothing" in four.refused("swap", "mordor", "harad")
    assert "from 1 to 2" in four.refused("swap", "1", "3")
    four.ok("join", evil("moria"))
    four.ok("swap", "moria", "harad")
    assert four.state()["rounds"][0]["tables"] == [["mordor", "moria"], ["rohan", "gondor"]]


def test_a_postponed_game_is_noticed_and_goes_to_its_own_round(four):
    four.pair()
    four.beat("rohan", "mordor")
    assert "Round 1, table 2 has no result" in four.ok("pair").out
    assert ["gondor", "harad"] not in map(sorted, four.state()["rounds"][1]["tables"])
    four.beat("harad", "gondor")
    assert four.state()["battles"][1]["round"] == 1 and four.state()["notices"] == []


def test_a_bye_is_a_win_unless_the_army_finds_an_opponent(club):
    club.ok("start", good("rohan"), evil("mordor"), evil("harad"))
    assert club.pair()["bye"] == "harad" and club.army("harad")["byes"] == 0
    club.ok("battle", "--name", "x", "--draw", "rohan", "mordor")
    assert club.state()["standings"][0] == "harad"
    club.ok("join", good("arnor"))
    club.beat("arnor", "harad")
    assert club.army("harad")["byes"] == 0
    club.ok("retire", "arnor")
    assert club.pair()["bye"] == "mordor"


@pytest.mark.parametrize(("ruling", "gains"), [("own", [6, 24]), ("shared", [15, 15])])
def test_allies_share_a_banner_and_by_a_ruling_their_experience(club, ruling, gains):
    lists = [good("rohan"), good("gondor", warriors(20)), evil("mordor", unit("orc-warrior", "banner"))]
    club.ok("start", *lists, "--club", club_file(f'[rulings]\nallies_experience = "{ruling}"'))
    text = club.beat("rohan+gondor", "mordor", "--lost", "rohan:warrior-of-rohan=5", "--banners", "rohan=1")
    assert [F(club.army(key)["experience"]) for key in ("rohan", "gondor")] == gains and "!" not in text


@pytest.mark.parametrize(
    "flags", ["--draw rohan mordor --draw gondor harad", "--draw rohan+gondor mordor+harad"]
)
def test_allies_draw(four, flags):
    four.ok("battle", "--name", "x", *flags.split())
    assert four.state()["battles"][0]["sides"] == [["rohan", "gondor"], ["mordor", "harad"]]
    assert [army["drawn"] for army in four.state()["armies"]] == [1] * 4


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--winner mordor", "cannot fight itself"),
        ("--date 31/02/2026", "not a date"),
        ("--score 12", "not a score"),
        ("--score 2-9", "cannot have the lower score"),
        ("--damage rohan=3", "A:UNIT=LINE"),
        ("--damage rohan:warrior-of-rohan=11", "11"),
        ("--damage harad:orc-warrior=1", "not in this battle"),
    ],
)
def test_a_refused_result_says_why(four, flags, reason):
    assert reason in four.refused(
        "battle", "--name", "x", "--winner", "rohan", "--loser", "mordor", *flags.split()
    )


def test_a_correction_keeps_the_day_unless_it_gives_one(four):
    four.beat("rohan", "mordor", "--date", "2026-01-10", "--scenario", "Raid")
    for flags, day in (
        ([], "10"),
        (["--date", "11/01/2026"], "11"),
        ([], "11"),
        (["--date", "2026-01-10"], "10"),
    ):
        four.ok("correct", "--name", "B1", "--draw", "rohan", "mordor", *flags)
        assert [four.state()["battles"][0][key] for key in ("date", "scenario")] == [f"2026-01-{day}", "Raid"]


def test_an_army_is_known_by_its_player_who_outlasts_an_older_file(club):
    club.ok("start", good("rohan", player="Ana"), evil("mordor"))
    club.ok("player", "rohan", "Zoé")
    club.ok("edit", "zoe", "--from", "rohan.toml")
    assert [army["player"] for army in club.state()["armies"]] == ["Zoé", None]
    assert "one --player for each" in club.refused("join", good("a"), good("b"), "--player", "Léo")


def test_a_tournament_changes_no_army(club):
    keys = {"rulings": {"casualties": "permanent"}}
    club.ok("start", good("rohan", **keys), evil("mordor", **keys), "--limit", 60, "--tournament")
    club.ok("edit", "mordor", "--from", evil("mended", unit("orc-warrior", count=12)))
    club.beat("rohan", "mordor", "--lost", "rohan:warrior-of-rohan=4")
    assert [club.army("rohan")[key] for key in ("won", "limit", "strength", "experience")] == [
        1,
        "60",
        "60",
        "0",
    ]
    assert "tournament" in club.refused("edit", "mordor", "--from", "mordor.toml")
    assert "Experience" not in club.ok("show").out


def test_a_tournaments_mechs_start_each_battle_whole_and_keep_their_kills(club):
    club.ok("start", force_file(JACKAL, file="a.toml"), force_file(JACKAL, file="b.toml"), "--tournament")
    for _ in range(2):
        club.beat("a", "b", "--damage", "a:chacal=ct 9, kills 1", "--damage", "b:chacal=wreck")
    a, b = club.state()["armies"]
    assert (a["kills"], a["units"][0]["armour"], b["units"][0]["wrecked"], b["strength"]) == (
        2,
        {},
        0,
        a["strength"],
    )


def test_pairings_print_with_a_slip_for_each_table_still_to_play(four):
    assert "No round" in four.refused("print", "--pairings")
    four.pair()
    four.beat("rohan", "mordor")
    four.ok("print", "--pairings")
    pairings, slips = pdf_pages("output/c-round-1.pdf")
    assert "1 Rohan Good Mordor Evil" in pairings and "Round 1, table 2" in slips and "table 1" not in slips
    assert "no round 2" in four.refused("print", "--round", "2")


def test_a_later_format_asks_for_an_update(four):
    text = Path("c.toml").read_text(encoding="utf-8")
    assert "\nformat = 3\n" in text
    write("c.toml", text.replace("\nformat = 3\n", "\nformat = 4\n"))
    assert "Update Muster" in four.refused("show")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("round = 1", "round = 3"),
        ('["rohan", "mordor"]', '["rohan", "harad"]'),
        ('["rohan", "mordor"]', '["rohan", "z"]'),
    ],
)
def test_a_damaged_round_is_reported_with_its_line(four, old, new):
    four.pair()
    write("c.toml", Path("c.toml").read_text(encoding="utf-8").replace(old, new))
    assert "c.toml, line " in four.refused("show")
