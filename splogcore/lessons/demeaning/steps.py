"""What the mean does to axis 1, to the other means, to the rank and to the error."""

import numpy as np

from splogcore.figures.charts import Axis, Dots, Line, Plot, Rule, paired
from splogcore.latent.space import Space
from splogcore.lessons.common import (
    corner_table,
    document_dots,
    documents_in_order,
    facing,
    rounded,
    share_map,
    spectrum,
)
from splogcore.lessons.demeaning import experiments
from splogcore.lessons.lesson import (
    Claim,
    Conclusion,
    Control,
    Illustration,
    LessonCorpus,
    LessonStep,
    MapSettings,
    band,
    numbers,
)
from splogcore.transform.recipe import Recipe
from splogcore.values.arrays import Floats
from splogcore.values.messages import StepError, counted, percent

_MOST_KEPT = 5
_BEFORE = {
    "counts": ("raw counts", Recipe(demean="terms")),
    "l1": ("L1", Recipe(size="l1", demean="terms")),
    "log": ("L1, then log", Recipe(size="l1", distortion="log", demean="terms")),
    "idf": ("L1, then IDF", Recipe(size="l1", weight="idf", demean="terms")),
}
_WAYS = {"none": "nothing", "documents": "documents", "terms": "terms", "both": "both"}
_MEANS = (0.1, 0.25, 0.5, 1, 1.5, 2, 3)


def _fitted_rates(data: LessonCorpus, demean: str) -> Space:
    return data.space(Recipe(size="l1", demean=demean), _MOST_KEPT)


def _draw_axis(data: LessonCorpus, demean: str) -> Illustration:
    space = _fitted_rates(data, demean)
    view = facing(space, _fitted_rates(data, "none"))
    mean = data.run(experiments.mean_direction, space)[None, :]
    average = Dots(mean, ["the average"], 1, look="marked", ink="orange", spoiler=True)
    title = "Rates" if demean == "none" else "Rates, less the average document"
    chart = share_map(title, document_dots(data, view.xy), average, whole=True)
    across, up = map(percent, view.axis_shares)
    caption = f"Axis 1 shows {across} of the table, and axis 2 shows {up}."
    return Illustration([chart], caption, MapSettings(space.recipe, flip=view.flip))


def _conclude_axis(data: LessonCorpus) -> Conclusion:
    plain, centred = _fitted_rates(data, "none"), _fitted_rates(data, "terms")
    cosine = abs(data.run(experiments.mean_direction, plain)[0])
    promoted = abs(float(plain.loadings[:, 1] @ centred.loadings[:, 0]))
    moral = (
        "It says only that these documents use the same language. Half the map is spent on what "
        "they share."
        if cosine >= 0.8
        else "These documents share so few words that their average is weak, and a topic "
        "outweighs it."
    )
    after = (
        "The old axis 2 has moved up, and made room for a new one."
        if promoted >= 0.8
        else "Both axes now go to differences."
    )
    return Conclusion(
        "mean" if cosine >= 0.8 else "contrast",
        [
            f"The cosine between axis 1 and the average document is {rounded(cosine, 4)}. {moral}",
            f"Now switch demeaning on. The new axis 1 has a cosine of {rounded(promoted)} with the "
            f"old axis 2. {after} A large share shown is not the same as a useful map.",
        ],
    )


AXIS_STEP = LessonStep(
    name="axis",
    title="What is axis 1?",
    opening="Axis 1 is the direction from the origin along which the documents reach farthest. "
    "Counts are never negative, so all the documents lie off to one side. Demeaning, or taking "
    "out the mean, subtracts each column's average. That moves the origin into their midst.",
    question="Without demeaning, where does axis 1 point?",
    guesses={
        "contrast": "Along the biggest difference in topic",
        "mean": "At the average document",
    },
    control=Control("Demean", {"none": "no", "terms": "yes"}),
    illustration=_draw_axis,
    conclusion=_conclude_axis,
)


def _rows_with_a_mean(data: LessonCorpus, recipe: Recipe) -> int | None:
    try:
        means = data.run(experiments.means_left, data.counts(), recipe).documents
    except StepError:
        return None
    return int(np.count_nonzero(means))


def _draw_free(data: LessonCorpus, before: str) -> Illustration:
    label, recipe = _BEFORE[before]
    means = data.run(experiments.means_left, data.counts(), recipe).documents
    reach = float(np.abs(means).max()) or 0.1
    dots = documents_in_order(data, means)
    y = Axis("The row's mean, relative to its cells' size", (-reach, reach))
    plot = Plot(
        "Each document's mean, after demeaning only the terms",
        [Rule("y", 0, ink="grey"), dots],
        Axis("Documents, in order"),
        y,
    )
    caption = (
        f"From {label}: {np.count_nonzero(means):,} of {len(means):,} rows have a mean that is "
        "not zero."
    )
    return Illustration([plot], caption, MapSettings(recipe))


def _conclude_free(data: LessonCorpus) -> Conclusion:
    left = {name: _rows_with_a_mean(data, recipe) for name, (_, recipe) in _BEFORE.items()}
    total = len(data.counts().ids)
    with_idf = "IDF erases this table" if left["idf"] is None else f"with IDF, {left['idf']:,} do"
    return Conclusion(
        "zero" if not left["l1"] else "smaller",
        [
            f"After L1, {left['l1'] or 0:,} of the {total:,} rows keep a mean. L1 gave every row "
            "the same total, so the average row has that total too. Subtract it, and every total "
            "is zero.",
            "Anything that unsettles the totals spoils this. With a log in between, "
            f"{left['log'] or 0:,} rows keep a mean. IDF multiplies each word by a weight for its "
            f"rarity; {with_idf}.",
        ],
        Claim(
            "loose" if left["idf"] else "holds",
            "It says that after L1 one demeaning does the work of both, unless a step such as the "
            "log bends the counts."
            + (" But IDF bends nothing, and spoils it too." if left["idf"] else ""),
        ),
    )


FREE_STEP = LessonStep(
    name="free",
    title="Two kinds of mean",
    opening="A table has two kinds of mean: one down each term's column, and one along "
    "each document's row. Here we subtract only the terms' means, and watch what "
    "happens to the documents'. With raw counts, long documents stay above zero "
    "and short ones below.",
    question="First turn the counts into rates, with L1. What becomes of the documents' means?",
    guesses={
        "same": "They stay as they are",
        "smaller": "They shrink",
        "zero": "They are exactly zero",
    },
    control=Control(
        "Before demeaning", {name: label for name, (label, _) in _BEFORE.items()}, "l1"
    ),
    illustration=_draw_free,
    conclusion=_conclude_free,
)


def rank_illustration(data: LessonCorpus, title: str, recipe: Recipe) -> Illustration:
    square = data.run(experiments.square, data.counts(), recipe)
    digits = 1 if np.abs(square.piece.values).max() >= 5 else 2
    table = corner_table(title, data.counts(), square.piece, digits, means=True)
    charts = table, spectrum(square.singular_values)
    return Illustration(charts, f"The rank is {square.rank}.", MapSettings(recipe))


def _draw_rank(data: LessonCorpus, demean: str) -> Illustration:
    return rank_illustration(data, "A square corner of the table", Recipe(demean=demean))


def _conclude_rank(data: LessonCorpus) -> Conclusion:
    ranks = {
        way: data.run(experiments.square, data.counts(), Recipe(demean=way)).rank for way in _WAYS
    }
    cost = ranks["none"] - ranks["both"]
    return Conclusion(
        band(cost, [1, 2], ["none", "one", "two"]),
        [
            f"The rank goes from {ranks['none']} to {ranks['both']}. Once each column adds up to "
            "zero, the last row can be worked out from the others, and one singular value is "
            "exactly 0.",
            f"Demeaning only documents gives {ranks['documents']}, and only terms "
            f"{ranks['terms']}. The costs do not add. One demeaning makes a row redundant and the "
            "other a column, and a square that is one smaller each way has lost just one rank.",
        ],
        Claim(
            "holds" if cost == 1 else "not here",
            "It says that double demeaning shows as a loss of rank. The loss is one.",
        ),
    )


RANK_STEP = LessonStep(
    name="rank",
    title="The lost rank",
    opening="A table's rank is the number of patterns that it takes to rebuild it "
    "exactly: the number of singular values above zero. In a small square of counts we "
    "can see them all.",
    question="Demean both the documents and the terms. How far does the rank fall?",
    guesses={"none": "Not at all", "one": "By one", "two": "By two"},
    control=Control("Demean", _WAYS, "both"),
    illustration=_draw_rank,
    conclusion=_conclude_rank,
)


def _ratios(data: LessonCorpus) -> Floats:
    return experiments.error_ratios(_fitted_rates(data, "none"), _fitted_rates(data, "terms"))


def _draw_poisson(data: LessonCorpus, choice: str) -> Illustration:
    kept, own = int(choice), _ratios(data)
    ratios = [experiments.poisson_error_ratios(mean)[kept] for mean in _MEANS]
    layers = [
        Rule("y", 2, ink="grey", name="double"),
        Line(paired([0, _MEANS[-1]], [1, 1 + _MEANS[-1]]), "thin", name="1 + λ"),
        *(
            [Rule("y", float(own[kept]), ink="orange", name="this corpus, after L1")]
            if kept < len(own)
            else []
        ),
        Dots(paired(_MEANS, ratios), name="random Poisson counts"),
    ]
    y = Axis("Squared error without demeaning ÷ with", (0.9, 4))
    plot = Plot(
        f"The cost of leaving the mean in, with {counted(kept, 'dimension')} kept",
        layers,
        Axis("λ, the mean count in a cell"),
        y,
    )
    caption = f"At λ = 1, the error is {rounded(ratios[_MEANS.index(1)])} times as large."
    return Illustration([plot], caption, MapSettings(Recipe(size="l1"), dimensions=kept or None))


def _conclude_poisson(data: LessonCorpus) -> Conclusion:
    ratios, own = experiments.poisson_error_ratios(1), _ratios(data)
    on_corpus = (
        f"On this corpus the ratio is {rounded(own[0])} with nothing kept, and {rounded(own[2])} "
        "with two."
        if len(own) > 2
        else "This corpus fits a plane exactly once it is demeaned, so it has no such ratio."
    )
    return Conclusion(
        band(ratios[2], [1.2, 1.75], ["same", "half", "double"]),
        [
            f"With no dimension kept, the error is {rounded(ratios[0])} times as large. With two, "
            f"it is {rounded(ratios[2])} times: axis 1 soaks up the mean, as in step 1. "
            f"{on_corpus}",
            "So the mean costs at most one dimension. Among a hundred you would hardly miss it. "
            "On a map it is half of what you have.",
        ],
        Claim(
            "wrong",
            "It says that the error of a reduction tends to double without demeaning. The ratio "
            "is 1 + λ only when nothing is kept, and 2 only if λ is near 1.",
        ),
    )


POISSON_STEP = LessonStep(
    name="poisson",
    title="Does the mean double the error?",
    opening="A map's error is the part of the table's sum of squares that it leaves out. Powers "
    "argues that without demeaning, the error doubles. Scatter words at random, λ to a cell on "
    "average: such counts are called Poisson. A cell's square then averages λ² for the mean, plus "
    "λ for the scatter. At λ = 1, the mean is half of the table.",
    question="Keep two dimensions, at λ = 1. How much larger is the error if you do not demean?",
    guesses={
        "double": "About double",
        "half": "Half as much again",
        "same": "Hardly larger",
    },
    control=Control("Dimensions kept", numbers(range(_MOST_KEPT + 1)), "2", "slider"),
    illustration=_draw_poisson,
    conclusion=_conclude_poisson,
)
