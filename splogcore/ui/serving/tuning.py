"""Settings of the whole process that suit many short fits."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from splogcore.runtime.machine import tune_allocators
from splogcore.runtime.memory import budget
from splogcore.runtime.threads import single_threaded_blas

_SWITCH_SECONDS = 0.0003


@contextmanager
def tuned_for_toggling(*modules: str) -> Iterator[None]:
    """With `modules` imported."""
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
