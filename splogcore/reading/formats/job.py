"""One file to read, with all that a reader may need."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from splogcore.reading.decoding import ENCODINGS, decode
from splogcore.reading.limits import Allowance
from splogcore.reading.parts import File, ReadOptions, ReceiptDraft
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted


class ReadJob(NamedTuple):
    file: File
    options: ReadOptions
    draft: ReceiptDraft
    allowance: Allowance
    alone: bool = True  # the only file in the upload

    def text(self, candidates: Sequence[str] = ENCODINGS) -> str:
        decoded = decode(self.file.data, self.options.encoding, candidates)
        self.draft.guess(self.file.name, "encoding", decoded.encoding, ENCODINGS)
        if not (
            self.options.encoding or decoded.encoding.startswith("utf") or decoded.text.isascii()
        ):
            self.draft.notices.append(
                f"Some text is not valid UTF-8, and was read as {decoded.encoding}. If its letters "
                "look wrong, choose the encoding: utf-8, if only a few bytes are damaged."
            )
        if decoded.unreadable:
            self.notice(
                f"{counted(decoded.unreadable, 'character')} could not be read as "
                f"{decoded.encoding}, and became \ufffd. Check the file or its encoding."
            )
        return decoded.text

    def notice(self, text: str) -> None:
        self.draft.notices.append(f"{self.file.name}: {text}")


@contextmanager
def damaged_unless_read_as(kind: str) -> Iterator[None]:
    """Around a library's parser, which may raise anything at all on a damaged file."""
    try:
        yield
    except BaseException as error:
        # A panic in Rust code arrives as a BaseException of a class that cannot be imported.
        is_fault = isinstance(error, Exception) or type(error).__name__ == "PanicException"
        if not is_fault or isinstance(error, SplogError | MemoryError):
            raise
        raise SplogError(f"It is damaged, or not really {kind}. Save it again.") from error
