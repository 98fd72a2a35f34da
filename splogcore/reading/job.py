"""One file to read, with all that a reader may need."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from splogcore.reading.decoding import ENCODINGS, decode, first_unreadable_line
from splogcore.reading.limits import Allowance, require_room
from splogcore.reading.parts import File, ReadOptions, ReceiptDraft
from splogcore.runtime import costs
from splogcore.values.corpus import Guess
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted


@dataclass(frozen=True)
class ReadJob:
    file: File
    options: ReadOptions
    draft: ReceiptDraft = field(default_factory=ReceiptDraft)
    allowance: Allowance = field(default_factory=Allowance)
    alone: bool = True  # the only file in the upload
    beside: tuple[File, ...] = ()  # files that complete it, such as the names of its columns
    metadata: dict[str, str] = field(default_factory=dict)  # a reader's, if it gives one document

    def text(self, label: str = "") -> str:
        """`label` is the encoding that the file declares."""
        require_room(costs.of_reading(len(self.file.data)), self.file.name)
        decoded = decode(self.file.data, self.options.encoding, label)
        self.guess("encoding", decoded.encoding, ENCODINGS)
        if decoded.is_guess and not (decoded.encoding.startswith("utf") or decoded.text.isascii()):
            self.draft.notices.append(
                f"Some text is not valid UTF-8, and was read as {decoded.encoding}. If its letters "
                "look wrong, choose the encoding."
            )
        if decoded.unreadable:
            self.notice(
                f"{counted(decoded.unreadable, 'character')} could not be read as "
                f"{decoded.encoding}. Each was replaced by \ufffd, the first in line "
                f"{first_unreadable_line(decoded.text):,}. Check the file or its encoding."
            )
        return decoded.text

    def guess(self, option: str, value: str, choices: Iterable[str] = ()) -> None:
        self.draft.guesses.append(Guess(self.file.name, option, value, tuple(choices)))

    def leave_out(self, part: str, reason: str) -> None:
        self.draft.leave_out(f"{self.file.name} {part}", reason)

    def notice(self, text: str) -> None:
        self.draft.notices.append(f"{self.file.name}: {text}")


@contextmanager
def damaged_unless_read_as(kind: str = "") -> Iterator[None]:
    """Around a library's parser, which may raise anything at all on a damaged file."""
    try:
        yield
    except BaseException as error:
        # A panic in Rust code arrives as a BaseException of a class that cannot be imported.
        is_fault = isinstance(error, Exception) or type(error).__name__ == "PanicException"
        if not is_fault or isinstance(error, SplogError | MemoryError):
            raise
        fault = f"damaged, or not really {kind}" if kind else "damaged inside"
        raise SplogError(f"It is {fault}. Save it again.") from error
