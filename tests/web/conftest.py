import os
from pathlib import Path

import pytest

from tests.web.browser import DESKTOP, Server, Tab, chromium_path, launched
from tests.web.client import Client
from tests.web.static_site import BUILT, Host, MirroredTab


def pytest_generate_tests(metafunc):
    """A test in Chromium runs against `muster web`, then against a built site if there is one."""
    if "server" in metafunc.fixturenames and not metafunc.definition.get_closest_marker("server_only"):
        needs_site = pytest.mark.skipif(not BUILT, reason="MUSTER_BUILT_SITE names no site")
        site = pytest.param("site", marks=[pytest.mark.site, needs_site])
        metafunc.parametrize("server", ["server", site], indirect=True)


@pytest.fixture
def client():
    return Client(Path.cwd())


@pytest.fixture(scope="module")
def chromium():
    if chromium_path() is None:
        (pytest.fail if os.environ.get("MUSTER_NEEDS_BROWSER") else pytest.skip)("Chromium is not installed")
    with launched() as browser:
        yield browser


@pytest.fixture
def server(request):
    running = Host() if getattr(request, "param", "") == "site" else Server(Path.cwd())
    yield running
    running.stop()


@pytest.fixture
def new_tab(chromium, server):
    contexts = []

    def opened(path="", size=DESKTOP, **options):
        contexts.append(chromium.new_context(**size, **options))
        page = contexts[-1].new_page()
        tab = MirroredTab(page, server) if isinstance(server, Host) else Tab(page)
        return tab.open(server.address + path)

    yield opened
    for context in contexts:
        context.close()
