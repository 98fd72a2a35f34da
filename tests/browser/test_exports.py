import pandas as pd
from playwright.sync_api import expect

import splogcore as sc
from tests.browser.driver import App

AWKWARD = ["</script><img src=x>", "=1+1", "<!--<script>", "$styles"]


def test_the_web_page_draws_with_no_request_and_keeps_text_as_text(browser, splog, write):
    texts = ["cat cat dog", "dog bird", "fish cat", "fish fish bird"]
    table = pd.DataFrame({"id": AWKWARD, "text": texts, "kind": AWKWARD[:2] * 2})
    path = write("awkward.csv", table.to_csv(index=False))
    splog("map", path, "--out", out := path.with_suffix(".html"))
    requests, faults = [], []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.goto(out.as_uri())
        expect(page.locator(".splog-map[data-picture]")).to_be_visible()
        app, view = App(page, ""), sc.project(sc.fit(sc.count(sc.read(path))))
        assert app.flip_showing(view).tolist() == [1, 1]
        assert sorted(page.locator(".words .name").all_text_contents()) == sorted(AWKWARD)
        app.hover(view.xy[0])
        expect(page.locator(".tip b")).to_have_text(AWKWARD[0])
        page.locator(".legend button").first.click()
        expect(page.locator("aside div")).to_have_text(f"{AWKWARD[0]}\n{AWKWARD[2]}")
        assert page.locator("img").count() == 0
    assert (requests, faults) == ([out.as_uri()], [])


def test_a_downloaded_project_uploads_to_the_same_map(app, table, tmp_path):
    app.open("?sample=synonyms&preset=rank&stem=1&axes=3,1&flip=x&where=topic!%3Dmoney")
    before = app.points()
    app.press("Export")
    app.page.get_by_role("tab", name="Project").click()
    with app.page.expect_download() as download:
        app.press("Save the project")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    app.page.keyboard.press("Escape")
    with app.settle().redrawing():
        app.step("distortion", "log")
    with app.redrawing():
        app.upload(path)
    assert "upload=" in app.page.url
    assert app.points().tolist() == before.tolist()
    printed = table("map", path)[["x", "y"]].to_numpy()
    assert abs(before[before[:, 0].argsort()] - printed[printed[:, 0].argsort()]).max() < 1e-6
