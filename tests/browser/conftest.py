import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import CHROMIUM, chromium, serve
from tests.support.proxy import Proxy

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        report = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        report("browser tests need chromium on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with serve() as server:
        yield server


@pytest.fixture
def new_page(browser):
    """Opens pages. The test fails on a script error, bad SVG, or a request for another host."""
    contexts, faults = [], []

    def check(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            faults.append(f"request to {request.url}")

    def open_page(width=1366, height=768, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "attribute" in line.text and faults.append(line.text))
        page.on("request", check)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def other_server(browser):
    """For a restart: it knows nothing of the sessions of `server`."""
    with serve() as server:
        yield server


@pytest.fixture
def proxy(server):
    with Proxy(server) as proxy:
        yield proxy


@pytest.fixture
def phone(new_page):
    return new_page(390, 844, has_touch=True, is_mobile=True)
