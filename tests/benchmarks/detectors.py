"""How often each detector of encodings gives the text back. It needs the `bench` extra."""

import re
from collections import Counter
from functools import partial

import cchardet
import chardet
import chardetng_py

from splogcore.reading.decoding import decode
from splogcore.values.messages import SplogError
from tests.conftest import CORPORA
from tests.reading.paragraphs import PARAGRAPHS

ASCII = "".join(f"{n},The bus was late again and the shop was shut\n" for n in range(700))
DETECTORS = {
    "chardet": lambda data: chardet.detect(data, max_bytes=len(data))["encoding"],
    "cchardet": lambda data: cchardet.detect(data)["encoding"],
    "chardetng-py": partial(chardetng_py.detect, allow_utf8=True),
    "Splog": lambda data: decode(data).encoding,
}


def damaged(text):
    half = len(text) // 2
    return text[:half].encode() + b"\xe9" + text[half:].encode()


def samples():
    """Each one's kind, bytes and encoding."""
    for encodings, paragraphs in PARAGRAPHS.items():
        for text in paragraphs:
            sentence = re.split("(?<=[.。])", text)[0]
            for encoding in encodings:
                yield "a sentence", sentence.encode(encoding), encoding
                yield "a paragraph", text.encode(encoding), encoding
                yield "after ASCII", (ASCII + text).encode(encoding), encoding
            for piece in (text[:14], text, ASCII + text[:20]):
                yield "UTF-8", piece.encode(), "utf-8"
            for piece in (text, ASCII + text):
                yield "damaged UTF-8", damaged(piece), "utf-8"
            for encoding in ("utf-16", "utf-16-le"):
                yield "UTF-16", text.encode(encoding), encoding
    for path in CORPORA.glob("udhr/*.txt"):
        yield "damaged UTF-8", damaged(path.read_text("utf-8")), "utf-8"
    for path in CORPORA.glob("books.csv"):
        books = path.read_text("utf-8")
        yield "damaged UTF-8", damaged(books), "utf-8"
        passages = [line for line in books.split("\n") if not line.isascii()]
        for text in (books, *passages[::10]):
            yield "English in cp1252", text.encode("cp1252", "ignore"), "cp1252"


def is_right(detector, data, encoding):
    try:
        name = (detector(data) or "ascii").replace("windows-874", "cp874")
        return data.decode(name, "replace") == data.decode(encoding, "replace")
    except (LookupError, SplogError):
        return False


if __name__ == "__main__":
    tried, right = Counter(), Counter()
    for kind, data, encoding in samples():
        tried[kind] += 1
        right.update(
            (kind, name) for name, one in DETECTORS.items() if is_right(one, data, encoding)
        )
    print("kind", "files", *DETECTORS, sep=" | ")
    for kind, files in tried.items():
        print(kind, files, *(right[kind, name] for name in DETECTORS), sep=" | ")
