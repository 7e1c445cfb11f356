"""Chromium, on a server that runs in this process."""

import logging
import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

from waitress.server import create_server

from muster.ui.web.application import create_app

logging.getLogger("waitress").setLevel(logging.ERROR)
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1360, "height": 860}}
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def chromium_path():
    """The headless shell comes first: it opens a tab for a quarter of the whole browser's work."""
    names = (os.environ.get("MUSTER_CHROMIUM", ""), *_PROGRAMS)
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launched(program=None):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program or chromium_path(), args=_QUIET)
        yield browser
        browser.close()


class Server:
    def __init__(self, folder, language=None, port=0):
        self._server = create_server(
            create_app(Path(folder), language), host="127.0.0.1", port=port, threads=1
        )
        self.port = int(self._server.effective_port)
        self.address = f"http://127.0.0.1:{self.port}/"
        self._thread = threading.Thread(target=self._server.run, daemon=True)
        self._thread.start()

    def stop(self):
        """Its sockets are closed from its own thread, which then has nothing left to wait on."""
        if self._thread.is_alive():
            channels = self._server._map
            self._server.trigger.pull_trigger(lambda: [each.close() for each in list(channels.values())])
            self._thread.join(10)
            self._server.task_dispatcher.shutdown()


class Tab:
    """A page that waits, after each gesture, until Muster has answered. A script error fails the test."""

    def __init__(self, page):
        self.page, self.faults = page, []
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on(
            "console",
            lambda message: "Content Security Policy" in message.text and self.faults.append(message.text),
        )

    def settle(self):
        self.page.wait_for_selector("html.scripted:not([data-busy])", state="attached")
        assert self.faults == []
        return self

    def open(self, address):
        self.page.goto(address)
        return self.settle()

    def visit(self, path):
        """Goes to a page as a link does, which is quicker than loading it."""
        self.page.evaluate(
            "(path) => import('/static/navigation.js').then(({ visit }) => visit(`/${path}`))", path
        )
        return self.settle()

    def click(self, selector):
        self.page.locator(selector).first.click()
        return self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.settle()

    def fill(self, selector, text, then="Enter"):
        self.page.locator(selector).fill(text)
        return self.press(then) if then else self

    def choose(self, selector, value):
        self.page.locator(selector).select_option(value)
        return self.settle()

    def text(self, selector="body"):
        return " ".join(self.page.locator(selector).first.inner_text().split())

    def download(self, selector):
        with self.page.expect_download() as caught:
            self.click(selector)
        return caught.value.suggested_filename, Path(caught.value.path()).read_bytes()

    @property
    def focused(self):
        return self.page.evaluate("document.activeElement.getAttribute('id')")
