"""Mail: a document a message, with its headers as columns."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes, policy
from email.message import Message
from email.utils import parsedate_to_datetime
from itertools import starmap

from splogcore.reading.decoding import decode, encodable
from splogcore.reading.formats.markup import html_text
from splogcore.reading.parts import File, ReadJob, ReceiptDraft, Row, Table, damaged_unless_read_as
from splogcore.values.messages import SplogError

_PEOPLE, _GROUPS = ("from", "to", "cc"), ("newsgroups", "list-id", "x-gmail-labels")
_COLUMNS = (*_PEOPLE, "subject", "date", *_GROUPS, "message-id", "in-reply-to")
_HEADER = rb"[!-9;-~]+:"
# With a time, or bare, and above a header: some programs do not escape a sentence's "From ".
_POSTMARK = re.compile(rb"^From (?:.*\d:\d\d.*|\S* *)\n(?=%s)" % _HEADER, re.MULTILINE)
_ESCAPED = re.compile(rb"^>(>*From )", re.MULTILINE)
_HEADERS = re.compile(rb"(?>(?:%s.*\n(?>(?:[ \t].*\n)*))+)" % _HEADER)
_QUOTED_PRINTABLE = re.compile(rb"(?i): *quoted-printable")
_PACKING = "Content-Transfer-Encoding"
_SNIFFED = 100_000
_WORD = re.compile(r"\w+")


def looks_like(data: bytes) -> bool:
    """Whether this is mail. Programs and list archives keep it with no suffix, or in .txt."""
    head = _tidied(data[:_SNIFFED])
    postmark = _POSTMARK.match(head)
    headers = _HEADERS.match(head, postmark.end() if postmark else 0)
    names = set(re.findall(rb"(?m)^[\w-]+", headers[0].lower())) if headers else set()
    return b"from" in names and bool(postmark or names & {b"message-id", b"mime-version"})


def read(job: ReadJob) -> Table:
    data = _tidied(job.file.data)
    if job.file.suffix == ".emlx":  # Apple Mail puts its length before it, and its flags after
        data = data.partition(b"\n")[2].rpartition(b"<?xml")[0]
    if not _POSTMARK.match(data):
        records = [{"id": job.file.stem, **_record(data, job)}]
    else:
        records = []
        for number, source in enumerate(_POSTMARK.split(data)[1:], 1):
            name = f"{job.file.name} message {number}"
            with job.draft.leaving_out_on_error(name):
                one = replace(job, file=File(name, b""))
                records.append({"id": str(number), **_record(_ESCAPED.sub(rb"\1", source), one)})
    header = [name for name in ("id", "text", *_COLUMNS) if any(name in one for one in records)]
    cells = ([encodable(one.get(name, "")) for name in header] for one in records)
    return Table(header, starmap(Row, enumerate(cells, 1)), answers=("text",))


def _tidied(data: bytes) -> bytes:
    lines = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return lines.removeprefix(codecs.BOM_UTF8).lstrip()


def _record(source: bytes, job: ReadJob) -> dict[str, str]:
    if _QUOTED_PRINTABLE.search(source):
        source = re.sub(rb"=[ \t]+\n", b"=\n", source)  # servers may pad a line
    with damaged_unless_read_as("mail"):
        # The default policy would parse each header anew whenever it is looked at.
        message = message_from_bytes(source, policy=policy.compat32)
        headers: dict[str, list[str]] = {}
        for name, value in message.raw_items():
            headers.setdefault(name.lower(), []).append(value)
        if not headers.keys() & _COLUMNS:
            raise SplogError("It does not begin with mail headers. Save it again, as .eml or .txt.")
        record = {c: ", ".join(map(_header, headers[c])) for c in _COLUMNS if c in headers}
        text = "\n\n".join(_texts(message, job))
    if written := record.get("date"):
        try:
            record["date"] = parsedate_to_datetime(written).isoformat(" ")
        except (ValueError, OverflowError):
            job.notice(f"Its date, {record.pop('date')}, could not be read.")
    return {"text": text, **record}


def _header(raw: str) -> str:
    if not raw.isascii():
        raw = decode(raw.encode("ascii", "surrogateescape"), label="us-ascii").text
    line = " ".join(raw.split())
    # Read as a subject is, since addresses are often malformed.
    return str(policy.default.header_factory("subject", line)) if "=?" in line else line


def _texts(part: Message, job: ReadJob) -> Iterator[str]:
    kind, inner = part.get_content_type(), part.get_payload()
    if kind == "multipart/encrypted" or (kind.endswith("pkcs7-mime") and not part.is_multipart()):
        raise SplogError("It is encrypted. Save a readable copy.")
    if part.get_content_disposition() == "attachment":
        job.draft.notices.append("Attachments to mail were not read.")
    elif isinstance(inner, list):
        parts = [one for one in inner if isinstance(one, Message)]
        if kind == "multipart/alternative":
            yield from _one_form(parts, job)
        elif kind != "message/delivery-status":
            yield from (text for one in parts for text in _texts(one, job))
    elif kind.startswith("multipart/"):
        raise SplogError("It is damaged: its parts cannot be told apart. Save it again.")
    elif kind not in ("text/plain", "text/html"):
        job.draft.notices.append("Attachments to mail were not read.")
    elif text := _body(part, job).strip():
        yield text


def _one_form(forms: list[Message], job: ReadJob) -> list[str]:
    """The plain form, unless it is a stub: most of another form's words are not in it."""
    texts: list[str] = []
    words: set[str] = set()
    draft = ReceiptDraft()
    for form in sorted(forms, key=lambda one: one.get_content_type() != "text/plain"):
        own = replace(job, draft=ReceiptDraft())
        with own.draft.leaving_out_on_error(f"A part of {job.file.name}"):
            other = list(_texts(form, own))
            others = set(_WORD.findall(" ".join(other).lower()))
            if not texts or 2 * len(others - words) > max(len(others), len(words)):
                texts, words, draft = other, others, own.draft
        if not texts:
            draft = own.draft
    job.draft.include(draft)
    return texts


def _body(part: Message, job: ReadJob) -> str:
    if packing := str(part.get(_PACKING, "")).split():
        part.replace_header(_PACKING, packing[0])  # with more after it, it would go unheeded
    data = part.get_payload(decode=True)
    own = ReadJob(File(job.file.name, data if isinstance(data, bytes) else b""), job.options)
    text = own.text(part.get_content_charset("us-ascii"))
    job.draft.notices += own.draft.notices
    if part.get_content_type() == "text/html":
        return html_text(text)
    if str(part.get_param("format")).lower() == "flowed":
        # A space at a line's end means that the paragraph goes on.
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        return re.sub(r"(?m)(?<!^--)(?<!^>) \n(?=[^>\n])", joint, text)
    return text
