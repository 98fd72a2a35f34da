"""Computers on which UMAP has no wheel, or the system keeps ports to itself."""

import errno
import platform
import socket
import sys
import tomllib
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from splogcore import SplogError
from splogcore.analysis import umap_absence
from splogcore.runtime.files import HOME
from splogcore.ui.serving import launch
from tests.ui.driving import Visit


@pytest.fixture
def without_umap(monkeypatch):
    monkeypatch.setitem(sys.modules, "umap", None)


@pytest.mark.parametrize(
    ("system", "machine", "minor", "cause"),
    [
        ("darwin", "x86_64", 12, "Intel Macs"),
        ("linux", "x86_64", 16, "this version of Python"),
        ("darwin", "arm64", 15, ""),
        ("win32", "AMD64", 11, ""),
    ],
)
def test_umap_is_left_out_just_where_a_cause_is_given(
    without_umap, monkeypatch, system, machine, minor, cause
):
    listed = tomllib.loads((HOME / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    umap = next(one for one in map(Requirement, listed) if one.name == "umap-learn")
    where = {"sys_platform": system, "platform_machine": machine, "python_version": f"3.{minor}"}
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(
        umap_absence, "sys", SimpleNamespace(platform=system, version_info=(3, minor))
    )
    reason = umap_absence.why_umap_is_missing()
    assert cause in reason
    assert umap.marker.evaluate(where) == ("because" not in reason) == (not cause)


def test_the_map_and_the_lesson_say_that_umap_is_missing(without_umap):
    visit = Visit("sample=synonyms&with-umap=1&dimensions=7")
    assert "UMAP is not installed" in visit.text
    assert len(visit.view.xy) == 27
    lesson = Visit("sample=synonyms&mine=1&lesson=umap&guess=skip", page="lessons")
    assert "UMAP is not installed" in lesson.text
    assert "does not suit" not in lesson.text


def test_the_command_says_so_too_and_starts(monkeypatch, capsys):
    monkeypatch.setattr(launch.server, "forbid_address_lookup", lambda: None)
    monkeypatch.setattr(launch.cli, "main", lambda *_, **__: print("started"))
    monkeypatch.setitem(sys.modules, "umap", SimpleNamespace(__spec__="installed"))
    launch.launch(launch.Access(), 8501, open_browser=False)
    assert capsys.readouterr() == ("started\n", "")
    monkeypatch.setitem(sys.modules, "umap", None)
    launch.launch(launch.Access(), 8501, open_browser=False)
    assert capsys.readouterr() == ("started\n", f"{umap_absence.why_umap_is_missing()}\n")


def test_ports_that_windows_reserves_are_skipped(monkeypatch):
    def create_server(address, family):
        if address[1] < 8680:
            raise OSError(errno.EACCES, "[WinError 10013] forbidden by its access permissions")
        return SimpleNamespace(close=lambda: None)

    monkeypatch.setattr(socket, "create_server", create_server)
    assert launch.free_port("127.0.0.1", None) == 8680
    with pytest.raises(SplogError, match=r"Port 8600 is reserved by the system\. Choose another"):
        launch.free_port("127.0.0.1", 8600)
