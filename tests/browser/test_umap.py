"""The real UMAP. Its tests stand together, so that it is compiled once and then read from disk."""

import numpy as np
from numpy.testing import assert_allclose
from playwright.sync_api import expect

import splogcore as sc
from splogcore.analysis.umap_layout import umap_layout
from splogcore.lessons.course import LESSONS
from splogcore.lessons.layouts.experiments import fidelity
from splogcore.lessons.lesson_corpus import DIMENSIONS
from splogcore.values.wording import percent


def test_its_lesson_makes_each_point_with_the_real_layout(app):
    space = sc.fit(sc.count(sc.read("sample:state-of-the-union")), dimensions=DIMENSIONS)
    svd, umap = fidelity(space, None), fidelity(space, umap_layout)
    assert umap.neighbours.mean() > svd.neighbours.mean() + 0.1
    assert umap.stretched > 0.5 > svd.stretched == 0

    page, finding = app.page, app.page.locator(".splog-finding")
    page.goto(f"{app.url}/lessons?lesson=umap")
    for step, answer in zip(LESSONS["umap"].steps, ["umap", "svd", "no"], strict=True):
        figure = page.locator(".splog-figure")
        expect(figure).to_have_attribute("data-picture", f"umap/{step.name}/svd")
        app.settle().press(step.guesses[answer])
        expect(finding).to_contain_text("As you predicted", timeout=180_000)
        expect(figure).to_have_attribute("data-picture", f"umap/{step.name}/umap")
        if step.name == "near":
            expect(finding).to_contain_text(f"UMAP's {percent(umap.neighbours.mean())}")
        page.locator(".st-key-lesson-onward button").click()


def test_two_browsers_that_ask_for_umap_at_once_both_get_it(visit, url):
    links = "?sample=synonyms&with-umap=1", "?sample=synonyms&with-umap=1&preset=tfidf&colour=kept"
    apps = [visit(url) for _ in links]
    for app, link in zip(apps, links, strict=True):
        app.page.goto(f"{url}/{link}")
    svd = apps[0].on("map").settle()
    svd.click(svd.points()[0])  # while UMAP is still at work
    expect(svd.selection).to_be_visible()
    apps[1].on("map").press("Select")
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
