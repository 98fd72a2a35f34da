"""A full disk and an early Ctrl-C, in a real process: Python says some things only as it ends."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="fills the disk by a Linux limit")

FULL = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
INTERRUPTED = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda _, about: about[:1] == ("numpy",) and signal.raise_signal(signal.SIGINT))
"""


def said(mishap, folder, *flags, stdout=None):
    code = f"{mishap}\nfrom splogcore.cli import main; main()"
    command = [sys.executable, "-B", "-c", code, "map", "sample:smoking", *flags]
    ended = subprocess.run(command, cwd=folder, stdout=stdout, stderr=subprocess.PIPE, text=True)
    assert ended.returncode in (1, 2)
    return [line for line in ended.stderr.splitlines() if "documents read" not in line]


def test_a_workbook_on_a_full_disk_leaves_one_line_and_no_file(tmp_path):
    [line] = said(FULL, tmp_path, "--out", "map.xlsx")
    assert "Cannot write map.xlsx: File too large" in line
    assert not list(tmp_path.iterdir())


def test_standard_output_on_a_full_disk_leaves_one_line(tmp_path):
    with (tmp_path / "map.csv").open("w") as stdout:
        [line] = said(FULL, tmp_path, stdout=stdout)
    assert "Cannot write the table: File too large" in line


def test_ctrl_c_while_the_libraries_load_leaves_one_line(tmp_path):
    assert said(INTERRUPTED, tmp_path) == ["Aborted!"]
