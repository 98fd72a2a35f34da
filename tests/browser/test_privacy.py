"""Each promise against a running server, and against a bare Streamlit app, which breaks it."""

import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import requests
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus

from splogcore.runtime.files import HOME
from tests.serving import run_over, serving, stream

DETAIL = "a detail for the terminal only"
STARTS = {
    "splog": (["splogcore", "app"], "--port"),
    "streamlit run": (["streamlit", "run", HOME / "app.py"], "--server.port"),
}
# It too stays on loopback, and would ask only itself for its address.
BARE_APP = """
import streamlit as st
from streamlit import net_util

own = f"http://127.0.0.1:{st.get_option('server.port')}"
net_util._AWS_CHECK_IP = net_util._AWS_CHECK_IP_HTTPS = own
net_util.get_internal_ip = lambda: "127.0.0.1"
st.navigation([st.Page(lambda: None, title="Bare")])
"""
# Over the megabyte that Starlette would hold in memory.
LARGE = "id,text\n" + "".join(f"pet{n},{'cat dog ' * 50_000}{'fish ' * n}\n" for n in range(5))
once = pytest.mark.parametrize("server", ["splog"], indirect=True)


@contextmanager
def watched(arguments, port_flag, folder):
    """With nothing in its home or its folder, as on a first start."""
    notes, processes = folder / "notes", []
    command = [sys.executable, "-P", Path(__file__).with_name("watched.py"), *arguments]
    environment = {"NOTES": str(notes), "HOME": str(folder), "no_proxy": "*"}
    with serving(command, port_flag, folder, environment, processes.append) as url:
        yield SimpleNamespace(
            url=url,
            process=psutil.Process(processes[0].pid),
            log=next(folder.glob("*.log")),
            noted=lambda kind: [n for n in notes.read_text().splitlines() if n.startswith(kind)],
        )


@pytest.fixture(scope="module", params=STARTS)
def server(request, tmp_path_factory):
    with watched(*STARTS[request.param], tmp_path_factory.mktemp("watched")) as server:
        yield server


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bare")
    (folder / "bare.py").write_text(BARE_APP)
    flags = ["--server.address=127.0.0.1", "--server.headless=true"]
    with watched(["streamlit", "run", "bare.py", *flags], "--server.port", folder) as server:
        with page_run(server):  # so that its first lines have run
            pass
        yield server


@contextmanager
def page_run(server, query=""):
    with stream(server.url) as socket:
        yield run_over(socket, query_string=query)


@contextmanager
def client():
    with requests.Session() as session:
        session.trust_env = False
        yield session


def test_it_listens_on_loopback_only(server):
    listening = [one for one in server.process.net_connections() if not one.raddr]
    assert [f"http://{one.laddr.ip}:{one.laddr.port}" for one in listening] == [server.url]


def test_it_asks_for_no_email_and_turns_usage_statistics_off(server, bare):
    def gathers(server):
        with page_run(server) as sent:
            return sent["new_session"][
                0
            ].new_session.config.gather_usage_stats, "page_profile" in sent

    assert gathers(server) == (False, False)
    assert gathers(bare) == (True, True)
    assert "email" not in server.log.read_text().lower()


def test_a_page_from_elsewhere_is_refused_without_looking_up_the_outside_address(server, bare):
    for one in (server, bare):
        with pytest.raises(InvalidStatus, match="403"):
            stream(one.url, origin="http://127.0.0.2").close()
    assert server.noted("reached") == []
    assert bare.noted("reached")


def test_a_fault_is_told_in_full_only_to_the_terminal(server, bare):
    def shown(server):
        with page_run(server, "fault=1") as sent:
            assert DETAIL in server.log.read_text()
            server.log.write_text("")  # any other traceback still fails the tests
            return str(sent)

    ours, theirs = shown(server), shown(bare)
    assert "Splog met a fault of its own" in ours
    for telltale in (DETAIL, "ZeroDivisionError", "stack_trace"):
        assert telltale not in ours
        assert telltale in theirs


def test_a_large_upload_is_received_without_a_temporary_file(server, bare):
    def files_written(server):
        with page_run(server) as sent, client() as http:
            visitor = sent["new_session"][0].new_session.initialize.session_id
            token = http.get(f"{server.url}/_stcore/health").cookies["_streamlit_xsrf"]
            before = len(server.noted("wrote"))
            http.put(
                f"{server.url}/_stcore/upload_file/{visitor}/one",
                files={"file": ("pets.csv", LARGE)},
                headers={"X-Xsrftoken": token},
            ).raise_for_status()
            return server.noted("wrote")[before:]

    assert files_written(server) == []
    assert files_written(bare)


@once
def test_the_scripts_are_served_and_nothing_beside_them(server):
    with client() as http:
        for name in ("map.js", "chart.js", "map.css", "page.css", "icon.svg"):
            answer = http.get(f"{server.url}/splog/{name}")
            assert answer.ok
            assert "html" not in answer.headers["content-type"]
        assert "def web_page" not in http.get(f"{server.url}/splog/..%2Fweb_page.py").text


@once
def test_a_visit_to_every_page_with_an_upload_stays_in_memory_and_on_this_server(
    server, visit, write
):
    """`visit` fails the test if the browser asks any other host for anything."""
    app = visit(server.url).open("?sample=synonyms")
    written = server.noted("wrote")
    with app.redrawing():
        app.upload(write("pets.csv", LARGE))
    expect(app.map.locator(".words")).to_contain_text("pet")
    for title in ("Corpus", "Search", "Compare", "Steps", "Lessons"):
        app.go_to(title)
    assert server.noted("wrote") == written
    assert server.noted("reached") == []


@once
def test_a_request_to_another_server_would_be_noticed(server, bare, visit, faults):
    other = f"{bare.url}/_stcore/health"
    page = visit(server.url).page
    page.goto(f"{server.url}/_stcore/health")
    page.evaluate("url => fetch(url, {mode: 'no-cors'}).then(() => {})", other)
    assert faults.pop() == other
