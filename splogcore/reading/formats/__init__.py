"""The table of formats. Each reader imports its library only when it is used."""

from collections.abc import Callable
from typing import NamedTuple

from splogcore.reading.formats import (
    bibtex,
    delimited,
    docx,
    epub,
    mail,
    markup,
    matrix_market,
    odt,
    pdf,
    records,
    rtf,
    sheets,
    slack,
    subtitles,
    tagged,
    tweets,
)
from splogcore.reading.formats.gutenberg import without_licence
from splogcore.reading.formats.press import articles_in_text
from splogcore.reading.formats.recognising import is_taken_for, table_in_text
from splogcore.reading.parts import ReadJob, Table
from splogcore.values.messages import SplogError


def _plain(job: ReadJob) -> str | Table:
    if mail.looks_like(job.file.data) and is_taken_for(job, "mail"):
        job.draft.notices.append("Text files that begin with mail headers were read as mail.")
        return mail.read(job)
    text = job.text()
    if subtitles.kind_of(text) and is_taken_for(job, "subtitles"):
        return subtitles.spoken(text, job)
    return table_in_text(job, text) or text


def _json(job: ReadJob) -> Table:
    return slack.read(job) if job.file in job.beside[:1] else records.read_json(job)


class Format(NamedTuple):
    name: str  # as people call it
    suffixes: tuple[str, ...]
    # Gives the text of one document, or a table of many. An archive has none: it is unpacked.
    read: Callable[[ReadJob], str | Table] | None
    is_zip: bool = False  # under another name, and so held to the limits on unpacking


PLAIN_TEXT = Format("text", (".txt", ".text", ""), _plain)
TAR = Format("tar", (".tar", ".tgz", ".tbz2", ".txz"), None)
COMPRESSED = Format("gz", (".gz", ".bz2", ".xz"), None)
FORMATS = (
    Format("CSV", (".csv", ".tsv", ".tab"), delimited.read),
    Format("Excel", (".xlsx", ".xlsm"), sheets.read, is_zip=True),
    Format("Excel 97", (".xls",), sheets.read),
    Format("OpenDocument sheet", (".ods",), sheets.read, is_zip=True),
    Format("JSON", (".json",), _json),
    Format("JSON Lines", (".jsonl", ".ndjson"), records.read_json_lines),
    Format("Parquet", (".parquet",), records.read_parquet),
    Format("RIS", (".ris",), tagged.read),
    Format("PubMed", (".nbib",), tagged.read),
    Format("Web of Science", (".ciw",), tagged.read),
    Format("Ovid", (".ovd",), tagged.read),
    Format("BibTeX", (".bib", ".bibtex"), bibtex.read),
    Format("tweet archive", (".js",), tweets.read),
    Format("Matrix Market", matrix_market.SUFFIXES, matrix_market.read),
    PLAIN_TEXT,
    Format("Markdown", (".md", ".markdown"), markup.read_markdown),
    Format("HTML", (".html", ".htm", ".xhtml"), markup.read_html),
    Format("XML", (".xml", ".tei"), markup.read_xml),
    Format("Word", (".docx",), docx.read, is_zip=True),
    Format("OpenDocument text", (".odt",), odt.read, is_zip=True),
    Format("RTF", (".rtf",), rtf.read),
    Format("PDF", (".pdf",), pdf.read),
    Format("EPUB", (".epub",), epub.read, is_zip=True),
    Format("subtitles", (".srt", ".vtt", ".sbv"), subtitles.read),
    Format("mail", (".eml", ".emlx", ".mbox", ".mbx"), mail.read),
    Format("zip", (".zip",), None),
    TAR,
    COMPRESSED,
)
READERS = {suffix: one.read for one in FORMATS if one.read for suffix in one.suffixes}
ARCHIVES = {suffix for one in FORMATS if not one.read for suffix in one.suffixes}
PACKED = ARCHIVES | {suffix for one in FORMATS if one.is_zip for suffix in one.suffixes}
_SAVE_AS = {
    **dict.fromkeys((".doc", ".pages"), ".docx"),
    **dict.fromkeys((".xlsb", ".numbers", ".sav", ".dta"), ".xlsx or .csv"),
    **dict.fromkeys((".7z", ".rar", ".zst"), ".zip"),
    **dict.fromkeys((".msg", ".pst", ".ost", ".olm"), ".eml or .mbox"),
}


def open_table(job: ReadJob) -> Table:
    if isinstance(table := open_file(job), str):
        raise SplogError("It is not a table. Save it as .csv or .xlsx.")
    return table


def open_file(job: ReadJob) -> str | Table:
    """Read one file by its suffix, as the text of one document or as a table of many."""
    suffix = job.file.suffix
    if suffix not in READERS:
        instead = _SAVE_AS.get(suffix, ".txt, .csv, .docx or .pdf, if it holds text")
        raise SplogError(f"Splog does not read {suffix} files. Save it as {instead}.")
    if not job.file.data:
        raise SplogError("It is empty.")
    opened = READERS[suffix](job)
    if isinstance(opened, str):
        return articles_in_text(job, opened) or without_licence(opened, job)
    return opened
