from playwright.sync_api import expect

from tests.ui.test_cleaning_pages import ADDED, cluttered


def test_one_line_opens_on_examples_and_takes_a_removal_back(app, write):
    app.open("?sample=smoking")
    with app.redrawing():
        app.upload(write("posts.csv", cluttered(*ADDED, "near-duplicates")))
    line = app.page.locator(".splog-quiet summary")
    expect(line).to_contain_text("Not counted: markup, web and mail addresses, quoted replies")
    line.click()
    expect(app.page.locator(".splog-quiet del", has_text="desk@example.org").first).to_be_visible()
    app.page.get_by_role("button", name="Count these").first.click()
    expect(line).to_contain_text("Not counted: web and mail addresses")
    line.click()
    app.press("Count everything")
    expect(line).not_to_contain_text("Not counted")
    assert "remove=none" in app.settle().page.url
