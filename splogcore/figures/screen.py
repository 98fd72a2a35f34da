"""What a visitor does to a map in the browser alone: zoom, switch groups off, choose a period."""

from typing import Any, NamedTuple

import numpy as np

from splogcore.values.arrays import Floats, Mask

_SMALLEST, _LARGEST, _FLATTEST = 1e-12, 1e15, 50


class Zoom(NamedTuple):
    """The window on the plane."""

    left: float
    right: float
    low: float
    high: float
    depth: float  # its scale, as a multiple of the one that fits the points

    @classmethod
    def parse(cls, text: str) -> "Zoom":
        figures = [float(figure) for figure in text.split(",")]
        if len(figures) == len(cls._fields):
            zoom = cls(*figures)
            is_sized = all(_SMALLEST < size < _LARGEST for size in (*zoom.size, zoom.depth))
            if is_sized and max(zoom.size) < _FLATTEST * min(zoom.size):
                return zoom
        raise ValueError(text)

    def __str__(self) -> str:
        return ",".join(f"{figure:.7g}" for figure in self)

    @property
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.high - self.low

    def sees(self, xy: Any) -> Mask:
        places: Floats = np.reshape(xy, (-1, 2))
        is_within = (places >= (self.left, self.low)) & (places <= (self.right, self.high))
        return np.asarray(is_within.all(axis=1))


class Screen(NamedTuple):
    zoom: Zoom | None = None
    off: tuple[str, ...] = ()  # labels in the legend
    period: str = ""  # of the path's column. The other periods' points are faint.
    named: tuple[int, ...] | None = None  # which of the drawn points have labels, if that is known

    def to_scene(self, **asks: int) -> dict[str, Any]:
        """The browser takes up each part when its count in `asks` changes."""
        return {"zoom": str(self.zoom or ""), "off": self.off, "period": self.period, "asks": asks}


UNTOUCHED = Screen()
