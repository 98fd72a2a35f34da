import io
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from splogcore.cli import output


@pytest.fixture
def shown(monkeypatch):
    """What is written by work that takes `seconds`, and reports a hundred times in each."""

    def shown(seconds, is_terminal, stage="Counting", notices=()):
        screen, clock = io.StringIO(), SimpleNamespace(monotonic=lambda: tick / 100)
        screen.isatty, tick = lambda: is_terminal, 0
        monkeypatch.setattr(sys, "stderr", screen)
        monkeypatch.setattr(output, "time", clock)
        one = output.Console()
        for tick in range(int(100 * seconds)):
            one.progress(stage, tick / 100 / seconds)
        one.say(notices)
        return screen.getvalue()

    return shown


def test_quick_work_shows_no_bar(shown):
    assert shown(0.4, is_terminal=True) == shown(4, is_terminal=False) == ""


def test_a_terminals_bar_grows_on_one_line_and_is_wiped_before_a_notice(shown):
    _, *bars, wiped, notice = shown(2, is_terminal=True, notices=["Done."]).split("\r")
    assert bars[0] == f"[{'#' * 6}{'-' * 18}]  25% Counting"
    percents = [int(re.fullmatch(r"\[[#-]{24}\] +(\d+)% Counting", bar)[1]) for bar in bars]
    assert percents == sorted(set(percents))
    assert 12 <= len(bars) <= 15
    assert (wiped, notice) == (" " * len(bars[-1]), "Done.\n")


def test_a_log_gets_a_whole_line_every_five_seconds(shown):
    assert shown(20, is_terminal=False) == "".join(
        f"[{'#' * 6 * n:-<24}]  {25 * n}% Counting\n" for n in (1, 2, 3)
    )


@pytest.mark.parametrize("is_terminal", [True, False])
def test_users_text_does_not_steer_the_terminal(shown, is_terminal):
    written = shown(6, is_terminal, "Reading \x1b[2J{n}\n\x9b.txt", ["\x1b]0;title\x07"])
    assert "Reading  [2J{n}  .txt" in written
    assert not {"\x1b", "\x9b", "\x07"} & set(written)


def test_the_bars_library_is_not_loaded_for_quick_work():
    code = "import sys; from splogcore.cli.output import Console; Console().progress('x', 0)"
    code += "; print(*sys.modules)"
    assert "tqdm" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
