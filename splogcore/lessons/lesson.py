"""The parts of a lesson, and its corpus. Every string is plain text: it may quote a user's."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from splogcore.analysis.umap_layout import umap_layout
from splogcore.figures.charts import Chart
from splogcore.figures.screen_charts import chart_scene
from splogcore.latent.space import Space
from splogcore.settings.declared import Stage
from splogcore.study.stages import has_much_text
from splogcore.study.study import Study
from splogcore.transform.recipe import Recipe
from splogcore.values.arrays import Floats
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError
from splogcore.values.vectors import WORDS

Result = TypeVar("Result")
# Lessons that need more than a plane share one fit of this size, but the wheel's takes the map's.
DIMENSIONS = 20
_MANY_DOCUMENTS = 5_000


class UnsuitedError(SplogError):
    """The corpus cannot show what a step is about. The message says why."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise UnsuitedError(reason)


@dataclass(frozen=True)
class LessonCorpus:
    study: Study  # of its settings, the lessons use those for reading and counting
    colour: str = ""  # a column of the metadata
    layout: Callable[[Floats], Floats] = umap_layout

    @property
    def corpus(self) -> Corpus:
        return self.study.corpus()

    @cached_property
    def fingerprint(self) -> Hashable:
        return self.study.key(Stage.COUNT), self.colour

    def counts(self, **changes: Any) -> Counts:
        """Count the words. Any vectors are left aside, unless the `changes` ask for them."""
        counts = self._changed(**changes).counts()
        require(
            min(counts.matrix.shape) >= 3,
            "The lessons need three or more documents, and three or more terms.",
        )
        return counts

    def space(self, recipe: Recipe, dimensions: int | None = 2, **changes: Any) -> Space:
        self.counts(**changes)
        space = self._changed(**changes, **vars(recipe), dimensions=dimensions).space()
        require(
            space.dimensions >= 2,
            "Under this step's recipe the documents lie along one line, and a map needs a plane.",
        )
        return space

    def run(self, work: Callable[..., Result], *arguments: Any, is_slow: bool = False) -> Result:
        """Do work once for these arguments. Work that `is_slow` is so even on a small corpus."""
        return self.study.run(work, *arguments, is_large=is_slow or self._is_large)

    def _changed(self, **changes: Any) -> Study:
        has_vectors = self.study.features() != WORDS
        changes = {"features": WORDS} | changes if has_vectors else changes
        return self.study.changed(**changes) if changes else self.study

    @cached_property
    def _is_large(self) -> bool:
        return len(self.corpus) > _MANY_DOCUMENTS or has_much_text(self.corpus)


@dataclass(frozen=True)
class Control:
    """`options` maps the names in links to the words on the page.

    It opens on `start`, or else its first option, and moves to `telling` after the guess.
    """

    label: str
    options: Mapping[str, str] | Callable[[LessonCorpus], Mapping[str, str]]
    telling: str | Callable[[LessonCorpus], str] = ""
    look: Literal["buttons", "slider", "menu"] = "buttons"  # only a menu may hold users' words
    start: str | Callable[[LessonCorpus], str] = ""

    def choices(self, data: LessonCorpus) -> Mapping[str, str]:
        return self.options(data) if callable(self.options) else self.options

    def resting_place(self, data: LessonCorpus, has_guessed: bool) -> str:
        """Where it stands until the student moves it."""
        place = self.telling if has_guessed and self.telling else self.start
        return place(data) if callable(place) else place or next(iter(self.choices(data)))


def numbers(values: Iterable[float], unit: str = "") -> dict[str, str]:
    return {f"{value:g}": f"{value:,g}{unit}" for value in values}


@dataclass(frozen=True)
class MapSettings:
    """What "Open in the map" carries over."""

    recipe: Recipe
    scale: str = "share"
    points: str = "documents"
    flip: str = "none"
    dimensions: int | None = None
    counting: Mapping[str, Any] = field(default_factory=dict)
    with_umap: bool = False
    rotate: str = ""  # of the two axes on the map
    layout: str = "plane"
    themes: int | None = None
    theme: str = ""  # the opened one

    @property
    def changes(self) -> dict[str, Any]:
        changes: dict[str, Any] = dict(vars(self)) | (
            {"rotate_dimensions": 2} if self.rotate else {}
        )
        return {**vars(changes.pop("recipe")), **changes.pop("counting"), **changes}


class Illustration(NamedTuple):
    charts: Sequence[Chart]
    caption: str
    settings: MapSettings
    spoiler: str = ""  # the rest of the caption, once the student has guessed


class Claim(NamedTuple):
    """Something that Powers' paper says, and how it fared in this run."""

    verdict: Literal["holds", "loose", "wrong", "not here"]
    text: str


class Conclusion(NamedTuple):
    answer: str  # one of the step's guesses
    paragraphs: Sequence[str]
    claim: Claim | None = None
    tied: Sequence[str] = ()  # guesses that are as good as the answer

    def accepts(self, guess: str) -> bool:
        return guess == self.answer or guess in self.tied


@dataclass(frozen=True, eq=False, kw_only=True)
class LessonStep:
    name: str
    title: str
    opening: str
    question: str | Callable[[LessonCorpus], str]
    guesses: Mapping[str, str]
    control: Control
    illustration: Callable[[LessonCorpus, str], Illustration]
    conclusion: Callable[[LessonCorpus], Conclusion]
    sample: str = ""  # if not the lesson's
    simulated: bool = False  # uses no corpus
    is_exercise: bool = False  # to be worked out, and on its sample alone

    def ask(self, data: LessonCorpus) -> str:
        return self.question(data) if callable(self.question) else self.question


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    steps: tuple[LessonStep, ...]
    sample: str = "state-of-the-union"


def band(value: float, edges: Sequence[float], names: Sequence[str]) -> str:
    """The name of the stretch between `edges` that holds `value`."""
    return names[sum(value >= edge for edge in edges)]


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
    caption = f"{figure.caption} {figure.spoiler}".strip() if has_guessed else figure.caption
    return PreparedFigure(scene, caption, figure.settings)
