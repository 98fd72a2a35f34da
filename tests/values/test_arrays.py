import numpy as np
import pytest

from splogcore.values.arrays import highest


@pytest.mark.parametrize("size", [0, 1, 5, 60])
@pytest.mark.parametrize("most", [0, 1, 5, 100])
def test_the_highest_few_are_those_of_a_stable_sort(size, most):
    values = np.random.default_rng(size).choice([-np.inf, -1.0, 0.0, 2.5, 3.0], size)
    assert highest(values, most).tolist() == np.argsort(-values, kind="stable")[:most].tolist()
