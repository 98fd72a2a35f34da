import hashlib

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

import splogcore as sc
from splogcore.analysis.neighbours import neighbours_of
from splogcore.analysis.words import contributions
from splogcore.latent import krylov, shards, svd
from splogcore.latent.fitting import rough_fit
from splogcore.latent.view import axis_captions
from tests.dense_reference import dense_shares, dense_transform, random_counts

RAW = sc.Recipe()


@pytest.fixture(params=["dense", "gram", "krylov", "arpack"])
def solver(request, monkeypatch):
    """Send small matrices down each path, so that LAPACK can check them."""
    monkeypatch.setattr(svd, "_DENSE_CELLS", np.inf if request.param == "dense" else 0)
    monkeypatch.setattr(shards, "_MOST_ROWS", 100)
    if request.param in ("krylov", "arpack"):
        monkeypatch.setattr(svd, "_GRAM_SIDE", 0)
        monkeypatch.delattr(svd, "_by_lapack")
    if request.param == "krylov":
        monkeypatch.delattr(svd, "_arpack_vectors")
    if request.param == "arpack":
        monkeypatch.setattr(krylov, "MOST_RESTARTS", -1)
    return request.param


only_krylov = pytest.mark.parametrize("solver", ["krylov"], indirect=True)


def text_like(seed, rows, columns, words=40):
    """Zipfian counts in a few topics."""
    rng = np.random.default_rng(seed)
    zipf = 1 / np.arange(1, columns + 1)
    topics = np.array([zipf + rng.permutation(zipf) for _ in range(6)])
    chances = topics[rng.integers(6, size=rows)] / topics[0].sum()
    return rng.multinomial(words, chances).astype(float)


_known = {}


def once(work, matrix, *arguments):
    """Each solver is checked against the same reference, which takes longer than most of them."""
    key = work, matrix.shape, hashlib.sha256(matrix.tobytes()).digest(), arguments
    if key not in _known:
        _known[key] = work(matrix, *arguments)
    return _known[key]


def check_against_lapack(counts, recipe, dimensions, has_unique_plane=True):
    dense = dense_transform(counts, recipe)
    spectrum = once(np.linalg.svdvals, dense)
    rank = np.count_nonzero(spectrum > 1e-11 * spectrum[0])
    space = sc.fit(sparse.coo_matrix(counts), recipe, dimensions)
    kept = min(rank, dimensions)
    assert space.dimensions == kept
    assert_allclose(space.singular_values, spectrum[:kept], rtol=1e-4)
    assert_allclose(space.shares, space.singular_values**2 / (dense**2).sum())
    assert_allclose(space.loadings.T @ space.loadings, np.eye(kept), atol=1e-8)
    # Whatever axes were found, the points must be the true rows' projections on them.
    view = sc.project(space, scale="principal")
    assert_allclose(view.xy, dense @ space.loadings[:, :2], atol=1e-9 * spectrum[0])
    if has_unique_plane:
        for points, rows in (("documents", dense), ("terms", dense.T)):
            shown = sc.project(space, points=points).shown
            assert_allclose(shown, once(dense_shares, rows, kept)[:, 0], atol=1e-4)
    return space


@pytest.mark.parametrize("shape", [(300, 700), (700, 300)])
@pytest.mark.parametrize("preset", ["balanced", "raw", "correspondence", "delta"])
def test_every_solver_agrees_with_lapack(solver, shape, preset):
    check_against_lapack(text_like(1, *shape), sc.Recipe.preset(preset), 20)


@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
@pytest.mark.parametrize("rank", [2, 5, 17, 29])
def test_a_rank_deficient_matrix(solver, rank, turn):
    counts = turn(np.tile(random_counts(2, rank, 500), (400 // rank, 1)))
    space = check_against_lapack(counts, RAW, 30)
    assert f"Kept {rank} dimensions, not 30" in space.notices[0]
    assert_allclose(sc.project(space).discarded, 0, atol=1e-9)


@pytest.mark.parametrize("solver", ["gram", "krylov"], indirect=True)
@pytest.mark.parametrize("copies", [3, 16, 17, 45])
def test_singular_values_repeated_more_often_than_a_block_is_wide(solver, copies):
    part = random_counts(3, 900 // copies, 950 // copies)
    counts = sparse.block_diag([part] * copies).toarray()
    check_against_lapack(counts, RAW, 50, has_unique_plane=False)


@only_krylov
def test_copies_of_a_value_in_the_middle_of_a_full_spectrum(solver):
    corpus = text_like(4, 600, 800)
    middle = np.linalg.svd(corpus, compute_uv=False)[15]
    counts = sparse.block_diag([corpus, middle * np.eye(25)]).toarray()
    check_against_lapack(counts, RAW, 50)


@only_krylov
def test_all_singular_values_equal(solver):
    check_against_lapack(np.eye(400), RAW, 20, has_unique_plane=False)


@pytest.mark.parametrize("preset", ["raw", "tfidf", "balanced"])
def test_a_disconnected_corpus(solver, preset):
    parts = [text_like(seed, rows, rows + 50) for seed, rows in enumerate([250, 120, 30, 2, 1])]
    check_against_lapack(sparse.block_diag(parts).toarray(), sc.Recipe.preset(preset), 20)


@pytest.mark.parametrize("dominance", [1e2, 1e4, 1e6])
def test_one_dominant_direction(solver, dominance):
    counts = text_like(5, 400, 600)
    counts[:, 0] += dominance
    check_against_lapack(counts, RAW, 20)


@only_krylov
def test_a_mean_that_dwarfs_what_demeaning_leaves(solver):
    check_against_lapack(text_like(6, 400, 600) + 300, sc.Recipe(demean="both"), 20)


@only_krylov
@pytest.mark.parametrize("scale", [1e-25, 1e25])
def test_values_beyond_the_range_of_float32(solver, scale):
    counts = text_like(7, 400, 600)
    spectrum = np.linalg.svd(counts**2 - (counts**2).mean(0), compute_uv=False)[:20]
    space = sc.fit(counts * scale, sc.Recipe(distortion="power", exponent=2, demean="terms"), 20)
    assert_allclose(space.singular_values / scale**2, spectrum, rtol=1e-4)


@only_krylov
@pytest.mark.parametrize("dimensions", [2, 10, 40])
def test_a_flat_spectrum_needs_restarts(solver, dimensions):
    counts = np.random.default_rng(8).poisson(0.05, (1200, 900)).astype(float)
    check_against_lapack(counts, sc.Recipe(demean="both"), dimensions, has_unique_plane=False)


def test_the_order_of_documents_does_not_flip_the_picture(solver):
    counts = text_like(9, 300, 400)
    order = np.random.default_rng(0).permutation(300)
    space, shuffled = (sc.fit(rows, dimensions=5) for rows in (counts, counts[order]))
    assert_allclose(sc.project(shuffled).xy, sc.project(space).xy[order], atol=1e-4)
    assert np.all(space.loadings.max(0) > -space.loadings.min(0))
    assert np.array_equal(sc.fit(counts, dimensions=5).loadings, space.loadings)


def test_a_tie_for_the_sign_goes_to_the_first_term():
    for counts in ([[3, 1], [1, 3]], [[1, 3], [3, 1]]):
        assert sc.fit(counts, sc.Recipe(demean="both")).loadings[0, 0] > 0


@pytest.mark.parametrize("solver", ["gram"], indirect=True)
def test_a_plain_map_of_few_documents_leaves_the_other_axes_for_later(solver, monkeypatch):
    counts = text_like(10, 40, 300)
    space = sc.fit(counts, dimensions=10)
    view = sc.project(space)
    sc.diagnose(space, view)
    assert axis_captions(space, view)[0].high
    near, parts = neighbours_of(space, "documents", view.xy, 3), contributions(space, view, 3)
    assert "with_signs" not in vars(space.terms.held)
    assert_allclose(near.cosines, space.documents.cosines(space.documents.scores[3]))
    assert parts.shown.sum() == pytest.approx(view.shown[3])
    monkeypatch.setattr(svd, "_DENSE_CELLS", np.inf)
    at_once = sc.fit(counts, dimensions=10)
    assert_allclose(space.documents.scores, at_once.documents.scores, atol=1e-9)
    assert_allclose(space.loadings, at_once.loadings, atol=1e-9)
    assert np.array_equal(sc.project(space).xy, view.xy)


@only_krylov
@pytest.mark.parametrize("shape", [(400, 600), (600, 400)])
@pytest.mark.parametrize(("preset", "dominance"), [("balanced", 0), ("raw", 0), ("raw", 1e5)])
def test_a_rough_fit_places_the_documents_as_a_full_one_does(solver, shape, preset, dominance):
    counts = text_like(11, *shape)
    counts[:, 0] += dominance
    both = sc.count(counts), sc.Recipe.preset(preset), 20
    rough, full = rough_fit(*both), sc.fit(*both)
    assert_allclose(rough.singular_values, full.singular_values, rtol=1e-4)
    assert_allclose(sc.project(rough).xy, sc.project(full).xy, atol=1e-4)
    assert_allclose(rough.documents.scores, full.documents.scores, atol=1e-2)
