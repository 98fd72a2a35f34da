import threading
import time
from concurrent.futures import CancelledError

import pytest

from splogcore.runtime.progress import report, reporting_to
from splogcore.runtime.threads import side_by_side


def test_works_run_at_once_and_come_back_in_order():
    both = threading.Barrier(2, timeout=20)

    def work(name):
        both.wait()
        return name

    assert side_by_side([lambda: work("a"), lambda: work("b")]) == ["a", "b"]
    with pytest.raises(ZeroDivisionError):
        side_by_side([int, lambda: 1 / 0])


def test_the_caller_hears_of_their_progress_and_can_pause_and_stop_them():
    steps, caller = [], threading.get_ident()

    def endless():
        while True:
            report("Fitting", 0.5)
            steps.append(1)
            time.sleep(0.001)

    def listen(stage, done):
        assert threading.get_ident() == caller
        if (stage, done) == ("Fitting", 0.5):
            before = len(steps)
            time.sleep(0.05)
            assert len(steps) <= before + 2  # each may have been in the middle of a step
            raise CancelledError

    with reporting_to(listen), pytest.raises(CancelledError):
        side_by_side([endless, endless])
