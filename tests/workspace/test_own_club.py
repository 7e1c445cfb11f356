"""A list never changes club through an upload, the bin, a link or a backup.

Every list here has 20 warriors, so its total is 20 times the price that its own club gives them.
"""

import io
import random
import re
import shutil
from pathlib import Path

import pytest

from muster.lists.saving import save
from muster.lists.sharing import fragment_of
from muster.ui.web.application import create_app
from muster.workspace.backups import backup, restore
from muster.workspace.folder import Workspace
from muster.workspace.receiving import add_uploads, restore_from_bin, with_club_kept
from tests.support import DATA, list_file, opened, warriors, write
from tests.web.client import Client


def club(file, points, name="Lyon"):
    head = f'format = 1\ngame = "middle-earth"\nname = "{name}"\n'
    return write(file, f"{head}[profiles.warrior-of-rohan]\npoints = {points}\n")


def typed_list(file, club_file):
    return list_file(warriors(20), name=Path(file).stem, limit=150, club=club_file, file=file)


def saved_list(file, club_file):
    """As Muster saves it, with the name of its club and its total."""
    save(opened(typed_list(file, club_file)), Path(file), overwrite=True)
    return Path(file)


def totals(folder="host"):
    """By file. None is a list that does not open."""
    return {
        each.file: each.document and each.document.assess().total for each in Workspace(Path(folder)).lists()
    }


def upload(client, *paths):
    client.get("/import")
    return client.post("/import", files=[(io.BytesIO(path.read_bytes()), path.name) for path in paths])


@pytest.fixture
def host():
    """A folder whose own club.toml prices a warrior at 5."""
    club("host/club.toml", 5, "Host")
    return Client(Path("host"))


@pytest.mark.parametrize("order", [1, -1])
def test_a_visitors_list_follows_the_club_that_came_with_it(host, order):
    page = upload(host, *sorted((DATA / "upload").iterdir())[::order])
    army = opened("host/visitor.toml").assess()
    assert (army.total, army.legal, army.club) == (180, False, "Lyon club")
    assert "club.toml is here as club-2.toml" in page.text
    assert "Already in your folder" in upload(host, *(DATA / "upload").iterdir()).text
    assert len(list(Path("host").glob("*.toml"))) == 3


@pytest.mark.parametrize(
    ("named", "sent"),
    [
        ("Club de Lyon.toml", "Club de Lyon.toml"),
        ("Épées.toml", "E\u0301pe\u0301es.toml"),
        ("clubs\\Lyon.toml", "lyon.toml"),
        ("../club.toml", "club.toml"),
        ("qui?.toml", "qui?.toml"),
        (".club.toml", ".club.toml"),
    ],
)
def test_a_club_is_found_whatever_its_file_is_called(host, named, sent):
    upload(host, typed_list("sent/a.toml", named), club(f"sent/{sent}", 9))
    assert totals() == {"a.toml": 180}


def test_two_visitors_clubs_of_one_file_name_are_told_apart(host):
    club("lyon/club.toml", 9, "My club")
    club("nice/club.toml", 7, "My club")
    lists = saved_list("lyon/a.toml", "club.toml"), saved_list("nice/b.toml", "club.toml")
    upload(host, *lists, Path("lyon/club.toml"), Path("nice/club.toml").rename("nice/club (1).toml"))
    assert totals() == {"a.toml": 180, "b.toml": 140}


@pytest.mark.parametrize("make", [typed_list, saved_list])
def test_a_list_that_comes_alone_waits_for_its_club(host, make):
    sent = club("sent/club.toml", 9, "Host")  # Even its name is that of the host's.
    page = upload(host, make("sent/a.toml", "club.toml"))
    assert totals() == {"a.toml": None} and "came without its club" in page.text
    assert "--club" not in page.text + host.get("/lists/a.toml").text
    assert "now goes with it" in upload(host, sent).text and totals() == {"a.toml": 180}


def test_a_list_that_was_priced_under_the_hosts_club_follows_it_and_says_so(host):
    club("sent/ours.toml", 5, "Host")
    page = upload(host, saved_list("sent/a.toml", "ours.toml"))
    assert totals() == {"a.toml": 100} and "follows the club “Host”" in page.text


@pytest.mark.parametrize(("chosen", "total"), [("club.toml", 100), ("", 120)])
def test_a_waiting_list_can_be_given_a_club_or_none(host, chosen, total):
    assert 'action="/files/a.toml/club"' in upload(host, typed_list("sent/a.toml", "club.toml")).html
    assert "Choose a club" in host.post("/files/a.toml/club").refusal
    host.post("/files/a.toml/club", club=chosen)
    assert totals() == {"a.toml": total}


def test_a_new_club_does_not_take_the_name_that_a_list_waits_for(host):
    upload(host, typed_list("sent/a.toml", "lyon.toml"))
    host.post("/clubs", name="Lyon", game="middle-earth")
    assert totals() == {"a.toml": None}


def test_nothing_is_added_if_one_upload_does_not_open(host):
    page = upload(host, club("sent/lyon.toml", 9), write("sent/b.toml", "game = 3"))
    assert "b.toml" in page.refusal and not Path("host/lyon.toml").exists()


def test_deleting_a_club_names_its_lists_first_and_the_cause_after(host):
    typed_list("host/Ours.toml", "club.toml")
    list_file(warriors(1), name="Unaffected", file="host/free.toml")
    page = host.post("/files/club.toml/discard")
    assert re.findall("<li><strong>(.*?)<", page.html.partition("lists-at-stake")[2]) == ["Ours"]
    assert totals()["Ours.toml"] == 100
    home = host.post(page.path, confirmed="yes")
    assert "“Host”, which is in the bin" in home.text and "--club" not in home.text


def test_deleting_a_club_names_a_list_whose_extension_is_in_capitals(host):
    typed_list("host/OURS.TOML", "club.toml")
    assert "OURS" in host.post("/files/club.toml/discard").html.partition("lists-at-stake")[2]


def test_a_club_that_is_binned_replaced_and_restored_keeps_its_lists(host):
    typed_list("host/old.toml", "club.toml")
    host.post("/files/club.toml/discard", confirmed="yes")
    host.post("/clubs", name="Club", game="middle-earth")
    upload(host, club("sent/club.toml", 9), typed_list("sent/new.toml", "club.toml"))
    assert totals() == {"old.toml": None, "new.toml": 180}
    host.post("/bin/club.toml")
    assert totals() == {"old.toml": 100, "new.toml": 180}


def test_a_list_comes_out_of_the_bin_with_its_club(host):
    typed_list("host/a.toml", "club.toml")
    host.post("/files/a.toml/discard")
    host.post("/files/club.toml/discard")
    host.post("/clubs", name="Club", game="middle-earth")
    host.post("/bin/a.toml")
    assert totals() == {"a.toml": 100} and Workspace(Path("host")).discarded() == []


def test_a_club_whose_name_was_taken_outside_the_app_gets_its_lists_back(host):
    saved_list("host/old.toml", "club.toml")
    host.post("/files/club.toml/discard", confirmed="yes")
    club("host/club.toml", 9, "Host")
    saved_list("host/new.toml", "club.toml")
    host.post("/bin/club.toml")
    assert totals() == {"old.toml": 100, "new.toml": 180}


def test_a_backup_brings_a_deleted_club_back_to_its_lists(host):
    typed_list("host/a.toml", "club.toml")
    folder = Workspace(Path("host"))
    data = backup(folder)
    folder.discard("club.toml")
    restore(folder, data, "b.zip")
    assert totals() == {"a.toml": 100}


def test_a_game_follows_its_campaign_to_its_new_name(host, muster):
    for folder in ("sent", "host"):
        armies = [list_file(warriors(5), name=name, file=f"lists/{name}.toml") for name in (folder, "foe")]
        muster.ok("campaign", "start", f"{folder}/season.toml", *armies)
    game = Client(Path("sent")).post("/play", source="season.toml", army="sent").path.split("/")[-1]
    upload(host, *Path("sent").glob("*.toml"))
    assert {each.file for each in Workspace(Path("host")).heading(game).references} == {"season-2.toml"}


@pytest.fixture
def old_link():
    club("then/site.club.toml", 7)
    return f"/links/list?link={fragment_of(opened(typed_list('then/a.toml', 'site.club.toml')))}"


def test_an_old_link_is_shown_and_kept_at_the_sites_prices_of_today(old_link):
    club("site/site.club.toml", 9)
    member = Client(Path("site"))
    member.http = create_app(Path("site"), site_club="site.club.toml").test_client()
    page = member.get(old_link)
    assert re.search(r'id="score".*180.*verdict error', page.html)
    assert re.search("has changed its figures since.*140", page.text) and "7 → 9 (club file)" in page.text
    member.post(old_link, prices="own")
    assert totals("site") == {"a.toml": 180} and Workspace(Path("site")).files("club") == ["site.club.toml"]


def test_a_links_own_figures_are_kept_once_and_under_another_name(old_link):
    club("desk/lyon.toml", 9)
    client, folder = Client(Path("desk")), Workspace(Path("desk"))
    assert re.search("has other figures than this link.*180", client.get(old_link).text)
    client.post(old_link)
    client.post(old_link)
    assert totals("desk") == {"a.toml": 140, "a-2.toml": 140}
    assert sorted(folder.titles(folder.files("club")).values()) == ["Lyon", "Lyon (a link’s figures)"]


@pytest.mark.parametrize("seed", range(6))
def test_no_run_of_uploads_links_backups_and_deletions_moves_a_list_to_another_club(seed):
    """Each visitor calls his files club.toml and list.toml. A list's player is its club's price."""
    dice, prices = random.Random(seed), (7, 8, 9)
    for price in prices:
        club(f"{price}/club.toml", price, f"Club {price}")
        path = list_file(warriors(20), player=str(price), club="club.toml", file=f"{price}/list.toml")
        save(opened(path), path, overwrite=True)
    folder = Workspace(Path(shutil.copytree("7", "host")))
    backups = [backup(Workspace(Path(str(price)))) for price in prices]
    for _ in range(25):
        visitor, files = Path(str(dice.choice(prices))), [path.name for path in Path("host").glob("*.toml")]
        match dice.choice(["upload", "link", "back up", "restore", "discard", "discard", "take back"]):
            case "upload":
                sent = dice.sample(sorted(visitor.glob("*.toml")), dice.randint(1, 2))
                add_uploads(folder, [(path.name, path.read_bytes()) for path in sent])
            case "link":
                folder.add_list(with_club_kept(folder, opened(visitor / "list.toml"))[0])
            case "back up":
                backups.append(backup(folder))
            case "restore":
                restore(folder, dice.choice(backups), "b.zip")
            case "discard" if files:
                folder.discard(dice.choice(sorted(files)))
            case "take back" if folder.discarded():
                restore_from_bin(folder, dice.choice(sorted(folder.discarded())).name)
        for each in folder.lists():
            assert each.lacks_club or each.document.assess().total == 20 * int(each.document.choices.player)


def test_a_file_whose_accents_are_written_apart_leaves_the_bin(host):
    name = typed_list("host/E\u0301pe\u0301es.toml", "club.toml").name
    host.post(f"/files/{name}/discard")
    host.post(f"/bin/{name}")
    assert totals() == {name: 100} and Workspace(Path("host")).discarded() == []
