"""The real UMAP. Its tests stand together, so that it is compiled once and then read from disk."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

import splogcore as sc
from splogcore.analysis.umap_absence import why_umap_is_missing
from splogcore.analysis.umap_layout import umap_layout

pytestmark = pytest.mark.skipif("because" in why_umap_is_missing(), reason="UMAP has no wheel here")


def test_its_lesson_makes_each_point_with_the_real_layout(app):
    """A layout differs with the processor, so this holds it only to what any good one does."""
    page, finding = app.page, app.page.locator(".splog-finding")

    def take(step, guess, numbers):
        figure = page.locator(".splog-figure")
        expect(figure).to_have_attribute("data-picture", f"umap/{step}/svd")
        app.settle().press(guess)
        expect(figure).to_have_attribute("data-picture", f"umap/{step}/umap", timeout=180_000)
        expect(finding).to_be_visible()
        told = finding.inner_text().replace("−", "-")
        page.locator(".st-key-lesson-onward button").click()
        return "As you predicted" in told, *map(float, re.search(numbers, told, re.S).groups())

    page.goto(f"{app.url}/lessons?lesson=umap")
    is_right, svd, umap = take("near", "UMAP's", r"keeps (\d+)%.*UMAP's (\d+)%")
    assert is_right
    assert umap > svd + 10
    _, umap, stretched = take("far", "The SVD's", r"correlation of (\S+)\. .*Here (\S+)% of")
    assert (umap > 0.5, stretched) == (True, 0)
    is_right, svd = take("radius", "Not reliably", r"correlation is (\S+):")
    assert (is_right, svd) == (True, 1)


def test_two_browsers_that_ask_for_umap_at_once_both_get_it(visit, url):
    links = "?sample=synonyms&with-umap=1", "?sample=synonyms&with-umap=1&preset=tfidf&colour=kept"
    apps = [visit(url) for _ in links]
    for app, link in zip(apps, links, strict=True):
        app.page.goto(f"{url}/{link}")
    svd = apps[0].on("map").settle()
    svd.click(svd.points()[0])  # while UMAP is still at work
    expect(svd.selection).to_be_visible()
    apps[1].on("map").menu("More").press("Select points by")
    for app in apps:
        umap = app.on("umap").settle()
        assert len(np.unique(umap.points(), axis=0)) == 27
        expect(umap.map.locator(".guides circle")).to_have_count(0)
        expect(app.page.get_by_text("of the true neighbours")).to_have_count(2)
    expect(umap.page.get_by_role("dialog")).to_contain_text("Select 27 documents")
    umap.page.keyboard.press("Escape")
    umap.settle().page.get_by_text("Full width").click()
    expect(umap.page.locator(".splog-map")).to_have_count(1)
    expect(umap.map.locator(".legend")).to_be_visible()
    umap.settle().press("Export")
    with umap.settle().page.expect_download() as download:
        umap.press("SVG")
    assert "UMAP: only nearness counts" in download.value.path().read_text("utf-8")

    umap = apps[0].on("umap")
    apps[0].page.get_by_role("button", name="money").click()  # in the one legend
    assert umap.settle().marked() == svd.marked() == 8
    space = sc.fit(sc.count(sc.read("sample:synonyms")))
    assert_allclose(umap.points(), umap_layout(space.documents.scores), atol=1e-4)
