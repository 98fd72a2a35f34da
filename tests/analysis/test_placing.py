"""The last step's arithmetic is read back as text, and compared with the map's own figures."""

import re

import numpy as np
import pytest

import splogcore as sc
from splogcore.analysis.steps.placing import placing
from splogcore.analysis.steps.stages import stages_of
from splogcore.figures.steps.workings import placing_html
from splogcore.latent.view import SCALES
from splogcore.transform.recipe import PRESETS
from tests.analysis.test_arithmetic import OPTIONS, calculated

VIEWS = [
    {},
    {"axes": (4, 2), "flip": "xy"},
    {"rotate": "varimax", "rotate_dimensions": 4},
    {"toward": "empty tank"},
    {"separate": "topic"},
    {"look_past": "topic"},
    {"x_words": "car / bank", "y_words": "river"},
    {"group_a": "topic=motoring"},
    {"layout": "wheel", "themes": 3},
    {"theme": 2, "themes": 3},
]


@pytest.fixture(scope="module")
def counts():
    return sc.count(sc.read("sample:synonyms"), hold_out="id=empty tank")


def check(space, view, cells):
    stages = stages_of(space.counts, space.recipe)
    for row, column in cells:
        placed = placing(stages, space, view, row, column)
        known = {one.symbol: one.total.value for one in (*placed.scores, placed.squares)}
        for name, number in (e for passage in placed.passages for e in passage.equations):
            symbols = [symbol for symbol in re.findall(r"\w+", number.formula) if symbol in known]
            assert {known[symbol] for symbol in symbols} <= set(number.inputs)
            known[name] = number.value
            written = re.sub(r"(?<=cos|sin)\((.*)°\)", r"(radians(\1))", number.substituted(17))
            assert calculated(written) == pytest.approx(number.value, abs=1e-9)
        point = column if view.points == "terms" else row
        worked = [known.get(name, 0) for name in ("x", "y", "shown")]
        assert worked == pytest.approx([*view.xy[point], view.shown[point]], abs=1e-7)
        assert placed.agrees


def some_cells(counts):
    """Three that occur, one of them held out, and one that does not."""
    rows = [0, 13, counts.ids.index("empty tank")]
    occurring = [(row, int(counts.matrix[[row]].argmax())) for row in rows]
    return [*occurring, (5, int(counts.matrix[[5]].toarray().argmin()))]


@pytest.mark.parametrize("points", ["documents", "terms"])
def test_every_recipe_ends_at_the_maps_figures(counts, points):
    recipes = [*map(sc.Recipe.preset, PRESETS), *(sc.Recipe(**{s: o}) for s, o in OPTIONS)]
    for recipe in recipes:
        space = sc.fit(counts, recipe, 6)
        check(space, sc.project(space, points=points), some_cells(counts))


@pytest.mark.parametrize("way", VIEWS, ids=str)
def test_every_view_ends_at_the_maps_figures(counts, way):
    space = sc.fit(counts, dimensions=8)
    for points in ("documents", "terms"):
        for scale in SCALES:
            check(space, sc.project(space, points=points, scale=scale, **way), some_cells(counts))


@pytest.mark.parametrize("way", [{"layout": "wheel"}, *({"scale": scale} for scale in SCALES)])
@pytest.mark.parametrize(("recipe", "dimensions"), [("raw", 1), ("raw", 2), ("splog", 2)])
def test_points_with_no_direction_stay_at_the_centre(recipe, dimensions, way):
    table = np.array([[9, 2, 0, 0], [1, 8, 0, 0], [5, 4, 0, 0], [0, 0, 1, 1]])
    space = sc.fit(table, sc.Recipe.preset(recipe), dimensions)
    view = sc.project(space, **way)
    assert not view.xy[3].round(9).any()
    check(space, view, [(0, 0), (3, 3)])


def test_a_map_that_differs_is_owned_up_to_and_names_stay_text():
    counts = sc.count(sc.read("sample:deerwester"))
    space = sc.fit(counts, sc.Recipe())
    stages, view = stages_of(counts, sc.Recipe(size="l1")), sc.project(space, scale="principal")
    html = placing_html(placing(stages, space, view, 1, 2), "term")
    assert "These differ" in html
    placed = placing(stages, space, view, 1, 2)
    bait = placed.squares._replace(written=(placed.squares.written[0]._replace(name="<img>"),))
    assert "<img" not in placing_html(placed._replace(squares=bait), "term")
