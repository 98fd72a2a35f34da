"""A space seen in one plane, with what the plane shows of each point."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from splogcore.latent import planes
from splogcore.latent.fitting import require_space
from splogcore.latent.scales import SCALES, Projection
from splogcore.latent.space import Space
from splogcore.transform.matrix import inverse
from splogcore.values import notebook
from splogcore.values.arrays import Floats, Mask, freeze
from splogcore.values.errors import SplogError, require_choice, require_whole
from splogcore.values.frames import with_metadata
from splogcore.values.wording import counted

POINTS = ("documents", "terms")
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
    plane: Floats  # (K, 2), orthonormal, with the flip in it
    axes: tuple[int, int]
    axis_names: tuple[str, str]
    points: str
    noun: str  # for one point
    scale: str
    flip: str
    notices: tuple[str, ...]

    def __post_init__(self) -> None:
        freeze(self.xy, self.shown, self.hidden, self.discarded, self.axis_shares, self.plane)

    def __repr__(self) -> str:
        return f"<View of {len(self.ids):,} {self.points} on axes {self.axes}>"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, object]]:
        """How a notebook shows it."""
        return notebook.display(self)

    @property
    def lost(self) -> Floats:
        return 1 - self.shown

    def to_frame(self) -> pd.DataFrame:
        """`id`, `x`, `y`, `shown`, `hidden`, `discarded`, then the metadata."""
        shares = {"shown": self.shown, "hidden": self.hidden, "discarded": self.discarded}
        position = {"id": self.ids, "x": self.xy[:, 0], "y": self.xy[:, 1]}
        return with_metadata(position | shares, self.metadata)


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
) -> View:
    """Look at `space` along two of its axes, numbered from 1. `flip` mirrors "x", "y" or "xy".

    One of three turns may come first: `toward` the points with these ids, to `separate` the groups
    of a metadata column, or to `rotate` the leading `rotate_dimensions` by "varimax" or "ica".
    """
    require_space(space)
    one_or_many: Any = () if toward is None else toward
    ids = [one_or_many] if np.isscalar(one_or_many) else one_or_many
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

    per_square = inverse(cloud.lengths) ** 2
    retained = np.minimum(cloud.retained_lengths**2 * per_square, 1)
    shown = np.minimum(np.sum(projection.xy**2, axis=1) * per_square, retained)
    notices = basis.notices + cloud.notices
    if space.dimensions == 1:
        notices += ("There is only one dimension, so every point lies on a line.",)
    return View(
        ids=cloud.ids,
        xy=SCALES[scale].place(projection) + 0.0,  # turns −0 into 0
        shown=shown,
        hidden=_tidy(retained - shown),
        discarded=_tidy(1 - retained),
        erased=cloud.erased,
        held_out=np.zeros_like(cloud.erased) if points == "terms" else space.counts.held_out,
        metadata=cloud.metadata,
        axis_shares=space.shares @ plane**2,
        plane=plane,
        axes=axes,
        axis_names=(f"{basis.name} {axes[0]}", f"{basis.name} {axes[1]}"),
        points=points,
        noun=space.noun(points),
        scale=scale,
        flip=flip,
        notices=notices,
    )


def flipped(view: View, flip: str) -> View:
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
    """Other points of the same fit, such as its terms or folded-in text, in `view`'s plane."""
    other = view_in(space, planes.Basis(view.plane, ""), points=points, scale=view.scale)
    return replace(other, axes=view.axes, axis_names=view.axis_names, flip=view.flip)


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
