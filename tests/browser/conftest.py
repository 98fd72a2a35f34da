import os
import sys

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.driver import App
from tests.serving import serving

VIEWPORT = {"width": 1366, "height": 768}


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            # With no graphics card, compositing in emulated GL is the slowest way there is.
            browser = launch(playwright, "--disable-gpu-compositing")
        except FileNotFoundError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def url(browser, tmp_path_factory):
    command = [sys.executable, "-m", "splogcore", "app", "--no-browser"]
    with serving(command, "--port", tmp_path_factory.mktemp("server")) as url:
        yield url


@pytest.fixture(scope="session")
def warm_contexts(browser):
    """A test's first visitors are new tabs of these, which spares compiling the scripts again."""
    return [browser.new_context(viewport=VIEWPORT) for _ in range(2)]


@pytest.fixture
def faults():
    return []


@pytest.fixture
def visit(browser, warm_contexts, faults):
    """Opens new visitors. Any outside request or script error of theirs fails the test."""
    to_close, unused = [], list(warm_contexts)

    def visit(url, **options):
        if options or not unused:
            to_close.append(browser.new_context(viewport=VIEWPORT, **options))
            page = to_close[-1].new_page()
        else:
            (context := unused.pop(0)).clear_cookies()  # or it would be the last test's visitor
            page = context.new_page()
            to_close.append(page)

        def check(address):
            is_own = (
                address.removeprefix("blob:").replace("ws:", "http:", 1).startswith((url, "data:"))
            )
            if not is_own or "bait" in address.partition("?")[0]:
                faults.append(address)

        page.on("request", lambda request: check(request.url))
        page.on("websocket", lambda socket: check(socket.url))
        page.on("pageerror", lambda error: faults.append(error.stack))
        return App(page, url)

    yield visit
    for opened in to_close:
        opened.close()
    assert faults == []


@pytest.fixture
def app(visit, url):
    return visit(url)
