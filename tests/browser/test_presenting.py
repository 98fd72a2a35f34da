"""Present mode on the smallest projector."""

from playwright.sync_api import expect


def test_the_map_the_pages_and_a_lessons_figure_fit_1024_by_768(app):
    page = app.page
    page.set_viewport_size({"width": 1024, "height": 768})
    app.open("?sample=synonyms&present=1")
    expect(app.map).to_be_in_viewport(ratio=1)
    app.go_to("Lessons")  # the last link, which is the first to go into a menu

    app.open("lessons?lesson=shadow&guess=skip&present=1")
    expect(page.locator(".splog-finding")).to_be_visible()
    for part in (".st-key-lesson-control", ".splog-figure", ".splog-caption"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.locator(".st-key-lesson-onward").scroll_into_view_if_needed()
    expect(page.locator(".splog-figure")).to_be_in_viewport(ratio=1)
