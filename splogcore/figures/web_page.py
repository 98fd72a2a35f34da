"""The app's own map as one HTML file, which asks nothing of any server."""

import base64
import json
from pathlib import Path
from string import Template

from splogcore.figures.browser import PLOTLY, SCRIPTS
from splogcore.figures.look import Look
from splogcore.figures.map_scene import map_scene, point_texts
from splogcore.figures.reading_aid import notes_of
from splogcore.latent.space import Space
from splogcore.latent.view import View

_PLOTLY_ADDRESS = 'new URL("plotly.js", import.meta.url)'


def web_page(space: Space, view: View, look: Look) -> str:
    scene = map_scene(space, view, look.colour, look.kept, look.layout, look.chance) | {
        "key": "map",
        "picture": "exported",
        "labels": look.show_labels,
        "texts": point_texts(view, look.colour, look.label),
        "terms": look.terms,
        "places": look.places,
    }
    sentence, *notices = notes_of(view, look)
    content = {"scene": scene, "sentence": sentence, "notices": notices}
    scripts = sorted(SCRIPTS.glob("*.js"))
    return Template((SCRIPTS.parent / "web_page.html").read_text("utf-8")).substitute(
        styles=(SCRIPTS / "map.css").read_text("utf-8"),
        plotly=PLOTLY.read_text("utf-8"),
        modules=json.dumps({"imports": {js.name: _inlined(js) for js in scripts}}),
        # With no < in it, no label can end its script.
        content=json.dumps(content, ensure_ascii=False).replace("<", "\\u003c"),
    )


def _inlined(script: Path) -> str:
    """An address that holds the script itself, which imports the others by their bare names."""
    # Plotly is in the page already, so map.js is given nothing to load.
    text = script.read_text("utf-8").replace(_PLOTLY_ADDRESS, '"data:text/javascript,"')
    encoded = base64.b64encode(text.replace('from "./', 'from "').encode())
    return f"data:text/javascript;base64,{encoded.decode()}"
