"""Other ways to look at a space. Each gives orthonormal directions, so the shares stay exact."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.latent.room import room_to_rotate
from splogcore.latent.space import Points, Space
from splogcore.latent.svd import axis_signs
from splogcore.reading.tables.columns import find_column
from splogcore.runtime.progress import report
from splogcore.values.arrays import Floats, Indices
from splogcore.values.frames import as_text
from splogcore.values.messages import SplogError, counted, listed

ROTATIONS = ("varimax", "ica")
DEFAULT_ROTATED = 10
# The axes of a plane that was chosen for some points, for groups or for a theme.
CHOSEN = ("Best axis", "Next best axis")
_NEIGHBOURS = 10
_NEGLIGIBLE = 1e-8  # of a unit vector
_MOST_ROUNDS = 1000
_SETTLED = 1e-9


class Axis(NamedTuple):
    """What an axis of one's own is called, and its two ends, if they have names."""

    name: str
    low: str = ""
    high: str = ""


class Basis(NamedTuple):
    directions: Floats  # (K, n), orthonormal, except that a space of one dimension has no second
    name: str = ""  # of each direction, before its number; none for a chosen plane
    notices: tuple[str, ...] = ()
    titles: tuple[Axis, ...] = ()  # in place of the name

    def name_of(self, axis: int) -> str:
        if self.titles:
            return self.titles[axis - 1].name
        return f"{self.name} {axis}" if self.name else CHOSEN[axis - 1]


def chosen_basis(
    space: Space,
    points: str,
    toward: Sequence[str] = (),
    separate: str | None = None,
    rotate: str | None = None,
    rotate_dimensions: int = DEFAULT_ROTATED,
) -> Basis:
    """Find the basis of the one turn that is asked for, or else the principal axes."""
    if toward:
        return best_showing(space, toward, points)
    if separate:
        return separating(space, separate)
    return rotated(space, rotate, rotate_dimensions) if rotate else principal_axes(space)


def require_one_turn(*turns: object) -> None:
    if sum(map(bool, turns)) > 1:
        raise SplogError(
            "toward, separate, rotate, theme, words for the axes, two groups and look-past each "
            "choose the plane. Give only one."
        )


def principal_axes(space: Space) -> Basis:
    return Basis(np.eye(space.dimensions, max(space.dimensions, 2)), "Axis")


def best_showing(space: Space, ids: Sequence[str], points: str) -> Basis:
    """The plane with the largest mean share shown for these points."""
    cloud, rows = _located(space, ids, points)
    chosen = cloud.unit_scores(rows)
    if np.abs(chosen).max() < _NEGLIGIBLE:
        raise SplogError(
            f"There is nothing to turn toward: no part of {listed(ids, quoted=True)} lies in the "
            f"{counted(space.dimensions, 'kept dimension')}. Choose other points."
        )
    around = cloud.nearest(int(rows[cloud.retained_lengths[rows].argmax()]), _NEIGHBOURS)
    return _plane(space, chosen, cloud.unit_scores(around))


def separating(space: Space, column: str) -> Basis:
    """The plane in which the centroids of a column's groups, weighted by size, spread most."""
    documents = space.documents
    column = find_column(column, list(documents.metadata.columns))
    labels = as_text(documents.metadata[column])
    rows = np.flatnonzero((labels != "").to_numpy() & ~space.roster.unfitted)
    groups, names = pd.factorize(labels.iloc[rows])
    if len(names) < 2:
        raise SplogError(f"Column {column} does not hold two groups to separate. Choose another.")
    unit = documents.unit_scores(rows)
    unit -= unit.mean(axis=0)
    # Each centroid times the root of its group's size, or a group of three could take the plane.
    weights = np.bincount(groups)[groups] ** -0.5
    centroids = sparse.csr_array((weights, (groups, np.arange(len(rows))))) @ unit
    notice = (
        f"This plane was chosen with the labels in {column}, so it would part even random groups "
        "somewhat. It is no evidence that they differ."
    )
    return _plane(space, centroids, unit)._replace(notices=(notice,))


def rotated(space: Space, method: str, dimensions: int) -> Basis:
    """The leading axes, turned among themselves and in order of share; the rest as they were."""
    leading = min(dimensions, space.dimensions)
    rows = max(len(space.columns.ids), len(space.documents.ids) * (method == "ica"))
    with room_to_rotate(space, rows, leading):
        loadings = np.ascontiguousarray(space.loadings[:, :leading])
        if method == "varimax":
            turn, has_settled = varimax(loadings)
        else:
            scores = space.documents.rows[~space.roster.unfitted, :leading]
            turn, has_settled = ica(scores / space.singular_values[:leading] * np.sqrt(len(scores)))
    turn = turn[:, np.argsort(-space.shares[:leading] @ turn**2, kind="stable")]
    directions = principal_axes(space).directions
    directions[:leading, :leading] = turn * axis_signs(loadings @ turn)
    name = "Varimax" if method == "varimax" else "ICA"
    unsettled = f"{name} did not settle, so its axes are rough. Rotate fewer dimensions."
    return Basis(directions, name, () if has_settled else (unsettled,))


def _located(space: Space, ids: Sequence[str], points: str) -> tuple[Points, Indices]:
    """Find ids among the points on the map, or else among the other kind."""
    clouds = [space.documents, space.terms][:: -1 if points == "terms" else 1]
    for cloud in clouds:
        if (rows := cloud.find(ids)).min() >= 0:
            return cloud, np.unique(rows)
    unknown = [name for name, row in zip(ids, clouds[0].find(ids), strict=True) if row < 0]
    raise SplogError(
        f"Cannot turn toward {listed(unknown, quoted=True)}: there is no such "
        f"{space.noun(points)}. Give ids from the map's id column."
    )


def _plane(space: Space, *candidates: Floats) -> Basis:
    found = leading_directions(space, *candidates)
    return Basis(found * axis_signs(space.loadings @ found))


def leading_directions(space: Space, *candidates: Floats) -> Floats:
    """The leading directions of the first candidate's rows; where it runs out, of the next's."""
    found = np.zeros((space.dimensions, 0))
    for rows in (*candidates, np.diag(space.singular_values / space.singular_values[0] + 1)):
        if found.shape[1] < 2 and len(rows):
            rest = np.linalg.qr(rows - rows @ found @ found.T, "r")
            _, sizes, directions = np.linalg.svd(rest, full_matrices=False)
            found = np.hstack([found, directions[sizes > _NEGLIGIBLE].T])[:, :2]
    return np.pad(np.linalg.qr(found)[0], ((0, 0), (0, 2 - found.shape[1])))


class Rotation(NamedTuple):
    matrix: Floats  # (L, L); its columns are the new axes
    has_settled: bool


def varimax(loadings: Floats) -> Rotation:
    """Rotate (terms, L) loadings by Kaiser's criterion, to a few large ones an axis."""
    turn = np.eye(loadings.shape[1])
    for done in range(_MOST_ROUNDS):
        report("Rotating the axes", done / _MOST_ROUNDS)
        turned = loadings @ turn
        squares = turned * turned
        left, _, right = np.linalg.svd(loadings.T @ (turned * (squares - squares.mean(axis=0))))
        turn, before = left @ right, turn
        if 1 - np.abs(np.sum(turn * before, axis=0)).min() < _SETTLED:
            return Rotation(turn, True)
    return Rotation(turn, False)


def ica(whitened: Floats) -> Rotation:
    """Rotate (documents, L) scores by FastICA. Their columns are orthogonal, of mean square 1."""
    from sklearn.decomposition import fastica
    from sklearn.exceptions import ConvergenceWarning

    start = np.eye(whitened.shape[1])
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        _, unmixing, _, rounds = fastica(
            whitened,
            whiten=False,
            w_init=start,
            max_iter=_MOST_ROUNDS,
            tol=1e-7,
            return_n_iter=True,
        )
    # Exactly orthogonal, whatever rounding the iteration left.
    left, _, right = np.linalg.svd(unmixing.T)
    return Rotation(left @ right, rounds < _MOST_ROUNDS)
