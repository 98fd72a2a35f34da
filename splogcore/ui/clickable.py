"""HTML of our own making, whose buttons report back. Streamlit's would read names as Markdown."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from splogcore.figures.browser import loader

_CHARTS = loader("chart.js")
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
    """Show `html` from `figures.snippets`. Returns the pick in the run that a click starts."""
    component = st.components.v2.component(
        "splog_clickable",
        html='<div class="splog-clickable"></div>',
        js=_SCRIPT,
        isolate_styles=False,
    )
    report = partial(_report, key, on_pick)
    picked: str | None = component(key=key, data=html, on_picked_change=report).get("picked")
    return picked


def charts(key: str, scene: dict[str, str], on_pick: Callable[[str], object] = str) -> None:
    """Draw charts. `scene` holds the JSON of `chart_scene` as its `drawing`."""
    component = st.components.v2.component("splog_charts", js=_CHARTS, isolate_styles=False)
    component(key=key, data=scene, on_picked_change=partial(_report, key, on_pick))


def _report(key: str, on_pick: Callable[[str], object]) -> None:
    if (picked := st.session_state[key].get("picked")) is not None:
        on_pick(picked)
