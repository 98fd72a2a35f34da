"""In Present mode, a QR code that brings the room to what is on the screen."""

from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import streamlit as st

from splogcore.ui import messages
from splogcore.ui.serving import access, server
from splogcore.ui.session.state import Session

_MENU, _WAS = "join-menu", "was-presenting"
# A longer link makes a code too fine to scan from across a room.
_LONGEST = 500
# They say where in the app one is. Any other value may quote an upload.
_PLACE = ("sample", "lesson", "lesson-step", "part", access.KEY)


def draw(session: Session) -> None:
    """Invite a class to this page. Call it last in a run, when the address is complete."""
    was_presenting, st.session_state[_WAS] = st.session_state.get(_WAS), session.is_presenting
    if not session.is_presenting or not (homes := _homes()):
        return
    if not was_presenting:  # it opens by itself once, and not over each new page
        st.session_state[_MENU] = True
    with st.container(key="joining"):
        menu = st.popover("Join", key=_MENU, on_change="rerun")
    if menu.open:
        with menu, st.container(key="invitation", gap="xsmall"):
            _invite(session, homes)


def _homes() -> list[str]:
    """Where others can reach the app: as this browser did, or else as `--host` allows."""
    used = urlsplit(st.context.url or "")
    if used.hostname and not access.is_only_for_this_computer(used.hostname):
        return [f"{used.scheme}://{used.netloc}{server.base_path()}"]
    return [
        home + server.base_path() for home in access.CURRENT.homes(st.get_option("server.port"))
    ]


def _invite(session: Session, homes: list[str]) -> None:
    import segno

    code, query, home = st.container(gap="xsmall"), st.query_params.to_dict(), homes[0]
    for name in ("present", "guess"):  # a guess would give the answer away
        query.pop(name, None)
    if len(homes) > 1:
        home = st.selectbox("This computer's address on the room's network", homes)
    remark = "The code opens what is on this screen, without your selection, sets and pins."
    if "upload" in query and not st.checkbox(
        "Share my upload: whoever scans can read it", key=f"share-{session.key}"
    ):
        query, remark = _only(query, *_PLACE), "It opens a sample. Your upload stays private."
    if len(urlencode(query)) > _LONGEST:
        query = _only(query, "upload", *_PLACE)
        remark = "The settings are too long for a code, so it opens the corpus without them."
    link = f"{home}/{session.page}?{urlencode(query)}".rstrip("?")
    picture = segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
    with code:
        st.html(f'<img alt="A QR code of the link" src="{picture}">')
        address = f"{home}/{session.page}?{urlencode(_only(query, access.KEY))}"
        messages.sentence(address.removeprefix("http://").rstrip("/?"), "address")
        messages.aside(remark)


def _only(query: Mapping[str, str], *names: str) -> dict[str, str]:
    return {name: value for name, value in query.items() if name in names}
