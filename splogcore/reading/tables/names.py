"""What a column's name says about it."""

import re

from splogcore.values.frames import unused_name

_TEXT_NAMES = "text body content document abstract answer response comment review message feedback"
TEXT_NAMES = frozenset(name + plural for name in _TEXT_NAMES.split() for plural in ("", "s"))
# The likeliest first.
ID_NAMES = ("id", "_id", "_id.$oid", "id_str", "doc_id", "docid", "doc id", "document_id", "pmid")
# A row that holds one of these is a header.
HEADER_NAMES = TEXT_NAMES | {*ID_NAMES, "respondent id", "respondentid", "responseid", "timestamp"}
# What R and pandas call a column of row names that was saved without a name.
UNNAMED = frozenset({"", "x", "...1", "unnamed: 0"})


def bare_name(name: str) -> str:
    """`Start Date`, `StartDate` and `start_date` are one name."""
    return re.sub(r"[\W_]", "", name.casefold())


def column_names(header: list[str]) -> list[str]:
    """A name of its own for every column, blank and repeated ones too."""
    names: dict[str, None] = {}
    for position, name in enumerate(header, 1):
        names[unused_name(name or f"column {position}", names)] = None
    return list(names)
