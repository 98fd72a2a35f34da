"""What a map draws besides its points, in the form that marks.js and labels.js take."""

from typing import Any

import numpy as np

from splogcore.analysis.resampling import Ellipse
from splogcore.figures.map_scene import drawn_rows
from splogcore.latent.space import Space
from splogcore.latent.view import View, seen_like
from splogcore.values.arrays import Floats, Indices

_TERMS_AMONG_DOCUMENTS = 120
_SECTORS = 12


def links(xy: Floats, start: Floats, **kinds: Indices) -> dict[str, Any]:
    """Lines from one place to some of the points, by the style of line."""
    lines = [{"style": style, "to": to} for style in kinds for to in xy[kinds[style]].tolist()]
    # By their position among the points that are drawn.
    named = np.flatnonzero(np.isin(drawn_rows(len(xy)), np.concatenate(list(kinds.values()))))
    return {"from": start.tolist(), "links": lines, "named": named.tolist()}


def ellipse_mark(ellipse: Ellipse) -> dict[str, Any]:
    return {"ellipse": {"outline": ellipse.outline().tolist(), "centre": ellipse.centre.tolist()}}


def query_mark(query: View, view: View, found: Indices) -> dict[str, Any]:
    star = {"at": query.xy[0].tolist(), "label": "Your query", "ring": view.scale == "share"}
    return {"query": star} | links(view.xy, query.xy[0], true=found)


def strongest_terms(space: Space, view: View, selected: tuple[str, ...]) -> dict[str, Any]:
    """The terms that pull hardest in each direction of the plane, or in each wedge of the wheel."""
    terms = seen_like(view, space, "terms")
    if terms.wedges and terms.themes and terms.theme_of is not None:
        sectors, count, pulls = terms.theme_of, len(terms.wedges), np.zeros_like(terms.xy)
        for n, theme in enumerate(terms.themes.members):
            pulls[sectors == n] = space.loadings[sectors == n] @ theme.plane
    else:
        count, pulls = _SECTORS, space.terms.mixed(view.plane)
        sectors = np.floor(np.arctan2(pulls[:, 1], pulls[:, 0]) / (2 * np.pi) * count) % count
    strength = np.where(space.terms.erased, 0, np.hypot(*pulls.T))
    order = np.argsort(-strength, kind="stable")
    order = order[strength[order] > 1e-6 * strength.max()]
    leaders = [order[sectors[order] == n][: _TERMS_AMONG_DOCUMENTS // count] for n in range(count)]
    rows = order[np.isin(order, np.concatenate(leaders))].tolist()
    chosen = [row for row in space.terms.find(selected[:1]).tolist() if row >= 0]
    rows = list(dict.fromkeys(chosen + rows))
    return {
        "at": terms.xy[rows].tolist(),
        "names": [space.terms.ids[row] for row in rows],
        "selected": 0 if chosen else None,
    }
