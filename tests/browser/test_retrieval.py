from playwright.sync_api import expect


def test_uploaded_judgements_are_scored_and_outlive_a_page_switch_and_a_refresh(app, write):
    page = app.page
    result = page.get_by_text(
        "Scored 1 query with 5 relevant pairs, at K = 2. LSA does better on 1"
    )
    files = {
        "queries": write("queries.csv", "id,text\n1,human computer\n![x](bait),graph\n"),
        "judgements": write("qrels.txt", "".join(f"1 0 c{n} 1\n" for n in range(1, 6))),
    }
    page.goto(f"{app.url}/search?sample=deerwester&dimensions=2&part=test")
    for kind, path in files.items():
        page.locator(f".st-key-bring-{kind} input[type=file]").set_input_files(path)
    expect(result).to_be_visible()
    expect(page.get_by_text("without judgements, left out: 1 (![x](bait))")).to_be_visible()
    expect(page.get_by_text("K: the dimensions kept")).to_be_visible()

    app.go_to("Steps")
    app.go_to("Search")
    expect(result).to_be_visible()
    page.reload()
    expect(result).to_be_visible()
