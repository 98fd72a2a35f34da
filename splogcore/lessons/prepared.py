"""A step's parts, finished for the page. Each is made once for a corpus, whoever asks for it."""

from collections.abc import Mapping
from typing import NamedTuple

from splogcore.figures.chart_scene import chart_scene
from splogcore.lessons.lesson import LessonStep, MapSettings
from splogcore.lessons.lesson_corpus import LessonCorpus


class Prompt(NamedTuple):
    question: str
    choices: Mapping[str, str]
    resting_place: str


class PreparedFigure(NamedTuple):
    scene: str
    caption: str
    settings: MapSettings


def prompt(step: LessonStep, data: LessonCorpus, has_guessed: bool) -> Prompt:
    control = step.control
    return Prompt(step.ask(data), control.choices(data), control.resting_place(data, has_guessed))


def picture(step: LessonStep, data: LessonCorpus, value: str, has_guessed: bool) -> PreparedFigure:
    figure = step.illustration(data, value)
    scene = chart_scene(figure.charts, has_guessed)
    caption = f"{figure.caption} {figure.spoiler * has_guessed}".strip()
    return PreparedFigure(scene, caption, figure.settings)
