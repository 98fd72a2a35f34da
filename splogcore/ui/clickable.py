"""HTML of our own making, whose buttons report back. Streamlit's would read names as Markdown."""

from collections.abc import Callable
from typing import cast

from splogcore.ui import components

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
    box = '<div class="splog-clickable"></div>'
    heard = components.mount("clickable", key, html, script=_SCRIPT, html=box, picked=on_pick)
    return cast(str | None, heard.get("picked"))


def charts(key: str, scene: dict[str, str], on_pick: Callable[[str], object] = str) -> None:
    """Draw charts. `scene` holds the JSON of `chart_scene` as its `drawing`."""
    components.mount("chart", key, scene, picked=on_pick)
