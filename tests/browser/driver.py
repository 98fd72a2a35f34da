"""The app as a visitor handles it."""

import re
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PATIENCE = 30_000
expect.set_options(timeout=PATIENCE)

# In the order of their colours, whatever is selected.
_POINTS = """({view: {scene, layers}}) => layers.filter(layer => !layer.isFaint)
    .flatMap(layer => layer.rows).sort((a, b) => scene.groups[a] - scene.groups[b] || a - b)
    .flatMap(i => [scene.x[i], scene.y[i]]).join()"""
_PIXEL = """(canvas, [x, y]) => {
    const box = canvas.getBoundingClientRect(), {camera} = canvas.view;
    return [box.left + camera.px(x), box.top + camera.py(y)];
}"""
_RANGES = "({view: {camera}}) => [camera.xRange, camera.yRange]"
_MARKED = "({view}) => view.layers.flatMap(layer => layer.isChosen ? layer.rows : []).length"
_WAYS = {
    "Search": ("Ask", "", "Ask"),
    "Questions": ("Ask", "Compare two groups", "Questions"),
    "Lessons": ("Learn", "", "Learn"),
    "Steps": ("Learn", "From counts to map", "Steps"),
    "Compare": ("Learn", "Compare recipes", "Compare"),
}
_WITHOUT_A_MAP = ("corpus", "steps", "lessons")


class App:
    def __init__(self, page, url, key=None):
        self.page, self.url = page, url
        self.map = page.locator(f".st-key-{key} .splog-map" if key else ".splog-map").first
        self.graph = self.map.locator("canvas.points")
        self.selection = page.locator(".st-key-selection")

    def open(self, path=""):
        self.page.goto(f"{self.url}/{path}")
        self.page.wait_for_selector(".st-key-present")
        if not path.startswith(_WITHOUT_A_MAP):
            self.page.wait_for_selector(".splog-map[data-picture]")
        return self.settle()

    def on(self, key):
        """The same visitor, handling one of several maps."""
        self.page.wait_for_selector(f".st-key-{key} .splog-map[data-picture]", timeout=180_000)
        return App(self.page, self.url, key)

    def menu(self, name):
        """Open a popover of the toolbar."""
        self.page.locator(".st-key-toolbar").get_by_role("button", name=name).click()
        return self.settle()

    def marked(self):
        return self.graph.evaluate(_MARKED)

    def settle(self):
        self.page.wait_for_timeout(250)
        # Twice, since one run may start another.
        for _ in range(2):
            self.page.wait_for_selector("[data-test-script-state=notRunning]")
            self.page.wait_for_timeout(100)
        return self

    @contextmanager
    def redrawing(self):
        before = self.map.get_attribute("data-picture")
        yield
        self.page.wait_for_selector(f".splog-map[data-picture]:not([data-picture='{before}'])")
        self.settle()

    def go_to(self, title):
        heading, part, shown = _WAYS.get(title, (title, "", title))
        self.page.get_by_test_id("stHeader").get_by_role("link", name=heading).click()
        self.page.wait_for_function("title => document.title.startsWith(title)", arg=heading)
        if part:
            self.settle().page.locator(".st-key-sections").get_by_text(part).click()
            self.page.wait_for_function("title => document.title.startsWith(title)", arg=shown)
        self.settle()

    def upload(self, *paths):
        # The uploader that adds documents can be drawn before the sidebar's.
        inputs = self.page.locator("input[type=file]:not([class*=st-key-upload-addition] *)")
        inputs.first.set_input_files(list(paths))

    def step(self, step, option):
        row = self.page.locator(f"[data-step={step}]")
        row.wait_for(state="attached")
        if row.is_hidden():
            self.page.get_by_text("More steps and presets").click()
        if row.locator("select").count():
            row.locator("select").select_option(option)
        else:
            row.get_by_role("button", name=option, exact=True).click()

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=re.compile(f"^{re.escape(label)}"))
        box.scroll_into_view_if_needed()
        self.settle()  # a scroll that ends later would close the list
        box.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).click()
        self.settle()

    def points(self):
        return np.fromstring(self.graph.evaluate(_POINTS), sep=",").reshape(-1, 2)

    def ranges(self):
        return np.array(self.graph.evaluate(_RANGES))

    def pixel(self, xy):
        return self.graph.evaluate(_PIXEL, [float(value) for value in xy])

    def hover(self, xy):
        self.page.mouse.move(*self.pixel(xy))
        self.page.wait_for_timeout(300)

    def click(self, xy):
        self.hover(xy)
        self.page.mouse.down()
        self.page.mouse.up()
        self.settle()

    def lasso(self, points, margin=14):
        pixels = np.array([self.pixel(xy) for xy in points])
        (left, top), (right, bottom) = pixels.min(0) - margin, pixels.max(0) + margin
        self.page.mouse.move(left, top)
        self.page.mouse.down()
        for corner in [(right, top), (right, bottom), (left, bottom), (left, top + 4)]:
            self.page.mouse.move(*corner)
            self.page.wait_for_timeout(60)
        self.page.mouse.up()
        self.settle()

    def touch(self, *paths, steps=6):
        """Fingers go down together, each along its path of pixels. The tab needs `has_touch`."""
        screen = self.page.context.new_cdp_session(self.page)
        places = np.array(paths, float).swapaxes(0, 1)
        moves = [at for ends in pairwise(places) for at in np.linspace(*ends, steps + 1)[1:]]
        for kind, at in [("Start", places[0]), *(("Move", at) for at in moves), ("End", [])]:
            fingers = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(at)]
            event = {"type": f"touch{kind}", "touchPoints": fingers}
            screen.send("Input.dispatchTouchEvent", event)
        screen.detach()
        self.page.wait_for_timeout(200)

    def flip_showing(self, view):
        """The signs under which the drawn points are `view`'s. Fails if there are none."""
        drawn = self.points()
        assert drawn.shape == view.xy.shape
        for signs in ([1, 1], [-1, 1], [1, -1], [-1, -1]):
            gaps = np.linalg.norm(drawn[:, None] - view.xy * signs, axis=2)
            if max(gaps.min(0).max(), gaps.min(1).max()) < 1e-5:
                return np.array(signs)
        raise AssertionError("The points are not where the library puts them.")
