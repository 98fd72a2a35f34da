"""A student's way through the app, on a phone and by touch alone."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import splogcore as sc
from splogcore.lessons.course import LESSONS
from tests.browser.driver import PHONE

# At its top and at its foot, nothing else lies over it: no bar, and no edge of the screen.
IN_SIGHT = """(selectors) => selectors.every((selector) => {
    const element = document.querySelector(selector), box = element?.getBoundingClientRect();
    return box && box.left >= 0 && box.right <= innerWidth && [box.top + 3, box.bottom - 3].every(
        (y) => element.contains(document.elementFromPoint(box.left + box.width / 2, y)));
})"""
TO_TAP = {"slider": "[data-testid=stSlider]", "menu": "[role=combobox]"}


@pytest.fixture
def phone(visit, url):
    return visit(url, reduced_motion="reduce", **PHONE)


def sees(phone, *selectors):
    """Fails unless they come to be in sight together. Unlike a tap, it scrolls nothing."""
    phone.page.wait_for_function(IN_SIGHT, arg=selectors, timeout=10_000)


def scrolled(phone):
    return phone.page.get_by_test_id("stMain").evaluate("page => page.scrollTop")


def test_reading_a_point_changing_the_recipe_and_opening_a_theme(phone):
    page, title = phone.open("?sample=synonyms").page, phone.selection.locator(".splog-title")
    view = sc.project(sc.fit(sc.count(sc.read("sample:synonyms")), sc.Recipe.preset("balanced")))
    row = view.ids.index("boat for sale")
    sees(phone, ".splog-map", "[data-testid=stMainMenuButton]", "a[href$=lessons]")
    page.touchscreen.tap(*phone.pixel(view.xy[row] * phone.flip_showing(view)))
    expect(title).to_have_text("boat for sale")
    sees(phone, ".plot", ".st-key-selection .splog-title", ".splog-shares")

    before, (x, y) = scrolled(phone.settle()), phone.pixel((0, 0))
    phone.touch([(x, y), (x, y - 80)])
    assert scrolled(phone.settle()) > before
    expect(title).to_have_text("boat for sale")

    page.get_by_test_id("stExpandSidebarButton").tap()
    with phone.redrawing():
        page.locator("[data-step=distortion]").get_by_text("rank", exact=True).tap()
    sees(phone, ".plot", close := "[data-testid=stSidebarCollapseButton] button")
    page.tap(close)
    fitted, (x, y) = np.ptp(phone.ranges()), phone.pixel((0, 0))
    phone.touch([(x - 30, y), (x - 60, y)], [(x + 30, y), (x + 60, y)])
    assert np.ptp(phone.ranges()) < 0.7 * fitted

    phone.selection.get_by_role("button", name="Close").tap()
    expect(title).to_have_count(0)
    page.get_by_role("button", name="Pin").tap()
    sees(phone, "[data-testid=stPopoverBody] [data-testid=stForm]")
    page.touchscreen.tap(200, 60)
    with phone.redrawing():
        page.get_by_text("Wheel", exact=True).tap()
    page.tap(".wedge[data-theme='2'] .theme-name")
    expect(page).to_have_url(re.compile("theme=2"))
    sees(phone, ".plot", ".splog-trail + .splog-title")
    page.tap(".st-key-typical button")
    sees(phone, ".st-key-selection .splog-title", ".splog-shares")


def test_a_whole_lesson(phone):
    page, lesson = phone.open("lessons?sample=deerwester").page, LESSONS["matrix"]
    figure, control = page.locator(".splog-figure"), ".st-key-lesson-control"
    for step in lesson.steps:
        expect(page.locator(".st-key-lesson h2")).to_have_text(step.title)
        sees(phone.settle(), ".st-key-lesson-menu", ".st-key-lesson h2")
        page.tap(f".st-key-guess-{next(iter(step.guesses))} button")
        sees(phone, ".splog-finding .answer")

        before = phone.settle() and figure.get_attribute("data-picture")
        figure.evaluate("figure => figure.scrollIntoView({block: 'center'})")
        page.tap(f"{control} {TO_TAP.get(step.control.look, '[aria-checked=false]')}")
        if step.control.look == "menu":
            page.tap("[role=option][aria-selected=false]")
        expect(figure).not_to_have_attribute("data-picture", before)
        sees(phone, control, ".splog-figure")
        page.tap(".st-key-lesson-onward button")
    expect(page).to_have_url(re.compile("lesson=shadow"))
