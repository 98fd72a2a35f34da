import itertools
import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

import splogcore as sc
from splogcore.figures.colours import HUES
from splogcore.runtime.files import HOME
from splogcore.values.messages import percent

SYNONYMS = HOME / "data" / "synonyms.csv"
BALANCED = sc.Recipe.preset("balanced")
BOXES = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"


def library_view(recipe=BALANCED, **arguments):
    return sc.project(sc.fit(sc.count(sc.read(SYNONYMS)), recipe), **arguments)


def test_upload_toggle_click_and_read(app, write):
    app.open("?sample=smoking")
    with app.redrawing():
        app.upload(write("mine.csv", SYNONYMS.read_bytes()))
    view, recipe = library_view(), BALANCED
    before = view.xy * app.flip_showing(view)
    for step, option in (("distortion", "splog"), ("demean", "none"), ("distortion", "rank")):
        with app.redrawing():
            app.step(step, option)
        recipe = replace(recipe, **{step: option})
        view = library_view(recipe)
        after = view.xy * app.flip_showing(view)
        assert np.abs(after - before).max() > 0.01
        assert np.all((after * before).sum(0) >= 0), "the picture was mirrored"
        before = after

    row = view.ids.index("flooded ford")
    app.hover(after[row])
    expect(app.map.get_by_role("tooltip")).to_contain_text("flooded ford")
    expect(app.map.get_by_role("tooltip")).to_contain_text(f"{view.lost[row]:.1%} lost")
    app.click(after[row])
    expect(app.selection).to_contain_text(sc.read(SYNONYMS).texts[row])
    for share in ("shown", "hidden", "discarded"):
        expect(app.selection).to_contain_text(f"{percent(getattr(view, share)[row], True)} {share}")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_first_screen_needs_no_scrolling(visit, url, theme):
    app = visit(url, color_scheme=theme).open()
    page = app.page
    assert len(app.points()) == 237
    expect(app.map.locator(".legend")).to_have_text("year17902026")
    expect(page.get_by_text(re.compile(r"In all, it shows [\d.]+% and leaves out"))).to_be_visible()
    in_sight = page.locator("[data-step]:visible, .splog-purpose, .splog-map, .st-key-corpus")
    assert in_sight.count() == 6
    assert all(
        box["bottom"] <= 768 and box["right"] <= 1366 for box in in_sight.evaluate_all(BOXES)
    )
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")
    for end in ("left", "right", "top", "bottom"):
        expect(app.map.locator(f".end.{end} span")).to_have_count(5)

    labels = app.map.locator(".words text").evaluate_all(BOXES)
    assert len(labels) > 40
    for a, b in itertools.combinations(labels, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        assert min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) <= 0

    app.choose("Colour by", "Colour: party")
    drawn = app.graph.evaluate("({view}) => view.layers.map(layer => layer.colour)")
    assert drawn == list(HUES[theme])


def test_rings_tell_the_truth_at_every_zoom(app):
    def rings():
        centre = np.array(app.pixel([0, 0]))
        unit = np.array(app.pixel([1, 1])) - centre
        assert unit[0] == pytest.approx(-unit[1], rel=1e-3)
        shares = []
        for label in app.map.locator(".ring-label[data-share]").all():
            shown, lost = map(float, re.findall(r"[\d.]+", label.text_content()))
            assert shown + lost == pytest.approx(100)
            ring = app.map.locator(f".guides [data-share='{label.get_attribute('data-share')}']")
            box = ring.evaluate_all(BOXES)[0]
            assert (box["left"] + box["right"]) / 2 == pytest.approx(centre[0], abs=1)
            radius = float(ring.get_attribute("r"))
            assert radius == pytest.approx(np.sqrt(shown / 100) * unit[0], rel=1e-3)
            shares.append(shown)
        assert len(shares) >= 2
        return shares

    app.open()
    assert np.abs(app.ranges()).max() < 0.7
    opening = rings()
    app.press("Whole disc")
    assert np.abs(app.ranges()).min() >= 1
    assert max(rings()) == 100
    app.press("Fit points")
    for _ in range(3):
        app.press("Zoom in")
    assert max(rings()) < max(opening)


def test_zoom_survives_a_colour_and_the_selection_survives_a_recipe(app):
    app.open("?sample=synonyms")
    view = library_view()
    money = view.xy[(view.metadata["topic"] == "money").to_numpy()]
    app.lasso(money)
    listed = app.selection.locator("[role=grid] tbody tr td:first-child")
    expect(listed.first).to_have_text("first account")
    names = listed.all_text_contents()
    assert names[:8] == list(view.ids[8:16])
    assert not set(names) & set(view.ids[:8] + view.ids[16:24])

    app.hover(money[0])
    fitted = app.ranges()
    app.page.mouse.wheel(0, -200)
    zoomed = app.settle().ranges()
    assert np.ptp(zoomed[0]) < 0.8 * np.ptp(fitted[0])
    app.choose("Colour by", "Colour by share lost")
    expect(app.map.locator(".legend")).to_contain_text("Share lost")
    assert_allclose(app.ranges(), zoomed)

    with app.redrawing():
        app.step("preset", "tfidf")
    expect(listed).to_have_text(names)
    assert app.marked() == len(names)


def test_terms_axes_and_scales(app):
    app.open("?sample=synonyms")
    with app.redrawing():
        app.page.get_by_text("Terms", exact=True).click()
    with app.redrawing():
        app.menu("Axes").choose("Up", "Up: axis 3")
    app.menu("Axes")
    view = library_view(axes=(1, 3), points="terms")
    app.click((view.xy * app.flip_showing(view))[view.ids.index("bank")])
    expect(app.selection).to_contain_text("bank")
    expect(app.selection).to_contain_text("house loan")
    app.menu("More")
    with app.redrawing():
        app.choose("Scale", "principal")
    app.flip_showing(library_view(axes=(1, 3), points="terms", scale="principal"))
    expect(app.map.locator(".guides circle")).to_have_count(0)


def test_erased_documents_and_impossible_recipes_are_explained(app):
    app.open("?sample=deerwester")
    with app.redrawing():
        app.step("distortion", "splog")
    expect(app.page.locator(".splog-advice.erased")).to_contain_text("8 of 9 documents")
    expect(app.map.locator(".legend")).to_contain_text("no direction")
    app.choose("Corpus", "Sample: Greenacre's smoking table")
    app.step("preset", "balanced")
    expect(app.page.get_by_role("alert")).to_contain_text("weight idf turns every document")
    app.press("Set weight to none")
    smoking = sc.count(sc.read("sample:smoking"))
    expect(app.page.locator(".splog-map[data-picture]")).to_be_visible()
    app.flip_showing(sc.project(sc.fit(smoking, sc.Recipe.preset("style"))))


def test_a_bad_upload_is_named_and_the_corpus_stays(app, write):
    app.open("?sample=synonyms")
    app.upload(write("broken.zip", "not a zip"))
    expect(app.page.get_by_role("alert")).to_contain_text("broken.zip: It is damaged")
    app.settle().flip_showing(library_view())
    app.upload(write("dull.csv", "text\nthe and\nof the\nof a\n"))
    expect(app.page.get_by_role("alert")).to_contain_text("only stop words")
    app.settle().flip_showing(library_view())


def test_an_axis_keeps_its_way_round_when_it_is_moved(app):
    before = app.open().points()
    with app.redrawing():
        app.menu("Axes").choose("Across", "Across: axis 2")
    assert_allclose(app.points(), before[:, ::-1])


def test_a_narrow_window_puts_the_selection_below_the_map(app):
    app.page.set_viewport_size({"width": 900, "height": 1100})
    app.open("?sample=synonyms")
    app.click(app.points()[0])
    plot, panel = app.map.locator(".plot").bounding_box(), app.selection.bounding_box()
    assert plot["width"] > 300
    assert plot["y"] + plot["height"] < panel["y"] < 1000
