"""The steps on the map: draw two patterns, and search in them."""

import numpy as np

from splogcore.figures.charts import Axis, Dots, Layer, Line, Plot, Rule, named_ticks, paired
from splogcore.figures.colours import HUES, Colouring, Swatch
from splogcore.latent.view import plane_view
from splogcore.lessons.common import (
    RAW,
    abridged,
    bars_across,
    first_words,
    labelled_documents,
    picked,
    plain_map,
    quoted,
    rounded,
    segments,
)
from splogcore.lessons.lesson import (
    Conclusion,
    Control,
    Illustration,
    LessonStep,
    MapSettings,
    band,
    numbers,
)
from splogcore.lessons.lesson_corpus import LessonCorpus
from splogcore.lessons.matrix import experiments
from splogcore.lessons.matrix.table_steps import space_of
from splogcore.lessons.tools import by_frequency
from splogcore.values.arrays import evenly
from splogcore.values.wording import counted, listed, percent

_FOUND = 0.9
_HAS, _LACKS = "has a word of the query", "has none"


def _draw_map(data: LessonCorpus, points: str) -> Illustration:
    space = space_of(data)
    if points == "terms":
        columns = by_frequency(space.counts)[: experiments.COLUMNS]
        names = picked(space.counts.terms, columns)
        dots = Dots(space.terms.scores_of(columns)[:, :2], names, len(names), ink="green")
        caption = "The commonest terms, on the same axes. A document points the way its words do."
    else:
        dots = labelled_documents(data, plane_view(space, scale="principal").xy)
        caption = "Each document is an arrow from the origin. Similar documents point the same way."
    arrows = Line(segments(np.zeros(2), dots.xy[evenly(len(dots.xy), 30)]), "thin", ink="grey")
    plot = plain_map(f"The {points}, two numbers each", arrows, dots)
    return Illustration([plot], caption, MapSettings(RAW, "principal", points))


def _conclude_map(data: LessonCorpus) -> Conclusion:
    space = space_of(data)
    share, terms = float(space.shares[:2].sum()), space.counts.terms
    leaders = [
        " and ".join(map(quoted, picked(terms, np.argsort(-np.abs(axis))[:2])))
        for axis in space.loadings.T[:2]
    ]
    return Conclusion(
        band(share, [0.25, 0.75], ["little", "half", "most"]),
        [
            f"Two numbers a document, in place of {len(terms):,}, keep {percent(share)} of that "
            "total, the table's sum of squares. No other two axes keep more: that is what the SVD "
            "is for.",
            f"Axis 1 leans most on {leaders[0]}; axis 2 on {leaders[1]}. Nobody chose those "
            f"words. The other {percent(1 - share)} is not in the picture, and lesson 2 is about "
            "where it went.",
        ],
    )


MAP_STEP = LessonStep(
    name="map",
    title="Two patterns make a map",
    opening="With two patterns kept, a document is just two numbers: how much it has of "
    "each. Call them x and y, and you can draw it. From now on we call a pattern an axis, "
    "or a dimension. Terms get two numbers as well.",
    question="To measure the table, square every count and add them up. Do the same to its "
    "blurred copy. How much of the total do two axes keep?",
    guesses={
        "little": "Under a quarter",
        "half": "Between a quarter and three quarters",
        "most": "Over three quarters",
    },
    control=Control("Show", {"documents": "documents", "terms": "terms"}),
    illustration=_draw_map,
    conclusion=_conclude_map,
)


def _ways(data: LessonCorpus) -> dict[str, str]:
    ranks = sorted({2, min(4, space_of(data).dimensions), space_of(data).dimensions})
    return {"words": "shared words"} | numbers(ranks, " dimensions")


def _search(data: LessonCorpus, rank: int | None = 2) -> experiments.Search:
    return data.run(experiments.search, space_of(data), rank)


def _ask_of_query(data: LessonCorpus) -> str:
    found = _search(data)
    return (
        f"We search for {quoted(found.query)}, and {np.sum(~found.shares_a_word):,} of the "
        f"documents have no word of the query. On the map, how many of them will score above "
        f"{_FOUND}?"
    )


def _ranking(data: LessonCorpus, found: experiments.Search) -> Plot:
    rows = experiments.telling_rows(_search(data))
    scores, has = found.cosines[rows], found.shares_a_word[rows]
    texts = [*map(rounded, scores)]
    bars = [
        bars_across(scores, has, texts, ink="blue", name=_HAS),
        bars_across(scores, ~has, texts, ink="orange", name=_LACKS),
    ]
    return Plot(
        "The scores" if len(rows) == len(found.cosines) else "Some best and worst scores",
        [Rule("x", _FOUND, ink="grey"), *bars],
        Axis("Cosine with the query", (min(scores.min(), 0), 1.2)),
        named_ticks([abridged(data.counts().ids[row], 15) for row in rows], downward=True),
    )


def _query_map(data: LessonCorpus) -> Plot:
    space, found = space_of(data), _search(data)
    xy, ids = space.documents.scores[:, :2], space.roster.ids
    is_few, best = len(ids) <= experiments.ROWS, experiments.best_find(space, found).row
    # The first two hues are the bars' blue and orange.
    swatches = [*map(Swatch, (_HAS, _LACKS), HUES["light"], HUES["dark"])]
    kinds = Colouring("", np.where(found.shares_a_word, 0, 1), swatches)
    layers: list[Layer] = [Dots(xy, ids, len(ids) * is_few, kinds)]
    if not is_few:
        name = "the best with none"
        layers.append(Dots(xy[[best]], [ids[best]], look="marked", ink="text", name=name))
    if found.place.any():
        turns = np.arctan2(*found.place[::-1]) + np.arccos(_FOUND) * np.array([0, -1, 1])
        reach = np.quantile(np.linalg.norm(xy, axis=1), 0.99)
        rays = segments(np.zeros(2), reach * paired(np.cos(turns), np.sin(turns)))
        layers.append(Line(rays[0], "arrow", ink="text", name="the query"))
        layers.append(Line(rays[1:], "dashed", ink="grey", name=f"a score of {_FOUND}"))
    return plain_map("The query on the map", *layers)


def _draw_query(data: LessonCorpus, way: str) -> Illustration:
    rank = None if way == "words" else int(way)
    found = _search(data, rank)
    above = found.cosines > _FOUND
    caption = (
        f"Above {_FOUND}: {counted(int(above.sum()), 'document')} of {len(above):,}, including "
        f"{np.sum(above & ~found.shares_a_word):,} with no word of the query."
    )
    charts = [_ranking(data, found), _query_map(data)]
    return Illustration(charts, caption, MapSettings(RAW, "principal", dimensions=rank))


def _best_in_words(data: LessonCorpus) -> str:
    counts, best = data.counts(), experiments.best_find(space_of(data), _search(data))
    text, words = first_words(counts, best.row, 70), listed(best.words, longest=30, quoted=True)
    return (
        f"The best is {quoted(counts.ids[best.row])}, with {rounded(best.cosine)}"
        + (f": “{text}”." if text else ".")
        + f" It leans the query's way because it says {words}." * (best.cosine > 0 and bool(words))
    )


def _conclude_query(data: LessonCorpus) -> Conclusion:
    found = _search(data)
    scores = found.cosines[~found.shares_a_word]
    new = int(np.sum(scores > _FOUND))
    answer = "none" if not new else "some" if new < 0.8 * len(scores) else "all"
    morals = {
        "none": "Two dimensions of raw counts are too few to find a close match here. A real "
        "search keeps a hundred or so, and weights the words.",
        "some": "Words that turn up in the same documents point the same way, so one can stand in "
        "for another. This is latent semantic analysis. It is a guess, and can be wrong.",
        "all": "That is too generous to be useful. Two dimensions of raw counts cannot tell these "
        "documents apart; a real search keeps a hundred or so, and weights the words.",
    }
    told = (
        f"By shared words, {counted(len(scores), 'document')} scored 0. On the map, "
        f"{f'{new:,}' if new else 'none'} of them passed {_FOUND}. {_best_in_words(data)}"
    )
    return Conclusion(answer, [told, morals[answer]])


QUERY_STEP = LessonStep(
    name="query",
    title="Find a document that has none of your words",
    opening="A search is a very short document, called a query. Count its words, and it too is an "
    "arrow on the map. Score each document by the cosine of its angle with that arrow: 1 for the "
    "same direction, 0 for a right angle.",
    question=_ask_of_query,
    guesses={"none": "None of them", "some": "Some of them", "all": "Nearly all"},
    control=Control("Match by", _ways, "2"),
    illustration=_draw_query,
    conclusion=_conclude_query,
)
