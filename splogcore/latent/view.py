"""A space seen in one plane or as the wheel, with what that shows of each point."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from splogcore.latent import planes
from splogcore.latent.fitting import require_space
from splogcore.latent.own_planes import OwnPlane
from splogcore.latent.scales import SCALES, Projection
from splogcore.latent.space import Points, Space
from splogcore.latent.themes import Theme, Themes, batches, themes_in
from splogcore.latent.wedges import Wedge, wedges_for
from splogcore.runtime.threads import in_threads, single_threaded_blas
from splogcore.transform.matrix import inverse
from splogcore.values import notebook
from splogcore.values.arrays import Floats, Indices, Mask, freeze
from splogcore.values.errors import SplogError, require_choice, require_whole
from splogcore.values.frames import unused_name, with_metadata
from splogcore.values.wording import counted

POINTS = ("documents", "terms")
LAYOUTS = ("plane", "wheel")
FLIPS = {"none": (1, 1), "x": (-1, 1), "y": (1, -1), "xy": (-1, -1)}


@dataclass(frozen=True, eq=False, repr=False)
class View:
    """One row a point: `xy` (n, 2), and `shown`, `hidden` and `discarded` (n,), which sum to 1."""

    ids: tuple[str, ...]
    xy: Floats
    shown: Floats
    hidden: Floats
    discarded: Floats
    erased: Mask
    held_out: Mask
    metadata: pd.DataFrame
    axis_shares: Floats  # (2,): of the whole matrix
    plane: Floats  # (K, 2), orthonormal, with the flip in it; zeros on the wheel: see plane_of
    axes: tuple[int, int]
    axis_names: tuple[str, str]
    points: str
    noun: str  # for one point
    scale: str
    flip: str
    notices: tuple[str, ...]
    themes: Themes | None = None  # what colours and names it: in an opened theme, its parts
    theme_of: Indices | None = None  # each point's position among `themes.members`, or −1
    wedges: tuple[Wedge, ...] = ()  # on the wheel, one for each of `themes.members`
    opened: Theme | None = None
    is_faint: Mask | None = None  # outside the opened theme
    numbers: "pd.Categorical[str] | None" = None  # of each point's theme, as deep as the opened one
    titles: tuple[planes.Axis, ...] = ()  # of x and y, before the flip, on a plane of one's own

    def __post_init__(self) -> None:
        freeze(self.xy, self.shown, self.hidden, self.discarded, self.axis_shares, self.plane)

    def __repr__(self) -> str:
        place = "the wheel" if self.wedges else f"axes {self.axes}"
        return f"<View of {len(self.ids):,} {self.points} on {place}>"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, object]]:
        """How a notebook shows it."""
        return notebook.display(self)

    @property
    def lost(self) -> Floats:
        return 1 - self.shown

    @property
    def shown_overall(self) -> float:
        """The share of the whole matrix that the picture shows."""
        return min(float(self.axis_shares.sum()), 1)

    @property
    def is_chosen(self) -> bool:
        """Whether its plane was turned to suit some points, words, groups, theme or column."""
        return bool(self.titles) or self.axis_names[0] in planes.CHOSEN

    def plane_of(self, row: int) -> Floats:
        """The plane in which this point's `shown` is measured."""
        if self.wedges and self.themes and self.theme_of is not None and self.theme_of[row] >= 0:
            return self.themes.members[int(self.theme_of[row])].plane
        return self.plane

    def to_frame(self) -> pd.DataFrame:
        """`id`, `x`, `y`, `shown`, `hidden`, `discarded`, any `theme`, then the metadata."""
        shares = {"shown": self.shown, "hidden": self.hidden, "discarded": self.discarded}
        columns: dict[str, object] = {"id": self.ids, "x": self.xy[:, 0], "y": self.xy[:, 1]}
        columns |= shares
        if self.numbers is not None:
            columns[unused_name("theme", self.metadata.columns)] = self.numbers.astype("str")
        return with_metadata(columns, self.metadata)


def project(
    space: Space,
    axes: Sequence[int] = (1, 2),
    *,
    points: str = "documents",
    scale: str = "share",
    flip: str | None = None,
    toward: str | Sequence[str] | None = None,
    separate: str | None = None,
    rotate: str | None = None,
    rotate_dimensions: int = planes.DEFAULT_ROTATED,
    layout: str = "plane",
    themes: int | str | None = None,
    theme: int | str | None = None,
    theme_numbers: Sequence[int] = (),
    x_words: str | None = None,
    y_words: str | None = None,
    group_a: str | Sequence[str] = (),
    group_b: str | Sequence[str] = (),
    look_past: str | None = None,
) -> View:
    """Look at `space` along two of its axes, numbered from 1. `flip` mirrors "x", "y" or "xy".

    One turn may come first: `toward` the points with these ids; to `separate` the groups of a
    metadata column; to `rotate` the leading `rotate_dimensions` by "varimax" or "ica"; along
    `x_words` and `y_words`, such as "war army / peace"; between the documents that meet the
    conditions `group_a` and `group_b`, or the rest; or to `look_past` a column.

    `layout="wheel"` parts the corpus into so many `themes`, and gives each a wedge. `theme` opens
    one, such as 3 or "3.2", into its own plane. Any turn gives a plane, whatever the layout.
    """
    require_space(space)
    require_choice("layout", layout, LAYOUTS)
    one_or_many: Any = () if toward is None else toward
    ids = [one_or_many] if np.isscalar(one_or_many) else one_or_many
    is_turned, is_opened = bool(len(ids) or separate or rotate), theme not in (None, "")
    sides = (tuple([side] if isinstance(side, str) else side or ()) for side in (group_a, group_b))
    own = OwnPlane(x_words or "", y_words or "", next(sides), next(sides), look_past or "")
    planes.require_one_turn(is_turned, is_opened, *own.turns)
    if any(own):
        return view_in(space, own.basis(space), axes, points, scale, flip or "none")
    if is_opened or (layout == "wheel" and not is_turned):
        found = themes_in(space, themes, theme_numbers, theme)
        return themed_view(space, found, axes, points, scale, flip or "none")
    basis = planes.chosen_basis(
        space, points, [*map(str, ids)], separate, rotate, rotate_dimensions
    )
    return view_in(space, basis, axes, points, scale, flip or "none")


def view_in(
    space: Space,
    basis: planes.Basis,
    axes: Sequence[int] = (1, 2),
    points: str = "documents",
    scale: str = "share",
    flip: str = "none",
) -> View:
    require_choice("kind of point", points, POINTS)
    require_choice("scale", scale, SCALES)
    require_choice("flip", flip, FLIPS)
    axes = _checked_axes(axes, space.dimensions)
    if max(axes) > basis.directions.shape[1]:
        raise SplogError("A turned plane has only axes 1 and 2. Leave the axes unset.")
    plane = basis.directions[:, [axes[0] - 1, axes[1] - 1]] * FLIPS[flip]
    cloud = space.cloud(points)
    projection = Projection(cloud, space.singular_values, plane, cloud.along(plane))

    notices = basis.notices + cloud.notices
    if space.dimensions == 1:
        notices += ("There is only one dimension, so every point lies on a line.",)
    return View(
        ids=cloud.ids,
        xy=SCALES[scale].place(projection) + 0.0,  # turns −0 into 0
        **_shares(cloud, projection.xy),
        erased=cloud.erased,
        held_out=np.zeros_like(cloud.erased) if points == "terms" else space.counts.held_out,
        metadata=cloud.metadata,
        axis_shares=space.shares @ plane**2,
        plane=plane,
        axes=axes,
        axis_names=(basis.name_of(axes[0]), basis.name_of(axes[1])),
        points=points,
        noun=space.noun(points),
        scale=scale,
        flip=flip,
        notices=notices,
        titles=tuple(basis.titles[axis - 1] for axis in axes if basis.titles),
    )


def themed_view(
    space: Space,
    themes: Themes,
    axes: Sequence[int] = (1, 2),
    points: str = "documents",
    scale: str = "share",
    flip: str = "none",
) -> View:
    """The wheel of a corpus's themes; or, given the parts of a theme, that theme's plane."""
    if themes.whole:
        view = view_in(space, planes.Basis(themes.whole.plane), axes, points, scale, flip)
        return _opened(view, space.cloud(points), themes)
    blank = planes.Basis(np.zeros((space.dimensions, 2)), notices=themes.notices)
    view, cloud = view_in(space, blank, (1, 2), points, scale, flip), space.cloud(points)
    wedges, theme_of = wedges_for([theme.size for theme in themes.members]), themes.of_points(cloud)
    own, angles = np.zeros((len(theme_of), 2)), np.zeros(len(theme_of))

    def place(position: int) -> None:
        theme, rows = themes.members[position], np.flatnonzero(theme_of == position)
        for some in batches(rows):
            scores = cloud.unit_scores(some)
            own[some] = scores @ theme.plane * cloud.lengths[some, None]
            angles[some] = wedges[position].angles(theme.spread.across(scores))

    with single_threaded_blas():
        list(in_threads(place, range(len(wedges))))
    shares = _shares(cloud, own)
    unscaled = f"The wheel's radius is always the share shown, so the {scale} scale is not used."
    return replace(
        view,
        xy=np.sqrt(shares["shown"])[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]),
        **shares,
        axis_shares=np.sum([theme.axis_shares for theme in themes.members], axis=0),
        axis_names=("Across the wheel", "Up the wheel"),
        scale="share",
        flip="none",
        notices=themes.notices + cloud.notices + (unscaled,) * (scale != "share"),
        themes=themes,
        theme_of=theme_of,
        wedges=wedges,
        numbers=_numbers(themes, cloud),
    )


def _opened(view: View, cloud: Points, parts: Themes) -> View:
    theme_of = parts.of_points(cloud)
    numbers = _numbers(parts.parent or parts, cloud)
    return replace(
        view,
        themes=parts,
        theme_of=theme_of,
        opened=parts.whole,
        is_faint=theme_of < 0,
        numbers=numbers,
    )


def _numbers(themes: Themes | None, cloud: Points) -> "pd.Categorical[str]":
    """A point outside these themes takes its number from a level above."""
    codes, numbers = np.zeros(len(cloud.ids), np.intp), [""]
    while themes:
        positions = themes.of_points(cloud)
        codes = np.where((codes == 0) & (positions >= 0), positions + len(numbers), codes)
        numbers += [theme.number for theme in themes.members]
        themes = themes.parent
    return pd.Categorical.from_codes(codes, pd.Index(numbers))


def _shares(cloud: Points, xy: Floats) -> dict[str, Any]:
    """`shown`, `hidden` and `discarded`, from each point's scores in its plane."""
    per_square = inverse(cloud.lengths) ** 2
    retained = np.minimum(cloud.retained_lengths**2 * per_square, 1)
    shown = np.minimum(np.sum(xy**2, axis=1) * per_square, retained)
    return {"shown": shown, "hidden": _tidy(retained - shown), "discarded": _tidy(1 - retained)}


def flipped(view: View, flip: str) -> View:
    if view.wedges:
        return view
    signs = np.multiply(FLIPS[flip], FLIPS[view.flip])
    return replace(view, xy=view.xy * signs + 0.0, plane=view.plane * signs, flip=flip)


def matching_flip(view: View, previous: View) -> str:
    """The flip of `view` that moves the points it shares with `previous` least."""
    now, before = view.xy, previous.xy
    if view.ids != previous.ids:
        there = pd.Index(previous.ids).get_indexer(pd.Index(view.ids))
        now, before = now[there >= 0], before[there[there >= 0]]
    agreement = np.sum(now * before, axis=0)
    signs = tuple(np.where(agreement < 0, -1, 1) * FLIPS[view.flip])
    return next(name for name, flip in FLIPS.items() if flip == signs)


def seen_like(view: View, space: Space, points: str = "documents") -> View:
    """Other points of the same fit, such as its terms or folded-in text, seen as in `view`."""
    if view.wedges and view.themes:
        return themed_view(space, view.themes, points=points)
    other = view_in(space, planes.Basis(view.plane), points=points, scale=view.scale)
    other = replace(
        other, axes=view.axes, axis_names=view.axis_names, flip=view.flip, titles=view.titles
    )
    if not view.themes:
        return other
    if view.opened:
        return _opened(other, space.cloud(points), view.themes)
    return replace(other, themes=view.themes, theme_of=view.themes.of_points(space.cloud(points)))


def _tidy(shares: Floats) -> Floats:
    """Nothing should read 0, not the 2e-16 that subtracting two equal shares leaves."""
    return np.where(shares < 1e-14, 0.0, shares)


def _checked_axes(axes: Sequence[int], dimensions: int) -> tuple[int, int]:
    try:
        across, up = axes
    except (TypeError, ValueError):
        raise SplogError(f"axes must be two numbers, such as 1,2, not {axes!r}.") from None
    for axis in (across, up):
        require_whole("An axis", axis)
        if axis > max(dimensions, 2):
            raise SplogError(
                f"There is no axis {axis}: this space has {counted(dimensions, 'dimension')}. "
                "Choose a lower axis, or keep more dimensions."
            )
    if across == up:
        raise SplogError(f"Both axes are {across}. Choose two different axes.")
    return int(across), int(up)
