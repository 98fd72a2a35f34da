import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from types import SimpleNamespace

import psutil
import pytest

from splogcore import SplogError
from splogcore.runtime.progress import report, reporting_to
from splogcore.runtime.threads import in_threads, on_one_thread_while
from splogcore.ui.serving.access import Access
from splogcore.ui.serving.launch import free_port
from splogcore.ui.serving.queue import Turn, WorkQueue
from splogcore.ui.serving.results import Results
from splogcore.ui.serving.server import announcement
from tests.serving import run_over, serving, stream


def one_place_each(patience=60):
    return WorkQueue(Results(10**6), places=1, large_places=1, patience=patience)


def test_a_large_job_waits_for_a_place_and_is_told_so_while_small_ones_move():
    queue, told, order = one_place_each(), threading.Event(), []

    def second():
        with reporting_to(lambda stage, _: order.append(stage) or told.set()):
            queue.get(("second",), lambda: order.append("second"), is_large=True)

    def first():
        pool.submit(second)
        assert told.wait(20)
        pool.submit(queue.get, ("small",), lambda: order.append("small")).result(20)

    with ThreadPoolExecutor() as pool:
        queue.get(("first",), first, is_large=True)
    assert order[0] == "The server is busy: 1 job ahead of yours"
    assert order.index("small") < order.index("second") == len(order) - 1


def test_a_spare_job_pauses_for_a_page_until_the_page_needs_it(monkeypatch):
    monkeypatch.setattr("splogcore.ui.serving.queue._GIVE_WAY_SECONDS", 60)
    queue, has_begun = one_place_each(), threading.Event()

    def ring():
        has_begun.set()
        report("Dealing", 0)
        return "spare"

    with ThreadPoolExecutor() as pool, queue.answering():
        spare = pool.submit(queue.get, ("ring",), ring, is_large=True, is_spare=True)
        assert has_begun.wait(20)
        assert not wait([spare], 0.05).done
        assert queue.get(("ring",), lambda: "again") == "spare"


def test_a_slow_page_pauses_only_in_a_crowd(monkeypatch):
    monkeypatch.setattr("splogcore.ui.serving.queue._GIVE_WAY_SECONDS", 60)
    queue, has_come, may_go = one_place_each(patience=0), threading.Event(), threading.Event()

    def slow(name):
        with queue.answering():
            return queue.get((name,), lambda: report("Fitting", 0) or name)

    def quick():
        with queue.answering():
            has_come.set()
            may_go.wait(20)

    with ThreadPoolExecutor() as pool, queue.answering():
        assert pool.submit(slow, "beside one").result(20) == "beside one"
        pool.submit(quick)
        assert has_come.wait(20)
        paused = pool.submit(slow, "beside two")
        assert not wait([paused], 0.05).done
        may_go.set()
        assert paused.result(20) == "beside two"


def test_a_turn_is_waited_for_until_it_is_passed_on_or_overdue():
    patient, hasty = Turn(60), Turn(0.01)
    with ThreadPoolExecutor() as pool:
        patient.take()
        second = pool.submit(patient.take)
        assert not wait([second], 0.05).done
        patient.pass_on()
        second.result(20)
        hasty.take()
        assert wait([pool.submit(hasty.take)], 20).done


def test_spare_jobs_go_last():
    queue, order, told = one_place_each(), [], threading.Semaphore(0)

    def ask(name):
        with reporting_to(lambda *_: told.release()):
            queue.get((name,), lambda: order.append(name), True, is_spare=name == "ring")

    def first():
        for count, name in enumerate(("ring", "fit"), 2):
            pool.submit(ask, name)
            while queue.large_jobs < count:
                assert told.acquire(timeout=20)

    with ThreadPoolExecutor() as pool:
        queue.get(("first",), first, is_large=True)
    assert order == ["fit", "ring"]


def test_a_job_that_turns_out_slow_stops_holding_up_the_rest():
    def slow():
        return pool.submit(queue.get, ("quick",), lambda: "ran").result(20)

    queue = one_place_each(patience=0.01)
    with ThreadPoolExecutor() as pool:
        assert queue.get(("slow",), slow) == "ran"


def test_someone_who_gives_up_leaves_the_queue():
    def give_up(stage, done):
        raise InterruptedError

    def wait():
        with reporting_to(give_up):
            return queue.get(("waiting",), lambda: "ran")

    queue = one_place_each()
    with ThreadPoolExecutor() as pool:
        with pytest.raises(InterruptedError):
            queue.get(("first",), lambda: pool.submit(wait).result(20))
        assert pool.submit(wait).result(20) == "ran"


def test_a_job_can_ask_for_work_that_someone_behind_it_is_waiting_for():
    queue, is_queued = one_place_each(), threading.Event()

    def behind():
        with reporting_to(lambda *_: is_queued.set()):
            return queue.get(("fit",), lambda: "theirs")

    def outer():
        theirs = pool.submit(behind)
        assert is_queued.wait(20)
        return queue.get(("fit",), lambda: "ours"), theirs.result(20)

    with ThreadPoolExecutor() as pool:
        assert pool.submit(queue.get, ("outer",), outer).result(20) == ("ours", "ours")


def test_a_download_takes_its_turn_but_is_not_kept():
    queue = one_place_each()
    assert queue.get(("file",), lambda: b"bytes", keep=False) == b"bytes"
    assert not queue.holds(("file",))


def test_the_address_to_hand_out_comes_with_a_warning(monkeypatch):
    def entry(address):
        return [SimpleNamespace(family=socket.AF_INET, address=address)]

    cards = {"lo": entry("127.0.0.1"), "wifi": entry("192.0.2.7"), "cable": entry("192.0.2.9")}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "cable") for n in cards}
    )
    address, warning, for_the_lecturer = announcement(Access("0.0.0.0", key="abc"), 8501)
    assert address == "Hand out this address: http://192.0.2.7:8501/?key=abc"
    assert "http://localhost:8501/?key=abc&lecturer=" in for_the_lecturer
    assert "Anyone who has that address" in warning
    address, warning, _ = announcement(Access("0.0.0.0"), 8501)
    assert address == "Hand out this address: http://192.0.2.7:8501"
    assert "Anyone who can reach it" in warning
    assert announcement(Access(), 8501)[0] == "The app is at http://127.0.0.1:8501"


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere it would open a browser.")
def test_streamlit_offers_no_tools_of_its_own_on_a_programmers_computer(tmp_path):
    (tmp_path / ".claude").mkdir()
    # With no path to search, the server finds no browser to open.
    home = {"HOME": str(tmp_path), "PATH": "", "BROWSER": "", "DISPLAY": ":0"}
    command = [sys.executable, "-m", "splogcore", "app", "sample:deerwester"]
    with serving(command, "--port", tmp_path, home) as url, stream(url) as tab:
        [message] = run_over(tab)["new_session"]
    assert not message.new_session.initialize.recommend_skills_install


def test_a_port_in_use_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SplogError, match="in use"):
        free_port("127.0.0.1", taken.getsockname()[1])


def test_a_crowded_job_keeps_to_its_own_thread():
    def threads_used(is_crowded):
        with on_one_thread_while(lambda: is_crowded):
            return set(in_threads(lambda _: threading.get_ident(), range(4)))

    assert threads_used(True) == {threading.get_ident()}
    assert threading.get_ident() not in threads_used(False)


ENDLESS = """
import pathlib, time
from splogcore.ui.session import links
from splogcore.runtime.progress import report

def endless():
    pathlib.Path("started").touch()
    try:
        while True:
            report("Working", 0.5)
            time.sleep(0.01)
    finally:
        pathlib.Path("stopped").touch()

links.start_run().jobs.is_waiting_for("endless", None, endless)
"""


def test_work_behind_a_page_stops_when_its_tab_closes(tmp_path):
    def appears(name):
        return any((tmp_path / name).exists() or time.sleep(0.05) for _ in range(600))

    (tmp_path / "endless.py").write_text(ENDLESS)
    flags = "--server.headless=true", "--server.address=127.0.0.1"
    command = [sys.executable, "-m", "streamlit", "run", "endless.py", *flags]
    with serving([*command, "--browser.gatherUsageStats=false"], "--server.port", tmp_path) as url:
        with stream(url) as tab:
            run_over(tab)
            assert appears("started")
            assert not (tmp_path / "stopped").exists()
        assert appears("stopped")
