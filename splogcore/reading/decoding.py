"""Bytes -> text, with line ends made alike."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from splogcore.values.errors import SplogError

# The fewer encodings a guess chooses among, the better it does on short texts.
_EAST_ASIAN = ("cp932", "cp949", "gb18030", "big5", "euc_jp")
_WINDOWS = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp874")
ENCODINGS = ("utf-8", "utf-16", *_WINDOWS, *_EAST_ASIAN, "koi8_r", "mac_roman")
# HTML and XML can name their own, which counts only if it is among the candidates.
_ISO = [f"iso8859-{part}" for part in (2, 3, 4, 5, 6, 7, 8, 9, 13, 15)]
MARKUP_ENCODINGS = (*ENCODINGS, *_ISO, "shift_jis", "euc_kr", "cp1257", "cp1258", "cp866", "koi8_u")
_DOS = ("cp850", "cp852", "cp857", "cp737", "cp866", "cp862", "cp720")
ZIP_NAME_ENCODINGS = ("utf-8", *_DOS, "cp874", "cp1251", *_EAST_ASIAN)
_UNICODE = ("ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_SURROGATES = re.compile("[\ud800-\udfff]")
_SNIFFED = 20_000
_MOST_UNREADABLE = 0.01  # of the characters; with more, a chosen encoding is the wrong one


class Decoded(NamedTuple):
    text: str
    encoding: str
    unreadable: int  # characters replaced by U+FFFD


def decode(
    data: bytes, encoding: str | None = None, candidates: Sequence[str] = ENCODINGS
) -> Decoded:
    name = encoding or _guess(data, candidates)
    text, unreadable = _decode_as(data, name, is_chosen=bool(encoding)) if name else ("", 0)
    if "\x1b" in text:
        text = _TERMINAL_COLOURS.sub("", text)
    head = text[:_SNIFFED]
    if not name or len(_CONTROLS.findall(head)) > max(2, len(head) // 50):
        raise SplogError("It holds binary data, not text. Save it as plain text or CSV.")
    return Decoded(with_plain_lines(text.lstrip("\ufeff").rstrip("\x1a\0")), name, unreadable)


def with_plain_lines(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "") if "\0" in text else text


def encodable(text: str) -> str:
    """Python strings can hold half of a surrogate pair; files and Arrow cannot."""
    return text if text.isascii() else _SURROGATES.sub("\ufffd", text)


def decode_names(names: Sequence[bytes], candidates: Sequence[str] = ENCODINGS) -> list[str]:
    """File names in one encoding. Their words together tell more than any one name."""
    words = b" ".join(name.replace(b".", b" ") for name in names if not name.isascii())
    encoding = (words and _guess(words, candidates)) or "utf-8"
    return [unicodedata.normalize("NFC", name.decode(encoding, "replace")) for name in names]


def _guess(data: bytes, candidates: Sequence[str]) -> str | None:
    """None for what is not text."""
    import chardet

    # A terminal's colours and DOS's end mark would make it look binary.
    data = data.replace(b"\x1b", b" ").replace(b"\x1a", b" ")
    name = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        include_encodings=[*candidates, *_UNICODE],
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]
    return "utf-8" if name in ("ascii", "utf-8-sig") else name


def _decode_as(data: bytes, encoding: str, is_chosen: bool) -> tuple[str, int]:
    try:
        return encodable(data.decode(encoding)) if is_chosen else data.decode(encoding), 0
    except LookupError as error:
        raise SplogError(f"There is no encoding {encoding!r}. Try utf-8 or cp1252.") from error
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
    text = encodable(data.decode(encoding, "replace"))
    if is_chosen and text.count("\ufffd") > _MOST_UNREADABLE * len(text):
        raise SplogError(
            f"Line {line:,} is not valid {encoding}. Choose another encoding, or let it be guessed."
        )
    return text, text.count("\ufffd")
