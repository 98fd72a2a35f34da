import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

import splogcore as sc
from splogcore.analysis.steps import profile as profiles
from splogcore.analysis.steps.arithmetic import cell_arithmetic
from splogcore.analysis.steps.placing import factors_of, relative_errors
from splogcore.analysis.steps.profile import exact_rank, profile_of, splog_gap, terms_below_absent
from splogcore.analysis.steps.stages import STAGES, readable_part, stages_of, written_out
from splogcore.transform.recipe import PRESETS
from tests.dense_reference import awkward_counts, dense_transform, random_counts

BALANCED = sc.Recipe.preset("balanced")


@pytest.mark.parametrize("preset", PRESETS)
def test_each_stage_is_described_as_its_dense_form_would_be(preset):
    table, recipe = awkward_counts(3), sc.Recipe.preset(preset)
    stages = stages_of(sc.count(table), recipe)
    for position, stage in enumerate(STAGES):
        dense = dense_transform(
            table, replace(recipe, **dict.fromkeys(STAGES[position + 1 :], "none"))
        )
        profile, values = profile_of(stages, stage), written_out(stages.after(stage))
        assert_allclose(values, dense, atol=1e-12)
        assert_allclose(profile.row_means, dense.mean(1), atol=1e-12)
        assert_allclose(profile.column_means, dense.mean(0), atol=1e-12)
        assert profile.zero_share == pytest.approx(np.mean(np.abs(dense) < 1e-12))
        assert (profile.occurring.sum(), profile.absent.sum()) == (
            np.sum(table > 0),
            np.sum(table == 0),
        )
        # A value on an edge may fall either side of it.
        below = np.cumsum(profile.occurring + profile.absent)
        assert np.all(below >= np.sum(dense.ravel()[:, None] < profile.edges[1:] - 1e-9, 0))
        assert np.all(below <= np.sum(dense.ravel()[:, None] < profile.edges[1:] + 1e-9, 0))
        assert exact_rank(stages.after(stage)) == np.linalg.matrix_rank(dense, tol=1e-9)
    assert exact_rank(stages.matrices[-1]) == sc.fit(table, recipe).dimensions


def test_double_demeaning_costs_one_rank_however_the_matrix_is_cut(monkeypatch):
    monkeypatch.setattr(profiles, "_SLAB_CELLS", 50)
    for shape in ((7, 40), (40, 7)):
        stages = stages_of(sc.count(random_counts(0, *shape)), BALANCED)
        assert [exact_rank(stages.after(stage)) for stage in ("weight", "demean")] == [7, 6]


def test_sampled_absent_cells_give_nearly_the_exact_histogram(monkeypatch):
    stages = stages_of(sc.count(random_counts(0, 200, 300)), BALANCED)
    monkeypatch.setattr(profiles, "SAMPLED_CELLS", 10_000)
    sampled = profile_of(stages, "demean")
    absent = stages.after("demean").dense()[stages.counts.matrix.toarray() == 0]
    assert sampled.is_sampled
    assert_allclose(sampled.absent, np.histogram(absent, sampled.edges)[0], atol=len(absent) / 50)


def test_held_out_rows_are_in_no_statistic():
    table = random_counts(4)
    held = stages_of(sc.count(table, hold_out="id=7"), BALANCED)
    profile, without = (
        profile_of(held, "demean"),
        profile_of(stages_of(sc.count(table[:6]), BALANCED), "demean"),
    )
    assert (profile.shape, len(profile.row_means)) == ((6, 9), 7)
    assert_allclose(profile.occurring, without.occurring)
    assert not profile.column_means.any()


def test_a_large_matrix_is_never_written_out():
    rng, (height, width) = np.random.default_rng(0), (19_000, 68_000)
    cells = np.repeat(np.arange(height), 5), rng.integers(width, size=5 * height)
    counts = sc.count(sparse.csr_array((np.ones(5 * height), cells), shape=(height, width)))
    tracemalloc.start()
    stages, part = stages_of(counts, BALANCED), readable_part(counts)
    profile, cell = profile_of(stages, "demean"), cell_arithmetic(stages, 5, 7)
    block, rank = written_out(stages.matrices[-1], *part), exact_rank(stages.matrices[-1])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6 < 1e10 < profile.dense_bytes
    assert (block.shape, rank) == ((10, 11), None)
    assert cell.result == pytest.approx(cell.received, rel=1e-9)


def test_the_gap_is_what_exact_demeaning_would_remove():
    table = np.array([[8, 2, 1, 0], [0, 3, 3, 3], [1, 0, 4, 0]])
    counts, recipe = sc.count(table), sc.Recipe(distortion="splog")
    stages = stages_of(counts, recipe)
    gap, splog = splog_gap(stages), dense_transform(table, recipe)
    exact = dense_transform(table, replace(recipe, demean="both"))
    assert gap.mean_share == pytest.approx(np.sum((splog - exact) ** 2) / np.sum(splog**2))
    assert not gap.row_means.any()
    assert (gap.occurring, gap.below_absent, gap.level_with_absent) == (8, 3, 3)
    assert terms_below_absent(stages, 0) == [counts.terms[2], counts.terms[1]]


def test_the_reconstruction_and_its_error():
    counts = sc.count(sc.read("sample:deerwester"))
    space, table = sc.fit(counts, sc.Recipe()), counts.matrix.toarray()
    factors, errors = factors_of(space, readable_part(counts)), relative_errors(space)
    assert_allclose(factors.u.T @ factors.u, np.eye(9), atol=1e-12)
    measured = [np.linalg.norm(table - factors.rebuilt(rank)) for rank in range(1, 10)]
    assert_allclose(errors, measured / np.linalg.norm(table), atol=1e-12)
    assert errors[-1] == 0
    # Landauer, Foltz and Laham 1998.
    human, user, minors = map(counts.terms.index, ("human", "user", "minors"))
    correlations = np.corrcoef(factors.rebuilt(2).T)[human, [user, minors]]
    assert correlations.round(2).tolist() == [0.94, -0.83]
