"""Which reader opens which kind of file. Each imports its library only when it is used."""

from collections.abc import Callable

from splogcore.reading.formats import (
    bibliographies,
    delimited,
    docx,
    epub,
    markup,
    pdf,
    records,
    sheets,
)
from splogcore.reading.formats.gutenberg import without_licence
from splogcore.reading.formats.job import Job
from splogcore.reading.parts import Table
from splogcore.values.errors import SplogError

__all__ = ["READERS", "Job", "open_file"]


def _plain(job: Job) -> str | Table:
    options = job.options
    if options.matrix or options.transpose or options.separator:
        return delimited.read(job)
    text = job.text()
    # Web of Science and library catalogues export their records as .txt.
    if text.startswith("PT\tAU\t"):
        return delimited.read(job)
    return bibliographies.read_ris(job) if text.lstrip().startswith("TY  - ") else text


# A reader gives the text of one document, or a table of many.
READERS: dict[str, Callable[[Job], str | Table]] = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), delimited.read),
    **dict.fromkeys((".xlsx", ".xlsm"), sheets.read),
    ".json": records.read_json,
    **dict.fromkeys((".jsonl", ".ndjson"), records.read_json_lines),
    ".parquet": records.read_parquet,
    ".ris": bibliographies.read_ris,
    **dict.fromkeys((".bib", ".bibtex"), bibliographies.read_bibtex),
    **dict.fromkeys((".txt", ".text", ""), _plain),
    **dict.fromkeys((".md", ".markdown"), markup.read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), markup.read_html),
    **dict.fromkeys((".xml", ".tei"), markup.read_xml),
    ".docx": docx.read,
    ".pdf": pdf.read,
    ".epub": epub.read,
}
_SAVE_AS = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), ".docx"),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers", ".sav", ".dta"), ".xlsx or .csv"),
    **dict.fromkeys((".7z", ".rar", ".tar", ".tgz", ".bz2", ".xz"), ".zip"),
}


def open_file(job: Job) -> str | Table:
    suffix = job.file.suffix
    if suffix not in READERS:
        instead = _SAVE_AS.get(suffix, ".txt, .csv, .docx or .pdf, if it holds text")
        raise SplogError(f"Splog does not read {suffix} files. Save it as {instead}.")
    if not job.file.data:
        raise SplogError("It is empty.")
    opened = READERS[suffix](job)
    return without_licence(opened, job) if isinstance(opened, str) else opened
