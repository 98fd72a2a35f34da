import numpy as np
import pytest

import splogcore as sc
from splogcore.analysis.resampling import landing_ellipse, resampled, split_half


def test_ellipses_hold_95_in_100_fresh_resamples(themed_space):
    view, held = sc.project(themed_space, rotate="varimax"), []
    for row in range(0, 150, 10):
        centre, radii, directions = landing_ellipse(themed_space, view, row)
        along = (resampled(themed_space, view, row, 1000, seed=1) - centre) @ directions / radii
        held.append(np.mean(np.sum(along**2, axis=1) <= 1))
    assert 0.92 < np.mean(held) < 0.98
    assert np.mean([0.92 <= share <= 0.98 for share in held]) >= 0.8


def test_a_document_of_one_word_always_lands_on_itself():
    space = sc.fit(np.array([[3, 0, 0], [1, 2, 0], [0, 1, 4]]), sc.Recipe())
    view = sc.project(space)
    assert np.abs(landing_ellipse(space, view, 0).outline() - view.xy[0]).max() < 1e-9


@pytest.mark.parametrize("seed", range(3))
def test_the_axes_of_structureless_text_do_not_repeat(seed):
    zipf = 1 / np.arange(1, 301)
    counts = np.random.default_rng(seed).multinomial(150, zipf / zipf.sum(), 300)
    assert max(split_half(sc.fit(counts, dimensions=2), seed=seed)) < 0.3


def test_real_themes_repeat(themed_space):
    assert min(split_half(themed_space)) > 0.9


def test_the_books_repeat(corpora):
    assert min(split_half(sc.fit(sc.count(sc.read(corpora / "books.csv")), dimensions=2))) > 0.9


def test_fractions_cannot_be_redrawn():
    with pytest.raises(sc.SplogError, match="Only whole counts"):
        split_half(sc.fit(np.array([[1.5, 0], [1, 2], [0, 1]]), sc.Recipe()))
