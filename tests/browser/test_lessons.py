from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

import splogcore as sc


def showing(page, picture):
    expect(page.locator(".splog-figure")).to_have_attribute("data-picture", picture)


def query(app):
    return {
        name: value for name, (value,) in parse_qs(urlsplit(app.settle().page.url).query).items()
    }


def test_predict_move_the_control_and_open_in_the_map(app):
    page, finding = app.page, app.page.locator(".splog-finding")
    page.goto(f"{app.url}/lessons?lesson=matrix&lesson-step=query&control=bad")
    showing(page, "matrix/query/words")
    expect(page.get_by_text("not understood: control=bad")).to_be_visible()
    expect(finding).to_have_count(0)

    app.press("None of them")
    showing(page, "matrix/query/2")
    expect(finding).to_contain_text("Some of them. You said: None of them.")
    expect(finding).to_contain_text("c3, c5")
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

    app.press("Open in the map")
    expect(page.locator(".splog-map[data-picture]")).to_be_visible()
    assert query(app) == {"sample": "deerwester", "dimensions": "4", "scale": "principal"}
    space = sc.fit(sc.count(sc.read("sample:deerwester")), sc.Recipe())
    assert list(app.flip_showing(sc.project(space, scale="principal"))) == [1, 1]


def test_my_corpus_stays_text_and_its_sphere_turns(app, write):
    page, bait = app.page, "<img src=bait>![x](bait)"
    rows = [
        f"{bait}{n},{'cat ' * n}{'dog eel ' * (n % 3)}{'owl ' * (n % 2)}w{'xyz'[n % 3]}"
        for n in range(1, 9)
    ]
    page.goto(f"{app.url}/lessons?lesson=shadow&lesson-step=text&mine=1&sample=synonyms&guess=skip")
    showing(page, "shadow/text/all")
    app.settle().upload(write("pets.csv", "\n".join(["id,text", *rows])))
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
