"""The wheel, and the themes beneath it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import splogcore as sc
from splogcore.analysis.scores import agreement
from splogcore.analysis.words import contributions
from splogcore.latent.view import seen_like, with_themes
from tests.themes import WORDS


@pytest.fixture(scope="module")
def wheel(themed_space):
    return sc.project(themed_space, layout="wheel", themes=5)


def test_the_radius_is_exact(themed_space, wheel):
    rows = themed_space.matrix.dense()
    kept = rows @ np.linalg.svd(rows)[2][:12].T / np.linalg.norm(rows, axis=1, keepdims=True)
    assert_allclose(np.sum(wheel.xy**2, axis=1), wheel.shown)
    assert_allclose(wheel.shown + wheel.hidden + wheel.discarded, 1)
    assert wheel.shown_overall == pytest.approx(np.average(wheel.shown, weights=(rows**2).sum(1)))
    for theme in wheel.themes.members:
        own = kept[theme.rows]
        directions = own / np.linalg.norm(own, axis=1, keepdims=True)
        dense = np.sum((own @ np.linalg.svd(directions)[2][:2].T) ** 2, axis=1)
        opened = sc.project(themed_space, themes=5, theme=theme.number)
        toward = sc.project(themed_space, toward=[wheel.ids[row] for row in theme.rows])
        best = np.sum((own @ np.linalg.svd(own)[2][:2].T) ** 2, axis=1)
        assert_allclose(toward.shown[theme.rows], best)
        for view in wheel, opened:
            assert_allclose(view.shown[theme.rows], dense)
        assert_array_equal(np.flatnonzero(~opened.is_faint), theme.rows)
        assert opened.xy[theme.rows, 0].mean() > 0
        assert contributions(themed_space, wheel, theme.rows[0]).shown.sum() == pytest.approx(
            dense[0]
        )


def test_each_theme_fills_its_wedge_and_has_words_of_its_own(wheel):
    assert agreement(wheel.xy, wheel.metadata["theme"]).mean() > 0.95
    assert (wheel.wedges[0].end, wheel.wedges[-1].start) == pytest.approx((np.pi / 2, -1.5 * np.pi))
    angles, owners = np.arctan2(*wheel.xy.T[::-1]), set()
    for theme, (start, end) in zip(wheel.themes.members, wheel.wedges, strict=True):
        across = (angles[theme.rows] - start) % (2 * np.pi) / (end - start)
        assert 0.06 < across.min() < 0.1 < 0.9 < across.max() < 0.94
        first, *others = [WORDS.tolist().index(word) // 12 for word in theme.name.split(", ")]
        assert others == [first, first]
        owners.add(first)
    assert owners == set(range(5))
    assert list(wheel.to_frame())[5:] == ["discarded", "theme_2", "theme"]


@pytest.mark.parametrize("shape", [(60, 40), (1100, 1300), (1300, 1100)])
def test_the_order_of_the_rows_changes_nothing(shape):
    """On noise, where the least difference would give other themes. Ten rows are copies."""
    rng = np.random.default_rng(0)
    cells = rng.poisson(30 / shape[1], shape)
    cells[:10] = cells[10]
    order = rng.permutation(len(cells))
    first, second = (
        sc.project(sc.fit(sparse.csr_array(rows), dimensions=20), layout="wheel")
        for rows in (cells, cells[order])
    )
    assert_allclose(first.xy[order], second.xy, atol=1e-9)
    assert list(first.numbers[order]) == list(second.numbers)


def test_other_points_join_the_nearest_centre(themed_space, wheel):
    again = sc.fold_in(themed_space, [*themed_space.counts.corpus.texts[::7], "unheard"])
    for view in seen_like(wheel, again), sc.project(again, layout="wheel", themes=5):
        assert_allclose(view.xy, [*wheel.xy[::7], (0, 0)], atol=1e-6)
        assert list(view.theme_of) == [*wheel.theme_of[::7], -1]
    terms = seen_like(wheel, themed_space, "terms")
    for theme in wheel.themes.members:
        assert terms.numbers[terms.ids.index(theme.words[0])] == theme.number
    plane = with_themes(sc.project(themed_space), themed_space, wheel.themes)
    assert_array_equal(seen_like(plane, themed_space, "terms").theme_of, terms.theme_of)


def test_held_out_documents_have_no_say(themes, themed_space):
    corpus, ids = sc.read(themes), themed_space.documents.ids
    held = sc.fit(
        sc.count(corpus, min_docs=1, hold_out=[f"id={one}" for one in ids[::9]]), None, 12
    )
    view = sc.project(held, layout="wheel", themes=5)
    without = sc.project(
        sc.fit(held.counts.features.fitted_matrix, None, 12), layout="wheel", themes=5
    )
    assert_allclose(view.xy[~view.held_out], without.xy, atol=1e-9)
    assert view.theme_of.min() == 0


def test_a_part_lies_within_its_theme(themed_space, wheel):
    view = sc.project(themed_space, themes=5, theme="3.2")
    whole = wheel.themes.named("3")
    assert set(view.opened.rows) < set(whole.rows)
    assert not set(view.opened.name.split(", ")) & set(whole.name.split(", "))
    assert set(view.numbers) == {"1", "2", "3.1", "3.2", "4", "5"}
    assert_array_equal(
        seen_like(view, sc.fold_in(themed_space, themed_space.counts.matrix)).is_faint,
        view.is_faint,
    )


def test_the_wheel_ignores_axes_flip_and_scale(themed_space, wheel):
    other = sc.project(themed_space, (3, 4), flip="xy", scale="principal", layout="wheel", themes=5)
    assert_array_equal(other.xy, wheel.xy)
    assert "principal scale is not used" in other.notices[-1]


@pytest.mark.parametrize(
    ("texts", "preset", "sizes"),
    [
        (["cat dog", "fish bird"], "balanced", [1, 1]),
        (["cat dog"] * 4, "raw", [4]),
        (["cat dog", "cat dog", "fish bird"], "raw", [2, 1]),
    ],
)
def test_tiny_corpora_give_sound_results(texts, preset, sizes):
    space = sc.fit(sc.count(texts), sc.Recipe.preset(preset))
    view = sc.project(space, layout="wheel")
    assert_allclose(np.sum(view.xy**2, axis=1), 1)
    assert sc.themes(space)["documents"].tolist() == sizes
    assert np.isfinite(sc.project(space, theme=f"{len(sizes)}.1").xy).all()
    assert sc.chance(space, layout="wheel")["beyond"][0] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"themes": 151}, "150 documents cannot make 151 themes"),
        ({"themes": "many"}, "whole number or auto"),
        ({"themes": 1}, "2 or more"),
        ({"theme": 9}, "no theme 9. Choose one of: 1, 2, 3, 4"),
        ({"theme": "1.x"}, "such as 3"),
        ({"theme": 1, "rotate": "ica"}, "only one"),
        ({"theme_numbers": (2, 2)}, "must all differ"),
    ],
)
def test_mistakes_are_named(themed_space, arguments, message):
    with pytest.raises(sc.SplogError, match=message):
        sc.project(themed_space, layout="wheel", **arguments)


def test_the_books_part_by_book(corpora):
    space = sc.fit(sc.count(sc.read(corpora / "books.csv")))
    view = sc.project(space, layout="wheel")
    assert agreement(view.xy, view.metadata["book"]).mean() > 0.93
    assert np.median(view.shown) > 4 * np.median(sc.project(space).shown)
