"""Numbers as people and spreadsheets in different countries write them."""

import math
import re
from collections.abc import Collection, Iterable

import pandas as pd
import regex

from splogcore.values.messages import SplogError

# Among numbers or dates these mean "missing". Among words they are kept as typed.
MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "-", "."})
MISSING |= {"#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}


def _shape(decimal: str, group: str) -> re.Pattern[str]:
    # No leading zeros: 007 is a name. And +4412345 is a telephone number.
    whole = rf"(?:0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{group} \xa0\u202f'’]\d{{3}})+)"
    fraction = rf"[{decimal}]\d+"
    shape = rf"(?!\+\d{{6}})[-+−]?(?:{whole}(?:{fraction})?|{fraction})(?:[eE][-+]?\d{{1,3}})?"
    return re.compile(shape, re.ASCII)


_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_SHAPES = {".": _shape(".", ","), ",": _shape(",", ".")}  # by decimal mark
_UNIT = regex.compile(r"\s?([\p{Currency_Symbol}%])\s?")
# Only with a fraction: (2020) may be a year, and 18- an age.
_DEBT = re.compile(r"\((\d[\d.,]*[.,]\d+)\)|(\d[\d.,]*[.,]\d+)-")
_GRADE = r"^(\d\d?)(?: ?[-–=:.)] ?| \()[^\d+]+$"
_FRACTION = re.compile(r"-?(?:0|[\d.,]*\d\d)([.,])\d\d?")  # not 1,2, which may be a list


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


def amount_readings(texts: Collection[str]) -> tuple[list[list[float]], str]:
    """Read numbers as `number_readings` does, or as accounts are written, with their one unit."""
    if found := number_readings(texts):
        return found, ""
    bare, units = [], set()
    for text in texts:
        units.update(_UNIT.findall(text))
        text = _UNIT.sub("", text, count=1)
        bare.append(f"-{debt[1] or debt[2]}" if (debt := _DEBT.fullmatch(text)) else text)
        if len(units) > 1 or not looks_numeric(bare[-1]):
            return [], ""
    return number_readings(bare), "".join(units)


def numbers_in(cells: pd.Series) -> pd.Series | None:
    """Read a column that is mostly numbers or grades like "5 - Great", with a gap for "Don't know".

    Any other cell with a digit, such as "65+", is not to be dropped, so then it returns None.
    """
    if not pd.api.types.is_string_dtype(cells):
        return cells if pd.api.types.is_numeric_dtype(cells) else None
    cells = cells.str.replace(_GRADE, r"\1", regex=True)
    times = cells[cells != ""].value_counts()
    with_digits = times[times.index.str.contains(r"\d")]
    readings = number_readings(with_digits.index) if 2 * with_digits.sum() > times.sum() else []
    if len(readings) != 1:
        return None
    return cells.map(dict(zip(with_digits.index, readings[0], strict=True)))


def has_decimal_commas(cells: Iterable[str]) -> bool:
    """Whether those that show their decimal mark all have a comma."""
    return {found[1] for found in map(_FRACTION.fullmatch, cells) if found} == {","}


class CountReader:
    """Reads the cells of one table of counts."""

    def __init__(self) -> None:
        self._fractions: dict[bool, str] = {}  # an example of each kind: ambiguous, or not

    def count(self, cell: str, line: int, document: str, term: str) -> float:
        if (cell := cell.strip()).isdecimal():
            return float(cell)
        found = number_readings([cell])
        if not found or (len(found) > 1 and "," in cell):
            where = f"On line {line}, the cell in row {document}, column {term}"
            if found:
                raise SplogError(f"{where} is ambiguous: {cell}. Write it without the comma.")
            fault = f"holds {cell!r}, not a number" if cell else "is empty"
            raise SplogError(f"{where} {fault}. Put a count there, or 0.")
        if "." in cell:
            self._fractions.setdefault(len(found) > 1, cell)
        return found[0][0]

    def doubtful_decimal(self) -> str:
        """A cell like 1.234, if no other has shown that the point is a decimal one."""
        return "" if False in self._fractions else self._fractions.get(True, "")
