import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

import splogcore as sc
from splogcore.latent import svd
from tests.dense_reference import dense_shares, dense_transform, random_counts


@pytest.fixture(params=["dense", "gram", "iterative"])
def solver(request, monkeypatch):
    """Send small matrices down each path, so that LAPACK can check them."""
    if request.param != "dense":
        monkeypatch.setattr(svd, "_DENSE_CELLS", 0)
    if request.param == "iterative":
        monkeypatch.setattr(svd, "_GRAM_SIDE", 0)


@pytest.mark.parametrize("shape", [(120, 300), (300, 120)])
@pytest.mark.parametrize("preset", ["balanced", "raw", "correspondence", "delta"])
def test_every_solver_agrees_with_lapack(solver, shape, preset):
    counts, recipe = random_counts(1, *shape), sc.Recipe.preset(preset)
    dense = dense_transform(counts, recipe)
    space = sc.fit(sparse.coo_matrix(counts), recipe, dimensions=10)
    assert_allclose(space.singular_values, np.linalg.svd(dense, compute_uv=False)[:10], rtol=1e-9)
    assert_allclose(space.shares, space.singular_values**2 / (dense**2).sum())
    assert_allclose(space.loadings.T @ space.loadings, np.eye(10), atol=1e-10)
    assert_allclose(sc.project(space).shown, dense_shares(dense, 10)[:, 0], atol=1e-8)


def test_dimensions_stop_at_the_rank(solver):
    counts = np.tile(random_counts(2, 5, 150), (30, 1))
    space = sc.fit(counts, sc.Recipe.preset("style"), dimensions=20)
    assert space.dimensions == 4
    assert "Kept 4 dimensions, not 20" in space.notices[0]
    assert_allclose(sc.project(space).discarded, 0, atol=1e-10)


def test_the_order_of_documents_does_not_flip_the_picture(solver):
    counts = random_counts(3, 90, 140)
    order = np.random.default_rng(0).permutation(90)
    space, shuffled = (sc.fit(rows, dimensions=5) for rows in (counts, counts[order]))
    assert_allclose(sc.project(shuffled).xy, sc.project(space).xy[order], atol=1e-8)
    assert np.all(space.loadings.max(0) > -space.loadings.min(0))


def test_a_tie_for_the_sign_goes_to_the_first_term():
    for counts in ([[3, 1], [1, 3]], [[1, 3], [3, 1]]):
        assert sc.fit(counts, sc.Recipe(demean="both")).loadings[0, 0] > 0
