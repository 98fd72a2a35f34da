"""Tables as survey tools and reference managers export them."""

import html
import re

from splogcore.reading.job import ReadJob
from splogcore.reading.parts import Table
from splogcore.reading.tables.headers import peek
from splogcore.reading.tables.names import TEXT_NAMES
from splogcore.reading.tables.surveys import as_survey

# The title, the abstract, and columns that mark the service: any one, or two without an abstract.
_BIBLIOGRAPHIES = (
    ("title", "abstract", {"eid", "source title", "cited by", "author(s) id"}),
    ("title", "abstract", {"journal/book", "first author", "nihms id"}),
    ("article title", "abstract", {"authors", "source title", "publication type"}),
    ("document title", "abstract", {"publication title", "ieee terms"}),
    ("ti", "ab", {"pt", "au", "so", "ut"}),
    ("title", "abstract note", {"key", "item type"}),
)
_INLINE_TAG = re.compile(r"</?(?:jats:)?(?:i|b|u|em|strong|su[bp]|inf|sc|italic|bold)>", re.I)
_BLOCK_TAG = re.compile(r"</?(?:p|br|h\d|span|div|jats:[\w-]+)(?: [\w:-]+=[^<>]*)? ?/?>", re.I)
_ENTITY = re.compile(r"&#?\w+;")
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
    if survey := as_survey(job, table, head):
        return survey
    names = {heading.casefold(): heading for heading in table.header}
    for title, abstract, marks in _BIBLIOGRAPHIES:
        found = len(marks & names.keys()) if title in names else 0
        if found and abstract in names:
            return table._replace(bibliography=(names[title], names[abstract]))
        if found > 1 and not TEXT_NAMES & names.keys():
            return table._replace(bibliography=(names[title],))
    return table


def without_tags(text: str) -> str:
    """Publishers leave HTML in titles and abstracts. Only known tags go, so p<0.05 stays."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text)).strip()


def bare_abstract(text: str) -> str:
    """Without the placeholder for a missing abstract, or the publisher's copyright line."""
    text = without_tags(text)
    if _NO_ABSTRACT.fullmatch(text):
        return ""
    return _TRAILING.sub("", _LEADING.sub("", text)).strip()
