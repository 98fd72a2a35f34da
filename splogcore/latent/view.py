"""A space seen in one plane, with what the plane shows of each point."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from splogcore.latent.fitting import require_space
from splogcore.latent.scales import SCALES, Projection
from splogcore.latent.space import Space
from splogcore.transform.matrix import inverse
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
    metadata: pd.DataFrame
    axis_shares: Floats  # (2,): of the whole matrix
    plane: Floats  # (K, 2), orthonormal, with the flip in it
    axes: tuple[int, int]
    points: str
    scale: str
    flip: str
    notices: tuple[str, ...]

    def __post_init__(self) -> None:
        freeze(self.xy, self.shown, self.hidden, self.discarded, self.axis_shares, self.plane)

    def __repr__(self) -> str:
        return f"<View of {len(self.ids):,} {self.points} on axes {self.axes}>"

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
) -> View:
    """Look at `space` along two of its axes, numbered from 1. `flip` mirrors "x", "y" or "xy"."""
    require_space(space)
    flip = flip or "none"
    require_choice("kind of point", points, POINTS)
    require_choice("scale", scale, SCALES)
    require_choice("flip", flip, FLIPS)
    across, up = _checked_axes(axes, space.dimensions)
    plane = np.eye(space.dimensions, max(across, up))[:, [across - 1, up - 1]] * FLIPS[flip]
    cloud = space.documents if points == "documents" else space.terms
    projection = Projection(cloud, space.singular_values, plane, cloud.along(plane))

    per_square = inverse(cloud.lengths) ** 2
    retained = np.minimum(cloud.retained_lengths**2 * per_square, 1)
    shown = np.minimum(np.sum(projection.xy**2, axis=1) * per_square, retained)
    notices = cloud.notices
    if space.dimensions == 1:
        notices += ("There is only one dimension, so every point lies on a line.",)
    return View(
        ids=cloud.ids,
        xy=SCALES[scale].place(projection) + 0.0,  # turns −0 into 0
        shown=shown,
        hidden=_tidy(retained - shown),
        discarded=_tidy(1 - retained),
        erased=cloud.erased,
        metadata=cloud.metadata,
        axis_shares=space.shares @ plane**2,
        plane=plane,
        axes=(across, up),
        points=points,
        scale=scale,
        flip=flip,
        notices=notices,
    )


def matching_flip(view: View, previous: View) -> str:
    """The flip of `view` that moves the points it shares with `previous` least."""
    now, before = view.xy, previous.xy
    if view.ids != previous.ids:
        there = pd.Index(previous.ids).get_indexer(pd.Index(view.ids))
        now, before = now[there >= 0], before[there[there >= 0]]
    agreement = np.sum(now * before, axis=0)
    signs = tuple(np.where(agreement < 0, -1, 1) * FLIPS[view.flip])
    return next(name for name, flip in FLIPS.items() if flip == signs)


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
