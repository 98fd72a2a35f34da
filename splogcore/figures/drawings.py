"""A map or a page of charts as JSON, which a pin keeps and which is drawn when it is needed."""

import base64
import io
import json
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from splogcore.figures import charts

if TYPE_CHECKING:
    from splogcore.figures.printed.content import Content

FIGURE_SUFFIXES = (".svg", ".pdf", ".png")
_NOT_WORDS = ("kind", "array", "colour", "ink", "shape", "look", "frame", "axis", "noun", "shades")
_ONLY_ON_SCREEN = ("pick", "picks")
_ARRAY_TYPES = {"f": "<f4", "i": "<i4"}


def print_figure(
    figure: "Content | charts.ChartPage", suffix: str, stream: BinaryIO, is_light: bool = False
) -> list[str]:
    """Write it in the format of `suffix`, and return notices. Matplotlib loads only now."""
    from splogcore.figures.printed.charts import print_charts
    from splogcore.figures.printed.page import print_map

    if isinstance(figure, charts.ChartPage):
        return print_charts(figure, suffix[1:], stream)
    return print_map(figure, suffix[1:], stream, is_light)


def drawing_of(figure: "Content | charts.ChartPage") -> str:
    return json.dumps(_plain(figure), ensure_ascii=False, separators=(",", ":"))


def svg_of(drawing: str) -> bytes:
    """Draw it, small enough for a report. A project from anyone may hold one that gives nothing."""
    try:
        print_figure(
            json.loads(drawing, object_hook=_restored), ".svg", stream := io.BytesIO(), True
        )
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
        return b""
    return stream.getvalue()


def reworded(drawing: str, change: Callable[[list[str], bool], list[str]]) -> str:
    """Pass its words through `change`: first the names of a map's documents, then all others."""
    whole = json.loads(drawing)
    names = whole.get("names") if whole.get("noun") != "term" else None
    places = list(_words_in(whole))
    for are_names in (True, False):
        some = [(holder, key) for holder, key in places if (holder is names) == are_names]
        for (holder, key), text in zip(
            some, change([holder[key] for holder, key in some], are_names), strict=True
        ):
            holder[key] = text
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":"))


def _words_in(holder: Any) -> Iterator[tuple[Any, Any]]:
    """Yield where each text stands: a list or a dict, and its key there."""
    for key, part in holder.items() if isinstance(holder, dict) else enumerate(holder):
        if key in _NOT_WORDS:
            continue
        if isinstance(part, str) and part:
            yield holder, key
        elif isinstance(part, list | dict):
            yield from _words_in(part)


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        cells = base64.b64encode(value.astype(dtype := _ARRAY_TYPES[value.dtype.kind]).tobytes())
        return {"array": [dtype, value.shape, cells.decode()]}
    if is_dataclass(value) or hasattr(value, "_fields"):
        names = getattr(value, "_fields", None) or [one.name for one in fields(value)]
        unseen = (*_ONLY_ON_SCREEN, "names") if isinstance(value, charts.Dots) else _ONLY_ON_SCREEN
        parts = {name: _plain(getattr(value, name)) for name in names if name not in unseen}
        return {"kind": type(value).__name__, **parts}
    if isinstance(value, dict):
        return {name: _plain(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value.item() if isinstance(value, np.generic) else value


def _restored(parts: dict[str, Any]) -> Any:
    from splogcore.figures.printed.content import KINDS

    if "array" in parts:
        dtype, shape, cells = parts["array"]
        kind = {stored: kind for kind, stored in _ARRAY_TYPES.items()}[dtype]
        return np.frombuffer(base64.b64decode(cells), dtype).astype(f"{kind}8").reshape(shape)
    if "kind" not in parts:
        return parts
    return {kind.__name__: kind for kind in (*KINDS, *charts.KINDS)}[parts.pop("kind")](**parts)
