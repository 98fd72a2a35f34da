"""Tables as survey tools and reference managers export them."""

import itertools
import re

from splogcore.reading.job import ReadJob
from splogcore.reading.parts import Row, Table
from splogcore.reading.tables.headers import peek
from splogcore.values.wording import counted

_QUALTRICS_LABELS = frozenset({"start date", "startdate", "response id", "responseid"})
# The title, the abstract, and columns of which any one marks the service.
_BIBLIOGRAPHIES = (
    ("title", "abstract", {"eid", "source title", "cited by", "author(s) id"}),
    ("article title", "abstract", {"authors", "source title", "publication type"}),
    ("ti", "ab", {"pt", "au", "so", "ut"}),
    ("title", "abstract note", {"key", "item type"}),
)
_NO_ABSTRACT = re.compile(r"\[?no abstract(?: is)?(?: available)?\.?\]?\.?", re.IGNORECASE)
# (c) alone also numbers lists, so it needs a year.
_MARK = r"(?:(?:Crown )?Copyright:? (?:©|\([cC]\))|©|(?:\([cC]\)|Copyright:?) (?=(?:19|20)\d\d))"
_RESERVED = r"All rights reserved\.?"
_LEADING = re.compile(
    rf"\A{_MARK}(?:.{{0,160}}?{_RESERVED}"
    r"|.{0,100}?(?:\b(?:Ltd|Inc|LLC|GmbH|IEEE|ACM|Authors?(?:\(s\))?)\.?|B\.V\.|[a-z]{2}\.))"
    r"(?:,? ?(?:19|20)\d\d\.)?",
    re.DOTALL,
)
_TRAILING = re.compile(rf"{_MARK}.{{0,400}}\Z|{_RESERVED}\Z", re.DOTALL)


def without_export_quirks(job: ReadJob, table: Table) -> Table:
    """`table` without extra header rows, and with its title and abstract marked if it has them."""
    head, table = peek(table)
    names = {heading.casefold(): heading for heading in table.header}
    if extra := _qualtrics_rows(set(names), head[:2]):
        job.notice(f"It is a Qualtrics export: {counted(extra, 'further header row')} skipped.")
        return table._replace(rows=itertools.islice(table.rows, extra, None))
    if {"respondent id", "collector id"} <= names.keys() and head and not head[0].cells[0].strip():
        job.notice("It is a SurveyMonkey export: its two header rows were joined.")
        return Table(_joined(table.header, head[0].cells), itertools.islice(table.rows, 1, None))
    for title, abstract, marks in _BIBLIOGRAPHIES:
        if title in names and abstract in names and marks & names.keys():
            return table._replace(bibliography=(names[title], names[abstract]))
    return table


def bare_abstract(text: str) -> str:
    """Without the placeholder for a missing abstract, or the publisher's copyright line."""
    text = text.strip()
    if _NO_ABSTRACT.fullmatch(text):
        return ""
    return _TRAILING.sub("", _LEADING.sub("", text)).strip()


def _joined(questions: list[str], choices: list[str]) -> list[str]:
    """A question stands only above the first of its choices."""
    asked = list(questions)
    for position in range(1, len(asked)):
        asked[position] = asked[position] or asked[position - 1]
    return [
        question
        if choice.strip() in ("", "Response", "Open-Ended Response")
        else f"{question} {choice.strip()}"
        for question, choice in zip(asked, choices, strict=True)
    ]


def _qualtrics_rows(names: set[str], top: list[Row]) -> int:
    for position, row in enumerate(top, 1):
        if any(cell.replace("'", '"').startswith('{"ImportId"') for cell in row.cells):
            return position
    labels = {cell.strip().casefold() for row in top[:1] for cell in row.cells}
    is_export = labels & _QUALTRICS_LABELS and names & (_QUALTRICS_LABELS | {"v1"})
    return 1 if is_export else 0
