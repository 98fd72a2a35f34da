"""Result tables that carry the user's metadata."""

from collections.abc import Container, Iterable, Mapping, Sequence

import pandas as pd

JOINER = "; "
SET, THEME = "set", "theme"  # the columns that Splog adds, unless the corpus has such names
_MOST_GROUPS = 60
_TITLES = ("title", "headline", "heading", "subject", "name")
_ROWS_JUDGED, _MOST_SUBJECTS = 2_000, 25


def unused_name(name: str, taken: Container[str]) -> str:
    """Give `name`, or else the first of `name_2`, `name_3`... that is not taken."""
    candidate, copy = name, 1
    while candidate in taken:
        copy += 1
        candidate = f"{name}_{copy}"
    return candidate


def with_metadata(columns: Mapping[str, object], metadata: pd.DataFrame) -> pd.DataFrame:
    """Tabulate `columns`, then the metadata. A metadata column with a taken name gets `_2`."""
    table = dict(columns)
    for name in metadata.columns:
        free = unused_name(name, {*table, *metadata.columns}) if name in table else name
        table[free] = metadata[name].array
    return pd.DataFrame(table)


def blanks_as_text(table: pd.DataFrame) -> pd.DataFrame:
    """Make the missing cells of text columns empty texts."""
    return table.fillna(dict.fromkeys(table.select_dtypes("str").columns, ""))


def as_text(column: pd.Series) -> pd.Series:
    return column.astype("str").fillna("")


def grouping_columns(metadata: pd.DataFrame) -> list[str]:
    """The columns whose values could be labels: a few of them, and not all different."""
    known = {str(name): column.dropna() for name, column in metadata.items()}
    known = {
        name: cells[cells != ""] if cells.dtype == "str" else cells for name, cells in known.items()
    }
    return [
        name for name, cells in known.items() if 1 < cells.nunique() < min(_MOST_GROUPS, len(cells))
    ]


def title_column(metadata: pd.DataFrame) -> str | None:
    """Find a column of titles. A subject or a name that many share is a group, and no title."""
    for title in _TITLES:
        for name in (name for name in metadata if str(name).casefold() == title):
            column = metadata[name].head(_ROWS_JUDGED)
            if column.nunique() > min(_MOST_SUBJECTS, len(column) / 2):
                return str(name)
    return None


def own_column(name: str, columns: Iterable[object]) -> str:
    """Give `name`, or `name_2` if the user has a column of that name in any letter case."""
    return unused_name(name, {str(column).casefold() for column in columns})


def parent_column(ids: Sequence[str], metadata: pd.DataFrame) -> str | None:
    """Find the column that names the document each passage was cut from, if they are passages."""
    for name in metadata.columns[::-1]:
        if name.startswith("parent"):
            parents = as_text(metadata[name]).tolist()
            if all(one.startswith(f"{of}#") for one, of in zip(ids, parents, strict=True)):
                return str(name)
    return None
