import itertools

import numpy as np
import pandas as pd
import pytest

from splogcore.figures.colours import HUES, RAMPS, by_column, theme_colour
from splogcore.values.messages import percent

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
PAGES = {"light": "#ffffff", "dark": "#11151c"}


def lab(colour, vision):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = TO_XYZ @ np.clip(VISION[vision] @ linear, 0, 1) / TO_XYZ.sum(1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISION)
@pytest.mark.parametrize("theme", PAGES)
def test_colour_blind_people_can_tell_the_colours_apart(theme, vision):
    for one, other in itertools.combinations([*HUES[theme], PAGES[theme]], 2):
        assert np.linalg.norm(lab(one, vision) - lab(other, vision)) > 15, (one, other)
    lightness = [lab(stop, vision)[0] for stop in RAMPS[theme]]
    assert np.all(np.diff(lightness) > 0)


def test_any_two_themes_differ_in_colour_and_stand_out_from_either_page():
    inks = [lab(theme_colour(str(number)), "typical") for number in range(1, 41)]
    for one, other in itertools.combinations(inks[:24], 2):
        assert np.linalg.norm(one - other) > 15
    assert all(35 < lightness < 85 for lightness, *_ in inks[:24])
    assert len({tuple(ink) for ink in inks}) == 40
    assert len({theme_colour(f"23.{part}") for part in range(1, 10)}) == 9
    assert theme_colour("23.1") == theme_colour("23")


def test_many_groups_differ_in_colour_or_shape_and_the_rest_are_named():
    labels = pd.Series([f"g{n}" for n in range(60)] + ["g59", ""], dtype="str", name="group")
    colouring = by_column(labels)
    named = [colouring.swatches[group].label for group in colouring.groups]
    assert named[0] == "g0"
    assert named[-4:] == ["11 others", "g59", "g59", "(blank)"]
    assert len({(swatch.light, swatch.shape) for swatch in colouring.swatches[:49]}) == 49


@pytest.mark.parametrize(
    ("column", "ends"),
    [
        (pd.Series([1790, None, 2026, 1900], dtype="Int64"), ("1790", "2026")),
        (
            pd.Series(pd.to_datetime(["2001-01-02", None, "2003-04-05", "2002-01-01"])),
            ("2001-01-02", "2003-04-05"),
        ),
    ],
)
def test_numbers_and_dates_get_a_ramp_with_blanks_apart(column, ends):
    colouring = by_column(column)
    assert colouring.ends == ends
    assert colouring.groups[0] < colouring.groups[3] < colouring.groups[2]
    assert colouring.swatches[colouring.groups[1]].label == "(blank)"


def test_a_share_is_never_rounded_to_all_or_nothing():
    shares = [0, 1e-5, 0.071, 0.5, 0.929, 0.99999, 1]
    assert list(map(percent, shares)) == ["0%", "<0.1%", "7.1%", "50%", "92.9%", ">99.9%", "100%"]
