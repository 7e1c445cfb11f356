"""How long the browser app takes, by the clock, from a click to the frame that shows its answer."""

import re
import subprocess
import time
from contextlib import contextmanager
from statistics import median
from urllib.parse import urlencode, urljoin
from urllib.request import Request, urlopen

from tests.play.seat import Seat
from tests.support import COMMAND
from tests.web.browser import DESKTOP, PHONE, Tab, chromium_path, launched

ROUNDS = 15
_EDITS = {
    "a count": "count?line=orc-warrior&count={count}",
    "an option that moves the army's discounts": "option-one-ring?line=sauron",
}
_PART = re.compile(r' id="([^"]+)"[^>]* data-drawn="(\w+)"')  # The pages' script sends these back.
_CLICK_TO_PAINT = """(element) => new Promise((done) => {
  const root = document.documentElement;
  const start = performance.now();
  const watcher = new MutationObserver(() => {
    if ("busy" in root.dataset) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  });
  watcher.observe(root, { attributeFilter: ["data-busy"] });
  element.click();
})"""


def on_screen(tab, *selectors):
    """Milliseconds: the median of the slowest of these clicks, made in turn."""
    times = [
        [tab.page.locator(each).first.evaluate(_CLICK_TO_PAINT) for each in selectors] for _ in range(ROUNDS)
    ]
    return max(map(median, zip(*times, strict=True)))


def edit_time(tab):
    """With the king's options beside the army: each of them is priced afresh after every edit."""
    tab.click("#open-sauron")
    return on_screen(tab, "[id^=more-]", ".side .tick:has-text('One Ring')", "#undo")


def answer_time(address, offer):
    """Milliseconds from posting an edit to having its answer, on a desktop that shows the king's options."""
    page = address + "lists/host.toml?pane=line&line=sauron"
    text, times = urlopen(page).read().decode(), []
    parts = dict(_PART.findall(text))
    for count in range(2, 2 + ROUNDS):
        version = re.search(r'name="version" value="(\w+)"', text)[1]
        edit = urlencode({"version": version, "offer": offer.format(count=count)})
        headers = {"Origin": address.rstrip("/"), "Muster-Shown": " ".join(["panes-3", *parts.values()])}
        start = time.perf_counter()
        text = urlopen(Request(page, edit.encode(), headers)).read().decode()
        times.append(1000 * (time.perf_counter() - start))
        assert version not in text, "the edit was refused"
        parts |= dict(_PART.findall(text))
    return median(times)


def tap_time(tab, file, *selectors, pane=""):
    """Late in a game: against a copy of the army, with a hundred taps to undo."""
    seat = Seat(file)
    seat.post("/foe", foe=file)
    for tap in range(100):
        seat.client.post(seat.path, version=seat.page.version, set=f"turn={2 + tap % 2}")
    tab.open(urljoin(tab.page.url, seat.path + pane))
    return on_screen(tab, *selectors)


def tap_times(tab):
    marks = ("[id$='might:1']", "[id$='lost:more']", "#undo")
    yield "60 lines", tap_time(tab, "host.toml", *marks)
    hits = (".keypad button", "#undo", "#next-turn", "#undo")
    yield "12 mechs", tap_time(tab, "12.toml", *hits, pane="?at=ct")


@contextmanager
def served():
    """The command itself, on the current folder."""
    command = [*COMMAND, "web", "--no-open", "--port", "0", "--lang", "en"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


def rows():
    with served() as address:
        answers = {edit: answer_time(address, offer) for edit, offer in _EDITS.items()}
    for edit, answer in answers.items():
        yield f"`muster web` answers {edit}, 60 lines", f"{answer:.0f} ms", "100 ms", answer <= 100
    if chromium_path() is None:
        yield "The browser app", "not measured without Chromium", "", False
        return
    with served() as address, launched() as browser:
        slowest = edit_time(Tab(browser.new_context(**DESKTOP).new_page()).open(address + "lists/host.toml"))
        taps = list(tap_times(Tab(browser.new_context(**PHONE).new_page()).open(address)))
    yield "An edit in the browser app, 60 lines", f"{slowest:.0f} ms", "100 ms", slowest <= 100
    for army, tap in taps:
        yield f"A tap at the table, {army} a side", f"{tap:.0f} ms", "100 ms", tap <= 100
