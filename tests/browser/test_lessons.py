from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

import splogcore as sc
from tests.browser.driver import App


def showing(page, picture):
    expect(page.locator(".splog-figure")).to_have_attribute("data-picture", picture)


def query(app):
    return {
        name: value for name, (value,) in parse_qs(urlsplit(app.settle().page.url).query).items()
    }


def open_in_the_map(app):
    with app.page.context.expect_page() as tab:
        app.page.get_by_role("link", name="Open in the map").click()
    expect(tab.value.locator(".splog-map[data-picture]")).to_be_visible()
    return App(tab.value, app.url).settle()


def test_predict_move_the_control_and_open_in_the_map(app):
    page, finding = app.page, app.page.locator(".splog-finding")
    page.goto(f"{app.url}/lessons?lesson=matrix&lesson-step=query&control=bad")
    showing(page, "matrix/query/words")
    expect(page.get_by_text("not understood: control=bad")).to_be_visible()
    expect(finding).to_have_count(0)

    app.press("None of them")
    showing(page, "matrix/query/2")
    expect(finding).to_contain_text("Some of them. You said: None of them.")
    expect(finding).to_contain_text("2 of them passed 0.9. The best is “c3”")
    expect(page.locator(".splog-caption")).to_be_in_viewport(ratio=1)

    page.get_by_text("4 dimensions").click()
    showing(page, "matrix/query/4")
    assert query(app) == {
        "sample": "state-of-the-union",
        "lesson-step": "query",
        "guess": "none",
        "control": "4",
    }
    page.reload()
    showing(page, "matrix/query/4")
    expect(finding).to_be_visible()

    opened = open_in_the_map(app)
    assert query(opened) == {"sample": "deerwester", "dimensions": "4", "scale": "principal"}
    space = sc.fit(sc.count(sc.read("sample:deerwester")), sc.Recipe())
    assert list(opened.flip_showing(sc.project(space, scale="principal"))) == [1, 1]
    assert query(app)["sample"] == "state-of-the-union"
    opened.page.close()


def test_open_in_the_map_leaves_the_visitors_own_settings_and_counting(app):
    own = {"sample": "synonyms", "preset": "tfidf", "stem": "1", "axes": "1,3"}
    app.open(f"lessons?{urlencode(own)}&lesson=vowels&mine=1")
    opened = open_in_the_map(app)
    assert query(opened)["rows"] == "letters"
    with opened.redrawing():
        opened.step("demean", "terms")
    opened.page.close()
    app.go_to("Map")
    app.page.reload()
    expect(app.page.get_by_text("Each point is a document")).to_be_visible()
    assert query(app) == own


def test_my_corpus_stays_text_and_its_sphere_turns(app, write):
    page, bait = app.page, "<img src=bait>![x](bait)"
    rows = [
        f"{bait}{n},{'cat ' * n}{'dog eel ' * (n % 3)}{'owl ' * (n % 2)}w{'xyz'[n % 3]}"
        for n in range(1, 9)
    ]
    page.goto(f"{app.url}/lessons?lesson=shadow&lesson-step=text&mine=1&sample=synonyms&guess=skip")
    showing(page, "shadow/text/all")
    app.settle().press("Corpus")
    app.upload(write("pets.csv", "\n".join(["id,text", *rows])))
    expect(page.locator(".where")).to_contain_text("pets.csv")
    app.settle().page.keyboard.press("Escape")
    app.settle().press("Just show me")  # the guess on the sample does not count here
    expect(page.locator(".splog-finding")).to_contain_text(bait)

    vector = page.locator(".sphere .vector").last
    before = app.settle() and vector.bounding_box()
    box = page.locator(".sphere svg").bounding_box()
    page.mouse.move(box["x"] + 100, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + 160, box["y"] + 240)
    page.mouse.up()
    assert vector.bounding_box() != before

    app.choose("Lesson", "10. The SVD against UMAP")
    expect(page.get_by_text("needs twenty or more documents")).to_be_visible()
