"""The first screen, toggles that are shown ahead of the server, and what the map remembers."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
from numpy.testing import assert_allclose
from playwright.sync_api import expect

import splogcore as sc
from splogcore.runtime.files import HOME

CONTROLS = """() => [...document.querySelectorAll("button, a[href], input, select, summary")]
    .filter(one => one.checkVisibility({visibilityProperty: true}))
    .filter(one => one.getBoundingClientRect().width > 2 || one.type === "checkbox")
    .map(one => one.textContent)"""
# Whether the map changed within the click itself, before any message could have been answered.
AT_ONCE = """button => {
    const map = document.querySelector(".splog-map"), before = map.dataset.picture;
    button.click();
    return map.dataset.picture !== before;
}"""


def test_the_first_screen_has_few_controls_and_an_upload_one_line_of_notices(app, write):
    app.page.set_viewport_size({"width": 1440, "height": 900})
    controls = app.open().page.evaluate(CONTROLS)
    assert len(controls) <= 45
    assert {"splog", "reciprocal", "both", "Ask", "Learn"} <= {one.strip() for one in controls}
    expect(app.page.locator("[data-step=weight]")).to_be_hidden()
    app.open("?weight=entropy")
    expect(app.page.locator("[data-step=weight]")).to_be_visible()

    table = (HOME / "data" / "requests.csv").read_text() + "bill,\nbill,N/A\nfood,<p>Toast</p>\n"
    with app.redrawing():
        app.upload(write("survey.csv", table))
    assert app.page.locator(".st-key-advice").bounding_box()["height"] < 30
    assert not re.search(r"\d+, \d+", app.page.locator(".splog-quiet summary").text_content())
    with app.redrawing():
        app.press("Read them as they are")
    assert "lemmas=0" in app.page.url


def test_a_toggle_is_shown_ahead_and_is_the_picture_that_the_server_then_sends(app):
    counts, recipe = sc.count(sc.read("sample:synonyms")), sc.Recipe.preset("balanced")
    with app.page.expect_response(lambda one: '"katz"' in (one.request.post_data or "")) as last:
        app.open("?sample=synonyms")
    last.value.finished()
    for option in ("rank", "log", "tanh"):
        button = app.page.locator(f"[data-value={option}]")
        assert button.evaluate(AT_ONCE)
        ahead = app.points()
        app.page.wait_for_function("!document.querySelector('canvas.points').view.given.isAhead")
        assert_allclose(app.settle().points(), ahead)
        app.flip_showing(sc.project(sc.fit(counts, replace(recipe, distortion=option))))
    assert "distortion=tanh" in app.page.url


def test_no_click_is_lost_however_quick(app):
    app.open("?sample=synonyms")
    clicks = [
        ("distortion", "tanh"),
        ("demean", "terms"),
        ("weight", "none"),
        ("distortion", "rank"),
    ]
    for pause in (0, 30):
        for step, option in clicks:
            app.page.locator(f"[data-name={step}][data-value={option}]").evaluate("b => b.click()")
            app.page.wait_for_timeout(pause)
        expect(app.page.locator(".st-key-differences button")).to_have_count(3)
        expect(app.page.locator(".st-key-differences")).to_contain_text("rank")
        app.step("start", "Topics")
        expect(app.page.locator(".st-key-differences button")).to_have_count(0)


def test_points_glide_from_words_to_vectors(app):
    app.open("?sample=requests&features=words")
    app.page.locator("[data-value=vectors]").click()
    app.page.wait_for_selector(".splog-map.moving")
    assert len(app.settle().points()) == 144


def test_undo_brings_the_zoom_back_and_terms_keep_what_is_switched_off(app):
    app.open("?sample=synonyms")
    app.press("Zoom in")
    app.map.locator(".legend [role=switch], .legend input").first.click()
    zoomed, shown = app.ranges(), len(app.settle().points())
    assert shown < 27
    with app.redrawing():
        app.step("distortion", "none")
    with app.redrawing():
        app.press("Undo")
    assert_allclose(app.ranges(), zoomed, rtol=1e-4)
    for kind in ("Terms", "Documents"):
        with app.redrawing():
            app.page.locator(".st-key-view-points").get_by_text(kind).click()
    assert len(app.points()) == shown


def test_a_point_near_the_edge_stays_in_view_when_its_panel_opens(app):
    app.open("?sample=state-of-the-union")
    app.press("Zoom in")
    app.press("Zoom in")
    (left, right), (low, high) = app.ranges()
    points = app.points()
    inside = points[
        (points[:, 0] < right - 0.02 * (right - left)) & (abs(points[:, 1]) < 0.9 * min(-low, high))
    ]
    app.click(edge := inside[inside[:, 0].argmax()])
    expect(app.selection).to_be_visible()
    (left, right), _ = app.settle().ranges()
    assert left < edge[0] < right


def test_a_figure_names_the_points_that_the_screen_names_and_the_ring_crosses_none(app):
    app.open()
    expect(app.map.locator(".chance-label")).to_be_visible()
    names = app.settle().map.locator(".words .name")
    centre, radius = (
        app.pixel((0, 0)),
        app.graph.evaluate("({view}) => view.camera.scale * view.scene.chance.ring ** 0.5"),
    )
    for box in names.evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())"):
        along = np.linspace(box["left"] + 3, box["right"] - 3, 20) - centre[0]
        distances = np.hypot(along, (box["top"] + box["bottom"]) / 2 - centre[1])
        assert not distances.min() < radius < distances.max()
    on_screen = set(names.all_text_contents())
    app.menu("Export")
    with app.page.expect_download() as download:
        app.page.get_by_role("button", name="SVG").click()
    words = {one.text for one in ElementTree.parse(download.value.path()).iter() if one.text}
    in_figure = words & set(sc.read("sample:state-of-the-union").ids)
    assert in_figure <= on_screen
    assert len(in_figure) > 0.8 * len(on_screen)


def test_an_answer_is_there_when_the_link_is_opened_again(app):
    link = "lessons?lesson=matrix&lesson-step=query"
    app.open(link).press("Some of them")
    expect(app.open(link).page.get_by_text("As you predicted")).to_be_visible()
