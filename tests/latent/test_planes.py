from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import kurtosis, ortho_group

import splogcore as sc
from splogcore.analysis.scores import agreement
from splogcore.latent.planes import ica, varimax
from splogcore.latent.view import axis_captions
from tests.dense_reference import dense_transform
from tests.themes import QUIET

TURNS = [
    {"axes": (3, 1)},
    {"toward": ["flute 1", "harp 2", "viola 3", "harp 9"]},
    {"toward": "flute 1"},
    {"toward": ["bax", "faq"]},
    {"separate": "theme"},
    {"rotate": "varimax", "axes": (2, 5), "flip": "x"},
    {"rotate": "ica", "rotate_dimensions": 4, "axes": (1, 6)},
]


def unit_rows(space):
    a = dense_transform(space.counts.matrix.toarray(), space.recipe)
    return a / np.linalg.norm(a, axis=1, keepdims=True)


@pytest.mark.parametrize("points", ["documents", "terms"])
@pytest.mark.parametrize("turn", TURNS, ids=str)
def test_every_plane_is_orthonormal_and_its_shares_equal_a_dense_calculation(
    themed_space, turn, points
):
    view = sc.project(themed_space, points=points, **turn)
    assert_allclose(view.plane.T @ view.plane, np.eye(2), atol=1e-12)
    a = dense_transform(themed_space.counts.matrix.toarray(), themed_space.recipe)
    u, _, vt = np.linalg.svd(a, full_matrices=False)
    signs = np.sign(np.sum(vt[:12].T * themed_space.loadings, axis=0))
    rows, basis = (a, vt[:12].T) if points == "documents" else (a.T, u[:, :12])
    xy = rows @ (basis * signs) @ view.plane / np.linalg.norm(rows, axis=1, keepdims=True)
    assert_allclose(view.xy, xy, atol=1e-9)
    assert_allclose(view.shown, np.sum(xy**2, axis=1), atol=1e-9)
    assert_allclose(view.shown + view.hidden + view.discarded, 1)
    assert view.axis_shares.sum() == pytest.approx(
        np.sum((a @ vt[:12].T * signs @ view.plane) ** 2) / np.sum(a**2)
    )
    assert all(caption.high or caption.low for caption in axis_captions(themed_space, view))


def test_no_plane_shows_a_selection_better_than_the_one_turned_toward_it(themed_space):
    rows = np.arange(65, 140, 4)
    view = sc.project(themed_space, toward=[themed_space.counts.ids[row] for row in rows])
    chosen = unit_rows(themed_space)[rows] @ themed_space.loadings
    best = np.sum(np.linalg.svd(chosen, compute_uv=False)[:2] ** 2)
    assert view.shown[rows].sum() == pytest.approx(best)


def test_one_point_is_shown_whole_and_its_neighbours_give_the_second_direction(themed_space):
    view = sc.project(themed_space, toward="harp 4")
    row = view.ids.index("harp 4")
    assert (view.hidden[row], view.xy[row, 1]) == pytest.approx((0, 0), abs=1e-12)
    near = themed_space.documents.unit_scores(themed_space.documents.nearest(row, 10))
    rest = near - np.outer(near @ view.plane[:, 0], view.plane[:, 0])
    assert np.sum((near @ view.plane[:, 1]) ** 2) == pytest.approx(np.linalg.norm(rest, 2) ** 2)


def test_separating_spreads_the_centroids_best_and_says_that_it_used_the_labels(themed_space):
    view = sc.project(themed_space, separate="THEME")
    centroids = (unit_rows(themed_space) @ themed_space.loadings).reshape(5, 30, -1).mean(axis=1)
    best = np.sum(np.linalg.svd(centroids - centroids.mean(axis=0), compute_uv=False)[:2] ** 2)
    assert view.xy.reshape(5, 30, 2).mean(axis=1).var(axis=0).sum() * 5 == pytest.approx(best)
    assert "chosen with the labels in theme" in view.notices[0]


def test_two_groups_still_give_a_whole_plane(themes):
    space = sc.fit(sc.count(sc.read(themes, where=["theme=harp", "theme=viola"])))
    view = sc.project(space, separate="theme")
    assert_allclose(view.plane.T @ view.plane, np.eye(2), atol=1e-12)
    assert view.xy[:30, 0].mean() * view.xy[30:, 0].mean() < 0


def test_turning_to_the_crowd_of_books_parts_it(corpora):
    space = sc.fit(sc.count(sc.read(corpora / "books.csv")))
    before = sc.project(space)
    crowd = np.flatnonzero(~before.metadata["book"].str.contains("Household|Candle"))
    after = sc.project(space, toward=[before.ids[row] for row in crowd])
    scores = [
        agreement(v.xy[crowd], v.metadata["book"].iloc[crowd]).mean() for v in (before, after)
    ]
    assert scores[1] > scores[0] + 0.05
    assert after.shown[crowd].mean() > 2 * before.shown[crowd].mean()


def test_varimax_and_ica_find_what_was_mixed():
    rng, mix = np.random.default_rng(0), ortho_group.rvs(4, random_state=1)
    simple = np.kron(np.eye(4), np.ones((9, 1))) / 3
    assert_allclose(np.abs(mix @ varimax(simple @ mix).matrix).max(axis=0), 1, atol=1e-6)
    sources = np.linalg.qr(rng.laplace(size=(4000, 4)))[0] * np.sqrt(4000)
    turn = ica(sources @ mix).matrix
    assert_allclose(np.abs(mix @ turn).max(axis=0), 1, atol=0.01)
    assert kurtosis(sources @ mix @ turn).min() > 2


def test_folded_documents_take_the_fitted_plane(themed_space):
    for turn in TURNS:
        texts = list(themed_space.counts.corpus.texts[:3])
        again = sc.project(sc.fold_in(themed_space, texts), **turn)
        assert_allclose(again.xy, sc.project(themed_space, **turn).xy[:3], atol=1e-9)


@pytest.mark.parametrize(
    ("turn", "message"),
    [
        ({"toward": ["harp 1", "tuba 1"]}, "“tuba 1”: there is no such document"),
        ({"separate": "key"}, "no column 'key'"),
        ({"rotate": "promax"}, "varimax, ica"),
        ({"rotate": "ica", "separate": "theme"}, "Give only one"),
        ({"toward": "harp 1", "axes": (1, 3)}, "only axes 1 and 2"),
        ({"rotate": "ica", "rotate_dimensions": 1}, "2 or more"),
    ],
)
def test_a_turn_that_cannot_be_made_is_named(themed_space, turn, message):
    with pytest.raises(sc.SplogError, match=message):
        sc.project(themed_space, **turn)


@pytest.mark.parametrize(
    "turn", [{"toward": "c1"}, {"separate": "topic"}, {"rotate": "varimax"}, {"rotate": "ica"}]
)
def test_a_space_of_one_dimension_turns_to_a_line(turn):
    view = sc.project(sc.fit(sc.count(sc.read("sample:deerwester")), sc.Recipe(), 1), **turn)
    assert np.abs(view.xy[:, 0]).max() > 0
    assert not view.xy[:, 1].any()


def test_held_out_documents_move_nothing_and_land_where_folding_puts_them(themes):
    recipe = replace(sc.Recipe.preset("balanced"), weight="entropy")
    whole = sc.read(themes)
    held = sc.project(sc.fit(sc.count(whole, hold_out="theme=drums", max_terms=90), recipe, 5))
    without = sc.fit(sc.count(sc.read(themes, where="theme!=drums"), max_terms=90), recipe, 5)
    assert held.held_out.sum() == 30
    assert_allclose(held.xy, sc.project(sc.fold_in(without, whole)).xy, atol=1e-9)
    assert "30 documents held out" in held.notices[-1]
    with pytest.raises(sc.SplogError, match="Every document meets"):
        sc.count(whole, hold_out=[f"id={i}" for i in whole.ids])


def test_the_command_turns_as_the_library_does(table, splog, write, themes, themed_space):
    drawn = table("map", themes, "--dimensions", 12, "--toward", '"harp 1", viola 2')
    assert_allclose(drawn[["x", "y"]], sc.project(themed_space, toward=["harp 1", "viola 2"]).xy)
    ids = [f"{theme} {n}" for theme in QUIET for n in range(9)]
    assert list(table("map", themes, "--ids", write("ids.txt", "\r\n".join(ids)))["id"]) == ids
    refused = splog("map", themes, "--ids", write("ids.txt", "harp 1\ntuba 1"))
    assert (refused.exit_code, "“tuba 1”" in refused.stderr) == (2, True)


@pytest.mark.parametrize("toward", [2, "2", [2], np.int64(2), np.array([2])])
def test_a_number_names_the_document_with_that_id(toward):
    space = sc.fit(sc.count(["cats and dogs", "dogs and birds", "birds and fish", "fish swim"]))
    assert sc.project(space, toward=toward).shown[space.counts.ids.index("2")] == pytest.approx(1)
    with pytest.raises(sc.SplogError, match="no such document"):
        sc.project(space, toward=5)
