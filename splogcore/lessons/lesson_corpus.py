"""One corpus, with the counts and fits that the lessons share."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from splogcore.analysis.umap_layout import umap_layout
from splogcore.latent.space import Space
from splogcore.settings.declared import Stage
from splogcore.study.stages import has_much_text
from splogcore.study.study import Study
from splogcore.transform.recipe import Recipe
from splogcore.values.arrays import Floats
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.errors import SplogError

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
        counts = (self.study.changed(**changes) if changes else self.study).counts()
        require(
            min(counts.matrix.shape) >= 3,
            "The lessons need three or more documents, and three or more terms.",
        )
        return counts

    def space(self, recipe: Recipe, dimensions: int | None = 2, **changes: Any) -> Space:
        self.counts(**changes)
        space = self.study.changed(**changes, **vars(recipe), dimensions=dimensions).space()
        require(
            space.dimensions >= 2,
            "Under this step's recipe the documents lie along one line, and a map needs a plane.",
        )
        return space

    def run(self, work: Callable[..., Result], *arguments: Any, is_slow: bool = False) -> Result:
        """Once for these arguments. `is_slow` says that it is so even on a small corpus."""
        return self.study.run(work, *arguments, is_large=is_slow or self._is_large)

    @cached_property
    def _is_large(self) -> bool:
        return len(self.corpus) > _MANY_DOCUMENTS or has_much_text(self.corpus)
