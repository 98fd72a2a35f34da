import sys

import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from splogcore.runtime.files import HOME
from tests.serving import serving

PAGES = {
    "?sample=synonyms&rotate=varimax&axes=3,2&flip=x": "Varimax 3",
    "corpus?sample=smoking": "5 documents read",
    "search?sample=deerwester&dimensions=2&q=human+computer": "no word in common",
    "compare?sample=synonyms&left=raw": "The biggest movers",
    "steps?sample=deerwester": "human",
    "lessons": "Deerwester",
}


@pytest.mark.parametrize("link", PAGES)
def test_every_page_opens_from_a_deep_link_on_a_cold_server(visit, tmp_path, link):
    command = [sys.executable, "-m", "streamlit", "run", HOME / "app.py", "--server.headless=true"]
    with serving(command, "--server.port", tmp_path) as url:
        app = visit(url).open(link)
        expect(app.page.get_by_test_id("stMain")).to_contain_text(PAGES[link])
        expect(app.page.get_by_role("alert")).to_have_count(0)
    assert "The app is at http://127.0.0.1" in next(tmp_path.glob("*.log")).read_text()


def test_a_copied_link_gives_the_same_picture_and_a_bad_value_a_notice(app, visit):
    app.open("corpus?sample=synonyms&distortion=cube&demean=terms")
    expect(app.page.get_by_role("alert")).to_contain_text("distortion=cube")
    app.page.get_by_role("tab", name="Terms").click()
    app.page.locator(".st-key-setting-rows").get_by_text("letters").click()
    app.settle().go_to("Map")
    with app.redrawing():
        app.step("distortion", "rank")
    size = app.graph.evaluate("({view}) => view.layers[0].size")
    app.page.get_by_text("Present").click()
    app.settle()
    assert app.graph.evaluate("({view}) => view.layers[0].size") == 1.5 * size

    friend = visit(app.url).open(app.page.url.removeprefix(app.url + "/"))
    expect(friend.page.get_by_text("Each point is a letter")).to_be_visible()
    assert_allclose(friend.points(), app.points())
    assert friend.map.evaluate("map => getComputedStyle(map).fontSize") == "17px"

    with app.redrawing():
        app.page.go_back()  # from presenting
        app.settle().page.go_back()
    expect(app.page.get_by_text("Each doubling of a count adds about the same.")).to_be_visible()
    assert "rows=letters" in app.page.url
