"""Files that failed on their way here. Only the browser knows of them, so it is asked."""

import streamlit as st

from splogcore.reading.archives import is_junk
from splogcore.reading.decoding import encodable
from splogcore.values.corpus import SetAside
from splogcore.values.wording import shortened

_SCRIPT = """
export default function ({ data, setStateValue }) {
  const chips = document.querySelectorAll(`.st-key-${data} .stFileChip[aria-invalid]`);
  const told = (chip) => [
    chip.querySelector(".stFileChipName").title,
    chip.querySelector("[role=alert]")?.textContent ?? "",
  ];
  setStateValue("failed", [...chips].map(told));
}
"""


def failures(uploader_key: str) -> tuple[SetAside, ...] | None:
    """None until the browser has answered, which starts another run."""
    component = st.components.v2.component("splog_transit", js=_SCRIPT)
    answer = component(key=f"{uploader_key}-failed", data=uploader_key, on_failed_change=_nothing)
    if (failed := answer.get("failed")) is None:
        return None
    told = ((encodable(str(name)), encodable(str(why))) for name, why in failed)
    return tuple(SetAside(name, _reason(why)) for name, why in told if not is_junk(name))


def _reason(why: str) -> str:
    cause = shortened(why.rpartition("Error: ")[2].rstrip(". "), 100) or "no cause was given"
    return f"It did not reach the server ({cause}). Add it again under Corpus."


def _nothing() -> None:
    """Streamlit keeps only the values that have a callback."""
