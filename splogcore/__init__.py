"""Map a corpus by SVD, and see how much of each document the map loses.

The names in `__all__` are the public interface, as docs/library.md describes them.
The modules beneath are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from splogcore.values import notebook

if TYPE_CHECKING:
    from splogcore.analysis.attribution import attribute
    from splogcore.analysis.chance import chance
    from splogcore.analysis.diagnoses import diagnose
    from splogcore.analysis.groups import group
    from splogcore.analysis.search import search
    from splogcore.analysis.theme_table import themes
    from splogcore.counting.counter import count
    from splogcore.export.pictures import save_map
    from splogcore.export.report import save_report
    from splogcore.latent.fitting import fit, fold_in
    from splogcore.latent.space import Space
    from splogcore.latent.view import View, project
    from splogcore.reading.reader import read
    from splogcore.study.asking import concordance, contrast, trend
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
    "attribute",
    "chance",
    "concordance",
    "contrast",
    "count",
    "diagnose",
    "fit",
    "fold_in",
    "group",
    "project",
    "read",
    "save_map",
    "save_report",
    "search",
    "themes",
    "trend",
]

# Each loads when it is first used, and NumPy, SciPy and pandas with it.
_HOMES = {
    "Corpus": "values.corpus",
    "Counts": "values.counts",
    "Recipe": "transform.recipe",
    "Space": "latent.space",
    "SplogError": "values.errors",
    "View": "latent.view",
    "attribute": "analysis.attribution",
    "chance": "analysis.chance",
    "concordance": "study.asking",
    "contrast": "study.asking",
    "count": "counting.counter",
    "diagnose": "analysis.diagnoses",
    "fit": "latent.fitting",
    "fold_in": "latent.fitting",
    "group": "analysis.groups",
    "project": "latent.view",
    "read": "reading.reader",
    "save_map": "export.pictures",
    "save_report": "export.report",
    "search": "analysis.search",
    "themes": "analysis.theme_table",
    "trend": "study.asking",
}
notebook.display = lambda view: import_module(f"{__name__}.export.pictures").notebook_display(view)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
