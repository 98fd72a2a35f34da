"""Metadata as typed -> columns of numbers, dates or text."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from splogcore.reading.parts import ReceiptDraft
from splogcore.reading.tables.dates import read_dates
from splogcore.reading.tables.numbers import MISSING, looks_numeric, number_readings
from splogcore.values.wording import listed

_SAMPLED = 1000
_EXACT_INTEGERS = 2**53


def metadata_frame(rows: Sequence[Mapping[str, str]], draft: ReceiptDraft) -> pd.DataFrame:
    names = dict.fromkeys(name for row in rows for name in row)
    columns = {name: _typed(name, [row.get(name, "") for row in rows], draft) for name in names}
    return pd.DataFrame(columns, index=range(len(rows)))


def _typed(name: str, cells: list[str], draft: ReceiptDraft) -> Any:
    unique = dict.fromkeys(cells)
    distinct = [cell for cell in unique if cell.casefold() not in MISSING]
    column = _as_numbers_or_dates(name, cells, distinct, draft)
    if column is None:
        _notice_strays(name, distinct, draft)
        return pd.array(cells, dtype="str")
    if markers := [cell for cell in unique if cell and cell.casefold() in MISSING]:
        draft.notices.append(f"In column {name}, {listed(markers)} was read as a missing value.")
    return column


def _as_numbers_or_dates(
    name: str, cells: list[str], distinct: list[str], draft: ReceiptDraft
) -> Any:
    if distinct and (found := number_readings(distinct)) and _can_be_numbers(found[0]):
        if len(found) > 1:
            example = next(i for i, value in enumerate(found[0]) if value != found[1][i])
            draft.notices.append(
                f"Column {name} is ambiguous: {distinct[example]} was read as "
                f"{found[0][example]:g}, not {found[1][example]:g}. If that is wrong, write its "
                "numbers with a decimal point and no thousands separator."
            )
        number = dict(zip(distinct, found[0], strict=True))
        whole = all(value.is_integer() for value in found[0])
        return pd.array([number.get(cell) for cell in cells], dtype="Int64" if whole else "Float64")
    if distinct and (dates := read_dates(distinct)):
        if dates[1]:
            draft.notices.append(
                f"Column {name} is ambiguous: dates such as {distinct[0]} were read {dates[1]}. "
                "If that is wrong, write them as year-month-day."
            )
        date = dict(zip(distinct, dates[0], strict=True))
        return pd.array([date.get(cell) for cell in cells], dtype="datetime64[us]")
    return None


def _notice_strays(name: str, distinct: list[str], draft: ReceiptDraft) -> None:
    sample = distinct[:_SAMPLED]
    strays = [cell for cell in sample if not looks_numeric(cell)]
    if 0 < len(strays) <= len(sample) / 4:
        draft.notices.append(
            f"Column {name} is mostly numbers, but was kept as text because of: {listed(strays)}."
        )


def _can_be_numbers(values: list[float]) -> bool:
    """Long ids would lose digits, and sections 1.1 and 1.10 would become one."""
    fractions = [value for value in values if not value.is_integer()]
    return max(map(abs, values)) < _EXACT_INTEGERS and len(set(fractions)) == len(fractions)
