"""Step 3: make some terms count for more than others."""

import numpy as np

from splogcore.transform.matrix import Matrix, inverse, without_dust
from splogcore.transform.option import Given, Option, Step, off
from splogcore.values.arrays import Floats


def _idf(matrix: Matrix, given: Given) -> Floats:
    return np.log2(given.documents / np.where(given.df > 0, given.df, given.documents))


def _entropy(matrix: Matrix, given: Given) -> Floats:
    p = given.counts.values / given.cf[given.counts.cell_columns]
    weights = 1 + given.per_term(p * np.log2(p)) / np.log2(given.documents)
    return without_dust(weights, 1.0) * (given.df > 0)


def _inverse_deviation(matrix: Matrix, given: Given) -> Floats:
    centred = matrix.minus_outer(np.ones(given.documents), matrix.T.row_means())
    return inverse(centred.T.row_lengths() / np.sqrt(given.documents))


def _chi_square(matrix: Matrix, column_totals: Floats) -> Matrix:
    """Compute (P − E)/√E as P/√E, which is sparse, less √E, which has rank one."""
    total = column_totals.sum()
    root_row = np.sqrt(matrix @ np.ones(matrix.shape[1]) / total)
    root_column = np.sqrt(column_totals / total)
    ratios = matrix.scale_rows(inverse(root_row) / total).scale_columns(inverse(root_column))
    return ratios.minus_outer(root_row, root_column)


WEIGHT = Step(
    "weight",
    "Weighting",
    "Makes some words count for more than others.",
    (
        off("Every word has the same weight."),
        Option(
            "idf",
            "Words found in few documents count for more.",
            "x × log₂(N/df)",
            Matrix.scale_columns,
            _idf,
            zeroes_documents="all their words occur in every document",
            zeroes_terms="they occur in every document",
        ),
        Option(
            "entropy",
            "Evenly spread words count for less.",
            "x × (1 + Σ p log p / log N), p = c/cf",
            Matrix.scale_columns,
            _entropy,
            zeroes_documents="all their words are spread evenly over the documents",
            zeroes_terms="they are spread evenly over the documents",
        ),
        Option(
            "zscore",
            "Every word is made to vary by the same amount.",
            "x / the word's standard deviation",
            Matrix.scale_columns,
            _inverse_deviation,
            zeroes_documents="none of their words varies between documents",
            zeroes_terms="they do not vary between documents",
        ),
        Option(
            "chi-square",
            "How far each cell is from what chance would give.",
            "(P − E)/√E, P = x / total, E = P's row sum × column sum",
            _chi_square,
            lambda matrix, given: given.per_term(matrix.values),
            zeroes_documents="they use words in exactly the corpus's proportions",
            zeroes_terms="they occur in exact proportion to document length",
        ),
    ),
)
