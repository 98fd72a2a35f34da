"""HTML of our own making, whose buttons report back. Streamlit's would read names as Markdown."""

from collections.abc import Callable

import streamlit as st

_SCRIPT = """
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".splog-clickable");
  if (root.html !== data) root.innerHTML = root.html = data;
  // A dialog lies outside the element that carries the theme.
  const isDark = getComputedStyle(root).color.match(/[0-9]+/g)[1] > 128;
  root.style.colorScheme = isDark ? "dark" : "light";
  root.onclick = ({ target }) => {
    const button = target.closest("[data-pick]");
    if (button) setTriggerValue("picked", button.dataset.pick);
  };
}
"""


def draw(key: str, html: str, on_pick: Callable[[str], object] = str) -> str | None:
    """Returns the pick in the run that a click starts. `html` comes from `figures.snippets`."""

    def report() -> None:
        if (picked := st.session_state[key].get("picked")) is not None:
            on_pick(picked)

    component = st.components.v2.component(
        "splog_clickable",
        html='<div class="splog-clickable"></div>',
        js=_SCRIPT,
        isolate_styles=False,
    )
    picked: str | None = component(key=key, data=html, on_picked_change=report).get("picked")
    return picked
