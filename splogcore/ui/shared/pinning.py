"""Pin what is on a page to the findings, and go back to it."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from splogcore.figures.charts import ChartPage, Plot
from splogcore.figures.drawings import drawing_of
from splogcore.figures.look import caption_of
from splogcore.figures.pictures import picture_of
from splogcore.figures.screen_charts import CONFIG, plotly_figure
from splogcore.findings.pins import Exhibit, Pin, quotation_from, table_of
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.values.arrays import fingerprint_of

_LONGEST_QUOTED = 20_000


def pin_button(
    session: Session,
    key: str,
    title: str,
    make_exhibit: Callable[[], Exhibit],
    label: str = "Pin",
    ask_more: Callable[[], object] = tuple,
    **details: Any,
) -> None:
    """Offer to pin what `make_exhibit` gives. It is called only when the pin is made."""

    def submit() -> None:
        typed, note = (st.session_state[f"pin-{key}-{part}"].strip() for part in ("title", "note"))
        selected = session.selected.get("documents", ())
        place = (
            session.page,
            session.as_drawn(session.settings),
            links.own_values(session),
            selected,
        )
        session.note(
            lambda findings: findings.pinning(Pin(typed or title, note, make_exhibit(), *place)),
            f"Pinned “{typed or title}” under Findings.",
        )
        st.session_state[f"pin-{key}"] = False
        st.rerun()  # the whole page, even from a dialog

    if (menu := st.popover(label, key=f"pin-{key}", on_change="rerun", **details)).open:
        with menu, st.form(f"pin-{key}-form", border=False, clear_on_submit=True, width=340):
            ask_more()
            st.text_input("Title", placeholder=title, key=f"pin-{key}-title")
            st.text_area("Note", placeholder="What it shows", height=90, key=f"pin-{key}-note")
            st.form_submit_button("Pin to Findings", type="primary", on_click=submit)


def table_button(
    session: Session,
    key: str,
    title: str,
    make: Callable[[], pd.DataFrame],
    text_columns: tuple[str, ...] = (),
    caption: str = "",
    **details: Any,
) -> None:
    """Offer to pin a table. A report with no text leaves out its `text_columns`."""

    def exhibit() -> Exhibit:
        return Exhibit(table=table_of(make(), text_columns), caption=caption)

    pin_button(session, key, title, exhibit, **details)


def map_button(session: Session, key: str, title: str, space: Space, view: View) -> None:
    """Offer to pin a map that is not the Map page's. It is pinned whole, whatever its zoom."""

    def exhibit() -> Exhibit:
        settings = session.settings.changed(title="")
        picture = picture_of(space, view, settings, set_colours=session.study.findings.set_colours)
        return Exhibit(picture.drawing(), caption=caption_of(view, picture.look))

    pin_button(session, key, title, exhibit, size="small", type="tertiary")


def quote_button(session: Session, key: str, name: str, text: str) -> None:
    def ask() -> None:
        label = "Leave only the words to quote"
        st.text_area(label, text[:_LONGEST_QUOTED], height=170, key=typed)

    def exhibit() -> Exhibit:
        return Exhibit(quotation=quotation_from(name, text, st.session_state[typed]))

    if text:
        typed = f"quote-{key}-{fingerprint_of(name)}"
        pin_button(session, f"quote-{key}", f"From {name}", exhibit, "Quote", ask, size="small")


def chart(session: Session, key: str, title: str, plot: Plot, height: int) -> None:
    """Draw a small chart, with its button."""

    def exhibit() -> Exhibit:
        return Exhibit(drawing_of(ChartPage([plot])))

    with st.container(key=f"pinnable-{key}", gap=None):
        st.plotly_chart(plotly_figure(plot, height), config=CONFIG, key=key)
        pin_button(session, key, title, exhibit, size="small", type="tertiary")


def restore(session: Session, pin: Pin) -> None:
    """Bring back a pin's settings, values and selection, as one step that Undo takes back."""
    settings, now = session.steadier.as_chosen(pin.settings), session.settings
    if not settings.metadata:  # columns that were joined since move no point, and must not be lost
        settings = settings.changed(metadata=now.metadata, join_on=now.join_on)
    session.accept(session.history.then(settings))
    session.page_values, session.unread_link = {}, dict(pin.values)
    session.selected = {"documents": pin.selected}
