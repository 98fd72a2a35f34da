"""RIS and BibTeX: a title and an abstract for each record."""

import logging
import re
from typing import Any

from splogcore.reading.formats.cells import table_of_records
from splogcore.reading.formats.job import ReadJob, damaged_unless_read_as
from splogcore.reading.parts import Table
from splogcore.values.errors import SplogError

# Each column, and the fields that may fill it, best first.
_RIS_FIELDS = {
    "id": ("id",),
    "title": ("title", "primary_title"),
    "abstract": ("abstract", "notes_abstract"),
    "author": ("authors", "first_authors"),
    "year": ("year", "publication_year", "date"),
    "journal": ("journal_name", "secondary_title", "alternate_title3", "alternate_title1"),
    "keywords": ("keywords",),
    "type": ("type_of_reference",),
    "doi": ("doi",),
}
_BIBTEX_FIELDS = {
    "id": ("id",),
    "title": ("title",),
    "abstract": ("abstract",),
    "author": ("author",),
    "year": ("year", "date"),
    "journal": ("journal", "journaltitle", "booktitle"),
    "keywords": ("keywords", "author_keywords"),
    "type": ("entry type",),
    "doi": ("doi",),
}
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
        try:
            with damaged_unless_read_as("RIS"):
                records.append(rispy.loads(f"{source}\nER  - \n")[0])
        except SplogError as error:
            job.draft.leave_out(f"{job.file.name} record {number}", str(error))
    return _table(records, _RIS_FIELDS)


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
            wanted = {name for names in _BIBTEX_FIELDS.values() for name in names} & fields.keys()
            plain = {
                name: fields[name] if name == "doi" else _plain(fields[name]) for name in wanted
            }
            records.append(plain | {"id": entry.key, "entry type": entry.entry_type})
    for block in library.failed_blocks:
        is_whole = isinstance(block.ignore_error_block, Entry)
        fault = "It repeats a key or a field" if is_whole else "Its braces or quotes do not pair up"
        job.draft.leave_out(f"{job.file.name} line {(block.start_line or 0) + 1}", f"{fault}.")
    return _table(records, _BIBTEX_FIELDS)


def _plain(latex: str) -> str:
    if re.search(r"[\\{}$~]|--|``", latex):
        from pylatexenc.latex2text import LatexNodes2Text

        # Exports rarely escape these, and a bare % would silently comment out the rest.
        bare = r"(?<!\\)([%&#])" if latex.count("$") % 2 == 0 else r"(?<!\\)([%&#$])"
        latex = LatexNodes2Text().latex_to_text(re.sub(bare, r"\\\1", latex))
    return " ".join(latex.split())


def _table(records: list[dict[str, Any]], columns: dict[str, tuple[str, ...]]) -> Table:
    rows = [
        {name: next(filter(None, map(record.get, fields)), "") for name, fields in columns.items()}
        for record in records
    ]
    for row in rows:
        row["year"] = "".join(re.findall(r"\d{4}", str(row["year"]))[:1])
    used = [c for c in columns if c in ("title", "abstract") or any(row[c] for row in rows)]
    table = table_of_records(enumerate(({name: row[name] for name in used} for row in rows), 1))
    return table._replace(bibliography=("title", "abstract"))
