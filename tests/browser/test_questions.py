from playwright.sync_api import expect


def test_a_point_of_a_trend_opens_its_texts_under_another_words_band(app):
    page = app.page
    page.goto(f"{app.url}/questions?sample=synonyms&part=changed&words=bank,car&period=50")
    page.locator("circle[data-pick='0 1']").click()
    expect(page.get_by_role("dialog").locator(".splog-lines b").first).to_have_text("bank")


def test_a_renamed_theme_is_counted_under_its_name_and_undo_takes_the_name_back(app):
    page = app.page
    app.open("?sample=synonyms&layout=wheel&themes=3&theme=1")
    box = page.get_by_placeholder("Rename this theme")
    box.fill("<b>Mine</b>")
    box.press("Enter")
    expect(page.locator("p.splog-title")).to_contain_text("<b>Mine</b>")
    app.go_to("Questions")
    page.get_by_text("Count by group").click()
    row = page.locator(".splog-cross tr", has_text="1: <b>Mine</b>")
    expect(row).to_be_visible()
    app.press("Undo")
    expect(row).to_have_count(0)
    app.press("Redo")
    row.get_by_role("button").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("1: <b>Mine</b>")
