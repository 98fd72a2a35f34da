import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

import splogcore as sc


def test_the_map_comes_first_and_only_the_newest_toggle_counts(app):
    counts = sc.count(sc.read("sample:state-of-the-union-passages"))
    progress = app.page.get_by_test_id("stProgress")
    app.page.set_default_timeout(120_000)
    app.page.goto(f"{app.url}/?sample=state-of-the-union-passages")
    # Watched on every frame: `expect` looks only once a second, and could miss it.
    app.page.wait_for_function("document.body.textContent.includes('The map is ready')")
    app.page.wait_for_selector(".splog-map[data-picture]")
    assert len(app.points()) == len(counts.ids)
    app.page.get_by_role("button", name="Zoom in").click()
    app.settle()
    expect(progress).to_have_count(0)
    expect(app.page.get_by_role("button", name="Fit points")).to_have_attribute(
        "aria-pressed", "false"
    )

    for step, option in [("distortion", "tanh"), ("demean", "terms"), ("distortion", "binary")]:
        app.step(step, option)
    expect(app.page.get_by_text("Only whether a word occurs")).to_be_visible()
    recipe = replace(sc.Recipe.preset("balanced"), distortion="binary", demean="terms")
    expected = sc.project(sc.fit(counts, recipe, 2)).xy
    points = app.settle().points()
    assert_allclose(np.sort(np.abs(points), axis=0), np.sort(np.abs(expected), axis=0), atol=1e-3)
    app.click(points[points[:, 0].argmax()])
    expect(app.selection).to_contain_text("beyond the 100 kept")


def test_beyond_100000_points_a_sample_draws_zooms_and_lassos(app, write):
    rng = np.random.default_rng(0)
    words = np.array([a + b for a in "bcdfg" for b in ("ap", "ep", "ip", "op")])
    lines = map(" ".join, rng.choice(words, (104_000, 6)))
    app.open("?sample=smoking")
    app.page.set_default_timeout(120_000)
    with app.redrawing():
        app.upload(write("many.csv", "text\n" + "\n".join(lines)))
    expect(app.page.get_by_text("A random 100,000 of the 104,000 documents").first).to_be_visible()
    points = app.points()
    assert len(points) == 100_000
    fitted = app.ranges()
    app.press("Zoom in")
    assert np.ptp(app.ranges()[0]) < np.ptp(fitted[0])
    app.lasso([[0, 0], [0.25, 0.25]], margin=0)
    title = app.selection.locator(".splog-title")
    expect(title).to_have_text(re.compile(r"[\d,]+ documents"))
    inside = np.all((points > 0) & (points < 0.25), axis=1).sum()
    assert int(re.sub(r"\D", "", title.text_content())) == pytest.approx(inside, rel=0.06)
