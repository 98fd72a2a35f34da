"""A space seen in one plane or as the wheel, with what that shows of each point."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from splogcore.latent import planes
from splogcore.latent.planes import Axis
from splogcore.latent.space import Points, Space
from splogcore.latent.themes import Theme, Themes, Wedge, batches, wedges_for
from splogcore.runtime.threads import in_threads, single_threaded_blas
from splogcore.transform.matrix import inverse
from splogcore.values import notebook
from splogcore.values.arrays import Floats, Indices, Mask, freeze, highest
from splogcore.values.frames import THEME, unused_name, with_metadata
from splogcore.values.messages import SplogError, counted
from splogcore.values.roster import Roster

# A projection this short, relative to the whole point, has only the solver's error for a direction.
_NEGLIGIBLE = 1e-6
POINTS = ("documents", "terms")
LAYOUTS = ("plane", "wheel")
FLIPS = {"none": (1, 1), "x": (-1, 1), "y": (1, -1), "xy": (-1, -1)}
# A loading this small beside the axis's largest does not describe an end of it.
_FAINT = 1e-3


class Projection(NamedTuple):
    points: Points
    singular_values: Floats  # (K,)
    plane: Floats  # (K, 2)
    xy: Floats  # (n, 2): UΣ or VΣ in that plane

    def over(self, lengths: Floats) -> Floats:
        return self.xy * inverse(lengths * (lengths > _NEGLIGIBLE * self.points.lengths))[:, None]


class Scale(NamedTuple):
    """A way to place the points.

    `reading` finishes the sentence "Each point is a document: ...".
    """

    reading: str
    place: Callable[[Projection], Floats]


SCALES = {
    "share": Scale(
        "the farther from the centre, the more of it this map shows",
        lambda p: p.over(p.points.lengths),
    ),
    "retained": Scale(
        "its distance from the centre ignores what the discarded dimensions hold",
        lambda p: p.over(p.points.retained_lengths),
    ),
    "principal": Scale(
        "its distance from the centre (UΣ) mixes its size with how much is shown",
        lambda p: p.xy,
    ),
    "orthonormal": Scale(
        "both axes are stretched to the same spread (U), so distance does not say what is lost",
        lambda p: p.points.along(p.plane / p.singular_values[:, None]),
    ),
    "renormalized": Scale(
        "all are pushed to the same distance, which hides how much of each is lost",
        lambda p: p.over(np.linalg.norm(p.xy, axis=1)),
    ),
}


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
    roster: Roster | None  # of documents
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
    wedge_of: Indices | None = None  # the same, but a point in no theme has the nearest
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
        if self.wedges and self.themes and self.wedge_of is not None and self.wedge_of[row] >= 0:
            return self.themes.members[int(self.wedge_of[row])].plane
        return self.plane

    def to_frame(self) -> pd.DataFrame:
        """Tabulate `id`, `x`, `y`, `shown`, `hidden`, `discarded`, any `theme`, and the metadata.

        Every document has a row, which is blank if it has no place on the map.
        """
        if not self.roster:
            return self.points_frame()
        return self.roster.corpus.lined_up(self.roster.for_every_document(self._columns()))

    def points_frame(self) -> pd.DataFrame:
        """The same table, with a row for each point only."""
        return with_metadata({"id": self.ids, **self._columns()}, self.metadata)

    def _columns(self) -> dict[str, object]:
        columns: dict[str, object] = {"x": self.xy[:, 0], "y": self.xy[:, 1]}
        columns |= {"shown": self.shown, "hidden": self.hidden, "discarded": self.discarded}
        if self.numbers is not None:
            columns[unused_name(THEME, self.metadata.columns)] = self.numbers.astype("str")
        if self.themes and self.themes.is_renamed and self.theme_of is not None:
            names = pd.array([*(one.name for one in self.themes.members), ""], dtype="str")
            columns[unused_name("theme_name", self.metadata.columns)] = names[self.theme_of]
        return columns


def plane_view(
    space: Space,
    axes: tuple[int, int] = (1, 2),
    points: str = "documents",
    scale: str = "share",
    flip: str = "none",
    basis: planes.Basis | None = None,
) -> View:
    """Project the points onto two axes, counted from 1, of a `basis` or else of the fit."""
    basis = basis or planes.principal_axes(space)
    if max(axes) > max(space.dimensions, 2):
        raise SplogError(
            f"There is no axis {max(axes)}: this space has "
            f"{counted(space.dimensions, 'dimension')}. "
            "Choose a lower axis, or keep more dimensions."
        )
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
        held_out=np.zeros_like(cloud.erased) if points == "terms" else space.roster.held_out,
        metadata=cloud.metadata,
        roster=None if points == "terms" else space.roster,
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
    axes: tuple[int, int] = (1, 2),
    points: str = "documents",
    scale: str = "share",
    flip: str = "none",
) -> View:
    """The wheel of a corpus's themes; or, given the parts of a theme, that theme's plane."""
    if themes.whole:
        view = plane_view(space, axes, points, scale, flip, planes.Basis(themes.whole.plane))
        return with_themes(view, space, themes)
    blank = planes.Basis(np.zeros((space.dimensions, 2)), notices=themes.notices)
    view, cloud = plane_view(space, (1, 2), points, scale, flip, blank), space.cloud(points)
    view = with_themes(view, space, themes)
    wedges = wedges_for([one.size for one in themes.members])
    wedge_of = themes.of_points(cloud, with_strays=True)
    own, angles = np.zeros((len(wedge_of), 2)), np.zeros(len(wedge_of))

    def place(position: int) -> None:
        theme, rows = themes.members[position], np.flatnonzero(wedge_of == position)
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
        notices=themes.notices + cloud.notices + ((unscaled,) if scale != "share" else ()),
        wedges=wedges,
        wedge_of=wedge_of,
    )


def with_themes(view: View, space: Space, themes: Themes) -> View:
    """Colour and name a view by `themes`. If they are a theme's parts, all outside it is faint."""
    cloud = space.cloud(view.points)
    theme_of = themes.of_points(cloud)
    if themes.parent:
        view = replace(view, opened=themes.whole, is_faint=theme_of < 0)
    numbers = None if themes.column else _numbers(themes.parent or themes, cloud)
    return replace(view, themes=themes, theme_of=theme_of, numbers=numbers)


def _numbers(themes: Themes | None, cloud: Points) -> "pd.Categorical[str]":
    """Give each point its theme's number. One outside these themes takes it from a level above."""
    codes, numbers = np.zeros(len(cloud.ids), np.intp), [""]
    while themes:
        positions = themes.of_points(cloud)
        codes = np.where((codes == 0) & (positions >= 0), positions + len(numbers), codes)
        numbers += [theme.number for theme in themes.members]
        themes = themes.parent
    return pd.Categorical.from_codes(codes, pd.Index(numbers))


def _shares(cloud: Points, xy: Floats) -> dict[str, Any]:
    """Compute `shown`, `hidden` and `discarded`, from each point's scores in its plane."""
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
    """Show other points of the same fit, such as its terms or folded-in text, as `view` would."""
    if view.wedges and view.themes:
        return themed_view(space, view.themes, points=points)
    other = plane_view(space, points=points, scale=view.scale, basis=planes.Basis(view.plane))
    other = replace(
        other, axes=view.axes, axis_names=view.axis_names, flip=view.flip, titles=view.titles
    )
    return with_themes(other, space, view.themes) if view.themes else other


def _tidy(shares: Floats) -> Floats:
    """Round to 0 the 2e-16 that subtracting two equal shares leaves."""
    return np.where(shares < 1e-14, 0.0, shares)


class AxisCaption(NamedTuple):
    low: list[str]
    high: list[str]


def end_names(view: View) -> list[tuple[str, str]]:
    """What the low and the high end of x are called, then those of y."""
    titles = view.titles or [Axis(name) for name in view.axis_names]
    ends = [(low or name, high or name) for name, low, high in titles]
    return [pair[::-1] if x in view.flip else pair for x, pair in zip("xy", ends, strict=True)]


def axis_captions(space: Space, view: View, most: int = 5) -> list[AxisCaption]:
    """The strongest words at each end of x, then of y. An end that no word pulls to has none."""
    if view.wedges:  # its x and y are no directions
        return [AxisCaption([], [])] * 2
    loadings = space.terms.mixed(view.plane)
    loadings[space.terms.erased] = 0

    def strongest(pull: Floats) -> list[str]:
        order = highest(pull, most)
        return [space.terms.ids[i] for i in order[pull[order] > _FAINT * np.abs(pull).max()]]

    return [AxisCaption(strongest(-axis), strongest(axis)) for axis in loadings.T]
