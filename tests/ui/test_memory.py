import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from splogcore import SplogError
from splogcore.reading.parts import File
from splogcore.ui.serving.backfill import Backfill
from splogcore.ui.serving.cache import Cache
from splogcore.ui.serving.uploads import Uploads
from splogcore.values.progress import report, reporting_to


def test_the_least_recently_used_result_goes_first():
    cache, made = Cache(budget=2500), []
    for name in "abacab":
        cache.get(("source", name), lambda name=name: made.append(name) or np.zeros(125))
    assert made == list("abcb")


def test_what_results_share_is_counted_once():
    cache, shared = Cache(budget=1500), np.zeros(125)
    for name in "abc":
        cache.get(("source", name), lambda: (shared, np.zeros(1)))
    assert cache.get(("source", "a"), lambda: None)[0] is shared


@pytest.mark.parametrize("first_is_cancelled", [False, True])
def test_people_who_ask_at_once_share_one_computation(first_is_cancelled):
    cache, runs = Cache(budget=10**6), []
    waiting = set()
    all_waiting = threading.Event()

    def note(stage, done):
        waiting.add(threading.get_ident())
        if len(waiting) == 3:
            all_waiting.set()

    def compute():
        runs.append(1)
        assert all_waiting.wait(20)
        if first_is_cancelled and len(runs) == 1:
            raise InterruptedError
        return "result"

    def ask():
        with reporting_to(note):
            return cache.get(("source",), compute)

    with ThreadPoolExecutor(4) as pool:
        futures = [pool.submit(ask) for _ in range(4)]
    results = [future.result() for future in futures if not future.exception()]
    assert results == ["result"] * (4 - first_is_cancelled)
    assert len(runs) == 1 + first_is_cancelled


def test_forgetting_a_source_drops_even_work_under_way():
    cache = Cache(budget=10**6)
    cache.get(("other",), lambda: "kept")
    cache.get(("secret",), lambda: cache.forget("secret") or "private")
    assert cache.get(("secret",), lambda: "gone") == "gone"
    assert not cache.holds(("secret",)), "another tab's work put it back"
    assert cache.get(("other",), lambda: "gone") == "kept"


def test_an_upload_lives_while_it_is_used_and_then_expires():
    now, forgotten = [0], []
    uploads = Uploads(budget=100, lifetime=60, on_forget=forgotten.append, clock=lambda: now[0])
    key = uploads.add([File("a.txt", b"cat")]).source.key
    assert len(key) >= 32
    for now[0] in (50, 100):
        assert uploads.get(key)
    now[0] = 161
    assert uploads.get(key) is None
    assert forgotten == [key]


def test_a_full_server_refuses_the_newcomer_and_keeps_the_rest():
    uploads = Uploads(budget=100, lifetime=60, on_forget=lambda key: None)
    key = uploads.add([File("a.txt", b"x" * 60)]).source.key
    with pytest.raises(SplogError, match=r"no room for b\.txt"):
        uploads.add([File("b.txt", b"x" * 60)])
    assert uploads.get(key)


def test_newer_work_cancels_the_stale():
    backfill, started, stopped = Backfill(), threading.Event(), threading.Event()

    def endless():
        try:
            while True:
                started.set()
                report("working", 0.5)
        finally:
            stopped.set()

    backfill.start("old", endless)
    assert started.wait(20)
    backfill.start("new", lambda: "result")
    assert stopped.wait(20)
    backfill.wait()
    assert (backfill.take("old"), backfill.take("new")) == (None, "result")
