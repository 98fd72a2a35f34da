"""The wheel as it is drawn. The wheel of test_wheel.py is the package."""

import re
from itertools import combinations

import numpy as np
from numpy.testing import assert_allclose
from playwright.sync_api import expect

import splogcore as sc
from splogcore.figures.map_scene import packed
from tests.browser.driver import App

BOXES = (
    "all => all.map(e => e.getBoundingClientRect()).map(b => [b.left, b.top, b.right, b.bottom])"
)
SHOW = """async (changes) => {
    const {show} = await import("map.js");
    const scene = JSON.parse(document.querySelector("#scene").textContent);
    const setTriggerValue = (_, value) => { window.picked = value.rows; };
    const parentElement = document.querySelector("#map > div");
    show({parentElement, data: {...scene, ...changes}, setTriggerValue});
}"""


def test_24_names_keep_apart_radii_are_exact_and_a_late_ring_disturbs_nothing(
    browser, themed_space, tmp_path
):
    view = sc.project(themed_space, layout="wheel", themes=24)
    sc.save_map(themed_space, view, out := tmp_path / "wheel.html")
    with browser.new_context(offline=True, viewport={"width": 680, "height": 680}) as context:
        app = App(page := context.new_page(), "")
        page.goto(out.as_uri())
        expect(page.locator(".splog-map[data-picture]")).to_be_visible()
        boxes = np.array(page.locator(".theme-name").evaluate_all(BOXES))
        assert len(boxes) == 24
        for one, other in combinations(boxes, 2):
            assert (np.maximum(one[:2], other[:2]) >= np.minimum(one[2:], other[2:])).any()
        assert_allclose(np.sort(np.sum(app.points() ** 2, axis=1)), np.sort(view.shown), atol=1e-6)
        expect(page.locator(".legend")).to_have_text("")

        page.get_by_role("button", name="Zoom in").click()
        row = int(view.shown.argmin())
        app.hover(view.xy[row])
        theme, zoomed = view.themes.members[view.theme_of[row]], app.ranges()
        page.evaluate(SHOW, {"chance": {"ring": 0.2, "label": "chance: 20%"}})
        expect(page.locator(".chance-label")).to_have_text("chance: 20%")
        expect(page.locator(".tip")).to_be_visible()
        expect(page.locator(".tip")).to_contain_text(f"Theme {theme.number}: {theme.name}")
        assert_allclose(app.ranges(), zoomed)
        scale = app.pixel([1, 0])[0] - app.pixel([0, 0])[0]
        radius = float(page.locator(".marks .chance").get_attribute("r"))
        assert_allclose((radius / scale) ** 2, 0.2, rtol=1e-3)

        page.evaluate(SHOW, {"hidden": packed([row], "<u4")})
        page.locator(f".wedge[data-theme='{theme.number}']").press("Enter")
        assert page.evaluate("picked") == [other for other in theme.rows if other != row]


def test_a_wedges_name_opens_its_theme(app):
    app.open("?sample=synonyms&layout=wheel&themes=3")
    everyone = len(app.points())
    with app.redrawing():
        app.map.locator(".wedge[data-theme='2'] .theme-name").click()
    expect(app.page).to_have_url(re.compile("theme=2"))
    expect(app.map.locator(".wedge")).to_have_count(0)
    expect(app.map.locator(".end.right b").first).to_be_visible()
    assert 0 < len(app.points()) < everyone
