"""A column, the sets or the themes as groups of the rows of the counts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.latent.themes import Themes
from splogcore.reading.filters import each_value, holds_lists
from splogcore.values.arrays import Indices, Sparse, fingerprint_of
from splogcore.values.frames import as_text, unused_name

_MOST_VALUES, _MOST_NUMBERS, _MOST_BINS = 50, 24, 15


class Grouping(NamedTuple):
    name: str
    values: list[str]
    members: Sparse  # (rows, values). A row may be in several groups, or in none

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.name, (*self.values,), self.members.indices, self.members.indptr)

    def with_the_rest(self) -> "Grouping":
        """Add a group for any rows that are in none."""
        if not (is_in_none := np.diff(self.members.indptr) == 0).any():
            return self
        members = sparse.hstack([self.members, sparse.csr_array(is_in_none[:, None] * 1.0)]).tocsr()
        return Grouping(self.name, [*self.values, unused_name("(blank)", self.values)], members)

    def rows_of(self, value: int) -> Indices:
        return np.asarray(self.members[:, [value]].nonzero()[0])


def by_themes(themes: Themes, name: str) -> Grouping:
    members = [theme.rows for theme in themes.by_number]
    codes = np.repeat(np.arange(len(members)), [*map(len, members)])
    titles = [theme.title for theme in themes.by_number]
    return _grouping(name, titles, np.concatenate(members), codes, len(themes.ids))


def by_sets(cells: pd.Series, names: Sequence[str]) -> Grouping:
    """Group by cells that each name some of the sets."""
    each = each_value(cells)
    codes = pd.Index(names).get_indexer(pd.Index(each))
    rows = each.index.to_numpy()[codes >= 0]
    return _grouping(str(cells.name), [*names], rows, codes[codes >= 0], len(cells))


def by_column(cells: pd.Series) -> Grouping:
    """Group by a column. Many numbers are binned, and rare values and blanks are a group each.

    A cell like `a; b` is in both groups.
    """
    each = each_value(cells) if holds_lists(cells) else cells.reset_index(drop=True)
    codes, values = _sorted_into_values(each.reset_index(drop=True))
    return _grouping(str(cells.name), values, each.index.to_numpy(), codes, len(cells))


def _grouping(name: str, values: list[str], rows: Indices, codes: Indices, total: int) -> Grouping:
    members = sparse.csr_array((np.ones(len(rows)), (rows, codes)), (total, len(values)))
    return Grouping(name, values, members.minimum(1))


def _sorted_into_values(cells: pd.Series) -> tuple[Indices, list[str]]:
    """Code the cells by value. Numbers and dates ascend; texts keep the order they come in."""
    is_text = pd.api.types.is_string_dtype(cells)
    known = cells[cells.notna() & (cells != "")] if is_text else cells.dropna()
    if not is_text and known.nunique() > _MOST_NUMBERS:
        known = _binned(known)
    found, distinct = pd.factorize(known, sort=not is_text)
    # Ties go by name: in a sorted file, the last values to come would all be of a few themes.
    kept = np.sort(np.lexsort((distinct.argsort().argsort(), -np.bincount(found)))[:_MOST_VALUES])
    values = as_text(pd.Series(distinct[kept])).tolist()
    codes = pd.Series(pd.Index(kept).get_indexer(pd.Index(found)), known.index)
    if others := len(distinct) - len(kept):
        codes[codes < 0] = len(values)
        values.append(unused_name(f"({others:,} more)", values))
    if len(known) < len(cells):
        values.append(unused_name("(blank)", values))
    return codes.reindex(cells.index, fill_value=len(values) - 1).to_numpy(), values


def _binned(cells: pd.Series) -> pd.Series:
    """Bin dates into days, months or years, and numbers into round ranges."""
    if pd.api.types.is_datetime64_any_dtype(cells):
        for unit in "DMY":
            periods = cells.dt.tz_localize(None).dt.to_period(unit)
            if periods.nunique() <= _MOST_NUMBERS:
                return periods
        cells = cells.dt.year
    numbers = cells.to_numpy(np.float64)
    least = np.ptp(numbers) / _MOST_BINS
    widths = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10(least))
    width = widths[widths >= least][0]
    bins, codes = np.unique(np.floor((numbers / width).round(9)) + 0.0, return_inverse=True)
    last, to = (0, "to under") if np.any(numbers % 1) else (1, "to")
    names = [f"{n * width:.15g} {to} {(n + 1) * width - last:.15g}" for n in bins]
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(names), True), cells.index)
