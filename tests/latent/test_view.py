import numpy as np
import pytest
from numpy.testing import assert_allclose

import splogcore as sc
from splogcore.latent.view import SCALES, axis_captions, matching_flip
from tests.dense_reference import dense_transform, random_counts

RAW = sc.Recipe()


@pytest.fixture(scope="module")
def deerwester():
    return sc.count(sc.read("sample:deerwester"))


@pytest.mark.parametrize("points", ["documents", "terms"])
@pytest.mark.parametrize("scale", SCALES)
def test_scales_move_points_and_leave_the_shares(scale, points):
    counts, recipe = random_counts(4, 10, 12), sc.Recipe.preset("balanced")
    space = sc.fit(counts, recipe, dimensions=5)
    a = dense_transform(counts, recipe)
    u, s, vt = np.linalg.svd(a, full_matrices=False)
    signs = np.sign(vt[np.arange(len(s)), np.abs(vt).argmax(1)])
    unit, rows = (u * signs, a) if points == "documents" else (vt.T * signs, a.T)
    xy = (unit * s)[:, [2, 0]]
    expected = {
        "share": xy / np.linalg.norm(rows, axis=1, keepdims=True),
        "retained": xy / np.linalg.norm((unit * s)[:, :5], axis=1, keepdims=True),
        "principal": xy,
        "orthonormal": unit[:, [2, 0]],
        "renormalized": xy / np.linalg.norm(xy, axis=1, keepdims=True),
    }
    view = sc.project(space, (3, 1), points=points, scale=scale, flip="y")
    assert_allclose(view.xy, expected[scale] * [1, -1], atol=1e-10)
    assert_allclose(view.shown, (expected["share"] ** 2).sum(1), atol=1e-10)
    assert_allclose(view.axis_shares, (s**2 / (s**2).sum())[[2, 0]])


@pytest.mark.parametrize("scale", SCALES)
def test_a_document_with_no_direction_stays_at_the_centre(deerwester, scale):
    view = sc.project(sc.fit(deerwester, sc.Recipe.preset("splog")), scale=scale)
    flat = np.array(view.ids) != "c4"
    assert np.array_equal(view.erased, flat)
    assert not view.xy[flat].any()
    assert (
        view.to_frame()[flat][["shown", "hidden", "discarded"]].values.tolist() == [[0, 0, 1]] * 8
    )
    assert "8 of 9 documents left with no direction" in view.notices[0]
    assert "equally often" in view.notices[0]
    assert not view.xy[:, 1].any()
    assert "only one dimension" in view.notices[1]


def test_rounding_dust_is_never_scaled_up_to_the_rim():
    counts = np.array([[1, 2, 4], [2, 4, 8], [3, 6, 12]]) * 0.1 + [
        [0.1, 0, 0],
        [0.1, 0, 0],
        [0.1, 0, 0],
    ]
    view = sc.project(sc.fit(counts, sc.Recipe(demean="terms", postnormalize="l2")))
    assert view.shown.round(9).tolist() == [1, 0, 1]


def test_a_point_outside_the_plane_is_not_renormalized_to_the_rim():
    counts = [[5, 4, 0], [4, 7, 0], [0, 0, 1]]
    view = sc.project(sc.fit(counts, RAW), scale="renormalized")
    assert_allclose(np.linalg.norm(view.xy, axis=1), [1, 1, 0])


def test_an_erased_term_is_reported_and_never_a_caption():
    texts = ["common cat cat dog", "common dog bird", "common fish fish fish fish bird"]
    space = sc.fit(sc.count(texts))
    view = sc.project(space, points="terms")
    assert [term for term, gone in zip(view.ids, view.erased, strict=True) if gone] == ["common"]
    assert "(“common”)" in view.notices[0]
    assert "occur in every document" in view.notices[0]
    words = {word for ends in axis_captions(space, view) for end in ends for word in end}
    assert words == {"cat", "dog", "bird", "fish"}


def test_captions_follow_the_flip(deerwester):
    space = sc.fit(deerwester, RAW)
    across, up = axis_captions(space, sc.project(space, flip="y"), most=2)
    assert (across.low, across.high, up.low) == ([], ["system", "user"], ["graph", "trees"])


def test_the_matching_flip_undoes_a_mirror():
    space = sc.fit(random_counts(5))
    for before in ("none", "x", "y", "xy"):
        for now in ("none", "x", "y", "xy"):
            assert (
                matching_flip(sc.project(space, flip=now), sc.project(space, flip=before)) == before
            )


def test_rank_zero_names_the_step():
    with pytest.raises(sc.SplogError, match=r"weight idf .* Set weight to none"):
        sc.fit([[1, 2], [3, 1]], sc.Recipe.preset("balanced"))
    with pytest.raises(sc.SplogError, match="Set demean to none"):
        sc.fit([[1, 2], [2, 4]], sc.Recipe.preset("style"))


def test_a_table_with_no_zero_cell_defaults_to_correspondence():
    assert sc.fit([[1, 2], [3, 1]]).recipe == sc.Recipe.preset("correspondence")
    assert sc.fit([[1, 0], [3, 1]]).recipe == sc.Recipe.preset("balanced")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"axes": (1, 10)}, "no axis 10"),
        ({"axes": (2, 2)}, "two different"),
        ({"axes": (0, 1)}, "two different axes"),
        ({"axes": (1,)}, "two different axes"),
        ({"scale": "big"}, "scale: There is no choice"),
        ({"flip": "z"}, "flip: There is no choice"),
        ({"points": "words"}, "documents, terms"),
    ],
)
def test_a_bad_view_is_refused(deerwester, arguments, message):
    with pytest.raises(sc.SplogError, match=message):
        sc.project(sc.fit(deerwester, RAW), **arguments)


def test_metadata_never_overwrites_a_result(write):
    corpus = sc.read(write("a.csv", "text,x\ncat cat dog,east\ndog bird,west\nfish bird,up\n"))
    frame = sc.project(sc.fit(sc.count(corpus))).to_frame()
    assert list(frame) == ["id", "x", "y", "shown", "hidden", "discarded", "x_2"]
    assert frame["x_2"].tolist() == ["east", "west", "up"]
