"""Files on their way here. Only the browser knows which failed and which are to come."""

import streamlit as st

from splogcore.figures.browser import loader
from splogcore.reading.archives import is_junk
from splogcore.reading.decoding import encodable
from splogcore.values.corpus import SetAside
from splogcore.values.wording import shortened

_LOADER = loader("transit.js")


def failures(uploader_key: str, arrived: int) -> tuple[SetAside, ...] | None:
    """None until the browser says that all have come. It keeps any more for the next uploader."""
    component = st.components.v2.component("splog_transit", js=_LOADER)
    answer = component(key=f"transit-{uploader_key}", data=uploader_key, on_told_change=_nothing)
    if not (told := answer.get("told")) or told["arrived"] > arrived:
        return None
    failed = ((encodable(str(name)), encodable(str(why))) for name, why in told["failed"])
    return tuple(SetAside(name, _reason(why)) for name, why in failed if not is_junk(name))


def _reason(why: str) -> str:
    cause = shortened(why.rpartition("Error: ")[2].rstrip(". "), 100) or "no cause was given"
    return f"It did not reach the server ({cause}). Add it again under Corpus."


def _nothing() -> None:
    """Streamlit keeps only the values that have a callback."""
