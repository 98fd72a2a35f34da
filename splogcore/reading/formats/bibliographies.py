"""Records from any bibliographic format -> one table, with a title and an abstract for each."""

import re
from collections.abc import Iterable, Mapping

from splogcore.reading.formats.cell_text import table_of_records
from splogcore.reading.parts import ReadJob, Row, Table

_TEXT = ("title", "abstract")
_COLUMNS = ("id", *_TEXT, "author", "year", "journal", "keywords", "mesh", "type", "doi")
_SINGLE = frozenset({"id", "year", "journal", "doi"})

# Each value that a record gives for a field, in order.
Fields = Mapping[str, list[str]]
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


def bibliography(job: ReadJob, records: Iterable[Fields], sources: Mapping[str, str]) -> Table:
    """Make a table of records. `sources` lists the fields that may fill each column, best first."""
    fields = {name: sources.get(name, "").split() for name in _COLUMNS}
    rows = [{name: _cell(name, record, fields[name]) for name in _COLUMNS} for record in records]
    used = [name for name in _COLUMNS if name in _TEXT or any(row[name] for row in rows)]
    table = table_of_records(job, enumerate(({c: row[c] for c in used} for row in rows), 1))
    return table._replace(bibliography=_TEXT)


def _cell(column: str, record: Fields, fields: list[str]) -> str:
    given = ([" ".join(value.split()) for value in record.get(field, ())] for field in fields)
    values = list(dict.fromkeys(filter(None, next(filter(any, given), []))))
    if column == "abstract":
        return "\n\n".join(values)
    if column == "year":
        values = re.findall(r"\d{4}", " ".join(values))
    return "".join(values[:1]) if column in _SINGLE else "; ".join(values)


def table_of_fields(job: ReadJob, rows: Iterable[Row]) -> Table:
    records: list[dict[str, list[str]]] = []
    for _, cells in rows:
        name = "_".join("".join(cells[:1]).upper().split())
        if name == "TITLE":
            records.append({})
        if records:
            records[-1].setdefault(name, []).extend(cells[1:])
    return bibliography(job, records, _SOURCES)
