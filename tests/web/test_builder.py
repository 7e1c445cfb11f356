"""What the builder shows of an army, and the ways into it."""

import html
import io
import os
import re
from datetime import datetime

from muster.files.preferences import remember
from tests.support import DATA, force_file, king, list_file, opened, part, warriors


def test_the_army_is_shown_by_group_with_subtotals_hints_and_profiles(client):
    square = {"kind": "square", "officer": "theoden", "members": {"wall": 14}}
    list_file(warriors(4), warriors(14, "shield", id="wall"), king(officer=True), formations=[square])
    text = client.get("/lists/list.toml").text
    # A king and officer of 60 points costs 95, and his warriors three quarters of 7 and of 6.
    shown = (
        "Square of 16",
        "168.5",
        "Théoden",
        "Shield",
        "D 5",
        "14 models of 16: add 2",
        "Other troops 18",
        "No option",
    )
    assert re.search(".*".join(shown), text.partition("Square of 16")[1] + text.partition("Square of 16")[2])


def test_a_formation_that_is_not_full_has_one_name_and_counts_its_models(client):
    list_file(warriors(5, "shield", id="wall"), formations=[{"kind": "square", "members": {"wall": 5}}])
    remember("language", "fr")
    text = client.get("/lists/list.toml?group=formation-1").text
    assert "5 figurines sur 16" in text
    assert "Carré de 16" in text and "Carré de 5" not in text  # The smallest square has 16 models.


def test_a_new_list_takes_its_factions_name_and_may_count_whole_points(client):
    page = client.post("/new/middle-earth", faction="isengard", limit="500", switch="ruling-rounding")
    choices = opened("isengard.toml").choices
    assert (choices.name, choices.rulings.rounding) == ("Isengard", "up") and 'id="add-lurtz"' in page.html


def test_the_weapons_sort_by_each_column_both_ways(client):
    force_file({"design": "fennec"})

    def column(order, number):
        page = client.get(f"/lists/list.toml?pane=line&line=fennec&sort={order}").html
        rows = re.findall(r'<tr id="row-mount.*?</tr>', page, re.DOTALL)
        return [
            int(re.findall(r"<td>(.*?)</td>", row)[number].split("/")[-1].replace("−", "-")) for row in rows
        ]

    for order, number in (("heat", 1), ("-dice", 0), ("reach", 2), ("-price", 4)):
        figures = column(order, number)
        assert len(set(figures)) > 5 and figures == sorted(figures, reverse=order.startswith("-"))


def test_an_overfull_location_is_marked_and_its_finding_opens_it(client):
    force_file(
        {"design": "fennec", "equipment": [part("autocannon-10", "hd"), part("autocannon-10-ammo", "lt")]}
    )
    link = re.search(r'href="([^"]*part=hd[^"]*)"', client.get("/lists/list.toml").html)[1]
    page = client.get(html.unescape(link))
    assert re.findall(r'id="location-(\w+)" class="over"', page.html) == ["hd"]
    assert "Head 6 slots too many" in page.text


def test_megamek_files_join_an_open_force_in_one_step(client):
    force_file({"design": "fennec"})
    files = [(io.BytesIO(path.read_bytes()), path.name) for path in sorted(DATA.rglob("*.mtf"))[:2]]
    page = client.post("/lists/list.toml/paste", version=client.get("/lists/list.toml").version, files=files)
    assert (page.refusal, len(opened("list.toml").choices.units)) == ("", 3) and "--" not in page.text
    client.post("/lists/list.toml/history", step="undo", version=page.version)
    assert len(opened("list.toml").choices.units) == 1


def test_a_renamed_list_goes_by_its_new_name_everywhere(client):
    list_file(warriors(10), file="old-name.toml")
    client.get("/lists/old-name.toml?pane=settings")
    pages = [client.edit("list-name", name="Éored"), client.get("/check")]
    assert ["Éored" in page.text and "old-name" not in page.text for page in pages] == [True, True]
    export = client.get("/lists/old-name.toml/export?as=csv&save=1").response
    assert export.headers["Muster-File-Name"] == "eored.csv"


def test_namesakes_go_by_no_file_name(client):
    for _ in range(3):
        client.post("/starters/rohan")
    client.edit("remove", "eomer")
    text = client.get("/check").text
    assert ".toml" not in text and "Garde de Meduseld, 490.75 pts (2)" in text


def test_a_game_in_progress_shows_its_armys_emblem(client):
    list_file(warriors(10), emblem="anchor")
    client.post("/play", source="list.toml")
    assert re.search(r'id="game-.*data-emblem="anchor".*id="list-', client.get("/").html, re.DOTALL)


def test_a_limit_may_be_typed_with_its_unit(client):
    client.post("/new/middle-earth", name="A", limit="750 pts")
    assert opened("a.toml").choices.limit == 750
    client.edit("list-limit", limit="1 000 Points")
    assert opened("a.toml").choices.limit == 1000


def test_an_import_tells_nobody_in_a_browser_to_add_a_flag(client):
    atlas = (DATA / "imports/18-split-weapon.mtf").read_text().replace("Medium Laser", "LRM 20")
    for text in (atlas, "Game: Middle-earth\nClub: Lyon\n1 × Háma"):
        page = client.post("/import", text=text)
        assert "keep" in page.html and "--" not in page.text


def test_a_line_moves_past_its_neighbour_in_its_own_group(client):
    list_file(warriors(1, id="a"), king(), warriors(2, id="b"))
    page = client.get("/lists/list.toml?pane=line&line=b").html
    assert re.search(r'id="move-down"[^>]*aria-disabled', page)
    client.edit(html.unescape(re.search(r'id="move-up"[^>]*value="([^"]+)"', page)[1]), "b")
    assert [each.id for each in opened("list.toml").assess().groups[1].units] == ["b", "a"]


def test_the_bin_gives_a_lists_points_and_the_day_it_was_last_changed(client):
    client.post("/starters/rohan")
    noon = datetime(2024, 3, 9, 12).timestamp()
    os.utime("garde-de-meduseld.toml", (noon, noon))
    page = client.post("/files/garde-de-meduseld.toml/discard")
    assert re.search(r"Garde de Meduseld 490.75 pts · \S*2024", page.text)


def test_the_guides_first_list_comes_to_its_total(client):
    client.post("/new/middle-earth", faction="rohan", limit="500")
    for offer, line in (("add-theoden", ""), ("king", "theoden"), ("option-shield", "theoden")):
        client.edit(offer, line)
    client.edit("add-warrior-of-rohan--shield", count=24)
    assert "228 11/12 / 500 pts Legal" in client.edit("formation-suggested-square-25").text


def test_twin_mechs_are_told_apart_by_the_gear_that_differs(client):
    def mech(at, **keys):
        return {"design": "fennec", "equipment": [part("medium-laser", at)], **keys}

    def gear(*mechs):
        force_file(*mechs)
        glances = re.findall(r'class="glance">(.*?)</p>', client.get("/lists/list.toml").html)
        return [each.split(" · ")[3:] for each in glances]

    assert gear(mech("la"), mech("la")) == [[], []]
    assert gear(mech("la"), mech("ra")) == [["Medium laser (LA)"], ["Medium laser (RA)"]]
    assert gear(mech("la", heat_sinks=10), mech("la", heat_sinks=12)) == [
        ["10 heat sinks"],
        ["12 heat sinks"],
    ]
