"""Choose the plane: a pair of axes, a rotation, or the one that spreads some groups."""

import streamlit as st

from splogcore.analysis.questions.periods import ordered_columns
from splogcore.latent.fitting import DEFAULT_DIMENSIONS
from splogcore.settings.declared import UNTURNED
from splogcore.ui import widgets
from splogcore.ui.map import axes_dialogs, dialogs
from splogcore.ui.session.state import Session
from splogcore.ui.widgets import bound
from splogcore.ui.work import ShownMap
from splogcore.values.frames import grouping_columns

_ROTATIONS = {"": "none", "varimax": "varimax", "ica": "ICA"}
DIALOGS = {
    "Gallery of axis pairs": axes_dialogs.gallery,
    "Dimensions to keep": axes_dialogs.dimensions,
    "Between two groups": axes_dialogs.two_groups,
}


def draw(session: Session, picture: ShownMap) -> None:
    def turn(**changes: str) -> None:
        session.change(**UNTURNED | changes, layout="plane")

    settings = picture.study.settings
    expected = (
        (settings.dimensions or DEFAULT_DIMENSIONS)
        if picture.is_partial
        else picture.space.dimensions
    )
    dimensions = max(expected, 2)
    most = 2 if picture.view.is_chosen else dimensions
    with st.container(width=340):
        with st.container(horizontal=True, wrap=False):
            if picture.view.wedges:
                st.caption("Each wedge has axes of its own. Choosing any here goes to the plane.")
            for position, name in enumerate(() if picture.view.wedges else ("Across", "Up")):
                _axis(session, picture.view.axes, most, position, name)
        with st.container(horizontal=True, wrap=False):
            for title in list(DIALOGS)[:2]:
                dialogs.button(title, size="small")
        rotate = bound("rotate", settings.rotate, lambda name: turn(rotate=name))
        label = "Rotate the leading axes into topics"
        widgets.setting(session, "rotate", titles=_ROTATIONS, label=label, **rotate)
        if settings.rotate:
            rotated = min(settings.rotate_dimensions, dimensions)
            widgets.setting(session, "rotate_dimensions", rotated, max_value=dimensions, help=None)
        columns = grouping_columns(picture.space.documents.metadata)
        if columns := list(dict.fromkeys([*columns, *filter(None, [settings.separate])])):
            st.selectbox(
                "Turn to spread the groups of",
                ["", *columns],
                format_func=lambda name: name or "(no column)",
                **bound("separate", settings.separate, lambda name: turn(separate=name)),
            )
        _own_axes(session, picture)


def _own_axes(session: Session, picture: ShownMap) -> None:
    widgets.setting(session, "x_words", placeholder="war army / peace treaty")
    widgets.setting(session, "y_words", placeholder="whatever shows most of the rest", help=None)
    metadata, past = picture.space.documents.metadata, picture.study.settings.look_past
    columns = [*ordered_columns(metadata), *grouping_columns(metadata), *filter(None, [past])]
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        st.selectbox(
            "Look past",
            ["", *dict.fromkeys(columns)],
            format_func=lambda name: name or "(no column)",
            help="Set time or source aside, to see what is left.",
            **bound("look-past", past, lambda name: session.change(look_past=name)),
        )
        dialogs.button(list(DIALOGS)[2], size="small")


def _axis(
    session: Session, shown: tuple[int, int], dimensions: int, position: int, name: str
) -> None:
    def choose(axis: int) -> None:
        axes = (axis, shown[1]) if position == 0 else (shown[0], axis)
        if axes[0] != axes[1]:
            session.change(axes=axes)
        else:  # choosing the other axis's number swaps the two, with their mirrors
            swapped = session.settings.changed(axes=shown[::-1])
            session.change(
                axes=swapped.axes, flip=swapped.mirroring(session.settings.mirrored_axes).flip
            )

    st.selectbox(
        name,
        range(1, dimensions + 1),
        format_func=lambda axis: f"{name}: axis {axis}",
        label_visibility="collapsed",
        **bound(f"view-axis-{position}", shown[position], choose),
    )
