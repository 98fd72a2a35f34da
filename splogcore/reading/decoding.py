"""Bytes -> text, with line ends made alike."""

import codecs
import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from splogcore.reading.code_pages import CODE_PAGES, likeliest_code_page
from splogcore.values.errors import SplogError

ENCODINGS = ("utf-8", "utf-16", *CODE_PAGES)
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_SURROGATES = re.compile("[\ud800-\udfff]")
_SNIFFED = 20_000


class Decoded(NamedTuple):
    text: str
    encoding: str
    unreadable: int  # characters replaced by U+FFFD


def decode(data: bytes, encoding: str | None = None, declared: str | None = None) -> Decoded:
    if encoding:
        text, unreadable = _decode_as(data, encoding), 0
    else:
        text, encoding, unreadable = _decode_by_guess(data, declared)
    if "\x1b" in text:
        text = _TERMINAL_COLOURS.sub("", text)
    head = text[:_SNIFFED]
    if len(_CONTROLS.findall(head)) > max(2, len(head) // 50):
        raise SplogError("It holds binary data, not text. Save it as plain text or CSV.")
    return Decoded(with_plain_lines(text.lstrip("\ufeff").rstrip("\x1a\0")), encoding, unreadable)


def with_plain_lines(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "") if "\0" in text else text


def encodable(text: str) -> str:
    """Python strings can hold half of a surrogate pair; files and Arrow cannot."""
    return text if text.isascii() else _SURROGATES.sub("\ufffd", text)


def decode_name(name: bytes) -> str:
    try:
        text = name.decode("utf-8")
    except UnicodeDecodeError:
        text = name.decode(likeliest_code_page(name, also=("cp850", "cp866")), "replace")
    return unicodedata.normalize("NFC", text)


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return encodable(data.decode(encoding))
    except LookupError as error:
        raise SplogError(f"There is no encoding {encoding!r}. Try utf-8 or cp1252.") from error
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise SplogError(
            f"Line {line:,} is not valid {encoding}. Choose another encoding, or let it be guessed."
        ) from error


def _decode_by_guess(data: bytes, declared: str | None) -> Decoded:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = encoding or _unmarked_utf16(data[:_SNIFFED])
    try:
        return Decoded(data.decode(encoding or "utf-8"), encoding or "utf-8", 0)
    except UnicodeDecodeError:
        pass
    if encoding is None:
        encoding = "utf-8" if _is_damaged_utf8(data) else _code_page(data, declared)
    text = encodable(data.decode(encoding, "replace"))
    return Decoded(text, encoding, text.count("\ufffd"))


def _code_page(data: bytes, declared: str | None) -> str:
    with suppress(LookupError, ValueError):
        name = codecs.lookup(declared or "").name
        # Pages that say Latin-1 are written in its Windows superset; so browsers assume, too.
        name = "cp1252" if name == "iso8859-1" else name
        if not name.startswith("utf") and data.decode(name).startswith(data[:1].decode("ascii")):
            return name
    return likeliest_code_page(data)


def _unmarked_utf16(head: bytes) -> str | None:
    """Spaces, digits and Latin letters put a zero in every other byte."""
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(1, len(head) / 100, 3 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _is_damaged_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
    return sound >= 2 * damaged
