"""The themes as a table, and against the values of a column."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.latent.space import Space
from splogcore.latent.themes import Theme, Themes, shown_in
from splogcore.reading.filters import each_value
from splogcore.reading.tables.columns import find_column
from splogcore.values.arrays import Floats, Indices, Mask
from splogcore.values.frames import SET, as_text, own_column, unused_name, with_metadata

EXAMPLES = 3
_MOST_VALUES, _MOST_NUMBERS, _MOST_BINS = 50, 24, 15
_FALSE_ALARMS = 0.05  # the chance of marking any cell of a table that holds only noise


def themes_table(space: Space, themes: Themes, repeats: Floats | None = None) -> pd.DataFrame:
    """Tabulate the themes by number. `repeats` is in line with `themes.members`, or left blank."""
    total, rows = len(themes.whole.rows if themes.whole else themes.ids), []
    for theme in themes.by_number:
        shown = shown_in(space, theme.rows, theme.plane)
        examples = _most_shown(space, theme, shown, EXAMPLES).tolist()
        rows.append(
            {
                "theme": theme.number,
                "name": theme.name,
                "documents": len(theme.rows),
                "share": len(theme.rows) / total,
                "words": ", ".join(theme.words),
                "examples": ", ".join(themes.ids[row] for row in examples),
                "median_shown": np.median(shown),
                "repeats": np.nan if repeats is None else repeats[themes.members.index(theme)],
            }
        )
    return pd.DataFrame(rows)


def typical_rows(theme: Theme, space: Space, most: int = EXAMPLES) -> Indices:
    """The outermost of its wedge, with only one of any copies. Held-out documents come last."""
    return _most_shown(space, theme, shown_in(space, theme.rows, theme.plane), most)


def _most_shown(space: Space, theme: Theme, shown: Floats, most: int) -> Indices:
    rank = space.roster.held_out[theme.rows] - shown.round(9)
    leaders = np.flatnonzero(rank <= np.unique(rank)[:most][-1])
    chosen: dict[bytes, int] = {}
    for n in sorted(leaders.tolist(), key=lambda n: (rank[n], space.documents.ids[theme.rows[n]])):
        chosen.setdefault(space.documents.rows[theme.rows[n]].astype("f4").tobytes(), n)
    return theme.rows[list(chosen.values())[:most]]


class Cross(NamedTuple):
    themes: list[Theme]  # the rows, in order of number
    values: list[str]  # the columns
    counts: Indices
    above: Mask  # the cells with more documents than chance would give
    below: Mask

    @property
    def summary(self) -> str:
        if not (self.above | self.below).any():
            return "No count is beyond what chance would give."
        return (
            f"Counts beyond chance, of {self.counts.size:,}: {self.above.sum():,} high and "
            f"{self.below.sum():,} low."
        )

    def to_frame(self) -> pd.DataFrame:
        """Tabulate `theme`, `name`, then a column of counts for each value."""
        names = {"theme": [t.number for t in self.themes], "name": [t.name for t in self.themes]}
        return with_metadata(names, pd.DataFrame(self.counts, columns=self.values))


def crossed(space: Space, themes: Themes, column: str) -> Cross:
    """Each cell has Fisher's exact test, with Bonferroni's correction for their number."""
    from scipy.stats import hypergeom

    metadata, rows = space.documents.metadata, themes.by_number
    cells = metadata[find_column(column, list(metadata.columns))]
    theme_of = themes.of_documents()
    if cells.name == own_column(SET, space.counts.metadata.columns):  # a document counts in each
        cells = each_value(cells)
    cells = cells[theme_of[cells.index] >= 0]
    codes, values = _sorted_into_values(cells.reset_index(drop=True))
    positions = [themes.members.index(theme) for theme in rows]
    of_cells = theme_of[cells.index]
    counts = np.array(
        [np.bincount(codes[of_cells == at], minlength=len(values)) for at in positions]
    )
    sizes = np.array([[len(theme.rows)] for theme in rows])
    chance = hypergeom(sizes.sum(), sizes, counts.sum(axis=0))
    bar = _FALSE_ALARMS / (2 * counts.size)
    return Cross(rows, values, counts, chance.sf(counts - 1) < bar, chance.cdf(counts) < bar)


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
            if (
                periods := cells.dt.tz_localize(None).dt.to_period(unit)
            ).nunique() <= _MOST_NUMBERS:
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
