"""Lines round the crowded parts of a map, where points hide each other."""

import numpy as np

from splogcore.values.arrays import Floats

_ENCLOSED = (0.75, 0.5, 0.25)
KEY = "Lines enclose the densest 75%, 50% and 25%"
_CELLS, _BLUR = 160, 2.2  # the blur is in cells
_STRAYS = 0.005  # at each side, which the grid leaves out


def contours_of(xy: Floats) -> list[list[Floats]]:
    """For each level, from the outermost in, its closed lines. Points on a line have none."""
    from contourpy import contour_generator
    from scipy.ndimage import gaussian_filter

    low, high = np.quantile(xy, [_STRAYS, 1 - _STRAYS], axis=0)
    if (high - low).min() <= 1e-6 * (high - low).max():
        return []
    counts = np.histogram2d(xy[:, 0], xy[:, 1], _CELLS, np.column_stack([low, high]))[0]
    margin = int(4 * _BLUR) + 2  # so that every line closes
    heights = gaussian_filter(np.pad(counts, margin), _BLUR)
    falling = np.sort(heights, axis=None)[::-1]
    levels = falling[np.searchsorted(np.cumsum(falling), np.multiply(_ENCLOSED, len(xy)))]
    lines, cell = contour_generator(z=heights.T), (high - low) / _CELLS
    return [
        [low + (np.asarray(line) - margin + 0.5) * cell for line in lines.lines(level)]
        for level in levels
    ]
