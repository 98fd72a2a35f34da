"""One pin: what it showed, its title and note, its place in the order, and the way back to it."""

from collections.abc import Callable

import streamlit as st

from splogcore.findings.found import Findings, identity_of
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

    def box(part: str, write: Callable[[str], object], lines: int) -> None:
        def read(findings: Findings) -> str:
            return str(getattr(findings.latest(pin), part))

        label, hint = part.capitalize(), f"A {part}"
        typed.box(
            session, f"pin-{part}", label, identity_of(pin), read, write, lines, hint, pin.title
        )

    pins = session.findings.pins
    pin = pins[at]
    box("title", lambda text: edit(title=text.strip() or pin.title), lines=1)
    box("note", lambda text: edit(note=text), lines=2)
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
