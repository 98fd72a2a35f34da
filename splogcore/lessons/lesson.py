"""The parts of a lesson. Every string here is plain text, since it may quote a user's corpus."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from splogcore.figures.charts import Chart
from splogcore.lessons.lesson_corpus import LessonCorpus
from splogcore.transform.recipe import Recipe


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
