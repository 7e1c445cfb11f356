import html
import io
import re
from pathlib import Path

from tests.support import ODD_NAME, club_file, list_file, opened, warriors
from tests.web.client import Client


def link_on(page):
    return html.unescape(re.search(r'<textarea id="link"[^>]*>(.*?)<', page.html)[1])


def other_client():
    Path("other").mkdir()
    return Client(Path("other"))


def test_a_pasted_link_is_priced_afresh_and_kept_only_when_asked(client):
    club_file("[profiles.warrior-of-rohan]\npoints = 7.5")
    list_file(warriors(10), name=ODD_NAME, club="club.toml")
    other = other_client()
    page = other.post("/import", text=link_on(client.get("/files/list.toml/share")))
    assert ODD_NAME in page.text and "<b>" not in page.html and "Total 75" in page.text
    assert list(Path("other").iterdir()) == []
    assert opened(Path("other") / other.post(page.path).path.split("/")[-1]).assess().total == 75


def test_links_point_to_the_site_once_its_address_is_given(client):
    list_file(warriors(10))
    page = client.get("/files/list.toml/share")
    assert link_on(page).startswith("http://localhost/#list.1.") and 'class="qr"' not in page.html
    assert "not the address" in client.post("/settings/site", address="club").refusal
    page = client.post("/settings/site", address="https://example.org/muster")
    assert link_on(page).startswith("https://example.org/muster/#list.1.") and 'class="qr"' in page.html
    assert "Check the sums" in client.get("/lists/list.toml/print").text


def test_a_cut_link_is_refused(client):
    list_file(warriors(10))
    page = client.post("/import", text=link_on(client.get("/files/list.toml/share"))[:-9])
    assert (page.status, "cut short" in page.text) == (422, True)


def test_a_backup_is_restored_from_the_settings_or_the_import_page(client):
    list_file(warriors(10))
    data, other = client.get("/backup").response.data, other_client()
    assert "1 file restored" in other.post("/backup", backup=(io.BytesIO(data), "b.zip")).text
    assert "1 was already here" in other.post("/import", files=(io.BytesIO(data), "b.zip")).text
    assert "not a backup" in other.post("/backup", backup=(io.BytesIO(b"?"), "b.zip")).refusal
    assert Path("other/list.toml").read_bytes() == Path("list.toml").read_bytes()
