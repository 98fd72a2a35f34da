"""Embase's CSV with fields by row: each row is a field's name, and then its values."""

import re
from collections.abc import Iterable

from splogcore.reading.formats.bibliographies import bibliography
from splogcore.reading.job import ReadJob
from splogcore.reading.parts import Row, Table

# The search's query and a rule may stand above the first record.
START = re.compile(
    r'\s*+(?:.*\n){0,8}?"? *(?i:TITLE) *"?[,;\t].*\n(?:.*\n){0,3}?'
    r'"?(?:AUTHOR NAMES|SOURCE|SOURCE TITLE|ABSTRACT)"?[,;\t]'
)
_SOURCES = {
    "title": "TITLE",
    "abstract": "ABSTRACT",
    "author": "AUTHOR_NAMES",
    "year": "PUBLICATION_YEAR DATE_OF_PUBLICATION",
    "journal": "SOURCE_TITLE",
    "keywords": "AUTHOR_KEYWORDS",
    "type": "PUBLICATION_TYPE",
    "doi": "DOI",
}


def table_of_fields(job: ReadJob, rows: Iterable[Row]) -> Table:
    records: list[dict[str, list[str]]] = []
    for _, cells in rows:
        name = "_".join("".join(cells[:1]).upper().split())
        if name == "TITLE":
            records.append({})
        if records:
            records[-1].setdefault(name, []).extend(cells[1:])
    return bibliography(job, records, _SOURCES)
