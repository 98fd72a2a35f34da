"""All that a visitor has chosen for one corpus."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from splogcore.figures.map_scene import COLUMN
from splogcore.latent.planes import DEFAULT_ROTATED
from splogcore.reading.parts import ReadOptions
from splogcore.reading.samples import Sample
from splogcore.transform.recipe import PRESETS, Recipe


def preset_steps(name: str) -> dict[str, Any]:
    return asdict(Recipe.preset(name))


class StartingPoint(NamedTuple):
    explanation: str
    counting: dict[str, Any]
    steps: dict[str, Any]


_KEPT = ("language", "rows", "hold_out")  # by a change of starting point
STARTING_POINTS = {
    "Topics": StartingPoint(
        "What the texts are about: function words go, and rarer words count for more.",
        {},
        preset_steps("balanced"),
    ),
    "Style": StartingPoint(
        "Who wrote them: the commonest 100 terms, function words included.",
        {"stop_words": "none", "max_terms": 100},
        preset_steps("style"),
    ),
    "Short answers": StartingPoint(
        "Surveys and posts: negations stay, word forms merge, and each answer counts equally.",
        {"keep_negations": True, "stem": True},
        asdict(Recipe(distortion="binary", weight="idf", length="l2", demean="both")),
    ),
}


@dataclass
class Settings:
    reading: ReadOptions = field(default_factory=ReadOptions)
    counting: dict[str, Any] = field(default_factory=dict)  # arguments of count
    # Not a Recipe: a visitor may pass through a combination that a Recipe refuses.
    steps: dict[str, Any] = field(default_factory=lambda: preset_steps("balanced"))
    dimensions: int | None = None
    groups: int | None = None  # k-means groups, which become a metadata column
    # At most one of the three turns is set.
    toward: tuple[str, ...] = ()
    separate: str = ""
    rotate: str = ""
    rotate_dimensions: int = DEFAULT_ROTATED
    axes: tuple[int, int] = (1, 2)
    points: str = "documents"
    scale: str = "share"
    mirrored: frozenset[int] = frozenset()  # by axis, so that one keeps its way round when moved
    colour: str = ""  # empty until someone chooses
    label: str = ""
    show_labels: bool = True
    with_terms: bool = False  # the strongest terms, among the documents
    with_umap: bool = False

    @classmethod
    def of_sample(cls, sample: Sample) -> "Settings":
        colour = COLUMN + sample.colour if sample.colour else ""
        settings = cls(steps=preset_steps(sample.preset), colour=colour)
        settings.flip = sample.flip
        return settings

    @property
    def flip(self) -> str:
        letters = zip("xy", self.axes, strict=True)
        return "".join(letter for letter, axis in letters if axis in self.mirrored) or "none"

    @flip.setter
    def flip(self, flip: str) -> None:
        chosen = {axis for letter, axis in zip("xy", self.axes, strict=True) if letter in flip}
        self.mirrored = self.mirrored.difference(self.axes) | chosen

    @property
    def is_turned(self) -> bool:
        return bool(self.toward or self.separate or self.rotate)

    @property
    def view_arguments(self) -> dict[str, Any]:
        """For `project`."""
        names = "axes", "points", "scale", "flip", "toward", "separate", "rotate"
        return {name: getattr(self, name) for name in (*names, "rotate_dimensions")}

    def turn(self, toward: tuple[str, ...] = (), separate: str = "", rotate: str = "") -> None:
        """Take one turn in place of any other, or with no argument, go back to axes 1 and 2."""
        self.toward, self.separate, self.rotate, self.axes = toward, separate, rotate, (1, 2)

    @property
    def preset(self) -> str | None:
        """The preset that these steps amount to, if any. The exponent matters to none of them."""
        steps = self.steps | {"exponent": Recipe().exponent}
        return next((name for name in PRESETS if preset_steps(name) == steps), None)

    @property
    def starting_point(self) -> str | None:
        chosen = {name: value for name, value in self.counting.items() if name not in _KEPT}
        points = STARTING_POINTS.items()
        return next((n for n, p in points if (p.counting, p.steps) == (chosen, self.steps)), None)

    def start_from(self, name: str) -> None:
        point = STARTING_POINTS[name]
        kept = {key: value for key, value in self.counting.items() if key in _KEPT}
        self.counting, self.steps = point.counting | kept, dict(point.steps)

    def set_rows(self, rows: str) -> None:
        """What named the old rows cannot apply to the new."""
        self.set_counting("rows", None if rows == "documents" else rows)
        self.set_counting("hold_out", None)
        self.turn()

    def set_counting(self, name: str, value: Any) -> None:
        """None and False stand for an option's default."""
        self.counting[name] = value
        if value is None or value is False:
            del self.counting[name]
