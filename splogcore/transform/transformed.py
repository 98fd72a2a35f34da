"""Run a recipe over counts, keeping what is needed to send new text the same way."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from splogcore.runtime.progress import report
from splogcore.transform.matrix import Matrix
from splogcore.transform.option import Given
from splogcore.transform.recipe import Recipe
from splogcore.transform.steps import STEPS
from splogcore.values.arrays import Floats, Mask, Sparse
from splogcore.values.messages import StepError

_BEFORE_DEMEANING = ("size", "distortion", "weight", "length")


class Zeroed(NamedTuple):
    """The documents, or the terms, that one step turned to zeros."""

    step: str
    option: str
    reason: str
    which: Mask


@dataclass(frozen=True, eq=False)
class FittedRecipe:
    """A recipe and the statistics that each of its steps learned."""

    recipe: Recipe
    learned: dict[str, Floats]

    def stages(self, counts: Sparse) -> Iterator[Matrix]:
        """The counts, then the matrix after each step. A step that is off repeats the last."""
        yield (matrix := Matrix.of(counts))
        for step in STEPS:
            if step.name in self.learned:
                option = step[getattr(self.recipe, step.name)]
                matrix = option.apply(matrix, self.learned[step.name])
            yield matrix

    def apply(self, counts: Sparse) -> Matrix:
        [matrix] = deque(self.stages(counts), maxlen=1)
        # Demeaning would give an empty text a direction that says nothing about it.
        return matrix.scale_rows((np.diff(counts.indptr) > 0).astype(np.float64))


@dataclass(frozen=True, eq=False)
class Transformed:
    matrix: Matrix
    fitted: FittedRecipe
    magnitude: float
    document_lengths: Floats
    term_lengths: Floats
    erased_terms: Mask  # zero before demeaning, whatever demeaning then put there
    zeroed_documents: tuple[Zeroed, ...]
    zeroed_terms: tuple[Zeroed, ...]


def transform(counts: Sparse, recipe: Recipe) -> Transformed:
    """Apply `recipe` to `counts`: float64 CSR of shape (N, V), no empty row, no stored zero."""
    matrix = Matrix.of(counts)
    given = Given(matrix, float(recipe.exponent))
    has_rows, has_columns = np.ones(matrix.shape[0], dtype=bool), given.df > 0
    erased = ~has_columns
    lengths: tuple[Floats, Floats] | None = None
    learned: dict[str, Floats] = {}
    documents: list[Zeroed] = []
    terms: list[Zeroed] = []
    for position, step in enumerate(STEPS):
        option = step[getattr(recipe, step.name)]
        if option.name == "none":
            continue
        report("Applying the recipe", position / len(STEPS))
        learned[step.name] = option.learn(matrix, given)
        matrix = option.apply(matrix, learned[step.name])
        may_have_zeroed = option.zeroes_documents and (matrix.left.size or not matrix.values.all())
        lengths = matrix.lengths() if may_have_zeroed else None
        if lengths is None:
            continue
        rows, columns = lengths[0] > 0, lengths[1] > 0
        if not rows.any():
            raise StepError(
                f"Nothing is left to map: {step.name} {option.name} turns every document to zeros, "
                f"because {option.zeroes_documents}. Set {step.name} to none.",
                step.name,
            )
        if (lost := has_rows & ~rows).any():
            documents.append(Zeroed(step.name, option.name, option.zeroes_documents, lost))
        if (lost := has_columns & ~columns).any():
            terms.append(Zeroed(step.name, option.name, option.zeroes_terms, lost))
        has_rows, has_columns = rows, columns
        if step.name in _BEFORE_DEMEANING:
            erased = ~columns
    document_lengths, term_lengths = lengths or matrix.lengths()
    return Transformed(
        matrix=matrix,
        fitted=FittedRecipe(recipe, learned),
        magnitude=matrix.magnitude(),
        document_lengths=document_lengths,
        term_lengths=term_lengths,
        erased_terms=erased,
        zeroed_documents=tuple(documents),
        zeroed_terms=tuple(terms),
    )
