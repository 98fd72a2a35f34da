"""Put a script of our own on the page, and hear what it reports."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

# The address is relative to the page, so that it also works behind a proxy.
_LOADER = """
const loaded = import(new URL("splog/%s.js", location.href));
export default function (component) {
  loaded.then((script) => script.show(component));
  return () => loaded.then((script) => script.remove(component));
}
"""


def mount(
    name: str,
    key: str,
    data: object = None,
    *,
    script: str = "",
    html: str | None = None,
    is_isolated: bool = False,
    **handlers: Callable[[Any], object],
) -> Any:
    """Show `data` by `script`, or else by the module `name`, which the browser fetches once.

    Each handler gets what is reported under its name, before the run that the report starts.
    Returns the reports. Streamlit keeps only those that have a handler.
    """

    def hear(event: str) -> None:
        if (value := st.session_state[key].get(event)) is not None:
            handlers[event](value)

    component = st.components.v2.component(
        f"splog_{name}", html=html, js=script or _LOADER % name, isolate_styles=is_isolated
    )
    callbacks: dict[str, Any] = {f"on_{event}_change": partial(hear, event) for event in handlers}
    return component(key=key, data=data, **callbacks)
