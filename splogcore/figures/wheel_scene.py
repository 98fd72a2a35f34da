"""What a drawing of the wheel needs besides its points."""

from typing import NamedTuple

import numpy as np

from splogcore.figures.colours import hue_of, ink_on
from splogcore.latent.view import View
from splogcore.values.arrays import Floats

_BULK = 0.97  # of the points, which fill the picture
_FEWEST_FRAMED = 300  # among fewer, no point is an outlier
_SLACK = 1.2  # the bulk gives up this much, if that brings every point in


class Segment(NamedTuple):
    """A theme's piece of the band round the wheel."""

    number: str
    name: str
    words: list[str]
    size: str
    start: float
    end: float
    colour: str
    ink: str  # for its mark
    mark: str


class Wheel(NamedTuple):
    wedges: list[Segment]
    bulk: float  # the radius at which the scale ends. Points beyond it are pinned there.
    farthest: float


def wheel_of(view: View) -> Wheel | None:
    if not (view.wedges and view.themes and view.theme_of is not None):
        return None
    sizes = np.bincount(view.theme_of + 1, minlength=len(view.wedges) + 1)[1:].tolist()
    if view.roster and view.roster.corpus.has_sentences:
        sizes = [view.roster.size_of(np.flatnonzero(view.theme_of == n)) for n in range(len(sizes))]
    wedges = []
    for theme, wedge, size in zip(view.themes.members, view.wedges, sizes, strict=True):
        colour, words = hue_of(theme), [theme.name] if theme.is_given else theme.name.split(", ")
        arc, look = (float(wedge.start), float(wedge.end)), (colour, ink_on(colour), theme.mark)
        wedges.append(Segment(theme.number, theme.name, words, f"{size:,}", *arc, *look))
    return Wheel(wedges, *_reach(np.sqrt(view.shown)))


def _reach(radii: Floats) -> tuple[float, float]:
    farthest, bulk = float(radii.max()) or 1.0, float(np.quantile(radii, _BULK))
    is_whole = len(radii) < _FEWEST_FRAMED or not bulk or farthest < _SLACK * bulk
    return farthest if is_whole else bulk, farthest
