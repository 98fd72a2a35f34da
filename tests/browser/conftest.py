import os
import sys

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.driver import App
from tests.serving import serving


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright)
        except FileNotFoundError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def url(browser, tmp_path_factory):
    command = [sys.executable, "-m", "splogcore", "app", "--no-browser"]
    with serving(command, "--port", tmp_path_factory.mktemp("server")) as url:
        yield url


@pytest.fixture
def visit(browser):
    """Opens new visitors. Any outside request or script error of theirs fails the test."""
    contexts, faults = [], []

    def visit(url, **options):
        context = browser.new_context(viewport={"width": 1366, "height": 768}, **options)
        contexts.append(context)

        def refuse(route):
            faults.append(route.request.url)
            route.abort()

        context.route(lambda address: not address.startswith(url) or "bait" in address, refuse)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        return App(page, url)

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def app(visit, url):
    return visit(url)
