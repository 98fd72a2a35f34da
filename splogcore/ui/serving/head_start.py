"""The browser starts on the first map while the server is still loading its libraries.

Until then the server answers only for files, so nothing heavy may be imported at the top here.
"""

import gc
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module

from starlette.requests import Request
from starlette.responses import HTMLResponse

from splogcore.runtime.memory import budget, tune_allocators
from splogcore.runtime.threads import single_threaded_blas
from splogcore.ui import streamlit_internals

# Pages wait for it, since two threads that import pandas at once may each get half of it.
LOADED = threading.Event()
# Without a graphics card, the pulse of Streamlit's placeholders takes most of a core.
_HEAD = """<style>
[data-testid$=Skeleton], [data-testid$=Skeleton] * { animation: none !important }
</style>
<script type="module" async src="./splog/map.js"></script></head>"""
_SWITCH_SECONDS = 0.0003


@contextmanager
def loaded() -> Iterator[None]:
    try:
        with tuned_for_toggling("splogcore.ui.frame", "splogcore.ui.map.map_stage"):
            LOADED.set()
            yield
    finally:
        LOADED.set()  # if an import failed, the pages will say so


def map_page(prepare: Callable[[], object], request: Request) -> HTMLResponse:
    """Serve Streamlit's page, which here asks for the map's scripts before it is sent a map."""
    if not request.query_params:
        _start_once(prepare)
    page = streamlit_internals.front_page()
    return HTMLResponse(page.replace("</head>", _HEAD), headers={"Cache-Control": "no-cache"})


@cache
def _start_once(work: Callable[[], object]) -> None:
    threading.Thread(target=lambda: LOADED.wait() and work(), daemon=True).start()


@contextmanager
def tuned_for_toggling(*modules: str) -> Iterator[None]:
    """Import `modules`, and tune threads and memory for many quick fits."""
    # A fit waits for the interpreter after each of its many short calls.
    sys.setswitchinterval(_SWITCH_SECONDS)
    tune_allocators(budget(), keeps_scratch=True)
    gc.disable()
    # SciPy's now, so that the limit below holds for its BLAS too.
    for module in ("scipy.linalg", *modules):
        import_module(module)
    gc.freeze()  # spares the collector all the imported modules
    gc.enable()
    # After even a small product, BLAS's threads would spin while the browser draws.
    with single_threaded_blas():
        yield
