"""The map under a finger. A saved page has the app's own map, and needs no server."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

import splogcore as sc
from tests.browser.driver import PHONE, App


@pytest.fixture(scope="module")
def view():
    return sc.project(sc.fit(sc.count(sc.read("sample:synonyms"))))


@pytest.fixture
def phone(browser, splog, tmp_path):
    splog("map", "sample:synonyms", "--out", out := tmp_path / "map.html")
    faults = []
    with browser.new_context(**PHONE, device_scale_factor=3) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(out.as_uri())
        page.add_style_tag(content="body { padding-bottom: 2000px }")
        page.wait_for_selector(".splog-map[data-picture]")
        yield App(page, "")
    assert faults == []


def scrolled(app):
    return app.page.evaluate("scrollY")


def test_a_pinch_zooms_and_only_then_does_a_finger_move_the_map(phone):
    fitted, middle = phone.ranges(), phone.ranges().mean(axis=1)
    x, y = phone.pixel(middle)
    phone.touch([(x - 30, y), (x - 90, y)], [(x + 30, y), (x + 90, y)])
    assert_allclose(np.ptp(phone.ranges(), axis=1), np.ptp(fitted, axis=1) / 3, rtol=0.01)
    phone.touch([(x, y), (x + 40, y - 90)])
    assert_allclose(phone.pixel(middle), (x + 40, y - 90), atol=2)
    assert (scrolled(phone), phone.page.evaluate("visualViewport.scale")) == (0, 1)

    phone.page.get_by_role("button", name="Fit points").tap()
    phone.touch([(x, y), (x, y - 90)])
    assert scrolled(phone) > 0
    assert_allclose(phone.ranges(), fitted)


def test_a_tap_near_a_point_and_a_lasso_select_and_scrolling_keeps_the_selection(phone, view):
    listed, row = phone.page.locator("aside div"), view.xy[:, 1].argmax()
    x, y = phone.pixel(view.xy[row])
    phone.page.touchscreen.tap(x, y - 24)
    expect(listed).to_have_text(view.ids[row])

    phone.page.get_by_role("button", name="Lasso").tap()
    (left, right), (low, high) = phone.ranges() * 0.98
    cut = np.sort(view.xy[:, 1])[-6:-4].mean()
    corners = [(left, cut), (right, cut), (right, high), (left, high)]
    phone.touch([phone.pixel(corner) for corner in corners])
    inside = "\n".join(np.array(view.ids)[view.xy[:, 1] > cut])
    expect(listed).to_have_text(inside)

    x, y = phone.pixel((0, low / 2))
    phone.touch([(x, y), (x, y - 90)])
    assert scrolled(phone) > 0
    expect(listed).to_have_text(inside)


def test_the_controls_fit_a_phone_and_a_finger(phone):
    for button in phone.map.locator("button:visible").all():
        box = button.bounding_box()
        assert 0 <= box["x"] <= 390 - box["width"]
        assert min(box["width"], box["height"]) >= 32
    assert phone.graph.evaluate("canvas => canvas.width / canvas.clientWidth") == 3
