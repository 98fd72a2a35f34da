"""Whom the server answers. Every server here is on loopback."""

import re
import socket
import sys

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from splogcore.ui.serving import access
from tests.serving import DIRECT, run_over, serving, status_of

COMMAND = [sys.executable, "-m", "splogcore", "app", "--no-browser"]
PATHS = ["/", "/findings", "/_stcore/health", "/splog/map.js", "/media/a.splog", "/favicon.png"]


def stream_to(url, host=None, path="", **headers):
    """It connects to `url`, whatever Host it names."""
    address, port = url.removeprefix("http://").split(":")
    place = f"ws://{host or f'{address}:{port}'}/_stcore/stream{path}"
    link = socket.create_connection((address, int(port)))
    return connect(place, sock=link, proxy=None, max_size=None, additional_headers=headers)


def is_streamed(url, host=None, **headers):
    try:
        with stream_to(url, host, **headers):
            return True
    except InvalidStatus as refusal:
        return {403: False}[refusal.response.status_code]


def test_a_foreign_host_or_origin_is_refused_on_http_and_on_the_websocket(tmp_path):
    with serving(COMMAND, "--port", tmp_path) as url:
        port = int(url.rpartition(":")[2])
        for host in ("rebound.example", "localhost.example", "192.0.2.7", "127.0.0.1.example"):
            host, origin = f"{host}:{port}", f"http://{host}:{port}"
            assert {status_of(url + path, Host=host) for path in PATHS} == {403}
            assert not is_streamed(url, host, Origin=origin)
        for origin in (f"http://127.0.0.1:{port + 1}", f"http://localhost:{port + 1}", "null"):
            assert {status_of(url + path, Origin=origin) for path in PATHS} == {403}
            assert not is_streamed(url, Origin=origin)
        # The last is how a tunnel's other end names it.
        for host in (f"127.0.0.1:{port}", f"localhost:{port}", f"[::1]:{port}", "localhost:9000"):
            assert status_of(url, Host=host, Origin=f"http://{host}") == 200
            assert is_streamed(url, host, Origin=f"http://{host}")


@pytest.mark.skipif(sys.platform == "darwin", reason="its loopback has only one address")
def test_a_shared_server_serves_nothing_without_its_key(tmp_path):
    command = [*COMMAND, "--host", "127.0.0.2", "--allow-host", "Class.example"]
    with serving(command, "--port", tmp_path, host="127.0.0.2") as url:
        log = next(tmp_path.glob("*.log")).read_text()
        [key] = set(re.findall(rf"{url}/\?key=(\w{{16}})", log))
        assert log.count(url) == 2, "The room's address, and the lecturer's."
        for wrong in ("", "?key=", f"?key={key[:-1]}", "?key=%C3%A9"):
            assert {status_of(url + path + wrong) for path in PATHS} == {403}
        assert not is_streamed(url)
        with DIRECT.open(f"{url}/?key={key}") as page:
            cookie = {"Cookie": page.headers["Set-Cookie"].split(";")[0]}
        assert status_of(f"{url}/splog/map.js", **cookie) == 200
        assert status_of(url, Host="other.example", **cookie) == 403
        assert status_of(url, Host="class.example", **cookie) == 200
        for host in ("class.example", None):  # a proxy may pass the name on, or not
            assert is_streamed(url, host, Origin="https://class.example", **cookie)
        assert not is_streamed(url, Origin="https://other.example", **cookie)
        with stream_to(url, **cookie) as tab:
            sent = run_over(tab, query_string="sample=deerwester")
        assert f"key={key}" in sent["page_info_changed"][-1].page_info_changed.query_string
    assert [path.suffix for path in tmp_path.iterdir()] == [".log"]


def test_only_ones_own_machine_saves_and_only_a_shared_one_has_a_key(tmp_path, monkeypatch):
    monkeypatch.setattr(access, "user_data_path", lambda name, appauthor: tmp_path / name)
    assert access.chosen("127.0.0.1") == access.Access(folder=tmp_path / "splog" / "projects")
    assert access.chosen("127.0.0.1", projects=tmp_path).folder == tmp_path
    assert access.chosen("127.0.0.1", no_projects=True) == access.Access()
    assert access.chosen("0.0.0.0", is_open=True) == access.Access("0.0.0.0")
    shared = [access.chosen("0.0.0.0"), access.chosen("127.0.0.1", ("class.example",))]
    assert [(one.folder, len(one.key)) for one in shared] == [(None, 16)] * 2
    assert shared[0].key != shared[1].key


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--host 127.0.0.2 --projects {}", "cannot go with --host"),
        ("--allow-host class.example --projects {}", "cannot go with --host or --allow-host"),
        ("--no-projects --projects {}", "cannot go with --no-projects"),
        ("--allow-host *", "takes one name"),
        ("--allow-host https://class.example", "takes one name"),
        ("--projects {}/" + "x" * 300, "Cannot keep projects in"),
    ],
)
def test_flags_that_cannot_be_followed_are_refused(splog, tmp_path, flags, words):
    result = splog("app", *flags.format(tmp_path).split())
    assert (result.exit_code, words in result.stderr) == (2, True)
