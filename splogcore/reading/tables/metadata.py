"""Metadata as typed -> columns of numbers, dates or text."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import pandas as pd
import pyarrow as pa

from splogcore.reading.parts import ReceiptDraft
from splogcore.reading.tables.dates import Dates, dates_among, names_a_time, read_dates
from splogcore.reading.tables.numbers import (
    MISSING,
    amount_readings,
    has_decimal_commas,
    looks_numeric,
)
from splogcore.values.corpus import Guess
from splogcore.values.messages import listed

DATE_ORDER = "date_order"  # the option of a guess whose `file` is a column
ORDER_NAMES = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
_GLANCED, _SAMPLED = 20, 1000
_EXACT_INTEGERS = 2**53


def metadata_frame(
    rows: Sequence[Mapping[str, str]], draft: ReceiptDraft, date_order: str | None = None
) -> pd.DataFrame:
    names = dict.fromkeys(name for row in rows for name in row)
    commas = has_decimal_commas(cell for row in rows[:_SAMPLED] for cell in row.values())
    columns = {
        name: _typed(name, [row.get(name, "") for row in rows], draft, date_order, commas)
        for name in names
    }
    return pd.DataFrame(columns, index=range(len(rows)))


def _typed(
    name: str, cells: list[str], draft: ReceiptDraft, date_order: str | None, commas: bool
) -> Any:
    unique = dict.fromkeys(cells)
    distinct = [cell for cell in unique if cell.casefold() not in MISSING]
    ways = [partial(_as_numbers, name, commas), partial(_as_dates, name, date_order)]
    for way in ways[:: -1 if names_a_time(name) else 1] if distinct else ():
        if (column := way(cells, distinct, draft)) is not None:
            if markers := [cell for cell in unique if cell and cell.casefold() in MISSING]:
                draft.notices.append(
                    f"In column {name}, {listed(markers)} was read as a missing value."
                )
            return column
    return pd.array(_as_text(name, date_order, cells, distinct, draft), dtype="str")


def _as_numbers(
    name: str, commas: bool, cells: list[str], distinct: list[str], draft: ReceiptDraft
) -> Any:
    """Read a column as numbers, if it holds them.

    Where the table has decimal `commas`, 1.200 is likelier to be twelve hundred.
    """
    found, unit = amount_readings(distinct)
    if commas:
        found.reverse()
    if not found or not _can_be_numbers(found[0]):
        return None
    if unit:
        draft.notices.append(f"In column {name}, the numbers were read without their {unit}.")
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


def _as_dates(
    name: str, order: str | None, cells: list[str], distinct: list[str], draft: ReceiptDraft
) -> Any:
    # Failing a choice, the order of this column's earlier documents, or of another column.
    earlier = {one.file: one.value for one in draft.guesses if one.option == DATE_ORDER}
    likely = order or earlier.get(name) or next(iter(earlier.values()), None)
    if not (dates := read_dates(distinct, name, likely)):
        return None
    _tell_order(name, order, dates, draft)
    for example, kind in (
        (dates.number, "numbers were read as dates"),
        (dates.partial, "a year or a month alone counts as its first day"),
        (dates.last_century, "years of two digits are never in the future"),
    ):
        if example:
            draft.notices.append(f"In column {name}, {kind}: {example} is {_day(dates, example)}.")
    return pa.array(list(map(dates.moments.get, cells)), pa.timestamp("us")).to_pandas().array


def _tell_order(name: str, order: str | None, dates: Dates, draft: ReceiptDraft) -> None:
    if not dates.orders:
        return
    used, example = dates.orders[0], dates.unordered
    # One guess for the dates in doubt, and one without choices for any others.
    if dates.orders[1:]:
        draft.guesses.append(Guess(name, DATE_ORDER, used, dates.orders))
    if dates.is_mixed or not dates.orders[1:]:
        draft.guesses.append(Guess(name, DATE_ORDER, used))
    how = f"dates such as {example} were read {ORDER_NAMES[used]}, as {_day(dates, example)}"
    if order not in (None, used):
        draft.notices.append(f"In column {name}, {how}, since not all can be {ORDER_NAMES[order]}.")
    elif not order and dates.orders[1:]:
        draft.notices.append(
            f"Column {name} is ambiguous: {how}. If that is wrong, choose the order of dates "
            f"(--date-order {dates.orders[1]})."
        )


def _day(dates: Dates, text: str) -> str:
    return f"{dates.moments[text].day} {dates.moments[text]:%B %Y}"


def _as_text(
    name: str, order: str | None, cells: list[str], distinct: list[str], draft: ReceiptDraft
) -> list[str]:
    """Keep a column as text, and say what kept it from being numbers or dates."""
    sample = distinct[:_SAMPLED]
    numbers = set(filter(looks_numeric, sample))
    legible = dates_among(sample) if dates_among(sample[:_GLANCED]) else []
    dates = read_dates(legible, name, order) if 2 * len(legible) > len(sample) else None
    kind, fitting = ("dates", set(legible)) if dates else ("numbers", numbers)
    strays = [cell for cell in sample if cell not in fitting]
    if 0 < len(strays) <= len(sample) / 4:
        draft.notices.append(
            f"Column {name} is mostly {kind}, but was kept as text because of: {listed(strays)}."
        )
    elif not dates and len(numbers) < len(legible) == len(sample) and names_a_time(name):
        draft.notices.append(
            f"Column {name} is kept as text, since no one reading suits all of {listed(sample)}. "
            "If they are dates, write them as year-month-day."
        )
    # A trend still reads the dates in such a column, so any that are in doubt are settled here.
    if dates and dates.orders[1:]:
        dates = read_dates(dates_among(distinct), name, order)
    if not (dates and dates.orders[1:]):
        return cells
    _tell_order(name, order, dates._replace(is_mixed=True), draft)
    return [str(dates.moments.get(cell, cell)).removesuffix(" 00:00:00") for cell in cells]


def _can_be_numbers(values: list[float]) -> bool:
    """Whether nothing is lost as numbers: long ids lose digits, and 1.1 and 1.10 become one."""
    fractions = [value for value in values if not value.is_integer()]
    return max(map(abs, values)) < _EXACT_INTEGERS and len(set(fractions)) == len(fractions)
