"""The parts of a lesson. Every string here is plain text, since it may quote a user's corpus."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Chart
from splogcore.transform.recipe import Recipe


@dataclass(frozen=True)
class Control:
    """`options` maps the names in links to the words on the page.

    It opens on `start`, or else its first option, and moves to `telling` after the guess.
    """

    label: str
    options: Mapping[str, str] | Callable[[Bench], Mapping[str, str]]
    telling: str | Callable[[Bench], str] = ""
    look: Literal["buttons", "slider", "menu"] = "buttons"  # only a menu may hold users' words
    start: str | Callable[[Bench], str] = ""

    def choices(self, bench: Bench) -> Mapping[str, str]:
        return self.options(bench) if callable(self.options) else self.options

    def resting_place(self, bench: Bench, has_guessed: bool) -> str:
        """Where it stands until the student moves it."""
        place = self.telling if has_guessed and self.telling else self.start
        return place(bench) if callable(place) else place or next(iter(self.choices(bench)))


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


class Figure(NamedTuple):
    charts: Sequence[Chart]
    caption: str
    settings: MapSettings
    spoiler: str = ""  # the rest of the caption, once the student has guessed


class Claim(NamedTuple):
    """Something that Powers' paper says, and how it fared in this run."""

    verdict: Literal["holds", "loose", "wrong", "not here"]
    text: str


class Finding(NamedTuple):
    answer: str  # one of the step's guesses
    paragraphs: Sequence[str]
    claim: Claim | None = None


@dataclass(frozen=True, kw_only=True)
class Step:
    name: str
    title: str
    opening: str
    question: str | Callable[[Bench], str]
    guesses: Mapping[str, str]
    control: Control
    figure: Callable[[Bench, str], Figure]
    finding: Callable[[Bench], Finding]
    sample: str = ""  # if not the lesson's
    simulated: bool = False  # uses no corpus

    def ask(self, bench: Bench) -> str:
        return self.question(bench) if callable(self.question) else self.question


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    sample: str
    steps: tuple[Step, ...]


def band(value: float, edges: Sequence[float], names: Sequence[str]) -> str:
    """The name of the stretch between `edges` that holds `value`."""
    return names[sum(value >= edge for edge in edges)]
