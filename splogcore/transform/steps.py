"""The six steps in their order, and the options of the four small ones."""

import numpy as np

from splogcore.transform.distortions import DISTORTION
from splogcore.transform.matrix import Matrix, inverse, row_sums
from splogcore.transform.option import Given, Option, Step, off
from splogcore.transform.weights import WEIGHT
from splogcore.values.arrays import Floats


def _to_mean_size(matrix: Matrix, mean_size: Floats) -> Matrix:
    sizes = row_sums(matrix.cells)
    return matrix.scale_rows(mean_size * inverse(sizes))


def _unit_rows(matrix: Matrix, _: Floats) -> Matrix:
    return matrix.scale_rows(inverse(matrix.row_lengths()))


def _demean_documents(matrix: Matrix, _: object = None) -> Matrix:
    return matrix.minus_outer(matrix.row_means(), np.ones(matrix.shape[1]))


def _demean_terms(matrix: Matrix, term_means: Floats) -> Matrix:
    return matrix.minus_outer(np.ones(matrix.shape[0]), term_means)


def _term_means(matrix: Matrix, _: Given) -> Floats:
    return matrix.T.row_means()


SIZE = Step(
    "size",
    "Size",
    "Stops a document's length from deciding where it goes.",
    (
        off("Long documents keep their larger counts."),
        Option(
            "l1",
            "Counts become rates, so length does not matter.",
            "f = c × mean n / n",
            _to_mean_size,
            lambda _, given: np.array(given.counts.values.sum() / given.documents),
        ),
    ),
)

LENGTH = Step(
    "length",
    "Length",
    "Gives each document the same say in choosing the axes.",
    (
        off("Documents with larger values pull harder."),
        Option("l2", "Every document pulls equally hard.", "x / the row's length", _unit_rows),
    ),
)

DEMEAN = Step(
    "demean",
    "Demeaning",
    "Takes the average away, so that the axes go to differences. Zeros count in every mean.",
    (
        off("The average stays in, and may take an axis."),
        Option(
            "documents",
            "Each document loses its own mean.",
            "x − the row's mean",
            _demean_documents,
            zeroes_documents="every term has the same value in them",
            zeroes_terms="they equal the mean of every document",
        ),
        Option(
            "terms",
            "The average document is taken away.",
            "x − the column's mean",
            _demean_terms,
            _term_means,
            zeroes_documents="they are the same as the average document",
            zeroes_terms="they have the same value in every document",
        ),
        Option(
            "both",
            "Both averages go; only differences remain.",
            "x − the row's mean, then − the column's mean",
            lambda matrix, means: _demean_terms(_demean_documents(matrix), means),
            lambda matrix, given: _term_means(_demean_documents(matrix), given),
            zeroes_documents="they differ from the average document by a constant at most",
            zeroes_terms="they differ from the average term by a constant at most",
        ),
    ),
)

POSTNORMALIZE = Step(
    "postnormalize",
    "Afterwards",
    "Rescales after demeaning, which undoes part of it. Powers advises against this.",
    (
        off("No rescaling, so the demeaning stays exact."),
        Option(
            "l2",
            "Rescales documents; term means come back.",
            "x / the row's length",
            _unit_rows,
        ),
        Option(
            "standardize",
            "Rescales terms; document means come back.",
            "x / the column's length",
            Matrix.scale_columns,
            lambda matrix, _: inverse(matrix.T.row_lengths()),
        ),
    ),
)

STEPS = (SIZE, DISTORTION, WEIGHT, LENGTH, DEMEAN, POSTNORMALIZE)
