import re
from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

import splogcore as sc
from splogcore.analysis.scores import agreement
from splogcore.transform.recipe import PRESETS

CROWD = np.arange(60, 150)


@pytest.fixture
def themed(app, themes):
    app.open("?sample=smoking")
    with app.redrawing():
        app.upload(themes)
    return app


def test_lassoing_the_crowd_and_turning_parts_it_and_the_link_keeps_the_plane(
    themed, themes, visit
):
    app, space = themed, sc.fit(sc.count(sc.read(themes)))
    labels = space.counts.metadata["theme"].iloc[CROWD]
    before = app.points()  # one trace a theme, so in the file's order
    app.lasso(before[CROWD])
    expect(app.selection).to_contain_text("90 documents")
    app.page.evaluate("""() => new MutationObserver(([{target}]) => {
        window.glided ||= target.classList.contains("moving");
    }).observe(document.querySelector(".splog-map"), {attributeFilter: ["class"]})""")
    with app.redrawing():
        app.press("Turn to show these")
    after = app.points()
    assert app.page.evaluate("window.glided")
    assert (
        agreement(before[CROWD], labels).mean()
        < 0.8
        < 0.95
        < agreement(after[CROWD], labels).mean()
    )
    assert np.sum(after[CROWD] ** 2) > 1.5 * np.sum(before[CROWD] ** 2)
    app.flip_showing(sc.project(space, toward=[space.counts.ids[row] for row in CROWD]))

    friend = visit(app.url, reduced_motion="reduce").open(app.page.url.removeprefix(app.url + "/"))
    assert_allclose(friend.points(), after)
    friend.page.get_by_role("button", name="Turned toward").click()
    friend.page.wait_for_function(
        "was => document.querySelector('.splog-map').dataset.picture !== was",
        arg=app.map.get_attribute("data-picture"),
    )
    assert friend.page.locator(".splog-map.moving").count() == 0
    assert_allclose(np.abs(friend.points()), np.abs(before))

    with app.redrawing():
        app.press("Fit on these only")
    expect(
        app.page.get_by_role("button", name=re.compile("Fitted on only: .* and 88 more"))
    ).to_be_visible()
    app.flip_showing(sc.project(sc.fit(sc.count(sc.read(themes, ids=space.counts.ids[60:])))))


def test_a_point_is_asked_from_the_keyboard_and_hiding_refits_nothing(app):
    app.open("?sample=synonyms&dimensions=4")
    page, before = app.page, app.points()
    page.get_by_role("button", name="More").last.press("Enter")
    page.get_by_role("button", name="Select points by").press("Enter")
    page.get_by_label("Name contains").press_sequentially("flooded")
    page.get_by_role("button", name="Select 1 document").press("Enter")
    expect(app.selection.locator(".splog-text mark").first).to_be_visible()
    expect(app.map.locator(".marks .link.true")).to_have_count(5)
    page.get_by_role("tab", name="Dimensions").click()
    expect(app.selection.locator(".splog-bars button")).to_have_count(4)
    page.get_by_text("Where resamples land").click()
    expect(app.map.locator(".marks .ellipse")).to_have_count(1)
    page.get_by_role("tab", name="Neighbours").click()
    app.selection.locator(".splog-rows button").first.press("Enter")
    expect(app.selection).to_contain_text(re.compile(r"In 4 dimensions\d+°"))
    app.press("Hide")
    after = app.points()
    assert len(after) == len(before) - 2
    assert all(point in before.tolist() for point in after.tolist())


def test_a_remedy_the_gallery_and_the_scree_chart_each_take_one_click(app):
    app.open("?sample=synonyms&preset=tfidf&with-terms=1")
    app.map.locator("text.term", has_text="loan").click()
    expect(app.selection).to_contain_text("house loan")
    with app.redrawing():
        app.page.locator(".splog-advice.mean").get_by_role("button", name="Demean").click()
    expect(app.page.locator(".splog-advice.mean")).to_have_count(0)
    with app.redrawing():
        app.menu("Axes").press("Gallery of axis pairs")
        app.page.get_by_role("button", name="Axis 2 and 3").click()
    app.menu("Axes").press("Dimensions to keep")
    app.page.get_by_title("Keep 5:").click()
    expect(app.selection).to_contain_text("beyond the 5 kept")
    recipe = sc.Recipe(weight="idf", length="l2", demean="both")
    app.flip_showing(sc.project(sc.fit(sc.count(sc.read("sample:synonyms")), recipe), (2, 3)))


def test_a_query_is_drawn_at_its_own_radius_and_documents_are_held_out(app):
    app.open("search?sample=synonyms&dimensions=3")
    app.page.get_by_label("Query").fill("automobile <img src=bait> zebra")
    app.page.keyboard.press("Enter")
    expect(app.page.locator(".splog-notices")).to_contain_text("zebra")
    expect(app.page.locator(".splog-rankings > div").first).to_contain_text("no word in common")
    space = sc.fit(sc.count(sc.read("sample:synonyms")), dimensions=3)
    radius = np.linalg.norm(space.loadings[space.counts.terms.index("automobile"), :2])
    unit = app.pixel([1, 0])[0] - app.pixel([0, 0])[0]
    assert float(app.map.locator(".query-ring").get_attribute("r")) == pytest.approx(
        radius * unit, rel=1e-3
    )

    app.page.get_by_text("Place held-out texts").click()
    with app.redrawing():
        app.choose("Values to hold out", "mixed")
    expect(app.page.get_by_text("Of 3 documents:")).to_be_visible()
    expect(app.page.get_by_text("Guessing would get 33%")).to_be_visible()
    app.flip_showing(sc.project(sc.fit(sc.count(space.counts.corpus, hold_out="topic=mixed"))))


def test_a_new_search_closes_the_old_result_and_a_long_one_stays_out_of_the_link(app):
    app.open("search?sample=synonyms&dimensions=3&q=car")
    first = app.page.locator(".splog-rankings > div").first
    first.get_by_text("empty tank").click()
    expect(app.page.get_by_text("Back to the results")).to_be_visible()
    for query, is_linked in ("river " * 20_000, False), ("river", True):
        app.page.get_by_label("Query").fill(query)
        app.page.keyboard.press("Enter")
        app.settle()
        expect(first).to_contain_text("river")
        assert app.marked() == 0
        assert ("river" in app.page.url) == is_linked
        expect(app.page.get_by_text("too long to go in the link")).to_have_count(1 - is_linked)


def test_compare_links_its_selections_morphs_and_adopts(app):
    app.open("compare?sample=synonyms")
    left, right, page = app.on("left"), app.on("right"), app.page
    counts = sc.count(sc.read("sample:synonyms"))
    left.flip_showing(sc.project(sc.fit(counts, sc.Recipe.preset("tfidf"))))
    start, end = left.points(), right.points()
    assert_allclose(np.sum(end**2, axis=1), sc.project(sc.fit(counts)).shown, atol=1e-6)
    expect(page.locator(".splog-steps").first.locator("mark")).to_have_count(4)

    right.lasso(end[8:16])
    assert left.marked() == right.marked() >= 8
    slider = right.map.get_by_role("slider")
    box = slider.bounding_box()
    page.mouse.move(box["x"] + box["width"] - 8, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.mouse.up()
    assert_allclose(right.points(), (start + end) / 2, atol=1e-6)
    slider.press("Home")
    assert_allclose(right.points(), start, atol=1e-6)

    left.click(start[counts.ids.index("long trip")])
    spaces = (sc.fit(counts, preset.recipe) for preset in PRESETS.values())
    [(group, votes)] = Counter(
        sc.attribute(s, "topic")["nearest"][counts.ids.index("long trip")] for s in spaces
    ).most_common(1)
    expect(page.get_by_text(f"long trip: nearest {group} in {votes} of 9 recipes")).to_be_visible()
    page.get_by_text("Vary one step").click()
    page.locator(".splog-gallery button", has_text="Large counts level off").click()
    page.wait_for_url(re.compile("distortion=tanh"))
    page.get_by_text("Scoreboard").click()
    expect(page.locator(".splog-scores tr:has(td div)")).to_have_count(10)
