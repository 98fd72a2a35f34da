"""A map as a picture, in the format of a file's suffix."""

import base64
import os
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd

from splogcore.analysis.scores import neighbours_kept
from splogcore.figures.look import Look
from splogcore.figures.map_marks import strongest_terms
from splogcore.figures.map_scene import MOST_IN_SVG
from splogcore.figures.web_page import web_page
from splogcore.latent.fitting import require_space
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.reading.tables.columns import find_column
from splogcore.saving.files import Writer, check_destination, in_memory, save
from splogcore.settings.declared import KEPT, LOST, PLAIN, SETTINGS, Settings
from splogcore.settings.kinds import COLUMN
from splogcore.values.errors import SplogError

PICTURE_SUFFIXES = (".svg", ".pdf", ".png", ".html")
_NOTEBOOK_PIXELS = 680
_MOST_GROUPS = 25


def save_map(
    space: Space,
    view: View,
    path: str | os.PathLike[str],
    *,
    colour: str | None = None,
    label: str | None = None,
) -> list[str]:
    """Draw `view` of `space` as .svg, .pdf, .png or .html, and return any notices.

    `colour` is a metadata column, "lost", "kept" or "none"; `label` is a column, "id" or "none".
    """
    require_space(space)
    if not isinstance(view, View) or view.ids != space.cloud(view.points).ids:
        raise SplogError("Give save_map a space, and a view that project made from that space.")
    check_destination(path := Path(path), PICTURE_SUFFIXES)
    settings = Settings(**looks_chosen(view, colour=colour, label=label))
    return save({path: picture_writer(space, view, settings, path.suffix.lower())})


def picture_writer(space: Space | None, view: View, settings: Settings, suffix: str) -> Writer:
    """A view alone, with no `space`, can be printed, but its axes then have no words."""

    def write(stream: BinaryIO) -> list[str]:
        look = _look(space, view, settings)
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


def _look(space: Space | None, view: View, settings: Settings) -> Look:
    colour, kept, terms = colour_of(settings, view), None, None
    if space and settings.colour == KEPT:
        colour, kept = KEPT, neighbours_kept(space.cloud(view.points).scores, view.xy)
    if space and settings.with_terms and view.points == "documents":
        terms = strongest_terms(space, view, ())
    return Look(colour, label_of(settings, view), settings.show_labels, kept, terms)


def looks_chosen(view: View, **given: str | None) -> dict[str, Any]:
    """The settings for a colour and a label as people write them. None chooses nothing."""
    looks: dict[str, Any] = {
        name: _look_named(view, name, text) for name, text in given.items() if text is not None
    }
    if label := looks.get("label"):
        looks |= {"show_labels": label != PLAIN, "label": label if label.startswith(COLUMN) else ""}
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
    """The chosen colouring if these points allow it; else a column of a few groups, or the loss."""
    if settings.colour in (LOST, PLAIN, *_columns(view)):
        return settings.colour
    for name, column in view.metadata.items():
        is_text = pd.api.types.is_string_dtype(column)
        if is_text and 1 < column.nunique() < min(_MOST_GROUPS, len(column)):
            return f"{COLUMN}{name}"
    return LOST


def label_of(settings: Settings, view: View) -> str:
    return settings.label if settings.label in _columns(view) else "id"


def _columns(view: View) -> list[str]:
    return [f"{COLUMN}{name}" for name in view.metadata.columns]
