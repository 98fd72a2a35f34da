"""What renormalizing hides."""

from splogcore.latent.view import project
from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Dots, Plot
from splogcore.lessons.course import common
from splogcore.lessons.course.common import balanced, figure, paired, share_map
from splogcore.lessons.experiments import shadow
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
)


def _rim(bench: Bench, scale: str) -> Figure:
    space = balanced(bench)
    rim, xy = bench.run(shadow.rim_neighbours, space), project(space, scale=scale).xy
    dots = common.documents(bench, xy, False)
    chart = share_map("The map", dots, whole=True)
    caption = "Distance from the centre says how much of each document is shown."
    if scale != "share":
        x, y = (Axis(f"Axis {n}", (-1, 1), ticks=[]) for n in (1, 2))
        chart = Plot("The map, renormalized", [dots], x, y, "equal")
        caption = "Every document now looks as if all of it were shown."
    likeness = Plot(
        "How alike rim neighbours really are",
        [Dots(paired(100 * rim.shown, rim.likeness), ink="pink", spoiler=True)],
        Axis("Share of the document shown, %", (0, 100 * rim.shown.max())),
        Axis("Cosine with its neighbour, in all dimensions", (0, rim.likeness.max())),
    )
    return Figure([chart, likeness], caption, MapSettings(balanced(bench).recipe, scale))


def _hidden(bench: Bench) -> Finding:
    rim = bench.run(shadow.rim_neighbours, balanced(bench))
    margin = max(0.1 * abs(rim.outer), 0.002)
    answer = band(rim.inner - rim.outer, [-margin, margin], ["less", "same", "more"])
    moral = (
        "A short shadow's direction says little about its document. The radius was the warning, "
        "and renormalizing threw it away."
        if answer == "less"
        else "So here the short shadows were no worse a guide than the long. Even so, the "
        "renormalized map no longer says how much it leaves out."
    )
    return Finding(
        answer,
        [
            f"On the rim, neighbours seem to have a cosine of {figure(rim.rim_cosine)}. In all "
            f"dimensions it is {figure(rim.outer, 3)} for the quarter that was best shown, and "
            f"{figure(rim.inner, 3)} for the quarter that came from nearest the centre.",
            moral,
        ],
        Claim(
            "holds",
            "It advises against renormalizing a map, since the radius tells you what is not shown.",
        ),
    )


STEP = Step(
    name="renormalize",
    title="What renormalizing hides",
    opening="A huddle at the centre looks untidy, and it is tempting to stretch every "
    "shadow back to length 1. Then all the documents stand on the rim, each with a close "
    "neighbour.",
    question="Take the documents that came from near the centre. Are they as like their "
    "new neighbours as the others are?",
    guesses={"less": "Less alike", "same": "Just as alike", "more": "More alike"},
    control=Control(
        "Shadows", {"share": "as they fall", "renormalized": "renormalized"}, "renormalized"
    ),
    figure=_rim,
    finding=_hidden,
)
