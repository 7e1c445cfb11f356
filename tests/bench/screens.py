"""How long the browser app takes, by the clock, from a click to the frame that shows its answer."""

from pathlib import Path
from statistics import median

from tests.web.browser import DESKTOP, Server, Tab, chromium_path, launched

ROUNDS = 15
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


def rows():
    if chromium_path() is None:
        yield "The browser app", "not measured without Chromium", "", False
        return
    server = Server(Path.cwd(), "en")
    with launched() as browser:
        tab = Tab(browser.new_context(**DESKTOP).new_page()).open(server.address + "lists/host.toml")
        slowest = edit_time(tab)
    server.stop()
    yield "An edit in the browser app, 60 lines", f"{slowest:.0f} ms", "100 ms", slowest <= 100
