"""The questions as library functions. Each table's `attrs["notices"]` holds its verdict."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from splogcore.analysis.questions import trends
from splogcore.analysis.questions.concordances import concordance_of
from splogcore.findings.conditions import meeting
from splogcore.latent.space import Space
from splogcore.latent.themes import Themes, checked_number, themes_in
from splogcore.study.questions import (
    HowDiffer,
    contrast_between,
    require_one_kind,
    shares_column,
    theme_labels,
)
from splogcore.values.arrays import Mask
from splogcore.values.counts import Counts
from splogcore.values.errors import SplogError
from splogcore.values.frames import THEME

Several = str | Sequence[str] | None


def contrast(
    counts: Counts | Space, a: str | Sequence[str], b: Several = None, *, apart: str | None = None
) -> pd.DataFrame:
    """The words on which the documents that meet `a` differ from those that meet `b`, or the rest.

    Conditions are as for `read`'s `where`. Given a `Space`, they may also name its themes.
    Documents that share a value in the column `apart` are shuffled together.
    """
    counted, asked = _counts(counts), HowDiffer(_several(a), _several(b), apart or "")
    first = _meeting(counts, asked.a)[counted.rows]
    second = _meeting(counts, asked.b)[counted.rows] if asked.b else ~first
    found = contrast_between(counted, first, second, asked)
    return _noted(found.table, found.verdict, found.method, *found.notices)


def trend(
    counts: Counts | Space,
    over: str,
    terms: Several = None,
    *,
    by: str | None = None,
    period: str | float | None = None,
    movers: bool = False,
) -> pd.DataFrame:
    """The rates of `terms`, or the shares of the values of `by`, in each period of `over`.

    With neither, the words that moved most are followed. With `movers`, every word is ranked by
    how it rose or fell. Given a `Space`, `by` may be "theme".
    """
    counted, words = _counts(counts), _several(terms)
    require_one_kind(words, by, movers)
    if by:
        column = shares_column(counted, by)
        is_own = column in counted.metadata
        labels = counted.metadata[column] if is_own else theme_labels(_themes(counts, column))
        found = trends.share_trend(counted, over, period, labels)
    elif words:
        found = trends.word_trend(counted, over, period, words)
    else:
        moved = trends.movers(counted, over, period)
        if movers:
            return _noted(moved.table, moved.verdict, moved.method, *moved.notices)
        found = trends.word_trend(counted, over, period, trends.leading_movers(moved))
        found = trends.judged_as(moved, found)
    return _noted(found.table, found.verdict, found.method, *found.notices)


def concordance(
    counts: Counts | Space, term: str, *, where: Several = None, sort: str = "document"
) -> pd.DataFrame:
    """`id`, `left`, `match` and `right` for each use of a word, a phrase or a `prefix*`.

    `where` limits the documents. `sort` is "document", "left" or "right".
    """
    found = concordance_of(_counts(counts), term)
    found = found.among(_meeting(counts, _several(where))).ordered(sort)
    return _noted(found.table, found.verdict, *found.notices)


def _counts(given: Counts | Space) -> Counts:
    if not isinstance(counts := given.counts if isinstance(given, Space) else given, Counts):
        raise SplogError(f"Expected counts, not a {type(given).__name__}. Call count first.")
    return counts


def _several(given: Several) -> tuple[str, ...]:
    if not isinstance(given, str | list | tuple | None):
        raise SplogError(f"Expected a string or a list of them, not a {type(given).__name__}.")
    return (given,) if isinstance(given, str) else tuple(given or ())


def _themes(given: Counts | Space, kind: str, whole: str = "") -> Themes:
    if not kind.startswith(THEME):
        raise SplogError("This corpus has no sets. Give read a project, or a table as sets.")
    if not isinstance(given, Space):
        raise SplogError("Themes belong to a fit. Give the Space that fit returns, not the counts.")
    return themes_in(given, None, (), whole)


def _meeting(given: Counts | Space, conditions: tuple[str, ...]) -> Mask:
    def members(kind: str, name: str) -> Mask:
        whole = checked_number(name).rpartition(".")[0] if kind == THEME else ""
        rows = counts.rows[_themes(given, kind, whole).named(name).rows]
        return np.isin(np.arange(len(counts.corpus)), rows)

    counts = _counts(given)
    return meeting(conditions, counts.corpus, members)


def _noted(table: pd.DataFrame, *notices: str) -> pd.DataFrame:
    table.attrs["notices"] = list(notices)
    return table
