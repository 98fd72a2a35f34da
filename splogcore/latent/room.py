"""Whether work on counts or a space has room, and if not, the change that costs its user least."""

from contextlib import AbstractContextManager

import numpy as np

from splogcore.latent.space import Space
from splogcore.values import costs, memory
from splogcore.values.counts import Counts
from splogcore.values.wording import counted

_HIGHEST_MIN_DOCS = 10
_COPIES_TO_ROTATE = 5


def job_of(counts: Counts) -> costs.Job:
    rows, terms = counts.matrix.shape
    return costs.Job(rows, terms, counts.matrix.nnz, costs.of_texts(counts.corpus.texts))


def room_to_fit(counts: Counts, dimensions: int) -> AbstractContextManager[None]:
    """Refuses as it is called; holds the room as it is entered."""
    (rows, terms), split = counts.matrix.shape, counts.corpus.split
    work = (
        f"Fitting {counted(min(dimensions, rows, terms), 'dimension')} to "
        f"{counted(rows, 'passage' if split else counts.corpus.noun)}"
        f"{f' (split={split})' if split else ''} and {counted(terms, 'term')}"
    )
    if counts.rules and counts.rules.ngrams != (1, 1):
        work += " (ngrams={},{})".format(*counts.rules.ngrams)
    job = job_of(counts)
    return memory.taking(job.to_fit(dimensions), work, lambda: _remedy(counts, job, dimensions))


def room_to_rotate(space: Space, rows: int, leading: int) -> AbstractContextManager[None]:
    held = job_of(space.counts).held(space.dimensions)

    def need(rotated: int) -> float:
        return held + _COPIES_TO_ROTATE * 8 * rows * rotated

    def remedy() -> memory.Remedy:
        fewer = memory.first_fitting(reversed(memory.round_numbers(2, leading)), need)
        return {"rotate_dimensions": fewer} if fewer else {}

    return memory.taking(need(leading), f"Rotating {leading:,} axes", remedy)


def _remedy(counts: Counts, job: costs.Job, dimensions: int) -> memory.Remedy:
    usual = min(dimensions, costs.USUAL_DIMENSIONS)
    fewer = memory.first_fitting(reversed(memory.round_numbers(2, dimensions)), job.to_fit)
    if fewer and fewer >= usual:
        return {"dimensions": fewer}
    if counts.corpus.split and job.rows > job.terms:
        return _longer_passages(counts, job, dimensions)
    also = {"dimensions": usual} if usual < dimensions else {}
    if counts.rules and (remedy := _fewer_terms(counts, job, usual)):
        return remedy | also
    if fewer:
        return {"dimensions": fewer}
    return {"ngrams": (1, 1)} | also if counts.rules and counts.rules.ngrams != (1, 1) else {}


def _longer_passages(counts: Counts, job: costs.Job, dimensions: int) -> memory.Remedy:
    corpus = counts.corpus
    words = sum(len(text.split()) for text in corpus.texts)
    documents = len({name.rpartition("#")[0] for name in corpus.ids})
    text = costs.Text(documents, sum(map(len, corpus.texts)), words, job.terms, job.cells)
    return text.fitting_split(round(words / len(corpus)), dimensions)


def _fewer_terms(counts: Counts, job: costs.Job, dimensions: int) -> memory.Remedy:
    spread = np.sort(counts.matrix.count_nonzero(axis=0))[::-1]

    def need(kept: int) -> float:
        return job._replace(terms=kept, cells=spread[:kept].sum()).to_fit(dimensions)

    leasts = range(2, min(_HIGHEST_MIN_DOCS, spread[0]) + 1)
    if least := memory.first_fitting(leasts, lambda n: need(int(np.sum(spread >= n)))):
        return {"min_docs": least}
    most = memory.first_fitting(reversed(memory.round_numbers(1_000, len(spread))), need)
    return {"max_terms": most} if most else {}
