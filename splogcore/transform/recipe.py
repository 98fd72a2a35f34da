"""A choice for each of the six steps, and the named choices."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

from splogcore.transform.distortions import DISTORTION
from splogcore.transform.steps import STEPS
from splogcore.values.messages import SplogError, StepError, require_choice


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """How counts become the matrix that the SVD receives. docs/method.md gives each formula."""

    size: str = "none"
    distortion: str = "none"
    exponent: float = 0.5
    weight: str = "none"
    length: str = "none"
    demean: str = "none"
    postnormalize: str = "none"

    def __post_init__(self) -> None:
        for step in STEPS:
            require_choice(step.name, getattr(self, step.name), step.names)
        exponent: object = self.exponent
        if not isinstance(exponent, Real) or not 0 < float(exponent) < math.inf:
            raise SplogError(f"The exponent must be a number above 0, not {exponent!r}.")
        if self.weight == "chi-square" and DISTORTION[self.distortion].signed:
            raise StepError(
                f"The chi-square weight cannot follow the {self.distortion} distortion, which can "
                "make cells negative. Choose another distortion, or set weight to none.",
                "weight",
            )

    @staticmethod
    def preset(name: str) -> "Recipe":
        require_choice("preset", name, PRESETS)
        return PRESETS[name].recipe


class Preset(NamedTuple):
    explanation: str
    recipe: Recipe


PRESETS = {
    "balanced": Preset(
        "A sound start for finding topics.",
        Recipe(size="l1", distortion="log", weight="idf", demean="both"),
    ),
    "style": Preset(
        "For authorship: common words keep their weight.",
        Recipe(size="l1", distortion="log", demean="both"),
    ),
    "splog": Preset(
        "Powers' sparse stand-in for demeaning.", Recipe(size="l1", distortion="splog")
    ),
    "rank": Preset(
        "Order of counts only; resists outliers.", Recipe(distortion="rank", demean="both")
    ),
    "raw": Preset("Plain counts, as in the first LSA paper.", Recipe()),
    "tfidf": Preset("The usual choice in search engines.", Recipe(weight="idf", length="l2")),
    "log-entropy": Preset(
        "The classic weighting for LSA.", Recipe(distortion="log", weight="entropy", length="l2")
    ),
    "delta": Preset(
        "Z-scored rates, as in Burrows's Delta.", Recipe(size="l1", weight="zscore", demean="terms")
    ),
    "correspondence": Preset("Correspondence analysis, for tables.", Recipe(weight="chi-square")),
}
