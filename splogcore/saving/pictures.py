"""A map as a picture, in the format of a file's suffix."""

import base64
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd

from splogcore.analysis.chance import Chance
from splogcore.analysis.scores import neighbours_kept
from splogcore.figures.look import Look
from splogcore.figures.map_marks import strongest_terms
from splogcore.figures.map_scene import MOST_IN_SVG
from splogcore.figures.places import places_of
from splogcore.figures.web_page import web_page
from splogcore.latent.fitting import require_space
from splogcore.latent.space import Space
from splogcore.latent.themes import Themes
from splogcore.latent.view import View
from splogcore.reading.tables.columns import find_column
from splogcore.saving.files import Writer, check_destination, in_memory, save
from splogcore.settings.declared import BY_THEME, KEPT, LOST, PLAIN, SETTINGS, Settings
from splogcore.settings.kinds import COLUMN
from splogcore.values.arrays import Floats
from splogcore.values.errors import SplogError

PICTURE_SUFFIXES = (".svg", ".pdf", ".png", ".html")
_NOTEBOOK_PIXELS = 680
_MOST_GROUPS = 25
_TITLES = ("title", "headline", "heading", "subject", "name")
_ROWS_JUDGED = 2_000


def save_map(
    space: Space,
    view: View,
    path: str | os.PathLike[str],
    *,
    colour: str | None = None,
    label: str | None = None,
) -> list[str]:
    """Draw `view` of `space` as .svg, .pdf, .png or .html, and return any notices.

    `colour` is a metadata column, "by-theme", "lost", "kept" or "none"; `label` is a column, "id"
    or "none".
    """
    require_space(space)
    if not isinstance(view, View) or view.ids != space.cloud(view.points).ids:
        raise SplogError("Give save_map a space, and a view that project made from that space.")
    check_destination(path := Path(path), PICTURE_SUFFIXES)
    settings = Settings(**looks_chosen(view, colour=colour, label=label))
    return save({path: picture_writer(space, view, settings, path.suffix.lower())})


def picture_writer(
    space: Space | None,
    view: View,
    settings: Settings,
    suffix: str,
    layout: Floats | None = None,
    chance: Chance | None = None,
    parts: Sequence[Themes] = (),
) -> Writer:
    """A view alone, with no `space`, can be printed, but its axes then have no words.

    A `layout` such as UMAP's takes the place of the view's. `parts` are named as a page is zoomed.
    """

    def write(stream: BinaryIO) -> list[str]:
        look = _look(space, view, settings, layout, chance, parts)
        if space and suffix == ".html":
            stream.write(web_page(space, view, look).encode())
            return []
        from splogcore.figures.printed.content import content_of
        from splogcore.figures.printed.page import print_map

        return print_map(content_of(space, view, look), suffix[1:], stream)

    return write


def notebook_display(view: View) -> tuple[dict[str, str], dict[str, object]]:
    """A picture and its metadata, each by MIME type. Many points would make a slow SVG."""
    if len(view.ids) <= MOST_IN_SVG:
        svg = in_memory(picture_writer(None, view, Settings(), ".svg")).decode()
        return {"image/svg+xml": svg}, {}
    png = base64.b64encode(in_memory(picture_writer(None, view, Settings(), ".png"))).decode()
    return {"image/png": png}, {"image/png": {"width": _NOTEBOOK_PIXELS}}


def _look(
    space: Space | None,
    view: View,
    settings: Settings,
    layout: Floats | None,
    chance: Chance | None,
    parts: Sequence[Themes],
) -> Look:
    colour, kept, terms = colour_of(settings, view), None, None
    xy = view.xy if layout is None else layout
    if space and settings.colour == KEPT:
        colour, kept = KEPT, neighbours_kept(space.cloud(view.points).scores, xy)
    if space and settings.with_terms and view.points == "documents" and layout is None:
        terms = strongest_terms(space, view, ())
    if layout is not None or view.scale != "share":
        chance = None
    label, places = label_of(settings, view), places_of(view, layout, parts)
    return Look(colour, label, settings.show_labels, kept, terms, layout, chance, places)


def looks_chosen(view: View, **given: str | None) -> dict[str, Any]:
    """The settings for a colour and a label as people write them. None chooses nothing."""
    looks: dict[str, Any] = {
        name: _look_named(view, name, text) for name, text in given.items() if text is not None
    }
    if label := looks.get("label"):
        looks |= {"show_labels": label != PLAIN, "label": label * (label != PLAIN)}
    return looks


def _look_named(view: View, name: str, text: str) -> str:
    look: str = SETTINGS[name].kind.from_flag(text)
    if not look.startswith(COLUMN):
        return look
    column = look.removeprefix(COLUMN)
    if view.metadata.columns.empty:
        keywords = SETTINGS[name].kind.metavar.split("|")[1:]
        raise SplogError(
            f"Cannot {name} by {column!r}: the {view.noun}s have no metadata. "
            f"Choose {' or '.join(keywords)}."
        )
    return COLUMN + find_column(column, list(view.metadata.columns))


def colour_of(settings: Settings, view: View) -> str:
    """The choice, if these points allow it; else their own themes, a few groups, or the loss."""
    if settings.colour in (LOST, PLAIN, *_columns(view)):
        return settings.colour
    if view.themes and (view.wedges or view.opened or settings.colour == BY_THEME):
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
    for title in _TITLES:
        for name, column in view.metadata.head(_ROWS_JUDGED).items():
            # A subject or a name that many share is a group, and would not tell points apart.
            if str(name).casefold() == title and column.nunique() > min(
                _MOST_GROUPS, len(column) / 2
            ):
                return f"{COLUMN}{name}"
    return "id"


def _columns(view: View) -> list[str]:
    return [f"{COLUMN}{name}" for name in view.metadata.columns]
