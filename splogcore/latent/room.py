"""Whether work on counts or a space has room, and if not, the change that costs its user least."""

from functools import partial

import numpy as np

from splogcore.latent.space import Space
from splogcore.runtime import costs, memory
from splogcore.runtime.memory import Room
from splogcore.values.counts import Counts
from splogcore.values.messages import counted

_HIGHEST_MIN_DOCS = 10
_COPIES_TO_ROTATE = 5


def job_of(counts: Counts) -> costs.Job:
    rows, terms = counts.matrix.shape
    width = counts.features.vectors.shape[1]
    return costs.Job(rows, terms, counts.matrix.nnz, costs.of_texts(counts.corpus.texts), width)


def room_for(counts: Counts, dimensions: int, work: str, need: costs.Need) -> Room:
    """Take room for work on a fit. It refuses as it is called, and holds as it is entered.

    `work` has a {} for the dimensions and one for the counts. Its remedy leaves room to fit, too.
    """
    (rows, terms), split = counts.matrix.shape, counts.corpus.split
    work = work.format(
        counted(min(dimensions, rows, terms), "dimension"),
        f"{counted(rows, 'passage' if split else counts.corpus.noun)}"
        f"{f' (split={split})' if split else ''} and {counted(terms, 'term')}",
    )
    if counts.rules and counts.rules.ngrams != (1, 1):
        work += " (ngrams={},{})".format(*counts.rules.ngrams)

    def with_the_fit(job: costs.Job, dimensions: int) -> float:
        return max(job.to_fit(dimensions), need(job, dimensions))

    job = job_of(counts)
    remedy = partial(_remedy, counts, job, dimensions, with_the_fit)
    return memory.taking(need(job, dimensions), work, remedy)


def room_to_fit(counts: Counts, dimensions: int) -> Room:
    return room_for(counts, dimensions, "Fitting {} to {}", costs.Job.to_fit)


def room_to_rotate(space: Space, rows: int, leading: int) -> Room:
    held = job_of(space.counts).held(space.dimensions)

    def need(rotated: int) -> float:
        return held + _COPIES_TO_ROTATE * 8 * rows * rotated

    def remedy() -> memory.Remedy:
        fewer = memory.first_fitting(reversed(memory.round_numbers(2, leading)), need)
        return {"rotate_dimensions": fewer} if fewer else {}

    return memory.taking(need(leading), f"Rotating {leading:,} axes", remedy)


def _remedy(counts: Counts, job: costs.Job, dimensions: int, need: costs.Need) -> memory.Remedy:
    usual = min(dimensions, costs.USUAL_DIMENSIONS)
    fewer = memory.first_fitting(reversed(memory.round_numbers(2, dimensions)), partial(need, job))
    if fewer and fewer >= usual:
        return {"dimensions": fewer}
    if counts.corpus.split and job.rows > job.terms:
        return _longer_passages(counts, job, dimensions, need)
    also = {"dimensions": usual} if usual < dimensions else {}
    if counts.rules and (remedy := _fewer_terms(counts, job, usual, need)):
        return remedy | also
    if fewer:
        return {"dimensions": fewer}
    return {"ngrams": (1, 1)} | also if counts.rules and counts.rules.ngrams != (1, 1) else {}


def _longer_passages(
    counts: Counts, job: costs.Job, dimensions: int, need: costs.Need
) -> memory.Remedy:
    corpus = counts.corpus
    words = sum(len(text.split()) for text in corpus.texts)
    documents = len({name.rpartition("#")[0] for name in corpus.ids})
    text = costs.Text(documents, sum(map(len, corpus.texts)), words, job.terms, job.cells)
    return text.fitting_split(round(words / len(corpus)), dimensions, need)


def _fewer_terms(
    counts: Counts, job: costs.Job, dimensions: int, need: costs.Need
) -> memory.Remedy:
    spread = np.sort(counts.matrix.count_nonzero(axis=0))[::-1]

    def with_only(kept: int) -> float:
        return need(job._replace(terms=kept, cells=spread[:kept].sum()), dimensions)

    leasts = range(2, min(_HIGHEST_MIN_DOCS, spread[0]) + 1)
    if least := memory.first_fitting(leasts, lambda n: with_only(int(np.sum(spread >= n)))):
        return {"min_docs": least}
    most = memory.first_fitting(reversed(memory.round_numbers(1_000, len(spread))), with_only)
    return {"max_terms": most} if most else {}
