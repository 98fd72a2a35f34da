"""How the SVD rebuilds a cell, and how a cell helps to place its point."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from splogcore.analysis.steps.arithmetic import Equation
from splogcore.analysis.steps.expressions import Number, constant, cos, named, sin, sqrt
from splogcore.analysis.steps.stages import Part, StepMatrices, written_out
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.transform.matrix import without_dust
from splogcore.values.arrays import Floats
from splogcore.values.messages import percent

_OTHERS_WRITTEN = 3
_NEGLIGIBLE = 1e-6  # of the point's length, as on the map
_SOLVER_ERROR = 1e-3
_TWO = constant(2)


class Factors(NamedTuple):
    u: Floats  # (rows, K)
    sigma: Floats  # (K,)
    v: Floats  # (columns, K)

    def rebuilt(self, rank: int) -> Floats:
        scores = self.u[:, :rank] * self.sigma[:rank]
        sizes = np.linalg.norm(self.u * self.sigma, axis=1, keepdims=True)
        return without_dust(scores @ self.v[:, :rank].T, sizes)


def factors_of(space: Space, part: Part) -> Factors:
    u = space.documents.rows[part.rows] / space.singular_values
    v = space.loadings[part.columns]
    return Factors(without_dust(u, 1.0), space.singular_values, without_dust(v, 1.0))


def relative_errors(space: Space) -> Floats:
    """Give ‖A − A_K‖ / ‖A‖ over the fitted rows, for K from 1 up, by Pythagoras."""
    return np.sqrt(np.maximum(without_dust(1 - np.cumsum(space.shares), 1e-2), 0))


class Product(NamedTuple):
    name: str
    cell: float
    factor: float


class Sum(NamedTuple):
    """Each cell of a row or column times its factor, added up."""

    symbol: str
    written: tuple[Product, ...]  # the picked cell, then the largest of the others
    others: int
    rest: float  # what those others add

    @property
    def total(self) -> Number:
        return named(self.symbol, sum(one.cell * one.factor for one in self.written) + self.rest)


class Passage(NamedTuple):
    title: str
    note: str
    equations: tuple[Equation, ...]


class Placing(NamedTuple):
    point: str
    scores: tuple[Sum, Sum]
    squares: Sum
    passages: tuple[Passage, ...]
    worked: tuple[float, float, float]  # x, y and the share shown
    mapped: tuple[float, float, float]  # the same, read from the view

    @property
    def agrees(self) -> bool:
        reach = max(1, math.hypot(*self.mapped[:2]))
        return bool(np.allclose(self.worked, self.mapped, rtol=0, atol=_SOLVER_ERROR * reach))


class _Line(NamedTuple):
    """A document's row of the matrix, or a term's column."""

    cells: Floats
    names: tuple[str, ...]
    picked: int
    vectors: Floats  # (cells, K): times `scales`, each cell's weight on each dimension
    scales: Floats

    def along(self, symbol: str, direction: Floats) -> Sum:
        return self.times(symbol, self.vectors @ (direction * self.scales))

    def times(self, symbol: str, factors: Floats) -> Sum:
        products = self.cells * factors
        largest = np.argsort(-np.abs(products), kind="stable")[: _OTHERS_WRITTEN + 1].tolist()
        others = [at for at in largest if at != self.picked and products[at]]
        some = [self.picked, *others[:_OTHERS_WRITTEN]]
        written = tuple(Product(self.names[at], self.cells[at], factors[at]) for at in some)
        rest = float(np.delete(products, some).sum())
        return Sum(symbol, written, len(products) - len(some), rest)


def placing(stages: StepMatrices, space: Space, view: View, row: int, column: int) -> Placing:
    """Work out the place of the cell's document, or on a map of terms, of its term."""
    point = column if view.points == "terms" else row
    line, plane = _line(stages, space, view, row, column), view.plane_of(point)
    scores = line.along("s₁", plane[:, 0]), line.along("s₂", plane[:, 1])
    squares = line.times("S", line.cells)
    mapped = float(view.xy[point, 0]), float(view.xy[point, 1]), float(view.shown[point])
    if not space.cloud(view.points).lengths[point]:
        note = "Every cell is 0, so it has no direction. The map marks it × at the centre."
        passages = (Passage("No length to divide by", note, ()),)
        return Placing(view.ids[point], scores, squares, passages, (0, 0, 0), mapped)

    first, second = (score.total for score in scores)
    whole = Equation("L", sqrt(squares.total))
    length = _result(whole)
    shown = Equation("shown", (first**_TWO + second**_TWO) / length**_TWO)
    if view.wedges:
        place = _on_wheel(space, view, point, _result(shown))
    else:
        place = _on_plane(line, space, view, (first, second), length)
    note = "By Pythagoras, squares share out a length. This is the part that lies in the plane."
    passages = (Passage("The share shown", note, (whole, shown)),)
    x, y = (equation.number.value for equation in place.equations[-2:])
    worked = x, y, shown.number.value
    return Placing(view.ids[point], scores, squares, (*passages, place), worked, mapped)


def _line(stages: StepMatrices, space: Space, view: View, row: int, column: int) -> _Line:
    matrix, counts = stages.matrices[-1], stages.counts
    if view.points == "terms":
        cells = written_out(matrix, columns=np.array([column]))[:, 0] * ~counts.roster.unfitted
        return _Line(cells, counts.ids, row, space.documents.rows, 1 / space.singular_values)
    cells = written_out(matrix, np.array([row]))[0]
    return _Line(cells, counts.terms, column, space.loadings, np.ones(space.dimensions))


def _on_plane(
    line: _Line, space: Space, view: View, scores: tuple[Number, Number], length: Number
) -> Passage:
    title = f"x and y, on the {view.scale} scale"
    if view.scale == "principal":
        return Passage(title, "The two sums are used as they are.", _xy(*scores))
    if view.scale == "orthonormal":
        return _stretched(title, line, space, view, scores)
    note, helpers, divisor = "Dividing by L scales the point to length 1.", [], length
    if view.scale == "retained":
        note = f"R is its length in the {space.dimensions:,} kept dimensions, from a sum on each."
        divisor = named("R", np.linalg.norm(line.cells @ line.vectors * line.scales))
    elif view.scale == "renormalized":
        note = "Dividing by r, its length in the plane, pushes the point out to the rim."
        helpers = [Equation("r", sqrt(scores[0] ** _TWO + scores[1] ** _TWO))]
        divisor = _result(helpers[0])
    if divisor.value <= _NEGLIGIBLE * length.value:
        note = f"{divisor.formula} is 0 but for rounding, so the point stays at the centre."
        return Passage(title, note, _xy(constant(0), constant(0)))
    return Passage(title, note, (*helpers, *_xy(*(score / divisor for score in scores))))


def _stretched(
    title: str, line: _Line, space: Space, view: View, scores: tuple[Number, Number]
) -> Passage:
    if np.all(np.count_nonzero(view.plane, axis=0) == 1):
        sigmas = space.singular_values @ np.abs(view.plane)
        x, y = (s / named("σ", sigma) for s, sigma in zip(scores, sigmas, strict=True))
        return Passage(title, "Each sum is divided by its axis's singular value, σ.", _xy(x, y))
    note = (
        "These axes mix dimensions, so no one number stretches them. The sums are done again, "
        "with each dimension's weights divided by its singular value."
    )
    sums = (line.along("new sum", axis / space.singular_values) for axis in view.plane.T)
    return Passage(title, note, _xy(*(one.total for one in sums)))


def _on_wheel(space: Space, view: View, point: int, shown: Number) -> Passage:
    assert view.themes
    assert view.wedge_of is not None
    title, position = "x and y, on the wheel", int(view.wedge_of[point])
    if position < 0:
        note = "It lies outside the kept dimensions, so it has no theme, and stays at the centre."
        return Passage(title, note, _xy(constant(0), constant(0)))
    theme = view.themes.members[position]
    scores = space.cloud(view.points).unit_scores(np.array([point]))
    across = theme.spread.across(scores)
    degrees = np.degrees(view.wedges[position].angles(across)[0]) % 360
    angle, radius = replace(named("θ", degrees), template="{}°"), Equation("r", sqrt(shown))
    note = (
        "The radius r is exact. The angle θ does not follow from these cells alone: the members "
        f"of theme {theme.number} are spread over its wedge in order, and this point comes "
        f"{percent(float(across[0]))} of the way along."
    )
    x, y = (_result(radius) * part(angle) for part in (cos, sin))
    return Passage(title, note, (radius, *_xy(x, y)))


def _result(equation: Equation) -> Number:
    return named(equation.name, equation.number.value)


def _xy(x: Number, y: Number) -> tuple[Equation, Equation]:
    return Equation("x", x), Equation("y", y)
