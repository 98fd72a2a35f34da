import tracemalloc
from dataclasses import asdict

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

import splogcore as sc
from splogcore.transform.distortions import DISTORTION
from splogcore.transform.recipe import PRESETS
from splogcore.transform.transformed import transform
from tests.dense_reference import (
    SIGNED,
    awkward_counts,
    dense_shares,
    dense_transform,
    legal_recipes,
    random_counts,
)

WORKED_EXAMPLE = {
    "none": [8, 2, 1, 0],
    "binary": [1, 1, 1, 0],
    "log": [3.1699, 1.5850, 1, 0],
    "splog": [1.6667, -0.3333, -1.3333, 0],
    "splog-term": [1.5, -0.2925, -1.1950, 0],
    "power": [2.8284, 1.4142, 1, 0],
    "tanh": [0.9924, 0.6016, 0.3344, 0],
    "tan": [14.1014, 0.3936, 0.1897, 0],
    "rank": [0.75, 0.5, 0.25, 0],
    "reciprocal": [0.8889, 0.6667, 0.5, 0],
    "interval": [0.4167, 0.0417, -0.4583, 0],
    "katz": [5.1604, 2.7549, 1.6630, 0],
}


def transformed(counts, recipe):
    return transform(sparse.csr_array(np.array(counts, dtype=float)), recipe)


def shares(view):
    return np.column_stack([view.shown, view.hidden, view.discarded])


@pytest.mark.parametrize("name", DISTORTION.names)
def test_the_worked_example(name):
    result = transformed([[8, 2, 1, 0], [0, 3, 3, 1], [1, 0, 4, 0]], sc.Recipe(distortion=name))
    assert_allclose(result.matrix.dense()[0], WORKED_EXAMPLE[name], atol=5e-5)


def test_the_legal_combinations_number_2688():
    assert len(list(legal_recipes())) == 2 * (12 * 5 - 4) * 2 * 4 * 3 == 2688


@pytest.mark.parametrize("make", [random_counts, awkward_counts])
@pytest.mark.parametrize("distortion", DISTORTION.names)
def test_every_legal_recipe_equals_the_dense_calculation(distortion, make):
    for seed, recipe in enumerate(legal_recipes(distortion=distortion)):
        counts = make(seed)
        expected = dense_transform(counts, recipe)
        result = transformed(counts, recipe)
        about = f"seed {seed}, {recipe}"
        assert_allclose(result.matrix.dense(), expected, atol=1e-9, err_msg=about)
        for lengths, axis in ((result.document_lengths, 1), (result.term_lengths, 0)):
            dense_lengths = np.linalg.norm(expected, axis=axis)
            assert_allclose(lengths, dense_lengths, atol=1e-9, err_msg=about)
            assert np.array_equal(lengths == 0, dense_lengths < 1e-9), about
        assert result.matrix.left.shape[1] <= 3
        assert result.matrix.cells.nnz == np.count_nonzero(counts)


@pytest.mark.parametrize("distortion", DISTORTION.names)
def test_under_every_legal_recipe_shares_are_exact_and_documents_fold_onto_themselves(distortion):
    for seed, recipe in enumerate(legal_recipes(distortion=distortion)):
        counts = (awkward_counts if seed % 5 == 0 else random_counts)(seed + 1000)
        dense, about = dense_transform(counts, recipe), f"seed {seed}, {recipe}"
        space = sc.fit(counts, recipe, dimensions=4)
        spectrum = np.linalg.svd(dense, compute_uv=False)
        assert_allclose(space.singular_values, spectrum[: space.dimensions], 1e-9, err_msg=about)
        # Between equal singular values any axes are right, so there is nothing to compare.
        is_unique = all(spectrum[k - 1] - spectrum[k] > 1e-6 or spectrum[k] < 1e-9 for k in (2, 4))
        documents = sc.project(space)
        for view, rows in ((documents, dense), (sc.project(space, points="terms"), dense.T)):
            assert_allclose(shares(view).sum(1), 1, atol=1e-12, err_msg=about)
            assert shares(view).min() >= 0, about
            assert_allclose((view.xy**2).sum(1), view.shown, atol=1e-9, err_msg=about)
            if is_unique:
                assert_allclose(shares(view), dense_shares(rows, 4), atol=1e-7, err_msg=about)
        some = [5, 1, 2]
        folded = sc.project(sc.fold_in(space, counts[some]))
        assert_allclose(folded.xy, documents.xy[some], atol=1e-9, err_msg=about)
        assert_allclose(shares(folded), shares(documents)[some], atol=1e-9, err_msg=about)


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("balanced", "l1 log idf none both"),
        ("style", "l1 log none none both"),
        ("splog", "l1 splog none none none"),
        ("rank", "none rank none none both"),
        ("raw", "none none none none none"),
        ("tfidf", "none none idf l2 none"),
        ("log-entropy", "none log entropy l2 none"),
        ("delta", "l1 none zscore none terms"),
        ("correspondence", "none none chi-square none none"),
    ],
)
def test_presets(name, steps):
    chosen = asdict(sc.Recipe.preset(name))
    del chosen["exponent"]
    assert list(chosen.values()) == [*steps.split(), "none"]


@pytest.mark.parametrize("distortion", SIGNED)
def test_chi_square_is_refused_after_a_signed_distortion(distortion):
    with pytest.raises(sc.SplogError, match=f"cannot follow the {distortion}"):
        sc.Recipe(distortion=distortion, weight="chi-square")


@pytest.mark.parametrize("exponent", [0, -1, float("nan"), float("inf"), "2"])
def test_a_bad_exponent_is_refused(exponent):
    with pytest.raises(sc.SplogError, match="exponent"):
        sc.Recipe(distortion="power", exponent=exponent)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(sc.SplogError, match=r"no distortion 'logg'.*binary, log, splog"):
        sc.Recipe(distortion="logg")
    with pytest.raises(sc.SplogError, match=r"no preset 'x'.*balanced"):
        sc.Recipe.preset("x")


def test_arithmetic_that_cannot_be_done_names_its_cause():
    with pytest.raises(sc.SplogError, match="smaller exponent"):
        sc.fit(random_counts(0), sc.Recipe(distortion="power", exponent=900))
    with pytest.raises(sc.SplogError, match="katz distortion needs counts"):
        sc.fit(random_counts(0) / 100, sc.Recipe(distortion="katz"))


def test_tan_caps_new_text_at_the_largest_fitted_count():
    fitted = transformed([[8, 2], [1, 3]], sc.Recipe(distortion="tan")).fitted
    new = fitted.apply(sparse.csr_array(np.array([[9.0, 8.0]])))
    assert_allclose(new.dense(), np.tan([[1.5, 1.5]]))


def test_a_row_that_nearly_cancels_keeps_its_true_length():
    counts = np.array([[1e6, 2e6, 3e6], [1e6, 2e6, 3e6 + 3], [1e6, 2e6, 3e6]])
    lengths = transformed(counts, sc.Recipe(demean="terms")).document_lengths
    assert_allclose(lengths, [1, 2, 1], rtol=1e-8)


@pytest.mark.parametrize("preset", PRESETS)
def test_no_preset_makes_a_large_matrix_dense(preset):
    rng = np.random.default_rng(0)
    side, cells = 20_000, 200_000
    where = np.arange(cells) % side, rng.integers(0, side, cells)
    counts = sparse.csr_array((rng.geometric(0.4, cells).astype(float), where), (side, side))
    tracemalloc.start()
    transform(counts, sc.Recipe.preset(preset))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < side * side * 8 / 50
