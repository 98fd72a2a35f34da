"""The terms as a table."""

import numpy as np
import pandas as pd

from splogcore.counting.words import normalized
from splogcore.values.counts import Counts


def vocabulary_of(counts: Counts) -> pd.DataFrame:
    """`rank`, `term`, `count` and `documents`, commonest first."""
    matrix = counts.matrix
    frame = pd.DataFrame(
        {
            "term": counts.terms,
            "count": matrix.sum(axis=0),
            "documents": np.bincount(matrix.indices, minlength=matrix.shape[1]),
        }
    ).sort_values("count", ascending=False, kind="stable", ignore_index=True)
    frame.insert(0, "rank", frame.index + 1)
    return frame


def containing(vocabulary: pd.DataFrame, query: str, language: str) -> pd.DataFrame:
    wanted = normalized(query.strip(), language)
    return vocabulary[vocabulary["term"].str.contains(wanted, case=False, regex=False)]
