"""Long texts that are the same, or nearly so, are a family, and only one of them is fitted."""

from collections.abc import Sequence

import numpy as np

from splogcore.counting.cleaning import cleaned
from splogcore.reading.near_duplicates import first_of_family
from splogcore.runtime.threads import batches_of
from splogcore.values.arrays import Indices, Mask
from splogcore.values.counts import Cleaning

SAYS = ("once", "each")
SHORTEST_COPY = 100  # characters. Two people may well give the same short answer.
_FEWEST_FITTED = 3  # with fewer, the small differences between the copies are all there is to map


def families_among(texts: Sequence[str], cleaning: Cleaning, held_out: Mask) -> Indices:
    """Give each text the one that stands for its family. Held-out texts are in no family."""
    rows = np.flatnonzero(~held_out)
    firsts = _firsts([texts[row] for row in rows.tolist()])
    # Texts that share only a quoted message or a long footer are no copies once that is gone.
    rows = rows[np.bincount(firsts)[firsts] > 1]
    batches = batches_of([texts[row] for row in rows.tolist()])
    left = [" ".join(text.split()) for batch in batches for text in cleaned(batch, cleaning)]
    families, own = np.arange(len(texts)), np.arange(len(texts))
    families[rows] = rows[_firsts(left)]
    return families if np.count_nonzero(~held_out & (families == own)) >= _FEWEST_FITTED else own


def _firsts(texts: list[str]) -> Indices:
    """Give each text the longest of its family, whatever the order of the rows."""
    long = (row for row, text in enumerate(texts) if len(text) >= SHORTEST_COPY)
    rows = np.array(sorted(long, key=lambda row: (-len(texts[row]), texts[row])), np.intp)
    ordered = [texts[row] for row in rows.tolist()]
    is_new = np.array([at == 0 or text != ordered[at - 1] for at, text in enumerate(ordered)], bool)
    distinct = np.flatnonzero(is_new)
    family = first_of_family([ordered[at] for at in distinct.tolist()])
    firsts = np.arange(len(texts))
    firsts[rows] = rows[distinct[family[np.cumsum(is_new) - 1]]]
    return firsts
