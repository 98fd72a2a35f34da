"""How an exported map is dressed, with every choice settled."""

from typing import Any, NamedTuple

from splogcore.analysis.chance import Chance
from splogcore.analysis.questions.periods import Periods
from splogcore.figures.colours import Colouring
from splogcore.figures.places import Place
from splogcore.figures.screen import Screen
from splogcore.values.arrays import Floats, Mask


class Look(NamedTuple):
    title: str
    colouring: Colouring
    label: str  # as point_names takes it
    show_labels: bool
    terms: dict[str, Any] | None  # the strongest, to be set among documents
    layout: Floats | None  # UMAP's places, instead of the view's
    chance: Chance | None
    places: list[Place]
    periods: Periods | None
    hidden: Mask
    screen: Screen
