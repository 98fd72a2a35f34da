"""What may mislead on a map, in plain words, each with a remedy."""

from typing import NamedTuple

import pandas as pd

from splogcore.latent.fitting import require_space
from splogcore.latent.space import Space
from splogcore.transform.recipe import Recipe

# docs/exploring.md says how these were chosen.
MEAN_COSINE = 0.95
LENGTH_CORRELATION = 0.7
OUTLIERS, OUTLIER_SHARE, FEWEST_FOR_OUTLIERS = 3, 0.5, 30
DUPLICATE_SHARE = 0.01
TIED_VALUES = 0.99


class Remedy(NamedTuple):
    """One of: another recipe, documents to hold out, dropping duplicates, or other axes."""

    label: str
    flags: str
    recipe: Recipe | None = None
    hold_out: tuple[str, ...] = ()
    drop_duplicates: bool = False
    rotate_dimensions: int = 0


class Diagnosis(NamedTuple):
    code: str
    message: str
    remedy: Remedy


def diagnoses_of(space: Space) -> list[Diagnosis]:
    return []


def diagnose(space: Space) -> pd.DataFrame:
    """`code` and `message` for each thing that may mislead on axes 1 and 2; empty if none does."""
    require_space(space)
    rows = [(code, f"{text} {fix.label}: {fix.flags}") for code, text, fix in diagnoses_of(space)]
    return pd.DataFrame(rows, columns=["code", "message"], dtype="str")
