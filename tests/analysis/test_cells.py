import numpy as np
import pytest

from splogcore.analysis.scores import nearest_others


@pytest.fixture
def by_cells(monkeypatch):
    def search(points, **limits):
        monkeypatch.setattr("splogcore.analysis.scores._MOST_EXACT", 0)
        for name, value in limits.items():
            monkeypatch.setattr(f"splogcore.analysis.nearest.{name}", value)
        return nearest_others(points, 10, "cosine")

    return search


def test_a_few_cells_hold_nearly_all_the_true_neighbours(by_cells):
    rng = np.random.default_rng(0)
    points = 2 * rng.normal(size=(40, 20))[rng.integers(40, size=3000)] + rng.normal(
        size=(3000, 20)
    )
    exact = nearest_others(points, 10, "cosine")
    assert (by_cells(points, _CELL=30, _SEARCHED=8) == exact).mean() > 0.98


def test_copies_and_zeros_each_get_ten_different_others(by_cells):
    points = np.repeat(np.eye(20)[:3] * [[1], [1], [0]], 300, axis=0)
    near = by_cells(points, _CELL=30, _LARGEST_CELL=50)
    assert all(len({row, *others}) == 11 for row, others in enumerate(near))
    assert np.array_equal(near // 300, np.indices(near.shape)[0] // 300)
