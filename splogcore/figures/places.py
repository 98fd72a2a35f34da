"""Where on a map a theme may be named: where its points are dense, and others' are few."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from splogcore.figures.colours import Colouring, hue_of
from splogcore.figures.map_scene import MOST_IN_SVG
from splogcore.figures.screen import Zoom
from splogcore.figures.wheel_scene import Wheel
from splogcore.latent.themes import MIXED, Themes
from splogcore.latent.view import View
from splogcore.values.arrays import Floats, Indices, Mask

_MOST_WEIGHED, _MOST_COMPARED = 20_000, 300
_NEIGHBOURS = 15
_LEAST_AT_HOME, _FEWEST_AT_HOME = 0.2, 5
_PARTS_ZOOM = 1.8  # as in scripts/labels.js

Place = dict[str, Any]  # at, number, name, colour and parts, as labels.js takes it


def wants_places(view: View, layout: Floats | None) -> bool:
    """Whether themes are to be named on the map.

    The wheel names its themes on its band, and a small map has room to name its points.
    """
    is_wheel = bool(view.wedges) and layout is None
    return not is_wheel and (len(view.ids) > MOST_IN_SVG or view.opened is not None)


def places_of(
    view: View,
    colouring: Colouring,
    layout: Floats | None = None,
    parts: Sequence[Themes] = (),
    run: Callable[..., Any] = operator.call,
) -> list[Place]:
    """The largest theme first. One that is spread among others has no place.

    A map in the colours of sets has their names instead. `parts` are those of the view's themes.
    `run` calls the slow part, and may keep its result.
    """
    xy = view.xy if layout is None else layout
    if colouring.members and wants_places(view, layout):
        [homes] = run(_homes, xy, colouring.entry_of(colouring.groups))
        sets = [(colouring.swatches[n], homes[n]) for n in homes if n < len(colouring.members)]
        return [_place("", swatch.label, swatch.light, at, []) for swatch, at in sets]
    if not (view.themes and view.theme_of is not None and wants_places(view, layout)):
        return []
    finer = [part for whole in parts for part in whole.by_size if view.points == "documents"]
    part_of = np.full(len(view.ids), -1)
    for position, part in enumerate(finer):
        part_of[part.rows] = position
    of_themes, of_parts = run(_homes, xy, view.theme_of, part_of)
    places = []
    for theme in (theme for theme in view.themes.by_size if theme.name != MIXED):
        if (at := of_themes.get(view.themes.members.index(theme))) is not None:
            colour = hue_of(theme)
            own = [n for n in of_parts if finer[n].number.rpartition(".")[0] == theme.number]
            own = [n for n in own if not finer[n].is_mixed]
            within = [_place(finer[n].number, finer[n].name, colour, of_parts[n], []) for n in own]
            places.append(_place(theme.mark, theme.name, colour, at, within))
    return places


def places_in_view(places: list[Place], zoom: Zoom | None, off: Sequence[str]) -> list[Place]:
    """List the places to name. Zoomed in, a theme gives way to its parts that are in view."""

    def seen(some: list[Place]) -> list[Place]:
        return [place for place in some if not zoom or zoom.sees(place["at"])[0]]

    is_near = zoom is not None and zoom.depth >= _PARTS_ZOOM
    on = [place for place in places if f"{place['number']} {place['name']}".strip() not in off]
    if not is_near:
        return seen(on)
    return [one for place in on for one in seen(place["parts"]) or seen([place])]


def places_on_wedges(wheel: Wheel, xy: Floats, theme_of: Indices) -> list[Place]:
    """Place each theme's name amid its outer points, for a zoom on part of the wheel."""
    outwards = np.argsort(np.hypot(*xy.T))
    xy, theme_of = xy[outwards], theme_of[outwards]
    return [
        _place(wedge.mark, wedge.name, wedge.colour, own[len(own) // 2 :].mean(axis=0), [])
        for n, wedge in enumerate(wheel.wedges)
        if len(own := xy[theme_of == n]) >= _FEWEST_AT_HOME
    ]


def _place(number: str, name: str, colour: str, at: Floats, parts: list[Place]) -> Place:
    return {"number": number, "name": name, "colour": colour, "at": at.tolist(), "parts": parts}


def _homes(xy: Floats, *partitions: Indices) -> list[dict[int, Floats]]:
    """Find, for each partition, the places of those of its groups that have one."""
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
