"""Numbers as people and spreadsheets in different countries write them."""

import math
import re
from collections.abc import Collection
from typing import NamedTuple


class Convention(NamedTuple):
    shape: re.Pattern[str]
    decimal_mark: str

    def value(self, text: str) -> float:
        digits = re.sub(rf"[^-+eE\d{self.decimal_mark}]", "", text.replace("−", "-"))
        return float(digits.replace(",", "."))


def _convention(decimal: str, group: str) -> Convention:
    # No leading zeros: 007 is a name. And +4412345 is a telephone number.
    whole = rf"(?:0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{group} \xa0\u202f'’]\d{{3}})+)"
    fraction = rf"[{decimal}]\d+"
    shape = rf"(?!\+\d{{6}})[-+−]?(?:{whole}(?:{fraction})?|{fraction})(?:[eE][-+]?\d{{1,3}})?"
    return Convention(re.compile(shape, re.ASCII), decimal)


_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_CONVENTIONS = (_convention(".", ","), _convention(",", "."))


def looks_numeric(text: str) -> bool:
    text = text.strip()
    return text.isdecimal() or any(c.shape.fullmatch(text) for c in _CONVENTIONS)


def number_readings(texts: Collection[str]) -> list[list[float]]:
    """Each different way to read all of `texts` as numbers; the decimal point's comes first."""
    found: list[list[float]] = []
    texts = [text if text.isascii() else text.translate(_FULL_WIDTH) for text in texts]
    for convention in _CONVENTIONS:
        if all(convention.shape.fullmatch(text) for text in texts):
            values = [convention.value(text) for text in texts]
            if values not in found and all(map(math.isfinite, values)):
                found.append(values)
    return found
