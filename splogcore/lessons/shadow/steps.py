"""Why points fall toward the centre: on a sphere, then with real documents."""

from dataclasses import replace

import numpy as np

from splogcore.figures.charts import Axis, Dots, Line, Plot, Rule, Sphere, paired
from splogcore.latent.view import FLIPS, plane_view
from splogcore.lessons.common import (
    BALANCED,
    EXACT,
    as_on_the_map,
    balanced,
    colours,
    document_dots,
    documents_in_order,
    quoted,
    rounded,
    segments,
    share_map,
)
from splogcore.lessons.lesson import (
    DIMENSIONS,
    Claim,
    Conclusion,
    Control,
    Illustration,
    LessonCorpus,
    LessonStep,
    MapSettings,
    band,
    numbers,
    require,
)
from splogcore.lessons.shadow import experiments
from splogcore.values.arrays import unit
from splogcore.values.messages import percent

_SETTINGS = MapSettings(BALANCED)
_HALFWAY, _MANY = 60, 100


def _draw_sphere(data: LessonCorpus, degrees: str) -> Illustration:
    arrow, others = experiments.tilted(float(degrees)), experiments.random_directions(3, 40)
    tip = arrow.vector[None, :2]
    disc = share_map(
        "Its shadow, from above",
        Dots(others[:, :2], ink="grey", name="other arrows' shadows"),
        Line(segments(np.zeros(2), tip), ink="text"),
        Dots(tip, look="marked", ink="text", name="the arrow's shadow"),
        whole=True,
    )
    caption = (
        f"At {degrees}°, the shadow's length is {rounded(1 - arrow.shortening)}, and the tip's "
        f"height is {rounded(arrow.vector[2])}."
    )
    spoiler = f"Their squares: {percent(arrow.shown)} shown, {percent(1 - arrow.shown)} lost."
    return Illustration(
        [Sphere("Arrows of length 1", others, arrow.vector), disc], caption, _SETTINGS, spoiler
    )


def _conclude_sphere(data: LessonCorpus) -> Conclusion:
    arrow = experiments.tilted(_HALFWAY)
    length = rounded(1 - arrow.shortening)
    return Conclusion(
        band(arrow.shown, [0.375, 0.625], ["quarter", "half", "three-quarters"]),
        [
            f"The shadow's length is {length}, and {length}² = {rounded(arrow.shown)}. The other "
            f"{percent(1 - arrow.shown)} is in the height, which you cannot see from above.",
            "So square a point's distance from the centre, and you have its share shown. A point "
            "on the rim is all there. One at the centre points straight at you.",
        ],
        Claim(
            "loose",
            "These lessons also test a paper by David Powers. For a shadow that ends at (x, y), it "
            f"says that the arrow is shortened by 1 − √(x + y), here {rounded(arrow.by_the_paper)}"
            f". That needs squares: 1 − √(x² + y²) gives the true {rounded(arrow.with_squares)}.",
        ),
    )


SPHERE_STEP = LessonStep(
    name="sphere",
    title="A map is a shadow",
    opening="Draw each document as an arrow of length 1. With only three words, the tips would "
    "lie on a sphere. Light it from above: the shadows on the disc through its middle are the "
    "map. By Pythagoras, shadow² + height² = 1. We call the first part the share shown, and the "
    "second the share lost.",
    question="Tilt the arrow up until its shadow reaches just halfway to the rim. What share of "
    "it is shown?",
    guesses={"quarter": "A quarter", "half": "Half", "three-quarters": "Three quarters"},
    control=Control("Tilt", numbers(range(0, 91, 15), "°"), str(_HALFWAY), "slider", "30"),
    illustration=_draw_sphere,
    conclusion=_conclude_sphere,
    simulated=True,
)


def _draw_crowd(data: LessonCorpus, dimensions: str) -> Illustration:
    vectors = experiments.random_directions(int(dimensions))
    title = f"The shadows of {len(vectors)} random directions in {int(dimensions):,} dimensions"
    caption = f"On average, {percent(experiments.mean_shown(vectors))} of each is shown."
    return Illustration([share_map(title, Dots(vectors[:, :2]), whole=True)], caption, _SETTINGS)


def _conclude_crowd(data: LessonCorpus) -> Conclusion:
    few, many = (experiments.mean_shown(experiments.random_directions(n)) for n in (3, _MANY))
    return Conclusion(
        band(many, [0.1, 0.8], ["centre", "spread", "rim"]),
        [
            f"In three dimensions the map shows {percent(few)} of the average arrow. In {_MANY} "
            f"it shows {percent(many)}. A random arrow is shared about equally among the "
            f"dimensions, and the map keeps only 2 of the {_MANY}.",
            "Nothing has shrunk: every arrow still has length 1. There are just so many other "
            "ways to point.",
        ],
    )


CROWD_STEP = LessonStep(
    name="crowd",
    title="A sphere with more dimensions",
    opening="Real text has a dimension for every word. Nobody can picture that sphere, but its "
    "shadow is as easy to draw as before: keep two coordinates and drop the rest. Start with "
    "arrows that point in random directions.",
    question=f"Where do the shadows fall in {_MANY} dimensions?",
    guesses={
        "rim": "Near the rim",
        "spread": "All over the disc",
        "centre": "Near the centre",
    },
    control=Control(
        "Dimensions", numbers([2, 3, 5, 10, 30, _MANY, 1000]), str(_MANY), "slider", "3"
    ),
    illustration=_draw_crowd,
    conclusion=_conclude_crowd,
    simulated=True,
)


def _depths(data: LessonCorpus) -> dict[str, str]:
    most = balanced(data).dimensions
    require(most >= 3, "Its documents span only two dimensions, so a map loses nothing of them.")
    return numbers([n for n in (3, 5, 10, DIMENSIONS) if n <= most]) | {"all": "all"}


def _draw_text(data: LessonCorpus, depth: str) -> Illustration:
    space, kept = balanced(data), None if depth == "all" else int(depth)
    flip = as_on_the_map(data, space).flip
    xy = experiments.shadows(space, kept) * FLIPS[flip]
    xyz = unit(space.documents.scores[:, :3])
    xyz[:, :2] *= FLIPS[flip]
    sphere = Sphere("If there were only three dimensions", xyz, colour_by=colours(data))
    disc = share_map(
        f"The shadows, counting {depth} dimensions", document_dots(data, xy), whole=True
    )
    caption = (
        f"The median, or middle, document is {percent(np.median(np.sum(xy**2, axis=1)))} shown."
    )
    settings = MapSettings(
        space.recipe, "retained" if kept else "share", flip=flip, dimensions=kept
    )
    return Illustration([sphere, disc], caption, settings)


def _conclude_text(data: LessonCorpus) -> Conclusion:
    view, terms = plane_view(balanced(data)), len(data.counts().terms)
    median, best = float(np.median(view.shown)), int(view.shown.argmax())
    moral = (
        "This is why Splog's map opens zoomed in, with rings for a scale. The pattern in it is "
        "real, but it is a small part of what each document says."
        if median < 0.5
        else "That is a lot. A corpus this small or this simple has few other ways to point."
    )
    return Conclusion(
        band(median, [0.2, 0.5], ["little", "some", "most"]),
        [
            f"The map shows {percent(median)} of the median document, and "
            f"{percent(view.shown[best])} of the best, {quoted(view.ids[best])}. A plane "
            f"chosen at random among {terms:,} dimensions would show {200 / terms:.2g}%.",
            moral,
        ],
    )


TEXT_STEP = LessonStep(
    name="text",
    title="The same, with real documents",
    opening="Documents are not random, and the SVD picks the plane on which their shadows are "
    "longest. (We first prepare the counts, in ways that later lessons explain.) If they had only "
    "their three strongest dimensions, they would lie on this sphere. Now give them back the "
    "rest.",
    question="With every dimension counted, how much of a typical document does the best "
    "plane show?",
    guesses={
        "most": "More than half",
        "some": "A fifth to a half",
        "little": "Less than a fifth",
    },
    control=Control("Dimensions counted", _depths, "all"),
    illustration=_draw_text,
    conclusion=_conclude_text,
)


def _kept(data: LessonCorpus) -> dict[str, str]:
    return numbers(range(1, balanced(data).dimensions + 1))


def _draw_root(data: LessonCorpus, kept: str) -> Illustration:
    space = balanced(data)
    rows = experiments.rows_of_u(space, int(kept))
    dots = replace(documents_in_order(data, rows.lengths), spoiler=True)
    layers = [dots, Rule("y", rows.predicted, ink="text", name="an equal share, √(K/N)")]
    x = Axis("Documents, in order", (1, len(rows.lengths)))
    plot = Plot(
        "The length of each document's row", layers, x, Axis("Length", (0, rows.lengths.max()))
    )
    caption = (
        f"An equal share would give every row a length of √({kept}/{len(rows.lengths):,}) = "
        f"{rounded(rows.predicted, 3)}."
    )
    spoiler = "The dots are their real lengths."
    return Illustration(
        [plot],
        caption,
        MapSettings(space.recipe, "orthonormal", dimensions=int(kept)),
        spoiler,
    )


def _conclude_root(data: LessonCorpus) -> Conclusion:
    rows = experiments.rows_of_u(balanced(data), 2)
    is_each = np.ptp(rows.lengths) < 0.01 * rows.predicted
    is_average = abs(rows.root_mean_square - rows.predicted) < np.sqrt(EXACT)
    shortest, longest = (
        f"{rounded(rows.lengths[row], 3)} for {quoted(data.counts().ids[row])}"
        for row in (rows.lengths.argmin(), rows.lengths.argmax())
    )
    return Conclusion(
        "each" if is_each else "average" if is_average else "neither",
        [
            f"With two axes, the lengths run from {shortest} to {longest}. The more a document "
            "has of those axes, the larger its share.",
            "But square the lengths, average them and take the root, and you get "
            f"{rounded(rows.root_mean_square, 3)}, which is √(2/{len(rows.lengths):,}). The total "
            "is fixed, so what one document gains, others lose.",
        ],
        Claim("loose", "Its √(K/N) is only that average. Any one row can be far from it."),
    )


ROOT_STEP = LessonStep(
    name="root",
    title="Does every document get an equal share?",
    opening="The SVD gives a table of how much of each axis each document has. It is called U: a "
    "row for each of the N documents, a column for each axis. Every column is scaled so that its "
    "squares add up to 1. Keep K columns, and the squares add up to K. An equal share is K/N, "
    "which would make each row an arrow of length √(K/N).",
    question="Powers' paper says that the rows have that length. Do they?",
    guesses={
        "each": "Yes, every one",
        "average": "Only on average",
        "neither": "Not even on average",
    },
    control=Control("K, the axes kept", _kept, "", "slider", "2"),
    illustration=_draw_root,
    conclusion=_conclude_root,
)


def _draw_renormalize(data: LessonCorpus, scale: str) -> Illustration:
    space = balanced(data)
    rim, view = data.run(experiments.rim_neighbours, space), as_on_the_map(data, space, scale)
    dots = document_dots(data, view.xy)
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
    return Illustration(
        [chart, likeness], caption, MapSettings(space.recipe, scale, flip=view.flip)
    )


def _conclude_renormalize(data: LessonCorpus) -> Conclusion:
    rim = data.run(experiments.rim_neighbours, balanced(data))
    margin = max(0.1 * abs(rim.outer), 0.002)
    answer = band(rim.inner - rim.outer, [-margin, margin], ["less", "same", "more"])
    moral = (
        "A short shadow's direction says little about its document. The radius was the warning, "
        "and renormalizing threw it away."
        if answer == "less"
        else "So here the short shadows were no worse a guide than the long. Even so, the "
        "renormalized map no longer says how much it leaves out."
    )
    return Conclusion(
        answer,
        [
            f"On the rim, neighbours seem to have a cosine of {rounded(rim.rim_cosine)}, where 1 "
            f"means the same words. Their true cosine is {rounded(rim.outer, 3)} for the quarter "
            f"that had the longest shadows, and {rounded(rim.inner, 3)} for the quarter with the "
            "shortest.",
            moral,
        ],
        Claim(
            "holds",
            "It advises against renormalizing a map, since the radius tells you what is not shown.",
        ),
    )


RENORMALIZE_STEP = LessonStep(
    name="renormalize",
    title="What renormalizing hides",
    opening="A huddle at the centre looks untidy, and it is tempting to stretch every shadow back "
    "to length 1. That is called renormalizing. Then all the documents stand on the rim, each "
    "with a close neighbour.",
    question="Take the documents that came from near the centre. Are they as like their "
    "new neighbours as the others are?",
    guesses={"less": "Less alike", "same": "Just as alike", "more": "More alike"},
    control=Control(
        "Shadows", {"share": "as they fall", "renormalized": "renormalized"}, "renormalized"
    ),
    illustration=_draw_renormalize,
    conclusion=_conclude_renormalize,
)
