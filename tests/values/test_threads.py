"""Each in a fresh process, since it matters when SciPy's BLAS is loaded."""

import os
import subprocess
import sys

import pytest

from splogcore.runtime.threads import THREADS

START = """
import numpy
from threadpoolctl import threadpool_info
from splogcore.runtime.threads import single_threaded_blas

def show():
    print(max(one["num_threads"] for one in threadpool_info() if one["user_api"] == "blas"))
"""
LOADED_BETWEEN_TWO_FITS = """
with single_threaded_blas():
    pass
import scipy.linalg
with single_threaded_blas():
    show()
"""
LOADED_BY_THE_SERVER = """
from splogcore.ui.serving.head_start import tuned_for_toggling
with tuned_for_toggling():
    import sklearn.cluster
    show()
"""
LOADED_BY_THE_SLOW_SOLVER = """
from splogcore.latent.svd import _arpack_vectors

class Identity:
    shape = 5, 5
    def __getattr__(self, any_product):
        return lambda vector: show() or (vector, vector)

with single_threaded_blas():
    _arpack_vectors(Identity(), 2)
"""


@pytest.mark.skipif(THREADS < 2, reason="BLAS has one thread anyway")
@pytest.mark.parametrize(
    "code",
    [LOADED_BETWEEN_TWO_FITS, LOADED_BY_THE_SERVER, LOADED_BY_THE_SLOW_SOLVER],
    ids=["between two fits", "by the server", "by the slow solver"],
)
def test_the_limit_holds_for_scipys_blas_and_is_then_lifted(code):
    *within, after = subprocess.check_output(
        [sys.executable, "-c", f"{START}{code}show()"],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "2"},
        text=True,
    ).split()
    assert set(within) == {"1"}
    assert after == "2"
