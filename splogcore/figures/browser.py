"""The scripts that draw in the browser, and their styles."""

from pathlib import Path

SCRIPTS = Path(__file__).parent / "scripts"


def loader(script: str) -> str:
    """A component that fetches `script` from the app once, and calls its `show` and `remove`."""
    # The address is relative to the page, so that it also works behind a proxy.
    return f"""
const loaded = import(new URL("splog/{script}", location.href));
export default function (component) {{
  loaded.then((script) => script.show(component));
  return () => loaded.then((script) => script.remove(component));
}}
"""
