"""What ICA does."""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Line, Plot
from splogcore.lessons.course import common
from splogcore.lessons.course.angles.shared import cloud
from splogcore.lessons.course.common import balanced, figure
from splogcore.lessons.experiments import angles
from splogcore.lessons.experiments.tools import EXACT
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
)
from splogcore.values.wording import percent

_STAGES = {"svd": "the SVD", "whitened": "whitened", "ica": "after ICA"}


def _ica(bench: Bench, stage: str) -> Figure:
    found = bench.run(angles.unmixing, balanced(bench))
    xy = {
        "svd": found.scores / found.scores[:, 0].std(),
        "whitened": found.whitened,
        "ica": found.independent,
    }[stage]
    reach = float(np.linalg.norm(found.whitened, axis=1).max())
    cross = angles.turned(
        reach * np.array([[[-1, 0], [1, 0]], [[0, -1], [0, 1]]]), found.degrees * (stage == "ica")
    )
    layers = [
        Line(cross, "dashed", ink="grey", name="the SVD's axes"),
        common.documents(bench, xy, False),
    ]
    plot = Plot(
        f"Two dimensions: {_STAGES[stage]}",
        layers,
        Axis(span=(-reach, reach)),
        Axis(span=(-reach, reach)),
        "equal",
    )
    captions = {
        "svd": f"Axis 2 has {percent(found.scores[:, 1].std() / found.scores[:, 0].std())} of the "
        "spread of axis 1.",
        "whitened": "Now both axes have a standard deviation of 1.",
        "ica": f"ICA has turned the whitened cloud by {figure(abs(found.degrees), 1)}°.",
    }
    settings = MapSettings(
        balanced(bench).recipe,
        "principal" if stage == "svd" else "orthonormal",
        rotate="ica" * (stage == "ica"),
    )
    return Figure([plot], captions[stage], settings)


def _only_a_turn(bench: Bench) -> Finding:
    found, rows = bench.run(angles.unmixing, balanced(bench)), cloud(bench)[0]
    turn = angles.change(found.whitened[rows], found.independent[rows])
    whitening = angles.change(found.scores[rows] / found.scores[:, 0].std(), found.whitened[rows])
    return Finding(
        band(turn.largest, [EXACT, 0.2], ["none", "little", "much"]),
        [
            f"The largest change in a distance is {percent(turn.largest)}. ICA turned the cloud "
            f"by {figure(abs(found.degrees), 1)}°, and did nothing else. Its axes may be easier "
            "to name, but every document keeps its neighbours.",
            "The whitening before it is another matter: that changed distances by up to "
            f"{percent(whitening.largest)}.",
        ],
        Claim(
            "loose",
            "It calls ICA a further rotation, of no use to a measure that ignores rotation. That "
            "is true of the whitened scores, U, and not of the usual ones, UΣ.",
        ),
    )


STEP = Step(
    name="ica",
    title="What ICA does",
    opening="Independent component analysis looks for axes that tell you as little as "
    "possible about one another. It begins by whitening: stretching each of the SVD's axes "
    "to the same spread. Then it searches.",
    question="How much does that search change the distances between the whitened points?",
    guesses={"much": "A lot", "little": "A little", "none": "Not at all"},
    control=Control("Stage", _STAGES, "ica"),
    figure=_ica,
    finding=_only_a_turn,
)
