"""What passes between the readers: files, options, jobs, rows, documents and the draft receipt."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from splogcore.reading.decoding import ENCODINGS, decode, first_unreadable_line
from splogcore.reading.limits import Allowance, LimitError, require_room
from splogcore.runtime import costs
from splogcore.values.arrays import Sparse
from splogcore.values.corpus import Duplicate, Guess, Receipt, SetAside
from splogcore.values.messages import SplogError, counted, require_choice, require_whole

PROJECT_SUFFIX = ".splog"
PIECES = ("sentences", "lines", "paragraphs")  # what a text can be cut into, besides runs of words
DATE_ORDERS = ("dmy", "mdy", "ymd")


class File(NamedTuple):
    name: str  # the path inside the upload, with forward slashes
    data: bytes

    @property
    def suffix(self) -> str:
        suffix = PurePosixPath(self.name).suffix.lower()
        # "notes.1" and "Dr. Smith" have none to speak of.
        return suffix if suffix[1:].isalnum() and not suffix[1:].isdigit() else ""

    @property
    def stem(self) -> str:
        """The whole path, without its suffix."""
        return self.name[: len(self.name) - len(self.suffix)]


class Condition(NamedTuple):
    column: str
    relation: str  # =, !=, <, <=, > or >=
    value: str


@dataclass(frozen=True)
class ReadOptions:
    """How to read some files. Each option that is left at its default is guessed."""

    text_columns: tuple[str, ...] = ()
    id_column: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None  # 0 for a table with no header
    split: str | int | None = None
    matrix: bool | None = None
    transpose: bool = False
    sheet: str | None = None
    metadata: File | None = None
    join_on: str | None = None
    date_order: str | None = None
    vectors: File | str | None = None  # a file of them, or the name of a column
    where: tuple[Condition, ...] = ()
    drop_duplicates: bool = False
    drop_near_duplicates: bool = False
    ids: tuple[str, ...] = ()  # keep only these
    dimensions: int = field(default=0, compare=False)  # of a fit of it all, if one is to follow

    def __post_init__(self) -> None:
        if self.header_row is not None:
            require_whole("header_row", self.header_row, least=0)
        if self.split not in (None, "none", *PIECES):
            require_whole("split, unless it is sentences, lines, paragraphs or none,", self.split)
        if self.date_order is not None:
            require_choice("order of dates", self.date_order, DATE_ORDERS)
        if self.transpose and self.matrix is False:
            raise SplogError("Only a table of counts can be transposed.")


class Repeated(str):
    """A merged cell's value in one of its later rows. It labels that row, but is not its text."""

    def strip(self, chars: str | None = None, /) -> "Repeated":
        return Repeated(super().strip(chars))


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    cells: list[str]


class Table(NamedTuple):
    """A header and rows of text, as every reader of many documents gives them."""

    header: list[str]
    # Read once, so that a large table is never held as text. One may have a cell beyond the header.
    rows: Iterable[Row]
    bibliography: tuple[str, ...] = ()  # the title and any abstract column, if it is one
    answers: tuple[str, ...] = ()  # the columns that may hold the text, if the format tells
    matrix: Sparse | None = None  # counts that came as numbers; then a row holds only its id


@dataclass(slots=True)
class Document:
    id: str
    text: str
    metadata: dict[str, str]
    file: str = ""  # its name, if the document is a whole file


@dataclass
class ReceiptDraft:
    """A receipt in the making."""

    set_aside: list[SetAside] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    duplicates: list[Duplicate] = field(default_factory=list)
    unmatched_rows: list[str] = field(default_factory=list)
    # Those with no text too, for a file of vectors to line up with. It is not in the receipt.
    in_order: list[Document] = field(default_factory=list)

    def leave_out(self, name: str, reason: str) -> None:
        self.set_aside.append(SetAside(name, reason))

    @contextmanager
    def leaving_out_on_error(self, name: str) -> Iterator[None]:
        try:
            yield
        except LimitError:
            raise
        except SplogError as error:
            self.leave_out(name, str(error))

    def include(self, other: "ReceiptDraft") -> None:
        for name, items in vars(self).items():
            items.extend(getattr(other, name))

    def receipt(self, read: int) -> Receipt:
        self.notices = list(dict.fromkeys(self.notices))
        lists: dict[str, Any] = {name: tuple(items) for name, items in vars(self).items()}
        del lists["in_order"]
        return Receipt(read, **lists)


@dataclass(frozen=True)
class ReadJob:
    """One file to read, with the options, and the receipt on which a reader notes its choices."""

    file: File
    options: ReadOptions
    draft: ReceiptDraft = field(default_factory=ReceiptDraft)
    allowance: Allowance = field(default_factory=Allowance)
    alone: bool = True  # the only file in the upload
    beside: tuple[File, ...] = ()  # files that complete it, such as the names of its columns
    metadata: dict[str, str] = field(default_factory=dict)  # a reader's, if it gives one document
    # To line vectors up with a table: the filled rows before each blank one, and before the data.
    blank_rows: list[int] = field(default_factory=list)
    rows_above: list[Row] = field(default_factory=list)

    def text(self, label: str = "") -> str:
        """Decode the file. `label` is the encoding that it declares."""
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
    """Report as damage whatever a library's parser raises, which may be anything at all."""
    try:
        yield
    except BaseException as error:
        # A panic in Rust code arrives as a BaseException of a class that cannot be imported.
        is_fault = isinstance(error, Exception) or type(error).__name__ == "PanicException"
        if not is_fault or isinstance(error, SplogError | MemoryError):
            raise
        fault = f"damaged, or not really {kind}" if kind else "damaged inside"
        raise SplogError(f"It is {fault}. Save it again.") from error


def natural_order(file: File) -> list[tuple[str, int, str]]:
    """Give a sort key that puts 2.txt before 10.txt."""
    runs = re.findall(r"(\D*)(\d*)", file.name.casefold())
    return [(words, len(digits.lstrip("0")), digits.lstrip("0")) for words, digits in runs]


def split_option(split: str) -> str | int:
    """Turn a corpus's record of how it was cut back into the option that asks for it."""
    return int(split) if split.isdecimal() else split or "none"
