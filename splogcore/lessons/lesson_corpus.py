"""One corpus, with the counts and fits that the lessons share."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from splogcore.analysis.umap_layout import umap_layout
from splogcore.counting.counter import count
from splogcore.latent.fitting import fit
from splogcore.latent.space import Space
from splogcore.transform.recipe import Recipe
from splogcore.values.arrays import Floats
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.errors import SplogError

Result = TypeVar("Result")
# Takes a key, what to compute once for it, and whether that is slow even on a small corpus.
Remember = Callable[[tuple[Hashable, ...], Callable[[], Any], bool], Any]
# The most that any lesson keeps. Those that need more than a plane share one fit of this size.
DIMENSIONS = 20


class UnsuitedError(SplogError):
    """The corpus cannot show what a step is about. The message says why."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise UnsuitedError(reason)


def _in_a_dict() -> Remember:
    results: dict[tuple[Hashable, ...], Any] = {}

    def remember(key: tuple[Hashable, ...], compute: Callable[[], Any], slow: bool) -> Any:
        if key not in results:
            results[key] = compute()
        return results[key]

    return remember


@dataclass(frozen=True, eq=False)
class LessonCorpus:
    corpus: Corpus
    counting: Mapping[str, Any] = field(default_factory=dict)
    colour: str = ""  # a column of the metadata
    remember: Remember = field(default_factory=_in_a_dict)
    layout: Callable[[Floats], Floats] = umap_layout

    def counts(self, **changes: Any) -> Counts:
        options = {**self.counting, **changes}
        key = self.corpus.fingerprint, tuple(sorted(options.items()))
        counts: Counts = self.remember(key, lambda: count(self.corpus, **options), False)
        require(
            min(counts.matrix.shape) >= 3,
            "The lessons need three or more documents, and three or more terms.",
        )
        return counts

    def space(self, recipe: Recipe, dimensions: int = 2, **changes: Any) -> Space:
        counts = self.counts(**changes)
        key = counts.fingerprint, recipe, dimensions
        space: Space = self.remember(key, lambda: fit(counts, recipe, dimensions), False)
        require(
            space.dimensions >= 2,
            "Under this step's recipe the documents lie along one line, and a map needs a plane.",
        )
        return space

    def run(
        self, experiment: Callable[..., Result], on: Counts | Space, *arguments: Hashable
    ) -> Result:
        key = experiment.__module__, experiment.__name__, on.fingerprint, *arguments
        return cast(Result, self.remember(key, lambda: experiment(on, *arguments), False))

    def once(
        self, key: tuple[Hashable, ...], compute: Callable[[], Result], slow: bool = False
    ) -> Result:
        """`key` need only tell a result apart from the others for this corpus."""
        own = self.corpus.fingerprint, tuple(sorted(self.counting.items())), self.colour
        return cast(Result, self.remember((*own, *key), compute, slow))
