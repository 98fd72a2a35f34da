import sys

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from tests.serving import serving
from tests.themes import themed_frame

COMMAND = [sys.executable, "-m", "splogcore", "app", "--no-browser", "--no-projects"]
NAMES = ["=1+1", "</script> *loud*"]
NOTE = "See ![this](x.png) <b>corner</b>"


def fill(app, label, text):
    box = app.page.get_by_role("textbox", name=label, exact=True)
    box.fill(text)
    box.blur()
    app.settle()


def listed(app):
    return app.page.locator(".st-key-set-list button")


def downloaded(app, label, folder):
    with app.page.expect_download() as download:
        app.press(label)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def spreadsheet(app, folder):
    app.press("Spreadsheet")
    table = pd.read_csv(downloaded(app, "CSV", folder), keep_default_na=False)
    app.page.keyboard.press("Escape")
    return table


def warns_on_leaving(app):
    leaving = "dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    return not app.settle().page.evaluate(leaving)


def test_a_study_outlives_its_server(visit, url, write, tmp_path, table):
    frame = themed_frame(each=12).rename(columns={"theme": "kind"})
    path = write("study.csv", frame.to_csv(index=False) + "empty,viola,the\n")
    with serving(COMMAND, "--port", tmp_path) as first_url:
        app = visit(first_url).open("?sample=smoking")
        page = app.page
        with app.redrawing():
            app.upload(path)
        with app.redrawing():
            page.get_by_text("Wheel", exact=True).click()
        app.press("Keep as sets")

        app.go_to("Findings")
        expect(listed(app)).to_have_count(3)
        for row, name in enumerate(NAMES):
            listed(app).nth(row).click()
            fill(app.settle(), "Name", name)
        fill(app, "Note", NOTE)
        app.press("Merge or combine")
        app.choose("The other set", listed(app).last.locator("b").text_content())
        app.press("Merge it into this one")
        expect(listed(app).locator("b")).to_have_text(NAMES)
        before = spreadsheet(app, tmp_path).set_index("id")["set"]

        app.go_to("Map")
        with app.redrawing():
            page.get_by_text("Plane", exact=True).click()
        app.click(max(app.points(), key=np.linalg.norm))
        moved = app.selection.locator(".splog-title").first.text_content()
        app.press("Keep or move")
        app.choose("Set", target := NAMES[before[moved] != NAMES[1]])
        app.press("Move here")
        app.press("Close")
        with app.redrawing():
            app.step("distortion", "rank")
        app.go_to("Corpus")
        page.get_by_text("Keep or leave out").click()
        app.settle().choose("Values", "harp")
        page.keyboard.press("Escape")
        app.press("Keep only these")

        app.go_to("Map")
        page.wait_for_selector(".splog-map[data-picture]")
        app.settle().hover(np.median(app.points(), axis=0))
        page.mouse.wheel(0, -200)
        page.wait_for_url("**zoom=*")
        points, ranges = app.settle().points(), app.ranges()
        app.menu("Pin")
        fill(app, "Title", "Harps")
        fill(app, "Note", NOTE)
        app.press("Pin to Findings")
        expect(page.get_by_text("Pinned “Harps”")).to_be_visible()

        app.go_to("Findings")
        expect(page.get_by_text("You have unsaved work")).to_be_visible()
        assert warns_on_leaving(app)
        project = downloaded(app, "Save the project", tmp_path)
        expect(
            page.get_by_text("Saved all 61 documents, with the filter that keeps 12")
        ).to_be_visible()
        assert not warns_on_leaving(app)
        page.goto("about:blank")

    app = visit(url)
    page = app.page
    with app.open("?sample=smoking").redrawing():
        app.upload(project)
    assert_allclose(app.points(), points, atol=1e-6)
    with app.redrawing():
        page.locator(".st-key-differences").get_by_text("kind=harp").click()
    assert len(app.points()) == 60
    app.go_to("Findings")
    expect(listed(app).locator("b")).to_have_text(NAMES)
    expect(listed(app).last).to_contain_text(NOTE)
    after = spreadsheet(app, tmp_path).set_index("id")["set"]
    shown = {name: "'" * name.startswith("=") + name for name in NAMES}
    assert after.to_dict() == before.to_dict() | {moved: shown[target]}
    assert set(after.drop("empty")) == set(shown.values())
    assert len(table("map", project, "--corpus-only")) == len(after) == 61

    page.locator(".st-key-pin-list button").click()
    expect(page.get_by_role("textbox", name="Note")).to_have_value(NOTE)
    expect(page.locator(".splog-exhibit img")).to_be_visible()
    app.press("Reopen")
    page.wait_for_selector(".splog-map[data-picture]")
    assert_allclose(app.settle().points(), points, atol=1e-6)
    assert_allclose(app.ranges(), ranges, atol=0.02 * np.ptp(ranges))

    app.go_to("Findings")
    page.locator(".st-key-differences").get_by_text("kind=harp").click()
    app.settle().press("More like these")
    cards, seen = page.locator(".splog-proposals .card"), []
    for key in "yynu1n":
        seen.append(cards.get_attribute("data-id"))
        page.keyboard.press(key)
    assert (seen[4], len(set(seen[:4]))) == (seen[2], 4)
    expect(page.get_by_role("button", name="Propose the 2 rejected again")).to_be_visible()
    coded = spreadsheet(app, tmp_path).set_index("id")["set"]
    assert len(coded) == 63
    assert all(set(coded[name]) == set(shown.values()) for name in seen[:2])
