"""What several steps of this lesson use."""

from splogcore.latent.space import Space
from splogcore.lessons.bench import Bench
from splogcore.transform.recipe import Recipe

MOST_KEPT = 5


def fitted_rates(bench: Bench, demean: str) -> Space:
    return bench.space(Recipe(size="l1", demean=demean), MOST_KEPT)
