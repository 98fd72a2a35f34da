"""How an exported map is dressed, with every choice settled."""

from typing import Any, NamedTuple

from splogcore.analysis.chance import Chance
from splogcore.figures.places import Place
from splogcore.values.arrays import Floats


class Look(NamedTuple):
    colour: str  # as map_scene takes it, and the label too
    label: str
    show_labels: bool
    kept: Floats | None  # each point's share of neighbours kept, if that is the colour
    terms: dict[str, Any] | None  # the strongest, to be set among documents
    layout: Floats | None  # UMAP's places, instead of the view's
    chance: Chance | None
    places: list[Place]
