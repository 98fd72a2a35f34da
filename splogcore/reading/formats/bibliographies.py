"""RIS and BibTeX: a title and an abstract for each record."""

import logging
import re
from typing import Any

from splogcore.reading.formats.cells import table_of_records
from splogcore.reading.job import ReadJob, damaged_unless_read_as
from splogcore.reading.parts import Table

_RIS_JOURNALS = ("journal_name", "secondary_title", "alternate_title3", "alternate_title1")
# Each column, and the fields of RIS and BibTeX that may fill it, best first.
_COLUMNS = {
    "id": ("id",),
    "title": ("title", "primary_title"),
    "abstract": ("abstract", "notes_abstract"),
    "author": ("author", "authors", "first_authors"),
    "year": ("year", "publication_year", "date"),
    "journal": ("journal", "journaltitle", "booktitle", *_RIS_JOURNALS),
    "keywords": ("keywords", "author_keywords"),
    "type": ("type_of_reference",),
    "doi": ("doi",),
}
_FIELDS = {field for fields in _COLUMNS.values() for field in fields}
_RIS_TAG = re.compile(r"^([A-Z][A-Z\d])[^\S\n]{1,2}[-–—](?:[^\S\n]|$)", re.MULTILINE)
_RIS_BOUNDARY = re.compile(r"^(?=TY  - )|^ER  - .*\n?", re.MULTILINE)
_UNHEARD = logging.NullHandler()


def read_ris(job: ReadJob) -> Table:
    import rispy

    records = []
    pieces = _RIS_BOUNDARY.split(_RIS_TAG.sub(r"\1  - ", job.text().lstrip()))
    # One record at a time, given both ends: rispy silently drops one that lacks either.
    for number, piece in enumerate(filter(_RIS_TAG.search, pieces), 1):
        source = piece if piece.startswith("TY  - ") else f"TY  - GEN\n{piece}"
        record = f"{job.file.name} record {number}"
        with job.draft.leaving_out_on_error(record), damaged_unless_read_as("RIS"):
            records.append(rispy.loads(f"{source}\nER  - \n")[0])
    return _table(records)


def read_bibtex(job: ReadJob) -> Table:
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.model import Entry

    # What these would log reaches the receipt instead.
    for name in ("bibtexparser", "pylatexenc"):
        logging.getLogger(name).addHandler(_UNHEARD)
    text, records = job.text(), []
    with damaged_unless_read_as("BibTeX"):
        library = parse_string(text)
        for entry in library.entries:
            fields = {field.key.lower(): str(field.value) for field in entry.fields}
            for name in fields.keys() & _FIELDS - {"doi"}:
                fields[name] = _plain(fields[name])
            records.append(fields | {"id": entry.key, "type_of_reference": entry.entry_type})
    for block in library.failed_blocks:
        is_whole = isinstance(block.ignore_error_block, Entry)
        fault = "It repeats a key or a field" if is_whole else "Its braces or quotes do not pair up"
        job.leave_out(f"line {(block.start_line or 0) + 1}", f"{fault}.")
    return _table(records)


def _plain(latex: str) -> str:
    if re.search(r"[\\{}$~]|--|``", latex):
        from pylatexenc.latex2text import LatexNodes2Text

        # Exports rarely escape these, and a bare % would silently comment out the rest.
        bare = r"(?<!\\)([%&#])" if latex.count("$") % 2 == 0 else r"(?<!\\)([%&#$])"
        latex = LatexNodes2Text().latex_to_text(re.sub(bare, r"\\\1", latex))
    return " ".join(latex.split())


def _table(records: list[dict[str, Any]]) -> Table:
    rows = [
        {name: next(filter(None, map(record.get, fields)), "") for name, fields in _COLUMNS.items()}
        for record in records
    ]
    for row in rows:
        row["year"] = "".join(re.findall(r"\d{4}", str(row["year"]))[:1])
    used = [c for c in _COLUMNS if c in ("title", "abstract") or any(row[c] for row in rows)]
    table = table_of_records(enumerate(({name: row[name] for name in used} for row in rows), 1))
    return table._replace(bibliography=("title", "abstract"))
