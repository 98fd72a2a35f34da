"""The same, with real documents."""

import numpy as np

from splogcore.latent.view import project
from splogcore.lessons.bench import DIMENSIONS, Bench, require
from splogcore.lessons.charts import Sphere
from splogcore.lessons.course import common
from splogcore.lessons.course.common import balanced, share_map
from splogcore.lessons.experiments import shadow
from splogcore.lessons.experiments.tools import unit_rows
from splogcore.lessons.lesson import (
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
    numbers,
)
from splogcore.values.wording import percent


def _depths(bench: Bench) -> dict[str, str]:
    most = balanced(bench).dimensions
    require(most >= 3, "Its documents span only two dimensions, so a map loses nothing of them.")
    return numbers([n for n in (3, 5, 10, DIMENSIONS) if n <= most]) | {"all": "all"}


def _text(bench: Bench, depth: str) -> Figure:
    space, kept = balanced(bench), None if depth == "all" else int(depth)
    xy, xyz = shadow.shadows(space, kept), unit_rows(space.documents.scores[:, :3])
    sphere = Sphere("If there were only three dimensions", xyz, colour_by=common.colours(bench))
    disc = share_map(
        f"The shadows, counting {depth} dimensions", common.documents(bench, xy, False), whole=True
    )
    caption = f"The median document is {percent(np.median(np.sum(xy**2, axis=1)))} shown."
    settings = (
        MapSettings(balanced(bench).recipe, "retained", dimensions=kept)
        if kept
        else MapSettings(space.recipe)
    )
    return Figure([sphere, disc], caption, settings)


def _fallen(bench: Bench) -> Finding:
    view, terms = project(balanced(bench)), len(bench.counts().terms)
    median, best = float(np.median(view.shown)), int(view.shown.argmax())
    moral = (
        "This is why Splog's map opens zoomed in, with rings for a scale. The pattern in it is "
        "real, but it is a small part of what each document says."
        if median < 0.5
        else "That is a lot. A corpus this small or this simple has few other ways to point."
    )
    return Finding(
        band(median, [0.2, 0.5], ["little", "some", "most"]),
        [
            f"The map shows {percent(median)} of the median document, and "
            f"{percent(view.shown[best])} of the best, {common.quoted(view.ids[best])}. A plane "
            f"chosen at random among {terms:,} dimensions would show {200 / terms:.2g}%.",
            moral,
        ],
    )


STEP = Step(
    name="text",
    title="The same, with real documents",
    opening="Documents are not random, and the SVD picks the plane that catches the most "
    "of them. (We first prepare the counts, in ways that later lessons explain.) "
    "If their three strongest dimensions were all they had, they would lie on "
    "this sphere. Now give them back the rest.",
    question="With every dimension counted, how much of a typical document does the best "
    "plane show?",
    guesses={
        "most": "More than half",
        "some": "A fifth to a half",
        "little": "Less than a fifth",
    },
    control=Control("Dimensions counted", _depths, "all"),
    figure=_text,
    finding=_fallen,
)
