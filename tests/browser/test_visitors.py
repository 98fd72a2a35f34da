"""What a refresh, Back, a second browser and a forgotten upload do to someone's work."""

import sys
import urllib.error

import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from splogcore.runtime.files import HOME
from tests.browser.driver import App
from tests.serving import DIRECT, run_over, serving, stream

SYNONYMS = (HOME / "data" / "synonyms.csv").read_bytes()


@pytest.fixture(scope="module")
def cramped(browser, tmp_path_factory):
    """A server with 1 MB for uploads, and its log, where a refused download counts as a fault."""
    command = [sys.executable, "-m", "splogcore", "app", "--no-browser"]
    folder = tmp_path_factory.mktemp("cramped")
    with serving(command, "--port", folder, {"SPLOG_UPLOADS_MB": "1"}) as url:
        yield url, next(folder.glob("*.log"))


def differences(app):
    return app.page.locator(".st-key-differences button")


def uploaded(app, path):
    with app.redrawing():
        app.upload(path)
    return app


def forget(app):
    app.press("Forget this upload")
    app.press("Forget it now")
    return app


def corpora_listed(app):
    app.page.get_by_role("combobox", name="Corpus").click()
    expect(app.page.get_by_role("option").first).to_be_visible()
    names = app.page.get_by_role("option").all_text_contents()
    app.page.keyboard.press("Escape")
    return names


def test_back_undo_and_a_refresh_share_one_history(app):
    pictures = [app.open("?sample=synonyms").points()]
    for step, option in ("distortion", "rank"), ("demean", "terms"), ("weight", "none"):
        with app.redrawing():
            app.step(step, option)
        pictures.append(app.points())
    expect(differences(app)).to_have_text(
        ["Distortion: rank×", "Weighting: none×", "Demeaning: terms×"]
    )
    for act, at in [
        (app.page.go_back, 2),
        (lambda: app.press("Redo"), 3),
        (lambda: app.press("Undo"), 2),
        (lambda: app.press("Undo"), 1),
        (app.page.go_back, 2),
    ]:
        with app.redrawing():
            act()
        assert_allclose(app.points(), pictures[at])

    app.page.reload()
    expect(differences(app)).to_have_count(2)
    with app.on("map").redrawing():
        app.press("Redo")
    assert_allclose(app.points(), pictures[3])
    with app.redrawing():
        differences(app).filter(has_text="Weighting").click()
    with app.redrawing():
        app.press("Demeaning: terms")
    assert_allclose(app.points(), pictures[1])


def test_a_poll_that_crosses_a_toggle_does_not_undo_it(url):
    """The browser's poll was on its way, with the colour as it stood before the toggle."""
    for dimensions in range(3, 20):
        link = f"sample=synonyms&colour=lost&dimensions={dimensions}"
        with stream(url) as socket:
            sent = run_over(socket, query_string=link)
            if len(sent["script_finished"]) > 1:  # the chance ring came so soon that nothing polls
                continue
            elements = [one.delta.new_element for one in sent["delta"]]
            [box] = [one.selectbox.id for one in elements if one.selectbox.label == "Colour by"]
            stale = {"widgets": [{"id": box, "string_value": "Colour: topic"}]}
            poll = sent["auto_rerun"][0].auto_rerun.fragment_id
            run_over(socket, query_string=link, widget_states=stale, fragment_id=poll)
            assert "page_info_changed" not in run_over(socket, query_string=link)
            chosen = run_over(socket, query_string=link, widget_states=stale)["page_info_changed"]
            break
    assert "colour" not in chosen[-1].page_info_changed.query_string


def test_a_second_browser_takes_nothing_from_the_first(app, visit, write):
    app.open("corpus?sample=smoking").upload(write("mine.csv", SYNONYMS))
    expect(app.page.get_by_text("27 documents read")).to_be_visible()
    bare = app.settle().page.url.removeprefix(app.url + "/")
    app.page.get_by_text("Add metadata").click()
    towns = write("towns.csv", "id,town\nempty tank,Ely\nflooded ford,Rye\n")
    app.page.locator(".st-key-metadata input[type=file]").set_input_files(towns)
    expect(differences(app)).to_have_text(["Metadata: towns.csv×"])

    friend = visit(app.url).open(bare)
    expect(differences(friend)).to_have_count(0)
    friend.choose("Cut into passages", "Lines")
    app.page.reload()
    expect(differences(app)).to_have_text(["Metadata: towns.csv×"])
    friend.open(app.settle().page.url.removeprefix(app.url + "/"))
    expect(friend.page.locator("th, [role=columnheader]", has_text="town")).to_have_count(1)


def test_a_refresh_keeps_earlier_uploads_and_their_settings(app, write):
    uploaded(app.open("?sample=smoking"), write("first.csv", SYNONYMS))
    with app.redrawing():
        app.step("distortion", "rank")
    uploaded(app, write("second.csv", SYNONYMS))
    app.page.reload()
    assert corpora_listed(app.on("map").settle())[:2] == ["second.csv", "first.csv"]
    app.choose("Corpus", "first.csv")
    expect(differences(app)).to_have_text(["Distortion: rank×"])


def test_a_forgotten_upload_gives_no_file_and_no_sample_takes_its_place(visit, write, cramped):
    url, log = cramped
    app = uploaded(visit(url).open("?sample=smoking"), write("secret.csv", SYNONYMS))
    app.press("Export")
    app.page.get_by_role("tab", name="Project").click()
    with app.page.expect_download() as download:
        app.press("Save the project")
    assert DIRECT.open(download.value.url).read(2) == b"PK"

    link = app.page.url.removeprefix(url + "/")
    toggler = App(app.page.context.new_page(), url).open(link)
    forgetter = App(app.page.context.new_page(), url).open(link)
    forget(forgetter).page.close()
    with pytest.raises(urllib.error.HTTPError, match="404"):
        DIRECT.open(download.value.url)
    downloads = []
    app.page.on("download", downloads.append)
    app.press("Save the project")
    expect(app.page.get_by_text("Failed to generate file")).to_be_visible()
    assert downloads == []

    app = toggler
    app.step("distortion", "rank")
    expect(app.page.get_by_role("alert")).to_contain_text("expired or was forgotten")
    expect(app.page.locator(".splog-map")).to_have_count(0)
    assert "upload=" in app.settle().page.url
    app.choose("Corpus", "Sample: Deerwester's nine titles")
    assert len(app.on("map").points()) == 9
    toggler.page.close()
    assert "expired or was forgotten" in log.read_text()
    log.write_text("")


def test_an_upload_that_failed_can_be_found_and_forgotten_after_a_refresh(visit, write, cramped):
    url, _ = cramped
    dull = write("dull.csv", "text\n" + "the and of the\n" * 40_000)
    app = visit(url).open("?sample=smoking")
    app.upload(dull)
    expect(app.page.get_by_role("alert")).to_contain_text("only stop words")
    app.open("?sample=smoking").upload(dull)
    expect(app.page.get_by_role("alert")).to_contain_text("no room")
    app.settle().choose("Corpus", "dull.csv")
    forget(app)
    app.on("map").upload(dull)
    expect(app.page.get_by_role("alert")).to_contain_text("only stop words")
