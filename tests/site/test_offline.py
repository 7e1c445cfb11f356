"""The copy that a browser keeps, and the change from one version to the next."""

import shutil
from pathlib import Path

import pytest

from muster.files.preferences import remember_site_address
from muster.text.language import amount
from muster.ui.site.building import options_for
from tests.site.hosting import SUB_PATH, rebuilt
from tests.support import STARTERS, club_file, list_file, opened, warriors

pytestmark = pytest.mark.site


def large_tournament(muster):
    """Too many armies to pair without NetworkX."""
    lists = [list_file(warriors(5), name=f"Army {n}", file=f"{n}.toml") for n in range(14)]
    muster.ok("campaign", "start", "day.toml", *lists)
    return [Path("day.toml")]


def test_offline_after_one_visit_it_pairs_and_gives_the_native_totals_and_pdfs(phone, host, muster):
    first = phone().open_with(host, large_tournament(muster), "campaigns/day.toml?tab=rounds")
    first.wait_until_kept_offline()
    assert {path for path in host.asked if not path.startswith(SUB_PATH)} <= {"/favicon.ico"}
    licences = first.page.request.get(
        f"{host.root}{next(host.folder.glob('muster-*')).name}/licences.txt"
    ).text()
    for words in ("Mozilla Public", "PYTHON SOFTWARE FOUNDATION", "SIL OPEN FONT", "Pallets", "NetworkX"):
        assert words in licences
    host.stop()
    first.page.context.new_cdp_session(first.page).send("Network.clearBrowserCache")
    assert first.click("#pair").page.is_visible("#result-1-7")
    first.page.close()

    tab = phone().open(host.root + "index.html?from=home-screen")
    remember_site_address(host.root)
    for name, starter in STARTERS.items():
        native = opened(starter).assess()
        tab.open(tab.page.url.partition("#")[0] + "#/").click(f"#starter-{name}")
        assert tab.text("#score strong").split() == amount(native.total).split()
        if name in ("rohan", "lance"):
            muster.ok("print", shutil.copy(starter, "a.toml"), "-o", "a.pdf")
            assert tab.click("#to-print").download("#get-pdf")[1] == Path("a.pdf").read_bytes()
    assert "works offline" in tab.open(tab.page.url.partition("#")[0] + "#/settings").text("#offline")


def test_a_library_that_is_fetched_on_demand_delays_no_start_and_its_lack_is_told(phone, host, muster):
    host.faults = {"on-demand.bin": "missing"}
    tab = phone().open_with(host, large_tournament(muster), "campaigns/day.toml?tab=rounds")
    before = tab.stored()
    assert "Check your connection" in tab.click("#pair").text("[role=alert]") and tab.stored() == before
    host.faults = {}
    assert tab.click("#pair").page.is_visible("#result-1-7")


def test_an_update_comes_whole_or_not_at_all_and_no_tab_keeps_the_old_prices(phone, host):
    def publish(points):
        club = club_file(f"[profiles.warrior-of-rohan]\npoints = {points}")
        host.folder = rebuilt("pages", options_for(club, "https://example.org/ours"))

    def look_for_an_update():
        return tab.page.evaluate(
            """navigator.serviceWorker.ready.then((each) => each.update()).then(({ installing, waiting }) =>
                installing ? new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state))) : waiting?.state)"""
        )

    publish(7)
    tab = (
        phone()
        .open(host.root)
        .click("#new-middle-earth")
        .click("#faction-rohan")
        .click("#add-warrior-of-rohan")
    )
    assert tab.text("#score") == "7 / 500 pts"
    tab.wait_until_kept_offline()
    idle = phone().open(tab.page.url)
    typing = phone().open(tab.page.url).click("#bring-in summary").fill("#pasted", "3 Riders", None)
    saved = tab.stored()

    publish(8)
    host.faults = {"muster.bin": "missing"}  # The upload is not over.
    assert look_for_an_update() == "redundant"
    host.faults = {}
    assert look_for_an_update() == "installed"
    assert "A new version" in tab.text("#notices") and tab.text("#score") == "7 / 500 pts"
    tab.page.click("role=button[name='Reload the page']")
    for each in (tab, idle):
        each.page.wait_for_selector("#score:has-text('8 / 500')", timeout=120_000)
    assert "newer version" in typing.click("[data-dismiss]").click("#paste").text("[role=alert]")
    assert typing.page.input_value("#pasted") == "3 Riders" and tab.stored() == saved
    assert len(tab.page.evaluate("caches.keys()")) == 1
    link = tab.settle().click("#pane-settings").click("#share-list").page.input_value("#link")
    assert link.startswith("https://example.org/ours/#list.1.")
