"""The app's own map as one HTML file, which asks nothing of any server."""

import base64
import json
import re
from string import Template

from splogcore.figures.browser import PLOTLY, SCRIPTS
from splogcore.figures.look import Look
from splogcore.figures.map_scene import map_scene, point_texts, sampling_notice
from splogcore.figures.reading_aid import how_to_read
from splogcore.latent.space import Space
from splogcore.latent.view import View

_IMPORT = re.compile(r'from "\./([\w-]+\.js)"')
_PLOTLY_ADDRESS = 'new URL("plotly.js", import.meta.url)'


def web_page(space: Space, view: View, look: Look) -> str:
    scene = map_scene(space, view, look.colour, look.kept) | {
        "key": "map",
        "picture": "exported",
        "labels": look.show_labels,
        "texts": point_texts(view, look.colour, look.label),
        "terms": look.terms,
    }
    content = {
        "scene": scene,
        "sentence": how_to_read(view),
        "notices": [*sampling_notice(view), *view.notices],
    }
    return Template((SCRIPTS.parent / "web_page.html").read_text("utf-8")).substitute(
        styles=(SCRIPTS / "map.css").read_text("utf-8"),
        plotly=PLOTLY.read_text("utf-8"),
        modules=json.dumps({"imports": _modules()}),
        # With no < in it, no label can end its script.
        content=json.dumps(content, ensure_ascii=False).replace("<", "\\u003c"),
    )


def _modules() -> dict[str, str]:
    """map.js and all that it imports, by name, each as an address that holds the script itself."""
    modules: dict[str, str] = {}
    waiting = ["map.js"]
    while waiting:
        if (name := waiting.pop()) in modules:
            continue
        script = (SCRIPTS / name).read_text("utf-8")
        waiting += _IMPORT.findall(script)
        # Plotly is in the page already, so map.js is given nothing to load.
        script = _IMPORT.sub(r'from "\1"', script).replace(
            _PLOTLY_ADDRESS, '"data:text/javascript,"'
        )
        modules[name] = "data:text/javascript;base64," + base64.b64encode(script.encode()).decode()
    return modules
