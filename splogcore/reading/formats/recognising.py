"""Tables that are known by their content or by the files around them, and not by their suffix."""

import re
from collections.abc import Callable

from splogcore.reading.formats import (
    bibtex,
    delimited,
    iramuteq,
    matrix_market,
    pubmed,
    slack,
    tagged,
    tweets,
    whatsapp,
)
from splogcore.reading.formats.xml_records import ONE_TEXT
from splogcore.reading.parts import File, ReadJob, ReceiptDraft, Table
from splogcore.reading.tables.names import TEXT_NAMES

_WEB_OF_SCIENCE = re.compile(r"\s*+PT\t\w\w\t")
# Any table with a column that is named for text.
_TABBED = re.compile(
    rf"(?=.*\t)(?>(?:.*\t)?(?i:{'|'.join(sorted(TEXT_NAMES))})(?=[\t\n]))"
    r"(?!.*\t\d+\n).*\n.*\t"  # but no table of contents
)
_SNIFFED = 40_000
_KINDS: tuple[tuple[str, re.Pattern[str], Callable[[ReadJob], Table]], ...] = (
    *((dialect.name, dialect.start, tagged.read) for dialect in tagged.DIALECTS),
    ("PubMed", pubmed.SUMMARIES_START, pubmed.read_summaries),
    ("PubMed", pubmed.ABSTRACTS_START, pubmed.read_abstracts),
    ("BibTeX", bibtex.START, bibtex.read),
    ("IRaMuTeQ", iramuteq.START, iramuteq.read),
    ("tweets", tweets.START, tweets.read),
    ("Matrix Market", matrix_market.START, matrix_market.read),
    ("table", delimited.R_TABLE, delimited.read),
    ("table", _WEB_OF_SCIENCE, delimited.read),
    ("table", _TABBED, delimited.read),
)


def table_in_text(job: ReadJob, text: str) -> Table | None:
    """Recognise records in plain text, as many programs export them. Returns None for prose."""
    options = job.options
    is_table = options.matrix or options.transpose or options.separator
    if is_table and not matrix_market.START.match(text):
        return delimited.table_of(job, text)
    if whatsapp.is_chat(job.file.name, text):
        if not is_taken_for(job, "WhatsApp"):
            return None
        job.draft.notices.append(
            "WhatsApp chats were read as a document a message. "
            "To read one as it stands, set the sheet to none."
        )
        return whatsapp.read(job)
    for name, start, read in _KINDS:
        # Among other texts, one headed "Speaker, Text" is a transcript, and one document.
        if (job.alone or start is not _TABBED) and start.match(text, 0, _SNIFFED):
            if not is_taken_for(job, name):
                return None
            job.notice(f"It holds records ({name}). To read it as one text, set the sheet to none.")
            return read(job)
    return None


def is_taken_for(job: ReadJob, kind: str) -> bool:
    """Record the guess that a text holds `kind`. Returns false if it is wanted as it stands."""
    is_refused = job.options.sheet == ONE_TEXT
    job.guess("sheet", ONE_TEXT if is_refused else kind, [kind, ONE_TEXT])
    return not is_refused


def main_files(files: list[File], draft: ReceiptDraft) -> tuple[list[File], tuple[File, ...]]:
    """The files that give documents, and those that only complete one of them."""
    files, beside = tweets.posts_only(whatsapp.without_attachments(files, draft), draft)
    if not beside:
        files, beside = slack.as_one(files, draft)
    if not beside:
        files, beside = matrix_market.lists_apart(files)
    return files, tuple(beside)
