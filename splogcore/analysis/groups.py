"""Groups for a corpus that has no labels, named by their words."""

import warnings

import numpy as np

from splogcore.analysis.scores import directions
from splogcore.analysis.words import distinctive_terms
from splogcore.latent.fitting import require_space
from splogcore.latent.space import Space
from splogcore.runtime.progress import report
from splogcore.values.errors import SplogError, require_whole
from splogcore.values.frames import unused_name
from splogcore.values.wording import counted

_STARTS = 5
_WORDS_IN_NAME = 3


def group_column(space: Space) -> str:
    return unused_name("group", space.counts.corpus.metadata.columns)


def group(space: Space, groups: int) -> Space:
    """The same space, with each document's k-means group as the metadata column `group`.

    The groups are found on the documents' directions in K dimensions, and numbered by size.
    """
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    require_space(space)
    require_whole("groups", groups, least=2)
    documents = space.documents
    placed = np.flatnonzero(documents.retained_lengths > 0)
    is_fitted = ~space.counts.unfitted[placed]
    if groups > is_fitted.sum():
        raise SplogError(
            f"{counted(int(is_fitted.sum()), space.noun('documents'))} cannot make {groups:,} "
            "groups. Ask for fewer."
        )
    points, tries = directions(documents.scores_of(placed)), []
    for start in range(_STARTS):
        report("Finding groups", start / _STARTS)
        # Identical documents can leave fewer groups than were asked for, which is no fault.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            tries.append(KMeans(groups, n_init=1, random_state=start).fit(points[is_fitted]))
    labels = min(tries, key=lambda model: model.inertia_).predict(points)
    sizes, names = np.bincount(labels), np.full(len(documents.ids), "", object)
    for number, label in enumerate(np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)], 1):
        members = placed[labels == label]
        words = ", ".join(distinctive_terms(space, members, _WORDS_IN_NAME)["term"])
        names[members] = f"{number}: {words}" if words else str(number)
    return space.with_column(group_column(space), names.tolist())
