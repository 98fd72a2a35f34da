import numpy as np
from numpy.testing import assert_allclose
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.browser.driver import App
from tests.figures.svgs import assert_same_points, marks_of, words_of


def test_with_a_group_off_and_the_view_zoomed_the_svg_holds_just_the_visible_points(app):
    everything = app.open("?sample=synonyms").points()
    app.map.get_by_role("switch", name="Show money").click()
    app.hover(np.median(everything, axis=0))
    app.page.mouse.wheel(0, -200)
    app.page.wait_for_url("**zoom=*")
    app.menu("Export")
    (low, high), left_on = app.ranges().T, app.points()
    visible = left_on[((left_on >= low) & (left_on <= high)).all(axis=1)]
    assert 2 < len(visible) < len(left_on) < len(everything)

    preview = app.page.locator(".st-key-figure-preview img")
    untitled = preview.get_attribute("src")
    app.page.get_by_placeholder("Title").fill("Without money")
    expect(preview).not_to_have_attribute("src", untitled)
    with app.page.expect_download() as download:
        app.press("SVG")
    svg = download.value.path().read_bytes()
    assert_same_points(marks_of(svg)[0], visible)
    assert "Without money" in words_of(svg)
    assert "money" not in words_of(svg)

    window = app.ranges()
    app.open(app.page.url.removeprefix(f"{app.url}/"))
    assert len(app.points()) == len(left_on)
    assert_allclose(app.ranges(), window, atol=1e-5)


def test_a_download_that_crosses_a_run_has_the_title_just_typed(visit, url):
    app, held = visit(url, locale="en"), []  # a tab of its own, since the route would stay on it

    def connect(socket):
        server = socket.connect_to_server()
        server.on_message(lambda sent: held.append(sent) if held else socket.send(sent))
        app.hear = socket.send

    app.page.route_web_socket("**/_stcore/stream", connect)
    app.open("?sample=synonyms").menu("Export")
    expect(app.page.locator(".st-key-figure-preview img")).to_be_visible()
    app.settle()
    held.append(None)  # from here on, the page hears nothing of the server
    app.page.get_by_placeholder("Title").fill("Late")
    for _ in range(300):
        if any(ForwardMsg.FromString(sent).HasField("script_finished") for sent in held[1:]):
            break
        app.page.wait_for_timeout(100)
    with app.page.expect_download() as download:
        app.press("SVG")
        for sent in held[1:]:
            app.hear(sent)
        held.clear()
    assert "Late" in words_of(download.value.path().read_bytes())


def test_a_report_asks_for_nothing_answers_a_hover_and_steps_through_time(browser, splog, write):
    bait = "</script><img src=x> **bold** =1+1"
    texts = ["cat cat dog", "dog bird", "fish cat", "fish fish bird", "bird cat", "dog dog fish"]
    rows = "".join(f"d{n},{text} {bait},{1900 + n // 2}\n" for n, text in enumerate(texts))
    path, sets = write("a.csv", f"id,text,year\n{rows}"), write("s.csv", f"id,set\nd0,{bait}\n")
    flags = "--sets", sets, "--colour", "set", "--path", "year", "--title", bait
    flags += "--remove", "none"
    splog("report", path, *flags, "--out", out := path.with_suffix(".html"))
    requests, faults = [], []
    with browser.new_context(offline=True, viewport={"width": 1200, "height": 1200}) as context:
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(out.as_uri())
        expect(page.locator(".splog-map[data-picture]")).to_be_visible()
        expect(page.locator("h1")).to_have_text(bait)
        expect(page.locator("#sets h3")).to_have_text(bait)
        app = App(page, "")
        app.hover(app.points()[0])
        expect(page.locator(".tip q")).to_have_text(f"{texts[0]} {bait}")
        expect(page.locator(".marks .station")).to_have_count(3)
        page.get_by_role("slider").fill("2")
        expect(page.locator(".scrubber output")).to_have_text("year: 1901 2 documents")
        assert len(app.points()) == 2
        assert page.locator("img:not(.still)").count() == 0
    assert ([one for one in requests if not one.startswith("data:")], faults) == (
        [out.as_uri()],
        [],
    )
