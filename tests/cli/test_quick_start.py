import os
import subprocess
import sys

import pytest

from splogcore.cli.quick_start import start_if_plain
from splogcore.runtime.files import HOME
from splogcore.ui.serving.access import Access, chosen


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("", [(chosen("127.0.0.1"), None, True)]),
        ("app --no-browser --host ::1 --port=9 --no-projects", [(Access("::1"), 9, False)]),
        *[
            (more, [])
            for more in ("-h", "app -h", "app a.csv", "app --matrix", "app --port 0", "map")
        ],
    ],
)
def test_only_the_plain_app_is_started_early(monkeypatch, arguments, expected):
    started = []
    monkeypatch.setattr("splogcore.ui.serving.launch.free_port", lambda _, port: port)
    monkeypatch.setattr("splogcore.ui.serving.launch.launch", lambda *how: started.append(how))
    start_if_plain(arguments.split())
    assert started == expected


def test_the_server_can_answer_before_numpy_is_loaded():
    code = "import app, splogcore.ui.serving.launch, sys; print(*sys.modules)"
    assert b"numpy" not in subprocess.check_output([sys.executable, "-c", code], cwd=HOME).split()


def test_a_bad_budget_stops_the_start_with_a_message():
    command = [sys.executable, "-m", "splogcore", "app", "--no-browser"]
    environment = os.environ | {"SPLOG_CACHE_MB": "lots"}
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert ended.returncode == 2
    assert ended.stderr == "Error: SPLOG_CACHE_MB must be a whole number, not 'lots'.\n"
