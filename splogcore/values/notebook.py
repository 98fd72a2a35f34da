"""A view is drawn by a later stage than its own, so the package hands it the way to be shown."""

from collections.abc import Callable
from typing import Any

display: Callable[[Any], tuple[dict[str, str], dict[str, object]]]
