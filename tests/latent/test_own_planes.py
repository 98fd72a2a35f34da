import numpy as np
import pytest
from numpy.testing import assert_allclose

import splogcore as sc
from splogcore.latent.view import end_names
from tests.themes import WORDS, themed_frame

BRASS, DRUMS, FLUTE = (" ".join(WORDS[start : start + 3]) for start in (0, 12, 24))
PLANES = [
    {"x_words": f"{BRASS} / {DRUMS}"},
    {"x_words": BRASS, "y_words": f"{FLUTE} / {DRUMS}"},
    {"y_words": FLUTE},
    {"group_a": "theme=harp", "group_b": ["theme=flute", "theme=viola"]},
    {"group_b": "year<1950"},
    {"look_past": "year"},
    {"look_past": "day"},
    {"look_past": "theme"},
]


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    frame, path = themed_frame(each=20), tmp_path_factory.mktemp("own") / "a.csv"
    frame["year"] = 1900 + np.arange(100)
    frame["day"] = [f"{year}-03-01" for year in frame["year"]]
    frame.assign(same="x", pair=np.arange(100) // 2 * np.array("p", object)).to_csv(path)
    return sc.fit(sc.count(sc.read(path, text_column="text")), dimensions=12)


@pytest.mark.parametrize("points", ["documents", "terms"])
@pytest.mark.parametrize("plane", PLANES, ids=str)
def test_shown_is_that_of_a_dense_projection(space, plane, points):
    view, matrix = sc.project(space, points=points, **plane), space.matrix.dense()
    assert_allclose(view.plane.T @ view.plane, np.eye(2), atol=1e-12)
    singular = space.loadings
    if points == "terms":
        matrix, singular = matrix.T, matrix @ singular / space.singular_values
    shown = np.sum((matrix @ singular @ view.plane) ** 2, axis=1) / np.sum(matrix**2, axis=1)
    assert_allclose(view.shown, shown, atol=1e-9)
    assert view.is_chosen


def test_words_point_along_their_unit_rows_and_name_the_ends(space):
    rows = space.loadings * space.singular_values
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    high, low = (rows[space.terms.find(side.split())].mean(axis=0) for side in (BRASS, DRUMS))
    view = sc.project(space, x_words=f"{BRASS.upper()} nosuch/{DRUMS.replace(' ', ',')}")
    assert_allclose(view.plane[:, 0], (high - low) / np.linalg.norm(high - low), atol=1e-12)
    assert view.notices == ("Left out of the axis, as not on the map: “nosuch”.",)
    rest = space.documents.unit_scores() @ (np.eye(12) - np.outer(*view.plane.T[[0, 0]]))
    assert_allclose(np.sum(view.xy[:, 1] ** 2), np.linalg.norm(rest, 2) ** 2)
    names = DRUMS.replace(" ", ", "), BRASS.replace(" ", ", ")
    assert end_names(view)[0] == names
    mirrored = sc.project(space, (2, 1), x_words=f"{BRASS} / {DRUMS}", flip="y")
    assert end_names(mirrored)[1] == names[::-1]


def test_two_groups_lie_at_their_own_ends(space):
    frame = sc.project(space, group_a="theme=harp", group_b="theme=flute").to_frame()
    x = frame.groupby("theme")["x"]
    assert x.min()["harp"] > x.max()["flute"]


def test_what_is_looked_past_is_uncorrelated_with_the_map(space):
    year = np.arange(100.0)
    assert abs(np.corrcoef(sc.project(space).xy.T, year)[2, :2]).max() > 0.3
    for trend in (year, year**2):
        found = np.corrcoef(sc.project(space, look_past="Year").xy.T, trend)[2, :2]
        assert_allclose(found, 0, atol=1e-9)
    means = sc.project(space, look_past="theme").to_frame().groupby("theme")[["x", "y"]].mean()
    assert_allclose(means.std(), 0, atol=1e-9)


@pytest.mark.parametrize(
    ("plane", "message"),
    [
        ({"x_words": f"{BRASS} / nosuch"}, "“nosuch”: the map has no such term"),
        ({"x_words": "a / b / c"}, "Write it like"),
        ({"x_words": f"{BRASS} / {BRASS}"}, "point the same way"),
        ({"x_words": BRASS, "y_words": BRASS}, "point the same way"),
        ({"group_a": "theme=harp", "group_b": "year>1900"}, "overlap in 20 documents"),
        ({"group_a": "year>3000"}, "No fitted document is in the group “year > 3000”"),
        ({"look_past": "same"}, "never varies"),
        ({"look_past": "pair"}, "No plane is left"),
        ({"look_past": "year", "x_words": BRASS}, "Give only one"),
    ],
)
def test_a_plane_that_cannot_be_made_is_refused(space, plane, message):
    with pytest.raises(sc.SplogError, match=message):
        sc.project(space, **plane)
