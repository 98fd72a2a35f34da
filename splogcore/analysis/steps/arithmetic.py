"""One cell, from its count to the value that the SVD receives."""

import math
from typing import NamedTuple

import numpy as np

from splogcore.analysis.steps.expressions import SHOWN_DIGITS, Number, named, number_text
from splogcore.analysis.steps.formulas import FORMULAS, Surroundings, Working, zero_because
from splogcore.analysis.steps.stages import StepMatrices, written_out
from splogcore.transform.steps import STEPS
from splogcore.values.arrays import Floats, evenly

# What the recipe's own formulas call a cell as it enters each step, and as it leaves.
_SYMBOLS = {"size": ("c", "f"), "distortion": ("f", "x")}
_LATER = "x", "new x"
# These take their statistics down the column; the other distortions, if any, along the row.
_BY_TERM = ("splog-term", "katz")
_CURVE_POINTS, _CURVE_REACH = 80, 6


class Equation(NamedTuple):
    name: str
    number: Number

    def sides(self, digits: int = SHOWN_DIGITS) -> list[str]:
        """The name, the formula, its numbers and its result, without saying anything twice."""
        number = self.number
        sides = number.formula, number.substituted(digits), number_text(number.value, digits)
        return [self.name, *dict.fromkeys(sides)]


class Worked(NamedTuple):
    step: str
    option: str
    equations: tuple[Equation, ...]  # the last gives the cell
    note: str


class Arithmetic(NamedTuple):
    counted: float
    steps: tuple[Worked, ...]  # those that are on
    result: float
    received: float  # read from the matrix itself

    @property
    def agrees(self) -> bool:
        return math.isclose(self.result, self.received, rel_tol=1e-5, abs_tol=1e-12)


def cell_arithmetic(stages: StepMatrices, row: int, column: int) -> Arithmetic:
    value = count = float(stages.counts.matrix[row, column])
    steps = []
    for step in STEPS:
        if stages.is_off(step.name):
            continue
        working = _working(value, Surroundings(stages, step.name, row, column))
        name = _SYMBOLS.get(step.name, _LATER)[1]
        equations = (
            *(Equation(*helper) for helper in working.helpers),
            Equation(name, working.result),
        )
        steps.append(Worked(step.name, getattr(stages.recipe, step.name), equations, working.note))
        value = working.result.value
    received = written_out(stages.matrices[-1], np.array([row]), np.array([column])).item()
    return Arithmetic(count, tuple(steps), value, received)


def _working(value: float, at: Surroundings) -> Working:
    cell = named(_SYMBOLS.get(at.step, _LATER)[0], value)
    if at.stages.is_off(at.step):
        return Working(cell)
    if at.step == "distortion" and not value:
        return zero_because("An absent term stays at 0.")
    return FORMULAS[at.step][getattr(at.stages.recipe, at.step)](cell, at)


class Curve(NamedTuple):
    """The distortion as one cell meets it, and the other values of f in its row or column."""

    along: str  # "row" or "column"
    line: Floats  # (n, 2): f, and what it becomes
    dots: Floats  # the same, for values that occur
    picked: tuple[float, float]
    means: dict[str, float]
    beyond: int  # how many values are too large to be among the dots


def three_means(values: Floats) -> dict[str, float]:
    """The plain mean on three scales, each brought back."""
    return {
        "arithmetic": float(values.mean()),
        "geometric": float(2 ** np.log2(values).mean()),
        "harmonic": float(1 / (1 / values).mean()),
    }


def distortion_curve(stages: StepMatrices, row: int, column: int) -> Curve:
    at = Surroundings(stages, "distortion", row, column)
    by_term = stages.recipe.distortion in _BY_TERM and at.df > 0
    used, own = at.used_in_column if by_term else at.used_in_row, float(at.row[column])
    means = three_means(used)

    def bent(values: Floats) -> Floats:
        return np.array([(f, _working(f, at).result.value) for f in values.tolist()])

    # A few huge counts would squeeze the three means into one line.
    seen = np.unique(used[used <= max(own, _CURVE_REACH * means["arithmetic"])])
    dots = bent(seen[evenly(len(seen), _CURVE_POINTS)])
    low, high = min(seen[0], own or np.inf) / 2, max(seen[-1], own, means["arithmetic"]) * 1.1
    grid = np.union1d(np.geomspace(low, high, _CURVE_POINTS), np.linspace(low, high, _CURVE_POINTS))
    # A rank belongs only to a value that occurs.
    line = dots if stages.recipe.distortion == "rank" else bent(grid)
    picked = own, _working(own, at).result.value
    beyond = int(np.count_nonzero(used > seen[-1]))
    return Curve("column" if by_term else "row", line, dots, picked, means, beyond)
