"""From `splog` to the first map, in a browser that is open but has nothing cached."""

import statistics
import sys
import time

from playwright.sync_api import sync_playwright

from splogcore.runtime.files import HOME
from tests.benchmarks.measure import print_table
from tests.browser.chromium import launch
from tests.serving import serving


def first_map(browser, checkout, folder):
    """Seconds until the server answers, and until the map is drawn."""
    command = [sys.executable, "-m", "splogcore", "app", "--no-browser"]
    # An installed program has its bytecode.
    environment = {"PYTHONPATH": str(checkout.resolve()), "PYTHONDONTWRITEBYTECODE": ""}
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page, start = context.new_page(), time.perf_counter()
        with serving(command, "--port", folder, environment) as url:
            answered = time.perf_counter()
            page.goto(url, wait_until="commit")
            page.wait_for_function("document.querySelector('.splog-map[data-picture]')", timeout=0)
            return answered - start, time.perf_counter() - start


def cold_start(against, folder, rounds):
    checkouts = [*filter(None, [against]), HOME]
    with sync_playwright() as playwright:
        browser = launch(playwright, "--disable-gpu-compositing")
        _, *turns = (
            [first_map(browser, one, folder) for one in checkouts] for _ in range(rounds + 1)
        )
    medians = [
        [statistics.median(times) for times in zip(*starts, strict=True)]
        for starts in zip(*turns, strict=True)
    ]
    rows = [
        [checkout.name, f"{answered:.1f}", f"{drawn:.1f}", f"{drawn / medians[0][1]:.2f}×"]
        for checkout, (answered, drawn) in zip(checkouts, medians, strict=True)
    ]
    print_table("A cold start", ["Checkout", "Server answers, s", "First map, s", "Ratio"], rows)
