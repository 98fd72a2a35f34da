import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

import splogcore as sc
from splogcore.latent import kernel


@pytest.fixture
def always(monkeypatch):
    monkeypatch.setattr(kernel, "WORTH_COMPILING", 0)


@pytest.mark.parametrize("width", [*kernel.WIDTHS, 3])
@pytest.mark.parametrize(("number", "index"), [("f4", "i4"), ("f8", "i4"), ("f8", "i8")])
def test_the_product_is_the_dense_one(always, number, index, width):
    rng = np.random.default_rng(width)
    dense = (rng.normal(size=(40, 30)) * (rng.random((40, 30)) < 0.2)).astype(number)
    dense[[0, 7, -1]] = 0
    cells, block = sparse.csr_array(dense), rng.normal(size=(30, width)).astype(number)
    cells.indices, cells.indptr = cells.indices.astype(index), cells.indptr.astype(index)
    kept, near = np.ones((40, width), number), 1e3 * np.finfo(number).eps
    assert_allclose(
        kernel.there_and_back(cells, cells.T, block), dense.T @ dense @ block, atol=near
    )
    total = kernel.there_and_back(cells, cells.T, block, kept)
    assert_allclose(kept, 1 + dense @ block, atol=near)
    assert_allclose(total, dense.T @ kept, atol=near)


def test_a_fit_is_the_same_without_llvm(always, monkeypatch):
    pytest.importorskip("llvmlite")
    counts = sparse.random_array((1100, 1200), density=0.02, rng=0, format="csr").ceil()
    compiled = sc.fit(counts, dimensions=20)
    assert kernel._compiled("float", "i32", 16)
    monkeypatch.setattr(kernel, "_compiled", kernel._compiled.__wrapped__)
    monkeypatch.setitem(sys.modules, "llvmlite", None)
    assert kernel._compiled("float", "i32", 16) is None
    plain = sc.fit(counts, dimensions=20)
    assert_allclose(compiled.singular_values, plain.singular_values, rtol=1e-5)
