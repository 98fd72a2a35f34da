"""A map as a picture, in the format of a file's suffix."""

import base64
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

import numpy as np
import pandas as pd

from splogcore.analysis.chance import Chance
from splogcore.analysis.questions.periods import Periods
from splogcore.analysis.scores import neighbours_kept
from splogcore.figures.drawings import FIGURE_SUFFIXES, drawing_of, print_figure
from splogcore.figures.look import Look
from splogcore.figures.map_scene import MOST_IN_SVG, colouring_of, sampling_notice, strongest_terms
from splogcore.figures.paths import path_notices
from splogcore.figures.places import places_of
from splogcore.figures.screen import UNTOUCHED, Screen
from splogcore.figures.web_page import web_page
from splogcore.latent.space import Space
from splogcore.latent.themes import Themes
from splogcore.latent.view import View
from splogcore.reading.tables.columns import find_column
from splogcore.runtime.files import Writer, in_memory
from splogcore.settings.declared import BY_THEME, KEPT, LOST, PLAIN, SETTINGS, Settings
from splogcore.settings.kinds import COLUMN
from splogcore.values.arrays import Floats, Mask
from splogcore.values.frames import title_column
from splogcore.values.messages import SplogError

if TYPE_CHECKING:
    from splogcore.figures.printed.content import Content

PICTURE_SUFFIXES = (*FIGURE_SUFFIXES, ".html")
_NOTEBOOK_PIXELS = 680
_MOST_GROUPS = 25


class MapPicture(NamedTuple):
    space: Space | None  # a view alone can be printed, but its axes then have no words
    view: View
    look: Look
    notices: tuple[str, ...] = ()

    def writer(self, suffix: str, is_light: bool = False) -> Writer:
        def write(stream: BinaryIO) -> list[str]:
            space, view, look, notices = self
            if space and suffix == ".html":
                stream.write(web_page(space, view, look).encode())
                return [*notices]
            return [*notices, *print_figure(self._content(), suffix, stream, is_light)]

        return write

    def drawing(self) -> str:
        """Give the data from which a pin or a report draws it."""
        from splogcore.figures.printed.page import with_only_shown_names

        return drawing_of(with_only_shown_names(self._content()))

    def _content(self) -> "Content":
        from splogcore.figures.printed.content import content_of

        return content_of(self.space, self.view, self.look)


def notebook_display(view: View) -> tuple[dict[str, str], dict[str, object]]:
    """A picture and its metadata, each by MIME type. Many points would make a slow SVG."""
    picture = picture_of(None, view, Settings())
    if len(view.ids) <= MOST_IN_SVG:
        return {"image/svg+xml": in_memory(picture.writer(".svg")).decode()}, {}
    png = base64.b64encode(in_memory(picture.writer(".png"))).decode()
    return {"image/png": png}, {"image/png": {"width": _NOTEBOOK_PIXELS}}


def picture_of(
    space: Space | None,
    view: View,
    settings: Settings,
    *,
    layout: Floats | None = None,
    chance: Chance | None = None,
    parts: Sequence[Themes] = (),
    periods: Periods | None = None,
    set_colours: Mapping[str, str] | None = None,
    screen: Screen = UNTOUCHED,
) -> MapPicture:
    """Dress a view as the settings ask.

    A `layout` such as UMAP's takes the place of the view's. `parts` are named when zoomed.
    """
    colour, kept, terms = colour_of(settings, view), None, None
    xy = view.xy if layout is None else layout
    if space and settings.colour == KEPT:
        colour, kept = KEPT, neighbours_kept(space.cloud(view.points).scores, xy)
    if space and settings.with_terms and view.points == "documents" and layout is None:
        terms = strongest_terms(space, view, ())
    if layout is not None or view.scale != "share":
        chance = None
    notices = sampling_notice(view) + path_notices(periods, view, layout)
    colouring = colouring_of(view, colour, kept, space, set_colours)
    look = Look(
        title=settings.title,
        colouring=colouring,
        label=label_of(settings, view),
        show_labels=settings.show_labels,
        terms=terms,
        layout=layout,
        chance=chance,
        places=places_of(view, colouring, layout, parts),
        periods=periods if view.points == "documents" else None,
        hidden=hidden_in(view, settings),
        screen=screen,
    )
    return MapPicture(space, view, look, tuple(notices))


def hidden_in(view: View, settings: Settings) -> Mask:
    hidden = getattr(settings, f"hidden_{view.points}")
    return pd.Index(view.ids).isin(hidden) if hidden else np.zeros(len(view.ids), bool)


def colour_of(settings: Settings, view: View) -> str:
    """The choice, if these points allow it; else their own themes, a few groups, or the loss."""
    if settings.colour in (LOST, PLAIN, *_columns(view)):
        return settings.colour
    is_asked = settings.colour == BY_THEME or (settings.themes and not settings.colour)
    if view.themes and (view.wedges or view.opened or is_asked):
        return BY_THEME
    for name, column in view.metadata.items():
        is_text = pd.api.types.is_string_dtype(column)
        if is_text and 1 < column.nunique() < min(_MOST_GROUPS, len(column)):
            return f"{COLUMN}{name}"
    return LOST


def label_of(settings: Settings, view: View) -> str:
    """The choice, if these points allow it; else a column of titles, or the ids."""
    if settings.label in ("id", *_columns(view)):
        return settings.label
    column = title_column(view.metadata)
    return f"{COLUMN}{column}" if column else "id"


def _columns(view: View) -> list[str]:
    return [f"{COLUMN}{name}" for name in view.metadata.columns]


def checked_looks(metadata: pd.DataFrame, noun: str, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """Match a chosen colour and label to columns of the `metadata`. The label none hides them."""
    looks: dict[str, Any] = {}
    for name in ("colour", "label"):
        if (look := chosen.get(name, "")).startswith(COLUMN):
            column = look.removeprefix(COLUMN)
            if metadata.columns.empty:
                keywords = SETTINGS[name].kind.metavar.split("|")[1:]
                raise SplogError(
                    f"Cannot {name} by {column!r}: the {noun}s have no metadata. "
                    f"Choose {' or '.join(keywords)}."
                )
            looks[name] = COLUMN + find_column(column, list(metadata.columns))
    if chosen.get("label") == PLAIN:
        looks["label"] = ""
    if chosen.get("label"):
        looks["show_labels"] = chosen["label"] != PLAIN
    return looks
