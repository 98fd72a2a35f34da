"""All that a visitor has chosen for one corpus."""

from dataclasses import asdict, dataclass, field
from typing import Any

from splogcore.figures.map_scene import COLUMN
from splogcore.reading.parts import ReadOptions
from splogcore.reading.samples import Sample
from splogcore.transform.recipe import PRESETS, Recipe


def preset_steps(name: str) -> dict[str, Any]:
    return asdict(Recipe.preset(name))


@dataclass
class Settings:
    reading: ReadOptions = field(default_factory=ReadOptions)
    counting: dict[str, Any] = field(default_factory=dict)  # arguments of count
    # Not a Recipe: a visitor may pass through a combination that a Recipe refuses.
    steps: dict[str, Any] = field(default_factory=lambda: preset_steps("balanced"))
    dimensions: int | None = None
    axes: tuple[int, int] = (1, 2)
    points: str = "documents"
    scale: str = "share"
    flip: str = "none"
    colour: str = ""  # empty until someone chooses
    label: str = ""
    show_labels: bool = True

    @classmethod
    def of_sample(cls, sample: Sample) -> "Settings":
        colour = COLUMN + sample.colour if sample.colour else ""
        return cls(steps=preset_steps(sample.preset), flip=sample.flip, colour=colour)

    @property
    def preset(self) -> str | None:
        """The preset that these steps amount to, if any. The exponent matters to none of them."""
        steps = self.steps | {"exponent": Recipe().exponent}
        return next((name for name in PRESETS if preset_steps(name) == steps), None)
