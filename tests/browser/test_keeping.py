"""Work outlasts a crash, a refresh, a second tab and a night, with no flag given."""

import signal
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from splogcore.study.sources import of_inputs
from tests.browser.driver import App
from tests.browser.test_findings import downloaded, listed, warns_on_leaving
from tests.serving import serving
from tests.themes import themed_frame

SPLOG = [sys.executable, "-m", "splogcore"]


@contextmanager
def started(folder, *flags, port=None, **environment):
    processes = []
    command = [*SPLOG, "app", "--no-browser", *flags]
    with serving(command, "--port", folder, environment, processes.append, port) as url:
        port = int(url.rpartition(":")[2])
        log, projects = folder / f"server-{port}.log", folder / "splog" / "projects"
        yield SimpleNamespace(url=url, port=port, process=processes[0], log=log, projects=projects)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with started(tmp_path_factory.mktemp("keeping")) as server:
        yield server


def coding(app, write, name):
    """Uploads a table, keeps its themes as sets, and opens the first."""
    frame = themed_frame(each=8).rename(columns={"theme": "kind"})
    frame["who"] = [f"r{row}" for row in range(len(frame))]
    with app.open("?sample=smoking").redrawing():
        app.upload(write(name, frame.to_csv(index=False)))
    app.go_to("Findings")
    app.press("Start from the themes")
    expect(listed(app).first).to_be_visible()
    return app


def box(app, name="Note"):
    return app.page.get_by_role("textbox", name=name, exact=True)


def status(app):
    return app.page.locator(".st-key-saving .splog-saving")


def saved(path, is_wanted):
    """What the file holds, once that is what is wanted."""
    for _ in range(300):
        if path.exists() and is_wanted(project := of_inputs((str(path),))):
            return project
        time.sleep(0.1)
    raise AssertionError(f"{path} never came to hold it")


def test_a_tab_comes_back_from_a_crash_with_its_set_its_note_and_its_recipe(visit, write, tmp_path):
    with started(tmp_path) as first:
        app = coding(visit(first.url), write, "study.csv")
        assert first.projects.stat().st_mode & 0o077 == 0
        app.go_to("Corpus")
        app.choose("Id column", "who")
        app.go_to("Map")
        with app.redrawing():
            app.step("distortion", "rank")
        points = app.points()
        app.go_to("Lessons")
        app.page.get_by_text("Try it on my corpus").click()
        with app.settle().page.context.expect_page() as opening:
            app.page.get_by_role("link", name="Open in the map").first.click()
        lesson = App(opening.value, first.url).on("map").settle()
        expect(
            lesson.page.get_by_text("This tab's settings are not the saved ones")
        ).to_be_visible()
        app.go_to("Findings")
        sets = listed(app).locator("b").all_text_contents()
        box(app).press_sequentially("Harps")
        project = saved(
            first.projects / "study.splog", lambda p: p.findings.sets[0].note == "Harps"
        )
        assert project.defaults.distortion == "rank"
        expect(status(app)).to_contain_text(f"All is saved in {first.projects / 'study.splog'}")
        link = app.page.url

    box(app).press_sequentially(", typed in the dark")
    expect(app.page.get_by_text("Not saved yet")).to_be_visible()
    with started(tmp_path, port=first.port) as second:
        app.page.wait_for_url(lambda url: url != link, timeout=90_000)
        expect(listed(app.settle()).locator("b")).to_have_text(sets)
        expect(box(app)).to_have_value("Harps, typed in the dark")
        box(app).press_sequentially(" and more")
        saved(second.projects / "study.splog", lambda p: p.findings.sets[0].note.endswith("more"))
        expect(status(app)).to_contain_text("All is saved")
        app.go_to("Map")
        assert app.on("map").settle().points().tolist() == points.tolist()
        expect(app.page.locator(".st-key-differences")).to_contain_text("Distortion: rank")
        with app.redrawing():
            app.upload(write("next.csv", themed_frame(each=3).to_csv(index=False)))
        assert [path.name for path in second.projects.iterdir()] == ["study.splog"]

        stranger = visit(second.url).open("?sample=smoking")
        stranger.page.get_by_role("combobox", name="Corpus").click()
        expect(stranger.page.get_by_role("option").first).to_contain_text("study (saved ")
        for page in (app.page, lesson.page, stranger.page):
            page.goto("about:blank")


def test_what_is_typed_survives_a_refresh_a_save_and_a_second_tab(visit, write, server, tmp_path):
    app = coding(visit(server.url), write, "notes.csv")
    box(app).fill("Just typed")
    app.page.reload()
    expect(box(app)).to_have_value("Just typed")
    box(app.settle(), "Name").fill("Strings")
    app.page.reload()
    expect(box(app, "Name")).to_have_value("Strings")

    other = App(app.page.context.new_page(), server.url)
    other.page.goto(app.settle().page.url)
    box(other).click()
    other.settle()
    box(app).fill("Just typed, in one")
    box(app, "Name").fill("Harps")
    box(app, "Name").press("Enter")
    expect(listed(app).first).to_contain_text("Harps")
    box(other).fill("Just typed\nand in another")
    expect(box(other)).to_have_value("Just typed, in one\nand in another")

    listed(app).last.click()
    expect(box(app)).to_have_value("")
    box(app.settle()).fill("Last words")
    sets = of_inputs((str(downloaded(app, "Save the project", tmp_path)),)).findings.sets
    assert (sets[0].name, sets[0].note) == ("Harps", "Just typed, in one\nand in another")
    assert sets[-1].note == "Last words"
    expect(app.page.get_by_text("Saved all")).to_be_visible()
    app.settle().press("Undo")
    expect(box(app)).to_have_value("")
    expect(listed(app).first).to_contain_text("and in another")


def test_files_that_are_given_while_another_is_read_are_added_too(visit, write, server):
    def wave(name, size):
        return write(name, "text\n" + "".join(f"harp {name} w{n} string\n" for n in range(size)))

    app = coding(visit(server.url), write, "grown.csv")
    app.go_to("Corpus")
    app.page.get_by_text("Add documents").click()
    uploader = app.settle().page.locator("[class*=st-key-upload-addition]")
    first_input = uploader.locator("input").element_handle()
    first_input.set_input_files(wave("second.csv", 3000))
    # One is dropped on it during the reading, and one is chosen in a window that stayed open.
    app.page.wait_for_function(
        """input => {
            if (!input.closest("[data-taken]")) return false;
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(["text\\nharp one\\nharp two"], "third.csv"));
            input.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
            return true;
        }""",
        arg=first_input,
    )
    expect(app.page.get_by_text("3,042 documents read")).to_be_visible()
    first_input.evaluate(
        """input => {
            const chosen = new DataTransfer();
            chosen.items.add(new File(["A late harp"], "fourth.txt"));
            input.files = chosen.files;
            input.dispatchEvent(new Event("change", {bubbles: true}));
        }"""
    )
    expect(app.page.get_by_text("3,043 documents read")).to_be_visible()


def test_a_failed_save_shows_at_once_warns_and_is_printed_on_stopping(visit, write, tmp_path):
    with started(tmp_path) as server:
        app = coding(visit(server.url), write, "study.csv")
        app.go_to("Lessons")
        assert not warns_on_leaving(app)
        saved(server.projects / "study.splog", bool)
        server.projects.rename(tmp_path / "moved")
        server.projects.write_text("A file in the folder's place")
        expect(app.page.locator(".splog-unsaved")).to_contain_text("Your latest work is not saved")
        assert warns_on_leaving(app)
        server.process.send_signal(signal.SIGINT)
        server.process.wait(60)
        assert "Your latest work on study.csv is NOT saved. Cannot keep" in server.log.read_text()
        app.page.close()


def test_an_idle_tab_keeps_its_work_and_a_second_browser_cannot_delete_it(visit, write, tmp_path):
    """With no folder to fall back on. Its minute of waiting is made to last a second."""
    hurried = (
        "from splogcore.cli import main; from splogcore.ui.serving import budgets, server;"
        "budgets.LIFETIME /= 60; server._SWEEP_SECONDS /= 60; main()"
    )
    command = [sys.executable, "-c", hurried, "app", "--no-browser", "--no-projects"]
    with serving(command, "--port", tmp_path, {"SPLOG_UPLOAD_MINUTES": "1"}) as url:
        app = coding(visit(url), write, "study.csv")
        link, sets = app.page.url, listed(app).count()
        friend = visit(url)
        friend.page.goto(link)
        expect(friend.page.get_by_text("Keep what you find")).to_be_visible()
        expect(friend.settle().page.get_by_role("button", name="Forget")).to_have_count(0)
        friend.page.goto("about:blank")
        app.page.wait_for_timeout(3000)
        app.go_to("Map")
        app.go_to("Findings")
        expect(listed(app)).to_have_count(sets)

        app.page.close()
        friend.page.wait_for_timeout(3000)
        friend.page.goto(link)
        expect(friend.page.get_by_role("alert")).to_contain_text("expired or was forgotten")
        friend.page.goto("about:blank")
    assert not (tmp_path / "splog").exists()
