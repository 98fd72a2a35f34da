"""Choose the plane: a pair of axes, a rotation, or the one that spreads some groups."""

from functools import partial

import streamlit as st

from splogcore.latent.fitting import DEFAULT_DIMENSIONS
from splogcore.latent.view import View
from splogcore.ui.map import axes_dialogs
from splogcore.ui.session.state import Session, bound
from splogcore.ui.work import Fit
from splogcore.values.frames import grouping_columns

_ROTATIONS = {"": "none", "varimax": "varimax", "ica": "ICA"}
_DIALOGS = {
    "Gallery of axis pairs": axes_dialogs.gallery,
    "Dimensions to keep": axes_dialogs.dimensions,
}


def draw(session: Session, fit: Fit, view: View) -> None:
    settings = session.settings
    expected = (
        (settings.dimensions or DEFAULT_DIMENSIONS) if fit.is_partial else fit.space.dimensions
    )
    dimensions = max(expected, 2)
    with st.container(width=340):
        with st.container(horizontal=True, wrap=False):
            for position, name in enumerate(("Across", "Up")):
                _axis(
                    session,
                    2 if settings.toward or settings.separate else dimensions,
                    position,
                    name,
                )
        with st.container(horizontal=True, wrap=False):
            for title in _DIALOGS:
                st.button(title, size="small", on_click=_ask_for, args=(title,))
        st.segmented_control(
            "Rotate the leading axes into topics",
            list(_ROTATIONS),
            required=True,
            format_func=_ROTATIONS.__getitem__,
            help="Varimax gives each axis a few strong words. ICA looks for axes along which a few "
            "documents stand out. Both only turn the space: no distance changes.",
            **bound("rotate", settings.rotate, lambda method: settings.turn(rotate=method)),
        )
        if settings.rotate:
            rotated = min(settings.rotate_dimensions, dimensions)
            change = partial(session.set, "rotate_dimensions")
            st.number_input("Axes to rotate", 2, dimensions, **bound("rotated", rotated, change))
        columns = grouping_columns(fit.space.documents.metadata)
        if columns := list(dict.fromkeys([*columns, *filter(None, [settings.separate])])):
            st.selectbox(
                "Turn to spread the groups of",
                ["", *columns],
                format_func=lambda name: name or "(no column)",
                **bound("separate", settings.separate, lambda name: settings.turn(separate=name)),
            )


def open_dialog(session: Session, fit: Fit, view: View) -> None:
    if not fit.is_partial and (title := st.session_state.pop("axes-dialog", None)):
        st.dialog(title, width="large")(_DIALOGS[title])(session, fit.space, view)


def _ask_for(title: str) -> None:
    st.session_state["axes-dialog"], st.session_state["axes"] = title, False


def _axis(session: Session, dimensions: int, position: int, name: str) -> None:
    def choose(axis: int) -> None:
        axes = list(session.settings.axes)
        # Choosing the other axis's number swaps the two.
        if axes[1 - position] == axis:
            axes.reverse()
        axes[position] = axis
        session.set("axes", tuple(axes))

    st.selectbox(
        name,
        range(1, dimensions + 1),
        format_func=lambda axis: f"{name}: axis {axis}",
        label_visibility="collapsed",
        **bound(f"view-axis-{position}", session.settings.axes[position], choose),
    )
