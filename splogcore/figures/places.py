"""Where on a map a theme may be named: where its points are dense, and others' are few."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from splogcore.figures.colours import theme_colour
from splogcore.figures.map_scene import MOST_IN_SVG
from splogcore.latent.themes import Theme, Themes
from splogcore.latent.view import View
from splogcore.values.arrays import Floats, Indices, Mask

_MOST_WEIGHED, _MOST_COMPARED = 20_000, 300
_NEIGHBOURS = 15
_LEAST_AT_HOME, _FEWEST_AT_HOME = 0.2, 5

Place = dict[str, Any]  # at, number, name, colour and parts, as labels.js takes it


def wants_places(view: View, layout: Floats | None) -> bool:
    """The wheel names its themes on its band, and a small map has room to name its points."""
    is_wheel = bool(view.wedges) and layout is None
    return not is_wheel and (len(view.ids) > MOST_IN_SVG or view.opened is not None)


def places_of(
    view: View,
    layout: Floats | None = None,
    parts: Sequence[Themes] = (),
    run: Callable[..., Any] = operator.call,
) -> list[Place]:
    """The largest theme first. One that is spread among others has no place.

    `parts` are those of the view's themes. `run` calls the slow part, and may keep its result.
    """
    if not (view.themes and view.theme_of is not None and wants_places(view, layout)):
        return []
    finer = [part for whole in parts for part in whole.by_size if view.points == "documents"]
    part_of = np.full(len(view.ids), -1)
    for position, part in enumerate(finer):
        part_of[part.rows] = position
    xy = view.xy if layout is None else layout
    of_themes, of_parts = run(_homes, xy, view.theme_of, part_of)

    def place(theme: Theme, at: Floats, colour: str, within: list[Place]) -> Place:
        look = {"number": theme.number, "name": theme.name, "colour": colour}
        return look | {"at": at.tolist(), "parts": within}

    places = []
    for theme in view.themes.by_size:
        if (at := of_themes.get(view.themes.members.index(theme))) is not None:
            colour = theme_colour(theme.number)
            own = [n for n in of_parts if finer[n].number.rpartition(".")[0] == theme.number]
            within = [place(finer[n], of_parts[n], colour, []) for n in own]
            places.append(place(theme, at, colour, within))
    return places


def _homes(xy: Floats, *partitions: Indices) -> list[dict[int, Floats]]:
    """For each partition, the places of those of its groups that have one."""
    from scipy.spatial import KDTree

    rows = _some(np.flatnonzero(partitions[0] >= 0), _MOST_WEIGHED)
    if len(rows) <= _NEIGHBOURS:
        return [{} for _ in partitions]
    near = KDTree(at := xy[rows]).query(at, _NEIGHBOURS + 1)[1][:, 1:]
    return [
        {n: home for n in range(of.max() + 1) if (home := _home(at, near, of == n)) is not None}
        for of in (labels[rows] for labels in partitions)
    ]


def _home(xy: Floats, near: Indices, is_member: Mask) -> Floats | None:
    """The densest spot among the members whose neighbours are mostly members too."""
    members = np.flatnonzero(is_member)
    # Halfway from what an even mixture would give to all of them.
    at_home = members[is_member[near[members]].mean(axis=1) >= (1 + is_member.mean()) / 2]
    if len(at_home) < max(_LEAST_AT_HOME * len(members), _FEWEST_AT_HOME):
        return None
    some = xy[_some(at_home, _MOST_COMPARED)]
    gaps = np.linalg.norm(some[:, None] - some, axis=2)
    return np.asarray(some[np.exp(-((2 * gaps / (np.median(gaps) or 1)) ** 2)).sum(1).argmax()])


def _some(rows: Indices, most: int) -> Indices:
    return np.random.default_rng(0).permutation(rows)[:most]
