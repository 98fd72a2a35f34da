"""The row above the map: what to show, and how. A popover is filled only while it is open."""

from typing import Any

import streamlit as st

from splogcore.figures.pictures import label_of
from splogcore.latent.view import SCALES
from splogcore.settings.declared import UNTURNED, Stage
from splogcore.settings.kinds import COLUMN
from splogcore.ui import dialogs, widgets
from splogcore.ui.map import axes_panel, export_panel, finder, themes_panel
from splogcore.ui.session.state import Session
from splogcore.ui.shared.map_component import colour_picker, path_picker
from splogcore.ui.widgets import bound
from splogcore.ui.work import ShownMap

_MIRRORS = {"none": "none", "x": "left–right", "y": "up–down", "xy": "both"}
_LAYOUTS = {"wheel": "Wheel", "plane": "Plane"}
_FINDER = "Select points"
_DIALOGS = {
    _FINDER: finder.dialog,
    themes_panel.TABLE: themes_panel.whole_table,
    themes_panel.CROSSED: themes_panel.against_a_column,
    **axes_panel.DIALOGS,
}


def draw(session: Session, picture: ShownMap) -> None:
    menus = {"Axes": axes_panel.draw, "More": _more, "Export": export_panel.draw}
    with widgets.row("toolbar", gap="xsmall"):
        _layout(session, picture)
        _points(session, picture)
        colour_picker(session, picture.view)
        for title, draw_menu in menus.items():
            if (menu := st.popover(title, key=f"{title.lower()}-menu", on_change="rerun")).open:
                with menu:
                    draw_menu(session, picture)
        export_panel.pin(session, picture)
    if (title := dialogs.opened()) in _DIALOGS:
        dialogs.show(title, _DIALOGS[title], session, picture)


def _layout(session: Session, picture: ShownMap) -> None:
    """Offer plane and wheel. In an opened theme neither is chosen, so either leads out of it."""
    shown = None if picture.view.opened else "wheel" if picture.view.wedges else "plane"
    choice = bound("layout-switch", shown, lambda name: session.change(**UNTURNED, layout=name))
    plain: dict[str, Any] = {"label_visibility": "collapsed", "help": None}
    widgets.setting(session, "layout", titles=_LAYOUTS, **choice, **plain)


def _points(session: Session, picture: ShownMap) -> None:
    titles = {"documents": f"{picture.space.noun('documents').title()}s", "terms": "Terms"}
    choice = bound("view-points", session.settings.points, lambda kind: session.change(points=kind))
    plain: dict[str, Any] = {"label": "Show", "label_visibility": "collapsed", "help": None}
    widgets.setting(session, "points", titles=titles, **choice, **plain)


def _more(session: Session, picture: ShownMap) -> None:
    view = picture.view
    dialogs.button(_FINDER, "Select points by name or column")
    widgets.setting(session, "with_umap", label="UMAP beside the map", help=None)
    if view.points == "documents":
        widgets.setting(session, "with_terms", label="The strongest terms too", help=None)
    widgets.setting(session, "show_labels", help=None)
    labels = {"id": "Name"} | {
        f"{COLUMN}{name}": f"Column: {name}" for name in view.metadata.columns
    }
    widgets.setting(session, "label", label_of(session.settings, view), labels, help=None)
    path_picker(session, picture.space.counts)
    readings = "\n".join(f"- **{name}**: {scale.reading}." for name, scale in SCALES.items())
    if not view.wedges:
        widgets.setting(session, "scale", help=readings)
        widgets.setting(session, "flip", titles=_MIRRORS)
    widgets.plain_settings(session, Stage.FIT, Stage.VIEW, Stage.LOOK)
