"""How like a group of documents each document is."""

import numpy as np

from splogcore.latent.space import Space
from splogcore.latent.themes import batches
from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats, Indices, Mask


def likeness(space: Space, members: Mask) -> Floats:
    """Each document's cosine with the mean direction of the members, in the kept dimensions."""
    documents, total = space.documents, np.zeros(space.dimensions)
    for rows in batches(np.flatnonzero(members)):
        total += inverse(documents.retained_lengths[rows]) @ documents.scores_of(rows)
    return documents.cosines(total)


def nearest_outside(space: Space, cosines: Floats, passed_over: Mask, most: int) -> Indices:
    rows = np.flatnonzero(space.documents.has_direction & ~passed_over)
    return rows[np.argsort(-cosines[rows], kind="stable")[:most]]
