"""Draw a map with the visitor's selection and colours, and hear their clicks on it."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from splogcore.analysis.chance import Chance
from splogcore.analysis.scores import KEPT_NEIGHBOURS, kept_among, nearest_others
from splogcore.figures.colours import Colouring
from splogcore.figures.map_scene import (
    MOST_IN_SVG,
    colouring_of,
    drawn_rows,
    map_scene,
    packed_rows,
    point_texts,
)
from splogcore.figures.paths import path_columns, periods_scene
from splogcore.figures.pictures import colour_of, label_of
from splogcore.figures.places import places_of
from splogcore.latent.space import Space
from splogcore.latent.themes import Themes
from splogcore.latent.view import View
from splogcore.settings.declared import BY_THEME, KEPT, LOST, PLAIN
from splogcore.settings.kinds import COLUMN
from splogcore.study.study import Study
from splogcore.ui import components, widgets, work
from splogcore.ui.session.state import Session
from splogcore.ui.shared import screens
from splogcore.values.arrays import Floats, Indices, fingerprint_of
from splogcore.values.counts import Counts

_PAINT_SECONDS = 0.25
_MANY_POINTS = 10_000


def rows_named(space: Space, points: str, ids: tuple[str, ...]) -> Indices:
    if not ids:
        return np.empty(0, np.intp)
    rows = space.cloud(points).find(ids)
    return np.compress(rows >= 0, rows)


def selected_rows(session: Session, space: Space, view: View) -> Indices:
    return rows_named(space, view.points, session.selected.get(view.points, ()))


def colour_shown(session: Session, view: View) -> str:
    return KEPT if session.settings.colour == KEPT else colour_of(session.settings, view)


def colour_picker(session: Session, view: View) -> None:
    colours = {BY_THEME: "Colour by theme"} if view.themes else {}
    colours |= {
        LOST: "Colour by share lost",
        KEPT: "Colour by neighbours kept",
        PLAIN: "One colour",
    }
    colours |= {f"{COLUMN}{name}": f"Colour: {name}" for name in view.metadata.columns}
    shown = colour_shown(session, view)
    widgets.setting(session, "colour", shown, colours, label_visibility="collapsed", width=190)


def path_picker(session: Session, counts: Counts) -> None:
    study, chosen = session.study, session.settings.path
    columns = [*study.run(path_columns, counts), *filter(None, [chosen])]
    titles = {"": "none"} | {name: f"By {name}" for name in columns}
    about = "On a plane, join the mean place of each period. A slider steps through them."
    widgets.setting(session, "path", titles=titles, help=about)


def draw(
    session: Session,
    space: Space,
    view: View,
    key: str = "map",
    identity: str = "",
    layout: Floats | None = None,
    *,
    chance: Chance | None = None,
    parts: Sequence[Themes] = (),
    with_legend: bool = True,
    is_home: bool = False,
    **extras: Any,
) -> None:
    """Draw a map. Maps of the same points share their selection.

    A change of `identity`, by default the space's fingerprint, resets the zoom. A `layout` such as
    UMAP's takes the place of the view's. The `parts` of the view's themes are named as one zooms.
    They, the themes and `chance` may come in a later run, and then disturb nothing. The second of
    two maps side by side needs no legend. One that `is_home`, on the Map page, has the path and
    keeps its screen. `extras` join the scene: marks, terms, morph, frame, and the pixels to leave
    below.
    """
    settings = session.settings
    roster = _roster(space, view)

    def pick(picked: dict[str, Any]) -> None:
        # Indices mean nothing if the points were replaced while the click was on its way.
        if picked["roster"] == roster:
            rows = drawn_rows(len(view.ids))[picked["rows"]].tolist()
            session.select(tuple(view.ids[row] for row in rows), view.points)

    scene = scene_of(session, space, view, identity, layout, chance, parts)
    colour, label = colour_shown(session, view), label_of(settings, view)
    if is_home:
        scene |= periods_scene(session.study.path()[0], view, layout)
        scene["screen"] = screens.scene_for(session, key, scene["picture"], colour)
    # Names outweigh the rest and no recipe changes them. A browser that lacks them asks.
    if session.names_sent.get(key) != scene["namesKey"]:
        scene["texts"] = point_texts(view, _colouring(session, space, view, layout), label)
    components.mount(
        "map",
        key,
        scene | {"key": key, "sharesLegend": not with_legend} | extras,
        picked=pick,
        term=lambda term: session.select((str(term),), "terms"),
        theme=lambda number: session.change(theme=str(number)),
        lacking=lambda _: session.names_sent.pop(key, None),
    )
    session.names_sent[key] = scene["namesKey"]


def scene_of(
    session: Session,
    space: Space,
    view: View,
    identity: str = "",
    layout: Floats | None = None,
    chance: Chance | None = None,
    parts: Sequence[Themes] = (),
) -> dict[str, Any]:
    """Pack a view as this visitor sees it, but for the points' names."""

    def marked(ids: tuple[str, ...]) -> str:
        is_marked = np.zeros(len(view.ids), dtype=bool)
        is_marked[rows_named(space, view.points, ids)] = True
        return packed_rows(is_marked)

    settings, roster = session.settings, _roster(space, view)
    colouring = _colouring(session, space, view, layout)
    fit = fingerprint_of(identity or space.fingerprint, view.points)
    naming = colour_shown(session, view), label_of(settings, view), session.findings.fingerprint
    return map_scene(space, view, colouring, layout, chance) | {
        "places": places_of(view, colouring, layout, parts, session.study.run),
        "picture": fingerprint_of(fit, *_viewpoint(view) if layout is None else ()),
        "opensThemes": not (view.themes and view.themes.column),
        "roster": roster,
        "corpus": space.counts.corpus.fingerprint if view.points == "documents" else roster,
        "labels": settings.show_labels,
        "presenting": session.is_presenting,
        "selected": marked(session.selected.get(view.points, ())),
        "hidden": marked(getattr(settings, f"hidden_{view.points}")),
        "namesKey": fingerprint_of(roster, *naming),
    }


def _roster(space: Space, view: View) -> str:
    return f"{space.counts.fingerprint} {view.points}"


def _colouring(session: Session, space: Space, view: View, layout: Floats | None) -> Colouring:
    colour, xy = colour_shown(session, view), view.xy if layout is None else layout
    kept = shares_kept(session.study, space, view.points, xy) if colour == KEPT else None
    return colouring_of(view, colour, kept, space, session.findings.set_colours)


def _viewpoint(view: View) -> tuple[object, ...]:
    if view.wedges:
        return (view.xy,)
    # Without the plane's zeros, it is the same for the leading dimensions as for them all.
    return np.trim_zeros(view.plane.ravel() + 0.0, "b"), view.scale


def let_it_paint(view: View) -> None:
    """Pause after a large map, or the browser would redraw every later widget before it."""
    if len(view.ids) > MOST_IN_SVG:
        time.sleep(_PAINT_SECONDS)


def true_neighbours(study: Study, space: Space, points: str) -> Indices:
    is_large = len(space.cloud(points).ids) > _MANY_POINTS
    return study.run(_nearest, space.unlabelled, points, is_large=is_large)


def shares_kept(study: Study, space: Space, points: str, xy: Floats) -> Floats:
    with work.showing_progress():
        return study.run(kept_among, true_neighbours(study, space, points), xy)


def _nearest(space: Space, points: str) -> Indices:
    return nearest_others(space.cloud(points).scores, KEPT_NEIGHBOURS, "cosine")
