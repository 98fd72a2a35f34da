import os
import sys
from contextlib import ExitStack
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.driver import PATIENCE, App
from tests.serving import serving

VIEWPORT = {"width": 1366, "height": 768}
FLAGS = [
    # With no graphics card, compositing in emulated GL is the slowest way there is.
    "--disable-gpu-compositing",
    # A visitor's new tab then finds the scripts compiled.
    "--process-per-site",
    # Memory is spent so that garbage is seldom collected, and compiled scripts never are.
    "--js-flags=--min-semi-space-size=64 --initial-old-space-size=512 --no-flush-bytecode",
]
# Streamlit's placeholders pulse and its spinners turn, on the cores that they are waiting for.
STILLNESS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("*, ::before, ::after { animation-duration: 0s !important }");
    document.adoptedStyleSheets = [sheet];
}"""


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright, *FLAGS)
        except FileNotFoundError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def url(browser, tmp_path_factory):
    command = [sys.executable, "-m", "splogcore", "app", "--no-browser", "--no-projects"]
    with serving(command, "--port", tmp_path_factory.mktemp("server")) as url:
        yield url


@pytest.fixture(scope="session")
def spare_tabs():
    """Each of a visitor of its own. A used tab has its scripts compiled: most of a page's cost."""
    return []


def new_tab(browser, **options):
    context = browser.new_context(**{"viewport": VIEWPORT} | options)
    context.add_init_script(STILLNESS)
    return context.new_page()


def wipe(tab):
    """So that nothing tells the next test's visitor from a new one."""
    for other in set(tab.context.pages) - {tab}:
        other.close()
    if tab.url.startswith("http"):
        tab.evaluate("localStorage.clear(), sessionStorage.clear()")
    tab.unroute_all()
    tab.goto("about:blank")
    tab.context.clear_cookies()
    tab.mouse.move(0, 0)
    tab.set_viewport_size(VIEWPORT)
    tab.set_default_timeout(PATIENCE)


@pytest.fixture
def faults():
    return []


@pytest.fixture
def visit(browser, spare_tabs, faults):
    """Opens new visitors. Any outside request or script error of theirs fails the test."""

    def give_back(tab):
        if not tab.is_closed():
            wipe(tab)
            spare_tabs.append(tab)

    def visit(url, color_scheme="light", reduced_motion="no-preference", **options):
        page = spare_tabs.pop() if spare_tabs and not options else new_tab(browser, **options)
        ending.callback(page.context.close if options else partial(give_back, page))
        page.emulate_media(color_scheme=color_scheme, reduced_motion=reduced_motion)

        def check(address):
            is_own = (
                address.removeprefix("blob:").replace("ws:", "http:", 1).startswith((url, "data:"))
            )
            if not is_own or "bait" in address.partition("?")[0]:
                faults.append(address)

        for event, listener in {
            "request": lambda request: check(request.url),
            "websocket": lambda socket: check(socket.url),
            "pageerror": lambda error: faults.append(error.stack or error.message),
        }.items():
            page.on(event, listener)
            ending.callback(page.remove_listener, event, listener)
        return App(page, url)

    with ExitStack() as ending:
        yield visit
    assert faults == []


@pytest.fixture
def app(visit, url):
    return visit(url)
