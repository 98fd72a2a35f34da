import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor

import numpy as np
import pytest

import splogcore as sc
from splogcore import SplogError
from splogcore.reading.parts import File
from splogcore.ui.serving.background import BackgroundJob, Jobs
from splogcore.ui.serving.queue import WorkQueue
from splogcore.ui.serving.results import Results
from splogcore.ui.serving.uploads import Uploads
from splogcore.values.progress import report, reporting_to


def queue_of(results):
    return WorkQueue(results, places=4, large_places=1, patience=60)


def test_the_least_recently_used_result_goes_first():
    cache, made = queue_of(Results(budget=2500)), []
    for name in "abacab":
        cache.get(("source", name), lambda name=name: made.append(name) or np.zeros(125))
    assert made == list("abcb")


def test_what_results_share_is_counted_once():
    results, shared = Results(budget=1500), np.zeros(125)
    for name in "abc":
        results.put(("source", name), (shared, np.zeros(1)))
    assert results.find(("source", "a")).value[0] is shared


def test_a_result_over_the_budget_stays_with_the_stages_within_it():
    results, corpus = Results(budget=10), np.zeros(125)
    for name, value in {"other": np.ones(9), "corpus": corpus, "fit": (corpus, np.ones(9))}.items():
        results.put(("source", name), value)
    assert [bool(results.find(("source", n))) for n in ("other", "corpus", "fit")] == [0, 1, 1]


@pytest.mark.parametrize("first_is_cancelled", [False, True])
def test_people_who_ask_at_once_share_one_computation(first_is_cancelled):
    cache, runs = queue_of(Results(budget=10**6)), []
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
    cache = queue_of(results := Results(budget=10**6))
    cache.get(("other",), lambda: "kept")
    cache.get(("secret",), lambda: results.forget("secret") or "private")
    assert cache.get(("secret",), lambda: "gone") == "gone"
    assert not cache.holds(("secret",)), "another tab's work put it back"
    assert cache.get(("other",), lambda: "gone") == "kept"


def test_an_upload_lives_while_it_is_used_and_then_expires():
    now, forgotten = [0], []
    uploads = Uploads(budget=100, lifetime=60, on_forget=forgotten.append, clock=lambda: now[0])
    key = uploads.add([File("a.txt", b"cat")]).key
    assert len(key) >= 32
    for now[0] in (50, 100):
        assert uploads.get(key)
    now[0] = 161
    assert uploads.get(key) is None
    assert forgotten == [key]


def test_a_full_server_refuses_the_newcomer_and_keeps_the_rest():
    uploads = Uploads(budget=100, lifetime=60, on_forget=lambda key: None)
    key = uploads.add([File("a.txt", b"x" * 60)]).key
    with pytest.raises(SplogError, match=r"no room for b\.txt"):
        uploads.add([File("b.txt", b"x" * 60)])
    assert uploads.get(key)


def test_a_part_lives_as_long_as_its_upload_and_frees_its_room_with_it():
    now = [0]
    uploads = Uploads(budget=100, lifetime=60, on_forget=lambda key: None, clock=lambda: now[0])
    key = uploads.add([File("a.txt", b"x" * 40)]).key
    part = uploads.add([File("years.csv", b"x" * 60)], part_of=key).key
    for now[0] in (50, 100):
        assert uploads.get(key)
    assert uploads.get(part)
    uploads.forget(key)
    assert uploads.add([File("b.txt", b"x" * 100)])


def test_cancelled_work_stops_at_its_next_report():
    started = threading.Event()

    def endless():
        while True:
            started.set()
            report("working", 0.5)

    job = BackgroundJob("old", endless)
    assert started.wait(20)
    job.cancelled.set()
    job.join(20)
    assert not job.is_alive()


def test_dropping_one_holder_of_an_array_frees_nothing_and_the_last_frees_it():
    results, shared = Results(budget=2100), np.zeros(125)
    for name, value in {"a": (shared,), "b": (shared,), "c": np.ones(125)}.items():
        results.put(("source", name), value)
    assert all(results.find(("source", name)) for name in "abc")
    results.put(("source", "d"), np.ones(125))
    assert [name for name in "abcd" if results.find(("source", name))] == ["c", "d"]


def test_a_closed_tab_stops_its_jobs_and_starts_no_more():
    jobs, ran = Jobs(), []
    assert jobs.is_waiting_for("ring", 1, lambda: ran.append(1))
    first = jobs["ring"]
    jobs.close()
    assert jobs.is_waiting_for("late", 2, lambda: ran.append(2))
    for job in (first, jobs["late"]):
        job.join(20)
    assert not ran
    with pytest.raises(CancelledError), reporting_to(jobs.stop_if_closed):
        report("A download", 0.5)


def test_large_work_takes_the_caches_memory_but_what_it_uses_is_not_made_again():
    left, counts = [10**6], sc.count(["cat dog", "dog bird"])
    results = Results(10**6, lambda: left[0])
    for name, value in {"used": counts, "unused": sc.count(["fish"])}.items():
        results.put(("source", name), value)
    del value
    left[0] = 0
    results.trim()
    assert results.find(("source", "used")).value is counts
    assert not results.find(("source", "unused"))
    results.forget("source")
    assert not results.find(("source", "used"))
