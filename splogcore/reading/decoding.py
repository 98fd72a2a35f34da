"""Bytes -> text, with line ends made alike."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from splogcore.values.messages import SplogError

# Offered in the app. A guess is not confined to them.
ENCODINGS = (
    *("utf-8", "utf-16", *(f"cp125{n}" for n in range(9)), "cp874", "cp932", "cp949", "gb18030"),
    *("big5", "euc_jp", "koi8_r", "iso8859-2", "cp850", "cp866", "mac_roman"),
)
_LONG_ASCII = re.compile(rb"(?<![\t-\r -~])([\t-\r -~]{30})[\t-\r -~]+([\t-\r -~]{30})")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_SURROGATES = re.compile("[\ud800-\udfff]")
_MISLABELLED = re.compile("[À-ÖØ-öø-ÿ]{5}")  # another script, under the usual label of Latin-1
_SNIFFED = 20_000
_LEAST_CONFIDENCE = 0.03  # a sentence in the right encoding gets more, and random letters less
_MOST_UNREADABLE = 0.01  # of the characters; with more, a chosen encoding is the wrong one
_BINARY = "It holds binary data, not text. Save it as plain text or CSV."


class Decoded(NamedTuple):
    text: str
    encoding: str
    unreadable: int = 0  # characters replaced by U+FFFD
    is_guess: bool = False


def decode(data: bytes, encoding: str | None = None, label: str = "") -> Decoded:
    """Turn bytes into text. `encoding` is the user's choice; the file's `label` may be wrong."""
    if encoding:
        decoded = _as_chosen(data, encoding)
    else:
        decoded = _as_utf8(data) or _as_labelled(data, label) or _as_guessed(data, label)
    text = _TERMINAL_COLOURS.sub("", decoded.text) if "\x1b" in decoded.text else decoded.text
    head = text[:_SNIFFED]
    if len(_CONTROLS.findall(head)) > max(2, len(head) // 50):
        raise SplogError(_BINARY)
    return decoded._replace(text=with_plain_lines(text.lstrip("\ufeff").rstrip("\x1a\0")))


def with_plain_lines(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "") if "\0" in text else text


def encodable(text: str) -> str:
    """Replace any half of a surrogate pair, which Python can hold but files and Arrow cannot."""
    return text if text.isascii() else _SURROGATES.sub("\ufffd", text)


def decode_names(names: Sequence[bytes]) -> list[str]:
    """Decode file names in one encoding. Their words together tell more than any one name."""
    words = b" ".join(name.replace(b".", b" ") for name in names if not name.isascii())
    encoding = "utf-8" if _as_utf8(words) else _detected(words)[0] or "utf-8"
    return [unicodedata.normalize("NFC", name.decode(encoding, "replace")) for name in names]


def _as_utf8(data: bytes) -> Decoded | None:
    """Decode as UTF-8, unless more characters beyond ASCII are broken than sound."""
    decoded = _replacing(data, "utf-8")
    if not decoded.unreadable:
        return None if _only_seems_ascii(data) else decoded
    beyond_ascii = len(decoded.text) - len(decoded.text.encode("ascii", "ignore"))
    return decoded if beyond_ascii >= 2 * decoded.unreadable else None


def _only_seems_ascii(data: bytes) -> bool:
    """Whether it only looks like ASCII, as UTF-16 with no mark and Japanese ISO 2022 do."""
    return b"\0" in data[:_SNIFFED] or (b"\x1b" in data and b"\x1b$" in data)


def _as_labelled(data: bytes, label: str) -> Decoded | None:
    import webencodings

    # As browsers do: iso-8859-1 stands for cp1252, and gb2312 for GBK.
    known = webencodings.lookup(label) if "ascii" not in label.lower() else None
    with suppress(UnicodeError, LookupError):
        if known and not known.name.startswith("utf"):  # which shows without a label
            text = data.decode(known.codec_info.name)
            return None if _MISLABELLED.search(text) else Decoded(text, known.codec_info.name)
    return None


def _as_guessed(data: bytes, label: str) -> Decoded:
    encoding, confidence = _detected(data)
    if not encoding:
        raise SplogError(_BINARY)
    if confidence >= _LEAST_CONFIDENCE:
        return _replacing(data, encoding)._replace(is_guess=True)
    if label:  # a message among many cannot be given an encoding of its own
        return _replacing(data, "utf-8")
    raise SplogError(
        "It is not UTF-8, and its encoding cannot be told. "
        "Name it (--encoding), such as cp1252, or save it as UTF-8."
    )


def _detected(data: bytes) -> tuple[str | None, float]:
    """The encoding, or None for what is not text, and the confidence in it."""
    import chardet

    # It weighs only the first 16 KB, where ASCII would drown the letters that tell.
    telling = data if _only_seems_ascii(data) else _LONG_ASCII.sub(rb"\1 \2", data)
    found = chardet.detect(
        telling,
        max_bytes=len(telling),
        prefer_superset=True,
        compat_names=False,
        # Hardly used, but often named for English from Windows: won’t would be wonít.
        exclude_encodings=["mac-latin2", "iso8859-3"],
    )
    return found["encoding"], found["confidence"]


def _replacing(data: bytes, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(encoding), encoding)
    except UnicodeError:
        text = data.decode(encoding, "replace")
        return Decoded(text, encoding, text.count("\ufffd") - data.count("\ufffd".encode()))


def _as_chosen(data: bytes, encoding: str) -> Decoded:
    try:
        text, _, unreadable, _ = _replacing(data, encoding)
    except LookupError as error:
        raise SplogError(f"There is no encoding {encoding!r}. Try utf-8 or cp1252.") from error
    if unreadable > _MOST_UNREADABLE * len(text):
        raise SplogError(
            f"Line {first_unreadable_line(text):,} is not valid {encoding}. "
            "Choose another encoding, or let it be guessed."
        )
    return Decoded(encodable(text), encoding, unreadable)


def first_unreadable_line(text: str) -> int:
    return text.count("\n", 0, text.find("\ufffd")) + 1
