"""The app's own map in an HTML file, which asks nothing of any server."""

import base64
import json
from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from splogcore.figures import SCRIPTS
from splogcore.figures.look import Look
from splogcore.figures.map_scene import drawn_rows, map_scene, packed_rows, point_texts
from splogcore.figures.paths import periods_scene
from splogcore.latent.space import Space
from splogcore.latent.view import View


def web_page(space: Space, view: View, look: Look) -> str:
    heading = f"<h1>{escape(look.title)}</h1>" if look.title else ""
    body = f'{heading}<noscript>This map needs JavaScript.</noscript><main id="map"></main>'
    return "".join(page_in_parts(look.title or "Splog map", body, page_scene(space, view, look)))


def page_scene(space: Space, view: View, look: Look) -> dict[str, Any]:
    """Pack a map for a saved page. A hidden point leaves no word of itself in it."""
    texts = point_texts(view, look.colouring, look.label)
    for row in np.flatnonzero(look.hidden[drawn_rows(len(view.ids))]).tolist():
        for column in filter(None, texts.values()):
            column[row] = ""
    return map_scene(space, view, look.colouring, look.layout, look.chance) | {
        **periods_scene(look.periods, view, look.layout),
        "key": "map",
        "picture": "exported",
        "labels": look.show_labels,
        "texts": texts,
        "terms": look.terms,
        "places": look.places,
        "hidden": packed_rows(look.hidden),
        "screen": look.screen.to_scene(zoom=1, off=1, period=1),
    }


def page_in_parts(title: str, body: str, scene: dict[str, Any], styles: str = "") -> Iterator[str]:
    """Yield a web page in parts. `body` is HTML, with an element whose id is map."""
    scripts = sorted(SCRIPTS.glob("*.js"))
    before, after = (SCRIPTS.parent / "web_page.html").read_text("utf-8").split("$scene")
    styles = (SCRIPTS / "map.css").read_text("utf-8") + styles
    yield Template(before).substitute(title=escape(title), styles=styles, body=body)
    for part in json.JSONEncoder(ensure_ascii=False).iterencode(scene):
        yield part.replace("<", "\\u003c")  # so that no label can end its script
    modules = json.dumps({"imports": {js.name: _inlined(js) for js in scripts}})
    yield Template(after).substitute(modules=modules)


def _inlined(script: Path) -> str:
    """An address that holds the script itself, which imports the others by their bare names."""
    text = script.read_text("utf-8")
    encoded = base64.b64encode(text.replace('from "./', 'from "').encode())
    return f"data:text/javascript;base64,{encoded.decode()}"
