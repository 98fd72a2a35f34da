"""Counting, fitting and the whole command, each against its usual alternative."""

import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from gensim.matutils import Sparse2Corpus
from gensim.models import LsiModel
from scipy.sparse.linalg import LinearOperator, svds
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

import splogcore as sc
from splogcore.transform.matrix import Matrix
from splogcore.transform.transformed import transform
from tests.benchmarks.measure import in_turn, peak_megabytes, print_table

BALANCED = sc.Recipe.preset("balanced")


def rows_against_ours(seconds):
    ours = next(iter(seconds.values()))
    return [[name, f"{taken:.2f}", f"{taken / ours:.1f}×"] for name, taken in seconds.items()]


def counting(corpus, rounds):
    vectorizer = CountVectorizer(stop_words="english", min_df=2)
    contenders = {
        "sc.count": lambda: sc.count(corpus).matrix,
        "CountVectorizer": lambda: vectorizer.fit_transform(corpus.texts),
    }
    seconds, results = in_turn(contenders, rounds)
    rows = [[*row, f"{results[row[0]].nnz:,}"] for row in rows_against_ours(seconds)]
    print_table("Counting", ["", "Seconds", "Against ours", "Cells"], rows)


def exact(matrix, dimensions):
    """Singular values, and the share shown on axes 1 and 2, by ARPACK to machine precision."""
    operator = LinearOperator(matrix.shape, matrix.__matmul__, matrix.T.__matmul__, dtype=float)
    u, values, _ = svds(operator, dimensions, rng=0, return_singular_vectors="u")
    order = np.argsort(-values)
    return values[order], shown_of((u * values)[:, order], matrix)


def shown_of(scores, matrix):
    return (scores[:, :2] ** 2).sum(1) / np.maximum(matrix.row_lengths() ** 2, 1e-300)


def fitting(corpus, rounds):
    """From counts to scores and loadings. Only gensim is handed its matrix ready weighted."""
    counts = sc.count(corpus)
    dimensions = min(100, min(counts.matrix.shape) - 2)
    fitted_rows = counts.features.fitted_rows  # copies count once, for the peers too
    matrix = counts.matrix[fitted_rows]
    tfidf = TfidfTransformer().fit_transform(matrix)

    def ours():
        space = sc.fit(replace(counts), BALANCED, dimensions)  # a copy remembers no earlier fit
        assert space.loadings.shape[1] == space.documents.scores.shape[1] == dimensions
        return space.singular_values, sc.project(space).shown[fitted_rows]

    def scikit_learn():
        model = TruncatedSVD(dimensions, random_state=0)
        scores = model.fit_transform(TfidfTransformer().fit_transform(matrix))
        return model.singular_values_, shown_of(scores, Matrix.of(tfidf))

    def gensim():
        documents = Sparse2Corpus(tfidf, documents_columns=False)
        terms = dict(enumerate(counts.terms))
        found = LsiModel(documents, dimensions, terms, random_seed=0).projection
        return found.s, shown_of(tfidf @ found.u[:, :2], Matrix.of(tfidf))

    contenders = {"sc.fit": ours, "TruncatedSVD": scikit_learn, "gensim LsiModel": gensim}
    seconds, results = in_turn(contenders, rounds)
    theirs = exact(Matrix.of(tfidf), dimensions)
    truths = [exact(transform(matrix, BALANCED).matrix, dimensions), theirs, theirs]
    rows = rows_against_ours(seconds)
    for row, (values, shown), truth in zip(rows, results.values(), truths, strict=True):
        row.append(f"{100 * np.abs(values / truth[0] - 1).max():.2g}%")
        row.append(f"{np.abs(shown - truth[1]).max():.1g}")
    header = ["", "Seconds", "Against ours", "Worst singular value off by", "Worst shown off by"]
    print_table(f"Fitting {counts}, K = {dimensions}", header, rows)


def whole_process(table, folder, rounds):
    script, out = Path(__file__).with_name("usual_script.py"), folder / "map.csv"
    commands = {
        "splog map": [sys.executable, "-m", "splogcore", "map", table, "--out", out],
        "pandas, TfidfVectorizer, TruncatedSVD": [sys.executable, script, table, out],
    }
    run = partial(peak_megabytes, stderr=subprocess.DEVNULL)
    seconds, peaks = in_turn({name: partial(run, line) for name, line in commands.items()}, rounds)
    rows = [[*row, f"{peaks[row[0]]:,.0f}"] for row in rows_against_ours(seconds)]
    print_table("The whole process", ["", "Seconds", "Against ours", "Peak MB"], rows)
