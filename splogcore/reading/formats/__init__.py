"""The table of formats. Each reader imports its library only when it is used."""

from collections.abc import Callable
from typing import NamedTuple

from splogcore.reading.formats import (
    bibtex,
    delimited,
    docx,
    epub,
    markup,
    matrix_market,
    pdf,
    records,
    sheets,
    tagged,
    tweets,
)
from splogcore.reading.formats.gutenberg import without_licence
from splogcore.reading.formats.recognising import table_in_text
from splogcore.reading.job import ReadJob
from splogcore.reading.parts import Table
from splogcore.values.errors import SplogError


def _plain(job: ReadJob) -> str | Table:
    text = job.text()
    return table_in_text(job, text) or text


class Format(NamedTuple):
    name: str  # as people call it
    suffixes: tuple[str, ...]
    # Gives the text of one document, or a table of many. An archive has none: it is unpacked.
    read: Callable[[ReadJob], str | Table] | None
    is_zip: bool = False  # under another name, and so held to the limits on unpacking


PLAIN_TEXT = Format("text", (".txt", ".text", ""), _plain)
FORMATS = (
    Format("CSV", (".csv", ".tsv", ".tab"), delimited.read),
    Format("Excel", (".xlsx", ".xlsm"), sheets.read, is_zip=True),
    Format("Excel 97", (".xls",), sheets.read),
    Format("OpenDocument sheet", (".ods",), sheets.read, is_zip=True),
    Format("JSON", (".json",), records.read_json),
    Format("JSON Lines", (".jsonl", ".ndjson"), records.read_json_lines),
    Format("Parquet", (".parquet",), records.read_parquet),
    Format("RIS", (".ris",), tagged.read),
    Format("PubMed", (".nbib",), tagged.read),
    Format("Web of Science", (".ciw",), tagged.read),
    Format("BibTeX", (".bib", ".bibtex"), bibtex.read),
    Format("tweet archive", (".js",), tweets.read),
    Format("Matrix Market", matrix_market.SUFFIXES, matrix_market.read),
    PLAIN_TEXT,
    Format("Markdown", (".md", ".markdown"), markup.read_markdown),
    Format("HTML", (".html", ".htm", ".xhtml"), markup.read_html),
    Format("XML", (".xml", ".tei"), markup.read_xml),
    Format("Word", (".docx",), docx.read, is_zip=True),
    Format("PDF", (".pdf",), pdf.read),
    Format("EPUB", (".epub",), epub.read, is_zip=True),
    Format("zip", (".zip",), None),
    Format("gz", (".gz",), None),
)
READERS = {suffix: one.read for one in FORMATS if one.read for suffix in one.suffixes}
ARCHIVES = {suffix for one in FORMATS if not one.read for suffix in one.suffixes}
PACKED = ARCHIVES | {suffix for one in FORMATS if one.is_zip for suffix in one.suffixes}
_SAVE_AS = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), ".docx"),
    **dict.fromkeys((".xlsb", ".numbers", ".sav", ".dta"), ".xlsx or .csv"),
    **dict.fromkeys((".7z", ".rar", ".tar", ".tgz", ".bz2", ".xz"), ".zip"),
}


def formats_in_words() -> str:
    *most, last = (one.name for one in FORMATS if one.read)
    archives = " or ".join(one.name for one in FORMATS if not one.read)
    return f"{', '.join(most)} or {last}, alone or in a {archives}"


def open_table(job: ReadJob) -> Table:
    if isinstance(table := open_file(job), str):
        raise SplogError("It is not a table. Save it as .csv or .xlsx.")
    return table


def open_file(job: ReadJob) -> str | Table:
    suffix = job.file.suffix
    if suffix not in READERS:
        instead = _SAVE_AS.get(suffix, ".txt, .csv, .docx or .pdf, if it holds text")
        raise SplogError(f"Splog does not read {suffix} files. Save it as {instead}.")
    if not job.file.data:
        raise SplogError("It is empty.")
    opened = READERS[suffix](job)
    return without_licence(opened, job) if isinstance(opened, str) else opened
