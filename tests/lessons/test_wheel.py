import json

import numpy as np
import pytest

from splogcore.figures.colours import theme_colour
from splogcore.figures.screen_charts import chart_scene
from splogcore.lessons.course import LESSONS
from splogcore.lessons.lesson import UnsuitedError
from splogcore.lessons.wheel.experiments import dealt_trial, nearness, trial, wheel_for
from splogcore.reading.in_memory import as_corpus
from tests.lessons.corpora import lesson_corpus

PLANES, NEIGHBOURS, COUNT, CHANCE = LESSONS["wheel"].steps
# Five subjects of 40 documents, each with 30 words of its own.
PLANTED = np.random.default_rng(0).poisson(0.02 + np.kron(np.eye(5), np.ones((40, 30))))


@pytest.fixture(scope="module")
def planted():
    return lesson_corpus(as_corpus(PLANTED))


@pytest.mark.parametrize(
    ("step", "value", "wedges"),
    [(PLANES, "plane", 0), (PLANES, "wheel", 5), (COUNT, "8", 8), (NEIGHBOURS, "theme", 0)],
)
def test_open_in_the_map_gives_the_points_that_were_drawn(planted, step, value, wedges):
    figure = step.illustration(planted, value)
    view = planted.study.changed(**figure.settings.changes).view()
    xy = view.xy if view.is_faint is None else view.xy[~view.is_faint]
    assert (len(view.wedges), len(xy)) == (wedges, 40 if value == "theme" else 200)
    assert figure.charts[0].layers[1].xy == pytest.approx(xy)


def test_neighbours_share_a_wedge_more_than_a_spot(planted):
    wheel = wheel_for(planted)
    found = nearness(wheel)
    assert (found.in_own_wedge, found.by_chance) == (1, pytest.approx(39 / 199))
    assert found.kept_on_wheel < 0.65
    assert set(found.its_neighbours // 40) == {found.example // 40}


def test_dealt_words_make_as_many_themes_but_fail_both_tests(planted):
    real, noise = trial(wheel_for(planted)), dealt_trial(wheel_for(planted))
    assert len(noise.view.wedges) == len(real.view.wedges) == 5
    for tried, holds in ((noise, False), (real, True)):
        assert {theme.is_beyond_chance for theme in tried.view.themes.members} == {holds}
    assert noise.chance.beyond < 0.1 < 0.9 < real.chance.beyond


def test_fractions_have_themes_but_cannot_be_dealt():
    data = lesson_corpus(as_corpus(PLANTED / 7))
    assert PLANES.conclusion(data).answer in PLANES.guesses
    with pytest.raises(UnsuitedError, match="whole counts"):
        CHANCE.illustration(data, "dealt")


def test_a_wheel_drawn_in_part_keeps_each_dots_colour(data_of):
    data = data_of(LESSONS["wheel"].sample)
    (plot,) = json.loads(chart_scene(PLANES.illustration(data, "wheel").charts))["charts"]
    dots, themes = plot["layers"][1], wheel_for(data).found_themes()
    colours = {theme.name: theme_colour(theme.number) for theme in themes.members}
    colours["no theme"] = "#c3c8cf"
    swatches, groups = dots["colour_by"]["swatches"], dots["colour_by"]["groups"]
    assert len(groups) == 1200
    for hover, group in zip(dots["names"], groups, strict=True):
        assert swatches[group]["light"] == colours[hover.rpartition("(")[2][:-1]]
