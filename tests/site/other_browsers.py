"""The site in Debian's Firefox, WebKit and whole Chromium. Only .ci/release runs this file, under Xvfb."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import ElementClickInterceptedException
from selenium.webdriver.support.wait import WebDriverWait

from tests.site.hosting import BUILT, SiteTab
from tests.support import pdf_text, write
from tests.web.browser import launched

assert BUILT, "MUSTER_BUILT_SITE names no site"
QUICK_EDITS = 55  # Two changes of history for each would pass WebKit's limit.
# WebKit's driver cannot say where a download goes, so the file is read as the page hands it over.
_CATCH_DOWNLOAD = """HTMLAnchorElement.prototype.click = function () { window.savedName = this.download; };
    const addressOf = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
        blob.arrayBuffer().then((data) => (window.savedBytes = [...new Uint8Array(data)]));
        return addressOf(blob);
    };"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_it_starts_edits_reloads_and_prints(host, launch):
    with launch() as browser:

        def until(script):
            return WebDriverWait(browser, 300, 0.2).until(
                lambda _: browser.execute_script(f"return {script}")
            )

        def text(element):
            """Once Muster has answered. A failed start shows in the assertion."""
            until("document.querySelector('[data-failed], .scripted:not([data-busy]) #main')")
            found = f"(document.getElementById('{element}') ?? document.body).innerText"
            return " ".join(browser.execute_script(f"return {found}").split())

        def click(element):
            text(element)
            # The place of the last tap stays covered for a moment.
            wait = WebDriverWait(browser, 30, 0.2, [ElementClickInterceptedException])
            wait.until(lambda _: browser.find_element("id", element).click() or True)

        browser.set_window_size(1280, 900)
        browser.get(host.root)
        assert "New list" in text("main")
        for element in ("new-middle-earth", "faction-rohan", "add-warrior-of-rohan"):
            click(element)
        assert text("score") == "6 / 500 pts"
        browser.execute_script(
            f"for (let n = 0; n < {QUICK_EDITS}; n++) document.getElementById('more-warrior-of-rohan').click()"
        )
        assert (text("score"), text("notices")) == ("336 / 500 pts", "")  # 56 warriors at 6.
        browser.refresh()
        assert text("score") == "336 / 500 pts"
        browser.execute_script(_CATCH_DOWNLOAD)
        click("to-print")
        click("get-pdf")
        printed = write("printed.pdf", bytes(until("window.savedBytes")))
        assert until("window.savedName") == "rohan.pdf" and "336" in pdf_text(printed)


def test_chromium_offers_to_install_it(host):
    """The headless shell, which runs the other tests, does not judge this."""
    with launched(shutil.which("chromium")) as browser:
        tab = SiteTab(browser.new_page()).open(host.root)
        tab.wait_until_kept_offline()
        verdict = tab.page.context.new_cdp_session(tab.page).send("Page.getInstallabilityErrors")
    assert {each["errorId"] for each in verdict["installabilityErrors"]} <= {"in-incognito"}
