"""Tables as survey tools and reference managers export them."""

import html
import re
from collections import Counter

from splogcore.reading.job import ReadJob
from splogcore.reading.parts import Table
from splogcore.reading.tables.headers import peek
from splogcore.reading.tables.names import TEXT_NAMES, bare_name, column_for, column_names
from splogcore.reading.tables.numbers import looks_numeric
from splogcore.reading.tables.publishers import without_publishers_lines
from splogcore.reading.tables.surveys import as_survey
from splogcore.reading.tables.text_columns import count_words
from splogcore.values.wording import counted, listed, shortened

# Without an abstract, two of one service's columns mark a bibliography.
_SERVICES = (
    {"eid", "source title", "cited by", "author(s) id"},
    {"journal/book", "first author", "nihms id"},
    {"authors", "source title", "publication type"},
    {"publication title", "ieee terms"},
    {"pt", "au", "so", "ut"},
    {"key", "item type"},
    {"author names", "emtree medical index terms", "embase accession id", "open url link"},
    {"cited_by_count", "publication_year", "authorships.author.display_name"},
)
_FULL_TEXT = ("text", "body", "content", "fulltext")
_INLINE_TAG = re.compile(r"</?(?:jats:)?(?:i|b|u|em|strong|su[bp]|inf|sc|italic|bold)>", re.I)
_BLOCK_TAG = re.compile(r"</?(?:p|br|h\d|span|div|jats:[\w-]+)(?: [\w:-]+=[^<>]*)? ?/?>", re.I)
_ENTITY = re.compile(r"&#?\w+;")
_NO_ABSTRACT = re.compile(r"\[?(?:no abstract(?: is)?(?: available)?|n/?a|null)\.?\]?\.?", re.I)


def without_export_quirks(job: ReadJob, table: Table) -> Table:
    """`table` without extra header rows, and with its title and abstract marked if it has them."""
    head, table = peek(table)
    if survey := as_survey(job, table, head):
        return survey
    names = column_names(table.header)
    if not (title := column_for("title", names)):
        return table
    top = dict(zip(names, zip(*(row.cells for row in head), strict=False), strict=False))
    if any(titles := top.get(title, ())) and all(map(looks_numeric, titles)):
        return table  # in a table of counts, title and abstract are two of the terms
    if abstract := column_for("abstract", names):
        full = [count_words(cells) for name, cells in top.items() if bare_name(name) in _FULL_TEXT]
        has_full_text = max(full, default=0) > count_words(top.get(abstract, ()))
        return table if has_full_text else table._replace(bibliography=(title, abstract))
    lower = {name.casefold() for name in names}
    is_export = any(len(marks & lower) > 1 for marks in _SERVICES) and not TEXT_NAMES & lower
    return table._replace(bibliography=(title,)) if is_export else table


def tidy_bibliography(job: ReadJob, names: tuple[str, ...], columns: dict[str, list[str]]) -> None:
    """Leaves in the title and the abstract only what the authors wrote, and says what went."""
    title, *abstract = names
    columns[title] = list(map(_without_tags, columns[title]))
    cut: Counter[str] = Counter()
    for name in abstract:
        columns[name] = [_bare_abstract(cell, cut) for cell in columns[name]]
    if cut:
        lines = [f"“{shortened(line, 70)}” ({times:,})" for line, times in cut.most_common()]
        job.notice(
            f"{counted(cut.total(), 'line')} by publishers cut from the abstracts: "
            f"{listed(lines, longest=90)}."
        )
    records = len(columns[title])
    if lacking := columns[abstract[0]].count("") if abstract else records:
        job.notice(f"No abstract in {lacking:,} of {counted(records, 'record')}.")


def _without_tags(text: str) -> str:
    """Publishers leave HTML in titles and abstracts. Only known tags go, so p<0.05 stays."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text)).strip()


def _bare_abstract(cell: str, cut: Counter[str]) -> str:
    """A record may have several abstracts, each a paragraph with a publisher's line of its own."""
    parts = []
    for paragraph in _without_tags(cell).split("\n\n"):
        kept, lines = without_publishers_lines(paragraph)
        parts.append(kept)
        cut.update(" ".join(line.split()) for line in lines)
    return "\n\n".join(part for part in parts if part and not _NO_ABSTRACT.fullmatch(part))
