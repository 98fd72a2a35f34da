"""The process that UMAP runs in. A quick stand-in takes its place; the browser's tests run it."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose

from splogcore import SplogError
from splogcore.analysis import umap_layout as module
from splogcore.analysis.umap_layout import umap_layout
from splogcore.runtime import memory
from splogcore.runtime.progress import reporting_to

STAND_IN = """
import os, time
from tqdm import tqdm

class UMAP:
    def __init__(self, tqdm_kwds, **options):
        self.bar = tqdm_kwds

    def fit_transform(self, points):
        assert os.environ["NUMBA_NUM_THREADS"] == "1"
        if len(points) == 13:
            os._exit(1)
        if len(points) == 15:
            print("compiling", flush=True)
            time.sleep(100)
        epochs = range(10**9 if len(points) == 14 else 4)
        for epoch in tqdm(epochs, mininterval=0, miniters=1, **self.bar):
            pass
        return points[:, :2]
"""
SCRIPT = """
import numpy as np
from splogcore.analysis.umap_layout import umap_layout

print("started")
print(umap_layout(np.eye(6)).shape, flush=True)
umap_layout(np.eye(int(input())))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stand-in")
    (folder / "umap.py").write_text(STAND_IN)
    (folder / "numba.py").write_text("njit = None")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        module._worker.cache_clear()
        yield folder
        memory.KEEPER.end_idle()
        module._worker.cache_clear()


def check(count):
    scores = np.random.default_rng(count).normal(size=(count, 3))
    plane = (scores / np.linalg.norm(scores, axis=1, keepdims=True))[:, :2]
    assert_allclose(umap_layout(scores), plane - plane.mean(axis=0), atol=1e-6)


def test_progress_is_reported(folder):
    told = []
    with reporting_to(lambda *report: told.append(report)):
        check(20)
    assert {done for stage, done in told if stage == "Running UMAP"} == {0, 0.25, 0.5, 0.75, 1}


def test_callers_at_once_each_get_their_own_layout_from_one_process(folder):
    worker = module._worker()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(check, range(20, 28)))
    assert module._worker() is worker


@pytest.mark.parametrize("count", [20, 14], ids=["short", "endless"])
def test_a_cancelled_fit_stops_and_its_layout_is_not_given_to_the_next(folder, count):
    def cancel(stage, done):
        if stage == "Running UMAP":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), reporting_to(cancel):
        check(count)
    check(21)


def test_a_crash_is_a_clear_error_and_the_next_fit_works(folder):
    with pytest.raises(SplogError, match="UMAP stopped before it finished"):
        check(13)
    check(20)


def test_a_process_that_ended_while_idle_is_replaced(folder):
    process = module._worker().process
    process.terminate()
    process.join()
    check(20)


def test_an_idle_process_counts_against_the_budget_and_ends_for_work_that_needs_it(folder):
    check(20)
    process, spare = module._worker().process, memory.spare()
    assert memory.room() - spare > 300 * memory.MEGABYTE
    with memory.holding(spare / 2):
        assert process.is_alive()
    with memory.holding(memory.room()):
        assert not process.is_alive()
    assert memory.spare() == memory.room()
    check(20)


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_script_runs_once_and_leaves_no_process_behind(folder, is_killed):
    (folder / "script.py").write_text(SCRIPT)
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, folder / "script.py"], text=True, **pipes) as script:
        assert [script.stdout.readline() for _ in range(2)] == ["started\n", "(6, 2)\n"]
        script.stdin.write("15\n" if is_killed else "6\n")
        script.stdin.flush()
        if is_killed:
            assert script.stdout.readline() == "compiling\n"
            script.kill()
        # Its children share these pipes, so they close only when the last has ended.
        assert script.communicate(timeout=60) == ("", "")
