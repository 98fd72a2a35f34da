"""How evenly do the points spread?"""

import numpy as np

from splogcore.latent.space import Space
from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Line, Plot
from splogcore.lessons.course import common
from splogcore.lessons.experiments import scales
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
)
from splogcore.transform.recipe import Recipe
from splogcore.values.wording import percent

_SPREADS = {"none": "counts", "log": "log", "rank": "rank", "reciprocal": "reciprocal"}


def _spread_space(bench: Bench, distortion: str) -> Space:
    return bench.space(Recipe(size="l1", distortion=distortion, demean="both"))


def _evenness(bench: Bench, distortion: str) -> scales.Evenness:
    return scales.evenness(_spread_space(bench, distortion).documents.scores)


def _spread(bench: Bench, distortion: str) -> Figure:
    space = _spread_space(bench, distortion)
    view = common.facing(space, _spread_space(bench, "none"), "principal")
    score, xs, ys = scales.evenness(view.xy)
    grid = np.array(
        [[[x, ys[0]], [x, ys[-1]]] for x in xs] + [[[xs[0], y], [xs[-1], y]] for y in ys]
    )
    layers = [Line(grid, "faint", ink="grey"), common.documents(bench, view.xy, False)]
    plot = Plot(
        f"L1, {_SPREADS[distortion]}, both demeanings",
        layers,
        Axis("Axis 1", ticks=[]),
        Axis("Axis 2", ticks=[]),
        "equal",
    )
    caption = (
        f"The points are as spread out as if they filled {percent(score)} of the cells equally."
    )
    return Figure([plot], caption, MapSettings(space.recipe, "principal", flip=view.flip))


def _evenest(bench: Bench) -> Finding:
    scores = {name: _evenness(bench, name).score for name in _SPREADS}
    order = sorted(scores, key=scores.__getitem__, reverse=True)
    told = ", ".join(f"{_SPREADS[name]} {percent(scores[name])}" for name in order)
    all_better = all(scores[name] > scores["none"] for name in order if name != "none")
    return Finding(
        order[0],
        [
            f"From most even to least: {told}. A few points either way mean little, since they "
            "depend on the grid.",
            "On a poor scale a few extreme documents set the frame, and the rest huddle into "
            "what looks like a cluster. But evenness is a hint and not a goal: real groups make "
            "a map uneven too.",
        ],
        Claim(
            "holds" if all_better else "not here",
            "It expects log, rank and reciprocal each to spread the points more evenly than "
            "plain counts.",
        ),
    )


STEP = Step(
    name="spread",
    title="How evenly do the points spread?",
    opening="Powers offers a test by eye: on a good scale, the points spread evenly. To "
    "put a number on it, lay a grid over the map and ask how equally its cells "
    "share the points.",
    question="Which scale spreads these documents most evenly?",
    guesses={name: label.capitalize() for name, label in _SPREADS.items()},
    control=Control("Distortion", _SPREADS, "log"),
    figure=_spread,
    finding=_evenest,
)
