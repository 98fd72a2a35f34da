"""Part documents into periods of equal length: by a date, a number, or their place in a text."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from splogcore.reading.tables.columns import find_column
from splogcore.reading.tables.dates import dates_among, read_dates
from splogcore.reading.tables.numbers import number_readings
from splogcore.values.arrays import Floats, Indices
from splogcore.values.frames import as_text, parent_column
from splogcore.values.messages import SplogError, counted, listed

POSITION = "position"  # unless a column has that name
_MOST_PERIODS, _MOST_OFFERED, _SAMPLED = 2_000, 400, 200
_FEWEST_USUAL, _MOST_USUAL, _DOCUMENTS_EACH = 6, 30, 5
# NumPy's unit, how many of it, where the first starts, and its label. 1970 began on a Thursday.
_CALENDAR = {
    "hour": ("h", 1, 0, "{0.day} {0:%b %Y, %H}:00"),
    "day": ("D", 1, 0, "{0.day} {0:%b %Y}"),
    "week": ("D", 7, -3, "week of {0.day} {0:%b %Y}"),
    "month": ("M", 1, 0, "{0:%b %Y}"),
    "quarter": ("M", 3, 0, "{0.year} Q{0.quarter}"),
}
_YEARS = {"year": "1", "decade": "10", "century": "100"}


class Periods(NamedTuple):
    """From the first period that has a document to the last, with any empty ones between."""

    column: str
    of: Indices  # each document's period, or −1 if it has none
    names: tuple[str, ...]  # the start of each, for tables: 1850, or 2020-03-01
    labels: tuple[str, ...]  # for people: 1850–1859, or Mar 2020
    length: str = ""  # as `periods_of` takes it
    lengths: tuple[str, ...] = ()  # all that suit the span
    notices: tuple[str, ...] = ()
    are_dates: bool = False

    @property
    def sizes(self) -> Indices:
        return np.bincount(self.of[self.of >= 0], minlength=len(self.names))


def periods_of(
    ids: Sequence[str], metadata: pd.DataFrame, over: str, length: str | float | None = None
) -> Periods:
    """Sort rows into periods of `length`: a number, a word such as month, or one that suits."""
    values = _values(ids, metadata, over)
    is_known = values.notna().to_numpy()
    known, column = values[is_known], str(values.name)
    counts = {one: np.ptp(_numbered(known, one)) + 1 for one in _lengths(known)}
    offered = tuple(one for one, count in counts.items() if 1 < count <= _MOST_OFFERED)
    usual = np.clip(len(known) / _DOCUMENTS_EACH, _FEWEST_USUAL, _MOST_USUAL)
    too_fine = _finer_than_written(known) if _are_dates(known) else []
    suited = next(one for one, count in counts.items() if count <= usual and one not in too_fine)
    length = suited if length in (None, "", "auto") else _checked(str(length), known)
    numbers = _numbered(known, length)
    if not np.ptp(numbers) < _MOST_PERIODS:
        raise SplogError(
            f"A period of {length} would part {column} into more than {_MOST_PERIODS:,}. "
            f"Choose a longer one, such as {suited}."
        )
    of, first = np.full(len(values), -1), int(numbers.min())
    of[is_known] = numbers - first
    is_whole = _are_dates(known) or not np.any(known % 1)
    unit = "%" if column not in metadata else ""
    names, labels = zip(
        *(_named(first + n, length, is_whole and not unit) for n in range(of.max() + 1)),
        strict=True,
    )
    notices = []
    if undated := [ids[row] for row in np.flatnonzero(~is_known).tolist()]:
        many = counted(len(undated), "document")
        notices.append(f"{many} left out, with no {column}: {listed(undated, 20)}.")
    labels = tuple(label + unit for label in labels)
    return Periods(column, of, names, labels, length, offered, tuple(notices), _are_dates(known))


def values_in_order(column: pd.Series) -> Periods:
    """Make a period of each value of a text column, such as chapters, in the order they come."""
    cells = as_text(column)
    of, names = pd.factorize(cells.mask(cells == ""))
    return Periods(str(column.name), of, tuple(names), tuple(names))


def ordered_columns(metadata: pd.DataFrame) -> list[str]:
    """List the columns that `periods_of` takes, the likeliest to hold a time first."""
    sample = metadata.iloc[:: max(len(metadata) // _SAMPLED, 1)]
    read = {str(name): _read(column) for name, column in sample.items()}
    ranks = {
        name: 0 if _are_dates(values) else 1 if values.dropna().between(1000, 2200).all() else 2
        for name, values in read.items()
        if values is not None and metadata[name].nunique() > 1
    }
    return sorted(ranks, key=ranks.__getitem__)


def _values(ids: Sequence[str], metadata: pd.DataFrame, over: str) -> pd.Series:
    column = find_column(over, [*metadata.columns, POSITION])
    values = _read(metadata[column]) if column in metadata else _positions(ids, metadata)
    if values is None:
        raise SplogError(
            f"Column {column} holds no dates or numbers, so it has no periods. "
            f"Choose from: {listed([*ordered_columns(metadata), POSITION], 12)}."
        )
    return values.rename(column)


def _positions(ids: Sequence[str], metadata: pd.DataFrame) -> pd.Series:
    """Give each passage's start in its document, or else in the corpus, from 0 to under 100."""
    if not (parent := parent_column(ids, metadata)):
        return pd.Series(100 * np.arange(len(ids)) / len(ids))
    numbers = pd.to_numeric(pd.Series([one.rpartition("#")[2] for one in ids]), errors="coerce")
    return 100 * (numbers - 1) / numbers.groupby(metadata[parent].array).transform("max")


def _read(column: pd.Series) -> pd.Series | None:
    """Read a column as dates or numbers. A few cells such as "unknown" are only missing here."""
    if pd.api.types.is_string_dtype(column):
        cells = column[column != ""].dropna()
        name, distinct = str(column.name), cells.unique()
        legible = dates_among(distinct)
        if cells.isin(legible).mean() > 0.5 and (dates := read_dates(legible, name)):
            return column.map(dates.moments)
        legible = [cell for cell in distinct if number_readings([cell])]
        if cells.isin(legible).mean() > 0.5 and (numbers := number_readings(legible)):
            return column.map(dict(zip(legible, numbers[0], strict=True)))
        return None
    if column.isna().all():
        return None
    return column if _are_dates(column) else column.astype("float64")


def _are_dates(values: pd.Series) -> bool:
    return bool(pd.api.types.is_datetime64_any_dtype(values))


def _lengths(values: pd.Series) -> list[str]:
    """List the lengths that a period may have, from the shortest to one longer than the span."""
    words, numbers = [], values
    if _are_dates(values):
        # Nothing finer than the dates are: those of a monthly never fall on other days.
        days, months = values.dt.day.eq(1).all(), values.dt.month.eq(1).all()
        is_daily = values.eq(values.dt.normalize()).all()
        words = list(_CALENDAR)[0 if not is_daily else 1 if not days else 5 if months else 3 :]
        numbers = values.dt.year
    top = math.ceil(math.log10(np.ptp(numbers.to_numpy()) or 1))
    powers = range(top - 3 if np.any(numbers % 1) else max(top - 3, 0), max(top, 0) + 1)
    return words + [f"{Decimal(digit).scaleb(power):f}" for power in powers for digit in (1, 2, 5)]


def _finer_than_written(dates: pd.Series) -> list[str]:
    """List the periods that are too short for these dates.

    A year or a month alone stands on its first day, where short periods would show a peak.
    """
    firsts = dates[dates.dt.is_month_start & dates.eq(dates.dt.normalize())]
    januaries, days = firsts.dt.month.eq(1).sum(), (dates.max() - dates.min()).days
    if days >= 365 and januaries > max(1, 0.4 * len(firsts), len(dates) / 20):
        return list(_CALENDAR)
    return ["hour", "day", "week"] if days >= 59 and len(firsts) > len(dates) / 5 else []


def _checked(length: str, values: pd.Series) -> str:
    text = re.sub(r"(?<=\d) *years?$", "", length.strip().lower())
    text, is_dated = _YEARS.get(text, text), _are_dates(values)
    number = r"\d{1,4}" if is_dated else r"\d{0,15}\.?\d{1,15}"
    if re.fullmatch(number, text, re.ASCII) and float(text) > 0:
        return f"{Decimal(text).normalize():f}"
    if is_dated and text in _CALENDAR:
        return text
    choices = f"{', '.join([*_CALENDAR, *_YEARS])} or a number of years"
    raise SplogError(
        f"{length!r} is no period for {values.name}. "
        f"Give {choices if is_dated else 'a number above 0, such as 10'}."
    )


def _numbered(values: pd.Series, length: str) -> Floats:
    """Each value's period, counted from a round origin."""
    if length in _CALENDAR:
        unit, size, origin, _ = _CALENDAR[length]
        return np.asarray((values.to_numpy().astype(f"M8[{unit}]").astype(int) - origin) // size)
    numbers = (values.dt.year if _are_dates(values) else values).to_numpy(float)
    # The nudge puts 0.3 in the period that starts at 0.3.
    return np.asarray(np.floor(numbers / float(length) + 1e-9))


def _named(number: int, length: str, is_whole: bool) -> tuple[str, str]:
    if length in _CALENDAR:
        unit: Any
        unit, size, origin, label = _CALENDAR[length]
        moment = pd.Timestamp(np.datetime64(number * size + origin, unit))
        return moment.isoformat(" ")[: 16 if unit == "h" else 10], label.format(moment)
    step = Decimal(length)
    start, last = number * step, (number + 1) * step - (is_whole and not step % 1)
    return f"{start:f}", f"{start:f}" + (
        f"{'–' if start >= 0 else ' to '}{last:f}" if last > start else ""
    )
