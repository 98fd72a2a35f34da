"""UMAP is left out where its compiler has no wheel, by the marker in pyproject.toml."""

import platform
import sys
from importlib.util import find_spec

from splogcore.values.messages import SplogError

_NEWEST_PYTHON = (3, 15)


class NoUmapError(SplogError):
    """The fault is neither the corpus's nor the settings'."""


def why_umap_is_missing() -> str:
    """Say why UMAP cannot be imported. Returns "" if it is installed."""
    if find_spec("umap"):
        return ""
    if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
        cause = ", because its compiler, Numba, is no longer built for Intel Macs"
    elif sys.version_info[:2] > _NEWEST_PYTHON:
        cause = ", because its compiler, Numba, was not yet built for this version of Python"
    else:
        cause = ""
    return (
        f"UMAP is not installed{cause}. Everything else works. To add it, try: "
        "pip install --only-binary numba,llvmlite umap-learn"
    )
