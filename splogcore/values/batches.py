"""Texts a few megabytes at a time, so that memory does not follow the size of the corpus."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from splogcore.values.progress import report

BATCH_CHARACTERS = 2_000_000


def batches_of(
    texts: Sequence[str], stage: str = "Counting words", shrink: int = 1
) -> Iterator[Sequence[str]]:
    ends = np.cumsum(np.fromiter(map(len, texts), np.intp, len(texts)) + 1)
    cuts = np.flatnonzero(np.diff(ends * shrink // BATCH_CHARACTERS)) + 1
    for start, stop in pairwise([0, *cuts.tolist(), len(texts)] if texts else []):
        report(stage, start / len(texts))
        yield texts[start:stop]
