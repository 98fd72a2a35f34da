"""docs/method.md written out on dense arrays, sharing no code with the package."""

import itertools

import numpy as np
from scipy.stats import rankdata

from splogcore import Recipe
from splogcore.transform.steps import STEPS

SIGNED = ("splog", "splog-term", "interval", "katz")


def legal_recipes(**fixed):
    choices = [[fixed[step.name]] if step.name in fixed else step.names for step in STEPS]
    for names in itertools.product(*choices):
        steps = dict(zip([step.name for step in STEPS], names, strict=True))
        if not (steps["weight"] == "chi-square" and steps["distortion"] in SIGNED):
            yield Recipe(**steps, exponent=0.7)


def random_counts(seed, rows=7, columns=9):
    """Bursty counts with no empty row or column."""
    rng = np.random.default_rng(seed)
    counts = rng.geometric(0.35, (rows, columns)) * (rng.random((rows, columns)) < 0.5)
    for index in range(max(rows, columns)):
        counts[index % rows, index % columns] += 1
    return counts.astype(float)


def awkward_counts(seed):
    """With a flat row, a repeated row, a term used everywhere alike and one never used."""
    counts = random_counts(seed, 8, 6)
    counts[:, 0] = 2
    counts[1] = np.where(counts[1] > 0, 2, 0)
    counts[3] = counts[2]
    return np.column_stack([counts, np.zeros(8)])


def _over(top, bottom):
    return np.where(np.abs(bottom) > 1e-11, top / bottom, 0)


def _centred(values, occurs, axis):
    means = _over(
        np.where(occurs, values, 0).sum(axis, keepdims=True), occurs.sum(axis, keepdims=True)
    )
    return values - means


def _distorted(f, c, recipe):
    occurs, (n, v) = c > 0, c.shape
    df, cf = occurs.sum(0), c.sum(0)
    g, zeros = cf / df + 0.5, (~occurs).sum(1, keepdims=True)
    formulas = {
        "none": lambda: f,
        "binary": lambda: 1.0,
        "log": lambda: np.log2(1 + f),
        "splog": lambda: _centred(np.log2(f), occurs, 1),
        "splog-term": lambda: _centred(np.log2(f), occurs, 0),
        "power": lambda: f**recipe.exponent,
        "tanh": lambda: np.tanh(f / f[occurs].mean()),
        "tan": lambda: np.tan(1.5 * f / f.max()),
        "rank": lambda: (rankdata(f, axis=1) - (zeros + 1) / 2) / v,
        "reciprocal": lambda: 1 - 1 / (1 + f),
        "interval": lambda: _centred(-1 / f, occurs, 1),
        "katz": lambda: np.log2(n / df) + np.log2(g) - (f - 1) * np.log2(1 - 1 / g),
    }
    return np.where(occurs, formulas[recipe.distortion](), 0)


def _weighted(x, c, name):
    n, df, p = len(c), (c > 0).sum(0), c / c.sum(0)
    expected = np.outer(x.sum(1), x.sum(0)) / x.sum() ** 2
    formulas = {
        "none": lambda: x,
        "idf": lambda: x * np.where(df > 0, np.log2(n / df), 0),
        "entropy": lambda: x * (1 + np.where(c > 0, p * np.log2(p), 0).sum(0) / np.log2(n)),
        "zscore": lambda: _over(x, x.std(0)),
        "chi-square": lambda: _over(x / x.sum() - expected, np.sqrt(expected)),
    }
    return formulas[name]()


def dense_transform(c, recipe):
    with np.errstate(all="ignore"):
        n = c.sum(1, keepdims=True)
        x = _distorted(c * n.mean() / n if recipe.size == "l1" else c, c, recipe)
        x = _weighted(x, c, recipe.weight)
        if recipe.length == "l2":
            x = _over(x, np.linalg.norm(x, axis=1, keepdims=True))
        if recipe.demean in ("documents", "both"):
            x = x - x.mean(1, keepdims=True)
        if recipe.demean in ("terms", "both"):
            x = x - x.mean(0)
        if recipe.postnormalize != "none":
            axis = 1 if recipe.postnormalize == "l2" else 0
            x = _over(x, np.linalg.norm(x, axis=axis, keepdims=True))
        return x


def dense_shares(a, dimensions):
    """Each row's shown, hidden and discarded, on axes 1 and 2."""
    u, s, _ = np.linalg.svd(a, full_matrices=False)
    with np.errstate(all="ignore"):
        squares = _over(u * s, np.linalg.norm(a, axis=1, keepdims=True)) ** 2
    shown, hidden = squares[:, :2].sum(1), squares[:, 2:dimensions].sum(1)
    return np.column_stack([shown, hidden, 1 - shown - hidden])
