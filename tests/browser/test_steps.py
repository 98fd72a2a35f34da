from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

import splogcore as sc


def test_a_link_opens_a_step_and_each_way_to_pick_a_cell_ends_in_its_value(app):
    page, counts = app.page, sc.count(sc.read("sample:deerwester"))
    matrix = sc.fit(counts, sc.Recipe.preset("balanced")).matrix.dense()
    cells, received = page.locator(".pickable .cell"), page.locator("data.received")

    def expect_cell(row, term):
        page.wait_for_url(lambda url: f"cell-row={row}" in url and f"cell-term={term}" in url)
        app.settle()
        value = matrix[counts.ids.index(row), counts.terms.index(term)]
        assert float(received.get_attribute("value")) == pytest.approx(value)
        assert page.locator(".picked").get_attribute("title").startswith(f"{row}, {term}:")

    page.goto(f"{app.url}/steps?sample=deerwester&preset=balanced&step=weight&cell-row=c2")
    expect(cells).to_have_count(9 * 12)
    expect(page.locator("[aria-current=step]")).to_contain_text("log₂(9 / 3)")
    app.choose("Term", "time")
    expect_cell("c2", "time")
    cells.first.click()
    expect_cell("c1", "human")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect_cell("c2", "interface")

    page.locator(".st-key-page-step").get_by_text("SVD").click()
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("With 3 dimensions")).to_be_visible()
    app.settle()
    query = dict(parse_qsl(urlsplit(page.url).query))
    assert query.items() >= {"step": "svd", "k": "3", "cell-term": "interface"}.items()

    page.locator(".st-key-page-step").get_by_text("x, y").click()
    worked = [float(page.locator(f"data.{side}").get_attribute("value")) for side in "xy"]
    app.press("Show it on the map")
    page.wait_for_selector(".splog-map[data-picture]")
    expect(app.selection).to_contain_text("c2")
    assert abs(app.settle().points() - worked).max(axis=1).min() < 1e-5
