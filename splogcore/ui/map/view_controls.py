"""The row above the map: what to show, and how. A popover is filled only while it is open."""

from functools import partial
from typing import Any

import streamlit as st

from splogcore.analysis.groups import group_column
from splogcore.figures.map_scene import COLUMN, KEPT, LOST, PLAIN
from splogcore.latent.scales import SCALES
from splogcore.latent.view import FLIPS, View
from splogcore.saving.pictures import label_of
from splogcore.ui.map import axes_panel, export_panel, finder
from splogcore.ui.map.map_component import colour_shown
from splogcore.ui.session.link_format import MOST_GROUPS
from splogcore.ui.session.state import Session, bound
from splogcore.ui.work import Fit

_MIRRORS = {"none": "none", "x": "left–right", "y": "up–down", "xy": "both"}
_USUAL_GROUPS = 8


def draw(session: Session, fit: Fit, view: View) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar", gap="xsmall"):
        _points(session, fit)
        colour_picker(session, view)
        if (axes := st.popover("Axes", key="axes", on_change="rerun")).open:
            with axes:
                axes_panel.draw(session, fit, view)
        if st.button("Select"):
            finder.dialog(session, view)
        if (groups := st.popover("Groups", key="groups", on_change="rerun")).open:
            with groups:
                _groups(session, fit)
        if (more := st.popover("More", key="more", on_change="rerun")).open:
            with more:
                _more(session, view)
        if (export := st.popover("Export", key="export-menu", on_change="rerun")).open:
            with export:
                export_panel.draw(session, fit.space, view)
        st.toggle("UMAP", **_setting(session, "with_umap", session.settings.with_umap))
    axes_panel.open_dialog(session, fit, view)


def colour_picker(session: Session, view: View) -> None:
    colours = {LOST: "Colour by share lost", KEPT: "Colour by neighbours kept", PLAIN: "One colour"}
    colours |= {f"{COLUMN}{name}": f"Colour: {name}" for name in view.metadata.columns}
    st.selectbox(
        "Colour by",
        list(colours),
        format_func=colours.__getitem__,
        label_visibility="collapsed",
        width=190,
        **_setting(session, "colour", colour_shown(session, view)),
    )


def _setting(session: Session, name: str, value: object) -> dict[str, Any]:
    return bound(f"view-{name}", value, partial(session.set, name))


def _points(session: Session, fit: Fit) -> None:
    settings = session.settings

    def choose(kind: str) -> None:
        settings.points = "terms" if kind == "terms" else "documents"
        settings.with_terms = kind == "both"

    titles = {
        "documents": f"{fit.space.noun('documents').title()}s",
        "terms": "Terms",
        "both": "Both",
    }
    is_both = settings.with_terms and settings.points == "documents"
    st.segmented_control(
        "Show",
        list(titles),
        required=True,
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        **bound("view-points", "both" if is_both else settings.points, choose),
    )


def _groups(session: Session, fit: Fit) -> None:
    settings, space = session.settings, fit.space

    def choose(groups: int | None) -> None:
        settings.groups = groups
        if groups:
            settings.points, settings.colour = "documents", COLUMN + group_column(space)

    most = max(2, min(MOST_GROUPS, len(space.documents.ids)))
    usual = max(2, min(_USUAL_GROUPS, len(space.documents.ids) // 8))
    switch = bound("grouping", bool(settings.groups), lambda on: choose(usual if on else None))
    st.toggle("Find groups", **switch)
    if settings.groups:
        st.number_input(
            "How many", 2, most, **bound("group-count", min(settings.groups, most), choose)
        )
    st.caption(
        "For a corpus with no labels. K-means sorts it into groups in all the kept dimensions, and "
        "each is named by its words. It finds as many as you ask for, whether or not they are "
        "there. They become a column, to colour by and to export.",
        width=300,
    )


def _more(session: Session, view: View) -> None:
    settings, setting = session.settings, partial(_setting, session)
    st.toggle("Labels", **setting("show_labels", settings.show_labels))
    labels = {"id": "Name"} | {
        f"{COLUMN}{name}": f"Column: {name}" for name in view.metadata.columns
    }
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
