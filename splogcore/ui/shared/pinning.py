"""Pin what is on a page to the findings, and go back to it."""

from collections.abc import Callable

import streamlit as st

from splogcore.findings.pins import Exhibit, Pin
from splogcore.ui.session import links
from splogcore.ui.session.state import Session


def pin_button(
    session: Session, key: str, title: str, make_exhibit: Callable[[], Exhibit], label: str = "Pin"
) -> None:
    """`make_exhibit` is called only when the pin is made."""

    def submit() -> None:
        typed, note = (st.session_state[f"pin-{key}-{part}"].strip() for part in ("title", "note"))
        settings, values = session.as_drawn(session.settings), links.own_values(session)
        selected = session.selected.get("documents", ())
        session.note(
            lambda findings: findings.pinning(
                Pin(typed or title, note, make_exhibit(), session.page, settings, values, selected)
            ),
            f"Pinned “{typed or title}” under Findings.",
        )
        st.session_state[f"pin-{key}"] = False

    if (menu := st.popover(label, key=f"pin-{key}", on_change="rerun")).open:
        with menu, st.form(f"pin-{key}-form", border=False, clear_on_submit=True, width=320):
            st.text_input("Title", placeholder=title, key=f"pin-{key}-title")
            st.text_area("Note", placeholder="What it shows", height=90, key=f"pin-{key}-note")
            st.form_submit_button("Pin to Findings", type="primary", on_click=submit)


def restore(session: Session, pin: Pin) -> None:
    """All but the page itself, as one step that Undo takes back."""
    session.accept(session.history.then(session.remembered().bearings.as_chosen(pin.settings)))
    session.page_values, session.unread_link = {}, dict(pin.values)
    session.selected = {"documents": pin.selected}
