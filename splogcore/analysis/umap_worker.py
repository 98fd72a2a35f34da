"""The process that umap_layout.py starts. For each job it sends fractions done, then a layout.

If it is sent None meanwhile, it gives up the job and sends an empty layout.
"""

import inspect
import os
import threading
import warnings
from concurrent.futures import CancelledError
from contextlib import suppress
from multiprocessing.connection import Connection
from types import SimpleNamespace
from typing import Any


def serve(app: Connection, lifeline: Connection) -> None:
    threading.Thread(target=_end_with, args=[lifeline], daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)  # the pages come first
    warnings.simplefilter("ignore")

    def write(percentage: str) -> None:
        """Report progress to the app, in place of the terminal that UMAP draws its bar on."""
        if app.poll():
            raise CancelledError
        if percentage.strip():
            app.send(float(percentage) / 100)

    bar = {"disable": False, "file": SimpleNamespace(write=write), "bar_format": "{percentage}"}
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):  # the app has ended
        _compile_on_first_use()
        from tqdm import tqdm
        from umap import UMAP

        tqdm.set_lock(threading.RLock())  # its own is a semaphore, which would outlive the process
        while True:
            if (job := app.recv()) is None:
                continue
            points, near, distances = job
            model = UMAP(
                n_neighbors=near.shape[1],
                metric="cosine",
                precomputed_knn=(near, distances),
                force_approximation_algorithm=True,  # or it would search small data again itself
                compatibility_layout=True,
                random_state=0,
                tqdm_kwds=dict(bar),
            )
            layout = []
            with suppress(CancelledError):
                layout = model.fit_transform(points)
            app.send(layout)


def _end_with(lifeline: Connection) -> None:
    """Exit when `lifeline` closes, which it does when the app ends, even if that is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


def _compile_on_first_use() -> None:
    """Make Numba lazy. Importing UMAP would compile a minute's worth of kernels, most unused."""
    import numba

    eager: Any = numba.njit

    def lazy(*arguments: Any, **options: Any) -> Any:
        options.pop("parallel", None)  # there is one thread, and such loops compile slowly
        is_bare = arguments and inspect.isfunction(arguments[0])
        return eager(*arguments, **options) if is_bare else eager(**options)

    vars(numba)["njit"] = lazy
