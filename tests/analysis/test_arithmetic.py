"""The arithmetic on the page is read back as text, and compared with what the SVD was handed."""

import itertools
import math
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

import splogcore as sc
from splogcore.analysis.steps.arithmetic import cell_arithmetic, distortion_curve
from splogcore.analysis.steps.expressions import constant, named
from splogcore.analysis.steps.formulas import FORMULAS
from splogcore.analysis.steps.stages import stages_of
from splogcore.figures.steps.workings import arithmetic_html
from splogcore.latent import fitting
from splogcore.transform.recipe import PRESETS
from splogcore.transform.steps import STEPS
from tests.dense_reference import awkward_counts, legal_recipes, random_counts

EXAMPLE = np.array([[8, 2, 1, 0], [0, 3, 3, 1], [1, 0, 4, 0]])
OPTIONS = [(step.name, name) for step in STEPS for name in step.names[1:]]
PYTHON = {"−": "-", "×": "*", "^": "**", "log₂": "log2", "√": "sqrt"}


def calculated(text):
    """What someone would get by typing the line into a calculator."""
    return eval(re.sub("|".join(map(re.escape, PYTHON)), lambda m: PYTHON[m[0]], text), vars(math))


def checked_result(arithmetic):
    """Every line holds as written, and starts from the line before."""
    value = arithmetic.counted
    for worked in arithmetic.steps:
        for equation in worked.equations:
            written = calculated(equation.number.substituted(17))
            assert written == pytest.approx(equation.number.value, rel=1e-9, abs=1e-9), equation
        inputs = [x for equation in worked.equations for x in equation.number.inputs]
        assert value in inputs or not inputs or worked.option == "rank"
        value = written
    return value


@pytest.fixture
def handed_to_svd(monkeypatch):
    handed, real = [], fitting.truncated_svd
    monkeypatch.setattr(
        fitting, "truncated_svd", lambda a, *rest: handed.append(a.dense()) or real(a, *rest)
    )

    def fit(counts, recipe):
        sc.fit(counts, recipe)
        return handed.pop()[counts.features.fitted_rows.argsort()]

    return fit


def assert_cells(stages, expected, cells):
    for cell in cells:
        arithmetic = cell_arithmetic(stages, *cell)
        values = [checked_result(arithmetic), arithmetic.result, arithmetic.received]
        assert_allclose(values, expected[cell], 1e-9, 1e-9, err_msg=f"{stages.recipe} {cell}")
        assert arithmetic.agrees


def test_every_option_has_its_arithmetic():
    assert [(step, name) for step, names in FORMULAS.items() for name in names] == OPTIONS


@pytest.mark.parametrize(("step", "option"), OPTIONS)
def test_every_cell_ends_in_what_the_svd_received(step, option, handed_to_svd):
    counts, recipe = sc.count(awkward_counts(1)), sc.Recipe(**{step: option})
    cells = np.ndindex(counts.matrix.shape)
    assert_cells(stages_of(counts, recipe), handed_to_svd(counts, recipe), cells)


def test_so_it_does_for_every_pair_of_options(handed_to_svd):
    rng, recipes, met = np.random.default_rng(0), list(legal_recipes()), set()
    for index in rng.permutation(len(recipes)):
        recipe = recipes[index]
        pairs = set(itertools.combinations([(s, getattr(recipe, s)) for s in FORMULAS], 2))
        if not pairs <= met:
            met |= pairs
            counts = sc.count((awkward_counts if index % 2 else random_counts)(index))
            cells = map(tuple, rng.integers(7, size=(2, 2)))
            assert_cells(stages_of(counts, recipe), handed_to_svd(counts, recipe), cells)


@pytest.mark.parametrize(("step", "option"), OPTIONS)
def test_held_out_rows_use_the_fitted_statistics(step, option, handed_to_svd):
    table = np.column_stack([random_counts(2, 5, 4), [3, 0, 0, 0, 0]])
    table[0, 1] = 90  # beyond any fitted count, and beside a term that no fitted row has
    counts = sc.count(table, hold_out="id=1")
    recipe = sc.Recipe(**{step: option})
    placed = sc.fit(counts, recipe).matrix.dense()[:1]
    expected = np.vstack([placed, handed_to_svd(counts, recipe)])
    assert_cells(stages_of(counts, recipe), expected, np.ndindex(2, 5))


def test_the_numbers_stand_in_the_formulas():
    stages = stages_of(sc.count(EXAMPLE), sc.Recipe(size="l1", distortion="log", weight="idf"))
    steps = cell_arithmetic(stages, 0, 0).steps
    assert [" = ".join(equation.sides()) for step in steps for equation in step.equations] == [
        "m = all counts / N = 23 / 3 = 7.6667",
        "f = c × m / n = 8 × 7.6667 / 11 = 5.5758",
        "x = log₂(1 + f) = log₂(1 + 5.5758) = 2.7172",
        "new x = x × log₂(N / df) = 2.7172 × log₂(3 / 2) = 1.5894",
    ]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_rounded_numbers_also_add_up(preset):
    stages = stages_of(sc.count(EXAMPLE), sc.Recipe.preset(preset))
    arithmetic = cell_arithmetic(stages, 0, 1)
    for equation in (equation for step in arithmetic.steps for equation in step.equations):
        shown = calculated(equation.sides()[-1])
        assert calculated(equation.number.substituted()) == pytest.approx(shown, abs=2e-4)
    assert arithmetic.result == pytest.approx(arithmetic.received)


def test_a_cell_that_rounding_decided_says_so():
    arithmetic = cell_arithmetic(stages_of(sc.count(EXAMPLE), sc.Recipe()), 0, 0)
    assert "rounding" not in arithmetic_html(arithmetic, "counts", False)
    assert "rounding" in arithmetic_html(arithmetic._replace(received=0.0), "counts", False)


def test_brackets_keep_the_meaning():
    a, b = named("a", -2), named("b", -3)
    for number in (a - b, a - (b - a), a / (b * a), a ** constant(2), (a + b) * b):
        assert calculated(number.substituted()) == pytest.approx(number.value)
    assert (a - b).substituted() == "−2 − (−3)"


@pytest.mark.parametrize(("distortion", "mean"), [("splog", "geometric"), ("interval", "harmonic")])
def test_a_centring_curve_crosses_zero_at_its_mean(distortion, mean):
    curve = distortion_curve(stages_of(sc.count(EXAMPLE), sc.Recipe(distortion=distortion)), 0, 0)
    assert_allclose(list(curve.means.values()), [11 / 3, 16 ** (1 / 3), 3 / (1 / 8 + 1 / 2 + 1)])
    assert np.interp(curve.means[mean], *curve.line.T) == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("distortion", STEPS[1].names)
def test_the_dots_on_the_curve_are_the_cells_of_the_matrix(distortion):
    stages = stages_of(sc.count(EXAMPLE), sc.Recipe(distortion=distortion))
    curve, after = distortion_curve(stages, 0, 0), stages.after("distortion").dense()
    f, x = (EXAMPLE[0], after[0]) if curve.along == "row" else (EXAMPLE[:, 0], after[:, 0])
    assert_allclose(curve.dots, sorted(zip(f[f > 0], x[f > 0], strict=True)))
    assert np.isfinite(curve.line).all()
