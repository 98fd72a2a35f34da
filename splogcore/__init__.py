"""Map a corpus by SVD, and see how much of each document the map loses.

The names in `__all__` are the public interface, as docs/library.md describes them.
The modules beneath are private.
"""

from splogcore.counting.counter import count
from splogcore.latent.fitting import fit, fold_in
from splogcore.latent.space import Space
from splogcore.latent.view import View, project
from splogcore.reading.reader import read
from splogcore.transform.recipe import Recipe
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.errors import SplogError

__all__ = [
    "Corpus",
    "Counts",
    "Recipe",
    "Space",
    "SplogError",
    "View",
    "count",
    "fit",
    "fold_in",
    "project",
    "read",
]
