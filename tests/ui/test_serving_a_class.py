import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest

from splogcore import SplogError
from splogcore.ui.serving.lanes import Lane, stepping_aside
from splogcore.ui.serving.launch import announcement, free_port
from splogcore.values.progress import reporting_to
from splogcore.values.threads import in_threads, on_one_thread_while


def test_a_job_waits_for_a_place_and_is_told_so_while_the_other_lane_moves():
    large, small, told, order = Lane(1), Lane(1), threading.Event(), []

    def second():
        with reporting_to(lambda stage, _: order.append(stage) or told.set()), large.turn():
            order.append("second")

    with ThreadPoolExecutor() as pool, large.turn():
        pool.submit(second)
        assert told.wait(20)
        with small.turn():
            order.append("small")
    assert order[0] == "The server is busy: 1 job ahead of yours"
    assert order.index("small") < order.index("second") == len(order) - 1


def test_a_job_that_turns_out_slow_stops_holding_up_the_rest():
    def quick():
        with lane.turn():
            return "ran"

    lane = Lane(1, patience=0.01)
    with ThreadPoolExecutor() as pool, lane.turn():
        assert pool.submit(quick).result(20) == "ran"


def test_someone_who_gives_up_leaves_the_queue():
    def give_up(stage, done):
        raise InterruptedError

    def wait():
        with reporting_to(give_up), lane.turn():
            return "ran"

    lane = Lane(1)
    with ThreadPoolExecutor() as pool:
        with lane.turn(), pytest.raises(InterruptedError):
            pool.submit(wait).result(20)
        assert pool.submit(wait).result(20) == "ran"


def test_a_job_can_wait_for_another_in_its_own_full_lane():
    def nested():
        with lane.turn(), stepping_aside(), lane.turn():
            return "ran"

    lane, pool = Lane(1), ThreadPoolExecutor()
    assert [pool.submit(nested).result(20) for _ in range(2)] == ["ran", "ran"]


def test_the_address_to_hand_out_comes_with_a_warning(monkeypatch):
    def entry(address):
        return [SimpleNamespace(family=socket.AF_INET, address=address)]

    cards = {"lo": entry("127.0.0.1"), "wifi": entry("192.0.2.7"), "cable": entry("192.0.2.9")}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "cable") for n in cards}
    )
    address, warning = announcement("0.0.0.0", 8501)
    assert address == "Hand out this address: http://192.0.2.7:8501"
    assert "Anyone who can reach it" in warning
    assert announcement("127.0.0.1", 8501) == []


def test_a_port_in_use_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SplogError, match="in use"):
        free_port("127.0.0.1", taken.getsockname()[1])


def test_a_crowded_job_keeps_to_its_own_thread():
    def threads_used(is_crowded):
        with on_one_thread_while(lambda: is_crowded):
            return set(in_threads(lambda _: threading.get_ident(), range(4)))

    assert threads_used(True) == {threading.get_ident()}
    assert threading.get_ident() not in threads_used(False)
