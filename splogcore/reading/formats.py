"""Which reader opens which kind of file."""

from collections.abc import Callable
from typing import NamedTuple

from splogcore.reading.code_pages import ENCODINGS
from splogcore.reading.decoding import decode
from splogcore.reading.delimited import delimited_rows
from splogcore.reading.headers import find_table
from splogcore.reading.limits import Allowance
from splogcore.reading.parts import Account, File, ReadOptions, Table
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted


class Job(NamedTuple):
    """One file to read, with all that a reader may need."""

    file: File
    options: ReadOptions
    account: Account
    allowance: Allowance

    def text(self) -> str:
        decoded = decode(self.file.data, self.options.encoding)
        self.account.guess(self.file.name, "encoding", decoded.encoding, ENCODINGS)
        if decoded.unreadable:
            self.account.notices.append(
                f"{self.file.name}: {counted(decoded.unreadable, 'character')} could not be read "
                f"as {decoded.encoding}, and became \ufffd. Check the file or its encoding."
            )
        return decoded.text


def _delimited(job: Job) -> Table:
    rows = delimited_rows(job.file.name, job.text(), job.options, job.account)
    return find_table(job.file.name, rows, job.options, job.account)


def _plain(job: Job) -> str | Table:
    options = job.options
    as_table = options.matrix or options.transpose or options.separator
    return _delimited(job) if as_table else job.text()


# A reader gives the text of one document, or a table of many.
READERS: dict[str, Callable[[Job], str | Table]] = {
    ".csv": _delimited,
    ".tsv": _delimited,
    ".tab": _delimited,
    ".txt": _plain,
    ".text": _plain,
    ".md": _plain,
    "": _plain,
}


def open_file(job: Job) -> str | Table:
    suffix = job.file.suffix
    # "notes.1" and "Dr. Smith" have no suffix to speak of.
    reader = READERS.get(suffix if suffix[1:2].isalpha() and suffix[1:].isalnum() else "")
    if reader is None:
        known = ", ".join(suffix for suffix in READERS if suffix)
        raise SplogError(f"Splog does not read {suffix} files. It reads {known}, .zip and .gz.")
    return reader(job)
