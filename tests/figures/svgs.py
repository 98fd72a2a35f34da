"""What an exported SVG holds."""

import io
from xml.etree import ElementTree

import numpy as np

SVG = "{http://www.w3.org/2000/svg}"


def words_of(svg):
    return [text.text for text in ElementTree.parse(io.BytesIO(svg)).iter(f"{SVG}text")]


def marks_of(svg, role="points-"):
    """Their places, with y upwards, and their styles."""
    groups = ElementTree.parse(io.BytesIO(svg)).iter(f"{SVG}g")
    marks = [m for g in groups if g.get("id", "").startswith(role) for m in g.iter(f"{SVG}use")]
    places = [[float(mark.get("x")), -float(mark.get("y"))] for mark in marks]
    return np.reshape(places, (-1, 2)), [mark.get("style") for mark in marks]


def assert_same_points(drawn, expected):
    """But for one scale and a shift."""
    assert drawn.shape == expected.shape
    drawn, expected = (xy - xy.mean(axis=0) for xy in (drawn, expected))
    drawn, expected = (xy / np.linalg.norm(xy) for xy in (drawn, expected))
    gaps = np.linalg.norm(drawn[:, None] - expected, axis=2)
    assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 1e-5
