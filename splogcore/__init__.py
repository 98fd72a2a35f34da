"""Map a corpus by SVD, and see how much of each document the map loses.

The names in `__all__` are the public interface, as docs/library.md describes them.
The modules beneath are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from splogcore.values import notebook

if TYPE_CHECKING:
    from splogcore.latent.fitting import fit, fold_in
    from splogcore.latent.space import Space
    from splogcore.latent.view import View
    from splogcore.library import (
        attribute,
        chance,
        concordance,
        contrast,
        count,
        diagnose,
        project,
        read,
        save_map,
        save_report,
        search,
        themes,
        trend,
    )
    from splogcore.study.study import Study
    from splogcore.transform.recipe import Recipe
    from splogcore.values.corpus import Corpus
    from splogcore.values.counts import Counts
    from splogcore.values.messages import SplogError

__all__ = [
    "Corpus",
    "Counts",
    "Recipe",
    "Space",
    "SplogError",
    "Study",
    "View",
    "attribute",
    "chance",
    "concordance",
    "contrast",
    "count",
    "diagnose",
    "fit",
    "fold_in",
    "project",
    "read",
    "save_map",
    "save_report",
    "search",
    "themes",
    "trend",
]

# Each loads when it is first used, and NumPy, SciPy and pandas with it. The rest are in `library`.
_HOMES = {
    "Corpus": "values.corpus",
    "Counts": "values.counts",
    "Recipe": "transform.recipe",
    "Space": "latent.space",
    "SplogError": "values.messages",
    "Study": "study.study",
    "View": "latent.view",
    "fit": "latent.fitting",
    "fold_in": "latent.fitting",
}
notebook.display = lambda view: import_module(f"{__name__}.figures.pictures").notebook_display(view)


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'library')}"), name)


def __dir__() -> list[str]:
    return __all__
