"""Small charts as numbers and words. The screen and the printed page each draw these."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from splogcore.figures.colours import Colouring
from splogcore.values.arrays import Floats, Indices

Ink = Literal["blue", "orange", "green", "pink", "text", "grey"]
# Mid-tones, for where the page's theme is not known.
INKS = {"blue": "#2f86c6", "orange": "#d98f00", "green": "#009972", "pink": "#c76aa8"}
INKS |= {"text": "#222222", "grey": "#9097a1"}


@dataclass(frozen=True, eq=False, kw_only=True)
class Layer:
    ink: Ink = "blue"
    name: str = ""  # in the legend
    spoiler: bool = False  # kept back until the student has guessed
    pick: str = ""  # what a click on its name reports


@dataclass(frozen=True, eq=False)
class Dots(Layer):
    """Points.

    `names` show on hover, and the first `labels` of them, outermost first, where they fit.
    """

    xy: Floats  # (n, 2)
    names: Sequence[str] = ()
    labels: int = 0
    colour_by: Colouring | None = None
    look: Literal["dot", "hollow", "marked"] = "dot"
    picks: Sequence[str] = ()  # what a click on each reports


@dataclass(frozen=True, eq=False)
class Names(Layer):
    """Names, each written just beyond its point as seen from the centre."""

    xy: Floats  # (n, 2)
    names: Sequence[str]


@dataclass(frozen=True, eq=False)
class Line(Layer):
    xy: Floats  # (n, 2), or (lines, n, 2) for several
    look: Literal["solid", "dashed", "thin", "faint", "arrow"] = "solid"


@dataclass(frozen=True, eq=False)
class Band(Layer):
    xy: Floats  # (n, 2): its outline


@dataclass(frozen=True, eq=False)
class Bars(Layer):
    at: Floats
    lengths: Floats
    width: float = 0.8
    across: bool = False
    texts: Sequence[str] = ()  # at each bar's end


@dataclass(frozen=True, eq=False)
class Rule(Layer):
    """A dashed line across the whole plot."""

    axis: Literal["x", "y"]
    at: float


@dataclass(frozen=True)
class Axis:
    title: str = ""
    span: tuple[float, float] | None = None  # at least; it grows to hold the data
    log: bool = False
    is_share: bool = False  # written as a percentage
    ticks: Sequence[tuple[float, str]] | None = None


@dataclass(frozen=True, eq=False)
class Plot:
    title: str
    layers: Sequence[Layer]
    x: Axis = Axis()
    y: Axis = Axis()
    # All but "free" draw a unit across as long as a unit up. The last two have rings, and
    # "disc" holds the whole rim in view.
    frame: Literal["free", "equal", "rings", "disc"] = "free"
    width: float = 1.0  # beside the other charts of its figure
    edge: float = 0  # if given, the radius at which the rings stop
    pick: str = ""  # what a click on its title reports


@dataclass(frozen=True, eq=False)
class ShadedTable:
    """A small table, with each cell shaded by its value."""

    title: str
    values: Floats
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()
    digits: int | None = 1  # None for shading alone
    means: bool = False  # an extra column and row
    marked_rows: Sequence[int] = ()
    marked_columns: Sequence[int] = ()
    notes: Sequence[str] = ()  # beside each row's name
    shades: Floats | None = None  # from −1 to 1, if not the values'
    width: float = 1.0


@dataclass(frozen=True, eq=False)
class Sphere:
    """Unit vectors, and their shadows on the plane of the first two coordinates."""

    title: str
    xyz: Floats  # (n, 3)
    arrow: Floats | None = None  # (3,)
    colour_by: Colouring | None = None
    width: float = 1.0


Chart = Plot | ShadedTable | Sphere


@dataclass(frozen=True, eq=False)
class ChartPage:
    """Charts to be printed together, with the words above and below them."""

    charts: Sequence[Plot | ShadedTable]
    heading: str = ""
    verdict: str = ""
    notes: Sequence[str] = ()


def of_rows(colouring: Colouring | None, rows: Indices | slice) -> Colouring | None:
    return colouring and replace(colouring, groups=colouring.groups[rows])


def named_ticks(names: Sequence[str], downward: bool = False) -> Axis:
    """An axis with one name at each of 0, 1, 2, ..., or at 0, −1, −2, ... to read downward."""
    step = -1 if downward else 1
    ends = sorted((-0.5 * step, (len(names) - 0.5) * step))
    return Axis(span=(ends[0], ends[1]), ticks=[(step * i, name) for i, name in enumerate(names)])


def paired(x: ArrayLike, y: ArrayLike) -> Floats:
    """Join two sequences into points (n, 2)."""
    return np.column_stack([np.asarray(x, np.float64), np.asarray(y, np.float64)])


# Those that a pin may hold.
KINDS = (ChartPage, Plot, ShadedTable, Axis, Dots, Line, Band, Bars, Rule)
