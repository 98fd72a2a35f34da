import re

from playwright.sync_api import expect

import splogcore as sc
from splogcore.runtime.files import HOME
from tests.reading.files import delimited, docx, pdf, word_paragraph, workbook, zipped

SYNONYMS = HOME / "data" / "synonyms.csv"
BAIT = "![a](/bait.png) <img src=/bait2.png> <b>%{x}</b> #000001 :red[$x$]"


def cells(scope):
    return scope.locator("[role=grid]:visible td, canvas:visible [role=grid] td")


def title(app):
    return app.page.locator(".splog-title:visible")


def tab(app, name):
    app.page.get_by_role("tab", name=name).click()
    app.settle()


def click_text(app, text):
    app.page.get_by_text(text, exact=True).click()
    app.settle()


def test_a_zip_with_a_corrupt_pdf_survives_a_refresh_until_it_is_forgotten(visit, url, write):
    members = {
        "owls.docx": docx(word_paragraph("Owls hunt voles")),
        "foxes.pdf": pdf("Foxes hunt hens"),
        "broken.pdf": b"%PDF-1.4 and no more",
    }
    app = visit(url).open("corpus?sample=smoking")
    app.upload(write("mine.zip", zipped(members)))
    expect(title(app)).to_have_text("2 documents read, 1 set aside.")
    expect(app.page.get_by_text("Set aside broken.pdf: It is damaged")).to_be_visible()
    app.go_to("Map")
    expect(app.page.locator(".splog-notices")).to_contain_text("broken.pdf")
    app.step("distortion", "rank")
    link = app.settle().page.url
    assert re.search(r"upload=[\w-]{32}&.*distortion=rank$", link)

    app.page.reload()
    expect(app.map.locator(".name")).to_have_text(["foxes", "owls"])
    expect(app.page.get_by_text("Only the order of a document's counts")).to_be_visible()

    stranger = visit(url).open("?sample=smoking")
    stranger.page.get_by_role("combobox", name="Corpus").click()
    expect(stranger.page.get_by_role("option")).to_have_count(7)

    app.press("Forget this upload")
    app.press("Forget it now")
    stranger.page.goto(link)
    expect(stranger.page.get_by_role("alert")).to_contain_text("has expired")


def test_users_text_appears_as_typed_on_every_page(app, write):
    rows = [["id", "text", f"kind {BAIT}"[:30]], [BAIT, f"owls hunt {BAIT}", BAIT[:44]]]
    rows += [["b", "foxes hunt hens at night " * 9, "plain"], ["c", "hens and owls sleep", "plain"]]
    name = "![a](bait.png) <img src=bait>.pdf"
    path = write("![a](bait.png).zip", zipped({"a.csv": delimited(rows), name: "broken"}))
    app.open("?sample=smoking")
    with app.redrawing():
        app.upload(path)
    expect(app.page.get_by_role("combobox", name="Corpus")).to_have_value(path.name)
    expect(app.page.locator(".splog-notices")).to_contain_text(name)
    expect(app.map.locator(".legend")).to_contain_text(rows[0][2] + BAIT[:44])
    expect(app.map.locator(".words")).to_contain_text(BAIT[:18])
    xy = sc.project(sc.fit(sc.count(sc.read(path)))).xy[0]
    app.hover(xy)
    expect(app.map.get_by_role("tooltip")).to_contain_text(BAIT)
    app.click(xy)
    expect(app.selection.locator(".splog-title")).to_have_text(BAIT)
    expect(app.selection.locator(".splog-text")).to_have_text(f"owls hunt {BAIT}")

    app.go_to("Corpus")
    expect(app.page.get_by_text(f"Set aside {name}")).to_be_visible()
    expect(cells(app.page).first).to_have_text(BAIT)
    click_text(app, "Keep or leave out")
    app.page.get_by_role("combobox", name="Values").click()
    app.page.get_by_role("option", name=BAIT[:44]).click()
    app.page.keyboard.press("Escape")
    app.settle().press("Keep only these")
    expect(app.page.get_by_text(f"{rows[0][2]} is {BAIT[:44]}")).to_be_visible()
    assert app.page.locator("img[src*=bait]").count() == 0


def test_a_tables_terms_appear_as_typed(app, write):
    app.open("?sample=smoking")
    with app.redrawing():
        app.upload(write("t.csv", delimited([["id", BAIT, "x", "y"], "a910", "b032", "c105"])))
    expect(app.map.locator(".end").get_by_text(BAIT).first).to_be_attached()
    app.go_to("Corpus")
    tab(app, "Terms")
    expect(cells(app.page).nth(1)).to_have_text(BAIT)
    box = app.page.locator(".js-plotly-plot .point").first.bounding_box()
    app.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(app.page.locator(".hovertext")).to_have_text(f"{BAIT}: 10")


def test_guesses_metadata_and_duplicates_have_controls(app, write):
    data = [
        ["code", "text", "note"],
        ["p", "owls hunt voles", "dusk"],
        ["q", "owls hunt voles", "dawn"],
    ]
    data.append(["r", "foxes chase hens", "noon"])
    app.open("corpus?sample=smoking")
    app.upload(write("a.xlsx", workbook(Data=data, Other=[["text"], ["one"], ["two"]])))
    expect(title(app)).to_have_text("3 documents read, 0 set aside.")
    app.choose("Id column", "text")
    expect(app.page.get_by_role("alert")).to_contain_text("cannot be the id")
    app.choose("Id column", "code")
    click_text(app, "Drop exact duplicates")
    expect(app.page.get_by_text("Set aside q: It is a duplicate of p.")).to_be_visible()
    click_text(app, "Add metadata")
    table = write("m.csv", "id,year\np,1999\nr,2001\nghost,1\n")
    app.page.locator(".st-key-metadata input[type=file]").set_input_files(table)
    expect(app.page.get_by_text(re.compile("left over.*ghost"))).to_be_visible()
    expect(cells(app.page).filter(has_text="1999")).to_have_count(1)
    app.press("Remove it")
    app.choose("Sheet", "Other")
    expect(cells(app.page)).to_have_text(["1", "one", "2", "two"])


def test_a_doubtful_join_waits_for_a_choice(app, write):
    app.open("corpus?sample=smoking")
    app.upload(write("a.csv", "seat,desk,text\n1,2,owls hunt voles\n2,1,foxes chase hens\n"))
    expect(title(app)).to_have_text("2 documents read, 0 set aside.")
    click_text(app, "Add metadata")
    table = write("m.csv", "seat,desk,town\n1,1,Ulm\n2,2,Graz\n")
    app.page.locator(".st-key-metadata input[type=file]").set_input_files(table)
    expect(app.page.get_by_role("alert")).to_contain_text("on seat or on desk")
    app.settle()
    towns = cells(app.page).filter(has_text=re.compile("Ulm|Graz"))
    for column, expected in ("desk", ["Graz", "Ulm"]), ("seat", ["Ulm", "Graz"]):
        app.choose("Join on", column)
        expect(app.page.get_by_text(re.compile(f"join on: {column}"))).to_be_visible()
        expect(towns).to_have_text(expected)


def test_pasted_text_and_a_folder(app, write, tmp_path):
    app.open("corpus?sample=smoking")
    tab(app, "Paste")
    app.page.get_by_role("textbox", name="One document").fill("owls hunt\nfoxes run\nhens sleep")
    app.press("Read this text")
    expect(title(app)).to_have_text("3 documents read, 0 set aside.")
    for number in range(12):
        write(f"notes/{'ab'[number % 2]}/{number}.txt", f"owls hunt {'hens ' * number}")
    tab(app, "Folder")
    app.page.locator("input[webkitdirectory]").set_input_files(tmp_path / "notes")
    expect(title(app)).to_have_text("12 documents read, 0 set aside.")
    expect(cells(app.page).first).to_have_text("a/0")


def test_counting_choices_reach_the_vocabulary_and_the_map(app):
    corpus = sc.read(SYNONYMS)
    with app.open("?sample=synonyms").redrawing():
        app.step("start", "Style")
    app.go_to("Corpus")
    tab(app, "Terms")
    expect(cells(app.page).nth(1)).to_have_text("the")
    app.go_to("Map")
    style = sc.count(corpus, stop_words="none", max_terms=100)
    expect(app.page.locator(".splog-map[data-picture]")).to_be_visible()
    app.flip_showing(sc.project(sc.fit(style, sc.Recipe.preset("style"))))

    with app.redrawing():
        app.step("start", "Topics")
    app.go_to("Corpus")
    tab(app, "Terms")
    click_text(app, "Edit the stop words")
    # A path typed here is only a word to leave out.
    app.page.get_by_role("textbox", name="Stop words").fill(str(SYNONYMS))
    click_text(app, "Merge word forms")
    expected = sc.count(corpus, stop_words="none", lemmas=True)
    expect(title(app)).to_have_text(f"{len(expected.terms)} terms in 27 documents.")
    app.page.get_by_placeholder("Find a term").fill("AUTO")
    app.page.keyboard.press("Enter")
    expect(cells(app.page).nth(1)).to_have_text("automobile")


def test_a_link_cannot_name_a_file_on_the_server(app):
    app.open(f"corpus?sample={SYNONYMS}")
    expect(app.page.get_by_role("alert")).to_contain_text("does not exist")
    expect(title(app)).to_have_text("237 documents read, 0 set aside.")
    for query, refusal in (
        (f"upload={SYNONYMS}", "expired"),
        (f"metadata={SYNONYMS}", "did not come with"),
    ):
        app.open(f"corpus?{query}")
        expect(app.page.get_by_role("alert")).to_contain_text(refusal)
        expect(title(app)).to_have_count(0)
