from dataclasses import replace

import numpy as np
import pytest
from matplotlib.path import Path

import splogcore as sc
from splogcore.figures.map_scene import colouring_of, contours_of, strongest_terms
from splogcore.figures.places import places_of
from splogcore.figures.wheel_scene import wheel_of
from splogcore.latent.themes import find_parts
from splogcore.latent.view import seen_like


@pytest.fixture(scope="module")
def wheel(themed_space):
    return sc.project(themed_space, layout="wheel", themes=4)


def test_contours_enclose_the_shares_that_their_key_says():
    xy = np.random.default_rng(0).normal((3, -1), (1, 0.2), (20_000, 2))
    for lines, share in zip(contours_of(xy), (0.75, 0.5, 0.25), strict=True):
        is_inside = sum(Path(line).contains_points(xy) for line in lines) % 2
        assert is_inside.mean() == pytest.approx(share, abs=0.03)
    assert contours_of(xy * (1, 0)) == []


def test_a_theme_is_named_only_where_it_gathers(wheel, themed_space, monkeypatch):
    monkeypatch.setattr("splogcore.figures.places.MOST_IN_SVG", 10)
    layout, theme = np.random.default_rng(0).normal(size=wheel.xy.shape), wheel.themes.by_size[0]
    assert places_of(wheel, colouring_of(wheel, "by-theme"), layout) == []
    parts = find_parts(themed_space, wheel.themes, theme.number)
    for position, part in enumerate(parts.members):
        layout[part.rows] += 30, 10 * position
    [place] = places_of(wheel, colouring_of(wheel, "by-theme"), layout, [parts])
    assert (place["name"], place["at"][0]) == (theme.name, pytest.approx(30, abs=2))
    assert place["parts"]
    for part in place["parts"]:
        position = parts.members.index(parts.named(part["number"]))
        assert part["at"] == pytest.approx([30, 10 * position], abs=2)
    assert places_of(wheel, colouring_of(wheel, "by-theme")) == []


def test_a_few_outliers_do_not_set_the_wheels_scale(wheel):
    shown = np.linspace(0.01, 0.04, 1000)
    assert wheel_of(replace(wheel, shown=shown.copy()))[1:] == pytest.approx((0.2, 0.2))
    shown[-5:] = 0.81
    assert wheel_of(replace(wheel, shown=shown))[1:] == pytest.approx((0.2, 0.9), abs=0.01)


def test_every_wedge_gets_its_strongest_terms(wheel, themed_space):
    strongest, terms = (
        strongest_terms(themed_space, wheel, ()),
        seen_like(wheel, themed_space, "terms"),
    )
    rows = themed_space.terms.find(strongest["names"])
    assert set(terms.theme_of[rows]) == {0, 1, 2, 3}
    assert strongest["at"] == terms.xy[rows].tolist()
