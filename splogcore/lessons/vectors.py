"""Lesson 12: sentence vectors."""

from dataclasses import replace

import numpy as np
import pandas as pd

from splogcore.analysis.scores import nearest_others
from splogcore.figures.charts import Axis, Dots, Layer, Line, Plot, paired
from splogcore.figures.colours import by_column
from splogcore.latent.space import Space
from splogcore.latent.view import plane_view
from splogcore.lessons.common import BALANCED, share_map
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
from splogcore.transform.recipe import Recipe
from splogcore.transform.transformed import transform
from splogcore.values.arrays import Floats, unit
from splogcore.values.counts import Counts
from splogcore.values.messages import percent
from splogcore.values.vectors import VECTORS, WORDS

_WAYS = {"none": "keep the average", "terms": "take it away"}
_JOINED = (1, 2, 4, 8)  # texts to a document
_DRAWS, _MOST_TEXTS, _LEVEL = 30, 1_000, 0.03


def _with_vectors(data: LessonCorpus) -> Counts:
    require(data.study.features() != WORDS, "It has no vectors. Map it by a model first.")
    require(data.colour, "It needs a column that sorts the texts into a few topics.")
    return data.counts(features=VECTORS)


def _space(data: LessonCorpus, demean: str) -> Space:
    _with_vectors(data)
    recipe = replace(BALANCED, demean=demean)
    return data.space(recipe, DIMENSIONS, features=VECTORS)


def _agreeing(points: Floats, labels: Floats, metric: str = "cosine") -> float:
    """The share of points whose nearest neighbour has their label."""
    return float(np.mean(labels[nearest_others(points, 1, metric)[:, 0]] == labels))


def _on_the_map(data: LessonCorpus, demean: str) -> float:
    space = _space(data, demean)
    labels = pd.factorize(space.counts.metadata[data.colour])[0]
    return _agreeing(plane_view(space).xy, labels, "euclidean")


def _draw_mean(data: LessonCorpus, demean: str) -> Illustration:
    space = _space(data, demean)
    colours = by_column(space.counts.metadata[data.colour])
    dots = Dots(plane_view(space).xy, space.counts.ids, 0, colours)
    caption = f"{percent(_on_the_map(data, demean))} of the points are nearest one of their topic."
    settings = MapSettings(space.recipe, counting={"features": VECTORS})
    return Illustration([share_map("The vectors' map", dots)], caption, settings)


def _conclude_mean(data: LessonCorpus) -> Conclusion:
    plain = _space(data, "none")
    cosine = abs(plain.documents.scores[:, 0].mean()) / plain.mean_length
    before, after = (_on_the_map(data, way) for way in _WAYS)
    answer = band(after - before, [-_LEVEL, _LEVEL], ["worse", "same", "better"])
    return Conclusion(
        answer,
        [
            f"With the average left in, {percent(before)} of the points are nearest one of their "
            f"own topic on the map. With it taken away, {percent(after)} are.",
            f"A model's vectors lean one way: their average has length {plain.mean_length:.2f}, "
            f"where 0 would be no lean at all. Axis 1 has a cosine of {cosine:.2f} with that "
            "average, so it is spent on what the texts have in common.",
        ],
        Claim(
            "holds" if answer == "better" else "not here",
            "It advises taking the mean away before the SVD. Nothing in its argument needs counts.",
        ),
    )


MEAN_STEP = LessonStep(
    name="mean",
    title="Does demeaning help a model's vectors?",
    opening="A sentence model turns each text into a few hundred numbers, so that texts which "
    "mean alike point alike. Those numbers are not counts: about half are negative, and they "
    "look centred already.",
    question="Take the average vector from each before the SVD. How well does the map keep each "
    "topic together?",
    guesses={"better": "Better", "same": "Much the same", "worse": "Worse"},
    control=Control("Demeaning", _WAYS, "terms"),
    illustration=_draw_mean,
    conclusion=_conclude_mean,
)


def accuracy_by_length(counts: Counts, column: str) -> Floats:
    """Score words and vectors, in shape (2, lengths), at finding the topic of joined texts.

    Some texts of each topic stand for it. Others are joined into a document, which has the sum of
    their counts and the mean of their vectors, and goes to the nearest topic.
    """
    rows, most = counts.features.fitted_rows[:_MOST_TEXTS], _JOINED[-1]
    labels = counts.metadata[column].iloc[rows].to_numpy()
    topics = [own for own in pd.Series(rows).groupby(labels).agg(list) if len(own) >= 2 * most]
    require(len(topics) > 1, f"It needs two topics with {2 * most} texts or more.")
    weighted = transform(counts.matrix[rows], Recipe(weight="idf")).fitted
    rng, found = np.random.default_rng(0), np.zeros((2, len(_JOINED)))
    for _ in range(_DRAWS):
        drawn = np.concatenate([rng.choice(own, 2 * most, replace=False) for own in topics])
        vectors = unit(counts.features.vectors[drawn])
        sides = weighted.apply(counts.matrix[drawn]).dense(), vectors - vectors.mean(axis=0)
        for side, cells in enumerate(sides):
            texts = cells.reshape(len(topics), 2 * most, -1)
            known = unit(texts[:, most:].sum(axis=1))
            for position, joined in enumerate(_JOINED):
                cosines = texts[:, :joined].sum(axis=1) @ known.T
                is_best = cosines == cosines.max(axis=1, keepdims=True)
                found[side, position] += np.mean(is_best.diagonal() / is_best.sum(axis=1)) / _DRAWS
    return found


def _by_length(data: LessonCorpus) -> Floats:
    return data.run(accuracy_by_length, _with_vectors(data), data.colour)


def _draw_length(data: LessonCorpus, value: str) -> Illustration:
    scores, shown = _by_length(data), _JOINED.index(int(value)) + 1
    by_words, by_vectors = (paired(_JOINED[:shown], 100 * row[:shown]) for row in scores)
    layers: list[Layer] = [
        Line(paired([0, _JOINED[-1]], [100, 100]), "dashed", ink="grey"),
        Line(by_words, ink="blue", name="words"),
        Line(by_vectors, ink="pink", name="vectors"),
        Dots(by_words, ["words"] * shown, 0, ink="blue"),
        Dots(by_vectors, ["vectors"] * shown, 0, ink="pink"),
    ]
    axes = Axis("Texts joined into one document"), Axis("Given the right topic, %")
    words, vectors = map(percent, scores[:, shown - 1])
    caption = f"The words find the right topic {words} of the time, and the vectors {vectors}."
    plot = Plot("Finding a document's topic", layers, *axes)
    return Illustration([plot], caption, MapSettings(BALANCED))


def _conclude_length(data: LessonCorpus) -> Conclusion:
    (words, vectors), most = _by_length(data), _JOINED[-1]
    first, last = (vectors - words)[[0, -1]]
    return Conclusion(
        band(last - first, [-_LEVEL, _LEVEL], ["shrinks", "stays", "grows"]),
        [
            f"On single texts, words find the right topic for {percent(words[0])} and vectors for "
            f"{percent(vectors[0])}. With {most} texts to a document, it is {percent(words[-1])} "
            f"and {percent(vectors[-1])}.",
            "Counts can only join texts through the words that they share, and short texts share "
            "few. A model brings what it learned elsewhere. The longer the texts, the more the "
            "corpus can speak for itself, and counts have the merit that you can read them.",
        ],
    )


LENGTH_STEP = LessonStep(
    name="length",
    title="When do vectors beat counts?",
    opening="Eight texts stand for each topic. Another document goes to the topic that it is "
    "nearest, once by its words and once by its vector. We can make that document longer, by "
    "joining texts of one topic.",
    question="Join more and more texts. What becomes of the vectors' lead over the words?",
    guesses={"grows": "It grows", "stays": "It stays", "shrinks": "It shrinks"},
    control=Control("Texts joined", numbers(_JOINED), str(_JOINED[-1])),
    illustration=_draw_length,
    conclusion=_conclude_length,
)
