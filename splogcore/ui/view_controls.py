"""The row above the map: what to show, and how."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from splogcore.figures.map_scene import COLUMN, LOST, PLAIN
from splogcore.latent.fitting import DEFAULT_DIMENSIONS
from splogcore.latent.scales import SCALES
from splogcore.latent.view import FLIPS, POINTS, View
from splogcore.saving.settings import Settings
from splogcore.ui.state import Session, bound
from splogcore.ui.work import Fit

_MOST_DIMENSIONS = 500
_MOST_GROUPS = 25
_MIRRORS = {"none": "none", "x": "left–right", "y": "up–down", "xy": "both"}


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


def draw(session: Session, fit: Fit, view: View) -> None:
    settings = session.settings

    def setting(name: str, value: object) -> dict[str, Any]:
        return bound(f"view-{name}", value, partial(session.set, name))

    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        st.segmented_control(
            "Show",
            POINTS,
            required=True,
            format_func=str.capitalize,
            label_visibility="collapsed",
            **setting("points", settings.points),
        )
        colours = {LOST: "Colour by share lost", PLAIN: "One colour"}
        colours |= {key: f"Colour: {name}" for key, name in _columns(view).items()}
        st.selectbox(
            "Colour by",
            list(colours),
            format_func=colours.__getitem__,
            label_visibility="collapsed",
            width=190,
            **setting("colour", colour_of(settings, view)),
        )
        for position, name in enumerate(("Across", "Up")):
            _axis(session, fit, position, name)
        st.toggle("Labels", **setting("show_labels", settings.show_labels))
        with st.popover("More"):
            labels = {"id": "Name"} | {key: f"Column: {n}" for key, n in _columns(view).items()}
            st.selectbox(
                "Label points by",
                list(labels),
                format_func=labels.__getitem__,
                **setting("label", label_of(settings, view)),
            )
            st.selectbox(
                "Scale",
                list(SCALES),
                help="\n".join(f"- **{name}**: {scale.reading}." for name, scale in SCALES.items()),
                **setting("scale", settings.scale),
            )
            st.segmented_control(
                "Mirror",
                list(FLIPS),
                required=True,
                format_func=_MIRRORS.__getitem__,
                help="An axis's sign is arbitrary. After a change, the mirror is set to keep the "
                "picture the same way round.",
                **setting("flip", settings.flip),
            )
            st.number_input(
                "Dimensions to keep",
                min_value=1,
                max_value=_MOST_DIMENSIONS,
                help="What lies in these but off the map is hidden; the rest is discarded.",
                **setting("dimensions", settings.dimensions or DEFAULT_DIMENSIONS),
            )


def _columns(view: View) -> dict[str, str]:
    return {f"{COLUMN}{name}": name for name in view.metadata.columns}


def _axis(session: Session, fit: Fit, position: int, name: str) -> None:
    def choose(axis: int) -> None:
        axes = list(session.settings.axes)
        # Choosing the other axis's number swaps the two.
        if axes[1 - position] == axis:
            axes.reverse()
        axes[position] = axis
        session.set("axes", tuple(axes))

    expected = session.settings.dimensions or DEFAULT_DIMENSIONS
    st.selectbox(
        name,
        range(1, max(expected if fit.is_partial else fit.space.dimensions, 2) + 1),
        format_func=lambda axis: f"{name}: axis {axis}",
        label_visibility="collapsed",
        width=150,
        **bound(f"view-axis-{position}", session.settings.axes[position], choose),
    )
