"""Numbers as people and spreadsheets in different countries write them."""

import math
import re
from collections.abc import Collection


def _shape(decimal: str, group: str) -> re.Pattern[str]:
    # No leading zeros: 007 is a name. And +4412345 is a telephone number.
    whole = rf"(?:0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{group} \xa0\u202f'’]\d{{3}})+)"
    fraction = rf"[{decimal}]\d+"
    shape = rf"(?!\+\d{{6}})[-+−]?(?:{whole}(?:{fraction})?|{fraction})(?:[eE][-+]?\d{{1,3}})?"
    return re.compile(shape, re.ASCII)


_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_SHAPES = {".": _shape(".", ","), ",": _shape(",", ".")}  # by decimal mark


def looks_numeric(text: str) -> bool:
    text = text.strip()
    return text.isdecimal() or any(shape.fullmatch(text) for shape in _SHAPES.values())


def number_readings(texts: Collection[str]) -> list[list[float]]:
    """Each different way to read all of `texts` as numbers; the decimal point's comes first."""
    found: list[list[float]] = []
    texts = [text if text.isascii() else text.translate(_FULL_WIDTH) for text in texts]
    for mark, shape in _SHAPES.items():
        if all(map(shape.fullmatch, texts)):
            digits = (re.sub(rf"[^-+eE\d{mark}]", "", text.replace("−", "-")) for text in texts)
            values = [float(text.replace(",", ".")) for text in digits]
            if values not in found and all(map(math.isfinite, values)):
                found.append(values)
    return found
