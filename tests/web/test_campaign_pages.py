"""A campaign in the browser ends as it would by flags."""

import shutil
from pathlib import Path

import pytest

from tests.support import DATA, STARTERS, pdf_text, write
from tests.web.client import Client

FILE = "/campaigns/war.toml"


@pytest.fixture(autouse=True)
def starters(own_folder):
    for path in STARTERS.values():
        shutil.copy(path, ".")


def start(client, game, *names, **form):
    return client.post(f"/campaigns/new/{game}", name="War", list=[f"{name}.toml" for name in names], **form)


def shown(muster, file="war.toml"):
    return muster.ok("campaign", "show", file, "--json").json


def by_flags(muster, lists, *steps):
    muster.ok("campaign", "start", "flags.toml", *(f"{name}.toml" for name in lists), "--name", "War")
    for step in steps:
        action, *flags = step.split()
        muster.ok("campaign", action, "flags.toml", *flags)
    return shown(muster, "flags.toml")


def test_a_doubles_game_is_entered_then_corrected(client, muster):
    armies = ("rohan", "erebor", "mordor", "isengard")
    start(client, "middle-earth", *armies)
    entry = f"{FILE}/battle?a=mordor&a=isengard&b=rohan&b=erebor"
    client.post(entry, result="b", name="Ford", **{"score-a": 3, "score-b": 12, "rohan:lost:count.riders": 2})
    sides = "--winner rohan --winner erebor --loser mordor --loser isengard"
    assert shown(muster) == by_flags(
        muster, armies, f"battle --name Ford {sides} --score 12-3 --lost rohan:riders=2"
    )
    assert 'name="rohan:lost:count.riders" value="2"' in client.get(f"{FILE}/battle?correct=Ford").html
    client.post(f"{FILE}/battle?correct=Ford", result="draw")
    assert [army["drawn"] for army in shown(muster)["armies"]] == [1, 1, 1, 1]


def test_mechs_are_damaged_by_line_or_by_box_then_repaired_and_promoted(client, muster):
    start(client, "sandstorm", "lance", "militia")
    muster.ok("campaign", "grant", "war.toml", "lance", "100", "--reason", "Training")
    harm = {"lance:unit-fennec:line": "la 8", "lance:unit-fennec:armour.ct": "3"}
    client.post(f"{FILE}/battle?a=lance&b=militia", result="a", name="Oasis", **harm)
    client.post(f"{FILE}/armies/lance/after", events=3, offer="repair-fennec", part="ct")
    client.post(f"{FILE}/armies/lance/after", events=4, offer="promote-fennec", rank="veteran", piloting="3")
    assert shown(muster) == by_flags(
        muster,
        ("lance", "militia"),
        "grant lance 100 --reason Training",
        "battle --name Oasis --winner lance --loser militia --armour lance:fennec:la=8 --armour lance:fennec:ct=3",
        "repair lance:fennec --part ct",
        "promote lance:fennec --rank veteran --piloting 3",
    )


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/battle?a=rohan&b=mordor", {"result": "a", "name": "One", "rohan:lost:count.riders": "99"}),
        ("/battle?a=rohan&b=rohan", {"result": "a", "name": "One"}),
        ("/battle?a=rohan&b=mordor", {"name": "One"}),
        ("/battle?a=rohan&b=mordor", {"result": "a", "name": "One", "date": "never"}),
        ("/pair", {"round": 2}),
        ("/undo", {"events": 7}),
        ("/join", {}),
        ("/armies/rohan/after", {"events": 1, "offer": "advance-theoden", "stat": "fight"}),
        ("/armies/rohan/after", {"events": 1, "offer": "nothing"}),
    ],
)
def test_a_refused_step_says_why_and_changes_nothing(client, path, form):
    start(client, "middle-earth", "rohan", "mordor")
    before = Path("war.toml").read_bytes()
    assert client.post(FILE + path, **form).refusal and Path("war.toml").read_bytes() == before


def test_a_refit_waits_for_its_recording_even_through_a_restart(client, muster):
    start(client, "middle-earth", "rohan", "mordor")
    client.get(f"{FILE}/armies/rohan/refit")
    client.edit("count", "archers", count=5)

    def archers():
        return next(each["count"] for each in shown(muster)["armies"][0]["units"] if each["id"] == "archers")

    assert archers() == 8
    client.close()
    again = Client(Path())
    again.post(f"{FILE}/armies/rohan/record", version=again.get(f"{FILE}/armies/rohan/refit").version)
    assert archers() == 5


def test_a_round_is_drawn_swapped_and_printed(client, muster):
    start(client, "middle-earth", "rohan", "erebor", "mordor", **{"player:rohan.toml": "Anne"})
    assert "Bye" in client.post(f"{FILE}/pair", round=1, scenario="Fords").text
    drawn = shown(muster)["rounds"][0]
    client.post(f"{FILE}/swap", events=2, first=drawn["bye"], second="mordor")
    assert shown(muster)["rounds"][0]["bye"] == "mordor"
    text = pdf_text(write("a.pdf", client.get(f"{FILE}/print?what=round:1&pdf=1").response.data))
    assert "Fords" in text and "Anne" in text


@pytest.mark.parametrize("name", ["earth", "storm"])
def test_every_page_of_a_first_format_campaign_opens(name, muster):
    shutil.copy(DATA / "format-1" / f"{name}-campaign.toml", "war.toml")
    client, campaign = Client(Path(), "fr"), shown(muster)
    army, battle = campaign["armies"][0]["id"], campaign["battles"][0]["name"]
    tabs = [f"?tab={tab}" for tab in ("standings", "rounds", "story", "armies")]
    own = [f"/armies/{army}{page}" for page in ("", "/refit", "/refit?pane=settings", "/refit/export")]
    for page in (
        *tabs,
        *own,
        "/battle",
        f"/battle?correct={battle}",
        "/print",
        f"/print?what=slip&army={army}",
    ):
        assert client.get(FILE + page).status == 200, page
    assert campaign["name"] in client.get("/campaigns").text


def test_soldiers_are_replaced_by_the_head(client, muster):
    start(client, "sandstorm", "lance", "militia", upkeep="purse")
    muster.ok(
        "campaign",
        "battle",
        "war.toml",
        "--name",
        "A",
        "--draw",
        "lance",
        "militia",
        "--lost",
        "militia:riflemen=9",
    )
    page = client.get(f"{FILE}/armies/militia/after?step=spending")
    assert "9 lost, at most" in page.text and page.html.count('name="soldiers"') == 1
    page = client.post(page.path, events=2, offer="replace-soldiers-riflemen", soldiers=4)
    assert "4 soldiers are replaced" in page.text and "5 lost, at most" in page.text
    assert "Replace 4 soldiers" in page.text


def test_two_copies_are_told_apart_even_by_a_void_that_was_undone(client, muster):
    by_flags(muster, ["rohan", "mordor"])
    shutil.copy("flags.toml", "copy.toml")
    for step in ("battle --winner rohan --loser mordor --name Ford", "void --name Ford", "undo", "undo"):
        action, *flags = step.split()
        muster.ok("campaign", action, "flags.toml", *flags)
    assert "copy.toml" in client.get("/campaigns").text
