import gc
import threading
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor

import numpy as np
import pytest

import splogcore as sc
from splogcore import SplogError
from splogcore.reading.parts import File
from splogcore.runtime.memory import BusyError
from splogcore.runtime.progress import report, reporting_to
from splogcore.ui.serving.background import BackgroundJob, Jobs
from splogcore.ui.serving.queue import WorkQueue
from splogcore.ui.serving.results import Results
from splogcore.ui.serving.uploads import Uploads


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


def test_counts_are_charged_at_once_for_what_a_fit_will_add_to_them():
    counts = sc.count(sc.read("sample:state-of-the-union"))
    sizes = []
    for _ in range(2):
        (results := Results(10**9)).put(("source",), counts)
        sizes.append(results.trim())
        added = counts.features.transposed(counts.matrix.data).indices.nbytes
    assert 0 <= sizes[1] - sizes[0] < added / 10
    assert sizes[0] > sum(map(len, counts.corpus.texts)) + counts.matrix.data.nbytes + 3 * added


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
        uploads.sweep()
        assert uploads.get(key)
    now[0] = 161
    uploads.sweep()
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
    part = uploads.add([File("years.csv", b"x" * 60)], base=key).key
    for now[0] in (50, 100):
        uploads.sweep()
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


def test_a_space_in_use_counts_against_the_cache_and_stays_once_it_is_let_go():
    space, results = sc.fit(sc.count(sc.read("sample:synonyms"))), Results(10**9)
    results.put(("source", "space"), space)
    results = Results(results.trim() + 1000)
    results.put(("source", "space"), space)
    for name in ("old", "new"):
        results.put(("source", name), np.zeros(100))
    del space
    held = [name for name in ("space", "old", "new") if results.find(("source", name))]
    assert held == ["space", "new"]


@pytest.mark.parametrize("sample", ["synonyms", "state-of-the-union"])
def test_a_space_that_nothing_uses_is_freed_without_the_collector(sample):
    left, counts = [10**9], sc.count(sc.read(f"sample:{sample}"))
    results = Results(10**9, lambda: left[0])
    gc.disable()
    try:
        results.put(("source", "space"), sc.fit(counts))
        left[0] = 0
        assert results.trim() == 0
    finally:
        gc.enable()


def test_what_is_in_use_does_not_push_out_the_latest_small_results():
    counts = sc.count(sc.read("sample:synonyms"))
    results = Results(10**6, lambda: 0, least=1700)
    results.put(("source", "counts"), counts)
    for step in range(2):
        results.put(("source", step), np.zeros(100))
        assert results.find(("source", "counts"))
    assert results.find(("source", 0))


def test_a_line_of_large_jobs_whose_inputs_fill_the_memory_is_refused_but_for_the_last(monkeypatch):
    counts, started = sc.count(sc.read("sample:synonyms")), threading.Event()
    queue = queue_of(Results(10**6, lambda: 0))
    queue.get(("source", "counts"), lambda: counts)
    monkeypatch.setattr("splogcore.ui.serving.queue.room", lambda: 100)

    def first():
        started.set()
        while queue.large_jobs < 3:
            time.sleep(0.01)
        return "made"

    with ThreadPoolExecutor(3) as pool:
        jobs = [pool.submit(queue.get, ("source", 0), first, True)]
        started.wait()
        jobs += [pool.submit(queue.get, ("source", n), lambda: "made", True) for n in (1, 2)]
    [refusal] = filter(None, (job.exception() for job in jobs))
    assert isinstance(refusal, BusyError)
    assert "Reload the page" in str(refusal)
    assert [job.result() for job in jobs if not job.exception()] == ["made", "made"]


@pytest.mark.parametrize("error", [BusyError("Full."), MemoryError()])
def test_work_that_a_page_can_do_without_is_tried_again_after_a_lack_of_memory(error):
    def fail():
        raise error

    jobs = Jobs()
    jobs.is_waiting_for("ring", "key", fail)
    jobs["ring"].join()
    assert jobs.if_there_is_memory("ring", "key", fail, True, "no ring") == "no ring"
    assert "ring" not in jobs
