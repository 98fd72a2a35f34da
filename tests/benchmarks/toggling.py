"""From a click on a step to the repainted map, in Chromium."""

import statistics
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from splogcore.transform.distortions import DISTORTION
from tests.benchmarks.measure import print_table
from tests.browser.chromium import launch
from tests.serving import serving

NEW = [name for name in DISTORTION.names if name != "log"]
UNFORESEEN = "Splog, a new recipe that was not fetched ahead"
# Two frames after it is painted, the result is on the screen.
TIMED_CLICK = """button => new Promise(done => {
  const map = document.querySelector(".splog-map"), before = map.dataset.picture;
  const start = performance.now();
  const watcher = new MutationObserver(() => {
    if (map.dataset.picture === before) return;
    watcher.disconnect();
    requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now() - start)));
  });
  watcher.observe(map, { attributes: true });
  button.click();
})"""


def settle(page):
    page.wait_for_timeout(300)
    page.wait_for_selector("[data-test-script-state=notRunning]", timeout=600_000)
    page.wait_for_timeout(1000)


def toggle(page, option, step="distortion"):
    page.bring_to_front()
    pills = page.locator(f".st-key-step-{step}, [data-step={step}]")
    taken = pills.get_by_text(option, exact=True).evaluate(TIMED_CLICK)
    settle(page)
    return taken


def toggling(table, points, folder):
    ours = [sys.executable, "-m", "splogcore", "app", table, "--no-browser"]
    bare = [sys.executable, "-m", "streamlit", "run", Path(__file__).with_name("bare_page.py")]
    bare += ["--server.headless=true", "--server.address=127.0.0.1"]
    bare += ["--browser.gatherUsageStats=false", "--server.fileWatcherType=none"]
    times = {
        "A bare page": [],
        "Splog, a recipe already seen": [],
        "Splog, a new recipe": [],
        UNFORESEEN: [],
    }
    with (
        serving(ours, "--port", folder) as our_url,
        serving(bare, "--server.port", folder, {"POINTS": str(points)}) as bare_url,
        sync_playwright() as playwright,
    ):
        browser, pages = launch(playwright), []
        for url in (bare_url, f"{our_url}/?sample=given"):  # a link opens on the plane
            pages.append(browser.new_page(viewport={"width": 1366, "height": 768}))
            pages[-1].goto(url)
            pages[-1].wait_for_selector(".splog-map[data-picture]", timeout=600_000)
            settle(pages[-1])
        for turn, option in enumerate(NEW):
            times["A bare page"].append(toggle(pages[0], "ba"[turn % 2]))
            times["Splog, a new recipe"].append(toggle(pages[1], option))
            times["Splog, a recipe already seen"].append(toggle(pages[1], "log"))
        for option in ("none", "entropy", "zscore"):
            times[UNFORESEEN].append(toggle(pages[1], option, "weight"))
            toggle(pages[1], "idf", "weight")  # folds the step away, so nothing is fetched for it
    floor = statistics.median(times["A bare page"])
    rows = [
        [
            name,
            f"{statistics.median(ms):.0f}",
            f"{statistics.median(ms) / floor:.1f}×",
            f"{max(ms):.0f}",
        ]
        for name, ms in times.items()
    ]
    print_table(f"A toggle, {points:,} points", ["", "Median ms", "Ratio", "Slowest ms"], rows)
