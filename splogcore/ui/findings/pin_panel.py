"""One pin: what it showed, its title and note, its place in the order, and the way back to it."""

import streamlit as st

from splogcore.findings.lists import exhibit_html
from splogcore.ui import clickable, frame, typed
from splogcore.ui.findings import contents
from splogcore.ui.session.state import Session
from splogcore.ui.shared import pinning


def draw(session: Session, at: int) -> None:
    def edit(**changes: str) -> None:
        session.note(lambda findings: findings.editing_pin(pin, **changes))

    def move(to: int | None) -> None:
        said = f"Removed the pin “{pin.title}”. Undo brings it back." if to is None else ""
        session.note(lambda findings: findings.moving_pin(pin, to), said)
        contents.show(session, f"pin:{max(at, 1) if to is None else to + 1}")

    pins = session.findings.pins
    pin = pins[at]
    typed.part_box(session, pin, "title", lambda text: edit(title=text.strip() or pin.title))
    typed.part_box(session, pin, "note", lambda text: edit(note=text), lines=2)
    with st.container(horizontal=True, gap="xsmall"):
        page = frame.PAGES.get(pin.page)
        about = "With the settings that it had. Undo brings back the present ones."
        if st.button("Reopen", "reopen", about, type="primary", disabled=not page) and page:
            pinning.restore(session, pin)
            st.switch_page(page.script)
        st.button("Move up", on_click=move, args=(at - 1,), disabled=at == 0)
        st.button("Move down", on_click=move, args=(at + 1,), disabled=at == len(pins) - 1)
        st.button("Remove", on_click=move, args=(None,))
    clickable.draw("exhibit", exhibit_html(pin))
